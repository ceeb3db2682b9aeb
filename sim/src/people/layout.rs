//! The walkable space of a floor, shared by every floor that is drawn the same.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::furnishings::Furnishings;
use super::space::{WalkableRegion, segments_cross};
use super::survey::{Feature, Part, STEP};
use super::zones::{PathPart, Zones};
use crate::building::{Building, Curve, DoorKind, Filling, FreeFaces, Object, Owner, Shape, Wall, WellKind};
use crate::geometry::polygon::{self, Region};
use crate::units::Metres;

/// How far the middle of a person keeps from what is in their way.
pub(super) const CLEARANCE: f64 = 0.2;
/// How far from a door's wall someone stands to use it.
const DOORSTEP: f64 = 0.5;
/// Further than any building reaches.
const FURTHEST: f64 = 100_000.0;
/// The height at which free faces are cut to see what is in the way.
const WAIST: f64 = 1.0;

/// What has been worked out between pairs of points.
type Cache<T> = RwLock<FxHashMap<[u64; 4], Option<Arc<[T]>>>>;

fn cached<T>(
    cache: &Cache<T>,
    from: DVec2,
    to: DVec2,
    make: impl FnOnce() -> Option<Vec<T>>,
) -> Option<Arc<[T]>> {
    let key = [from.x, from.y, to.x, to.y].map(f64::to_bits);
    if let Some(known) = cache.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
        return known.clone();
    }
    let made: Option<Arc<[T]>> = make().map(Arc::from);
    cache.write().unwrap_or_else(PoisonError::into_inner).insert(key, made.clone());
    made
}

/// An opening in a wall that people fit through.
#[derive(Clone, Debug)]
pub(super) struct WallDoor {
    /// The wall's index among the surveyed parts, and the opening's in the wall.
    pub key: (usize, usize),
    /// The wall, or the well or the copy of a component that has it.
    pub wall: Object,
    /// Its own name, which may be empty.
    pub name: String,
    /// `None` for an open hole.
    pub kind: Option<DoorKind>,
    pub width: Metres,
    /// Its middle.
    pub at: DVec2,
    /// From there to one side of it.
    pub step: DVec2,
    /// The way out of the building, if it is an outside door of an entrance floor.
    pub outward: Option<DVec2>,
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    pub regions: Vec<WalkableRegion>,
    /// Where people could come in from outside, through a door if there is one.
    pub entry_points: Vec<DVec2>,
    pub doors: Vec<WallDoor>,
    /// The footprints of its stairwells.
    pub stairwells: Vec<Vec<DVec2>>,
    /// What there is to stand on, whatever stands on it.
    ground: Vec<Region>,
    wall_lines: Vec<(DVec2, DVec2)>,
    /// Walls and columns, grown by the clearance.
    solids: Vec<(Object, Owner, Vec<DVec2>)>,
    pub furnishings: Furnishings,
    /// Worked out when crowds first need them.
    zones: OnceLock<Zones>,
    paths: Cache<DVec2>,
    split_paths: Cache<PathPart>,
}

/// Collects what a layout is made from, in the building's coordinates.
#[derive(Default)]
struct LayoutBuilder {
    /// The building's slabs, which wells cut.
    slabs: Vec<Region>,
    voids: Vec<Region>,
    /// Stair landings and thresholds, which they do not.
    landings: Vec<Region>,
    obstacles: Vec<Region>,
    furniture: Vec<Region>,
    solids: Vec<(Object, Owner, Vec<DVec2>)>,
    wall_lines: Vec<(DVec2, DVec2)>,
    doors: Vec<WallDoor>,
    stairwells: Vec<Vec<DVec2>>,
}

/// The rectangle that reaches this far beyond each end of a segment, and to each side.
fn around(from: DVec2, to: DVec2, beyond: f64, aside: f64) -> Vec<DVec2> {
    let along = (to - from).normalize_or(DVec2::X);
    let (from, to, left) = (from - along * beyond, to + along * beyond, along.perp() * aside);
    vec![from - left, to - left, to + left, from + left]
}

