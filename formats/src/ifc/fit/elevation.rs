//! A wall seen from its side, as plain pieces with rectangular holes. X runs along it, and Y is height.

use glam::DVec2;
use hoistway_sim::building::rectangle;
use hoistway_sim::geometry::polygon::{self, Region};

use crate::ifc::plan;

/// A wall whose top has more slopes than this is kept as faces.
const MOST_SLOPES: usize = 6;
/// Smaller steps and holes are rounding.
const LEAST: f64 = 0.004;

/// A piece with upright ends, a level foot and a straight head.
#[derive(Clone, Copy, Debug)]
pub(super) struct Panel {
    pub foot: f64,
    /// The two ends of its head.
    pub from: DVec2,
    pub to: DVec2,
}

impl Panel {
    pub fn region(self) -> Region {
        Region::of(&[self.from.with_y(self.foot), self.to.with_y(self.foot), self.to, self.from])
    }
}

/// The lower left and upper right corners of a rectangle.
pub(super) type Hole = (DVec2, DVec2);

/// One panel, unless the top bends. A gable is then a rectangle with a panel on it for each slope.
pub(super) fn panels(elevation: &[Region]) -> Option<Vec<Panel>> {
    let (low, high) = polygon::bounds(elevation.iter().flat_map(Region::corners))?;
    // An outline runs anticlockwise, so its upper edges run to the left.
    let upper =
        elevation.iter().flat_map(|region| polygon::edges(&region.outline)).map(|(to, from)| (from, to));
    let upper: Vec<_> = upper.filter(|(from, to)| to.x - from.x > LEAST).collect();
    let is_slope = |(from, to): &&(DVec2, DVec2)| (to.y - from.y).abs() > 0.01 && to.x - from.x > 0.05;
    let mut slopes: Vec<_> = upper.iter().filter(is_slope).copied().collect();
    slopes.sort_by(|one, other| one.0.x.total_cmp(&other.0.x));
    if slopes.len() > MOST_SLOPES || slopes.windows(2).any(|pair| pair[1].0.x < pair[0].1.x - LEAST) {
        return None;
    }
    let level = |(from, to): (f64, f64)| {
        let over = upper.iter().filter(|(a, b)| a.x < to - LEAST && b.x > from + LEAST);
        let head = over.map(|(a, b)| a.y.max(b.y)).fold(low.y, f64::max);
        (DVec2::new(from, head), DVec2::new(to, head))
    };
    let between = polygon::remainder((low.x, high.x), slopes.iter().map(|(from, to)| (from.x, to.x)));
    let heads: Vec<_> =
        between.into_iter().filter(|(from, to)| to - from > LEAST).map(level).chain(slopes).collect();
    if let [(from, to)] = heads[..] {
        return Some(vec![Panel { foot: low.y, from, to }]);
    }
    let eaves = heads.iter().map(|(from, to)| from.y.min(to.y)).fold(high.y, f64::min);
    let body = Panel { foot: low.y, from: low.with_y(eaves), to: high.with_y(eaves) };
    let all = [body].into_iter().chain(heads.into_iter().map(|(from, to)| Panel { foot: eaves, from, to }));
    Some(all.filter(|panel| panel.from.y.max(panel.to.y) - panel.foot > LEAST).collect())
}

/// The rectangles that a panel lacks besides the known ones, and the area that they get wrong.
pub(super) fn holes(panel: Panel, elevation: &[Region], known: &[Hole]) -> (Vec<Hole>, f64) {
    let known = known.iter().map(|&(low, high)| Region::of(&rectangle(low - 0.001, high + 0.001)));
    let solid: Vec<_> = elevation.iter().cloned().chain(known).collect();
    let (mut holes, mut wrong) = (Vec::new(), 0.0);
    for gap in plan::simplified(polygon::difference(&[panel.region()], &solid)) {
        if let Some(strips) = rectangles(&gap) {
            holes.extend(strips);
        } else if let Some((low, high)) = polygon::bounds(gap.corners()) {
            let boxed =
                plan::area(&polygon::intersection(&[panel.region()], &[Region::of(&rectangle(low, high))]));
            // It becomes the rectangle round it, or else is filled, whichever is nearer the truth.
            holes.extend((boxed - gap.area() < gap.area()).then_some((low, high)));
            wrong += gap.area().min(boxed - gap.area());
        }
    }
    holes.retain(|(low, high)| (high - low).min_element() > LEAST);
    (holes, wrong)
}

/// Cuts a region into upright strips, so that a doorway stays in one piece, if all its corners are square.
pub(super) fn rectangles(region: &Region) -> Option<Vec<Hole>> {
    let is_square = |(from, to): (DVec2, DVec2)| (to - from).abs().min_element() < LEAST;
    region.rings().flat_map(|ring| polygon::edges(ring)).all(is_square).then_some(())?;
    let mut stations: Vec<_> = region.corners().map(|corner| corner.x).collect();
    stations.sort_by(f64::total_cmp);
    stations.dedup_by(|next, kept| *next - *kept < LEAST);
    let mut holes = Vec::<Hole>::new();
    for ends in stations.windows(2) {
        let middle = ends[0].midpoint(ends[1]);
        let crossing = region
            .rings()
            .flat_map(|ring| polygon::edges(ring))
            .filter(|(a, b)| (a.x < middle) != (b.x < middle));
        let mut heights: Vec<_> = crossing.map(|(from, _)| from.y).collect();
        heights.sort_by(f64::total_cmp);
        for span in heights.chunks_exact(2) {
            let (low, high) = (DVec2::new(ends[0], span[0]), DVec2::new(ends[1], span[1]));
            let continues = |it: &&mut Hole| {
                it.1.abs_diff_eq(high.with_x(low.x), LEAST) && (it.0.y - low.y).abs() < LEAST
            };
            match holes.iter_mut().find(continues) {
                Some(before) => before.1.x = high.x,
                None => holes.push((low, high)),
            }
        }
    }
    Some(holes)
}
