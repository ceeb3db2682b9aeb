//! The room that a car needs in its shaft, as planning figures.
//!
//! They are typical of makers' planning guides for traction elevators. They reserve space early in a
//! design, and do not replace the figures of the maker who is chosen.

use super::car::Car;
use crate::units::{Kilograms, Metres, Speed};

/// What a car needs of its shaft, by its speed and load.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShaftSpace {
    /// The depth below the lowest floor that it travels to.
    pub pit: Metres,
    /// From the highest floor that it travels to, to the underside of the shaft's lid.
    pub headroom: Metres,
    /// The clear height of a machine room, unless the machine fits in the shaft.
    pub machine_room: Option<Metres>,
    /// From the inside of the cab to the shaft's wall or the next car's space, on each side.
    pub beside: Metres,
    /// The same on the side that has the counterweight.
    pub counterweight: Metres,
}

/// Speeds up to, in metres per second; the pit; and the room above the cab's ceiling.
const BY_SPEED: [(f64, f64, f64); 10] = [
    (1.0, 1.2, 1.3),
    (1.6, 1.5, 1.6),
    (2.0, 1.8, 2.0),
    (2.5, 2.2, 2.6),
    (3.5, 3.2, 3.1),
    (5.0, 3.8, 3.3),
    (6.0, 4.0, 3.8),
    (7.0, 4.8, 4.4),
    (8.0, 5.5, 5.1),
    (f64::INFINITY, 6.5, 6.1),
];
/// A heavier car has a deeper frame, which adds this to its pit and its headroom.
const HEAVY: (Kilograms, Metres) = (Kilograms(1600.0), Metres(0.2));
/// The fastest and heaviest car whose machine fits in the shaft.
const WITHOUT_MACHINE_ROOM: (Speed, Kilograms) = (Speed(2.5), Kilograms(2500.0));
/// What one person is taken to weigh when a car is rated.
pub(crate) const PERSON: Kilograms = Kilograms(75.0);

impl Car {
    /// The planning figures for its shaft.
    pub fn shaft_space(&self) -> ShaftSpace {
        let [.., fastest] = BY_SPEED;
        let (_, pit, above_cab) = BY_SPEED.into_iter().find(|row| self.speed.0 <= row.0).unwrap_or(fastest);
        let load = self.load * self.decks.len() as f64;
        let frame = if load > HEAVY.0 { HEAVY.1 } else { Metres::ZERO };
        let (most_speed, most_load) = WITHOUT_MACHINE_ROOM;
        let needs_room = self.speed > most_speed || load > most_load || self.decks.len() > 1;
        ShaftSpace {
            pit: (Metres(pit) + frame).tidy(),
            headroom: (self.cab_height + Metres(above_cab) + frame).tidy(),
            machine_room: needs_room.then_some(Metres(if self.speed.0 > 6.0 { 3.5 } else { 2.8 })),
            beside: Metres(if self.speed > most_speed { 0.3 } else { 0.2 }),
            counterweight: Metres(if self.speed > most_speed { 0.5 } else { 0.4 }),
        }
    }

    /// The most people that its rated load allows on each deck.
    pub(crate) fn rated_persons(&self) -> u32 {
        (self.load / PERSON) as u32
    }
}
