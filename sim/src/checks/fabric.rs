//! Floors and elements that make no sense in themselves.

use super::findings::Findings;
use super::problem::Severity;
use crate::building::{Building, Column, ElementId, Object, Roof, Room, Shape, Slab, Wall};
use crate::geometry::polygon;
use crate::units::Metres;

const LOWEST_GUARD: Metres = Metres(0.9);

pub(super) fn check(building: &Building, findings: &mut Findings) {
    for (number, floor) in building.floors.iter() {
        if floor.height.0 <= 0.0 || floor.interfloor.0 < 0.0 {
            findings.flaw("floor-height", Severity::Error, Object::Floor(number), "has no height");
        } else if building.floors.datums(number).next_floor.0 <= 0.0 {
            findings.flaw(
                "floor-order",
                Severity::Error,
                Object::Floor(number),
                "is not below the floor above it",
            );
        }
    }
    for (id, element) in building.all_elements() {
        match &element.shape {
            Shape::Slab(Slab { outline, .. })
            | Shape::Roof(Roof { slab: Slab { outline, .. }, .. })
            | Shape::Column(Column { outline, .. })
            | Shape::Room(Room { outline, .. }) => {
                if polygon::crosses_itself(outline) {
                    findings.flaw(
                        "self-crossing",
                        Severity::Error,
                        Object::Element(id),
                        "has an outline that crosses itself",
                    );
                } else if polygon::area(outline) < 1e-9 && element.source.is_none() {
                    findings.flaw("no-area", Severity::Warning, Object::Element(id), "has no area");
                }
            }
            // A script's cuts overshoot its walls as a matter of course.
            Shape::Wall(wall) if element.source.is_none() => openings(building, id, wall, findings),
            Shape::Railing(railing) if railing.balustrade.height < LOWEST_GUARD => {
                let predicate = format!("is {} m high, too low to guard a drop", railing.balustrade.height.0);
                findings.flaw("low-railing", Severity::Note, Object::Element(id), &predicate);
            }
            Shape::Wall(_)
            | Shape::Stair(_)
            | Shape::Escalator(_)
            | Shape::Walkway(_)
            | Shape::Fixture(_)
            | Shape::Leaf(_)
            | Shape::Prop(_)
            | Shape::Reference(_)
            | Shape::Faces(_)
            | Shape::Railing(_)
            | Shape::Ramp(_)
            | Shape::Component(_) => {}
        }
    }
}

fn openings(building: &Building, id: ElementId, wall: &Wall, findings: &mut Findings) {
    for (index, opening) in wall.openings.iter().enumerate() {
        let half = opening.width.0 / 2.0 - 0.001;
        if opening.at.0 < half || opening.at.0 + half > wall.length().0 {
            let (culprit, predicate) = match Object::Opening(id, index) {
                opening if building.contains(opening) => (opening, "runs past the end of the wall"),
                _ => (Object::Element(id), "has a door or window that runs past the end of its wall"),
            };
            findings.flaw("opening-outside", Severity::Warning, culprit, predicate);
        }
    }
}
