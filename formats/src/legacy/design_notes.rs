//! The comment lines that hold what a script has no command for: people, criteria and rooms.

use std::collections::BTreeMap;

use glam::DVec2;
use hoistway_sim::building::{
    Building, Car, CarId, Control, Criterion, DoorTimings, Duty, Element, Evacuation, Floor, FloorSet,
    Method, Occupancy, Project, Settings, Shape, Use, UseTraffic, limits,
};
use hoistway_sim::units::{Kilograms, Metres};
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::log::{Log, Position};
use super::report::Outcome;

pub(crate) const HEADING: &str =
    "# Design notes, which Hoistway reads and Skyscraper passes over. Lengths are in metres.";
const PREFIX: &str = "#hoistway ";

/// One line. Cars and groups are named by the number of an elevator.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Note {
    Building(Box<BuildingNote>),
    Floors(FloorSet, FloorNote),
    Car(i32, CarNote),
    Group(i32, String, Control),
    Room(Box<Element>),
}

/// Declares a note that holds some fields of a record.
macro_rules! note {
    ($name:ident of $record:ty { $($field:ident: $type:ty,)* }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            $($field: $type,)*
        }

        impl $name {
            pub fn of(record: &$record) -> Self {
                Self { $($field: Clone::clone(&record.$field),)* }
            }

            pub fn apply(&self, record: &mut $record) {
                $(record.$field = Clone::clone(&self.$field);)*
            }
        }
    };
}

note!(BuildingNote of Settings {
    usage: Use,
    estimated: bool,
    criteria: Vec<Criterion>,
    uses: BTreeMap<Use, UseTraffic>,
    stair_share: f64,
    method: Method,
    people_per_key: f64,
    people_per_bedroom: f64,
    project: Project,
    evacuation: Evacuation,
});

note!(FloorNote of Floor {
    usage: Use,
    population: u32,
    occupancy: Occupancy,
    open_to: Vec<Use>,
    entrance_share: f64,
    refuge: bool,
});

note!(CarFigures of Car {
    capacity: u32,
    load: Kilograms,
    size: DVec2,
    cab_height: Metres,
    duty: Duty,
    firefighting: bool,
});

/// A car's figures, and the timings of each door set. Only the dwell is a script's to say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CarNote(CarFigures, Vec<DoorTimings>);

impl CarNote {
    pub fn of(car: &Car) -> Self {
        let timings = car.doors().map(|door| {
            let mut timings = door.timings;
            timings.dwell = DoorTimings::default().dwell;
            timings
        });
        Self(CarFigures::of(car), timings.collect())
    }

    pub fn apply(&self, car: &mut Car) {
        self.0.apply(car);
        for (door, timings) in car.doors_mut().zip(&self.1) {
            let dwell = door.timings.dwell;
            door.timings = *timings;
            door.timings.dwell = dwell;
        }
    }
}

fn dialect() -> ron::Options {
    let extensions = Extensions::IMPLICIT_SOME;
    ron::Options::default().with_default_extension(extensions)
}

/// The note that a line holds, as text.
pub(crate) fn note_on(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix(PREFIX)
}

impl Note {
    pub fn parse(text: &str) -> Result<Self, String> {
        let note: Self = dialect().from_str(text).map_err(|error| error.code.to_string())?;
        // Written again, every number is in one plain form and every quote in a name is escaped.
        let plain = dialect().to_string(&note).map_err(|error| error.to_string())?;
        let plain = plain.replace("\\\\", "").replace("\\\"", "");
        let words =
            plain.split('"').step_by(2).flat_map(|code| code.split([',', ':', '(', ')', '[', ']', '{', '}']));
        match words
            .filter_map(|word| word.parse::<f64>().ok())
            .find(|it| it.is_nan() || it.abs() > limits::NUMBER)
        {
            Some(number) => Err(format!("{number} is not a usable number")),
            None => Ok(note),
        }
    }

    /// In ASCII, so that it suits a script in any encoding.
    pub fn line(&self) -> Result<String, ron::Error> {
        let text = dialect().to_string(self)?;
        let ascii = |letter: char| {
            if letter.is_ascii() { letter.to_string() } else { letter.escape_unicode().to_string() }
        };
        Ok(format!("{PREFIX}{}", text.chars().map(ascii).collect::<String>()))
    }

    fn apply(self, building: &mut Building, cars: &BTreeMap<i32, CarId>) -> Result<(), String> {
        let car = |number: i32| cars.get(&number).copied().ok_or(format!("there is no elevator {number}"));
        let require_floors = |floors: &FloorSet| {
            let mut ends = floors.first().into_iter().chain(floors.last());
            ends.find(|floor| !building.floors.contains(*floor))
                .map_or(Ok(()), |floor| Err(format!("there is no floor {floor}")))
        };
        match self {
            Self::Building(note) => note.apply(building.settings_mut()),
            Self::Floors(floors, note) => {
                require_floors(&floors)?;
                floors.iter().for_each(|floor| building.floors.update(floor, |floor| note.apply(floor)));
            }
            Self::Car(number, note) => {
                building.cars.get_mut(car(number)?).into_iter().for_each(|car| note.apply(car))
            }
            Self::Group(number, name, control) => {
                let group = building.cars.get(car(number)?).and_then(|car| car.group);
                let group = group.and_then(|group| building.groups.get_mut(group));
                let group = group.ok_or(format!("elevator {number} is in no group"))?;
                (group.name, group.control) = (name, control);
            }
            Self::Room(room) if matches!(room.shape, Shape::Room(_)) => {
                require_floors(&room.on.floors())?;
                building.elements.add(*room);
            }
            Self::Room(_) => return Err("it is not a room".into()),
        }
        Ok(())
    }
}

/// Gives an imported building what its script's notes say. One that cannot be used is reported.
pub(super) fn apply(text: &str, building: &mut Building, cars: &BTreeMap<i32, CarId>, log: &mut Log) {
    let mut noted = None;
    for (line, note) in (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, note_on(line)?))) {
        let noted = noted.get_or_insert_with(|| building.clone());
        if let Err(cause) = Note::parse(note).and_then(|note| note.apply(noted, cars)) {
            log.position = Position { file: 0, line, column: 1 };
            log.say(Outcome::Ignored, format!("a design note is left out: {cause}"));
        }
    }
    log.position = Position::default();
    match noted.map(|noted| noted.validate().map(|()| noted)) {
        Some(Ok(noted)) => *building = noted,
        Some(Err(fault)) => log.say(Outcome::Ignored, format!("the design notes are left out: {fault}")),
        None => {}
    }
}
