//! Carries every reference to a floor over to a new stack.

use std::mem;

use super::renumbering::{Origin, Renumbering};
use crate::building::{
    Building, Car, Element, Faces, Filling, FloorNumber, FloorSet, Layer, Level, Object, Owner, Placement,
    References, Relink, Renumbered, Settings, Shape, Stock, Wall, Well,
};
use crate::edit::Refusal;
use crate::edit::elements::{Scope, delete};
use crate::units::Metres;

const BASEMENT_WALL: Metres = Metres(0.3);

/// The building still has its old floors.
pub(super) fn follow(building: &mut Building, new: &Renumbering) -> Result<(), Refusal> {
    crate::edit::options::edit_stored(building, |stored| follow(stored, new))?;
    let span = |well: &Well| new.span_taking(well.bottom, well.top, |_| true);
    let gone = building.wells.iter().filter(|(_, well)| span(well).is_none());
    let gone: Vec<_> = gone.map(|(id, _)| Object::Well(id)).collect();
    delete(building, &gone, Scope::AllFloors)?;

    // Wells, cars and elements have rules of their own for some of their floors. Each sets those fields
    // after the walk has renumbered the rest.
    let old_wells = building.wells.clone();
    building.wells.update_all(|_, well| {
        let ends = span(well).unwrap_or((well.bottom, well.top));
        _ = well.relink(new);
        (well.bottom, well.top) = ends;
    });
    building.groups.update_all(|_, group| _ = group.relink(new));
    let (wells, moved) = (&building.wells, new.made(Origin::Moved).first());
    building.cars.update_all(|_, car| follow_car(car, wells.get(car.shaft), moved, new));

    let basement_walls = basement_walls(building, new);
    let highest = building.floors.highest();
    let mut unplaced = Vec::new();
    building.elements.update_all(|id, element| {
        let well = match element.owner {
            Owner::Well(well) => old_wells.get(well),
            _ => None,
        };
        if follow_element(element, highest, well, new).is_none() {
            unplaced.push(id);
        }
    });
    unplaced.into_iter().for_each(|id| _ = building.elements.remove(id));
    basement_walls.into_iter().for_each(|wall| _ = building.elements.add(wall));

    let mut settings = Settings::clone(&building.settings);
    _ = settings.relink(new);
    settings.underlays.retain(|underlay| !underlay.floors.is_empty());
    settings.plans.retain(|plan| !plan.floors.is_empty());
    if settings != *building.settings {
        *building.settings_mut() = settings;
    }
    if building.floors.iter().any(|(floor, _)| new.floor(floor) != Some(floor)) {
        building.mark_outdated_lines(Renumbered::Floors);
    }
    Ok(())
}

fn follow_car(car: &mut Car, shaft: Option<&Well>, moved: Option<FloorNumber>, new: &Renumbering) {
    let floors = FloorSet::range(new.lowest(), new.highest());
    let stops: Vec<_> = car.doors_mut().map(|door| new.set(&mem::take(&mut door.serves), |_| true)).collect();
    // A motor over the shaft stays over it when the top floor is repeated.
    let motor_floor = car.behaviour.motor.and_then(|motor| new.top_of(motor.floor));
    _ = car.relink(new);
    if let Some((motor, floor)) = car.behaviour.motor.as_mut().zip(motor_floor) {
        motor.floor = floor;
    }
    for (door, stops) in car.doors_mut().zip(stops) {
        door.serves = stops;
        if let Some(moved) = moved {
            let mut neighbours =
                [moved.offset(-1), moved.offset(1)].into_iter().filter(|at| floors.contains(*at));
            if !shaft.is_some_and(|shaft| shaft.floors().contains(moved)) {
                door.serves.remove(moved);
            } else if neighbours.all(|neighbour| door.serves.contains(neighbour)) {
                door.serves.insert(moved);
            }
        }
    }
    let in_shaft =
        |floor: &FloorNumber| moved != Some(*floor) || shaft.is_some_and(|it| it.floors().contains(*floor));
    for floor in [&mut car.start, &mut car.parking, &mut car.recall] {
        *floor = floor.filter(in_shaft);
    }
}

/// Whether it is a ramp or a flight of steps that ends no higher than its own floor.
fn climbs_from_the_street(shape: &Shape) -> bool {
    let ends = shape.levels();
    matches!(shape, Shape::Ramp(_) | Shape::Stair(_))
        && [Some(ends.0), ends.1].iter().all(|end| matches!(end, Some(Level::Floor(above)) if above.0 <= 0.0))
}

