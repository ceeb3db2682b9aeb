//! Shares a building's floors out among groups: by use, by height, and at sky lobbies.

use std::collections::BTreeMap;

use super::options::{Preference, SizingOptions};
use super::scheme::model_car;
use crate::analysis::criteria::criteria_for;
use crate::building::{Building, Car, Control, Duty, FloorNumber, FloorSet, Use};
use crate::edit::Refusal;
use crate::people::entrance_floors;
use crate::traffic::FIVE_MINUTES;
use crate::units::Seconds;

/// A lobby nearer than this to the one below it is a mezzanine, not a sky lobby.
const FEWEST_FLOORS_BETWEEN_LOBBIES: i32 = 8;
/// The search places a sky lobby of its own for about this many floors.
const FLOORS_PER_SKY_LOBBY: f64 = 42.0;
/// Shops and restaurants this near the entrance go with the car park's cars.
const PODIUM_FLOORS: i32 = 3;
/// Each zone gets this share of the people of the one below, as its cars spend longer on the way.
const TAPER: f64 = 0.88;

/// The traffic to and from one floor.
#[derive(Clone, Copy)]
pub(super) struct Load {
    /// People a second, in the busiest criterion of its use.
    pub rate: f64,
    /// The shortest of their mean waits.
    pub wait: Seconds,
}

/// What the elevators have to do.
pub(super) struct Brief<'a> {
    pub building: &'a Building,
    pub options: &'a SizingOptions,
    pub model: Car,
    pub lobby: FloorNumber,
    entrances: FloorSet,
    /// The floors to serve, other than the entrances.
    wanted: FloorSet,
    pub loads: BTreeMap<FloorNumber, Load>,
}

/// The choices that set one kind of scheme apart from another.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Strategy {
    pub control: Control,
    pub sky_lobbies: FloorSet,
    pub double_decks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Local,
    Shuttle,
    CarPark,
}

/// What one group must carry, before its cars are chosen. Until it is split, several may share it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Service {
    pub role: Role,
    pub usage: Use,
    /// Where people come from who start in another group or outside.
    pub lobby: FloorNumber,
    pub lobbies: FloorSet,
    pub floors: FloorSet,
    /// The floors whose people change at a shuttle's sky lobby.
    pub beyond: FloorSet,
    pub control: Control,
    pub double_deck: bool,
}

impl Service {
    /// The part of a trip that it carries.
    pub fn leg(&self, from: FloorNumber, to: FloorNumber) -> Option<(FloorNumber, FloorNumber)> {
        let stop = |floor| match floor {
            _ if self.floors.contains(floor) || self.lobbies.contains(floor) => floor,
            _ if self.beyond.contains(floor) => self.floors.first().unwrap_or(floor),
            _ => self.lobby,
        };
        let (from, to) = (stop(from), stop(to));
        (from != to && (self.floors.contains(from) || self.floors.contains(to))).then_some((from, to))
    }
}

fn has_own_zones(usage: Use) -> bool {
    matches!(usage, Use::Office | Use::Hotel | Use::Residential)
}

