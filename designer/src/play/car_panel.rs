//! A car's control panel: its key switch, its door buttons and its floor buttons.

use egui::{Button, Label, RichText, Ui, vec2};
use hoistway_sim::building::{Building, CarId};
use hoistway_sim::elevator::ServiceMode;
use hoistway_sim::traffic::Action;

use super::state::{Follow, Play};
use crate::theme::Theme;
use crate::widgets::{self, Icon};

/// Using it while nothing is playing starts a run with nobody in it.
pub fn car_panel(ui: &mut Ui, building: &Building, play: &mut Play, id: CarId) {
    let Some(car) = building.cars.get(id) else { return };
    let (theme, state) = (Theme::of(ui), play.instant().and_then(|instant| instant.car(id)).cloned());
    let mut action = None;
    ui.horizontal_wrapped(|ui| {
        let current = state.as_ref().map_or(ServiceMode::Normal, |state| state.mode);
        for &mode in ServiceMode::ALL {
            if ui.selectable_label(mode == current, mode.label()).clicked() {
                action = Some(Action::SetMode { car: id, mode });
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, Icon::ChevronsLeftRight, "Open doors").clicked() {
            action = Some(Action::OpenDoors(id));
        }
        if widgets::button(ui, Icon::ChevronsRightLeft, "Close doors").clicked() {
            action = Some(Action::CloseDoors(id));
        }
        let Some(state) = &state else { return };
        let followed = play.followed() == Some(Follow::Car(id));
        if widgets::icon_toggle(ui, Icon::LocateFixed, "Follow this car", followed).clicked() {
            play.follow((!followed).then_some(Follow::Car(id)));
        }
        let label = building.floors.label(state.floor);
        ui.add(
            Label::new(RichText::new(format!("At {label}, {} of {}", state.load, state.capacity)).weak())
                .truncate(),
        );
    });
    for (deck, floors) in car.decks.iter().map(|deck| deck.serves()).enumerate() {
        let lamps =
            state.as_ref().and_then(|state| state.decks.get(deck)).map_or(&[][..], |deck| &deck.lamps);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 4.0;
            if car.decks.len() > 1 {
                ui.weak(format!("Deck {}", deck + 1));
            }
            for floor in floors.iter() {
                let label = building.floors.label(floor);
                let (fill, ink) = if lamps.contains(&floor) {
                    (theme.lamp, theme.on_accent)
                } else {
                    (theme.control, theme.text)
                };
                let button = Button::new(RichText::new(&label).color(ink))
                    .fill(fill)
                    .corner_radius(11)
                    .min_size(vec2(28.0, 22.0));
                if widgets::named(ui.add(button), &format!("Send to floor {label}")).clicked() {
                    action = Some(Action::Floor { car: id, deck, floor });
                }
            }
        });
    }
    if let Some(action) = action {
        play.act(action);
    }
}
