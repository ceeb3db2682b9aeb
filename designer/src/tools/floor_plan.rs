//! One floor's plan, made ready to draw, to pick from and to snap to.

use std::collections::BTreeSet;

use glam::DVec2;
use hoistway_formats::models::Symbols;
use hoistway_sim::building::{Building, FloorNumber, Object, Shape};
use hoistway_sim::edit::Mark;
use hoistway_sim::edit::elements::footprint;
use hoistway_sim::geometry::polygon::{self, edges, nearest_on_segment};
use hoistway_sim::geometry::{Outline, OutlineKind, Scene};
use hoistway_sim::units::Metres;

/// An outline with its cached triangles, bounds and area.
pub struct PlanFigure {
    pub outline: Outline,
    /// For each region.
    pub triangles: Vec<Vec<u32>>,
    pub low: DVec2,
    pub high: DVec2,
    area: f64,
    locked: bool,
}

/// A line that the pointer snaps to.
pub(super) struct Edge {
    pub object: Object,
    pub from: DVec2,
    pub to: DVec2,
}

#[derive(Default)]
pub struct FloorPlan {
    scene: Scene,
    floor: FloorNumber,
    /// In the order to draw them, without those that are hidden.
    pub figures: Vec<PlanFigure>,
    pub(super) edges: Vec<Edge>,
}

impl FloorPlan {
    pub fn of(scene: &Scene, floor: FloorNumber, symbols: &Symbols) -> Self {
        let building = scene.building();
        let outlines =
            if building.floors.contains(floor) { symbols.plan(scene, floor).outlines } else { Vec::new() };
        let figures: Vec<_> =
            outlines.into_iter().filter_map(|outline| PlanFigure::of(building, outline)).collect();
        let objects: BTreeSet<_> = figures.iter().map(|figure| figure.outline.object).collect();
        let edges = objects.into_iter().flat_map(|object| edges_of(building, object)).collect();
        Self { scene: scene.clone(), floor, figures, edges }
    }

    pub(super) fn below(&self) -> Self {
        Self::of(&self.scene, self.floor.offset(-1), &Symbols::default())
    }

    pub(super) fn shows(&self, scene: &Scene, floor: FloorNumber) -> bool {
        self.floor == floor && self.scene.building().is_clone_of(scene.building())
    }

    pub fn building(&self) -> &Building {
        self.scene.building()
    }

    pub fn floor(&self) -> FloorNumber {
        self.floor
    }

    pub(super) fn outlines(&self) -> impl Iterator<Item = &Outline> {
        self.figures.iter().map(|figure| &figure.outline)
    }

    /// The unlocked figures within `reach` of a point. The smallest come first, so that a door is picked
    /// before its wall.
    pub fn under(&self, point: DVec2, reach: f64) -> Vec<&PlanFigure> {
        let near = self.figures.iter().rev().filter(|figure| !figure.locked && figure.touches(point, reach));
        let mut near: Vec<_> = near.collect();
        near.sort_by(|one, other| one.area.total_cmp(&other.area));
        near
    }

    /// The objects of [`under`](Self::under), once each.
    pub fn objects_under(&self, point: DVec2, reach: f64) -> Vec<Object> {
        let mut seen = BTreeSet::new();
        let objects = self.under(point, reach).into_iter().map(|figure| figure.outline.object);
        objects.filter(|&object| seen.insert(object)).collect()
    }

    /// The unlocked objects that lie wholly in a box, without those that are part of another there.
    pub(super) fn objects_within(&self, low: DVec2, high: DVec2) -> Vec<Object> {
        let building = self.building();
        let mut objects: BTreeSet<_> =
            self.figures.iter().filter(|figure| !figure.locked).map(|figure| figure.outline.object).collect();
        objects.retain(|&object| {
            footprint(building, object)
                .iter()
                .all(|corner| corner.cmpge(low).all() && corner.cmple(high).all())
        });
        let whole = |object: Object| match object {
            Object::Opening(wall, _) => Some(Object::Element(wall)),
            Object::Element(id) => building.elements.get(id)?.owner.object(),
            _ => None,
        };
        objects
            .iter()
            .copied()
            .filter(|&object| whole(object).is_none_or(|it| !objects.contains(&it)))
            .collect()
    }
}

