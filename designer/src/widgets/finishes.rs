//! Lists of the finishes that a building can use.

use egui::{Color32, Label, Sense, StrokeKind, Ui, vec2};
use hoistway_sim::building::{Building, Look, Stock, StockFamily};

use super::controls::drop_down;
use super::layout::list_row;
use crate::theme::Theme;

/// Every finish under its heading, the building's own first.
pub fn finish_groups(building: &Building) -> impl Iterator<Item = (&'static str, Vec<Look>)> {
    let stock = StockFamily::ALL.iter().map(|&family| {
        let members = Stock::ALL.iter().filter(|stock| stock.family() == family);
        (family.label(), members.map(|&stock| Look::Stock(stock)).collect())
    });
    let own = ("This building's", building.materials.ids().map(Look::Material).collect());
    std::iter::once(own).chain(stock)
}

/// A drop-down list of finishes, each with its colour. `current` is `None` for mixed values, and
/// `no_finish` names the choice of none, if that is allowed. Returns what the user picked.
pub fn choose_finish(
    ui: &mut Ui,
    name: &str,
    building: &Building,
    current: Option<Option<Look>>,
    no_finish: Option<&str>,
) -> Option<Option<Look>> {
    let label =
        |look: Option<Look>| look.map_or(no_finish.unwrap_or_default(), |look| building.look_name(look));
    let mut picked = None;
    let mut row = |ui: &mut Ui, look: Option<Look>| {
        let response = list_row(ui, label(look), current == Some(look), |ui| {
            if let Some(((red, green, blue), _)) = look.map(|look| building.look_colour(look)) {
                let (chip, _) = ui.allocate_exact_size(vec2(22.0, 16.0), Sense::hover());
                let edge = (1.0, Theme::of(ui).border);
                ui.painter().rect(chip, 3, Color32::from_rgb(red, green, blue), edge, StrokeKind::Inside);
            }
            ui.add(Label::new(label(look)).selectable(false));
        });
        picked = picked.or(response.clicked().then_some(look));
    };
    drop_down(ui, name, current.map(label), |ui| {
        ui.set_min_width(170.0);
        if no_finish.is_some() {
            row(ui, None);
        }
        for (heading, looks) in finish_groups(building).filter(|(_, looks)| !looks.is_empty()) {
            ui.weak(heading);
            looks.into_iter().for_each(|look| row(ui, Some(look)));
        }
    });
    picked
}
