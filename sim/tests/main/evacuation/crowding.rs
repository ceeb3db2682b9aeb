//! People take up room in ordinary traffic too.

use hoistway_sim::building::*;
use hoistway_sim::checks::crowding_problems;
use hoistway_sim::people::{CrowdLevel, DensityMap};
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{Activity, Instant, Passenger, run};
use hoistway_sim::units::Metres;
use rand::{RngExt, SeedableRng};

use super::rooms::{add, add_wall, at, enclose, floors_of, hall, stair_tower};
use super::*;

fn never() -> AtomicBool {
    AtomicBool::new(false)
}

/// A tower whose only entrance is this door.
fn tower_entered_by(kind: DoorKind, width: f64) -> Building {
    let mut tower = Tower::new(Use::Office, 12, 8);
    tower.people_per_floor = 130;
    let mut building = tower.build().unwrap();
    building.elements.update_all(|_, element| {
        let Shape::Wall(wall) = &mut element.shape else { return };
        for opening in &mut wall.openings {
            if let Filling::Door(door) = &mut opening.filling {
                (door.kind, opening.width) = (kind, Metres(width));
            }
        }
    });
    building
}

#[test]
fn a_problem_names_a_door_that_is_too_narrow_for_the_peak() {
    assert!(crowding_problems(&tower_entered_by(DoorKind::Turnstile, 2.4), &never()).unwrap().is_empty());
    let problems = crowding_problems(&tower_entered_by(DoorKind::Turnstile, 0.8), &never()).unwrap();
    let [problem] = &problems[..] else { panic!("{problems:?}") };
    assert!(
        problem.message.starts_with("Turnstile in") && problem.message.contains("25 people a minute"),
        "{problem:?}"
    );
    assert!(matches!(problem.objects[..], [Object::Opening(..)]));
}

#[test]
fn a_lobby_that_cannot_hold_its_queue_is_reported() {
    let mut building = floors_of(&[0, 0]);
    enclose(&mut building, "0 to 1", &rectangle(at(0.0, 0.0), at(20.0, 20.0)), &[("", at(10.0, 0.0), 3.0)]);
    let shaft = building.wells.add(Well::new(
        WellKind::Shaft,
        at(10.0, 18.0),
        at(2.6, 2.2),
        FloorNumber(0),
        FloorNumber(1),
    ));
    building.cars.add(Car::new(
        "Car".into(),
        shaft,
        vec![Deck::new(vec![DoorSet::new(Side::Front, building.floors.all())])],
    ));
    let crowd = Scenario::of(vec![Passenger::new(Seconds::ZERO, FloorNumber(0), FloorNumber(1)); 90]);
    assert_eq!(run(&building, &crowd, &never()).unwrap().crowded_lobbies, []);

    for (from, to) in [
        ((8.0, 17.0), (8.0, 13.0)),
        ((8.0, 13.0), (12.0, 13.0)),
        ((12.0, 13.0), (12.0, 17.0)),
        ((12.0, 17.0), (11.4, 17.0)),
        ((8.0, 17.0), (8.6, 17.0)),
    ] {
        add_wall(&mut building, "0", at(from.0, from.1), at(to.0, to.1), &[("", at(10.0, 13.0), 2.0)]);
    }
    let lobbies = run(&building, &crowd, &never()).unwrap().crowded_lobbies;
    assert_near("lobby", lobbies[0].area.0, 3.8 * 3.6, 0.1);
    assert!(lobbies[0].most_waiting > 50 && lobbies[0].crowded_for > Seconds(60.0), "{lobbies:?}");
}

#[test]
fn an_escalator_carries_six_thousand_people_an_hour() {
    let mut building = floors_of(&[0, 600]);
    add(&mut building, "0 to 1", Shape::Slab(Slab::new(rectangle(at(0.0, 0.0), at(30.0, 30.0)))));
    let mut escalator = Conveyor::new(at(15.0, 10.0), at(15.0, 17.0), Level::NEXT_FLOOR);
    escalator.speed = -escalator.speed;
    add(&mut building, "0", Shape::Escalator(escalator));
    let flow = clearance(&building, &at_once()).ways_out.last().unwrap().flow().unwrap();
    assert_near("escalator", flow * 3600.0, 6000.0, 0.02);
}

