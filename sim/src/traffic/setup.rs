//! All that is settled before a run begins: the cars, their groups and the people.

use std::sync::{Arc, OnceLock};

use typed_index_collections::{TiSlice, TiVec, ti_vec};

use super::day::trips_per_day;
use super::error::{TrafficError, limits};
use super::evacuation::{EvacuationPlan, survey};
use super::event::PersonId;
use super::network::{GroupIndex, Mobility, Network};
use super::occupants::occupants;
use super::passenger::Passenger;
use super::scenario::Scenario;
use super::statistics::FIVE_MINUTES;
use super::wiring::Wiring;
use crate::building::{Building, CarId, FloorNumber, FloorSet, GroupId, Object, Use};
use crate::dispatch::{Dispatcher, Policy, built_in};
use crate::elevator::{CarIndex, CarSpec, FloorHeights, StopIndex};
use crate::people::{CrowdMap, Pace, Site};
use crate::units::Seconds;

/// Cars that share hall calls: a group, or one car on its own.
pub(super) struct GroupSpec {
    pub name: String,
    /// `None` for a car on its own.
    pub id: Option<GroupId>,
    pub cars: Vec<CarIndex>,
    pub dispatcher: Arc<dyn Dispatcher>,
    pub policy: Policy,
    pub lobby: FloorNumber,
    pub floors_served: usize,
    /// The least that any of its decks holds.
    pub smallest_deck: usize,
}

/// A car's group, and its own stop at that group's lobby.
#[derive(Clone, Copy, Default)]
struct Membership {
    group: GroupIndex,
    lobby: StopIndex,
}

/// Something that each person decides at random.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// The desk or entrance where they start.
    Start,
    /// The one where they end.
    Goal,
    /// The group to take, after this many rides.
    Group(u8),
    /// The landing door to wait at.
    Door,
    /// Whether to take the stairs.
    Stairs,
    /// When to start moving in an evacuation.
    Delay,
    /// Whether they are one of its wheelchair users.
    Wheelchair,
}

/// What stays the same throughout a run.
pub(super) struct RunSetup {
    pub building: Building,
    /// Made when the user first works a control.
    wiring: OnceLock<Wiring>,
    pub cars: TiVec<CarIndex, CarSpec>,
    memberships: TiVec<CarIndex, Membership>,
    pub groups: TiVec<GroupIndex, GroupSpec>,
    pub network: Arc<Network>,
    pub passengers: Arc<[Passenger]>,
    /// When people stop arriving.
    pub arrivals_end: Seconds,
    /// How long the design demand would have to last to make all the trips of an ordinary day.
    pub day_at_design_demand: Seconds,
    pub evacuation: Option<EvacuationPlan>,
    pub pace: Pace,
    crowding: bool,
    stair_share: f64,
    seed: u64,
}

impl RunSetup {
    pub fn new(building: &Building, scenario: &Scenario) -> Result<Self, TrafficError> {
        if !scenario.trusts_building {
            building.validate()?;
        }
        if !(0.0..=1.0).contains(&scenario.stair_share) {
            return Err(TrafficError::Setting("stair_share must be from 0 to 1".into()));
        }
        let passengers = scenario.passengers_for(building)?;

        let spec = |(id, car)| {
            CarSpec::new(id, car, building)
                .ok_or_else(|| TrafficError::CarCannotMove(building.name_of(Object::Car(id))))
        };
        let cars = building.cars.shared().map(spec).collect::<Result<TiVec<CarIndex, _>, _>>()?;

        let most_stops = cars.iter().map(|car| car.stops.len()).max().unwrap_or(0);
        if passengers.len().saturating_mul(most_stops) > limits::PASSENGER_STOPS {
            return Err(TrafficError::Setting(format!(
                "{} passengers and a car with {most_stops} stops are too many; the limit is {} for the two multiplied",
                passengers.len(),
                limits::PASSENGER_STOPS
            )));
        }

        let mut groups = TiVec::new();
        let mut memberships: TiVec<CarIndex, _> = ti_vec![Membership::default(); cars.len()];
        for (object, ids) in building.car_groups() {
            let members: Vec<_> = ids.into_iter().filter_map(|id| index_of(&cars, id)).collect();
            let first = &cars[members[0]].car;
            let control = building.control_of(first);
            let dispatcher = scenario.dispatcher.clone().unwrap_or_else(|| built_in(control));
            let served = members.iter().map(|&car| cars[car].car.serves()).collect::<FloorSet>();
            let lobby = building.lobby_among(&served);
            for &car in &members {
                memberships[car] =
                    Membership { group: groups.next_key(), lobby: cars[car].stop_nearest(lobby) };
            }
            groups.push(GroupSpec {
                name: building.name_of(object),
                id: first.group,
                smallest_deck: members.iter().map(|&car| cars[car].capacity).min().unwrap_or_default(),
                cars: members,
                policy: dispatcher.policy(),
                dispatcher,
                lobby,
                floors_served: served.len(),
            });
        }

        let escape =
            scenario.evacuation.as_ref().map(|evacuation| survey(building, evacuation)).transpose()?;
        let site = (scenario.walking || escape.is_some()).then(|| {
            if let Some(escape) = &escape {
                return Arc::clone(&escape.site);
            }
            // A site of some other building would leave people with nowhere to start.
            let fits =
                |site: &Arc<Site>| building.floors.iter().all(|(floor, _)| !site.desks(floor).is_empty());
            scenario.site.clone().filter(fits).unwrap_or_else(|| Arc::new(Site::new(building)))
        });
        let last_arrival = passengers.last().map_or(Seconds::ZERO, |passenger| passenger.time);
        let mut setup = Self {
            network: Arc::new(Network::new(building, &cars, |car| memberships[car].group, site)),
            building: building.clone(),
            wiring: OnceLock::new(),
            cars,
            memberships,
            groups,
            arrivals_end: if scenario.passengers.is_some() { last_arrival } else { scenario.duration },
            passengers,
            day_at_design_demand: day_at_design_demand(building),
            evacuation: None,
            pace: Pace::Everyday,
            crowding: scenario.crowding,
            stair_share: scenario.stair_share,
            seed: scenario.seed,
        };
        if let Some((escape, evacuation)) = escape.zip(scenario.evacuation.as_ref()) {
            setup.pace = Pace::Given { level: evacuation.walking_speed, stair: evacuation.stair_speed };
            // Who takes the stairs is planned, so those who ride never choose them on the way.
            (setup.crowding, setup.stair_share) = (true, 0.0);
            let (plan, passengers) = EvacuationPlan::new(&setup, escape, evacuation);
            setup.arrivals_end = passengers.last().map_or(Seconds::ZERO, |passenger| passenger.time);
            (setup.evacuation, setup.passengers) = (Some(plan), passengers.into());
        }
        Ok(setup)
    }

