//! Makes an element of every product: one of our own kinds if it fits, or else its faces.

use std::collections::HashSet;

use glam::DVec3;
use hoistway_sim::building::{
    Building, Element, Faces, Filling, FloorSet, GlobalId, Layer, Level, ModelSource, Placement,
    RailingStyle, Roof, Shape, Stack, Stock, Use,
};
use hoistway_sim::geometry::polygon;
use hoistway_sim::units::Metres;

use super::fit::{Fit, Fitted, doors, plates, stairs, walls};
use super::geometry::Facet;
use super::levels::slabs_at;
use super::palette::Palette;
use super::plan::{Rectangle, round};
use super::products::{Contents, Kind, Product};
use super::relations::Style;
use super::report::Reporter;
use super::step::EntityId;
use super::words::means_elevator;
use super::{floor_under, missing_slabs, rooms, sharing};
use crate::Diagnostic;
use crate::legacy::Outcome;

/// The elements for a building that has its floors and cars. It gains the materials and components.
pub(super) fn make(
    building: &mut Building,
    contents: &Contents,
    reporter: &mut Reporter,
    progress: impl Fn(f32) -> Result<(), Diagnostic>,
) -> Result<Vec<Element>, Diagnostic> {
    let mut palette = Palette::new(contents, building.materials.clone());
    let mut fitter = Fitter::new(building, contents);
    // Doors and windows come last, since they look for their walls.
    let is_filling = |it: &(usize, &Product)| matches!(it.1.kind, Kind::Door | Kind::Window);
    let (fillings, others): (Vec<_>, Vec<_>) = contents.products.iter().enumerate().partition(is_filling);
    for (done, (index, product)) in others.into_iter().chain(fillings).enumerate() {
        progress(0.7 * done as f32 / contents.products.len() as f32)?;
        fitter.add(index, product, reporter);
    }
    let Fitter { fitted, unfitted, replaced_doors, .. } = fitter;

    let mut elements = Vec::new();
    for (product, mut part) in fitted {
        if let Some(faces) = part.shape.faces_mut().filter(|faces| faces.0.len() == 1) {
            *faces = Faces::all(palette.main_finish(product));
        }
        if let Shape::Wall(wall) = &mut part.shape {
            for opening in &mut wall.openings {
                if opening.model_source.take_if(|it| replaced_doors.contains(&it.ids[0].id)).is_some() {
                    opening.filling = Filling::Nothing;
                }
            }
        }
        elements.push(describe(place(part, &building.floors), product));
    }
    for (number, floor) in building.floors.iter() {
        let height = building.floors.elevation(number).0;
        for slab in missing_slabs::slabs(contents, height) {
            let mut element =
                place(Fitted { shape: Shape::Slab(slab), bottom: height, top: height }, &building.floors);
            element.name = "Added floor slab".into();
            element.model_source = Some(ModelSource::new("IFCSLAB".into(), Vec::new()));
            elements.push(element);
            reporter.propose(format!("a slab is added on floor {}, where the model has none", floor.label));
        }
    }
    progress(0.8)?;
    let outside: HashSet<_> = surroundings(contents).map(|product| &product.id).collect();
    let as_faces = sharing::faces(building, &unfitted, &outside, &mut palette, reporter);
    elements.extend(as_faces.into_iter().zip(unfitted).map(|(element, product)| describe(element, product)));
    building.materials = palette.materials;
    for element in &mut elements {
        if element.model_source.iter().flat_map(|source| &source.ids).any(|it| outside.contains(&it.id)) {
            element.layer = Layer::Landscape;
        }
    }
    progress(1.0)?;
    Ok(sharing::merge_floors(elements))
}

/// The trees, roads and lawns, which models mostly leave without a class, or class as slabs.
fn surroundings(contents: &Contents) -> impl Iterator<Item = &Product> {
    const NEAR: f64 = 3.0;
    let built =
        contents.products.iter().filter(|it| matches!(it.kind, Kind::Wall | Kind::Column | Kind::Space));
    let site = polygon::bounds(built.flat_map(|it| [it.bounds.low, it.bounds.high]).map(DVec3::truncate));
    let reach = move |it: &Product| {
        site.map_or(0.0, |(low, high)| {
            (low - it.bounds.low.truncate()).max(it.bounds.high.truncate() - high).max_element()
        })
    };
    let is_under_floor =
        move |slab: &Product| slabs_at(contents, slab.bounds.high.z).any(|other| reach(other) < NEAR);
    contents.products.iter().filter(move |it| match it.kind {
        Kind::Slab => reach(it) > 10.0 * NEAR && is_under_floor(it),
        _ => it.class == "BUILDINGELEMENTPROXY" && reach(it) > NEAR,
    })
}

