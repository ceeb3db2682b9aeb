//! Finds what is wrong with the models, images, fonts, plans, sounds and placed buildings that a building names.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use hoistway_sim::building::{AssetPath, Building, Object};
use hoistway_sim::checks::Problem;

use crate::assets::{self, AssetKind};
use crate::legacy::Installation;
use crate::pictures::{locate, read_font, read_image};
use crate::plans::Plan;
use crate::sounds::Sound;
use crate::{Diagnostic, OpenOptions, Progress, Severity, models};

/// Textures are only read to see whether they can be.
const TEXTURE_SIDE: u32 = 8;
const MOST_SOUNDS_NAMED: usize = 6;

/// Reads the other files that a building names, each only again once it has changed. Clones share
/// what has been read.
#[derive(Clone, Debug, Default)]
pub struct FileChecker(Arc<Mutex<HashMap<(PathBuf, AssetKind), Checked>>>);

/// A file that cannot be read, or something in it that cannot be shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileProblem {
    /// As a row of the problem list, which names the file and what it is used for.
    pub problem: Problem,
    /// As its reader put it, with the file's whole path and any line in it.
    pub cause: Diagnostic,
}

#[derive(Debug)]
struct Checked {
    /// The file and those that it names, as they were.
    files: Vec<(PathBuf, Option<(u64, SystemTime)>)>,
    findings: Vec<Diagnostic>,
}

impl FileChecker {
    /// The problems, by file. A script's own textures and models are left to its import report.
    pub fn check(&self, building: &Building) -> Vec<FileProblem> {
        let mut users = BTreeMap::<_, Vec<Object>>::new();
        assets::for_each(building, |asset, kind, user| {
            let is_ours = matches!(asset, AssetPath::File(_))
                || kind == AssetKind::Model && models::has_known_extension(Path::new(asset.as_str()));
            if is_ours {
                users.entry((asset, kind)).or_default().extend(user);
            }
        });
        let mut of_script = BTreeSet::new();
        for (user, asset) in assets::sounds(building) {
            match asset {
                AssetPath::Legacy(path) => _ = of_script.insert(path.as_str()),
                own => users.entry((own, AssetKind::Sound)).or_default().extend(user),
            }
        }
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut problems = Vec::new();
        for ((asset, kind), mut objects) in users {
            objects.dedup();
            let Ok(path) = locate(building, asset) else { continue };
            let checked = known.entry((path.clone(), kind)).or_insert_with(|| read(&path, kind));
            if checked.files.iter().any(|(file, then)| size_and_time(file) != *then) {
                *checked = read(&path, kind);
            }
            problems.extend(checked.findings.iter().map(|cause| problem(building, cause, &objects)));
        }
        problems.extend(missing_sounds(building, of_script).map(|cause| problem(building, &cause, &[])));
        problems
    }
}

/// One note for all of a script's sounds that its Skyscraper folder lacks.
fn missing_sounds(building: &Building, mut paths: BTreeSet<&str>) -> Option<Diagnostic> {
    let root = building.settings.legacy_root.as_ref().filter(|root| Path::new(root).is_dir())?;
    let installation = Installation::new([root]);
    paths.retain(|path| installation.find(path).is_none());
    let named = paths.iter().take(MOST_SOUNDS_NAMED).copied().collect::<Vec<_>>().join(", ");
    let rest = match paths.len().saturating_sub(MOST_SOUNDS_NAMED) {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    let message = format!("Sounds not found in the Skyscraper folder: {named}{rest}");
    (!paths.is_empty()).then(|| Diagnostic::new(Severity::Note, message))
}

fn size_and_time(file: &Path) -> Option<(u64, SystemTime)> {
    let about = file.metadata().ok()?;
    Some((about.len(), about.modified().ok()?))
}

fn read(path: &Path, kind: AssetKind) -> Checked {
    let mut files = vec![(path.to_owned(), size_and_time(path))];
    let findings = match kind {
        AssetKind::Image => read_image(path).map(|_| Vec::new()),
        AssetKind::Font => read_font(path).map(|_| Vec::new()),
        AssetKind::Sound => Sound::read(path).map(|_| Vec::new()),
        AssetKind::Plan(page) => Plan::read(path, page, &Progress::default()).map(|_| Vec::new()),
        AssetKind::Building => {
            crate::open(path, &OpenOptions::default(), &Progress::default()).map(|_| Vec::new())
        }
        AssetKind::Model => {
            let (model, others) = models::load_with_file_list(path, TEXTURE_SIDE);
            files.extend(others.into_iter().map(|file| (file.clone(), size_and_time(&file))));
            model.map(|model| model.warnings)
        }
    };
    Checked {
        files,
        findings: findings.unwrap_or_else(|error| vec![Diagnostic { severity: Severity::Warning, ..error }]),
    }
}

fn problem(building: &Building, cause: &Diagnostic, objects: &[Object]) -> FileProblem {
    let file = cause.file.as_deref().and_then(Path::file_name).map(PathBuf::from);
    let short = Diagnostic { file, ..cause.clone() };
    let user = objects.first().map(|&object| building.name_of(object) + ": ").unwrap_or_default();
    let key = format!("file {}", Diagnostic { place: None, hint: None, ..short.clone() });
    let mut problem = Problem::new(key, cause.severity, format!("{user}{short}"));
    problem.objects = objects.to_vec();
    problem.dismissed = building.settings.dismissed.contains(&problem.key);
    FileProblem { problem, cause: Diagnostic { objects: objects.to_vec(), ..cause.clone() } }
}
