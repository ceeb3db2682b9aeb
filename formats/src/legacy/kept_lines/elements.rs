//! The lines of elements and doors, and the words of switches.

use std::collections::BTreeMap;

use hoistway_sim::building::behaviour::{ActionList, ActionTarget, ControlAction, KeyId, Lock, LockedFrom};
use hoistway_sim::building::{
    Building, Door, Element, Filling, Fixture, FloorSet, Object, Placed, Role, Shape,
};
use hoistway_sim::edit::elements::floors_of;
use hoistway_sim::glam::DVec2;
use hoistway_sim::units::Seconds;

use super::actions::NamedActions;
use super::line::{Line, length, point, set, sound_file};
use super::targets::host_named;
use super::{Host, ScriptNumbers, operations, read_with_hosts, take_understood};
use crate::legacy::script::arguments::Arguments;
use crate::legacy::vocabulary::lock_sides;

pub(super) fn read(building: &mut Building, actions: &mut NamedActions) {
    let old = building.clone();
    for (id, _) in old.elements.iter().filter(|(_, element)| has_text(element)) {
        let Some(element) = building.elements.get_mut(id) else { continue };
        let kept = &mut element.kept;
        match &mut element.shape {
            Shape::Fixture(fixture) => {
                take_understood(kept, |line| match line.command().as_str() {
                    // A call station's lines are kept on its plate.
                    "name" if fixture.role == Role::Panel => set(&mut element.name, line.value()?.to_owned()),
                    _ => read_fixture_line(fixture, line),
                });
                if let Role::Switch(words) = &fixture.role {
                    let switch = Switch {
                        rides: element.owner.car().map(|_| element.owner.travels()),
                        is_named: !element.name.is_empty(),
                        shows_words: fixture.looks.is_empty(),
                    };
                    fixture.role = Role::Control(
                        words.iter().map(|word| switch.position(&old, word, actions)).collect(),
                    );
                }
            }
            Shape::Escalator(conveyor) | Shape::Walkway(conveyor) => take_understood(kept, |line| {
                (line.command() == "sound").then_some(())?;
                set(&mut conveyor.sound, sound_file(line.value()?))
            }),
            Shape::Prop(placed) | Shape::Reference(placed) => {
                take_understood(kept, |line| read_placed_line(placed, line))
            }
            Shape::Wall(wall) => {
                let along = old.frame(element.owner).turn(wall.direction());
                for opening in &mut wall.openings {
                    if let Filling::Door(door) = &mut opening.filling {
                        let mut kept = std::mem::take(&mut door.kept);
                        take_understood(&mut kept, |line| read_door_line(door, along, line));
                        door.kept = kept;
                    }
                }
            }
            // No other shape has a script argument that needs keeping.
            _ => {}
        }
    }
}

fn has_text(element: &Element) -> bool {
    !element.kept.is_empty()
        || matches!(&element.shape, Shape::Fixture(fixture) if matches!(fixture.role, Role::Switch(_)))
        || doors(element).any(|(_, door)| !door.kept.is_empty())
}

/// Its doors, by their indices among its openings.
fn doors(element: &Element) -> impl Iterator<Item = (usize, &Door)> {
    let openings = if let Shape::Wall(wall) = &element.shape { &wall.openings[..] } else { &[] };
    openings.iter().enumerate().filter_map(|(index, opening)| match &opening.filling {
        Filling::Door(door) => Some((index, door)),
        _ => None,
    })
}

/// What decides how a switch's words are read.
struct Switch {
    /// Whether it is in a cab rather than on a landing, if it belongs to a car at all.
    rides: Option<bool>,
    /// A script names the controls on its walls, but not those on its panels.
    is_named: bool,
    /// Whether its face is drawn from its words.
    shows_words: bool,
}

impl Switch {
    /// A panel's control names an action of its own car or station, and any other names an `AddAction`.
    fn position(&self, building: &Building, word: &str, named: &mut NamedActions) -> ActionList {
        let Some(rides) = self.rides.filter(|_| !(self.is_named && named.defines(word))) else {
            return named.list(word);
        };
        let mut list = ActionList::default();
        match operations::read(building, &Arguments::literal("", word), rides) {
            _ if word.eq_ignore_ascii_case("off") => {}
            Some(operation) => list.actions.push(ControlAction::new(ActionTarget::Own, operation)),
            // A floor that does not exist must not come to mean one that is inserted later.
            None if word.parse::<i32>().is_ok() => return list,
            None => return named.list(word),
        }
        if self.shows_words {
            list.name = word.to_owned();
        }
        list
    }
}

