//! Places that people cannot get to.

use super::findings::Findings;
use super::problem::{Fix, Severity};
use crate::building::{
    Building, CarId, ElementId, FloorNumber, FloorSet, Object, Opening, Owner, Shape, Use,
};
use crate::edit::{gone, stops};
use crate::people::{Fault, FaultKind, Site};

pub(super) fn check(building: &Building, findings: &mut Findings) {
    let site = Site::new(building);
    for fault in site.faults() {
        report(building, fault, findings);
    }
    // A model's roof is a storey whether or not there is a way up to it.
    let roofs = building.floors.iter().filter(|(_, it)| it.usage == Use::Roof && it.source_id.is_some());
    let unreachable = site.unreachable_floors().difference(&roofs.map(|(number, _)| number).collect());
    if !unreachable.is_empty() {
        let populations = building.populations();
        let is_used = |floor| building.floors.index(floor).is_some_and(|index| populations[index].1 > 0);
        let drawn_here = !building.is_imported() && building.settings.model.is_none();
        let severity =
            if drawn_here && unreachable.iter().any(is_used) { Severity::Error } else { Severity::Warning };
        let message = format!("Nobody can reach {}", findings.floors(&unreachable));
        let problem =
            findings.add("unreachable", severity, unreachable.iter().map(Object::Floor).collect(), message);
        problem.fix = add_nearest_stops(building, &unreachable);
    }
}

fn report(building: &Building, fault: &Fault, findings: &mut Findings) {
    let floors = findings.floors(&fault.floors);
    let blocker = fault.blocker.map_or_else(|| "a wall".to_owned(), |blocker| findings.name(blocker));
    let (kind, severity, predicate) = match fault.kind {
        FaultKind::NoLanding => {
            ("no-landing", Severity::Error, format!("opens where there is no slab to stand on, on {floors}"))
        }
        FaultKind::WallAcrossStop => {
            ("wall-across-stop", Severity::Error, format!("opens on to {blocker} on {floors}"))
        }
        FaultKind::WalledIn => {
            ("walled-in", Severity::Warning, format!("has no door that leads out, on {floors}"))
        }
        FaultKind::StairLandsNowhere => {
            ("lands-nowhere", Severity::Error, format!("lands nowhere, from {floors}"))
        }
        FaultKind::NoEntrance => {
            ("no-entrance", Severity::Note, "has no outside door, so people start inside".to_owned())
        }
    };
    let problem = findings.flaw(kind, severity, fault.object, &predicate);
    problem.floor = fault.floors.first();
    problem.objects.extend(fault.blocker);
    let floors = fault.floors.clone();
    problem.fix = match (fault.kind, fault.object, fault.blocker) {
        (FaultKind::NoLanding, Object::Car(car), _) => {
            Some(Fix::new("Remove those stops", move |building| {
                stops::set_served(building, car, &floors, false)
            }))
        }
        (FaultKind::WallAcrossStop, Object::Car(car), Some(Object::Element(wall))) => {
            cut_doorway(building, car, wall, &floors)
        }
        _ => None,
    };
}

/// Opens the wall in front of whichever of the car's doors is nearest to it.
fn cut_doorway(building: &Building, car_id: CarId, wall_id: ElementId, floors: &FloorSet) -> Option<Fix> {
    let (car, element) = (building.cars.get(car_id)?, building.elements.get(wall_id)?);
    let Shape::Wall(wall) = &element.shape else { return None };
    let (car_frame, wall_frame) = (building.frame(Owner::Landing(car_id, 0)), building.frame(element.owner));
    let line = wall.centre_line();
    let facing = car.doors().filter_map(|door| {
        let (along, aside) = line.locate(wall_frame.to_local(car_frame.to_world(car.doorway(door))));
        let skew = car_frame.turn(door.side.outward()).dot(wall_frame.turn(line.direction_at(along)));
        (skew.abs() < 0.1).then_some((door, along.tidy(), aside.0.abs()))
    });
    let (door, at, _) = facing.min_by(|one, other| one.2.total_cmp(&other.2))?;
    let opening = Opening {
        floors: Some(floors.intersection(&element.on.floors())),
        ..Opening::new(at, door.width, door.height)
    };
    Some(Fix::new("Cut a doorway in the wall", move |building| {
        let Some(Shape::Wall(wall)) = building.elements.get_mut(wall_id).map(|element| &mut element.shape)
        else {
            return Err(gone());
        };
        wall.openings.push(opening.clone());
        Ok(())
    }))
}

/// Adds each of these floors to the single-deck cars that stop nearest to it and whose shafts pass it.
fn add_nearest_stops(building: &Building, floors: &FloorSet) -> Option<Fix> {
    let candidates = building.cars.iter().filter(|(_, car)| car.decks.len() == 1);
    let candidates: Vec<_> = candidates
        .filter_map(|(id, car)| Some((id, car.serves(), building.wells.get(car.shaft)?.floors())))
        .collect();
    let mut added = Vec::new();
    for floor in floors.iter() {
        let gap = |serves: &FloorSet| {
            let to_run =
                |&(bottom, top): &(FloorNumber, FloorNumber)| floor.0.abs_diff(floor.clamp(bottom, top).0);
            serves.runs().iter().map(to_run).min()
        };
        let passing = candidates.iter().filter(|(_, _, shaft)| shaft.contains(floor));
        let least = passing.clone().filter_map(|(_, serves, _)| gap(serves)).min().filter(|least| *least > 0);
        added.extend(
            passing
                .filter(|(_, serves, _)| least.is_some() && gap(serves) == least)
                .map(|(id, ..)| (*id, floor)),
        );
    }
    (!added.is_empty()).then(|| {
        Fix::new("Stop the nearest cars there", move |building| {
            for &(car, floor) in &added {
                stops::set_served(building, car, &FloorSet::single(floor), true)?;
            }
            Ok(())
        })
    })
}
