//! What `hoistway run` prints. Over several runs, counts are totals and other figures are means.
//! A time that nobody took is null, or left out.

use hoistway::measure::{counted, estimate_time};
use hoistway_sim::building::Building;
use hoistway_sim::traffic::{Estimate, Outcome, Replications, Scenario, Summary, Times};
use hoistway_sim::units::Seconds;
use serde_json::{Value, json};

use crate::cli::evacuate::{queue_json, queues_table};
use crate::cli::output::table;

fn total(runs: &Replications, of: impl Fn(&Summary) -> usize) -> usize {
    runs.outcomes.iter().map(|outcome| of(&outcome.summary)).sum()
}

fn longest(runs: &Replications, of: impl Fn(&Outcome) -> Times) -> Option<f64> {
    runs.outcomes.iter().map(of).filter(|times| times.count > 0).map(|times| times.max.0).reduce(f64::max)
}

fn estimate(
    runs: &Replications,
    of: impl Fn(&Outcome) -> Times,
    figure: fn(Times) -> Seconds,
) -> Option<Estimate> {
    estimate_time(runs.outcomes.iter().map(of), figure)
}

pub(super) fn as_json(building: &Building, runs: &Replications) -> Value {
    let first = &runs.outcomes[0];
    let mean = |of: &dyn Fn(&Outcome) -> f64| runs.estimate(of).mean;
    let time = |of: &dyn Fn(&Outcome) -> Times, figure| estimate(runs, of, figure);
    let margin = |of: &dyn Fn(&Summary) -> f64| runs.estimate(|outcome| of(&outcome.summary)).margin;
    let groups = first.groups.iter().enumerate().map(|(index, group)| {
        json!({
            "name": group.name,
            "cars": group.cars.len(),
            "rides": runs.outcomes.iter().map(|outcome| outcome.groups[index].wait.count).sum::<usize>(),
            "mean_wait_s": time(&|outcome| outcome.groups[index].wait, |times| times.mean).map(|it| it.mean),
            "mean_time_to_destination_s": time(&|outcome| outcome.groups[index].time_to_destination, |times| times.mean).map(|it| it.mean),
            "handling_capacity": mean(&|outcome| outcome.groups[index].handling_capacity),
            "saturated": runs.group_saturated(index),
        })
    });
    let cars = first.cars.iter().enumerate().map(|(index, car)| {
        json!({
            "name": building.cars.get(car.car).map(|car| &car.name),
            "carried": runs.outcomes.iter().map(|outcome| outcome.cars[index].carried).sum::<usize>(),
            "mean_load": mean(&|outcome| outcome.cars[index].mean_load),
            "peak_load": runs.outcomes.iter().map(|outcome| outcome.cars[index].peak_load).max(),
            "energy_per_day_kwh": mean(&|outcome| outcome.cars[index].energy_per_day_kwh),
        })
    });
    json!({
        "runs": runs.outcomes.len(),
        "passengers": total(runs, |summary| summary.passengers),
        "delivered": total(runs, |summary| summary.delivered),
        "unreachable": total(runs, |summary| summary.unreachable),
        "walked": total(runs, |summary| summary.walked),
        "transferred": total(runs, |summary| summary.transferred),
        "mean_wait_s": time(&|outcome| outcome.summary.wait, |times| times.mean).map(|it| it.mean),
        "p90_wait_s": time(&|outcome| outcome.summary.wait, |times| times.p90).map(|it| it.mean),
        "worst_five_minutes_wait_s": time(&|outcome| outcome.summary.wait, |times| times.worst_five_minutes).map(|it| it.mean),
        "max_wait_s": longest(runs, |outcome| outcome.summary.wait),
        "mean_time_to_destination_s": time(&|outcome| outcome.summary.time_to_destination, |times| times.mean).map(|it| it.mean),
        "p90_time_to_destination_s": time(&|outcome| outcome.summary.time_to_destination, |times| times.p90).map(|it| it.mean),
        "mean_journey_s": time(&|outcome| outcome.summary.journey, |times| times.mean).map(|it| it.mean),
        "handling_capacity": mean(&|outcome| outcome.summary.handling_capacity),
        "saturated": runs.saturated(),
        "energy_per_day_kwh": mean(&|outcome| outcome.summary.energy_per_day_kwh),
        "confidence_95": (runs.outcomes.len() > 1).then(|| json!({
            "mean_wait_s": time(&|outcome| outcome.summary.wait, |times| times.mean).and_then(|it| it.margin),
            "mean_time_to_destination_s": time(&|outcome| outcome.summary.time_to_destination, |times| times.mean).and_then(|it| it.margin),
            "handling_capacity": margin(&|summary| summary.handling_capacity),
        })),
        "started_at_landing": first.summary.started_at_landing.iter().collect::<Vec<_>>(),
        "groups": groups.collect::<Value>(),
        "cars": cars.collect::<Value>(),
        "queues": first.bottlenecks.iter().map(queue_json).collect::<Value>(),
        "crowded_lobbies": first.crowded_lobbies.iter().map(|lobby| json!({
            "floor": lobby.floor,
            "area_m2": lobby.area,
            "most_waiting": lobby.most_waiting,
            "crowded_s": lobby.crowded_for,
        })).collect::<Value>(),
    })
}

