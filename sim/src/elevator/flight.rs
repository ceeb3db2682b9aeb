//! Jerk-limited motion from rest to rest, in closed form.

use crate::building::Car;
use crate::units::{Acceleration, Jerk, Metres, Seconds, Speed};

/// The least time in which a car can travel this far from rest to rest.
///
/// It is infinite if a limit is not positive, since such a car never arrives.
///
/// ```
/// use hoistway_sim::elevator::flight_time;
/// use hoistway_sim::units::{Acceleration, Jerk, Metres, Seconds, Speed};
///
/// let time = flight_time(Metres(40.0), Speed(2.0), Acceleration(1.0), Jerk(1.0));
/// assert_eq!(time, Seconds(23.0));
/// ```
pub fn flight_time(distance: Metres, speed: Speed, acceleration: Acceleration, jerk: Jerk) -> Seconds {
    let drive = Drive::new(speed, acceleration, jerk);
    drive.map_or(Seconds(f64::INFINITY), |drive| drive.time(distance.abs()))
}

/// A car's limits, with the distances at which each comes into play. The fields are in SI units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Drive {
    speed: f64,
    acceleration: f64,
    jerk: f64,
    /// The time it takes to build up full acceleration.
    ramp: f64,
    /// What starting and stopping add to a flight that reaches full speed.
    overhead: f64,
    /// The shortest flight that reaches full acceleration.
    to_full_acceleration: f64,
    /// Reciprocals of speed and acceleration. Dispatchers ask for millions of flight times.
    inverse: (f64, f64),
}

impl Drive {
    /// Limits below this are taken for zero, which keeps every time finite.
    pub const LEAST: f64 = 1e-4;

    /// `None` if a car with these limits cannot move.
    pub fn new(speed: Speed, acceleration: Acceleration, jerk: Jerk) -> Option<Self> {
        let usable = |limit: f64| limit.is_finite() && limit >= Self::LEAST;
        let limits = [speed.0, acceleration.0, jerk.0];
        limits.into_iter().all(usable).then(|| Self::within(speed.0, acceleration.0, jerk.0))
    }

    /// A car's drives upwards and downwards.
    pub fn both_ways(car: &Car) -> Option<[Self; 2]> {
        let [up, down] =
            [car.speed, car.speed_down()].map(|speed| Self::new(speed, car.acceleration, car.jerk));
        Some([up?, down?])
    }

    /// A drive for a car that has nowhere to go.
    pub fn nominal() -> Self {
        Self::within(1.0, 1.0, 1.0)
    }

    fn within(speed: f64, acceleration: f64, jerk: f64) -> Self {
        let acceleration = acceleration.min((speed * jerk).sqrt());
        let ramp = acceleration / jerk;
        let overhead = speed / acceleration + ramp;
        let to_full_acceleration = 2.0 * acceleration * ramp * ramp;
        Self {
            speed,
            acceleration,
            jerk,
            ramp,
            overhead,
            to_full_acceleration,
            inverse: (1.0 / speed, 1.0 / acceleration),
        }
    }

    /// The time that this distance takes at full speed.
    pub fn time_at_speed(&self, distance: Metres) -> Seconds {
        Seconds(distance.0 / self.speed)
    }

    /// The same drive, held to this speed at most.
    pub fn slowed_to(&self, speed: Speed) -> Self {
        Self::within(self.speed.min(speed.0), self.acceleration, self.jerk)
    }

    /// The duration of a flight.
    #[inline]
    pub fn time(&self, Metres(distance): Metres) -> Seconds {
        Seconds(if distance >= self.speed * self.overhead {
            distance * self.inverse.0 + self.overhead
        } else if distance >= self.to_full_acceleration {
            self.ramp + (4.0 * distance * self.inverse.1 + self.ramp * self.ramp).sqrt()
        } else {
            (32.0 * distance / self.jerk).cbrt()
        })
    }

    /// How long the last of a long flight takes. A distance that is further than it needs to brake counts as that.
    pub fn time_to_stop_from(&self, distance: Metres) -> Seconds {
        let profile = self.profile(Metres(2.0 * self.speed * self.overhead));
        let (mut short, mut long) = (0.0, self.overhead);
        for _ in 0..40 {
            let time = f64::midpoint(short, long);
            *(if profile.first_half(time).height < distance { &mut short } else { &mut long }) = time;
        }
        Seconds(short)
    }

    fn profile(&self, distance: Metres) -> Profile {
        let duration = self.time(distance).0;
        let speeding_up = self.overhead.min(duration / 2.0);
        Profile { jerk: self.jerk, ramp: self.ramp.min(duration / 4.0), speeding_up, duration }
    }

    /// How long a flight of this length moves exactly as every longer one does.
    fn shared_time(&self, distance: Metres) -> Seconds {
        let profile = self.profile(distance);
        if distance.0 >= self.speed * self.overhead {
            Seconds(profile.duration - profile.speeding_up)
        } else {
            Seconds(profile.speeding_up - profile.ramp)
        }
    }
}

/// The phases of one flight. Braking mirrors speeding up.
struct Profile {
    jerk: f64,
    ramp: f64,
    speeding_up: f64,
    duration: f64,
}

impl Profile {
    /// The motion at a time in the first half of the flight.
    fn first_half(&self, time: f64) -> Motion {
        let steady = (self.speeding_up - 2.0 * self.ramp).max(0.0);
        let phases = [(self.ramp, self.jerk), (steady, 0.0), (self.ramp, -self.jerk), (f64::INFINITY, 0.0)];
        let (mut height, mut velocity, mut acceleration, mut left) = (0.0, 0.0, 0.0, time);
        for (length, jerk) in phases {
            let step = left.min(length);
            height += step * (velocity + step * (acceleration / 2.0 + step * jerk / 6.0));
            velocity += step * (acceleration + step * jerk / 2.0);
            acceleration += step * jerk;
            left -= step;
        }
        Motion { height: Metres(height), velocity: Speed(velocity), acceleration: Acceleration(acceleration) }
    }
}

