//! The scanned plans under a floor.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, pos2};
use glam::DVec2;
use hoistway_formats::Diagnostic;
use hoistway_formats::pictures::Pictures;
use hoistway_sim::building::AssetPath;

use super::pen::Pen;
use crate::editor::Editor;
use crate::job::Job;

/// A scan is shrunk to this many pixels each way, if the graphics card allows so many.
const LONGEST_SIDE: usize = 4096;

enum Scan {
    Reading(Job<Result<ColorImage, Diagnostic>>),
    Ready(TextureHandle),
    /// The user has been told why.
    Unreadable,
}

#[derive(Default)]
pub(super) struct Underlays(HashMap<AssetPath, Scan>);

impl Underlays {
    pub fn draw(&mut self, pen: &Pen, editor: &mut Editor) {
        let (settings, floor) = (editor.building().settings.clone(), editor.floor());
        self.0.retain(|path, _| settings.underlays.iter().any(|underlay| underlay.image == *path));
        for underlay in settings.underlays.iter().filter(|underlay| underlay.floors.contains(floor)) {
            let scan = self.0.entry(underlay.image.clone()).or_insert_with(|| read(&underlay.image, editor));
            if let Scan::Reading(job) = scan
                && let Some(outcome) = job.poll()
            {
                *scan = match outcome.flatten() {
                    Ok(image) => {
                        Scan::Ready(editor.ctx().load_texture("underlay", image, TextureOptions::LINEAR))
                    }
                    Err(why) => {
                        editor.log.warn(why);
                        Scan::Unreadable
                    }
                };
            }
            if let Scan::Ready(texture) = scan {
                let half = DVec2::new(1.0, 1.0 / f64::from(texture.aspect_ratio())) * underlay.width.0 / 2.0;
                let [low, high] = [-half, half].map(|corner| pen.camera.to_screen(underlay.centre + corner));
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                let fade = Color32::WHITE.gamma_multiply(underlay.opacity.clamp(0.0, 1.0) as f32);
                pen.painter.image(texture.id(), Rect::from_two_pos(low, high), whole, fade);
            }
        }
    }
}

fn read(path: &AssetPath, editor: &Editor) -> Scan {
    let (path, building) = (path.clone(), editor.committed().clone());
    let side = editor.ctx().input(|input| input.max_texture_side).min(LONGEST_SIDE);
    Scan::Reading(editor.workers.spawn(move |_| {
        Ok(crate::widgets::colour_image(&Pictures::new(side as u32).image(&building, &path)?))
    }))
}
