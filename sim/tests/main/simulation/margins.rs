//! What a group has in hand, the interval criterion and the 120-minute method.

use hoistway_sim::analysis::{VerdictOptions, calc, margins, verdict};
use hoistway_sim::building::{Criterion, Method, Pattern};

use super::*;

fn up_peak_tower(cars: u32, wait: f64) -> Building {
    let mut building = tower(9, cars);
    building.floors.update_all(|number, floor| floor.population = if number.0 > 0 { 50 } else { 0 });
    building.settings_mut().criteria = vec![Criterion::new(Pattern::UpPeak, 12.0, Seconds(wait))];
    building.groups.update_all(|_, group| group.control = Control::Eta);
    building
}

#[test]
fn demand_is_stepped_to_saturation_near_the_calculated_capacity() {
    let building = up_peak_tower(3, 30.0);
    let mut options = VerdictOptions::default();
    (options.walking, options.most_runs) = (false, 2);
    let found = margins(&building, &options, &AtomicBool::new(false)).unwrap();
    let [group] = &found.groups[..] else { panic!("{found:?}") };
    let (passes, saturates) = (group.passes_up_to().unwrap().percent, group.saturates_at().unwrap().percent);
    let capacity = 100.0 * calc(&building, None)[0].handling_percent().unwrap() / 12.0;
    assert!(passes >= 100 && f64::from(passes) < capacity, "{passes} against {capacity}");
    assert!((0.95..1.3).contains(&(f64::from(saturates) / capacity)), "{saturates} against {capacity}");
    assert_eq!(group.steps.last(), group.saturates_at());

    let out = group.one_car_out.as_ref().unwrap();
    assert!(out.cars.len() == 2 && out.wait > found.verdict.findings[0].wait * 1.5 && group.stranded == 0);
}

#[test]
fn a_lone_car_that_fails_is_stepped_down_and_strands_people_when_it_is_out() {
    let found =
        margins(&up_peak_tower(1, 30.0), &VerdictOptions::default(), &AtomicBool::new(false)).unwrap();
    let group = &found.groups[0];
    assert!(
        group.steps[0].percent == 50 && group.passes_up_to().is_none() && !group.passes_with_one_car_out()
    );
    assert_eq!(group.in_words()[2], "fails: people have no route");
}

#[test]
fn the_interval_is_that_of_the_load_which_the_demand_brings() {
    let mut building = up_peak_tower(3, 60.0);
    building.settings_mut().criteria[0].interval = Some(Seconds(15.0));
    let found = verdict(&building, &AtomicBool::new(false)).unwrap();
    let interval = found.findings[0].interval.unwrap().0;
    let load = 400.0 * 0.12 / 300.0 * interval;
    assert!((calc(&building, Some(load))[0].interval.0 - interval).abs() < 1.5, "{interval}");
    assert!(interval < calc(&building, None)[0].interval.0 - 5.0);
    assert!(!found.passes() && found.to_string().contains("up-peak interval"), "{found}");
}

#[test]
fn the_long_method_counts_a_hundred_of_its_minutes() {
    let mut building = up_peak_tower(3, 30.0);
    building.settings_mut().method = Method::TwoHours;
    let rides = verdict(&building, &AtomicBool::new(false)).unwrap().findings[0].rides;
    // Three runs, each of twenty periods of five minutes.
    assert!((rides as f64 / (3.0 * 20.0 * 400.0 * 0.12) - 1.0).abs() < 0.05, "{rides}");
}
