//! Who travels where and when, drawn from the floors' populations.

use rand::distr::Distribution;
use rand::{RngExt, SeedableRng};
use rand_distr::Exp1;
use rand_pcg::Pcg64;

use super::statistics::FIVE_MINUTES;
use crate::building::{Building, FloorNumber, Pattern, Use};
use crate::people::entrance_floors;
use crate::units::Seconds;

/// The hour at which [`Pattern::Day`] begins.
pub(super) const DAY_BEGINS: f64 = 7.0;

/// One person's trip from floor to floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passenger {
    /// When they set out.
    pub time: Seconds,
    /// Where from.
    pub from: FloorNumber,
    /// Where to.
    pub to: FloorNumber,
}

impl Passenger {
    /// Someone who sets out at this time.
    pub fn new(time: Seconds, from: FloorNumber, to: FloorNumber) -> Self {
        Self { time, from, to }
    }
}

#[derive(Clone, Copy)]
enum Flow {
    Incoming,
    Outgoing,
    Interfloor,
}

/// A peak of the day: its flow, trips per person, and the middle and spread of its bell in hours.
struct Peak(Flow, f64, f64, f64);

const OFFICE_DAY: &[Peak] = &[
    Peak(Flow::Incoming, 1.0, 8.75, 0.28),
    Peak(Flow::Outgoing, 0.6, 12.35, 0.35),
    Peak(Flow::Incoming, 0.6, 13.1, 0.35),
    Peak(Flow::Outgoing, 1.0, 17.4, 0.33),
    Peak(Flow::Interfloor, 0.6, 13.0, 2.5),
];

const HOME_DAY: &[Peak] = &[
    Peak(Flow::Outgoing, 0.8, 8.1, 0.4),
    Peak(Flow::Outgoing, 0.7, 13.0, 2.5),
    Peak(Flow::Incoming, 0.7, 13.5, 2.5),
    Peak(Flow::Incoming, 0.8, 17.8, 0.5),
    Peak(Flow::Interfloor, 0.1, 13.0, 2.5),
];

fn day_of(usage: Use) -> &'static [Peak] {
    if matches!(usage, Use::Hotel | Use::Residential) { HOME_DAY } else { OFFICE_DAY }
}

/// The trips that one person makes in an ordinary day.
pub(super) fn trips_per_day(usage: Use) -> f64 {
    day_of(usage).iter().map(|peak| peak.1).sum()
}

/// The incoming, outgoing and interfloor flows at a time, in no particular unit.
fn flows(pattern: Pattern, usage: Use, time: f64) -> [f64; 3] {
    match pattern {
        Pattern::UpPeak => [1.0, 0.0, 0.0],
        Pattern::Morning => [0.85, 0.10, 0.05],
        Pattern::Lunch => [0.45, 0.45, 0.10],
        Pattern::DownPeak => [0.0, 1.0, 0.0],
        Pattern::TwoWay => [0.5, 0.5, 0.0],
        Pattern::Day => {
            let (hour, mut flows) = ((DAY_BEGINS + time / 3600.0) % 24.0, [0.0; 3]);
            for &Peak(flow, trips, middle, spread) in day_of(usage) {
                flows[flow as usize] += trips / spread * (-((hour - middle) / spread).powi(2) / 2.0).exp();
            }
            flows
        }
    }
}

/// Floors to draw from, each as likely as its weight. They are in order, with the running total of weights.
struct WeightedFloors(Vec<(FloorNumber, f64)>);

impl WeightedFloors {
    fn new(weights: impl Iterator<Item = (FloorNumber, f64)>) -> Self {
        let running = weights.filter(|(_, weight)| *weight > 0.0).scan(0.0, |sum, (floor, weight)| {
            *sum += weight;
            Some((floor, *sum))
        });
        Self(running.collect())
    }

    fn total(&self) -> f64 {
        self.0.last().map_or(0.0, |(_, sum)| *sum)
    }