impl<'a> Brief<'a> {
    pub fn new(building: &'a Building, options: &'a SizingOptions) -> Result<Self, Refusal> {
        options.validate()?;
        let (entrances, lobby) = (entrance_floors(building), building.main_entrance());
        let passenger_cars = building.cars.values().filter(|car| car.duty == Duty::Passenger);
        let mut wanted: FloorSet = passenger_cars.clone().map(Car::serves).collect();
        let mut loads = BTreeMap::new();
        for ((number, people), (_, floor)) in building.populations().into_iter().zip(building.floors.iter()) {
            let usage = if has_own_zones(floor.usage) { floor.usage } else { building.settings.usage };
            let criteria = criteria_for(building, usage);
            let demand = criteria.iter().map(|criterion| criterion.demand).fold(0.0, f64::max);
            let wait =
                criteria.iter().map(|criterion| criterion.wait).reduce(Seconds::min).unwrap_or(Seconds(60.0));
            loads.insert(number, Load { rate: f64::from(people) * demand / 100.0 / FIVE_MINUTES, wait });
            if people > 0 || matches!(floor.usage, Use::Restaurant | Use::ViewingDeck | Use::Parking) {
                wanted.insert(number);
            }
        }
        let wanted = wanted.difference(&entrances);
        if wanted.iter().all(|floor| loads[&floor].rate == 0.0) {
            return Err(Refusal::new(
                "Nobody needs an elevator yet: give the floors above the entrance a population",
            ));
        }
        let brief = Self {
            building,
            options,
            model: model_car(passenger_cars.clone().next()),
            lobby,
            entrances,
            wanted,
            loads,
        };
        match options
            .sky_lobby_floors
            .iter()
            .find(|&floor| floor <= lobby.offset(1) || Some(floor) >= brief.wanted.last())
        {
            Some(floor) => Err(Refusal::new(format!(
                "Floor {} cannot be a sky lobby, which must lie between the entrance and the highest floor served",
                building.floors.label(floor)
            ))),
            None => Ok(brief),
        }
    }

    fn use_of(&self, floor: FloorNumber) -> Use {
        self.building.floors.get(floor).map_or(Use::Other, |floor| floor.usage)
    }

    pub fn rate(&self, floor: FloorNumber) -> f64 {
        self.loads.get(&floor).map_or(0.0, |load| load.rate)
    }

    /// The arrangements of sky lobbies to try, among them perhaps none.
    pub fn sky_lobby_choices(&self) -> Vec<FloorSet> {
        let (options, top) = (self.options, self.wanted.last().unwrap_or(self.lobby));
        if !options.sky_lobby_floors.is_empty() {
            return vec![options.sky_lobby_floors.clone()];
        }
        let mut drawn = FloorSet::default();
        for floor in
            FloorSet::range(self.lobby, top.offset(-3)).iter().filter(|&it| self.use_of(it) == Use::Lobby)
        {
            if floor.0 - drawn.last().unwrap_or(self.lobby).0 >= FEWEST_FLOORS_BETWEEN_LOBBIES {
                drawn.insert(floor);
            }
        }
        let least = usize::from(options.sky_lobbies == Preference::Required && top.0 - self.lobby.0 >= 6);
        let count = ((f64::from(top.0 - self.lobby.0) / FLOORS_PER_SKY_LOBBY - 0.2) as usize).max(least);
        let mut choices = match options.sky_lobbies {
            Preference::Excluded => Vec::new(),
            _ if drawn.is_empty() => {
                vec![self.spread_sky_lobbies(count), self.spread_sky_lobbies(count.saturating_sub(1))]
            }
            _ => vec![drawn],
        };
        choices.retain(|lobbies| !lobbies.is_empty());
        choices.extend((options.sky_lobbies != Preference::Required).then(FloorSet::default));
        choices
    }

    /// Evenly up the building, but on an empty floor or where the use changes if one is near.
    fn spread_sky_lobbies(&self, count: usize) -> FloorSet {
        let (top, tiers) = (self.wanted.last().unwrap_or(self.lobby), count as i32 + 1);
        let (height, reach) = (top.0 - self.lobby.0, (top.0 - self.lobby.0) / tiers / 3);
        let near = |even: FloorNumber| {
            let cost = |&floor: &FloorNumber| {
                let starts_use =
                    self.use_of(floor) != self.use_of(floor.offset(-1)) && has_own_zones(self.use_of(floor));
                (!(self.rate(floor) == 0.0 || starts_use), floor.0.abs_diff(even.0))
            };
            FloorSet::range(even.offset(-reach), even.offset(reach)).iter().min_by_key(cost)
        };
        (1..tiers).filter_map(|tier| near(self.lobby.offset(height * tier / tiers))).collect()
    }

