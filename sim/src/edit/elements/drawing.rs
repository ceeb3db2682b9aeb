//! Adding elements, and the openings and holes in them.

use glam::DVec2;

use super::extent::require_in_reach;
use super::scope::{Scope, require_unlocked, split, wall_mut, wall_of};
use crate::building::{
    Building, Contour, Curve, Element, ElementId, Object, Opening, Placement, Roof, Shape, Wall, limits,
    tidy_point,
};
use crate::edit::{Refusal, gone};
use crate::geometry::polygon::{self, Region};
use crate::units::Metres;

/// The least length or width of anything drawn, in metres.
const SMALLEST: f64 = 0.05;
/// A wall this many metres from an edge, such as a facade behind a ledge, encloses it.
const NEAR_EDGE: f64 = 0.3;

/// Adds an element, unless it has no size, crosses itself or stands on no floor.
pub fn add_element(building: &mut Building, element: Element) -> Result<ElementId, Refusal> {
    require_sound(&element.shape)?;
    let floors = element.on.floors();
    let exists = |floor: Option<_>| floor.is_some_and(|floor| building.floors.contains(floor));
    if element.on != Placement::Fixed && !(exists(floors.first()) && exists(floors.last())) {
        return Err(Refusal::new("There is no floor to put it on. Add one first"));
    }
    if building.elements.len() >= limits::ELEMENTS {
        return Err(Refusal::new(format!("A building holds at most {} elements", limits::ELEMENTS)));
    }
    Ok(building.elements.add(element))
}

/// Adds a chain of walls like `pattern` through these points.
pub fn add_walls(
    building: &mut Building,
    pattern: &Element,
    points: &[DVec2],
) -> Result<Vec<ElementId>, Refusal> {
    let add = |pair: &[DVec2]| {
        let mut element = pattern.clone();
        if let Shape::Wall(wall) = &mut element.shape {
            (wall.start, wall.end) = (tidy_point(pair[0]), tidy_point(pair[1]));
        }
        add_element(building, element)
    };
    points.windows(2).map(add).collect()
}

/// Puts walls like `pattern` on each edge of a slab or room that has none yet, with their left
/// faces inwards.
pub fn wall_round(
    building: &mut Building,
    id: ElementId,
    pattern: &Element,
) -> Result<Vec<ElementId>, Refusal> {
    let host = building.elements.get(id).ok_or_else(gone)?;
    let mut pattern = pattern.clone();
    pattern.owner = host.owner;
    let footprint = host.shape.footprint();
    let outline =
        host.shape.contours().into_iter().next().unwrap_or_else(|| Contour::polygon(footprint.clone()));
    let mut sides: Vec<_> = outline.sides().filter(|side| side.length().0 >= SMALLEST).collect();
    if polygon::signed_area(&footprint) < 0.0 {
        sides = sides.into_iter().rev().map(Curve::reversed).collect();
        let first = sides.len().min(1);
        sides.rotate_left(first);
    }
    let walls = building.all_elements().filter(|(_, element)| element.owner == pattern.owner);
    let walls: Vec<_> = walls
        .filter_map(|(_, it)| Some((it.shape.wall()?.centre_line(), it.shape.levels().0, it.on.floors())))
        .collect();
    let mut added = Vec::new();
    for side in sides {
        let reach = NEAR_EDGE.min(side.length().0 / 8.0);
        let samples = [0.1, 0.5, 0.9].map(|share| side.point_at(side.length() * share));
        let walled = walls.iter().filter(|(line, bottom, _)| {
            *bottom == pattern.shape.levels().0
                && samples.iter().all(|&at| line.nearest(at).distance(at) <= reach)
        });
        let bare = walled.fold(pattern.on.floors(), |bare, (.., floors)| bare.difference(floors));
        if let (Shape::Wall(wall), false) = (&pattern.shape, bare.is_empty()) {
            let wall = Wall {
                start: tidy_point(side.start),
                end: tidy_point(side.end),
                curve: side.turn,
                ..wall.clone()
            };
            added.push(add_element(
                building,
                Element { on: Placement::Floors(bare), shape: Shape::Wall(wall), ..pattern.clone() },
            )?);
        }
    }
    if added.is_empty() {
        return Err(Refusal::new("It already has walls all round"));
    }
    Ok(added)
}

/// Puts a door, window or hole in a wall.
pub fn add_opening(
    building: &mut Building,
    wall: ElementId,
    mut opening: Opening,
    scope: Scope,
) -> Result<Object, Refusal> {
    require_unlocked(building, &[Object::Element(wall)])?;
    let floors =
        wall_of(building, wall).ok_or_else(|| Refusal::new("Doors and windows go in walls"))?.0.on.floors();
    opening.floors = scope.part_of(&floors).or(opening.floors);
    let openings = &mut wall_mut(building, wall).ok_or_else(gone)?.openings;
    let index = openings.len();
    openings.push(opening);
    require_opening_fits(building, wall, index)?;
    Ok(Object::Opening(wall, index))
}

