//! Whether a design's elevators work, and which would: the calculation, the verdict and the sizing.

mod calc;
mod criteria;
mod scheme;
mod siting;
mod size;
mod verdict;

pub use calc::{RoundTrip, calc};
pub use criteria::{Preset, criteria, design_traffic};
pub use scheme::{Scheme, Zone};
pub use size::{Suggestion, size};
pub use verdict::{Finding, Verdict, verdict};
