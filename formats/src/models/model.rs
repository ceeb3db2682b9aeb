//! A model in memory.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Mat3, Mat4, Quat, Vec2, Vec3};
use hoistway_sim::building::Placed;
use hoistway_sim::units::Metres;

use super::animation::{self, Channel, Node};
use crate::Diagnostic;
use crate::pictures::{Picture, Transparency};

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
    /// Whether [`Placed::centred`] applies, as it does to an Ogre model.
    pub(super) can_be_centred: bool,
}

/// Triangles of one material that move together. [`Model::pose`] says where they are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// In the part's own frame.
    pub positions: Vec<Vec3>,
    /// A unit vector for each position.
    pub normals: Vec<Vec3>,
    /// One for each position, from the picture's top left. The picture repeats.
    pub uvs: Vec<Vec2>,
    /// None, or one for each position, in sRGB with straight alpha. They multiply the picture.
    pub colours: Vec<[u8; 4]>,
    /// Three for each triangle, anticlockwise seen from the front.
    pub indices: Vec<u32>,
    /// Its texture and colour together.
    pub picture: Arc<Picture>,
    /// The light that it gives off.
    pub emission: Option<Emission>,
    /// Whether it can be seen from behind.
    pub two_sided: bool,
    /// Whether its picture is shown as it is, whatever the light.
    pub unlit: bool,
    pub(super) node: Option<usize>,
    /// Takes the part's frame into its node's.
    pub(super) in_node: Mat3,
}

/// The light that a part gives off, on top of what it reflects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Emission {
    /// The light's colour, with its strength in the alpha.
    pub picture: Arc<Picture>,
    /// One for each of the part's positions.
    pub uvs: Vec<Vec2>,
}

impl Part {
    /// What its picture and its colours together ask of a renderer.
    pub fn transparency(&self) -> Transparency {
        let fades = self.colours.iter().any(|colour| colour[3] < 255);
        if fades { Transparency::Blended } else { self.picture.transparency }
    }
}

impl Model {
    /// The length of its animation in seconds, or 0 if it has none.
    pub fn duration(&self) -> f32 {
        self.channels.iter().filter_map(|channel| channel.keys.last()).fold(0.0, |end, key| end.max(key.0))
    }

    /// For each part, what takes it into the prop's frame, in metres with Z up. The animation loops.
    ///
    /// As the animation begins, none of them mirrors or stretches its part.
    pub fn pose(&self, seconds: f64) -> Vec<Mat4> {
        let time = seconds.rem_euclid(self.duration().max(1e-6).into()) as f32;
        let (frames, upright) = (self.frames(time), Mat4::from_rotation_x(FRAC_PI_2));
        let pose = |part: &Part| {
            part.node.map_or(upright, |node| upright * frames[node] * Mat4::from_mat3(part.in_node))
        };
        self.parts.iter().map(pose).collect()
    }

    /// The lowest and highest corners of the box round it as its animation begins.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let placed = self.parts.iter().zip(self.pose(0.0));
        let points =
            placed.flat_map(|(part, pose)| part.positions.iter().map(move |&at| pose.transform_point3(at)));
        points.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }

    /// What to add to its points where it is [`Placed::centred`]. It stands an Ogre model on its lowest point,
    /// about its middle, and leaves any other where it is.
    pub fn centring(&self) -> Vec3 {
        let (low, high) = if self.can_be_centred { self.bounds() } else { return Vec3::ZERO };
        -low.midpoint(high).with_z(low.z)
    }

    pub(super) fn frames(&self, time: f32) -> Vec<Mat4> {
        animation::frames(&self.nodes, &self.channels, time)
    }

    /// Moves each node's mirroring and stretching into its parts' vertices. Left in a pose, they would
    /// turn faces inside out and bend normals in every renderer that does not allow for them.
    pub(super) fn apply_distortions(&mut self) {
        let frames = self.frames(0.0);
        for part in &mut self.parts {
            let linear = part.node.map_or(Mat3::IDENTITY, |node| Mat3::from_mat4(frames[node]));
            let (size, inverse) = (linear.determinant().cbrt(), linear.inverse());
            let is_even = (linear.transpose() * linear / (size * size)).abs_diff_eq(Mat3::IDENTITY, 1e-3);
            if (is_even && size > 0.0) || !inverse.is_finite() {
                continue;
            }
            part.positions.iter_mut().for_each(|at| *at = linear * *at);
            part.normals
                .iter_mut()
                .for_each(|normal| *normal = (inverse.transpose() * *normal).normalize_or(Vec3::Y));
            if size < 0.0 {
                part.indices.chunks_exact_mut(3).for_each(|corners| corners.swap(1, 2));
            }
            part.in_node = inverse;
        }
    }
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
