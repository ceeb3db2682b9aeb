//! How walls that end at the same point are fitted together.
//!
//! Each pair of neighbouring walls settles the corner between them. An inside corner is mitred only
//! when each wall covers what the other gives up, and otherwise they overlap, so a junction never has
//! a hole. An outside corner is filled with a mitre, or with a bevel where a mitre would spike.

use std::collections::HashMap;
use std::f64::consts::{PI, TAU};

use glam::{DVec2, I64Vec2};

use crate::building::{Element, Frame, Owner, Shape, Wall, tidy_point};
use crate::units::{Metres, tidy};

/// How far a mitre may run past its corner, in halves of the thicker wall's thickness.
const MITRE_LIMIT: f64 = 4.0;
/// More walls than this at one point are left square, as fitting them takes quadratic time.
const MOST_ARMS: usize = 64;
/// Corners are worked out on tangents, which stay close to a curved wall only for about this many metres.
const DEEPEST_CUT_IN_A_CURVE: f64 = 0.3;

/// The shape in plan of one end of a wall. The default is square.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct WallEnd {
    pub left: SideEnd,
    pub right: SideEnd,
    pub joined: bool,
}

/// Where one side of a wall stops, and how its outline gets from there to the end of the centre line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SideEnd {
    /// How far the side runs past the end of the centre line. Negative if it stops short.
    pub run_on: f64,
    /// A corner on the way, from the end of the centre line: forwards along the wall, and to its left.
    pub via: Option<DVec2>,
}

/// The ends of all joining walls, by owner and by millimetre.
#[derive(Default)]
pub(super) struct Junctions<'a>(HashMap<(Owner, I64Vec2), Vec<Arm<'a>>>);

/// A wall as it leaves a junction.
#[derive(Clone, Copy)]
pub(super) struct Arm<'a> {
    pub element: &'a Element,
    /// How much higher its foot and its head are here than at the wall's start.
    pub rises: (f64, f64),
    pub is_glazing: bool,
    corner: DVec2,
    away: DVec2,
    half_thickness: f64,
    /// How far from the corner a mitre may reach without meeting the one at the other end.
    deepest_cut: f64,
}

/// One end of a wall, and the other walls that end there on any floor.
pub(super) struct Junction<'a> {
    pub own: Arm<'a>,
    pub others: Vec<Arm<'a>>,
}

/// The wall, if this element is one that is fitted to its neighbours.
pub(super) fn joining_wall(element: &Element) -> Option<&Wall> {
    let Shape::Wall(wall) = &element.shape else { return None };
    let is_solid = wall.thickness.0 > 0.0 && wall.start != wall.end && !wall.faces.0.is_empty();
    (wall.joins && is_solid).then_some(wall)
}

/// `frame` takes the element into its owner's coordinates.
fn arms(element: &Element, frame: Frame) -> Option<[Arm<'_>; 2]> {
    let wall = joining_wall(element)?;
    let (line, length) = (wall.centre_line(), wall.length());
    let arm = |corner, away, rises| Arm {
        element,
        rises,
        is_glazing: wall.mullions.is_some(),
        corner: frame.to_world(corner),
        away: frame.turn(away),
        half_thickness: wall.thickness.0 / 2.0,
        deepest_cut: (length.0 / 2.0).min(if line.is_straight() { f64::MAX } else { DEEPEST_CUT_IN_A_CURVE }),
    };
    Some([
        arm(wall.start, line.direction_at(Metres::ZERO), (0.0, 0.0)),
        arm(wall.end, -line.direction_at(length), (wall.bottom_rise.0, wall.top_rise.0)),
    ])
}

