//! Changes some of a building's groups, and leaves the rest as they are.

use std::sync::atomic::AtomicBool;

use glam::DVec2;

use super::core_layout::finish_cars;
use super::estimate::speeds;
use super::options::SizingOptions;
use super::scheme::{Replaces, Scheme, Zone};
use super::search::{Suggestion, Trial};
use crate::analysis::calc;
use crate::building::{
    Building, Car, FloorNumber, FloorSet, GroupId, Object, StandardCar, Use, Well, WellId,
};
use crate::edit::elements::{self, CarOptions, Scope, needed_extent};
use crate::edit::{Refusal, gone, groups, stops};
use crate::people::entrance_floors;
use crate::units::{Metres, Speed};

/// The seed that a change is checked from, once the verdict's own has chosen it.
const FRESH_SEED: u64 = 100;
const MOST_SUGGESTIONS: usize = 3;
const MOST_BOUNDARY_MOVES: usize = 12;

/// What to change, in a building that has elevators already.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Resize {
    /// Finds the cars for a group's floors, in a new bank where the old one was.
    Group(GroupId),
    /// Moves floors between zones that start at one lobby, keeping their cars.
    Zones(Vec<GroupId>),
    /// Finds the cars that do best in a group's shafts, pits and headroom as they are.
    Shafts(GroupId),
}

/// The changes with which those groups meet their criteria, best first. Other groups may still fail.
///
/// If there is none, the refusal says how near the best came. `progress` and `cancel` are as for
/// [`size`](super::size).
pub fn resize(
    building: &Building,
    what: &Resize,
    options: &SizingOptions,
    cancel: &AtomicBool,
    progress: impl Fn(f32) + Sync,
) -> Result<Vec<Suggestion>, Refusal> {
    options.validate()?;
    let mut search = Search { building, options, cancel, progress: &progress, trials: 0, nearest: None };
    let found = match what {
        Resize::Group(group) => search.size_group(zone_of(building, *group)?),
        Resize::Zones(groups) => {
            search.rebalance(groups.iter().map(|&it| zone_of(building, it)).collect::<Result<_, _>>()?)
        }
        Resize::Shafts(group) => search.fill_shafts(zone_of(building, *group)?),
    }?;
    progress(1.0);
    match search.nearest {
        Some((_, nearest)) if found.is_empty() => {
            Err(Refusal::new(format!("Nothing meets the criteria. The nearest is {nearest}")))
        }
        _ => Ok(found),
    }
}

/// A group as it is.
fn zone_of(building: &Building, group: GroupId) -> Result<Zone, Refusal> {
    let name = building.name_of(Object::Group(group));
    let trip = calc(building, None).into_iter().find(|trip| trip.group == Some(group));
    let trip =
        trip.ok_or_else(|| Refusal::new(format!("{name} has no car that can travel between two floors")))?;
    let (_, car) = building.cars_of(group).next().ok_or_else(gone)?;
    let stops: FloorSet = building.cars_of(group).map(|(_, car)| car.serves()).collect();
    let double_deck = car.decks.len() > 1;
    let boarding = FloorSet::range(trip.lobby, trip.lobby.offset(i32::from(double_deck)));
    let lobbies = stops.intersection(&entrance_floors(building).union(&boarding));
    let size =
        StandardCar::ALL.iter().find(|size| size.load >= car.load).unwrap_or(StandardCar::holding(u32::MAX));
    Ok(Zone {
        name,
        floors: stops.difference(&lobbies),
        lobbies,
        cars: trip.cars.len() as u32,
        speed: car.speed,
        double_deck,
        car: Some(*size),
        control: Some(building.control_of(car)),
        group: Some(group),
    })
}

struct Search<'a> {
    building: &'a Building,
    options: &'a SizingOptions,
    cancel: &'a AtomicBool,
    progress: &'a (dyn Fn(f32) + Sync),
    trials: i32,
    /// The lowest strain of any that failed, and a description of it.
    nearest: Option<(f64, String)>,
}

