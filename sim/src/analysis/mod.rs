//! Whether a design's elevators work, and which would: the calculation, the verdict and the sizing.

mod calc;
mod criteria;

pub use calc::{RoundTrip, calc};
pub use criteria::{Preset, criteria};
