//! What the numbers in a script's lines stand for.

use std::collections::BTreeMap;

use hoistway_sim::building::{Building, CarId, FloorNumber, Owner, Role, Shape, WellId, WellKind};

pub(in crate::legacy) struct ScriptNumbers {
    pub cars: BTreeMap<i32, CarId>,
    pub wells: BTreeMap<(WellKind, i32), WellId>,
    /// A car that each call station calls, by the station's floor and number.
    pub stations: BTreeMap<(FloorNumber, i32), CarId>,
}

impl ScriptNumbers {
    /// Each kind is numbered from 1 in the order of its ids.
    pub fn of_export(building: &Building) -> Self {
        let of_kind = |&kind| {
            let wells = building.wells.iter().filter(move |(_, well)| well.kind == kind);
            (1..).zip(wells).map(move |(number, (id, _))| ((kind, number), id))
        };
        Self {
            cars: (1..).zip(building.cars.ids()).collect(),
            wells: WellKind::ALL.iter().flat_map(of_kind).collect(),
            stations: stations(building),
        }
    }

    /// An import gives each car its elevator's number as its id, and names each well by its number. Both
    /// still hold after others have been deleted.
    pub fn of_earlier_import(building: &Building) -> Self {
        let mut numbers = Self::of_export(building);
        if !building.is_imported() {
            return numbers;
        }
        let imported = building.cars.iter().filter(|(_, car)| car.source.is_some());
        numbers.cars = imported.map(|(id, _)| (id.0.cast_signed(), id)).collect();
        let named: BTreeMap<_, _> = building
            .wells
            .iter()
            .filter(|(_, well)| well.source.is_some())
            .filter_map(|(id, well)| {
                Some(((well.kind, well.name.strip_prefix(well.kind.label())?.trim().parse().ok()?), id))
            })
            .collect();
        numbers.wells.retain(|_, id| !named.values().any(|other| other == id));
        numbers.wells.extend(named);
        numbers
    }
}

/// A building does not store its stations' numbers, but their plates were drawn in the same order.
fn stations(building: &Building) -> BTreeMap<(FloorNumber, i32), CarId> {
    let mut plates: Vec<_> = building
        .elements
        .values()
        .filter(|element| element.name == "Panel")
        .filter_map(|element| match (&element.shape, element.owner) {
            (Shape::Fixture(fixture), Owner::Landing(car, _)) if fixture.role == Role::Panel => {
                Some((element, car))
            }
            _ => None,
        })
        .collect();
    plates.sort_by_key(|(plate, _)| plate.source.map(|source| (source.file, source.line)));
    let (mut counts, mut stations) = (BTreeMap::new(), BTreeMap::new());
    for (plate, car) in plates {
        for floor in plate.on.floors().iter() {
            let count = counts.entry(floor).or_insert(0);
            *count += 1;
            stations.insert((floor, *count), car);
        }
    }
    stations
}
