//! The materials of a glTF file.

use std::collections::HashMap;
use std::sync::Arc;

use hoistway_sim::building::Shine;
use image::ImageFormat;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::document::Document;
use crate::pictures::{Picture, Transparency};

const UNLIT: &str = "KHR_materials_unlit";

pub(super) struct Material {
    pub name: String,
    pub picture: Arc<Picture>,
    pub shine: Shine,
    pub transparency: Transparency,
    pub two_sided: bool,
    pub unlit: bool,
    /// Light in the picture's colours, with its strength in the alpha.
    pub emission: Option<Arc<Picture>>,
}

impl Material {
    pub fn new(name: impl Into<String>, picture: Arc<Picture>) -> Self {
        let (name, transparency) = (name.into(), picture.transparency);
        Self {
            name,
            picture,
            shine: Shine::default(),
            transparency,
            two_sided: false,
            unlit: false,
            emission: None,
        }
    }
}

#[derive(Default)]
pub(super) struct Materials {
    list: Vec<Material>,
    /// A picture belongs to one look, fixture face or material of a model, and so settles the rest.
    indices: HashMap<(*const Picture, Option<*const Picture>, Transparency), usize>,
}

impl Materials {
    pub fn index(&mut self, material: Material) -> usize {
        let key = (
            Arc::as_ptr(&material.picture),
            material.emission.as_ref().map(Arc::as_ptr),
            material.transparency,
        );
        *self.indices.entry(key).or_insert_with(|| {
            self.list.push(material);
            self.list.len() - 1
        })
    }

    pub fn write(self, document: &mut Document) {
        let encode = |material: &Material| {
            (
                Colouring::of(&material.picture),
                material.emission.as_ref().map(|light| Colouring::of(&on_black(light))),
            )
        };
        let encoded: Vec<_> = self.list.par_iter().map(encode).collect();
        for (material, (base, emission)) in self.list.iter().zip(encoded) {
            let [gloss, metallic, glow] = [material.shine.gloss, material.shine.metal, material.shine.glow]
                .map(|share| share.clamp(0.0, 1.0));
            let roughness = 0.9 - 0.88 * gloss;
            let mut surface = json!({"metallicFactor": metallic, "roughnessFactor": roughness});
            match base {
                Colouring::Plain(colour) => surface["baseColorFactor"] = json!(colour),
                Colouring::Image(format, bytes) => {
                    surface["baseColorTexture"] =
                        json!({"index": texture(document, &material.name, format, bytes)});
                }
            }
            let alpha = match material.transparency {
                Transparency::Opaque => "OPAQUE",
                Transparency::Cutout => "MASK",
                Transparency::Blended => "BLEND",
            };
            let mut entry = json!({
                "name": material.name, "pbrMetallicRoughness": surface, "alphaMode": alpha, "doubleSided": material.two_sided,
            });
            match emission {
                Some(Colouring::Plain(colour)) => entry["emissiveFactor"] = json!(colour[..3]),
                Some(Colouring::Image(format, bytes)) => {
                    let index = texture(document, &material.name, format, bytes);
                    entry["emissiveFactor"] = json!([1, 1, 1]);
                    entry["emissiveTexture"] = json!({"index": index, "texCoord": 1});
                }
                None if glow > 0.0 => {
                    entry["emissiveFactor"] =
                        json!(linear(material.picture.average).map(|part| f64::from(part) * glow)[..3]);
                }
                None => {}
            }
            if material.unlit {
                entry["extensions"] = json!({UNLIT: {}});
            }
            document.add("materials", entry);
        }
        if self.list.iter().any(|material| material.unlit) {
            document.add("extensionsUsed", json!(UNLIT));
        }
    }
}

enum Colouring {
    Plain([f32; 4]),
    Image(ImageFormat, Vec<u8>),
}

impl Colouring {
    fn of(picture: &Picture) -> Self {
        match picture.is_plain() {
            true => Self::Plain(linear(picture.pixels[(0, 0)].0)),
            false => Self::Image(picture.best_format(), picture.encode(picture.best_format())),
        }
    }
}

/// glTF's colours are linear, and ours are sRGB.
pub(super) fn linear(colour: [u8; 4]) -> [f32; 4] {
    let [red, green, blue, alpha] = colour.map(|channel| f32::from(channel) / 255.0);
    [red.powf(2.2), green.powf(2.2), blue.powf(2.2), alpha]
}

fn on_black(light: &Picture) -> Picture {
    let mut pixels = light.pixels.clone();
    for pixel in pixels.pixels_mut() {
        let [red, green, blue, _] =
            pixel.0.map(|channel| (u16::from(channel) * u16::from(pixel[3]) / 255) as u8);
        pixel.0 = [red, green, blue, 255];
    }
    Picture::new(pixels, u32::MAX)
}

fn texture(document: &mut Document, name: &str, format: ImageFormat, bytes: Vec<u8>) -> Value {
    let view = document.view(&bytes, None);
    let source =
        document.add("images", json!({"name": name, "bufferView": view, "mimeType": format.to_mime_type()}));
    document.add("textures", json!({"source": source})).into()
}
