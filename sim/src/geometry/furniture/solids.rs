//! The simple solids that a piece is made of.

use glam::{DVec2, DVec3};

use super::Design;
use crate::building::{Finish, Side};

/// From and to, along one axis.
pub(super) type Span = [f64; 2];

/// How a solid fills its box.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// With its top this share of its base along X and along Y.
    Block(DVec2),
    /// A block with soft edges.
    Cushion,
    /// Round about Z, with its base and its top this share of the box.
    Round(Span),
    /// A cylinder along X.
    Wheel,
    /// A cylinder along Y.
    Dial,
    Ball,
}

pub(super) struct Solid {
    pub form: Form,
    pub low: DVec3,
    pub high: DVec3,
    pub finish: Finish,
}

#[derive(Default)]
pub(super) struct Solids(pub Vec<Solid>);

impl Solids {
    pub fn add(&mut self, form: Form, x: Span, y: Span, z: Span, finish: impl Into<Finish>) {
        let [one, other] = [0, 1].map(|end| DVec3::new(x[end], y[end], z[end]));
        self.0.push(Solid { form, low: one.min(other), high: one.max(other), finish: finish.into() });
    }

    pub fn block(&mut self, x: Span, y: Span, z: Span, finish: impl Into<Finish>) {
        self.add(Form::Block(DVec2::ONE), x, y, z, finish);
    }

    pub fn cushion(&mut self, x: Span, y: Span, z: Span, finish: impl Into<Finish>) {
        self.add(Form::Cushion, x, y, z, finish);
    }

    pub fn cylinder(&mut self, x: Span, y: Span, z: Span, finish: impl Into<Finish>) {
        self.add(Form::Round([1.0, 1.0]), x, y, z, finish);
    }

    pub fn ball(&mut self, x: Span, y: Span, z: Span, finish: impl Into<Finish>) {
        self.add(Form::Ball, x, y, z, finish);
    }

    /// A thin upright cylinder.
    pub fn pole(&mut self, (x, y): (f64, f64), width: f64, z: Span, finish: impl Into<Finish>) {
        self.cylinder(about(x, width), about(y, width), z, finish);
    }

    /// A leg in each corner of a rectangle.
    pub fn legs(&mut self, x: Span, y: Span, width: f64, height: f64, finish: impl Into<Finish> + Copy) {
        for x in ends(x, width) {
            ends(y, width).into_iter().for_each(|y| self.block(x, y, [0.0, height], finish));
        }
    }

    /// Four walls round a rectangle.
    pub fn rim(&mut self, x: Span, y: Span, z: Span, width: f64, finish: impl Into<Finish> + Copy) {
        ends(x, width).into_iter().for_each(|x| self.block(x, inset(y, width), z, finish));
        ends(y, width).into_iter().for_each(|y| self.block(x, y, z, finish));
    }

    /// Another piece that fills this box, with its front to one side. It must have no wheel or dial.
    pub fn piece(&mut self, design: Design, [x, y, z]: [Span; 3], faces: Side, finish: impl Into<Finish>) {
        let back = -faces.outward();
        let size = (-back.perp()).rotate(DVec2::new(x[1] - x[0], y[1] - y[0])).abs();
        let mut own = Self::default();
        design(&mut own, [size.x, size.y, z[1] - z[0]], finish.into());
        let centre = DVec2::new(middle(x), middle(y));
        own.map(|at| (centre + (-back.perp()).rotate(at.truncate() - size / 2.0)).extend(z[0] + at.z));
        self.0.append(&mut own.0);
    }

    /// Moves the corners of every solid's box.
    pub fn map(&mut self, place: impl Fn(DVec3) -> DVec3) {
        for solid in &mut self.0 {
            let (one, other) = (place(solid.low), place(solid.high));
            (solid.low, solid.high) = (one.min(other), one.max(other));
        }
    }
}

pub(super) fn about(middle: f64, width: f64) -> Span {
    [middle - width / 2.0, middle + width / 2.0]
}

pub(super) fn middle([from, to]: Span) -> f64 {
    from.midpoint(to)
}

pub(super) fn inset([from, to]: Span, by: f64) -> Span {
    [from + by, to - by]
}

/// The first and the last stretch of this width.
pub(super) fn ends([from, to]: Span, width: f64) -> [Span; 2] {
    [[from, from + width], [to - width, to]]
}

/// Equal stretches of about this width. There are at most 12, which bounds the faces of a piece.
pub(super) fn bays([from, to]: Span, width: f64) -> impl Iterator<Item = Span> + Clone {
    let count = ((to - from) / width).round().clamp(1.0, 12.0);
    (0..count as u8).map(move |bay| [bay, bay + 1].map(|end| from + (to - from) * f64::from(end) / count))
}
