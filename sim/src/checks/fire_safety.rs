//! Tall drawn buildings with no stair to leave by, or no car for firefighters.

use super::findings::{Findings, fix_car};
use super::problem::{Fix, Severity};
use crate::building::{Building, Object};
use crate::edit::elements::{
    add_firefighting_car, add_stairwell_for, floors_without_firefighting_car, floors_without_stair,
};

pub(super) fn check(building: &Building, findings: &mut Findings) {
    if building.is_imported() {
        return;
    }
    let floors = floors_without_stair(building);
    if let Some(lowest) = floors.first() {
        let message = format!("No stair leads down from {} of this tall building", findings.floors(&floors));
        let problem = findings.add("no-stair", Severity::Warning, vec![Object::Floor(lowest)], message);
        problem.fix = Some(Fix::new("Add a stairwell", move |building| add_stairwell_for(building, &floors)));
    }
    let floors = floors_without_firefighting_car(building);
    if let Some(lowest) = floors.first() {
        let message =
            format!("No firefighting car serves {} of this tall building", findings.floors(&floors));
        let problem =
            findings.add("no-firefighting-car", Severity::Warning, vec![Object::Floor(lowest)], message);
        let able = building.cars.iter().rfind(|(_, car)| building.could_fight_fires(car, &floors));
        problem.fix = match able {
            Some((id, _)) => fix_car("Equip a car for firefighting", id, |car| car.firefighting = true),
            None => Some(Fix::new("Add a firefighting car", add_firefighting_car)),
        };
    }
}
