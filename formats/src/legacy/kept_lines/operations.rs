//! Reads the word of an action, and its parameters.

use hoistway_sim::building::behaviour::{
    DoorCommand, DoorOperation, DoorSide, FloorPoint, Landing, Operation,
};
use hoistway_sim::building::{Building, FloorNumber};
use hoistway_sim::units::Seconds;

use super::line::{material_named, point};
use crate::legacy::script::arguments::Arguments;
use crate::legacy::vocabulary::{
    CAR_SWITCHES, DIRECTIONS, DOOR_COMMANDS, DOOR_SIDES, FIRE_RECALL, FIRE_SERVICE, KEYPAD_SIGNS,
    SIMPLE_OPERATIONS, meaning_of,
};

/// Reads the rest of the arguments. `open` and `close` mean one thing to a car and another to a door.
pub(super) fn read(building: &Building, arguments: &Arguments, is_for_car: bool) -> Option<Operation> {
    let word = arguments.text().to_ascii_lowercase();
    let floor = || arguments.whole().ok().map(FloorNumber).filter(|floor| building.floors.contains(*floor));
    let material = || material_named(building, arguments.text());
    Some(match (word.as_str(), arguments.remaining()) {
        (_, 0) => without_parameters(building, &word, is_for_car)?,
        ("accessoff", 1) => Operation::HoistwayAccess(floor()?, None),
        ("accessup" | "accessdown", 1) => {
            Operation::HoistwayAccess(floor()?, meaning_of(DIRECTIONS, word.trim_start_matches("access")))
        }
        ("openshaftdoor" | "closeshaftdoor" | "openshaftdoormanual" | "closeshaftdoormanual", 2) => {
            let mut operation = doors(&word.replace("shaftdoor", "ext"))?;
            operation.door = door_index(arguments.text())?;
            operation.landing = Landing::On(floor()?);
            Operation::Doors(operation)
        }
        ("autoclose", 1) => Operation::AutoClose(Seconds(arguments.number().ok()?)),
        ("changetexture", 2) => Operation::ChangeMaterial(material()?, material()?),
        ("settexture", 2) => Operation::SetMaterial(material()?, material()?),
        ("startslideshow" | "stopslideshow", 1) => {
            Operation::Slideshow(material()?, word == "startslideshow")
        }
        ("playsound", 2) => Operation::PlaySound(arguments.text().to_owned(), arguments.flag()),
        ("stopsound", 1) => Operation::StopSound(arguments.text().to_owned()),
        ("gotofloor", 1) => Operation::GoToFloor(floor()?),
        ("teleport", 3) => {
            let eye = FloorPoint::of(point(arguments)?, &building.floors)?;
            Operation::Teleport(eye.floor, eye.at)
        }
        _ => return None,
    })
}

fn without_parameters(building: &Building, word: &str, is_for_car: bool) -> Option<Operation> {
    if let Ok(floor) = word.parse().map(FloorNumber) {
        return building.floors.contains(floor).then_some(Operation::SelectFloor(floor));
    }
    let switch = |ending, on| Some(Operation::Set(meaning_of(CAR_SWITCHES, word.strip_suffix(ending)?)?, on));
    let fire_recall = word.strip_prefix("fire1").or(word.strip_prefix("fire"));
    let key = || match word.strip_prefix("input")?.as_bytes() {
        [key] if key.is_ascii_alphanumeric() => Some(char::from(key.to_ascii_uppercase())),
        _ => meaning_of(KEYPAD_SIGNS, word.strip_prefix("input")?),
    };
    doors(word)
        .filter(|_| is_for_car)
        .map(Operation::Doors)
        .or_else(|| meaning_of(SIMPLE_OPERATIONS, word).map(Operation::Simple))
        .or_else(|| meaning_of(DIRECTIONS, word).map(Operation::Go))
        .or_else(|| meaning_of(DIRECTIONS, word.strip_prefix("press")?).map(Operation::Press))
        .or_else(|| meaning_of(FIRE_RECALL, fire_recall?).map(Operation::FireRecall))
        .or_else(|| meaning_of(FIRE_SERVICE, word.strip_prefix("fire2")?).map(Operation::FireService))
        .or_else(|| switch("on", true))
        .or_else(|| switch("off", false))
        .or_else(|| key().map(Operation::Type))
}

/// Reads a word such as `hold` or `openintmanual2`.
fn doors(word: &str) -> Option<DoorOperation> {
    let (command, mut rest) =
        DOOR_COMMANDS.iter().find_map(|(start, command)| Some((*command, word.strip_prefix(start)?)))?;
    let mut operation = DoorOperation::new(command);
    if matches!(command, DoorCommand::Open | DoorCommand::Close) {
        let side = DOOR_SIDES.iter().find_map(|(start, side)| Some((*side, rest.strip_prefix(start)?)));
        (operation.side, rest) = side.unwrap_or((DoorSide::Both, rest));
        operation.by_hand = rest.starts_with("manual");
        rest = rest.strip_prefix("manual").unwrap_or(rest);
    }
    operation.door = door_index(rest)?;
    Some(operation)
}

/// Door 0, or none, stands for all of them.
fn door_index(number: &str) -> Option<Option<usize>> {
    let number = if number.is_empty() { 0 } else { number.parse::<u8>().ok()? };
    Some(usize::from(number).checked_sub(1))
}