impl PlanFigure {
    fn of(building: &Building, outline: Outline) -> Option<Self> {
        let own = if let Object::Opening(wall, _) = outline.object {
            Object::Element(wall)
        } else {
            outline.object
        };
        let holders = [Some(own), outline.owner.object()];
        let has =
            |mark: Mark| holders.iter().flatten().any(|&object| mark.is_on(building, object) == Some(true));
        let (hidden, locked) = (has(Mark::Hidden), has(Mark::Locked));
        let corners =
            outline.regions.iter().flat_map(|region| &region.outline).chain(outline.lines.iter().flatten());
        let (low, high) = polygon::bounds(corners.copied()).filter(|_| !hidden)?;
        let triangles = outline.regions.iter().map(|region| region.triangles()).collect();
        // A roof or a ceiling is overhead, so it is picked last.
        let area = if matches!(outline.kind, OutlineKind::Roof | OutlineKind::Overhead) {
            (high - low).element_product()
        } else {
            outline.regions.iter().map(|region| region.area()).sum()
        };
        Some(Self { outline, triangles, low, high, area, locked })
    }

    /// Whether it is a surface that other things stand on.
    pub fn is_backdrop(&self) -> bool {
        matches!(
            self.outline.kind,
            OutlineKind::Ground | OutlineKind::Slab | OutlineKind::Room | OutlineKind::Roof
        )
    }

    fn touches(&self, point: DVec2, reach: f64) -> bool {
        if point.cmplt(self.low - reach).any() || point.cmpgt(self.high + reach).any() {
            return false;
        }
        let Outline { regions, lines, .. } = &self.outline;
        let sides = regions.iter().flat_map(|region| edges(&region.outline));
        let mut strokes =
            sides.chain(lines.iter().flat_map(|line| line.windows(2).map(|ends| (ends[0], ends[1]))));
        regions.iter().any(|region| region.contains(point))
            || strokes.any(|(from, to)| nearest_on_segment(from, to, point).distance(point) <= reach)
    }
}

/// The lines to snap to: a wall's centre line, the outside of an enclosed well's walls, or else the
/// footprint.
fn edges_of(building: &Building, object: Object) -> Vec<Edge> {
    let edge = |(from, to)| Edge { object, from, to };
    let corners = match object {
        Object::Element(id) => {
            match building.elements.get(id).map(|element| (element.owner, &element.shape)) {
                Some((owner, Shape::Wall(wall))) => {
                    let frame = building.frame(owner);
                    let points = wall.centre_line().points().map(|at| frame.to_world(at));
                    return points.clone().zip(points.skip(1)).map(edge).collect();
                }
                Some((
                    _,
                    Shape::Fixture(_)
                    | Shape::Leaf(_)
                    | Shape::Furniture(_)
                    | Shape::Prop(_)
                    | Shape::Reference(_)
                    | Shape::Roof(_),
                )) => Vec::new(),
                Some((owner, shape)) if shape.slab().is_some() => {
                    let frame = building.frame(owner);
                    let rings = shape.contours().into_iter().map(|ring| {
                        ring.points().into_iter().map(|at| frame.to_world(at)).collect::<Vec<_>>()
                    });
                    return rings.flat_map(|ring| edges(&ring).map(edge).collect::<Vec<_>>()).collect();
                }
                _ => footprint(building, object),
            }
        }
        Object::Well(id) => building.wells.get(id).map_or_else(Vec::new, |well| {
            let walls = if well.enclosed { well.wall_thickness } else { Metres::ZERO };
            well.contour(walls).points().into_iter().map(|corner| well.frame().to_world(corner)).collect()
        }),
        _ => Vec::new(),
    };
    edges(&corners).map(edge).collect()
}
