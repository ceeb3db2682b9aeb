//! `hoistway evacuate`

use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};
use hoistway::measure::number;
use hoistway_formats::export;
use hoistway_sim::analysis::evacuate;
use hoistway_sim::building::{Building, Egress, Evacuation};
use hoistway_sim::traffic::{Bottleneck, Clearance, Outcome, TrafficError, WayOutKind};
use hoistway_sim::units::Seconds;
use serde_json::{Value, json};

use super::input::Input;
use super::output::{self, WrongUsage, table};
use super::progress;

const EXAMPLES: &str = "\
What is not given comes from the building's own evacuation settings.

Examples:
  hoistway evacuate tower.ron
  hoistway evacuate tower.ron --by both --phased --report escape.html
  hoistway evacuate tower.ron --close \"Stairwell 2\" --pre-movement 0 --json";

/// How many queues the text lists.
const QUEUES_LISTED: usize = 5;

#[derive(Clone, Copy, ValueEnum)]
enum By {
    Stairs,
    Cars,
    Both,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// How people get down [default: stairs]
    #[arg(long, ignore_case = true)]
    by: Option<By>,
    /// People start to move at times spread from 0 to this; 0 has all start at once [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = delay)]
    pre_movement: Option<Seconds>,
    /// Give floors the alarm two at a time
    #[arg(long)]
    phased: bool,
    /// An exit, door or stair that cannot be used; give it again for more
    #[arg(long, value_name = "NAME")]
    close: Vec<String>,
    /// The share of people who cannot use stairs [default: 0]
    #[arg(long, value_name = "PERCENT", value_parser = super::verdict::share)]
    wheelchairs: Option<f64>,
    /// The same seed gives the same evacuation
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    /// Write a report to read in a browser
    #[arg(long, value_name = "FILE.html", value_hint = ValueHint::FilePath)]
    report: Option<PathBuf>,
}

fn delay(text: &str) -> Result<Seconds, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=7200.0).contains(seconds));
    seconds.map(Seconds).ok_or("it must be a number of seconds from 0 to 7200")
}

impl Arguments {
    fn evacuation(&self, building: &Building) -> Evacuation {
        let mut evacuation = building.settings.evacuation.clone();
        evacuation.by = match self.by {
            Some(By::Stairs) => Egress::Stairs,
            Some(By::Cars) => Egress::Cars,
            Some(By::Both) => Egress::Both,
            None => evacuation.by,
        };
        evacuation.pre_movement = self.pre_movement.unwrap_or(evacuation.pre_movement);
        evacuation.phased |= self.phased;
        evacuation.wheelchair_share = self.wheelchairs.unwrap_or(evacuation.wheelchair_share);
        evacuation.closed.extend_from_slice(&self.close);
        evacuation
    }
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    let building = arguments.input.building()?;
    arguments.report.iter().try_for_each(|path| arguments.input.check_output(&building, path, "html"))?;
    let evacuation = arguments.evacuation(&building);
    let outcome = progress::shown("Simulating", |progress| {
        evacuate(&building, &evacuation, arguments.seed, progress.cancel_flag())
    });
    let mut outcome = outcome.map_err(|error| match &error {
        TrafficError::NothingToClose { name, .. } if arguments.close.contains(name) => {
            WrongUsage(error.to_string()).into()
        }
        _ => anyhow::Error::new(error).context(arguments.input.file.display().to_string()),
    })?;
    if let Some(path) = &arguments.report {
        export::evacuation_report(&building, &evacuation, &outcome, path)?
            .notes
            .iter()
            .for_each(output::note);
    }
    let clearance = outcome.clearance.take().unwrap_or_default();
    if arguments.json {
        output::print_json(&as_json(&building, &clearance, &outcome))
    } else {
        output::print(as_text(&building, &evacuation, &clearance, &outcome))
    }
}

pub(super) fn queue_json(place: &Bottleneck) -> Value {
    json!({
        "name": place.name,
        "floor": place.floor,
        "at_m": place.at.to_array(),
        "width_m": place.width,
        "capacity_per_s": place.capacity,
        "people": place.people,
        "longest_queue": place.longest_queue,
        "mean_wait_s": place.mean_wait,
        "longest_wait_s": place.longest_wait,
        "held_up_beyond": place.held_up_beyond,
    })
}

