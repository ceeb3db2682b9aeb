//! Floors and elements that make no sense in themselves.

use super::findings::Findings;
use super::problem::Severity;
use crate::building::{Building, Column, ElementId, Object, Room, Shape, Slab, Wall};
use crate::geometry::polygon;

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
    for (id, element) in building.elements.iter() {
        match &element.shape {
            Shape::Slab(Slab { outline, .. })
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
            Shape::Wall(wall) if element.source.is_none() => openings(id, wall, findings),

            _ => {}
        }
    }
}

fn openings(id: ElementId, wall: &Wall, findings: &mut Findings) {
    for (index, opening) in wall.openings.iter().enumerate() {
        let half = opening.width.0 / 2.0 - 0.001;
        if opening.at.0 < half || opening.at.0 + half > wall.length().0 {
            findings.flaw(
                "opening-outside",
                Severity::Warning,
                Object::Opening(id, index),
                "runs past the end of the wall",
            );
        }
    }
}
