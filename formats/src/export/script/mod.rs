//! A script for the Skyscraper simulator, with the textures that it needs.

mod actions;
mod animations;
pub(crate) mod behaviour_lines;
mod car_settings;
mod components;
mod controllers;
mod drawing;
mod effects;
mod elevator_blocks;
mod elevators;
mod fabric;
mod facets;
mod fixtures;
mod floor_blocks;
mod floors;
pub(crate) mod fragments;
mod functions;
mod furniture;
mod globals;
mod kept;
mod lanterns;
mod layout;
mod leaves;
mod listing;
mod locks;
mod model_files;
mod names;
mod ogre_mesh;
mod openings;
mod panel_grid;
mod panels;
mod placed_fixture;
mod printing;
mod props;
mod rails;
mod recordings;
mod slab_holes;
mod steps;
mod textures;
mod tiling;
mod visibility;
mod wells;
mod words;
mod writer;

use std::collections::BTreeMap;
use std::path::Path;

use hoistway_sim::building::{Building, CarId, ElementId, Object, Owner, Shape};
use hoistway_sim::geometry::{Piece, Scene};
use hoistway_sim::units::Degrees;

use self::listing::{Chapter, Listing, Section};
use self::model_files::ModelFiles;
use self::placed_fixture::PlacedFixture;
use self::textures::Textures;
use self::visibility::OpenFloors;
use self::writer::Writer;
use super::output::Output;
use super::words::{GENERATOR, building_name, fingerprint};
use crate::legacy::read_kept_lines;
use crate::{Diagnostic, Progress};

pub(super) fn write(original: &Building, path: &Path, progress: &Progress) -> Result<Output, Diagnostic> {
    if original.floors.lowest().0 > 0 || original.floors.highest().0 < -1 {
        return Err(Diagnostic::error(
            "a script's floors are numbered from the ground floor, which this building lacks",
        ));
    }
    let (mut building, folder) = (squared(original), texture_folder(path));
    // A program may still describe sounds, locks and switches by their script lines.
    read_kept_lines(&mut building);
    let mut writer = Writer::new(&building, Textures::new(&building, folder.clone()));
    for (id, _) in building
        .wells
        .iter()
        .filter(|(id, well)| original.wells.get(*id).is_some_and(|it| it.rotation != well.rotation))
    {
        writer.notes.warn_about(
            Object::Well(id),
            "turned to the nearest right angle, as a script's wells have to be",
        );
    }
    writer.models = Some(ModelFiles::new(&folder));
    writer.layout.called_copies = components::called_copies(&building);
    describe(&mut writer, &Scene::of(&building), progress)?;

    let Writer { mut listing, mut notes, mut textures, mut functions, models, recordings, .. } = writer;
    std::mem::take(&mut textures.lines)
        .into_iter()
        .for_each(|line| listing.add(Chapter::Textures, Section::Textures, line));
    let (mut images, unreadable) = textures.into_files();
    images.extend(recordings.files);
    images.extend(models.into_iter().flat_map(ModelFiles::into_files));
    let root = installation(path);
    let mut header = format!(
        "# {}\n# Written by {GENERATOR}. Lengths are in feet.\n",
        words::phrase(building_name(&building))
    );
    if !images.is_empty() {
        header += &format!("# It needs the files in {folder}, under the Skyscraper folder.\n");
        if path.parent() == Some(root) {
            notes.remark(format!(
                "the script needs {}, at the same place under the Skyscraper folder",
                root.join(&folder).display()
            ));
        }
    }
    notes.extend(unreadable);
    notes.remark("a script holds no rooms, populations, capacities or traffic criteria");
    if building.is_imported() {
        notes.warn("the imported script's variables, functions and comments are not written back");
    }
    for material in original.materials.values().filter(|material| material.shine != Default::default()) {
        notes
            .warn(format!("{}: a script has no gloss, metal or glow, so this finish is matt", material.name));
    }
    let companions = images.into_iter().map(|(name, bytes)| (root.join(name), bytes)).collect();
    Ok(Output {
        bytes: (header + &printing::print(&listing, Some(&mut functions))).into_bytes(),
        companions,
        notes,
    })
}

fn describe(writer: &mut Writer, scene: &Scene, progress: &Progress) -> Result<(), Diagnostic> {
    let building = writer.building;
    writer.open_floors = OpenFloors::of(scene);
    globals::write(writer);
    names::warn_of_respelling(writer);
    kept::warn_of_outdated_lines(writer);
    kept::settings(writer);
    effects::write_site(writer);
    floors::write(writer);
    // A controller's number is its place in this list.
    let banks: Vec<_> = building.car_groups().into_iter().map(|(_, cars)| cars).collect();
    describe_parts(writer, scene, &banks, |_| true, progress)
}

