//! Controllers, call stations and call buttons.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};
use hoistway_sim::building::limits;

use super::done::{CommandResult, Done, MAPPED, set};
use super::{controls, floors};
use crate::legacy::fault::{Fault, Result, within};
use crate::legacy::script::arguments::Call;
use crate::legacy::script::section::Section;
use crate::legacy::world::World;
use crate::legacy::world::elevators::{Controller, Panel, Station};
use crate::legacy::world::parts::Mesh;

fn listed_elevators(world: &mut World, call: Call) -> Result<BTreeSet<usize>> {
    let numbers = call.list()?;
    world.search((numbers.len() + 1) * (50 + world.controllers.len()))?;
    numbers.into_iter().map(|number| world.elevator_index(number)).collect()
}

pub(super) fn controller_setting(world: &mut World, call: Call) -> CommandResult {
    let index = if let Section::Controller(number) = call.section { number as usize - 1 } else { 0 };
    match call.name {
        "Name" => set(&mut world.controllers[index].name, call.value()?.to_owned()),
        "DestinationDispatch" => set(&mut world.controllers[index].takes_destinations, call.flag()?),
        _ => {
            let elevators = listed_elevators(world, call)?;
            world.controllers[index].elevators.extend(elevators);
            Ok(outcome_for(world, index))
        }
    }
}

/// Finds or makes the controller of exactly these elevators.
pub(super) fn choose_elevators(world: &mut World, call: Call) -> CommandResult {
    let elevators = listed_elevators(world, call)?;
    let found = world.controllers.iter().position(|controller| controller.elevators == elevators);
    if found.is_none() {
        within(world.controllers.len() + 1, limits::CARS, "controllers")?;
        world.controllers.push(Controller { elevators, ..Controller::default() });
    }
    let index = *world.call_controller.insert(found.unwrap_or(world.controllers.len() - 1));
    Ok(if found.is_some() { Done::Mapped } else { outcome_for(world, index) })
}

/// A car is in one group, so a controller that shares an elevator with another cannot be kept as it is.
fn outcome_for(world: &World, controller: usize) -> Done {
    let own = &world.controllers[controller].elevators;
    let mut others = world.controllers.iter().enumerate().filter(|(index, _)| *index != controller);
    if others.all(|(_, other)| other.elevators.is_disjoint(own)) {
        return Done::Mapped;
    }
    Done::Approximated(
        "an elevator under several controllers joins only one, and each call station calls one group, in an export too",
    )
}

/// Leaves out a direction that no elevator can go in, and all of it on a floor that none serves.
pub(super) fn call_buttons(world: &mut World, call: Call) -> CommandResult {
    let controller =
        world.call_controller.ok_or_else(|| Fault::new("CallButtonElevators must come first"))?;
    let (arguments, floor) = (call.arguments()?.of(&[16, 15, 14, 12])?, floors::current(world));
    let up_sound = arguments.text_if(arguments.count() >= 15, "");
    let (sounds, back) = ([up_sound, arguments.text_if(arguments.count() == 16, up_sound)], arguments.text());
    let textures = [(); 2].map(|()| {
        let unlit = arguments.text();
        vec![unlit, arguments.text_if(arguments.count() > 12, unlit)]
    });
    let (centre, foot, facing, size) =
        (arguments.lengths()?, arguments.length()?, arguments.side()?, arguments.lengths()?);
    let (back, repeats) = (if arguments.flag() { back } else { "" }, arguments.pair()?);

    world.search(50 * world.controllers[controller].elevators.len())?;
    let decks =
        world.controllers[controller].elevators.iter().flat_map(|&elevator| &world.elevators[elevator].decks);
    if !decks.clone().any(|deck| deck.serves.contains(&floor)) {
        return MAPPED;
    }
    let can_go_down = decks.clone().any(|deck| deck.serves.first().is_some_and(|lowest| *lowest < floor));
    let can_go_up = !can_go_down || decks.clone().any(|deck| deck.serves.last() > Some(&floor));
    let (rows, gap) = if can_go_up && can_go_down { (2.0, 0.5) } else { (1.0, 1.25) };
    let (cells, button, gap) = (DVec2::new(1.0, rows), size / DVec2::new(2.0, 3.5), DVec2::new(0.5, gap));
    let panel = Panel { centre: DVec3::Z * size.y / 2.0, facing, cells, button, gap };

    let station = world.add_station(floor, None)?;
    (world.stations[station].controller, world.stations[station].position) =
        (Some(controller), centre.extend(foot));
    controls::plate(world, Mesh::Station(station), panel, back, repeats, false)?;
    let buttons = [("up", 1.0, can_go_up), ("down", rows, can_go_down)].into_iter().zip(sounds).zip(textures);
    for (((action, row, _), sound), textures) in buttons.filter(|(((.., exists), _), _)| *exists) {
        let control =
            controls::Control { name: "Call button", sound, actions: vec![action], textures, position: 1 };
        control.on_panel(
            world,
            Mesh::Station(station),
            panel,
            [DVec2::new(1.0, row), DVec2::ONE, DVec2::ZERO],
        )?;
    }
    MAPPED
}

fn station(world: &mut World) -> &mut Station {
    let index = world.current_station();
    &mut world.stations[index]
}

pub(super) fn join(world: &mut World, call: Call) -> CommandResult {
    set(&mut station(world).controller, (call.number()? as usize).checked_sub(1))
}

pub(super) fn position(world: &mut World, call: Call) -> CommandResult {
    set(&mut station(world).position, call.arguments()?.of(&[3])?.point()?)
}

pub(super) fn panel(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[10])?;
    let (texture, rows, columns, facing) =
        (arguments.text(), arguments.number()?, arguments.number()?, arguments.side()?);
    let (cells, button, gap) = (DVec2::new(columns, rows).trunc(), arguments.lengths()?, arguments.pair()?);
    if station(world).panel.is_some() {
        return Err(Fault::new("this call station has a panel already"));
    }
    let panel = *station(world).panel.insert(Panel { centre: DVec3::ZERO, facing, cells, button, gap });
    controls::plate(world, Mesh::Station(world.current_station()), panel, texture, arguments.pair()?, true)
        .and(MAPPED)
}

pub(super) fn control(world: &mut World, call: Call) -> CommandResult {
    let panel = station(world).panel.ok_or_else(|| Fault::new("CreatePanel must come first"))?;
    controls::panel_control(
        world,
        Mesh::Station(world.current_station()),
        panel,
        &call.arguments()?.at_least(10)?,
    )
}
