//! The rows for a car's special buttons and keys, and for what its indicators show.

use hoistway_sim::building::behaviour::StandardControl;
use hoistway_sim::building::{Car, CarPart};

use super::is_derived;
use crate::panels::inspector::form::{Form, field};

pub(super) fn controls(form: &mut Form<Car>) {
    let (on_panel, on_landing) =
        (is_derived(form, CarPart::Panel), is_derived(form, CarPart::LandingFixtures));
    let can_have = |control: &StandardControl| {
        if *control == StandardControl::FireRecall { on_landing } else { on_panel }
    };
    for control in StandardControl::ALL.iter().copied().filter(can_have) {
        let Some(on) = form.tick(control.label(), |car| car.behaviour.controls.contains(&control)) else {
            continue;
        };
        // These two keys do nothing alone.
        let partner = match control {
            StandardControl::FireService => Some(StandardControl::FireRecall),
            StandardControl::Inspection => Some(StandardControl::InspectionDrive),
            _ => None,
        };
        let partner = partner.filter(can_have);
        form.change("buttons and keys", move |car| {
            let controls = &mut car.behaviour.controls;
            controls.retain(|other| *other != control);
            controls.extend([control].into_iter().chain(partner).filter(|_| on));
            controls.sort_unstable();
            controls.dedup();
        });
    }
    if !on_panel {
        form.ui.weak("Select its panel to add a control.");
    }
    form.text("Express zone text", field!(behaviour.skip_text));
    if form.all(|car| car.decks.len() == 1) {
        form.part(
            |car| car.decks.first(),
            |car| car.decks.first_mut(),
            |form| form.floors("Displays only", field!(behaviour.display_floors)),
        );
    }
}
