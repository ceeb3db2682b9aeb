//! The actions of controls and triggers, as a script's words and `AddAction` lines.

use std::collections::BTreeMap;

use hoistway_sim::building::behaviour::{
    ActionList, ActionTarget, ControlAction, DoorOperation, FloorPoint, Landing, Operation,
};
use hoistway_sim::building::{
    CarId, FloorNumber, FloorSet, Layer, Look, MaterialId, Object, Owner, WellKind,
};

use super::listing::{Chapter, Section};
use super::words::{self, number, point_in_space};
use super::writer::Writer;
use crate::legacy::vocabulary::{
    CAR_SWITCHES, DIRECTIONS, DOOR_COMMANDS, DOOR_SIDES, FIRE_RECALL, FIRE_SERVICE, KEYPAD_SIGNS,
    SIMPLE_OPERATIONS, word_for,
};

/// The names given to lists of actions so far, and the call stations that actions can name.
#[derive(Default)]
pub(super) struct NamedActions {
    lists: BTreeMap<String, (Vec<ControlAction>, Option<Object>)>,
    stations: BTreeMap<FloorNumber, Vec<Station>>,
}

struct Station {
    /// Plain call buttons have none, and are numbered by the simulator as it comes to them.
    number: Option<usize>,
    /// Such buttons are printed in the order of their text.
    text: String,
    cars: Vec<CarId>,
}

impl NamedActions {
    pub fn add_station(&mut self, floors: &FloorSet, number: Option<usize>, text: &str, cars: &[CarId]) {
        for floor in floors.iter() {
            let station = Station { number, text: text.to_owned(), cars: cars.to_vec() };
            self.stations.entry(floor).or_default().push(station);
        }
    }

    fn station_number(&self, car: CarId, floor: FloorNumber) -> Option<usize> {
        let mut stations: Vec<_> = self.stations.get(&floor)?.iter().collect();
        stations.sort_by_key(|station| (station.number.is_none(), &station.text));
        let index = stations.iter().position(|station| station.cars.contains(&car))?;
        Some(stations[index].number.unwrap_or(index + 1))
    }

    /// The name by which a control or trigger runs a list. Lists that differ never share one.
    pub fn name(&mut self, list: &ActionList, owner: Owner, object: Option<Object>) -> String {
        let explicit = |action: &ControlAction| match (&action.on, owner) {
            (ActionTarget::Own, Owner::Car(car, deck) | Owner::Landing(car, deck)) => {
                ControlAction::new(ActionTarget::Deck(car, deck), action.does.clone())
            }
            _ => action.clone(),
        };
        let actions: Vec<_> = list.actions.iter().map(explicit).collect();
        let wanted = words::title(&list.name, if actions.is_empty() { "Nothing" } else { "Action" });
        let mut names = [wanted.clone()].into_iter().chain((2..).map(|count| format!("{wanted}_{count}")));
        let name = names
            .find(|name| self.lists.get(name).is_none_or(|(known, _)| *known == actions))
            .unwrap_or_default();
        self.lists.entry(name.clone()).or_insert((actions, object));
        name
    }
}

/// Writes an `AddAction` for each action that has been named. It comes last, when the stations are known.
pub(super) fn write_named(writer: &mut Writer) {
    for (name, (actions, object)) in std::mem::take(&mut writer.actions.lists) {
        for action in &actions {
            let is_station = matches!(action.on, ActionTarget::Station(..));
            // Only the simulator's texture manager changes a texture everywhere.
            let parent = match action.does {
                Operation::SetMaterial(..) | Operation::Slideshow(..) => Some("TextureManager".to_owned()),
                _ => parent(writer, &action.on),
            };
            match parent.zip(operation(writer, &action.does, is_station)) {
                Some((parent, operation)) => {
                    writer.listing.add(
                        Chapter::Actions,
                        Section::Outside,
                        format!("AddAction {name}, {parent}, {operation}"),
                    );
                }
                None => {
                    let what = action.describe(writer.building);
                    writer.warn(
                        object,
                        format!(
                            "the action `{what}` is left out, because the script has nothing for it to act on"
                        ),
                    );
                }
            }
        }
    }
}

/// The word of a panel's control for one position, if a panel can do what the list does.
pub(super) fn panel_word(writer: &mut Writer, list: &ActionList, is_station: bool) -> Option<String> {
    match &list.actions[..] {
        [] => Some(words::title(&list.name, "off")),
        [ControlAction { on: ActionTarget::Own, does, .. }] => {
            operation(writer, does, is_station).filter(|word| !word.contains(','))
        }
        _ => None,
    }
}

fn deck_name(writer: &Writer, car: CarId, deck: usize) -> String {
    let elevator = writer.layout.elevator(car);
    if deck == 0 { format!("Elevator {elevator}") } else { format!("Elevator {elevator}:Car {}", deck + 1) }
}

