//! What must hold in any building under any traffic.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use hoistway_sim::building::{Deck, Direction, DoorSet, Duty, Group, Side};
use hoistway_sim::dispatch::{Call, Dispatcher, Offer, Policy};
use hoistway_sim::elevator::ServiceMode;
use hoistway_sim::traffic::{Action, Fate};
use hoistway_sim::units::{Acceleration, Jerk, Metres, Speed};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;

/// More can be tried by setting `HOISTWAY_SEEDS`.
fn seeds(usual: u64) -> impl Iterator<Item = (u64, Pcg64)> {
    let count = std::env::var("HOISTWAY_SEEDS").ok().and_then(|count| count.parse().ok());
    (0..count.unwrap_or(usual)).map(|seed| (seed, Pcg64::seed_from_u64(seed)))
}

fn random_doors(random: &mut Pcg64, top: i32) -> Vec<DoorSet> {
    let sides = &[Side::Front, Side::Rear][..random.random_range(1..=2)];
    let door = |&side: &Side| {
        let (low, high, share) =
            (random.random_range(0..=top), random.random_range(0..=top), random.random_range(0.5..1.5));
        let zone = (low.min(high)..=low.max(high)).chain([0]);
        let serves = match random.random_bool(0.4) {
            true => floors(0..=top),
            false => floors(zone.filter(|_| random.random::<f64>() < share).collect::<Vec<_>>()),
        };
        let mut door = DoorSet::new(side, serves);
        let timings = &mut door.timings;
        for time in [
            &mut timings.open,
            &mut timings.close,
            &mut timings.dwell,
            &mut timings.close_delay,
            &mut timings.transfer,
        ] {
            *time = Seconds(random.random_range(-0.5..3.0_f64).max(0.0));
        }
        door.manual = random.random_bool(0.1);
        door
    };
    sides.iter().map(door).collect()
}

fn random_building(random: &mut Pcg64) -> Building {
    let top = random.random_range(1..14);
    let mut building = tower(top as u32 + 1, random.random_range(1..6));
    building.floors.update_all(|_, floor| floor.height = Metres(random.random_range(2.5..7.0)));
    let mut groups = vec![None];
    for _ in 0..2 {
        let mut group = Group::new(String::new());
        group.control = *Control::ALL.choose(random).unwrap();
        groups.extend([Some(building.groups.add(group)); 2]);
    }
    building.cars.update_all(|_, car| {
        car.decks = vec![Deck::new(random_doors(random, top))];
        if random.random_bool(0.25) {
            car.decks.push(Deck::new(random_doors(random, top)));
            car.decks[1].floors_up = 1;
        }
        car.group = *groups.choose(random).unwrap();
        car.capacity = random.random_range(1..10);
        car.duty = if random.random_bool(0.15) { Duty::Goods } else { Duty::Passenger };
        car.speed = Speed(random.random_range(0.6..7.0));
        car.acceleration = Acceleration(random.random_range(0.4..1.5));
        car.jerk = Jerk(random.random_range(0.4..3.0));
        car.start_delay = Seconds(random.random_range(-0.5..1.0_f64).max(0.0));
        car.parking = random.random_bool(0.2).then(|| FloorNumber(random.random_range(0..=top)));
    });
    building
}

fn random_traffic(random: &mut Pcg64, building: &Building) -> Scenario {
    let (top, span) = (building.floors.highest().0, random.random_range(1.0..300.0));
    let people = (0..random.random_range(1..70)).map(|_| {
        let [from, to] = [(); 2].map(|()| FloorNumber(random.random_range(-top..=top).max(0)));
        Passenger::new(Seconds(random.random_range(0.0..span)), from, to)
    });
    let mut parties = Vec::new();
    for (number, mut person) in people.collect::<Vec<_>>().into_iter().enumerate() {
        let size = if random.random_bool(0.15) { random.random_range(2..6) } else { 1 };
        person.party = (size > 1).then_some(number as u32);
        (person.luggage, person.wheelchair) = (random.random_bool(0.1), random.random_bool(0.05));
        parties.extend(std::iter::repeat_n(person, size));
    }
    let mut scenario = Scenario::of(parties);
    scenario.walking = false;
    scenario
}

