//! The `.material` script beside an Ogre mesh. Only each material's first colour and texture count.

use std::collections::HashMap;

use glam::Vec4;

use crate::models::material::{Material, Texture};
use crate::models::source::Source;
use crate::text;

const MOST_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub(super) struct Description {
    diffuse: Option<Vec4>,
    texture: Option<String>,
    two_sided: bool,
    blends: bool,
}

/// `None`, with a warning, if the file cannot be read.
pub(super) fn read(source: &mut Source) -> Option<HashMap<String, Description>> {
    let name = format!("{}.material", source.path.file_stem()?.to_string_lossy());
    let script =
        text::read(&source.locate(&name), MOST_BYTES).map_err(|problem| source.warn(problem)).ok()?;
    let mut all = Vec::<(String, Description)>::new();
    for line in script.lines() {
        let (keyword, rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        let rest = rest.trim_matches([' ', '\t', '"', '{']);
        match (keyword, all.last_mut()) {
            ("material", _) => all.push((rest.to_owned(), Description::default())),
            ("diffuse", Some((_, it))) => {
                let mut numbers = rest.split_whitespace().map_while(|word| word.parse::<f32>().ok());
                let colour = Vec4::from_array(
                    [(); 4].map(|()| numbers.next().filter(|it| it.is_finite()).unwrap_or(1.0)),
                );
                it.diffuse.get_or_insert(colour.clamp(Vec4::ZERO, Vec4::ONE));
            }
            ("texture", Some((_, it))) => {
                let file = rest.split_once(" 2d").map_or(rest, |(file, _)| file).trim_matches('"');
                it.texture.get_or_insert_with(|| file.to_owned());
            }
            ("cull_hardware", Some((_, it))) => it.two_sided = rest == "none",
            ("scene_blend", Some((_, it))) => it.blends = rest == "alpha_blend",
            _ => {}
        }
    }
    Some(all.into_iter().collect())
}

impl Description {
    /// `is_mapped` is whether the mesh has texture coordinates.
    pub fn material(&self, source: &mut Source, is_mapped: bool) -> Material {
        // A texture is named from the installation, whose `data` folder holds the mesh.
        let name = self.texture.as_deref().map(|name| name.strip_prefix("data/").unwrap_or(name));
        let pixels =
            name.filter(|_| is_mapped).and_then(|name| source.texture(|source| source.read_texture(name)));
        let diffuse = self.diffuse.unwrap_or(Vec4::ONE);
        // Exporters give a textured material its mean colour, which must not darken the texture again.
        let colour = if pixels.is_some() { Vec4::ONE } else { diffuse };
        let texture = pixels.map_or_else(Texture::default, |pixels| Texture { pixels, ..Texture::default() });
        let base = texture.tinted(colour.with_w(if self.blends { diffuse.w } else { 1.0 })).into_layer();
        Material { base, two_sided: self.two_sided, ..Material::default() }
    }
}
