//! What a cab style adds to a bare cab and its landings: panelling, handrails, lamps and door frames.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2, DVec3};

use super::cab::WALL;
use super::{at, half_extent, owned, plain_wall};
use crate::building::{
    CabAnchor, CabLighting, CabStyle, Car, CarId, Column, DoorSet, Element, Face, Faces, Finish, FreeFace,
    FreeFaces, Handrail, Level, Owner, Placement, Shape, Side, Slab, Stock, Wall, rectangle, tidy_point,
};
use crate::polygon::remainder;
use crate::units::Metres;

/// The top of a dado, with the handrail just above it, in metres.
const DADO: f64 = 0.86;
const RAIL_HEIGHT: f64 = 0.92;
const CORNICE: f64 = 0.07;
/// The width of the frame round a door, in metres.
const FRAME: f64 = 0.07;

/// Collects the parts of one cab.
struct Cab<'a> {
    car: &'a Car,
    style: &'a CabStyle,
    parts: Vec<(&'static str, Shape)>,
}

/// `panel` is the wall that has the buttons, and the width of their plate.
pub(super) fn cab(
    id: CarId,
    car: &Car,
    deck: usize,
    style: &CabStyle,
    panel: Option<(Side, f64)>,
) -> Vec<Element> {
    let doors = &car.decks[deck].doors;
    let front = doors.first().map_or(Side::Front, |door| door.side);
    let mut cab = Cab { car, style, parts: Vec::new() };
    for &side in Side::ALL {
        let doors: Vec<_> = doors.iter().filter(|door| door.side == side).collect();
        if doors.is_empty() {
            let plate = panel.filter(|(wall, _)| *wall == side).map(|(_, width)| width);
            cab.panelled_wall(side, plate, style.mirror && side == front.opposite() && plate.is_none());
        } else {
            cab.door_wall(side, &doors);
        }
    }
    cab.floor_border();
    cab.lighting();

    let own = style.parts.iter().filter_map(|part| {
        let motion = car.anchor_frame(front, part.anchor);
        let wall = part.anchor.side(front).filter(|side| *side != front);
        let mut shape = part.shape.clone();
        shape.transform(motion);
        // It would stand in the way of a second door.
        doors.iter().all(|door| Some(door.side) != wall).then_some((part.name.as_str(), shape))
    });
    let all = cab.parts.into_iter().chain(own);
    all.map(|(name, shape)| owned(Owner::Car(id, deck), name, Placement::Fixed, shape)).collect()
}

impl CabAnchor {
    /// Its wall, in a cab whose first door is in this side.
    pub(crate) fn side(self, front: Side) -> Option<Side> {
        match self {
            Self::Middle => None,
            Self::Back => Some(front.opposite()),
            Self::Left => Some(Side::facing(-front.along())),
            Self::Right => Some(Side::facing(front.along())),
            Self::Door => Some(front),
        }
    }
}

impl Car {
    /// Takes the coordinates of a style's part to this car's.
    pub(crate) fn anchor_frame(&self, front: Side, anchor: CabAnchor) -> DAffine2 {
        let origin = anchor
            .side(front)
            .map_or(DVec2::ZERO, |side| side.outward() * half_extent(self.size, side.outward()));
        DAffine2::from_cols(front.along(), -front.outward(), origin)
    }
}

