//! Traffic patterns, and results against known figures.

use hoistway_sim::analysis::calc;
use hoistway_sim::building::Pattern;
use hoistway_sim::traffic::{Summary, TrafficError, replicate};
use hoistway_sim::units::{Acceleration, Jerk, Metres, Speed};

use super::*;

fn pattern(pattern: Pattern, demand: f64, minutes: f64) -> Scenario {
    let mut scenario = Scenario::new(pattern);
    (scenario.demand, scenario.duration, scenario.walking) = (demand, Seconds(minutes * 60.0), false);
    scenario
}

/// The low zone of ISO 8100-32, Annex D, with no dwell.
fn annex_d() -> Building {
    let mut tower = Tower::new(Use::Office, 14, 6);
    (tower.floor_height, tower.people_per_floor, tower.capacity) = (Metres(4.0), 84, 13);
    (tower.speed, tower.acceleration, tower.jerk) = (Speed(2.5), Acceleration(1.0), Jerk(1.0));
    (tower.doors, tower.start_delay) = (Default::default(), Seconds(0.6));
    tower.doors.dwell = Seconds::ZERO;
    tower.build().unwrap()
}

#[test]
fn a_saturated_up_peak_carries_what_the_calculation_says() {
    let building = annex_d();
    let calculated = calc(&building, Some(13.0))[0].handling_capacity;
    for control in [Control::FirstAvailable, Control::Collective, Control::Eta] {
        let mut scenario = pattern(Pattern::UpPeak, 20.0, 60.0);
        scenario.dispatcher = Some(built_in(control));
        let summary = outcome(&building, &scenario).summary;
        assert!(summary.saturated);
        assert!(
            (summary.handling_capacity / calculated - 1.0).abs() < 0.05,
            "{control}: {summary:?} against {calculated}"
        );
    }
}

#[test]
fn destination_control_copes_with_an_up_peak_that_saturates_buttons() {
    let saturated = |control, demand| {
        let mut scenario = pattern(Pattern::UpPeak, demand, 40.0);
        scenario.dispatcher = Some(built_in(control));
        outcome(&annex_d(), &scenario).summary.saturated
    };
    assert!(!saturated(Control::Eta, 11.0) && saturated(Control::Eta, 16.5));
    assert!(!saturated(Control::Destination, 16.5));
}

#[test]
fn patterns_have_their_demand_and_their_mix() {
    let building = annex_d();
    let mixes = [
        (Pattern::UpPeak, 1.0, 0.0),
        (Pattern::Morning, 0.85, 0.1),
        (Pattern::Lunch, 0.45, 0.45),
        (Pattern::DownPeak, 0.0, 1.0),
        (Pattern::TwoWay, 0.5, 0.5),
    ];
    for (kind, incoming, outgoing) in mixes {
        let people = pattern(kind, 10.0, 500.0).passengers_for(&building).unwrap();
        let share =
            |which: fn(&&Passenger) -> bool| people.iter().filter(which).count() as f64 / people.len() as f64;
        assert!((people.len() as f64 / (1092.0 * 0.1 * 100.0) - 1.0).abs() < 0.03);
        assert!((share(|person| person.from.0 == 0) - incoming).abs() < 0.02, "{kind}");
        assert!((share(|person| person.to.0 == 0) - outgoing).abs() < 0.02, "{kind}");
        assert!(people.iter().all(|person| person.from != person.to));
    }
}

#[test]
fn in_an_office_day_people_come_in_the_morning_and_leave_in_the_evening() {
    let people = Scenario::new(Pattern::Day).passengers_for(&annex_d()).unwrap();
    let inside_at = |hour: f64| {
        let so_far = people.iter().filter(|person| person.time.0 < (hour - Scenario::DAY_BEGINS) * 3600.0);
        so_far.map(|person| f64::from(person.from.0 == 0) - f64::from(person.to.0 == 0)).sum::<f64>() / 1092.0
    };
    assert!((inside_at(11.0) - 1.0).abs() < 0.15 && inside_at(12.7) < 0.75 && inside_at(19.0).abs() < 0.2);
}