fn random_action(random: &mut Pcg64, building: &Building) -> Action {
    let car = CarId(random.random_range(1..=building.cars.len() as u32));
    let [floor, to] = [(); 2].map(|()| FloorNumber(random.random_range(-1..=building.floors.highest().0)));
    match random.random_range(0..8) {
        0 => Action::Call { car, floor, direction: *Direction::ALL.choose(random).unwrap() },
        1 => Action::Keypad { car, floor, to },
        2 => Action::Floor { car, deck: random.random_range(0..2), floor },
        3 => Action::OpenDoors(car),
        4 => Action::CloseDoors(car),
        5 => Action::HoldDoorway { car, held: random.random() },
        6 => Action::SetMode { car, mode: ServiceMode::Normal },
        _ => Action::SetMode { car, mode: *ServiceMode::ALL.choose(random).unwrap() },
    }
}

/// Whether any chain of decks joins two floors.
fn is_joined(building: &Building, from: FloorNumber, to: FloorNumber) -> bool {
    let decks: Vec<FloorSet> = building.cars.values().flat_map(|car| &car.decks).map(Deck::serves).collect();
    let mut reached = BTreeSet::from([from]);
    for _ in &decks {
        for deck in &decks {
            if deck.iter().any(|floor| reached.contains(&floor)) {
                reached.extend(deck.iter());
            }
        }
    }
    reached.contains(&to)
}

#[track_caller]
fn assert_all_who_can_arrive_do(building: &Building, outcome: &Outcome, seed: u64) {
    for trip in &outcome.trips {
        match is_joined(building, trip.passenger.from, trip.passenger.to) {
            true => assert!(matches!(trip.fate, Fate::Delivered(_)), "seed {seed}: {trip:?}"),
            false => assert_eq!(trip.fate, Fate::Unreachable, "seed {seed}"),
        }
    }
}

#[test]
fn everyone_who_can_arrive_does_within_capacity_and_never_going_the_wrong_way() {
    for (seed, mut random) in seeds(250) {
        let building = random_building(&mut random);
        let scenario = random_traffic(&mut random, &building);
        let simulation = finished(Simulation::new(&building, &scenario).unwrap());
        assert_eq!(simulation.outcome().trips.len(), scenario.passengers.as_ref().unwrap().len());
        assert_all_who_can_arrive_do(&building, &simulation.outcome(), seed);

        // For each rider: their deck, the floor where they boarded, and the ways that they have moved.
        let mut aboard = HashMap::new();
        for event in simulation.events() {
            match event.what {
                Happening::Boarded { person, car, deck, floor, .. } => {
                    aboard.insert(person, ((car, deck), floor, BTreeSet::new()));
                    let load = aboard.values().filter(|(cab, ..)| *cab == (car, deck)).count();
                    assert!(load <= building.cars.get(car).unwrap().capacity as usize, "seed {seed}");
                }
                Happening::Departed { car, direction, .. } => {
                    for (.., ways) in aboard.values_mut().filter(|(cab, ..)| cab.0 == car) {
                        ways.insert(direction);
                    }
                }
                Happening::Alighted { person, floor, .. } => {
                    let (_, from, ways) = aboard.remove(&person).unwrap();
                    let way = if floor > from { Direction::Up } else { Direction::Down };
                    assert_eq!(ways, BTreeSet::from([way]), "seed {seed}");
                }
                _ => {}
            }
        }
    }
}

