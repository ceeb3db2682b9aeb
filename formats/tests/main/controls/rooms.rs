//! Locks, keys, doors, triggers and named actions.

use hoistway_formats::legacy::Outcome;
use hoistway_sim::building::behaviour::ActionTarget;
use hoistway_sim::building::{Filling, FloorNumber, Object, Opening};
use hoistway_sim::edit::components;
use hoistway_sim::edit::elements::Scope;
use hoistway_sim::units::FOOT;
use hoistway_sim::walker::{DoorKey, Pressable};

use super::*;

const SOUTH: DVec3 = DVec3::NEG_Y;
const NORTH: DVec3 = DVec3::Y;

impl Visit {
    /// A door by its name, and its middle while it is shut.
    fn door(&self, name: &str) -> (DoorKey, DVec3) {
        let found = self.space.scene().pieces().iter().find_map(|piece| {
            let Shape::Wall(wall) = &piece.element.shape else { return None };
            let index = wall
                .openings
                .iter()
                .position(|it| matches!(&it.filling, Filling::Door(door) if door.name == name))?;
            let instance = piece.instances(self.building()).next()?;
            let leaf = instance
                .variant
                .mesh
                .surfaces
                .iter()
                .find(|it| it.opening == Some(index) && it.motion.is_some())?;
            let middle = piece.frame.to_world(wall.start + wall.direction() * wall.openings[index].at.0);
            Some((DoorKey::of(piece, instance.floor, leaf)?, middle.extend(instance.height.0 + 1.2)))
        });
        found.unwrap()
    }

    /// Clicks a shut door from one side, and says whether it opens.
    fn try_door(&mut self, name: &str, side: DVec3, click: Click) -> bool {
        let (key, middle) = self.door(name);
        self.walker.doors.set_open(key, false);
        self.wait(1.0);
        let target = self.aim(middle, side);
        self.click(&target, click);
        self.walker.doors.is_open(key)
    }

    /// Says whether it stays in its next position.
    fn flick(&mut self, name: &str) -> bool {
        let (target, steps) = (self.aim_at(|element, _| element.name == name), self.steps());
        self.click(&target, Click::Forward);
        self.steps() > steps
    }

    fn is_painted(&self) -> bool {
        let name = |id| self.building().materials.get(id).unwrap().name.as_str();
        let (controls, floor) = (self.run.instant().controls, ActionTarget::Floor(FloorNumber(0)));
        controls
            .replaced_materials(&floor)
            .any(|(own, shown)| (name(own), name(shown)) == ("Black", "Yellow"))
    }

    fn rings(&self) -> usize {
        self.count(|event| matches!(event, Happening::Sounded { starts: true, .. }))
    }
}

#[test]
fn locks_need_their_key_and_act_on_one_side() {
    let mut visit = Visit::to(&import("rooms.bld").building);
    let opens_after_turning = |visit: &mut Visit, name, side| {
        visit.try_door(name, side, Click::Lock);
        visit.try_door(name, side, Click::Forward)
    };
    assert!(!visit.try_door("West", SOUTH, Click::Forward) && visit.try_door("West", NORTH, Click::Forward));
    assert!(!opens_after_turning(&mut visit, "West", SOUTH), "it cannot be unlocked without the key");
    assert!(opens_after_turning(&mut visit, "Middle", SOUTH), "nor can this be locked");
    let middle = visit.door("Middle").0;
    visit.wait(2.8);
    assert!(visit.walker.doors.is_open(middle));
    visit.wait(0.4);
    assert!(!visit.walker.doors.is_open(middle), "it shuts itself after 3 s");

    let lies_at = visit.space.scene().pieces().iter().find_map(|piece| match &piece.element.shape {
        Shape::Prop(placed) => Some(
            placed.at.extend(piece.instances(visit.building()).next()?.height.0 + placed.level.offset().0),
        ),
        _ => None,
    });
    let (key, before) = (visit.aim(lies_at.unwrap(), SOUTH), visit.run.now());
    let Pressable::Key(id) = key.pressable else { panic!("{key:?}") };
    visit.wait(1.0);
    visit.click(&key, Click::Forward);
    assert!(
        visit.run.instant().controls.is_taken(id) && visit.walker.target(&visit.space, &[], NORTH).is_none()
    );
    assert!(!visit.try_door("West", SOUTH, Click::Forward), "carrying it opens nothing");
    assert!(
        opens_after_turning(&mut visit, "West", SOUTH) && !opens_after_turning(&mut visit, "Middle", SOUTH)
    );

    assert!(!visit.flick("Buzzer"));
    assert!(opens_after_turning(&mut visit, "East", SOUTH) && !visit.try_door("East", NORTH, Click::Forward));
    assert!(visit.flick("Buzzer") && visit.walker.doors.is_open(visit.door("East").0));

    visit.run.seek(before);
    assert!(!visit.run.instant().controls.is_taken(id), "scrubbing back puts the key down");
}

