//! Resizing an object by its corners, ends and edges.

use glam::DVec2;

use super::drawing::{require_opening_fits, require_sound};
use super::furnishing;
use super::scope::{Scope, require_unlocked, split, wall_mut, wall_of};
use super::stairs::follow_with_holes;
use super::wells::resize_well;
use crate::building::{Building, Contour, Conveyor, Element, Object, Ramp, Shape, Stair, Wall, tidy_point};
use crate::edit::openings::require_openings_still_fit;
use crate::edit::{Refusal, gone};

use crate::units::Metres;

/// Wall ends this close together are joined, in metres.
const JOINED: f64 = 1e-4;

/// A point of an object that can be dragged to reshape it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grip {
    /// A corner of an outline, or an end of something straight. A slab's holes follow its outline.
    Corner(usize),
    /// The side from this corner to the next.
    Edge(usize),
}

/// An object's grips, and where they are.
pub fn grips(building: &Building, object: Object) -> Vec<(Grip, DVec2)> {
    let of_ends = |start, end| vec![(Grip::Corner(0), start), (Grip::Corner(1), end)];
    let (Object::Element(id) | Object::Opening(id, _)) = object else {
        let Object::Well(id) = object else { return Vec::new() };
        return building
            .wells
            .get(id)
            .map(|well| {
                let corners = well.contour(Metres::ZERO).corners.into_iter();
                contour_grips(&[Contour::polygon(corners.map(|at| well.frame().to_world(at)).collect())])
            })
            .unwrap_or_default();
    };
    let Some(element) = building.elements.get(id) else { return Vec::new() };
    let mut shape = element.shape.clone();
    let local = if let (Object::Opening(_, index), Shape::Wall(wall)) = (object, &shape) {
        let ends = wall.openings.get(index).map(|opening| opening.ends());
        ends.map(|(start, end)| of_ends(wall.point_at(start), wall.point_at(end))).unwrap_or_default()
    } else if let Shape::Furniture(piece) = &shape {
        contour_grips(&[Contour::polygon(piece.footprint())])
    } else if let Some([start, end]) = ends(&mut shape) {
        of_ends(*start, *end)
    } else {
        contour_grips(&shape.contours())
    };
    let frame = building.frame(element.owner);
    local.into_iter().map(|(grip, at)| (grip, frame.to_world(at))).collect()
}

fn contour_grips(contours: &[Contour]) -> Vec<(Grip, DVec2)> {
    let corners = contours.iter().flat_map(|contour| {
        let middles = contour.sides().map(|side| Some(side.middle())).chain([None]);
        contour.corners.iter().copied().zip(middles)
    });
    let grips = corners.enumerate().flat_map(|(index, (corner, middle))| {
        [Some((Grip::Corner(index), corner)), middle.map(|middle| (Grip::Edge(index), middle))]
    });
    grips.flatten().collect()
}

/// Moves a grip to a point. Walls that end at a corner follow it, and a shaft's cars stay seated.
pub fn drag_grip(
    building: &mut Building,
    object: Object,
    grip: Grip,
    to: DVec2,
    scope: Scope,
) -> Result<(), Refusal> {
    require_unlocked(building, &[object])?;
    split(building, &[object], scope);
    let id = match object {
        Object::Well(id) => return resize_well(building, id, sides_of(grip), to),
        Object::Element(id) | Object::Opening(id, _) => id,
        Object::Floor(_) | Object::Car(_) | Object::Group(_) => return Ok(()),
    };
    let old = building.elements.get(id).ok_or_else(gone)?.clone();
    let to = tidy_point(building.frame(old.owner).to_local(to));
    if let Object::Opening(_, index) = object {
        let wall = wall_mut(building, id).ok_or_else(gone)?;
        let moved = wall.centre_line().locate(to).0;
        let opening = wall.openings.get_mut(index).ok_or_else(gone)?;
        let fixed = opening.at + opening.width * if grip == Grip::Corner(0) { 0.5 } else { -0.5 };
        (opening.at, opening.width) = (((fixed + moved) / 2.0).tidy(), (moved - fixed).abs().tidy());
        return require_opening_fits(building, id, index);
    }
    let before = building.clone();
    let shape = &mut building.elements.get_mut(id).ok_or_else(gone)?.shape;
    let moved = reshape(shape, grip, to);
    require_sound(shape)?;
    require_openings_still_fit(&old.shape, shape, &old.on)?;
    follow_with_holes(building, &before, &[object]);
    if matches!(old.shape, Shape::Slab(_) | Shape::Wall(Wall { joins: true, .. })) {
        for &corner in &moved {
            follow_corner(building, &old, corner, &[object], scope)?;
        }
    }
    if matches!(old.shape, Shape::Slab(_)) {
        follow_slab(building, &old, &moved, scope)?;
    }
    Ok(())
}

/// The sides of a well or of furniture that a grip moves, as the signs of X and Y.
fn sides_of(grip: Grip) -> DVec2 {
    let corner =
        |index: usize| [DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0)][index % 4];
    match grip {
        Grip::Corner(index) => corner(index),
        Grip::Edge(index) => corner(index).midpoint(corner(index % 4 + 1)),
    }
}

