//! Small pictures of materials, made off the UI thread as they come into sight.

use std::collections::BTreeMap;

use egui::{ColorImage, TextureHandle, TextureOptions};
use hoistway_formats::pictures::Pictures;
use hoistway_sim::building::{Building, Look, Material};

use crate::editor::Editor;
use crate::job::Job;

const PIXELS: u32 = 64;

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
    /// The latest picture. One that is missing or out of date is asked for.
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
                            crate::widgets::colour_image(&pictures.look(&building, look)),
                        )
                    };
                    wanted.into_iter().map(make).collect()
                }));
            }
            None => {}
        }
    }
}
