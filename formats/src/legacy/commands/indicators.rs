//! Indicators, displays and signs.

use glam::DVec3;
use hoistway_sim::building::Role;

use super::cars::door_index;
use super::done::{CommandResult, MAPPED};
use super::fixtures::{FixtureRectangle, add, landing_origin, looks};
use super::{floors, targets};
use crate::legacy::fault::Result;
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::script::section::Section;
use crate::legacy::world::World;
use crate::legacy::world::parts::Mesh;

/// Reads a prefix and a blank texture, which old forms lack, and then the rectangle.
fn read_indicator<'a>(arguments: &'a Arguments) -> Result<(&'a str, FixtureRectangle)> {
    let prefix = arguments.text_if(arguments.remaining() > 6, "Button");
    arguments.skip(arguments.remaining() - 6);
    Ok((prefix, FixtureRectangle::read(arguments)?))
}

pub(super) fn car_indicator(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[8, 7, 6])?;
    let (prefix, rectangle) = read_indicator(&arguments)?;
    add(world, Mesh::Car(world.current_deck()), "Indicator", rectangle.showing(Role::Indicator, prefix))
        .and(MAPPED)
}

pub(super) fn landing_indicator(world: &mut World, call: Call) -> CommandResult {
    let (arguments, floor) = (call.arguments()?.of(&[10, 9, 8])?, floors::current(world));
    let (deck, is_relative) = (targets::next_deck(world, floor, &arguments)?, arguments.flag());
    let ((prefix, rectangle), origin) =
        (read_indicator(&arguments)?, landing_origin(world, deck, floor, is_relative)?);
    let index = add(
        world,
        Mesh::Level(floor),
        "Indicator",
        rectangle.moved(origin).showing(Role::Indicator, prefix),
    )?;
    world.give_to_landing(index, deck);
    MAPPED
}

/// The display of a keypad, in a car or at a call station.
pub(super) fn display(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[10])?;
    let (_sound, prefix, blank) = (arguments.text(), arguments.text(), arguments.text());
    let mut fixture = FixtureRectangle::read(&arguments)?.showing(Role::Assignment, prefix);
    fixture.looks = looks(world, &[blank]);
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
    let (is_relative, (prefix, rectangle)) = (arguments.flag(), read_indicator(&arguments)?);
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
