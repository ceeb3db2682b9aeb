//! A layout as crowds meet it: zones that hold so many people, and the gates between them.

use std::collections::HashMap;

use glam::DVec2;

use super::flow::Flow;
use super::layout::{CLEARANCE, Layout};
use super::necks::{Neck, box_round, necks};
use crate::box_tree::BoxTree;
use crate::geometry::polygon::{self, Region};
use crate::units::{Metres, SquareMetres};

/// Half the thickness of the strip that a neck cuts from its region.
const CUT: f64 = 0.005;

/// A room, a lobby or a length of corridor.
#[derive(Debug)]
pub(super) struct Zone {
    region: Region,
    /// Up to its walls.
    pub area: SquareMetres,
    /// For a corridor, its width.
    pub breadth: Metres,
}

/// One neck, or several side by side that people spread across.
#[derive(Debug)]
pub(super) struct ZoneGate {
    pub at: DVec2,
    pub width: Metres,
    pub flow: Flow,
    /// The first of its doors, as an index into the layout's.
    pub door: Option<usize>,
}

#[derive(Debug)]
struct GateLine {
    neck: Neck,
    gate: usize,
    /// On its right, and on its left.
    zones: [Option<usize>; 2],
}

/// Part of a path that stays in one zone.
#[derive(Clone, Debug)]
pub(super) struct PathPart {
    pub zone: Option<usize>,
    /// At least two.
    pub corners: Vec<DVec2>,
    /// The gate at its end, and which of its two sides people come to.
    pub gate: Option<(usize, usize)>,
}

pub(super) struct Zones {
    pub zones: Vec<Zone>,
    pub gates: Vec<ZoneGate>,
    zone_boxes: BoxTree<usize>,
    lines: BoxTree<GateLine>,
}

impl std::fmt::Debug for Zones {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Zones").field("gates", &self.gates).finish_non_exhaustive()
    }
}

impl Zone {
    fn new(region: Region, layout: &Layout) -> Self {
        let (mut perimeter, mut walled) = (0.0, 0.0);
        for (from, to) in region.rings().flat_map(|ring| polygon::edges(ring)) {
            let beyond = from.midpoint(to) + (from - to).normalize_or_zero().perp() * 0.05;
            perimeter += from.distance(to);
            if layout.has_ground_at(beyond) && layout.region_at(beyond).is_none() {
                walled += from.distance(to);
            }
        }
        let area = region.area() + walled * CLEARANCE;
        Self { region, area: SquareMetres(area), breadth: Metres((2.0 * area / perimeter).max(0.6)) }
    }
}

impl Zones {
    pub fn new(layout: &Layout) -> Self {
        let necks = necks(layout);
        let strips = necks.iter().map(|neck| {
            let ((from, to), aside) = (neck.ends, neck.direction().perp() * CUT);
            Region::of(&[from - aside, to - aside, to + aside, from + aside])
        });
        let regions: Vec<_> = layout.regions.iter().map(|it| it.region.clone()).collect();
        let cut = polygon::difference(&regions, &strips.collect::<Vec<_>>());
        let zones: Vec<_> = cut.into_iter().map(|region| Zone::new(region, layout)).collect();
        let boxes = zones.iter().map(|zone| {
            let (low, high) = polygon::bounds(zone.region.outline.iter().copied()).unwrap_or_default();
            box_round(low, high, 0.0)
        });
        let zone_boxes = BoxTree::new(boxes.zip(0..));
        let mut made = Self { zones, gates: Vec::new(), zone_boxes, lines: BoxTree::new(std::iter::empty()) };
        let lines = made.add_gates(necks, layout);
        let boxed = lines.into_iter().map(|line| (box_round(line.neck.ends.0, line.neck.ends.1, 0.0), line));
        Self { lines: BoxTree::new(boxed), ..made }
    }