    /// Draws any floor but one, if there is another.
    fn draw(&self, except: Option<FloorNumber>, random: &mut Pcg64) -> Option<FloorNumber> {
        let skipped = except.and_then(|floor| self.0.binary_search_by_key(&floor, |entry| entry.0).ok());
        let (start, end) = skipped.map_or((0.0, 0.0), |index| {
            (index.checked_sub(1).map_or(0.0, |before| self.0[before].1), self.0[index].1)
        });
        let drawn = random.random::<f64>() * (self.total() - (end - start));
        let drawn = if drawn >= start { drawn - start + end } else { drawn };
        self.0.get(self.0.partition_point(|(_, sum)| *sum <= drawn)).map(|(floor, _)| *floor)
    }
}

/// The traffic that a building's people make.
pub(super) struct Demand {
    entrances: WeightedFloors,
    homes: WeightedFloors,
    pattern: Pattern,
    usage: Use,
    /// People a second at the busiest time.
    peak_rate: f64,
    /// The sum of the flows then.
    peak_flow: f64,
}

impl Demand {
    pub fn new(building: &Building, pattern: Pattern, percent: f64) -> Self {
        let floors = &building.floors;
        let share = |floor| floors.get(floor).map(|floor| floor.entrance_share).filter(|&share| share > 0.0);
        let entrances = entrance_floors(building);
        let entrances =
            WeightedFloors::new(entrances.iter().map(|floor| (floor, share(floor).unwrap_or(1.0))));
        // Those who belong on the only entrance floor never need to leave it.
        let stays = |floor: FloorNumber| matches!(entrances.0[..], [(only, _)] if only == floor);
        let populations = building.populations().into_iter().filter(|(floor, _)| !stays(*floor));
        let homes = WeightedFloors::new(populations.map(|(floor, people)| (floor, f64::from(people))));
        let usage = building.settings.usage;
        let by_minute = (0..24 * 60).map(|minute| flows(pattern, usage, f64::from(minute * 60)).iter().sum());
        let peak_flow = by_minute.fold(0.0, f64::max);
        Self {
            peak_rate: homes.total() * percent / 100.0 / FIVE_MINUTES,
            entrances,
            homes,
            pattern,
            usage,
            peak_flow,
        }
    }

    pub fn population(&self) -> f64 {
        self.homes.total()
    }

    /// The people that a period will bring, on average.
    pub fn expected(&self, Seconds(duration): Seconds) -> f64 {
        const SAMPLES: u32 = 1000;
        let at = |sample| flows(self.pattern, self.usage, duration * f64::from(sample) / f64::from(SAMPLES));
        let mean_flow = (0..SAMPLES).flat_map(at).sum::<f64>() / f64::from(SAMPLES);
        self.peak_rate * duration * mean_flow / self.peak_flow
    }

    /// Poisson arrivals, in order of time.
    pub fn draw(&self, Seconds(duration): Seconds, seed: u64) -> Vec<Passenger> {
        let mut random = Pcg64::seed_from_u64(seed);
        let (mut passengers, mut time) = (Vec::new(), 0.0);
        loop {
            let gap: f64 = Exp1.sample(&mut random);
            time += gap / self.peak_rate;
            if self.peak_rate <= 0.0 || time >= duration {
                return passengers;
            }
            // Arrivals are drawn at the peak rate, and thinned to the rate of the moment.
            let [incoming, outgoing, interfloor] = flows(self.pattern, self.usage, time);
            let drawn = random.random::<f64>() * self.peak_flow;
            let flow = match drawn {
                _ if drawn < incoming => Flow::Incoming,
                _ if drawn < incoming + outgoing => Flow::Outgoing,
                _ if drawn < incoming + outgoing + interfloor => Flow::Interfloor,
                _ => continue,
            };
            passengers.extend(
                self.trip(flow, &mut random).map(|(from, to)| Passenger::new(Seconds(time), from, to)),
            );
        }
    }

    fn trip(&self, flow: Flow, random: &mut Pcg64) -> Option<(FloorNumber, FloorNumber)> {
        let home = self.homes.draw(None, random)?;
        let others = if matches!(flow, Flow::Interfloor) && self.homes.0.len() > 1 {
            &self.homes
        } else {
            &self.entrances
        };
        let other = others.draw(Some(home), random)?;
        Some(if matches!(flow, Flow::Incoming) { (other, home) } else { (home, other) })
    }
}
