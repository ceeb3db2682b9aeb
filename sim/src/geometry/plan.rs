//! One floor as an architect draws it: cut at chest height, looking down.

use std::sync::Arc;

use glam::DVec2;

use super::facade::FacadeGeometry;
use super::mesh::Motion;
use super::openings::door_leaves;
use super::polygon::{Region, remainder};
use super::roof::slopes;
use super::scene::{Piece, Scene, Variant};
use super::stairs::{Strip, spiral_treads};
use super::wall::WallGeometry;
use crate::building::{
    Building, Conveyor, Door, DoorKind, Element, Filling, FloorNumber, Frame, Layer, Object, Owner,
    Placement, Shape, Stair, StairForm, Wall, WellKind, rectangle,
};
use crate::units::Metres;

/// The height of the cut above the walking surface.
const CUT: f64 = 1.2;
/// How wide a railing is drawn.
const RAILING: Metres = Metres(0.06);

/// What is seen of one floor.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// In the order to draw them.
    pub outlines: Vec<Outline>,
}

/// Something in a plan, in the building's coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// What picking it selects.
    pub object: Object,
    /// What it moves with.
    pub owner: Owner,
    /// How to draw it.
    pub kind: OutlineKind,
    /// Its element's layer.
    pub layer: Layer,
    /// The areas to fill and to pick it by. A wall of no thickness has only `lines`.
    pub regions: Vec<Region>,
    /// Open polylines: treads, arrows, door swings and the like.
    pub lines: Vec<Vec<DVec2>>,
    /// For an elevator door's leaf: its door set's index, and how far it has moved when fully open.
    pub travel: Option<(usize, DVec2)>,
    /// The element that it shows, which may be derived or a part of a component. A well or a cab has none.
    pub element: Option<Arc<Element>>,
    /// Takes that element's coordinates to the building's.
    pub frame: Frame,
}

/// The kinds of outline, in the order that they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum OutlineKind {
    /// A slab of the landscape.
    Ground,
    /// A floor plate.
    Slab,
    /// A room.
    Room,
    /// The void of a shaft or stairwell.
    Void,
    /// A landing, or other slab that a well owns.
    Landing,
    /// A stair or a ramp.
    Stair,
    /// An escalator or walkway.
    Conveyor,
    /// A prop, a placed building or free faces.
    Other,
    /// A cab, on every floor of its shaft, with a line across each door that opens here.
    Car,
    /// A wall or column that does not reach the cut, or that hangs above it.
    LowWall,
    /// A wall.
    Wall,
    /// A curtain wall or a window.
    Glazing,
    /// A column.
    Column,
    /// A door or an open doorway in a wall.
    Door,
    /// A leaf of a landing door.
    Leaf,
    /// A button, lantern or sign.
    Fixture,
    /// A railing.
    Railing,
    /// The eaves, ridges and hips of a pitched roof overhead. It has only lines.
    Roof,
    /// Furniture, with the lowest first.
    Furniture,
    /// A lamp, a picture or a suspended ceiling above the cut. Its regions are not to be filled.
    Overhead,
}

impl Scene {
    /// The plan of a floor, hidden elements included. What rides in cars is left out.
    pub fn plan(&self, floor: FloorNumber) -> Plan {
        let building = &self.building;
        let mut outlines = wells_and_cars(building, floor);
        let (elevation, ceiling) =
            (building.floors.elevation(floor), building.floors.datums(floor).ceiling.0);
        for piece in self.pieces.iter().filter(|piece| !piece.element.owner.travels()) {
            let variant = match &piece.element.on {
                Placement::Floors(_) => piece.variants.iter().find(|variant| variant.floors.contains(floor)),
                on @ Placement::Span(..) => piece.variants.first().filter(|_| on.includes(floor)),
                Placement::Fixed => piece.variants.first(),
            };
            let Some(variant) = variant else { continue };
            let origin = if variant.floors.contains(floor) {
                elevation
            } else {
                piece.height(building, variant.floors.first())
            };
            PlanBuilder { piece, variant, floor: (elevation - origin).0, ceiling, outlines: &mut outlines }
                .element();
        }
        let top_in_mm = |outline: &Outline| match outline.element.as_ref().map(|it| &it.shape) {
            Some(Shape::Furniture(piece)) => ((piece.level().offset().0 + piece.size().z) * 1000.0) as i64,
            _ => 0,
        };
        outlines.sort_by_cached_key(|outline| (outline.kind, top_in_mm(outline)));
        Plan { outlines }
    }
}

