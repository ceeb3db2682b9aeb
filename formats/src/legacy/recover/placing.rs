//! Chooses each part's owner and floor, and converts its coordinates to be measured from them.

use std::collections::BTreeMap;

use glam::{DAffine2, DAffine3, DMat3, DVec2, DVec3};
use hoistway_sim::building::{
    Building, CarId, Datums, FloorNumber, FloorSet, FreeFaces, Layer, Level, Owner, Placement, Role, Shape,
    limits, tidy_point,
};
use hoistway_sim::edit::elements::move_shape;
use hoistway_sim::geometry::polygon::bounds;
use hoistway_sim::units::{Degrees, FOOT, Metres, tidy};

use super::faces;
use super::shapes::Surroundings;
use super::wells::Void;
use crate::legacy::world::World;
use crate::legacy::world::parts::{DeckIndex, Mesh, Part};

/// Leaves room to measure one coordinate from another, within what a file can hold.
const FURTHEST: f64 = limits::NUMBER / 4.0;
/// How far outside a well's void its casing and switches may stand.
const CASING: f64 = 1.5 * FOOT;
/// A height this near a ceiling or the next floor is measured from that.
const NEAR: f64 = 1.01 * FOOT;

pub(super) struct PartFrame {
    pub owner: Owner,
    pub layer: Layer,
    floor: Option<FloorNumber>,
    /// Takes the part's plan to its owner's frame.
    motion: DAffine2,
    /// How far the part's heights are above 0, or above its deck.
    height_offset: f64,
}

impl PartFrame {
    /// Lengths are limited one by one, but a shape can multiply them by a count or a scale.
    pub fn is_in_reach(&self, shape: &Shape) -> bool {
        let (foot, head) = heights(shape);
        let extra = match shape {
            Shape::Slab(slab) => slab.slope,
            Shape::Fixture(fixture) => fixture.size,
            _ => DVec2::ZERO,
        };
        let corners = shape.footprint().into_iter().map(|corner| self.motion.transform_point2(corner));
        corners
            .chain([DVec2::new(foot, head) + self.height_offset, extra])
            .all(|pair| pair.abs().cmple(DVec2::splat(FURTHEST)).all())
    }

    pub fn surroundings<'a>(&self, voids: &'a [Void]) -> Surroundings<'a> {
        Surroundings {
            voids: if self.owner == Owner::Building { voids } else { &[] },
            height_offset: self.height_offset,
        }
    }
}

pub(super) struct Placer<'a> {
    pub world: &'a World,
    pub building: &'a Building,
    pub voids: &'a [Void],
    /// The car of each elevator.
    pub cars: &'a [Option<CarId>],
}

