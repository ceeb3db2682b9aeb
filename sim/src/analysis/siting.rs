//! Finds room on the plan for a bank of cars.

use glam::DVec2;

use crate::building::{Building, FloorSet, Shape, rectangle};
use crate::geometry::polygon;

/// Places are tried this far apart, up to `REACH` steps each way.
const STEP: f64 = 0.5;
const REACH: i32 = 70;

/// A rectangle on the plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plot {
    pub centre: DVec2,
    /// Along X and Y.
    half: DVec2,
    /// Whether its length lies along Y.
    pub turned: bool,
}

impl Plot {
    fn crosses(&self, outline: &[DVec2]) -> bool {
        polygon::edges(outline).any(|(from, to)| {
            let (middle, run) = (from.midpoint(to) - self.centre, (to - from) / 2.0);
            middle.abs().cmplt(self.half + run.abs()).all()
                && run.perp_dot(middle).abs() <= self.half.dot(run.perp().abs())
        })
    }

    fn overlaps(&self, outline: &[DVec2]) -> bool {
        self.crosses(outline) || polygon::contains(outline, self.centre)
    }
}

/// What stands on some floors.
pub(super) struct Siting {
    /// Wells, and other banks, which a bank never overlaps.
    wells: Vec<Vec<DVec2>>,
    /// Walls, columns, stairs and holes.
    obstacles: Vec<Vec<DVec2>>,
    slabs: Vec<(FloorSet, Vec<DVec2>)>,
    floors: FloorSet,
}

impl Siting {
    pub fn new(building: &Building, floors: &FloorSet, taken: &[Plot]) -> Self {
        let shares = |others: &FloorSet| others.iter().any(|floor| floors.contains(floor));
        let wells =
            building.wells.values().filter(|well| shares(&well.floors())).map(|well| well.footprint());
        let banks = taken.iter().map(|plot| rectangle(plot.centre - plot.half, plot.centre + plot.half));
        let (mut obstacles, mut slabs) = (Vec::new(), Vec::new());
        for (_, element) in building.all_elements() {
            let outside = element.layer.is_surroundings();
            if outside || element.owner.car().is_some() || !shares(&element.on.floors()) {
                continue;
            }
            let frame = building.frame(element.owner);
            let placed =
                |corners: &[DVec2]| corners.iter().map(|&corner| frame.to_world(corner)).collect::<Vec<_>>();
            match &element.shape {
                Shape::Slab(slab) => {
                    slabs.push((element.on.floors(), placed(&slab.outline)));
                    obstacles.extend(slab.holes.iter().map(|hole| placed(hole)));
                }
                Shape::Wall(_)
                | Shape::Column(_)
                | Shape::Stair(_)
                | Shape::Escalator(_)
                | Shape::Walkway(_)
                | Shape::Ramp(_)
                | Shape::Railing(_) => {
                    obstacles.push(placed(&element.shape.footprint()));
                }
                Shape::Room(_)
                | Shape::Fixture(_)
                | Shape::Leaf(_)
                | Shape::Prop(_)
                | Shape::Reference(_)
                | Shape::Faces(_)
                | Shape::Roof(_)
                | Shape::Component(_) => {}
            }
        }
        Self { wells: wells.chain(banks).collect(), obstacles, slabs, floors: floors.clone() }
    }

    /// The free plot of this length and depth that is nearest to a point, or to the middle of the
    /// floors. Failing that, the nearest that is clear of wells, and `false`.
    pub fn find(&self, near: Option<DVec2>, size: DVec2) -> (Plot, bool) {
        let bounds = polygon::bounds(self.slabs.iter().flat_map(|slab| slab.1.iter().copied()));
        let near = near.or(bounds.map(|(low, high)| low.midpoint(high))).unwrap_or_default();
        let rings = (0..=REACH).flat_map(|ring| {
            (0..=2 * ring)
                .map(|index| (index + 1) / 2 * if index % 2 == 0 { 1 } else { -1 })
                .flat_map(move |along| [(along, ring), (along, -ring), (ring, along), (-ring, along)])
        });
        let plot = |(x, y): (i32, i32), turned: bool| Plot {
            centre: ((near / STEP).round() + DVec2::new(f64::from(x), f64::from(y))) * STEP,
            half: if turned { DVec2::new(size.y, size.x) } else { size } / 2.0,
            turned,
        };
        let clear = rings
            .flat_map(|cell| [plot(cell, false), plot(cell, true)])
            .filter(|plot| !self.wells.iter().any(|well| plot.overlaps(well)));
        let free = |plot: &Plot| {
            self.is_floored(plot) && !self.obstacles.iter().any(|outline| plot.overlaps(outline))
        };
        match clear.clone().find(free) {
            Some(plot) => (plot, true),
            None => (clear.into_iter().next().unwrap_or(plot((0, 0), false)), false),
        }
    }

    fn is_floored(&self, plot: &Plot) -> bool {
        let under =
            self.slabs.iter().filter(|(_, slab)| polygon::contains(slab, plot.centre) && !plot.crosses(slab));
        let floored: FloorSet = under.map(|(floors, _)| floors).collect();
        self.floors.iter().all(|floor| floored.contains(floor))
    }
}