fn wells_and_cars(building: &Building, floor: FloorNumber) -> Vec<Outline> {
    let mut outlines = Vec::new();
    for (id, well) in building.wells.iter().filter(|(_, well)| (well.bottom..=well.top).contains(&floor)) {
        let corners = rectangle(-well.size / 2.0, well.size / 2.0);
        let cross = [[0, 2], [1, 3]].map(|ends| ends.map(|end| corners[end]).to_vec());
        let lines = if well.kind == WellKind::Shaft { cross.to_vec() } else { Vec::new() };
        let void = Outline::new(
            Object::Well(id),
            Owner::Well(id),
            OutlineKind::Void,
            vec![Region::of(&well.contour(Metres::ZERO).points())],
            lines,
        );
        outlines.push(void.placed(well.frame()));
    }
    for (id, car) in building.cars.iter() {
        if building.wells.get(car.shaft).is_some_and(|shaft| (shaft.bottom..=shaft.top).contains(&floor)) {
            let doors = car.doors().filter(|door| door.serves.contains(floor));
            let lines = doors.map(|door| {
                let middle = car.doorway(door) - door.side.outward() * door.reach.0;
                [-0.5, 0.5].map(|share| middle + door.side.along() * door.width.0 * share).to_vec()
            });
            let cab = vec![Region::of(&rectangle(-car.size / 2.0, car.size / 2.0))];
            let cab =
                Outline::new(Object::Car(id), Owner::Car(id, 0), OutlineKind::Car, cab, lines.collect());
            outlines.push(cab.placed(building.car_frame(id)));
        }
    }
    outlines
}

impl Outline {
    fn new(
        object: Object,
        owner: Owner,
        kind: OutlineKind,
        regions: Vec<Region>,
        lines: Vec<Vec<DVec2>>,
    ) -> Self {
        Self {
            object,
            owner,
            kind,
            layer: Layer::Interior,
            regions,
            lines,
            travel: None,
            element: None,
            frame: Frame::default(),
        }
    }

    fn placed(mut self, frame: Frame) -> Self {
        self.frame = frame;
        if frame != Frame::default() {
            let rings = self
                .regions
                .iter_mut()
                .flat_map(|region| region.holes.iter_mut().chain([&mut region.outline]));
            rings.chain(&mut self.lines).flatten().for_each(|point| *point = frame.to_world(*point));
        }
        self
    }
}

/// One piece being added to a plan.
struct PlanBuilder<'a> {
    piece: &'a Piece,
    variant: &'a Variant,
    /// The height of the plan's walking surface above the mesh's origin.
    floor: f64,
    /// The clear height of the plan's floor.
    ceiling: f64,
    outlines: &'a mut Vec<Outline>,
}