    /// The gates and spaces, in a run where people walk and take up room.
    pub fn crowd_map(&self) -> Option<&CrowdMap> {
        self.network.site.as_deref().filter(|_| self.crowding).map(Site::crowd_map)
    }

    /// A number from 0 up to 1 for one of a person's choices.
    pub fn random_share(&self, person: PersonId, choice: Choice) -> f64 {
        (self.random(person, choice) >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn wiring(&self) -> &Wiring {
        self.wiring.get_or_init(|| Wiring::of(&self.building))
    }

    pub fn heights(&self) -> FloorHeights<'_> {
        FloorHeights(&self.building.floors)
    }

    pub fn car_index(&self, id: CarId) -> Option<CarIndex> {
        index_of(&self.cars, id)
    }

    pub fn group_of(&self, car: CarIndex) -> GroupIndex {
        self.memberships[car].group
    }

    /// A car's stop at its group's lobby.
    pub fn lobby_stop(&self, car: CarIndex) -> StopIndex {
        self.memberships[car].lobby
    }

    /// The ids of everyone who travels with someone, themselves included.
    pub fn party_of(&self, person: PersonId) -> std::ops::Range<usize> {
        /// Bounds the search. A larger party splits.
        const FURTHEST: usize = 64;
        let (before, rest) = self.passengers.split_at(person.0 as usize);
        let is_companion = |other: &&Passenger| rest[0].travels_with(other);
        let earlier = before.iter().rev().take(FURTHEST).take_while(is_companion).count();
        let later = rest[1..].iter().take(FURTHEST).take_while(is_companion).count();
        before.len() - earlier..before.len() + 1 + later
    }

    /// The ways between floors that a party will take on foot.
    pub fn mobility(&self, leader: PersonId, party: &[Passenger]) -> Mobility {
        let drawn = self.random_share(leader, Choice::Stairs);
        match self.stair_share {
            _ if party.iter().any(|it| it.wheelchair) => Mobility::StepFree,
            0.0 => Mobility::NoStairs,
            share if drawn < share && party.iter().all(|it| !it.luggage) => Mobility::StairsByChoice,
            _ => Mobility::StairsAsLastResort,
        }
    }

    /// A random number for one of a person's choices. It is a hash, so that it stays the same
    /// whatever else happens in the run.
    pub fn random(&self, person: PersonId, choice: Choice) -> u64 {
        let choice = match choice {
            Choice::Start => 0,
            Choice::Goal => 1,
            Choice::Group(rides) => 2 + u64::from(rides),
            Choice::Wheelchair => 252,
            Choice::Delay => 253,
            Choice::Stairs => 254,
            Choice::Door => 255,
        };
        // The finaliser of SplitMix64.
        let mut bits =
            (self.seed ^ u64::from(person.0) << 24 ^ choice << 56).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }
}

fn day_at_design_demand(building: &Building) -> Seconds {
    let all = occupants(building);
    let trips: f64 = all.iter().map(|it| it.population() * trips_per_day(it.usage)).sum();
    let per_five_minutes: f64 = all.iter().map(|it| it.population() * it.criteria[0].demand / 100.0).sum();
    // A passenger file can be run on a building with no population. It then gets an office's figure.
    let periods =
        if per_five_minutes > 0.0 { trips / per_five_minutes } else { trips_per_day(Use::Office) / 0.12 };
    Seconds(periods * FIVE_MINUTES)
}

fn index_of(cars: &TiSlice<CarIndex, CarSpec>, id: CarId) -> Option<CarIndex> {
    cars.binary_search_by_key(&id, |spec| spec.id).ok()
}
