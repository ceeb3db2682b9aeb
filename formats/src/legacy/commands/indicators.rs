//! Indicators, displays and signs.

use glam::DVec3;
use hoistway_sim::building::Role;

use super::cars::door_index;
use super::done::{MAPPED, Ran};
use super::fixtures::{Spot, add, landing_origin, looks};
use super::{floors, targets};
use crate::legacy::fault::Result;
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::script::section::Section;
use crate::legacy::world::World;
use crate::legacy::world::parts::Mesh;

/// Reads a prefix and a blank texture, which old forms lack, and then the spot.
fn read_indicator<'a>(arguments: &'a Arguments) -> Result<(&'a str, Spot)> {
    let prefix = arguments.text_if(arguments.remaining() > 6, "Button");
    arguments.skip(arguments.remaining() - 6);
    Ok((prefix, Spot::read(arguments)?))
}

pub(super) fn car_indicator(world: &mut World, call: Call) -> Ran {
    let arguments = call.arguments()?.of(&[8, 7, 6])?;
    let (prefix, spot) = read_indicator(&arguments)?;
    add(world, Mesh::Car(world.current_deck()), "Indicator", spot.showing(Role::Indicator, prefix))
        .and(MAPPED)
}

pub(super) fn landing_indicator(world: &mut World, call: Call) -> Ran {
    let (arguments, floor) = (call.arguments()?.of(&[10, 9, 8])?, floors::current(world));
    let (deck, is_relative) = (targets::next_deck(world, floor, &arguments)?, arguments.flag());
    let ((prefix, spot), origin) =
        (read_indicator(&arguments)?, landing_origin(world, deck, floor, is_relative)?);
    let index =
        add(world, Mesh::Level(floor), "Indicator", spot.moved(origin).showing(Role::Indicator, prefix))?;
    world.give_to_landing(index, deck);
    MAPPED
}

/// The display of a keypad, in a car or at a call station.
pub(super) fn display(world: &mut World, call: Call) -> Ran {
    let arguments = call.arguments()?.of(&[10])?;
    let (_sound, prefix, blank) = (arguments.text(), arguments.text(), arguments.text());
    let mut fixture = Spot::read(&arguments)?.showing(Role::Assignment, prefix);
    fixture.looks = looks(world, &[blank]);
    let mesh = match call.section {
        Section::CallStation { .. } => Mesh::Station(world.current_station()),
        _ => Mesh::Car(world.current_deck()),
    };
    add(world, mesh, "Display", fixture).and(MAPPED)
}

/// A sign on each landing, with the floor's label or the lift's.
pub(super) fn landing_signs(world: &mut World, call: Call) -> Ran {
    let (arguments, deck) = (call.arguments()?.of(&[9, 8, 7])?, world.current_deck());
    let number = if arguments.count() == 9 { arguments.whole()? } else { 0 };
    let door = if number == 0 { None } else { Some(door_index(world, deck, number)?) };
    let (is_relative, (prefix, spot)) = (arguments.flag(), read_indicator(&arguments)?);
    let id = Some(world.lifts[deck.lift].id.clone())
        .filter(|id| !id.is_empty())
        .unwrap_or((deck.lift + 1).to_string());
    let (first, floors) = (world.parts.len(), world.deck(deck).serves.clone());
    world.search(100 * floors.len())?;
    for floor in floors {
        let doors = &world.lifts[deck.lift].decks[deck.deck].doors;
        let opening = |door: usize| {
            doors[door].landings.get(&floor).map(|doorway| doorway.bounds).filter(|at| !at.is_empty())
        };
        if door.is_some_and(|door| opening(door).is_none()) {
            continue;
        }
        let sill =
            (0..doors.len()).filter_map(opening).map(|opening| opening.low.z).reduce(f64::max).unwrap_or(0.0);
        let spot = spot.moved(landing_origin(world, deck, floor, is_relative)? + DVec3::Z * sill);
        let fixture = match call.name {
            "AddFloorSigns" => spot.showing(Role::FloorSign, prefix),
            _ => spot.fixture(Role::Sign(id.clone()), looks(world, &[&format!("{prefix}{id}")])),
        };
        add(world, Mesh::Level(floor), "Sign", fixture)?;
    }
    world.give_to_landing(first, deck);
    MAPPED
}
