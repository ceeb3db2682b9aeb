//! The things in a model, each with its mesh, and its storeys.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use glam::{DAffine3, DVec3};
use hoistway_sim::building::{GlobalId, limits};
use hoistway_sim::geometry::polygon::Region;

use super::geometry::{Bounds, MOST_IN_ALL, Mesh, ShapeError, ShapeReader, subtract};
use super::plan;
use super::relations::{Properties, Relations, Style};
use super::step::{Entity, EntityId, StepFile, Value};
use super::units::Units;
use crate::Diagnostic;

/// What a product is to the import.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    Wall,
    Slab,
    Covering,
    Roof,
    Column,
    Door,
    Window,
    Stair,
    Ramp,
    Railing,
    Space,
    Elevator,
    Conveyor,
    Terrain,
    Other,
}

impl Kind {
    /// `None` for what is not built.
    fn of(class: &str, predefined: &str) -> Option<Self> {
        Some(match class {
            "WALL" => Self::Wall,
            "SLAB" => Self::Slab,
            "COVERING" | "FOOTING" => Self::Covering,
            "ROOF" => Self::Roof,
            "COLUMN" => Self::Column,
            "DOOR" => Self::Door,
            "WINDOW" => Self::Window,
            "STAIR" | "STAIRFLIGHT" => Self::Stair,
            "RAMP" | "RAMPFLIGHT" => Self::Ramp,
            "RAILING" => Self::Railing,
            "SPACE" => Self::Space,
            "TRANSPORTELEMENT" if predefined == "ELEVATOR" => Self::Elevator,
            "TRANSPORTELEMENT" if matches!(predefined, "ESCALATOR" | "MOVINGWALKWAY") => Self::Conveyor,
            "SITE" | "GEOGRAPHICELEMENT" | "EARTHWORKSFILL" => Self::Terrain,
            "OPENINGELEMENT"
            | "OPENING"
            | "VOIDINGFEATURE"
            | "VIRTUALELEMENT"
            | "ANNOTATION"
            | "GRID"
            | "SPATIALZONE"
            | "EXTERNALSPATIALELEMENT"
            | "DISTRIBUTIONPORT"
            | "ALIGNMENT" => return None,
            _ if class.starts_with("STRUCTURAL") => return None,
            _ => Self::Other,
        })
    }
}

pub(super) struct Product {
    pub id: GlobalId,
    pub line: u32,
    /// In capitals, without `IFC` or `STANDARDCASE`.
    pub class: String,
    pub kind: Kind,
    pub name: String,
    /// What a space is called, or another product's tag.
    pub label: String,
    /// Its predefined type, or how a door opens.
    pub variety: String,
    pub properties: Properties,
    /// The group or system that it is in.
    pub group: Option<EntityId>,
    pub axes: DAffine3,
    /// With its openings cut.
    pub mesh: Mesh,
    pub bounds: Bounds,
    pub voids: Vec<Void>,
    footprint: OnceLock<Vec<Region>>,
}

impl Product {
    pub fn footprint(&self) -> &[Region] {
        self.footprint.get_or_init(|| plan::footprint(&self.mesh))
    }

    /// All that it is called, for finding words in.
    pub fn names(&self) -> String {
        format!("{} {}", self.name, self.label)
    }
}

/// An opening that holds a door or a window.
pub(super) struct Void {
    pub corners: Vec<DVec3>,
    filling: EntityId,
}

pub(super) struct Storey {
    pub id: GlobalId,
    pub name: String,
    pub long_name: String,
    pub height: f64,
    /// As its building counts heights, which is mostly from the ground floor.
    pub stated_height: Option<f64>,
    pub properties: Properties,
}

/// A product that had to be left out, or that lacks some of its openings.
pub(super) struct Failure {
    pub class: String,
    pub line: u32,
    pub cause: ShapeError,
}

#[derive(Default)]
pub(super) struct Contents {
    /// Of the project, the site and the building.
    pub ids: Vec<GlobalId>,
    /// The model's coordinates of the point that everything here is measured from.
    pub origin: DVec3,
    pub storeys: Vec<Storey>,
    pub products: Vec<Product>,
    pub styles: HashMap<EntityId, Style>,
    pub failures: Vec<Failure>,
    indices: HashMap<EntityId, usize>,
}

