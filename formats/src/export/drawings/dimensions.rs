//! A plan's chains of dimensions.

use glam::DVec2;
use hoistway_sim::building::Object;
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::geometry::{Outline, OutlineKind};

use super::paper::Units;
use super::plans::{View, points};
use super::sheet::{Anchor, GREY, INK, Pen, Sheet, Text};

const LETTERS: f64 = 2.4;
const THIN: Pen = Pen::line(INK, 0.13);
/// From the plan to the first chain, and from each chain to the next.
const FIRST_CHAIN: f64 = 8.0;
const NEXT_CHAIN: f64 = 9.0;
/// Ticks closer than this on paper would run together.
const LEAST_GAP: f64 = 1.0;
/// The paper that the chains take on a side of the plan, at most.
pub(super) const DEPTH: f64 = FIRST_CHAIN + 2.0 * NEXT_CHAIN + 4.0;

/// Chains below the plan and to its left, each of one kind of thing: the shafts' and stairwells'
/// inner faces, the lines of columns and walls, and the slab overall.
pub(super) fn draw(sheet: &mut Sheet, view: View, outlines: &[Outline], units: Units) {
    let boxes = |kind: OutlineKind| {
        let is_of_well = |outline: &Outline| matches!(outline.object, Object::Well(_) | Object::Car(_));
        let chosen = outlines
            .iter()
            .filter(move |it| it.kind == kind && (kind == OutlineKind::Void || !is_of_well(it)));
        chosen.filter_map(|outline| polygon::bounds(outline.regions.iter().flat_map(Region::corners)))
    };
    let Some(drawn) = polygon::bounds(outlines.iter().flat_map(points)) else { return };
    let (low, high) = polygon::bounds(boxes(OutlineKind::Slab).flat_map(<[_; 2]>::from)).unwrap_or(drawn);
    for axis in [0, 1] {
        let faces = boxes(OutlineKind::Void).flat_map(|(low, high)| [low[axis], high[axis]]);
        // The centre lines of what stands across the chain. One on the slab's edge would add nothing.
        let centres = |kind, least_length: f64| -> Vec<f64> {
            let across = boxes(kind).filter(|(from, to)| {
                to[axis] - from[axis] < 1.5 && to[1 - axis] - from[1 - axis] > least_length
            });
            let centres = across.map(|(from, to)| from[axis].midpoint(to[axis]));
            centres.filter(|at| (low[axis] + 0.5..high[axis] - 0.5).contains(at)).collect()
        };
        let (walls, columns) = (centres(OutlineKind::Wall, 1.5), centres(OutlineKind::Column, 0.0));
        let structure = if walls.is_empty() { ("Columns", columns) } else { ("Walls", walls) };
        let mut away = FIRST_CHAIN;
        for (name, places) in [("Shafts", faces.collect()), structure, ("Overall", Vec::new())] {
            let chain = Chain { view, axis, edge: drawn.0, away, units };
            let ticks = chain.ticks((low[axis], high[axis]), places);
            if ticks.len() > 2 || name == "Overall" {
                chain.draw(sheet, name, &ticks);
                away += NEXT_CHAIN;
            }
        }
    }
}

struct Chain {
    view: View,
    axis: usize,
    /// The plan's lowest corner.
    edge: DVec2,
    /// How far from it the chain runs, on paper.
    away: f64,
    units: Units,
}

impl Chain {
    fn figure(&self, length: f64) -> Text {
        let figure = Text::new(self.units.length(length), DVec2::ZERO, LETTERS, Anchor::Middle);
        Text { upwards: self.axis == 1, ..figure }
    }

    /// The ends, and those places between them whose figures can all be written.
    fn ticks(&self, (start, end): (f64, f64), mut places: Vec<f64>) -> Vec<f64> {
        places.sort_by(f64::total_cmp);
        let (mut ticks, zoom) = (vec![start], self.view.zoom);
        let room = |length: f64| (self.figure(length).width() + 1.0) / zoom;
        // A figure too long for its gap goes on the far side of the line, where it needs room too.
        let mut far_side_free = f64::NEG_INFINITY;
        for at in places.into_iter().filter(|&at| at < end && end - at >= room(end - at)) {
            let last = ticks[ticks.len() - 1];
            let (gap, middle) = (at - last, last.midpoint(at));
            if gap >= room(gap) {
                ticks.push(at);
            } else if gap * zoom >= LEAST_GAP && middle - room(gap) / 2.0 >= far_side_free {
                far_side_free = middle + room(gap) / 2.0;
                ticks.push(at);
            }
        }
        ticks.push(end);
        ticks
    }

    fn draw(&self, sheet: &mut Sheet, name: &str, ticks: &[f64]) {
        let outwards = if self.axis == 0 { DVec2::Y } else { DVec2::NEG_X };
        let place = |tick: f64| {
            let on_edge = if self.axis == 0 { self.edge.with_x(tick) } else { self.edge.with_y(tick) };
            self.view.place(on_edge) + outwards * self.away
        };
        for &tick in ticks {
            let towards_plan = if self.away == FIRST_CHAIN { FIRST_CHAIN - 1.5 } else { 3.0 };
            sheet.line(place(tick) - outwards * towards_plan, place(tick) + outwards, Pen::line(GREY, 0.1));
            let slash = DVec2::new(0.7, -0.7);
            sheet.line(place(tick) - slash, place(tick) + slash, Pen::line(INK, 0.3));
        }
        for pair in ticks.windows(2) {
            sheet.line(place(pair[0]), place(pair[1]), THIN);
            let figure = self.figure(pair[1] - pair[0]);
            let fits = figure.width() + 1.0 <= (pair[1] - pair[0]) * self.view.zoom + 1e-6;
            let side = if fits { -outwards * 1.8 } else { outwards * 2.6 };
            sheet.text(Text { at: place(pair[0].midpoint(pair[1])) + side, ..figure });
        }
        let label = Text { words: name.into(), anchor: Anchor::Start, ..self.figure(0.0) }.coloured(GREY);
        let end = place(ticks[ticks.len() - 1]);
        sheet.text(Text { at: end + label.direction() * 2.0, ..label });
    }
}
