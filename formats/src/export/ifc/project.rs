//! An IFC project's site, building and storeys, and the relations that put products in them.

use std::collections::BTreeMap;

use glam::DVec3;
use hoistway_sim::building::{Building, CarId, FloorNumber, Frame, Look};
use hoistway_sim::geometry::Surface;
use hoistway_sim::units::Metres;

use super::definitions::Quantity::Length;
use super::definitions::{Class, ProductType, Quantities, Types, boolean, count, label, logical, properties};
use super::step::{Ref, Step, entity, list, real, text};
use crate::export::words::building_name;
use crate::pictures::Pictures;

/// Only the mean colours of pictures are used.
pub(super) const THUMBNAIL_SIDE: u32 = 8;

/// The shape of a product. Its items are shared by every floor that has it.
#[derive(Clone)]
pub(super) struct Body {
    pub items: Vec<Ref>,
    kind: &'static str,
    look: Option<Look>,
}

impl Body {
    /// One that refers to a representation map.
    pub fn mapped(item: Ref) -> Self {
        Self { items: vec![item], kind: "MappedRepresentation", look: None }
    }
}

/// All that the copies of a product on several floors have in common.
pub(super) struct Design {
    pub class: Class,
    pub name: String,
    pub body: Body,
    pub kind: Option<ProductType>,
    pub quantities: Option<Quantities>,
    /// The copies so far, and the key of the first.
    pub products: Vec<Ref>,
    pub first_key: Option<String>,
}

impl Design {
    pub fn new(class: Class, name: &str, body: Body) -> Self {
        Self {
            class,
            name: name.into(),
            body,
            kind: None,
            quantities: None,
            products: Vec::new(),
            first_key: None,
        }
    }

    /// Writes what its copies share, once they have all been written.
    pub fn finish(self, step: &mut Step) {
        if let Some((quantities, key)) = self.quantities.zip(self.first_key) {
            quantities.write(step, &key, &self.products);
        }
    }
}

/// Where a product is.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The storey that contains it, or `None` for the site.
    pub floor: Option<FloorNumber>,
    /// The local placement that its axes are measured in.
    pub parent: Ref,
    pub axes: Ref,
}

#[derive(Clone, Copy)]
pub(super) struct Product {
    pub entity: Ref,
    /// Its local placement, for those that are placed in it.
    pub placement: Ref,
}

struct Container {
    entity: Ref,
    placement: Ref,
    elements: Vec<Ref>,
    spaces: Vec<Ref>,
}

struct Material {
    entity: Ref,
    style: Ref,
    products: Vec<Ref>,
}

/// What keeps one building's global ids from another's. Unlike its name, it does not change.
fn identity(building: &Building) -> &str {
    let settings = &building.settings;
    settings.source_files.first().filter(|_| settings.identity.is_empty()).unwrap_or(&settings.identity)
}

pub(super) struct Project<'a> {
    pub step: Step,
    pub building: &'a Building,
    pub context: Ref,
    /// The products that are derived from each car, which join its system.
    pub car_parts: BTreeMap<CarId, Vec<Ref>>,
    types: Types,
    /// The storeys, and under `None` the site.
    containers: BTreeMap<Option<FloorNumber>, Container>,
    materials: BTreeMap<Look, Material>,
    pictures: Pictures,
}

