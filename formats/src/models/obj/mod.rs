//! Wavefront OBJ, with its MTL materials. Y is taken to be up, and the unit to be a metre.

mod faces;
mod materials;
mod statements;

use std::collections::{HashMap, HashSet};

use glam::{Vec2, Vec3};

use self::faces::{Faces, Vertices};
use self::materials::Description;
use self::statements::{Statement, unquoted};
use super::material::{Material, bytes, undefined_material};
use super::model::Model;
use super::source::{MOST_FILE_BYTES, MOST_TRIANGLES, Source, too_many_triangles};
use crate::{Diagnostic, text};

pub(super) fn read(source: &mut Source) -> Result<Model, Diagnostic> {
    let mut reader = Reader::default();
    statements::for_each(&text::read(source.path, MOST_FILE_BYTES)?, |statement| {
        reader.take(statement, source)
    })?;

    let mut model = Model::default();
    for (name, faces) in reader.faces.into_iter().filter(|(_, faces)| !faces.is_empty()) {
        let mesh = faces.into_mesh(&reader.vertices)?;
        let mut material = match reader.materials.get(&name) {
            Some(description) => description.material(source),
            None if mesh.colours.is_empty() => Material::default(),
            None => Material::white(),
        };
        // Blender writes these for a face that has no material.
        let is_none = matches!(name.as_str(), "" | "None" | "(null)");
        if !is_none && !reader.materials.contains_key(&name) && !reader.lacks_a_file {
            source.warn(undefined_material(&name));
        }
        model.parts.push(mesh.into_part(&mut material, source)?);
    }
    Ok(model)
}

#[derive(Default)]
struct Reader {
    vertices: Vertices,
    materials: HashMap<String, Description>,
    /// What each `mtllib` has named, since some exporters repeat it for every object.
    material_files: HashSet<String>,
    lacks_a_file: bool,
    /// With their material's name, in the order of first use.
    faces: Vec<(String, Faces)>,
    /// Where each name is in `faces`.
    places: HashMap<String, usize>,
    current: Option<usize>,
    smoothing_group: u32,
    triangles: usize,
}

impl Reader {
    fn take(&mut self, statement: &Statement, source: &mut Source) -> Result<(), Diagnostic> {
        let vertices = &mut self.vertices;
        match statement.keyword {
            "v" => {
                let numbers = statement.numbers(3)?;
                // Scanners add a colour, from 0 to 1 or from 0 to 255.
                if let Some(colour) = numbers.get(3..6).map(Vec3::from_slice) {
                    let full = if colour.max_element() > 1.0 { 255.0 } else { 1.0 };
                    vertices.colours.resize(vertices.positions.len(), [255; 4]);
                    vertices.colours.push(bytes((colour / full).extend(1.0)));
                }
                vertices.positions.push(Vec3::from_slice(&numbers));
            }
            "vt" => {
                let numbers = statement.numbers(1)?;
                vertices.uvs.push(Vec2::new(numbers[0], 1.0 - numbers.get(1).unwrap_or(&0.0)));
            }
            // Exporters write `nan` for a face of no area. Zero stands for no normal.
            "vn" => {
                vertices.normals.push(statement.numbers(3).map_or(Vec3::ZERO, |it| Vec3::from_slice(&it)))
            }
            "f" | "fo" => {
                let place = self.current.unwrap_or_else(|| self.use_material(""));
                let corners =
                    self.faces[place].1.add(statement.rest, self.smoothing_group, &self.vertices)?;
                self.triangles += corners - 2;
                if self.triangles > MOST_TRIANGLES {
                    return Err(too_many_triangles());
                }
            }
            "s" => self.smoothing_group = statement.rest.parse().unwrap_or(u32::from(statement.rest == "on")),
            "usemtl" => _ = self.use_material(unquoted(statement.rest)),
            "mtllib" if !self.material_files.insert(statement.rest.to_owned()) => {}
            "mtllib" => {
                self.lacks_a_file |= !materials::read_files(statement.rest, &mut self.materials, source)
            }
            "p" | "l" => source.warn(Diagnostic::error("points and lines are not drawn")),
            "curv" | "curv2" | "surf" => {
                source.warn(
                    Diagnostic::error("free-form curves and surfaces are not drawn")
                        .with_hint("export them as a mesh"),
                );
            }
            "o" | "g" | "mg" | "vp" | "cstype" | "deg" | "bmat" | "step" | "parm" | "trim" | "hole"
            | "scrv" | "sp" | "end" | "con" | "bevel" | "c_interp" | "d_interp" | "lod" | "ctech"
            | "stech" | "shadow_obj" | "trace_obj" | "usemap" | "maplib" => {}
            unknown => {
                let shown = text::shortened(unknown);
                source.warn(
                    Diagnostic::error(format!("`{shown}` is not a statement, so its line is left out"))
                        .at(statement.line, 1),
                );
            }
        }
        Ok(())
    }

    fn use_material(&mut self, name: &str) -> usize {
        let place = *self.places.entry(name.to_owned()).or_insert_with(|| {
            self.faces.push((name.to_owned(), Faces::default()));
            self.faces.len() - 1
        });
        *self.current.insert(place)
    }
}
