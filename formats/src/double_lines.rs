//! Finds what pairs of parallel lines stand for: the walls of a plan, or the runs of a handrail.

use std::collections::BTreeMap;
use std::f64::consts::PI;
use std::ops::RangeInclusive;

use glam::DVec2;
use hoistway_sim::geometry::polygon::remainder;

/// Lines nearer than this, in metres, are one line.
const SAME_LINE: f64 = 0.004;
/// Lines within this many radians are parallel.
const SAME_DIRECTION: f64 = 0.004;
/// A narrower gap in a wall is where another meets it.
const NARROWEST_DOORWAY: f64 = 0.55;

/// The middle of a pair of lines.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CentreLine {
    pub start: DVec2,
    pub end: DVec2,
    pub thickness: f64,
    /// The two jambs of each gap.
    pub gaps: Vec<[DVec2; 2]>,
}

type Stretch = (f64, f64);

/// Pairs each stretch of line with its nearest neighbour. Pairs in one line are joined across gaps up to
/// `widest_gap`, and meet at their corners.
pub(crate) fn centre_lines(
    segments: &[(DVec2, DVec2)],
    thickness: RangeInclusive<f64>,
    widest_gap: f64,
) -> Vec<CentreLine> {
    let long = segments.iter().filter(|(from, to)| from.distance(*to) > 0.02);
    let angle = |from: DVec2, to: DVec2| ((to - from).to_angle() + 0.01).rem_euclid(PI) - 0.01;
    let mut angled: Vec<_> = long.map(|&(from, to)| (angle(from, to), from, to)).collect();
    angled.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut lines = Vec::new();
    for parallel in angled.chunk_by(|one, next| next.0 - one.0 < SAME_DIRECTION) {
        let longest = parallel.iter().max_by(|a, b| a.1.distance(a.2).total_cmp(&b.1.distance(b.2)));
        let along = DVec2::from_angle(longest.map_or(0.0, |it| it.0));
        let mut rows: Vec<_> = parallel
            .iter()
            .map(|(_, from, to)| {
                (along.perp_dot(from.midpoint(*to)), ordered(from.dot(along), to.dot(along)))
            })
            .collect();
        rows.sort_by(|one, other| one.0.total_cmp(&other.0));
        let rows = rows.chunk_by(|one, next| next.0 - one.0 < SAME_LINE);
        let rows: Vec<_> =
            rows.map(|row| (row[0].0, joined(row.iter().map(|it| it.1).collect(), SAME_LINE))).collect();
        lines.extend(pair_rows(rows, along, &thickness, widest_gap));
    }
    meet_at_corners(&mut lines);
    lines
}

fn ordered(one: f64, other: f64) -> Stretch {
    (one.min(other), one.max(other))
}

/// In order, with those that are no further apart than `gap` made one.
fn joined(mut stretches: Vec<Stretch>, gap: f64) -> Vec<Stretch> {
    stretches.sort_by(|one, other| one.0.total_cmp(&other.0));
    stretches.dedup_by(|next, kept| {
        let touches = next.0 - kept.1 <= gap;
        kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
        touches
    });
    stretches
}

/// Each row is a line's offset from the origin, and the stretches of it that are drawn.
fn pair_rows(
    mut rows: Vec<(f64, Vec<Stretch>)>,
    along: DVec2,
    thickness: &RangeInclusive<f64>,
    widest_gap: f64,
) -> Vec<CentreLine> {
    let mut pairs = Vec::new();
    for (one, row) in rows.iter().enumerate() {
        let near = (one + 1..rows.len()).take_while(|&other| rows[other].0 - row.0 <= *thickness.end());
        pairs.extend(
            near.map(|other| (rows[other].0 - row.0, one, other)).filter(|it| thickness.contains(&it.0)),
        );
    }
    pairs.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut paired = BTreeMap::new();
    for (apart, one, other) in pairs {
        let overlaps =
            rows[one].1.iter().flat_map(|a| rows[other].1.iter().map(|b| (a.0.max(b.0), a.1.min(b.1))));
        // The two jambs of a doorway, or the ends of a short wall, face each other too.
        let shared: Vec<_> = overlaps.filter(|(from, to)| to - from > apart * 0.999).collect();
        for row in [one, other].into_iter().filter(|_| !shared.is_empty()) {
            rows[row].1 = rows[row].1.iter().flat_map(|&it| remainder(it, shared.iter().copied())).collect();
        }
        paired.insert((one, other), shared);
    }
    let mut lines = Vec::new();
    for ((one, other), solid) in paired {
        let (offset, thickness) = (rows[one].0.midpoint(rows[other].0), rows[other].0 - rows[one].0);
        let at = |distance: f64| along.rotate(DVec2::new(distance, offset));
        for whole in joined(solid.clone(), widest_gap.max(2.0 * thickness)) {
            let gaps = remainder(whole, solid.iter().copied())
                .into_iter()
                .filter(|(from, to)| to - from >= NARROWEST_DOORWAY);
            let gaps = gaps.map(|(from, to)| [at(from), at(to)]).collect();
            lines.push(CentreLine { start: at(whole.0), end: at(whole.1), thickness, gaps });
        }
    }
    lines
}

/// Extends each end to the centre line of a wall that it stops at.
fn meet_at_corners(lines: &mut [CentreLine]) {
    let before = lines.to_vec();
    for line in lines {
        let (along, thickness) = ((line.end - line.start).normalize_or(DVec2::X), line.thickness);
        for (end, outwards) in [(&mut line.start, -along), (&mut line.end, along)] {
            let reach = |other: &CentreLine| {
                let (run, length) =
                    ((other.end - other.start).normalize_or(DVec2::X), other.start.distance(other.end));
                let sine = Some(outwards.perp_dot(run)).filter(|sine| sine.abs() > 0.3)?;
                let distance = (other.start - *end).perp_dot(run) / sine;
                let (at, slack) = (
                    (*end + outwards * distance - other.start).dot(run),
                    thickness.max(other.thickness) / sine.abs(),
                );
                ((-SAME_LINE..=slack).contains(&distance) && (-slack..=length + slack).contains(&at))
                    .then_some(distance)
            };
            *end += outwards * before.iter().filter_map(reach).reduce(f64::min).unwrap_or(0.0);
        }
    }
}