impl LayoutBuilder {
    fn add(&mut self, building: &Building, parts: &[Part], feature: &Feature) {
        let placed = |part: &Part, corners: &[DVec2]| -> Vec<_> {
            corners.iter().map(|&corner| part.frame.to_world(corner)).collect()
        };
        match *feature {
            Feature::Ground(index) => {
                let part = &parts[index];
                let Some(slab) = part.element.shape.slab() else { return };
                let ground = if part.is_cut_by_wells() { &mut self.slabs } else { &mut self.landings };
                let mut region = Region::of(&placed(part, &slab.outline));
                for hole in &slab.holes {
                    region.holes.push(Region::of(&placed(part, hole)).outline.into_iter().rev().collect());
                }
                ground.push(region);
            }
            Feature::Solid(index) => {
                let part = &parts[index];
                if let Owner::Well(id) = part.element.owner {
                    let stairwell = building.wells.get(id).filter(|well| well.kind == WellKind::Stairwell);
                    self.stairwells.extend(stairwell.map(|well| well.footprint()));
                }
                if let Shape::Railing(railing) = &part.element.shape {
                    for ends in placed(part, &railing.line()).windows(2) {
                        self.add_solid(part, around(ends[0], ends[1], CLEARANCE, CLEARANCE));
                    }
                    return;
                }
                let outline = placed(part, &part.element.shape.footprint());
                let middle = outline.iter().sum::<DVec2>() / outline.len().max(1) as f64;
                let grown = outline.iter().map(|&at| at + (at - middle).normalize_or_zero() * CLEARANCE);
                self.add_solid(part, grown.collect());
            }
            Feature::Furniture(index) => {
                let part = &parts[index];
                let Shape::Furniture(piece) = &part.element.shape else { return };
                let outline =
                    piece.obstacle().map(|outline| placed(part, &polygon::grown(&outline, CLEARANCE)));
                self.furniture.extend(outline.as_deref().map(Region::of));
            }
            Feature::Wall(index, ref doors) => {
                if let Shape::Wall(wall) = &parts[index].element.shape {
                    self.add_wall(index, &parts[index], wall, doors);
                }
            }
            Feature::Faces(index, millimetres) => {
                if let Shape::Faces(free) = &parts[index].element.shape {
                    self.add_faces(&parts[index], free, millimetres as f64 / 1e3);
                }
            }
            Feature::Shaft(id) => {
                self.obstacles.extend(building.wells.get(id).map(|well| Region::of(&well.outside(CLEARANCE))))
            }
            Feature::Void(id) => {
                let footprint = building.wells.get(id).map(|well| well.footprint());
                self.voids.extend(footprint.as_deref().map(Region::of));
                self.stairwells.extend(footprint);
            }
        }
    }

    fn add_solid(&mut self, part: &Part, outline: Vec<DVec2>) {
        self.obstacles.push(Region::of(&outline));
        self.solids.push((part.object, part.element.owner, outline));
    }

    fn add_wall(&mut self, index: usize, part: &Part, wall: &Wall, doors: &[usize]) {
        let line = Curve::new(part.frame.to_world(wall.start), part.frame.to_world(wall.end), wall.curve);
        let (length, half) = (wall.length().0, wall.thickness.0.abs() / 2.0);
        let at = |distance: f64| line.point_at(Metres(distance));
        let openings = doors.iter().map(|&index| &wall.openings[index]);
        let gaps: Vec<_> =
            openings.map(|door| (door.at.0 - door.width.0 / 2.0, door.at.0 + door.width.0 / 2.0)).collect();

        for (&(from, to), &opening) in gaps.iter().zip(doors) {
            self.landings.push(Region::of(&around(at(from), at(to), 0.0, half + CLEARANCE)));
            let door =
                if let Filling::Door(door) = &wall.openings[opening].filling { Some(door) } else { None };
            self.doors.push(WallDoor {
                key: (index, opening),
                wall: part.object,
                name: door.map(|door| door.name.clone()).unwrap_or_default(),
                kind: door.map(|door| door.kind),
                width: wall.openings[opening].width,
                at: at(from.midpoint(to)),
                step: line.direction_at(Metres(from.midpoint(to))).perp() * (half + DOORSTEP),
                outward: None,
            });
        }
        self.wall_lines.extend(line.points().zip(line.points().skip(1)));
        if !wall.has_sides() {
            for [from, to] in wall.drawn_ends().map(|ends| ends.map(|at| part.frame.to_world(at))) {
                self.add_solid(part, around(from, to, CLEARANCE, CLEARANCE));
            }
            return;
        }
        let solid = polygon::remainder((0.0, length), gaps.into_iter());
        for (from, to) in solid.into_iter().filter(|(from, to)| to - from > 1e-3) {
            let [from, to, aside] = [from - CLEARANCE, to + CLEARANCE, half + CLEARANCE].map(Metres);
            self.add_solid(part, line.band(from, to, aside));
        }
    }

    fn add_faces(&mut self, part: &Part, free: &FreeFaces, base: f64) {
        for face in &free.faces {
            let place = |corner: &DVec3| part.frame.to_world(corner.truncate()).extend(corner.z + base);
            let corners: Vec<_> = face.corners.iter().map(place).collect();
            if corners.iter().all(|corner| corner.z.abs() <= STEP) {
                let flat: Vec<_> = corners.iter().map(|corner| corner.truncate()).collect();
                self.slabs.push(Region::of(&flat));
                continue;
            }
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let cuts: Vec<_> = edges
                .filter(|(a, b)| (a.z > WAIST) != (b.z > WAIST))
                .map(|(a, b)| a.lerp(*b, (WAIST - a.z) / (b.z - a.z)).truncate())
                .collect();
            if let [from, to] = cuts[..] {
                self.add_solid(part, around(from, to, CLEARANCE, CLEARANCE));
            }
        }
    }

    fn ground(&self) -> Vec<Region> {
        let mut ground = polygon::difference(&self.slabs, &self.voids);
        ground.extend_from_slice(&self.landings);
        ground
    }

