//! A car's special buttons and keys.

use hoistway_sim::building::behaviour::Operation::{Set, Simple};
use hoistway_sim::building::behaviour::{
    CarSwitch, DoorCommand, DoorOperation, DoorSide, FireRecall, FireService, SimpleOperation,
    StandardControl,
};
use hoistway_sim::building::{Direction, FloorNumber, Pattern, Use};
use hoistway_sim::elevator::ServiceMode;
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::ControlId;
use hoistway_sim::units::FOOT;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

impl Visit {
    fn button(&mut self, role: Role) -> Target {
        self.aim_at(|element, fixture| element.owner.travels() && fixture.role == role)
    }

    /// Says whether it lights.
    fn press_floor(&mut self, floor: i32) -> bool {
        let button = self.button(Role::Floor(FloorNumber(floor)));
        self.click(&button, Click::Forward);
        self.car().decks[0].lamps.contains(&FloorNumber(floor))
    }

    fn hold_button(&mut self, role: Role, seconds: f64) {
        let button = self.button(role);
        self.hold(&button, seconds);
    }

    /// The first car's floor and how far open it is, after a wait. It must be at rest and level.
    fn after(&mut self, seconds: f64) -> (i32, f64) {
        self.wait(seconds);
        let car = self.car();
        assert_eq!((car.velocity.0, car.decks[0].height), (0.0, self.building().floors.elevation(car.floor)));
        (car.floor.0, car.decks[0].doors[0])
    }

    fn is_between_floors(&self) -> bool {
        let car = self.car();
        car.velocity.0 == 0.0
            && (car.decks[0].height - self.building().floors.elevation(car.floor)).0.abs() > 0.05
    }
}

fn doors(command: DoorCommand, side: DoorSide, by_hand: bool) -> Operation {
    let mut operation = DoorOperation::new(command);
    (operation.side, operation.by_hand) = (side, by_hand);
    Operation::Doors(operation)
}

#[test]
fn fire_service_phases_1_and_2() {
    let mut visit = Visit::to(&import("cars.bld").building);
    let (recall, key) = (Operation::FireRecall, Operation::FireService);
    assert!(visit.press_floor(4));
    assert_eq!(visit.after(16.0), (4, 1.0));
    assert!(!visit.turn(key(FireService::On)), "it needs phase 1");
    assert!(visit.turn(recall(FireRecall::Bypass)));
    assert_eq!(visit.after(30.0), (4, 0.0));
    assert!(visit.turn(recall(FireRecall::On)));
    visit.wait(3.0);
    assert!(!visit.turn(key(FireService::On)), "it needs open doors");
    visit.wait(60.0);
    assert!(visit.run.instant().cars.iter().all(|car| (car.floor.0, car.decks[0].doors[0]) == (1, 1.0)));
    assert_eq!(visit.count(|event| matches!(event, Happening::Chime { .. })), 0);
    for position in [None, Some(FireService::Hold)] {
        assert!(position.is_none_or(|position| visit.turn(key(position))));
        assert!(!visit.press_floor(3));
        visit.hold_button(Role::CloseDoors, 10.0);
        assert_eq!(visit.after(0.0), (1, 1.0));
    }

    assert!(visit.turn(key(FireService::On)));
    visit.hold_button(Role::CloseDoors, 0.5);
    assert_eq!(visit.after(10.0), (1, 1.0), "Close was let go early");
    visit.hold_button(Role::CloseDoors, 6.0);
    assert!(visit.press_floor(3));
    assert_eq!(visit.after(40.0), (3, 0.0));
    visit.hold_button(Role::OpenDoors, 0.5);
    assert_eq!(visit.after(10.0), (3, 0.0), "Open was let go early");
    visit.hold_button(Role::OpenDoors, 6.0);
    assert_eq!(visit.after(30.0), (3, 1.0));

    assert!(visit.turn(key(FireService::Off)));
    visit.wait(0.5);
    assert!(visit.car().nudging);
    assert_eq!(visit.after(60.0), (1, 1.0));
    assert!(visit.turn(recall(FireRecall::Off)));
    assert_eq!(visit.after(4.8), (1, 1.0));
    assert!(visit.after(0.6).1 < 1.0, "the doors close after 5 s");
}

