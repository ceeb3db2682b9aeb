//! Floors and elements that make no sense in themselves.

use super::findings::{Findings, fix_well};
use super::problem::{Fix, Severity};
use crate::building::{
    Building, Column, Conveyor, Element, ElementId, FloorNumber, Level, Object, Placement, Room, Shape, Slab,
    Stair, Wall, tidy_point,
};
use crate::edit::gone;
use crate::geometry::polygon;
use crate::units::Metres;

const TALLEST_RISER: Metres = Metres(0.22);
const SHALLOWEST_TREAD: Metres = Metres(0.22);
const STEEPEST_ESCALATOR_DEGREES: f64 = 35.5;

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
            Shape::Stair(stair) => steps(building, id, element, stair, findings),
            Shape::Escalator(escalator) => incline(building, id, element, escalator, findings),
            _ => {}
        }
    }
    for id in building.wells.ids() {
        for part in building.well_parts(id) {
            let Shape::Stair(stair) = &part.shape else { continue };
            let Some((floor, rise)) = greatest_rise(building, &part, stair.bottom, stair.top) else {
                continue;
            };
            if let Some((predicate, extra)) = too_steep(stair, rise) {
                let growth = (stair.end - stair.start).normalize_or_zero() * extra.0;
                let problem =
                    findings.flaw("steep-stairwell", Severity::Warning, Object::Well(id), &predicate);
                problem.floor = floor;
                problem.fix = fix_well("Lengthen the stairwell", id, move |well| {
                    well.centre = tidy_point(well.frame().to_world(growth / 2.0));
                    well.size = tidy_point(well.size + growth.abs());
                });
            }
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

/// The most that an element climbs, and from which floor.
fn greatest_rise(
    building: &Building,
    element: &Element,
    bottom: Level,
    top: Level,
) -> Option<(Option<FloorNumber>, Metres)> {
    let rise = |from, to| (Some(from), building.floors.level(to, top) - building.floors.level(from, bottom));
    match &element.on {
        Placement::Floors(floors) => {
            floors.iter().rev().map(|floor| rise(floor, floor)).max_by(|a, b| a.1.0.total_cmp(&b.1.0))
        }
        Placement::Span(from, to) => Some(rise(*from, *to)),
        Placement::Fixed => Some((None, top.offset() - bottom.offset())),
    }
}

/// What is wrong with a steep stair, and how much longer fitted steps would make it.
fn too_steep(stair: &Stair, rise: Metres) -> Option<(String, Metres)> {
    let (riser, tread) = stair.step(rise);
    if riser <= TALLEST_RISER && tread >= SHALLOWEST_TREAD {
        return None;
    }
    let fitted = Stair { risers: None, ..stair.clone() };
    let treads = (fitted.flight_run() / fitted.step(rise).1).round();
    let needed =
        Stair::FITTED_TREAD * if treads.is_finite() { treads } else { f64::from(fitted.riser_count(rise)) };
    let predicate =
        format!("is too steep: its steps are {:.0} mm high and {:.0} mm deep", riser.0 * 1e3, tread.0 * 1e3);
    Some((predicate, (needed - stair.flight_run()).max(Metres::ZERO)))
}

fn steps(building: &Building, id: ElementId, element: &Element, stair: &Stair, findings: &mut Findings) {
    let Some((floor, rise)) = greatest_rise(building, element, stair.bottom, stair.top) else { return };
    let Some((predicate, extra)) = too_steep(stair, rise) else { return };
    let problem = findings.flaw("steep-stair", Severity::Warning, Object::Element(id), &predicate);
    problem.floor = floor;
    problem.fix = Some(Fix::new("Lengthen the stair", move |building| {
        let Some(Shape::Stair(stair)) = building.elements.get_mut(id).map(|element| &mut element.shape)
        else {
            return Err(gone());
        };
        stair.risers = None;
        stair.end = tidy_point(stair.end + (stair.end - stair.start).normalize_or_zero() * extra.0);
        Ok(())
    }));
}

fn incline(
    building: &Building,
    id: ElementId,
    element: &Element,
    escalator: &Conveyor,
    findings: &mut Findings,
) {
    let Some((floor, rise)) = greatest_rise(building, element, escalator.bottom, escalator.top) else {
        return;
    };
    let degrees = rise.0.atan2(escalator.start.distance(escalator.end)).to_degrees();
    if degrees > STEEPEST_ESCALATOR_DEGREES {
        let predicate = format!("is too steep: it climbs at {degrees:.0}°, and 35° is the most");
        findings.flaw("steep-escalator", Severity::Warning, Object::Element(id), &predicate).floor = floor;
    }
}
