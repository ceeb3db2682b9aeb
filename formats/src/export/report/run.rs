//! The part of the report about one scenario.

use hoistway_sim::building::{Building, Object};
use hoistway_sim::traffic::{Estimate, Outcome, Scenario, Summary};

use super::charts;
use super::design::seconds;
use super::page::Cell::{Number, Words};
use super::page::Page;
use crate::export::words::decimal;

/// The busiest groups get a chart of their cars' paths.
const MOST_PATH_CHARTS: usize = 4;

pub(super) fn describe(page: &mut Page, building: &Building, scenario: &Scenario, outcomes: &[Outcome]) {
    let Some(outcome) = outcomes.first() else { return };
    page.section("The simulation");
    page.paragraph(&conditions(scenario, outcomes.len()));
    let saturated = outcomes.iter().any(|outcome| outcome.summary.saturated);
    if saturated {
        let detail = "Queues kept growing, so the times below depend on the length of the run and do not describe the design.";
        page.banner(false, "Saturated", detail);
    }
    let ridden: Vec<_> =
        outcomes.iter().map(|outcome| &outcome.summary).filter(|run| run.wait.count > 0).collect();
    let estimate = |of: fn(&Summary) -> f64, places: usize, unit: &str| {
        let Estimate { mean, margin, .. } = Estimate::of(ridden.iter().map(|summary| of(summary)));
        format!(
            "{mean:.places$}{}{unit}",
            margin.map_or(String::new(), |margin| format!(" ± {margin:.places$}"))
        )
    };
    if ridden.is_empty() {
        page.paragraph("Nobody rode, so there are no waits.");
    } else {
        page.figures(&[
            ("Mean wait", estimate(|summary| summary.wait.mean.0, 1, " s")),
            ("Nine in ten waited under", estimate(|summary| summary.wait.p90.0, 0, " s")),
            ("Longest wait", estimate(|summary| summary.wait.max.0, 0, " s")),
            ("Mean time to destination", estimate(|summary| summary.time_to_destination.mean.0, 1, " s")),
            ("Delivered in five minutes", estimate(|summary| summary.handling_capacity, 0, "")),
        ]);
    }
    let Summary { passengers, delivered, unreachable, walked, transferred, started_at_landing, .. } =
        &outcome.summary;
    let which = if outcomes.len() > 1 {
        "Margins are 95% confidence intervals. What follows is the first run. "
    } else {
        ""
    };
    page.paragraph(&format!(
        "{which}Of {passengers} people, {delivered} arrived and {unreachable} had no route; {transferred} changed cars \
         and {walked} needed none."
    ));
    if !started_at_landing.is_empty() {
        let floors = building.floors.labels(started_at_landing);
        page.aside(&format!(
            "People started at the landing where the walkable space is not known: floors {floors}."
        ));
    }

    let mut groups: Vec<_> = outcome.groups.iter().filter(|group| group.wait.count > 0).collect();
    let rows = groups.iter().map(|group| {
        let name = format!("{}{}", group.name, if group.saturated { " (saturated)" } else { "" });
        let [mean, p90, max, destination] =
            [group.wait.mean, group.wait.p90, group.wait.max, group.time_to_destination.mean]
                .map(|time| Number(seconds(time)));
        [Words(name), Number(group.wait.count.to_string()), mean, p90, max, destination]
    });
    page.table(
        ["Group", "Rides", "Mean wait", "90th percentile", "Longest wait", "Mean time to destination"],
        rows,
    );
    super::evacuation::queues(page, building, outcome);
    if groups.is_empty() {
        return;
    }
    page.chart(&charts::waits(outcome));
    page.chart(&charts::queue(outcome));
    page.chart(&charts::floors(building, outcome));
    groups.sort_by_key(|group| std::cmp::Reverse(group.wait.count));
    groups.iter().take(MOST_PATH_CHARTS).for_each(|group| page.chart(&charts::paths(outcome, group)));

    page.heading("What each car did");
    let rows = outcome.cars.iter().map(|car| {
        [
            Words(building.name_of(Object::Car(car.car))),
            Number(car.carried.to_string()),
            Number(car.starts.to_string()),
            Number(format!("{:.0} m", car.distance.0)),
            Number(format!("{:.1}", car.mean_load)),
            Number(format!("{} of {}", car.peak_load, car.capacity)),
            Number(format!("{:.0} kWh", car.energy_per_day_kwh)),
        ]
    });
    page.table(
        ["Car", "People carried", "Starts", "Distance", "Mean load", "Peak load", "Energy in a day"],
        rows,
    );
}

fn conditions(scenario: &Scenario, runs: usize) -> String {
    let traffic = match &scenario.passengers {
        Some(given) => format!("A given list of {} passengers", given.len()),
        None => {
            let (demand, minutes) = (decimal(scenario.demand, 2), decimal(scenario.duration.0 / 60.0, 1));
            format!("{} traffic at a demand of {demand}% for {minutes} minutes", scenario.pattern)
        }
    };
    let walking = if scenario.walking {
        "People walk through the building as drawn"
    } else {
        "Everyone starts at a landing and rides"
    };
    let dispatcher = match &scenario.dispatcher {
        Some(dispatcher) => format!("every group uses the {} dispatcher", dispatcher.name().to_lowercase()),
        None => "each group uses its own dispatcher".to_owned(),
    };
    let seeds = if runs > 1 {
        format!("{runs} runs from seed {}", scenario.seed)
    } else {
        format!("seed {}", scenario.seed)
    };
    format!("{traffic}, with {seeds}. {walking}, and {dispatcher}.")
}