    /// The services of a strategy, lowest first, before they are split into zones. `None` if the
    /// building cannot have it.
    pub fn services(&self, strategy: &Strategy) -> Option<Vec<Service>> {
        let service = |role, usage, lobby, lobbies: &FloorSet, floors| Service {
            role,
            usage,
            lobby,
            lobbies: lobbies.clone(),
            floors,
            beyond: FloorSet::default(),
            control: self.options.control.unwrap_or(match role {
                Role::Local if usage == self.building.settings.usage || usage == Use::Office => {
                    strategy.control
                }
                _ if strategy.control == Control::Collective => Control::Collective,
                _ => Control::Eta,
            }),
            double_deck: false,
        };
        let mut services = Vec::new();
        let podium = self.podium(strategy)?;
        if !podium.is_empty() {
            services.push(service(
                Role::CarPark,
                Use::Parking,
                self.lobby,
                &FloorSet::single(self.lobby),
                podium.clone(),
            ));
        }
        let (entrances, mut rest) = (self.entrances.difference(&podium), self.wanted.difference(&podium));
        if strategy.double_decks {
            // Escalators serve the upper lobby.
            rest.remove(self.lobby.offset(1));
        }
        let starts: Vec<_> = [self.lobby].into_iter().chain(strategy.sky_lobbies.iter()).collect();
        for (tier, &start) in starts.iter().enumerate() {
            let in_tier = |floor: &FloorNumber| {
                (tier == 0 || *floor > start) && starts.get(tier + 1).is_none_or(|next| floor < next)
            };
            let floors: FloorSet = rest.iter().filter(in_tier).collect();
            let by_use = self.by_use(&floors);
            let lobbies_of = |uses: &[Use]| -> FloorSet {
                let is_open = |floor| {
                    self.building.floors.get(floor).is_some_and(|it| {
                        it.open_to.is_empty() || it.open_to.iter().any(|usage| uses.contains(usage))
                    })
                };
                entrances
                    .iter()
                    .filter(|&floor| floor == self.lobby || self.options.mix_uses || is_open(floor))
                    .collect()
            };
            if tier > 0 {
                let uses: Vec<_> = by_use.iter().map(|part| part.0).collect();
                let shuttle = service(
                    Role::Shuttle,
                    Use::Lobby,
                    self.lobby,
                    &lobbies_of(&uses),
                    FloorSet::single(start),
                );
                services.push(Service { beyond: floors.clone(), ..shuttle });
            }
            for (usage, floors) in by_use {
                let lobbies = if tier == 0 { lobbies_of(&[usage]) } else { FloorSet::single(start) };
                services.push(service(Role::Local, usage, start, &lobbies, floors));
            }
        }
        if strategy.double_decks {
            let from_entrance =
                services.iter_mut().filter(|it| it.role == Role::Local && it.lobby == self.lobby);
            let traffic = |it: &Service| it.floors.iter().map(|floor| self.rate(floor)).sum::<f64>();
            let busiest = from_entrance.max_by(|a, b| traffic(a).total_cmp(&traffic(b)))?;
            if busiest.floors.len() < 4
                || busiest.lobbies.first() != Some(self.lobby)
                || busiest.floors.first() < Some(self.lobby)
            {
                return None;
            }
            busiest.lobbies.insert(self.lobby.offset(1));
            busiest.double_deck = true;
        }
        Some(services)
    }

    /// The floors of the car park's own group: the basements, and any shops just above the entrance.
    fn podium(&self, strategy: &Strategy) -> Option<FloorSet> {
        let all = self.wanted.union(&self.entrances);
        let basements: FloorSet = all.iter().filter(|&floor| floor < self.lobby).collect();
        let is_wanted = match self.options.car_park_shuttle {
            Preference::Required => true,
            Preference::Excluded => false,
            Preference::Allowed => strategy.double_decks || all.len() - basements.len() > 16,
        };
        if basements.is_empty() || !is_wanted {
            return (self.options.car_park_shuttle != Preference::Required).then(FloorSet::default);
        }
        let shops = (1..=PODIUM_FLOORS)
            .map(|up| self.lobby.offset(up))
            .take_while(|&floor| !has_own_zones(self.use_of(floor)));
        Some(basements.union(&shops.filter(|&floor| self.wanted.contains(floor)).collect()))
    }

