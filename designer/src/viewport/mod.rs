//! The 3D view.
//!
//! A [`Stage`] turns a scene and a [`Shot`] into a [`Frame`] with no graphics context, and a renderer
//! draws that frame: in the window for the [`Viewport`], or offscreen in a [`Studio`].

mod batch;
mod bounds;
mod camera;
mod errands;
mod figures;
mod frame;
mod gl;
mod paints;
mod panel;
mod scenery;
mod shot;
mod stage;
mod studio;

pub use camera::{Camera, StandardView};
pub use frame::{Cost, Effects, Frame};
pub use gl::LARGEST_PICTURE;
pub use panel::Viewport;
pub use shot::{Reveal, Shot};
pub use stage::Stage;
pub use studio::{Studio, picture_format, save_picture};
