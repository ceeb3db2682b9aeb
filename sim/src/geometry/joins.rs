//! Mitres between walls that end at the same point.

use std::collections::HashMap;
use std::f64::consts::TAU;

use glam::{DVec2, I64Vec2};

use crate::building::{Element, Owner, Shape, Wall};

/// How far each side of a wall runs on past one end of its centre line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mitre {
    pub left: f64,
    pub right: f64,
    pub joined: bool,
}

/// The ends of all joining walls, by owner and by millimetre.
#[derive(Default)]
pub(super) struct Joins<'a>(HashMap<(Owner, I64Vec2), Vec<Arm<'a>>>);

/// A wall as it leaves a corner.
struct Arm<'a> {
    element: &'a Element,
    away: DVec2,
    half_thickness: f64,
}

/// More walls than this at one point make no corner worth mitring.
const MOST_ARMS: usize = 64;

/// The wall, if this element is one that is mitred.
pub(super) fn joining_wall(element: &Element) -> Option<&Wall> {
    match &element.shape {
        Shape::Wall(wall) if wall.joins && wall.thickness.0 > 0.0 && wall.start != wall.end => Some(wall),
        _ => None,
    }
}

impl<'a> Joins<'a> {
    pub fn of(elements: impl Iterator<Item = &'a Element>) -> Self {
        let mut joins = Self::default();
        for (element, wall) in elements.filter_map(|element| Some((element, joining_wall(element)?))) {
            for (corner, away) in [(wall.start, wall.direction()), (wall.end, -wall.direction())] {
                let arm = Arm { element, away, half_thickness: wall.thickness.0 / 2.0 };
                joins.0.entry(key(element.owner, corner)).or_default().push(arm);
            }
        }
        joins
    }

    /// The mitres at a wall's start and end, with those walls that `stands_beside` accepts.
    pub fn mitres(&self, element: &Element, stands_beside: impl Fn(&Element) -> bool) -> [Mitre; 2] {
        let Some(wall) = joining_wall(element) else { return Default::default() };
        let start = self.mitre(element.owner, wall, wall.start, wall.direction(), &stands_beside);
        let end = self.mitre(element.owner, wall, wall.end, -wall.direction(), &stands_beside);
        [start, Mitre { left: end.right, right: end.left, ..end }]
    }

    /// Left and right are as seen leaving the corner.
    fn mitre(
        &self,
        owner: Owner,
        wall: &Wall,
        corner: DVec2,
        away: DVec2,
        stands_beside: impl Fn(&Element) -> bool,
    ) -> Mitre {
        let arms = self.0.get(&key(owner, corner)).filter(|arms| arms.len() <= MOST_ARMS);
        // The wall itself, and any drawn on top of it, leave the same way.
        let others = arms
            .into_iter()
            .flatten()
            .filter(|arm| arm.away.dot(away) < 0.9999 && stands_beside(arm.element));
        let turns = others.map(|arm| (away.angle_to(arm.away).rem_euclid(TAU), arm.half_thickness));
        let order = |one: &(f64, f64), other: &(f64, f64)| one.0.total_cmp(&other.0);
        let (Some(left), Some(right)) = (turns.clone().min_by(order), turns.max_by(order)) else {
            return Mitre::default();
        };
        let half = wall.thickness.0 / 2.0;
        let run_on = |turn: f64, other_half: f64| {
            let limit = (4.0 * half.max(other_half)).min(wall.length().0 / 2.0);
            if turn.sin().abs() < 0.01 {
                0.0
            } else {
                (-(other_half + half * turn.cos()) / turn.sin()).clamp(-limit, limit)
            }
        };
        Mitre { left: run_on(left.0, left.1), right: run_on(TAU - right.0, right.1), joined: true }
    }
}

fn key(owner: Owner, corner: DVec2) -> (Owner, I64Vec2) {
    (owner, (corner * 1000.0).round().as_i64vec2())
}
