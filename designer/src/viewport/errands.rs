//! Threads for reading what the 3D view needs.

use std::sync::LazyLock;
use std::sync::mpsc::Sender;

use hoistway_formats::Diagnostic;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::job::guarded;

/// Apart from the common pool, which a traffic study can keep busy for a long time.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| ThreadPoolBuilder::new().build().ok());

/// Does some work on another thread, and sends what `report` makes of its outcome, even of a panic.
pub fn spawn<T, R: Send + 'static>(
    sender: &Sender<R>,
    work: impl FnOnce() -> T + Send + 'static,
    report: impl FnOnce(Result<T, Diagnostic>) -> R + Send + 'static,
) {
    let sender = sender.clone();
    // Nobody listens if the building has been closed meanwhile.
    let errand = move || drop(sender.send(report(guarded(work))));
    match POOL.as_ref() {
        Some(pool) => pool.spawn(errand),
        None => errand(),
    }
}
