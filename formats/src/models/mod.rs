//! Reads glTF, OBJ and Ogre props.

mod animation;
pub(crate) mod glb;
mod gltf;
mod material;
mod mesh;
mod model;
mod obj;
pub(crate) mod ogre;
mod source;
mod symbols;

use std::path::{Path, PathBuf};

pub use self::model::{Emission, Model, Part, placement};
use self::source::Source;
pub use self::symbols::Symbols;
use crate::{Diagnostic, files};

/// The file extensions that [`load`] reads.
pub const EXTENSIONS: &[&str] = &["glb", "gltf", "obj", "mesh"];

/// Reads a model. Its textures are shrunk until neither side has more pixels than `longest_side`.
pub fn load(path: &Path, longest_side: u32) -> Result<Model, Diagnostic> {
    load_with_file_list(path, longest_side).0
}

pub(crate) fn has_known_extension(path: &Path) -> bool {
    files::has_extension(path, EXTENSIONS)
}

/// Also returns the textures, buffers and material files that it names, as far as it could be read.
pub(crate) fn load_with_file_list(
    path: &Path,
    longest_side: u32,
) -> (Result<Model, Diagnostic>, Vec<PathBuf>) {
    let mut source = Source::new(path, longest_side);
    (read(&mut source).map_err(|problem| problem.in_file(path)), source.other_files)
}

fn read(source: &mut Source) -> Result<Model, Diagnostic> {
    let mut model = match source.path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("glb" | "gltf") => gltf::read(source)?,
        Some("obj") => obj::read(source)?,
        Some("mesh") => ogre::read(source)?,
        _ => return Err(Diagnostic::error("only glTF, OBJ and Ogre models can be shown")),
    };
    model.warnings = std::mem::take(&mut source.warnings);
    if model.parts.is_empty() {
        let hint = model.warnings.into_iter().next().map(|warning| warning.message);
        return Err(Diagnostic { hint, ..Diagnostic::error("the model has no faces") });
    }
    model.apply_distortions();
    Ok(model)
}
