//! A car's daily energy, by the simplified method of Barney and Lorente (based on ISO 25745-2).

use super::spec::CarSpec;
use crate::units::{Metres, Seconds};

/// What a car does in a day, and what that costs it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct EnergyUse {
    /// Flights in a day.
    pub trips: f64,
    /// The mean flight, with the doors' opening, standing and closing.
    pub trip_time: Seconds,
    /// The mean flight as a share of the full rise.
    pub distance_share: f64,
    /// Watt-hours for the empty car to go to the top and back.
    pub cycle_wh: f64,
    /// The energy of the mean load against that of an empty car. Below 1 with a counterweight.
    pub load_factor: f64,
    /// Watts while it stands ready.
    pub idle_w: f64,
    /// Watts once it has gone to standby.
    pub standby_w: f64,
    /// The share of its standing time before standby.
    pub idle_share: f64,
}

impl EnergyUse {
    /// Watt-hours a day spent moving.
    pub fn running_wh(&self) -> f64 {
        self.load_factor * self.trips * self.cycle_wh * self.distance_share / 2.0
    }

    /// Watt-hours a day spent standing.
    pub fn standing_wh(&self) -> f64 {
        let hours = (24.0 - self.trips * self.trip_time.0 / 3600.0).max(0.0);
        hours * (self.idle_w * self.idle_share + self.standby_w * (1.0 - self.idle_share))
    }

    /// Watt-hours a day in all.
    pub fn daily_wh(&self) -> f64 {
        self.running_wh() + self.standing_wh()
    }

    /// A traction car that gives this many rides in a day, of this mean length.
    ///
    /// Alone, each rider needs two flights: one to fetch them and one to carry them. The busier the
    /// car, the more of its flights are shared, up to the number that fills its busy hours.
    pub fn of_rides(spec: &CarSpec, rides: f64, mean_distance: Metres) -> Self {
        // Most of a day's trips fall in its peaks. This length was fitted to whole days simulated.
        const BUSY_HOURS: Seconds = Seconds(6.0 * 3600.0);
        let unshared = 2.0 * rides;
        let busy = (spec.drive.time(mean_distance) + spec.door_cycle) * unshared / BUSY_HOURS;
        Self::of_flights(spec, unshared / (1.0 + busy), mean_distance)
    }

    /// A traction car, half counterweighted and without regeneration, making these flights in a day.
    pub fn of_flights(spec: &CarSpec, trips: f64, mean_distance: Metres) -> Self {
        const GRAVITY: f64 = 9.81;
        const EFFICIENCY: f64 = 0.75;
        let rated = (spec.car.load.0 * spec.car.decks.len() as f64).max(0.0);
        let rise = spec.rise().0.max(0.1);
        Self {
            trips,
            trip_time: spec.drive.time(mean_distance) + spec.door_cycle,
            distance_share: mean_distance.0 / rise,
            // The motor lifts the counterweight's excess one way of the cycle, and brakes it the other.
            cycle_wh: rated / 2.0 * GRAVITY * rise / EFFICIENCY / 3600.0,
            // Over a whole day most flights are nearly empty, however full the peaks are.
            load_factor: 0.89,
            idle_w: 500.0,
            standby_w: 120.0,
            idle_share: 0.42,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::elevator::flight_time;
    use crate::units::{Acceleration, Jerk, Metres, Speed};

    /// Both worked examples of Barney and Lorente (2013), at second hand.
    #[test]
    fn daily_energy_matches_the_published_examples() {
        let examples = [
            (
                [25.0, 2.5, 1.0, 1.25],
                [1500.0, 0.89, 170.0, 0.33, 500.0, 120.0, 0.42],
                [37_447.0, 4_229.0, 41_676.0],
            ),
            ([5.7, 0.6, 0.3, 0.5], [30.0, 1.05, 91.0, 0.44, 50.0, 31.0, 0.13], [631.0, 797.0, 1_428.0]),
        ];
        for ([trip, speed, acceleration, jerk], inputs, published) in examples {
            let mut day = EnergyUse::default();
            [
                day.trips,
                day.load_factor,
                day.cycle_wh,
                day.distance_share,
                day.idle_w,
                day.standby_w,
                day.idle_share,
            ] = inputs;
            day.trip_time = flight_time(Metres(trip), Speed(speed), Acceleration(acceleration), Jerk(jerk))
                + Seconds(8.0);
            for (ours, published) in
                [day.running_wh(), day.standing_wh(), day.daily_wh()].into_iter().zip(published)
            {
                assert!((ours - published).abs() < 1.0, "{ours} against {published}");
            }
        }
    }
}
