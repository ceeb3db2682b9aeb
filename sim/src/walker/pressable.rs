//! What a walker can press.

use super::doors::DoorKey;
use super::space::Hit;
use crate::building::{Building, CarId, DoorKind, FloorNumber, Owner, Role, Shape};
use crate::traffic::{Action, ControlId};
use crate::units::Metres;

/// Something within reach that does something.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pressable {
    /// A button, and what the simulation should be told.
    Button(CarId, Action),
    /// A destination keypad on a landing, which has yet to be given a floor.
    Keypad(CarId, FloorNumber),
    /// A door in a wall.
    Door(DoorKey),
    /// A car's alarm bell.
    Alarm(CarId),
    /// Any other button or switch.
    Control(ControlId),
    /// A key that can be picked up.
    Key(ControlId),
}

impl Pressable {
    pub(super) fn at(hit: &Hit, building: &Building) -> Option<Self> {
        if let Some(door) = DoorKey::of(hit.piece, hit.floor, hit.surface) {
            return (door.kind() != DoorKind::Revolving).then_some(Self::Door(door));
        }
        if matches!(&hit.piece.element.shape, Shape::Fixture(fixture) if matches!(fixture.role, Role::Control(_)))
        {
            return Some(Self::Control(ControlId::of(hit.piece, hit.floor)));
        }
        let owner = hit.piece.element.owner;
        let car = owner.car()?;
        let floor = hit.floor.unwrap_or_else(|| building.floors.floor_at(Metres(hit.point.z)));
        let action = match (&hit.piece.element.shape, owner) {
            (Shape::Leaf(leaf), Owner::Car(_, deck) | Owner::Landing(_, deck)) => {
                let by_hand = building.cars.get(car)?.decks.get(deck)?.doors.get(leaf.door)?.manual;
                by_hand.then_some(Action::OpenDoors(car))?
            }
            (Shape::Fixture(fixture), _) => match (&fixture.role, owner) {
                (&Role::Call(direction), _) => Action::Call { car, floor, direction },
                (&Role::Floor(floor), Owner::Car(_, deck)) => Action::Floor { car, deck, floor },
                (&Role::Floor(to), _) => Action::Keypad { car, floor, to },
                (Role::OpenDoors, _) => Action::OpenDoors(car),
                (Role::CloseDoors, _) => Action::CloseDoors(car),
                (Role::Keypad, Owner::Landing(..)) => return Some(Self::Keypad(car, floor)),
                (Role::Alarm, _) => return Some(Self::Alarm(car)),
                _ => return None,
            },
            _ => return None,
        };
        Some(Self::Button(car, action))
    }
}
