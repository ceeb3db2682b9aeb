//! The edit that each drawing tool makes from its points.

use std::path::Path;

use glam::DVec2;
use hoistway_sim::building::{
    Building, Column, Conveyor, Door, DoorKind, Element, ElementId, Face, Faces, Filling, FloorNumber,
    FloorSet, Layer, Level, Object, Opening, Placed, Placement, Room, Shape, Slab, Stair, StairForm, Stock,
    Wall, Well, WellKind, rectangle, tidy_point,
};
use hoistway_sim::edit::Refusal;
use hoistway_sim::edit::elements::{self, Bank, Scope};
use hoistway_sim::geometry::{Outline, OutlineKind};
use hoistway_sim::units::{Degrees, Metres};

use super::floor_plan::FloorPlan;
use super::options::{Options, SlabKind};
use super::snap::Snapper;
use crate::editor::Tool;

/// The floors that a new element goes on.
pub(super) fn new_floors(building: &Building, floor: FloorNumber, scope: Scope) -> FloorSet {
    match scope {
        Scope::ThisFloor(floor) => FloorSet::single(floor),
        _ => elements::typical_floors(building, floor),
    }
}

type Made = Result<Vec<Object>, Refusal>;

pub(super) struct ObjectMaker<'a> {
    pub tool: Tool,
    pub options: &'a Options,
    pub floor_plan: &'a FloorPlan,
    pub snapper: Snapper<'a>,
    pub scope: Scope,
}

