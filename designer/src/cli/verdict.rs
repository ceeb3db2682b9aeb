//! `hoistway verdict`

use std::process::ExitCode;

use anyhow::Context;
use hoistway_sim::analysis::{
    DemandStep, Finding, GroupMargin, GroupVerdict, Verdict, VerdictOptions, margins, verdict_with,
};
use hoistway_sim::building::Method;
use hoistway_sim::units::{Seconds, tidy};
use serde_json::{Value, json};

use super::input::Input;
use super::output::{print, print_json, table};
use super::progress;

const EXAMPLES: &str = "\
The exit status is 0 if the building passes, and 1 if it fails.

Examples:
  hoistway verdict tower.ron
  hoistway verdict tower.ron --minutes 120 --margins
  hoistway verdict tower.ron --json";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Minutes {
    #[value(name = "30")]
    HalfHour,
    #[value(name = "120")]
    TwoHours,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// How long each criterion is simulated; 120 leaves out the first 15 and the last 5 [default: the building's]
    #[arg(long)]
    minutes: Option<Minutes>,
    /// The share of people who take the stairs for a floor or two [default: the building's, or 0]
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    stairs: Option<f64>,
    /// Other seeds give other people
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also step the demand up to saturation, and take one car of each group out of service
    #[arg(long)]
    margins: bool,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