/// Cuts a hole in a slab.
pub fn add_hole(building: &mut Building, id: ElementId, hole: &[DVec2], scope: Scope) -> Result<(), Refusal> {
    add_curved_hole(building, id, Contour::polygon(hole.to_vec()), scope)
}

/// As [`add_hole`], for one whose sides may be arcs.
pub fn add_curved_hole(
    building: &mut Building,
    id: ElementId,
    mut hole: Contour,
    scope: Scope,
) -> Result<(), Refusal> {
    require_unlocked(building, &[Object::Element(id)])?;
    split(building, &[Object::Element(id)], scope);
    let frame = building.frame(building.elements.get(id).ok_or_else(gone)?.owner);
    let shape = &mut building.elements.get_mut(id).ok_or_else(gone)?.shape;
    let slab = shape.slab_mut().ok_or_else(|| Refusal::new("Holes are cut in slabs"))?;
    hole.corners.iter_mut().for_each(|corner| *corner = tidy_point(frame.to_local(*corner)));
    slab.set_contours([slab.contours(), vec![hole]].concat());
    require_sound(shape)
}

pub(super) fn require_opening_fits(building: &Building, id: ElementId, index: usize) -> Result<(), Refusal> {
    let (element, wall) = wall_of(building, id).ok_or_else(gone)?;
    let opening = wall.openings.get(index).ok_or_else(gone)?;
    let (at, half) = (opening.at.0, opening.width.0 / 2.0);
    if !(opening.width.0 >= SMALLEST && opening.height.0 >= SMALLEST) {
        return Err(Refusal::new("The opening is too small"));
    }
    if !(at - half > -1e-6 && at + half < wall.length().0 + 1e-6) {
        return Err(Refusal::new("It would run past the end of the wall"));
    }
    let floors = opening.floors_in(&element.on);
    let clashes = |other: &Opening| {
        (other.at.0 - at).abs() < half + other.width.0 / 2.0 - 1e-6
            && other.sill < opening.sill + opening.height
            && opening.sill < other.sill + other.height
            && (element.on == Placement::Fixed
                || !other.floors_in(&element.on).intersection(&floors).is_empty())
    };
    if wall.openings.iter().enumerate().any(|(other_index, other)| other_index != index && clashes(other)) {
        return Err(Refusal::new("Another door or window is in the way"));
    }
    Ok(())
}

pub(in crate::edit) fn require_sound(shape: &Shape) -> Result<(), Refusal> {
    require_in_reach(&shape.footprint())?;
    let require_length = |start: DVec2, end: DVec2| match start.distance(end) >= SMALLEST {
        true => Ok(()),
        false => Err(Refusal::new(format!("The {} would have no length", shape.label().to_lowercase()))),
    };
    match shape {
        Shape::Wall(wall) => {
            require_length(wall.start, wall.end).and_then(|()| require_room_for_openings(wall))
        }
        Shape::Stair(stair) => require_length(stair.start, stair.end),
        Shape::Escalator(belt) | Shape::Walkway(belt) => require_length(belt.start, belt.end),
        Shape::Column(_) | Shape::Room(_) => require_simple(&shape.footprint()),
        Shape::Ramp(ramp) => require_length(ramp.start, ramp.end),
        Shape::Railing(railing)
            if railing.contour().sides().map(Curve::length).sum::<Metres>().0 < SMALLEST =>
        {
            Err(Refusal::new("The railing would have no length"))
        }
        Shape::Slab(slab) | Shape::Roof(Roof { slab, .. }) => {
            let outline = shape.footprint();
            require_simple(&outline)?;
            let mut holes = slab.contours().into_iter().skip(1).map(|hole| hole.points());
            holes.try_for_each(|hole| require_simple(&hole).and_then(|()| require_within(&hole, &outline)))
        }
        Shape::Fixture(_)
        | Shape::Leaf(_)
        | Shape::Prop(_)
        | Shape::Furniture(_)
        | Shape::Reference(_)
        | Shape::Faces(_)
        | Shape::Railing(_)
        | Shape::Component(_) => Ok(()),
    }
}

fn require_room_for_openings(wall: &Wall) -> Result<(), Refusal> {
    if wall.openings.iter().any(|opening| opening.width.0 > wall.length().0 + 1e-6) {
        return Err(Refusal::new("The wall would be too short for its door or window"));
    }
    Ok(())
}

fn require_simple(outline: &[DVec2]) -> Result<(), Refusal> {
    if polygon::crosses_itself(outline) {
        return Err(Refusal::new("The outline would cross itself"));
    }
    if polygon::area(outline) < SMALLEST * SMALLEST {
        return Err(Refusal::new("The outline would have no area"));
    }
    Ok(())
}

fn require_within(hole: &[DVec2], outline: &[DVec2]) -> Result<(), Refusal> {
    let outside = polygon::difference(&[Region::of(hole)], &[Region::of(outline)]);
    if outside.iter().all(|part| part.area() < 1e-4) {
        return Ok(());
    }
    Err(Refusal::new("A hole must lie inside its slab"))
}
