//! Controls that every panel shares, so that they look and behave alike.

mod controls;
mod fields;
mod finishes;
mod floor_names;
mod images;
mod layout;
mod lines;
mod names;
mod navigation;
mod sketch;
mod swatch;

pub use controls::*;
pub use fields::*;
pub use finishes::*;
pub use floor_names::FloorNames;
pub use images::*;
pub use layout::*;
pub(crate) use lines::*;
pub use lucide_icons::Icon;
pub use names::*;
pub use navigation::navigation;
pub use sketch::*;
pub use swatch::*;