impl Cab<'_> {
    /// The point in plan this far along a wall from its middle, and this far into the cab.
    fn point(&self, side: Side, along: f64, inwards: f64) -> DVec2 {
        side.outward() * (half_extent(self.car.size, side.outward()) - inwards) + side.along() * along
    }

    /// A board on a wall. `depth` is from the wall's inner face, into the cab.
    fn board(
        &mut self,
        name: &'static str,
        side: Side,
        [along, height, depth]: [(f64, f64); 3],
        finish: Finish,
    ) {
        if along.1 - along.0 > 0.002 && height.1 - height.0 > 0.002 {
            let [start, end] =
                [along.0, along.1].map(|along| self.point(side, along, depth.0.midpoint(depth.1)));
            let wall = plain_wall(start, end, Metres(depth.1 - depth.0).tidy().0, Faces::all(finish));
            self.parts.push((name, Shape::Wall(Wall { bottom: at(height.0), top: at(height.1), ..wall })));
        }
    }

    fn panelled_wall(&mut self, side: Side, plate: Option<f64>, has_mirror: bool) {
        let (style, half, ceiling) =
            (self.style, half_extent(self.car.size, side.along()), self.car.cab_height.0);
        // Trim goes right through the wall, so that a glass cab or a cage has its frame outside too.
        let through = |proud: f64| (-WALL - proud, proud);
        let whole = (-half, half);
        self.board("Skirting", side, [whole, (0.0, style.skirting.0), through(0.012)], style.trim);
        self.board("Cornice", side, [whole, (ceiling - CORNICE, ceiling), through(0.012)], style.trim);

        let upright = (style.skirting.0, ceiling - CORNICE);
        let column = plate.map(|width| (-width / 2.0 - 0.03, width / 2.0 + 0.03));
        if let Some(column) = column {
            self.board("Panel column", side, [column, upright, (0.0, 0.003)], style.trim);
        }
        // Rails stop at the panel, whose key switches reach down past them.
        let stretches = remainder(whole, column.into_iter());
        if let Some(dado) = style.dado {
            self.board("Dado", side, [whole, (style.skirting.0, DADO), through(0.002)], dado);
            for &stretch in &stretches {
                self.board("Dado rail", side, [stretch, (DADO - 0.03, DADO), through(0.009)], style.trim);
            }
        }
        let mirror = has_mirror.then_some((-half * 0.62, half * 0.62));
        if let Some(mirror) = mirror {
            self.board(
                "Mirror",
                side,
                [mirror, (RAIL_HEIGHT + 0.08, upright.1), (0.0, 0.004)],
                Stock::Mirror.into(),
            );
        }
        if let Some(width) = style.panel_width {
            // The joints fall at the mirror's edges, and none crosses it.
            let bays =
                mirror.map_or_else(|| stretches.clone(), |mirror| remainder(whole, [mirror].into_iter()));
            for (from, to) in bays {
                let count = ((to - from) / width.0).ceil().clamp(1.0, 12.0) as u32;
                for joint in (0..=count).map(|index| from + (to - from) * f64::from(index) / f64::from(count))
                {
                    let half_joint = style.joint_width.0 / 2.0;
                    let joint = joint.max(half_joint - half).min(half - half_joint);
                    self.board(
                        "Joint",
                        side,
                        [(joint - half_joint, joint + half_joint), upright, through(0.005)],
                        style.trim,
                    );
                }
            }
        }
        match style.handrail {
            Handrail::None => {}
            Handrail::Bumpers => {
                for ((from, to), foot) in stretches.into_iter().flat_map(|it| [(it, 0.25), (it, 0.66)]) {
                    let finish = style.floor_border.unwrap_or(style.trim);
                    self.board(
                        "Bumper rail",
                        side,
                        [(from + 0.05, to - 0.05), (foot, foot + 0.14), (0.0, 0.04)],
                        finish,
                    );
                }
            }
            Handrail::Round | Handrail::Flat => {
                let long_enough = stretches.into_iter().filter(|(from, to)| to - from > 0.4);
                long_enough.for_each(|(from, to)| self.handrail(side, (from + 0.09, to - 0.09)));
            }
        }
    }

    fn handrail(&mut self, side: Side, (from, to): (f64, f64)) {
        const STAND_OFF: f64 = 0.06;
        let trim = self.style.trim;
        for bracket in [from + 0.05, to - 0.05] {
            let height = (RAIL_HEIGHT - 0.009, RAIL_HEIGHT + 0.009);
            self.board("Bracket", side, [(bracket - 0.009, bracket + 0.009), height, (0.0, STAND_OFF)], trim);
        }
        if self.style.handrail == Handrail::Flat {
            let height = (RAIL_HEIGHT - 0.04, RAIL_HEIGHT + 0.04);
            return self.board(
                "Handrail",
                side,
                [(from, to), height, (STAND_OFF - 0.006, STAND_OFF + 0.006)],
                trim,
            );
        }
        let ring = |along: f64| -> Vec<DVec3> {
            let corners = circle(DVec2::ZERO, 0.02, 10).into_iter();
            corners
                .map(|at| tidy_point(self.point(side, along, STAND_OFF + at.x)).extend(RAIL_HEIGHT + at.y))
                .collect()
        };
        self.parts.push(("Handrail", loft(&[ring(from), ring(to)], trim)));
    }

    fn door_wall(&mut self, side: Side, doors: &[&DoorSet]) {
        let (style, half, ceiling) =
            (self.style, half_extent(self.car.size, side.along()), self.car.cab_height.0);
        let span = |door: &DoorSet| ((door.offset - door.width / 2.0).0, (door.offset + door.width / 2.0).0);
        for stretch in remainder((-half, half), doors.iter().map(|door| span(door))) {
            self.board("Skirting", side, [stretch, (0.0, style.skirting.0), (0.0, 0.012)], style.trim);
        }
        for door in doors {
            let ((from, to), head) = (span(door), door.height.0);
            let outer = ((from - FRAME).max(-half), (to + FRAME).min(half));
            for jamb in [(outer.0, from), (to, outer.1)] {
                self.board("Door frame", side, [jamb, (style.skirting.0, head), (0.0, 0.005)], style.trim);
            }
            self.board("Door frame", side, [outer, (head, ceiling), (0.0, 0.005)], style.trim);
        }
    }

    fn slab(
        &mut self,
        name: &'static str,
        outline: Vec<DVec2>,
        hole: Option<Vec<DVec2>>,
        (top, thickness): (Level, f64),
        faces: Faces,
    ) {
        let slab = Slab {
            holes: hole.into_iter().collect(),
            top,
            thickness: Metres(thickness),
            faces,
            ..Slab::new(outline)
        };
        self.parts.push((name, Shape::Slab(slab)));
    }

    /// The cab's outline, this far in from its walls.
    fn inset(&self, by: f64) -> Vec<DVec2> {
        let half = (self.car.size / 2.0 - by).max(self.car.size / 8.0);
        rectangle(-half, half)
    }

    fn floor_border(&mut self) {
        if let Some(finish) = self.style.floor_border {
            let faces = Faces::default().with(Face::Top, finish);
            self.slab("Floor border", self.inset(0.0), Some(self.inset(0.14)), (at(0.002), 0.0), faces);
        }
    }

    fn lighting(&mut self) {
        let (size, trim) = (self.car.size, self.style.trim);
        let below_ceiling = |by: f64| Level::Ceiling(Metres(-by));
        let lit = || Faces::all(trim).with(Face::Bottom, Stock::Lamp);
        // The middles of the cells of a grid over a share of the ceiling, and the size of a cell.
        let grid = |pitch: f64, share: f64| {
            let counts = (size * share / pitch).round().clamp(DVec2::ONE, DVec2::splat(6.0));
            let cell = size * share / counts;
            let indices = (0..counts.x as u32)
                .flat_map(move |x| (0..counts.y as u32).map(move |y| DVec2::new(x.into(), y.into())));
            (indices.map(move |index| (index - (counts - 1.0) / 2.0) * cell), cell)
        };
        match self.style.lighting {
            CabLighting::None => {}
            CabLighting::Downlights => {
                for middle in grid(0.62, 0.9).0 {
                    self.slab(
                        "Lamp ring",
                        circle(middle, 0.075, 16),
                        None,
                        (Level::CEILING, 0.006),
                        Faces::all(trim),
                    );
                    self.slab(
                        "Downlight",
                        circle(middle, 0.055, 16),
                        None,
                        (below_ceiling(0.006), 0.002),
                        lit(),
                    );
                }
            }
            CabLighting::Luminous => {
                self.slab("Ceiling grid", self.inset(0.0), None, (Level::CEILING, 0.04), Faces::all(trim));
                let (middles, cell) = grid(0.48, 0.95);
                for middle in middles {
                    let half = cell / 2.0 - 0.015;
                    self.slab(
                        "Lit pane",
                        rectangle(middle - half, middle + half),
                        None,
                        (below_ceiling(0.04), 0.004),
                        lit(),
                    );
                }
            }
            CabLighting::Cove => {
                self.slab(
                    "Cove light",
                    self.inset(0.05),
                    Some(self.inset(0.24)),
                    (Level::CEILING, 0.004),
                    lit(),
                );
                let dropped = Faces::all(trim).with(Face::Bottom, self.car.finishes.ceiling);
                self.slab("Dropped ceiling", self.inset(0.2), None, (below_ceiling(0.005), 0.05), dropped);
                self.slab(
                    "Lamp ring",
                    circle(DVec2::ZERO, 0.17, 24),
                    None,
                    (below_ceiling(0.055), 0.012),
                    Faces::all(trim),
                );
                self.slab("Lamp", circle(DVec2::ZERO, 0.14, 24), None, (below_ceiling(0.067), 0.004), lit());
            }
            CabLighting::Bowl => {
                self.slab(
                    "Lamp ring",
                    circle(DVec2::ZERO, 0.21, 20),
                    None,
                    (Level::CEILING, 0.04),
                    Faces::all(trim),
                );
                let ring = |angle: f64| {
                    let (down, out) = angle.to_radians().sin_cos();
                    let height = self.car.cab_height.0 - 0.04 - 0.12 * down;
                    circle(DVec2::ZERO, 0.18 * out, 14).into_iter().map(|at| at.extend(height)).collect()
                };
                self.parts.push(("Lamp", loft(&[75.0, 50.0, 25.0, 0.0].map(ring), Stock::Lamp.into())));
            }
            CabLighting::Battens => {
                let along = if size.x >= size.y { DVec2::X } else { DVec2::Y };
                let half = along * size * 0.32 + along.perp().abs() * 0.06;
                for middle in [-0.24, 0.24].map(|share| along.perp() * size * share) {
                    self.slab(
                        "Batten",
                        rectangle(middle - half, middle + half),
                        None,
                        (Level::CEILING, 0.06),
                        lit(),
                    );
                }
            }
        }
    }
}

