//! A dimensioned plan of each distinct floor.

use glam::DVec2;
use hoistway_sim::building::{Building, FloorSet, Object, WellKind};
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::geometry::{Outline, OutlineKind, Scene};
use rayon::prelude::*;

use super::dimensions;
use super::paper::{Caption, Paper, Units};
use super::scale_bar::scale_bar;
use super::sheet::{Anchor, GREY, INK, PAPER, Pen, Sheet, Text, series};
use crate::Diagnostic;
use crate::export::words::outline_name;
use crate::models::Symbols;

/// The paper left round a plan for its dimensions and scale bar.
const SURROUND: DVec2 = DVec2::new(dimensions::DEPTH + 20.0, dimensions::DEPTH + 26.0);
const LETTERS: f64 = 2.6;
const THIN: Pen = Pen::line(INK, 0.13);

/// Floors whose plans are the same.
struct Typical {
    floors: FloorSet,
    outlines: Vec<Outline>,
}

pub(super) fn sheets(
    scene: &Scene,
    units: Units,
    scale: Option<u32>,
) -> Result<Vec<(Sheet, Caption)>, Diagnostic> {
    let (building, typicals) = (scene.building(), distinct(scene));
    // One scale and one origin let the sheets be laid over each other.
    let outlines = typicals.iter().flat_map(|typical| &typical.outlines);
    let Some((low, high)) = polygon::bounds(outlines.flat_map(points)) else { return Ok(Vec::new()) };
    let on_paper = |scale: u32| Paper::holding((high - low) * 1000.0 / f64::from(scale) + SURROUND);
    let usual =
        || units.scales().find(|&scale| on_paper(scale).is_some_and(|paper| paper.name == Paper::A3.name));
    let scale = scale.or_else(usual).unwrap_or(u32::MAX);
    let paper = on_paper(scale).filter(|_| scale > 0).ok_or_else(|| {
        let smallest = units.scales().find(|&scale| on_paper(scale).is_some()).unwrap_or(u32::MAX);
        Diagnostic::error(format!("at 1:{scale} the plans do not fit on A0 paper"))
            .with_hint(format!("1:{smallest} fits"))
    })?;
    let view = View {
        middle: low.midpoint(high),
        centre: Paper::CORNER
            + paper.room() / 2.0
            + DVec2::new(dimensions::DEPTH / 2.0 - 6.0, -dimensions::DEPTH / 2.0),
        zoom: 1000.0 / f64::from(scale),
    };

    let sheet = |typical: &Typical| {
        let (labels, several) = (building.floors.labels(&typical.floors), typical.floors.len() > 1);
        let mut sheet =
            Sheet::new(format!("Plan of floor{} {labels}", if several { "s" } else { "" }), paper.size);
        typical.outlines.iter().for_each(|outline| draw(&mut sheet, view, outline));
        typical.outlines.iter().for_each(|outline| label(&mut sheet, view, building, outline, units));
        dimensions::draw(&mut sheet, view, &typical.outlines, units);
        scale_bar(&mut sheet, Paper::CORNER + DVec2::new(6.0, paper.room().y - 5.0), view.zoom, units);
        let scale = format!("1:{scale} on {}", paper.name);
        (sheet, Caption { subtitle: subtitle(building, typical, units), scale })
    };
    Ok(typicals.par_iter().map(sheet).collect())
}

fn distinct(scene: &Scene) -> Vec<Typical> {
    let building = scene.building();
    let floors: Vec<_> = building.floors.all().iter().collect();
    let symbols = Symbols::of(building);
    let plan = |&floor| {
        let mut outlines = symbols.plan(scene, floor).outlines;
        outlines.retain(|outline| pen(outline.kind).is_some() && !outline.layer.is_surroundings());
        (floor, appearance(building, &outlines), outlines)
    };
    let mut typicals: Vec<(_, Typical)> = Vec::new();
    // In batches, so that only the distinct plans are ever all in memory.
    for (floor, looks, outlines) in
        floors.chunks(16).flat_map(|batch| batch.par_iter().map(plan).collect::<Vec<_>>())
    {
        match typicals.iter_mut().find(|(known, _)| *known == looks) {
            Some((_, typical)) => typical.floors.insert(floor),
            None if outlines.is_empty() => {}
            None => typicals.push((looks, Typical { floors: FloorSet::single(floor), outlines })),
        }
    }
    typicals.into_iter().map(|(_, typical)| typical).collect()
}

/// Equal for plans that draw the same, whichever elements they come from.
fn appearance(building: &Building, outlines: &[Outline]) -> Vec<(OutlineKind, Vec<[i64; 2]>, String)> {
    let of = |outline: &Outline| {
        // A stair is the same stair with a riser more or less.
        let corners = outline.regions.iter().flat_map(Region::corners).count();
        let drawn =
            points(outline).take(if outline.kind == OutlineKind::Stair { corners } else { usize::MAX });
        let name =
            if outline.kind == OutlineKind::Room { outline_name(building, outline) } else { String::new() };
        (outline.kind, drawn.map(|at| (at * 200.0).round().as_i64vec2().to_array()).collect(), name)
    };
    let mut appearance: Vec<_> = outlines.iter().map(of).collect();
    appearance.sort_unstable();
    appearance.dedup();
    appearance
}

