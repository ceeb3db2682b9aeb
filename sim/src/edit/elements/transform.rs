//! Rigid motions and reflections of each kind of part, within one frame.

use std::mem;

use glam::{DAffine2, DMat2, DVec2};

use crate::building::{
    Building, Car, DoorStyle, Face, Faces, Filling, Frame, Owner, Shape, Side, Wall, tidy_point,
};
use crate::units::Degrees;

/// Swaps left and right.
pub(super) const FLIP_X: DAffine2 = DAffine2::from_cols(DVec2::NEG_X, DVec2::Y, DVec2::ZERO);

pub(super) fn turn_about(centre: DVec2, angle: Degrees) -> DAffine2 {
    let x = angle.direction();
    about(centre, DMat2::from_cols(x, x.perp()))
}

/// The reflection in the line through `centre` at this angle.
pub(super) fn reflection(centre: DVec2, axis: Degrees) -> DAffine2 {
    let x = (axis * 2.0).direction();
    about(centre, DMat2::from_cols(x, -x.perp()))
}

fn about(centre: DVec2, matrix: DMat2) -> DAffine2 {
    DAffine2::from_mat2_translation(matrix, centre - matrix * centre)
}

pub(super) fn to_world(frame: Frame) -> DAffine2 {
    DAffine2::from_cols(frame.turn(DVec2::X), frame.turn(DVec2::Y), frame.origin)
}

/// A motion of the building's plan, as a frame sees it.
pub(super) fn seen_from(frame: Frame, motion: DAffine2) -> DAffine2 {
    to_world(frame).inverse() * motion * to_world(frame)
}

pub(super) fn reflects(motion: DAffine2) -> bool {
    motion.matrix2.determinant() < 0.0
}

/// The rotation of a frame after a motion. A reflected frame keeps its Y axis, and so its contents
/// need [`FLIP_X`].
pub(super) fn turned(rotation: Degrees, motion: DAffine2) -> Degrees {
    if motion.matrix2 == DMat2::IDENTITY {
        return rotation;
    }
    Degrees::of(-motion.transform_vector2(rotation.direction().perp()).perp())
}

/// Moves, turns or reflects a shape within its owner's frame. The motion must keep lengths.
pub fn move_shape(shape: &mut Shape, motion: DAffine2) {
    let shift = |point: &mut DVec2| *point = tidy_point(motion.transform_point2(*point));
    match shape {
        Shape::Slab(slab) => {
            slab.outline.iter_mut().chain(slab.holes.iter_mut().flatten()).for_each(shift);
            slab.slope = tidy_point(motion.transform_vector2(slab.slope));
        }
        Shape::Column(column) => column.outline.iter_mut().for_each(shift),
        Shape::Room(room) => room.outline.iter_mut().for_each(shift),
        Shape::Wall(wall) => move_wall(wall, motion),
        Shape::Leaf(leaf) => {
            move_wall(&mut leaf.panel, motion);
            leaf.travel = tidy_point(motion.transform_vector2(leaf.travel.truncate())).extend(leaf.travel.z);
        }
        Shape::Stair(stair) => [&mut stair.start, &mut stair.end].into_iter().for_each(shift),
        Shape::Escalator(belt) | Shape::Walkway(belt) => {
            [&mut belt.start, &mut belt.end].into_iter().for_each(shift)
        }
        Shape::Fixture(fixture) => {
            shift(&mut fixture.at);
            if motion.matrix2 != DMat2::IDENTITY {
                fixture.facing = Degrees::of(motion.transform_vector2(fixture.facing.direction()));
            }
        }
        Shape::Prop(placed) | Shape::Reference(placed) => {
            shift(&mut placed.at);
            placed.rotation = turned(placed.rotation, motion);
        }
        Shape::Faces(free) => {
            for face in &mut free.faces {
                for corner in &mut face.corners {
                    *corner = tidy_point(motion.transform_point2(corner.truncate())).extend(corner.z);
                }
                if reflects(motion) {
                    face.corners.reverse();
                    face.texture.reverse();
                }
            }
        }
    }
    if reflects(motion)
        && let Some(faces) = shape.faces_mut()
    {
        swap_sides(faces);
    }
}

fn move_wall(wall: &mut Wall, motion: DAffine2) {
    wall.start = tidy_point(motion.transform_point2(wall.start));
    wall.end = tidy_point(motion.transform_point2(wall.end));
    for opening in wall.openings.iter_mut().filter(|_| reflects(motion)) {
        if let Filling::Door(door) = &mut opening.filling {
            door.opens_right = !door.opens_right;
            door.inset = (-door.inset).tidy();
        }
    }
}

fn swap_sides(faces: &mut Faces) {
    let other_side = |face| match face {
        Face::Left => Face::Right,
        Face::Right => Face::Left,
        face => face,
    };
    faces.0 = mem::take(&mut faces.0).into_iter().map(|(face, finish)| (other_side(face), finish)).collect();
}

pub(super) fn turned_side(side: Side, motion: DAffine2) -> Side {
    Side::facing(motion.transform_vector2(side.outward()))
}

/// Turns a car by right angles or reflects it, about its own middle.
pub(super) fn reorient_car(car: &mut Car, motion: DAffine2) {
    car.size = tidy_point(motion.transform_vector2(car.size).abs());
    for door in car.doors_mut() {
        door.side = turned_side(door.side, motion);
        if reflects(motion) {
            door.offset = (-door.offset).tidy();
            door.style = match door.style {
                DoorStyle::ToLeft => DoorStyle::ToRight,
                DoorStyle::ToRight => DoorStyle::ToLeft,
                DoorStyle::Centre => DoorStyle::Centre,
            };
        }
    }
}

/// Applies a motion, in their own frames, to the elements of some owners.
pub(super) fn move_owned(building: &mut Building, chosen: impl Fn(Owner) -> bool, motion: DAffine2) {
    let owned = building.elements.iter().filter(|(_, element)| chosen(element.owner));
    for id in owned.map(|(id, _)| id).collect::<Vec<_>>() {
        if let Some(element) = building.elements.get_mut(id) {
            move_shape(&mut element.shape, motion);
        }
    }
}
