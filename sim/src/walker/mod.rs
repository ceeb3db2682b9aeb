//! Someone on foot in a building: what they stand on, bump into and can press.
//!
//! A [`Space`] answers questions about a scene's triangles, a [`Pose`] says where its moving parts
//! are, and a [`Walker`] moves through both.

mod body;
mod clicking;
mod doors;
mod pose;
mod pressable;
mod space;
mod triggers;

pub use body::{Intent, Walker};
pub use clicking::{Click, Target};
pub use doors::{DoorKey, Doors};
pub use pose::Pose;
pub use pressable::Pressable;
pub use space::{Hit, Space};
