//! Finds the meshes, parents and elevators that arguments name.

use hoistway_sim::building::WellKind;

use crate::legacy::fault::{Fault, Result, quoted, require};
use crate::legacy::script::arguments::Arguments;
use crate::legacy::script::math::{number, require_number};
use crate::legacy::script::section::Section;
use crate::legacy::script::text::after;
use crate::legacy::world::World;
use crate::legacy::world::parts::{DeckIndex, Mesh, Part};

/// The number in a name such as `Shaft3`.
fn numbered(name: &str, kind: &str) -> Option<i32> {
    after(name, kind).filter(|rest| !rest.is_empty()).and_then(number).map(|number| number as i32)
}

fn numbered_well(name: &str) -> Option<(WellKind, i32)> {
    WellKind::ALL.iter().find_map(|kind| Some((*kind, numbered(name, kind.label())?)))
}

/// The mesh that the things of a section belong to.
pub(super) fn section_mesh(world: &World, section: Section) -> Mesh {
    match section {
        Section::Floor(floor) => Mesh::Level(floor),
        Section::Elevator(_) | Section::Car { .. } => Mesh::Car(world.current_deck()),
        _ => Mesh::External,
    }
}

/// The mesh that a `mesh` argument names.
pub(super) fn mesh(world: &mut World, section: Section, name: &str) -> Result<Mesh> {
    Ok(match (name.to_ascii_lowercase().as_str(), section) {
        ("external", _) => Mesh::External,
        ("landscape", _) => Mesh::Landscape,
        ("buildings", _) => Mesh::Neighbours,
        ("floor", Section::Floor(floor)) => Mesh::Level(floor),
        ("interfloor", Section::Floor(floor)) => Mesh::Interfloor(floor),
        ("columnframe", Section::Floor(floor)) => Mesh::Columns(floor),
        ("elevator", Section::Elevator(_)) | ("elevatorcar", Section::Car { .. }) => {
            section_mesh(world, section)
        }
        (name, _) => {
            let (first, model) =
                name.split_once(':').map_or((name, None), |(first, model)| (first, Some(model)));
            let well = match (numbered_well(first), section) {
                (Some((kind, number)), Section::Floor(floor)) => Some(world.well_mesh(kind, number, floor)?),
                _ => None,
            };
            match (well, model) {
                (Some(well), None) => well,
                _ => Mesh::Object(
                    object(world, well.unwrap_or(section_mesh(world, section)), model.unwrap_or(name))
                        .map_err(|fault| {
                            if fault.fatal {
                                fault
                            } else {
                                Fault::new(format!("there is no mesh {} in this section", quoted(name)))
                            }
                        })?,
                ),
            }
        }
    })
}

/// The mesh of the thing that a `parent` argument names, such as `Floor3` or `Elevator1:Car2`.
pub(super) fn parent(world: &mut World, name: &str) -> Result<Mesh> {
    let (first, second) = name.split_once(':').unwrap_or((name, ""));
    if let Some(floor) = numbered(name, "Floor") {
        world.storey(floor).map(|_| Mesh::Level(floor))
    } else if let Some(elevator) = numbered(first, "Elevator")
        && let Some(car) = if second.is_empty() { Some(1) } else { numbered(second, "Car") }
    {
        deck(world, elevator, car).map(Mesh::Car)
    } else if let Some(((kind, number), floor)) = numbered_well(first).zip(numbered(second, "Level")) {
        world.well_mesh(kind, number, floor)
    } else {
        let is_global =
            ["SBS", "Global", "DoorManager"].iter().any(|global| global.eq_ignore_ascii_case(name));
        require(is_global, || format!("there is no object {}", quoted(name))).map(|()| Mesh::External)
    }
}

/// The index of the latest object of this name in a parent.
pub(super) fn object(world: &mut World, parent: Mesh, name: &str) -> Result<usize> {
    world.search(world.objects.len() * 4)?;
    let found = world
        .objects
        .iter()
        .rposition(|object| object.parent == parent && object.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| Fault::new(format!("there is no object {}", quoted(name))))
}

/// Reads a parent and a name.
pub(super) fn next_object(world: &mut World, arguments: &Arguments) -> Result<usize> {
    let parent = parent(world, arguments.text())?;
    object(world, parent, arguments.text())
}

/// The first wall of this name in a mesh.
pub(super) fn wall<'a>(world: &'a mut World, mesh: Mesh, name: &str) -> Result<Option<&'a Part>> {
    let position = world.parts_of(mesh).position(|part| part.name.eq_ignore_ascii_case(name));
    world.search(4 * position.unwrap_or_else(|| world.parts_of(mesh).count()))?;
    Ok(position.and_then(|position| world.parts_of(mesh).nth(position)))
}

fn deck(world: &World, elevator: i32, car: i32) -> Result<DeckIndex> {
    let index = world.elevator_index(elevator)?;
    require((1..=world.elevators[index].decks.len() as i32).contains(&car), || {
        format!("elevator {elevator} has no car {car}")
    })?;
    Ok(DeckIndex { elevator: index, deck: car as usize - 1 })
}

/// Reads `elevator` or `elevator:car`. The first means whichever car serves the floor.
pub(super) fn next_deck(world: &World, floor: i32, arguments: &Arguments) -> Result<DeckIndex> {
    let name = arguments.text();
    if let Some((elevator, car)) = name.split_once(':') {
        return deck(world, require_number(elevator)? as i32, require_number(car)? as i32);
    }
    let elevator = world.elevator_index(require_number(name)? as i32)?;
    let deck = world.elevators[elevator].decks.iter().position(|deck| deck.serves.contains(&floor));
    Ok(DeckIndex { elevator, deck: deck.unwrap_or(0) })
}

/// Reads a well's number, and gives its mesh on the current floor.
pub(super) fn next_well(world: &mut World, kind: WellKind, arguments: &Arguments) -> Result<Mesh> {
    world.well_mesh(kind, arguments.whole()?, world.floor().unwrap_or_default())
}
