//! What materials and fixtures look like, as pixels for the 3D view and the exports.

mod faces;
mod lettering;
mod library;
mod locate;
mod picture;
mod recipe;
mod stock;

pub(crate) use faces::{Legend, legible_label};
pub(crate) use lettering::OWN_FONT;
pub use library::Pictures;

pub use locate::locate;
pub use picture::{Picture, Transparency};
pub(crate) use picture::{check_image, decode_image, read_image};
pub use stock::repeat_size;
pub(crate) use stock::stock_tile;