/// Where a car is and how it is moving, with up positive.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    pub height: Metres,
    pub velocity: Speed,
    pub acceleration: Acceleration,
}

/// One movement between two heights.
///
/// Flights from the same start coincide until the shorter one must begin to stop. Until then `to`
/// can be changed with no jolt, which is all that taking a new stop in mid-flight needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flight {
    pub drive: Drive,
    pub start: Seconds,
    pub from: Metres,
    pub to: Metres,
}

impl Flight {
    pub fn end(&self) -> Seconds {
        self.arrival_at(self.to)
    }

    /// How long it slows down for.
    pub fn braking_time(&self) -> Seconds {
        Seconds(self.drive.profile((self.to - self.from).abs()).speeding_up)
    }

    /// When it would end if it were bound for this height.
    pub fn arrival_at(&self, height: Metres) -> Seconds {
        self.start + self.drive.time((height - self.from).abs())
    }

    /// The last instant at which it can choose between stopping at this height and passing it.
    pub fn last_chance(&self, height: Metres) -> Seconds {
        self.start + self.drive.shared_time((height - self.from).abs())
    }

    pub fn motion(&self, time: Seconds) -> Motion {
        let (profile, elapsed) = (self.drive.profile((self.to - self.from).abs()), (time - self.start).0);
        if elapsed <= 0.0 || time >= self.start + Seconds(profile.duration) {
            return Motion { height: if elapsed <= 0.0 { self.from } else { self.to }, ..Motion::default() };
        }
        let sign = (self.to - self.from).0.signum();
        let braking = elapsed > profile.duration / 2.0;
        let half = profile.first_half(if braking { profile.duration - elapsed } else { elapsed });
        let (end, mirror) = if braking { (self.to, -sign) } else { (self.from, sign) };
        Motion {
            height: end + half.height * mirror,
            velocity: half.velocity * sign,
            acceleration: half.acceleration * mirror,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    fn random_flight(random: &mut Pcg64) -> Flight {
        let mut between = |low: f64, high: f64| random.random_range(low.ln()..high.ln()).exp();
        let drive = Drive::within(between(0.2, 12.0), between(0.2, 2.0), between(0.1, 20.0));
        Flight { drive, start: Seconds(5.0), from: Metres(3.0), to: Metres(3.0 + between(0.05, 400.0)) }
    }

    #[test]
    fn flight_times_match_the_three_closed_forms() {
        let time = |d, v, a, j| flight_time(Metres(d), Speed(v), Acceleration(a), Jerk(j)).0;
        let reaches_speed = 30.0 / 2.5 + 2.5 / 0.8 + 0.8 / 1.2;
        let reaches_acceleration = 0.8 / 1.2 + (4.0 * 4.0 / 0.8 + 0.8 * 0.8 / (1.2 * 1.2_f64)).sqrt();
        let reaches_neither = (32.0 * 0.5 / 1.2_f64).cbrt();
        assert!((time(30.0, 2.5, 0.8, 1.2) - reaches_speed).abs() < 1e-12);
        assert!((time(4.0, 2.5, 0.8, 1.2) - reaches_acceleration).abs() < 1e-12);
        assert!((time(0.5, 2.5, 0.8, 1.2) - reaches_neither).abs() < 1e-12);
        // A slow car never reaches its stated acceleration, only the root of speed times jerk.
        assert!((time(10.0, 0.25, 2.0, 1.0) - 41.0).abs() < 1e-12);
        assert_eq!(time(10.0, 0.0, 1.0, 1.0), f64::INFINITY);
    }

    #[test]
    fn motion_is_smooth_and_within_the_limits() {
        let mut random = Pcg64::seed_from_u64(1);
        for _ in 0..300 {
            let flight = random_flight(&mut random);
            let (drive, step) = (flight.drive, (flight.end() - flight.start).0 / 400.0);
            for index in -1..=400 {
                let time = flight.start + Seconds(f64::from(index) * step);
                let (now, next) = (flight.motion(time), flight.motion(time + Seconds(step)));
                assert!((-1e-9..=drive.speed + 1e-9).contains(&now.velocity.0));
                assert!((next.velocity - now.velocity).0.abs() <= drive.acceleration * step + 1e-9);
                assert!((next.acceleration - now.acceleration).0.abs() <= drive.jerk * step + 1e-9);
                let expected = (now.velocity + next.velocity).0 / 2.0 * step;
                assert!(
                    ((next.height - now.height).0 - expected).abs()
                        <= drive.jerk * step.powi(3) / 12.0 + 1e-9
                );
            }
        }
    }

    #[test]
    fn a_nearer_stop_can_be_taken_until_its_last_chance_and_no_later() {
        let mut random = Pcg64::seed_from_u64(2);
        for _ in 0..300 {
            let long = random_flight(&mut random);
            let short =
                Flight { to: long.from + (long.to - long.from) * random.random_range(0.1..0.7), ..long };
            let chance = long.last_chance(short.to);
            let (a, b) = (long.motion(chance), short.motion(chance));
            assert!((a.height - b.height).0.abs() < 1e-9 && (a.velocity - b.velocity).0.abs() < 1e-9);
            assert!((a.acceleration - b.acceleration).0.abs() < 1e-9);
            assert!(
                long.motion(chance + Seconds(0.01)).acceleration
                    > short.motion(chance + Seconds(0.01)).acceleration
            );
        }
    }
}