struct Fitter<'a, 'b> {
    building: &'b Building,
    contents: &'a Contents,
    main_use: Use,
    /// The heights of the floors and the slabs.
    levels: Vec<f64>,
    /// The middle of each landing door's sill.
    landings: Vec<DVec3>,
    /// The systems of the elevators that became cars.
    elevator_groups: HashSet<EntityId>,
    fitted: Vec<(&'a Product, Fitted)>,
    unfitted: Vec<&'a Product>,
    /// The indices of the doors and windows that are in walls.
    held: HashSet<usize>,
    replaced_doors: HashSet<GlobalId>,
}

impl<'a, 'b> Fitter<'a, 'b> {
    fn new(building: &'b Building, contents: &'a Contents) -> Self {
        let floors = &building.floors;
        let landings = building.cars.iter().flat_map(|(id, car)| {
            let sill = move |door| building.car_frame(id).to_world(car.doorway(door));
            car.doors().flat_map(move |door| {
                door.serves.iter().map(move |on| sill(door).extend(floors.elevation(on).0))
            })
        });
        let slab_tops = contents.of_kind(Kind::Slab).map(|slab| slab.bounds.high.z);
        let is_car = |it: &&Product| building.cars.values().any(|car| car.source_id.as_ref() == Some(&it.id));
        let exported_cars =
            contents.of_kind(Kind::Elevator).filter(|it| it.properties.number("RatedSpeed").is_some());
        Self {
            building,
            contents,
            main_use: rooms::main_use(contents),
            levels: floors.all().iter().map(|floor| floors.elevation(floor).0).chain(slab_tops).collect(),
            landings: landings.collect(),
            elevator_groups: exported_cars.filter(is_car).filter_map(|it| it.group).collect(),
            fitted: Vec::new(),
            unfitted: Vec::new(),
            held: HashSet::new(),
            replaced_doors: HashSet::new(),
        }
    }

    fn add(&mut self, index: usize, product: &'a Product, reporter: &mut Reporter) {
        if self.is_replaced_by_elevator(product) {
            self.replaced_doors.insert(product.id.clone());
            return reporter.product(product, Outcome::Mapped, "became part of a working elevator");
        }
        let walls = self.fitted.iter_mut().filter_map(|(_, part)| match &mut part.shape {
            Shape::Wall(wall) => Some(wall),
            _ => None,
        });
        if self.held.contains(&index)
            || matches!(product.kind, Kind::Door | Kind::Window) && doors::fill_nearby(walls, product)
        {
            return reporter.product(product, Outcome::Mapped, "is in its wall, in a standard design");
        }
        let Some(Fit { parts, is_exact }) = self.fit(product).filter(|fit| !fit.parts.is_empty()) else {
            if product.kind == Kind::Space {
                return reporter.product(
                    product,
                    Outcome::Approximated,
                    "is left out, as it covers no floor",
                );
            }
            return self.unfitted.push(product);
        };
        let kind = if product.kind == Kind::Door { "door" } else { parts[0].shape.label() }.to_lowercase();
        match is_exact {
            true => reporter.product(product, Outcome::Mapped, &format!("became an editable {kind}")),
            false => reporter.product(product, Outcome::Approximated, &format!("became a plainer {kind}")),
        }
        self.fitted.extend(parts.into_iter().map(|part| (product, part)));
    }

    fn fit(&mut self, product: &Product) -> Option<Fit> {
        let one = |part| Fit { parts: vec![part], is_exact: true };
        match product.kind {
            Kind::Wall => {
                let Some((fit, held)) = walls::fit(product, self.contents) else {
                    return walls::arms(product);
                };
                self.held.extend(held);
                Some(fit)
            }
            Kind::Slab | Kind::Covering | Kind::Terrain => plates::slab(product),
            Kind::Roof => plates::slab(product).map(|mut fit| {
                for part in &mut fit.parts {
                    part.shape = part
                        .shape
                        .slab()
                        .map_or(part.shape.clone(), |slab| Shape::Roof(Roof::new(slab.clone())));
                }
                fit
            }),
            Kind::Column => plates::column(product),
            Kind::Stair => stairs::fit(product, &self.levels),
            Kind::Conveyor => stairs::conveyor(product, &self.levels),
            Kind::Ramp => plates::ramp(product),
            Kind::Railing => {
                let style_of = |facet: &Facet| self.contents.styles.get(&facet.style?);
                let is_glass = |it: &Style| it.opacity < 1.0 || it.name == Stock::Glass.label();
                let is_glazed = product.mesh.facets.iter().filter_map(style_of).any(is_glass);
                plates::railing(product, if is_glazed { RailingStyle::Glass } else { RailingStyle::Bars })
            }
            Kind::Door => doors::free_standing(product).map(one),
            Kind::Space => rooms::room(product, self.main_use).map(|room| {
                one(Fitted {
                    shape: Shape::Room(room),
                    bottom: product.bounds.low.z,
                    top: product.bounds.low.z,
                })
            }),
            Kind::Window | Kind::Elevator | Kind::Other => None,
        }
    }

