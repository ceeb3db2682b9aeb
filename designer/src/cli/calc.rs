//! `hoistway calc`

use hoistway_sim::analysis::{RoundTrip, calc};
use serde_json::json;

use super::input::Input;
use super::output::{print, print_json, table};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hoistway calc tower.ron\n  hoistway calc tower.ron --load 13.1 --json")]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The people on each deck as a car leaves the lobby [default: its capacity]
    #[arg(long, value_name = "PERSONS", value_parser = load)]
    load: Option<f64>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

fn load(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|load| (1.0..=1000.0).contains(load)).ok_or("it must be a number from 1 to 1000")
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    let building = arguments.input.building()?;
    let groups = calc(&building, arguments.load);
    if arguments.json {
        let groups: Vec<_> = groups.iter().map(to_json).collect();
        return print_json(&json!({ "groups": groups, "estimated": building.settings.estimated }));
    }
    if groups.is_empty() {
        return print(
            "No car can travel between two floors, so there is no round trip; see `hoistway check`.",
        );
    }
    let headings = [
        "Group",
        "Cars",
        "Lobby",
        "Load",
        "Stops",
        "Highest",
        "Round trip",
        "By flights",
        "Interval",
        "In 5 minutes",
    ];
    let rows = groups.iter().map(|group| {
        let percent = group.handling_percent().map_or(String::new(), |percent| format!(" ({percent:.1}%)"));
        [
            group.name.clone(),
            group.cars.len().to_string(),
            building.floors.label(group.lobby),
            format!("{:.1}", group.load),
            format!("{:.1}", group.stops),
            format!("{:.1}", group.highest_floor),
            format!("{:.1} s", group.round_trip.0),
            format!("{:.1} s", group.round_trip_by_flights.0),
            format!("{:.1} s", group.interval.0),
            format!("{:.0} people{percent}", group.handling_capacity),
        ]
    });
    let caveat = if building.settings.estimated {
        "\n\nPopulations and capacities are the import's estimates."
    } else {
        ""
    };
    let entrances = groups
        .iter()
        .filter(|group| group.entrances.iter().any(|&(floor, _)| floor != group.lobby))
        .map(|group| {
            let share = |&(floor, share): &(_, f64)| {
                format!("{:.0}% at {}", share * 100.0, building.floors.label(floor))
            };
            format!(
                "\n{} is boarded {}.",
                group.name,
                group.entrances.iter().map(share).collect::<Vec<_>>().join(", ")
            )
        });
    let entrances: String = entrances.collect();
    let gap = if entrances.is_empty() { "" } else { "\n" };
    print(format!("{}{gap}{entrances}{caveat}", table(headings, rows)))
}

fn to_json(group: &RoundTrip) -> serde_json::Value {
    json!({
        "name": group.name,
        "cars": group.cars.len(),
        "lobby": group.lobby,
        "entrances": group.entrances.iter().map(|(floor, share)| json!({ "floor": floor, "share": share })).collect::<Vec<_>>(),
        "population": group.population,
        "load": group.load,
        "stops": group.stops,
        "highest_floor": group.highest_floor,
        "round_trip_s": group.round_trip,
        "round_trip_by_flights_s": group.round_trip_by_flights,
        "interval_s": group.interval,
        "handling_capacity": group.handling_capacity,
        "handling_percent": group.handling_percent(),
    })
}
