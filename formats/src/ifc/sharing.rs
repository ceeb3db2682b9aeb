//! Stores once what a model repeats: like things on several floors, and copies of a piece of furniture.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{DVec2, DVec3};
use hoistway_sim::building::{
    Building, Component, Element, FloorSet, Frame, FreeFace, FreeFaces, GlobalId, Layer, ModelSource,
    PlacedComponent, Placement, Shape,
};
use hoistway_sim::geometry::polygon::{Region, area_vector};
use hoistway_sim::units::Degrees;

use super::floor_under;
use super::geometry::{Facet, Mesh};
use super::palette::Palette;
use super::plan::{Rectangle, round, round_point};
use super::products::{Kind, Product};
use super::report::Reporter;
use crate::legacy::Outcome;

/// A building whose free faces have more corners than this would be too large to save.
const MOST_CORNERS: usize = 600_000;
/// A component is not worth having for fewer faces.
const FEWEST_SHARED: usize = 13;

/// One element for each product. Those of one shape are copies of a component. `outside` is the landscape.
pub(super) fn faces(
    building: &mut Building,
    products: &[&Product],
    outside: &HashSet<&GlobalId>,
    palette: &mut Palette,
    reporter: &mut Reporter,
) -> Vec<Element> {
    let floors = building.floors.clone();
    let floor_of = |product: &Product| floor_under(&floors, product.bounds.low.z);
    let height_of = |product: &Product| floors.elevation(floor_of(product)).0;
    let (mut groups, mut known) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (index, product) in products.iter().enumerate() {
        let group = *known
            .entry((fingerprint(product, height_of(product)), outside.contains(&product.id)))
            .or_insert(groups.len());
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(index);
    }
    let size = |group: &[usize]| products[group[0]].mesh.corners().count();
    let stored = |group: &Vec<usize>| size(group) * if is_shared(products, group) { 1 } else { group.len() };
    let mut corners: usize = groups.iter().map(stored).sum();
    // The most detailed become boxes first, and the structure last.
    groups.sort_by_key(|group| (products[group[0]].kind != Kind::Other, std::cmp::Reverse(size(group))));

    let mut elements = vec![None; products.len()];
    for group in groups {
        let is_boxed = corners > MOST_CORNERS;
        corners -= if is_boxed { stored(&group) } else { 0 };
        let mut faces_of = |product: &Product, frame| {
            let mesh = if is_boxed { &as_box(product) } else { &product.mesh };
            Shape::Faces(free_faces(mesh, product.kind, frame, height_of(product), palette))
        };
        let first = products[group[0]];
        let component = is_shared(products, &group).then(|| {
            let mut part = Element::new(Placement::Fixed, faces_of(first, frame_of(first)));
            part.layer = if outside.contains(&first.id) { Layer::Landscape } else { Layer::Interior };
            let component = Component::new(first.name.clone(), vec![part]);
            let same = building.components.iter().find(|(_, it)| **it == component).map(|(id, _)| id);
            same.unwrap_or_else(|| building.components.add(component))
        });
        for (index, product) in group.iter().map(|&index| (index, products[index])) {
            let shape = component.map_or_else(
                || faces_of(product, Frame::default()),
                |component| {
                    let mut copy = PlacedComponent::new(component, round_point(frame_of(product).origin));
                    copy.rotation = frame_of(product).rotation;
                    Shape::Component(copy)
                },
            );
            elements[index] =
                Some(Element::new(Placement::Floors(FloorSet::single(floor_of(product))), shape));
            let what = match product.kind {
                _ if is_boxed => "is shown as a box, since the model has too many faces to save",
                Kind::Other | Kind::Elevator | Kind::Terrain => "has no editable kind",
                Kind::Window | Kind::Door => "is in no opening of an editable wall",
                Kind::Stair => "is not made of straight flights, so people cannot climb it",
                _ => "has a shape that its editable kind cannot take",
            };
            reporter.product(product, Outcome::Faces, what);
        }
    }
    elements.into_iter().flatten().collect()
}

