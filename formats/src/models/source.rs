//! A model's file while it is being read: the files beside it, its limits and its warnings.

use std::path::{Path, PathBuf};

use image::RgbaImage;

use crate::legacy::Installation;
use crate::pictures::{read_image, shrunk};
use crate::{Diagnostic, Severity, files};

pub(super) const MOST_FILE_BYTES: u64 = 256 << 20;
pub(super) const MOST_TRIANGLES: usize = 2_000_000;
/// In all of a model's materials, since any number of them can use one image.
const MOST_PIXELS: u64 = 256 << 20;
const MOST_WARNINGS: usize = 20;

pub(super) fn too_many_triangles() -> Diagnostic {
    Diagnostic::error(format!("the model has more than {MOST_TRIANGLES} triangles"))
}

pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub longest_side: u32,
    pub warnings: Vec<Diagnostic>,
    /// Those that it names, whether or not they are there.
    pub other_files: Vec<PathBuf>,
    beside: Installation,
    pixels: u64,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a Path, longest_side: u32) -> Self {
        let folder = files::folder_of(path);
        let (longest_side, beside) = (longest_side.clamp(1, 16_384), Installation::new([folder]));
        Self { path, longest_side, warnings: Vec::new(), other_files: Vec::new(), beside, pixels: 0 }
    }

    /// Records something that makes the model look wrong.
    pub fn warn(&mut self, problem: Diagnostic) {
        self.add(Severity::Warning, problem);
    }

    /// Records a refinement that the view does without.
    pub fn note(&mut self, message: impl Into<String>) {
        self.add(Severity::Note, Diagnostic::error(message));
    }

    fn add(&mut self, severity: Severity, problem: Diagnostic) {
        let problem = Diagnostic { severity, ..problem.in_file(self.path) };
        let is_known =
            |known: &Diagnostic| (&known.file, &known.message) == (&problem.file, &problem.message);
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.iter().any(is_known) {
            self.warnings.push(problem);
        }
    }

    /// A file in or below the model's folder, in any letter case.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        self.beside.find(name)
    }

    /// Where a file that the model names is, or should be. Its exporter may have recorded a folder of
    /// another computer.
    pub fn locate(&mut self, name: &str) -> PathBuf {
        let written = self.path.with_file_name("").join(name.replace('\\', "/"));
        let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let found = self.find(name).or_else(|| written.is_file().then(|| written.clone()));
        let file = found.or_else(|| self.find(file_name)).unwrap_or(written);
        if !self.other_files.contains(&file) {
            self.other_files.push(file.clone());
        }
        file
    }

    pub fn read_texture(&mut self, name: &str) -> Result<RgbaImage, Diagnostic> {
        read_image(&self.locate(name))
    }

    /// Shrinks a texture and counts it against the limit. One that fails becomes a warning.
    pub fn texture(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<RgbaImage, Diagnostic>,
    ) -> Option<RgbaImage> {
        let texture = match self.pixels > MOST_PIXELS {
            true => Err(Diagnostic::error(format!(
                "textures past the first {} megapixels are left out",
                MOST_PIXELS >> 20
            ))),
            false => read(self),
        };
        let whole = texture.map_err(|problem| self.warn(problem)).ok()?;
        let decoded = u64::from(whole.width() * whole.height());
        let texture = shrunk(whole, self.longest_side);
        // Decoding takes time however little is kept, so a share of the full size counts too.
        self.pixels += u64::from(texture.width() * texture.height()).max(decoded / 16);
        Some(texture)
    }
}
