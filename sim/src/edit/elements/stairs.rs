//! Stairs, stairwells, ramps and escalators that fit the floors they climb.

use glam::DVec2;

use super::drawing::add_element;
use crate::building::{
    Building, Contour, Conveyor, Element, ElementId, FloorNumber, FloorSet, Layer, Level, Object, Owner,
    Placement, Ramp, Shape, Side, Slab, Stack, Stair, StairForm, Well, WellKind, tidy_point,
};
use crate::edit::Refusal;
use crate::geometry::polygon::{self, Region};
use crate::units::Metres;

/// Room for two flights side by side, in metres.
const NARROWEST_STAIRWELL: f64 = 2.5;
/// The deepest landing that a stairwell is given at its door, in metres.
const DOOR_LANDING: f64 = 1.3;
/// An escalator climbs at 30°.
pub(crate) const ESCALATOR_RUN_PER_RISE: f64 = 1.75;

/// The stairwell that starts at one corner of a rectangle, where its door is, and fills it. It is
/// made larger if comfortable steps need that.
pub fn fitted_stairwell(
    floors: &Stack,
    from: DVec2,
    to: DVec2,
    (bottom, top): (FloorNumber, FloorNumber),
) -> Well {
    let drag = to - from;
    let entry = Side::facing(if drag == DVec2::ZERO { DVec2::NEG_Y } else { -drag });
    let width = drag.dot(entry.along()).abs().max(NARROWEST_STAIRWELL);
    let stair = Stair { form: StairForm::Switchback, ..Stair::new(from, to, Metres(width)) };
    let needed =
        stair.least_length(tallest_rise(floors, &FloorSet::range(bottom, top.offset(-1)))) + DOOR_LANDING;
    let depth = drag.dot(entry.outward()).abs().max((needed * 2.0).ceil() / 2.0);
    let size = tidy_point(entry.along().abs() * width + entry.outward().abs() * depth);
    let centre = tidy_point(from + drag.signum() * size / 2.0);
    Well { stair_entry: Some(entry), ..Well::new(WellKind::Stairwell, centre, size, bottom, top) }
}

/// Adds a stair from each of these floors to the next, long enough for comfortable steps, and
/// opens the slabs above it.
pub fn add_stair(building: &mut Building, mut stair: Stair, from: &FloorSet) -> Result<ElementId, Refusal> {
    let from = below_the_top(building, from)?;
    stair.end = at_least(stair.start, stair.end, stair.least_length(tallest_rise(&building.floors, &from)));
    add_climbing(building, Shape::Stair(stair), from)
}

/// Adds a ramp on each of these floors, long enough for a wheelchair. One that reaches the next floor
/// opens the slabs above it.
pub fn add_ramp(building: &mut Building, mut ramp: Ramp, on: &FloorSet) -> Result<ElementId, Refusal> {
    let on = if ramp.top == Level::NEXT_FLOOR { below_the_top(building, on)? } else { on.clone() };
    let rise =
        |floor| (building.floors.level(floor, ramp.top) - building.floors.level(floor, ramp.bottom)).abs();
    let rise = on.iter().map(rise).fold(Metres::ZERO, Metres::max);
    ramp.end = at_least(ramp.start, ramp.end, rise.0 * Ramp::ACCESSIBLE_RUN);
    add_climbing(building, Shape::Ramp(ramp), on)
}

/// As [`add_stair`], for an escalator.
pub fn add_escalator(
    building: &mut Building,
    mut belt: Conveyor,
    from: &FloorSet,
) -> Result<ElementId, Refusal> {
    let from = below_the_top(building, from)?;
    belt.end =
        at_least(belt.start, belt.end, tallest_rise(&building.floors, &from).0 * ESCALATOR_RUN_PER_RISE);
    add_climbing(building, Shape::Escalator(belt), from)
}

fn below_the_top(building: &Building, floors: &FloorSet) -> Result<FloorSet, Refusal> {
    let below = floors.difference(&FloorSet::single(building.floors.highest()));
    if below.is_empty() {
        Err(Refusal::new("There is no floor above to climb to. Add one first"))
    } else {
        Ok(below)
    }
}

