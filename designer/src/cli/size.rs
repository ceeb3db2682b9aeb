//! `hoistway size`

use std::path::PathBuf;

use anyhow::Context;
use clap::{ValueEnum, ValueHint};
use hoistway::measure::counted;
use hoistway::paths::is_native;
use hoistway::widgets::FloorNames;
use hoistway_sim::analysis::{
    Preference, Resize, Scheme, SizingOptions, Suggestion, Zone, resize, size_with,
};
use hoistway_sim::building::{Building, Control, GroupId, Object};
use hoistway_sim::checks::{Severity, check};
use hoistway_sim::units::Kilograms;
use serde_json::json;

use super::input::Input;
use super::output::{WrongUsage, note, print, print_json, table};
use super::progress;

const EXAMPLES: &str = "\
Examples:
  hoistway size tower.ron
  hoistway size tower.ron --apply sized.ron
  hoistway size tower.ron --double-decks required --least-load 1600
  hoistway size tower.ron --sky-lobby-floors 33 --dispatcher eta
  hoistway size tower.ron --group Hotel
  hoistway size tower.ron --rebalance Low --rebalance High";

#[derive(Clone, Copy, ValueEnum)]
enum Choice {
    Allowed,
    Required,
    Excluded,
}

impl From<Choice> for Preference {
    fn from(choice: Choice) -> Self {
        match choice {
            Choice::Allowed => Self::Allowed,
            Choice::Required => Self::Required,
            Choice::Excluded => Self::Excluded,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Dispatcher {
    Collective,
    Eta,
    Destination,
}

const PART: [&str; 3] = ["group", "rebalance", "shafts"];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Save the building with the first scheme in place of its passenger cars
    #[arg(long, value_name = "OUT.ron", value_hint = ValueHint::FilePath)]
    apply: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    /// The least rated load [default: 1000, or 630 for flats and car parks]
    #[arg(long, value_name = "KG", help_heading = "Cars", conflicts_with = "rebalance")]
    least_load: Option<u32>,
    /// The fewest cars in a group [default: 1]
    #[arg(long, value_name = "N", help_heading = "Cars", conflicts_with = "rebalance")]
    least_cars: Option<u32>,
    /// The most cars in a group [default: 8, or 12 for shuttles and with destination control]
    #[arg(long, value_name = "N", help_heading = "Cars", conflicts_with = "rebalance")]
    most_cars: Option<u32>,
    /// Every group's dispatcher [default: several are tried]
    #[arg(
        long,
        value_name = "NAME",
        ignore_case = true,
        help_heading = "Cars",
        conflicts_with = "rebalance"
    )]
    dispatcher: Option<Dispatcher>,
    /// Shuttles to sky lobbies [default: allowed]
    #[arg(long, value_name = "HOW", ignore_case = true, help_heading = "Zones", conflicts_with_all = PART)]
    sky_lobbies: Option<Choice>,
    /// The labels of the floors that must be sky lobbies, with commas between
    #[arg(long, value_name = "FLOORS", help_heading = "Zones", conflicts_with_all = PART)]
    sky_lobby_floors: Option<String>,
    /// Double decks from the main entrance [default: allowed]
    #[arg(long, value_name = "HOW", ignore_case = true, help_heading = "Zones", conflicts_with_all = PART)]
    double_decks: Option<Choice>,
    /// A group of its own for the basements [default: allowed]
    #[arg(long, value_name = "HOW", ignore_case = true, help_heading = "Zones", conflicts_with_all = PART)]
    car_park_shuttle: Option<Choice>,
    /// Let offices, hotel rooms and flats share a zone
    #[arg(long, help_heading = "Zones", conflicts_with_all = PART)]
    mix_uses: bool,
    /// Size only this group, for the floors that it has
    #[arg(long, value_name = "GROUP", help_heading = "Part of the building", group = "part")]
    group: Option<String>,
    /// Move floors between these zones, keeping their cars; give it once for each
    #[arg(long, value_name = "GROUP", help_heading = "Part of the building", group = "part")]
    rebalance: Vec<String>,
    /// Find the best cars for this group's shafts as they are
    #[arg(long, value_name = "GROUP", help_heading = "Part of the building", group = "part")]
    shafts: Option<String>,
}

