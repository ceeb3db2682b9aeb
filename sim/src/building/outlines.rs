//! The outlines of each kind of shape in plan: to edit, and to measure.

use glam::DVec2;

use super::contour::{Contour, Curves};
use super::element::Shape;
use super::frame::rectangle;
use super::railing::Railing;
use super::roof::Roof;
use super::shapes::{Column, Conveyor, Leaf, Room, Slab};
use super::stair::Ramp;
use crate::units::Metres;

impl Slab {
    /// Its outline, and then its holes.
    pub fn contours(&self) -> Vec<Contour> {
        let straight = Curves::default();
        let curves = self.hole_curves.iter().chain(std::iter::repeat(&straight));
        let holes = self.holes.iter().zip(curves).map(|(hole, curves)| Contour::of(hole, curves));
        std::iter::once(Contour::of(&self.outline, &self.curves)).chain(holes).collect()
    }

    /// Replaces its outline with the first of these, and its holes with the rest.
    pub fn set_contours(&mut self, contours: Vec<Contour>) {
        let mut contours = contours.into_iter().map(|contour| (contour.corners, contour.curves));
        (self.outline, self.curves) = contours.next().unwrap_or_default();
        (self.holes, self.hole_curves) = contours.unzip();
        while self.hole_curves.pop_if(|curves| curves.0.is_empty()).is_some() {}
    }
}

impl Shape {
    /// The outline of a slab, roof, column or room followed by any holes, or the path of a railing.
    pub fn contours(&self) -> Vec<Contour> {
        match self {
            Self::Slab(slab) | Self::Roof(Roof { slab, .. }) => slab.contours(),
            Self::Column(Column { outline, curves, .. }) | Self::Room(Room { outline, curves, .. }) => {
                vec![Contour::of(outline, curves)]
            }
            Self::Railing(railing) => vec![railing.contour()],
            Self::Wall(_)
            | Self::Stair(_)
            | Self::Escalator(_)
            | Self::Walkway(_)
            | Self::Fixture(_)
            | Self::Leaf(_)
            | Self::Prop(_)
            | Self::Furniture(_)
            | Self::Reference(_)
            | Self::Faces(_)
            | Self::Ramp(_)
            | Self::Component(_) => Vec::new(),
        }
    }

    /// Puts back changed [`contours`](Self::contours).
    pub fn set_contours(&mut self, mut contours: Vec<Contour>) {
        if let Some(slab) = self.slab_mut() {
            slab.set_contours(contours);
        } else if let Self::Column(Column { outline, curves, .. })
        | Self::Room(Room { outline, curves, .. })
        | Self::Railing(Railing { path: outline, curves, .. }) = self
            && let Some(contour) = contours.pop()
        {
            (*outline, *curves) = (contour.corners, contour.curves);
        }
    }

    /// Whether any of its contours has an arc. A curved wall has no contour.
    pub(crate) fn has_curved_sides(&self) -> bool {
        if let Self::Column(Column { curves, .. })
        | Self::Room(Room { curves, .. })
        | Self::Railing(Railing { curves, .. }) = self
        {
            return !curves.0.is_empty();
        }
        self.slab().is_some_and(|slab| !(slab.curves.0.is_empty() && slab.hole_curves.is_empty()))
    }

    /// Turns the arcs of its contours into facets.
    pub(crate) fn flatten(&mut self) {
        self.set_contours(self.contours().iter().map(|contour| Contour::polygon(contour.points())).collect());
    }

    /// The polygon that it covers in plan, in its owner's frame. It may have no area. A prop or a
    /// component, whose size is kept elsewhere, gives a square metre.
    pub fn footprint(&self) -> Vec<DVec2> {
        let strip = |start: DVec2, end: DVec2, width: f64| {
            let left = (end - start).normalize_or(DVec2::X).perp() * width / 2.0;
            vec![start - left, end - left, end + left, start + left]
        };
        match self {
            Self::Slab(Slab { outline, curves, .. })
            | Self::Roof(Roof { slab: Slab { outline, curves, .. }, .. })
            | Self::Column(Column { outline, curves, .. })
            | Self::Room(Room { outline, curves, .. }) => curves.flatten(outline),
            Self::Wall(wall) | Self::Leaf(Leaf { panel: wall, .. }) if wall.centre_line().is_straight() => {
                wall.footprint().to_vec()
            }
            Self::Wall(wall) | Self::Leaf(Leaf { panel: wall, .. }) => {
                wall.centre_line().band(Metres::ZERO, wall.length(), wall.thickness / 2.0)
            }
            Self::Stair(stair) => stair.footprint(),
            Self::Ramp(Ramp { start, end, width, .. })
            | Self::Escalator(Conveyor { start, end, width, .. })
            | Self::Walkway(Conveyor { start, end, width, .. }) => strip(*start, *end, width.0),
            Self::Railing(railing) => {
                let there = railing.line();
                there.iter().chain(there.iter().rev().skip(1)).copied().collect()
            }
            Self::Fixture(fixture) => {
                strip(fixture.at, fixture.at + fixture.facing.direction() * 0.05, fixture.size.x)
            }
            Self::Prop(placed) | Self::Reference(placed) => {
                let half = placed.rotation.direction() / 2.0;
                strip(placed.at - half, placed.at + half, 1.0)
            }
            Self::Furniture(piece) => piece.footprint(),
            Self::Component(placed) => rectangle(placed.at - 0.5, placed.at + 0.5),
            Self::Faces(free) => {
                let corners =
                    free.faces.iter().flat_map(|face| &face.corners).map(|corner| corner.truncate());
                let low = corners.clone().reduce(DVec2::min).unwrap_or_default();
                rectangle(low, corners.fold(low, DVec2::max))
            }
        }
    }
}
