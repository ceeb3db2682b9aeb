//! Thumbnails of materials, made in the background as they scroll into view.

use std::collections::BTreeMap;

use egui::{Color32, ColorImage, TextureHandle, TextureOptions};
use hoistway_formats::pictures::Pictures;
use hoistway_sim::building::{Building, Look, Material, Shine};
use rayon::prelude::*;

use crate::editor::Editor;
use crate::job::Job;

const PIXELS: u32 = 128;
/// The rest are asked for again in the next frame, so the first swatches show without waiting for the last.
const AT_A_TIME: usize = 6;

/// What a swatch was made from: the material, and the folder where its image was looked for.
type SwatchSource = (Option<Material>, Option<String>);

type Swatch = (Look, SwatchSource, ColorImage);

#[derive(Default)]
pub(super) struct Swatches {
    made: BTreeMap<Look, (SwatchSource, TextureHandle)>,
    wanted: Vec<Look>,
    making: Option<Job<Vec<Swatch>>>,
    has_failed: bool,
}

fn source(building: &Building, look: Look) -> SwatchSource {
    match look {
        Look::Material(id) => (building.materials.get(id).cloned(), building.settings.legacy_root.clone()),
        _ => (None, None),
    }
}

impl Swatches {
    /// Returns the latest thumbnail, and queues a new one if it is missing or out of date.
    pub(super) fn get(&mut self, building: &Building, look: Look) -> Option<egui::TextureId> {
        let made = self.made.get(&look);
        if made.is_none_or(|(from, _)| *from != source(building, look)) {
            self.wanted.push(look);
        }
        made.map(|(_, texture)| texture.id())
    }

    pub(super) fn update(&mut self, editor: &mut Editor) {
        let wanted = std::mem::take(&mut self.wanted);
        match Job::finish(&mut self.making) {
            Some(Ok(made)) => {
                for (look, source, image) in made {
                    self.made.insert(
                        look,
                        (source, editor.ctx().load_texture("swatch", image, TextureOptions::LINEAR)),
                    );
                }
                editor.ctx().request_repaint();
            }
            Some(Err(fault)) => {
                self.has_failed = true;
                editor.log.error(fault);
            }
            None if self.making.is_none() && !wanted.is_empty() && !self.has_failed => {
                let building = editor.committed().clone();
                self.making = Some(editor.workers.spawn(move |_| {
                    let pictures = Pictures::new(PIXELS);
                    let make = |look| {
                        (
                            look,
                            source(&building, look),
                            with_sheen(
                                crate::widgets::colour_image(&pictures.look(&building, look)),
                                building.look_shine(look),
                            ),
                        )
                    };
                    wanted.into_par_iter().take(AT_A_TIME).map(make).collect()
                }));
            }
            None => {}
        }
    }
}

/// Lays a diagonal band of light over a swatch, so that polished and metal finishes look it.
fn with_sheen(image: ColorImage, Shine { gloss, metal, .. }: Shine) -> ColorImage {
    if gloss <= 0.0 && metal <= 0.0 {
        return image;
    }
    let (side, gloss, metal) = (PIXELS as usize, gloss.clamp(0.0, 1.0) as f32, metal.clamp(0.0, 1.0) as f32);
    let pixel = |index: usize| {
        let (x, y) = (index % side, index / side);
        let colour = image[(x * image.width() / side, y * image.height() / side)];
        let across = (x as f32 + 0.6 * y as f32) / side as f32 - 0.6;
        let band = (-(across * (2.0 + 7.0 * gloss)).powi(2)).exp();
        let shaded = colour.lerp_to_gamma(Color32::BLACK, 0.3 * metal * (1.0 - band) * across.abs().sqrt());
        shaded.lerp_to_gamma(Color32::WHITE, band * gloss * (0.16 + 0.34 * metal))
    };
    ColorImage::new([side; 2], (0..side * side).map(pixel).collect())
}
