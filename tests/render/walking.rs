//! Walks into buildings, rides their elevators and climbs their stairs, at slow and quick frame rates.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use glam::{DVec2, DVec3};
use hoistway_sim::building::*;
use hoistway_sim::geometry::{Piece, Scene};
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{Action, CarState, Scenario, Simulation};
use hoistway_sim::units::{Degrees, Metres, Seconds, Speed};
use hoistway_sim::walker::{Intent, Pressable, Space, Walker};

const CELL: f64 = 0.4;

#[derive(Clone)]
struct Visitor<'a> {
    space: &'a Space,
    walker: Walker,
    /// Without one the cars stay at rest, which is quicker for finding the way.
    run: Option<Simulation>,
    frame: Seconds,
}

impl<'a> Visitor<'a> {
    fn new(space: &'a Space, frames_per_second: f64) -> Self {
        let run = Some(Simulation::new(space.scene().building(), &Scenario::empty()).unwrap());
        let mut visitor =
            Self { space, walker: Walker::at_start(space), run, frame: Seconds(1.0 / frames_per_second) };
        visitor.wait(0.6);
        visitor
    }

    fn building(&self) -> &'a Building {
        self.space.scene().building()
    }

    fn cars(&self) -> Vec<CarState> {
        self.run.as_ref().map(|run| run.instant().cars).unwrap_or_default()
    }

    fn car(&self, car: CarId) -> CarState {
        self.run.as_ref().unwrap().car(car).unwrap()
    }

    fn step(&mut self, forward: f64) {
        self.run.iter_mut().for_each(|run| run.seek(run.now() + self.frame));
        let actions =
            self.walker.advance(self.space, &self.cars(), Intent::new(DVec3::Y * forward, false), self.frame);
        self.run.iter_mut().for_each(|run| actions.iter().for_each(|&action| run.act(action)));
    }

    fn wait(&mut self, seconds: f64) {
        (0..(seconds / self.frame.0).ceil() as u32).for_each(|_| self.step(0.0));
    }

    fn wait_until(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        for _ in 0..(240.0 / self.frame.0) as u32 {
            if done(self) {
                return;
            }
            self.step(0.0);
        }
        panic!("{what} never happened in {}", self.building().settings.name);
    }

    /// Walks straight to a point, opening any door that is close ahead. Says whether they got there.
    fn head_for(&mut self, goal: DVec2) -> bool {
        let way = |walker: &Walker| goal - walker.feet.truncate();
        let ahead = way(&self.walker).normalize_or(DVec2::X).extend(0.0);
        if let Some(Pressable::Door(door)) = self.walker.pressable(self.space, &self.cars(), ahead)
            && !self.walker.doors.is_open(door)
        {
            self.walker.doors.set_open(door, true);
            self.wait(0.8);
        }
        for _ in 0..=(way(&self.walker).length() / self.frame.0) as u32 + 2 {
            if way(&self.walker).length() < 0.05 {
                return true;
            }
            self.walker.heading = Degrees::of(way(&self.walker));
            self.step((way(&self.walker).length() / (2.0 * self.frame.0)).min(1.0));
        }
        false
    }

    /// Finds a level way to a point by trial, and then walks it.
    fn go_to(&mut self, goal: DVec2) {
        let scout = Self { space: self.space, walker: self.walker.clone(), run: None, frame: Seconds(0.1) };
        let (mut tried, mut seen) = (vec![(scout, Vec::new())], HashSet::new());
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let route = loop {
            let Reverse((_, index)) = queue.pop().filter(|_| tried.len() < 6000).unwrap_or_else(|| {
                panic!("no way from {} to {goal} in {}", self.walker.feet, self.building().settings.name)
            });
            let (here, route) = tried[index].clone();
            let cell = ((here.walker.feet.truncate() - goal) / CELL).round();
            if cell == DVec2::ZERO {
                break route;
            }
            for next in [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|side| cell + side) {
                let (mut onward, point) = (here.clone(), goal + next * CELL);
                if !seen.contains(&next.as_ivec2())
                    && onward.head_for(point)
                    && (onward.walker.feet.z - self.walker.feet.z).abs() < 0.4
                {
                    seen.insert(next.as_ivec2());
                    queue.push(Reverse(((next.length() * 10.0) as u32, tried.len())));
                    tried.push((onward, [&route[..], &[point]].concat()));
                }
            }
        };
        let level = self.walker.feet.z;
        for point in route.into_iter().chain([goal]) {
            self.head_for(point);
            assert!(self.walker.feet.z > level - 0.5, "fell at {}", self.walker.feet);
        }
        assert!(
            self.walker.feet.truncate().distance(goal) < 0.2,
            "stuck at {} short of {goal}",
            self.walker.feet
        );
    }

    /// Looks at the nearest fixture with this owner and role, and presses whatever is there.
    fn press(&mut self, owner: Owner, role: &Role) -> Action {
        let eye = self.walker.viewpoint().eye;
        let middle = |piece: &Piece| {
            let mesh = &piece.variants[0].mesh;
            piece
                .transform(Metres(self.walker.feet.z))
                .transform_point3(mesh.low.midpoint(mesh.high))
                .as_dvec3()
        };
        let floor = self.building().floors.floor_at(Metres(eye.z));
        let fixtures = self.space.scene().pieces().iter().filter(|piece| {
            matches!(&piece.element.shape, Shape::Fixture(fixture) if fixture.role == *role)
                && piece.element.owner == owner
                && (owner.travels() || piece.element.on.includes(floor))
        });
        let target = fixtures
            .map(|piece| middle(piece))
            .min_by(|one, other| one.distance(eye).total_cmp(&other.distance(eye)));
        let sight = (target.unwrap_or_else(|| panic!("there is no {role:?}")) - eye).normalize();
        let Some(Pressable::Button(_, action)) = self.walker.pressable(self.space, &self.cars(), sight)
        else {
            panic!("{role:?} cannot be pressed from {eye}");
        };
        self.run.as_mut().unwrap().act(action);
        action
    }

    /// The landing outside a car's first door, and the middle of its cab.
    fn doorway(&self, id: CarId) -> (DVec2, DVec2) {
        let (car, frame) = (self.building().cars.get(id).unwrap(), self.building().car_frame(id));
        let door = &car.decks[0].doors[0];
        (frame.to_world(car.doorway(door) + door.side.outward() * 1.3), frame.origin)
    }

    /// Calls a car at the landing by its own buttons or keypad, and returns the one that opens.
    fn summon(&mut self, car: CarId, to: FloorNumber) -> CarId {
        let (building, floor) = (self.building(), FloorNumber::GROUND);
        let group = building.cars.get(car).unwrap().group.and_then(|group| building.groups.get(group));
        if group.is_some_and(|group| group.control == Control::Destination) {
            self.run.as_mut().unwrap().act(Action::Keypad { car, floor, to });
            self.wait(0.2);
            return self.run.as_ref().unwrap().instant().assignments[0].car;
        }
        assert!(matches!(
            self.press(Owner::Landing(car, 0), &Role::Call(Direction::Up)),
            Action::Call { .. }
        ));
        let open = |visitor: &Self| {
            visitor.cars().into_iter().find(|car| car.decks[0].doors[0] > 0.0 && car.floor == floor)
        };
        self.wait_until("a car opening", |visitor| open(visitor).is_some());
        open(self).unwrap().car
    }

    fn ride(&mut self) {
        let building = self.building();
        let from_the_ground = |(_, car): &(CarId, &Car)| {
            car.duty == Duty::Passenger && car.decks[0].doors[0].serves.contains(FloorNumber::GROUND)
        };
        let (first, car) = building.cars.iter().find(from_the_ground).unwrap();
        let to = car.decks[0].doors[0].serves.iter().filter(|floor| floor.0 > 0).take(4).last().unwrap();
        self.go_to(self.doorway(first).0);
        let car = self.summon(first, to);
        let (landing, cab) = self.doorway(car);
        let is_open = |visitor: &Self| visitor.car(car).decks[0].doors[0] > 0.8;
        assert!(self.head_for(landing));
        self.wait_until("the doors opening", is_open);
        assert!(self.head_for(cab), "kept out of the cab at {}", self.walker.feet);
        assert_eq!(self.walker.car(), Some(car));
        if !self.car(car).decks[0].lamps.contains(&to) {
            self.press(Owner::Car(car, 0), &Role::Floor(to));
            self.step(0.0);
        }
        assert!(self.car(car).decks[0].lamps.contains(&to), "the button lights");

        self.wait_until("arriving", |visitor| {
            let deck = &visitor.car(car).decks[0];
            assert!(
                (visitor.walker.feet.z - deck.height.0).abs() < 0.1,
                "left the floor of the car at {}",
                deck.height.0
            );
            deck.floor == to && is_open(visitor)
        });
        assert!(self.head_for(landing));
        self.wait(0.3);
        assert_eq!(self.walker.car(), None);
        let feet = self.walker.feet;
        self.wait(0.3);
        assert_eq!(self.walker.feet, feet, "someone at rest stays exactly still");
        assert!(
            (self.walker.feet.z - building.floors.elevation(to).0).abs() < 0.1,
            "stepped out at {}",
            self.walker.feet
        );
    }

    /// Climbs the lowest stair that starts on the ground floor.
    fn climb(&mut self) {
        let (building, ground) = (self.building(), FloorNumber::GROUND);
        let stairs = self.space.scene().pieces().iter().filter(|piece| piece.element.on.includes(ground));
        let stairs = stairs.filter_map(|piece| match &piece.element.shape {
            Shape::Stair(stair) => Some((piece.frame, stair, building.floors.level(ground, stair.bottom))),
            _ => None,
        });
        let (frame, stair, _) = stairs.min_by(|one, other| one.2.0.total_cmp(&other.2.0)).expect("a stair");
        let line: Vec<_> = stair.walking_line().into_iter().map(|at| frame.to_world(at.truncate())).collect();
        let beyond = |end: DVec2, before: DVec2| end + (end - before).normalize() * 0.35;
        self.go_to(beyond(line[0], line[1]));
        for &point in line.iter().chain([&beyond(line[line.len() - 1], line[line.len() - 2])]) {
            assert!(self.head_for(point), "stuck on the stair at {}", self.walker.feet);
        }
        let head = building.floors.level(ground, stair.top);
        assert!(head.0 > 1.0 && (self.walker.feet.z - head.0).abs() < 0.1, "ended at {}", self.walker.feet);
    }
}

