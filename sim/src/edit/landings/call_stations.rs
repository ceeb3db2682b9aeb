//! Keeps stored call buttons and lanterns right as cars and end stops come and go.

use std::collections::{BTreeMap, BTreeSet};

use glam::DAffine2;

use super::store;
use crate::building::{
    Building, CarId, CarPart, Direction, Element, Fixture, FloorNumber, FloorSet, Object, Owner, Placement,
    Role,
};
use crate::edit::elements::move_shape;

/// Copies a leaving car's call stations to its partners, on the floors where they would have none.
pub(super) fn hand_over_stations(building: &mut Building, id: CarId, leaving: &BTreeSet<CarId>) {
    let before = building.clone();
    let Some(group) = before.cars.get(id).and_then(|car| car.group) else { return };
    let fixtures_of = |car: CarId| {
        let owned =
            before.elements.values().filter(move |it| it.owner.car() == Some(car) && !it.owner.travels());
        owned.filter_map(|element| Some((element, element.fixture()?)))
    };
    let partners = before.cars_of(group).filter(|(partner, _)| !leaving.contains(partner));
    let with_stations =
        partners.clone().map(|(partner, car)| match car.custom.contains(&CarPart::LandingFixtures) {
            true => {
                fixtures_of(partner).filter(|it| it.1.is_call_station()).map(|it| it.0.on.floors()).collect()
            }
            false => car.serves(),
        });
    let mut provided: FloorSet = with_stations.collect();
    let buttons: Vec<_> = fixtures_of(id).map(|it| it.1).filter(|it| it.is_call_station()).collect();
    let station: Vec<_> = fixtures_of(id)
        .filter(|it| it.1.is_call_station() || buttons.iter().any(|button| it.1.backs(button)))
        .collect();
    for (partner, car) in partners {
        let (from, to) = (before.car_frame(id), before.car_frame(partner));
        let motion = DAffine2::from_angle_translation(
            (from.rotation - to.rotation).0.to_radians(),
            to.to_local(from.origin),
        );
        for (deck, stops) in car.decks.iter().map(|deck| deck.serves()).enumerate() {
            let lacking = stops.difference(&provided);
            for (element, _) in &station {
                let floors = element.on.floors().intersection(&lacking);
                if !floors.is_empty() {
                    let (on, owner) = (Placement::Floors(floors), Owner::Landing(partner, deck));
                    let mut element = Element { on, owner, ..(*element).clone() };
                    move_shape(&mut element.shape, motion);
                    building.elements.add(element);
                }
            }
            provided = provided.union(&stops);
        }
    }
}

/// A floor that was the highest or lowest stop has a call button and a lantern for one way only. When it
/// is an end no longer, it gets the call station and lanterns of the nearest floor that has both ways.
/// A floor that has become an end loses those for the way that no car goes.
pub(in crate::edit) fn follow_ends(before: &Building, building: &mut Building) {
    let (had, has) = (OneWayFloors::of(before), OneWayFloors::of(building));
    let mut changes = Vec::new();
    for (id, element) in building.elements.iter() {
        let Some((fixture, car)) = element.fixture().zip(element.owner.car()) else { continue };
        let key = group_of(building, car);
        let (Some(had), Some(has), Placement::Floors(old)) = (had.get(&key), has.get(&key), &element.on)
        else {
            continue;
        };
        if matches!(fixture.role, Role::Call(_) | Role::Lantern(_) | Role::Panel) {
            let (mut on, stops) =
                (old.clone(), building.cars.get(car).map(|it| it.serves()).unwrap_or_default());
            // Where a script left out buttons on purpose, as for calls downwards only, it stays so.
            for floor in has.one_way.iter().filter(|it| had.one_way.is_empty() && stops.contains(*it)) {
                match has.both_ways.iter().min_by_key(|model| model.0.abs_diff(floor.0)) {
                    Some(model) if old.contains(model) => on.insert(floor),
                    Some(_) => on.remove(floor),
                    None => {}
                }
            }
            if let Role::Call(way) | Role::Lantern(way) = fixture.role
                && let (None, Some(end)) = (had.dead_end(way), has.dead_end(way))
            {
                on.remove(end);
            }
            changes
                .extend((on != *old).then(|| (id, Element { on: Placement::Floors(on), ..element.clone() })));
        }
    }
    changes.into_iter().for_each(|(id, element)| store(building, id, element));
}

fn group_of(building: &Building, id: CarId) -> Object {
    building.cars.get(id).and_then(|car| car.group).map_or(Object::Car(id), Object::Group)
}

/// Which floors between a group's ends have stored call buttons for one way, and which for both.
struct OneWayFloors {
    one_way: FloorSet,
    both_ways: FloorSet,
    /// The lowest and the highest stop, unless they are the same.
    ends: Option<(FloorNumber, FloorNumber)>,
}

impl OneWayFloors {
    /// The end stop beyond which no car goes this way, if it has buttons for both ways.
    fn dead_end(&self, way: Direction) -> Option<FloorNumber> {
        let (lowest, highest) = self.ends?;
        Some(if way == Direction::Up { highest } else { lowest }).filter(|end| self.both_ways.contains(*end))
    }

    fn of(building: &Building) -> BTreeMap<Object, Self> {
        let mut calls = BTreeMap::<_, (Owner, [FloorSet; 2])>::new();
        for element in building.elements.values() {
            if let (Some(&Fixture { role: Role::Call(way), .. }), Some(car)) =
                (element.fixture(), element.owner.car())
            {
                let (_, ways) =
                    calls.entry(group_of(building, car)).or_insert((element.owner, Default::default()));
                let floors = &mut ways[usize::from(way == Direction::Down)];
                *floors = floors.union(&element.on.floors());
            }
        }
        let between_ends = |(group, (owner, [up, down])): (Object, (Owner, [FloorSet; 2]))| {
            let stops = building.panel_stops(owner);
            let ends: FloorSet = stops.first().into_iter().chain(stops.last()).collect();
            let both_ways = up.intersection(&down);
            let one_way = up.union(&down).difference(&both_ways).difference(&ends);
            let ends = ends.first().zip(ends.last()).filter(|(lowest, highest)| lowest != highest);
            (group, Self { one_way, both_ways, ends })
        };
        calls.into_iter().map(between_ends).collect()
    }
}