#[test]
fn peak_independent_and_inspection_keys() {
    let mut visit = Visit::to(&import("cars.bld").building);
    assert!(visit.turn(Set(CarSwitch::DownPeak, true)));
    assert_eq!(visit.after(60.0), (4, 1.0));
    assert!(visit.turn(Set(CarSwitch::UpPeak, true)));
    assert_eq!(visit.after(60.0), (0, 1.0));

    assert!(visit.turn(Set(CarSwitch::Independent, true)));
    for peak in [CarSwitch::UpPeak, CarSwitch::DownPeak] {
        assert_eq!(visit.control(&Set(peak, true)).position, 0, "its key turns itself off");
    }
    visit.run.act(Action::Call { car: visit.car().car, floor: FloorNumber(3), direction: Direction::Up });
    assert!(visit.press_floor(2));
    assert_eq!(visit.after(40.0), (0, 1.0), "it waits for Close");
    visit.hold_button(Role::CloseDoors, 6.0);
    assert_eq!(visit.after(60.0), (2, 1.0));

    assert!(visit.turn(Set(CarSwitch::Inspection, true)));
    assert_eq!(visit.control(&Set(CarSwitch::Independent, true)).position, 0);
    assert!(!visit.press_floor(4) && !visit.turn(Set(CarSwitch::Independent, true)));
    assert!(visit.turn(Set(CarSwitch::Up, true)));
    assert_eq!(visit.after(15.0), (2, 0.0), "it needs Go too");
    assert!(visit.turn(Set(CarSwitch::InspectionGo, true)));
    visit.wait(4.6);
    assert!((visit.car().velocity.0 - 3.6 * FOOT).abs() < 1e-6, "{:?}", visit.car().velocity);
    assert!(visit.turn(Set(CarSwitch::Up, false)));
    visit.wait(20.0);
    assert!(visit.is_between_floors());

    let within = visit.building().floors.floor_at(visit.car().decks[0].height);
    assert!(visit.turn(Set(CarSwitch::Inspection, false)));
    visit.wait(0.1);
    assert_eq!(visit.car().mode, ServiceMode::Normal);
    assert_eq!(visit.after(40.0), (within.0, 0.0));
}

#[test]
fn the_stop_button_and_the_stop_key() {
    let mut visit = Visit::to(&import("cars.bld").building);
    assert!(visit.press_floor(4));
    visit.wait(4.6);
    let speed = visit.car().velocity.0;
    assert!(visit.turn(Simple(SimpleOperation::EmergencyStop)));
    let usual = visit.building().cars.values().next().unwrap().acceleration.0;
    assert!(speed > 1.0 && (visit.car().acceleration.0 + 3.0 * usual).abs() < 1e-9);
    visit.wait(30.0);
    assert!(visit.is_between_floors() && visit.car().decks[0].lamps.is_empty());
    assert!(visit.press_floor(0));
    assert_eq!(visit.after(10.0), (0, 1.0));

    assert!(visit.press_floor(4));
    while visit.car().floor.0 < 2 {
        visit.wait(0.1);
    }
    assert!(visit.turn(Simple(SimpleOperation::Stop)));
    assert!(!visit.press_floor(3));
    visit.wait(30.0);
    assert!(visit.is_between_floors());
    assert!(visit.turn(Simple(SimpleOperation::Run)) && visit.press_floor(3));
    assert_eq!(visit.after(40.0).0, 3);
}