fn rides_and_climbs(building: &Building) {
    let space = Space::new(Scene::of(building));
    for frames_per_second in [10.0, 240.0] {
        Visitor::new(&space, frames_per_second).ride();
        Visitor::new(&space, frames_per_second).climb();
    }
}

fn tower() -> Building {
    Tower::new(Use::Office, 4, 1).build().unwrap()
}

#[test]
fn each_sample_can_be_ridden_and_climbed() {
    hoistway::samples::ALL.iter().for_each(|sample| rides_and_climbs(&sample.building().unwrap()));
}

#[test]
#[ignore = "needs the Skyscraper folder in HOISTWAY_LEGACY"]
fn a_real_building_can_be_ridden_and_climbed() {
    let path =
        std::path::Path::new(&std::env::var_os("HOISTWAY_LEGACY").unwrap()).join("buildings/Simple.bld");
    rides_and_climbs(
        &hoistway_formats::open(&path, &Default::default(), &Default::default()).unwrap().building,
    );
}

#[test]
fn shut_doors_keep_a_walker_out_and_a_walker_keeps_doors_open() {
    let space = Space::new(Scene::of(&tower()));
    let (mut visitor, car) =
        (Visitor::new(&space, 10.0), space.scene().building().cars.ids().next().unwrap());
    let (landing, cab) = visitor.doorway(car);
    visitor.go_to(landing);
    assert!(!visitor.head_for(cab), "walked through shut doors");

    visitor.head_for(landing);
    visitor.summon(car, FloorNumber(1));
    visitor.wait(2.0);
    assert!(visitor.head_for(landing + (cab - landing).normalize() * 1.4));
    visitor.wait(30.0);
    assert_eq!(visitor.car(car).decks[0].doors[0], 1.0);
    visitor.head_for(landing);
    visitor.wait(15.0);
    assert_eq!(visitor.car(car).decks[0].doors[0], 0.0);
}

#[test]
fn an_escalator_carries_someone_who_stands_still() {
    let mut building = tower();
    let (start, end) = (DVec2::new(-60.0, 0.0), DVec2::new(-52.0, 0.0));
    let mut escalator = Conveyor::new(start, end, Level::NEXT_FLOOR);
    escalator.speed = Speed(0.5);
    building.elements.add(Element::new(
        Placement::Floors(FloorSet::single(FloorNumber::GROUND)),
        Shape::Escalator(escalator),
    ));
    let space = Space::new(Scene::of(&building));
    let mut visitor = Visitor::new(&space, 10.0);
    visitor.walker = Walker::standing_on((start - DVec2::X).extend(0.0), Degrees::ZERO);
    assert!(visitor.head_for(start + DVec2::X * 0.3));
    visitor.wait(14.0);
    let rise = building.floors.elevation(FloorNumber(1)).0;
    assert!(
        visitor.walker.feet.x > -53.0 && visitor.walker.feet.z > rise * 0.85,
        "at {}",
        visitor.walker.feet
    );
}
