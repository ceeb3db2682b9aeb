//! How far something has gone that actions start, stop and reverse.

use crate::units::Seconds;

/// A steady rate, since the last action that changed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pace {
    pub rate: f64,
    since: Seconds,
    gone: f64,
}

impl Pace {
    /// From the start of the run.
    pub fn steady(rate: f64) -> Self {
        Self { rate, since: Seconds::ZERO, gone: 0.0 }
    }

    pub fn gone_by(self, time: Seconds) -> f64 {
        self.gone + self.rate * (time - self.since).0
    }

    pub fn changed_to(self, rate: f64, now: Seconds) -> Self {
        Self { rate, since: now, gone: self.gone_by(now) }
    }
}