impl Arguments {
    fn options(&self, building: &Building) -> Result<SizingOptions, WrongUsage> {
        let mut options = SizingOptions::default();
        options.least_load = self.least_load.map(|load| Kilograms(load.into()));
        options.least_cars = self.least_cars.unwrap_or(options.least_cars);
        options.most_cars = self.most_cars;
        options.control = self.dispatcher.map(|dispatcher| match dispatcher {
            Dispatcher::Collective => Control::Collective,
            Dispatcher::Eta => Control::Eta,
            Dispatcher::Destination => Control::Destination,
        });
        [options.sky_lobbies, options.double_decks, options.car_park_shuttle] =
            [self.sky_lobbies, self.double_decks, self.car_park_shuttle]
                .map(|choice| choice.unwrap_or(Choice::Allowed).into());
        let floors = self.sky_lobby_floors.as_deref().unwrap_or_default();
        options.sky_lobby_floors = FloorNames::new(&building.floors).read(floors).map_err(WrongUsage)?;
        options.mix_uses = self.mix_uses;
        options.validate().map_err(|refusal| WrongUsage(refusal.to_string()))?;
        Ok(options)
    }

    fn part(&self, building: &Building) -> Result<Option<Resize>, WrongUsage> {
        let find = |name: &String| group_called(building, name);
        Ok(match (&self.group, &self.shafts, &self.rebalance[..]) {
            (Some(name), ..) => Some(Resize::Group(find(name)?)),
            (_, Some(name), _) => Some(Resize::Shafts(find(name)?)),
            (_, _, []) => None,
            (_, _, names) => Some(Resize::Zones(names.iter().map(find).collect::<Result<_, _>>()?)),
        })
    }
}

fn group_called(building: &Building, name: &str) -> Result<GroupId, WrongUsage> {
    let name_of = |id| building.name_of(Object::Group(id));
    let named: Vec<_> = building
        .groups
        .ids()
        .filter(|&id| name_of(id).to_lowercase() == name.trim().to_lowercase())
        .collect();
    match named[..] {
        [id] => Ok(id),
        [] => {
            let names: Vec<_> = building.groups.ids().map(name_of).collect();
            Err(WrongUsage(format!("no group is called '{name}'; the groups are: {}", names.join(", "))))
        }
        _ => Err(WrongUsage(format!("several groups are called '{name}'; rename one"))),
    }
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    if arguments.apply.as_deref().is_some_and(|path| !is_native(path)) {
        return Err(WrongUsage("--apply needs a file name that ends in .ron".into()).into());
    }
    let building = arguments.input.building()?;
    arguments.apply.iter().try_for_each(|path| arguments.input.check_save(&building, path))?;
    let (options, part) = (arguments.options(&building)?, arguments.part(&building)?);
    let found = progress::shown("Sizing", |progress| {
        let (cancel, advance) = (progress.cancel_flag(), |done| _ = progress.advance_to(done));
        match &part {
            Some(part) => resize(&building, part, &options, cancel, advance),
            None => size_with(&building, &options, cancel, advance),
        }
    })?;
    if arguments.json {
        print_json(&to_json(&building, &found))?;
    } else {
        print(describe(&building, &found))?;
    }
    if let Some(path) = arguments.apply {
        let first = found.first().context("there is no scheme to apply")?;
        hoistway_formats::save(&first.building, &path)?;
        if !first.fits {
            note("warning: the plan has no room for these shafts; see `hoistway check`");
        } else if let Some(problem) = new_problem(&building, &first.building) {
            note(format_args!("warning: {problem}; see `hoistway check`"));
        }
    }
    Ok(())
}