/// The frame round a landing door. `mount` is the middle of the doorway on the landing's side of the wall.
pub(super) fn entrance(door: &DoorSet, style: &CabStyle, mount: DVec2, depth: f64) -> Vec<Shape> {
    /// How far the frame stands off the wall, and into the doorway, in metres.
    const PROUD: f64 = 0.004;
    let (along, outward, half) = (door.side.along(), door.side.outward(), door.width.0 / 2.0);
    let block = |(from, to): (f64, f64), bottom: f64, top: f64| {
        let outline = rectangle(mount + along * from - outward * depth, mount + along * to + outward * PROUD);
        Shape::Column(Column {
            bottom: at(bottom),
            top: at(top),
            faces: Faces::all(style.trim),
            ..Column::new(outline)
        })
    };
    let head = door.height.0 - PROUD;
    vec![
        block((-half - FRAME, PROUD - half), 0.0, head),
        block((half - PROUD, half + FRAME), 0.0, head),
        block((-half - FRAME, half + FRAME), head, door.height.0 + 0.055),
    ]
}

/// Anticlockwise.
fn circle(middle: DVec2, radius: f64, corners: u32) -> Vec<DVec2> {
    let corner =
        |index| tidy_point(middle + DVec2::from_angle(TAU * f64::from(index) / f64::from(corners)) * radius);
    (0..corners).map(corner).collect()
}

/// A closed surface through rings of corners, each anticlockwise when seen from beyond the last.
fn loft(rings: &[Vec<DVec3>], finish: Finish) -> Shape {
    let sides = rings.windows(2).flat_map(|pair| {
        let count = pair[0].len();
        (0..count)
            .map(move |this| (this, (this + 1) % count))
            .map(|(this, next)| vec![pair[0][this], pair[0][next], pair[1][next], pair[1][this]])
    });
    let ends = rings
        .first()
        .map(|ring| ring.iter().rev().copied().collect())
        .into_iter()
        .chain(rings.last().cloned());
    Shape::Faces(FreeFaces::new(sides.chain(ends).map(|corners| FreeFace::new(corners, finish)).collect()))
}
