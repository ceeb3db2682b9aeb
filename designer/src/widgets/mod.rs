//! Controls that every panel shares, so that they look and behave alike.

mod controls;
mod fields;
mod floor_names;
mod layout;
mod names;
mod sketch;

pub use controls::*;
pub use fields::*;
pub use floor_names::FloorNames;
pub use layout::*;
pub use lucide_icons::Icon;
pub use names::*;
pub use sketch::*;
