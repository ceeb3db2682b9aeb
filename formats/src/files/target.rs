//! What a write to a path would reach.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::write_failure;
use crate::Diagnostic;

/// The system's own limit.
const MOST_LINKS: usize = 40;

/// The kinds of file that Hoistway reads or writes, each with its extensions.
const KINDS: &[(&str, &[&str])] = &[
    ("a Hoistway building", &["ron"]),
    ("a Skyscraper script", &["bld", "bld.txt"]),
    ("a table", &["csv"]),
    ("a web page", &["html", "htm"]),
    ("a list of events", &["jsonl"]),
    ("a picture", &["png", "jpg", "jpeg", "gif", "bmp", "tga"]),
    ("a model", &["glb", "gltf", "obj", "mtl"]),
    ("an IFC model", &["ifc", "ifczip"]),
    ("a PDF", &["pdf"]),
    ("an SVG drawing", &["svg"]),
    ("a DXF drawing", &["dxf"]),
];

pub(crate) enum Target {
    /// A plain file at this path, which is no link. It has metadata if it exists.
    File(PathBuf, Option<Metadata>),
    /// A pipe or a device. Replacing it would destroy it.
    Stream,
    /// Where this process's standard output or error goes. Replacing it would lose what else they hold.
    Standard(File),
}

impl Target {
    /// Fails where a write is sure to.
    pub fn of(path: &Path) -> Result<Self, Diagnostic> {
        Self::find(path).map_err(|error| write_failure(path, &error))
    }

    fn find(path: &Path) -> io::Result<Self> {
        let real = follow_links(path)?;
        let about = match fs::metadata(path) {
            Ok(about) => about,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(error) if folder_of(&real).is_dir() || !path.is_symlink() => {
                return if folder_of(&real).is_dir() { Ok(Self::File(real, None)) } else { Err(error) };
            }
            Err(_) => {
                return Err(io::Error::other(format!(
                    "it links to {}, whose folder is not there",
                    real.display()
                )));
            }
        };
        if let Some(stream) = standard_stream(&about) {
            Ok(Self::Standard(stream))
        } else if about.is_dir() {
            Err(io::Error::other("it is a folder"))
        } else if !about.is_file() {
            Ok(Self::Stream)
        } else if about.permissions().readonly() {
            Err(io::Error::other("the file is read-only"))
        } else {
            Ok(Self::File(real, Some(about)))
        }
    }

    /// The file whose contents would be lost, if there is one.
    pub fn replaced(&self) -> Option<&Path> {
        match self {
            Self::File(real, Some(about)) if about.len() > 0 => Some(real),
            _ => None,
        }
    }
}

/// Whether two paths lead, through any links, to one file. It need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let resolve = |path: &Path| {
        path.canonicalize().ok().or_else(|| {
            let real = follow_links(path).ok()?;
            Some(folder_of(&real).canonicalize().ok()?.join(real.file_name()?))
        })
    };
    resolve(one).is_some_and(|one| Some(one) == resolve(other))
}

/// Fails if writing a file of this extension's kind would replace one whose name says it is of another.
pub(crate) fn refuse_other_kind(path: &Path, extension: &str) -> Result<(), Diagnostic> {
    let target = Target::of(path)?;
    let Some(real) = target.replaced() else { return Ok(()) };
    let name = real.to_string_lossy().to_lowercase();
    let is_named = |extensions: &[&str]| extensions.iter().any(|known| name.ends_with(&format!(".{known}")));
    match KINDS.iter().find(|(_, extensions)| is_named(extensions) && !extensions.contains(&extension)) {
        Some((kind, _)) => {
            let subject =
                if real == path { "this".into() } else { format!("it links to {}, which", real.display()) };
            let refusal = Diagnostic::error(format!("{subject} is {kind}, and would be lost"));
            Err(refusal.with_hint("write to another file").in_file(path))
        }
        None => Ok(()),
    }
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = path.parent().unwrap_or(Path::new("")).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links lead round in a circle"))
}

#[cfg(unix)]
fn standard_stream(about: &Metadata) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let streams = [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let is_it = |own: Metadata| (own.dev(), own.ino()) == (about.dev(), about.ino());
    streams.into_iter().flatten().map(File::from).find(|stream| stream.metadata().is_ok_and(is_it))
}

#[cfg(not(unix))]
fn standard_stream(_: &Metadata) -> Option<File> {
    None
}
