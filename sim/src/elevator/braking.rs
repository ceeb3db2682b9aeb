//! A stop that may end anywhere in the shaft.

use super::flight::{Flight, Motion};
use crate::units::{Acceleration, Metres, Seconds, Speed};

/// A car slows evenly to rest, and stays there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Braking {
    pub end: Seconds,
    /// Where it comes to rest.
    pub height: Metres,
    /// Upwards is positive.
    acceleration: f64,
}

impl Braking {
    /// Cuts a flight short. It brakes harder than `rate` if it would otherwise overrun the flight's end.
    pub fn of(flight: &Flight, now: Seconds, rate: Acceleration) -> Self {
        let Motion { height, velocity: Speed(velocity), .. } = flight.motion(now);
        let distance = (velocity * velocity / (2.0 * rate.0)).min((flight.to - height).0.abs());
        if distance < 1e-9 {
            return Self { end: now, height, acceleration: 0.0 };
        }
        let time = 2.0 * distance / velocity.abs();
        Self {
            end: now + Seconds(time),
            height: height + Metres(distance.copysign(velocity)),
            acceleration: -velocity / time,
        }
    }

    pub fn motion(&self, time: Seconds) -> Motion {
        let left = (self.end - time).0;
        if left <= 0.0 {
            return Motion { height: self.height, ..Motion::default() };
        }
        Motion {
            height: self.height + Metres(self.acceleration * left * left / 2.0),
            velocity: Speed(-self.acceleration * left),
            acceleration: Acceleration(self.acceleration),
        }
    }
}
