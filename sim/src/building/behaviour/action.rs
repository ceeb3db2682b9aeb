//! What controls and triggers do.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Effects;
use crate::building::references::replace;
use crate::building::{
    Building, CarId, Direction, Element, Filling, FloorNumber, Layer, MaterialId, Object, Reference,
    References, Relink, Shape, WellId,
};
use crate::units::Seconds;

record! {
    /// Actions that run together. A control or a trigger has one list for each of its positions.
    pub struct ActionList {
        optional {
            /// What users and scripts call it. It may be empty.
            name: String = String::new(),
            /// All of them run. Without any, nothing happens.
            actions: Vec<ControlAction> = Vec::new(),
        }
    }
}

/// An operation, and what it is done to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ControlAction {
    /// What it is done to.
    pub on: ActionTarget,
    /// What is done.
    pub does: Operation,
}

impl ControlAction {
    /// Makes one.
    pub fn new(on: ActionTarget, does: Operation) -> Self {
        Self { on, does }
    }

    /// Whether play carries it out. Cameras, and the materials of wells and layers, are only kept for an export.
    pub fn takes_effect(&self) -> bool {
        !matches!(self.on, ActionTarget::Camera(_) | ActionTarget::Map)
            && !matches!(
                (&self.on, &self.does),
                (ActionTarget::Well(_) | ActionTarget::Layer(_), Operation::ChangeMaterial(..))
            )
    }
}

impl References for ControlAction {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        let Self { on, does } = self;
        on.visit(visit);
        does.visit(visit);
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        let Self { on, does } = self;
        let has_target = match (on, &mut *does) {
            // A recall reaches the whole group, so its switch outlasts the car that it was wired to.
            (ActionTarget::Deck(car, deck), Operation::FireRecall(_))
                if links.deck(*car, *deck).is_none() =>
            {
                *deck = 0;
                replace(car, links.group_member(*car))
            }
            (
                on @ &mut ActionTarget::Deck(car, deck),
                Operation::Doors(DoorOperation { door: Some(door), .. }),
            ) => replace(door, links.door(car, deck, *door)) & on.relink(links),
            (on, _) => on.relink(links),
        };
        has_target & does.relink(links)
    }
}

/// What an action is done to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ActionTarget {
    /// The deck that the control rides in, or the call station of the landing that it belongs to.
    Own,
    /// A car's deck.
    Deck(CarId, usize),
    /// The call station of this car's group, on a floor.
    Station(CarId, FloorNumber),
    /// A floor, with its faces and its sounds.
    Floor(FloorNumber),
    /// A shaft or stairwell.
    Well(WellId),
    /// The exterior, the landscape or the neighbours.
    Layer(Layer),
    /// The whole building, its materials, and the walker.
    Building,
    /// The doors, escalators, walkways and lights of this name on a floor. A name lasts when a wall is
    /// split or a door is moved to another, which an id would not.
    OnFloor(FloorNumber, String),
    /// The lights of this name in a deck.
    InDeck(CarId, usize, String),
    /// The camera that draws on this material.
    Camera(MaterialId),
    /// The camera of the live map.
    Map,
}

impl ActionTarget {
    /// Whether the building has it. What is found by name can go missing, when it is renamed or deleted.
    pub fn is_in(&self, building: &Building) -> bool {
        let has_light = |effects: &Effects, name: &str| effects.lights.iter().any(|light| light.name == name);
        let mut exists = true;
        self.visit(&mut |reference| exists &= building.has(reference));
        exists
            && match self {
                Self::OnFloor(floor, name) => {
                    let is_it = |element: &Element, shape: &Shape| match shape {
                        Shape::Wall(wall) => wall.openings.iter().any(|opening| {
                            opening.is_on(*floor)
                                && matches!(&opening.filling, Filling::Door(door) if door.name == *name)
                        }),
                        shape => {
                            matches!(shape, Shape::Escalator(_) | Shape::Walkway(_)) && element.name == *name
                        }
                    };
                    building.floors.get(*floor).is_some_and(|floor| has_light(&floor.behaviour.effects, name))
                        || building
                            .all_shapes()
                            .any(|(element, shape)| element.on.includes(*floor) && is_it(element, shape))
                }
                Self::InDeck(car, deck, name) => building
                    .cars
                    .get(*car)
                    .is_some_and(|car| has_light(&car.decks[*deck].behaviour.effects, name)),
                Self::Camera(material) => building.cameras().any(|camera| camera.material == *material),
                _ => true,
            }
    }
}

