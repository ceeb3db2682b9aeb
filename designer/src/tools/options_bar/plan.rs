//! The Underlay tool's options for a DXF or a PDF.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, Ui};
use hoistway_formats::plans::{Layer, Plan};
use hoistway_sim::building::PlanUnderlay;
use hoistway_sim::units::{Degrees, Metres};

use super::OptionsBar;
use crate::tools::measuring::Purpose;
use crate::tools::plan_underlay::{self, TracedPlan};
use crate::widgets::{self, Icon, NumberField};

impl OptionsBar<'_> {
    pub(super) fn plan_underlay(&mut self, purpose: &mut Purpose, old: &PlanUnderlay, traced: &TracedPlan) {
        let (floor, mut new) = (self.editor.floor(), old.clone());
        let (low, high) = traced.bounds.unwrap_or((old.origin, old.origin));
        let purposes = [
            (Purpose::MoveUnderlay, "Move"),
            (Purpose::ScaleUnderlay, "Set scale"),
            (Purpose::CropUnderlay, "Crop"),
        ];
        self.pick(purpose, &purposes);
        if let Some(plan) = &traced.plan {
            let current = plan.scales().iter().copied().find(|scale| scale.metres == old.scale);
            let (caption, all) =
                (if plan.pages == 0 { "Unit" } else { "Scale" }, plan.scales().iter().copied().map(Some));
            self.captioned(caption, 92.0, |ui| {
                let picked = widgets::choose(ui, "Unit of the plan", Some(current), all, |it| {
                    it.map_or("Measured", |it| it.name)
                });
                picked
                    .flatten()
                    .into_iter()
                    .for_each(|scale| new.set_scale(scale.metres, low.midpoint(high)));
            });
            let [width, depth] = (high - low).to_array().map(|side| self.editor.units.length(Metres(side)));
            let size = format!("{width} × {depth}");
            self.together(self.text_width(&size), |ui| ui.label(&size));
            if plan.pages > 1 {
                self.captioned("Page", 44.0, |ui| {
                    widgets::count_field(ui, "Page", &mut new.page, 1..=plan.pages)
                });
            }
            let mut degrees = old.rotation.0;
            self.captioned("Rotation", 56.0, |ui| {
                if ui
                    .add(NumberField::new("Underlay rotation", &mut degrees).unit("°").range(-360.0..=360.0))
                    .changed()
                {
                    new.set_rotation(Degrees(degrees), low.midpoint(high));
                }
            });
            let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            let (_, menu) =
                MenuButton::new("Layers").config(config).ui(self.ui, |ui| layers(ui, plan, &mut new));
            if let Some(layer) = menu.and_then(|menu| menu.inner) {
                plan_underlay::make_walls(layer, old, self.editor);
            }
        }
        if old.crop.is_some() && self.ui.button("Uncrop").clicked() {
            new.crop = None;
        }
        if new != *old {
            self.editor.nudge("Change underlay", |building| {
                Ok(plan_underlay::on_floor_mut(building, floor).map(|underlay| *underlay = new))
            });
        }
        if widgets::icon_button(self.ui, Icon::Trash2, "Remove the underlay").clicked() {
            self.editor.edit("Remove underlay", |building| {
                plan_underlay::remove(building, floor);
                Ok(())
            });
        }
    }
}

/// Gives the layer to make walls from, if one is chosen.
fn layers<'a>(ui: &mut Ui, plan: &'a Plan, underlay: &mut PlanUnderlay) -> Option<&'a Layer> {
    let mut chosen = None;
    ui.set_width(320.0);
    widgets::scroll_beyond(360.0).show(ui, |ui| {
        for layer in plan.layers.iter().filter(|layer| !layer.lines.is_empty()) {
            let mut is_shown = !underlay.hidden_layers.contains(&layer.name);
            let make = |ui: &mut Ui| {
                let button =
                    ui.button("Make walls").on_hover_text("Make walls from this layer's double lines");
                if widgets::named(button, &format!("Make walls from {}", layer.name)).clicked() {
                    chosen = Some(layer);
                    ui.close();
                }
            };
            ui.horizontal(|ui| widgets::ends(ui, make, |ui| drop(ui.checkbox(&mut is_shown, &layer.name))));
            _ = if is_shown {
                underlay.hidden_layers.remove(&layer.name)
            } else {
                underlay.hidden_layers.insert(layer.name.clone())
            };
        }
    });
    chosen
}
