//! Sorts a building's people by use, and finds where each use comes in, parks and eats.

use std::collections::BTreeMap;

use super::criteria::Preset;
use crate::building::{Building, Criterion, FloorNumber, Use};
use crate::people::entrance_floors;

/// The most of a building's own people who eat in it. Seats beyond that go to visitors.
const MOST_DINING: f64 = 0.5;

/// Floors with a number for each, lowest first.
pub(crate) type ByFloor = Vec<(FloorNumber, f64)>;

/// The people of one use.
#[derive(Clone, Debug)]
pub(crate) struct Occupants {
    pub usage: Use,
    /// How many belong on each floor. Never empty.
    pub homes: ByFloor,
    /// The weight of each entrance and car park that they come in by.
    pub entrances: ByFloor,
    /// The seats that they take in each restaurant.
    pub restaurants: ByFloor,
    /// What their elevators are held to. Never empty.
    pub criteria: Vec<Criterion>,
}

impl Occupants {
    pub fn population(&self) -> f64 {
        total(&self.homes)
    }

    /// The share of their trips at mealtimes that go to a restaurant in the building, or come from one.
    pub fn dining_share(&self) -> f64 {
        (total(&self.restaurants) / self.population()).min(1.0)
    }
}

fn total(floors: &[(FloorNumber, f64)]) -> f64 {
    floors.iter().map(|(_, count)| count).sum()
}

/// Whether the people of a use come from the street for a short stay.
pub(super) fn is_visiting(usage: Use) -> bool {
    matches!(usage, Use::Retail | Use::Restaurant | Use::ViewingDeck)
}

/// The criteria of a use. `is_lead` says whether the building's own criteria are meant for it.
pub(crate) fn criteria_of(building: &Building, usage: Use, is_lead: bool) -> &[Criterion] {
    let settings = &building.settings;
    match settings.uses.get(&usage).map_or(&[][..], |own| &own.criteria) {
        [] if is_lead && !settings.criteria.is_empty() => &settings.criteria,
        [] => Preset::for_use(usage).criteria,
        own => own,
    }
}

/// Each use that has people who travel. The lead use comes first: the building's main use, or if
/// that has nobody, the use with the most people.
pub(crate) fn occupants(building: &Building) -> Vec<Occupants> {
    let mut people = people_by_use(building);
    let seats = people.remove(&Use::Restaurant).unwrap_or_default();
    let mut parked = people.remove(&Use::Parking).unwrap_or_default();
    let street = entrance_floors(building);
    parked.retain(|&(floor, _)| !street.contains(floor));

    let is_open = |floor: FloorNumber, usage: Use| {
        building
            .floors
            .get(floor)
            .is_some_and(|floor| floor.open_to.is_empty() || floor.open_to.contains(&usage))
    };
    let of_use = |(usage, mut homes): (Use, ByFloor)| {
        // A use that no entrance names still has to get in.
        let has_own = street.iter().any(|floor| is_open(floor, usage));
        let weight =
            |floor| building.floors.get(floor).map(|it| it.entrance_share).filter(|&share| share > 0.0);
        let open = street.iter().filter(|&floor| !has_own || is_open(floor, usage));
        let entrances: ByFloor = open.map(|floor| (floor, weight(floor).unwrap_or(1.0))).collect();
        // Those who belong on their only entrance floor never need to leave it.
        homes.retain(|&(floor, _)| !matches!(entrances[..], [(only, _)] if only == floor));
        (!homes.is_empty()).then_some(Occupants {
            usage,
            homes,
            entrances,
            restaurants: vec![],
            criteria: vec![],
        })
    };
    let mut all: Vec<_> = people.into_iter().filter_map(of_use).collect();

    let may_use = |it: &Occupants, floor| !is_visiting(it.usage) && is_open(floor, it.usage);
    let users = |all: &[Occupants], floor| -> f64 {
        all.iter().filter(|it| may_use(it, floor)).map(Occupants::population).sum()
    };
    let mut spare_seats = ByFloor::new();
    for &(floor, count) in &seats {
        let users = users(&all, floor);
        let taken = count * (MOST_DINING * users / total(&seats)).min(1.0);
        for it in all.iter_mut().filter(|it| may_use(it, floor)) {
            it.restaurants.push((floor, taken * it.population() / users));
        }
        if count - taken >= 1.0 && is_open(floor, Use::Restaurant) {
            spare_seats.push((floor, count - taken));
        }
    }
    let parking_shares: ByFloor =
        parked.iter().map(|&(floor, count)| (floor, count / users(&all, floor))).collect();
    for it in &mut all {
        let car_parks: ByFloor =
            parking_shares.iter().copied().filter(|&(floor, _)| may_use(it, floor)).collect();
        add_car_parks(&mut it.entrances, car_parks);
    }
    all.extend(of_use((Use::Restaurant, spare_seats)));

    let rank =
        |it: &Occupants| (it.usage != building.settings.usage, std::cmp::Reverse(it.population() as u64));
    all.sort_by_cached_key(rank);
    for (index, it) in all.iter_mut().enumerate() {
        it.criteria = criteria_of(building, it.usage, index == 0).to_vec();
    }
    all
}

/// Gives each car park its share of the arrivals, and the street entrances what is left.
fn add_car_parks(entrances: &mut ByFloor, car_parks: ByFloor) {
    if car_parks.is_empty() {
        return;
    }
    let scale = (1.0 - total(&car_parks)).max(0.0) / total(entrances);
    entrances.iter_mut().for_each(|(_, weight)| *weight *= scale);
    entrances.extend(car_parks);
    entrances.retain(|&(_, weight)| weight > 0.0);
    entrances.sort_by_key(|&(floor, _)| floor);
}

fn people_by_use(building: &Building) -> BTreeMap<Use, ByFloor> {
    let people = building.populations_by_use();
    let main = if building.settings.usage == Use::Parking { Use::Office } else { building.settings.usage };
    // Floors are offices until told otherwise. If no floor has the main use, those are what it means.
    let offices_are_main =
        matches!(main, Use::Hotel | Use::Residential) && people.iter().all(|&(_, usage, _)| usage != main);
    let mut by_use = BTreeMap::<Use, BTreeMap<FloorNumber, f64>>::new();
    for (floor, usage, count) in people {
        let usage = match usage {
            Use::Lobby | Use::Plant | Use::Roof | Use::Other => main,
            Use::Office if offices_are_main => main,
            own => own,
        };
        *by_use.entry(usage).or_default().entry(floor).or_default() += count;
    }
    by_use.into_iter().map(|(usage, floors)| (usage, floors.into_iter().collect())).collect()
}