/// The gravest problem of a kind that the building did not have, such as the loss of its firefighting car.
fn new_problem(before: &Building, after: &Building) -> Option<String> {
    let kind = |key: &str| key.split(' ').next().map(str::to_owned);
    let known: Vec<_> = check(before).iter().map(|problem| kind(&problem.key)).collect();
    let new =
        check(after).into_iter().find(|it| it.severity > Severity::Note && !known.contains(&kind(&it.key)));
    new.map(|problem| problem.message)
}

fn describe(building: &Building, found: &[Suggestion]) -> String {
    let Some(first) = found.first() else {
        return "No scheme within these limits meets the criteria. Allow more cars, sky lobbies or double decks.".into();
    };
    let rows = found.iter().map(|suggestion| {
        [
            format!("{:.0} m²", suggestion.area.0),
            suggestion.scheme.cars().to_string(),
            format!("{:.0} s", suggestion.verdict.longest_wait().0),
            if suggestion.fits { "yes" } else { "no" }.into(),
            suggestion.scheme.to_string(),
        ]
    });
    let schemes = table(["Floor area", "Cars", "Wait", "Fits", "Scheme"], rows);
    let caveat = if building.settings.estimated { "\n\nPopulations are the import's estimates." } else { "" };
    let total = format!("{} in {:.0} m²", counted(first.scheme.cars() as usize, "car"), first.area.0);
    format!(
        "Schemes that meet the criteria:\n\n{schemes}\n\nThe first, {total}:\n\n{}{caveat}",
        stacking(building, &first.scheme)
    )
}

/// A row for each zone, with a bar from the lowest floor on the left to the highest on the right.
fn stacking(building: &Building, scheme: &Scheme) -> String {
    let floors: Vec<_> = building.floors.all().iter().collect();
    let row = |zone: &Zone| {
        let (stops, decks) = (zone.stops(), if zone.double_deck { " double" } else { "" });
        let mark = |part: &[_]| match part {
            _ if part.iter().any(|&floor| zone.lobbies.contains(floor)) => 'o',
            _ if part.iter().any(|&floor| stops.contains(floor)) => '#',
            _ if (stops.first()..=stops.last()).contains(&part.first().copied()) => '-',
            _ => '.',
        };
        [
            zone.name.clone(),
            format!("{}{decks} × {} kg, {} m/s", zone.cars, scheme.car_of(zone).load.0, zone.speed.0),
            floors.chunks(floors.len().div_ceil(40).max(1)).map(mark).collect(),
            building.floors.labels(&stops),
        ]
    };
    table(["Group", "Cars", "Stacking", "Stops"], scheme.zones.iter().map(row))
}

fn to_json(building: &Building, found: &[Suggestion]) -> serde_json::Value {
    let dispatcher = |control| match control {
        Control::Destination => "destination",
        Control::Eta => "eta",
        Control::FirstAvailable => "first-available",
        _ => "collective",
    };
    let schemes = found.iter().map(|suggestion| {
        let scheme = &suggestion.scheme;
        let zones = scheme.zones.iter().map(|zone| {
            json!({
                "name": zone.name,
                "lobbies": zone.lobbies.iter().collect::<Vec<_>>(),
                "floors": zone.floors.iter().collect::<Vec<_>>(),
                "cars": zone.cars,
                "speed_mps": zone.speed,
                "load_kg": scheme.car_of(zone).load,
                "capacity": scheme.car_of(zone).capacity,
                "decks": 1 + u32::from(zone.double_deck),
                "dispatcher": dispatcher(scheme.control_of(zone)),
            })
        });
        json!({
            "cars": scheme.cars(),
            "load_kg": scheme.car.load,
            "capacity": scheme.car.capacity,
            "dispatcher": dispatcher(scheme.control),
            "zones": zones.collect::<Vec<_>>(),
            "sky_lobbies": scheme.sky_lobbies().iter().collect::<Vec<_>>(),
            "area_m2": suggestion.area,
            "mean_wait_s": suggestion.verdict.longest_wait(),
            "fits": suggestion.fits,
        })
    });
    json!({ "schemes": schemes.collect::<Vec<_>>(), "estimated": building.settings.estimated })
}