fn parent(writer: &mut Writer, target: &ActionTarget) -> Option<String> {
    Some(match target {
        _ if !target.is_in(writer.building) => return None,
        ActionTarget::Deck(car, deck) => deck_name(writer, *car, *deck),
        ActionTarget::Station(car, floor) => {
            format!("Floor {floor}:CallStation {}", writer.actions.station_number(*car, *floor)?)
        }
        ActionTarget::Floor(floor) => format!("Floor {floor}"),
        ActionTarget::Well(id) => {
            let is_shaft = writer.building.wells.get(*id)?.kind == WellKind::Shaft;
            format!("{} {}", if is_shaft { "Shaft" } else { "Stairwell" }, writer.layout.well(*id))
        }
        ActionTarget::Layer(Layer::Exterior) => "External".into(),
        ActionTarget::Layer(Layer::Landscape) => "Landscape".into(),
        ActionTarget::Layer(Layer::Neighbours) => "Buildings".into(),
        ActionTarget::Building => "Global".into(),
        ActionTarget::OnFloor(floor, name) => format!("Floor {floor}:{}", words::title(name, "Door")),
        ActionTarget::InDeck(car, deck, name) => {
            format!(
                "Elevator {}:Car {}:{}",
                writer.layout.elevator(*car),
                deck + 1,
                words::title(name, "Light")
            )
        }
        ActionTarget::Camera(material) => material_name(writer, *material),
        ActionTarget::Map => "MapGenerator:MapCamera".into(),
        _ => return None,
    })
}

pub(super) fn material_name(writer: &mut Writer, material: MaterialId) -> String {
    writer.textures.look(Look::Material(material))
}

/// The action's word, followed by its parameters.
fn operation(writer: &mut Writer, operation: &Operation, is_station: bool) -> Option<String> {
    let on_off = |on: bool| if on { "on" } else { "off" };
    Some(match operation {
        Operation::SelectFloor(floor) => floor.to_string(),
        Operation::Go(direction) => word_for(DIRECTIONS, *direction)?.into(),
        Operation::Press(direction) => format!("press{}", word_for(DIRECTIONS, *direction)?),
        Operation::Simple(simple) => word_for(SIMPLE_OPERATIONS, *simple)?.into(),
        Operation::Set(switch, on) => format!("{}{}", word_for(CAR_SWITCHES, *switch)?, on_off(*on)),
        Operation::Doors(DoorOperation { command, door, side, by_hand, landing, .. }) => {
            let (command, manual) =
                (word_for(DOOR_COMMANDS, *command)?, if *by_hand { "manual" } else { "" });
            let door = door.map(|index| index.saturating_add(1));
            match landing {
                Landing::On(floor) => format!("{command}shaftdoor{manual}, {}, {floor}", door.unwrap_or(0)),
                Landing::AtCar => {
                    let door = door.map(|number| number.to_string()).unwrap_or_default();
                    format!("{command}{}{manual}{door}", word_for(DOOR_SIDES, *side)?)
                }
            }
        }
        Operation::FireRecall(position) => {
            format!("{}{}", if is_station { "fire" } else { "fire1" }, word_for(FIRE_RECALL, *position)?)
        }
        Operation::FireService(position) => format!("fire2{}", word_for(FIRE_SERVICE, *position)?),
        Operation::HoistwayAccess(floor, direction) => {
            format!(
                "access{}, {floor}",
                direction.map_or(Some("off"), |direction| word_for(DIRECTIONS, direction))?
            )
        }
        Operation::Type(key) if key.is_ascii_alphanumeric() => format!("input{}", key.to_ascii_lowercase()),
        Operation::Type(key) => format!("input{}", word_for(KEYPAD_SIGNS, *key)?),
        Operation::AutoClose(delay) => format!("autoclose, {}", number(delay.0.round())),
        Operation::ChangeMaterial(old, new) => {
            format!("changetexture, {}, {}", material_name(writer, *old), material_name(writer, *new))
        }
        Operation::SetMaterial(old, new) => {
            format!("settexture, {}, {}", material_name(writer, *old), material_name(writer, *new))
        }
        Operation::Slideshow(material, runs) => {
            format!("{}slideshow, {}", if *runs { "start" } else { "stop" }, material_name(writer, *material))
        }
        Operation::PlaySound(name, repeats) => {
            format!("playsound, {}, {repeats}", words::title(name, "Sound"))
        }
        Operation::StopSound(name) => format!("stopsound, {}", words::title(name, "Sound")),
        Operation::Teleport(floor, eye) => {
            format!(
                "teleport, {}",
                point_in_space(FloorPoint::new(*floor, *eye).absolute(&writer.building.floors))
            )
        }
        Operation::GoToFloor(floor) => format!("gotofloor, {floor}"),
        _ => return None,
    })
}
