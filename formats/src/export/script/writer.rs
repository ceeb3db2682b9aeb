//! What every part of the script's writer shares.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::{AssetPath, Building, FloorNumber, MaterialId, Object};

use super::actions::NamedActions;
use super::drawing::{self, DrawCommand};
use super::facets::Facet;
use super::layout::{Copies, ScriptLayout};
use super::listing::{Chapter, Listing};
use super::recordings::Recordings;
use super::textures::Textures;
use super::words;
use crate::export::output::Notes;

pub(super) struct Writer<'a> {
    pub building: &'a Building,
    pub layout: ScriptLayout<'a>,
    pub textures: Textures<'a>,
    pub recordings: Recordings,
    pub listing: Listing,
    pub notes: Notes,
    pub actions: NamedActions,
    /// The materials whose cameras have been written.
    pub cameras: BTreeSet<MaterialId>,
    /// What the script calls each floor.
    pub floor_ids: BTreeMap<FloorNumber, String>,
}

impl<'a> Writer<'a> {
    pub fn new(building: &'a Building, textures: Textures<'a>) -> Self {
        let (mut notes, mut floor_ids) = (Notes::default(), BTreeMap::new());
        let labels: Vec<_> =
            building.floors.all().iter().map(|floor| (floor, building.floors.label(floor))).collect();
        for (floor, label) in &labels {
            let mut id = words::name(label);
            if id != label.replace(' ', "") || id.is_empty() {
                // Faces are found by ID, so a changed one must not be another floor's.
                id = if id.is_empty() { floor.to_string() } else { id };
                while labels.iter().any(|(_, other)| *other == id)
                    || floor_ids.values().any(|other| *other == id)
                {
                    id.push('_');
                }
                notes.warn_about(
                    Object::Floor(*floor),
                    format!("has the ID {id}, because a script cannot hold its label"),
                );
            }
            floor_ids.insert(*floor, id);
        }
        Self {
            building,
            layout: ScriptLayout::of(building),
            recordings: Recordings::new(&textures.folder),
            textures,
            listing: Listing::default(),
            notes,
            actions: NamedActions::default(),
            cameras: BTreeSet::new(),
            floor_ids,
        }
    }

    /// A warning about an object, or else about the building.
    pub fn warn(&mut self, object: Option<Object>, cause: String) {
        match object {
            Some(object) => self.notes.warn_about(object, cause),
            None => self.notes.warn(cause),
        }
    }

    /// A sound's name in the script. It is empty for no sound, and for one that a script cannot name.
    pub fn sound(&mut self, object: Option<Object>, sound: &Option<AssetPath>) -> String {
        let Some(sound) = sound else { return String::new() };
        let AssetPath::Legacy(path) = sound else {
            return self.recordings.file(sound.as_str()).unwrap_or_else(|why| {
                self.warn(object, format!("the sound {} is left out: {}", sound.file_name(), why.message));
                String::new()
            });
        };
        let name = path.strip_prefix("data/");
        name.filter(|name| words::is_argument(name)).map(str::to_owned).unwrap_or_else(|| {
            let file = sound.file_name();
            self.warn(
                object,
                format!("the sound {file} is left out, because it is not in Skyscraper's data folder"),
            );
            String::new()
        })
    }

    pub fn floor_id(&self, floor: FloorNumber) -> String {
        self.floor_ids.get(&floor).cloned().unwrap_or_else(|| floor.to_string())
    }

    pub fn draw_commands(&mut self, facets: &[Facet]) -> Vec<DrawCommand> {
        drawing::draw_commands(facets, self.building, &mut self.textures)
    }

    pub fn draw(&mut self, chapter: Chapter, name: &str, draw_commands: &[DrawCommand], places: &[Copies]) {
        for place in places {
            draw_commands.iter().for_each(|drawn| {
                self.listing.add_to_each(chapter, &place.sections, drawn.command(name, place))
            });
        }
    }
}
