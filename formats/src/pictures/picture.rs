//! Pixels, and reading them from image files.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;

use hoistway_sim::building::Colour;
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgba, RgbaImage, imageops,
};

use crate::{Diagnostic, files};

const MOST_FILE_BYTES: u64 = 128 << 20;
const MOST_DECODED_BYTES: u64 = 512 << 20;
const LONGEST_SIDE: u32 = 16_384;

/// How much of what lies behind a picture shows through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Transparency {
    /// Nothing.
    Opaque,
    /// Nearly every pixel is either solid or absent, so an alpha test draws it.
    Cutout,
    /// It has to be blended.
    Blended,
}

/// An image ready to be drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    pub(crate) pixels: RgbaImage,
    /// What its alpha asks of a renderer.
    pub transparency: Transparency,
    /// Its mean colour and alpha, which is how it looks from afar.
    pub average: [u8; 4],
}

impl Picture {
    /// Shrinks the pixels until neither side is longer than `longest_side`.
    pub(crate) fn new(pixels: RgbaImage, longest_side: u32) -> Self {
        let pixels = shrunk(pixels, longest_side);
        let (mut sums, mut alpha_sum, mut clear, mut partial) = ([0_u64; 3], 0_u64, 0_u64, 0_u64);
        for &[red, green, blue, alpha] in pixels.as_raw().as_chunks().0 {
            let weight = u64::from(alpha);
            sums[0] += u64::from(red) * weight;
            sums[1] += u64::from(green) * weight;
            sums[2] += u64::from(blue) * weight;
            alpha_sum += weight;
            clear += u64::from(alpha <= 8);
            partial += u64::from(alpha > 8 && alpha < 247);
        }
        let count = u64::from(pixels.width()) * u64::from(pixels.height());
        let transparency = match (clear, partial) {
            (0, 0) => Transparency::Opaque,
            (1.., _) if partial * 10 < count => Transparency::Cutout,
            _ => Transparency::Blended,
        };
        let [red, green, blue] = sums.map(|sum| (sum / alpha_sum.max(1)) as u8);
        Self { pixels, transparency, average: [red, green, blue, (alpha_sum / count.max(1)) as u8] }
    }

    /// Its width and height in pixels. A plain colour is one pixel.
    pub fn size(&self) -> [u32; 2] {
        self.pixels.dimensions().into()
    }

    /// Four bytes for each pixel, in sRGB with straight alpha, top row first.
    pub fn rgba(&self) -> &[u8] {
        &self.pixels
    }

    /// Whether it is one colour all over.
    pub fn is_plain(&self) -> bool {
        self.pixels.dimensions() == (1, 1)
    }

    /// JPEG keeps photographs small, and PNG keeps lettering sharp.
    pub(crate) fn best_format(&self) -> ImageFormat {
        let is_photograph = self.transparency == Transparency::Opaque && self.pixels.len() > 256 * 256 * 4;
        if is_photograph { ImageFormat::Jpeg } else { ImageFormat::Png }
    }

    pub(crate) fn encode(&self, format: ImageFormat) -> Vec<u8> {
        let mut image = DynamicImage::from(self.pixels.clone());
        if self.transparency == Transparency::Opaque {
            image = image.into_rgb8().into();
        }
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, format).expect("8-bit pixels of a limited size encode into memory");
        bytes.into_inner()
    }
}

pub(crate) fn shrunk(pixels: RgbaImage, longest_side: u32) -> RgbaImage {
    let longest = pixels.width().max(pixels.height());
    if longest <= longest_side {
        return pixels;
    }
    let fitted = |side: u32| (side * longest_side / longest).max(1);
    imageops::thumbnail(&pixels, fitted(pixels.width()), fitted(pixels.height()))
}

pub(crate) fn plain((red, green, blue): Colour, side: u32) -> RgbaImage {
    RgbaImage::from_pixel(side, side, Rgba([red, green, blue, 255]))
}

pub(crate) fn read_image(path: &Path) -> Result<RgbaImage, Diagnostic> {
    decode_image(&files::read(path, MOST_FILE_BYTES)?, path)
}

/// Reads only as far as an image's size.
pub(crate) fn check_image(path: &Path) -> Result<(), Diagnostic> {
    files::check(path, MOST_FILE_BYTES)?;
    let file = File::open(path).map_err(|error| refusal(error.into(), path))?;
    reader(BufReader::new(file), path)?.into_dimensions().map(drop).map_err(|error| refusal(error, path))
}

pub(crate) fn decode_image(bytes: &[u8], name: &Path) -> Result<RgbaImage, Diagnostic> {
    let reader = reader(Cursor::new(bytes), name)?;
    let decode = || {
        let mut decoder = reader.into_decoder()?;
        limits().reserve(decoder.total_bytes())?;
        // A camera stores its pixels as the sensor lay, and says in EXIF which way is up.
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(image.into_rgba8())
    };
    let pixels = decode().map_err(|error| refusal(error, name))?;
    if pixels.is_empty() {
        Err(Diagnostic::error("the image has no pixels").in_file(name))
    } else {
        Ok(pixels)
    }
}

/// Trusts the bytes over the name, which only decides for formats with no signature.
fn reader<R: BufRead + Seek>(bytes: R, name: &Path) -> Result<ImageReader<R>, Diagnostic> {
    let mut reader = ImageReader::new(bytes);
    ImageFormat::from_path(name).into_iter().for_each(|format| reader.set_format(format));
    reader.limits(limits());
    reader.with_guessed_format().map_err(|error| refusal(error.into(), name))
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    limits.max_alloc = Some(MOST_DECODED_BYTES);
    limits
}

fn refusal(error: ImageError, name: &Path) -> Diagnostic {
    let cause = match error {
        ImageError::Limits(_) => {
            format!("the limit is {LONGEST_SIDE} pixels a side and {} MiB decoded", MOST_DECODED_BYTES >> 20)
        }
        ImageError::Unsupported(_) => "it is not a PNG, JPEG, GIF, BMP or TGA of a usual kind".into(),
        other => other.to_string(),
    };
    Diagnostic::error(format!("cannot be read as an image: {cause}")).in_file(name)
}

/// Skyscraper shows a GIF's white as transparent, unless the file names another colour for that.
pub(crate) fn key_out_white(pixels: &mut RgbaImage) {
    if pixels.pixels().all(|pixel| pixel[3] == 255) {
        pixels.pixels_mut().filter(|pixel| pixel.0 == [255; 4]).for_each(|pixel| pixel[3] = 0);
    }
}

/// Lays a colour over a pixel, covering this share of it.
pub(crate) fn paint(pixel: &mut Rgba<u8>, (red, green, blue): Colour, coverage: f32) {
    if coverage > 0.0 {
        let coverage = coverage.min(1.0);
        for (channel, over) in pixel.0.iter_mut().zip([red, green, blue, 255]) {
            *channel = (f32::from(*channel) * (1.0 - coverage) + f32::from(over) * coverage + 0.5) as u8;
        }
    }
}
