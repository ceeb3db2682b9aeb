//! The travel of a door, which can reverse part of the way.

use crate::building::FloorNumber;
use crate::units::Seconds;

/// The leaves on one side of a door set, while they are moved apart from the car's cycle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LooseDoor {
    pub deck: usize,
    pub door: usize,
    /// The floor, unless they are the car's own.
    pub landing: Option<FloorNumber>,
    pub motion: DoorMotion,
}

/// A door's latest movement. 0 is shut and 1 is fully open.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DoorMotion {
    from: f64,
    to: f64,
    start: Seconds,
    end: Seconds,
}

impl DoorMotion {
    /// Starts moving from wherever it is, and returns when it will get there.
    pub fn move_to(&mut self, to: f64, now: Seconds, full_travel: Seconds) -> Seconds {
        let from = self.progress(now);
        *self = Self { from, to, start: now, end: now + full_travel * (to - from).abs() };
        self.end
    }

    /// Stops where it is.
    pub fn halt(&mut self, now: Seconds) {
        self.move_to(self.progress(now), now, Seconds::ZERO);
    }

    pub fn is_shut(&self, now: Seconds) -> bool {
        self.to == 0.0 && now >= self.end
    }

    pub fn end(&self) -> Seconds {
        self.end
    }

    fn progress(&self, time: Seconds) -> f64 {
        if time >= self.end {
            return self.to;
        }
        self.from + (time - self.start) * (self.to - self.from) / (self.end - self.start)
    }

    /// How far open the leaves are. They ease in and out of their end positions.
    pub fn opening(&self, time: Seconds) -> f64 {
        let progress = self.progress(time);
        progress * progress * (3.0 - 2.0 * progress)
    }
}
