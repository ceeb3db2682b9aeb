//! Converts between points of the panel and points of the building.

use egui::{Pos2, Rect, pos2};
use glam::{DVec3, Mat4, Vec2, Vec3, Vec4};

use crate::viewport::camera::Camera;

#[derive(Clone, Copy)]
pub struct ScreenProjection {
    pub rect: Rect,
    pub camera: Camera,
    view_projection: Mat4,
}

impl ScreenProjection {
    pub fn new(rect: Rect, camera: Camera) -> Self {
        Self { rect, camera, view_projection: camera.projection(rect.aspect_ratio(), 0.1) * camera.view() }
    }

    /// The eye, and the unit vector through a point of the panel.
    pub fn ray(&self, at: Pos2) -> (DVec3, DVec3) {
        let offset = (at - self.rect.center()) / self.rect.size() * 2.0;
        (
            self.camera.eye,
            self.camera.direction_through(Vec2::new(offset.x, -offset.y), self.rect.aspect_ratio()),
        )
    }

    /// Where the ray through a point of the panel meets a level plane, if that is within 5 km.
    pub fn on_level(&self, at: Pos2, height: f64) -> Option<DVec3> {
        let (eye, direction) = self.ray(at);
        let distance = (height - eye.z) / direction.z;
        (0.0..5000.0).contains(&distance).then(|| eye + direction * distance)
    }

    /// The part of a line that is in view and on the kept side of a plane.
    pub fn line(&self, mut from: Vec3, mut to: Vec3, kept: Vec4) -> Option<[Pos2; 2]> {
        let [x, y, w] = [0, 1, 3].map(|row| self.view_projection.row(row));
        for plane in [kept, w - Vec4::W * 0.1, w + x, w - x, w + y, w - y] {
            let (one, other) = (plane.dot(from.extend(1.0)), plane.dot(to.extend(1.0)));
            match (one >= 0.0, other >= 0.0) {
                (false, false) => return None,
                (false, true) => from = from.lerp(to, one / (one - other)),
                (true, false) => to = from.lerp(to, one / (one - other)),
                (true, true) => {}
            }
        }
        Some([from, to].map(|end| {
            let seen = self.view_projection.project_point3(end);
            pos2(
                self.rect.center().x + seen.x * self.rect.width() / 2.0,
                self.rect.center().y - seen.y * self.rect.height() / 2.0,
            )
        }))
    }
}
