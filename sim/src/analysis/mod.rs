//! Whether a design's elevators work, and which would: the calculation, the verdict and the sizing.

mod calc;
mod compare;
mod criteria;
mod evacuation;
mod sizing;
mod verdict;

pub use crate::traffic::Preset;
pub use calc::{RoundTrip, calc};
pub use compare::{DesignFigures, GroupFigures, compare};
pub use criteria::{criteria, criteria_for, design_traffic, uses};
pub use evacuation::evacuate;
pub use sizing::{Preference, Resize, Scheme, SizingOptions, Suggestion, Zone, resize, size, size_with};
pub(crate) use sizing::{confirm, quick_scheme};
pub use verdict::{
    DemandStep, Finding, GroupMargin, GroupVerdict, Margins, Verdict, VerdictOptions, margins, verdict,
    verdict_with,
};
