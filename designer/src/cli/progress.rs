//! The line that a long command redraws on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use hoistway_formats::Progress;

/// Work that ends sooner than this shows nothing.
const REDRAW_PERIOD: Duration = Duration::from_millis(400);
const BAR_WIDTH: usize = 30;

/// Does some work under a line that says how far it has come, and wipes that at the end.
/// Into a file or a pipe it writes nothing.
pub(super) fn shown<T>(doing: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        let (_dropped_at_the_end, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let (began, mut widest) = (Instant::now(), 0);
            // Progress that cannot be shown is no reason to stop.
            while ended.recv_timeout(REDRAW_PERIOD) == Err(RecvTimeoutError::Timeout) {
                let line = line(doing, progress.fraction(), began.elapsed());
                widest = widest.max(line.len());
                _ = write!(io::stderr(), "\r{line:widest$}\r");
            }
            if widest > 0 {
                _ = write!(io::stderr(), "{:widest$}\r", "");
            }
        });
        work(progress)
    })
}

/// A simulation cannot tell how much is left, and shows only its time.
fn line(doing: &str, done: f32, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs();
    if done == 0.0 {
        return format!("{doing}, {seconds} s");
    }
    let filled = "#".repeat((done * BAR_WIDTH as f32) as usize);
    format!("{doing} [{filled:BAR_WIDTH$}] {:3.0}%, {seconds} s", 100.0 * done)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_has_a_bar_once_the_work_has_said_how_far_it_is() {
        let elapsed = Duration::from_millis(2400);
        assert_eq!(line("Simulating", 0.0, elapsed), "Simulating, 2 s");
        assert_eq!(line("Sizing", 0.5, elapsed), "Sizing [###############               ]  50%, 2 s");
    }
}
