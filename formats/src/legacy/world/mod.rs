//! What a script has built so far, in metres and our axes but otherwise in its own terms.

mod cutting;
pub(super) mod draw_state;
pub(super) mod drawing;
pub(super) mod elevators;
mod files;
pub(super) mod parts;
pub(super) mod polygon;
pub(super) mod textures;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use glam::{DVec2, DVec3};
use hoistway_sim::building::{self, Kept, Settings, Shape, SourceLine, WellKind};
use hoistway_sim::units::FOOT;

use self::draw_state::DrawState;
use self::elevators::{Controller, ScriptDeck, ScriptElevator, Station};
use self::files::Files;
use self::parts::{DeckIndex, Mesh, Object, Part, Polygon, RunId};
use self::polygon::Bounds;
use self::textures::{Texture, Textures};
use super::fault::{Fault, Result, require, within};
use super::limits;
use super::log::Log;
use super::script::section::Section;
use super::trace::Trace;

/// A floor. Its heights are in feet, because scripts read them back as text.
#[derive(Default)]
pub(super) struct ScriptFloor {
    pub id: String,
    pub number_id: String,
    pub name: String,
    pub kind: String,
    pub description: String,
    pub height: f64,
    pub interfloor: f64,
    pub altitude: f64,
    /// How many call stations it has.
    pub stations: i32,
    pub kept: Vec<Kept>,
}

pub(super) struct ScriptWell {
    pub kind: WellKind,
    pub number: i32,
    pub centre: DVec2,
    pub bottom: i32,
    pub top: i32,
    /// Its largest cut, with absolute heights.
    pub void: Option<Bounds>,
    pub shown_whole: bool,
    pub source: SourceLine,
    pub kept: Vec<Kept>,
}

#[derive(Default)]
pub(super) struct Camera {
    pub floor: i32,
    pub position: Option<DVec2>,
    /// Up and clockwise, in degrees.
    pub rotation: DVec2,
}

#[derive(Default)]
struct Spent {
    bytes: usize,
    corners: usize,
    searches: usize,
}

pub(super) struct World {
    pub log: Log,
    pub files: Files,
    /// The line that what is made now comes from.
    pub source: SourceLine,
    /// The run that it comes from, if the import is traced.
    pub run: RunId,
    pub trace: Option<Trace>,
    section: Section,
    pub settings: Settings,
    pub camera: Camera,
    pub lobby: i32,
    pub interfloor_on_top: bool,
    pub draw_state: DrawState,
    pub textures: Textures,
    pub floors: BTreeMap<i32, ScriptFloor>,
    /// Whether a height and an interfloor height have been given since an altitude was worked out.
    pub heights_given: [bool; 2],
    pub wells: Vec<ScriptWell>,
    pub elevators: Vec<ScriptElevator>,
    pub controllers: Vec<Controller>,
    /// The one that `CallButtonElevators` last chose.
    pub call_controller: Option<usize>,
    pub stations: Vec<Station>,
    numbered_stations: HashMap<(i32, i32), usize>,
    pub objects: Vec<Object>,
    /// What `GetWallExtents` last found, in feet: the least X and Z, then the greatest.
    pub extents: [f64; 4],
    pub parts: Vec<Part>,
    /// The parts of each mesh that have polygons or a name to be found by, with their bounds.
    meshes: HashMap<Mesh, Vec<(Bounds, usize)>>,
    spent: Spent,
}

impl World {
    pub fn new(script: &Path, root: Option<&Path>) -> Self {
        let mut log = Log::default();
        log.files.push(script.to_owned());
        let mut settings = Settings::default();
        settings.legacy_root = root.map(|root| root.to_string_lossy().into_owned());
        settings.source_files.push(script.file_name().unwrap_or_default().to_string_lossy().into_owned());
        Self {
            log,
            files: Files::new(script, root),
            source: SourceLine::new(0),
            run: RunId::default(),
            trace: None,
            section: Section::Outside,
            settings,
            camera: Camera::default(),
            lobby: 0,
            interfloor_on_top: false,
            draw_state: DrawState::default(),
            textures: Textures::default(),
            floors: BTreeMap::new(),
            heights_given: [false; 2],
            wells: Vec::new(),
            elevators: Vec::new(),
            controllers: Vec::new(),
            call_controller: None,
            stations: Vec::new(),
            numbered_stations: HashMap::new(),
            objects: Vec::new(),
            extents: [0.0; 4],
            parts: Vec::new(),
            meshes: HashMap::new(),
            spent: Spent::default(),
        }
    }

    pub fn require_floor_number(number: i32) -> Result {
        within(number.unsigned_abs() as usize + 1, building::limits::FLOORS, "floors")
    }

