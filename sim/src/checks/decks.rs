//! Decks that nobody can board when their car stands at its lobby.

use super::findings::{Findings, fix_car};
use super::problem::Severity;
use crate::analysis::calc;
use crate::building::{Building, Car, CarId, Duty, FloorNumber, Object};
use crate::people::entrance_floors;

pub(super) fn check(building: &Building, findings: &mut Findings) {
    let has_decks = |car: &Car| car.decks.len() > 1 && car.duty == Duty::Passenger;
    if !building.cars.values().any(has_decks) {
        return;
    }
    for group in calc(building, None) {
        for &id in &group.cars {
            if let Some(car) = building.cars.get(id).filter(|car| has_decks(car)) {
                check_car(building, id, car, group.lobby, findings);
            }
        }
    }
}

fn check_car(building: &Building, id: CarId, car: &Car, lobby: FloorNumber, findings: &mut Findings) {
    let Some(at_lobby) = car.decks.iter().find(|deck| deck.serves().contains(lobby)) else { return };
    let entrances = entrance_floors(building);
    for (index, deck) in car.decks.iter().enumerate() {
        let (serves, level_with) = (deck.serves(), lobby.offset(deck.floors_up - at_lobby.floors_up));
        if serves.contains(level_with)
            || serves.contains(lobby)
            || !serves.intersection(&entrances).is_empty()
        {
            continue;
        }
        let which = if deck.floors_up > at_lobby.floors_up { "upper" } else { "lower" };
        let predicate = format!(
            "has no lobby for its {which} deck, which stays shut while the other loads at floor {}",
            building.floors.label(lobby)
        );
        let problem = findings.flaw("deck-without-lobby", Severity::Warning, Object::Car(id), &predicate);
        problem.floor = Some(lobby);
        if building.wells.get(car.shaft).is_some_and(|shaft| shaft.floors().contains(level_with)) {
            problem.fix = fix_car("Give that deck a lobby stop", id, move |car| {
                let doors = car.decks.get_mut(index).and_then(|deck| deck.doors.first_mut());
                doors.into_iter().for_each(|door| door.serves.insert(level_with));
            });
        }
    }
}
