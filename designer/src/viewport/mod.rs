//! The 3D view.
//!
//! A [`ViewScene`] turns a scene and a [`FrameRequest`] into a [`Frame`], with no graphics context. A
//! renderer then draws that frame, in the window for the [`Viewport`] or in an [`OffscreenRenderer`].

mod batch;
mod bounds;
mod camera;
mod daylight;
mod frame;
mod gl;
mod materials;
mod offscreen;
mod panel;
mod people;
mod request;
mod scenery;
mod view_scene;

pub use camera::{Camera, StandardView};
pub use daylight::Hour;
pub use frame::{Cost, Effects, Frame};
pub use gl::LARGEST_PICTURE;
pub use offscreen::{OffscreenRenderer, picture_format, save_picture};
pub use panel::Viewport;
pub use request::{Cutaway, FrameRequest};
pub use view_scene::ViewScene;
