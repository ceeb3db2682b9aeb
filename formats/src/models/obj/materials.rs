//! MTL files.

use std::collections::HashMap;

use glam::{Affine2, Vec2, Vec3};

use super::statements::{self, Statement, number, unquoted};
use crate::models::material::{Mapping, Material, Texture, Wrap};
use crate::models::source::{MOST_FILE_BYTES, Source};
use crate::{Diagnostic, text};

/// What a file says of one material. Its images are only read if a face uses it.
#[derive(Default)]
pub(super) struct Description {
    colour: Option<Vec3>,
    emission: Option<Vec3>,
    opacity: Option<f32>,
    transparency: Option<f32>,
    colour_map: Option<Map>,
    emission_map: Option<Map>,
    opacity_map: Option<Map>,
    has_other_maps: bool,
}

struct Map {
    file: String,
    mapping: Mapping,
}

/// Adds the materials of the files that an `mtllib` statement names. Returns whether all were read.
pub(super) fn read_files(names: &str, into: &mut HashMap<String, Description>, source: &mut Source) -> bool {
    // Spaces separate names, but exporters also write one name with spaces in it.
    let names = match names.contains('"') {
        true => names.split('"').map(str::trim).filter(|name| !name.is_empty()).collect(),
        false if names.to_lowercase().contains(".mtl ") => names.split_whitespace().collect(),
        false => vec![names],
    };
    let mut read = |name: &&str| {
        let path = source.locate(name);
        let text = text::read(&path, MOST_FILE_BYTES).map_err(|problem| source.warn(problem)).ok()?;
        let mut current = None;
        let described = statements::for_each(&text, |statement| {
            if statement.keyword == "newmtl" {
                let name = current.insert(unquoted(statement.rest).to_owned());
                into.insert(name.clone(), Description::default());
            } else if let Some(Err(problem)) =
                current.as_ref().and_then(|name| into.get_mut(name)).map(|it| it.set(statement))
            {
                source.warn(problem.at(statement.line, 1).in_file(&path));
            }
            Ok(())
        });
        described.ok()
    };
    names.iter().filter_map(&mut read).count() == names.len()
}

impl Description {
    fn set(&mut self, statement: &Statement) -> Result<(), Diagnostic> {
        let colour = || {
            // One number is a grey.
            statement
                .numbers(1)
                .map(|it| if it.len() < 3 { Vec3::splat(it[0]) } else { Vec3::from_slice(&it) })
        };
        let last_number = || number(statement.rest.split_whitespace().last().unwrap_or_default());
        match statement.keyword.to_lowercase().as_str() {
            "kd" => self.colour = Some(colour()?),
            "ke" => self.emission = Some(colour()?),
            "d" => self.opacity = Some(last_number()?),
            "tr" => self.transparency = Some(last_number()?),
            "map_kd" => self.colour_map = Map::parse(statement.rest),
            "map_ke" => self.emission_map = Map::parse(statement.rest),
            "map_d" => self.opacity_map = Map::parse(statement.rest),
            "map_ka" => {}
            "bump" | "norm" | "disp" | "decal" | "refl" => self.has_other_maps = true,
            other => self.has_other_maps |= other.starts_with("map_"),
        }
        Ok(())
    }

    pub fn material(&self, source: &mut Source) -> Material {
        if self.has_other_maps {
            source.note("its bump, shine and reflection maps are not drawn");
        }
        let mut texture = |map: &Option<Map>| {
            let Map { file, mapping } = map.as_ref()?;
            Some(Texture { pixels: source.texture(|source| source.read_texture(file))?, mapping: *mapping })
        };
        // A colour multiplies its map, but some exporters write black for a colour that the map replaces.
        let tint = |colour: Option<Vec3>, texture: &Option<Texture>, plain: f32| match texture {
            Some(_) => colour.filter(|colour| *colour != Vec3::ZERO).unwrap_or(Vec3::ONE),
            None => colour.unwrap_or(Vec3::splat(plain)),
        };
        let (base, light) = (texture(&self.colour_map), texture(&self.emission_map));
        let (colour, glow) = (tint(self.colour, &base, 0.8), tint(self.emission, &light, 0.0));
        let opacity = self.opacity.or(self.transparency.map(|clear| 1.0 - clear)).unwrap_or(1.0);
        let mut base = base.unwrap_or_default().tinted(colour.extend(opacity.clamp(0.0, 1.0)));

        let [opacity_file, colour_file] =
            [&self.opacity_map, &self.colour_map].map(|map| map.as_ref().map(|it| &it.file));
        // An image that is also the colour map has brought its alpha already.
        if let Some(mask) = texture(&self.opacity_map).filter(|_| opacity_file != colour_file) {
            let channel = if mask.pixels.pixels().any(|pixel| pixel[3] < 255) { 3 } else { 0 };
            base = base.masked(mask, |pixel| f32::from(pixel[channel]) / 255.0);
        }
        Material {
            base: base.into_layer(),
            emission: light.unwrap_or_default().into_emission(glow),
            ..Material::default()
        }
    }
}

impl Map {
    /// Reads options such as `-s 2 2 1` and `-clamp on`, and then a name, which may have spaces.
    fn parse(mut rest: &str) -> Option<Self> {
        fn next_word(text: &str) -> (&str, &str) {
            text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
        }
        let (mut offset, mut scale, mut wrap) = (Vec2::ZERO, Vec2::ONE, Wrap::Repeat);
        loop {
            let (option, after) = next_word(rest);
            match option {
                "-o" | "-s" | "-t" | "-mm" | "-bm" | "-boost" | "-texres" => {
                    rest = after;
                    for axis in 0..3 {
                        let (word, after) = next_word(rest);
                        let Some(value) = number(word).ok().filter(|_| !after.is_empty()) else { break };
                        match option {
                            "-o" if axis < 2 => offset[axis] = value,
                            "-s" if axis < 2 => scale[axis] = value,
                            _ => {}
                        }
                        rest = after;
                    }
                }
                "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => {
                    let (value, after) = next_word(after);
                    wrap = if (option, value) == ("-clamp", "on") { Wrap::Clamp } else { wrap };
                    rest = after;
                }
                _ => break,
            }
        }
        // OBJ's coordinates run up from an image's bottom, and ours run down from its top.
        let flip = Affine2::from_scale_angle_translation(Vec2::new(1.0, -1.0), 0.0, Vec2::Y);
        let transform = flip * Affine2::from_scale_angle_translation(scale, 0.0, offset) * flip;
        let (file, mapping) = (unquoted(rest).to_owned(), Mapping { uv_set: 0, transform, wrap: [wrap; 2] });
        (!file.is_empty()).then_some(Self { file, mapping })
    }
}
