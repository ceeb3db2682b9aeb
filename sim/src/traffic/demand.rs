//! Who travels where and when, drawn at random from the people of each use.

use rand::distr::Distribution;
use rand::{RngExt, SeedableRng};
use rand_distr::{Exp1, Poisson};
use rand_pcg::Pcg64;

use super::day::{self, Flow};
use super::error::{TrafficError, limits};
use super::occupants::{Occupants, occupants};
use super::passenger::Passenger;
use super::statistics::FIVE_MINUTES;
use crate::building::{Building, Criterion, FloorNumber, Pattern, Use, UseTraffic};
use crate::units::Seconds;

/// Floors to draw from, each as likely as its weight. They are in order, with the running total of weights.
struct WeightedFloors(Vec<(FloorNumber, f64)>);

impl WeightedFloors {
    fn new(weights: &[(FloorNumber, f64)]) -> Self {
        let running =
            weights.iter().filter(|(_, weight)| *weight > 0.0).scan(0.0, |sum, &(floor, weight)| {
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
pub(crate) struct Demand(Vec<UseDemand>);

impl Demand {
    /// The lead use follows this pattern at this percentage. At the times of day that the criteria
    /// cover, the others keep to their own traffic, scaled alike. Any other pattern is for everyone.
    pub fn of_pattern(building: &Building, pattern: Pattern, percent: f64) -> Result<Self, TrafficError> {
        let all = occupants(building);
        let Some(lead) = all.first() else { return Ok(Self(Vec::new())) };
        let in_pattern = |it: &Occupants| it.criteria.iter().copied().find(|own| own.pattern == pattern);
        let design = in_pattern(lead).unwrap_or(lead.criteria[0]).demand;
        let scale = if design > 0.0 { percent / design } else { 1.0 };
        let each_its_own = in_pattern(lead).is_some() || matches!(pattern, Pattern::Morning | Pattern::Lunch);
        let traffic = |it: &Occupants| {
            let own = in_pattern(it).unwrap_or(it.criteria[0]);
            let asked =
                Criterion { pattern, demand: percent, mix: in_pattern(it).and_then(|it| it.mix), ..own };
            match pattern {
                _ if it.usage == lead.usage => asked,
                Pattern::Day => Criterion { demand: own.demand * scale, ..asked },
                _ if each_its_own => Criterion { demand: own.demand * scale, ..own },
                _ => asked,
            }
        };
        Self::of_criteria(building, all.iter().map(|it| (it, traffic(it))))
    }

    /// Each use makes the traffic of one criterion.
    pub fn of_criteria<'a>(
        building: &Building,
        uses: impl Iterator<Item = (&'a Occupants, Criterion)>,
    ) -> Result<Self, TrafficError> {
        uses.map(|(it, criterion)| UseDemand::new(building, it, criterion))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// The people that a period will bring, on average.
    pub fn expected(&self, duration: Seconds) -> f64 {
        self.0.iter().map(|it| it.expected(duration)).sum()
    }

    /// Poisson arrivals, in order of time.
    pub fn draw(&self, duration: Seconds, seed: u64) -> Result<Vec<Passenger>, TrafficError> {
        if self.expected(duration) > limits::PASSENGERS as f64 {
            return Err(TrafficError::TooManyPassengers(limits::PASSENGERS));
        }
        let mut passengers = Vec::new();
        for (index, it) in self.0.iter().enumerate() {
            // Each use has its own stream, so a change to one leaves the others' people as they were.
            let stream = if index == 0 { 0 } else { (it.usage as u64 + 1) << 48 };
            it.draw(duration, &mut Pcg64::seed_from_u64(seed ^ stream), &mut passengers);
        }
        passengers.sort_by(|a, b| a.time.0.total_cmp(&b.time.0));
        Ok(passengers)
    }
}

/// The traffic of one use.
struct UseDemand {
    usage: Use,
    homes: WeightedFloors,
    entrances: WeightedFloors,
    restaurants: WeightedFloors,
    dining_share: f64,
    pattern: Pattern,
    /// The incoming, outgoing and interfloor shares, unless they follow the time of day.
    steady_flows: Option<[f64; 3]>,
    people: UseTraffic,
    /// People a second at the busiest time.
    peak_rate: f64,
    /// The sum of the flows then.
    peak_flow: f64,
}

impl UseDemand {
    fn new(building: &Building, occupants: &Occupants, criterion: Criterion) -> Result<Self, TrafficError> {
        let usage = occupants.usage;
        let people = building.settings.uses.get(&usage).cloned().unwrap_or_default();
        let mix = criterion.pattern.mix().map(|usual| criterion.mix.unwrap_or(usual));
        let parts = mix.map(|mix| [mix.incoming, mix.outgoing, mix.interfloor]);
        check_settings(usage, &people, parts)?;
        if !(criterion.demand.is_finite() && criterion.demand >= 0.0) {
            return Err(TrafficError::Demand);
        }
        let mut demand = Self {
            usage,
            homes: WeightedFloors::new(&occupants.homes),
            entrances: WeightedFloors::new(&occupants.entrances),
            restaurants: WeightedFloors::new(&occupants.restaurants),
            dining_share: occupants.dining_share(),
            pattern: criterion.pattern,
            steady_flows: parts.map(|parts| parts.map(|part| part / parts.iter().sum::<f64>())),
            people,
            peak_rate: occupants.population() * criterion.demand / 100.0 / FIVE_MINUTES,
            peak_flow: 0.0,
        };
        let minutes = if parts.is_some() { 1 } else { 24 * 60 };
        let by_minute = (0..minutes).map(|minute| demand.flows(Seconds(f64::from(minute * 60))).iter().sum());
        demand.peak_flow = by_minute.fold(0.0, f64::max);
        Ok(demand)
    }

    fn flows(&self, time: Seconds) -> [f64; 3] {
        self.steady_flows.unwrap_or_else(|| day::flows(self.usage, time))
    }

    fn expected(&self, duration: Seconds) -> f64 {
        let samples = if self.steady_flows.is_some() { 1 } else { 1000 };
        let at = |sample| self.flows(duration * f64::from(sample) / f64::from(samples));
        let mean_flow = (0..samples).flat_map(at).sum::<f64>() / f64::from(samples);
        self.peak_rate * duration.0 * mean_flow / self.peak_flow
    }

    fn draw(&self, duration: Seconds, random: &mut Pcg64, passengers: &mut Vec<Passenger>) {
        let companions = Poisson::new(self.people.party_size - 1.0).ok();
        // Nothing is drawn for a share of zero, so that it leaves the rest of a seed's people alone.
        let chance = |share: f64, random: &mut Pcg64| share > 0.0 && random.random_bool(share);
        let mut time = Seconds::ZERO;
        loop {
            let gap: f64 = Exp1.sample(random);
            time += Seconds(gap / (self.peak_rate / self.people.party_size));
            if self.peak_rate <= 0.0 || time >= duration {
                return;
            }
            let Some((from, to)) =
                self.draw_flow(time, random).and_then(|flow| self.draw_trip(flow, time, random))
            else {
                continue;
            };
            let size = 1 + companions.map_or(0, |companions| companions.sample(random) as usize);
            let party = (size > 1).then_some(passengers.len() as u32);
            let luggage = chance(self.people.luggage_share, random);
            for _ in 0..size {
                let wheelchair = chance(self.people.wheelchair_share, random);
                passengers.push(Passenger {
                    time,
                    from,
                    to,
                    usage: Some(self.usage),
                    party,
                    luggage,
                    wheelchair,
                });
            }
        }
    }

    /// Arrivals are drawn at the peak rate. This drops some, to leave the rate of the moment.
    fn draw_flow(&self, time: Seconds, random: &mut Pcg64) -> Option<Flow> {
        let [incoming, outgoing, interfloor] = self.flows(time);
        match random.random::<f64>() * self.peak_flow {
            drawn if drawn < incoming => Some(Flow::Incoming),
            drawn if drawn < incoming + outgoing => Some(Flow::Outgoing),
            drawn if drawn < incoming + outgoing + interfloor => Some(Flow::Interfloor),
            _ => None,
        }
    }

    fn draw_trip(&self, flow: Flow, time: Seconds, random: &mut Pcg64) -> Option<(FloorNumber, FloorNumber)> {
        let home = self.homes.draw(None, random)?;
        let dining = self.restaurant_share(flow, time);
        let others = match flow {
            Flow::Interfloor if self.homes.0.len() > 1 => &self.homes,
            _ if dining > 0.0 && random.random::<f64>() < dining => &self.restaurants,
            _ => &self.entrances,
        };
        let other = others.draw(Some(home), random)?;
        Some(if flow == Flow::Incoming { (other, home) } else { (home, other) })
    }

    /// The share of a flow that has a restaurant at its far end, in place of an entrance.
    fn restaurant_share(&self, flow: Flow, time: Seconds) -> f64 {
        match self.pattern {
            _ if self.dining_share == 0.0 => 0.0,
            Pattern::Lunch | Pattern::TwoWay => self.dining_share,
            Pattern::Day => self.dining_share * day::meal_share(self.usage, flow, time),
            Pattern::UpPeak | Pattern::Morning | Pattern::DownPeak => 0.0,
        }
    }
}

fn check_settings(usage: Use, people: &UseTraffic, mix: Option<[f64; 3]>) -> Result<(), TrafficError> {
    let is_mix = |parts: [f64; 3]| {
        let sum: f64 = parts.iter().sum();
        parts.iter().all(|&part| part >= 0.0) && sum > 0.0 && sum.is_finite()
    };
    let fault = if !(1.0..=limits::PARTY_SIZE).contains(&people.party_size) {
        format!("party_size must be from 1 to {}", limits::PARTY_SIZE)
    } else if !(0.0..=1.0).contains(&people.luggage_share) {
        "luggage_share must be from 0 to 1".to_owned()
    } else if !(0.0..=1.0).contains(&people.wheelchair_share) {
        "wheelchair_share must be from 0 to 1".to_owned()
    } else if !mix.is_none_or(is_mix) {
        "mix must have no part below zero, and one above".to_owned()
    } else {
        return Ok(());
    };
    Err(TrafficError::Setting(format!("in the {} traffic, {fault}", usage.label().to_lowercase())))
}