    fn add_gates(&mut self, necks: Vec<Neck>, layout: &Layout) -> Vec<GateLine> {
        let mut lines = Vec::<GateLine>::new();
        let mut between = HashMap::<_, Vec<usize>>::new();
        for neck in necks {
            let aside = neck.direction().perp() * CUT * 4.0;
            let zones = [neck.middle() - aside, neck.middle() + aside].map(|at| self.zone_at(at));
            let door = neck.door.map(|door| &layout.doors[door]);
            // With the same zone on both sides, people can go round it.
            if door.is_none() && (zones[0] == zones[1] || zones.contains(&None)) {
                continue;
            }
            let flow = Flow::of_door(door.and_then(|door| door.kind), neck.width);
            let is_beside = |other: &Neck| {
                let reach = (neck.width + other.width).0 / 2.0 + 1.5;
                (neck.door.is_none() && other.door.is_none())
                    || neck.middle().distance(other.middle()) < reach
            };
            // Each exit keeps its own gate, since people choose among exits.
            let is_shared = zones[0] != zones[1] && door.is_none_or(|door| door.outward.is_none());
            let neighbours = between.entry((zones[0].min(zones[1]), zones[0].max(zones[1]))).or_default();
            let beside = neighbours.iter().map(|&line| &lines[line]).find(|line| is_beside(&line.neck));
            let gate = match beside.filter(|_| is_shared) {
                Some(line) => {
                    let gate = &mut self.gates[line.gate];
                    (gate.width, gate.flow) = (gate.width + neck.width, Flow(gate.flow.0 + flow.0));
                    line.gate
                }
                None => {
                    self.gates.push(ZoneGate { at: neck.middle(), width: neck.width, flow, door: neck.door });
                    self.gates.len() - 1
                }
            };
            neighbours.extend(is_shared.then_some(lines.len()));
            lines.push(GateLine { neck, gate, zones });
        }
        lines
    }

    pub fn zone_at(&self, point: DVec2) -> Option<usize> {
        let mut near = self.zone_boxes.meeting(box_round(point, point, 0.0)).copied();
        near.find(|&zone| self.zones[zone].region.contains(point))
    }

    /// Cuts a path at each gate that it passes. It has at least two corners.
    pub fn split(&self, path: &[DVec2]) -> Vec<PathPart> {
        let mut parts = Vec::<PathPart>::new();
        let (mut corners, mut zone) = (vec![path[0]], None);
        for (index, ends) in path.windows(2).enumerate() {
            let (from, to) = (ends[0], ends[1]);
            let near = self.lines.meeting(box_round(from, to, 1e-6));
            let crossing = |line| crossing(line, from, to, index == 0, index + 2 == path.len());
            let mut crossings: Vec<_> = near.filter_map(crossing).collect();
            crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (share, line, side) in crossings {
                let at = from.lerp(to, share);
                corners.push(at);
                let (here, beyond) = (line.zones[side], line.zones[1 - side]);
                let is_touch = |last: &mut PathPart| {
                    last.gate.is_some_and(|(gate, _)| gate == line.gate) && corners[0].distance(at) < 0.01
                };
                // A path that only touches a neck's end crosses it twice at one point.
                if let Some(before) = parts.pop_if(is_touch) {
                    (corners, zone) = (before.corners, before.zone);
                    continue;
                }
                let side = if here == beyond { side } else { usize::from(here > beyond) };
                let corners = std::mem::replace(&mut corners, vec![at]);
                parts.push(PathPart { zone: here, corners, gate: Some((line.gate, side)) });
                zone = beyond;
            }
            corners.push(to);
        }
        let zone = zone.or_else(|| self.zone_at(corners[0].midpoint(corners[1])));
        parts.push(PathPart { zone, corners, gate: None });
        parts
    }
}

/// How far along a leg of a path it crosses a line, and from which side.
fn crossing(
    line: &GateLine,
    from: DVec2,
    to: DVec2,
    is_first: bool,
    is_last: bool,
) -> Option<(f64, &GateLine, usize)> {
    let (start, end) = line.neck.ends;
    let [before, after] = [from, to].map(|at| line.neck.direction().perp_dot(at - start));
    // A walk that begins or ends in a doorway passes through it.
    let side = match (is_first && before.abs() < 1e-6, is_last && after.abs() < 1e-6) {
        (true, true) => return None,
        (true, false) => after < 0.0,
        (false, true) => before > 0.0,
        (false, false) if (before > 0.0) == (after > 0.0) => return None,
        (false, false) => before > 0.0,
    };
    let share = (before / (before - after)).clamp(0.0, 1.0);
    let along = (from.lerp(to, share) - start).dot(line.neck.direction());
    (0.0..=start.distance(end)).contains(&along).then_some((share, line, usize::from(side)))
}