impl<'a> Project<'a> {
    pub fn new(building: &'a Building) -> Self {
        let mut step = Step::new(identity(building));
        let source = building.settings.model.clone().unwrap_or_default();
        ["project", "site", "building"]
            .into_iter()
            .zip(&source.ids)
            .for_each(|(key, id)| step.keep_id(key, Some(id)));
        let (name, origin) = (text(building_name(building)), step.origin);
        let model = entity!(step, "IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,{origin},$)");
        let context = entity!(
            step,
            "IFCGEOMETRICREPRESENTATIONSUBCONTEXT('Body','Model',*,*,*,*,{model},$,.MODEL_VIEW.,$)"
        );
        let units = [
            ".LENGTHUNIT.,$,.METRE.",
            ".AREAUNIT.,$,.SQUARE_METRE.",
            ".VOLUMEUNIT.,$,.CUBIC_METRE.",
            ".PLANEANGLEUNIT.,$,.RADIAN.",
            ".MASSUNIT.,.KILO.,.GRAM.",
            ".TIMEUNIT.,$,.SECOND.",
        ];
        let units = units.map(|unit| entity!(step, "IFCSIUNIT(*,{unit})"));
        let units = entity!(step, "IFCUNITASSIGNMENT({})", list(units));
        let project = entity!(step, "IFCPROJECT({},$,{name},$,$,$,$,({model}),{units})", step.id("project"));
        let in_world =
            if source.origin == DVec3::ZERO { origin } else { step.axes(source.origin, DVec3::Z, DVec3::X) };
        let on_site = entity!(step, "IFCLOCALPLACEMENT($,{in_world})");
        let site =
            entity!(step, "IFCSITE({},$,'Site',$,$,{on_site},$,$,.ELEMENT.,$,$,$,$,$)", step.id("site"));
        let in_building = entity!(step, "IFCLOCALPLACEMENT({on_site},{origin})");
        let whole = entity!(
            step,
            "IFCBUILDING({},$,{name},$,$,{in_building},$,$,.ELEMENT.,$,$,$)",
            step.id("building")
        );

        let container =
            |entity, placement| Container { entity, placement, elements: Vec::new(), spaces: Vec::new() };
        let containers = BTreeMap::from([(None, container(site, on_site))]);
        let mut this = Self {
            step,
            building,
            context,
            car_parts: BTreeMap::new(),
            types: Types::default(),
            containers,
            materials: BTreeMap::new(),
            pictures: Pictures::new(THUMBNAIL_SIDE),
        };
        let mut storeys = Vec::new();
        for ((number, floor), (_, population)) in building.floors.iter().zip(building.populations()) {
            let (key, elevation, step) = (
                format!("floor {}", building.floors.identity(number)),
                building.floors.elevation(number).0,
                &mut this.step,
            );
            let axes = step.axes(DVec3::Z * elevation, DVec3::Z, DVec3::X);
            let placement = entity!(step, "IFCLOCALPLACEMENT({in_building},{axes})");
            step.keep_id(&key, floor.source_id.as_ref());
            let (id, short, name) = (step.id(&key), text(&building.floors.label(number)), text(&floor.name));
            let storey = entity!(
                step,
                "IFCBUILDINGSTOREY({id},$,{short},$,$,{placement},$,{name},.ELEMENT.,{})",
                real(elevation)
            );
            let common = [
                ("EntranceLevel", boolean(floor.entrance_share > 0.0)),
                ("AboveGround", logical(number >= FloorNumber::GROUND)),
            ];
            properties(step, &key, storey, "Pset_BuildingStoreyCommon", &common);
            let own = [("Use", label(floor.usage.label())), ("Population", count(population))];
            properties(step, &key, storey, "Hoistway_Floor", &own);
            let heights = vec![
                Length("GrossHeight", (floor.height + floor.interfloor).0),
                Length("NetHeight", floor.height.0),
            ];
            Quantities("Qto_BuildingStoreyBaseQuantities", heights).write(step, &key, &[storey]);
            this.containers.insert(Some(number), container(storey, placement));
            storeys.push(storey);
        }
        this.aggregate("project", project, &[site]);
        this.aggregate("site", site, &[whole]);
        this.aggregate("building", whole, &storeys);
        this
    }

    /// A frame whose origin is at this absolute height.
    pub fn place(&mut self, floor: Option<FloorNumber>, frame: Frame, height: Metres) -> Placement {
        let floor = floor.filter(|floor| self.building.floors.contains(*floor));
        let above = height - floor.map_or(Metres::ZERO, |floor| self.building.floors.elevation(floor));
        let axes = match frame == Frame::default() && above == Metres::ZERO {
            true => self.step.origin,
            false => {
                self.step.axes(frame.origin.extend(above.0), DVec3::Z, frame.rotation.direction().extend(0.0))
            }
        };
        Placement { floor, parent: self.containers[&floor].placement, axes }
    }