impl PlanBuilder<'_> {
    fn element(&mut self) {
        let (piece, variant) = (self.piece, self.variant);
        let (element, object) = (&piece.element, piece.object);
        let footprint = || vec![Region::of(&element.shape.footprint())];
        let (bottom, top) = (variant.context.bottom - self.floor, variant.context.top - self.floor);
        let (low, high) = if variant.mesh.surfaces.is_empty() {
            (bottom, top + CUT)
        } else {
            (f64::from(variant.mesh.low.z) - self.floor, f64::from(variant.mesh.high.z) - self.floor)
        };
        let is_derived = !matches!(object, Object::Element(_));
        let is_rug = matches!(element.shape, Shape::Furniture(_)) && high > 0.0;
        let underfoot =
            if is_rug || matches!(element.shape, Shape::Slab(_) | Shape::Ramp(_)) { -0.7 } else { 0.02 };
        // A lintel or a ceiling would hide what is under it.
        let is_overhead = low > (self.ceiling - 0.1).clamp(CUT, 2.0);
        if is_overhead && element.is_suspended_ceiling() && low < self.ceiling {
            let outline = element.shape.footprint();
            let closed = outline.iter().chain(outline.first()).copied().collect();
            return self.add(object, OutlineKind::Overhead, Vec::new(), vec![closed]);
        }
        if high < underfoot || (is_overhead && !matches!(element.shape, Shape::Roof(_) | Shape::Furniture(_)))
        {
            return;
        }
        match &element.shape {
            Shape::Slab(_) => {
                let kind = match (element.owner, element.layer) {
                    (Owner::Building, Layer::Landscape | Layer::Neighbours) => OutlineKind::Ground,
                    (Owner::Building, _) => OutlineKind::Slab,
                    _ => OutlineKind::Landing,
                };
                self.add(object, kind, piece.slab_regions(variant), Vec::new());
            }
            Shape::Wall(wall) => self.wall(wall, (low..=high).contains(&CUT)),
            Shape::Column(_) if is_derived => {}
            Shape::Column(_) => {
                let kind =
                    if (low..=high).contains(&CUT) { OutlineKind::Column } else { OutlineKind::LowWall };
                self.add(object, kind, footprint(), Vec::new());
            }
            Shape::Room(_) => self.add(object, OutlineKind::Room, footprint(), Vec::new()),
            Shape::Stair(stair) => {
                self.add(object, OutlineKind::Stair, footprint(), treads(stair, Metres(top - bottom)))
            }
            Shape::Escalator(conveyor) | Shape::Walkway(conveyor) => {
                self.add(object, OutlineKind::Conveyor, footprint(), conveyor_lines(conveyor));
            }
            Shape::Ramp(ramp) => {
                let line = [0.1, 0.9].map(|share| ramp.start.lerp(ramp.end, share));
                self.add(object, OutlineKind::Stair, footprint(), arrow(line.to_vec(), 0.3));
            }
            Shape::Railing(railing) => {
                let line = railing.line();
                let rail = |ends: &[DVec2]| {
                    Region::of(&Wall { thickness: RAILING, ..Wall::new(ends[0], ends[1]) }.footprint())
                };
                self.add(object, OutlineKind::Railing, line.windows(2).map(rail).collect(), Vec::new());
            }
            Shape::Roof(roof) => {
                let regions = slopes(roof).into_iter().flat_map(|slope| slope.regions);
                let lines: Vec<_> = regions.map(|it| [&it.outline[..], &it.outline[..1]].concat()).collect();
                if !lines.is_empty() {
                    self.add(object, OutlineKind::Roof, Vec::new(), lines);
                }
            }
            Shape::Furniture(_) => {
                // What stands on the roof, or a tree on the ground below, is not this floor's.
                if let Some(symbol) =
                    variant.mesh.symbol.as_deref().filter(|_| (-CUT..self.ceiling).contains(&low))
                {
                    let kind = if low > CUT { OutlineKind::Overhead } else { OutlineKind::Furniture };
                    self.add(object, kind, symbol.regions.clone(), symbol.lines.clone());
                }
            }
            // Its parts are pieces of their own.
            Shape::Component(_) => {}
            Shape::Fixture(_) => self.add(object, OutlineKind::Fixture, footprint(), Vec::new()),
            Shape::Leaf(leaf) => {
                self.add(object, OutlineKind::Leaf, footprint(), Vec::new());
                if let Some(added) = self.outlines.last_mut() {
                    added.travel = Some((leaf.door, piece.frame.turn(leaf.travel.truncate())));
                }
            }
            Shape::Prop(_) | Shape::Reference(_) | Shape::Faces(_) => {
                self.add(object, OutlineKind::Other, footprint(), Vec::new())
            }
        }
    }

    fn wall(&mut self, wall: &Wall, is_cut: bool) {
        let geometry = WallGeometry::new(wall, &self.variant.context);
        let (floor, object) = (self.floor, self.piece.object);
        let reach = self.ceiling.max(CUT);
        let openings =
            geometry.openings().filter(|(_, _, low, high)| low.y < floor + reach && high.y > floor + 0.05);
        let stretch = |from: f64, to: f64| Region::of(&geometry.footprint(from, to));
        let centre_line = |from, to| {
            geometry.stations(from, to).map(|along| geometry.point(along, 0.0)).collect::<Vec<_>>()
        };

        if wall.has_sides() {
            let solid =
                remainder((0.0, geometry.length), openings.clone().map(|(_, _, low, high)| (low.x, high.x)));
            let kind = match (wall.mullions, is_cut) {
                (Some(_), _) => OutlineKind::Glazing,
                (None, true) => OutlineKind::Wall,
                (None, false) => OutlineKind::LowWall,
            };
            if wall.thickness.0 > 0.0 {
                self.add(
                    object,
                    kind,
                    solid.iter().map(|&(from, to)| stretch(from, to)).collect(),
                    Vec::new(),
                );
            } else {
                self.add(
                    object,
                    kind,
                    Vec::new(),
                    solid.iter().map(|&(from, to)| centre_line(from, to)).collect(),
                );
            }
        } else if wall.drawn_ends().next().is_some() {
            let kind = if is_cut { OutlineKind::Wall } else { OutlineKind::LowWall };
            self.add(object, kind, Vec::new(), wall.drawn_ends().map(Vec::from).collect());
        }
        if let Some(facade) = FacadeGeometry::of(&geometry) {
            if let Some((slab, railing)) = facade.balcony_in_plan(floor) {
                self.add(object, OutlineKind::LowWall, vec![slab], vec![railing]);
            }
            let piers = facade.piers_in_plan(floor + CUT);
            if !piers.is_empty() {
                self.add(object, OutlineKind::Wall, piers, Vec::new());
            }
        }
        for (index, opening, low, high) in openings {
            let opening_object = self.piece.opening_object(index);
            let gap = vec![stretch(low.x, high.x)];
            match &opening.filling {
                Filling::Window => {
                    self.add(opening_object, OutlineKind::Glazing, gap, vec![centre_line(low.x, high.x)])
                }
                Filling::Door(door) => {
                    self.add(opening_object, OutlineKind::Door, gap, swings(&geometry, door, low.x, high.x))
                }
                Filling::Nothing if opening_object != object => {
                    self.add(opening_object, OutlineKind::Door, gap, Vec::new())
                }
                Filling::Nothing => {}
            }
        }
    }

    fn add(&mut self, object: Object, kind: OutlineKind, regions: Vec<Region>, lines: Vec<Vec<DVec2>>) {
        let element = &self.piece.element;
        let outline = Outline {
            layer: element.layer,
            element: Some(Arc::clone(element)),
            ..Outline::new(object, element.owner, kind, regions, lines)
        };
        self.outlines.push(outline.placed(self.piece.frame));
    }
}

