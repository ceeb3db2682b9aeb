//! The nodes that carry a model's parts, and the keys that move them.

use glam::{Mat4, Quat, Vec3, Vec4};

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub parent: Option<usize>,
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Debug)]
pub(super) enum Interpolation {
    Step,
    Linear,
    /// With each key's rates of change, coming in and going out.
    Spline(Vec<[Vec4; 2]>),
}

/// One property of one node through time.
#[derive(Clone, Debug)]
pub(super) struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// Seconds and values. Never empty.
    pub keys: Vec<(f32, Vec4)>,
}

/// What takes each node's frame into the file's at a time. Parents come before their children.
pub(super) fn frames(nodes: &[Node], channels: &[Channel], time: f32) -> Vec<Mat4> {
    let mut nodes = nodes.to_vec();
    channels.iter().for_each(|channel| channel.apply(time, &mut nodes[channel.node]));
    let mut frames: Vec<Mat4> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let own = Mat4::from_scale_rotation_translation(node.scale, node.rotation, node.translation);
        frames.push(node.parent.map_or(own, |parent| frames[parent] * own));
    }
    frames
}

impl Channel {
    fn apply(&self, time: f32, node: &mut Node) {
        let value = self.value_at(time);
        match self.property {
            Property::Translation => node.translation = value.truncate(),
            Property::Scale => node.scale = value.truncate(),
            Property::Rotation => node.rotation = rotation(value),
        }
    }

    fn value_at(&self, time: f32) -> Vec4 {
        let next = self.keys.partition_point(|key| key.0 <= time);
        let (before, after) = (next.saturating_sub(1), next.min(self.keys.len() - 1));
        let ((start, from), (end, to)) = (self.keys[before], self.keys[after]);
        let share = if end > start { (time - start) / (end - start) } else { 0.0 };
        match &self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if self.property == Property::Rotation => {
                rotation(from).slerp(rotation(to), share).into()
            }
            Interpolation::Linear => from.lerp(to, share),
            Interpolation::Spline(rates) => {
                let (leaving, arriving, rest) = (rates[before][1], rates[after][0], 1.0 - share);
                let bend = (leaving * rest - arriving * share) * share * rest * (end - start);
                from.lerp(to, share * share * (3.0 - 2.0 * share)) + bend
            }
        }
    }
}

pub(super) fn rotation(numbers: Vec4) -> Quat {
    Quat::from_vec4(numbers.normalize_or(Vec4::W))
}
