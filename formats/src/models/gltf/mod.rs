//! glTF 2.0, as text or binary.

mod data;
mod materials;
mod primitives;
mod schema;

use std::collections::{HashMap, HashSet};

use glam::Mat4;

use self::data::{Data, cut_short, damaged, item};
use self::schema::Root;
use super::animation::{Channel, Interpolation, Node, Property, rotation};
use super::glb;
use super::material::Material;
use super::model::{Model, Part};
use super::source::{MOST_FILE_BYTES, MOST_TRIANGLES, Source, too_many_triangles};
use crate::{Diagnostic, files, text};

const EXTENSIONS_DRAWN: &[&str] = &[
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// Primitives, morph targets and joints, counted for each node that uses them.
const MOST_USES: usize = 2_000_000;

pub(super) fn read(source: &mut Source) -> Result<Model, Diagnostic> {
    let bytes = files::read(source.path, MOST_FILE_BYTES)?;
    let (json, embedded) = match bytes.starts_with(glb::SIGNATURE) {
        true => glb::split(&bytes).ok_or_else(cut_short)?,
        false => (&bytes[..], None),
    };
    let root: Root = serde_json::from_str(text::decode(json).trim_end_matches('\0')).map_err(damaged)?;
    if !root.asset.version.starts_with("2.") {
        return Err(damaged("it is not of version 2"));
    }
    check_extensions(&root, source)?;
    let data = Data::read(&root, embedded, source)?;
    let mut reader = Reader {
        root: &root,
        data,
        source,
        model: Model::default(),
        places: HashMap::new(),
        materials: HashMap::new(),
        triangles: 0,
    };
    let order = reader.nodes()?;
    check_uses(&root, &order)?;
    reader.animation()?;
    let frames = reader.model.frames(0.0);
    order.into_iter().enumerate().try_for_each(|(place, node)| reader.mesh(node, place, &frames))?;
    Ok(reader.model)
}

fn check_extensions(root: &Root, source: &mut Source) -> Result<(), Diagnostic> {
    let is_unknown = |name: &&String| !EXTENSIONS_DRAWN.contains(&name.as_str());
    let is_packing = |name: &&String| name.contains("compression");
    if let Some(name) = root.extensions_required.iter().find(is_packing) {
        let hint = "export it without mesh compression";
        return Err(Diagnostic::error(format!("it needs the extension {name}")).with_hint(hint));
    }
    // A file that does not require compression holds plain meshes too.
    let unknown = root.extensions_used.iter().filter(is_unknown).filter(|name| !is_packing(name));
    let (needed, optional): (Vec<_>, Vec<_>) = unknown.map(String::as_str).partition(|name| {
        name.contains("instancing") || root.extensions_required.iter().any(|it| it == name)
    });
    if !needed.is_empty() {
        source.warn(Diagnostic::error(format!("it is drawn without {}, which it needs", needed.join(", "))));
    }
    if !optional.is_empty() {
        source.note(format!("it is drawn without {}", optional.join(", ")));
    }
    Ok(())
}

/// Nodes share meshes and skins, so a small file can ask for much work without a single triangle.
fn check_uses(root: &Root, nodes: &[&schema::Node]) -> Result<(), Diagnostic> {
    let meshes = nodes.iter().filter_map(|node| root.meshes.get(node.mesh?));
    let primitives = meshes.flat_map(|mesh| &mesh.primitives).map(|primitive| 1 + primitive.targets.len());
    let joints = nodes.iter().filter_map(|node| root.skins.get(node.skin?)).map(|skin| skin.joints.len());
    match primitives.chain(joints).try_fold(MOST_USES, usize::checked_sub) {
        Some(_) => Ok(()),
        None => Err(Diagnostic::error(format!("the model has more than {MOST_USES} primitives and joints"))),
    }
}

#[derive(PartialEq, Eq, Hash)]
enum MaterialKey {
    Index(usize),
    /// For a primitive that names none.
    Default {
        has_colours: bool,
    },
}

struct Reader<'a, 's> {
    root: &'a Root,
    data: Data<'a>,
    source: &'a mut Source<'s>,
    model: Model,
    /// Where each of the file's nodes is in the model.
    places: HashMap<usize, usize>,
    materials: HashMap<MaterialKey, Material>,
    triangles: usize,
}

impl<'a> Reader<'a, '_> {
    /// The nodes at the top of the scene that the file names, or else of the first that has any.
    fn roots(&self) -> Result<Vec<usize>, Diagnostic> {
        let root = self.root;
        Ok(match root.scene {
            Some(scene) => item(&root.scenes, scene)?.nodes.clone(),
            None if root.scenes.is_empty() => {
                let children: HashSet<_> = root.nodes.iter().flat_map(|node| &node.children).collect();
                (0..root.nodes.len()).filter(|node| !children.contains(node)).collect()
            }
            None => root
                .scenes
                .iter()
                .map(|scene| scene.nodes.clone())
                .find(|nodes| !nodes.is_empty())
                .unwrap_or_default(),
        })
    }

    /// Reads the scene's nodes, and returns them in the model's order.
    fn nodes(&mut self) -> Result<Vec<&'a schema::Node>, Diagnostic> {
        let mut waiting: Vec<_> = self.roots()?.into_iter().rev().map(|node| (node, None)).collect();
        let mut order = Vec::new();
        while let Some((index, parent)) = waiting.pop() {
            let (node, place) = (item(&self.root.nodes, index)?, order.len());
            if self.places.insert(index, place).is_some() {
                return Err(damaged("a node has two parents"));
            }
            let (scale, turn, translation) = match node.matrix {
                Some(matrix) => matrix.to_scale_rotation_translation(),
                None => (node.scale, rotation(node.rotation), node.translation),
            };
            if !scale.is_finite() || !translation.is_finite() {
                return Err(damaged("a node's place or size is too large"));
            }
            self.model.nodes.push(Node { parent, translation, rotation: rotation(turn.into()), scale });
            waiting.extend(node.children.iter().rev().map(|&child| (child, Some(place))));
            order.push(node);
        }
        Ok(order)
    }

    fn mesh(&mut self, node: &schema::Node, place: usize, frames: &[Mat4]) -> Result<(), Diagnostic> {
        let Some(mesh) = node.mesh.map(|mesh| item(&self.root.meshes, mesh)).transpose()? else {
            return Ok(());
        };
        let joints = node.skin.map(|skin| self.joints(skin, frames)).transpose()?;
        let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
        for primitive in &mesh.primitives {
            let described = primitive.material.map(|index| item(&self.root.materials, index)).transpose()?;
            let has_colours = primitive.attributes.contains_key("COLOR_0");
            let key = primitive.material.map_or(MaterialKey::Default { has_colours }, MaterialKey::Index);
            let material = self.materials.entry(key).or_insert_with(|| match described {
                Some(described) => materials::read(described, &self.data, self.source),
                None if has_colours => Material::white(),
                None => Material::default(),
            });
            let mut triangles = primitives::read(primitive, material, &mut self.data)?;
            if triangles.indices.len() < 3 {
                self.source.warn(Diagnostic::error("points and lines are not drawn"));
                continue;
            }
            self.triangles += triangles.indices.len() / 3;
            if self.triangles > MOST_TRIANGLES {
                return Err(too_many_triangles());
            }
            primitives::morph(&mut triangles, primitive, weights, &mut self.data)?;
            if let Some(joints) = &joints {
                primitives::skin(&mut triangles, primitive, joints, &mut self.data)?;
            }
            // Its joints alone place a mesh that has a skeleton.
            let node = Some(place).filter(|_| joints.is_none());
            self.model.parts.push(Part { node, ..triangles.into_part(material, self.source)? });
        }
        Ok(())
    }

    fn joints(&mut self, skin: usize, frames: &[Mat4]) -> Result<Vec<Mat4>, Diagnostic> {
        let skin = item(&self.root.skins, skin)?;
        if !self.model.channels.is_empty() {
            self.source.warn(Diagnostic::error("skeletons are not animated"));
        }
        let unbind =
            skin.inverse_bind_matrices.map_or(Ok(Vec::new()), |accessor| self.data.matrices(accessor))?;
        let unbind = unbind.into_iter().chain(std::iter::repeat(Mat4::IDENTITY));
        let frame = |joint| self.places.get(joint).map_or(Mat4::IDENTITY, |&place| frames[place]);
        Ok(skin.joints.iter().zip(unbind).map(|(joint, unbind)| frame(joint) * unbind).collect())
    }

    fn animation(&mut self) -> Result<(), Diagnostic> {
        let [animation, others @ ..] = &self.root.animations[..] else { return Ok(()) };
        if !others.is_empty() {
            self.source.note(format!("only the first of its {} animations is played", others.len() + 1));
        }
        for channel in &animation.channels {
            let property = match channel.target.path.as_str() {
                "translation" => Property::Translation,
                "rotation" => Property::Rotation,
                "scale" => Property::Scale,
                _ => {
                    self.source.warn(Diagnostic::error("morph targets and materials are not animated"));
                    continue;
                }
            };
            let Some(&node) = channel.target.node.and_then(|node| self.places.get(&node)) else { continue };
            let sampler = item(&animation.samplers, channel.sampler)?;
            let (times, mut values) = (self.data.vectors(sampler.input)?, self.data.vectors(sampler.output)?);
            if !times.iter().chain(&values).all(|numbers| numbers.is_finite()) {
                return Err(damaged("an animation's keys are not numbers"));
            }
            let interpolation = match sampler.interpolation.as_str() {
                "STEP" => Interpolation::Step,
                "CUBICSPLINE" => {
                    let triples = values.as_chunks().0.iter();
                    let (rates, middles) =
                        triples.map(|&[before, value, after]| ([before, after], value)).unzip();
                    values = middles;
                    Interpolation::Spline(rates)
                }
                _ => Interpolation::Linear,
            };
            let keys: Vec<_> = times.iter().map(|time| time.x).zip(values).collect();
            if !keys.is_empty() {
                self.model.channels.push(Channel { node, property, interpolation, keys });
            }
        }
        Ok(())
    }
}
