//! Finds room on the plan for something that passes through several floors.

use glam::DVec2;

use crate::building::{Building, Filling, FloorSet, Opening, Shape, rectangle};
use crate::geometry::polygon;
use crate::units::Metres;

/// Places are tried this far apart, up to `REACH` steps each way.
const STEP: f64 = 0.5;
const REACH: i32 = 70;
/// The depth kept free before the doors of cars and stairwells.
const LANDING: f64 = 1.8;
const DOORSTEP: Metres = Metres(0.9);
/// Things may touch, and rounding must not make that an overlap.
const TOUCH: f64 = 1e-3;

/// An upright rectangle on the plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plot {
    pub centre: DVec2,
    /// Half its size along X and Y.
    pub half: DVec2,
}

impl Plot {
    pub fn between(corner: DVec2, opposite: DVec2) -> Self {
        Self { centre: corner.midpoint(opposite), half: (opposite - corner).abs() / 2.0 }
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.centre - other.centre).abs().cmplt(self.half + other.half - TOUCH).all()
    }

    fn is_crossed_by(self, outline: &[DVec2]) -> bool {
        let half = self.half - TOUCH;
        polygon::edges(outline).any(|(from, to)| {
            let (middle, run) = (from.midpoint(to) - self.centre, (to - from) / 2.0);
            middle.abs().cmplt(half + run.abs()).all()
                && run.perp_dot(middle).abs() <= half.dot(run.perp().abs())
        })
    }
}

struct Obstacle {
    bounds: Plot,
    outline: Vec<DVec2>,
}

impl Obstacle {
    fn new(outline: Vec<DVec2>) -> Option<Self> {
        let (low, high) = polygon::bounds(outline.iter().copied())?;
        Some(Self { bounds: Plot::between(low, high), outline })
    }

    fn blocks(&self, plot: Plot) -> bool {
        self.bounds.overlaps(plot)
            && (plot.is_crossed_by(&self.outline) || polygon::contains(&self.outline, plot.centre))
    }
}

/// What stands on some floors.
pub(crate) struct FreeSpace {
    wells: Vec<Obstacle>,
    /// Walls, columns, stairs, and the landings before doors.
    fabric: Vec<Obstacle>,
    holes: Vec<Obstacle>,
    /// Rooms that people belong in.
    occupied: Vec<Obstacle>,
    /// The floor on both sides of each door in a wall.
    doorsteps: Vec<Obstacle>,
    slabs: Vec<(FloorSet, Vec<DVec2>)>,
    floors: FloorSet,
}

impl FreeSpace {
    pub fn new(building: &Building, floors: &FloorSet) -> Self {
        Self::with_overruns(building, floors, floors)
    }