impl<'a> Junctions<'a> {
    /// Each element comes with the frame that takes it into its owner's coordinates.
    pub fn of(elements: impl Iterator<Item = (&'a Element, Frame)>) -> Self {
        let mut junctions = Self::default();
        for arm in elements.filter_map(|(element, frame)| arms(element, frame)).flatten() {
            junctions.0.entry(arm.key()).or_default().push(arm);
        }
        junctions
    }

    /// The junctions at a wall's start and at its end.
    pub fn of_wall(&self, element: &'a Element, frame: Frame) -> Option<[Junction<'a>; 2]> {
        Some(arms(element, frame)?.map(|own| {
            let arms = self.0.get(&own.key()).filter(|arms| arms.len() <= MOST_ARMS);
            // The wall itself, and any drawn on top of it, leave the same way.
            let others = arms.into_iter().flatten().filter(|arm| arm.away.dot(own.away) < 0.9999);
            Junction { own, others: others.copied().collect() }
        }))
    }
}

impl Junction<'_> {
    /// The wall's end, as seen leaving the junction. `covers` says whether one wall is at least as tall
    /// as another; a wall is fitted only to those that cover it, or the cut would show above them.
    pub fn wall_end(&self, covers: impl Fn(&Arm, &Arm) -> bool) -> WallEnd {
        let neighbours = self.others.iter().filter(|other| covers(other, &self.own));
        let turns = neighbours.map(|other| (self.own.away.angle_to(other.away).rem_euclid(TAU), other));
        let order = |one: &(f64, &Arm), other: &(f64, &Arm)| one.0.total_cmp(&other.0);
        let (Some(left), Some(right)) = (turns.clone().min_by(order), turns.max_by(order)) else {
            return WallEnd::default();
        };
        let side = |angle, other: &Arm| self.own.left_side(angle, other, covers(&self.own, other));
        WallEnd {
            left: side(left.0, left.1),
            right: side(TAU - right.0, right.1).scaled(DVec2::new(1.0, -1.0)),
            joined: true,
        }
    }
}

impl Arm<'_> {
    fn key(&self) -> (Owner, I64Vec2) {
        (self.element.owner, (self.corner * 1000.0).round().as_i64vec2())
    }

    /// The end of its left side, when the next wall is `angle` radians round to the left. If `shared`,
    /// that wall fills its own half of an outside corner.
    fn left_side(&self, angle: f64, other: &Arm, shared: bool) -> SideEnd {
        let ((sin, cos), half, other_half) = (angle.sin_cos(), self.half_thickness, other.half_thickness);
        if sin.abs() < 1e-4 {
            return SideEnd::default();
        }
        // Where the two sides cross, measured along each wall.
        let (along, along_other) = ((other_half + half * cos) / sin, (half + other_half * cos) / sin);
        // Otherwise the thinner wall's side meets the thicker one's end, and not its side.
        let sides_meet = half.max(other_half) * cos.abs() <= half.min(other_half) + 1e-9;
        let mitre = SideEnd { run_on: tidy(-along), via: None };
        if angle < PI {
            let has_room = along.max(other_half * sin) <= self.deepest_cut
                && along_other.max(half * sin) <= other.deepest_cut;
            return if sides_meet && has_room { mitre } else { SideEnd::default() };
        }
        let (own_corner, other_corner) = (DVec2::Y * half, DVec2::new(sin, -cos) * other_half);
        if sides_meet && (-along).max(-along_other) <= MITRE_LIMIT * half.max(other_half) {
            SideEnd { via: (!shared).then(|| tidy_point(other_corner)), ..mitre }
        } else {
            let reached = if shared { own_corner.midpoint(other_corner) } else { other_corner };
            SideEnd { run_on: 0.0, via: Some(tidy_point(reached)) }
        }
    }
}

impl WallEnd {
    /// The same end, as seen by a wall that arrives at the junction.
    pub fn reversed(self) -> Self {
        let [left, right] = [self.right, self.left].map(|side| side.scaled(DVec2::NEG_ONE));
        Self { left, right, ..self }
    }
}

impl SideEnd {
    fn scaled(self, signs: DVec2) -> Self {
        Self { via: self.via.map(|via| via * signs), ..self }
    }
}