    /// Whether it is a shaft's space, a model of a car, or a door where a car now has its own.
    fn is_replaced_by_elevator(&self, product: &Product) -> bool {
        let (middle, building) = (product.bounds.middle(), self.building);
        let is_in_a_shaft = || {
            building.wells.iter().filter(|(id, _)| building.cars_in(*id).next().is_some()).any(|(_, well)| {
                let (base, head) = well.extent(&building.floors);
                let plan =
                    Rectangle { centre: well.centre, along: well.rotation.direction(), size: well.size };
                plan.contains(middle.truncate(), 0.0) && (base.0..=head.0).contains(&middle.z)
            })
        };
        let is_at_a_landing =
            || self.landings.iter().any(|sill| sill.abs_diff_eq(middle.with_z(product.bounds.low.z), 0.55));
        product.group.is_some_and(|group| self.elevator_groups.contains(&group))
            || match product.kind {
                Kind::Space => {
                    building.wells.values().any(|well| well.source_id.as_ref() == Some(&product.id))
                        || means_elevator(&product.names()) && is_in_a_shaft()
                }
                Kind::Elevator => is_in_a_shaft() || is_at_a_landing(),
                Kind::Door => is_at_a_landing(),
                Kind::Other => means_elevator(&product.name) && (is_in_a_shaft() || is_at_a_landing()),
                _ => false,
            }
    }
}

/// Measures a shape from the floors that it stands on, so that it follows them.
fn place(Fitted { mut shape, bottom, top }: Fitted, floors: &Stack) -> Element {
    let first = floor_under(floors, bottom);
    let highest = top + shape.wall().map_or(0.0, |wall| wall.top_rise.0.max(0.0));
    let last = floors.floor_at(Metres(highest - 1.5)).max(first);
    let above = |floor, height: f64| Metres(round(height - floors.elevation(floor).0));
    let (lower, datums, head) = (Level::Floor(above(first, bottom)), floors.datums(last), above(last, top));
    let upper = match head {
        _ if head > datums.next_floor - Metres(0.02) => {
            Level::NextFloor(Metres(round((head - datums.next_floor).0)))
        }
        _ if head > datums.ceiling - Metres(0.5) => Level::Ceiling(Metres(round((head - datums.ceiling).0))),
        _ => Level::Floor(head),
    };
    match &mut shape {
        Shape::Wall(wall) => {
            (wall.bottom, wall.top) = (lower, upper);
            for opening in &mut wall.openings {
                let floor = floor_under(floors, opening.sill.0).clamp(first, last);
                opening.sill = above(floor, opening.sill.0);
                opening.floors = (floor != first).then(|| FloorSet::single(floor));
                opening.model_source.iter_mut().flat_map(|it| &mut it.ids).for_each(|id| id.floor = first);
            }
        }
        Shape::Column(column) => (column.bottom, column.top) = (lower, upper),
        Shape::Stair(stair) => (stair.bottom, stair.top) = (lower, upper),
        Shape::Ramp(ramp) => (ramp.bottom, ramp.top) = (lower, upper),
        Shape::Escalator(belt) | Shape::Walkway(belt) => (belt.bottom, belt.top) = (lower, upper),
        Shape::Railing(railing) => railing.level = lower,
        other => other.slab_mut().into_iter().for_each(|slab| slab.top = lower),
    }
    let on =
        if first == last { Placement::Floors(FloorSet::single(first)) } else { Placement::Span(first, last) };
    Element::new(on, shape)
}

fn describe(mut element: Element, product: &Product) -> Element {
    let mut source = doors::source(product);
    source.ids[0].floor = element.on.floors().first().unwrap_or_default();
    // The id of a door that stands free belongs to the door, and not to the wall that holds it.
    source.ids.retain(|_| product.kind != Kind::Door || element.shape.wall().is_none());
    element.model_source = Some(source);
    let is_named_by_label = product.kind == Kind::Space && !product.label.is_empty();
    element.name = if is_named_by_label { &product.label } else { &product.name }.clone();
    element.layer = match product.kind {
        Kind::Terrain => Layer::Landscape,
        Kind::Roof => Layer::Exterior,
        _ if product.variety == "ROOF"
            || product.properties.is_true("IsExternal") && product.kind == Kind::Wall =>
        {
            Layer::Exterior
        }
        _ => Layer::Interior,
    };
    element
}
