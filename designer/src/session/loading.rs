//! Loads and meshes a building in the background.

use std::path::PathBuf;
use std::sync::Arc;

use hoistway_formats::legacy::Report;
use hoistway_formats::write_back::Script;
use hoistway_formats::{Diagnostic, OpenOptions, Progress, ifc, is_script};
use hoistway_sim::building::Building;
use hoistway_sim::edit::Refusal;
use hoistway_sim::edit::properties::styles::style_bare_cars;
use hoistway_sim::geometry::Mesher;
use hoistway_sim::template::{self, MixedUseTower, Tower};

use super::model_import::ModelImport;
use super::recovery_file::RecoveryFile;
use super::watcher::FileStamp;
use crate::job::{Job, Workers};
use crate::paths::file_name;
use crate::samples::Sample;

/// Where a document comes from.
#[derive(Clone)]
pub enum Source {
    Blank,
    Tower(Tower),
    MixedUse(MixedUseTower),
    Sample(&'static Sample),
    File(PathBuf),
    /// The open document's own file.
    Reload(PathBuf),
    Recovered(RecoveryFile),
    /// An IFC model whose levels and shafts the user has changed.
    Model(ModelImport),
    /// A newer version of the model that this building came from.
    NewerModel(PathBuf, Building),
}

pub(super) struct Loaded {
    pub(super) building: Building,
    pub(super) mesher: Mesher,
    pub(super) report: Option<Report>,
    pub(super) script: Option<Script>,
    pub(super) missing: Vec<Diagnostic>,
    pub(super) path: Option<PathBuf>,
    /// How the file was before it was read.
    pub(super) stamp: Option<FileStamp>,
    pub(super) to_confirm: Option<ModelImport>,
}

impl Loaded {
    pub(super) fn untitled(building: Building) -> Self {
        let mut mesher = Mesher::default();
        mesher.update(&building);
        Self {
            building,
            mesher,
            report: None,
            script: None,
            missing: Vec::new(),
            path: None,
            stamp: None,
            to_confirm: None,
        }
    }
}

pub(super) struct Loading {
    pub(super) source: Source,
    pub(super) job: Job<Result<Loaded, Diagnostic>>,
}

impl Loading {
    pub(super) fn start(source: Source, options: OpenOptions, workers: &Workers) -> Self {
        let wanted = source.clone();
        Self { source, job: workers.spawn(move |progress| load(wanted, &options, progress)) }
    }

    pub(super) fn is_reload(&self) -> bool {
        matches!(self.source, Source::Reload(_))
    }

    /// What is being loaded.
    pub(super) fn subject(&self) -> String {
        match &self.source {
            Source::Blank => "A new building".into(),
            Source::Tower(tower) => tower.name.clone(),
            Source::MixedUse(tower) => tower.name.clone(),
            Source::Sample(sample) => sample.name.into(),
            Source::File(path) | Source::Reload(path) | Source::NewerModel(path, _) => file_name(path),
            Source::Model(import) => file_name(&import.path),
            Source::Recovered(copy) => copy.header.title.clone(),
        }
    }
}

pub fn blank_building() -> Building {
    let mut building = template::blank();
    building.settings_mut().identity = format!("{:016x}", getrandom::u64().unwrap_or_default());
    building
}

fn from_template(built: Result<Building, Refusal>) -> Result<Loaded, Diagnostic> {
    built
        .and_then(style_bare_cars)
        .map(Loaded::untitled)
        .map_err(|refusal| Diagnostic::error(refusal.to_string()))
}

fn load(source: Source, options: &OpenOptions, progress: &Progress) -> Result<Loaded, Diagnostic> {
    Ok(match source {
        Source::Blank => Loaded::untitled(blank_building()),
        Source::Tower(tower) => from_template(tower.build())?,
        Source::MixedUse(tower) => from_template(tower.build())?,
        Source::Sample(sample) => Loaded::untitled(sample.building()?),
        Source::File(path) if ifc::is_model(&path) => {
            let path = std::path::absolute(&path).unwrap_or(path);
            let model = Arc::new(ifc::Model::read(&path, progress)?);
            let import = ModelImport { proposal: model.proposal(), path, model };
            Loaded { to_confirm: Some(import.clone()), ..load(Source::Model(import), options, progress)? }
        }
        Source::Model(ModelImport { path, model, proposal }) => {
            let (building, report) = model.build(&proposal, progress)?;
            Loaded {
                report: Some(report),
                stamp: FileStamp::of(&path),
                path: Some(path),
                ..Loaded::untitled(building)
            }
        }
        Source::NewerModel(path, building) => {
            let (building, report) = ifc::update(&building, &path, progress)?;
            Loaded { report: Some(report), ..Loaded::untitled(building) }
        }
        Source::File(path) | Source::Reload(path) if is_script(&path) => {
            let path = std::path::absolute(&path).unwrap_or(path);
            let (stamp, script) = (FileStamp::of(&path), Script::open(&path, options, progress)?);
            let (report, loaded) =
                (Some(script.report().clone()), Loaded::untitled(script.building().clone()));
            Loaded { report, script: Some(script), path: Some(path), stamp, ..loaded }
        }
        Source::File(path) | Source::Reload(path) => {
            let path = std::path::absolute(&path).unwrap_or(path);
            let stamp = FileStamp::of(&path);
            let opened = hoistway_formats::open(&path, options, progress)?;
            Loaded {
                report: opened.import,
                missing: opened.missing,
                path: Some(path),
                stamp,
                ..Loaded::untitled(opened.building)
            }
        }
        Source::Recovered(copy) => {
            let opened = hoistway_formats::open(&copy.file, options, progress)?;
            let (path, stamp) = (copy.header.origin, copy.header.stamp);
            // The work can still be saved into its script, if that is the one that it was imported from.
            let script = path
                .iter()
                .filter(|path| is_script(path))
                .find_map(|path| Script::open(path, options, progress).ok());
            let script = script.filter(|it| {
                it.building().settings.source_checksum == opened.building.settings.source_checksum
            });
            Loaded { path, stamp, script, missing: opened.missing, ..Loaded::untitled(opened.building) }
        }
    })
}