fn swings(geometry: &WallGeometry, door: &Door, from: f64, to: f64) -> Vec<Vec<DVec2>> {
    let lines = door_leaves(geometry, door, from, to).into_iter().flat_map(|leaf| match leaf.motion {
        Motion::Turn(pivot, angle) => {
            // A revolving door is drawn turned, so that its wings stand clear of the wall.
            let first = if door.kind == DoorKind::Revolving { 0.5 } else { 0.0 };
            let toe = |share: f64| pivot + (angle * (first + share)).direction().rotate(leaf.toe - pivot);
            vec![vec![pivot, toe(1.0)], (0..=10).map(|step| toe(f64::from(step) / 10.0)).collect()]
        }
        Motion::Fold(..) => vec![vec![leaf.heel, leaf.toe]],
        Motion::Slide(travel) => {
            let clear = geometry.line.direction_at(Metres(from.midpoint(to))).perp()
                * (geometry.wall.thickness.0 / 2.0 + 0.15);
            let middle = leaf.heel.midpoint(leaf.toe) + clear;
            let mut lines = arrow(vec![middle, middle + travel.truncate() * 0.6], 0.12);
            lines.push(vec![leaf.heel, leaf.toe]);
            lines
        }
    });
    let closed = |corners: Vec<DVec2>| [&corners[..], &corners[..1]].concat();
    lines.chain(super::openings::pedestals(geometry, door, from, to).into_iter().map(closed)).collect()
}

fn treads(stair: &Stair, rise: Metres) -> Vec<Vec<DVec2>> {
    let mut lines = arrow(stair.walking_line().iter().map(|point| point.truncate()).collect(), 0.22);
    if stair.form == StairForm::Spiral {
        lines.extend(spiral_treads(stair, rise).into_iter().map(|tread| [&tread[..], &tread[..1]].concat()));
    }
    for (flight, risers) in stair.flights().iter().zip(stair.risers_by_flight(rise)) {
        let (strip, tread) = (Strip::of(flight), flight.run / f64::from(risers.max(2) - 1));
        let across = |step| [-1.0, 1.0].map(|side| strip.edge(tread * f64::from(step), side)).to_vec();
        lines.extend((0..risers).map(across));
        let inner = if stair.mirrored { -1.0 } else { 1.0 };
        lines.push(vec![strip.edge(0.0, inner), strip.edge(flight.run, inner)]);
    }
    lines
}

fn conveyor_lines(conveyor: &Conveyor) -> Vec<Vec<DVec2>> {
    let strip = Strip::between(conveyor.start, conveyor.end, conveyor.width);
    let length = conveyor.start.distance(conveyor.end);
    let way = if conveyor.speed.0 < 0.0 { [0.85, 0.15] } else { [0.15, 0.85] };
    let mut lines = arrow(way.map(|share| strip.edge(length * share, 0.0)).to_vec(), 0.3);
    lines.extend([-0.8, 0.8].map(|side| vec![strip.edge(0.0, side), strip.edge(length, side)]));
    lines
}

/// A line, and a head at its end.
fn arrow(line: Vec<DVec2>, size: f64) -> Vec<Vec<DVec2>> {
    let [.., before, tip] = line[..] else { return Vec::new() };
    let back = (before - tip).normalize_or_zero() * size;
    vec![line, vec![tip + back + back.perp() / 2.0, tip, tip + back - back.perp() / 2.0]]
}
