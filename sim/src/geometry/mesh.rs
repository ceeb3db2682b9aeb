//! Triangles, grouped by what they look like.

use glam::{Affine3A, DVec2, DVec3, Mat3, Vec2, Vec3};

use super::symbol::Symbol;
use crate::building::{Face, Leaf, LeafMovement, Look};
use crate::units::{Degrees, SquareMetres};

/// The triangles of one element on one floor: in its owner's frame, with z from the walking surface.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// Its surfaces.
    pub surfaces: Vec<Surface>,
    /// The lowest coordinates of any vertex, with its doors shut.
    pub low: Vec3,
    /// The highest.
    pub high: Vec3,
    /// What a plan shows of furniture. It is kept here so that the copies of a component share it.
    pub(super) symbol: Option<Box<Symbol>>,
}

/// One-sided triangles with one material, which belong to one face and move together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Its material. A fixture with no look of its own has steel, for a front end to draw its face on.
    pub look: Look,
    /// The face that painting it changes. [`Face::All`] where it is none in particular.
    pub face: Face,
    /// The index of the wall's opening that it fills.
    pub opening: Option<usize>,
    /// How it moves as its door opens.
    pub motion: Option<Motion>,
    /// Its vertices.
    pub positions: Vec<Vec3>,
    /// A unit normal for each vertex.
    pub normals: Vec<Vec3>,
    /// For each vertex, from the image's top left: in repeats of the image, but in metres for a
    /// stock material, and from 0 to 1 across a fixture.
    pub uvs: Vec<Vec2>,
    /// Three vertices for each triangle, anticlockwise seen from the front.
    pub indices: Vec<u32>,
    /// Two vertices for each side of its polygons, for outlines and wireframes.
    pub edges: Vec<u32>,
    /// The area of its triangles.
    pub area: SquareMetres,
    /// Whether its polygons are the facets of a curve, whose normals are those of the curve.
    pub smooth: bool,
}

impl Surface {
    /// The [`edges`](Self::edges) to draw as lines: all but those between the facets of a curve.
    pub fn visible_edges(&self) -> impl Iterator<Item = [u32; 2]> {
        let in_plan = |vertex: u32| self.positions[vertex as usize].truncate();
        let is_seam =
            move |&[from, to]: &[u32; 2]| self.smooth && in_plan(from).abs_diff_eq(in_plan(to), 1e-4);
        self.edges.as_chunks().0.iter().copied().filter(move |edge| !is_seam(edge))
    }
}

/// How a door leaf moves, in the frame of its mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// It slides this far.
    Slide(DVec3),
    /// It turns this far about an upright through this point. A revolving door turns by one wing.
    Turn(DVec2, Degrees),
    /// It is squeezed towards this point. The vector lies along it, and its length is the share of its width that goes.
    Fold(DVec2, DVec2),
}

impl Motion {
    /// That of an elevator door's leaf, in its car's frame.
    pub fn of_leaf(leaf: &Leaf) -> Self {
        /// A gate that folded to nothing would have no shape to be hit or lit by.
        const MOST_FOLDED: f64 = 0.97;
        let (start, end) = (leaf.panel.start, leaf.panel.end);
        let (heel, toe) =
            if leaf.travel.truncate().dot(end - start) > 0.0 { (end, start) } else { (start, end) };
        match (leaf.movement, (toe - heel).try_normalize()) {
            (LeafMovement::Folds, Some(along)) => {
                Self::Fold(heel, along * (leaf.travel.length() / toe.distance(heel)).min(MOST_FOLDED))
            }
            (LeafMovement::Swings, Some(along)) => {
                Self::Turn(heel, Degrees(90_f64.copysign(along.perp_dot(heel))))
            }
            _ => Self::Slide(leaf.travel),
        }
    }

    /// Where the leaf is between shut, at 0, and fully open, at 1.
    pub fn transform(self, openness: f64) -> Affine3A {
        match self {
            Self::Slide(travel) => Affine3A::from_translation((travel * openness).as_vec3()),
            Self::Turn(pivot, angle) => {
                let pivot = pivot.extend(0.0).as_vec3();
                Affine3A::from_translation(pivot)
                    * Affine3A::from_rotation_z((angle.0 * openness).to_radians() as f32)
                    * Affine3A::from_translation(-pivot)
            }
            Self::Fold(heel, by) => {
                let [heel, along, by] =
                    [heel, by.normalize_or_zero(), by * openness].map(|it| it.extend(0.0).as_vec3());
                let squeeze = Mat3::IDENTITY - Mat3::from_cols(by * along.x, by * along.y, Vec3::ZERO);
                Affine3A::from_mat3_translation(squeeze, by * along.dot(heel))
            }
        }
    }
}
