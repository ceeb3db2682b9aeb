//! Straight lines and circular arcs in plan.

use glam::DVec2;

use crate::units::{Degrees, Metres};

/// How far a facet may stand off the arc that it is part of, in metres.
const FACET_TOLERANCE: f64 = 0.005;

/// A straight line or a circular arc between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    /// One end.
    pub start: DVec2,
    /// The other end.
    pub end: DVec2,
    /// How far it turns to the left on the way: 0 is straight, and 180 a half circle.
    pub turn: Degrees,
}

impl Curve {
    /// The most that one arc turns either way. Nearer a whole circle, its ends no longer fix its size.
    pub const MOST_TURN: Degrees = Degrees(340.0);

    /// The arc that turns this far, within [`MOST_TURN`](Self::MOST_TURN).
    pub fn new(start: DVec2, end: DVec2, turn: Degrees) -> Self {
        Self { start, end, turn: turn.min(Self::MOST_TURN).max(-Self::MOST_TURN) }
    }

    /// The straight line between two points.
    pub fn straight(start: DVec2, end: DVec2) -> Self {
        Self { start, end, turn: Degrees::ZERO }
    }

    /// The arc whose middle lies this far to the left of the straight line between its ends.
    pub fn with_bulge(start: DVec2, end: DVec2, bulge: Metres) -> Self {
        let turn = -4.0 * (2.0 * bulge.0).atan2(start.distance(end));
        Self::new(start, end, Degrees(turn.to_degrees()).tidy())
    }

    /// How far its middle lies to the left of the straight line between its ends.
    pub fn bulge(self) -> Metres {
        Metres(-(self.radians() / 4.0).tan() * self.start.distance(self.end) / 2.0)
    }

    /// Whether it does not turn.
    pub fn is_straight(self) -> bool {
        self.turn.0.abs() < 0.01 || self.start == self.end
    }

    /// The same arc from its other end.
    pub fn reversed(self) -> Self {
        Self { start: self.end, end: self.start, turn: (-self.turn).tidy() }
    }

    /// The distance along it from end to end.
    pub fn length(self) -> Metres {
        Metres(self.start.distance(self.end) / chord_per_length(self.radians()))
    }

    /// Its radius, unless it is straight.
    pub fn radius(self) -> Option<Metres> {
        (!self.is_straight()).then(|| self.length() / self.radians().abs())
    }

    /// The unit vector along it this far from the start. Its `perp()` points to the left.
    pub fn direction_at(self, along: Metres) -> DVec2 {
        let chord = (self.end - self.start).normalize_or(DVec2::X);
        if self.is_straight() {
            return chord;
        }
        DVec2::from_angle(self.radians() * (along / self.length() - 0.5)).rotate(chord)
    }

    /// The point this far from the start. It runs on past both ends.
    pub fn point_at(self, along: Metres) -> DVec2 {
        let turned = if self.is_straight() { 0.0 } else { self.radians() * (along / self.length()) };
        self.start + self.direction_at(along / 2.0) * along.0 * chord_per_length(turned)
    }

    /// The point halfway along it.
    pub fn middle(self) -> DVec2 {
        if self.is_straight() { self.start.midpoint(self.end) } else { self.point_at(self.length() / 2.0) }
    }

    /// How far a point is along it from the start, and how far to its left.
    pub fn locate(self, point: DVec2) -> (Metres, Metres) {
        let Some(Metres(radius)) = self.radius() else {
            let (direction, offset) = (self.direction_at(Metres::ZERO), point - self.start);
            return (Metres(offset.dot(direction)), Metres(direction.perp_dot(offset)));
        };
        let (half, leftwards) = (self.length() / 2.0, self.turn.0.signum());
        let to_centre = self.direction_at(half).perp() * leftwards * radius;
        let from_centre = point - self.middle() - to_centre;
        let past_middle = (-to_centre).perp_dot(from_centre).atan2((-to_centre).dot(from_centre));
        (half + Metres(past_middle * leftwards * radius), Metres((radius - from_centre.length()) * leftwards))
    }

    /// The point between its ends that is closest to `point`.
    pub fn nearest(self, point: DVec2) -> DVec2 {
        self.point_at(self.locate(point).0.max(Metres::ZERO).min(self.length()))
    }

    /// How many equal straight pieces it is drawn with.
    pub fn facets(self) -> usize {
        let Some(Metres(radius)) = self.radius() else { return 1 };
        let step = (8.0 * FACET_TOLERANCE / radius).sqrt().to_degrees().clamp(2.0, 15.0);
        (self.turn.0.abs() / step - 1e-6).ceil().max(1.0) as usize
    }

    /// The distances from the start at which one facet ends and the next begins.
    pub(crate) fn facet_joints(self) -> impl DoubleEndedIterator<Item = Metres> + Clone {
        let (facets, length) = (self.facets(), self.length());
        (1..facets).map(move |joint| length * joint as f64 / facets as f64)
    }

    /// The ends of its facets, from its start to its end.
    pub fn points(self) -> impl DoubleEndedIterator<Item = DVec2> + Clone {
        let joints = self.facet_joints().map(move |along| self.point_at(along));
        std::iter::once(self.start).chain(joints).chain([self.end])
    }

    /// The anticlockwise polygon that reaches `half_width` to each side of it between two distances.
    pub fn band(self, from: Metres, to: Metres, half_width: Metres) -> Vec<DVec2> {
        let joints = self.facet_joints().filter(move |along| from < *along && *along < to);
        let stations = std::iter::once(from).chain(joints).chain([to]);
        let side = |left: f64| move |along| self.point_at(along) + self.direction_at(along).perp() * left;
        stations.clone().map(side(-half_width.0)).chain(stations.rev().map(side(half_width.0))).collect()
    }

    fn radians(self) -> f64 {
        if self.is_straight() { 0.0 } else { self.turn.0.to_radians() }
    }
}

/// The distance between the ends of an arc of length 1 that turns by this many radians.
fn chord_per_length(turn: f64) -> f64 {
    if turn.abs() < 1e-9 { 1.0 } else { (turn / 2.0).sin() / (turn / 2.0) }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    #[test]
    fn a_half_circle_to_the_left_bulges_to_the_right() {
        let arc = Curve::new(DVec2::new(-2.0, 0.0), DVec2::new(2.0, 0.0), Degrees(180.0));
        assert!((arc.length().0 - 2.0 * PI).abs() < 1e-9 && (arc.bulge().0 + 2.0).abs() < 1e-9);
        assert!(arc.middle().abs_diff_eq(DVec2::new(0.0, -2.0), 1e-9));
        assert!(arc.direction_at(Metres::ZERO).abs_diff_eq(DVec2::NEG_Y, 1e-9));
        assert_eq!(Curve::with_bulge(arc.start, arc.end, Metres(-2.0)), arc);
    }

    #[test]
    fn locating_a_point_undoes_placing_it() {
        for turn in [-300.0, -45.0, 0.0, 10.0, 270.0] {
            let arc = Curve::new(DVec2::new(1.0, 2.0), DVec2::new(7.0, -1.0), Degrees(turn));
            assert!(arc.point_at(arc.length()).abs_diff_eq(arc.end, 1e-9));
            let along = arc.length() * 0.9;
            let found = arc.locate(arc.point_at(along) + arc.direction_at(along).perp() * 0.4);
            assert!((found.0 - along).abs().0 < 1e-9 && (found.1.0 - 0.4).abs() < 1e-9, "{turn}");
        }
    }
}