impl Search<'_> {
    /// One that passes is checked from a fresh seed too.
    fn try_out(&mut self, zones: Vec<Zone>, replaces: Replaces) -> Result<Trial, Refusal> {
        let mut trial = Trial::of(self.building, &Scheme::new(zones, replaces), self.cancel)?;
        if trial.passes() {
            trial.repeat(FRESH_SEED, self.cancel)?;
        }
        self.trials += 1;
        (self.progress)(1.0 - 0.8_f32.powi(self.trials));
        let strain = trial.strains.iter().copied().fold(0.0, f64::max);
        if self.nearest.as_ref().is_none_or(|nearest| strain < nearest.0) {
            let how =
                if strain >= 2.0 { "far".into() } else { format!("{:.0}%", (100.0 * (strain - 1.0)).ceil()) };
            self.nearest = Some((strain, format!("{}, which is {how} over", trial.suggestion.scheme)));
        }
        Ok(trial)
    }

    fn use_of(&self, zone: &Zone) -> Use {
        let people =
            self.building.populations().into_iter().filter(|(floor, _)| zone.floors.contains(*floor));
        let busiest =
            people.max_by_key(|(_, people)| *people).and_then(|(floor, _)| self.building.floors.get(floor));
        busiest.map_or(self.building.settings.usage, |floor| floor.usage)
    }

    fn speeds(&self, zone: &Zone) -> impl DoubleEndedIterator<Item = Speed> + use<> {
        let (span, floors) = (zone.span(), &self.building.floors);
        let rise = floors.elevation(span.last().unwrap_or_default())
            - floors.elevation(span.first().unwrap_or_default());
        speeds(self.use_of(zone), rise)
    }

    /// The fewest cars of each size, keeping only the smallest size for each number of cars.
    fn size_group(&mut self, zone: Zone) -> Result<Vec<Suggestion>, Refusal> {
        let control = self.options.control.or(zone.control);
        let speed = self.speeds(&zone).next_back().unwrap_or(zone.speed);
        let most =
            self.options.most_cars(control.unwrap_or(crate::building::Control::Eta), zone.floors.len() == 1);
        let (least, mut found) = (self.options.least_cars, Vec::<Suggestion>::new());
        let mut cars = zone.cars.clamp(least, most);
        // Largest first: a smaller car never does with fewer.
        let sizes: Vec<_> = self.options.sizes(self.use_of(&zone)).collect();
        let mut too_few = least - 1;
        for &size in sizes.iter().rev() {
            let mut best = None;
            while cars > too_few && cars <= most {
                let trial = self.try_out(
                    vec![Zone { cars, speed, control, car: Some(size), ..zone.clone() }],
                    Replaces::Groups,
                )?;
                match trial.passes() {
                    true => (best, cars) = (Some(trial.suggestion), cars - 1),
                    false => (too_few, cars) = (cars, cars + 1),
                }
                if best.as_ref().is_some_and(|best| best.scheme.cars() == cars) {
                    break;
                }
            }
            let Some(best) = best else { break };
            cars = best.scheme.cars();
            found.retain(|larger| larger.scheme.cars() < cars);
            found.push(best);
        }
        found.sort_by(|one, other| one.area.0.total_cmp(&other.area.0));
        found.truncate(MOST_SUGGESTIONS);
        Ok(found)
    }

    /// Moves a floor at a time from the zone that does worst to a neighbour, for as long as that helps.
    fn rebalance(&mut self, mut zones: Vec<Zone>) -> Result<Vec<Suggestion>, Refusal> {
        zones.sort_by_key(|zone| zone.floors.first());
        zones.dedup();
        let are_stacked = zones.windows(2).all(|pair| {
            pair[0].floors.last() < pair[1].floors.first()
                && !pair[0].lobbies.intersection(&pair[1].lobbies).is_empty()
                && pair[0].double_deck == pair[1].double_deck
        });
        if zones.len() < 2 || !are_stacked {
            return Err(Refusal::new(
                "Choose two or more zones that start at one lobby, each above the last, with as many decks",
            ));
        }
        let mut best = self.try_out(zones.clone(), Replaces::Stops)?;
        let mut seen = vec![zones.clone()];
        // Saturated zones cannot be told apart, so the sum guides the search and not the worst alone.
        let cost = |trial: &Trial| trial.strains.iter().map(|strain| strain.powi(3)).sum::<f64>();
        let (mut current, mut strains) = (zones, best.strains.clone());
        let mut setbacks = 0;
        while setbacks < 3 && seen.len() <= MOST_BOUNDARY_MOVES {
            let mut moves: Vec<_> =
                (1..current.len()).flat_map(|upper| [(upper - 1, upper), (upper, upper - 1)]).collect();
            moves.sort_by(|a, b| (strains[b.0] - strains[b.1]).total_cmp(&(strains[a.0] - strains[a.1])));
            let mut moved = moves.into_iter().filter(|(from, to)| strains[*from] > strains[*to]).filter_map(
                |(from, to)| {
                    let share =
                        if strains[from] > 2.5 * strains[to] { current[from].floors.len() / 6 } else { 0 };
                    with_floors_moved(&current, from, to, share.max(1))
                },
            );
            let Some(next) = moved.find(|zones| !seen.contains(zones)) else { break };
            seen.push(next.clone());
            let trial = self.try_out(next.clone(), Replaces::Stops)?;
            (current, strains) = (next, trial.strains.clone());
            let is_better = (!trial.passes(), cost(&trial)) < (!best.passes(), cost(&best));
            setbacks = if is_better { 0 } else { setbacks + 1 };
            best = if is_better { trial } else { best };
        }
        Ok(Some(best).filter(Trial::passes).map(|trial| trial.suggestion).into_iter().collect())
    }

    /// The largest car for each number that fits, at the highest speed that the shafts allow, shortest wait first.
    fn fill_shafts(&mut self, zone: Zone) -> Result<Vec<Suggestion>, Refusal> {
        let control = self.options.control.or(zone.control);
        let most = self
            .options
            .most_cars(control.unwrap_or(crate::building::Control::Eta), zone.floors.len() == 1)
            .max(zone.cars);
        let fastest = self.speeds(&zone).next_back().unwrap_or(zone.speed).max(zone.speed);
        let shafts = shafts_of(self.building, &zone)?;
        let mut candidates = Vec::<Zone>::new();
        for size in self.options.sizes(self.use_of(&zone)).collect::<Vec<_>>().into_iter().rev() {
            let at_speed = |speed| {
                let zone = Zone { speed, control, car: Some(size), ..zone.clone() };
                let room =
                    shafts.iter().map(|(id, like)| cars_that_fit(self.building, *id, like, &zone, size));
                let cars = room.map(|cars| Some(cars).filter(|&cars| cars > 0)).sum::<Option<u32>>()?;
                Some(Zone { cars, ..zone }).filter(|_| (self.options.least_cars..=most).contains(&cars))
            };
            let speeds = Car::COMMON_SPEEDS.into_iter().rev().map(Speed).filter(|speed| *speed <= fastest);
            let found = speeds.filter_map(at_speed).next();
            candidates.extend(
                found.filter(|new| candidates.iter().all(|old| old.cars < new.cars || old.speed < new.speed)),
            );
        }
        if candidates.is_empty() {
            return Err(Refusal::new(format!(
                "No standard car fits the shafts of {}, with its pit, headroom and clearances",
                zone.name
            )));
        }
        let mut passed = Vec::new();
        for zone in candidates {
            passed.extend(Some(self.try_out(vec![zone], Replaces::Cars)?).filter(Trial::passes));
        }
        passed.sort_by(|one, other| one.strains[0].total_cmp(&other.strains[0]));
        Ok(passed.into_iter().take(MOST_SUGGESTIONS).map(|trial| trial.suggestion).collect())
    }
}

