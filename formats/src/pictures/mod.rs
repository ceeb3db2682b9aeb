//! What materials and fixtures look like, as pixels for the 3D view and the exports.

mod cache;
mod displays;
mod faces;
mod lettering;
mod locate;
mod picture;
mod steps;
mod stock;

pub use cache::Pictures;
pub(crate) use faces::{Legend, legible_label};
pub(crate) use lettering::read_font;
pub use locate::locate;
pub use picture::{Picture, Transparency};
pub(crate) use picture::{check_image, decode_image, read_image, shrunk};
pub(crate) use stock::stock_tile;
pub use stock::{repeat_size, texture_coordinates};
