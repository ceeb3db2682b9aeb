//! Takes pictures with no window.

use std::path::Path;

use anyhow::Result;
use hoistway_formats::{Diagnostic, files};
use image::{DynamicImage, ImageFormat, RgbImage};

use super::gl::{Headless, Renderer};

/// A renderer with an OpenGL context of its own. It must stay on the thread that made it.
pub struct Studio {
    pub renderer: Renderer,
    // Declared last, so dropped last.
    pub context: Headless,
}

impl Studio {
    pub fn new() -> Result<Self> {
        let context = Headless::new()?;
        Ok(Self { renderer: Renderer::new(context.gl.clone())?, context })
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