fn lock(line: Line, sides: [LockedFrom; 4]) -> Option<Lock> {
    let arguments = line.arguments(&[2])?;
    let mut lock = Lock::new(*sides.get(usize::try_from(arguments.whole().ok()?).ok()?)?);
    lock.key = key(&arguments)?;
    Some(lock)
}

/// Key 0 stands for none.
fn key(arguments: &Arguments) -> Option<Option<KeyId>> {
    let number = u32::try_from(arguments.whole().ok()?).ok()?;
    Some((number > 0).then_some(KeyId(number)))
}

fn read_fixture_line(fixture: &mut Fixture, line: Line) -> Option<()> {
    use LockedFrom::{Both, Neither};
    match line.command().as_str() {
        "setlock" => set(&mut fixture.lock, Some(lock(line, [Neither, Both, Both, Both])?)),
        "sound" => set(&mut fixture.sound, sound_file(line.value()?)),
        "position" => set(&mut fixture.start_position, (line.number()? as u16).saturating_sub(1)),
        _ => None,
    }
}

fn read_door_line(door: &mut Door, along: DVec2, line: Line) -> Option<()> {
    match line.command().as_str() {
        "setlock" => door.lock = Some(lock(line, lock_sides(door, along))?),
        "speed" => door.speed = Some(line.number()?),
        "sound" => {
            let (open, close) = line.value()?.split_once(',').unwrap_or((line.value()?, ""));
            (door.open_sound, door.close_sound) = (sound_file(open.trim()), sound_file(close.trim()));
        }
        _ => return None,
    }
    Some(())
}

fn read_placed_line(placed: &mut Placed, line: Line) -> Option<()> {
    match line.command().as_str() {
        "setkey" => set(&mut placed.key, key(&line.arguments(&[1])?)?),
        "bounds" => {
            let corners = line.values(6)?;
            set(&mut placed.bounds, Some([point(&corners)?, point(&corners)?]))
        }
        "model" => {
            let (values, mut physics) = (line.values(6)?, placed.physics);
            let (centred, distance) = (values.flag(), length(&values)?);
            physics.enabled = values.flag();
            (physics.bounce, physics.friction, physics.mass) =
                (values.number().ok()?, values.number().ok()?, values.number().ok()?);
            (placed.centred, placed.draw_distance) = (centred, (distance.0 > 0.0).then_some(distance));
            set(&mut placed.physics, physics)
        }
        _ => None,
    }
}

/// Gives a door its `SetAutoClose`, if the same is said on every floor that has the door.
pub(super) fn read_auto_close(building: &mut Building, numbers: &ScriptNumbers) {
    let read = |building: &Building, holder, line: Line| {
        let arguments = Some(line).filter(|line| line.command() == "setautoclose")?.arguments(&[3])?;
        let Host::Floor(floor) = host_named(building, numbers, holder, arguments.text())? else {
            return None;
        };
        Some((floor, (arguments.text().to_owned(), arguments.whole().ok()?)))
    };
    let mut said = BTreeMap::<(String, i32), FloorSet>::new();
    read_with_hosts(building, |building, holder, line| {
        let (floor, setting) = read(building, holder, line)?;
        said.entry(setting).or_default().insert(floor);
        None
    });
    if said.is_empty() {
        return;
    }
    let (old, mut applied) = (building.clone(), BTreeMap::<&(String, i32), FloorSet>::new());
    for (id, element) in old.elements.iter().filter(|(_, element)| !element.owner.travels()) {
        for (index, door) in doors(element) {
            let floors = floors_of(&old, Object::Opening(id, index));
            let mut settings = said.range((door.name.clone(), i32::MIN)..=(door.name.clone(), i32::MAX));
            if let Some((setting, _)) =
                settings.find(|(_, said_on)| !floors.is_empty() && floors.difference(said_on).is_empty())
                && let Some(Shape::Wall(wall)) =
                    building.elements.get_mut(id).map(|element| &mut element.shape)
                && let Filling::Door(door) = &mut wall.openings[index].filling
            {
                door.auto_close = Some(Seconds(f64::from(setting.1)));
                let done = applied.entry(setting).or_default();
                *done = done.union(&floors);
            }
        }
    }
    read_with_hosts(building, |building, holder, line| {
        let (floor, setting) = read(building, holder, line)?;
        applied.get(&setting)?.contains(floor).then_some(())
    });
}