#[test]
fn cancel_hold_alarm_and_the_anti_crime_stop() {
    let mut visit = Visit::to(&import("cars.bld").building);
    assert!(!visit.turn(Simple(SimpleOperation::CancelCall)), "there is nothing to cancel");
    assert!(visit.turn(Set(CarSwitch::AntiCrime, true)));
    visit.hold_button(Role::OpenDoors, 0.1);
    assert!(visit.press_floor(4) && visit.press_floor(3) && visit.turn(Simple(SimpleOperation::CancelCall)));
    assert_eq!(visit.car().decks[0].lamps, [FloorNumber(4)]);
    assert!(visit.turn(doors(DoorCommand::Hold, DoorSide::Both, false)));
    assert_eq!(visit.after(60.0), (0, 1.0));

    let alarm = visit.button(Role::Alarm);
    visit.click(&alarm, Click::Forward);
    assert!(visit.car().alarm);
    visit.run.act(Action::LetGo);
    assert!(!visit.car().alarm);

    visit.hold_button(Role::CloseDoors, 0.1);
    assert_eq!(visit.after(60.0), (4, 0.0));
    assert_eq!(
        visit.count(|event| matches!(event, Happening::DoorsOpening { floor: FloorNumber(2), .. })),
        1
    );
}

#[test]
fn keypads_send_a_label_after_a_pause() {
    let mut visit = Visit::to(&import("cars.bld").building);
    for key in [Operation::Type('4'), Operation::Type('4'), Simple(SimpleOperation::Backspace)] {
        assert!(visit.turn(key));
    }
    visit.wait(2.4);
    let deck = hoistway_sim::building::Owner::Car(visit.car().car, 0);
    assert_eq!((visit.run.instant().controls.typed(deck, None), visit.car().direction), (Some("4"), None));
    assert_eq!(visit.after(40.0).0, 3, "the floor labelled 4");
    assert!(visit.turn(Operation::Type('*')));
    assert_eq!(visit.after(40.0).0, 1, "the recall floor");

    assert!(visit.turn(Operation::Type('5')) && visit.turn(Simple(SimpleOperation::Enter)));
    let given = visit.run.instant().assignments[0];
    visit.wait(60.0);
    assert_eq!((given.to.0, visit.run.car(given.car).unwrap().floor.0), (4, 4));
}

#[test]
fn a_car_is_driven_and_its_doors_are_moved_by_hand() {
    let mut visit = Visit::to(&import("cars.bld").building);
    let landing = |visit: &Visit| visit.car().decks[0].landing_doors.clone().unwrap_or_default();
    let drive = |visit: &mut Visit| {
        let up = visit.control(&Operation::Go(Direction::Up));
        visit.hold(&up, 3.5);
        visit.wait(10.0);
    };
    assert!(visit.turn(doors(DoorCommand::Open, DoorSide::Car, false)));
    assert_eq!((visit.after(30.0), landing(&visit)), ((0, 1.0), vec![]));
    drive(&mut visit);
    assert_eq!(visit.after(0.0), (0, 1.0), "the interlocks hold it");
    assert!(visit.turn(Set(CarSwitch::Interlocks, false)));
    drive(&mut visit);
    assert!(visit.is_between_floors() && visit.car().decks[0].doors[0] == 1.0);
    assert!(visit.turn(doors(DoorCommand::Open, DoorSide::Landing, true)));
    visit.wait(15.0);
    assert_eq!(landing(&visit), [(visit.car().floor, 0, 1.0)]);
    visit.hold_button(Role::CloseDoors, 6.0);
    assert!(visit.turn(Simple(SimpleOperation::Relevel)) && visit.press_floor(0));
    assert_eq!(visit.after(40.0), (0, 0.0));

    assert!(visit.turn(Operation::HoistwayAccess(FloorNumber(0), Some(Direction::Up))));
    visit.wait(6.0);
    assert!((0.1..0.4).contains(&visit.car().velocity.0));
    assert!(visit.turn(Operation::HoistwayAccess(FloorNumber(0), None)));
    visit.wait(20.0);
    assert!(visit.is_between_floors());
    assert_eq!((landing(&visit), visit.car().decks[0].doors[0]), (vec![(FloorNumber(0), 0, 1.0)], 0.0));
}