/// The zones, with some stops at the boundary given from one to its neighbour. Double decks move pairs.
fn with_floors_moved(zones: &[Zone], from: usize, to: usize, stops: usize) -> Option<Vec<Zone>> {
    let (mut zones, count) = (zones.to_vec(), stops * (1 + usize::from(zones[from].double_deck)));
    let floors = zones[from].floors.clone();
    let moved: FloorSet = if to > from {
        floors.iter().rev().take(count).collect()
    } else {
        floors.iter().take(count).collect()
    };
    zones[from].floors = Some(floors.difference(&moved)).filter(|left| !left.is_empty())?;
    zones[to].floors = zones[to].floors.union(&moved);
    Some(zones)
}

/// A zone's shafts, each with one of its cars.
fn shafts_of(building: &Building, zone: &Zone) -> Result<Vec<(WellId, Car)>, Refusal> {
    let mut shafts: Vec<_> =
        building.cars_of(zone.group.ok_or_else(gone)?).map(|(_, car)| (car.shaft, car.clone())).collect();
    shafts.sort_by_key(|(id, _)| *id);
    shafts.dedup_by_key(|(id, _)| *id);
    match shafts.iter().find(|(id, _)| building.cars_in(*id).any(|(_, car)| car.group != zone.group)) {
        Some((id, _)) => Err(Refusal::new(format!(
            "{} also holds cars of another group",
            building.name_of(Object::Well(*id))
        ))),
        None => Ok(shafts),
    }
}

