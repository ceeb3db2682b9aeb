//! Walls from the double lines of a plan.

use glam::DVec2;
use hoistway_sim::building::{Opening, Wall, limits};
use hoistway_sim::units::Metres;

use crate::Diagnostic;
use crate::double_lines::{CentreLine, centre_lines};

/// Pairing takes more than linear time.
const MOST_SEGMENTS: usize = 50_000;
const WIDEST_DOORWAY: f64 = 2.5;
const DOORWAY_HEIGHT: Metres = Metres(2.1);

/// A wall between each two parallel lines that are 5 to 60 cm apart, with a doorway at each gap.
pub fn walls(segments: &[(DVec2, DVec2)]) -> Result<Vec<Wall>, Diagnostic> {
    if segments.len() > MOST_SEGMENTS {
        let message = format!("the layer has {} lines; the limit is {MOST_SEGMENTS}", segments.len());
        return Err(Diagnostic::error(message).with_hint("crop the plan first"));
    }
    let walls: Vec<_> = centre_lines(segments, 0.049..=0.601, WIDEST_DOORWAY).iter().map(wall).collect();
    if walls.is_empty() {
        let none = Diagnostic::error("the layer has no parallel lines that are 5 to 60 cm apart");
        return Err(none.with_hint("see that the plan's scale is right"));
    }
    Ok(walls)
}

fn wall(line: &CentreLine) -> Wall {
    let round = |length: f64| (length * 1e3).round() / 1e3;
    let mut wall = Wall::new(line.start.map(round), line.end.map(round));
    wall.thickness = Metres(round(line.thickness));
    let doorway = |&[from, to]: &[DVec2; 2]| {
        let [at, width] = [from.midpoint(to).distance(line.start), from.distance(to)].map(round).map(Metres);
        Opening::new(at, width, DOORWAY_HEIGHT)
    };
    wall.openings = line.gaps.iter().take(limits::OPENINGS).map(doorway).collect();
    wall
}
