//! Builds a wall once where copies of components stand back to back, or against a wall of the building.
//!
//! The building's own walls are kept, then those of earlier copies. A later wall gives up whatever
//! stretch of it lies in a kept one, on the floors that they share.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, I64Vec2};

use super::component::PlacedPart;
use super::curve::Curve;
use super::element::{Element, Owner, Placement, Shape};
use super::finish::Face;
use super::floor_set::FloorSet;
use super::frame::{Frame, tidy_point};
use super::wall::{Filling, Opening, Wall};
use super::whole::Building;
use crate::units::Metres;

/// Centre lines this close are the same line.
const TOLERANCE: Metres = Metres(0.002);

/// A wall that is built.
#[derive(Clone, Copy)]
enum Kept<'a> {
    /// It cannot be changed here.
    Stored(&'a Element),
    /// An index into the parts.
    Part(usize),
}

#[derive(Default)]
struct Walls<'a> {
    parts: Vec<PlacedPart>,
    /// By the cell of [`line_cell`], with each wall's centre line in the building's coordinates.
    kept: HashMap<I64Vec2, Vec<(Curve, Kept<'a>)>>,
}

pub(super) fn share(building: &Building, parts: impl Iterator<Item = PlacedPart>) -> Vec<PlacedPart> {
    let mut walls = Walls::default();
    for element in building.elements.values() {
        walls.keep(element, Frame::default(), Kept::Stored(element));
    }
    parts.for_each(|part| walls.add(part));
    walls.parts
}

/// The wall and its floors, if it is of a kind that is shared.
fn shareable(element: &Element) -> Option<(&Wall, &FloorSet)> {
    let (Shape::Wall(wall), Placement::Floors(floors)) = (&element.shape, &element.on) else { return None };
    let is_level = wall.bottom_rise == Metres::ZERO && wall.top_rise == Metres::ZERO;
    (element.owner == Owner::Building && is_level && !wall.faces.0.is_empty()).then_some((wall, floors))
}

fn line_of(wall: &Wall, frame: Frame) -> Curve {
    Curve::new(frame.to_world(wall.start), frame.to_world(wall.end), wall.curve)
}

/// The direction of a line and its distance from the origin, coarsely. Lines that coincide are in
/// the same cell or in neighbouring ones.
fn line_cell(line: Curve) -> I64Vec2 {
    /// Directions are turned to this side. No one draws at right angles to it, where the sign flips.
    const HALF_PLANE: DVec2 = DVec2::new(0.912_345_678, 0.409_421_987);
    let direction = (line.end - line.start).normalize_or(DVec2::X);
    let direction = direction * direction.dot(HALF_PLANE).signum();
    DVec2::new(HALF_PLANE.angle_to(direction) * 20.0, direction.perp_dot(line.start)).round().as_i64vec2()
}

/// The stretch of `line` that lies on `other`, as distances along it. Arcs must coincide altogether.
fn overlap(line: Curve, other: Curve) -> Option<(Metres, Metres)> {
    if !(line.is_straight() && other.is_straight()) {
        let near = |one: DVec2, other: DVec2| one.distance(other) < TOLERANCE.0;
        let is_same = |it: Curve| {
            near(it.start, line.start) && near(it.end, line.end) && near(it.middle(), line.middle())
        };
        return (is_same(other) || is_same(other.reversed())).then(|| (Metres::ZERO, line.length()));
    }
    let [(one, one_aside), (two, two_aside)] = [other.start, other.end].map(|end| line.locate(end));
    let (from, to) = (one.min(two).max(Metres::ZERO), one.max(two).min(line.length()));
    (one_aside.abs().max(two_aside.abs()) < TOLERANCE && to - from > TOLERANCE).then_some((from, to))
}

impl<'a> Walls<'a> {
    fn keep(&mut self, element: &Element, frame: Frame, kept: Kept<'a>) {
        if let Some((wall, _)) = shareable(element) {
            let line = line_of(wall, frame);
            self.kept.entry(line_cell(line)).or_default().push((line, kept));
        }
    }

    fn add(&mut self, part: PlacedPart) {
        let Some((wall, _)) = shareable(&part.element) else { return self.parts.push(part) };
        let line = line_of(wall, part.frame);
        let cells =
            (0..9).map(|index| line_cell(line).saturating_add(I64Vec2::new(index % 3 - 1, index / 3 - 1)));
        let near = cells.filter_map(|cell| self.kept.get(&cell)).flatten();
        let overlapping: Vec<_> =
            near.filter(|(other, _)| overlap(line, *other).is_some()).copied().collect();

        let mut left = vec![part];
        for kept in overlapping {
            left =
                left.into_iter().flat_map(|part| self.give_way(&part, kept).unwrap_or(vec![part])).collect();
        }
        for part in left {
            self.keep(&part.element, part.frame, Kept::Part(self.parts.len()));
            self.parts.push(part);
        }
    }