impl ObjectMaker<'_> {
    /// The name of the undo step.
    pub fn name(&self) -> String {
        let options = self.options;
        let thing = match self.tool {
            Tool::Slab if options.slab == SlabKind::Hole => return "Cut hole".into(),
            Tool::Slab if options.slab == SlabKind::Roof => "roof",
            Tool::Wall if options.glazed_wall => "glazing",
            Tool::Enclose if options.glazed_enclosure => "glazing",
            Tool::Enclose => "walls",
            Tool::Stair if options.stair.is_none() => "stairwell",
            Tool::Escalator if options.walkway => "walkway",
            tool => tool.info().name,
        };
        format!("Add {}", thing.to_lowercase())
    }

    /// `points` are as many as the tool asks for.
    pub fn make(&self, building: &mut Building, points: &[DVec2]) -> Made {
        let (&[from, ..], &[.., to]) = (points, points) else { return Ok(Vec::new()) };
        let (options, floors) = (self.options, new_floors(building, self.floor_plan.floor(), self.scope));
        let on = |shape| Element::new(Placement::Floors(floors.clone()), shape);
        let id = match self.tool {
            Tool::Slab if options.slab == SlabKind::Hole => return self.hole(building, points),
            Tool::Slab if options.slab == SlabKind::Roof => {
                elements::add_element(building, roof(points, &floors))
            }
            Tool::Slab => {
                let mut slab = Slab::new(points.to_vec());
                slab.faces = Faces::all(Stock::Plaster).with(Face::Top, Stock::Stone);
                let depth = -building.floors.datums(self.floor_plan.floor()).ceiling_below;
                slab.thickness = if depth > Metres::ZERO { depth } else { slab.thickness };
                elements::add_element(building, on(Shape::Slab(slab)))
            }
            Tool::Wall => elements::add_element(building, on(self.wall(from, to, options.glazed_wall))),
            Tool::Enclose => return self.enclose(building, to),
            Tool::Door | Tool::Window => return self.opening(building, to),
            Tool::Column => elements::add_element(building, on(Shape::Column(Column::new(self.column(to))))),
            Tool::Room => {
                let mut room = Room::new(points.to_vec());
                (room.usage, room.population) = (options.room_use, options.room_population);
                elements::add_element(building, on(Shape::Room(room)))
            }
            Tool::Shaft | Tool::Stair if self.tool == Tool::Shaft || options.stair.is_none() => {
                return self.well(building, from, to);
            }
            Tool::Car => return self.car(building, to),
            Tool::Bank => {
                return elements::add_bank(
                    building,
                    &Bank::filling(from, to, options.facing, options.car.clone()),
                );
            }
            Tool::Stair => {
                let flights = if options.stair == Some(StairForm::Switchback) { 2.0 } else { 1.0 };
                let mut stair = Stair::new(from, to, options.flight_width * flights);
                stair.form = options.stair.unwrap_or(stair.form);
                elements::add_stair(building, stair, &floors)
            }
            Tool::Escalator => {
                let mut belt =
                    Conveyor::new(from, to, if options.walkway { Level::FLOOR } else { Level::NEXT_FLOOR });
                belt.speed = if options.reversed { -belt.speed } else { belt.speed };
                if options.walkway {
                    elements::add_element(building, on(Shape::Walkway(belt)))
                } else {
                    elements::add_escalator(building, belt, &floors)
                }
            }
            Tool::Prop => {
                let file = options.prop.as_ref().ok_or_else(|| Refusal::new("Choose a model first"))?;
                let mut placed = Placed::new(file.clone(), to);
                placed.rotation = options.prop_rotation;
                let mut prop = on(Shape::Prop(placed));
                prop.name = Path::new(file.file_name())
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                elements::add_element(building, prop)
            }
            _ => return Ok(Vec::new()),
        };
        Ok(vec![Object::Element(id?)])
    }

    fn wall(&self, from: DVec2, to: DVec2, glazed: bool) -> Shape {
        let mut wall = Wall::new(from, to);
        wall.thickness = self.options.wall_thickness;
        if glazed {
            (wall.thickness, wall.mullions) = (Metres(0.1), Some(Metres(1.5)));
            wall.faces = Faces::all(Stock::Glass);
        }
        Shape::Wall(wall)
    }

    fn column(&self, centre: DVec2) -> Vec<DVec2> {
        let half = self.options.column_width.0 / 2.0;
        if !self.options.round_column {
            return rectangle(centre - half, centre + half);
        }
        (0..16).map(|step| tidy_point(centre + Degrees(f64::from(step) * 22.5).direction() * half)).collect()
    }

    /// The smallest element of these kinds at a point.
    fn surface_at(&self, point: DVec2, kinds: &[OutlineKind]) -> Option<ElementId> {
        self.floor_plan.under(point, self.snapper.reach).into_iter().find_map(|figure| match figure.outline {
            Outline { object: Object::Element(id), kind, .. } if kinds.contains(&kind) => Some(id),
            _ => None,
        })
    }

    fn hole(&self, building: &mut Building, corners: &[DVec2]) -> Made {
        let slab = self.surface_at(corners[0], &[OutlineKind::Slab, OutlineKind::Ground]);
        let slab = slab.ok_or_else(|| Refusal::new("Start the hole inside a slab"))?;
        elements::add_hole(building, slab, corners, self.scope).map(|()| Vec::new())
    }

    fn enclose(&self, building: &mut Building, at: DVec2) -> Made {
        let id = self.surface_at(at, &[OutlineKind::Slab, OutlineKind::Room]);
        let (id, host) = id
            .and_then(|id| Some((id, building.elements.get(id)?.clone())))
            .ok_or_else(|| Refusal::new("Point at a slab or a room"))?;
        let floors = match (self.scope, &host.on) {
            (Scope::AllFloors, Placement::Floors(floors)) => floors.clone(),
            _ => FloorSet::single(self.floor_plan.floor()),
        };
        let shape = self.wall(DVec2::ZERO, DVec2::X, self.options.glazed_enclosure);
        let mut pattern = Element::new(Placement::Floors(floors.clone()), shape);
        let is_slab = matches!(host.shape, Shape::Slab(_));
        pattern.layer = if is_slab { Layer::Exterior } else { Layer::Interior };
        let walls = elements::wall_round(building, id, &pattern)?;
        let roof = roof(&host.shape.footprint(), &floors);
        let is_open = floors.last() == Some(building.floors.highest())
            && !building.elements.values().any(|other| other.on == roof.on && other.name == roof.name);
        if is_slab && self.options.roofed && is_open {
            elements::add_element(building, roof)?;
        }
        Ok(walls.into_iter().map(Object::Element).collect())
    }

    fn opening(&self, building: &mut Building, at: DVec2) -> Made {
        let hosts =
            self.floor_plan.objects_under(at, self.snapper.reach * 2.0).into_iter().find_map(|object| {
                let (Object::Element(id) | Object::Opening(id, _)) = object else { return None };
                let element = building.elements.get(id)?;
                let Shape::Wall(wall) = &element.shape else { return None };
                Some((id, wall, building.frame(element.owner).to_local(at) - wall.start))
            });
        let (id, wall, from_start) = hosts.ok_or_else(|| Refusal::new("Point at a wall"))?;
        let options = self.options;
        let mut opening = Opening::new(Metres::ZERO, options.window_width, options.window_height);
        (opening.sill, opening.filling) = (options.window_sill, Filling::Window);
        if self.tool == Tool::Door {
            let mut door = Door::default();
            (door.kind, door.hinged_at_end) = (options.door, options.hinged_at_end);
            door.opens_right = wall.direction().perp_dot(from_start) < 0.0;
            if wall.mullions.is_some() || door.kind == DoorKind::Revolving {
                door.finish = Stock::Glass.into();
            }
            opening = Opening::new(Metres::ZERO, options.door_width, Metres(2.1));
            opening.filling = Filling::Door(door);
        }
        let (along, half) =
            (Metres(self.snapper.length(from_start.dot(wall.direction()))), opening.width / 2.0);
        opening.at = along.min(wall.length() - half).max(half).tidy();
        // A door in a facade is an entrance: on the floors above it would open on to thin air.
        let is_entrance = self.tool == Tool::Door
            && building.elements.get(id).is_some_and(|it| it.layer == Layer::Exterior);
        let scope = if is_entrance { Scope::ThisFloor(self.floor_plan.floor()) } else { self.scope };
        Ok(vec![elements::add_opening(building, id, opening, scope)?])
    }

    fn well(&self, building: &mut Building, from: DVec2, to: DVec2) -> Made {
        let all = building.floors.all();
        let floors = self.options.well_floors.as_ref().map_or(all.clone(), |floors| all.intersection(floors));
        let span =
            floors.first().zip(floors.last()).ok_or_else(|| Refusal::new("Those floors do not exist"))?;
        let well = match self.tool {
            Tool::Stair => elements::fitted_stairwell(&building.floors, from, to, span),
            _ => Well::new(
                WellKind::Shaft,
                tidy_point(from.midpoint(to)),
                tidy_point((to - from).abs()),
                span.0,
                span.1,
            ),
        };
        Ok(vec![Object::Well(elements::add_well(building, well)?)])
    }

    fn car(&self, building: &mut Building, at: DVec2) -> Made {
        let shaft =
            self.floor_plan.under(at, 0.0).into_iter().find_map(|figure| match figure.outline.object {
                Object::Well(id) => Some(id),
                _ => None,
            });
        let shaft = shaft
            .ok_or_else(|| Refusal::new("A car goes in a shaft. Draw one first, or use the Bank tool"))?;
        let near = at.map(|coordinate| self.snapper.length(coordinate));
        Ok(vec![Object::Car(elements::add_car(building, shaft, near, &self.options.car)?)])
    }
}

/// A slab over the highest of these floors.
fn roof(outline: &[DVec2], floors: &FloorSet) -> Element {
    let mut slab = Slab::new(outline.to_vec());
    slab.top = Level::NEXT_FLOOR;
    let mut roof = Element::new(Placement::Floors(floors.last().into_iter().collect()), Shape::Slab(slab));
    (roof.name, roof.layer) = ("Roof".into(), Layer::Exterior);
    roof
}