    /// Floors of other uses, such as restaurants and plant, go with the floor below, or else above.
    fn by_use(&self, floors: &FloorSet) -> Vec<(Use, FloorSet)> {
        let own =
            |floor| Some(self.use_of(floor)).filter(|&usage| has_own_zones(usage) && !self.options.mix_uses);
        let mut usage = floors.iter().find_map(own).unwrap_or(self.building.settings.usage);
        let mut parts = Vec::<(Use, FloorSet)>::new();
        for floor in floors.iter() {
            usage = own(floor).unwrap_or(usage);
            match parts.iter_mut().find(|part| part.0 == usage) {
                Some(part) => part.1.insert(floor),
                None => parts.push((usage, FloorSet::single(floor))),
            }
        }
        parts
    }

    /// Splits a service into this many zones, lowest first, or into fewer if its people are too uneven.
    pub fn split(&self, service: &Service, zones: usize) -> Vec<Service> {
        let floors: Vec<_> = service.floors.iter().collect();
        // The two floors that double decks stop at together stay in one zone.
        let pair = |floor: &FloorNumber| (floor.0 - service.lobby.0).div_euclid(2);
        let units: Vec<_> = floors.chunk_by(|a, b| service.double_deck && pair(a) == pair(b)).collect();
        let rate = |unit: &[FloorNumber]| unit.iter().map(|&floor| self.rate(floor)).sum::<f64>();
        let weights: Vec<_> = (0..zones).map(|zone| TAPER.powi(zone as i32)).collect();
        let (mut rest, mut parts) = (&units[..], Vec::new());
        for zone in 0..zones - 1 {
            let left: f64 = rest.iter().map(|unit| rate(unit)).sum();
            let mut room = left * weights[zone] / weights[zone..].iter().sum::<f64>();
            let fitting = rest.iter().take_while(|unit| {
                room -= rate(unit);
                room + rate(unit) / 2.0 > 0.0
            });
            let (part, above) = rest.split_at(fitting.count());
            parts.push(part);
            rest = above;
        }
        let parts = parts.into_iter().chain([rest]).filter(|part| !part.is_empty());
        parts.map(|part| Service { floors: part.concat().into_iter().collect(), ..service.clone() }).collect()
    }

    /// A name for each of a scheme's groups.
    pub fn names(&self, services: &[Service]) -> Vec<String> {
        let locals = || services.iter().filter(|it| it.role == Role::Local);
        let is_mixed = locals().any(|one| locals().any(|other| one.usage != other.usage));
        let name = |service: &Service| {
            let alike: Vec<_> =
                services.iter().filter(|it| (it.role, it.usage) == (service.role, service.usage)).collect();
            let index = alike.iter().position(|it| *it == service).unwrap_or(0);
            let usage = if service.usage == Use::Residential { "Flats" } else { service.usage.label() };
            let height = match (index, alike.len()) {
                (0, 2 | 3) => Some("Low"),
                (1, 3) => Some("Middle"),
                (_, 2 | 3) => Some("High"),
                _ => None,
            };
            match (service.role, alike.len(), height) {
                (Role::CarPark, ..) if service.floors.iter().any(|it| self.use_of(it) == Use::Parking) => {
                    "Car park".into()
                }
                (Role::CarPark, ..) => "Basements".into(),
                (Role::Shuttle, 1, _) => "Shuttle".into(),
                (Role::Shuttle, ..) => format!("Shuttle to {}", self.building.floors.labels(&service.floors)),
                (Role::Local, 1, _) => if is_mixed { usage } else { "Main" }.into(),
                (Role::Local, _, Some(height)) if is_mixed => format!("{usage} {}", height.to_lowercase()),
                (Role::Local, _, Some(height)) => format!("{height} zone"),
                (Role::Local, ..) => format!("{} {}", if is_mixed { usage } else { "Zone" }, index + 1),
            }
        };
        services.iter().map(name).collect()
    }
}
