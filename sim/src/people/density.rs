//! How dense a crowd is at each point of a floor.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::flow::CrowdLevel;
use super::layout::CLEARANCE;
use super::site::Site;
use crate::building::FloorNumber;
use crate::polygon;
use crate::units::Metres;

/// The density at a cell counts the people within this many cells of it.
const REACH: i32 = 2;

/// Maps the crowds of one floor. It remembers which cells can be stood on, so keep it between frames.
#[derive(Clone, Debug)]
pub struct DensityMap {
    floor: FloorNumber,
    has_floor: FxHashMap<IVec2, bool>,
}

impl DensityMap {
    /// The side of a cell.
    pub const CELL: Metres = Metres(0.5);

    /// A map for one floor of one site.
    pub fn new(floor: FloorNumber) -> Self {
        Self { floor, has_floor: FxHashMap::default() }
    }

    /// The middle and the level of each cell that has people near it, in no particular order.
    pub fn levels(&mut self, site: &Site, people: impl Iterator<Item = DVec2>) -> Vec<(DVec2, CrowdLevel)> {
        let middle = |cell: IVec2| (cell.as_dvec2() + 0.5) * Self::CELL.0;
        let square = (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| IVec2::new(x, y)));
        let disc: Vec<_> = square.filter(|step| step.length_squared() <= REACH * REACH + 1).collect();
        let mut counts = FxHashMap::<IVec2, u32>::default();
        for cell in people.map(|at| (at / Self::CELL.0).floor().as_ivec2()) {
            disc.iter().for_each(|&step| *counts.entry(cell.saturating_add(step)).or_default() += 1);
        }
        let layout = site.storey(self.floor).and_then(|storey| storey.layout.as_deref());
        let mut has_floor = |cell: IVec2| {
            *self.has_floor.entry(cell).or_insert_with(|| {
                let steps = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
                layout.is_none_or(|layout| {
                    steps.iter().any(|&step| layout.region_at(middle(cell) + step * CLEARANCE).is_some())
                        || layout.stairwells.iter().any(|it| polygon::contains(it, middle(cell)))
                })
            })
        };
        let level = |(cell, people): (IVec2, u32)| {
            has_floor(cell).then_some(())?;
            let cells = disc.iter().filter(|&&step| has_floor(cell.saturating_add(step))).count();
            // Someone alone is not crowded, however little floor there is round them.
            let density =
                if people < 2 { 0.0 } else { f64::from(people) / (cells as f64 * Self::CELL.0.powi(2)) };
            Some((middle(cell), CrowdLevel::of(density)))
        };
        counts.into_iter().filter_map(level).collect()
    }
}
