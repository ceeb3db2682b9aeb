//! A model in memory, and its animation.

use std::f32::consts::FRAC_PI_2;
use std::path::Path;
use std::sync::Arc;

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};
use hoistway_sim::building::Placed;
use hoistway_sim::units::Metres;
use image::{Rgba, RgbaImage};

use crate::legacy::Installation;
use crate::pictures::{Picture, read_image};
use crate::{Diagnostic, Severity};

pub(super) const MOST_FILE_BYTES: u64 = 256 << 20;
pub(super) const MOST_CORNERS: usize = 6_000_000;

/// A prop.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// Its meshes, each of one material.
    pub parts: Vec<Part>,
    /// What in the file cannot be shown.
    pub warnings: Vec<Diagnostic>,
    /// Parents come before their children.
    pub(super) nodes: Vec<Node>,
    pub(super) channels: Vec<Channel>,
}

/// Triangles of one material that move together. [`Model::pose`] says where they are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// In the part's own frame.
    pub positions: Vec<Vec3>,
    /// A unit vector for each position.
    pub normals: Vec<Vec3>,
    /// One for each position, from the picture's top left.
    pub uvs: Vec<Vec2>,
    /// Three for each triangle, anticlockwise seen from the front.
    pub indices: Vec<u32>,
    /// Its texture and colour together.
    pub picture: Arc<Picture>,
    /// Whether it can be seen from behind.
    pub two_sided: bool,
    pub(super) node: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) parent: Option<usize>,
    pub(super) translation: Vec3,
    pub(super) rotation: Quat,
    pub(super) scale: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Debug)]
pub(super) struct Channel {
    pub(super) node: usize,
    pub(super) property: Property,
    pub(super) stepped: bool,
    /// Never empty.
    pub(super) keys: Vec<(f32, Vec4)>,
}

impl Model {
    /// The length of its animation in seconds, or 0 if it has none.
    pub fn duration(&self) -> f32 {
        self.channels.iter().filter_map(|channel| channel.keys.last()).fold(0.0, |end, key| end.max(key.0))
    }

    /// For each part, what takes it into the prop's frame, in metres with Z up. The animation loops.
    pub fn pose(&self, seconds: f64) -> Vec<Mat4> {
        let time = seconds.rem_euclid(self.duration().max(1e-6).into()) as f32;
        let mut nodes = self.nodes.clone();
        self.channels.iter().for_each(|channel| channel.apply(time, &mut nodes[channel.node]));
        let upright = Mat4::from_rotation_x(FRAC_PI_2);
        let mut frames: Vec<Mat4> = Vec::with_capacity(nodes.len());
        for node in nodes {
            let own = Mat4::from_scale_rotation_translation(node.scale, node.rotation, node.translation);
            frames.push(node.parent.map_or(upright, |parent| frames[parent]) * own);
        }
        self.parts.iter().map(|part| part.node.map_or(upright, |node| frames[node])).collect()
    }

    /// The lowest and highest corners of the box round it as its animation begins.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let placed = self.parts.iter().zip(self.pose(0.0));
        let points =
            placed.flat_map(|(part, pose)| part.positions.iter().map(move |&at| pose.transform_point3(at)));
        points.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }

    pub(super) fn warn(&mut self, mut problem: Diagnostic) {
        problem.severity = Severity::Warning;
        if !self.warnings.contains(&problem) {
            self.warnings.push(problem);
        }
    }
}

impl Channel {
    fn apply(&self, time: f32, node: &mut Node) {
        let next = self.keys.partition_point(|key| key.0 <= time);
        let (before, after) = (self.keys[next.saturating_sub(1)], self.keys[next.min(self.keys.len() - 1)]);
        let moving = !self.stepped && after.0 > before.0;
        let share = if moving { (time - before.0) / (after.0 - before.0) } else { 0.0 };
        match self.property {
            Property::Translation => node.translation = before.1.lerp(after.1, share).truncate(),
            Property::Scale => node.scale = before.1.lerp(after.1, share).truncate(),
            Property::Rotation => node.rotation = rotation(before.1).slerp(rotation(after.1), share),
        }
    }
}

pub(super) fn rotation(numbers: Vec4) -> Quat {
    Quat::from_vec4(numbers.normalize_or(Vec4::W))
}

impl Part {
    /// Checks what a file gave, and supplies the normals and texture coordinates that it left out.
    pub(super) fn new(
        positions: Vec<Vec3>,
        mut normals: Vec<Vec3>,
        mut uvs: Vec<Vec2>,
        mut indices: Vec<u32>,
        picture: Arc<Picture>,
    ) -> Result<Self, Diagnostic> {
        indices.truncate(indices.len() / 3 * 3);
        if indices.iter().any(|&index| index as usize >= positions.len()) {
            return Err(Diagnostic::error("a face uses a corner that does not exist"));
        }
        if !positions.iter().all(|at| at.is_finite()) || !uvs.iter().all(|at| at.is_finite()) {
            return Err(Diagnostic::error("a corner's coordinates are not numbers"));
        }
        if normals.len() != positions.len() {
            normals = vec![Vec3::ZERO; positions.len()];
            for corners in indices.as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|index| positions[index as usize]);
                corners.iter().for_each(|&index| normals[index as usize] += (b - a).cross(c - a));
            }
        }
        normals.iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
        uvs.resize(positions.len(), Vec2::ZERO);
        Ok(Self { positions, normals, uvs, indices, picture, two_sided: false, node: None })
    }
}

/// A texture that a model names. Its exporter may have recorded a folder of another computer.
pub(super) fn texture_beside(model: &Path, name: &str) -> Result<RgbaImage, Diagnostic> {
    let folder = folder_of(model);
    let beside = Installation::new([folder]);
    let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let found = beside.find(name).or_else(|| beside.find(file_name));
    read_image(&found.unwrap_or_else(|| folder.join(name.replace('\\', "/"))))
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// A texture multiplied by a colour whose channels run from 0 to 1, or the colour alone.
pub(super) fn tinted(texture: Option<RgbaImage>, tint: [f32; 4], longest_side: u32) -> Arc<Picture> {
    let mut pixels = texture.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, Rgba([255; 4])));
    if tint != [1.0; 4] {
        for pixel in pixels.pixels_mut() {
            pixel.0 =
                std::array::from_fn(|channel| (f32::from(pixel[channel]) * tint[channel]).round() as u8);
        }
    }
    Arc::new(Picture::new(pixels, longest_side))
}

/// What takes a prop's frame into its owner's, with the prop's origin at this height.
pub fn placement(placed: &Placed, height: Metres) -> Mat4 {
    let [x, y, z] = [placed.tilt.x, placed.tilt.y, placed.rotation.0].map(|angle| angle.to_radians() as f32);
    let turn = Quat::from_rotation_z(z) * Quat::from_rotation_y(y) * Quat::from_rotation_x(x);
    Mat4::from_scale_rotation_translation(
        Vec3::splat(placed.scale as f32),
        turn,
        placed.at.extend(height.0).as_vec3(),
    )
}