#[test]
fn a_switch_stops_and_starts_a_revolving_door_even_in_a_component() {
    let plain = import("rooms.bld").building;
    let is_spin = |it: &Opening| matches!(&it.filling, Filling::Door(door) if door.name == "Spin");
    let holds_it = |it: &Element| matches!(&it.shape, Shape::Wall(wall) if wall.openings.iter().any(is_spin));
    let (wall, _) = plain.elements.iter().find(|(_, element)| holds_it(element)).unwrap();
    let mut in_component = plain.clone();
    components::make(&mut in_component, &[Object::Element(wall)], Scope::AllFloors).unwrap();

    for building in [plain, in_component] {
        assert!(ActionTarget::OnFloor(FloorNumber(0), "Spin".into()).is_in(&building));
        let mut visit = Visit::to(&building);
        visit.put_eye_at(DVec3::Z * 1.5);
        let turns = |visit: &mut Visit| {
            let (door, doors) = (visit.door("Spin").0, visit.walker.doors.clone());
            visit.wait(0.5);
            visit.walker.doors.openness(door) != doors.openness(door)
        };
        assert!(turns(&mut visit));
        assert!(visit.flick("Motor") && !turns(&mut visit));
        assert!(visit.flick("Motor") && turns(&mut visit));
    }
}

#[test]
fn each_crossing_steps_a_trigger() {
    let mut visit = Visit::to(&import("rooms.bld").building);
    let walk = [-17.0, -12.0, -6.0, 0.0, 6.0, 12.0, 17.0].map(|feet| {
        visit.put_eye_at(DVec3::new(feet, -10.0, 6.0) * FOOT);
        visit.wait(0.1);
        (visit.is_painted(), visit.rings())
    });
    assert_eq!(walk, [(false, 0), (true, 0), (false, 0), (false, 1), (false, 2), (false, 2), (false, 2)]);
}

#[test]
fn a_switch_runs_all_the_actions_of_a_name_or_springs_back() {
    let mut visit = Visit::to(&import("rooms.bld").building);
    assert!(visit.flick("PaintSwitch") && visit.is_painted() && visit.rings() == 1);
    assert!(visit.flick("PaintSwitch") && !visit.is_painted());
    assert!(!visit.flick("BrokenSwitch") && !visit.is_painted());
    assert!(visit.flick("JumpButton"));
    assert!(visit.walker.viewpoint().eye.distance(DVec3::new(15.0, -15.0, 6.0) * FOOT) < 1e-5);
}

#[test]
fn only_commands_that_take_effect_count_as_mapped() {
    let report = import("rooms.bld").import.unwrap();
    let kept = report.entries.iter().filter(|entry| entry.outcome == Outcome::Kept);
    let kept: Vec<_> = kept.map(|entry| (entry.diagnostic.message.as_str(), entry.count)).collect();
    assert_eq!((kept, report.skipped), (vec![("AddAction", 1)], 1));
}