#[test]
fn a_drawn_cars_keys_work_and_survive_an_export() {
    let mut building = Tower::new(Use::Office, 6, 2).build().unwrap();
    building.cars.update_all(|_, car| car.behaviour.controls = StandardControl::ALL.to_vec());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tower.bld");
    hoistway_formats::export::export(&building, &path, &Default::default(), &Default::default()).unwrap();
    let exported = hoistway_formats::open(&path, &Default::default(), &Default::default()).unwrap().building;
    for building in [building, exported] {
        let mut visit = Visit::to(&building);
        assert!(visit.press_floor(5));
        visit.wait(30.0);
        assert!(visit.turn(Operation::FireRecall(FireRecall::On)));
        assert_eq!(visit.after(60.0), (0, 1.0));
        assert!(visit.turn(Operation::FireService(FireService::On)));
        assert_eq!(visit.car().mode, ServiceMode::Firefighter);
    }
}

#[test]
fn random_clicks_among_passengers_strand_nobody_and_replay_alike() {
    let mut building = import("cars.bld").building;
    building.floors.update_all(|_, floor| floor.population = 60);
    let scene = Scene::of(&building);
    let is_control = |element: &Element| matches!(&element.shape, Shape::Fixture(it) if matches!(it.role, Role::Control(_)));
    let pieces = scene.pieces().iter().filter(|piece| is_control(&piece.element));
    let controls: Vec<_> =
        pieces.map(|piece| ControlId::of(piece, piece.variants[0].floors.first())).collect();
    let cars: Vec<_> = building.cars.ids().collect();
    let mut scenario = Scenario::new(Pattern::Lunch);
    (scenario.walking, scenario.duration) = (false, Seconds(600.0));
    for seed in 0..60 {
        let (mut random, mut run) =
            (rand_pcg::Pcg64::seed_from_u64(seed), Simulation::new(&building, &scenario).unwrap());
        let mut seen = Vec::new();
        for _ in 0..200 {
            let (car, floor) = (*cars.choose(&mut random).unwrap(), FloorNumber(random.random_range(0..5)));
            let before = run.instant();
            run.act(match random.random_range(0..10) {
                0 => Action::Floor { car, deck: 0, floor },
                1 => Action::Call { car, floor, direction: Direction::Up },
                2 => *[Action::OpenDoors(car), Action::CloseDoors(car)].choose(&mut random).unwrap(),
                3 => Action::LetGo,
                _ => {
                    Action::Operate { control: *controls.choose(&mut random).unwrap(), back: random.random() }
                }
            });
            let wait = Seconds(random.random_range(0.01..2.0_f64).powi(3));
            run.seek(run.now() + wait / 2.0);
            seen.push(run.instant());
            run.seek(run.now() + wait / 2.0);
            for (before, after) in before.cars.iter().zip(&run.instant().cars) {
                let height = after.decks[0].height.0;
                assert!(
                    (height - before.decks[0].height.0).abs() <= 6.0 * FOOT * wait.0 + 1e-9,
                    "seed {seed}: it jumps"
                );
                assert!(
                    (0.0..=building.floors.elevation(FloorNumber(4)).0 + 1e-9).contains(&height),
                    "seed {seed}"
                );
            }
        }
        cars.iter().for_each(|&car| run.act(Action::SetMode { car, mode: ServiceMode::Normal }));
        run.seek(run.now() + Seconds(5000.0));
        let summary = run.outcome().summary;
        assert!(summary.passengers > 20 && run.is_finished(), "seed {seed}");
        assert_eq!(summary.delivered, summary.passengers, "seed {seed}");
        for instant in seen.into_iter().step_by(50).rev() {
            run.seek(instant.time);
            assert_eq!(run.instant(), instant, "seed {seed}");
        }
    }
}