/// Reads a percentage as a share from 0 to 1.
pub(super) fn share(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse::<f64>().ok().filter(|it| (0.0..=100.0).contains(it));
    percent.map(|percent| percent / 100.0).ok_or("it must be a percentage from 0 to 100")
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let building = arguments.input.building()?;
    let method = match arguments.minutes {
        Some(Minutes::HalfHour) => Method::HalfHour,
        Some(Minutes::TwoHours) => Method::TwoHours,
        None => building.settings.method,
    };
    let stair_share = arguments.stairs.unwrap_or(building.settings.stair_share);
    let mut options = VerdictOptions::default();
    (options.seed, options.method, options.stair_share) = (arguments.seed, Some(method), Some(stair_share));
    let found = progress::shown("Simulating", |progress| {
        let cancel = progress.cancel_flag();
        if arguments.margins {
            margins(&building, &options, cancel).map(|found| (found.verdict, found.groups))
        } else {
            verdict_with(&building, &options, cancel).map(|verdict| (verdict, Vec::new()))
        }
    });
    let (verdict, margins) = found.with_context(|| arguments.input.file.display().to_string())?;

    let stairs_percent = tidy(stair_share * 100.0);
    if arguments.json {
        let groups = verdict.groups();
        let groups = groups.iter().enumerate().map(|(index, group)| group_json(group, margins.get(index)));
        print_json(&json!({
            "passes": verdict.passes(),
            "summary": verdict.to_string(),
            "unreachable": verdict.unreachable,
            "estimated": verdict.estimated,
            "minutes": if method == Method::TwoHours { 120 } else { 30 },
            "stairs_percent": stairs_percent,
            "groups": groups.collect::<Value>(),
        }))?;
    } else {
        let stairs =
            if stair_share > 0.0 { format!("{stairs_percent}% of people") } else { "nobody".to_owned() };
        let basis = format!("{method} of each criterion's traffic, with {stairs} taking the stairs");
        let parts =
            [Some(basis), findings_table(&verdict), margins_tables(&margins), Some(conclusion(&verdict))];
        print(parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n"))?;
    }
    Ok(if verdict.passes() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn conclusion(verdict: &Verdict) -> String {
    let line = format!("{}. {verdict}", if verdict.passes() { "Passes" } else { "Fails" });
    match verdict.no_route().filter(|no_route| !line.contains(no_route)) {
        Some(no_route) => format!("{line}\n{no_route}"),
        None => line,
    }
}

fn result(finding: &Finding) -> &'static str {
    match finding.passes() {
        true => "passes",
        false if finding.saturated => "saturated",
        false => "fails",
    }
}

/// A figure with its limit. A saturated group's means depend on the length of the run, and are left out.
fn against(finding: &Finding, found: Seconds, limit: Option<Seconds>) -> String {
    let found = if finding.saturated { "-".to_owned() } else { format!("{:.1} s", found.0) };
    limit.map_or(found.clone(), |limit| format!("{found} (limit {})", limit.0))
}

fn findings_table(verdict: &Verdict) -> Option<String> {
    let groups = verdict.groups();
    let rows = groups.iter().flat_map(|group| &group.findings).map(|finding| {
        let criterion = finding.criterion;
        let interval = finding.interval.zip(criterion.interval);
        let interval =
            interval.map(|(found, limit)| format!(", interval {:.1} s (limit {})", found.0, limit.0));
        [
            finding.name.clone(),
            finding.cars.len().to_string(),
            format!("{} {}%", finding.traffic(), tidy(criterion.demand)),
            against(finding, finding.wait, Some(criterion.wait)),
            against(finding, finding.time_to_destination, criterion.time_to_destination),
            format!("{}{}", result(finding), interval.unwrap_or_default()),
        ]
    });
    (!groups.is_empty())
        .then(|| table(["Group", "Cars", "Traffic", "Mean wait", "Time to destination", "Result"], rows))
}

fn margins_tables(margins: &[GroupMargin]) -> Option<String> {
    let steps =
        margins.iter().flat_map(|group| &group.steps).map(|DemandStep { percent, finding, .. }| {
            [
                finding.name.clone(),
                format!("{percent}%"),
                format!("{} {}%", finding.traffic(), tidy(finding.criterion.demand)),
                against(finding, finding.wait, Some(finding.criterion.wait)),
                against(finding, finding.time_to_destination, finding.criterion.time_to_destination),
                result(finding).to_owned(),
            ]
        });
    let summary = margins.iter().map(|group| {
        let [passes, saturates, one_car_out] = group.in_words();
        [group.name.clone(), passes, saturates, one_car_out]
    });
    let tables = [
        table(
            ["Group", "Of design demand", "Worst traffic", "Mean wait", "Time to destination", "Result"],
            steps,
        ),
        table(["Group", "Passes up to", "Saturates at", "With one car out"], summary),
    ];
    (!margins.is_empty()).then(|| tables.join("\n\n"))
}

fn finding_json(finding: &Finding) -> Value {
    let criterion = finding.criterion;
    json!({
        "use": finding.usage.label().to_lowercase(),
        "traffic": criterion.pattern.label().to_lowercase(),
        "demand_percent": tidy(criterion.demand),
        "passes": finding.passes(),
        "saturated": finding.saturated,
        "rides": finding.rides,
        "mean_wait_s": finding.wait,
        "wait_limit_s": criterion.wait,
        "mean_time_to_destination_s": finding.time_to_destination,
        "time_to_destination_limit_s": criterion.time_to_destination,
        "interval_s": finding.interval,
        "interval_limit_s": criterion.interval,
    })
}

fn group_json(group: &GroupVerdict, margin: Option<&GroupMargin>) -> Value {
    let mut value = json!({
        "name": group.name,
        "cars": group.cars.len(),
        "passes": group.passes(),
        "criteria": group.findings.iter().map(finding_json).collect::<Value>(),
    });
    if let Some(margin) = margin {
        let step =
            |step: &DemandStep| json!({ "percent": step.percent, "worst": finding_json(&step.finding) });
        value["margins"] = json!({
            "passes_up_to_percent": margin.passes_up_to().map(|step| step.percent),
            "saturates_at_percent": margin.saturates_at().map(|step| step.percent),
            "steps": margin.steps.iter().map(step).collect::<Value>(),
            "one_car_out": {
                "passes": margin.passes_with_one_car_out(),
                "unreachable": margin.stranded,
                "worst": margin.one_car_out.as_ref().map(finding_json),
            },
        });
    }
    value
}
