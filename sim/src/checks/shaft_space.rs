//! Drawn shafts that could not be built for their cars' speed and load.
//!
//! A script states no load and draws no pit, so imported cars are passed over.

use super::findings::{Findings, fix_car};
use super::problem::{Fix, Severity};
use crate::building::{Building, Car, CarId, Object, StandardCar, Well, WellId};
use crate::edit::elements::{fit_shaft_ends, needed_extent, needed_size, widen_shaft};
use crate::geometry::polygon::{self, Region};
use crate::units::Metres;

/// A shortfall under this is rounding.
const TOLERANCE: Metres = Metres(0.01);

pub(super) fn check(building: &Building, findings: &mut Findings) {
    for (id, car) in building.cars.iter().filter(|(_, car)| car.source.is_none()) {
        capacity(id, car, findings);
    }
    for (id, shaft) in building.wells.iter().filter(|(_, well)| well.source.is_none()) {
        ends(building, id, shaft, findings);
        clearances(building, id, shaft, findings);
        clashes(building, id, shaft, findings);
    }
}

fn capacity(id: CarId, car: &Car, findings: &mut Findings) {
    let rated = car.rated_persons();
    if car.capacity > rated {
        let predicate = format!(
            "has a capacity of {} people, but its rated load of {} kg allows {rated}",
            car.capacity, car.load.0
        );
        let standard = StandardCar::ALL.iter().rfind(|size| size.load <= car.load);
        let usual = standard.map_or(rated, |size| size.capacity);
        let problem = findings.flaw("over-rated-load", Severity::Warning, Object::Car(id), &predicate);
        if usual > 0 {
            problem.fix =
                fix_car("Use the capacity that suits the load", id, move |car| car.capacity = usual);
        }
    }
}

fn ends(building: &Building, id: WellId, shaft: &Well, findings: &mut Findings) {
    let (base, head) = shaft.extent(&building.floors);
    let (mut pit, mut headroom, mut machine_room) = (None, None, None);
    // A car that leaves its shaft has a graver problem already.
    let inside = |car: &Car| car.serves().difference(&shaft.floors()).is_empty();
    for (_, car) in building.cars_in(id).filter(|(_, car)| inside(car)) {
        let Some((needed_base, needed_head)) = needed_extent(building, car) else { continue };
        let (space, duty) = (car.shaft_space(), format!("{} kg at {} m/s", car.load.0, car.speed.0));
        let lacks = |what: &str, needed: Metres, short: Metres| {
            (short > TOLERANCE).then(|| {
                format!(
                    "has {:.2} m of {what}, but {duty} needs {:.2} m",
                    (needed - short).tidy().0 + 0.0,
                    needed.0
                )
            })
        };
        pit = pit.or(lacks("pit", space.pit, base - needed_base));
        headroom = headroom.or(lacks("headroom", space.headroom, needed_head - head));
        machine_room = machine_room.or(match (space.machine_room, shaft.machine_room) {
            (Some(needed), Some(height)) => lacks("machine room", needed, needed - height),
            (Some(_), None) => Some(format!("has no machine room, which {duty} needs")),
            (None, _) => None,
        });
    }
    for (kind, predicate, floor) in [
        ("shallow-pit", pit, shaft.bottom),
        ("low-headroom", headroom, shaft.top),
        ("no-machine-room", machine_room, shaft.top),
    ] {
        if let Some(predicate) = predicate {
            let problem = findings.flaw(kind, Severity::Warning, Object::Well(id), &predicate);
            problem.floor = Some(floor);
            problem.fix =
                Some(Fix::new("Fit the shaft to its cars", move |building| fit_shaft_ends(building, id)));
        }
    }
}

fn clearances(building: &Building, id: WellId, shaft: &Well, findings: &mut Findings) {
    let holds_cabs = building.cars_in(id).all(|(_, car)| car.size.cmple(shaft.size).all());
    let Some(needed) = needed_size(building, id).filter(|_| holds_cabs) else { return };
    if (needed - TOLERANCE.0).cmpgt(shaft.size).any() {
        let (has, needs) = (shaft.size, needed.max(shaft.size));
        let predicate = format!(
            "is {:.2} × {:.2} m, but its cars need {:.2} × {:.2} m with their clearances",
            has.x, has.y, needs.x, needs.y
        );
        let problem = findings.flaw("tight-shaft", Severity::Warning, Object::Well(id), &predicate);
        problem.fix = Some(Fix::new("Enlarge the shaft", move |building| widen_shaft(building, id)));
    }
}

/// A shaft's overrun and machine room may reach the pit of one that begins some floors higher.
fn clashes(building: &Building, id: WellId, shaft: &Well, findings: &mut Findings) {
    let top = shaft.highest_point(&building.floors);
    let reached = building
        .wells
        .iter()
        .filter(|(_, other)| other.bottom > shaft.top && other.extent(&building.floors).0 + TOLERANCE < top);
    for (other_id, other) in reached {
        let shared =
            polygon::intersection(&[Region::of(&shaft.footprint())], &[Region::of(&other.footprint())]);
        if shared.iter().any(|region| region.area() > 0.05) {
            let predicate = format!("rises into the foot of {}", findings.name(Object::Well(other_id)));
            let problem = findings.flaw("overrun-clash", Severity::Warning, Object::Well(id), &predicate);
            problem.objects.push(Object::Well(other_id));
            problem.floor = Some(shaft.top);
            return;
        }
    }
}
