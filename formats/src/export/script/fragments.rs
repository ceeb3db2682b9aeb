//! Pieces of a script, for adding to one that an author wrote.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use glam::DVec2;
use hoistway_sim::building::{
    Building, CarId, Door, Element, FloorNumber, FloorSet, FreeFace, Look, Object, Owner, Placement, Stock,
    WellId,
};
use hoistway_sim::geometry::Scene;
use hoistway_sim::units::{FOOT, Metres};

use super::listing::{Chapter, Listing};
use super::textures::Textures;
use super::writer::Writer;
use super::{describe_parts, fabric, locks, printing, texture_folder, words};
use crate::export::words::fingerprint;
use crate::pictures::Legend;
use crate::{Diagnostic, Progress};

pub(crate) fn title(text: &str, fallback: &str) -> String {
    words::title(text, fallback)
}

pub(crate) fn floor_list(floors: &FloorSet) -> String {
    words::floor_list(floors)
}

/// No author's texture is likely to have this name.
pub(crate) fn stock_name(stock: Stock) -> String {
    format!("Hoistway{}", words::title(stock.label(), "Stock"))
}

/// The textures that are made for a floor's button, unlit and lit.
pub(crate) fn button_names(label: &str) -> [String; 2] {
    let plain = label.chars().all(|letter| letter.is_ascii_alphanumeric());
    let ending = if plain { label.to_owned() } else { format!("_{:x}", fingerprint(label.as_bytes())) };
    ["", "Lit"].map(|state| format!("Hoistway{state}Button{ending}"))
}

/// A door's command, with its lock round it.
pub(crate) fn locked(command: String, door: &Door, along: DVec2) -> Vec<String> {
    locks::door(command, door, along).lines().map(str::to_owned).collect()
}

/// The convex faces of an element, as it stands on each set of its floors.
pub(crate) fn faces_of(building: &Building, element: &Element) -> Vec<(FloorSet, Vec<FreeFace>)> {
    let (mut alone, mut element) = (Building::default(), element.clone());
    (alone.floors, alone.materials) = (building.floors.clone(), building.materials.clone());
    if std::mem::replace(&mut element.owner, Owner::Building) == Owner::Building {
        alone.wells = building.wells.clone();
        alone.wells.update_all(|_, well| (well.enclosed, well.stair_entry) = (false, None));
    }
    let is_fixed = element.on == Placement::Fixed;
    let id = alone.elements.add(element);
    let scene = Scene::of(&alone);
    let pieces = scene.pieces().iter().filter(|piece| piece.object == Object::Element(id));
    let variants = pieces.flat_map(|piece| piece.variants.iter().map(move |variant| (piece, variant)));
    let faces = variants.map(|(piece, variant)| {
        let facets = fabric::still_facets(piece, variant, piece.frame).into_iter();
        let faces = facets.map(|it| {
            FreeFace::new(it.corners.iter().map(|corner| *corner * FOOT).collect(), it.look.into())
        });
        (if is_fixed { FloorSet::default() } else { variant.floors.clone() }, faces.collect())
    });
    faces.collect()
}

/// What a script has already, and the numbers that it gives to what is added.
pub(crate) struct Host<'a> {
    pub script: &'a Path,
    /// Its name for each material, and for any stock ones that are wanted.
    pub looks: Vec<(Look, String)>,
    pub textures: HashSet<String>,
    pub elevators: BTreeMap<CarId, usize>,
    pub wells: BTreeMap<WellId, usize>,
    /// The cars of each controller, with its own first.
    pub controllers: Vec<Vec<CarId>>,
    pub own_controllers: usize,
    pub stations: usize,
    /// How far each floor's walking surface is above its altitude.
    pub bases: BTreeMap<FloorNumber, Metres>,
    /// The labels whose buttons have no picture of the script's.
    pub labels: BTreeSet<String>,
}

#[derive(Default)]
pub(crate) struct Fragment {
    /// For a `<Textures>` section.
    pub textures: Vec<String>,
    /// The wells and elevators, which must come before any controller that lists them.
    pub parts: Vec<String>,
    /// Their controllers, call stations and the like.
    pub fittings: Vec<String>,
    /// The images and sounds, by the paths that the script gives them.
    pub files: Vec<(String, Vec<u8>)>,
    pub notes: Vec<Diagnostic>,
}

/// The textures that a script lacks, and the lines of these wells and cars with all that they own.
pub(crate) fn additions(
    building: &Building,
    host: Host,
    wanted: &BTreeSet<Object>,
    progress: &Progress,
) -> Result<Fragment, Diagnostic> {
    let mut building = building.clone();
    building
        .elements
        .retain(|_, element| element.owner.object().is_some_and(|owner| wanted.contains(&owner)));
    building.settings_mut().behaviour = Default::default();
    let textures = Textures::adding(&building, texture_folder(host.script), &host.looks, host.textures);
    let mut writer = Writer::new(&building, textures);
    writer.notes = Default::default();
    (writer.layout.cars, writer.layout.wells) = (host.elevators, host.wells);
    (writer.layout.taken_controllers, writer.layout.taken_stations) = (host.own_controllers, host.stations);
    writer.layout.bases = host.bases;
    for label in host.labels {
        for (name, is_lit) in button_names(&label).into_iter().zip([false, true]) {
            writer.textures.add_legend(name, Legend::Button(label.clone()), is_lit);
        }
    }
    if !wanted.is_empty() {
        let is_wanted = |owner: Option<Object>| owner.is_some_and(|owner| wanted.contains(&owner));
        describe_parts(&mut writer, &Scene::of(&building), &host.controllers, is_wanted, progress)?;
    }
    let Writer { mut listing, mut notes, mut textures, recordings, .. } = writer;
    let print = |listing: &Listing| {
        printing::print(listing, None).lines().filter(|line| !line.is_empty()).map(str::to_owned).collect()
    };
    let (fittings, lines) = (listing.split_off(Chapter::Controllers), std::mem::take(&mut textures.lines));
    let (mut files, unreadable) = textures.into_files();
    files.extend(recordings.files);
    notes.extend(unreadable);
    Ok(Fragment {
        textures: lines,
        parts: print(&listing),
        fittings: print(&fittings),
        files,
        notes: notes.into_diagnostics(&building),
    })
}