#[test]
fn replications_differ_and_repeat() {
    let runs = |count| {
        replicate(&annex_d(), &pattern(Pattern::Lunch, 8.0, 10.0), count, &AtomicBool::new(false)).unwrap()
    };
    let (two, six) = (runs(2), runs(6));
    assert_eq!(two.outcomes, six.outcomes[..2]);
    let wait = six.estimate(|outcome| outcome.summary.wait.mean.0);
    assert!(wait.margin.is_some_and(|margin| margin > 0.0 && margin < wait.mean) && !six.saturated());
}

#[test]
fn impossible_runs_are_refused() {
    let refusal = |building: &Building, scenario: &Scenario| {
        run(building, scenario, &AtomicBool::new(true)).unwrap_err()
    };
    let mut building = annex_d();
    assert_eq!(refusal(&building, &pattern(Pattern::Lunch, 12.0, 30.0)), TrafficError::Cancelled);
    assert_eq!(refusal(&building, &pattern(Pattern::Lunch, f64::NAN, 30.0)), TrafficError::Demand);
    assert_eq!(refusal(&building, &pattern(Pattern::Lunch, 12.0, f64::INFINITY)), TrafficError::Time);
    assert!(matches!(
        refusal(&building, &pattern(Pattern::Day, 1e300, 30.0)),
        TrafficError::TooManyPassengers(_)
    ));
    assert_eq!(
        refusal(&building, &riders(&[(0.0, 0, 14)], Control::Eta)),
        TrafficError::NoSuchFloor(FloorNumber(14))
    );
    building.cars.get_mut(FIRST).unwrap().speed = Speed::ZERO;
    assert!(matches!(refusal(&building, &Scenario::empty()), TrafficError::CarCannotMove(_)));
}

#[test]
fn a_busier_or_taller_building_takes_more_energy() {
    let energy = |floors, demand| {
        outcome(&tower(floors, 4), &pattern(Pattern::Lunch, demand, 10.0)).summary.energy_per_day_kwh
    };
    let by_demand = [0.0, 4.0, 8.0, 16.0, 32.0, 64.0].map(|demand| energy(12, demand));
    assert!(by_demand[0] > 0.0 && by_demand.is_sorted_by(|a, b| a < b), "{by_demand:?}");
    assert!(energy(6, 8.0) < by_demand[2]);
}

#[test]
fn the_energy_estimated_from_a_peak_is_near_that_of_a_whole_day() {
    let energy = |scenario| outcome(&annex_d(), &scenario).summary.energy_per_day_kwh;
    let (peak, day) =
        (energy(pattern(Pattern::Lunch, 12.0, 30.0)), energy(pattern(Pattern::Day, 12.0, 720.0)));
    assert!((peak / day - 1.0).abs() < 0.25, "{peak} against {day}");
}

/// elevator-core 21's best time to destination on this case is 155 s by the same stopwatch.
#[test]
fn on_the_peers_case_people_get_there_sooner() {
    let building = cases::peer_tower(8);
    for (control, wait, to_destination) in [(Control::Eta, 47.0, 148.0), (Control::Destination, 55.0, 118.0)]
    {
        let runs = [1, 2].map(|seed| outcome(&building, &cases::peer_hour(&building, control, seed)).summary);
        let mean = |of: fn(&Summary) -> Seconds| runs.iter().map(of).sum::<Seconds>().0 / 2.0;
        assert!(mean(|run| run.wait.mean) <= wait, "{control}: {runs:?}");
        assert!(mean(|run| run.time_to_destination.mean) <= to_destination, "{control}: {runs:?}");
        assert!(runs.iter().all(|run| run.delivered == run.passengers && !run.saturated));
    }
}
