//! An IFC project's site, building and storeys, and the relations that put products in them.

use std::collections::BTreeMap;

use glam::DVec3;
use hoistway_sim::building::{Building, FloorNumber, Frame, Look};
use hoistway_sim::geometry::Surface;
use hoistway_sim::units::Metres;

use super::step::{Ref, Step, entity, list, real, text};
use crate::export::words::building_name;
use crate::pictures::Pictures;

/// Only the mean colours of pictures are used.
const THUMBNAIL: u32 = 8;

/// The shape of a product. Its items are shared by every floor that has it.
#[derive(Clone)]
pub(super) struct Body {
    items: Vec<Ref>,
    kind: &'static str,
    look: Option<Look>,
}

/// Where a product is: its storey, or the site, and its axes there.
#[derive(Clone, Copy)]
pub(super) struct Place {
    floor: Option<FloorNumber>,
    axes: Ref,
}

/// An entity's name, and its attributes after those that all products have.
#[derive(Clone, Copy)]
pub(super) struct Class<'a>(pub &'static str, pub &'a str);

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

pub(super) struct Project<'a> {
    pub step: Step,
    pub building: &'a Building,
    context: Ref,
    /// The storeys, and under `None` the site.
    containers: BTreeMap<Option<FloorNumber>, Container>,
    materials: BTreeMap<Look, Material>,
    pictures: Pictures,
}