    /// Makes what a section is about, if this is its first use.
    pub fn enter(&mut self, section: Section) -> Result {
        fn numbered<T: Default>(list: &mut Vec<T>, number: i32, limit: usize, what: &str) -> Result {
            let next = list.len() + 1;
            require((1..=next as i32).contains(&number), || {
                format!("{what} are numbered from 1 without gaps, so the next is {next}, not {number}")
            })?;
            within(number as usize, limit, what)?;
            list.resize_with(list.len().max(number as usize), T::default);
            Ok(())
        }
        let most = building::limits::CARS;
        match section {
            Section::Floor(number) => drop(self.floors.entry(number).or_default()),
            Section::Elevator(number) => {
                numbered(&mut self.elevators, number, most, "elevators")?;
                self.enter(Section::Car { elevator: number, car: 1 })?;
            }
            Section::Car { elevator, car } => {
                let elevator = self.elevator_index(elevator)?;
                numbered(
                    &mut self.elevators[elevator].decks,
                    car,
                    building::limits::DECKS_OR_DOORS,
                    "cars of an elevator",
                )?;
            }
            Section::Controller(number) => numbered(&mut self.controllers, number, most, "controllers")?,
            Section::CallStation { floor, station }
                if !self.numbered_stations.contains_key(&(floor, station)) =>
            {
                let index = self.add_station(floor, Some(station))?;
                self.numbered_stations.insert((floor, station), index);
            }
            _ => {}
        }
        Ok(())
    }

    /// Notes the section that the next command runs in.
    pub fn set_section(&mut self, section: Section) {
        self.section = section;
    }

    /// The floor of the current section.
    pub fn floor(&self) -> Option<i32> {
        match self.section {
            Section::Floor(floor) | Section::CallStation { floor, .. } => Some(floor),
            _ => None,
        }
    }

    /// The deck of the current section. Outside an elevator it is the first deck, which may not exist.
    pub fn current_deck(&self) -> DeckIndex {
        match self.section {
            Section::Elevator(elevator) => DeckIndex { elevator: elevator as usize - 1, deck: 0 },
            Section::Car { elevator, car } => {
                DeckIndex { elevator: elevator as usize - 1, deck: car as usize - 1 }
            }
            _ => DeckIndex { elevator: 0, deck: 0 },
        }
    }

    /// The index of the current section's call station.
    pub fn current_station(&self) -> usize {
        match self.section {
            Section::CallStation { floor, station } => self.numbered_stations[&(floor, station)],
            _ => 0,
        }
    }

    /// Without a number, it follows the stations that its floor has.
    pub fn add_station(&mut self, floor: i32, number: Option<i32>) -> Result<usize> {
        within(self.stations.len() + 1, limits::PARTS, "call stations")?;
        let count = &mut self.floors.entry(floor).or_default().stations;
        *count += 1;
        self.stations.push(Station {
            floor,
            number: number.unwrap_or(*count),
            controller: None,
            position: DVec3::ZERO,
            panel: None,
            kept: Vec::new(),
        });
        Ok(self.stations.len() - 1)
    }

    pub fn storey(&self, floor: i32) -> Result<&ScriptFloor> {
        self.floors.get(&floor).ok_or_else(|| Fault::new(format!("there is no floor {floor}")))
    }

    /// From a floor's altitude up to its walking surface, in feet.
    pub fn feet_to_base(&self, storey: &ScriptFloor) -> f64 {
        if self.interfloor_on_top { 0.0 } else { storey.interfloor }
    }

    /// From a floor's altitude up to its walking surface.
    pub fn base(&self, floor: i32) -> f64 {
        self.floors.get(&floor).map_or(0.0, |storey| self.feet_to_base(storey) * FOOT)
    }

    pub fn altitude(&self, floor: i32) -> f64 {
        self.floors.get(&floor).map_or(0.0, |storey| storey.altitude * FOOT)
    }

    pub fn elevator_index(&self, number: i32) -> Result<usize> {
        require((1..=self.elevators.len() as i32).contains(&number), || {
            format!("there is no elevator {number}")
        })?;
        Ok(number as usize - 1)
    }

    pub fn deck(&mut self, index: DeckIndex) -> &mut ScriptDeck {
        &mut self.elevators[index.elevator].decks[index.deck]
    }

    /// Where an elevator stands in plan.
    pub fn elevator_origin(&self, elevator: usize) -> Result<DVec2> {
        let missing = || Fault::new(format!("elevator {} has not been created", elevator + 1));
        self.elevators[elevator].position.map(|position| position.origin).ok_or_else(missing)
    }

    pub fn well_index(&mut self, kind: WellKind, number: i32) -> Result<usize> {
        self.search(self.wells.len())?;
        let found = self.wells.iter().position(|well| well.kind == kind && well.number == number);
        found.ok_or_else(|| Fault::new(format!("there is no {} {number}", kind.label().to_lowercase())))
    }

    /// The mesh of a well on a floor.
    pub fn well_mesh(&mut self, kind: WellKind, number: i32, floor: i32) -> Result<Mesh> {
        let index = self.well_index(kind, number)?;
        let well = &self.wells[index];
        require((well.bottom..=well.top).contains(&floor), || {
            format!("{} {number} does not reach floor {floor}", kind.label().to_lowercase())
        })?;
        Ok(Mesh::Well(index, floor))
    }

