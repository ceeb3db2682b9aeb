//! Opening a building from any file that holds one, and saving it.

use std::path::Path;

use hoistway_sim::building::Building;

use crate::native::{self, paths};
use crate::options::OpenOptions;
use crate::{Diagnostic, Progress, assets, files, ifc, legacy, plans, text};

/// A building read from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The building, which is valid.
    pub building: Building,
    /// What became of the lines of a Skyscraper script, or the things in an IFC model; `None` for
    /// Hoistway's own files.
    pub import: Option<legacy::Report>,
    /// A warning for each image, font or model that one of Hoistway's own files names and that cannot
    /// be read. A script's are in its report.
    pub missing: Vec<Diagnostic>,
}

/// Whether a name is that of a Skyscraper script: `.bld` in any case, or `.bld.txt` as browsers save it.
pub fn is_script(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".bld") || name.ends_with(".bld.txt")
}

/// Whether opening a file of this name is an import, so that the building is never saved back to it.
pub fn is_imported(path: &Path) -> bool {
    is_script(path) || ifc::is_model(path)
}

/// Reads a Hoistway file, or imports a script or an IFC model, as its name says. It writes nothing.
///
/// A script's bad lines go into its report; only one that cannot be run at all fails.
pub fn open(path: &Path, options: &OpenOptions, progress: &Progress) -> Result<Opened, Diagnostic> {
    let opened = match path {
        _ if is_script(path) => import(path, options, progress),
        _ if ifc::is_model(path) => import_model(path, progress),
        _ if plans::is_plan(path) => Err(Diagnostic::error("this is a plan to trace over, not a building")
            .with_hint("drop it on the window, or see its layers with `hoistway info`")),
        _ => read(path, options, progress),
    };
    opened.map_err(|error| error.in_file(path))
}

fn import(path: &Path, options: &OpenOptions, progress: &Progress) -> Result<Opened, Diagnostic> {
    let (building, report) = legacy::import(path, options, progress)?;
    Ok(Opened { building, import: Some(report), missing: Vec::new() })
}

fn import_model(path: &Path, progress: &Progress) -> Result<Opened, Diagnostic> {
    let model = ifc::Model::read(path, progress)?;
    let (building, report) = model.build(&model.proposal(), progress)?;
    Ok(Opened { building, import: Some(report), missing: Vec::new() })
}

fn read(path: &Path, options: &OpenOptions, progress: &Progress) -> Result<Opened, Diagnostic> {
    let text = text::read(path, native::MOST_BYTES)?;
    progress.advance_to(0.1)?;
    let mut building = native::from_str(&text)?;
    paths::make_absolute(&mut building, path);

    let lost = building.settings.legacy_root.as_ref().is_some_and(|root| !Path::new(root).is_dir());
    let stand_in = || legacy::Installation::root_above(path).or_else(|| options.fallback_root.clone());
    let root = options.legacy_root.clone().or_else(|| lost.then(stand_in)?);
    if let Some(root) = root.and_then(|root| std::path::absolute(root).ok()) {
        building.settings_mut().legacy_root = Some(root.to_string_lossy().into_owned());
    }
    let missing = assets::missing(&building);
    progress.advance_to(1.0)?;
    Ok(Opened { building, import: None, missing })
}

/// Saves a building as RON, all or nothing. It never writes over a Skyscraper script, a model or the like.
pub fn save(building: &Building, path: &Path) -> Result<(), Diagnostic> {
    if is_script(path) || path.canonicalize().is_ok_and(|target| is_script(&target)) {
        let refusal = Diagnostic::error("this name is for a Skyscraper script, not a Hoistway file");
        return Err(refusal.with_hint("save it with the extension .ron, or export a script").in_file(path));
    }
    files::refuse_other_kind(path, "ron")?;
    let mut building = building.clone();
    paths::make_relative(&mut building, path);
    let text = native::to_string(&building).map_err(|error| error.in_file(path))?;

    files::write_atomically(path, text.as_bytes())
}
