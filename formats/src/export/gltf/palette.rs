//! The materials of a glTF file, one for each picture.

use std::collections::HashMap;
use std::sync::Arc;

use hoistway_sim::building::{Look, Stock};
use image::ImageFormat;
use rayon::prelude::*;
use serde_json::json;

use super::document::Document;
use crate::pictures::{Picture, Transparency};

pub(super) struct Paint {
    pub name: String,
    pub picture: Arc<Picture>,
    pub look: Option<Look>,
    pub two_sided: bool,
}

#[derive(Default)]
pub(super) struct Palette {
    paints: Vec<Paint>,
    indices: HashMap<*const Picture, usize>,
}

impl Palette {
    pub fn index(&mut self, paint: Paint) -> usize {
        *self.indices.entry(Arc::as_ptr(&paint.picture)).or_insert_with(|| {
            self.paints.push(paint);
            self.paints.len() - 1
        })
    }

    pub fn write(self, document: &mut Document) {
        let images: Vec<_> = self.paints.par_iter().map(|paint| image(&paint.picture)).collect();
        for (paint, image) in self.paints.iter().zip(images) {
            let (metallic, roughness) = match paint.look {
                Some(Look::Stock(Stock::Steel | Stock::Brass | Stock::DarkMetal)) => (0.6, 0.4),
                Some(Look::Stock(Stock::Glass)) => (0.0, 0.1),
                Some(Look::Stock(Stock::Tile | Stock::Stone | Stock::Timber)) => (0.0, 0.55),
                _ => (0.0, 0.9),
            };
            let mut surface = json!({"metallicFactor": metallic, "roughnessFactor": roughness});
            if let Some((format, bytes)) = image {
                let view = document.view(bytes, None);
                let image =
                    json!({"name": paint.name, "bufferView": view, "mimeType": format.to_mime_type()});
                let source = document.add("images", image);
                surface["baseColorTexture"] =
                    json!({"index": document.add("textures", json!({"source": source}))});
            } else {
                let [red, green, blue, alpha] =
                    paint.picture.pixels[(0, 0)].0.map(|channel| f64::from(channel) / 255.0);
                surface["baseColorFactor"] = json!([red.powf(2.2), green.powf(2.2), blue.powf(2.2), alpha]);
            }
            let alpha = match paint.picture.transparency {
                Transparency::Opaque => "OPAQUE",
                Transparency::Cutout => "MASK",
                Transparency::Blended => "BLEND",
            };
            let material = json!({
                "name": paint.name, "pbrMetallicRoughness": surface, "alphaMode": alpha, "doubleSided": paint.two_sided,
            });
            document.add("materials", material);
        }
    }
}

fn image(picture: &Picture) -> Option<(ImageFormat, Vec<u8>)> {
    (!picture.is_plain()).then(|| (picture.best_format(), picture.encode(picture.best_format())))
}