    pub fn solids(&mut self, items: impl IntoIterator<Item = Ref>, look: Option<Look>) -> Option<Body> {
        let items: Vec<_> = items.into_iter().collect();
        look.into_iter().for_each(|look| items.iter().for_each(|&item| self.colour(item, look)));
        (!items.is_empty()).then_some(Body { items, kind: "SweptSolid", look })
    }

    pub fn tessellation<'s>(&mut self, surfaces: impl Iterator<Item = &'s Surface>) -> Option<Body> {
        let mut body = Body { items: Vec::new(), kind: "Tessellation", look: None };
        for surface in surfaces.filter(|surface| !surface.indices.is_empty()) {
            let item = self.step.triangles(surface.positions.iter().copied(), &surface.indices);
            self.colour(item, surface.look);
            body.items.push(item);
            body.look.get_or_insert(surface.look);
        }
        body.look.map(|_| body)
    }

    /// Writes one copy of a design. Its global id follows from `key`, which must outlast edits.
    pub fn product(&mut self, design: &mut Design, key: &str, at: Placement) -> Product {
        let (step, Class(class, rest), body) = (&mut self.step, &design.class, &design.body);
        let placement = entity!(step, "IFCLOCALPLACEMENT({},{})", at.parent, at.axes);
        let shape = entity!(
            step,
            "IFCSHAPEREPRESENTATION({},'Body','{}',{})",
            self.context,
            body.kind,
            list(&body.items)
        );
        let shape = entity!(step, "IFCPRODUCTDEFINITIONSHAPE($,$,({shape}))");
        let entity = entity!(
            step,
            "{class}({},$,{},$,$,{placement},{shape},{rest})",
            step.id(key),
            text(&design.name)
        );
        let container = self.containers.get_mut(&at.floor).expect("placements are on floors that exist");
        match *class {
            "IFCOPENINGELEMENT" => {}
            "IFCSPACE" => container.spaces.push(entity),
            _ => container.elements.push(entity),
        }
        if let Some(material) = body.look.and_then(|look| self.materials.get_mut(&look)) {
            material.products.push(entity);
        }
        design.kind.iter().for_each(|kind| self.types.assign(kind, entity));
        design.products.push(entity);
        design.first_key.get_or_insert_with(|| key.to_owned());
        Product { entity, placement }
    }

    fn aggregate(&mut self, key: &str, whole: Ref, parts: &[Ref]) {
        if !parts.is_empty() {
            entity!(
                self.step,
                "IFCRELAGGREGATES({},$,$,$,{whole},{})",
                self.step.id(&format!("{key} parts")),
                list(parts)
            );
        }
    }

    fn colour(&mut self, item: Ref, look: Look) {
        let step = &mut self.step;
        let material = self.materials.entry(look).or_insert_with(|| {
            let name = self.building.look_name(look);
            let style = step.style(name, self.pictures.look(self.building, look).average);
            Material { entity: entity!(step, "IFCMATERIAL({},$,$)", text(name)), style, products: Vec::new() }
        });
        step.apply_style(item, material.style);
    }

    pub fn finish(mut self) -> String {
        for (floor, container) in std::mem::take(&mut self.containers) {
            let key = floor.map_or_else(
                || "ground".to_owned(),
                |floor| format!("floor {}", self.building.floors.identity(floor)),
            );
            self.aggregate(&key, container.entity, &container.spaces);
            if !container.elements.is_empty() {
                let (id, elements) = (self.step.id(&format!("{key} contents")), list(container.elements));
                entity!(
                    self.step,
                    "IFCRELCONTAINEDINSPATIALSTRUCTURE({id},$,$,$,{elements},{})",
                    container.entity
                );
            }
        }
        for (look, material) in self.materials.iter().filter(|(_, material)| !material.products.is_empty()) {
            let id = self.step.id(&format!("made of {look:?}"));
            entity!(
                self.step,
                "IFCRELASSOCIATESMATERIAL({id},$,$,$,{},{})",
                list(&material.products),
                material.entity
            );
        }
        self.types.write(&mut self.step);
        self.step.finish(building_name(self.building))
    }
}