impl Placer<'_> {
    /// `None` for a part of a car that was never created.
    pub fn frame_of(&self, part: &mut Part) -> Option<PartFrame> {
        let world = self.world;
        // From the part's own coordinates to those of `mesh`.
        let (mut mesh, mut shift) = (part.mesh, DVec3::ZERO);
        match part.mesh {
            Mesh::Object(index) => {
                (mesh, shift) = (world.objects[index].parent, self.pose(part, index));
                part.floor = mesh.floor().or(part.floor);
            }
            Mesh::Station(index) => {
                let station = &world.stations[index];
                (mesh, shift) =
                    (Mesh::Level(station.floor), station.position + DVec3::Z * world.base(station.floor));
                part.landing = self.nearest_landing(index);
                if matches!(&part.shape, Some(Shape::Fixture(fixture)) if fixture.role == Role::Panel) {
                    part.kept.extend_from_slice(&station.kept);
                }
            }
            _ => {}
        }
        let layer = match mesh {
            Mesh::Interfloor(_) => Layer::Interfloor,
            Mesh::External => Layer::Exterior,
            Mesh::Well(index, _) if self.voids[index].is_exterior && part.landing.is_none() => {
                Layer::Exterior
            }
            Mesh::Landscape => Layer::Landscape,
            Mesh::Neighbours => Layer::Neighbours,
            _ => Layer::Interior,
        };
        let mut motion = DAffine2::from_translation(shift.truncate());
        let owner = match (mesh, part.landing) {
            (Mesh::Car(index), _) => {
                let turn = Degrees(-world.elevators[index.elevator].decks[index.deck].turn).direction();
                motion = DAffine2::from_cols(turn, turn.perp(), DVec2::ZERO) * motion;
                Owner::Car(self.car(index)?, index.deck)
            }
            (Mesh::Counterweight(elevator), _) => Owner::Counterweight(self.cars[elevator]?),
            (_, Some(index)) => Owner::Landing(self.car(index)?, index.deck),
            (Mesh::Well(index, _), _) => Owner::Well(self.voids[index].id),
            (Mesh::Level(floor) | Mesh::Interfloor(floor), _) if part.mesh == mesh => {
                self.casing_of(part, floor)
            }
            _ => Owner::Building,
        };
        if !owner.travels() {
            motion = DAffine2::from_translation(-self.building.frame(owner).origin) * motion;
        }
        let height_offset = shift.z + mesh.floor().map_or(0.0, |floor| world.altitude(floor));
        Some(PartFrame { owner, layer, floor: part.floor.map(FloorNumber), motion, height_offset })
    }

    fn car(&self, index: DeckIndex) -> Option<CarId> {
        self.world.elevators[index.elevator].decks[index.deck].start.and(self.cars[index.elevator])
    }

    /// Turns and scales a part of an object, as free faces. Gives how far it must still be moved.
    fn pose(&self, part: &mut Part, index: usize) -> DVec3 {
        let object = &self.world.objects[index];
        if !part.polygons.is_empty() {
            let free = part.polygons.drain(..).flat_map(|polygon| faces::free(&polygon, &part.cuts));
            part.shape = Some(Shape::Faces(FreeFaces::new(free.collect())));
        }
        if let Some(Shape::Faces(free)) = &mut part.shape {
            let [x, y, up] = object.rotation.map(f64::to_radians).to_array();
            let turn = DMat3::from_rotation_x(x) * DMat3::from_rotation_z(-up) * DMat3::from_rotation_y(-y);
            let pose = DAffine3::from_mat3(turn * object.scale);
            free.faces
                .iter_mut()
                .flat_map(|face| &mut face.corners)
                .for_each(|corner| *corner = pose.transform_point3(*corner));
        }
        object.origin + object.position
    }

    /// A car that each call station calls, by the station's floor and number.
    pub fn station_cars(&self) -> BTreeMap<(FloorNumber, i32), CarId> {
        let stations = self.world.stations.iter().enumerate().filter_map(|(index, station)| {
            Some(((FloorNumber(station.floor), station.number), self.car(self.nearest_landing(index)?)?))
        });
        stations.collect()
    }

    /// The deck nearest a call station, among those that it can call.
    fn nearest_landing(&self, station: usize) -> Option<DeckIndex> {
        let station = &self.world.stations[station];
        let decks =
            self.world.controllers.get(station.controller?)?.elevators.iter().filter_map(|&elevator| {
                let scripted = &self.world.elevators[elevator];
                let deck = scripted
                    .decks
                    .iter()
                    .position(|deck| deck.start.is_some() && deck.serves.contains(&station.floor))?;
                Some((
                    DeckIndex { elevator, deck },
                    scripted.position?.origin.distance(station.position.truncate()),
                ))
            });
        decks.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(deck, _)| deck)
    }

    /// Scripts draw a well's casing, and the switches on it, as part of each floor.
    fn casing_of(&self, part: &Part, floor: i32) -> Owner {
        let footprint = match &part.shape {
            Some(Shape::Fixture(fixture)) => Some((fixture.at, fixture.at)),
            Some(shape @ (Shape::Wall(_) | Shape::Column(_))) => bounds(shape.footprint()),
            Some(shape @ Shape::Slab(_)) if part.name == "Reveal" => bounds(shape.footprint()),
            _ => None,
        };
        let Some((low, high)) = footprint else { return Owner::Building };
        let adjacent = self.voids.iter().zip(&self.world.wells).filter_map(|(void, well)| {
            let beyond =
                (void.bounds.low.truncate() - low).max(high - void.bounds.high.truncate()).max_element();
            (beyond < CASING && (well.bottom..=well.top).contains(&floor)).then_some((void.id, beyond))
        });
        adjacent.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Owner::Building, |(id, _)| Owner::Well(id))
    }

    /// Puts a shape in its owner's frame and measures it from its floors, which it gives.
    pub fn place(&self, shape: &mut Shape, frame: &PartFrame) -> Placement {
        move_shape(shape, frame.motion);
        let floors = &self.building.floors;
        let (foot, head) = heights(shape);
        let (foot, head) = (Metres(foot + frame.height_offset), Metres(head + frame.height_offset));
        let is_fixed = frame.owner.travels() || frame.layer.is_surroundings() || floors.is_empty();
        let stands_near = |floor: &FloorNumber| {
            frame.layer != Layer::Exterior || (floors.floor_at(foot + Metres(NEAR)).0 - floor.0).abs() <= 1
        };
        let bottom = frame.floor.filter(stands_near).unwrap_or_else(|| floors.floor_at(foot + Metres(NEAR)));
        let is_tall = matches!(shape, Shape::Wall(_) | Shape::Column(_))
            && floors.contains(bottom.offset(1))
            && head > floors.level(bottom.offset(1), Level::CEILING) - Metres(NEAR);
        let top = if is_tall { floors.floor_at(head - Metres(NEAR)).max(bottom) } else { bottom };

        let walking = |floor: FloorNumber| match is_fixed {
            true => 0.0,
            false if self.world.floors.contains_key(&floor.0) => {
                self.world.altitude(floor.0) + self.world.base(floor.0)
            }
            false => floors.elevation(floor).0,
        };
        let plain = |level: &mut Level| {
            *level = Level::Floor(Metres(level.offset().0 + frame.height_offset - walking(bottom)).tidy())
        };
        let snap = |level: &mut Level, floor: FloorNumber| {
            let height = level.offset().0 + frame.height_offset - walking(floor);
            *level = if is_fixed {
                Level::Floor(Metres(height).tidy())
            } else {
                nearest_level(height, floors.datums(floor))
            };
        };
        match shape {
            Shape::Wall(wall) => {
                for opening in &mut wall.openings {
                    let sill = opening.sill + Metres(frame.height_offset);
                    let floor = floors.floor_at(sill + Metres(NEAR)).clamp(bottom, top);
                    opening.floors = (floor != bottom && !is_fixed).then(|| FloorSet::single(floor));
                    opening.sill = (sill - Metres(walking(floor))).tidy();
                }
                snap(&mut wall.bottom, bottom);
                snap(&mut wall.top, top);
                [&mut wall.thickness, &mut wall.bottom_rise, &mut wall.top_rise]
                    .into_iter()
                    .for_each(|size| *size = size.tidy());
            }
            Shape::Leaf(leaf) => {
                [&mut leaf.panel.bottom, &mut leaf.panel.top].into_iter().for_each(plain);
                (leaf.panel.thickness, leaf.travel.z) = (leaf.panel.thickness.tidy(), tidy(leaf.travel.z));
            }
            // A door's track stays with the door when the ceiling is raised.
            Shape::Column(column) if frame.owner.car().is_some() && !is_tall => {
                [&mut column.bottom, &mut column.top].into_iter().for_each(plain);
            }
            Shape::Column(column) => {
                snap(&mut column.bottom, bottom);
                snap(&mut column.top, top);
            }
            Shape::Slab(slab) => {
                snap(&mut slab.top, bottom);
                slab.thickness = slab.thickness.tidy();
            }
            Shape::Stair(stair) => {
                [&mut stair.bottom, &mut stair.top].into_iter().for_each(|level| snap(level, bottom));
                stair.width = stair.width.tidy();
            }
            Shape::Escalator(belt) | Shape::Walkway(belt) => {
                [&mut belt.bottom, &mut belt.top].into_iter().for_each(|level| snap(level, bottom));
                belt.width = belt.width.tidy();
            }
            Shape::Fixture(fixture) => {
                plain(&mut fixture.level);
                fixture.size = tidy_point(fixture.size);
            }
            Shape::Prop(placed) | Shape::Reference(placed) => plain(&mut placed.level),
            Shape::Faces(free) => {
                let corners = free.faces.iter_mut().flat_map(|face| &mut face.corners);
                corners.for_each(|corner| corner.z = tidy(corner.z + frame.height_offset - walking(bottom)));
            }
            _ => {}
        }
        match (is_fixed, top == bottom) {
            (true, _) => Placement::Fixed,
            (false, true) => Placement::Floors(FloorSet::single(bottom)),
            (false, false) => Placement::Span(bottom, top),
        }
    }
}