/// Returns `None` if nothing is left for the element to stand on or to ask for.
fn follow_element(
    element: &mut Element,
    highest: FloorNumber,
    well: Option<&Well>,
    new: &Renumbering,
) -> Option<()> {
    let takes = |origin: Origin| match origin {
        Origin::Stays | Origin::Moved => true,
        Origin::UpperCopy if climbs_from_the_street(&element.shape) => false,
        Origin::Copy | Origin::UpperCopy => !element.layer.is_surroundings(),
        Origin::Dug => is_structure(element),
    };
    let on = match &element.on {
        Placement::Fixed => Placement::Fixed,
        Placement::Span(bottom, top) => {
            let (bottom, top) = new.span_taking(*bottom, *top, takes)?;
            Placement::Span(bottom, top)
        }
        Placement::Floors(floors) => {
            let mut on = if is_roof(&element.shape, floors) {
                let carrier = |floor| if floor == highest { Some(new.highest()) } else { new.top_of(floor) };
                floors.iter().filter_map(carrier).collect()
            } else {
                new.set(floors, takes)
            };
            if let Some(well) = well.filter(|well| floors.difference(&well.floors()).is_empty()) {
                on = stay_in_well(&on, well, new);
            }
            Placement::Floors(Some(on).filter(|on| floors.is_empty() || !on.is_empty())?)
        }
    };
    let old = mem::replace(&mut element.on, Placement::Fixed);
    let mut opening_floors = Vec::new();
    if let Shape::Wall(wall) = &mut element.shape {
        follow_openings(wall, element.layer, &old, &on, new);
        opening_floors.extend(wall.openings.iter_mut().map(|opening| opening.floors.take()));
    }
    let stays = element.relink(new);
    if let Shape::Wall(wall) = &mut element.shape {
        wall.openings.iter_mut().zip(opening_floors).for_each(|(opening, floors)| opening.floors = floors);
    }
    element.on = on;
    stays.then_some(())
}

/// A well's own walls and flights do not travel with a moved floor, but close up round its new place.
fn stay_in_well(on: &FloorSet, well: &Well, new: &Renumbering) -> FloorSet {
    let mut on = on.clone();
    for moved in new.made(Origin::Moved).iter() {
        if !new
            .span_taking(well.bottom, well.top, |_| true)
            .is_some_and(|(bottom, top)| (bottom..=top).contains(&moved))
        {
            on.remove(moved);
        } else if on.contains(moved.offset(-1)) && on.contains(moved.offset(1)) {
            on.insert(moved);
        }
    }
    on
}

fn follow_openings(wall: &mut Wall, layer: Layer, old: &Placement, on: &Placement, new: &Renumbering) {
    let is_outer = is_outer(wall, layer);
    wall.openings.retain_mut(|opening| {
        let leads_out = is_outer && matches!(opening.filling, Filling::Door(_));
        let takes = |origin| !(leads_out && matches!(origin, Origin::UpperCopy | Origin::Dug));
        match (&opening.floors, old, on) {
            (Some(floors), ..) => opening.floors = Some(new.set(floors, takes)),
            (None, Placement::Floors(old), Placement::Floors(on)) if leads_out => {
                let without = new.set(old, |origin| !takes(origin));
                opening.floors = Some(on.difference(&without)).filter(|floors| floors != on);
            }
            _ => {}
        }
        opening.floors.as_ref().is_none_or(|floors| !floors.is_empty())
    });
}

/// Whether it stands on top of its floors, as a roof or a parapet does, and not between each and the next.
fn is_roof(shape: &Shape, floors: &FloorSet) -> bool {
    let level = match shape {
        Shape::Roof(_) => Level::NEXT_FLOOR,
        Shape::Slab(_)
        | Shape::Wall(_)
        | Shape::Column(_)
        | Shape::Prop(_)
        | Shape::Furniture(_)
        | Shape::Railing(_) => shape.levels().0,
        Shape::Stair(_)
        | Shape::Escalator(_)
        | Shape::Walkway(_)
        | Shape::Room(_)
        | Shape::Fixture(_)
        | Shape::Leaf(_)
        | Shape::Reference(_)
        | Shape::Faces(_)
        | Shape::Ramp(_)
        | Shape::Component(_) => return false,
    };
    matches!(level, Level::NextFloor(_)) && floors.runs().iter().all(|(bottom, top)| bottom == top)
}

fn is_outer(wall: &Wall, layer: Layer) -> bool {
    layer == Layer::Exterior || wall.mullions.is_some()
}

fn is_structure(element: &Element) -> bool {
    let is_inside = matches!(element.layer, Layer::Interior | Layer::Interfloor);
    element.owner != Owner::Building
        || is_inside && matches!(element.shape, Shape::Slab(_) | Shape::Column(_))
}

/// Concrete walls for a first basement, under the ground floor's outer walls.
fn basement_walls(building: &Building, new: &Renumbering) -> Vec<Element> {
    let dug = new.made(Origin::Dug);
    let on_ground = building.elements.values().filter(|element| {
        !dug.is_empty() && element.owner == Owner::Building && element.on.includes(FloorNumber::GROUND)
    });
    let under = |element: &Element| match &element.shape {
        Shape::Wall(wall) if is_outer(wall, element.layer) && wall.bottom == Level::FLOOR => {
            let faces = Faces::all(Stock::Concrete);
            let wall = Wall {
                thickness: BASEMENT_WALL,
                curve: wall.curve,
                faces,
                ..Wall::new(wall.start, wall.end)
            };
            Some(Element::new(Placement::Floors(dug.clone()), Shape::Wall(wall)))
        }
        _ => None,
    };
    on_ground.filter_map(under).collect()
}
