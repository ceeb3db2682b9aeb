//! How fast crowds move, by the hydraulic model of the SFPE Handbook. Densities are people per m².

use crate::building::DoorKind;
use crate::units::{Metres, Speed};

/// Below this density nobody is slowed.
const FREE_DENSITY: f64 = 0.54;
/// The density at which a crowd passes the most people.
pub(crate) const BEST_DENSITY: f64 = 1.88;
/// People wait outside a space that is this dense.
pub(crate) const FULL_DENSITY: f64 = 2.5;
/// The formula stops a crowd dead at 3.8 people per m². Real ones shuffle on.
const SHUFFLE: Speed = Speed(0.15);
/// What nobody uses of a clear width, on both sides together.
const BOUNDARY: Metres = Metres(0.3);

/// People a second.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Flow(pub f64);

/// What people move on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    /// A floor or a ramp.
    Level,
    Stair,
    /// An escalator or a walkway that is running.
    Belt,
}

impl Surface {
    fn speed_constant(self) -> f64 {
        if self == Self::Stair { 1.08 } else { 1.40 }
    }

    /// The speed of a crowd, if it is dense enough to slow anyone.
    pub fn crowd_speed(self, density: f64) -> Option<Speed> {
        (self != Self::Belt && density > FREE_DENSITY)
            .then(|| Speed(self.speed_constant() * (1.0 - 0.266 * density)).max(SHUFFLE))
    }

    /// The most people that a clear width passes.
    pub fn flow(self, width: Metres) -> Flow {
        let per_metre = if self == Self::Stair { 1.01 } else { 1.32 };
        Flow(per_metre * (width - BOUNDARY).0.max(0.2))
    }
}

impl Flow {
    pub fn of_door(kind: Option<DoorKind>, width: Metres) -> Self {
        match kind {
            Some(DoorKind::Turnstile) => Self(f64::from(DoorKind::turnstile_lanes(width)) * 25.0 / 60.0),
            Some(DoorKind::Revolving) => Self(width.0 * 20.0 / 60.0),
            Some(DoorKind::Swing | DoorKind::Sliding) | None => Surface::Level.flow(width),
        }
    }

    /// A belt 1 m wide at 0.5 m/s carries 6,000 people an hour.
    pub fn of_belt(width: Metres, speed: Speed) -> Self {
        Self((width.0 * speed.0.abs() * 10.0 / 3.0).max(0.1))
    }
}

choice! {
    /// Fruin's level of service for a walkway, from free movement to a crush.
    pub enum CrowdLevel {
        A = "A",
        B = "B",
        C = "C",
        D = "D",
        E = "E",
        F = "F",
    }
}

impl CrowdLevel {
    /// The level at this many people per m².
    pub fn of(density: f64) -> Self {
        const LEAST_AREAS: [f64; 5] = [3.25, 2.32, 1.39, 0.93, 0.46];
        Self::ALL[LEAST_AREAS.iter().filter(|&&area| density * area > 1.0).count()]
    }
}