#[test]
fn crowds_that_meet_head_on_in_small_spaces_all_get_through() {
    for seed in 0..4 {
        let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
        let trip = |_| {
            let (from, up) = (random.random_range(0..4), random.random_range(1..4));
            Passenger::new(
                Seconds(random.random_range(0.0..30.0)),
                FloorNumber(from),
                FloorNumber((from + up) % 4),
            )
        };
        let scenario = Scenario::of((0..800).map(trip).collect::<Vec<_>>());
        let outcome = run(&stair_tower(3, 50), &scenario, &never()).unwrap();
        println!("head on: {:?}", outcome.summary.duration);
        assert_eq!(outcome.summary.delivered, 800);
        assert!((200.0..1500.0).contains(&outcome.summary.duration.0), "{:?}", outcome.summary.duration);
    }
}

/// The pairs who stand inside each other. Bodies are 0.46 m wide, and in a car 0.25 m deep.
fn overlaps(instant: &Instant) -> usize {
    let settled =
        |person: &&hoistway_sim::traffic::PersonState| !matches!(person.activity, Activity::Riding(_));
    let (on_foot, riding): (Vec<_>, Vec<_>) = instant.people.iter().partition(settled);
    let count = |people: &[&hoistway_sim::traffic::PersonState], depth: f64| {
        let pairs = (0..people.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let apart = |(one, other): (usize, usize)| {
            (people[one].position - people[other].position, people[one].heading)
        };
        let inside = |(apart, heading): &(hoistway_sim::glam::DVec3, hoistway_sim::units::Degrees)| {
            let own = (-*heading).direction().rotate(apart.truncate());
            apart.z.abs() < 1.0 && (own / at(depth, 0.46)).length() < 1.0
        };
        pairs.map(apart).filter(inside).count()
    };
    count(&on_foot, 0.46) + count(&riding, 0.25)
}

#[test]
fn nobody_stands_inside_anybody_else() {
    let mut by_cars = at_once();
    by_cars.by = Egress::Cars;
    let mut tower = Tower::new(Use::Office, 4, 2);
    tower.people_per_floor = 150;
    for (building, evacuation) in
        [(hall(), at_once()), (stair_tower(3, 200), at_once()), (tower.build().unwrap(), by_cars)]
    {
        let mut simulation = simulation(&building, &evacuation);
        for time in [0.0, 20.0, 61.0, 130.0, 200.0] {
            simulation.seek(Seconds(time));
            let instant = simulation.instant();
            assert!(instant.people.len() > 100);
            // Two may brush past each other on the step into a car.
            let doors_open = instant.cars.iter().filter(|car| car.decks[0].doors[0] > 0.0).count();
            assert!(
                overlaps(&instant) <= 2 * doors_open,
                "{} of {} at {time}",
                overlaps(&instant),
                instant.people.len()
            );
        }
    }
}

#[test]
fn the_density_map_finds_the_crush_at_a_door() {
    let mut simulation = simulation(&hall(), &closing(&["C", "D"]));
    simulation.seek(Seconds(300.0));
    let people = simulation.instant().people.into_iter().map(|person| person.position.truncate());
    let levels = DensityMap::new(FloorNumber(0)).levels(simulation.site().unwrap(), people);
    let level_at = |x, y| levels.iter().find(|(cell, _)| cell.distance(at(x, y)) < 0.1).map(|cell| cell.1);
    assert!(level_at(7.75, 2.25) >= Some(CrowdLevel::E));
    assert_eq!((level_at(15.25, 19.25), level_at(7.75, -3.25)), (None, None));
    assert_eq!([0.3, 0.31, 0.5, 1.0, 2.0, 2.2].map(CrowdLevel::of)[..], *CrowdLevel::ALL);
}