    /// For something that needs slabs on `floors`, and whose pit or overrun also takes up `reached`.
    pub fn with_overruns(building: &Building, floors: &FloorSet, reached: &FloorSet) -> Self {
        let shares = |others: &FloorSet| others.iter().any(|floor| floors.contains(floor));
        let (mut wells, mut fabric, mut slabs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut holes, mut occupied, mut doorsteps) = (Vec::new(), Vec::new(), Vec::new());
        let landing = |door: DVec2, outward: DVec2, width: f64| {
            let side = outward.perp() * width / 2.0;
            rectangle(door - side, door + side + outward * LANDING)
        };
        // A roof's hole, through which the tower above rises, is no obstacle.
        let datums = building.floors.datums(floors.first().unwrap_or_default());
        let is_walked_on = |top| datums.height(top) < datums.ceiling / 2.0;
        for well in building.wells.values() {
            if well.floors_taken(&building.floors).iter().any(|floor| reached.contains(floor)) {
                wells.push(well.outside(0.0));
            }
            if let Some(side) = well.stair_entry.filter(|_| shares(&well.floors())) {
                let corners = landing(side.outward() * well.size / 2.0, side.outward(), 1.6);
                fabric.push(corners.into_iter().map(|corner| well.frame().to_world(corner)).collect());
            }
        }
        for (id, car) in building.cars.iter() {
            for door in car.doors().filter(|door| shares(&door.serves)) {
                let corners = landing(car.doorway(door), door.side.outward(), door.width.0 + 0.6);
                fabric.push(
                    corners.into_iter().map(|corner| building.car_frame(id).to_world(corner)).collect(),
                );
            }
        }
        for (_, element) in building.all_elements() {
            let outside = element.layer.is_surroundings();
            if outside || element.owner.car().is_some() || !shares(&element.on.floors()) {
                continue;
            }
            let frame = building.frame(element.owner);
            let placed =
                |corners: &[DVec2]| corners.iter().map(|&corner| frame.to_world(corner)).collect::<Vec<_>>();
            if let Shape::Wall(wall) = &element.shape {
                let doors =
                    wall.openings.iter().filter(|opening| matches!(opening.filling, Filling::Door(_)));
                let step = |it: &Opening| {
                    let (from, to) = it.ends();
                    wall.centre_line().band(from, to, wall.thickness / 2.0 + DOORSTEP)
                };
                doorsteps.extend(doors.map(|door| placed(&step(door))));
            }
            match &element.shape {
                Shape::Room(room) if building.room_population(room) > 0.0 => {
                    occupied.push(placed(&room.outline))
                }
                Shape::Slab(slab) if is_walked_on(slab.top) => {
                    slabs.push((element.on.floors(), placed(&slab.outline)));
                    holes.extend(slab.holes.iter().map(|hole| placed(hole)));
                }
                Shape::Escalator(belt) | Shape::Walkway(belt) => {
                    let along = (belt.end - belt.start).normalize_or(DVec2::X) * LANDING;
                    let corners = element.shape.footprint();
                    let lengthened = corners.iter().map(|&corner| {
                        corner + along * along.dot(corner - belt.start.midpoint(belt.end)).signum()
                    });
                    fabric.push(placed(&lengthened.collect::<Vec<_>>()));
                }
                Shape::Wall(_) | Shape::Column(_) | Shape::Stair(_) | Shape::Ramp(_) | Shape::Railing(_) => {
                    fabric.push(placed(&element.shape.footprint()))
                }
                Shape::Slab(_)
                | Shape::Room(_)
                | Shape::Fixture(_)
                | Shape::Leaf(_)
                | Shape::Prop(_)
                | Shape::Furniture(_)
                | Shape::Reference(_)
                | Shape::Faces(_)
                | Shape::Roof(_)
                | Shape::Component(_) => {}
            }
        }
        let obstacles = |outlines: Vec<_>| outlines.into_iter().filter_map(Obstacle::new).collect();
        let [wells, fabric, holes, occupied, doorsteps] =
            [wells, fabric, holes, occupied, doorsteps].map(obstacles);
        Self { wells, fabric, holes, occupied, doorsteps, slabs, floors: floors.clone() }
    }

    /// The middle of the slabs.
    pub fn middle(&self) -> DVec2 {
        let bounds = polygon::bounds(self.slabs.iter().flat_map(|slab| slab.1.iter().copied()));
        bounds.map(|(low, high)| low.midpoint(high)).unwrap_or_default()
    }

    /// The points of a grid round a point, or round the middle of the slabs, nearest first.
    pub fn places_near(&self, near: Option<DVec2>) -> Vec<DVec2> {
        let middle = (near.unwrap_or_else(|| self.middle()) / STEP).round();
        let mut steps: Vec<_> =
            (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| (x, y))).collect();
        steps.sort_by_key(|(x, y)| x * x + y * y);
        steps.into_iter().map(|(x, y)| (middle + DVec2::new(f64::from(x), f64::from(y))) * STEP).collect()
    }

    pub fn is_clear_of_wells(&self, plot: Plot) -> bool {
        !self.wells.iter().any(|well| well.blocks(plot))
    }

    /// Whether every floor has a slab there, with nothing on it.
    pub fn is_free(&self, plot: Plot) -> bool {
        self.is_clear_of_wells(plot)
            && !self.fabric.iter().chain(&self.holes).any(|obstacle| obstacle.blocks(plot))
            && self.is_floored(plot)
    }

    /// Whether a shaft could stand there in a hall or the eye of a stair, clear of doors and of people's rooms.
    pub fn takes_shaft(&self, plot: Plot) -> bool {
        let mut obstacles = self.fabric.iter().chain(&self.occupied).chain(&self.doorsteps);
        !obstacles.any(|obstacle| obstacle.blocks(plot)) && self.is_floored(plot)
    }

    fn is_floored(&self, plot: Plot) -> bool {
        let under = self
            .slabs
            .iter()
            .filter(|(_, slab)| polygon::contains(slab, plot.centre) && !plot.is_crossed_by(slab));
        let floored: FloorSet = under.map(|(floors, _)| floors).collect();
        self.floors.iter().all(|floor| floored.contains(floor))
    }
}
