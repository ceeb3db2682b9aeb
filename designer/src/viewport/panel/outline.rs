//! The lines round what is selected or under the pointer. They are painted over the picture, which
//! need not be drawn again for them.

use std::collections::HashSet;

use egui::{Color32, Painter};
use glam::{Affine3A, Vec3, Vec4};
use hoistway_sim::building::{Face, Frame, Object, Owner, Shape};
use hoistway_sim::units::Metres;
use hoistway_sim::walker::Pose;

use super::projection::ScreenProjection;
use crate::viewport::bounds::Bounds;
use crate::viewport::view_scene::ViewScene;

/// Beyond this many lines, the rest are left out.
const MOST_LINES: usize = 6000;

pub fn paint(
    painter: &Painter,
    projection: &ScreenProjection,
    lines: &[[Vec3; 2]],
    kept: Vec4,
    (width, colour): (f32, Color32),
) {
    for ends in lines.iter().filter_map(|&[from, to]| projection.line(from, to, kept)) {
        painter.line_segment(ends, (width, colour));
    }
}

pub fn bounds(lines: &[[Vec3; 2]]) -> Bounds {
    lines.iter().flatten().copied().collect()
}

pub fn box_lines(bounds: Bounds, place: Affine3A) -> impl Iterator<Item = [Vec3; 2]> {
    let corners = bounds.corners().map(|corner| place.transform_point3(corner));
    let ends = (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, corner | axis)));
    ends.filter(move |(from, to)| from != to && !bounds.is_empty())
        .map(move |(from, to)| [corners[from], corners[to]])
}

/// The edges of elements and openings, and a box for each well, car and prop.
pub fn lines(view_scene: &ViewScene, pose: &Pose, objects: impl Iterator<Item = Object>) -> Vec<[Vec3; 2]> {
    let (building, objects) = (view_scene.building(), objects.collect::<HashSet<_>>());
    let mut lines = Vec::new();
    if objects.is_empty() {
        return lines;
    }
    let standing = |frame: Frame, height: Metres| {
        let turn = Affine3A::from_rotation_z(frame.rotation.0.to_radians() as f32);
        Affine3A::from_translation(frame.origin.extend(height.0).as_vec3()) * turn
    };
    let room = |size: glam::DVec2, height: Metres| Bounds {
        low: (-size / 2.0).extend(0.0).as_vec3(),
        high: (size / 2.0).extend(height.0).as_vec3(),
    };
    for (_, well) in building.wells.iter().filter(|(id, _)| objects.contains(&Object::Well(*id))) {
        let (base, head) = well.extent(&building.floors);
        let walls = if well.enclosed { well.wall_thickness.0 * 2.0 } else { 0.0 };
        lines.extend(box_lines(room(well.size + walls, head - base), standing(well.frame(), base)));
    }
    for (id, car) in building.cars.iter() {
        if objects.contains(&Object::Car(id))
            || car.group.is_some_and(|group| objects.contains(&Object::Group(group)))
        {
            for deck in 0..car.decks.len() {
                let place = standing(building.car_frame(id), pose.height(building, Owner::Car(id, deck)));
                lines.extend(box_lines(room(car.size + 0.1, car.cab_height), place));
            }
        }
    }
    for (_, bounds, place) in view_scene.placed(pose).filter(|(object, ..)| objects.contains(object)) {
        lines.extend(box_lines(bounds, place));
    }
    let hosts: HashSet<_> = (objects.iter())
        .filter_map(
            |&object| if let Object::Element(id) | Object::Opening(id, _) = object { Some(id) } else { None },
        )
        .collect();
    let pieces = view_scene.space().scene().pieces().iter();
    for piece in pieces.filter(|piece| matches!(piece.object, Object::Element(id) if hosts.contains(&id))) {
        let (whole, owner) = (objects.contains(&piece.object), piece.element.owner);
        for instance in piece.instances(building) {
            let place =
                piece.transform(if owner.travels() { pose.height(building, owner) } else { instance.height });
            for surface in &instance.variant.mesh.surfaces {
                let is_trim = matches!(piece.element.shape, Shape::Wall(_)) && surface.face == Face::All;
                let in_opening =
                    surface.opening.is_some_and(|index| objects.contains(&piece.opening_object(index)));
                if (in_opening || (whole && !is_trim)) && lines.len() < MOST_LINES {
                    let end = |index: u32| place.transform_point3(surface.positions[index as usize]);
                    lines.extend(surface.visible_edges().map(|ends| ends.map(end)));
                }
            }
        }
    }
    lines
}
