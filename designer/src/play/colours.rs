//! The colours of groups, cars and people, alike in every view.

use egui::Color32;
use hoistway_sim::building::{Building, Direction, GroupId};
use hoistway_sim::elevator::ServiceMode;
use hoistway_sim::traffic::{Activity, CarState, PersonState};

use crate::theme::Theme;

/// The wait, in seconds, at which a person is drawn fully red.
const LONG_WAIT: f64 = 90.0;

pub fn car_colour(theme: &Theme, car: &CarState) -> Color32 {
    let open = car.decks.iter().flat_map(|deck| &deck.doors).any(|&door| door > 0.0);
    match car.direction {
        _ if car.mode != ServiceMode::Normal => theme.car_out_of_service,
        _ if open => theme.car_doors_open,
        Some(Direction::Up) => theme.car_up,
        Some(Direction::Down) => theme.car_down,
        None => theme.car_idle,
    }
}

pub fn person_colour(theme: &Theme, person: &PersonState) -> Color32 {
    match person.activity {
        Activity::Waiting | Activity::Queueing => theme.heat((person.waited.0 / LONG_WAIT) as f32),
        Activity::NoRoute => theme.error,
        _ => theme.person,
    }
}

/// Cars that work alone have no colour of their own.
pub fn group_colour(theme: &Theme, building: &Building, group: Option<GroupId>) -> Color32 {
    let index = building.groups.ids().position(|each| Some(each) == group);
    index.map_or(theme.car_idle, |index| theme.series(index))
}