    /// What is left of a wall once a kept one stands in for it, unless that one cannot.
    fn give_way(&mut self, part: &PlacedPart, (kept_line, kept): (Curve, Kept)) -> Option<Vec<PlacedPart>> {
        let (wall, floors) = shareable(&part.element)?;
        let (other, other_floors) = shareable(match kept {
            Kept::Stored(element) => element,
            Kept::Part(index) => Some(&self.parts[index]).filter(|it| it.copy != part.copy)?.element.as_ref(),
        })?;
        let is_alike = (wall.bottom, wall.top, wall.mullions.is_some())
            == (other.bottom, other.top, other.mullions.is_some());
        let (line, shared) = (line_of(wall, part.frame), floors.intersection(other_floors));
        let (from, to) = overlap(line, kept_line)?;
        let openings: Vec<_> =
            wall.openings.iter().filter(|it| it.ends().1 > from && it.ends().0 < to).collect();
        let can_take = |opening: &&Opening| {
            matches!(kept, Kept::Part(_))
                && opening.ends().0 > from - TOLERANCE
                && opening.ends().1 < to + TOLERANCE
        };
        if !is_alike
            || wall.thickness > other.thickness + TOLERANCE
            || shared.is_empty()
            || !openings.iter().all(can_take)
        {
            return None;
        }

        let on_all_floors = shared == *other_floors;
        if let Kept::Part(index) = kept
            && let Shape::Wall(other) = &mut Arc::make_mut(&mut self.parts[index].element).shape
        {
            let is_reversed = (line.end - line.start).dot(kept_line.end - kept_line.start) < 0.0;
            for opening in openings {
                let at = kept_line.locate(line.point_at(opening.at)).0.tidy();
                let floors = (!on_all_floors).then(|| shared.clone());
                take_opening(other, Opening { at, floors, ..opening.clone() }, is_reversed);
            }
            if on_all_floors && to - from > kept_line.length() - TOLERANCE {
                take_finish(other, wall, line.locate(part.frame.origin).1 > Metres::ZERO, is_reversed);
            }
        }

        let rest = [
            (Metres::ZERO, from, &shared),
            (to, wall.length(), &shared),
            (Metres::ZERO, wall.length(), &floors.difference(&shared)),
        ];
        let rest =
            rest.into_iter().filter(|(from, to, floors)| *to - *from > TOLERANCE && !floors.is_empty());
        let piece = |(from, to, floors): (Metres, Metres, &FloorSet)| {
            let (on, shape) = (Placement::Floors(floors.clone()), Shape::Wall(stretch(wall, from, to)));
            PlacedPart {
                element: Arc::new(Element { on, shape, ..Element::clone(&part.element) }),
                ..part.clone()
            }
        };
        Some(rest.map(piece).collect())
    }
}

/// Part of a straight wall, or the whole of any.
fn stretch(wall: &Wall, from: Metres, to: Metres) -> Wall {
    let [start, end] = [from, to].map(|along| tidy_point(wall.point_at(along)));
    let openings = wall.openings.iter().filter(|opening| from <= opening.at && opening.at <= to);
    let openings =
        openings.map(|opening| Opening { at: (opening.at - from).tidy(), ..opening.clone() }).collect();
    Wall { start, end, openings, ..wall.clone() }
}

/// Adds a door or window from a wall that is not built, unless there is one in that place already.
fn take_opening(wall: &mut Wall, mut opening: Opening, is_reversed: bool) {
    let is_in_the_way = |other: &Opening| {
        let shares_a_floor = other.floors.as_ref().zip(opening.floors.as_ref());
        (other.at - opening.at).abs() < (other.width + opening.width) / 2.0
            && shares_a_floor.is_none_or(|(one, other)| !one.intersection(other).is_empty())
    };
    if wall.openings.iter().any(is_in_the_way) {
        return;
    }
    if let (Filling::Door(door), true) = (&mut opening.filling, is_reversed) {
        (door.hinged_at_end, door.opens_right) = (!door.hinged_at_end, !door.opens_right);
        door.inset = (-door.inset).tidy();
    }
    wall.openings.push(opening);
}

/// Gives a party wall the finish that the neighbour's own wall had on the inside.
fn take_finish(wall: &mut Wall, unbuilt: &Wall, inside_is_left: bool, is_reversed: bool) {
    let side = |is_left| if is_left { Face::Left } else { Face::Right };
    let (face, finish) = (side(inside_is_left != is_reversed), unbuilt.faces.get(side(inside_is_left)));
    if let Some(finish) = finish.filter(|&finish| wall.faces.get(face) != Some(finish)) {
        wall.faces.0.insert(face, finish);
    }
}
