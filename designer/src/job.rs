//! Work on another thread, which can be watched and cancelled, and whose panic is only a message.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use hoistway_formats::{Diagnostic, Progress};

/// Runs `work`, turning a panic into an error.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        Diagnostic::error(format!("Hoistway ran into a fault of its own: {cause}"))
            .with_hint("your building is unharmed")
    })
}

/// Leaves rayon's global pool free for meshing, which the UI thread waits for.
fn in_own_pool<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    // Scripts and RON files nest, so their readers get a deep stack.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(16 << 20).build().map_err(no_thread)?;
    Ok(pool.install(work))
}

fn no_thread(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("a thread cannot be started: {cause}"))
}

/// Starts jobs, and knows whether any is still running.
pub struct Workers {
    ctx: egui::Context,
    /// Each running thread holds a clone.
    running: Arc<()>,
}

impl Workers {
    pub fn new(ctx: &egui::Context) -> Self {
        Self { ctx: ctx.clone(), running: Arc::default() }
    }

    pub fn are_busy(&self) -> bool {
        Arc::strong_count(&self.running) > 1
    }

    /// Starts work that follows an edit, once the frame that shows the edit has had the processor.
    /// If another edit cancels it meanwhile, it never starts.
    pub fn spawn_after_edit<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        self.start(Duration::from_millis(40), work)
    }

    /// Starts `work`. The window repaints when it ends.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Job<T> {
        self.start(Duration::ZERO, work)
    }

    fn start<T: Send + 'static>(
        &self,
        delay: Duration,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let (sender, result) = channel();
        let job = Job { progress: Progress::default(), result };
        let (progress, unstarted) = (job.progress.clone(), sender.clone());
        let (ctx, running) = (self.ctx.clone(), Arc::clone(&self.running));
        let thread = std::thread::Builder::new().name("job".into()).spawn(move || {
            std::thread::sleep(delay);
            let outcome =
                progress.advance_to(0.0).and_then(|()| guarded(|| in_own_pool(|| work(&progress)))?);
            if sender.send(outcome).is_ok() {
                ctx.request_repaint();
            }
            drop(running);
        });
        if let Err(error) = thread {
            unstarted.send(Err(no_thread(error))).ok();
        }
        job
    }
}

/// Work in progress. Dropping it cancels the work.
#[must_use = "dropping a job cancels it"]
pub struct Job<T> {
    progress: Progress,
    result: Receiver<Result<T, Diagnostic>>,
}

impl<T> Job<T> {
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The outcome, once. It is an error if the work panicked.
    pub fn poll(&self) -> Option<Result<T, Diagnostic>> {
        self.result.try_recv().ok()
    }

    /// Takes the outcome of the job in `slot` if it has ended, and then empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, Diagnostic>> {
        let outcome = slot.as_ref()?.poll()?;
        *slot = None;
        Some(outcome)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
