//! `hoistway compare`

use std::path::PathBuf;

use clap::ValueHint;
use hoistway_formats::export::{self, Format};
use hoistway_sim::analysis::{DesignFigures, GroupFigures, compare};
use hoistway_sim::building::Building;
use hoistway_sim::edit::options;
use hoistway_sim::units::Seconds;
use serde_json::json;

use super::input::{self, Input, refuse_to_replace};
use super::output::{WrongUsage, print, print_json, table};
use super::progress;

const EXAMPLES: &str = "\
Each file is one option. A single file is compared by the options that are saved in it.

Examples:
  hoistway compare conventional.ron double-deck.ron
  hoistway compare tower.ron --report options.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The buildings: .ron, or Skyscraper .bld scripts
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// The Skyscraper folder, which holds data/ [default: the nearest above each file]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = input::folder)]
    legacy_root: Option<PathBuf>,
    /// Write the comparison as a report
    #[arg(long, value_name = "OUT.html", value_hint = ValueHint::FilePath)]
    report: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    if let Some(report) = &arguments.report {
        if Format::of(report) != Some(Format::Html) {
            return Err(WrongUsage("--report needs a file name that ends in .html".into()).into());
        }
        arguments.files.iter().try_for_each(|file| refuse_to_replace(file, report))?;
    }
    let designs = designs(&arguments)?;
    let designs = progress::shown("Simulating", |progress| compare(&designs, progress.cancel_flag()))?;
    if let Some(report) = &arguments.report {
        export::comparison(&designs, report)?;
    }
    if !arguments.json {
        return print(describe(&designs));
    }
    let files = arguments.files.iter().cycle();
    print_json(
        &json!({ "options": designs.iter().zip(files).map(|(it, file)| to_json(it, file)).collect::<Vec<_>>() }),
    )
}

/// Files are named by their buildings, or by their paths if that would not tell them apart.
fn designs(arguments: &Arguments) -> anyhow::Result<Vec<(String, Building)>> {
    let open =
        |file: &PathBuf| Input { file: file.clone(), legacy_root: arguments.legacy_root.clone() }.building();
    let buildings = arguments.files.iter().map(open).collect::<anyhow::Result<Vec<_>>>()?;
    if let [building] = &buildings[..] {
        let advice =
            "this file has no options to compare; name two or more files, or add options in the designer";
        return Some(options::each(building)?)
            .filter(|all| all.len() > 1)
            .ok_or_else(|| WrongUsage(advice.into()).into());
    }
    let name = |(building, file): (&Building, &PathBuf)| {
        let name = building.settings.name.trim();
        let is_own = buildings.iter().filter(|other| other.settings.name.trim() == name).count() == 1;
        (
            if is_own && !name.is_empty() { name.to_owned() } else { file.display().to_string() },
            building.clone(),
        )
    };
    Ok(buildings.iter().zip(&arguments.files).map(name).collect())
}

fn describe(designs: &[DesignFigures]) -> String {
    let result = |passes| if passes { "passes" } else { "fails" }.to_owned();
    let totals = designs.iter().map(|design| {
        [
            design.name.clone(),
            result(design.verdict.passes()),
            design.building.cars.len().to_string(),
            format!("{:.0} m²", design.core_area.0),
            format!("{:.0} m²", design.net_area.0),
            format!("{:.0} kWh", design.energy_per_day_kwh),
        ]
    });
    let mut text = table(["Option", "Verdict", "Cars", "Core area", "Net area", "Energy a day"], totals);
    for design in designs {
        let rows = design.groups.iter().map(|group| {
            let lacking = if group.saturated { "saturated" } else { "-" };
            let time = |time: Option<Seconds>| time.map_or(lacking.into(), |time| format!("{:.1} s", time.0));
            [
                group.name.clone(),
                group.describe_cars(&design.building),
                time(group.wait),
                time(group.time_to_destination),
                group.handling_percent.map_or("-".into(), |percent| format!("{percent:.1}%")),
                format!("{:.0} m²", group.shaft_area.0),
                format!("{:.0} kWh", group.energy_per_day_kwh),
                if group.wait.is_none() && group.passes { "unused".into() } else { result(group.passes) },
            ]
        });
        let headings = ["Group", "Cars", "Wait", "To destination", "Capacity", "Shafts", "Energy", "Verdict"];
        text += &format!("\n\n{}\n{}\n{}", design.name, design.verdict, table(headings, rows));
    }
    text
}

fn to_json(design: &DesignFigures, file: &std::path::Path) -> serde_json::Value {
    let group = |group: &GroupFigures| {
        json!({
            "name": group.name,
            "cars": group.cars.len(),
            "floors": group.floors.iter().collect::<Vec<_>>(),
            "passes": group.passes,
            "saturated": group.saturated,
            "mean_wait_s": group.wait,
            "mean_time_to_destination_s": group.time_to_destination,
            "handling_capacity": group.handling_capacity,
            "handling_percent": group.handling_percent,
            "shaft_area_m2": group.shaft_area,
            "energy_per_day_kwh": group.energy_per_day_kwh,
        })
    };
    json!({
        "name": design.name,
        "file": file.to_string_lossy(),
        "passes": design.verdict.passes(),
        "cars": design.building.cars.len(),
        "core_area_m2": design.core_area,
        "net_area_m2": design.net_area,
        "energy_per_day_kwh": design.energy_per_day_kwh,
        "estimated": design.verdict.estimated,
        "groups": design.groups.iter().map(group).collect::<Vec<_>>(),
    })
}
