//! The edit that each drawing tool makes from its points.

use std::path::Path;

use glam::DVec2;
use hoistway_sim::building::{
    Balustrade, Building, Column, Contour, Conveyor, Curve, Door, DoorKind, Element, ElementId, Face, Faces,
    Filling, FloorNumber, FloorSet, Furniture, Layer, Level, Object, Opening, Placed, Placement, Ramp, Room,
    Shape, Slab, Stair, StairForm, Stock, Wall, Well, WellKind, rectangle, tidy_point,
};
use hoistway_sim::edit::Refusal;
use hoistway_sim::edit::elements::{self, Bank, Scope};
use hoistway_sim::geometry::{Outline, OutlineKind};
use hoistway_sim::units::Metres;

use super::floor_plan::{FloorPlan, PlanFigure};
use super::options::{Options, SlabKind, StairKind};
use super::snap::Snapper;
use crate::editor::Tool;

/// The floors that a new element goes on.
pub(super) fn new_floors(building: &Building, floor: FloorNumber, scope: Scope) -> FloorSet {
    scope.floors().unwrap_or_else(|| elements::typical_floors(building, floor))
}

const IN_COMPONENT: &str = "That is part of a component. Double-click it with the Select tool to edit it";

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
            Tool::Slab if options.slab == SlabKind::Ceiling => "ceiling",
            Tool::Wall if options.glazed_wall => "glazing",
            Tool::Enclose if options.glazed_enclosure => "glazing",
            Tool::Enclose => "walls",
            Tool::Stair if options.stair == StairKind::Stairwell => "stairwell",
            Tool::Stair if options.stair == StairKind::Ramp => "ramp",
            Tool::Escalator if options.walkway => "walkway",
            Tool::Furniture => options.furniture.label(),
            tool => tool.info().name,
        };
        format!("Add {}", thing.to_lowercase())
    }

    /// `points` are as many as the tool asks for.
    pub fn make(&self, building: &mut Building, points: &[DVec2]) -> Made {
        let (&[from, ..], &[.., to]) = (points, points) else { return Ok(Vec::new()) };
        let (options, floors) = (self.options, new_floors(building, self.floor_plan.floor(), self.scope));
        let on = |shape| Element::new(Placement::Floors(floors.clone()), shape);
        let outline = match options.circle {
            true => Contour::circle(from, Metres(from.distance(to))),
            false => Contour::polygon(points.to_vec()),
        };
        let outlined = |mut shape: Shape, outline: Contour| {
            shape.set_contours(vec![outline]);
            on(shape)
        };
        let id = match self.tool {
            Tool::Slab if options.slab == SlabKind::Hole => return self.hole(building, from, outline),
            Tool::Slab if options.slab == SlabKind::Roof => elements::add_roof(
                building,
                outline,
                floors.last().unwrap_or(self.floor_plan.floor()),
                options.roof,
            ),
            Tool::Slab if options.slab == SlabKind::Ceiling => {
                return elements::add_ceiling(
                    building,
                    outline,
                    &floors,
                    options.ceiling_drop,
                    options.ceiling_lamp,
                );
            }
            Tool::Slab => {
                let mut slab = Slab::new(Vec::new());
                slab.faces = Faces::all(Stock::Plaster).with(Face::Top, Stock::Stone);
                let depth = -building.floors.datums(self.floor_plan.floor()).ceiling_below;
                slab.thickness = if depth > Metres::ZERO { depth } else { slab.thickness };
                elements::add_element(building, outlined(Shape::Slab(slab), outline))
            }
            Tool::Wall if options.circle => {
                let add = |side| {
                    elements::add_element(building, on(self.wall(side, options.glazed_wall)))
                        .map(Object::Element)
                };
                return outline.sides().map(add).collect();
            }
            Tool::Wall => {
                elements::add_element(building, on(self.wall(Curve::straight(from, to), options.glazed_wall)))
            }
            Tool::Railing if options.railing_path => {
                elements::add_railing_between(building, (from, to), &floors, Balustrade::of(options.railing))
            }
            Tool::Railing => return self.railing(building, to),
            Tool::Enclose => return self.enclose(building, to),
            Tool::Door | Tool::Window => return self.opening(building, to),
            Tool::Column => elements::add_element(
                building,
                outlined(Shape::Column(Column::new(Vec::new())), self.column(to)),
            ),
            Tool::Room => {
                let mut room = Room::new(Vec::new());
                let of_floor = building.floors.get(self.floor_plan.floor()).map(|floor| floor.usage);
                room.usage = options.room_use.or(of_floor).unwrap_or(room.usage);
                room.population = options.room_population;
                elements::add_element(building, outlined(Shape::Room(room), outline))
            }
            Tool::Shaft => return self.well(building, from, to),
            Tool::Car => return self.car(building, to),
            Tool::Bank => {
                return elements::add_bank(
                    building,
                    &Bank::filling(from, to, options.facing, options.car.clone()),
                );
            }
            Tool::Stair => match options.stair {
                StairKind::Stairwell => return self.well(building, from, to),
                StairKind::Stair(form) => elements::add_stair(building, self.stair(from, to, form), &floors),
                StairKind::Ramp => {
                    elements::add_ramp(building, self.ramp(from, to), &self.ramp_floors(floors))
                }
            },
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
            Tool::Furniture => {
                let mut piece = Furniture::new(options.furniture, to);
                piece.rotation = options.furniture_rotation;
                let id = elements::add_element(building, on(Shape::Furniture(piece)))?;
                if self.snapper.on {
                    elements::fit_furniture(building, id, self.floor_plan.outlines());
                }
                Ok(id)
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
            Tool::Select | Tool::Curve | Tool::Paint | Tool::Pick | Tool::Measure | Tool::Underlay => {
                return Ok(Vec::new());
            }
        };
        Ok(vec![Object::Element(id?)])
    }

    fn wall(&self, line: Curve, glazed: bool) -> Shape {
        let mut wall = Wall::new(line.start, line.end);
        wall.curve = line.turn;
        wall.thickness = self.options.wall_thickness;
        if glazed {
            (wall.thickness, wall.mullions) = (Metres(0.1), Some(Metres(1.5)));
            wall.faces = Faces::all(Stock::Glass);
        }
        Shape::Wall(wall)
    }

    fn column(&self, centre: DVec2) -> Contour {
        let half = self.options.column_width.0 / 2.0;
        if !self.options.round_column {
            return Contour::polygon(rectangle(centre - half, centre + half));
        }
        Contour::circle(centre, Metres(half))
    }

    fn stair_railing(&self) -> Option<Balustrade> {
        self.options.stair_railed.then(|| Balustrade::of(self.options.railing))
    }

    fn stair(&self, from: DVec2, to: DVec2, form: StairForm) -> Stair {
        let mirrored = self.options.stair_mirrored && form != StairForm::Straight;
        let mut stair = Stair::from_foot(from, to, form, self.options.flight_width, mirrored);
        stair.railing = self.stair_railing();
        stair
    }

    fn ramp(&self, from: DVec2, to: DVec2) -> Ramp {
        let mut ramp = Ramp::new(from, to);
        (ramp.width, ramp.railing) = (self.options.flight_width, self.stair_railing());
        ramp.top = self.options.ramp_rise.map_or(Level::NEXT_FLOOR, Level::Floor);
        ramp
    }

    /// A short ramp is an entrance or a platform, and is not wanted on every floor.
    fn ramp_floors(&self, typical: FloorSet) -> FloorSet {
        if self.options.ramp_rise.is_some() { FloorSet::single(self.floor_plan.floor()) } else { typical }
    }

    /// Rails the stair or ramp at a point, or else the nearest edge of a slab.
    fn railing(&self, building: &mut Building, at: DVec2) -> Made {
        let slabs = self.floor_plan.figures.iter().filter(|figure| figure.outline.kind == OutlineKind::Slab);
        let slabs =
            slabs.filter_map(
                |figure| if let Object::Element(id) = figure.outline.object { Some(id) } else { None },
            );
        let edges = slabs.flat_map(|id| {
            elements::sides(building, id).into_iter().map(move |side| (id, side.nearest(at).distance(at)))
        });
        let nearest = edges.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(id, _)| id);
        let host = self.surface_at(at, &[OutlineKind::Stair]).or(nearest);
        let host = host.ok_or_else(|| Refusal::new("Point at the edge of a slab, a stair or a ramp"))?;
        elements::add_railing(building, host, at, Balustrade::of(self.options.railing), self.scope)
    }

    /// The smallest element of these kinds at a point.
    fn surface_at(&self, point: DVec2, kinds: &[OutlineKind]) -> Option<ElementId> {
        self.floor_plan.under(point, self.snapper.reach).into_iter().find_map(|figure| match figure.outline {
            Outline { object: Object::Element(id), kind, .. } if kinds.contains(&kind) => Some(id),
            _ => None,
        })
    }

    fn hole(&self, building: &mut Building, start: DVec2, hole: Contour) -> Made {
        let slab = self.surface_at(start, &[OutlineKind::Slab, OutlineKind::Ground]);
        let slab = slab.ok_or_else(|| Refusal::new("Start the hole inside a slab"))?;
        elements::add_curved_hole(building, slab, hole, self.scope).map(|()| Vec::new())
    }

    fn enclose(&self, building: &mut Building, at: DVec2) -> Made {
        let id = self.surface_at(at, &[OutlineKind::Slab, OutlineKind::Room]);
        let (id, host) = id
            .and_then(|id| Some((id, building.elements.get(id)?.clone())))
            .ok_or_else(|| Refusal::new("Point at a slab or a room"))?;
        let outline = host.shape.contours().into_iter().next().ok_or_else(|| Refusal::new(IN_COMPONENT))?;
        let floors = match &host.on {
            Placement::Floors(floors) => {
                self.scope.floors().map_or(floors.clone(), |own| own.intersection(floors))
            }
            _ => FloorSet::single(self.floor_plan.floor()),
        };
        let mut shape = self.wall(Curve::straight(DVec2::ZERO, DVec2::X), self.options.glazed_enclosure);
        if let (Shape::Wall(wall), true) = (&mut shape, self.options.glazed_enclosure) {
            self.options.facade.apply(wall);
        }
        let mut pattern = Element::new(Placement::Floors(floors.clone()), shape);
        let is_slab = matches!(host.shape, Shape::Slab(_));
        pattern.layer = if is_slab { Layer::Exterior } else { Layer::Interior };
        let walls = elements::wall_round(building, id, &pattern)?;
        let top = building.floors.highest();
        if is_slab
            && self.options.roofed
            && floors.contains(top)
            && !elements::is_roofed(building, &outline, top)
        {
            elements::add_roof(building, outline, top, self.options.roof)?;
        }
        Ok(walls.into_iter().map(Object::Element).collect())
    }

    fn opening(&self, building: &mut Building, at: DVec2) -> Made {
        let hosts =
            self.floor_plan.objects_under(at, self.snapper.reach * 2.0).into_iter().find_map(|object| {
                let (Object::Element(id) | Object::Opening(id, _)) = object else { return None };
                let element = building.elements.get(id)?;
                let Shape::Wall(wall) = &element.shape else { return None };
                Some((id, wall, wall.centre_line().locate(building.frame(element.owner).to_local(at))))
            });
        let is_component_wall = |figure: &&PlanFigure| {
            figure.outline.kind == OutlineKind::Wall && matches!(figure.outline.object, Object::Element(_))
        };
        let (id, wall, (along, left)) = hosts.ok_or_else(|| {
            let on_a_copy = self.floor_plan.under(at, self.snapper.reach).iter().any(is_component_wall);
            Refusal::new(if on_a_copy { IN_COMPONENT } else { "Point at a wall" })
        })?;
        let options = self.options;
        let mut opening = Opening::new(Metres::ZERO, options.window_width, options.window_height);
        (opening.sill, opening.filling) = (options.window_sill, Filling::Window);
        if self.tool == Tool::Door {
            let mut door = Door::default();
            (door.kind, door.hinged_at_end) = (options.door, options.hinged_at_end);
            door.opens_right = left < Metres::ZERO;
            if wall.mullions.is_some() || matches!(door.kind, DoorKind::Revolving | DoorKind::Turnstile) {
                door.finish = Stock::Glass.into();
            }
            opening = Opening::new(Metres::ZERO, options.door_width, Metres(2.1));
            opening.filling = Filling::Door(door);
        }
        let (along, half) = (Metres(self.snapper.length(along.0)), opening.width / 2.0);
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
