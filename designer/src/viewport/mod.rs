//! The 3D view.

mod batch;
mod bounds;
mod camera;
mod figures;
mod frame;
mod gl;
mod paints;
mod scenery;
mod shot;
mod stage;
mod studio;

pub use camera::{Camera, StandardView};
pub use frame::{Cost, Effects, Frame};
pub use gl::LARGEST_PICTURE;
pub use shot::{Reveal, Shot};
pub use stage::Stage;
pub use studio::{Studio, picture_format, save_picture};

use crate::command::Command;
use crate::editor::Editor;
use crate::play::Play;
use crate::tools::Tools;

pub struct Viewport {}

impl Viewport {
    /// `creation.gl` is `None` in tests.
    pub fn new(_creation: &eframe::CreationContext) -> Self {
        Self {}
    }

    pub fn ui(&mut self, _ui: &mut egui::Ui, _editor: &mut Editor, _tools: &mut Tools, _play: &mut Play) {}

    /// Runs in every frame that a building is open, after the panels, even if this one is hidden.
    pub fn update(&mut self, _frame: &mut eframe::Frame, _editor: &mut Editor, _play: &mut Play) {}

    /// Frees what lives in the GL context, while that still exists.
    pub fn on_exit(&mut self) {}

    pub fn commands() -> Vec<Command<Self>> {
        Vec::new()
    }
}
