//! Moving, turning and reflecting a shape within its frame.

use std::mem;

use glam::{DAffine2, DMat2, DVec2};

use super::element::Shape;
use super::finish::{Face, Faces};
use super::frame::{Frame, tidy_point};
use super::stair::StairForm;
use super::wall::{Filling, Wall};
use crate::units::Degrees;

/// Swaps left and right.
pub(crate) const FLIP_X: DAffine2 = DAffine2::from_cols(DVec2::NEG_X, DVec2::Y, DVec2::ZERO);

pub(crate) fn reflects(motion: DAffine2) -> bool {
    motion.matrix2.determinant() < 0.0
}

/// The rotation of a frame after a motion. A reflected frame keeps its Y axis, so its contents must
/// also be reflected by [`FLIP_X`].
pub(crate) fn turned(rotation: Degrees, motion: DAffine2) -> Degrees {
    if motion.matrix2 == DMat2::IDENTITY {
        return rotation;
    }
    Degrees::of(-motion.transform_vector2(rotation.direction().perp()).perp())
}

fn turned_heading(heading: Degrees, motion: DAffine2) -> Degrees {
    if motion.matrix2 == DMat2::IDENTITY {
        heading
    } else {
        Degrees::of(motion.transform_vector2(heading.direction()))
    }
}

impl Frame {
    /// Takes this frame's coordinates to the building's.
    pub(crate) fn motion(self) -> DAffine2 {
        DAffine2::from_cols(self.turn(DVec2::X), self.turn(DVec2::Y), self.origin)
    }
}

impl Shape {
    /// The motion must keep lengths.
    pub(crate) fn transform(&mut self, motion: DAffine2) {
        let shift = |point: &mut DVec2| *point = tidy_point(motion.transform_point2(*point));
        let mut contours = self.contours();
        for contour in &mut contours {
            contour.corners.iter_mut().for_each(shift);
            contour.curves.0.values_mut().filter(|_| reflects(motion)).for_each(|turn| *turn = -*turn);
        }
        self.set_contours(contours);
        if let Some(slab) = self.slab_mut() {
            slab.slope = tidy_point(motion.transform_vector2(slab.slope));
        }
        match self {
            Self::Slab(_) | Self::Column(_) | Self::Room(_) | Self::Railing(_) => {}
            Self::Roof(roof) => roof.falls_towards = turned_heading(roof.falls_towards, motion),
            Self::Wall(wall) => transform_wall(wall, motion),
            Self::Leaf(leaf) => {
                transform_wall(&mut leaf.panel, motion);
                leaf.travel =
                    tidy_point(motion.transform_vector2(leaf.travel.truncate())).extend(leaf.travel.z);
            }
            Self::Stair(stair) => {
                [&mut stair.start, &mut stair.end].into_iter().for_each(shift);
                stair.mirrored ^= reflects(motion) && stair.form != StairForm::Straight;
            }
            Self::Ramp(ramp) => [&mut ramp.start, &mut ramp.end].into_iter().for_each(shift),
            Self::Escalator(belt) | Self::Walkway(belt) => {
                [&mut belt.start, &mut belt.end].into_iter().for_each(shift)
            }
            Self::Fixture(fixture) => {
                shift(&mut fixture.at);
                fixture.facing = turned_heading(fixture.facing, motion);
            }
            Self::Prop(placed) | Self::Reference(placed) => {
                shift(&mut placed.at);
                placed.rotation = turned(placed.rotation, motion);
            }
            Self::Component(placed) => {
                shift(&mut placed.at);
                placed.rotation = turned(placed.rotation, motion);
                placed.mirrored ^= reflects(motion);
            }
            Self::Furniture(piece) => {
                shift(&mut piece.at);
                piece.rotation = turned(piece.rotation, motion);
                piece.mirrored ^= reflects(motion);
            }
            Self::Faces(free) => {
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
        if let Some(faces) = self.faces_mut().filter(|_| reflects(motion)) {
            swap_sides(faces);
        }
    }
}

fn transform_wall(wall: &mut Wall, motion: DAffine2) {
    wall.start = tidy_point(motion.transform_point2(wall.start));
    wall.end = tidy_point(motion.transform_point2(wall.end));
    if !reflects(motion) {
        return;
    }
    wall.curve = (-wall.curve).tidy();
    wall.facade.iter_mut().for_each(|facade| facade.on_left = !facade.on_left);
    for opening in &mut wall.openings {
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
