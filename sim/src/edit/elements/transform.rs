//! Rigid motions and reflections of each kind of part, within one frame.

use glam::{DAffine2, DMat2, DVec2};

pub(super) use crate::building::transform::{FLIP_X, reflects, turned};
use crate::building::{Building, Car, Frame, Owner, Shape, Side, tidy_point};
use crate::units::Degrees;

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

/// A motion of the building's plan, as a frame sees it.
pub(super) fn seen_from(frame: Frame, motion: DAffine2) -> DAffine2 {
    frame.motion().inverse() * motion * frame.motion()
}

/// Moves, turns or reflects a shape within its owner's frame. The motion must keep lengths.
pub fn move_shape(shape: &mut Shape, motion: DAffine2) {
    shape.transform(motion);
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
            door.style = door.style.mirrored();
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