fn is_shared(products: &[&Product], group: &[usize]) -> bool {
    group.len() > 1 && products[group[0]].mesh.facets.len() >= FEWEST_SHARED
}

/// At the product's middle, and turned as its placement is.
fn frame_of(product: &Product) -> Frame {
    let corners = product.mesh.corners().map(DVec3::truncate);
    let along = product.axes.matrix3.x_axis.truncate().normalize_or(DVec2::X);
    Frame { origin: Rectangle::around(corners, along).centre, rotation: Degrees::of(along).tidy() }
}

/// Equal for products of one class whose faces are alike in their own frames.
fn fingerprint(product: &Product, floor: f64) -> u64 {
    let (mut hasher, frame) = (DefaultHasher::new(), frame_of(product));
    let back = (-frame.rotation).direction();
    product.class.hash(&mut hasher);
    for facet in &product.mesh.facets {
        facet.style.hash(&mut hasher);
        for corner in &facet.corners {
            let local = back.rotate(corner.truncate() - frame.origin).extend(corner.z - floor);
            // The offset keeps round sizes away from where rounding tips.
            (local * 1e3 + 0.37).floor().as_i64vec3().hash(&mut hasher);
        }
    }
    hasher.finish()
}

fn as_box(product: &Product) -> Mesh {
    let outline = Region::of(&Rectangle::around_mesh(&product.mesh).corners());
    let mut mesh = Mesh::prism(&outline, DVec3::Z * product.bounds.size().z);
    mesh.paint(product.mesh.facets[0].style);
    mesh.transformed(glam::DAffine3::from_translation(DVec3::Z * product.bounds.low.z))
}

fn free_faces(mesh: &Mesh, kind: Kind, frame: Frame, floor: f64, palette: &mut Palette) -> FreeFaces {
    let back = (-frame.rotation).direction();
    let face = |facet: &Facet| {
        let local = |at: &DVec3| back.rotate(at.truncate() - frame.origin).extend(at.z - floor).map(round);
        let mut corners: Vec<_> = facet.corners.iter().map(local).collect();
        corners.dedup();
        (area_vector(&corners).length() > 1e-7)
            .then(|| FreeFace::new(corners, palette.finish(facet.style, kind, true)))
    };
    FreeFaces::new(mesh.facets.iter().filter_map(face).collect())
}

/// Makes one element of those that differ only in their floors, names and ids.
pub(super) fn merge_floors(elements: Vec<Element>) -> Vec<Element> {
    let (mut merged, mut known) = (Vec::<Element>::new(), HashMap::new());
    for mut element in elements {
        let Placement::Floors(floors) = element.on.clone() else {
            merged.push(element);
            continue;
        };
        match known.entry(likeness(&element)) {
            Entry::Occupied(entry) => {
                let first: &mut Element = &mut merged[*entry.get()];
                if first.on.floors().intersection(&floors).is_empty() {
                    first.on = Placement::Floors(first.on.floors().union(&floors));
                    sources(first)
                        .zip(sources(&mut element))
                        .for_each(|(all, more)| all.ids.append(&mut more.ids));
                    continue;
                }
            }
            Entry::Vacant(entry) => _ = entry.insert(merged.len()),
        }
        merged.push(element);
    }
    merged
}

fn likeness(element: &Element) -> Vec<u8> {
    let mut bare = element.clone();
    bare.on = Placement::Fixed;
    // A room's name says what it is for, where a wall's is mostly a serial number.
    if !matches!(bare.shape, Shape::Room(_)) {
        bare.name.clear();
    }
    sources(&mut bare).for_each(|source| source.ids.clear());
    let mut text = String::new();
    _ = ron::ser::to_writer(&mut text, &bare);
    text.into_bytes()
}

/// An element's own source, then those of its doors and windows.
fn sources(element: &mut Element) -> impl Iterator<Item = &mut ModelSource> {
    let openings = if let Shape::Wall(wall) = &mut element.shape { &mut wall.openings[..] } else { &mut [] };
    element.model_source.iter_mut().chain(openings.iter_mut().filter_map(|it| it.model_source.as_mut()))
}
