//! Searches for the elevators that meet a building's criteria in the least floor area.
//!
//! `zoning` drafts schemes, `estimate` ranks them by the round-trip calculation, and `fitting`
//! simulates each group alone to find its cars. `search` then builds each scheme, through
//! `core_layout`, and offers it if it passes the verdict on seeds that the fitting never saw.
//! `resize` changes only some of the groups that a building has.

mod core_layout;
mod estimate;
mod fitting;
mod options;
mod resize;
mod scheme;
mod search;
mod zoning;

pub use options::{Preference, SizingOptions};
pub use resize::{Resize, resize};
pub use scheme::{Scheme, Zone};
pub use search::{Suggestion, size, size_with};
pub(crate) use search::{confirm, quick_scheme};
