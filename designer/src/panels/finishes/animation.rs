//! The rows that make a finish's image move, or change to other pictures.

use egui::Ui;
use hoistway_formats::pictures::Pictures;
use hoistway_sim::building::behaviour::{AnimationFrame, MaterialAnimation};
use hoistway_sim::building::{AssetPath, Material, MaterialId};
use hoistway_sim::units::Seconds;

use crate::editor::{Editor, FileRequest, chosen_asset};
use crate::widgets::{self, Icon, NumberField};

const USUAL_TIME: Seconds = Seconds(3.0);

pub(super) fn rows(ui: &mut Ui, id: MaterialId, material: &mut Material, editor: &mut Editor) {
    if !widgets::folding_section(ui, "Animation", false) {
        return;
    }
    let mut animation = material.animation.take().unwrap_or_default();
    let MaterialAnimation { scroll, spin, frames, waves, .. } = &mut *animation;
    let [across, up]: &mut [f64; 2] = scroll.as_mut();
    for (caption, rate, help) in [
        ("Scroll right", across, "Repeats of the image in a second"),
        ("Scroll up", up, "Repeats of the image in a second"),
        ("Spin", spin, "Clockwise turns in a second"),
    ] {
        let field = NumberField::new(caption, rate).unit("/s").range(-100.0..=100.0).step(0.1);
        widgets::row(ui, caption, |ui| ui.add(field)).on_hover_text(help);
    }
    if let Some(Seconds(mut time)) = frames.first().map(|frame| frame.time) {
        let caption = format!("Each of {}", frames.len());
        let field =
            NumberField::new("Time for each picture", &mut time).unit("s").range(0.01..=3600.0).step(0.5);
        if widgets::row(ui, &caption, |ui| ui.add(field)).changed() {
            frames.iter_mut().for_each(|frame| frame.time = Seconds(time));
        }
    }
    let has_more = !frames.is_empty() || !waves.is_empty();
    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, Icon::ImagePlus, "Add a picture…").clicked() {
            choose_picture(id, editor);
        }
        if has_more && widgets::button(ui, Icon::Minus, "Keep it still").clicked() {
            *animation = MaterialAnimation::default();
        }
    });
    material.animation = Some(animation).filter(|animation| **animation != MaterialAnimation::default());
}

fn choose_picture(id: MaterialId, editor: &mut Editor) {
    editor.choose_file(FileRequest::image("Add a picture to the slideshow"), move |path, editor| {
        let building = editor.committed().clone();
        let read = move |_: &_| {
            let image = chosen_asset(&path)?;
            Pictures::new(16).image(&building, &image).map(|_| image)
        };
        editor.run_task("Reading the image", read, move |image, editor| {
            editor.edit("Add picture", |building| {
                building.materials.get_mut(id).into_iter().for_each(|it| add_picture(it, image.clone()));
                Ok(())
            });
        });
    });
}

/// The first that is added makes a slideshow, which starts with the finish's own image.
fn add_picture(material: &mut Material, image: AssetPath) {
    let animation = material.animation.get_or_insert_default();
    if animation.frames.is_empty() {
        animation.frames.extend(material.image.clone().map(|own| AnimationFrame::new(own, USUAL_TIME)));
        animation.slideshow = Some(Default::default());
    }
    let time = animation.frames.last().map_or(USUAL_TIME, |frame| frame.time);
    animation.frames.push(AnimationFrame::new(image, time));
}