impl References for ActionTarget {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        match self {
            Self::Own | Self::Layer(_) | Self::Building | Self::Map => {}
            Self::Deck(car, deck) | Self::InDeck(car, deck, _) => visit(Reference::Deck(*car, *deck)),
            Self::Station(car, floor) => {
                car.visit(visit);
                floor.visit(visit);
            }
            Self::Floor(floor) | Self::OnFloor(floor, _) => floor.visit(visit),
            Self::Well(well) => well.visit(visit),
            Self::Camera(material) => material.visit(visit),
        }
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        match self {
            Self::Own | Self::Layer(_) | Self::Building | Self::Map => true,
            Self::Deck(car, deck) | Self::InDeck(car, deck, _) => replace(car, links.deck(*car, *deck)),
            Self::Station(car, floor) => replace(car, links.group_member(*car)) & floor.relink(links),
            Self::Floor(floor) | Self::OnFloor(floor, _) => floor.relink(links),
            Self::Well(well) => well.relink(links),
            Self::Camera(material) => material.relink(links),
        }
    }
}

/// What an action does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Operation {
    /// Asks a car or a call station for a floor.
    SelectFloor(FloorNumber),
    /// Calls a car from a station, or drives a car by hand while it is held.
    Go(Direction),
    /// Presses a station's call button.
    Press(Direction),
    /// An operation that needs nothing more said.
    Simple(SimpleOperation),
    /// Switches a car's mode or equipment on or off.
    Set(CarSwitch, bool),
    /// Works a car's doors.
    Doors(DoorOperation),
    /// Fire service phase 1, for the car's whole group.
    FireRecall(FireRecall),
    /// Fire service phase 2.
    FireService(FireService),
    /// Creeps a car with this landing's door open, or stops it.
    HoistwayAccess(FloorNumber, Option<Direction>),
    /// Types a digit, a capital letter, `-` or `*` on a keypad.
    Type(char),
    /// Makes a door shut itself this long after it starts to open.
    AutoClose(Seconds),
    /// Shows the second material wherever the target shows the first.
    ChangeMaterial(MaterialId, MaterialId),
    /// Gives the first material the image of the second, everywhere.
    SetMaterial(MaterialId, MaterialId),
    /// Starts or stops a material's slideshow.
    Slideshow(MaterialId, bool),
    /// Plays the target's sounds of this name, in a loop or once.
    PlaySound(String, bool),
    /// Stops the target's sounds of this name.
    StopSound(String),
    /// Puts the walker's eye at a point, whose height is measured from a floor.
    Teleport(FloorNumber, DVec3),
    /// Takes the walker straight up or down to a floor.
    GoToFloor(FloorNumber),
}

variant_references!(Operation {
    SelectFloor(floor),
    Go(direction),
    Press(direction),
    Simple(operation),
    Set(switch, on),
    Doors(operation),
    FireRecall(position),
    FireService(position),
    HoistwayAccess(floor, direction),
    Type(key),
    AutoClose(delay),
    ChangeMaterial(old, new),
    SetMaterial(material, image),
    Slideshow(material, runs),
    PlaySound(name, repeats),
    StopSound(name),
    Teleport(floor, eye),
    GoToFloor(floor),
});

choice! {
    /// An operation with no parameter.
    #[non_exhaustive]
    pub enum SimpleOperation {
        CancelCall = "Cancel the last call",
        EmergencyStop = "Emergency stop",
        /// A car, until it is told to run; or an escalator or walkway.
        Stop = "Stop",
        Run = "Run",
        Alarm = "Ring the alarm",
        Relevel = "Return to the nearest floor",
        PeakOff = "Peak service off",
        Backspace = "Keypad backspace",
        Enter = "Keypad enter",
        Clear = "Keypad clear",
        Forward = "Run forwards",
        Reverse = "Run backwards",
        /// A door in a wall.
        Open = "Open",
        /// A door in a wall.
        Close = "Close",
        /// A light or a revolving door.
        On = "Switch on",
        /// A light or a revolving door.
        Off = "Switch off",
        /// A camera.
        Enable = "Enable",
        /// A camera.
        Disable = "Disable",
    }
}

choice! {
    /// Something of a car's that is on or off.
    #[non_exhaustive]
    pub enum CarSwitch {
        Independent = "Independent service",
        Inspection = "Inspection",
        UpPeak = "Up peak",
        DownPeak = "Down peak",
        AntiCrime = "Anti-crime stop",
        Fan = "Fan",
        Music = "Music",
        Interlocks = "Interlocks",
        Up = "Drive up",
        Down = "Drive down",
        InspectionUp = "Inspection up",
        InspectionDown = "Inspection down",
        InspectionGo = "Inspection go",
    }
}

choice! {
    /// A position of a phase 1 fire switch.
    pub enum FireRecall {
        Off = "Fire recall off",
        On = "Fire recall on",
        Bypass = "Fire recall bypass",
    }
}

