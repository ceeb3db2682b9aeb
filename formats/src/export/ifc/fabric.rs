//! Slabs, walls, doors, windows, columns, stairs and rooms as IFC products.

use std::collections::HashMap;

use glam::DVec2;
use hoistway_sim::building::{
    DoorKind, Filling, Layer, Look, Object, Opening, Owner, RoofForm, Shape, StairForm, Stock, Wall,
};
use hoistway_sim::geometry::polygon::Region;
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::Metres;

use super::project::{Body, Class, Project, count, words};
use super::step::{Ref, entity, real};
use crate::export::output::Notes;

/// The thickness given to a wall that has none, so that it is a solid.
const THINNEST: f64 = 0.005;

pub(super) struct Fabric<'p, 'a> {
    pub project: &'p mut Project<'a>,
    pub notes: &'p mut Notes,
    /// How often each key has been used, since derived parts have no ids of their own.
    pub keys: HashMap<String, u32>,
}

/// An opening's shapes, shared by every floor that has it.
struct Hole<'a> {
    key: String,
    opening: &'a Opening,
    floor_height: Metres,
    void: Option<Body>,
    filling: Option<Body>,
}

impl Fabric<'_, '_> {
    pub fn variant(&mut self, piece: &Piece, variant: &Variant) {
        let (building, element) = (self.project.building, &piece.element);
        let host = self.body(piece, variant);
        let holes = match &element.shape {
            Shape::Wall(wall) => self.holes(wall, variant),
            _ => Vec::new(),
        };
        let (name, identity) = match piece.object {
            Object::Element(id) if piece.component().is_some() => {
                let part = if element.name.is_empty() { element.shape.label() } else { &element.name };
                (format!("{}, {part}", building.name_of(piece.object)), format!("element {id} {part}"))
            }
            Object::Element(id) => (building.name_of(piece.object), format!("element {id}")),
            whole => (
                format!("{}, {}", building.name_of(whole), element.name),
                format!("{whole:?} {}", element.name),
            ),
        };
        let outside = element.layer.is_surroundings();
        for instance in piece.instances(building).filter(|instance| std::ptr::eq(instance.variant, variant)) {
            let key = self.unique(format!("{identity} on {:?}", instance.floor.map(|floor| floor.0)));
            let storey =
                instance.floor.or_else(|| (!outside).then(|| building.floors.floor_at(variant.heights().0)));
            let place = self.project.place(storey, piece.frame, instance.height);
            let host = host
                .as_ref()
                .map(|(class, body)| (class.0, self.project.product(*class, &key, &name, place, body)));
            if let (Some((_, space)), Shape::Room(room)) = (host, &element.shape) {
                let values = [
                    ("OccupancyType", words(room.usage.label())),
                    ("OccupancyNumber", count(room.population)),
                ];
                self.project.properties(&key, space, "Pset_SpaceOccupancyRequirements", &values);
            }
            for hole in &holes {
                let key = format!("{key} {}", hole.key);
                let place = match hole.floor_height == Metres::ZERO {
                    true => place,
                    false => {
                        let storey = building.floors.floor_at(instance.height + hole.floor_height);
                        self.project.place(Some(storey), piece.frame, instance.height)
                    }
                };
                let wall = host.filter(|(class, _)| *class == "IFCWALL").map(|(_, wall)| wall);
                let void = wall.zip(hole.void.as_ref()).map(|(wall, body)| {
                    let void = self.project.product(
                        Class("IFCOPENINGELEMENT", "$,.OPENING."),
                        &key,
                        "Opening",
                        place,
                        body,
                    );
                    self.relate("IFCRELVOIDSELEMENT", &key, wall, void);
                    void
                });
                if let Some(body) = &hole.filling {
                    let (class, name, rest) = filling_class(hole.opening);
                    let filling = self.project.product(
                        Class(class, &rest),
                        &format!("{key} filling"),
                        name,
                        place,
                        body,
                    );
                    void.into_iter().for_each(|void| self.relate("IFCRELFILLSELEMENT", &key, void, filling));
                }
            }
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn body(&mut self, piece: &Piece, variant: &Variant) -> Option<(Class<'static>, Body)> {
        let (element, (Metres(bottom), Metres(top))) = (&piece.element, variant.heights());
        let own_surfaces = || variant.mesh.surfaces.iter().filter(|surface| surface.opening.is_none());
        let look = own_surfaces()
            .max_by(|one, other| one.area.0.total_cmp(&other.area.0))
            .map(|surface| surface.look);
        let step = &mut self.project.step;
        let (class, solids) = match &element.shape {
            Shape::Slab(slab) => {
                let class = match (element.layer, element.owner) {
                    (Layer::Landscape, _) => Class("IFCGEOGRAPHICELEMENT", "$,.TERRAIN."),
                    (_, Owner::Well(_)) => Class("IFCSLAB", "$,.LANDING."),
                    _ => Class("IFCSLAB", "$,.FLOOR."),
                };
                let regions =
                    if slab.slope == DVec2::ZERO { piece.slab_regions(variant) } else { Vec::new() };
                (class, regions.iter().filter_map(|region| step.prism(region, bottom, top)).collect())
            }
            Shape::Wall(wall) if wall.mullions.is_some() => {
                (Class("IFCCURTAINWALL", "$,.NOTDEFINED."), Vec::new())
            }
            Shape::Wall(wall) => (
                Class("IFCWALL", "$,.STANDARD."),
                look.and_then(|_| self.wall(piece, wall, variant)).into_iter().collect(),
            ),
            Shape::Column(column) => {
                let class = if element.owner.car().is_some() {
                    Class("IFCMEMBER", "$,.POST.")
                } else {
                    Class("IFCCOLUMN", "$,.COLUMN.")
                };
                (class, step.prism(&Region::of(&column.outline), bottom, top).into_iter().collect())
            }
            Shape::Room(room) => {
                let solid = step.prism(&Region::of(&room.outline), bottom, top);
                (Class("IFCSPACE", "$,.ELEMENT.,.SPACE.,$"), solid.into_iter().collect())
            }
            Shape::Stair(stair) => (Class("IFCSTAIR", stair_type(stair.form)), Vec::new()),
            Shape::Roof(roof)
                if roof.form == RoofForm::Flat
                    && roof.parapet == Metres::ZERO
                    && roof.slab.slope == DVec2::ZERO =>
            {
                let regions = piece.slab_regions(variant);
                (
                    Class("IFCSLAB", "$,.ROOF."),
                    regions.iter().filter_map(|region| step.prism(region, bottom, top)).collect(),
                )
            }
            Shape::Roof(roof) => (Class("IFCROOF", roof_type(roof.form)), Vec::new()),
            Shape::Railing(_) => (Class("IFCRAILING", "$,.GUARDRAIL."), Vec::new()),
            Shape::Ramp(_) => (Class("IFCRAMP", "$,.STRAIGHT_RUN_RAMP."), Vec::new()),
            Shape::Escalator(_) => (Class("IFCTRANSPORTELEMENT", "$,.ESCALATOR."), Vec::new()),
            Shape::Walkway(_) => (Class("IFCTRANSPORTELEMENT", "$,.MOVINGWALKWAY."), Vec::new()),
            Shape::Faces(_) => (Class("IFCBUILDINGELEMENTPROXY", "$,.NOTDEFINED."), Vec::new()),
            Shape::Prop(_) | Shape::Reference(_) => {
                self.notes.warn_about(piece.object, "a prop or a placed building is left out");
                return None;
            }
            // Cars bring their own doors, and the parts of a component are pieces of their own.
            Shape::Fixture(_) | Shape::Leaf(_) | Shape::Component(_) => return None,
            _ => return None,
        };
        let body = self.project.solids(solids, look).or_else(|| self.project.tessellation(own_surfaces()))?;
        Some((class, body))
    }

    /// The wall before its openings are cut.
    fn wall(&mut self, piece: &Piece, wall: &Wall, variant: &Variant) -> Option<Ref> {
        if wall.thickness.0 < THINNEST {
            self.notes.warn_about(piece.object, "a wall of no thickness is made 5 mm thick");
        }
        let (Metres(bottom), Metres(top)) = variant.heights();
        let (length, half) = (wall.length().0, wall.thickness.0.max(THINNEST) / 2.0);
        let step = &mut self.project.step;
        if wall.bottom_rise != Metres::ZERO || wall.top_rise != Metres::ZERO {
            // No extrusion is both curved and sloping, so that wall is written as triangles.
            if !wall.centre_line().is_straight() {
                return None;
            }
            let corners = [
                (0.0, bottom),
                (length, bottom + wall.bottom_rise.0),
                (length, top + wall.top_rise.0),
                (0.0, top),
            ];
            let (elevation, left) = (Region::of(&corners.map(DVec2::from)), wall.direction().perp());
            let axes = step.axes(
                (wall.start + left * half).extend(0.0),
                -left.extend(0.0),
                wall.direction().extend(0.0),
            );
            return (elevation.area() > 1e-6).then(|| step.extrusion(&elevation, axes, 2.0 * half));
        }
        let thinnest = || Region::of(&wall.centre_line().band(Metres::ZERO, Metres(length), Metres(half)));
        let region =
            piece.wall_region(variant).filter(|_| wall.thickness.0 >= THINNEST).unwrap_or_else(thinnest);
        step.prism(&region, bottom, top)
    }

    fn holes<'w>(&mut self, wall: &'w Wall, variant: &Variant) -> Vec<Hole<'w>> {
        let mut holes: Vec<Hole> = Vec::new();
        for (index, floor_height) in variant.openings() {
            let Some(opening) = wall.openings.get(index) else { continue };
            let (sill, half) = ((floor_height + opening.sill).0, opening.width.0 / 2.0);
            let mut block = |aside: f64, depth: f64, look| {
                let (from, to) = (opening.at - Metres(half), opening.at + Metres(half));
                let shift = wall.centre_line().direction_at(opening.at).perp() * aside;
                let band = wall.centre_line().band(from, to, Metres(depth / 2.0));
                let outline: Vec<_> = band.into_iter().map(|corner| corner + shift).collect();
                let solid = self.project.step.prism(&Region::of(&outline), sill, sill + opening.height.0);
                self.project.solids(solid, look)
            };
            let void = if wall.faces.0.is_empty() { None } else { block(0.0, wall.thickness.0 + 0.1, None) };
            let filling = match &opening.filling {
                Filling::Door(door) => {
                    block(door.inset.0, door.thickness.0.max(THINNEST), Some(door.finish.look()))
                }
                Filling::Window => block(0.0, 0.03, Some(Look::Stock(Stock::Glass))),
                _ => None,
            };
            let repeat = holes.iter().filter(|hole| std::ptr::eq(hole.opening, opening)).count();
            holes.push(Hole {
                key: format!("opening {index}.{repeat}"),
                opening,
                floor_height,
                void,
                filling,
            });
        }
        holes
    }