fn tallest_rise(stack: &Stack, floors: &FloorSet) -> Metres {
    floors.iter().map(|floor| stack.datums(floor).next_floor).fold(Metres::ZERO, Metres::max)
}

fn at_least(start: DVec2, end: DVec2, length: f64) -> DVec2 {
    tidy_point(start + (end - start).normalize_or(DVec2::X) * start.distance(end).max(length))
}

fn add_climbing(building: &mut Building, shape: Shape, from: FloorSet) -> Result<ElementId, Refusal> {
    let id = add_element(building, Element::new(Placement::Floors(from), shape))?;
    open_above(building, id);
    Ok(id)
}

/// The hole that a stair or escalator needs, and the floors that need it.
pub(crate) fn gap_of(building: &Building, id: ElementId) -> Option<(Vec<DVec2>, FloorSet)> {
    let element = building.elements.get(id).filter(|element| element.owner == Owner::Building)?;
    let (Shape::Stair(Stair { top, .. })
    | Shape::Ramp(Ramp { top, .. })
    | Shape::Escalator(Conveyor { top, .. })) = &element.shape
    else {
        return None;
    };
    let Placement::Floors(from) = &element.on else { return None };
    let outline = element.shape.footprint().into_iter().map(tidy_point).collect();
    (*top == Level::NEXT_FLOOR).then(|| (outline, from.iter().map(|floor| floor.offset(1)).collect()))
}

fn is_same_hole(hole: &[DVec2], gap: &[DVec2]) -> bool {
    hole.len() == gap.len()
        && gap.iter().all(|corner| hole.iter().any(|other| other.distance(*corner) < 1e-4))
}

/// Cuts a hole over a stair or escalator in each slab that has none there.
pub(crate) fn open_above(building: &mut Building, id: ElementId) {
    let Some((gap, reached)) = gap_of(building, id) else { return };
    change_slabs(building, &reached, |slab| {
        let covers =
            !polygon::intersection(&[Region::of(&slab.curves.flatten(&slab.outline))], &[Region::of(&gap)])
                .is_empty();
        let needs = covers && !slab.holes.iter().any(|hole| is_same_hole(hole, &gap));
        needs.then(|| [slab.contours(), vec![Contour::polygon(gap.clone())]].concat())
    });
}

/// Makes the holes over stairs and escalators follow what has become of them since `before`.
pub(in crate::edit) fn follow_with_holes(building: &mut Building, before: &Building, objects: &[Object]) {
    for &object in objects {
        let Object::Element(id) = object else { continue };
        let Some((gap, reached)) = gap_of(before, id) else { continue };
        let closed = change_slabs(building, &reached, |slab| {
            let mut contours = slab.contours();
            let filled = contours.extract_if(1.., |hole| is_same_hole(&hole.corners, &gap)).count();
            (filled > 0).then_some(contours)
        });
        if closed {
            open_above(building, id);
        }
    }
}

/// Gives other contours to the slabs of some floors, and to the suspended ceilings just under them,
/// splitting those that are on other floors too. Says whether any changed.
fn change_slabs(
    building: &mut Building,
    floors: &FloorSet,
    contours: impl Fn(&Slab) -> Option<Vec<Contour>>,
) -> bool {
    let floors_below: FloorSet = floors.iter().map(|floor| floor.offset(-1)).collect();
    let mut changed = false;
    for (id, element) in building.elements.clone().iter() {
        let (Shape::Slab(slab), Placement::Floors(own)) = (&element.shape, &element.on) else { continue };
        let is_floor = (element.owner, element.layer) == (Owner::Building, Layer::Interior);
        let floors = if element.is_suspended_ceiling() { &floors_below } else { floors };
        let (reached, rest) = (own.intersection(floors), own.difference(floors));
        let Some(contours) = (is_floor && !reached.is_empty()).then(|| contours(slab)).flatten() else {
            continue;
        };
        let mut shape = element.shape.clone();
        shape.set_contours(contours);
        let new = Element { on: Placement::Floors(reached), shape, ..element.clone() };
        if rest.is_empty() {
            building.elements.insert(id, new);
        } else {
            building.elements.insert(id, Element { on: Placement::Floors(rest), ..element.clone() });
            building.elements.add(new);
        }
        changed = true;
    }
    changed
}
