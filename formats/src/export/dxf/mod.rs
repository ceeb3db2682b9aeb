//! The floor plans and two sections as DXF, at full size, on the layers of the US National CAD Standard.

mod file;
mod sections;

use std::collections::BTreeSet;

use glam::DVec2;
use hoistway_sim::building::{Building, FloorNumber, FloorSet, Object, WellKind};
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::geometry::{Outline, OutlineKind, Scene};

use self::file::{Entity, File, Layer, Unit};
use super::options::Options;
use super::output::Output;
use super::words::outline_name;
use crate::models::Symbols;
use crate::{Diagnostic, Progress};

const WALLS: Layer = Layer { name: "A-WALL", colour: 7 };
const LOW_WALLS: Layer = Layer { name: "A-WALL-PRHT", colour: 8 };
const GLAZING: Layer = Layer { name: "A-GLAZ", colour: 4 };
const DOORS: Layer = Layer { name: "A-DOOR", colour: 3 };
const COLUMNS: Layer = Layer { name: "S-COLS", colour: 1 };
const SLAB_EDGES: Layer = Layer { name: "A-FLOR-OTLN", colour: 8 };
const STAIRS: Layer = Layer { name: "A-FLOR-STRS", colour: 30 };
const ELEVATORS: Layer = Layer { name: "A-FLOR-EVTR", colour: 5 };
const RAILINGS: Layer = Layer { name: "A-FLOR-HRAL", colour: 4 };
const ROOFS: Layer = Layer { name: "A-ROOF", colour: 8 };
const CONVEYORS: Layer = Layer { name: "A-CONV", colour: 6 };
const ROOMS: Layer = Layer { name: "A-AREA", colour: 9 };
const NAMES: Layer = Layer { name: "A-AREA-IDEN", colour: 7 };
const FURNITURE: Layer = Layer { name: "A-FURN", colour: 8 };
const OVERHEAD: Layer = Layer { name: "A-CLNG", colour: 9 };
const TITLES: Layer = Layer { name: "A-ANNO-TITL", colour: 7 };

/// 2.5 mm on paper at 1:100.
const NAME_HEIGHT: f64 = 0.25;
const TITLE_HEIGHT: f64 = 0.7;

type Plan = Vec<(Layer, Entity)>;

pub(super) fn write(
    building: &Building,
    options: &Options,
    progress: &Progress,
) -> Result<Output, Diagnostic> {
    let (scene, symbols) = (Scene::of(building), Symbols::of(building));
    let mut plans: Vec<(FloorSet, Plan)> = Vec::new();
    for (index, (floor, _)) in building.floors.iter().enumerate() {
        progress.advance_to(0.9 * index as f32 / building.floors.len() as f32)?;
        let plan = plan(&scene, &symbols, floor);
        match plans.iter_mut().find(|(_, known)| *known == plan) {
            Some((floors, _)) => floors.insert(floor),
            None if plan.is_empty() => {}
            None => plans.push((FloorSet::single(floor), plan)),
        }
    }

    let entities = || plans.iter().flat_map(|(_, plan)| plan);
    let (low, high) = bounds(entities());
    // The ground floor keeps the building's coordinates, and the rest are a round distance from it.
    let step = ((high.x - low.x) / 10.0 + 1.0).ceil() * 10.0;
    let ground = plans.iter().position(|(floors, _)| floors.contains(FloorNumber::GROUND)).unwrap_or(0);
    let shift = |index: usize| DVec2::X * step * (index as f64 - ground as f64);
    let title_at = DVec2::new(low.x.midpoint(high.x), low.y - 3.0 * TITLE_HEIGHT);
    let mut extent =
        (low.with_y(title_at.y - TITLE_HEIGHT) + shift(0), high + shift(plans.len().saturating_sub(1)));

    // The sections stand in a row below the plans, with height 0 at a round Y.
    let (mut sections, mut left) = (Vec::new(), low.x - 10.0);
    for (title, section) in sections::sections(&scene) {
        let (first, last) = bounds(section.iter());
        let shift = (DVec2::new(left - first.x, low.y - 10.0 - last.y) / 10.0).round() * 10.0;
        let middle = DVec2::new(first.x.midpoint(last.x), first.y - 3.0 * TITLE_HEIGHT);
        extent = (extent.0.min(first.with_y(middle.y - TITLE_HEIGHT) + shift), extent.1.max(last + shift));
        left = last.x + shift.x + 15.0;
        let title = (TITLES, Entity::Text { words: title, middle, height: TITLE_HEIGHT });
        sections.extend(section.into_iter().chain([title]).map(|entity| (entity, shift)));
    }

    let layers: BTreeSet<_> = entities()
        .chain(sections.iter().map(|(entity, _)| entity))
        .map(|(layer, _)| *layer)
        .chain([TITLES])
        .collect();
    let mut file =
        File::new(if options.feet { Unit::Inch } else { Unit::Metre }, &Vec::from_iter(layers), extent);
    for (index, (floors, plan)) in plans.iter().enumerate() {
        plan.iter().for_each(|(layer, entity)| file.add(*layer, entity, shift(index)));
        let words =
            format!("Floor{} {}", if floors.len() > 1 { "s" } else { "" }, building.floors.labels(floors));
        file.add(TITLES, &Entity::Text { words, middle: title_at, height: TITLE_HEIGHT }, shift(index));
    }
    sections.iter().for_each(|((layer, entity), shift)| file.add(*layer, entity, *shift));
    let mut output = Output { bytes: file.finish().into_bytes(), ..Output::default() };
    output.notes.remark("the plans leave out dimensions, fixtures, the landscape and neighbouring buildings");
    Ok(output)
}