fn as_json(building: &Building, clearance: &Clearance, outcome: &Outcome) -> Value {
    let floors = clearance.floors.iter().map(|floor| {
        json!({
            "floor": floor.floor,
            "label": building.floors.label(floor.floor),
            "people": floor.people,
            "trapped": floor.trapped,
            "clear_time_s": floor.clear_time,
            "out_time_s": floor.out_time,
            "longest_travel_m": floor.longest_travel.as_ref().map(|travel| travel.distance),
        })
    });
    let ways = |kind: WayOutKind| -> Value {
        let ways = clearance.ways_out.iter().filter(|way| way.kind == kind).map(|way| {
            json!({
                "name": way.name,
                "width_m": way.width,
                "closed": way.closed,
                "people": way.people,
                "flow_per_s": way.flow(),
                "first_s": way.in_use.map(|times| times.0),
                "last_s": way.in_use.map(|times| times.1),
            })
        });
        ways.collect()
    };
    let trapped = clearance.trapped_people.iter().map(|place| {
        json!({ "floor": place.floor, "room": place.room.map(|room| building.name_of(room)), "people": place.places.len() })
    });
    json!({
        "people": clearance.people,
        "evacuated": clearance.evacuated,
        "by_car": clearance.by_car,
        "trapped": clearance.trapped,
        "clear_time_s": clearance.clear_time,
        "hand_calculation": clearance.hand_calculation.as_ref().map(|by_hand| json!({
            "clear_time_s": by_hand.clear_time(),
            "place": by_hand.place,
            "people": by_hand.people,
            "flow_per_s": by_hand.flow,
        })),
        "floors": floors.collect::<Value>(),
        "exits": ways(WayOutKind::Exit),
        "stairs": ways(WayOutKind::Stair),
        "queues": outcome.bottlenecks.iter().map(queue_json).collect::<Value>(),
        "trapped_at": trapped.collect::<Value>(),
        "curve": clearance.curve,
        "notes": clearance.notes,
        "caveat": Clearance::CAVEAT,
    })
}

/// The places where people lost the most time on foot, if there are any.
pub(super) fn queues_table(building: &Building, outcome: &Outcome) -> Option<String> {
    let rows = outcome.bottlenecks.iter().take(QUEUES_LISTED).map(|place| {
        [
            place.name.clone(),
            building.floors.label(place.floor),
            place.longest_queue.to_string(),
            place.longest_wait.in_words(),
            if place.held_up_beyond { "the crowd beyond" } else { "its own width" }.to_owned(),
        ]
    });
    (!outcome.bottlenecks.is_empty())
        .then(|| table(["Queue at", "Floor", "People", "Longest wait", "Cause"], rows))
}

fn as_text(building: &Building, evacuation: &Evacuation, clearance: &Clearance, outcome: &Outcome) -> String {
    if clearance.people == 0 {
        return "No floor has a population, so there is nobody to evacuate.".into();
    }
    let time = |time: Option<Seconds>| time.map_or("-".into(), Seconds::in_words);
    let mut summary = vec![format!(
        "{} evacuation by {}: {} of {} people are out{}{}",
        if evacuation.phased { "Phased" } else { "Total" },
        evacuation.by.label().to_lowercase(),
        clearance.evacuated,
        clearance.people,
        if clearance.evacuated > 0 {
            format!(" in {}", clearance.clear_time.in_words())
        } else {
            String::new()
        },
        if clearance.by_car > 0 { format!(", {} of them by car", clearance.by_car) } else { String::new() },
    )];
    summary.extend(clearance.describe_trapped(building));
    summary.extend(
        clearance
            .hand_calculation
            .iter()
            .map(|it| format!("By hand calculation, {}. {it}", it.clear_time().in_words())),
    );
    let ways = clearance.ways_out.iter().map(|way| {
        [
            way.name.clone(),
            way.width.map_or("-".into(), |width| format!("{} m", number(width.0, 2))),
            if way.closed { "closed".into() } else { way.people.to_string() },
            way.flow().map_or("-".into(), |flow| format!("{flow:.2}")),
            time(way.in_use.map(|(_, last)| last)),
        ]
    });
    let floors = clearance.floors.iter().rev().map(|floor| {
        [
            building.floors.label(floor.floor),
            floor.people.to_string(),
            floor.longest_travel.as_ref().map_or("-".into(), |travel| format!("{:.1} m", travel.distance.0)),
            time(floor.clear_time),
            time(floor.out_time),
        ]
    });
    let notes: Vec<_> = clearance.notes.iter().map(String::as_str).chain([Clearance::CAVEAT]).collect();
    let parts = [
        Some(summary.join("\n")),
        Some(table(["Floor", "People", "Longest travel", "Floor clear", "All out"], floors)),
        (!clearance.ways_out.is_empty())
            .then(|| table(["Way out", "Width", "People", "A second", "Last to pass"], ways)),
        queues_table(building, outcome),
        Some(notes.join("\n")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}
