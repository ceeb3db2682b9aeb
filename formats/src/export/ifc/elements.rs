//! A building's elements as IFC products.

use std::collections::HashMap;

use glam::DVec2;
use hoistway_sim::building::{Layer, ModelSource, Object, Owner, RoofForm, Shape, StairForm, Wall};
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::Metres;

use super::definitions::{Class, ProductType, count, label, measure, millimetres, properties};
use super::furniture::{self, Furniture};
use super::openings::{self, THINNEST, WallOpening};
use super::project::{Design, Placement, Product, Project};
use super::quantities;
use super::step::{Ref, entity};
use crate::export::output::Notes;
use crate::{Diagnostic, Severity};

pub(super) struct ElementWriter<'p, 'a> {
    project: &'p mut Project<'a>,
    notes: &'p mut Notes,
    furniture: Furniture,
    /// How often each key has been used, since derived parts have no ids of their own.
    keys: HashMap<String, u32>,
}

impl<'p, 'a> ElementWriter<'p, 'a> {
    pub fn new(project: &'p mut Project<'a>, notes: &'p mut Notes) -> Self {
        Self { project, notes, furniture: Furniture::default(), keys: HashMap::new() }
    }

    /// Writes an element on each of the floors where it has this shape.
    pub fn write(&mut self, piece: &Piece, variant: &Variant) {
        let (building, element) = (self.project.building, &piece.element);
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
        let stored = if let Object::Element(id) = piece.object { building.elements.get(id) } else { None };
        let source = stored.and_then(|stored| stored.model_source.as_ref());
        let mut design = self.design(piece, variant, &name);
        if let Some((design, class)) =
            design.as_mut().zip(source.and_then(|it| kept_class(it, &element.shape)))
        {
            (design.class, design.kind, design.quantities) =
                (Class::element(class, "NOTDEFINED"), None, None);
        }
        let mut openings = match &element.shape {
            Shape::Wall(wall) => {
                let is_solid = design.as_ref().is_some_and(|design| design.class.0 == "IFCWALL");
                openings::of_wall(self.project, wall, variant, is_solid)
            }
            _ if design.is_none() => return,
            _ => Vec::new(),
        };
        let outside = element.layer.is_surroundings();
        for instance in piece.instances(building).filter(|instance| std::ptr::eq(instance.variant, variant)) {
            let key = self.unique(format!(
                "{identity} on {:?}",
                instance.floor.map(|floor| building.floors.identity(floor))
            ));
            let storey =
                instance.floor.or_else(|| (!outside).then(|| building.floors.floor_at(variant.heights().0)));
            let place = self.project.place(storey, piece.frame, instance.height);
            let imported_id = |source: Option<&ModelSource>| source?.id_on(instance.floor?).cloned();
            self.project.step.keep_id(&key, imported_id(source).as_ref());
            let product = design.as_mut().map(|design| self.project.product(design, &key, place));
            if let (Object::Car(car), Some(product)) = (piece.object, product) {
                self.project.car_parts.entry(car).or_default().push(product.entity);
            }
            if let (Some(space), Shape::Room(room)) = (product, &element.shape) {
                let values = [
                    ("OccupancyType", label(room.usage.label())),
                    ("OccupancyNumber", count(building.room_population(room).round() as u32)),
                ];
                properties(
                    &mut self.project.step,
                    &key,
                    space.entity,
                    "Pset_SpaceOccupancyRequirements",
                    &values,
                );
            }
            if let (Some(product), Shape::Escalator(belt) | Shape::Walkway(belt)) = (product, &element.shape)
            {
                let values = [
                    ("Speed", measure("LINEARVELOCITY", belt.speed.0)),
                    ("StepWidth", measure("LENGTH", belt.width.0)),
                ];
                properties(&mut self.project.step, &key, product.entity, "Hoistway_Conveyor", &values);
            }
            for opening in openings.iter_mut().filter(|it| it.void.is_some() || it.filling.is_some()) {
                let floor = match opening.floor_height == Metres::ZERO {
                    true => place.floor,
                    false => Some(building.floors.floor_at(instance.height + opening.floor_height)),
                };
                let filling_key = format!("{key} {} filling", opening.key);
                self.project.step.keep_id(&filling_key, imported_id(opening.source.as_ref()).as_ref());
                self.opening(opening, &key, product, Placement { floor, ..place });
            }
        }
        let of_openings = openings.into_iter().filter_map(|opening| opening.filling);
        design.into_iter().chain(of_openings).for_each(|design| design.finish(&mut self.project.step));
    }

