//! Meshes a wall: its elevation, less its openings, given a thickness.

use glam::{DVec2, DVec3};

use super::builder::Builder;
use super::layout::Setting;
use super::polygon::{self, Region};
use crate::building::{Face, Opening, Wall, rectangle};

/// How close to the edge of a wall a point counts as on it. Clipping moves points a little.
const ON_EDGE: f64 = 1e-4;

/// A wall in its setting. A point of its elevation is (distance from its start, height).
pub(super) struct Standing<'a> {
    pub wall: &'a Wall,
    pub setting: &'a Setting,
    pub length: f64,
    direction: DVec2,
}

impl<'a> Standing<'a> {
    pub fn new(wall: &'a Wall, setting: &'a Setting) -> Self {
        Self { wall, setting, length: wall.length().0, direction: wall.direction() }
    }

    /// The point in plan this far along the centre line and this far to its left.
    pub fn point(&self, along: f64, left: f64) -> DVec2 {
        self.wall.start + self.direction * along + self.direction.perp() * left
    }

    /// The point in plan on the left face, for `side` 1, or on the right, for −1. Ends are mitred.
    pub fn on_side(&self, along: f64, side: f64) -> DVec2 {
        let [start, end] = self.setting.mitres.map(|mitre| if side > 0.0 { mitre.left } else { mitre.right });
        let along = match along {
            along if along < ON_EDGE => -start,
            along if along > self.length - ON_EDGE => self.length + end,
            along => along,
        };
        self.point(along, side * self.wall.thickness.0 / 2.0)
    }

    /// The heights of its foot and head this far along.
    pub fn heights(&self, along: f64) -> (f64, f64) {
        let share = along / self.length.max(1e-9);
        let foot = self.setting.bottom + self.wall.bottom_rise.0 * share;
        let head = self.setting.top + self.wall.top_rise.0 * share;
        (foot.min(head), foot.max(head))
    }

    /// Each opening that is there, with its index and its lower and upper corners in elevation.
    pub fn openings(&self) -> impl Iterator<Item = (usize, &'a Opening, DVec2, DVec2)> + Clone {
        self.setting.openings.iter().filter_map(|&(index, floor)| {
            let opening = self.wall.openings.get(index)?;
            let size = DVec2::new(opening.width.0, opening.height.0);
            let low = DVec2::new(opening.at.0 - size.x / 2.0, floor + opening.sill.0);
            size.cmpgt(DVec2::ZERO).all().then_some((index, opening, low, low + size))
        })
    }

    fn place(&self, point: DVec2, side: f64) -> DVec3 {
        self.on_side(point.x, side).extend(point.y)
    }

    /// The face through the wall's thickness along one edge of its elevation.
    fn across(&self, from: DVec2, to: DVec2) -> [DVec3; 4] {
        [self.place(from, -1.0), self.place(from, 1.0), self.place(to, 1.0), self.place(to, -1.0)]
    }
}

pub(super) fn mesh(builder: &mut Builder, standing: &Standing) {
    let (wall, length) = (standing.wall, standing.length);
    if length < ON_EDGE || wall.faces.0.is_empty() {
        return;
    }
    let (start, end) = (standing.heights(0.0), standing.heights(length));
    let elevation = [(0.0, start.0), (length, end.0), (length, end.1), (0.0, start.1)].map(DVec2::from);
    let holes: Vec<_> =
        standing.openings().map(|(_, _, low, high)| Region::of(&rectangle(low, high))).collect();
    let mut regions = vec![Region { outline: elevation.to_vec(), holes: Vec::new() }];
    if !holes.is_empty() {
        regions = polygon::difference(&regions, &holes);
    }

    for (face, side) in [(Face::Left, 1.0), (Face::Right, -1.0)] {
        let mut whole = elevation.map(|corner| standing.place(corner, side));
        if face == Face::Left {
            whole.reverse();
        }
        builder.regions(&wall.faces, face, &whole, &regions, |point| standing.place(point, side));
    }
    if wall.thickness.0 <= 0.0 {
        return;
    }

    let boundary =
        [Face::Bottom, Face::End, Face::Top, Face::Start].into_iter().zip(polygon::edges(&elevation));
    let [start_joined, end_joined] = standing.setting.mitres.map(|mitre| mitre.joined);
    for (from, to) in regions.iter().flat_map(Region::rings).flat_map(|ring| polygon::edges(ring)) {
        let lies_on = |(a, b)| {
            [from, to].into_iter().all(|at| polygon::nearest_on_segment(a, b, at).distance(at) < ON_EDGE)
        };
        let (face, whole) =
            boundary.clone().find(|(_, edge)| lies_on(*edge)).unwrap_or((Face::Reveal, (from, to)));
        // Glass would show the faces inside a corner.
        let in_corner = (face == Face::Start && start_joined) || (face == Face::End && end_joined);
        if !(in_corner && wall.mullions.is_some()) {
            builder.part_of(
                &wall.faces,
                face,
                &standing.across(whole.0, whole.1),
                &standing.across(from, to),
            );
        }
    }

    // Where three walls meet, their mitres leave a triangle open.
    for (joined, along, head, side) in [(start_joined, 0.0, start.1, 1.0), (end_joined, length, end.1, -1.0)]
    {
        let corner =
            [standing.on_side(along, side), standing.point(along, 0.0), standing.on_side(along, -side)];
        if joined && polygon::signed_area(&corner) > 1e-6 {
            builder.polygon(&wall.faces, Face::Top, &corner.map(|at| at.extend(head)));
        }
    }
}