    /// Where a mesh's own origin lies in the coordinates that its parts are held in.
    pub fn origin(&self, mesh: Mesh) -> DVec3 {
        let Mesh::Well(index, floor) = mesh else { return DVec3::ZERO };
        let well = &self.wells[index];
        well.centre.extend(if well.kind == WellKind::Stairwell { self.base(floor) } else { 0.0 })
    }

    /// As [`origin`](Self::origin), but on the walking surface for the meshes that take heights from it.
    pub fn origin_on_floor(&self, mesh: Mesh) -> DVec3 {
        match (mesh, self.floor()) {
            (Mesh::Level(floor), _) => DVec3::Z * self.base(floor),
            (Mesh::External | Mesh::Landscape | Mesh::Neighbours, Some(floor)) => {
                DVec3::Z * (self.altitude(floor) + self.base(floor))
            }
            _ => self.origin(mesh),
        }
    }

    pub fn texture(&mut self, name: &str) -> Texture {
        self.textures.require(name, &mut self.log)
    }

    /// Adds a part, and gives its index.
    pub fn add(
        &mut self,
        mesh: Mesh,
        name: &str,
        shape: Option<Shape>,
        polygons: Vec<Polygon>,
    ) -> Result<usize> {
        let index = self.parts.len();
        within(index + 1, limits::PARTS, "walls, slabs and other parts")?;
        self.store(name.len())?;
        // Shapes that are complete already count as the corners that would take as much room.
        let free_corners = match &shape {
            Some(Shape::Faces(free)) => 6 * free.faces.len(),
            Some(Shape::Leaf(_) | Shape::Stair(_) | Shape::Escalator(_) | Shape::Walkway(_)) => 24,
            _ => 0,
        };
        self.spend_corners(
            polygons.iter().map(|polygon| polygon.corners.len()).sum::<usize>() + free_corners,
        )?;
        if matches!(shape, None | Some(Shape::Wall(_) | Shape::Slab(_) | Shape::Column(_))) {
            let bounds = Bounds::of(polygons.iter().flat_map(|polygon| &polygon.corners));
            self.meshes.entry(mesh).or_default().push((bounds, index));
        }
        let (floor, name, source) = (mesh.floor().or(self.floor()), name.to_owned(), self.source);
        let (cuts, kept, run) = (Vec::new(), Vec::new(), self.run);
        self.parts.push(Part { mesh, floor, landing: None, name, source, run, shape, polygons, cuts, kept });
        Ok(index)
    }

    /// Gives the parts added since there were `first` to a deck's landing.
    pub fn give_to_landing(&mut self, first: usize, deck: DeckIndex) {
        self.parts[first..].iter_mut().for_each(|part| part.landing = Some(deck));
    }

    /// The parts of a mesh that have polygons.
    pub fn parts_of(&self, mesh: Mesh) -> impl Iterator<Item = &Part> {
        self.meshes.get(&mesh).into_iter().flatten().map(|(_, index)| &self.parts[*index])
    }

    /// A line to keep, counted against the limit.
    pub fn kept(&mut self, line: impl Into<String>) -> Result<Kept> {
        let line = line.into();
        self.store(line.len() + 32).map(|()| Kept(line))
    }

    /// Keeps lines inside a pair of tags, joining those kept just before in the same.
    pub fn keep_within(&mut self, open: &str, close: &str, line: Kept) {
        let kept = &mut self.settings.kept;
        let last_opening = kept.iter().rev().skip(1).take(200).find(|Kept(line)| line.starts_with('<'));
        if kept.last().is_some_and(|Kept(last)| last == close)
            && last_opening.is_some_and(|Kept(tag)| tag == open)
        {
            kept.insert(kept.len() - 1, line);
        } else {
            kept.extend([Kept(open.to_owned()), line, Kept(close.to_owned())]);
        }
    }

    pub fn keep_runloop(&mut self, lines: &[&str]) -> Result {
        if !lines.is_empty() {
            self.log.say(super::Outcome::Kept, "the runloop function");
            for line in [&["<Function runloop>"], lines, &["<EndFunction>"]].concat() {
                let kept = self.kept(line.trim())?;
                self.settings.kept.push(kept);
            }
        }
        Ok(())
    }

    pub fn store(&mut self, bytes: usize) -> Result {
        self.spent.bytes += bytes;
        within(self.spent.bytes, limits::STORED_BYTES, "bytes of includes, names, variables and kept lines")
    }

    pub fn search(&mut self, comparisons: usize) -> Result {
        self.spent.searches += comparisons;
        within(self.spent.searches, limits::SEARCHES, "comparisons for cuts and names")
    }

    fn spend_corners(&mut self, corners: usize) -> Result {
        self.spent.corners += corners;
        within(self.spent.corners, limits::CORNERS, "corners and holes")
    }
}