#[test]
fn cars_keep_to_their_limits_and_move_only_with_their_doors_shut_whatever_the_user_does() {
    const STEP: f64 = 0.25;
    for (seed, mut random) in seeds(30) {
        let building = random_building(&mut random);
        let mut simulation = Simulation::new(&building, &random_traffic(&mut random, &building)).unwrap();
        let cars = |simulation: &Simulation| {
            building.cars.ids().map(|car| simulation.car(car).unwrap()).collect::<Vec<_>>()
        };
        let mut before = cars(&simulation);
        for step in 1..1200 {
            simulation.seek(Seconds(f64::from(step) * STEP));
            if random.random_bool(0.03) {
                simulation.act(random_action(&mut random, &building));
            }
            let after = cars(&simulation);
            for ((car, before), now) in building.cars.values().zip(&before).zip(&after) {
                let within = |change: f64, limit: f64| {
                    assert!(change.abs() <= limit + 1e-7, "seed {seed}: {before:?} {now:?}")
                };
                within(now.velocity.0, car.speed.0);
                within((now.decks[0].height - before.decks[0].height).0, car.speed.0 * STEP);
                within((now.velocity - before.velocity).0, car.acceleration.0 * STEP);
                within((now.acceleration - before.acceleration).0, car.jerk.0 * STEP);
                for deck in now.decks.iter().filter(|deck| deck.doors.iter().any(|&door| door > 0.0)) {
                    assert_eq!(
                        (now.velocity.0, deck.height),
                        (0.0, building.floors.elevation(deck.floor)),
                        "seed {seed}"
                    );
                }
            }
            before = after;
        }
    }
}

#[test]
fn nobody_is_stranded_once_the_cars_are_back_in_service() {
    for (seed, mut random) in seeds(150) {
        let building = random_building(&mut random);
        let mut simulation = Simulation::new(&building, &random_traffic(&mut random, &building)).unwrap();
        for _ in 0..40 {
            simulation.seek(simulation.now() + Seconds(random.random_range(0.0..12.0)));
            simulation.act(random_action(&mut random, &building));
        }
        for car in building.cars.ids() {
            simulation.act(Action::SetMode { car, mode: ServiceMode::Normal });
            simulation.act(Action::HoldDoorway { car, held: false });
        }
        let simulation = finished(simulation);
        assert_all_who_can_arrive_do(&building, &simulation.outcome(), seed);
        let end = simulation.instant();
        assert!(
            end.landings.is_empty() && end.people.is_empty() && end.assignments.is_empty(),
            "seed {seed}: {end:?}"
        );
    }
}

#[test]
fn the_same_seed_gives_the_same_events_however_it_is_played() {
    for (seed, mut random) in seeds(8) {
        let building = random_building(&mut random);
        let mut scenario = Scenario::new(hoistway_sim::building::Pattern::Lunch);
        (scenario.seed, scenario.duration, scenario.walking) = (seed, Seconds(1200.0), seed % 4 == 0);
        let actions: Vec<_> =
            (1..8).map(|n| (Seconds(f64::from(n) * 150.0), random_action(&mut random, &building))).collect();
        let [mut straight, mut scrubbed] = [(); 2].map(|()| Simulation::new(&building, &scenario).unwrap());
        for (time, action) in actions {
            straight.seek(time);
            straight.act(action);
            // A future that is then abandoned must leave no trace.
            scrubbed.seek(time + Seconds(random.random_range(1.0..300.0)));
            scrubbed.act(random_action(&mut random, &building));
            for _ in 0..3 {
                scrubbed.seek(Seconds(random.random_range(0.0..1500.0)));
            }
            scrubbed.seek(time);
            scrubbed.act(action);
            assert_eq!(straight.instant(), scrubbed.instant(), "seed {seed}");
        }
        scrubbed.seek(Seconds(400.0));
        assert!(finished(straight).events() == finished(scrubbed).events(), "seed {seed}");
    }
}

#[test]
fn a_capricious_dispatcher_still_delivers_everyone() {
    struct Capricious(bool);

    impl Dispatcher for Capricious {
        fn choose(&self, call: &Call, offers: &[Offer]) -> Option<usize> {
            Some((call.age.0 * 1e3) as usize % offers.len())
        }

        fn policy(&self) -> Policy {
            let mut policy = Policy::default();
            (policy.keypads, policy.review) = (self.0, Some(Seconds::ZERO));
            policy
        }
    }

    for (seed, mut random) in seeds(60) {
        let building = random_building(&mut random);
        let mut scenario = random_traffic(&mut random, &building);
        scenario.dispatcher = Some(Arc::new(Capricious(seed % 2 == 0)));
        assert_all_who_can_arrive_do(&building, &outcome(&building, &scenario), seed);
    }
}

