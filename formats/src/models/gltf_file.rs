//! glTF 2.0, as text or binary.
//!
//! This works on the JSON types and checks each reference itself, because the `gltf` crate's
//! higher-level readers panic on some damaged files.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DVec4, Mat4, Vec3, Vec4};
use gltf::json::accessor::{Accessor, ComponentType, GenericComponentType};
use gltf::json::animation::{self, Interpolation};
use gltf::json::material::AlphaMode;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index, Root};
use image::RgbaImage;
use percent_encoding::percent_decode_str;

use super::model::*;
use crate::legacy::Installation;
use crate::pictures::{Picture, decode_image};
use crate::{Diagnostic, files};

type Outcome<T> = Result<T, Diagnostic>;

pub(super) fn read(path: &Path, longest_side: u32) -> Outcome<Model> {
    let bytes = files::read(path, MOST_FILE_BYTES)?;
    let (text, mut embedded) = match bytes.starts_with(b"glTF") {
        true => gltf::Glb::from_slice(&bytes).map(|glb| (glb.json, glb.bin)).map_err(damaged)?,
        false => (bytes.as_slice().into(), None),
    };
    let root = Root::from_slice(&text).map_err(damaged)?;
    if let Some(packing) = root.extensions_required.iter().find(|name| name.contains("compression")) {
        let hint = "export it without mesh compression";
        return Err(Diagnostic::error(format!("it needs the extension {packing}")).with_hint(hint));
    }
    let mut bytes_left = MOST_FILE_BYTES;
    let buffers = root.buffers.iter().map(|buffer| {
        let bytes = match &buffer.uri {
            Some(uri) => inline_data(uri).unwrap_or_else(|| file_beside(path, uri, bytes_left))?,
            None => embedded.take().ok_or_else(|| damaged("its binary part is missing"))?.into_owned(),
        };
        bytes_left = bytes_left.saturating_sub(bytes.len() as u64);
        Ok(bytes)
    });
    let buffers = buffers.collect::<Outcome<_>>()?;
    let mut reader = Reader {
        path,
        root: &root,
        buffers,
        longest_side,
        values_left: 4 * MOST_CORNERS,
        pictures: HashMap::new(),
        model: Model::default(),
    };
    let placed = reader.nodes()?;
    root.animations.first().map_or(Ok(()), |animation| reader.animation(animation, &placed))?;
    Ok(reader.model)
}

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot be read as glTF: {cause}"))
}

fn inline_data(uri: &str) -> Option<Outcome<Vec<u8>>> {
    let (_, data) = uri.strip_prefix("data:")?.split_once(',')?;
    Some(BASE64_STANDARD.decode(data).map_err(damaged))
}

fn file_beside(model: &Path, uri: &str, most_bytes: u64) -> Outcome<Vec<u8>> {
    let name = percent_decode_str(uri).decode_utf8_lossy();
    let found = Installation::new([folder_of(model)]).find(&name);
    files::read(&found.ok_or_else(|| damaged(format!("{name} is not in its folder")))?, most_bytes)
}

fn item<T>(list: &[T], index: Index<T>) -> Outcome<&T> {
    list.get(index.value()).ok_or_else(|| damaged("it refers to something that it does not hold"))
}

struct Reader<'a> {
    path: &'a Path,
    root: &'a Root,
    buffers: Vec<Vec<u8>>,
    longest_side: u32,
    /// A small file can use one accessor any number of times.
    values_left: usize,
    pictures: HashMap<Option<usize>, Arc<Picture>>,
    model: Model,
}