impl Contents {
    pub fn read(
        file: &StepFile,
        origin: Option<DVec3>,
        progress: impl Fn(f32) -> Result<(), Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let relations = Relations::of(file);
        let project = relations.roots.first().filter(|root| root.class() == "PROJECT");
        let units = project.map_or(Units::SI, |&project| Units::of_project(project));
        let reader =
            ProductReader { shapes: ShapeReader::new(units, &relations.item_styles), relations: &relations };
        let built: Vec<_> =
            relations.products.iter().filter(|it| Kind::of(class(it.value), "").is_some()).collect();
        for (count, most, what) in
            [(built.len(), limits::ELEMENTS, "things"), (relations.storeys.len(), limits::FLOORS, "storeys")]
        {
            if count > most {
                return Err(Diagnostic::error(format!("the model has {count} {what}; the limit is {most}")));
            }
        }
        let first_of = |class| relations.roots.iter().find(|root| root.class() == class);
        let ids = ["PROJECT", "SITE", "BUILDING"].map(|class| first_of(class).map(|&root| global_id(root)));
        let mut contents = Self { ids: ids.map(Option::unwrap_or_default).into(), ..Self::default() };
        let merged = reader.merged_parts();
        for (index, &&entity) in built.iter().enumerate().filter(|(_, it)| !merged.contains(&it.id)) {
            progress(index as f32 / built.len() as f32)?;
            if let Some(product) = reader.product(entity, &mut contents.failures) {
                contents.indices.insert(entity.id, contents.products.len());
                contents.products.push(product);
            }
            if reader.shapes.is_exhausted() {
                let message =
                    format!("the model has over {MOST_IN_ALL} points and faces, which is the limit");
                return Err(Diagnostic::error(message).with_hint("export it without furniture and services"));
            }
        }
        contents.storeys = relations.storeys.iter().map(|&storey| reader.storey(storey, units)).collect();
        if contents.products.is_empty() && contents.storeys.is_empty() {
            let cause =
                contents.failures.first().map(|failure| format!(", and for the first {}", failure.cause));
            let message = format!("the model has no storeys and no shapes{}", cause.unwrap_or_default());
            return Err(Diagnostic::error(message));
        }
        contents.styles = relations.styles.clone();
        contents.move_origin(origin.unwrap_or_else(|| contents.suitable_origin()));
        Ok(contents)
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Product> + Clone {
        self.products.iter().filter(move |product| product.kind == kind)
    }

    /// The index of the door or window in a void.
    pub fn filling(&self, void: &Void) -> Option<usize> {
        self.indices.get(&void.filling).copied()
    }

    /// Meshes are drawn in single precision, and the ground is at zero, so a model in map coordinates or
    /// above sea level is moved near the origin.
    fn suitable_origin(&self) -> DVec3 {
        let median = |mut values: Vec<f64>| {
            values.sort_by(f64::total_cmp);
            values.get(values.len() / 2).copied().unwrap_or(0.0)
        };
        let middle =
            [0, 1].map(|axis| median(self.products.iter().map(|it| it.bounds.middle()[axis]).collect()));
        let [x, y] =
            if middle.iter().any(|it| it.abs() > 1000.0) { middle.map(f64::round) } else { [0.0; 2] };
        let bottoms = self.products.iter().map(|product| product.bounds.low.z);
        let heights = self.storeys.iter().map(|storey| storey.height);
        let nearest = heights
            .clone()
            .chain(bottoms.filter(|_| self.storeys.is_empty()))
            .min_by(|a, b| a.abs().total_cmp(&b.abs()));
        let stated_ground =
            self.storeys.iter().find(|storey| storey.stated_height.is_some_and(|it| it.abs() < 0.5));
        let z = nearest
            .filter(|height| height.abs() > 5.0)
            .map(|it| stated_ground.map_or(it, |storey| storey.height));
        DVec3::new(x, y, plan::round(z.unwrap_or(0.0)))
    }

    fn move_origin(&mut self, origin: DVec3) {
        self.origin = origin;
        let shift = DAffine3::from_translation(-origin);
        self.storeys.iter_mut().for_each(|storey| storey.height -= origin.z);
        for product in &mut self.products {
            product.mesh = std::mem::take(&mut product.mesh).transformed(shift);
            product.axes = shift * product.axes;
            product.bounds = Bounds { low: product.bounds.low - origin, high: product.bounds.high - origin };
            product.voids.iter_mut().flat_map(|void| &mut void.corners).for_each(|corner| *corner -= origin);
        }
    }
}

fn class(product: Value<'_>) -> &str {
    product.class().trim_end_matches("STANDARDCASE").trim_end_matches("ELEMENTEDCASE")
}

fn global_id(root: Value) -> GlobalId {
    GlobalId(root.at(0).text())
}

struct ProductReader<'a> {
    relations: &'a Relations<'a>,
    shapes: ShapeReader<'a>,
}

