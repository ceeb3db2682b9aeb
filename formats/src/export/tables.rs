//! A run's results for each passenger and each car, as CSV.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use hoistway_sim::building::{Building, Object};
use hoistway_sim::traffic::{CarResult, Fate, Outcome, Trip};
use hoistway_sim::units::Seconds;

use super::output::Output;
use super::words::decimal;
use crate::files::Target;
use crate::{Diagnostic, text};

/// Where the results for each car go, when those for each passenger go to this path.
pub fn cars_file(path: &Path) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push("-cars.csv");
    path.with_file_name(name)
}

pub(super) fn write(building: &Building, outcome: &Outcome, path: &Path) -> Result<Output, Diagnostic> {
    let passengers = outcome.trips.iter().map(|trip| passenger(building, trip));
    let mut output = Output { bytes: table(PASSENGER_COLUMNS, passengers)?, ..Output::default() };
    if matches!(Target::of(path)?, Target::File(..)) || path.extension().is_some_and(|it| it == "csv") {
        let (cars_path, cars) = (cars_file(path), outcome.cars.iter().map(|it| car(building, outcome, it)));
        refuse_other_table(&cars_path)?;
        output.companions.push((cars_path, table(CAR_COLUMNS, cars)?));
    } else {
        output.notes.remark("the results for each car are left out, since a pipe takes only one table");
    }
    Ok(output)
}

/// The user never named this file, so only an earlier run's results in it may be replaced.
fn refuse_other_table(path: &Path) -> Result<(), Diagnostic> {
    let target = Target::of(path)?;
    let Some(real) = target.replaced() else { return Ok(()) };
    let mut start = Vec::new();
    let read = File::open(real).and_then(|file| file.take(64).read_to_end(&mut start));
    if read.is_ok() && text::decode(&start).starts_with("car,group,capacity,carried,") {
        return Ok(());
    }
    let refusal =
        Diagnostic::error("the results for each car would replace this file, which holds something else");
    Err(refusal.with_hint("give the results another name").in_file(path))
}

const PASSENGER_COLUMNS: &str =
    "time_s,from,to,from_label,to_label,outcome,first_car,rides,wait_s,time_to_destination_s,arrived_s";

fn passenger(building: &Building, trip: &Trip) -> Vec<String> {
    let seconds = |time: Option<Seconds>| time.map_or(String::new(), |time| decimal(time.0, 3));
    let (outcome, arrived) = match trip.fate {
        Fate::Delivered(time) => ("delivered", Some(time)),
        Fate::Unreachable => ("unreachable", None),
        _ => ("travelling", None),
    };
    let (from, to) = (trip.passenger.from, trip.passenger.to);
    vec![
        seconds(Some(trip.passenger.time)),
        from.to_string(),
        to.to_string(),
        escape_formula(building.floors.label(from)),
        escape_formula(building.floors.label(to)),
        outcome.to_owned(),
        trip.first_car.map_or(String::new(), |car| escape_formula(building.name_of(Object::Car(car)))),
        trip.rides.to_string(),
        seconds(trip.wait),
        seconds(trip.time_to_destination),
        seconds(arrived),
    ]
}

const CAR_COLUMNS: &str =
    "car,group,capacity,carried,starts,distance_m,mean_load,peak_load,energy_per_day_kwh";

fn car(building: &Building, outcome: &Outcome, result: &CarResult) -> Vec<String> {
    let group = outcome.groups.iter().find(|group| group.cars.contains(&result.car));
    vec![
        escape_formula(building.name_of(Object::Car(result.car))),
        group.map_or(String::new(), |group| escape_formula(group.name.clone())),
        result.capacity.to_string(),
        result.carried.to_string(),
        result.starts.to_string(),
        decimal(result.distance.0, 1),
        decimal(result.mean_load, 2),
        result.peak_load.to_string(),
        decimal(result.energy_per_day_kwh, 2),
    ]
}

/// A spreadsheet would run a name that starts like a formula, unless an apostrophe comes first.
pub(super) fn escape_formula(name: String) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) && name.parse::<i64>().is_err();
    if is_formula || name.starts_with(char::is_control) { format!("'{name}") } else { name }
}

pub(super) fn table(
    columns: &str,
    mut rows: impl Iterator<Item = Vec<String>>,
) -> Result<Vec<u8>, Diagnostic> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written = writer
        .write_record(columns.split(','))
        .and_then(|()| rows.try_for_each(|row| writer.write_record(row)));
    written.map_err(|error| Diagnostic::error(error.to_string()))?;
    let bytes = writer.into_inner().map_err(|error| Diagnostic::error(error.to_string()))?;
    // Excel reads UTF-8 only after a byte order mark.
    Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
}