fn bounds<'a>(entities: impl Iterator<Item = &'a (Layer, Entity)>) -> (DVec2, DVec2) {
    let points = entities.flat_map(|(_, entity)| match entity {
        Entity::Ring(points) | Entity::Line(points) => &points[..],
        Entity::Text { .. } => &[],
    });
    polygon::bounds(points.copied()).unwrap_or_default()
}

fn plan(scene: &Scene, symbols: &Symbols, floor: FloorNumber) -> Plan {
    let (building, mut plan, mut walls) = (scene.building(), Plan::new(), Vec::new());
    let rings = |regions: &[Region]| -> Vec<_> {
        regions.iter().flat_map(Region::rings).map(|ring| Entity::Ring(rounded(ring))).collect()
    };
    for outline in symbols.plan(scene, floor).outlines.into_iter().filter(|it| !it.layer.is_surroundings()) {
        let Some(layer) = layer_of(building, &outline) else { continue };
        let lines = outline.lines.iter().filter(|line| line.len() > 1);
        plan.extend(lines.map(|line| (layer, Entity::Line(rounded(line)))));
        plan.extend(name(building, &outline).map(|name| (NAMES, name)));
        match outline.kind {
            OutlineKind::Wall => walls.extend(outline.regions),
            // Its region is only for picking it.
            OutlineKind::Door => {}
            _ => plan.extend(rings(&outline.regions).into_iter().map(|ring| (layer, ring))),
        }
    }
    // Joined, so that no line crosses a corner or a junction.
    plan.extend(rings(&polygon::union(&walls)).into_iter().map(|ring| (WALLS, ring)));
    plan
}

fn layer_of(building: &Building, outline: &Outline) -> Option<Layer> {
    let is_shaft = |id| building.wells.get(id).is_some_and(|well| well.kind == WellKind::Shaft);
    Some(match (outline.kind, outline.object) {
        (OutlineKind::Ground | OutlineKind::Fixture, _) => return None,
        (OutlineKind::Wall, _) => WALLS,
        (OutlineKind::LowWall, _) => LOW_WALLS,
        (OutlineKind::Glazing, _) => GLAZING,
        (OutlineKind::Door, _) => DOORS,
        (OutlineKind::Column, Object::Car(_)) | (OutlineKind::Car | OutlineKind::Leaf, _) => ELEVATORS,
        (OutlineKind::Column, _) => COLUMNS,
        (OutlineKind::Slab, _) => SLAB_EDGES,
        (OutlineKind::Void | OutlineKind::Landing, Object::Well(id)) if is_shaft(id) => ELEVATORS,
        (OutlineKind::Void | OutlineKind::Landing | OutlineKind::Stair, _) => STAIRS,
        (OutlineKind::Conveyor, _) => CONVEYORS,
        (OutlineKind::Railing, _) => RAILINGS,
        (OutlineKind::Roof, _) => ROOFS,
        (OutlineKind::Room, _) => ROOMS,
        (OutlineKind::Overhead, _) => OVERHEAD,
        _ => FURNITURE,
    })
}

/// A room's or a car's name, at a point that is inside it whatever its shape.
fn name(building: &Building, outline: &Outline) -> Option<Entity> {
    let region =
        outline.regions.first().filter(|_| matches!(outline.kind, OutlineKind::Room | OutlineKind::Car))?;
    let (corners, (low, high)) = (region.corners().collect::<Vec<_>>(), polygon::bounds(region.corners())?);
    let in_largest_triangle = || {
        let triangles = region.triangles();
        let triangles =
            triangles.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|at| corners[at as usize]));
        let largest = triangles.max_by(|one, other| polygon::area(one).total_cmp(&polygon::area(other)))?;
        Some(largest.iter().sum::<DVec2>() / 3.0)
    };
    let middle =
        Some(low.midpoint(high)).filter(|&middle| region.contains(middle)).or_else(in_largest_triangle)?;
    Some(Entity::Text { words: outline_name(building, outline), middle, height: NAME_HEIGHT })
}

/// To a tenth of a millimetre, so that floors which look the same compare equal.
fn rounded(points: &[DVec2]) -> Vec<DVec2> {
    points.iter().map(|at| (*at * 1e4).round() / 1e4).collect()
}
