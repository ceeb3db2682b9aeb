//! Walking, falling, riding and flying.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};

use super::clicking::door_lock;
use super::doors::{DoorKey, Doors};
use super::pose::Pose;
use super::space::{BoundingBox, Space, meets_triangle, normal_of, triangles};
use super::triggers::Noticed;
use crate::building::{Building, CarId, DoorKind, Owner, Shape, Viewpoint};
use crate::geometry::polygon;
use crate::traffic::{Action, CarState, Controls};
use crate::units::{Degrees, Metres, Seconds};

const EYE_HEIGHT: f64 = 1.6;
const RADIUS: f64 = 0.2;
/// Anything lower is stepped on to.
const STEP: f64 = 0.45;
const WALKING_SPEED: f64 = 2.0;
const FLYING_SPEED: f64 = 8.0;
const HURRY: f64 = 2.5;
const GRAVITY: f64 = 9.81;
const FASTEST_FALL: f64 = 20.0;
/// Short enough that no move carries the body through a wall or a floor.
const TICK: f64 = 1.0 / 60.0;
/// A longer frame is cut short rather than walked through blind.
const LONGEST_FRAME: f64 = 0.25;
/// A smaller correction is rounding error, and would keep someone at rest trembling.
const NOISE: f64 = 1e-4;

/// What the walker is trying to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// To the right, forwards and upwards, each from −1 to 1. Only a flier goes upwards.
    pub motion: DVec3,
    /// Whether to run.
    pub hurry: bool,
}

impl Intent {
    /// To go this way.
    pub fn new(motion: DVec3, hurry: bool) -> Self {
        Self { motion, hurry }
    }
}

/// Someone in the first person.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// The point that they stand on.
    pub feet: DVec3,
    /// The way they face.
    pub heading: Degrees,
    /// How far they look up.
    pub pitch: Degrees,
    /// Whether they are free of gravity and walls.
    pub flying: bool,
    /// The doors that they have moved.
    pub doors: Doors,
    falling_speed: f64,
    /// What they ride on, and its height when last seen.
    carrier: Option<(Owner, Metres)>,
    /// The velocity of the escalator or walkway under them.
    drift: DVec2,
    holding: Option<CarId>,
    /// As they were when last observed.
    pub(super) controls: Arc<Controls>,
    pub(super) noticed: Noticed,
}

/// A triangle near the walker.
struct Triangle {
    corners: [Vec3; 3],
    is_level: bool,
    owner: Owner,
    drift: DVec2,
}

impl Walker {
    /// Someone with their eye at a viewpoint. They drop to whatever is below.
    pub fn new(viewpoint: Viewpoint) -> Self {
        Self {
            feet: viewpoint.eye - DVec3::Z * EYE_HEIGHT,
            heading: viewpoint.heading,
            pitch: viewpoint.pitch,
            flying: false,
            doors: Doors::default(),
            falling_speed: 0.0,
            carrier: None,
            drift: DVec2::ZERO,
            holding: None,
            controls: Arc::default(),
            noticed: Noticed::default(),
        }
    }

    /// Someone standing on a point.
    pub fn standing_on(point: DVec3, heading: Degrees) -> Self {
        Self::new(Viewpoint::new(point + DVec3::Z * EYE_HEIGHT, heading))
    }

    /// Someone at the building's start, or else on the ground in front of it.
    pub fn at_start(space: &Space) -> Self {
        space.scene().building().settings.start.map(Self::new).unwrap_or_else(|| {
            let (low, high) = space.scene().bounds().unwrap_or_default();
            Self::standing_on(DVec3::new(low.x.midpoint(high.x), low.y - 8.0, 0.0), Degrees(90.0))
        })
    }

