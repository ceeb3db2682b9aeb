//! Floors, outlines and openings with impossible dimensions, and what stands in the way.

mod obstacles;
mod openings;

use super::findings::Findings;
use super::problem::Severity;
use crate::building::{Building, Column, Object, Roof, Room, Shape, Slab};
use crate::geometry::polygon;
use crate::units::Metres;

const LEAST_HEADROOM: Metres = Metres(2.0);
const LOWEST_GUARD: Metres = Metres(0.9);

pub(super) fn check(building: &Building, findings: &mut Findings) {
    openings::check(building, findings);
    obstacles::check(building, findings);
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
        } else if floor.height < LEAST_HEADROOM && (floor.population > 0 || floor.entrance_share > 0.0) {
            let predicate = format!("is too low to stand up in: its ceiling is at {:.2} m", floor.height.0);
            findings.flaw("low-ceiling", Severity::Warning, Object::Floor(number), &predicate);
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
            | Shape::Furniture(_)
            | Shape::Reference(_)
            | Shape::Faces(_)
            | Shape::Railing(_)
            | Shape::Ramp(_)
            | Shape::Component(_) => {}
        }
    }
}
