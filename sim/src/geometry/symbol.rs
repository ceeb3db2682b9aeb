//! What a plan shows of a solid thing: its view from above, with hidden lines left out.

use glam::DVec2;

use super::polygon::{self, Region, edges, nearest_on_segment};

/// Lines this close are one, in metres.
const SAME_LINE: f64 = 0.002;

/// A piece of furniture or a model, seen from above.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Symbol {
    /// All that it covers.
    pub regions: Vec<Region>,
    /// The edges that show inside those.
    pub lines: Vec<Vec<DVec2>>,
}

impl Symbol {
    /// Each layer is outlined, and hides those that come after it.
    pub fn of(layers: impl IntoIterator<Item = Vec<Region>>) -> Self {
        let (mut covered, mut showing) = (Vec::new(), Vec::new());
        for layer in layers {
            let visible = polygon::difference(&layer, &covered);
            if !visible.is_empty() {
                covered = polygon::union(&[covered, layer].concat());
                showing.extend(visible);
            }
        }
        let mut drawn: Vec<_> = covered.iter().flat_map(Region::rings).flat_map(|ring| edges(ring)).collect();
        let mut lines: Vec<Vec<DVec2>> = Vec::new();
        for ring in showing.iter().flat_map(Region::rings) {
            let is_drawn = |at: DVec2| {
                drawn.iter().any(|&(from, to)| nearest_on_segment(from, to, at).distance(at) < SAME_LINE)
            };
            let is_new =
                |&(from, to): &(DVec2, DVec2)| ![from.midpoint(to), from, to].into_iter().all(is_drawn);
            let new: Vec<_> = edges(ring).filter(is_new).collect();
            for &(from, to) in &new {
                match lines.last_mut().filter(|line| line.last() == Some(&from)) {
                    Some(line) => line.push(to),
                    None => lines.push(vec![from, to]),
                }
            }
            drawn.extend(new);
        }
        Self { regions: covered, lines }
    }
}
