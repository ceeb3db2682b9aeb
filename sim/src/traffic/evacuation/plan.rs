//! Settles, before an evacuation begins, when each person moves and which way they go.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::choice::Chooser;
use super::hand_calculation::hand_calculation;
use super::outcome::{HandCalculation, Travel};
use crate::building::{Building, Evacuation, FloorNumber};
use crate::people::{EscapeSite, PointId, Route, Start};
use crate::traffic::error::{TrafficError, limits};
use crate::traffic::event::PersonId;
use crate::traffic::passenger::Passenger;
use crate::traffic::setup::{Choice, RunSetup};
use crate::units::Seconds;

/// One person's way out.
pub(in crate::traffic) struct Evacuee {
    pub start: Start,
    /// To their exit, or to the landing that they ride from. `None` if they are trapped.
    pub route: Option<Route>,
    /// That landing, and where they leave after their ride.
    pub ride: Option<(PointId, PointId)>,
    /// An index into the site's exits.
    pub exit: Option<usize>,
    /// Whether they are trapped, and would not be if they could use stairs.
    pub needs_step_free_way: bool,
}

pub(in crate::traffic) struct EvacuationPlan {
    pub escape: EscapeSite,
    /// In the order of their ids.
    pub people: Vec<Evacuee>,
    pub longest_travel: BTreeMap<FloorNumber, Travel>,
    pub hand_calculation: Option<HandCalculation>,
    pub notes: Vec<String>,
}

/// Checks an evacuation's settings, and finds the building's people and exits.
pub(in crate::traffic) fn survey(
    building: &Building,
    evacuation: &Evacuation,
) -> Result<EscapeSite, TrafficError> {
    const LONGEST_DELAY: f64 = 7200.0;
    let is_delay = |time: Seconds| (0.0..=LONGEST_DELAY).contains(&time.0);
    let fault = if !is_delay(evacuation.pre_movement) || !is_delay(evacuation.phase_interval) {
        Some(format!("pre_movement and phase_interval must be from 0 to {LONGEST_DELAY} s"))
    } else if ![evacuation.walking_speed, evacuation.stair_speed].iter().all(|it| (0.1..=5.0).contains(&it.0))
    {
        Some("walking_speed and stair_speed must be from 0.1 to 5 m/s".to_owned())
    } else if !(0.0..=1.0).contains(&evacuation.wheelchair_share) {
        Some("wheelchair_share must be from 0 to 1".to_owned())
    } else {
        None
    };
    if let Some(fault) = fault {
        return Err(TrafficError::Setting(format!("in the evacuation, {fault}")));
    }
    let ground = building.floors.nearest(FloorNumber::GROUND);
    let floors_walked =
        |(floor, people): (FloorNumber, u32)| u64::from(people) * u64::from(floor.0.abs_diff(ground.0));
    if building.population() > limits::PASSENGERS as u64 {
        return Err(TrafficError::TooManyPassengers(limits::PASSENGERS));
    }
    if building.populations().into_iter().map(floors_walked).sum::<u64>() > limits::EVACUATED_FLOORS {
        return Err(TrafficError::Setting(format!(
            "in an evacuation, the floors that everyone goes down may add up to {} at most",
            limits::EVACUATED_FLOORS
        )));
    }
    EscapeSite::new(building, &evacuation.closed)
        .map_err(|(name, known)| TrafficError::NothingToClose { name, known })
}

/// When each floor's alarm sounds: the fire floor and the one above, then those above, then those below.
fn alarms(evacuation: &Evacuation, starts: &[Start]) -> FxHashMap<FloorNumber, Seconds> {
    let floors: BTreeSet<_> = starts.iter().map(|start| start.floor).collect();
    let (mut above, mut below): (Vec<_>, Vec<_>) =
        floors.into_iter().partition(|&floor| evacuation.fire_floor.is_some_and(|fire| floor >= fire));
    below.reverse();
    if !evacuation.phased {
        above.append(&mut below);
        return above.into_iter().map(|floor| (floor, Seconds::ZERO)).collect();
    }
    let phases = above.chunks(2).chain(below.chunks(2)).zip(0..);
    phases
        .flat_map(|(floors, phase)| {
            floors.iter().map(move |&it| (it, evacuation.phase_interval * f64::from(phase)))
        })
        .collect()
}

impl EvacuationPlan {
    /// The plan, and its people as passengers in order of time.
    pub fn new(setup: &RunSetup, mut escape: EscapeSite, evacuation: &Evacuation) -> (Self, Vec<Passenger>) {
        let starts = std::mem::take(&mut escape.starts);
        let alarms = alarms(evacuation, &starts);
        let draw = |(number, start): (u32, Start)| {
            let [delay, wheelchair] =
                [Choice::Delay, Choice::Wheelchair].map(|it| setup.random_share(PersonId(number), it));
            let time = alarms[&start.floor] + evacuation.pre_movement * delay;
            let mut passenger = Passenger::new(time, start.floor, start.floor);
            passenger.wheelchair = wheelchair < evacuation.wheelchair_share;
            (passenger, start, delay)
        };
        let mut drawn: Vec<_> = (0..).zip(starts).map(draw).collect();
        // Those who start at once choose in a random order, so that no floor gets the first pick.
        drawn.sort_by(|a, b| a.0.time.0.total_cmp(&b.0.time.0).then(a.2.total_cmp(&b.2)));

        let mut chooser = Chooser::new(setup, &escape, evacuation);
        let (mut passengers, mut people) = (Vec::with_capacity(drawn.len()), Vec::with_capacity(drawn.len()));
        for (number, (mut passenger, start, _)) in (0..).zip(drawn) {
            let evacuee = chooser.choose(PersonId(number), &passenger, start);
            passenger.to = evacuee.exit.map_or(passenger.from, |exit| escape.exits[exit].floor);
            passengers.push(passenger);
            people.push(evacuee);
        }
        let hand_calculation = hand_calculation(setup, &people, &passengers, &chooser.car_loads);
        let (longest_travel, notes) = chooser.finish();
        (Self { escape, people, longest_travel, hand_calculation, notes }, passengers)
    }
}
