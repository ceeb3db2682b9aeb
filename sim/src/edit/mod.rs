//! Changes to a building that keep it valid.
//!
//! Each is a plain function. Apply it to a clone, keep the clone if it succeeds, and let
//! [`Patch::between`](crate::building::Patch::between) make the undo step.

pub mod cabs;
pub mod components;
pub mod elements;
pub mod floors;
pub mod groups;
mod label_pictures;
mod landings;
mod mark;
pub mod massing;
mod names;
mod openings;
pub mod options;
pub mod panels;
pub mod properties;
mod refusal;
pub mod stops;

pub use mark::Mark;
pub use refusal::Refusal;

pub(crate) use label_pictures::supply_label_pictures;
pub(crate) use refusal::gone;
