//! Indicators, displays and signs.

use glam::DVec3;
use hoistway_sim::building::{Fixture, Role};
use hoistway_sim::units::Seconds;

use super::cars::door_index;
use super::done::{CommandResult, MAPPED};
use super::fixtures::{FixtureRectangle, add, landing_origin, looks};
use super::{floors, targets};
use crate::legacy::fault::Result;
use crate::legacy::kept_lines::sound_file;
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::script::section::Section;
use crate::legacy::world::World;
use crate::legacy::world::parts::Mesh;

/// Reads a prefix and a blank texture, which old forms lack, and then the rectangle.
fn read_indicator(world: &mut World, arguments: &Arguments, origin: DVec3) -> Result<Fixture> {
    let prefix = arguments.text_if(arguments.remaining() > 6, "Button");
    let blank = arguments.text_if(arguments.remaining() > 6, "");
    let mut fixture = FixtureRectangle::read(arguments)?.moved(origin).showing(Role::Indicator, prefix);
    fixture.looks = if blank.is_empty() { Vec::new() } else { looks(world, &[blank]) };
    Ok(fixture)
}

pub(super) fn car_indicator(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[8, 7, 6])?;
    let fixture = read_indicator(world, &arguments, DVec3::ZERO)?;
    add(world, Mesh::Car(world.current_deck()), "Indicator", fixture).and(MAPPED)
}

pub(super) fn landing_indicator(world: &mut World, call: Call) -> CommandResult {
    let (arguments, floor) = (call.arguments()?.of(&[10, 9, 8])?, floors::current(world));
    let (deck, is_relative) = (targets::next_deck(world, floor, &arguments)?, arguments.flag());
    let fixture = read_indicator(world, &arguments, landing_origin(world, deck, floor, is_relative)?)?;
    let index = add(world, Mesh::Level(floor), "Indicator", fixture)?;
    world.give_to_landing(index, deck);
    MAPPED
}

/// The display of a keypad, in a car or at a call station.
pub(super) fn display(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[10])?;
    let (sound, prefix, blank) = (arguments.text(), arguments.text(), arguments.text());
    let mut fixture = FixtureRectangle::read(&arguments)?.showing(Role::Assignment, prefix);
    fixture.looks = looks(world, &[blank]);
    (fixture.sound, fixture.display_time) = (sound_file(sound), Some(Seconds(arguments.number()?)));
    let mesh = match call.section {
        Section::CallStation { .. } => Mesh::Station(world.current_station()),
        _ => Mesh::Car(world.current_deck()),
    };
    add(world, mesh, "Display", fixture).and(MAPPED)
}

/// A sign on each landing, with the floor's label or the elevator's.
pub(super) fn landing_signs(world: &mut World, call: Call) -> CommandResult {
    let (arguments, deck) = (call.arguments()?.of(&[9, 8, 7])?, world.current_deck());
    let number = if arguments.count() == 9 { arguments.whole()? } else { 0 };
    let door = if number == 0 { None } else { Some(door_index(world, deck, number)?) };
    let (is_relative, prefix) = (arguments.flag(), arguments.text_if(arguments.remaining() > 6, "Button"));
    let rectangle = FixtureRectangle::read(&arguments)?;
    let id = Some(world.elevators[deck.elevator].id.clone())
        .filter(|id| !id.is_empty())
        .unwrap_or((deck.elevator + 1).to_string());
    let (first, floors) = (world.parts.len(), world.deck(deck).serves.clone());
    world.search(100 * floors.len())?;
    for floor in floors {
        let doors = &world.elevators[deck.elevator].decks[deck.deck].doors;
        let opening = |door: usize| {
            doors[door].landings.get(&floor).map(|doorway| doorway.bounds).filter(|at| !at.is_empty())
        };
        if door.is_some_and(|door| opening(door).is_none()) {
            continue;
        }
        let sill =
            (0..doors.len()).filter_map(opening).map(|opening| opening.low.z).reduce(f64::max).unwrap_or(0.0);
        let rectangle = rectangle.moved(landing_origin(world, deck, floor, is_relative)? + DVec3::Z * sill);
        let fixture = match call.name {
            "AddFloorSigns" => rectangle.showing(Role::FloorSign, prefix),
            _ => rectangle.fixture(Role::Sign(id.clone()), looks(world, &[&format!("{prefix}{id}")])),
        };
        add(world, Mesh::Level(floor), "Sign", fixture)?;
    }
    world.give_to_landing(first, deck);
    MAPPED
}
