//! Reads glTF and OBJ props.

mod gltf_file;
mod model;
mod obj_file;

use std::path::Path;

pub use self::model::{Model, Part, placement};
use crate::Diagnostic;

/// The file extensions that [`load`] reads.
pub const EXTENSIONS: &[&str] = &["glb", "gltf", "obj"];

/// Reads a model. Its textures are shrunk until neither side has more pixels than `longest_side`.
pub fn load(path: &Path, longest_side: u32) -> Result<Model, Diagnostic> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let model = match extension.to_str() {
        Some("glb" | "gltf") => gltf_file::read(path, longest_side),
        Some("obj") => obj_file::read(path, longest_side),
        _ => Err(Diagnostic::error("only glTF and OBJ models can be shown")),
    };
    let with_faces = |model: Model| match model.parts.is_empty() {
        true => Err(Diagnostic::error("the model has no faces")),
        false => Ok(model),
    };
    model.and_then(with_faces).map_err(|problem| problem.in_file(path))
}
