//! Bending walls, and the sides of outlines, into arcs.

use super::drawing::require_sound;
use super::scope::{Scope, require_unlocked, split};
use crate::building::{Building, Contour, Curve, Element, ElementId, Object, Shape};
use crate::edit::{Refusal, gone};
use crate::units::Degrees;

/// A slab's edge may stand this many metres off its facade, as a ledge, and still bend with it.
const LEDGE: f64 = 0.5;

/// What can be bent in an element, in the building's coordinates: a wall's centre line, or each side
/// of its contours.
pub fn sides(building: &Building, id: ElementId) -> Vec<Curve> {
    let Some(element) = building.elements.get(id) else { return Vec::new() };
    let frame = building.frame(element.owner);
    let placed = |side: Curve| Curve::new(frame.to_world(side.start), frame.to_world(side.end), side.turn);
    own_sides(&element.shape).into_iter().map(placed).collect()
}

fn own_sides(shape: &Shape) -> Vec<Curve> {
    if let Shape::Wall(wall) = shape {
        return vec![wall.centre_line()];
    }
    shape.contours().iter().flat_map(Contour::sides).collect()
}

/// Makes one of an element's [`sides`] turn this far to the left. The walls, slabs, roofs, rooms and
/// railings that run along it bend too.
pub fn bend(
    building: &mut Building,
    id: ElementId,
    side: usize,
    turn: Degrees,
    scope: Scope,
) -> Result<(), Refusal> {
    require_unlocked(building, &[Object::Element(id)])?;
    let leader = building.elements.get(id).ok_or_else(gone)?.clone();
    let old = *own_sides(&leader.shape).get(side).ok_or_else(|| Refusal::new("That has no side to bend"))?;
    let turn = Curve::new(old.start, old.end, turn).turn;

    let others = building.elements.iter().filter(|&(other, element)| other != id && !element.locked);
    let mut waiting: Vec<_> = others
        .filter_map(|(id, element)| Some((id, element.on.floors(), side_along(element, &leader, old)?)))
        .collect();
    let mut floors = scope.floors().unwrap_or_else(|| leader.on.floors());
    let mut bent = vec![(id, side, turn)];
    // A facade on all floors takes along the slabs of each, whichever of them was dragged.
    while let Some(index) = waiting.iter().position(|(_, own, _)| !own.intersection(&floors).is_empty()) {
        let (id, own, (side, is_reversed)) = waiting.swap_remove(index);
        floors = if scope == Scope::AllFloors { floors.union(&own) } else { floors };
        bent.push((id, side, if is_reversed { (-turn).tidy() } else { turn }));
    }
    for (id, side, turn) in bent {
        split(building, &[Object::Element(id)], scope);
        let shape = &mut building.elements.get_mut(id).ok_or_else(gone)?.shape;
        set_turn(shape, side, turn);
        require_sound(shape)?;
    }
    Ok(())
}

/// Which side of an element runs along one of the leader's, and whether it runs the other way.
fn side_along(element: &Element, leader: &Element, line: Curve) -> Option<(usize, bool)> {
    let has_ledge = element.shape.slab().is_some() || leader.shape.slab().is_some();
    let reach = if has_ledge { LEDGE.min(line.length().0 / 8.0) } else { 1e-3 };
    let runs_along = |side: Curve| {
        side.start.distance(line.start).max(side.end.distance(line.end)) < reach && side.turn == line.turn
    };
    let sides = own_sides(&element.shape).into_iter().enumerate().filter(|_| element.owner == leader.owner);
    sides
        .flat_map(|(index, side)| [(index, false, side), (index, true, side.reversed())])
        .find_map(|(index, is_reversed, side)| runs_along(side).then_some((index, is_reversed)))
}

/// Doors and windows keep their share of the way along a wall.
fn set_turn(shape: &mut Shape, mut side: usize, turn: Degrees) {
    if let Shape::Wall(wall) = shape {
        let old_length = wall.length();
        wall.curve = turn;
        let length = wall.length();
        for opening in &mut wall.openings {
            let half = opening.width / 2.0;
            opening.at = (opening.at * (length / old_length)).min(length - half).max(half).tidy();
        }
        return;
    }
    let mut contours = shape.contours();
    for contour in &mut contours {
        match side.checked_sub(contour.sides().count()) {
            Some(later) => side = later,
            None => {
                contour.curves.set(side, turn);
                break;
            }
        }
    }
    shape.set_contours(contours);
}
