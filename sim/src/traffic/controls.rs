//! What the user has done to a building's switches, locks and keys, and what followed outside the cars.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::pace::Pace;
use crate::building::behaviour::{ActionTarget, EffectHolder, KeyId, Lock, LockedFrom, MaterialAnimation};
use crate::building::{Conveyor, DoorAddress, Element, FloorNumber, MaterialId, Object, Owner, Shape};
use crate::geometry::Piece;
use crate::units::{Metres, Seconds, Speed};

/// Names one button, switch, trigger, door or key on one floor. It holds until the building is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ControlId {
    /// A hash, since a derived button has no id of its own and an event has to stay small.
    pub(super) key: u64,
    pub(super) floor: Option<FloorNumber>,
}

impl ControlId {
    /// The fixture or the key that a piece is.
    pub fn of(piece: &Piece, floor: Option<FloorNumber>) -> Self {
        Self::of_element(piece.object, piece.part.map(|(_, index)| index), &piece.element).on(floor)
    }

    /// `part` is its index in a component.
    pub(crate) fn of_element(object: Object, part: Option<usize>, element: &Element) -> Self {
        let place = match &element.shape {
            Shape::Fixture(it) => [it.at.x, it.at.y, it.level.offset().0, it.facing.0],
            _ => [0.0; 4],
        };
        Self::hashed(("element", object, part, element.owner, place.map(f64::to_bits)))
    }

    pub(crate) fn of_door(wall: Object, part: Option<usize>, opening: usize) -> Self {
        Self::hashed(("door", wall, part, opening))
    }

    pub(crate) fn of_door_at(address: DoorAddress, floor: FloorNumber) -> Self {
        Self::of_door(Object::Element(address.element), address.part, address.opening).on(Some(floor))
    }

    pub(crate) fn of_trigger(holder: EffectHolder, index: usize) -> Self {
        Self::hashed(("trigger", holder, index))
    }

    pub(crate) fn on(self, floor: Option<FloorNumber>) -> Self {
        Self { floor, ..self }
    }

    fn hashed(name: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        Self { key: hasher.finish(), floor: None }
    }
}

/// Something that an action asks of the walker, or of the doors in walls, which the walker moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WalkerOrder {
    PutEyeAt(DVec3),
    GoToFloor(FloorNumber),
    Door { address: DoorAddress, floor: FloorNumber, order: DoorOrder },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DoorOrder {
    Open(bool),
    /// For a revolving door.
    Turn(bool),
    CloseAfter(Seconds),
}

/// A keypad: in a deck, or on a floor at the landing of a car's lowest deck.
pub(super) type KeypadPlace = (Owner, Option<FloorNumber>);

/// The state of everything that controls work, other than cars. What it does not list is as the building has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    pub(super) positions: BTreeMap<ControlId, usize>,
    pub(super) locks: BTreeMap<ControlId, LockedFrom>,
    pub(super) taken: BTreeSet<ControlId>,
    pub(super) keys: BTreeSet<KeyId>,
    /// With the time at which it is sent.
    pub(super) typed: BTreeMap<KeypadPlace, (String, Seconds)>,
    /// Where, the material that the building has there, and the one that is shown.
    pub(super) materials: Vec<(ActionTarget, MaterialId, MaterialId)>,
    pub(super) repeating: BTreeMap<(EffectHolder, usize), bool>,
    /// In metres a second.
    pub(super) conveyors: BTreeMap<(Object, FloorNumber), Pace>,
    pub(super) slideshows: BTreeMap<MaterialId, Pace>,
    pub(super) lights_off: BTreeSet<(EffectHolder, usize)>,
    /// All so far, in order.
    pub(crate) orders: Vec<WalkerOrder>,
}

impl Controls {
    /// The position of a control that starts in `start`.
    pub fn position(&self, control: ControlId, start: u16) -> usize {
        self.positions.get(&control).copied().unwrap_or(start.into())
    }

    /// Whether a door or control with this lock is locked, for someone on one side of it.
    pub fn is_locked(&self, control: ControlId, lock: Option<Lock>, side: LockedFrom) -> bool {
        let from = lock.map(|lock| self.locks.get(&control).copied().unwrap_or(lock.from));
        from.is_some_and(|from| {
            from != LockedFrom::Neither && (from == side || [from, side].contains(&LockedFrom::Both))
        })
    }

    /// Whether the user can turn a lock: it needs no key, or they have picked its key up.
    pub fn can_turn(&self, lock: Lock) -> bool {
        lock.key.is_none_or(|key| self.keys.contains(&key))
    }

    /// Whether a key has been picked up, and so is no longer to be seen.
    pub fn is_taken(&self, key: ControlId) -> bool {
        self.taken.contains(&key)
    }

    /// What has been typed and not yet sent, on the keypad of a deck or of a landing on a floor.
    pub fn typed(&self, owner: Owner, floor: Option<FloorNumber>) -> Option<&str> {
        let place =
            if let Owner::Landing(car, _) = owner { (Owner::Landing(car, 0), floor) } else { (owner, None) };
        self.typed.get(&place).map(|(text, _)| text.as_str())
    }

    /// The materials of a floor, a deck or the whole building that are replaced, each with its replacement.
    pub fn replaced_materials(
        &self,
        within: &ActionTarget,
    ) -> impl Iterator<Item = (MaterialId, MaterialId)> {
        self.materials.iter().filter(move |(on, ..)| on == within).map(|&(_, own, shown)| (own, shown))
    }

    /// The speed of an escalator or a walkway on a floor, and how far its steps have gone by a time.
    pub fn conveyor(
        &self,
        object: Object,
        floor: FloorNumber,
        drawn: &Conveyor,
        time: Seconds,
    ) -> (Speed, Metres) {
        let pace = self.conveyors.get(&(object, floor)).copied().unwrap_or(Pace::steady(drawn.speed.0));
        (Speed(pace.rate), Metres(pace.gone_by(time)))
    }

    /// How long the frames of a material have run by a time.
    pub fn time_shown(&self, material: MaterialId, animation: &MaterialAnimation, time: Seconds) -> Seconds {
        let pace = self.slideshows.get(&material).copied().unwrap_or(Pace::steady(animation.starting_rate()));
        Seconds(pace.gone_by(time))
    }

    /// Whether one of a holder's lights is on.
    pub fn is_lit(&self, holder: EffectHolder, light: usize) -> bool {
        !self.lights_off.contains(&(holder, light))
    }

    /// Whether one of a holder's sounds is repeating, if an action has said.
    pub fn repeats(&self, holder: EffectHolder, sound: usize) -> Option<bool> {
        self.repeating.get(&(holder, sound)).copied()
    }
}
