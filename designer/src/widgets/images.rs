//! Pictures as egui takes them, and the logo.

use egui::{Ui, vec2};
use hoistway_formats::pictures::Picture;

/// The program's icon.
pub const ICON_PNG: &[u8] = include_bytes!("../../../assets/icon.png");

pub fn logo(ui: &mut Ui, side: f32) {
    let pixels = (side * ui.pixels_per_point()).round() as u32;
    let id = egui::Id::unique(("logo", pixels));
    let texture = ui.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
        let icon = image::load_from_memory(ICON_PNG).unwrap_or_default().thumbnail_exact(pixels, pixels);
        let image = egui::ColorImage::from_rgba_unmultiplied([pixels as usize; 2], &icon.into_rgba8());
        let texture = ui.load_texture("logo", image, egui::TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    ui.add(egui::Image::new((texture.id(), vec2(side, side))).alt_text("Hoistway's logo"));
}

pub fn colour_image(picture: &Picture) -> egui::ColorImage {
    egui::ColorImage::from_rgba_unmultiplied(picture.size().map(|side| side as usize), picture.rgba())
}
