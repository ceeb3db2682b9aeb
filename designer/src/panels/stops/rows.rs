//! What the rows of the table stand for.

use std::collections::BTreeSet;

use hoistway_sim::building::{Building, Car, CarId, FloorSet, GroupId, Object, WellId};
use hoistway_sim::edit::Refusal;
use hoistway_sim::edit::stops::{self, Doorway};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Row {
    /// All the cars of a group at once.
    Group(GroupId),
    Car(CarId),
    /// Only under a car that has several.
    Door(Doorway),
}

/// Which groups hide their cars' rows. Where there are many cars, all do at first.
#[derive(Default)]
pub(super) struct Folding {
    toggled: BTreeSet<GroupId>,
}

impl Folding {
    const MANY_CARS: usize = 16;

    pub fn is_folded(&self, building: &Building, group: GroupId) -> bool {
        (building.cars.len() > Self::MANY_CARS && building.groups.len() > 1) != self.toggled.contains(&group)
    }

    pub fn toggle(&mut self, group: GroupId) {
        if !self.toggled.remove(&group) {
            self.toggled.insert(group);
        }
    }
}

/// Each group with its cars, and then the cars that work alone.
pub(super) fn of(building: &Building, folding: &Folding) -> Vec<Row> {
    let mut cars: Vec<_> = building.cars.iter().collect();
    cars.sort_by_key(|(_, car)| (car.group.is_none(), car.group));
    let (mut rows, mut heading) = (Vec::new(), None);
    for (id, car) in cars {
        if std::mem::replace(&mut heading, car.group) != car.group {
            rows.extend(car.group.map(Row::Group));
        }
        if car.group.is_some_and(|group| folding.is_folded(building, group)) {
            continue;
        }
        rows.push(Row::Car(id));
        let doors = car.decks.iter().enumerate().flat_map(|(deck, cab)| {
            (0..cab.doors.len()).map(move |door| Row::Door(Doorway { car: id, deck, door }))
        });
        if doors.clone().count() > 1 {
            rows.extend(doors);
        }
    }
    rows
}

impl Row {
    pub(super) fn object(self) -> Object {
        match self {
            Self::Group(group) => Object::Group(group),
            Self::Car(car) | Self::Door(Doorway { car, .. }) => Object::Car(car),
        }
    }

    pub(super) fn cars(self, building: &Building) -> Vec<(CarId, &Car)> {
        match self {
            Self::Group(group) => building.cars_of(group).collect(),
            Self::Car(id) | Self::Door(Doorway { car: id, .. }) => {
                building.cars.get(id).map(|car| (id, car)).into_iter().collect()
            }
        }
    }

    pub(super) fn group(self, building: &Building) -> Option<GroupId> {
        self.cars(building).first()?.1.group
    }

    pub(super) fn shafts(self, building: &Building) -> Vec<WellId> {
        let mut shafts: Vec<_> = self.cars(building).iter().map(|(_, car)| car.shaft).collect();
        shafts.sort_unstable();
        shafts.dedup();
        shafts
    }

    pub(super) fn name(self, building: &Building) -> String {
        let whole = building.name_of(self.object());
        let (Self::Door(at), [(_, car)]) = (self, &self.cars(building)[..]) else { return whole };
        let Some(doors) = car.decks.get(at.deck).map(|deck| &deck.doors) else { return whole };
        let side = doors.get(at.door).map_or("", |door| door.side.label());
        let deck = match (car.decks.len(), at.deck) {
            (1, _) => return format!("{side} door"),
            (2, 0) => "Lower deck".into(),
            (2, _) => "Upper deck".into(),
            (_, index) => format!("Deck {}", index + 1),
        };
        if doors.len() == 1 { deck } else { format!("{deck}, {}", side.to_lowercase()) }
    }

    /// The floors that its shafts pass.
    pub(super) fn reach(self, building: &Building) -> FloorSet {
        let shafts = self.shafts(building).into_iter().filter_map(|shaft| building.wells.get(shaft));
        shafts.fold(FloorSet::default(), |floors, shaft| floors.union(&shaft.floors()))
    }

    /// The stops of each of its cars.
    pub(super) fn stops(self, building: &Building) -> Vec<FloorSet> {
        let of_car = |car: &Car| match self {
            Self::Door(at) => Some(car.decks.get(at.deck)?.doors.get(at.door)?.serves.clone()),
            _ => Some(car.serves()),
        };
        self.cars(building).into_iter().filter_map(|(_, car)| of_car(car)).collect()
    }

    /// Floors outside a car's shaft are skipped.
    pub(super) fn set_served(
        self,
        building: &mut Building,
        floors: &FloorSet,
        served: bool,
    ) -> Result<(), Refusal> {
        let cars: Vec<_> = self.cars(building).into_iter().map(|(id, _)| id).collect();
        cars.into_iter().try_for_each(|car| {
            let floors =
                if served { Self::Car(car).reach(building).intersection(floors) } else { floors.clone() };
            match self {
                Self::Door(doorway) => stops::set_door_served(building, doorway, &floors, served),
                _ => stops::set_served(building, car, &floors, served),
            }
        })
    }
}
