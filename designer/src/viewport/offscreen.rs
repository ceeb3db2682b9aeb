//! Renders images without a window.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow};
use hoistway_formats::{Diagnostic, files};
use image::{DynamicImage, ImageFormat, RgbImage};

use super::frame::Frame;
use super::gl::{Headless, Renderer, Target};
use super::request::FrameRequest;
use super::view_scene::ViewScene;

/// A renderer with an OpenGL context of its own. It must stay on the thread that made it.
pub struct OffscreenRenderer {
    pub renderer: Renderer,
    // Declared last, so dropped last.
    context: Headless,
}

impl OffscreenRenderer {
    pub fn new() -> Result<Self> {
        let context = Headless::new()?;
        Ok(Self { renderer: Renderer::new(context.gl.clone())?, context })
    }

    /// As [`ViewScene::finished_frame`], in less memory, since it takes the textures as they are made.
    pub fn finished_frame(&mut self, view_scene: &mut ViewScene, request: &FrameRequest) -> Result<Frame> {
        loop {
            let frame = view_scene.frame(request);
            if !view_scene.is_busy() {
                return Ok(frame);
            }
            while view_scene.is_busy() && !view_scene.receive(false) {
                self.renderer.upload(view_scene.uploads())?;
                std::thread::sleep(Duration::from_millis(5));
            }
        }
    }

    /// Renders an egui panel to an image. A larger size shows the same content at a higher resolution.
    pub fn paint(
        &self,
        ctx: &egui::Context,
        size: [u32; 2],
        mut panel: impl FnMut(&mut egui::Ui),
    ) -> Result<RgbImage> {
        let target = Target::colour(self.renderer.context(), size)?;
        let mut painter = eframe::egui_glow::Painter::new(self.context.gl.clone(), "", None, false)
            .map_err(|error| anyhow!("{error}"))?;
        let scale = (size[0].min(size[1]) as f32 / 800.0).clamp(1.0, 8.0);
        let rect =
            egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size[0] as f32, size[1] as f32) / scale);
        let mut input = egui::RawInput { screen_rect: Some(rect), ..Default::default() };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        let mut output = ctx.run_ui(input, |ui| {
            ui.painter().rect_filled(rect.expand(1.0), 0, crate::theme::Theme::of(ui).canvas);
            panel(ui);
        });
        let shapes = ctx.tessellate(std::mem::take(&mut output.shapes), scale);
        painter.paint_and_update_textures(size, scale, &shapes, &mut output.textures_delta);
        painter.destroy();
        let upside_down = image::RgbaImage::from_raw(size[0], size[1], target.read())
            .context("the picture is incomplete")?;
        Ok(DynamicImage::from(upside_down).flipv().into_rgb8())
    }
}

/// The format that a picture's name asks for, if it is one that we write.
pub fn picture_format(path: &Path) -> Option<ImageFormat> {
    ImageFormat::from_path(path).ok().filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg))
}

pub fn save_picture(picture: RgbImage, path: &Path) -> Result<(), Diagnostic> {
    let (picture, mut bytes) = (DynamicImage::from(picture), Vec::new());
    let encoded = match picture_format(path) {
        Some(ImageFormat::Jpeg) => {
            picture.write_with_encoder(image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 92))
        }
        _ => picture.write_to(std::io::Cursor::new(&mut bytes), ImageFormat::Png),
    };
    encoded.map_err(|error| Diagnostic::error(format!("cannot be written: {error}")).in_file(path))?;
    files::write_atomically(path, &bytes)
}