impl ProductReader<'_> {
    /// The layers that carry the shape of a wall, a slab or a column which has none of its own.
    fn layers(&self, whole: Entity) -> &[Value<'_>] {
        let is_layered = matches!(class(whole.value), "WALL" | "SLAB" | "COLUMN");
        let has_body = || whole.value.at(6).at(2).items().any(|it| it.at(1).text() == "Body");
        self.relations.parts.get(&whole.id).filter(|_| is_layered && !has_body()).map_or(&[], Vec::as_slice)
    }

    fn merged_parts(&self) -> HashSet<EntityId> {
        self.relations
            .products
            .iter()
            .flat_map(|&whole| self.layers(whole))
            .filter_map(|part| part.id())
            .collect()
    }

    fn product(&self, entity: Entity, failures: &mut Vec<Failure>) -> Option<Product> {
        let (value, relations) = (entity.value, self.relations);
        let mut fail =
            |of: Value, cause| failures.push(Failure { class: class(of).into(), line: entity.line, cause });
        let mut mesh = self.shapes.body(value).map_err(|cause| fail(value, cause)).ok()?;
        let layers = self.layers(entity);
        for &layer in layers {
            mesh.facets.extend(
                self.shapes.body(layer).map_err(|cause| fail(layer, cause)).unwrap_or_default().facets,
            );
        }
        if mesh.facets.is_empty() {
            // A site, or a stair that is made of parts, needs no shape of its own.
            if value.at(6).is_set() && class(value) != "SITE" && !relations.parts.contains_key(&entity.id) {
                fail(value, ShapeError::NoFaces);
            }
            return None;
        }
        mesh.paint(relations.material_style(entity.id));

        // The openings of a roof or a stair also cut its parts.
        let whole = relations.wholes.get(&entity.id).and_then(|whole| whole.id());
        let hosts = [entity.id].into_iter().chain(whole).chain(layers.iter().filter_map(|layer| layer.id()));
        let (mut cutters, mut voids) = (Vec::new(), Vec::new());
        for &opening in hosts.filter_map(|host| relations.voids.get(&host)).flatten() {
            let solids =
                self.shapes.solids(opening).map_err(|cause| fail(opening, cause)).unwrap_or_default();
            let filling = opening.id().and_then(|id| relations.fillings.get(&id));
            let corners = || solids.iter().flat_map(Mesh::corners).collect();
            voids.extend(filling.map(|&filling| Void { corners: corners(), filling }));
            cutters.extend(solids);
        }
        let mesh = subtract(mesh, &cutters.iter().collect::<Vec<_>>());

        let variety = self.variety(entity);
        let kind = Kind::of(class(value), &variety)?;
        let has_properties = matches!(kind, Kind::Wall | Kind::Space | Kind::Elevator | Kind::Conveyor);
        Some(Product {
            id: global_id(value),
            line: entity.line,
            class: class(value).into(),
            kind,
            name: value.at(2).text(),
            label: value.at(7).text(),
            variety,
            properties: if has_properties { relations.properties(entity.id) } else { Properties::default() },
            group: relations.groups.get(&entity.id).copied(),
            axes: self.shapes.placement(value.at(5)).unwrap_or_default(),
            bounds: mesh.bounds()?,
            mesh,
            voids,
            footprint: OnceLock::new(),
        })
    }

    fn variety(&self, entity: Entity) -> String {
        let is_door = class(entity.value) == "DOOR";
        let of_type = self.relations.types.get(&entity.id).map(|kind| match kind.class() {
            "DOORSTYLE" => kind.at(8),
            _ => kind.at(if is_door { 10 } else { 9 }),
        });
        let words =
            [entity.value.at(if is_door { 11 } else { 8 })].into_iter().chain(of_type).map(Value::word);
        words.into_iter().find(|word| !matches!(*word, "" | "NOTDEFINED")).unwrap_or_default().to_owned()
    }

    fn storey(&self, entity: Entity, units: Units) -> Storey {
        let value = entity.value;
        let is_usable = |height: &f64| height.abs() < 1e6;
        let stated_height = value.at(9).number().map(|height| height * units.length).filter(is_usable);
        let placed = self.shapes.placement(value.at(5)).ok().filter(|_| value.at(5).is_set());
        Storey {
            id: global_id(value),
            name: value.at(2).text(),
            long_name: value.at(7).text(),
            height: placed.map(|axes| axes.translation.z).filter(is_usable).or(stated_height).unwrap_or(0.0),
            stated_height,
            properties: self.relations.properties(entity.id),
        }
    }
}