/// The lowest and highest of a shape that is still measured as its part is.
fn heights(shape: &Shape) -> (f64, f64) {
    if let Shape::Faces(free) = shape {
        let heights = free.faces.iter().flat_map(|face| &face.corners).map(|corner| corner.z);
        let foot = heights.clone().reduce(f64::min).unwrap_or_default();
        return (foot, heights.fold(foot, f64::max));
    }
    let (foot, head) = shape.levels();
    (foot.offset().0, head.unwrap_or(foot).offset().0)
}

/// A height above the walking surface, measured from whatever it is close to, so that it follows.
fn nearest_level(height: f64, datums: Datums) -> Level {
    let levels = [Level::FLOOR, Level::NEXT_FLOOR, Level::CEILING, Level::CeilingBelow(Metres::ZERO)];
    let offsets = levels.map(|level| (level, (Metres(height) - datums.height(level)).tidy()));
    let nearest = offsets.into_iter().min_by(|a, b| a.1.abs().0.total_cmp(&b.1.abs().0));
    // The floors' own heights are rounded too.
    let rounded = |offset: Metres| if offset.abs() < Metres(2e-5) { Metres::ZERO } else { offset };
    let (level, offset) = nearest.filter(|(_, offset)| offset.abs().0 < NEAR).unwrap_or(offsets[0]);
    level.raised(rounded(offset))
}
