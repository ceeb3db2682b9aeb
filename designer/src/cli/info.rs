//! `hoistway info`

mod elements;
mod plan;

use hoistway::measure::counted;
use hoistway_formats::legacy::Report;
use hoistway_formats::plans::{self, Scale};
use hoistway_sim::building::{Building, Well, WellKind, tidy_point};
use hoistway_sim::geometry::Scene;
use serde_json::{Value, json};

use super::input::Input;
use super::output::{self, WrongUsage};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hoistway info tower.ron\n  hoistway info \"Triton Center.bld\" --json\n  hoistway info model.ifc --json --elements\n  hoistway info plan.dxf --unit mm"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
    /// Also list every wall, slab and other thing, with its box and its IFC id
    #[arg(long, requires = "json")]
    elements: bool,
    /// The unit of a DXF plan: mm, cm, m, in or ft [default: the one that suits its size]
    #[arg(long, value_parser = plan::unit)]
    unit: Option<Scale>,
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    match (plans::is_plan(&arguments.input.file), arguments.unit) {
        (true, _) if arguments.elements => {
            return Err(WrongUsage("--elements is for a building, and this is a plan".into()).into());
        }
        (true, unit) => return plan::run(&arguments.input.file, unit, arguments.json),
        (false, Some(_)) => return Err(WrongUsage("--unit is for a DXF plan".into()).into()),
        (false, None) => {}
    }
    let opened = arguments.input.open()?;
    if arguments.json {
        let mut info = as_json(&opened.building, opened.import.as_ref());
        if arguments.elements {
            info["elements"] = elements::list(&Scene::of(&opened.building));
        }
        output::print_json(&info)
    } else {
        output::print(as_text(&opened.building, opened.import.as_ref()))
    }
}

fn wells(building: &Building, kind: WellKind) -> impl Iterator<Item = &Well> {
    building.wells.values().filter(move |well| well.kind == kind)
}

fn as_json(building: &Building, import: Option<&Report>) -> Value {
    let floors = building.floors.iter().zip(building.populations()).map(|((number, floor), (_, people))| {
        json!({
            "number": number,
            "label": floor.label,
            "elevation_m": building.floors.elevation(number),
            "height_m": floor.floor_to_floor(),
            "population": people,
        })
    });
    let spans = |kind| -> Value {
        wells(building, kind).map(|well| json!({ "bottom": well.bottom, "top": well.top })).collect()
    };
    let cars = building.cars.iter().map(|(id, car)| {
        let at = tidy_point(building.car_frame(id).origin);
        let decks =
            car.decks.iter().map(|deck| json!({ "serves": deck.serves().iter().collect::<Vec<_>>() }));
        json!({
            "name": car.name,
            "x_m": at.x,
            "y_m": at.y,
            "speed_mps": car.speed,
            "capacity": car.capacity,
            "group": car.group.and_then(|group| building.groups.get(group)).map(|group| &group.name),
            "decks": decks.collect::<Value>(),
        })
    });
    let mut info = json!({
        "name": building.settings.name,
        "floors": floors.collect::<Value>(),
        "shafts": spans(WellKind::Shaft),
        "stairs": spans(WellKind::Stairwell),
        "cars": cars.collect::<Value>(),
        "population": building.population(),
        "surface_m2": Scene::surface_area_of(building).tidy(),
    });
    if let Some(Report { commands, mapped, skipped, errors, .. }) = import {
        info["import"] =
            json!({ "commands": commands, "mapped": mapped, "skipped": skipped, "errors": errors });
    }
    info
}

fn as_text(building: &Building, import: Option<&Report>) -> String {
    let (settings, floors) = (&building.settings, &building.floors);
    let mut lines = vec![if settings.name.is_empty() { "Untitled".into() } else { settings.name.clone() }];
    if !floors.is_empty() {
        lines.push(format!(
            "  {}, {} to {}; the highest is at {:.1} m",
            counted(floors.len(), "floor"),
            floors.label(floors.lowest()),
            floors.label(floors.highest()),
            floors.elevation(floors.highest()).0,
        ));
    }
    let estimated = if settings.estimated { ", estimated" } else { "" };
    lines.push(format!("  {} use, population {}{estimated}", settings.usage, building.population()));
    let parts = [
        counted(building.cars.len(), "car"),
        counted(wells(building, WellKind::Shaft).count(), "shaft"),
        counted(wells(building, WellKind::Stairwell).count(), "stairwell"),
        counted(building.elements.len(), "element"),
    ];
    lines.push(format!("  {}", parts.join(", ")));
    if let Some(report) = import.filter(|_| settings.model.is_some()) {
        lines.push(format!("  Imported from {}", hoistway::measure::model_summary(report)));
    } else if let Some(Report { commands, mapped, skipped, errors, .. }) = import {
        let (commands, errors) = (counted(*commands, "command"), counted(*errors, "error"));
        lines.push(format!("  Imported from {commands}: {mapped} mapped, {skipped} skipped, {errors}"));
    }
    if !building.cars.is_empty() {
        lines.extend([String::new(), car_table(building)]);
    }
    lines.join("\n")
}

fn car_table(building: &Building) -> String {
    let rows = building.cars.values().map(|car| {
        let group = car.group.and_then(|group| building.groups.get(group));
        let decks = if car.decks.len() > 1 { format!("{} × ", car.decks.len()) } else { String::new() };
        [
            car.name.clone(),
            group.map_or_else(|| "-".into(), |group| group.name.clone()),
            format!("{:.2} m/s", car.speed.0),
            format!("{decks}{}", car.capacity),
            car.serves().to_string(),
        ]
    });
    output::table(["Car", "Group", "Speed", "People", "Floors served, by number"], rows)
}