    fn relate(&mut self, relation: &str, key: &str, one: Ref, other: Ref) {
        let step = &mut self.project.step;
        entity!(step, "{relation}({},$,$,$,{one},{other})", step.id(&format!("{key} {relation}")));
    }

    fn unique(&mut self, key: String) -> String {
        let uses = self.keys.entry(key.clone()).and_modify(|uses| *uses += 1).or_insert(0);
        format!("{key} {uses}")
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn stair_type(form: StairForm) -> &'static str {
    match form {
        StairForm::Straight => "$,.STRAIGHT_RUN_STAIR.",
        StairForm::Switchback => "$,.HALF_TURN_STAIR.",
        StairForm::LShaped => "$,.QUARTER_TURN_STAIR.",
        StairForm::UShaped => "$,.TWO_QUARTER_TURN_STAIR.",
        StairForm::Spiral => "$,.SPIRAL_STAIR.",
        _ => "$,.NOTDEFINED.",
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn roof_type(form: RoofForm) -> &'static str {
    match form {
        RoofForm::Flat => "$,.FLAT_ROOF.",
        RoofForm::Shed => "$,.SHED_ROOF.",
        RoofForm::Gable => "$,.GABLE_ROOF.",
        RoofForm::Hip => "$,.HIP_ROOF.",
        _ => "$,.NOTDEFINED.",
    }
}

/// The entity, the name and the last attributes of what is in an opening.
fn filling_class(opening: &Opening) -> (&'static str, &str, String) {
    let size = format!("$,{},{}", real(opening.height.0), real(opening.width.0));
    let Filling::Door(door) = &opening.filling else {
        return ("IFCWINDOW", "Window", size + ",.WINDOW.,.SINGLE_PANEL.,$");
    };
    let operation = match (door.kind, door.hinged_at_end == door.opens_right) {
        (DoorKind::Revolving, _) => "REVOLVING",
        (DoorKind::Sliding, true) => "SLIDING_TO_LEFT",
        (DoorKind::Sliding, false) => "SLIDING_TO_RIGHT",
        (_, true) => "SINGLE_SWING_LEFT",
        (_, false) => "SINGLE_SWING_RIGHT",
    };
    (
        "IFCDOOR",
        if door.name.is_empty() { "Door" } else { &door.name },
        format!("{size},.DOOR.,.{operation}.,$"),
    )
}