fn with_margin(estimate: Estimate, unit: &str) -> String {
    let margin = estimate.margin.map(|margin| format!(" ± {margin:.1}")).unwrap_or_default();
    format!("{:.1}{margin}{unit}", estimate.mean)
}

pub(super) fn as_text(building: &Building, scenario: &Scenario, runs: &Replications) -> String {
    let first = &runs.outcomes[0];
    let mut lines = vec![heading(scenario, runs.outcomes.len()), fates(runs), String::new()];
    if runs.saturated() {
        lines.push("Saturated: the cars cannot keep up, so waits grow for as long as people arrive.".into());
    } else if total(runs, |summary| summary.wait.count) > 0 {
        lines.extend([times(runs), String::new()]);
    } else {
        lines.push("Nobody rode, so there are no waits.".into());
    }
    let capacity = with_margin(runs.estimate(|outcome| outcome.summary.handling_capacity), "");
    lines.push(format!("Delivered per five minutes: {capacity}"));
    lines.push(format!(
        "Energy: about {:.0} kWh a day",
        runs.estimate(|outcome| outcome.summary.energy_per_day_kwh).mean
    ));
    if first.groups.len() > 1 {
        lines.extend([String::new(), groups(runs)]);
    }

    lines.extend(queues_table(building, first).into_iter().flat_map(|table| [String::new(), table]));

    let mut notes = Vec::new();
    if first.summary.passengers == 0 && building.population() == 0 {
        notes.push("No floor has a population.".to_owned());
    } else if building.settings.estimated {
        notes.push("The populations and capacities are the import's estimates.".to_owned());
    }
    if !first.summary.started_at_landing.is_empty() {
        let floors = &first.summary.started_at_landing;
        notes.push(format!(
            "People start at the landing where the walkable space is not known: floors {floors}."
        ));
    }
    format!("{}\n\n{}", lines.join("\n"), notes.join("\n"))
}

fn heading(scenario: &Scenario, runs: usize) -> String {
    let mut parts = vec![match scenario.passengers {
        Some(_) => "Passengers from a file".to_owned(),
        None => format!(
            "{} traffic at {}% for {} minutes",
            scenario.pattern,
            scenario.demand,
            scenario.duration.0 / 60.0
        ),
    }];
    parts.extend(scenario.dispatcher.as_ref().map(|dispatcher| dispatcher.name().to_lowercase()));
    parts.extend((!scenario.walking).then(|| "no walking".to_owned()));
    parts.extend((runs > 1).then(|| format!("{runs} runs with 95% confidence intervals")));
    parts.join(", ")
}

fn fates(runs: &Replications) -> String {
    let others = [
        (total(runs, |summary| summary.walked), "of them on foot"),
        (total(runs, |summary| summary.transferred), "changing cars"),
        (total(runs, |summary| summary.unreachable), "with no route"),
    ];
    let others: String = others
        .iter()
        .filter(|(people, _)| *people > 0)
        .map(|(people, what)| format!(", {people} {what}"))
        .collect();
    let passengers = counted(total(runs, |summary| summary.passengers), "passenger");
    format!("{passengers}: {} delivered{others}", total(runs, |summary| summary.delivered))
}

fn times(runs: &Replications) -> String {
    let row = |name: &str, of: fn(&Outcome) -> Times| {
        let seconds =
            |figure| estimate(runs, of, figure).map(|time| with_margin(time, " s")).unwrap_or_default();
        [
            name.to_owned(),
            seconds(|times| times.mean),
            seconds(|times| times.p90),
            seconds(|times| times.worst_five_minutes),
            longest(runs, of).map(|time| format!("{time:.1} s")).unwrap_or_default(),
        ]
    };
    let rows = [
        row("Wait", |outcome| outcome.summary.wait),
        row("Time to destination", |outcome| outcome.summary.time_to_destination),
        row("Whole journey", |outcome| outcome.summary.journey),
    ];
    table(["", "Mean", "90th percentile", "Worst five minutes", "Longest"], rows)
}

fn groups(runs: &Replications) -> String {
    let rows = runs.outcomes[0].groups.iter().enumerate().map(|(index, group)| {
        let rides: usize = runs.outcomes.iter().map(|outcome| outcome.groups[index].wait.count).sum();
        let seconds = |of: &dyn Fn(&Outcome) -> Times| match estimate(runs, of, |times| times.mean) {
            None => String::new(),
            Some(_) if runs.group_saturated(index) => "saturated".to_owned(),
            Some(time) => with_margin(time, " s"),
        };
        [
            group.name.clone(),
            group.cars.len().to_string(),
            rides.to_string(),
            seconds(&|outcome| outcome.groups[index].wait),
            seconds(&|outcome| outcome.groups[index].time_to_destination),
        ]
    });
    table(["Group", "Cars", "Rides", "Mean wait", "Time to destination"], rows)
}
