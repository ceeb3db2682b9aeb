//! How dense a crowd is at each point of a floor.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::flow::CrowdLevel;
use super::layout::{CLEARANCE, Layout};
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
    /// For each cell, a bit for each cell of the disc round it that is floor on its own side of any wall.
    in_sight: FxHashMap<IVec2, u32>,
}

impl DensityMap {
    /// The side of a cell.
    pub const CELL: Metres = Metres(0.5);

    /// A map for one floor of one site.
    pub fn new(floor: FloorNumber) -> Self {
        Self { floor, in_sight: FxHashMap::default() }
    }

    /// The middle and the level of each cell that has people near it, in no particular order.
    pub fn levels(&mut self, site: &Site, people: impl Iterator<Item = DVec2>) -> Vec<(DVec2, CrowdLevel)> {
        let layout = site.storey(self.floor).and_then(|storey| storey.layout.as_deref());
        let mut in_sight = |cell: IVec2| {
            let bits = *self.in_sight.entry(cell).or_insert_with(|| cells_in_sight(layout, cell));
            disc(cell).enumerate().filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, cell)| cell)
        };
        let mut counts = FxHashMap::<IVec2, u32>::default();
        for cell in people.map(|at| (at / Self::CELL.0).floor().as_ivec2()) {
            in_sight(cell).for_each(|near| *counts.entry(near).or_default() += 1);
        }
        let level = |(cell, people): (IVec2, u32)| {
            let area = in_sight(cell).count().max(1) as f64 * Self::CELL.0.powi(2);
            // Someone alone is not crowded, however little floor there is round them.
            (middle(cell), CrowdLevel::of(if people < 2 { 0.0 } else { f64::from(people) / area }))
        };
        counts.into_iter().map(level).collect()
    }
}

fn middle(cell: IVec2) -> DVec2 {
    (cell.as_dvec2() + 0.5) * DensityMap::CELL.0
}

fn disc(centre: IVec2) -> impl Iterator<Item = IVec2> {
    let square = (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| IVec2::new(x, y)));
    square
        .filter(|step| step.length_squared() <= REACH * REACH + 1)
        .map(move |step| centre.saturating_add(step))
}

fn cells_in_sight(layout: Option<&Layout>, cell: IVec2) -> u32 {
    let Some(layout) = layout else { return u32::MAX };
    let has_floor = |at: DVec2| {
        let steps = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        steps.iter().any(|&step| layout.region_at(at + step * CLEARANCE).is_some())
            || layout.stairwells.iter().any(|it| polygon::contains(it, at))
    };
    let is_seen =
        |near: IVec2| has_floor(middle(near)) && !layout.has_wall_between(middle(cell), middle(near));
    disc(cell).enumerate().filter(|&(_, near)| is_seen(near)).map(|(bit, _)| 1 << bit).sum()
}