pub(super) fn points(outline: &Outline) -> impl Iterator<Item = DVec2> {
    outline.regions.iter().flat_map(Region::corners).chain(outline.lines.iter().flatten().copied())
}

fn subtitle(building: &Building, typical: &Typical, units: Units) -> String {
    let (floors, first) = (&building.floors, typical.floors.first().unwrap_or_default());
    let mut levels: Vec<_> = [first, typical.floors.last().unwrap_or(first)]
        .map(|floor| units.level(floors.elevation(floor).0))
        .into();
    levels.dedup();
    let name = floors.get(first).filter(|floor| typical.floors.len() == 1 && !floor.name.is_empty());
    let name = name.map_or(String::new(), |floor| format!("{} · ", floor.name));
    format!("{name}Level {} · Dimensions in {}", levels.join(" to "), units.name())
}

#[derive(Clone, Copy)]
pub(super) struct View {
    /// The point of the plan that lies at `centre` on the paper.
    middle: DVec2,
    centre: DVec2,
    /// Millimetres of paper to the metre.
    pub zoom: f64,
}

impl View {
    pub fn place(self, at: DVec2) -> DVec2 {
        self.centre + (at - self.middle) * DVec2::new(self.zoom, -self.zoom)
    }
}

/// The pens for an outline's regions and for its lines, if plans show its kind.
#[deny(clippy::wildcard_enum_match_arm)]
fn pen(kind: OutlineKind) -> Option<(Option<Pen>, Pen)> {
    const HAIR: Pen = Pen::line(GREY, 0.1);
    Some(match kind {
        OutlineKind::Slab => (Some(Pen::line(GREY, 0.18).filled((247, 246, 243))), HAIR),
        OutlineKind::Room => (Some(HAIR.filled((236, 241, 246))), HAIR),
        OutlineKind::Void | OutlineKind::LowWall => (Some(HAIR.filled(PAPER)), HAIR),
        OutlineKind::Landing => (Some(HAIR.filled((247, 246, 243))), HAIR),
        OutlineKind::Stair | OutlineKind::Conveyor => (Some(THIN.filled(PAPER)), THIN),
        OutlineKind::Other | OutlineKind::Overhead => (Some(HAIR), HAIR),
        OutlineKind::Furniture => (Some(HAIR.filled(PAPER)), HAIR),
        OutlineKind::Car => {
            (Some(Pen::line(series(0), 0.2).filled((222, 236, 247))), Pen::line(series(0), 0.5))
        }
        OutlineKind::Wall | OutlineKind::Column => (Some(THIN.filled(INK)), Pen::line(INK, 0.25)),
        OutlineKind::Glazing => (Some(THIN.filled((186, 218, 234))), THIN),
        OutlineKind::Door => (None, THIN),
        OutlineKind::Railing => (Some(THIN.filled(PAPER)), THIN),
        OutlineKind::Roof => (None, HAIR),
        OutlineKind::Ground | OutlineKind::Fixture => return None,
        OutlineKind::Leaf => (Some(Pen::solid(GREY)), THIN),
        _ => return None,
    })
}

fn draw(sheet: &mut Sheet, view: View, outline: &Outline) {
    let Some((area, line)) = pen(outline.kind) else { return };
    if let Some(pen) = area {
        let closed = |ring: &Vec<DVec2>| ring.iter().chain(ring.first()).map(|&at| view.place(at)).collect();
        sheet.path(outline.regions.iter().flat_map(Region::rings).map(closed).collect(), pen);
    }
    sheet.path(
        outline.lines.iter().map(|line| line.iter().map(|&at| view.place(at)).collect()).collect(),
        line,
    );
}

fn label(sheet: &mut Sheet, view: View, building: &Building, outline: &Outline, units: Units) {
    let Some(region) = outline.regions.first() else { return };
    let is_empty_shaft = |id| {
        building.wells.get(id).is_some_and(|well| well.kind == WellKind::Shaft)
            && building.cars_in(id).next().is_none()
    };
    let detail = match (outline.kind, outline.object) {
        (OutlineKind::Room, _) => units.area(region.area()),
        (OutlineKind::Car, Object::Car(id)) => building.cars.get(id).map_or(String::new(), |car| {
            format!("{} × {}", units.length(car.size.x), units.length(car.size.y))
        }),
        (OutlineKind::Void, Object::Well(id)) if is_empty_shaft(id) => String::new(),
        _ => return,
    };
    let Some((low, high)) = polygon::bounds(region.corners()) else { return };
    let (room, at) = ((high - low) * view.zoom - 0.8, view.place(low.midpoint(high)));
    let mut name = Text::new(outline_name(building, outline), at, LETTERS + 0.2, Anchor::Middle);
    name.size = (name.size * room.x / name.width()).clamp(1.3, name.size);
    let detail = Text::new(detail, at + DVec2::Y * 1.7, 2.0, Anchor::Middle).coloured(GREY);
    if room.y > 7.0 && detail.width() < room.x && !detail.words.is_empty() {
        name.at.y -= 1.5;
        sheet.text(detail);
    }
    if room.min_element() > 2.0 {
        sheet.text(name.within(room.x + 0.1));
    }
}
