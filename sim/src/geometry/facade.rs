//! Meshes the spandrels, piers and balconies of a curtain wall, and outlines them in plan.

use glam::DVec2;

use super::builder::MeshBuilder;
use super::polygon::{Region, remainder};
use super::railing;
use super::wall::WallGeometry;
use crate::building::{Balustrade, Facade};

/// How far a spandrel stands out from the glass. It clears the mullions, and a slab drawn a little too wide.
const SPANDREL_DEPTH: f64 = 0.16;
const THINNEST_BALCONY: f64 = 0.15;
/// Keeps a balcony's floor off that of a slab that sticks out under it.
const STEP_DOWN: f64 = 0.01;

pub(super) struct FacadeGeometry<'a> {
    wall: &'a WallGeometry<'a>,
    facade: &'a Facade,
}

impl<'a> FacadeGeometry<'a> {
    pub fn of(wall: &'a WallGeometry) -> Option<Self> {
        Some(Self { wall, facade: wall.wall.cladding()? })
    }

    pub fn mesh(&self, builder: &mut MeshBuilder) {
        let (wall, Facade { spandrel, pier_depth, balcony, finish, .. }) = (self.wall, self.facade);
        let ((foot, head), below) = (wall.heights(0.0), wall.context.slab_depth);
        let holes = wall.openings().map(|(_, _, low, high)| (low, high));
        for (from, to) in self.piers() {
            let crossed = holes.clone().filter(|(low, high)| low.x < to && from < high.x);
            for (bottom, top) in
                remainder((foot - below, head), crossed.map(|(low, high)| (low.y - below, high.y)))
            {
                builder.prism(*finish, &self.strip((from, to), pier_depth.0).outline, bottom, top);
            }
        }
        let floors = std::iter::once(foot).chain(wall.context.storeys.iter().copied());
        for (storey, floor) in floors.enumerate() {
            let top = (floor + spandrel.0).min(head);
            if spandrel.0 > 0.0 {
                let crossed = holes.clone().filter(|(low, high)| low.y < top && floor < high.y);
                for stretch in remainder((0.0, wall.length), crossed.map(|(low, high)| (low.x, high.x))) {
                    builder.prism(*finish, &self.strip(stretch, SPANDREL_DEPTH).outline, floor - below, top);
                }
            }
            if balcony.0 > 0.0 && storey >= wall.context.storeys_to_ground {
                let slab = self.strip((0.0, wall.length), balcony.0);
                builder.prism(*finish, &slab.outline, floor - below.max(THINNEST_BALCONY), floor - STEP_DOWN);
                let line: Vec<_> =
                    self.railing().into_iter().map(|at| at.extend(floor - STEP_DOWN)).collect();
                railing::mesh(builder, &Balustrade::default(), &line);
            }
        }
    }

    /// The piers that no opening cuts at this height.
    pub fn piers_in_plan(&self, height: f64) -> Vec<Region> {
        let holes = self.wall.openings().filter(|(_, _, low, high)| (low.y..high.y).contains(&height));
        let is_whole =
            |&(from, to): &(f64, f64)| !holes.clone().any(|(_, _, low, high)| low.x < to && from < high.x);
        self.piers().filter(is_whole).map(|stretch| self.strip(stretch, self.facade.pier_depth.0)).collect()
    }

    /// The balcony's slab and the line of its railing, if the floor at this height has one.
    pub fn balcony_in_plan(&self, floor: f64) -> Option<(Region, Vec<DVec2>)> {
        let context = self.wall.context;
        let storey = context.storeys.iter().filter(|&&height| height < floor + 0.01).count();
        (self.facade.balcony.0 > 0.0 && storey >= context.storeys_to_ground)
            .then(|| (self.strip((0.0, self.wall.length), self.facade.balcony.0), self.railing()))
    }

    /// Where each begins and ends along the wall. Those at its ends are halves, which meet at a corner.
    fn piers(&self) -> impl Iterator<Item = (f64, f64)> {
        let (length, Facade { pier, pier_depth, .. }) = (self.wall.length, self.facade);
        let bays = self.wall.wall.mullion_bays().filter(|_| pier.0 > 0.0 && pier_depth.0 > 0.0);
        bays.into_iter().flat_map(move |bays| {
            let half = pier.0.min(length / bays) / 2.0;
            let middles = (0..=bays as u32).map(move |bay| length * f64::from(bay) / bays);
            middles.map(move |middle| ((middle - half).max(0.0), (middle + half).min(length)))
        })
    }

    /// It returns to the wall at an end that joins no other.
    fn railing(&self) -> Vec<DVec2> {
        let whole = (0.0, self.wall.length);
        let (inner, mut line) =
            (self.line(whole, 0.0), self.line(whole, (self.facade.balcony.0 - 0.05).max(0.0)));
        let [start, end] = &self.wall.context.ends;
        line.splice(..0, inner.first().filter(|_| !start.joined).copied());
        line.extend(inner.last().filter(|_| !end.joined));
        line
    }

    /// The area between a stretch of the outer face and a line this far out from it.
    fn strip(&self, stretch: (f64, f64), depth: f64) -> Region {
        let mut corners = self.line(stretch, 0.0);
        corners.extend(self.line(stretch, depth).into_iter().rev());
        Region::of(&corners)
    }

    /// A line this far out from the outer face. At a corner of the building it follows the wall's mitre.
    fn line(&self, (from, to): (f64, f64), depth: f64) -> Vec<DVec2> {
        let (wall, half) = (self.wall, self.wall.wall.thickness.0 / 2.0);
        let side = if self.facade.on_left { 1.0 } else { -1.0 };
        let [start, end] = wall.context.ends.map(|end| {
            let run_on = if self.facade.on_left { end.left.run_on } else { end.right.run_on };
            (run_on / half.max(1e-3)).clamp(-2.0, 2.0) * (half + depth)
        });
        let from = if from < 1e-6 { (-start).min(to) } else { from };
        let to = if to > wall.length - 1e-6 { (wall.length + end).max(from) } else { to };
        wall.stations(from, to).map(|along| wall.point(along, side * (half + depth))).collect()
    }
}
