//! Attaches the lines that are not modelled to whatever they are about.

use super::done::{CommandResult, Done};
use super::targets;
use crate::legacy::script::arguments::Call;
use crate::legacy::script::math::calc;
use crate::legacy::script::section::Section;
use crate::legacy::script::text::after;
use crate::legacy::world::World;
use crate::legacy::world::parts::{DeckIndex, Mesh};

pub(super) fn keep(world: &mut World, call: Call) -> CommandResult {
    let line = call.line.trim();
    // Many name what they are about first, and mean the same in any section.
    let (command, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let (first, rest) = arguments.split_once(',').unwrap_or_default();
    let parent = calc(first.trim())
        .ok()
        .filter(|_| !command.eq_ignore_ascii_case("AddAction") && !first.contains(':'));
    match parent.and_then(|parent| targets::parent(world, &parent).ok()) {
        Some(Mesh::Level(floor)) => {
            let kept = world.kept(format!("{command} Floor %floor%,{rest}"))?;
            world.floors.entry(floor).or_default().kept.push(kept);
            return Ok(Done::Kept);
        }
        Some(Mesh::Car(DeckIndex { elevator, .. })) => {
            let kept = world.kept(format!("{command} Elevator %elevator%,{rest}"))?;
            world.elevators[elevator].kept.push(kept);
            return Ok(Done::Kept);
        }
        _ => {}
    }
    let (kept, deck, station) = (world.kept(line)?, world.current_deck(), world.current_station());
    let is_global = after(line, "AddAction").is_some() || call.name == "Mount";
    match call.section {
        Section::Globals => world.keep_within("<Globals>", "<EndGlobals>", kept),
        Section::Textures if call.name == "SetLighting" => {
            world.keep_within("<Textures>", "<EndTextures>", kept)
        }
        Section::Access => world.keep_within("<Access>", "<EndAccess>", kept),
        Section::Buildings => world.keep_within("<Buildings>", "<EndBuildings>", kept),
        Section::Vehicle(number) => world.keep_within(&format!("<Vehicle {number}>"), "<EndVehicle>", kept),
        Section::Floor(floor) if !is_global => world.floors.entry(floor).or_default().kept.push(kept),
        Section::Elevator(_) if !is_global => world.elevators[deck.elevator].kept.push(kept),
        Section::Car { .. } if !is_global => world.deck(deck).kept.push(kept),
        Section::Controller(number) if !is_global => world.controllers[number as usize - 1].kept.push(kept),
        Section::CallStation { .. } if !is_global => world.stations[station].kept.push(kept),
        _ => world.settings.kept.push(kept),
    }
    Ok(Done::Kept)
}
