//! `hoistway new`

use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};
use hoistway::measure::counted;
use hoistway::paths::is_native;
use hoistway_sim::building::{Building, Use};
use hoistway_sim::edit::Refusal;
use hoistway_sim::edit::properties::styles::style_bare_cars;
use hoistway_sim::template::{MixedUseTower, Tower};

use super::output::{self, WrongUsage};

const EXAMPLES: &str = "\
Figures that are left out are typical of the use, and the speed suits the height.

Examples:
  hoistway new office.ron --floors 20 --cars 6
  hoistway new hotel.ron --floors 15 --cars 3 --use hotel --speed 2.5
  hoistway new mixed.ron --floors 50 --use mixed";

#[derive(Clone, Copy, ValueEnum)]
enum Usage {
    Office,
    Hotel,
    Residential,
    /// Offices, a hotel and flats, with elevators sized for each
    Mixed,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(super) struct Arguments {
    /// The file to write
    #[arg(value_name = "OUT.ron", value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// How many floors, counting the ground floor [default: 12, or 40 for mixed use]
    #[arg(long, value_name = "N")]
    floors: Option<u32>,
    /// How many cars; they form one group that serves every floor [default: 4]
    #[arg(long, value_name = "N")]
    cars: Option<u32>,
    /// What the building is for
    #[arg(long = "use", value_name = "USE", default_value = "office", ignore_case = true)]
    usage: Usage,
    /// The building's name
    #[arg(long)]
    name: Option<String>,
    /// From each floor to the next
    #[arg(long, value_name = "METRES")]
    floor_height: Option<f64>,
    /// On each floor above the ground floor
    #[arg(long, value_name = "N")]
    people_per_floor: Option<u32>,
    /// Rated speed
    #[arg(long, value_name = "M/S", help_heading = "Cars")]
    speed: Option<f64>,
    /// The limit, speeding up and slowing down
    #[arg(long, value_name = "M/S2", help_heading = "Cars")]
    acceleration: Option<f64>,
    /// The limit on the change of acceleration
    #[arg(long, value_name = "M/S3", help_heading = "Cars")]
    jerk: Option<f64>,
    /// The people who fit in a car
    #[arg(long, value_name = "N", help_heading = "Cars")]
    capacity: Option<u32>,
    /// From the doors shutting to the car moving
    #[arg(long, value_name = "SECONDS", help_heading = "Cars")]
    start_delay: Option<f64>,
    /// From shut to fully open
    #[arg(long, value_name = "SECONDS", help_heading = "Doors")]
    door_open: Option<f64>,
    /// From fully open to shut
    #[arg(long, value_name = "SECONDS", help_heading = "Doors")]
    door_close: Option<f64>,
    /// The least time fully open
    #[arg(long, value_name = "SECONDS", help_heading = "Doors")]
    door_dwell: Option<f64>,
    /// From the last person passing to starting to close
    #[arg(long, value_name = "SECONDS", help_heading = "Doors")]
    close_delay: Option<f64>,
    /// For one person to get in or out
    #[arg(long, value_name = "SECONDS", help_heading = "Doors")]
    transfer: Option<f64>,
}

impl Arguments {
    fn tower(&self) -> Tower {
        let usage = match self.usage {
            Usage::Office | Usage::Mixed => Use::Office,
            Usage::Hotel => Use::Hotel,
            Usage::Residential => Use::Residential,
        };
        let mut tower = Tower::new(
            usage,
            self.floors.unwrap_or(Tower::default().floors),
            self.cars.unwrap_or(Tower::default().cars),
        );
        tower.name = self.name.clone().unwrap_or(tower.name);
        tower.people_per_floor = self.people_per_floor.unwrap_or(tower.people_per_floor);
        tower.capacity = self.capacity.unwrap_or(tower.capacity);
        for (given, figure) in [
            (self.floor_height, &mut tower.floor_height.0),
            (self.speed, &mut tower.speed.0),
            (self.acceleration, &mut tower.acceleration.0),
            (self.jerk, &mut tower.jerk.0),
            (self.start_delay, &mut tower.start_delay.0),
            (self.door_open, &mut tower.doors.open.0),
            (self.door_close, &mut tower.doors.close.0),
            (self.door_dwell, &mut tower.doors.dwell.0),
            (self.close_delay, &mut tower.doors.close_delay.0),
            (self.transfer, &mut tower.doors.transfer.0),
        ] {
            *figure = given.unwrap_or(*figure);
        }
        tower
    }

    fn building(&self) -> Result<Building, Refusal> {
        let tower = self.tower();
        if !matches!(self.usage, Usage::Mixed) {
            return tower.build();
        }
        let mut typical = Tower::new(Use::Office, tower.floors, tower.cars);
        typical.name.clone_from(&tower.name);
        if self.cars.is_some() || tower != typical {
            return Err(Refusal::new(
                "a mixed-use tower chooses its own heights and cars; give only --floors and --name",
            ));
        }
        let mut mixed = self.floors.map(MixedUseTower::with_floors).unwrap_or_default();
        mixed.name = self.name.clone().unwrap_or(mixed.name);
        mixed.build()
    }
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    if !is_native(&arguments.out) {
        let advice = "the file's name must end in .ron; `hoistway convert` makes other formats from it";
        return Err(WrongUsage(advice.into()).into());
    }
    let building =
        arguments.building().and_then(style_bare_cars).map_err(|refusal| WrongUsage(refusal.to_string()))?;
    hoistway_formats::save(&building, &arguments.out)?;
    let (floors, cars) = (counted(building.floors.len(), "floor"), counted(building.cars.len(), "car"));
    output::print(format_args!("Wrote {}: {floors} and {cars}", arguments.out.display()))
}