choice! {
    /// A position of a phase 2 fire key.
    pub enum FireService {
        Off = "Fire service off",
        On = "Fire service on",
        Hold = "Fire service hold",
    }
}

choice! {
    /// What is done to a car's doors.
    #[non_exhaustive]
    pub enum DoorCommand {
        Open = "Open",
        Close = "Close",
        Hold = "Hold",
        Reset = "Restart the dwell of",
        Halt = "Halt",
        SensorBlocked = "Block the sensor of",
        SensorCleared = "Clear the sensor of",
        SensorOn = "Enable the sensor of",
        SensorOff = "Disable the sensor of",
    }
}

choice! {
    /// Which leaves of a door set move.
    pub enum DoorSide {
        Both = "doors",
        Car = "car door",
        Landing = "landing door",
    }
}

record! {
    /// An operation on a car's doors.
    #[derive(Copy)]
    pub struct DoorOperation {
        required {
            /// What is done.
            command: DoorCommand,
        }
        optional {
            /// An index into the deck's door sets. Without one, it is done to all.
            door: Option<usize> = None,
            /// Which leaves open or close.
            side: DoorSide = DoorSide::Both,
            /// Whether they are moved slowly by hand, even between floors.
            by_hand: bool = false,
            /// The one landing whose door it is, wherever the car stands. The action goes with that floor.
            landing: Landing = Landing::AtCar,
        }
    }
}

/// The landing whose door an operation moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Landing {
    /// The one where the car is.
    AtCar,
    /// The one on this floor.
    On(FloorNumber),
}

variant_references!(Landing { AtCar, On(floor) });

impl ControlAction {
    /// What it does, in words, such as `Car 2: Fire recall on`.
    pub fn describe(&self, building: &Building) -> String {
        let floor = |floor: &FloorNumber| building.floors.label(*floor);
        let material = |id: &MaterialId| building.materials.get(*id).map_or("", |material| &material.name);
        let on_off = |on: &bool| if *on { "on" } else { "off" };
        let does = match &self.does {
            Operation::SelectFloor(to) => format!("Go to floor {}", floor(to)),
            Operation::Go(direction) | Operation::Press(direction) => direction.to_string(),
            Operation::Simple(operation) => operation.to_string(),
            Operation::Set(switch, on) => format!("{switch} {}", on_off(on)),
            Operation::Doors(DoorOperation { command, door, side, by_hand, landing }) => {
                let door = door.map_or(String::new(), |door| format!(" of set {}", door.saturating_add(1)));
                let landing = if let Landing::On(at) = landing {
                    format!(" on floor {}", floor(at))
                } else {
                    String::new()
                };
                format!("{command} the {side}{door}{landing}{}", if *by_hand { " by hand" } else { "" })
            }
            Operation::FireRecall(position) => position.to_string(),
            Operation::FireService(position) => position.to_string(),
            Operation::HoistwayAccess(at, direction) => {
                let way = direction.map_or("off".into(), |direction| direction.label().to_lowercase());
                format!("Hoistway access {way} at floor {}", floor(at))
            }
            Operation::Type(key) => format!("Type {key}"),
            Operation::AutoClose(delay) => format!("Close after {} s", delay.0),
            Operation::ChangeMaterial(old, new) | Operation::SetMaterial(old, new) => {
                format!("Show {} for {}", material(new), material(old))
            }
            Operation::Slideshow(id, runs) => format!("Slideshow {} {}", material(id), on_off(runs)),
            Operation::PlaySound(name, _) => format!("Play {name}"),
            Operation::StopSound(name) => format!("Stop {name}"),
            Operation::Teleport(to, _) | Operation::GoToFloor(to) => {
                format!("Move the walker to floor {}", floor(to))
            }
        };
        let target = match &self.on {
            ActionTarget::Own | ActionTarget::Building => return does,
            ActionTarget::Deck(car, _) => building.name_of(Object::Car(*car)),
            ActionTarget::Station(car, at) => {
                format!("Call station of {} on floor {}", building.name_of(Object::Car(*car)), floor(at))
            }
            ActionTarget::Floor(at) => building.name_of(Object::Floor(*at)),
            ActionTarget::Well(well) => building.name_of(Object::Well(*well)),
            ActionTarget::Layer(layer) => layer.to_string(),
            ActionTarget::OnFloor(at, name) => format!("{name} on floor {}", floor(at)),
            ActionTarget::InDeck(car, _, name) => {
                format!("{name} in {}", building.name_of(Object::Car(*car)))
            }
            ActionTarget::Camera(id) => material(id).to_owned(),
            ActionTarget::Map => "Map".to_owned(),
        };
        format!("{target}: {does}")
    }
}
