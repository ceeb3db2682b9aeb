//! Changing the stack of floors, with wells, stops and elements following.
//!
//! Floor 0 stays the ground floor, so a change above ground renumbers the floors over it, and a
//! change among the basements renumbers those under it.

mod follow;
mod heights;
mod labels;
mod numbered_text;
mod renumbering;
mod restack;

pub use heights::set_height;
pub use labels::{LabelRule, relabel};
pub use restack::{add_basement, delete, insert_below, reorder, repeat};
pub(crate) use restack::{ground_floor, typical_population};