    /// Doors that open on to nothing, or else those with open air before them, or else open edges.
    fn entry_points(&self, walkable: impl Fn(DVec2) -> bool) -> Vec<DVec2> {
        let faces = self.doors.iter().flat_map(|door| [(door.at, door.step), (door.at, -door.step)]);
        let in_the_open = |&(at, step): &(DVec2, DVec2)| {
            let ray = (at + step, at + step.normalize() * FURTHEST);
            walkable(at) && !self.wall_lines.iter().any(|&wall| segments_cross(wall, ray))
        };
        let (plazas, edges): (Vec<_>, Vec<_>) =
            faces.filter(in_the_open).partition(|&(at, step)| walkable(at + step));
        if !edges.is_empty() {
            return edges.into_iter().map(|(at, _)| at).collect();
        }
        if !plazas.is_empty() {
            return plazas.into_iter().map(|(at, step)| at + step).collect();
        }
        let edges = self.slabs.iter().flat_map(|slab| polygon::edges(&slab.outline));
        let middles = edges.map(|(a, b)| (a.midpoint(b), (a - b).normalize_or(DVec2::X).perp() * 0.05));
        let open = middles.filter(|&(at, out)| !walkable(at + out) && in_the_open(&(at - out, out)));
        open.map(|(at, out)| at - out).collect()
    }
}

impl Layout {
    pub fn new(building: &Building, parts: &[Part], features: &[Feature], is_entrance: bool) -> Self {
        let mut plan = LayoutBuilder::default();
        features.iter().for_each(|feature| plan.add(building, parts, feature));
        let ground = plan.ground();
        let regions = polygon::difference(&ground, &plan.obstacles).into_iter().map(WalkableRegion::new);
        let mut layout = Self { regions: regions.collect(), ground, ..Self::default() };
        if is_entrance {
            layout.entry_points = plan.entry_points(|point| layout.region_at(point).is_some());
        }
        let LayoutBuilder { solids, wall_lines, mut doors, stairwells, furniture, .. } = plan;
        let furnishings = Furnishings::new(furniture, layout.regions.len());
        let layout = Self { solids, wall_lines, stairwells, furnishings, ..layout };
        if is_entrance {
            doors.iter_mut().for_each(|door| door.outward = layout.way_out(door));
        }
        Self { doors, ..layout }
    }

    /// The side of a door that is outdoors: one with no floor and some sky, or else with far more sky.
    fn way_out(&self, door: &WallDoor) -> Option<DVec2> {
        let open_directions = |step: DVec2| {
            let turns = [-60.0, -40.0, -20.0, 0.0, 20.0, 40.0, 60.0].map(f64::to_radians);
            let turned = turns.map(|turn| DVec2::from_angle(turn).rotate(step));
            turned.into_iter().filter(|&direction| self.is_open_towards(door.at + step, direction)).count()
        };
        self.region_at(door.at)?;
        let is_outdoors = |&step: &DVec2| match self.has_ground_at(door.at + step) {
            true => open_directions(step) >= 3 && open_directions(-step) < 3,
            false => self.has_ground_at(door.at - step) && open_directions(step) > 0,
        };
        let mut sides = [door.step, -door.step];
        sides.sort_by_key(|&step| self.has_ground_at(door.at + step));
        sides.into_iter().find(is_outdoors).map(DVec2::normalize)
    }

    /// Whether no wall stands anywhere in this direction.
    pub fn is_open_towards(&self, from: DVec2, direction: DVec2) -> bool {
        !self.has_wall_between(from, from + direction.normalize_or(DVec2::X) * FURTHEST)
    }

    /// A wall's doors count as part of it.
    pub fn has_wall_between(&self, from: DVec2, to: DVec2) -> bool {
        self.wall_lines.iter().any(|&wall| segments_cross(wall, (from, to)))
    }

    pub fn has_ground_at(&self, point: DVec2) -> bool {
        self.ground.iter().any(|region| region.contains(point))
    }

    pub fn zones(&self) -> &Zones {
        self.zones.get_or_init(|| Zones::new(self))
    }

    pub fn region_at(&self, point: DVec2) -> Option<usize> {
        self.regions.iter().position(|region| region.contains(point))
    }

    /// What stands across a segment, leaving out what this owner has.
    pub fn blocker(&self, from: DVec2, to: DVec2, except: Owner) -> Option<Object> {
        let mut solids = self.solids.iter().filter(|(_, owner, _)| *owner != except);
        solids
            .find(|(.., outline)| polygon::edges(outline).any(|side| segments_cross(side, (from, to))))
            .map(|solid| solid.0)
    }

    /// The way between two points of a region.
    pub fn path(&self, region: usize, from: DVec2, to: DVec2) -> Option<Arc<[DVec2]>> {
        cached(&self.paths, from, to, || self.furnishings.path((region, &self.regions[region]), from, to))
    }

    /// The same way, cut at each gate.
    pub fn split_path(&self, region: usize, from: DVec2, to: DVec2) -> Option<Arc<[PathPart]>> {
        cached(&self.split_paths, from, to, || {
            let path = self.furnishings.path((region, &self.regions[region]), from, to)?;
            Some(self.zones().split(&if path.len() < 2 { vec![from, to] } else { path }))
        })
    }
}