impl Reader<'_> {
    /// Reads the scene. Returns where each of the file's nodes is in the model.
    fn nodes(&mut self) -> Outcome<HashMap<usize, usize>> {
        let root = self.root;
        let scene = root.scenes.get(root.scene.map_or(0, |scene| scene.value()));
        let mut waiting: Vec<_> =
            scene.iter().flat_map(|scene| &scene.nodes).map(|&node| (node, None)).collect();
        let mut placed = HashMap::new();
        while let Some((index, parent)) = waiting.pop() {
            let (node, own) = (item(&root.nodes, index)?, self.model.nodes.len());
            if placed.insert(index.value(), own).is_some() {
                return Err(damaged("a node has two parents"));
            }
            let (scale, turn, translation) = match &node.matrix {
                Some(matrix) => Mat4::from_cols_array(matrix).to_scale_rotation_translation(),
                None => (
                    node.scale.map_or(Vec3::ONE, Vec3::from),
                    rotation(node.rotation.map_or(Vec4::W, |turn| turn.0.into())),
                    node.translation.unwrap_or_default().into(),
                ),
            };
            self.model.nodes.push(Node { parent, translation, rotation: rotation(turn.into()), scale });
            waiting.extend(node.children.iter().flatten().map(|&child| (child, Some(own))));
            if node.skin.is_some() {
                self.cannot_show("skeletons are not animated");
            }
            if let Some(mesh) = node.mesh {
                item(&root.meshes, mesh)?
                    .primitives
                    .iter()
                    .try_for_each(|primitive| self.part(primitive, own))?;
            }
        }
        Ok(placed)
    }

    fn part(&mut self, primitive: &Primitive, node: usize) -> Outcome<()> {
        let mut attribute =
            |name| primitive.attributes.get(&Valid(name)).map_or(Ok(Vec::new()), |&at| self.values(at));
        let points =
            |values: Vec<DVec4>| values.iter().map(|value| value.truncate().as_vec3()).collect::<Vec<_>>();
        let (positions, normals) =
            (points(attribute(Semantic::Positions)?), points(attribute(Semantic::Normals)?));
        let uvs = points(attribute(Semantic::TexCoords(0))?).iter().map(|uv| uv.truncate()).collect();
        let listed: Vec<u32> = match primitive.indices {
            Some(indices) => self.values(indices)?.iter().map(|index| index.x as u32).collect(),
            None => (0..positions.len() as u32).collect(),
        };
        let threes = listed.windows(3);
        let indices = match primitive.mode {
            Valid(Mode::Triangles) => listed,
            Valid(Mode::TriangleFan) => threes.flat_map(|three| [listed[0], three[1], three[2]]).collect(),
            Valid(Mode::TriangleStrip) => {
                threes.enumerate().flat_map(|(n, three)| [three[n % 2], three[1 - n % 2], three[2]]).collect()
            }
            _ => Vec::new(),
        };
        if indices.len() < 3 {
            self.cannot_show("points and lines are not drawn");
            return Ok(());
        }
        let material = primitive.material.map(|material| item(&self.root.materials, material)).transpose()?;
        let key = primitive.material.map(|material| material.value());
        let picture = self.pictures.get(&key).cloned().unwrap_or_else(|| self.paint(material));
        self.pictures.insert(key, Arc::clone(&picture));
        let two_sided = material.is_some_and(|material| material.double_sided);
        let part = Part::new(positions, normals, uvs, indices, picture)?;
        self.model.parts.push(Part { two_sided, node: Some(node), ..part });
        Ok(())
    }

    fn paint(&mut self, material: Option<&json::Material>) -> Arc<Picture> {
        let Some(material) = material else { return tinted(None, [0.8, 0.8, 0.8, 1.0], self.longest_side) };
        let surface = &material.pbr_metallic_roughness;
        let texture = surface.base_color_texture.as_ref().map(|texture| self.texture(texture.index));
        let mut texture = texture.and_then(|read| read.map_err(|problem| self.model.warn(problem)).ok());
        let [red, green, blue, _] = surface.base_color_factor.0.map(|linear| linear.powf(1.0 / 2.2));
        let mut alpha = surface.base_color_factor.0[3];
        if material.alpha_mode == Valid(AlphaMode::Opaque) {
            alpha = 1.0;
            texture.iter_mut().flat_map(|texture| texture.pixels_mut()).for_each(|pixel| pixel[3] = 255);
        }
        tinted(texture, [red, green, blue, alpha], self.longest_side)
    }

    fn texture(&self, texture: Index<json::Texture>) -> Outcome<RgbaImage> {
        let image = item(&self.root.images, item(&self.root.textures, texture)?.source)?;
        match (&image.uri, image.buffer_view) {
            (Some(uri), _) => match inline_data(uri) {
                Some(bytes) => decode_image(&bytes?, self.path),
                None => texture_beside(self.path, &percent_decode_str(uri).decode_utf8_lossy()),
            },
            (None, Some(view)) => decode_image(self.view(view)?, self.path),
            (None, None) => Err(damaged("an image has no data")),
        }
    }

    fn animation(&mut self, animation: &json::Animation, placed: &HashMap<usize, usize>) -> Outcome<()> {
        for channel in &animation.channels {
            let property = match channel.target.path {
                Valid(animation::Property::Translation) => Property::Translation,
                Valid(animation::Property::Rotation) => Property::Rotation,
                Valid(animation::Property::Scale) => Property::Scale,
                _ => {
                    self.cannot_show("morph targets are not animated");
                    continue;
                }
            };
            let sampler = item(&animation.samplers, channel.sampler)?;
            // A spline's values lie between their tangents.
            let spline = usize::from(sampler.interpolation == Valid(Interpolation::CubicSpline));
            let values = self.values(sampler.output)?.into_iter().skip(spline).step_by(1 + 2 * spline);
            let keys = self.values(sampler.input)?.into_iter().zip(values);
            let keys = keys.map(|(time, value)| (time.x as f32, value.as_vec4()));
            let keys: Vec<_> = keys.filter(|(time, value)| time.is_finite() && value.is_finite()).collect();
            if let Some(&node) = placed.get(&channel.target.node.value()).filter(|_| !keys.is_empty()) {
                let stepped = sampler.interpolation == Valid(Interpolation::Step);
                self.model.channels.push(Channel { node, property, stepped, keys });
            }
        }
        Ok(())
    }

    fn view(&self, view: Index<json::buffer::View>) -> Outcome<&[u8]> {
        let view = item(&self.root.buffer_views, view)?;
        let start = view.byte_offset.map_or(0, |offset| offset.0 as usize);
        let bytes = self.buffers.get(view.buffer.value()).and_then(|buffer| buffer.get(start..));
        bytes
            .and_then(|bytes| bytes.get(..view.byte_length.0 as usize))
            .ok_or_else(|| damaged("it is cut short"))
    }

    /// The elements of an accessor, padded with zeros to four numbers.
    fn values(&mut self, accessor: Index<Accessor>) -> Outcome<Vec<DVec4>> {
        let accessor = item(&self.root.accessors, accessor)?;
        let count = accessor.count.0 as usize;
        let too_large =
            || Diagnostic::error(format!("the model has more than {} triangles", MOST_CORNERS / 3));
        self.values_left = self.values_left.checked_sub(count).ok_or_else(too_large)?;
        let (Valid(GenericComponentType(kind)), Valid(shape), Some(view)) =
            (accessor.component_type, accessor.type_, accessor.buffer_view)
        else {
            return Err(damaged("it stores numbers in a way that is not supported"));
        };
        let size = kind.size() * shape.multiplicity();
        let stride =
            item(&self.root.buffer_views, view)?.byte_stride.map_or(size, |stride| stride.0.max(size));
        let bytes = self.view(view)?.get(accessor.byte_offset.map_or(0, |offset| offset.0 as usize)..);
        let elements =
            bytes.unwrap_or_default().chunks(stride).take(count).filter_map(|chunk| chunk.get(..size));
        let element = |bytes: &[u8]| {
            let mut numbers = bytes.chunks(kind.size()).map(|bytes| number(bytes, kind, accessor.normalized));
            DVec4::from_array(std::array::from_fn(|_| numbers.next().unwrap_or(0.0)))
        };
        let values: Vec<_> = elements.map(element).collect();
        if values.len() == count { Ok(values) } else { Err(damaged("it is cut short")) }
    }

    fn cannot_show(&mut self, what: &str) {
        self.model.warn(Diagnostic::error(what).in_file(self.path));
    }
}

fn number(bytes: &[u8], kind: ComponentType, normalized: bool) -> f64 {
    let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
    let (value, full) = match kind {
        ComponentType::F32 => return f32::from_bits(bits).into(),
        ComponentType::I8 => (f64::from(bits as i8), 127.0),
        ComponentType::I16 => (f64::from(bits as i16), 32_767.0),
        ComponentType::U8 => (f64::from(bits), 255.0),
        ComponentType::U16 => (f64::from(bits), 65_535.0),
        ComponentType::U32 => (f64::from(bits), 1.0),
    };
    if normalized { value / full } else { value }
}