    /// Their eye, and the way they look.
    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint { pitch: self.pitch, ..Viewpoint::new(self.feet + DVec3::Z * EYE_HEIGHT, self.heading) }
    }

    /// Turns their head.
    pub fn turn(&mut self, left: Degrees, up: Degrees) {
        self.heading = Degrees((self.heading + left).0.rem_euclid(360.0));
        self.pitch = Degrees((self.pitch + up).0.clamp(-85.0, 85.0));
    }

    /// The car that they stand in or on.
    pub fn car(&self) -> Option<CarId> {
        self.carrier.and_then(|(owner, _)| owner.car())
    }

    /// The car whose doors they are keeping open.
    pub fn holding(&self) -> Option<CarId> {
        self.holding
    }

    /// Puts their eye somewhere else at once.
    pub(super) fn put_eye_at(&mut self, eye: DVec3) {
        (self.feet, self.carrier, self.falling_speed) = (eye - DVec3::Z * EYE_HEIGHT, None, 0.0);
    }

    /// Lets time pass, with the cars as they are at the end of it. Returns what the simulation must
    /// be told: that a doorway is now held, or free.
    pub fn advance(
        &mut self,
        space: &Space,
        cars: &[CarState],
        intent: Intent,
        elapsed: Seconds,
    ) -> Vec<Action> {
        let (building, elapsed) = (space.scene().building(), elapsed.0.clamp(0.0, LONGEST_FRAME));
        self.doors.advance(Seconds(elapsed));
        let pace = if intent.hurry { HURRY } else { 1.0 };
        let forward = self.heading.direction();
        let level = (forward * intent.motion.y - forward.perp() * intent.motion.x).clamp_length_max(1.0);
        if self.flying {
            let (rise, run) = self.pitch.0.to_radians().sin_cos();
            let velocity = (level - forward * intent.motion.y * (1.0 - run))
                .extend(intent.motion.z + intent.motion.y * rise);
            self.feet += velocity * FLYING_SPEED * pace * elapsed;
            (self.carrier, self.falling_speed) = (None, 0.0);
        } else {
            self.walk(space, cars, level * WALKING_SPEED * pace, elapsed);
        }
        let holding = cars.iter().find(|car| self.is_in_doorway(building, car)).map(|state| state.car);
        let held = std::mem::replace(&mut self.holding, holding);
        let changes = [(held, false), (holding, true)].into_iter().filter(|_| held != holding);
        changes.filter_map(|(car, held)| Some(Action::HoldDoorway { car: car?, held })).collect()
    }

    fn walk(&mut self, space: &Space, cars: &[CarState], velocity: DVec2, elapsed: f64) {
        let building = space.scene().building();
        let height_of = |owner, doors: &Doors| Pose::new(cars, doors).height(building, owner);
        // A moving car takes its passenger along, and the floors that it passes do not touch them.
        let mut enclosed_by = None;
        if let Some((owner, was)) = self.carrier {
            let rise = height_of(owner, &self.doors) - was;
            self.feet.z += rise.0;
            enclosed_by = (rise != Metres::ZERO).then_some(owner);
        }
        let reach = RADIUS + 0.3 + (velocity.length() + self.drift.length()) * elapsed;
        let mut nearby = self.triangles_within(space, cars, reach, self.falling_speed * elapsed + 1.0);
        nearby.retain(|triangle| enclosed_by.is_none_or(|owner| triangle.owner == owner));
        let ticks = (elapsed / TICK).ceil().max(1.0);
        for _ in 0..ticks as u32 {
            let tick = elapsed / ticks;
            self.feet += ((velocity + self.drift) * tick).extend(0.0);
            self.keep_clear_of(&nearby);
            let support = self.follow_ground(&nearby, tick);
            self.drift = support.map_or(DVec2::ZERO, |triangle| triangle.drift);
            let carrier = support.map(|triangle| triangle.owner).filter(|owner| owner.travels());
            self.carrier = carrier.map(|owner| (owner, height_of(owner, &self.doors)));
        }
        self.stand_on_land(space, cars);
    }

    /// Collects what could be touched, and sets off the doors that open by themselves.
    fn triangles_within(&mut self, space: &Space, cars: &[CarState], reach: f64, drop: f64) -> Vec<Triangle> {
        let (feet, reach) = (self.feet.as_vec3(), reach as f32);
        let within = BoundingBox {
            low: feet - Vec3::new(reach, reach, drop as f32 + reach),
            high: feet + Vec3::new(reach, reach, EYE_HEIGHT as f32 + reach),
        };
        let (mut nearby, mut automatic) = (Vec::new(), Vec::new());
        space.near(&Pose::new(cars, &self.doors), within, |placed| {
            let (element, door) =
                (&placed.piece.element, DoorKey::of(placed.piece, placed.floor, placed.surface));
            let moved =
                triangles(placed.surface).map(|corners| corners.map(|at| placed.place.transform_point3(at)));
            if let Some(door) = door.filter(|door| door.kind() != DoorKind::Swing)
                && moved.clone().flatten().any(|corner| corner.distance(feet) < 2.2)
            {
                let (lock, side) = door_lock(placed.piece, placed.surface, self.feet);
                automatic.extend((!self.controls.is_locked(door.id(), lock, side)).then_some(door));
            }
            // A leaf that swings towards someone would sweep them behind it.
            if door.is_some_and(|door| door.kind() == DoorKind::Revolving || self.doors.is_open(door)) {
                return;
            }
            let drift = match &element.shape {
                Shape::Fixture(_) => return,
                Shape::Escalator(belt) | Shape::Walkway(belt) => {
                    let switched =
                        |on| self.controls.conveyor(placed.piece.object, on, belt, Seconds::ZERO).0;
                    let speed = placed.floor.map_or(belt.speed, switched).0;
                    placed.piece.frame.turn((belt.end - belt.start).normalize_or_zero())
                        * speed.clamp(-5.0, 5.0)
                }
                _ => DVec2::ZERO,
            };
            let near = moved.filter(|&[a, b, c]| {
                within.meets(BoundingBox { low: a.min(b).min(c), high: a.max(b).max(c) })
            });
            nearby.extend(near.map(|corners| Triangle {
                corners,
                is_level: normal_of(corners).z.abs() > 0.6,
                owner: element.owner,
                drift,
            }));
        });
        automatic.into_iter().for_each(|door| self.doors.set_open(door, true));
        nearby
    }

    /// Pushes the body, an upright cylinder from knee to eye, out of anything steep.
    fn keep_clear_of(&mut self, nearby: &[Triangle]) {
        let (knee, crown) = (self.feet.z + STEP, self.feet.z + EYE_HEIGHT + 0.05);
        let outlines: Vec<_> = nearby
            .iter()
            .filter(|triangle| !triangle.is_level)
            .map(|triangle| slice_between(triangle.corners, knee, crown))
            .collect();
        // Twice, as leaving one wall of a corner can enter the other.
        for (from, to) in
            [&outlines, &outlines].into_iter().flatten().flat_map(|outline| polygon::edges(outline))
        {
            let here = self.feet.truncate();
            let away = here - polygon::nearest_on_segment(from, to, here);
            let overlap = RADIUS - away.length();
            if overlap > NOISE {
                self.feet += (away.normalize_or_zero() * overlap).extend(0.0);
            }
        }
    }

    /// Steps up, steps down or falls, and returns what is then underfoot.
    fn follow_ground<'a>(&mut self, nearby: &'a [Triangle], tick: f64) -> Option<&'a Triangle> {
        // A foot is wider than the gap between a landing and a car.
        let soles = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let knees = soles.map(|sole| (self.feet + (sole * RADIUS * 0.8).extend(STEP)).as_vec3());
        let depths = nearby.iter().filter(|triangle| triangle.is_level).filter_map(|triangle| {
            let depth = knees
                .iter()
                .filter_map(|&knee| meets_triangle(knee, Vec3::NEG_Z, triangle.corners))
                .reduce(f32::min)?;
            Some((f64::from(depth) - STEP, triangle))
        });
        // Of two floors that are level with each other, the car's counts.
        let rank =
            |(depth, triangle): &(f64, &Triangle)| depth - if triangle.owner.travels() { 0.03 } else { 0.0 };
        let below = depths.min_by(|one, other| rank(one).total_cmp(&rank(other)));
        let snap = if self.falling_speed == 0.0 { STEP } else { 0.0 };
        self.falling_speed = (self.falling_speed + GRAVITY * tick).min(FASTEST_FALL);
        let fall = self.falling_speed * tick;
        let landed = below.filter(|(depth, _)| *depth <= fall.max(snap));
        let drop = landed.map_or(fall, |(depth, _)| depth);
        if drop.abs() > NOISE {
            self.feet.z -= drop;
        }
        if landed.is_some() {
            self.falling_speed = 0.0;
        }
        landed.map(|(_, triangle)| triangle)
    }

    /// Where nothing is built below, the land is at height 0.
    fn stand_on_land(&mut self, space: &Space, cars: &[CarState]) {
        if self.falling_speed > 0.0 && self.feet.z < 0.0 {
            let down = (self.feet + DVec3::Z * STEP, DVec3::NEG_Z);
            if space.cast(&Pose::new(cars, &self.doors), down, Metres(1000.0), |_| true).is_none() {
                (self.feet.z, self.falling_speed) = (0.0, 0.0);
            }
        }
    }

    /// Whether nothing but their own will is moving them.
    pub fn is_steady(&self) -> bool {
        self.falling_speed == 0.0 && self.drift == DVec2::ZERO
    }

    fn is_in_doorway(&self, building: &Building, state: &CarState) -> bool {
        let Some(car) = building.cars.get(state.car) else { return false };
        let here = building.car_frame(state.car).to_local(self.feet.truncate());
        let level =
            car.decks.iter().zip(&state.decks).filter(|(_, now)| (now.height.0 - self.feet.z).abs() < 1.0);
        level.flat_map(|(deck, now)| deck.doors.iter().zip(&now.doors)).any(|(door, &openness)| {
            let offset = here - car.doorway(door);
            openness > 0.0
                && offset.dot(door.side.along()).abs() < door.width.0 / 2.0
                && (-door.reach.0 - RADIUS * 0.6..RADIUS * 0.9).contains(&offset.dot(door.side.outward()))
        })
    }
}

/// The part of a triangle between two heights, in plan.
fn slice_between(corners: [Vec3; 3], bottom: f64, top: f64) -> Vec<DVec2> {
    let mut outline = Vec::new();
    for side in 0..3 {
        let (from, to) = (corners[side].as_dvec3(), corners[(side + 1) % 3].as_dvec3());
        if from.z.max(to.z) >= bottom && from.z.min(to.z) <= top {
            let at = |end: DVec3| match end.z.clamp(bottom, top) {
                height if height == end.z => end.truncate(),
                height => from.lerp(to, (height - from.z) / (to.z - from.z)).truncate(),
            };
            outline.extend([at(from), at(to)]);
        }
    }
    outline
}
