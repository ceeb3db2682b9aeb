//! What every part of the script's writer shares.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::{AssetPath, Building, CarId, FloorNumber, FloorSet, MaterialId, Object};

use super::actions::NamedActions;
use super::drawing::{self, DrawCommand};
use super::facets::Facet;
use super::functions::Functions;
use super::layout::{Copies, ScriptLayout};
use super::leaves::LandingDoors;
use super::listing::{Chapter, Listing};
use super::model_files::ModelFiles;
use super::recordings::Recordings;
use super::slab_holes::HoledFace;
use super::textures::Textures;
use super::visibility::OpenFloors;
use super::words;
use crate::export::output::Notes;

pub(super) struct Writer<'a> {
    pub building: &'a Building,
    pub layout: ScriptLayout<'a>,
    pub textures: Textures<'a>,
    pub recordings: Recordings,
    /// Without these, as in another author's script, furniture is written as faces.
    pub models: Option<ModelFiles>,
    pub listing: Listing,
    pub functions: Functions,
    pub open_floors: OpenFloors,
    /// Those of each deck's door sets.
    pub landing_doors: BTreeMap<CarId, Vec<LandingDoors>>,
    pub holed_faces: Vec<HoledFace>,
    /// The floors on which each name is that of a turned door.
    pub turned_doors: BTreeMap<String, FloorSet>,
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
            models: None,
            listing: Listing::default(),
            functions: Functions::default(),
            open_floors: OpenFloors::default(),
            landing_doors: BTreeMap::new(),
            holed_faces: Vec::new(),
            turned_doors: BTreeMap::new(),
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
            for drawn in draw_commands {
                let command = drawn.command(name, place, |texture| self.texture_on(texture, &place.floors));
                self.listing.add_to_each(chapter, &place.sections, command);
            }
        }
    }

    /// Names a floor's own sign by its ID, so that the floors can share a line.
    fn texture_on(&self, texture: &str, floors: &FloorSet) -> String {
        const SHORTEST_SERIES: usize = 5;
        let id = floors.first().filter(|_| floors.len() == 1).and_then(|floor| self.floor_ids.get(&floor));
        let is_series = |prefix: &&str| {
            let members = self.floor_ids.values().filter(|id| self.textures.has(&format!("{prefix}{id}")));
            !prefix.is_empty() && { members }.nth(SHORTEST_SERIES.min(self.floor_ids.len()) - 1).is_some()
        };
        let prefix = id.and_then(|id| texture.strip_suffix(id.as_str())).filter(is_series);
        prefix.map_or_else(|| texture.to_owned(), |prefix| format!("{prefix}%floorid%"))
    }

    /// What stands by a car's landing doors has to come after their cuts.
    pub fn landings_chapter(&self, car: CarId) -> Chapter {
        let is_late = self.landing_doors.get(&car).is_some_and(|all| all.iter().any(|it| it.are_by_floor));
        if is_late { Chapter::LateLandings } else { Chapter::Landings }
    }
}
