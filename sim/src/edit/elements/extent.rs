//! Where things are in plan.

use glam::DVec2;

use super::scope::wall_of;
use crate::building::{Building, FloorNumber, Layer, Object, Owner, Shape, rectangle};
use crate::edit::Refusal;
use crate::geometry::polygon::{self, Region, edges};
use crate::units::{Metres, SquareMetres};

/// How far from the origin anything may be drawn or moved, in metres.
const REACH: f64 = 100_000.0;

/// The polygon that an object covers in plan. A floor or a group has none.
pub fn footprint(building: &Building, object: Object) -> Vec<DVec2> {
    let local = match object {
        Object::Element(id) => building.elements.get(id).map(|element| {
            let of_copy = building.component_footprint(element);
            (building.frame(element.owner), of_copy.unwrap_or_else(|| element.shape.footprint()))
        }),
        Object::Opening(id, index) => wall_of(building, id).and_then(|(element, wall)| {
            let (from, to) = wall.openings.get(index)?.ends();
            let gap = wall.centre_line().band(from, to, wall.thickness / 2.0);
            Some((building.frame(element.owner), gap))
        }),
        Object::Well(id) => {
            building.wells.get(id).map(|well| (well.frame(), well.contour(Metres::ZERO).points()))
        }
        Object::Car(id) => building
            .cars
            .get(id)
            .map(|car| (building.car_frame(id), rectangle(-car.size / 2.0, car.size / 2.0))),
        Object::Floor(_) | Object::Group(_) => None,
    };
    let (frame, corners) = local.unwrap_or_default();
    corners.into_iter().map(|corner| frame.to_world(corner)).collect()
}

/// The lowest and highest corners of the box round these objects in plan.
pub fn bounds(building: &Building, objects: &[Object]) -> Option<(DVec2, DVec2)> {
    polygon::bounds(objects.iter().flat_map(|&object| footprint(building, object)))
}

/// How a floor's area is shared out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FloorAreas {
    /// Its slabs and its core together.
    pub gross: SquareMetres,
    /// The shafts and stairwells that pass it, with their walls, and the pits, overruns and machine rooms on it.
    pub core: SquareMetres,
    /// What is left of its slabs.
    pub net: SquareMetres,
}

/// The areas of a floor. Where slabs or wells overlap, they count once.
pub fn areas(building: &Building, floor: FloorNumber) -> FloorAreas {
    let datums = building.floors.datums(floor);
    let (mut slabs, mut outer_slabs) = (Vec::new(), Vec::new());
    for (_, element) in building.all_elements() {
        if let Shape::Slab(slab) = &element.shape
            && element.on.includes(floor)
            && element.owner == Owner::Building
            && datums.height(slab.top) < datums.ceiling / 2.0
        {
            let list = match element.layer {
                Layer::Interior => &mut slabs,
                Layer::Exterior if element.source.is_some() => &mut outer_slabs,
                _ => continue,
            };
            let holes: Vec<_> = slab.holes.iter().map(|hole| Region::of(hole)).collect();
            list.extend(polygon::difference(&[Region::of(&slab.outline)], &holes));
        }
    }
    // A script may draw its floors with the exterior, so that they show from every other. Our export does.
    if slabs.is_empty() && building.cars.values().any(|car| car.serves().contains(floor)) {
        slabs = outer_slabs;
    }
    let passing = building.wells.values().filter(|well| well.floors_taken(&building.floors).contains(floor));
    let wells: Vec<_> = passing.map(|well| Region::of(&well.outside(0.0))).collect();
    let total =
        |regions: Vec<Region>| SquareMetres(regions.iter().fold(0.0, |sum, region| sum + region.area()));
    let (core, net) = (total(polygon::union(&wells)), total(polygon::difference(&slabs, &wells)));
    FloorAreas { gross: core + net, core, net }
}

pub(super) fn require_in_reach(points: &[DVec2]) -> Result<(), Refusal> {
    if points.iter().all(|point| point.abs().cmple(DVec2::splat(REACH)).all()) {
        return Ok(());
    }
    Err(Refusal::new("That is more than 100 km from the building's origin"))
}

/// Whether two convex polygons share more than an edge.
pub(super) fn convex_overlap(first: &[DVec2], second: &[DVec2]) -> bool {
    let span = |polygon: &[DVec2], axis: DVec2| {
        let along = polygon.iter().map(|corner| corner.dot(axis));
        (along.clone().fold(f64::INFINITY, f64::min), along.fold(f64::NEG_INFINITY, f64::max))
    };
    edges(first).chain(edges(second)).all(|(from, to)| {
        let axis = (to - from).normalize_or(DVec2::X).perp();
        let (a, b) = (span(first, axis), span(second, axis));
        a.1.min(b.1) - a.0.max(b.0) > 1e-3
    })
}
