//! The walkable space of a floor, shared by every floor that is drawn the same.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use glam::{DVec2, DVec3};

use super::space::{WalkableRegion, segments_cross};
use super::survey::{Feature, Part, STEP};
use crate::building::{Building, Curve, FreeFaces, Object, Owner, Shape, Wall};
use crate::geometry::polygon::{self, Region};
use crate::units::Metres;

/// How far the middle of a person keeps from what is in their way.
const CLEARANCE: f64 = 0.2;
/// How far from a door's wall someone stands to use it.
const DOORSTEP: f64 = 0.5;
/// Further than any building reaches.
const FURTHEST: f64 = 100_000.0;
/// The height at which free faces are cut to see what is in the way.
const WAIST: f64 = 1.0;

type Paths = HashMap<[u64; 4], Option<Arc<[DVec2]>>>;

#[derive(Debug, Default)]
pub(super) struct Layout {
    pub regions: Vec<WalkableRegion>,
    /// Where people could come in from outside, through a door if there is one.
    pub entry_points: Vec<DVec2>,
    /// Walls and columns, grown by the clearance.
    solids: Vec<(Object, Owner, Vec<DVec2>)>,
    paths: RwLock<Paths>,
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
    solids: Vec<(Object, Owner, Vec<DVec2>)>,
    wall_lines: Vec<(DVec2, DVec2)>,
    /// The middle of each doorway, and the step from there to one side of it.
    doors: Vec<(DVec2, DVec2)>,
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
            Feature::Wall(index, ref doors) => {
                if let Shape::Wall(wall) = &parts[index].element.shape {
                    self.add_wall(&parts[index], wall, doors);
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
                self.voids.extend(building.wells.get(id).map(|well| Region::of(&well.footprint())))
            }
        }
    }

    fn add_solid(&mut self, part: &Part, outline: Vec<DVec2>) {
        self.obstacles.push(Region::of(&outline));
        self.solids.push((part.object, part.element.owner, outline));
    }

    fn add_wall(&mut self, part: &Part, wall: &Wall, doors: &[usize]) {
        let line = Curve::new(part.frame.to_world(wall.start), part.frame.to_world(wall.end), wall.curve);
        let (length, half) = (wall.length().0, wall.thickness.0.abs() / 2.0);
        let at = |distance: f64| line.point_at(Metres(distance));
        let doors = doors.iter().map(|&index| &wall.openings[index]);
        let gaps: Vec<_> =
            doors.map(|door| (door.at.0 - door.width.0 / 2.0, door.at.0 + door.width.0 / 2.0)).collect();

        for &(from, to) in &gaps {
            self.landings.push(Region::of(&around(at(from), at(to), 0.0, half + CLEARANCE)));
            self.doors.push((
                at(from.midpoint(to)),
                line.direction_at(Metres(from.midpoint(to))).perp() * (half + DOORSTEP),
            ));
        }
        self.wall_lines.extend(line.points().zip(line.points().skip(1)));
        if wall.faces.0.is_empty() {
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

    fn regions(&self) -> Vec<WalkableRegion> {
        let mut ground = polygon::difference(&self.slabs, &self.voids);
        ground.extend_from_slice(&self.landings);
        polygon::difference(&ground, &self.obstacles).into_iter().map(WalkableRegion::new).collect()
    }

    /// Doors that open on to nothing, or else those with open air before them, or else open edges.
    fn entry_points(&self, walkable: impl Fn(DVec2) -> bool) -> Vec<DVec2> {
        let faces = self.doors.iter().flat_map(|&(at, step)| [(at, step), (at, -step)]);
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
        let mut layout = Self { regions: plan.regions(), ..Self::default() };
        if is_entrance {
            layout.entry_points = plan.entry_points(|point| layout.region_at(point).is_some());
        }
        Self { solids: plan.solids, ..layout }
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
        let key = [from.x, from.y, to.x, to.y].map(f64::to_bits);
        if let Some(known) = self.paths.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return known.clone();
        }
        let path: Option<Arc<[DVec2]>> = self.regions[region].path(from, to).map(Arc::from);
        self.paths.write().unwrap_or_else(PoisonError::into_inner).insert(key, path.clone());
        path
    }
}