/// Shuttles or local cars, in one group or two, with most people on a few floors.
fn crowded_building(random: &mut Pcg64, control: Control) -> Building {
    let top = random.random_range(1..12);
    let mut building = tower(top as u32 + 1, random.random_range(3..9));
    building.floors.update_all(|number, floor| {
        floor.height = Metres(if random.random_bool(0.2) { 60.0 } else { 3.5 });
        floor.population = match number.0 {
            0 => 0,
            _ if number.0 == top || random.random_bool(0.2) => random.random_range(200..600),
            _ => random.random_range(0..20),
        };
    });
    let groups = [(); 2].map(|()| {
        let mut group = Group::new(String::new());
        group.control = control;
        building.groups.add(group)
    });
    let (in_second, capacity) = (*[0.0, 0.4].choose(random).unwrap(), random.random_range(4..14));
    building.cars.update_all(|id, car| {
        (car.group, car.capacity) = (Some(groups[usize::from(random.random_bool(in_second))]), capacity);
        car.speed = Speed(4.0);
        car.parking = random.random_bool(0.15).then_some(FloorNumber(0));
        if id != FIRST && random.random_bool(0.3) {
            car.decks[0].doors[0].serves = floors([0, top]);
        }
    });
    building
}

#[test]
fn no_queue_keeps_growing_while_a_car_that_could_serve_it_stands_idle() {
    use hoistway_sim::building::Pattern;
    use hoistway_sim::traffic::Activity;
    const STEP: f64 = 5.0;
    const IDLE_STEPS: usize = 12;
    let mut crowds = 0;
    for (seed, mut random) in seeds(48) {
        let control = Control::ALL[seed as usize % 4];
        let pattern = Pattern::ALL[seed as usize / 4 % Pattern::ALL.len()];
        let building = crowded_building(&mut random, control);
        let mut scenario = Scenario::new(pattern);
        (scenario.seed, scenario.walking, scenario.demand) = (seed, false, random.random_range(8.0..25.0));
        // A whole day is watched through its morning peak.
        let start = if pattern == Pattern::Day { 5700.0 } else { 0.0 };
        scenario.duration = Seconds(start + 900.0);
        let mut simulation = Simulation::new(&building, &scenario).unwrap();
        // For each car: the people whom it could have carried, at each step since it last did anything.
        let mut ignored = HashMap::<CarId, Vec<usize>>::new();
        for step in 0..180 {
            simulation.seek(Seconds(start + f64::from(step) * STEP));
            let now = simulation.instant();
            for state in &now.cars {
                let serves = building.cars.get(state.car).unwrap().serves();
                let waiting = now.people.iter().filter(|person| person.activity == Activity::Waiting);
                let mut by_queue = HashMap::new();
                for person in
                    waiting.filter(|person| serves.contains(person.floor) && serves.contains(person.to))
                {
                    *by_queue.entry((person.floor, person.to > person.floor)).or_insert(0) += 1;
                }
                let longest = by_queue.into_values().max().unwrap_or(0);
                crowds += usize::from(longest > state.capacity as usize);
                let history = ignored.entry(state.car).or_default();
                history.push(longest);
                if state.direction.is_some() || state.load > 0 || state.decks[0].doors[0] > 0.0 {
                    history.clear();
                }
                // A queue may grow while the cars that will take it are on their way.
                if let Some(minute) = history.last_chunk::<IDLE_STEPS>() {
                    let (before, load) = (minute[0], state.capacity as usize);
                    assert!(
                        before <= load || longest <= before + load,
                        "seed {seed}, {control}, {pattern}: {:?} stood by at {:?} while {minute:?} waited",
                        state.car,
                        now.time
                    );
                }
            }
        }
    }
    assert!(crowds > 1000, "the traffic must make crowds: {crowds}");
}
