//! Imports IFC models (2X3, 4 and 4X3) as buildings that can be edited and played.
//!
//! [`open`](crate::open) accepts all that is proposed. To let the user decide, read a [`Model`], change its
//! [`Proposal`], and build it.
//!
//! Every product is first meshed, however its shape is given, and our own kinds are then fitted to the
//! meshes. The reader is our own because the one complete crate would add minutes to a clean build.

mod archive;
mod cars;
mod elements;
mod fit;
mod geometry;
mod levels;
mod missing_slabs;
mod palette;
mod plan;
mod products;
mod relations;
mod report;
mod rooms;
mod shafts;
mod sharing;
mod step;
mod strings;
mod units;
mod update;
mod words;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use glam::DVec3;
use hoistway_sim::building::{Building, FloorNumber, GlobalId, SourceModel, Stack};
use hoistway_sim::units::Metres;

pub use self::levels::ProposedLevel;
use self::products::Contents;
use self::report::Reporter;
pub use self::shafts::ProposedShaft;
use self::step::StepFile;
pub use self::update::update;
use crate::legacy::Report;
use crate::{Diagnostic, Progress, files};

/// The largest model that is read, once unpacked.
const MOST_BYTES: u64 = 512 << 20;

/// Whether a name is that of an IFC model: `.ifc` or `.ifczip`, in any case.
pub fn is_model(path: &Path) -> bool {
    files::has_extension(path, &["ifc", "ifczip"])
}

/// An IFC model that has been read and meshed.
pub struct Model {
    path: PathBuf,
    contents: Contents,
}

/// What a model does not state, and the user may want to decide.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proposal {
    /// Its storeys, lowest first.
    pub levels: Vec<ProposedLevel>,
    /// What may be elevator shafts.
    pub shafts: Vec<ProposedShaft>,
}

impl Model {
    /// Reads an `.ifc` or an `.ifczip`. A thing whose shape cannot be made is only left out and reported.
    pub fn read(path: &Path, progress: &Progress) -> Result<Self, Diagnostic> {
        Self::read_with_origin(path, None, progress)
    }

    /// `origin` is the point of the model that becomes the building's origin.
    fn read_with_origin(path: &Path, origin: Option<DVec3>, progress: &Progress) -> Result<Self, Diagnostic> {
        let read = || {
            let bytes = archive::unpack(files::read(path, MOST_BYTES)?)?;
            let file = StepFile::parse(&bytes, progress.step(0.0..0.2))?;
            drop(bytes);
            Contents::read(&file, origin, progress.step(0.2..0.7))
        };
        Ok(Self { path: path.to_owned(), contents: read().map_err(|error| error.in_file(path))? })
    }

    /// The levels that seem to be floors, and the shafts that seem to be for elevators.
    pub fn proposal(&self) -> Proposal {
        self.proposal_for(levels::propose(&self.contents))
    }

    fn proposal_for(&self, levels: Vec<ProposedLevel>) -> Proposal {
        let floors = levels.iter().filter(|level| level.is_floor);
        let heights: Vec<_> = floors.map(|level| level.elevation.0).collect();
        Proposal { shafts: shafts::propose(&self.contents, &heights), levels }
    }

    /// Makes the building, with cars in the shafts that are accepted.
    pub fn build(&self, proposal: &Proposal, progress: &Progress) -> Result<(Building, Report), Diagnostic> {
        let mut reporter = Reporter::new(&self.path, &self.contents);
        let mut building = Building::default();
        building.floors = levels::floors(&self.contents, &proposal.levels, &mut reporter)?;
        let settings = building.settings_mut();
        settings.name = self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        settings.identity = self.identity();
        settings.model = Some(self.source(proposal));

        cars::add(&mut building, &self.contents, &proposal.shafts, &mut reporter);
        for element in elements::make(&mut building, &self.contents, &mut reporter, progress.step(0.7..1.0))?
        {
            building.elements.add(element);
        }
        rooms::populate_floors(&mut building, &self.contents, &mut reporter);
        self.validate(&building)?;
        Ok((building, reporter.finish()))
    }

    /// It depends on every id, so that those of later exports cannot repeat any that came from an earlier one.
    fn identity(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.contents
            .products
            .iter()
            .map(|it| &it.id)
            .chain(&self.contents.ids)
            .for_each(|id| id.hash(&mut hasher));
        format!("{:016x}", hasher.finish())
    }

    fn source(&self, proposal: &Proposal) -> SourceModel {
        let unused = proposal.levels.iter().filter(|level| !level.is_floor);
        let mut source = SourceModel::default();
        (source.origin, source.ids) = (self.contents.origin, self.contents.ids.clone());
        source.unused_levels = unused.filter_map(|level| level.id.clone()).collect::<Vec<GlobalId>>();
        source
    }

    fn validate(&self, building: &Building) -> Result<(), Diagnostic> {
        building.validate().map_err(|invalid| Diagnostic::error(invalid.to_string()).in_file(&self.path))
    }
}

/// The floor that something at this height stands on. Structure begins a little below its floor.
fn floor_under(floors: &Stack, height: f64) -> FloorNumber {
    floors.floor_at(Metres(height + 0.6))
}
