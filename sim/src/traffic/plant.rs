//! All that is settled before a run begins: the cars, their groups and the people.

use std::sync::Arc;

use super::demand::{Demand, Passenger, trips_per_day};
use super::network::Network;
use super::scenario::{Scenario, TrafficError};
use crate::building::{Building, CarId, FloorNumber, FloorSet, GroupId, Object};
use crate::dispatch::{Dispatcher, Policy, built_in};
use crate::elevator::{Levels, Machine};
use crate::people::Site;

/// Cars that share hall calls: a group, or one car on its own.
pub(super) struct Bank {
    pub name: String,
    pub group: Option<GroupId>,
    pub lifts: Vec<usize>,
    pub dispatcher: Arc<dyn Dispatcher>,
    pub policy: Policy,
    pub lobby: FloorNumber,
    /// How many floors its cars serve.
    pub floors: usize,
}

pub(super) struct Plant {
    pub building: Building,
    /// In the order of their ids. The engine knows a car by its index here.
    pub machines: Vec<Machine>,
    /// For each car, its bank and its stop at that bank's lobby.
    pub homes: Vec<(usize, usize)>,
    pub banks: Vec<Bank>,
    pub network: Arc<Network>,
    pub passengers: Arc<[Passenger]>,
    /// When people stop arriving.
    pub arrivals_end: f64,
    /// The trips that the building's people make in an ordinary day.
    pub daily_trips: f64,
    pub seed: u64,
}

impl Plant {
    pub fn new(building: &Building, scenario: &Scenario) -> Result<Self, TrafficError> {
        building.validate()?;
        let passengers = scenario.passengers_for(building)?;

        let machine = |(id, car)| {
            Machine::new(id, car, building)
                .ok_or_else(|| TrafficError::CarCannotMove(building.name_of(Object::Car(id))))
        };
        let machines = building.cars.shared().map(machine).collect::<Result<Vec<_>, _>>()?;

        let (mut banks, mut homes) = (Vec::new(), vec![(0, 0); machines.len()]);
        for (object, cars) in building.car_groups() {
            let lifts: Vec<_> = cars.into_iter().filter_map(|car| index_of(&machines, car)).collect();
            let first = &machines[lifts[0]].car;
            let (group, control) = (first.group, building.control_of(first));
            let dispatcher = scenario.dispatcher.clone().unwrap_or_else(|| built_in(control));
            let served = lifts.iter().map(|&lift| machines[lift].car.serves()).collect::<FloorSet>();
            let lobby = lobby_among(building, &served);
            for &lift in &lifts {
                homes[lift] = (banks.len(), machines[lift].stop_nearest(lobby));
            }
            let policy = dispatcher.policy();
            banks.push(Bank {
                name: building.name_of(object),
                group,
                lifts,
                dispatcher,
                policy,
                lobby,
                floors: served.len(),
            });
        }

        let site = scenario.walking.then(|| {
            // A site of some other building would leave people with nowhere to start.
            let fits =
                |site: &Arc<Site>| building.floors.iter().all(|(floor, _)| !site.desks(floor).is_empty());
            scenario.site.clone().filter(fits).unwrap_or_else(|| Arc::new(Site::new(building)))
        });
        let bank_of: Vec<usize> = homes.iter().map(|(bank, _)| *bank).collect();
        let last_arrival = passengers.last().map_or(0.0, |passenger| passenger.time.0);
        let population = Demand::new(building, scenario.pattern, 0.0).population();
        Ok(Self {
            network: Arc::new(Network::new(building, &machines, &bank_of, site)),
            building: building.clone(),
            machines,
            homes,
            banks,
            arrivals_end: if scenario.passengers.is_some() { last_arrival } else { scenario.duration.0 },
            passengers,
            daily_trips: population * trips_per_day(building.settings.usage),
            seed: scenario.seed,
        })
    }

    pub fn levels(&self) -> Levels<'_> {
        Levels(&self.building.floors)
    }

    pub fn lift_of(&self, car: CarId) -> Option<usize> {
        index_of(&self.machines, car)
    }

    pub fn bank_of(&self, lift: usize) -> usize {
        self.homes[lift].0
    }

    /// A number for one of a person's own choices, the same whatever else happens in the run.
    pub fn whim(&self, person: u32, choice: u64) -> u64 {
        // The finaliser of SplitMix64.
        let mut bits =
            (self.seed ^ u64::from(person) << 24 ^ choice << 56).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }
}

fn index_of(machines: &[Machine], car: CarId) -> Option<usize> {
    machines.binary_search_by_key(&car, |machine| machine.id).ok()
}

/// The busiest entrance among some floors, or else the nearest to the ground.
fn lobby_among(building: &Building, floors: &FloorSet) -> FloorNumber {
    let share = |floor: FloorNumber| building.floors.get(floor).map_or(0.0, |floor| floor.entrance_share);
    let nearness = |floor: &FloorNumber| (floor.0.unsigned_abs(), floor.0 < 0);
    let better = |a: &FloorNumber, b: &FloorNumber| {
        share(*b).total_cmp(&share(*a)).then(nearness(a).cmp(&nearness(b)))
    };
    floors.iter().min_by(better).unwrap_or_default()
}