/// Returns each corner that moved, as (from, to).
fn reshape(shape: &mut Shape, grip: Grip, to: DVec2) -> Vec<(DVec2, DVec2)> {
    let (Grip::Corner(mut index) | Grip::Edge(mut index)) = grip;
    if let Shape::Wall(wall) = shape {
        let from = if index == 0 { wall.start } else { wall.end };
        move_wall_end(wall, index == 0, to);
        return vec![(from, to)];
    }
    if let Shape::Furniture(piece) = shape {
        furnishing::resize(piece, sides_of(grip), to);
        return Vec::new();
    }
    if let Some(ends) = ends(shape) {
        *ends[index.min(1)] = to;
        return Vec::new();
    }
    let mut contours = shape.contours();
    for contour in &mut contours {
        if index >= contour.corners.len() {
            index -= contour.corners.len();
            continue;
        }
        let targets = corner_targets(contour, index, matches!(grip, Grip::Edge(_)), to);
        let shift = |(index, to): (usize, DVec2)| {
            (std::mem::replace(&mut contour.corners[index], tidy_point(to)), tidy_point(to))
        };
        let moved = targets.into_iter().map(shift).collect();
        shape.set_contours(contours);
        return moved;
    }
    Vec::new()
}

/// Where corners go when one corner, or the side that starts there, is dragged. A circle stays round.
fn corner_targets(contour: &Contour, index: usize, is_side: bool, to: DVec2) -> Vec<(usize, DVec2)> {
    if let Some((centre, radius)) = contour.as_circle() {
        let scale = Metres(to.distance(centre)) / radius.max(Metres(JOINED));
        return contour.corners.iter().map(|&corner| centre.lerp(corner, scale)).enumerate().collect();
    }
    let Some(side) = contour.sides().nth(index).filter(|_| is_side) else { return vec![(index, to)] };
    let offset =
        (to - side.middle()).project_onto_normalized((side.end - side.start).normalize_or(DVec2::X).perp());
    vec![(index, side.start + offset), ((index + 1) % contour.corners.len(), side.end + offset)]
}

/// Doors and windows stay where they are, as far as the wall still reaches them.
pub(super) fn move_wall_end(wall: &mut Wall, start: bool, to: DVec2) {
    let old_length = wall.length();
    *(if start { &mut wall.start } else { &mut wall.end }) = to;
    let length = wall.length();
    for opening in &mut wall.openings {
        let at = if start { opening.at + length - old_length } else { opening.at };
        opening.at = at.min(length - opening.width / 2.0).max(opening.width / 2.0).tidy();
    }
}

/// Moves the ends of the walls that meet a corner of `leader` and stand on no floor without it.
pub(super) fn follow_corner(
    building: &mut Building,
    leader: &Element,
    (from, to): (DVec2, DVec2),
    except: &[Object],
    scope: Scope,
) -> Result<(), Refusal> {
    let floors = leader.on.floors();
    let joined = building.elements.iter().filter_map(|(id, element)| {
        let Shape::Wall(wall) = &element.shape else { return None };
        let at_start = wall.start.distance(from) < JOINED;
        let meets = wall.joins && (at_start || wall.end.distance(from) < JOINED);
        let free =
            || element.owner == leader.owner && !element.locked && !except.contains(&Object::Element(id));
        (meets && free() && scope.lets_follow(element, &floors)).then_some((id, at_start))
    });
    for (id, at_start) in joined.collect::<Vec<_>>() {
        split(building, &[Object::Element(id)], scope);
        let old = wall_of(building, id).ok_or_else(gone)?.0.clone();
        move_wall_end(wall_mut(building, id).ok_or_else(gone)?, at_start, to);
        let shape = &wall_of(building, id).ok_or_else(gone)?.0.shape;
        require_sound(shape)?;
        require_openings_still_fit(&old.shape, shape, &old.on)?;
    }
    Ok(())
}

/// Moves the corners that roofs and railings share with a slab, if they stand on no floor without it.
fn follow_slab(
    building: &mut Building,
    slab: &Element,
    moved: &[(DVec2, DVec2)],
    scope: Scope,
) -> Result<(), Refusal> {
    let target =
        |corner: DVec2| moved.iter().find(|(from, _)| from.distance(corner) < JOINED).map(|(_, to)| *to);
    let floors = slab.on.floors();
    let follows = |element: &Element| {
        matches!(element.shape, Shape::Roof(_) | Shape::Railing(_))
            && scope.lets_follow(element, &floors)
            && element.owner == slab.owner
            && !element.locked
            && element
                .shape
                .contours()
                .iter()
                .flat_map(|it| &it.corners)
                .any(|&corner| target(corner).is_some())
    };
    let followers: Vec<_> =
        building.elements.iter().filter(|(_, it)| follows(it)).map(|(id, _)| id).collect();
    for id in followers {
        split(building, &[Object::Element(id)], scope);
        let shape = &mut building.elements.get_mut(id).ok_or_else(gone)?.shape;
        let mut contours = shape.contours();
        contours
            .iter_mut()
            .flat_map(|it| &mut it.corners)
            .for_each(|corner| *corner = target(*corner).unwrap_or(*corner));
        shape.set_contours(contours);
        require_sound(shape)?;
    }
    Ok(())
}

fn ends(shape: &mut Shape) -> Option<[&mut DVec2; 2]> {
    match shape {
        Shape::Wall(Wall { start, end, .. })
        | Shape::Stair(Stair { start, end, .. })
        | Shape::Ramp(Ramp { start, end, .. })
        | Shape::Escalator(Conveyor { start, end, .. })
        | Shape::Walkway(Conveyor { start, end, .. }) => Some([start, end]),
        Shape::Slab(_)
        | Shape::Column(_)
        | Shape::Room(_)
        | Shape::Fixture(_)
        | Shape::Leaf(_)
        | Shape::Prop(_)
        | Shape::Furniture(_)
        | Shape::Reference(_)
        | Shape::Faces(_)
        | Shape::Roof(_)
        | Shape::Railing(_)
        | Shape::Component(_) => None,
    }
}
