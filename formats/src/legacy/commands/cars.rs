//! One deck of an elevator: its floors, its cab and its buttons.

use glam::DVec2;
use hoistway_sim::building::limits;

use super::done::{CommandResult, MAPPED, set};
use super::{controls, geometry};
use crate::legacy::fault::{Fault, Result, require};
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::world::World;
use crate::legacy::world::elevators::{Panel, ScriptDoorSet};
use crate::legacy::world::parts::{DeckIndex, Mesh};

fn require_in_shaft(world: &World, index: DeckIndex, floor: i32) -> Result {
    let shaft = world.elevators[index.elevator].position.map(|position| &world.wells[position.well]);
    match shaft.filter(|shaft| !(shaft.bottom..=shaft.top).contains(&floor)) {
        Some(shaft) => Err(Fault::new(format!("shaft {} does not reach floor {floor}", shaft.number))),
        None => Ok(()),
    }
}

fn serve(world: &mut World, index: DeckIndex, floor: i32) -> Result {
    world.storey(floor)?;
    world.search(50)?;
    require_in_shaft(world, index, floor)?;
    let serving = world.elevators[index.elevator].decks.iter().position(|deck| deck.serves.contains(&floor));
    require(serving.is_none_or(|deck| deck == index.deck), || {
        format!("another car of this elevator serves floor {floor}")
    })?;
    world.deck(index).serves.insert(floor);
    Ok(())
}

pub(super) fn serviced_floors(world: &mut World, call: Call) -> CommandResult {
    call.list()?.into_iter().try_for_each(|floor| serve(world, world.current_deck(), floor)).and(MAPPED)
}

pub(super) fn door_count(world: &mut World, call: Call) -> CommandResult {
    let (count, most) = (call.number()?, limits::DECKS_OR_DOORS);
    require((0.0..=most as f64).contains(&count), || format!("a car has 0 to {most} doors, not {count}"))?;
    set(&mut world.deck(world.current_deck()).door_count, Some(count as usize))
}

pub(super) fn start_at(world: &mut World, index: DeckIndex, floor: i32) -> CommandResult {
    world.elevator_origin(index.elevator)?;
    require(world.deck(index).start.is_none(), || "this car has been created already".into())?;
    if let Some(below) = index.deck.checked_sub(1) {
        let is_above = world.elevators[index.elevator].decks[below].start.is_some_and(|start| start < floor);
        require(is_above, || format!("car {} must start above car {}", index.deck + 1, index.deck))?;
    }
    serve(world, index, floor)?;
    world.elevators[index.elevator].decks[index.deck]
        .serves
        .iter()
        .try_for_each(|&floor| require_in_shaft(world, index, floor))?;
    let deck = world.deck(index);
    deck.doors = vec![
        ScriptDoorSet { speed: deck.door_speed, ..ScriptDoorSet::default() };
        deck.door_count.unwrap_or(1)
    ];
    set(&mut deck.start, Some(floor))
}

pub(super) fn create(world: &mut World, call: Call) -> CommandResult {
    start_at(world, world.current_deck(), call.arguments()?.of(&[1])?.whole()?)
}

/// The index of the door set with this number.
pub(super) fn door_index(world: &mut World, index: DeckIndex, number: i32) -> Result<usize> {
    let deck = world.deck(index);
    require(deck.start.is_some(), || format!("elevator {} has not been created", index.elevator + 1))?;
    require((1..=deck.doors.len() as i32).contains(&number), || format!("the car has no door {number}"))?;
    Ok(number as usize - 1)
}

pub(super) fn door_setting(world: &mut World, call: Call) -> CommandResult {
    let (deck, number, value) = (world.current_deck(), call.subject()?, call.number()?);
    // The oldest scripts have one door, and give its speed before the car is made.
    if number == 0 && call.name == "OpenSpeed" {
        return set(&mut world.deck(deck).door_speed, Some(value));
    }
    let index = door_index(world, deck, number)?;
    let door = &mut world.deck(deck).doors[index];
    if call.name == "OpenSpeed" {
        set(&mut door.speed, Some(value))
    } else {
        set(&mut door.dwell, Some(value / 1000.0))
    }
}

pub(super) fn wall(world: &mut World, call: Call) -> CommandResult {
    geometry::wall_in(world, Mesh::Car(world.current_deck()), &call.arguments()?.of(&[13])?)
}

pub(super) fn slab(world: &mut World, call: Call) -> CommandResult {
    geometry::slab_in(world, Mesh::Car(world.current_deck()), &call.arguments()?.of(&[13, 11])?)
}

pub(super) fn panel(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[13])?;
    let (texture, rows, columns, facing) =
        (arguments.text(), arguments.number()?, arguments.number()?, arguments.side()?);
    let (centre, button, gap) = (arguments.lengths()?, arguments.lengths()?, arguments.pair()?);
    let cells = DVec2::new(columns, rows).trunc();
    let (deck, panel) = (
        world.current_deck(),
        Panel { centre: centre.extend(arguments.length()?), facing, cells, button, gap },
    );
    world.store(size_of::<Panel>())?;
    world.deck(deck).panels.push(panel);
    controls::plate(world, Mesh::Car(deck), panel, texture, arguments.pair()?, true).and(MAPPED)
}

fn next_panel(world: &mut World, arguments: &Arguments) -> Result<Panel> {
    let number = arguments.whole()?;
    let panel = world.deck(world.current_deck()).panels.get((number as usize).wrapping_sub(1)).copied();
    panel.ok_or_else(|| arguments.blame(Fault::new(format!("the car has no panel {number}"))))
}

pub(super) fn button(world: &mut World, call: Call) -> CommandResult {
    let arguments =
        call.arguments()?.of(if call.name == "AddButton" { &[9, 11] } else { &[9, 11, 7, 8, 10] })?;
    let panel = next_panel(world, &arguments)?;
    let is_oldest = arguments.count() == 7
        || (arguments.count() == 9 && call.name != "AddButton" && arguments.is_number(1));
    let sound = arguments.text_if(!is_oldest && arguments.count() % 2 == 1, "");
    let unlit = arguments.text();
    let textures = [unlit, arguments.text_if(!is_oldest, unlit)];
    let (row, column, action) = (arguments.number()?, arguments.number()?, arguments.text());
    let action = if action.eq_ignore_ascii_case("stop") { "estop" } else { action };
    let (size, nudge) = (arguments.pair()?, arguments.pair()?);
    let control = controls::Control {
        name: "",
        sound,
        actions: vec![action],
        textures: textures.to_vec(),
        position: 1,
    };
    control
        .on_panel(world, Mesh::Car(world.current_deck()), panel, [DVec2::new(column, row), size, nudge])
        .and(MAPPED)
}

pub(super) fn control(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.at_least(10)?;
    let panel = next_panel(world, &arguments)?;
    controls::panel_control(world, Mesh::Car(world.current_deck()), panel, &arguments)
}