/// Writes the wells, cars and elements that are wanted.
fn describe_parts(
    writer: &mut Writer,
    scene: &Scene,
    banks: &[Vec<CarId>],
    is_wanted: impl Fn(Option<Object>) -> bool,
    progress: &Progress,
) -> Result<(), Diagnostic> {
    let building = writer.building;
    let pieces = scene.pieces().iter().map(|piece| &**piece);
    let pieces: Vec<_> = pieces.filter(|piece| is_wanted(piece.element.owner.object())).collect();
    for (id, well) in building.wells.iter().filter(|(id, _)| is_wanted(Some(Object::Well(*id)))) {
        wells::write(writer, id, well, &pieces);
    }

    let mut of_cars = BTreeMap::<CarId, Vec<&Piece>>::new();
    for (car, piece) in scene.pieces().iter().filter_map(|piece| Some((piece.element.owner.car()?, piece))) {
        of_cars.entry(car).or_default().push(piece);
    }
    for (id, car) in building.cars.iter().filter(|(id, _)| is_wanted(Some(Object::Car(*id)))) {
        elevators::create(writer, id, car, of_cars.get(&id).map_or(&[], Vec::as_slice));
    }
    controllers::write(writer, banks);

    let (mut fixtures, mut copies) = (Vec::new(), BTreeMap::<ElementId, Listing>::new());
    let rails = rails::write(writer, &pieces);
    for (index, &piece) in pieces.iter().enumerate() {
        progress.advance_to(0.8 * index as f32 / pieces.len() as f32)?;
        match writer.layout.called_copy(piece) {
            _ if rails.contains(&index) || matches!(piece.element.owner, Owner::Counterweight(_)) => {}
            Some(copy) => {
                let own = copies.entry(copy).or_default();
                std::mem::swap(&mut writer.listing, own);
                describe_piece(writer, piece, &mut fixtures);
                std::mem::swap(&mut writer.listing, own);
            }
            None => describe_piece(writer, piece, &mut fixtures),
        }
    }
    copies.into_iter().for_each(|(copy, listing)| components::write_call(writer, copy, listing));
    fixtures::write(writer, fixtures, banks);
    actions::write_named(writer);
    Ok(())
}

/// Fixtures are only gathered, since several make one command.
fn describe_piece<'a>(writer: &mut Writer, piece: &'a Piece, fixtures: &mut Vec<PlacedFixture<'a>>) {
    for variant in &piece.variants {
        match &piece.element.shape {
            Shape::Fixture(fixture) => fixtures.push(PlacedFixture::new(writer, piece, variant, fixture)),
            Shape::Stair(stair) => steps::stair(writer, piece, stair, variant),
            Shape::Escalator(conveyor) | Shape::Walkway(conveyor) => {
                steps::conveyor(writer, piece, conveyor, variant)
            }
            Shape::Prop(placed) => props::model(writer, piece, placed, variant),
            Shape::Reference(placed) => props::reference(writer, piece, placed, variant),
            Shape::Furniture(furniture) => furniture::write(writer, piece, furniture, variant),
            Shape::Leaf(_) | Shape::Room(_) => {}
            _ => fabric::write(writer, piece, variant),
        }
    }
}

fn squared(building: &Building) -> Building {
    let mut squared = building.clone();
    squared.wells.update_all(|_, well| well.rotation = Degrees((well.rotation.0 / 90.0).round() * 90.0));
    squared
}

/// The folder that the script's paths start from: the one above `buildings`, or else its own.
fn installation(script: &Path) -> &Path {
    let folder = script.parent().unwrap_or(script);
    let is_buildings = folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("buildings"));
    folder.parent().filter(|_| is_buildings).unwrap_or(folder)
}

/// A folder of its own keeps one export from changing the look of another.
fn texture_folder(script: &Path) -> String {
    let stem = script.file_stem().unwrap_or_default().to_string_lossy();
    let plain = stem.len() <= 60
        && stem.chars().all(|character| character.is_ascii_alphanumeric() || character == ' ');
    let mark = if plain { String::new() } else { format!("_{:04x}", fingerprint(stem.as_bytes()) as u16) };
    format!("data/hoistway/{}{mark}", words::file_name(&stem))
}
