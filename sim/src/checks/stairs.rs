//! Stairs, ramps and escalators that are too steep, or that lead into a slab.

use glam::DVec2;

use super::findings::{Findings, fix_well};
use super::problem::{Fix, Severity};
use crate::building::{
    Building, Conveyor, Element, ElementId, FloorNumber, FloorSet, Layer, Level, Object, Owner, Placement,
    Ramp, Shape, Slab, Stair, Use, Well, tidy_point,
};
use crate::edit::elements::{gap_of, open_above};

use crate::edit::properties::change_element;
use crate::geometry::polygon;
use crate::units::Metres;

const TALLEST_RISER: Metres = Metres(0.22);
const SHALLOWEST_TREAD: Metres = Metres(0.22);
const STEEPEST_ESCALATOR_DEGREES: f64 = 35.5;
/// The metres in plan for each metre of rise that a car needs.
const CAR_RAMP_RUN: f64 = 6.0;

pub(super) fn check(building: &Building, findings: &mut Findings) {
    let inside: Vec<_> = building
        .all_elements()
        .filter(|(_, it)| {
            (it.owner, it.layer) == (Owner::Building, Layer::Interior) && !it.is_suspended_ceiling()
        })
        .collect();
    let slabs = inside.iter().filter_map(|(_, element)| {
        if let (Shape::Slab(slab), Placement::Floors(on)) = (&element.shape, &element.on) {
            Some((slab, on))
        } else {
            None
        }
    });
    let slabs: Vec<_> = slabs.collect();
    for (id, element) in building.elements.iter() {
        let last_stretch = match &element.shape {
            Shape::Stair(stair) => {
                steep_stair(building, id, element, stair, findings);
                let [.., from, to] = stair.walking_line()[..] else { continue };
                (from.truncate(), to.truncate())
            }
            Shape::Escalator(escalator) => {
                steep_escalator(building, id, element, escalator, findings);
                (escalator.start, escalator.end)
            }
            Shape::Ramp(ramp) => {
                slope(building, id, element, ramp, findings);
                (ramp.start, ramp.end)
            }
            Shape::Slab(_)
            | Shape::Wall(_)
            | Shape::Column(_)
            | Shape::Walkway(_)
            | Shape::Room(_)
            | Shape::Fixture(_)
            | Shape::Leaf(_)
            | Shape::Prop(_)
            | Shape::Furniture(_)
            | Shape::Reference(_)
            | Shape::Faces(_)
            | Shape::Roof(_)
            | Shape::Railing(_)
            | Shape::Component(_) => continue,
        };
        if !element.is_imported() {
            covering_slab(building, id, last_stretch.0.lerp(last_stretch.1, 0.9), &slabs, findings);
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

/// `head` is a point over the last steps.
fn covering_slab(
    building: &Building,
    id: ElementId,
    head: DVec2,
    slabs: &[(&Slab, &FloorSet)],
    findings: &mut Findings,
) {
    let Some((_, reached)) = gap_of(building, id) else { return };
    let covers = |slab: &Slab| {
        polygon::contains(&slab.outline, head) && !slab.holes.iter().any(|hole| polygon::contains(hole, head))
    };
    let covered: FloorSet =
        slabs.iter().filter(|(slab, _)| covers(slab)).map(|(_, on)| on.intersection(&reached)).collect();
    let wells = building.wells.values().filter(|well| polygon::contains(&well.footprint(), head));
    let covered = covered.difference(&wells.map(Well::floors).collect());
    if !covered.is_empty() {
        let predicate = format!("runs into the slab of {}", findings.floors(&covered));
        let problem = findings.flaw("covered-stair", Severity::Warning, Object::Element(id), &predicate);
        problem.floor = covered.first();
        problem.fix = Some(Fix::new("Open the slab", move |building| {
            open_above(building, id);
            Ok(())
        }));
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
    let extra = fitted.least_length(rise) - stair.start.distance(stair.end);
    let predicate =
        format!("is too steep: its steps are {:.0} mm high and {:.0} mm deep", riser.0 * 1e3, tread.0 * 1e3);
    Some((predicate, Metres(extra.max(0.0))))
}

fn steep_stair(
    building: &Building,
    id: ElementId,
    element: &Element,
    stair: &Stair,
    findings: &mut Findings,
) {
    let Some((floor, rise)) = greatest_rise(building, element, stair.bottom, stair.top) else { return };
    let Some((predicate, extra)) = too_steep(stair, rise) else { return };
    let problem = findings.flaw("steep-stair", Severity::Warning, Object::Element(id), &predicate);
    problem.floor = floor;
    problem.fix = Some(Fix::new("Lengthen the stair", move |building| {
        change_element(building, id, |element| {
            if let Shape::Stair(stair) = &mut element.shape {
                stair.risers = None;
                stair.end = tidy_point(stair.end + (stair.end - stair.start).normalize_or_zero() * extra.0);
            }
        })
    }));
}

fn slope(building: &Building, id: ElementId, element: &Element, ramp: &Ramp, findings: &mut Findings) {
    let Some((floor, rise)) = greatest_rise(building, element, ramp.bottom, ramp.top) else { return };
    let is_for_cars =
        floor.and_then(|floor| building.floors.get(floor)).is_some_and(|it| it.usage == Use::Parking);
    let (least, user) =
        if is_for_cars { (CAR_RAMP_RUN, "car") } else { (Ramp::ACCESSIBLE_RUN, "wheelchair") };
    let (length, needed) = (ramp.start.distance(ramp.end), rise.0.abs() * least);
    if length < needed - 1e-3 {
        let predicate = format!(
            "is too steep: it climbs 1 in {:.1}, and a {user} needs 1 in {least}",
            length / rise.0.abs()
        );
        let problem = findings.flaw("steep-ramp", Severity::Warning, Object::Element(id), &predicate);
        problem.floor = floor;
        problem.fix = Some(Fix::new("Lengthen the ramp", move |building| {
            change_element(building, id, |element| {
                if let Shape::Ramp(ramp) = &mut element.shape {
                    ramp.end =
                        tidy_point(ramp.start + (ramp.end - ramp.start).normalize_or(DVec2::X) * needed);
                }
            })
        }));
    }
}

fn steep_escalator(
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