    /// The void is placed in its wall and the filling in its void, so that moving the wall moves both.
    fn opening(
        &mut self,
        opening: &mut WallOpening,
        wall_key: &str,
        wall: Option<Product>,
        of_wall: Placement,
    ) {
        let (key, step) = (format!("{wall_key} {}", opening.key), &mut self.project.step);
        let parent = wall.map_or_else(
            || entity!(step, "IFCLOCALPLACEMENT({},{})", of_wall.parent, of_wall.axes),
            |wall| wall.placement,
        );
        let mut place = Placement { parent, axes: opening.axes, ..of_wall };
        let void = wall.zip(opening.void.as_mut()).map(|(wall, design)| {
            let void = self.project.product(design, &key, place);
            self.relate("IFCRELVOIDSELEMENT", &key, wall.entity, void.entity);
            (place.parent, place.axes) = (void.placement, self.project.step.origin);
            void
        });
        if let Some(design) = &mut opening.filling {
            let filling = self.project.product(design, &format!("{key} filling"), place);
            void.into_iter()
                .for_each(|void| self.relate("IFCRELFILLSELEMENT", &key, void.entity, filling.entity));
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn design(&mut self, piece: &Piece, variant: &Variant, name: &str) -> Option<Design> {
        let (element, (Metres(bottom), Metres(top))) = (&piece.element, variant.heights());
        let own_surfaces = || variant.mesh.surfaces.iter().filter(|surface| surface.opening.is_none());
        let look = own_surfaces()
            .max_by(|one, other| one.area.0.total_cmp(&other.area.0))
            .map(|surface| surface.look);
        let (step, height) = (&mut self.project.step, (top - bottom).abs());
        // What has no solids is written as its triangles. Products of one size and finish share a type.
        let (mut solids, mut size, mut quantities) = (Vec::new(), None, None);
        let (entity, predefined) = match &element.shape {
            Shape::Slab(slab) => {
                let regions = piece.slab_regions(variant);
                if slab.slope == DVec2::ZERO {
                    solids.extend(regions.iter().filter_map(|region| step.prism(region, bottom, top)));
                }
                if element.layer == Layer::Landscape {
                    ("IFCGEOGRAPHICELEMENT", "TERRAIN")
                } else {
                    (size, quantities) =
                        (Some(millimetres(height)), Some(quantities::slab(&slab.outline, &regions, height)));
                    ("IFCSLAB", if matches!(element.owner, Owner::Well(_)) { "LANDING" } else { "FLOOR" })
                }
            }
            Shape::Wall(wall) if wall.mullions.is_some() => ("IFCCURTAINWALL", "NOTDEFINED"),
            Shape::Wall(wall) => {
                solids.extend(look.and_then(|_| self.wall(piece, wall, variant)));
                (size, quantities) =
                    (Some(millimetres(wall.thickness.0)), Some(quantities::wall(wall, variant)));
                ("IFCWALL", "STANDARD")
            }
            Shape::Column(column) => {
                solids.extend(step.prism(&Region::of(&column.outline), bottom, top));
                size = polygon::bounds(column.outline.iter().copied())
                    .map(|(low, high)| (high - low).to_array().map(millimetres).join(" x "));
                if element.owner.car().is_some() {
                    ("IFCMEMBER", "POST")
                } else {
                    quantities = Some(quantities::column(&column.outline, height));
                    ("IFCCOLUMN", "COLUMN")
                }
            }
            Shape::Room(room) => {
                let solid = step.prism(&Region::of(&room.outline), bottom, top);
                let class = Class("IFCSPACE", "$,.ELEMENT.,.SPACE.,$".into());
                let quantities = Some(quantities::space(&room.outline, height));
                return Some(Design {
                    quantities,
                    ..Design::new(class, name, self.project.solids(solid, look)?)
                });
            }
            Shape::Roof(roof)
                if roof.form == RoofForm::Flat
                    && roof.parapet == Metres::ZERO
                    && roof.slab.slope == DVec2::ZERO =>
            {
                let regions = piece.slab_regions(variant);
                solids.extend(regions.iter().filter_map(|region| step.prism(region, bottom, top)));
                (size, quantities) =
                    (Some(millimetres(height)), Some(quantities::slab(&roof.slab.outline, &regions, height)));
                ("IFCSLAB", "ROOF")
            }
            Shape::Roof(roof) => ("IFCROOF", roof_type(roof.form)),
            Shape::Stair(stair) => ("IFCSTAIR", stair_type(stair.form)),
            Shape::Railing(_) => ("IFCRAILING", "GUARDRAIL"),
            Shape::Ramp(_) => ("IFCRAMP", "STRAIGHT_RUN_RAMP"),
            Shape::Escalator(_) => ("IFCTRANSPORTELEMENT", "ESCALATOR"),
            Shape::Walkway(_) => ("IFCTRANSPORTELEMENT", "MOVINGWALKWAY"),
            Shape::Furniture(furniture) => {
                let body = self.furniture.body(self.project, variant)?;
                return Some(furniture::of_catalogue(furniture.kind, name, body));
            }
            Shape::Prop(placed) => {
                let design = self.furniture.design(self.project, name, placed, Metres(bottom));
                let left_out = |cause: Diagnostic| {
                    let message = format!("left out: {}", cause.message);
                    self.notes.add(
                        Diagnostic { severity: Severity::Warning, message, ..cause }.about(piece.object),
                    );
                };
                return design.map_err(left_out).ok();
            }
            Shape::Reference(_) => {
                self.notes.warn_about(piece.object, "a placed building is left out; export it on its own");
                return None;
            }
            Shape::Faces(_) => ("IFCBUILDINGELEMENTPROXY", "NOTDEFINED"),
            // Cars bring their own doors, and the parts of a component are pieces of their own.
            Shape::Fixture(_) | Shape::Leaf(_) | Shape::Component(_) => return None,
            _ => return None,
        };
        let body = self.project.solids(solids, look).or_else(|| self.project.tessellation(own_surfaces()))?;
        let kind = size.zip(look).map(|(size, look)| {
            let name = format!(
                "{} {}, {size}",
                self.project.building.look_name(look),
                element.shape.label().to_lowercase()
            );
            ProductType { entity, name, attributes: format!(".{predefined}.") }
        });
        Some(Design { kind, quantities, ..Design::new(Class::element(entity, predefined), name, body) })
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

    fn relate(&mut self, relation: &str, key: &str, one: Ref, other: Ref) {
        let step = &mut self.project.step;
        entity!(step, "{relation}({},$,$,$,{one},{other})", step.id(&format!("{key} {relation}")));
    }

    fn unique(&mut self, key: String) -> String {
        let uses = self.keys.entry(key.clone()).and_modify(|uses| *uses += 1).or_insert(0);
        format!("{key} {uses}")
    }
}

/// The class that an imported thing had, where its shape here would give it another.
fn kept_class(source: &ModelSource, shape: &Shape) -> Option<&'static str> {
    // All of these have the same attributes.
    const CLASSES: &str = "IFCWALL IFCSLAB IFCBEAM IFCMEMBER IFCPLATE IFCCOLUMN IFCCOVERING IFCFOOTING IFCRAILING \
        IFCROOF IFCSTAIR IFCRAMP IFCCHIMNEY IFCFURNITURE IFCSANITARYTERMINAL";
    let is_lost =
        matches!(shape, Shape::Faces(_)) || matches!(source.class.as_str(), "IFCCOVERING" | "IFCFOOTING");
    let class = if source.class == "IFCFURNISHINGELEMENT" { "IFCFURNITURE" } else { &source.class };
    CLASSES.split_whitespace().find(|known| is_lost && *known == class)
}

#[deny(clippy::wildcard_enum_match_arm)]
fn stair_type(form: StairForm) -> &'static str {
    match form {
        StairForm::Straight => "STRAIGHT_RUN_STAIR",
        StairForm::Switchback => "HALF_TURN_STAIR",
        StairForm::LShaped => "QUARTER_TURN_STAIR",
        StairForm::UShaped => "TWO_QUARTER_TURN_STAIR",
        StairForm::Spiral => "SPIRAL_STAIR",
        _ => "NOTDEFINED",
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn roof_type(form: RoofForm) -> &'static str {
    match form {
        RoofForm::Flat => "FLAT_ROOF",
        RoofForm::Shed => "SHED_ROOF",
        RoofForm::Gable => "GABLE_ROOF",
        RoofForm::Hip => "HIP_ROOF",
        _ => "NOTDEFINED",
    }
}