impl<'a> Project<'a> {
    pub fn new(building: &'a Building) -> Self {
        let mut step = Step::new(building_name(building));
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
        let on_site = entity!(step, "IFCLOCALPLACEMENT($,{origin})");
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
            containers,
            materials: BTreeMap::new(),
            pictures: Pictures::new(THUMBNAIL),
        };
        let mut storeys = Vec::new();
        for ((number, floor), (_, population)) in building.floors.iter().zip(building.populations()) {
            let (key, elevation, step) =
                (format!("floor {number}"), building.floors.elevation(number).0, &mut this.step);
            let axes = step.axes(DVec3::Z * elevation, DVec3::Z, DVec3::X);
            let placement = entity!(step, "IFCLOCALPLACEMENT({in_building},{axes})");
            let (id, label, name) = (step.id(&key), text(&building.floors.label(number)), text(&floor.name));
            let storey = entity!(
                step,
                "IFCBUILDINGSTOREY({id},$,{label},$,$,{placement},$,{name},.ELEMENT.,{})",
                real(elevation)
            );
            let common = [
                ("EntranceLevel", boolean(floor.entrance_share > 0.0)),
                ("AboveGround", format!("IFCLOGICAL({})", truth(number >= FloorNumber::GROUND))),
            ];
            this.properties(&key, storey, "Pset_BuildingStoreyCommon", &common);
            let own = [("Use", words(floor.usage.label())), ("Population", count(population))];
            this.properties(&key, storey, "Hoistway_Floor", &own);
            this.containers.insert(Some(number), container(storey, placement));
            storeys.push(storey);
        }
        this.aggregate("project", project, &[site]);
        this.aggregate("site", site, &[whole]);
        this.aggregate("building", whole, &storeys);
        this
    }

    /// A frame whose origin is at this absolute height.
    pub fn place(&mut self, floor: Option<FloorNumber>, frame: Frame, height: Metres) -> Place {
        let floor = floor.filter(|floor| self.building.floors.contains(*floor));
        let above = height - floor.map_or(Metres::ZERO, |floor| self.building.floors.elevation(floor));
        let axes = match frame == Frame::default() && above == Metres::ZERO {
            true => self.step.origin,
            false => {
                self.step.axes(frame.origin.extend(above.0), DVec3::Z, frame.rotation.direction().extend(0.0))
            }
        };
        Place { floor, axes }
    }

    pub fn solids(&mut self, items: impl IntoIterator<Item = Ref>, look: Option<Look>) -> Option<Body> {
        let items: Vec<_> = items.into_iter().collect();
        look.into_iter().for_each(|look| items.iter().for_each(|&item| self.colour(item, look)));
        (!items.is_empty()).then_some(Body { items, kind: "SweptSolid", look })
    }

    pub fn tessellation<'s>(&mut self, surfaces: impl Iterator<Item = &'s Surface>) -> Option<Body> {
        let mut body = Body { items: Vec::new(), kind: "Tessellation", look: None };
        for surface in surfaces.filter(|surface| !surface.indices.is_empty()) {
            let item = self.step.triangles(surface);
            self.colour(item, surface.look);
            body.items.push(item);
            body.look.get_or_insert(surface.look);
        }
        body.look.map(|_| body)
    }

    /// `key` names the product for ever.
    pub fn product(
        &mut self,
        Class(class, rest): Class,
        key: &str,
        name: &str,
        place: Place,
        body: &Body,
    ) -> Ref {
        let step = &mut self.step;
        let container = self.containers.get_mut(&place.floor).expect("places are on floors that exist");
        let placement = entity!(step, "IFCLOCALPLACEMENT({},{})", container.placement, place.axes);
        let shape = entity!(
            step,
            "IFCSHAPEREPRESENTATION({},'Body','{}',{})",
            self.context,
            body.kind,
            list(&body.items)
        );
        let shape = entity!(step, "IFCPRODUCTDEFINITIONSHAPE($,$,({shape}))");
        let product =
            entity!(step, "{class}({},$,{},$,$,{placement},{shape},{rest})", step.id(key), text(name));
        match class {
            "IFCOPENINGELEMENT" => {}
            "IFCSPACE" => container.spaces.push(product),
            _ => container.elements.push(product),
        }
        if let Some(material) = body.look.and_then(|look| self.materials.get_mut(&look)) {
            material.products.push(product);
        }
        product
    }

    pub fn properties(&mut self, key: &str, product: Ref, set: &str, values: &[(&str, String)]) {
        let step = &mut self.step;
        let values =
            values.iter().map(|(name, value)| entity!(step, "IFCPROPERTYSINGLEVALUE('{name}',$,{value},$)"));
        let values = list(values);
        let entity =
            entity!(step, "IFCPROPERTYSET({},$,'{set}',$,{values})", step.id(&format!("{key} {set}")));
        entity!(
            step,
            "IFCRELDEFINESBYPROPERTIES({},$,$,$,({product}),{entity})",
            step.id(&format!("{key} has {set}"))
        );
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
            let name = text(self.building.look_name(look));
            let [red, green, blue, alpha] =
                self.pictures.look(self.building, look).average.map(|channel| f64::from(channel) / 255.0);
            let colour = entity!(step, "IFCCOLOURRGB($,{},{},{})", real(red), real(green), real(blue));
            let shading = entity!(step, "IFCSURFACESTYLESHADING({colour},{})", real(1.0 - alpha));
            let style = entity!(step, "IFCSURFACESTYLE({name},.BOTH.,({shading}))");
            Material { entity: entity!(step, "IFCMATERIAL({name},$,$)"), style, products: Vec::new() }
        });
        entity!(step, "IFCSTYLEDITEM({item},({}),$)", material.style);
    }

    pub fn finish(mut self) -> String {
        for (floor, container) in std::mem::take(&mut self.containers) {
            let key = floor.map_or_else(|| "ground".to_owned(), |floor| format!("floor {floor}"));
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
        self.step.finish()
    }
}

fn truth(value: bool) -> &'static str {
    if value { ".T." } else { ".F." }
}

pub(super) fn boolean(value: bool) -> String {
    format!("IFCBOOLEAN({})", truth(value))
}

pub(super) fn words(value: &str) -> String {
    format!("IFCLABEL({})", text(value))
}

pub(super) fn count(value: u32) -> String {
    measure("COUNT", value.into())
}

pub(super) fn measure(kind: &str, value: f64) -> String {
    format!("IFC{kind}MEASURE({})", real(value))
}