/// How many cars of a size stand side by side in a shaft, if it has the pit and headroom for them.
fn cars_that_fit(building: &Building, id: WellId, like: &Car, zone: &Zone, size: StandardCar) -> u32 {
    let fit = |shaft: &Well| {
        let car = Car { speed: zone.speed, load: size.load, ..like.clone() };
        let (space, door) = (car.shaft_space(), car.doors().next()?);
        let ((needed_base, needed_head), (base, head)) =
            (needed_extent(building, &car)?, shaft.extent(&building.floors));
        let clear =
            DVec2::new(shaft.size.dot(door.side.along().abs()), shaft.size.dot(door.side.outward().abs()))
                + 0.01;
        let has_room = base <= needed_base + Metres(0.01)
            && head + Metres(0.01) >= needed_head
            && space.machine_room <= shaft.machine_room
            && clear.y >= 0.25 + size.size.y + space.counterweight.0;
        has_room.then(|| (clear.x / (size.size.x + 2.0 * space.beside.0)) as u32)
    };
    building.wells.get(id).and_then(fit).unwrap_or(0)
}

/// Puts a zone's cars in its group's shafts, in place of those there.
pub(super) fn refill_shafts(
    building: &mut Building,
    scheme: &Scheme,
    zone: &Zone,
    model: &Car,
) -> Result<(), Refusal> {
    let (size, id) = (scheme.car_of(zone), zone.group.ok_or_else(gone)?);
    let (shafts, mut group) = (shafts_of(building, zone)?, building.groups.get(id).ok_or_else(gone)?.clone());
    let old: Vec<_> = building.cars_of(id).map(|(car, _)| Object::Car(car)).collect();
    elements::delete(building, &old, Scope::AllFloors)?;
    let mut cars = Vec::new();
    for (shaft, like) in shafts {
        let (count, side) =
            (cars_that_fit(building, shaft, &like, zone, size), like.main_side().ok_or_else(gone)?);
        let options = CarOptions {
            size,
            side,
            serves: Some(like.serves()),
            speed: Some(zone.speed),
            double_deck: zone.double_deck,
            ..CarOptions::default()
        };
        let well = building.wells.get(shaft).ok_or_else(gone)?.clone();
        for index in 0..count {
            let along = side.along().abs() * well.size * ((f64::from(index) + 0.5) / f64::from(count) - 0.5);
            cars.push(elements::add_car(building, shaft, well.frame().to_world(along), &options)?);
        }
    }
    group.control = scheme.control_of(zone);
    building.groups.insert(id, group);
    groups::set_group(building, &cars, Some(id))?;
    finish_cars(building, &cars, model)
}

/// Gives a zone's group its stops, and ends its shafts at the highest.
pub(super) fn move_stops(building: &mut Building, zone: &Zone) -> Result<(), Refusal> {
    let (wanted, top): (_, FloorNumber) = (zone.stops(), zone.stops().last().ok_or_else(gone)?);
    for (shaft, _) in shafts_of(building, zone)? {
        let well = building.wells.get(shaft).ok_or_else(gone)?.clone();
        if building.cars_in(shaft).any(|(_, car)| car.serves().last() != Some(top)) {
            stops::set_span(building, shaft, well.bottom, top)?;
        }
        for (id, served) in building.cars_in(shaft).map(|(id, car)| (id, car.serves())).collect::<Vec<_>>() {
            stops::set_served(building, id, &served.difference(&wanted), false)?;
            stops::set_served(building, id, &zone.floors, true)?;
        }
        if well.source.is_none() {
            elements::fit_shaft_ends(building, shaft)?;
        }
    }
    Ok(())
}
