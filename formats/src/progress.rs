//! Lets one thread watch and cancel another's work.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::Diagnostic;

/// How far a job has come, and whether it should stop. Clones share both.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    fraction_bits: AtomicU32,
    cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// From 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.fraction_bits.load(Relaxed))
    }

    /// Records how far the job has come. Fails once it has been cancelled.
    pub fn advance_to(&self, fraction: f32) -> Result<(), Diagnostic> {
        self.0.fraction_bits.store(fraction.clamp(0.0, 1.0).to_bits(), Relaxed);
        if self.is_cancelled() { Err(Diagnostic::error("cancelled")) } else { Ok(()) }
    }

    /// For a step that takes this part of the job: it records the share of the step that is done.
    pub(crate) fn step(&self, part: Range<f32>) -> impl Fn(f32) -> Result<(), Diagnostic> {
        move |share| self.advance_to(part.start + (part.end - part.start) * share)
    }

    /// For one of several steps: it is cancelled with this one, but counts for itself.
    pub(crate) fn beside(&self) -> Self {
        Self(Arc::new(Shared { fraction_bits: AtomicU32::new(0), cancelled: self.0.cancelled.clone() }))
    }

    /// Asks the job to stop.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether the job has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The flag that [`cancel`](Self::cancel) raises, for work in `hoistway_sim`.
    pub fn cancel_flag(&self) -> &AtomicBool {
        &self.0.cancelled
    }
}
