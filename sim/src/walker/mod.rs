//! Someone on foot in a building: what they stand on, bump into and can press.
//!
//! A [`Space`] answers questions about a scene's triangles, a [`Pose`] says where its moving parts
//! are, and a [`Walker`] moves through both.

mod body;
mod controls;
mod doors;
mod pose;
mod space;

pub use body::{Intent, Walker};
pub use controls::Control;
pub use doors::{DoorKey, Doors};
pub use pose::Pose;
pub use space::{Hit, Space};
