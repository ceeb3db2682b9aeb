//! Every background thread starts here. A job reports progress and can be cancelled, and a panic in
//! it becomes an error message.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use hoistway_formats::{Diagnostic, Progress};
use thread_priority::ThreadPriority;

/// Runs `work`, turning a panic into an error.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        Diagnostic::error(format!("Hoistway ran into a fault of its own: {cause}"))
            .with_hint("your building is unharmed")
    })
}

/// Whether a job competes with the window for the processor.
#[derive(Clone, Copy, PartialEq)]
enum Urgency {
    /// The user has asked for it.
    Asked,
    /// Every edit starts several such jobs, which must not hold up the next edit.
    AfterEdit,
}

/// Gives `work` its own rayon pool. The UI thread waits for meshing on the global one, so that must stay free.
fn in_own_pool<T: Send>(urgency: Urgency, work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    // The script and RON readers recurse, so they need a deep stack.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(16 << 20).start_handler(move |_| {
        if urgency == Urgency::AfterEdit {
            lower_priority();
        }
    });
    Ok(pool.build().map_err(no_thread)?.install(work))
}

fn lower_priority() {
    /// On a scale from 0 to 99, where 50 is usual.
    const LOW: u8 = 20;
    // Where the system refuses, the work runs as any other does.
    _ = LOW.try_into().map(|low| ThreadPriority::Crossplatform(low).set_for_current());
}

fn no_thread(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("a thread cannot be started: {cause}"))
}

/// Starts jobs that compute a result, and counts those still running. The default has no window to repaint.
#[derive(Clone, Default)]
pub struct Workers {
    ctx: Option<egui::Context>,
    running: Arc<AtomicUsize>,
}

/// Counts as one running job until it is dropped.
struct RunningGuard(Workers);

impl Drop for RunningGuard {
    fn drop(&mut self) {
        self.0.ctx.iter().for_each(egui::Context::request_repaint);
        self.0.running.fetch_sub(1, Ordering::SeqCst);
    }
}

impl Workers {
    pub fn new(ctx: &egui::Context) -> Self {
        Self { ctx: Some(ctx.clone()), running: Arc::default() }
    }

    pub fn are_busy(&self) -> bool {
        self.running.load(Ordering::SeqCst) > 0
    }

    /// Starts `work` at a low priority and after a short delay, so that the frame showing an edit is drawn first.
    /// If the job is dropped during the delay, the work never starts.
    pub fn spawn_after_edit<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        self.start(Urgency::AfterEdit, work)
    }

    /// Starts `work`. The window repaints when it ends.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Job<T> {
        self.start(Urgency::Asked, work)
    }

    fn start<T: Send + 'static>(
        &self,
        urgency: Urgency,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        self.running.fetch_add(1, Ordering::SeqCst);
        Job::start("job", Some(RunningGuard(self.clone())), move |progress| {
            if urgency == Urgency::AfterEdit {
                std::thread::sleep(Duration::from_millis(40));
            }
            progress.advance_to(0.0)?;
            in_own_pool(urgency, || work(progress))
        })
    }
}

/// Work in progress. Dropping it cancels the work.
#[must_use = "dropping a job cancels it"]
pub struct Job<T> {
    progress: Progress,
    result: Receiver<Result<T, Diagnostic>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts long-lived work that mostly waits, such as watching a file. [`Workers`] does not count it.
    pub fn service(name: &str, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        Self::start(name, None, |progress| Ok(work(progress)))
    }

    fn start(
        name: &str,
        running: Option<RunningGuard>,
        work: impl FnOnce(&Progress) -> Result<T, Diagnostic> + Send + 'static,
    ) -> Self {
        let (sender, result) = channel();
        let job = Self { progress: Progress::default(), result };
        let (progress, unstarted) = (job.progress.clone(), sender.clone());
        let thread = std::thread::Builder::new().name(name.into()).spawn(move || {
            // Sending fails only if the job was dropped, and then nobody wants the result.
            sender.send(catch_panic(|| work(&progress)).flatten()).ok();
            drop(running);
        });
        if let Err(error) = thread {
            unstarted.send(Err(no_thread(error))).ok();
        }
        job
    }
}

impl<T> Job<T> {
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Returns the outcome once, after the work has ended. It is an error if the work panicked.
    pub fn poll(&self) -> Option<Result<T, Diagnostic>> {
        self.result.try_recv().ok()
    }

    /// Takes the outcome of the job in `slot` if it has ended, and then empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, Diagnostic>> {
        let outcome = slot.as_ref()?.poll()?;
        *slot = None;
        Some(outcome)
    }

    /// Like [`finish`](Self::finish), but blocks until the job has ended.
    pub fn wait(slot: &mut Option<Self>) -> Option<Result<T, Diagnostic>> {
        slot.take()?.result.recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
