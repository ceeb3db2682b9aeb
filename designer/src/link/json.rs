//! The building and its state as the link's JSON. Releases may add keys, but keep these.

use hoistway_sim::building::{Control, Object};
use hoistway_sim::elevator::ServiceMode;
use hoistway_sim::traffic::{Activity, CarState, PersonState};
use serde_json::{Value, json};

use super::messages::Snapshot;

fn list<T>(items: impl IntoIterator<Item = T>, to_json: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(to_json).collect()
}

pub(super) fn building(Snapshot { building, revision, .. }: &Snapshot) -> Value {
    let floors = &building.floors;
    json!({
        "revision": revision,
        "name": building.settings.name,
        "floors": list(floors.iter(), |(number, floor)| json!({
            "number": number,
            "label": floors.label(number),
            "elevation_m": floors.elevation(number),
            "height_m": floor.floor_to_floor(),
        })),
        "cars": list(building.cars.iter(), |(id, car)| json!({
            "id": id,
            "name": building.name_of(Object::Car(id)),
            "group": car.group.map(|group| building.name_of(Object::Group(group))),
            "keypads": building.control_of(car) == Control::Destination,
            "decks": list(&car.decks, |deck| json!({ "serves": deck.serves().iter().collect::<Vec<_>>() })),
        })),
        "modes": list(ServiceMode::ALL, |mode| json!({ "mode": mode, "label": mode.label() })),
    })
}

pub(super) fn state(Snapshot { revision, instant, clock, .. }: &Snapshot) -> Value {
    json!({
        "revision": revision,
        "time_s": instant.time,
        "running": clock.running,
        "speed": clock.speed,
        "people": instant.people.len(),
        "cars": list(&instant.cars, car),
        "landings": list(&instant.landings, |landing| json!({
            "floor": landing.floor,
            "direction": landing.direction,
            "cars": landing.cars,
            "lit": landing.lit,
            "waiting": landing.waiting,
        })),
        "assignments": list(&instant.assignments, |it| json!({ "floor": it.floor, "to": it.to, "car": it.car })),
    })
}

fn car(car: &CarState) -> Value {
    json!({
        "id": car.car,
        "mode": car.mode,
        "floor": car.floor,
        "direction": car.direction,
        "velocity_mps": car.velocity,
        "load": car.load,
        "capacity": car.capacity,
        "decks": list(&car.decks, |deck| json!({
            "floor": deck.floor,
            "elevation_m": deck.height,
            "load": deck.load,
            "doors": deck.doors,
            "lamps": deck.lamps,
            "lantern": deck.lantern,
        })),
    })
}

pub(super) fn people(snapshot: &Snapshot) -> Value {
    list(&snapshot.instant.people, person)
}

fn person(person: &PersonState) -> Value {
    let (activity, car) = match person.activity {
        Activity::Waiting => ("waiting", None),
        Activity::Riding(car) => ("riding", Some(car)),
        Activity::NoRoute => ("no_route", None),
        Activity::Queueing => ("queueing", None),
        Activity::Standing => ("standing", None),
        _ => ("walking", None),
    };
    json!({
        "id": person.id,
        "activity": activity,
        "car": car,
        "floor": person.floor,
        "to": person.to,
        "position_m": person.position.to_array(),
        "waited_s": person.waited,
    })
}
