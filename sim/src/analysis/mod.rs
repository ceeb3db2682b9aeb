//! Whether a design's elevators work, and which would: the calculation, the verdict and the sizing.

mod calc;
mod criteria;
mod scheme;
mod siting;
mod size;
mod verdict;

pub use crate::traffic::Preset;
pub use calc::{RoundTrip, calc};
pub use criteria::{criteria, criteria_for, design_traffic, uses};
pub use scheme::{Scheme, Zone};
pub use size::{Suggestion, size};
pub use verdict::{
    DemandStep, Finding, GroupMargin, GroupVerdict, Margins, Verdict, VerdictOptions, margins, verdict,
    verdict_with,
};
