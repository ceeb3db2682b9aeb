//! The results of a run, or of as much of it as has happened.
//!
//! A wait lasts from joining the queue until the doors of the car that is really boarded start to
//! open. A transit lasts from then until they start to open at the far end. Time to destination is
//! the two together, so it leaves walking out.

use super::crowding::{Bottleneck, CrowdedLobby};
use super::evacuation::Clearance;
use super::event::PersonId;
use super::passenger::Passenger;
use super::statistics::Times;
use crate::building::{CarId, FloorNumber, FloorSet, GroupId};
use crate::units::{Metres, Seconds};

/// How a building coped.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The building as a whole.
    pub summary: Summary,
    /// Everyone who has set out, in the order of their [`PersonId`]s.
    pub trips: Vec<Trip>,
    /// Every time that someone boarded, in that order.
    pub rides: Vec<Ride>,
    /// Each group, and each car that is in none.
    pub groups: Vec<GroupResult>,
    /// Each car, in the order of their ids.
    pub cars: Vec<CarResult>,
    /// Each floor where someone boarded, lowest first.
    pub floors: Vec<FloorResult>,
    /// The people waiting at all landings, from each time until the next.
    pub queue: Vec<(Seconds, u32)>,
    /// Where people queued on foot, the most time lost first.
    pub bottlenecks: Vec<Bottleneck>,
    /// The lobbies that were crowded, the longest first.
    pub crowded_lobbies: Vec<CrowdedLobby>,
    /// How the building emptied, if the run is an evacuation.
    pub clearance: Option<Clearance>,
}

/// The headline figures.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The people who set out.
    pub passengers: usize,
    /// Those who got there.
    pub delivered: usize,
    /// Those who had no route.
    pub unreachable: usize,
    /// Those who got there without a car, and so count in no mean.
    pub walked: usize,
    /// Those who changed cars.
    pub transferred: usize,
    /// Each rider's wait, over all their cars.
    pub wait: Times,
    /// Each rider's time to destination, over all their cars.
    pub time_to_destination: Times,
    /// From setting out to getting there, walking included.
    pub journey: Times,
    /// The people delivered per five minutes while arrivals lasted.
    pub handling_capacity: f64,
    /// Whether any group was saturated. If so the means depend on the length of the run, and say
    /// nothing of the design.
    pub saturated: bool,
    /// All the cars' energy in a day whose peaks are as busy as this run.
    pub energy_per_day_kwh: f64,
    /// How long the run has lasted.
    pub duration: Seconds,
    /// Imported floors whose walkable space is not known, where people started at the landing.
    pub started_at_landing: FloorSet,
}

/// How someone's trip ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fate {
    /// It has not ended yet.
    Travelling,
    /// They got there, at this time.
    Delivered(Seconds),
    /// They had no route.
    Unreachable,
}

/// One person's whole trip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// When and where they travelled.
    pub passenger: Passenger,
    /// How it ended.
    pub fate: Fate,
    /// The cars that they boarded.
    pub rides: u32,
    /// The first of those.
    pub first_car: Option<CarId>,
    /// The sum of their waits, once they have boarded.
    pub wait: Option<Seconds>,
    /// The sum of their waits and transits, once they have ridden and got there.
    pub time_to_destination: Option<Seconds>,
}

/// One person's ride in one car.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ride {
    /// Who.
    pub person: PersonId,
    /// The car.
    pub car: CarId,
    /// Its index in [`Outcome::groups`].
    pub group: usize,
    /// Where they boarded.
    pub from: FloorNumber,
    /// When they joined the queue.
    pub queued: Seconds,
    /// Their wait.
    pub wait: Seconds,
    /// Their transit, once they have got out.
    pub transit: Option<Seconds>,
}

/// How one group coped.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupResult {
    /// Its name, or that of its only car.
    pub name: String,
    /// The group, unless this is a car on its own.
    pub group: Option<GroupId>,
    /// Its cars.
    pub cars: Vec<CarId>,
    /// The wait for each of its rides.
    pub wait: Times,
    /// The wait and transit of each.
    pub time_to_destination: Times,
    /// The people that it set down per five minutes while arrivals lasted.
    pub handling_capacity: f64,
    /// Whether for some five minutes more people were waiting, on average, than all the cars
    /// that carried any can hold, with waits of over a minute.
    pub saturated: bool,
}

/// What one car did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CarResult {
    /// Which.
    pub car: CarId,
    /// The height of its lowest deck at the start and end of each flight.
    pub path: Vec<(Seconds, Metres)>,
    /// The people that it took on.
    pub carried: usize,
    /// Its flights.
    pub starts: usize,
    /// Their length.
    pub distance: Metres,
    /// The people in it, averaged over its flights.
    pub mean_load: f64,
    /// The most people in it.
    pub peak_load: u32,
    /// The people that all its decks hold.
    pub capacity: u32,
    /// Its share of [`Summary::energy_per_day_kwh`].
    pub energy_per_day_kwh: f64,
}

/// The service at one floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloorResult {
    /// Which.
    pub floor: FloorNumber,
    /// The waits of those who boarded there.
    pub wait: Times,
}
