//! Scripts have no people, so these are estimated from each floor's use and area.

use std::collections::BTreeMap;

use hoistway_sim::building::{Building, Car, Face, FloorNumber, FloorSet, Layer, Owner, Shape, Use};
use hoistway_sim::geometry::polygon;

/// The gross square metres for each person who travels to a floor.
fn space_per_person(usage: Use) -> f64 {
    match usage {
        Use::Office | Use::Retail | Use::Restaurant => 25.0,
        Use::Hotel | Use::Residential => 50.0,
        Use::Other => 100.0,
        _ => 400.0,
    }
}

/// The area of one layer's slabs at each floor's walking surface.
fn areas(building: &Building, layer: Layer) -> BTreeMap<FloorNumber, f64> {
    let mut areas = BTreeMap::new();
    for element in building.elements.values().filter(|element| element.owner == Owner::Building) {
        if let Shape::Slab(slab) = &element.shape
            && element.layer == layer
            && slab.faces.get(Face::Top).is_some()
        {
            let holes: f64 = slab.holes.iter().map(|hole| polygon::area(hole)).sum();
            let area = (polygon::area(&slab.outline) - holes).max(0.0);
            let floors = element.on.floors();
            for floor in
                floors.iter().filter(|&floor| building.floors.datums(floor).height(slab.top).0.abs() < 0.2)
            {
                *areas.entry(floor).or_default() += area;
            }
        }
    }
    areas
}

pub(super) fn estimate(building: &mut Building, lobby: i32) {
    const UNKNOWN_AREA: f64 = 100.0;
    const MOST_PEOPLE: f64 = 250.0;
    let served = building.cars.values().map(Car::serves).collect::<FloorSet>();
    let entrance = served.iter().min_by_key(|floor| (floor.0.abs_diff(lobby), floor.0 < lobby));
    let entrance = entrance.unwrap_or(building.floors.nearest(FloorNumber(lobby)));
    // A floor with no slab of its own may be drawn with the exterior, as our export draws it.
    let [inner, outer] = [Layer::Interior, Layer::Exterior].map(|layer| areas(building, layer));
    let mut people_by_use = BTreeMap::new();
    building.floors.update_all(|number, floor| {
        if number == entrance {
            floor.entrance_share = 1.0;
        } else if served.contains(number) {
            let area = inner.get(&number).or(outer.get(&number)).copied().unwrap_or(UNKNOWN_AREA);
            floor.population = (area / space_per_person(floor.usage)).round().clamp(1.0, MOST_PEOPLE) as u32;
            *people_by_use.entry(floor.usage).or_insert(0) += floor.population;
        }
    });
    let settings = building.settings_mut();
    let main_use =
        [Use::Residential, Use::Hotel, Use::Office].into_iter().max_by_key(|usage| people_by_use.get(usage));
    (settings.estimated, settings.usage) = (!served.is_empty(), main_use.unwrap_or(Use::Office));
}
