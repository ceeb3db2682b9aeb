//! `hoistway size`

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::Context;
use clap::ValueHint;
use hoistway::paths::is_native;
use hoistway_sim::analysis::{Suggestion, criteria, size};
use hoistway_sim::building::{Building, Control};
use serde_json::json;

use super::input::Input;
use super::output::{WrongUsage, note, print, print_json, table};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hoistway size tower.ron\n  hoistway size tower.ron --apply sized.ron")]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Save the building with the smallest scheme in place of its passenger cars
    #[arg(long, value_name = "OUT.ron", value_hint = ValueHint::FilePath)]
    apply: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    if arguments.apply.as_deref().is_some_and(|path| !is_native(path)) {
        return Err(WrongUsage("--apply needs a file name that ends in .ron".into()).into());
    }
    let mut building = arguments.input.building()?;
    arguments.apply.iter().try_for_each(|path| arguments.input.check_save(&building, path))?;
    let found = size(&building, &AtomicBool::new(false), |_| {})?;
    if arguments.json {
        print_json(&to_json(&building, &found))?;
    } else {
        print(describe(&building, &found))?;
    }
    if let Some(path) = arguments.apply {
        let smallest = found.first().context("there is no scheme to apply")?;
        if !smallest.scheme.apply(&mut building)? {
            note("warning: the plan has no room for these shafts; see `hoistway check`");
        }
        hoistway_formats::save(&building, &path)?;
    }
    Ok(())
}

fn describe(building: &Building, found: &[Suggestion]) -> String {
    let held_to = criteria(building).iter().map(|criterion| {
        let traffic = criterion.pattern.label().to_lowercase();
        format!("{traffic} traffic at {}% with a mean wait of {} s", criterion.demand, criterion.wait.0)
    });
    let held_to = held_to.collect::<Vec<_>>().join(", and ");
    if found.is_empty() {
        return format!(
            "No scheme of zones from the entrance copes with {held_to}. The building may need a sky lobby."
        );
    }
    let rows = found.iter().map(|suggestion| {
        let zones =
            suggestion.scheme.zones.iter().map(|zone| format!("{} at {} m/s", zone.floors, zone.speed.0));
        [
            format!("{:.0} m²", suggestion.area.0),
            suggestion.scheme.to_string(),
            format!("{:.0} s", suggestion.verdict.longest_wait().0),
            if suggestion.fits { "yes" } else { "no" }.into(),
            zones.collect::<Vec<_>>().join("; "),
        ]
    });
    let table = table(["Floor area", "Scheme", "Wait", "Fits", "Zones"], rows);
    let caveat = if building.settings.estimated { "\n\nPopulations are the import's estimates." } else { "" };
    format!("Schemes that cope with {held_to}:\n\n{table}{caveat}")
}

fn to_json(building: &Building, found: &[Suggestion]) -> serde_json::Value {
    let schemes = found.iter().map(|suggestion| {
        let scheme = &suggestion.scheme;
        let zones = scheme.zones.iter().map(|zone| {
            json!({ "floors": zone.floors.iter().collect::<Vec<_>>(), "cars": zone.cars, "speed_mps": zone.speed })
        });
        json!({
            "cars": scheme.cars(),
            "load_kg": scheme.car.load,
            "capacity": scheme.car.capacity,
            "dispatcher": match scheme.control {
                Control::Destination => "destination",
                Control::Eta => "eta",
                _ => "collective",
            },
            "zones": zones.collect::<Vec<_>>(),
            "area_m2": suggestion.area,
            "mean_wait_s": suggestion.verdict.longest_wait(),
            "fits": suggestion.fits,
        })
    });
    json!({ "schemes": schemes.collect::<Vec<_>>(), "estimated": building.settings.estimated })
}
