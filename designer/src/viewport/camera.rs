//! The 3D view's camera.

use glam::camera::rh::{proj::opengl, view};
use glam::{DVec3, Mat4, Vec2, Vec3, Vec4};
use hoistway_sim::building::Viewpoint;
use hoistway_sim::units::Degrees;

use super::bounds::Bounds;

const STEEPEST_PITCH: f64 = 89.9;
const NEAREST: f64 = 0.4;
const FARTHEST: f64 = 60_000.0;

/// An eye, the way it looks, and the point that it turns about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: DVec3,
    pub heading: Degrees,
    pub pitch: Degrees,
    /// From the eye to the point of interest.
    pub distance: f64,
    /// The vertical field of view.
    pub fov: Degrees,
}

/// The directions that the view menu offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandardView {
    Corner,
    Front,
    Right,
    Rear,
    Left,
    Top,
}

impl StandardView {
    pub const ALL: [Self; 6] = [Self::Corner, Self::Front, Self::Right, Self::Rear, Self::Left, Self::Top];

    fn heading_and_pitch(self) -> (f64, f64) {
        match self {
            Self::Corner => (122.0, -14.0),
            Self::Front => (90.0, 0.0),
            Self::Right => (180.0, 0.0),
            Self::Rear => (270.0, 0.0),
            Self::Left => (0.0, 0.0),
            Self::Top => (90.0, -STEEPEST_PITCH),
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        let eye = DVec3::new(25.0, -40.0, 15.0);
        Self { eye, heading: Degrees::ZERO, pitch: Degrees::ZERO, distance: 50.0, fov: Degrees(40.0) }
            .turned_to(StandardView::Corner)
    }
}

impl Camera {
    /// Stands at `eye` and looks at `target`.
    pub fn looking(eye: DVec3, target: DVec3) -> Self {
        let sight = target - eye;
        let level = sight.truncate();
        let heading = if level.length() < 1e-9 { Degrees(90.0) } else { Degrees::of(level) };
        let pitch = sight.z.atan2(level.length()).to_degrees().clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        Self { eye, heading, pitch: Degrees(pitch), distance: sight.length().max(NEAREST), ..Self::default() }
    }

    /// The walker's camera. A narrow picture gets a wider field of view, so that enough shows at the sides.
    pub fn through(viewpoint: Viewpoint, aspect: f32) -> Self {
        let Viewpoint { eye, heading, pitch, .. } = viewpoint;
        Self {
            eye,
            heading,
            pitch,
            distance: 6.0,
            fov: Degrees((0.65 / f64::from(aspect)).clamp(0.6, 1.0).atan().to_degrees() * 2.0),
        }
    }

    pub fn forward(&self) -> DVec3 {
        let (rise, run) = self.pitch.0.to_radians().sin_cos();
        (self.heading.direction() * run).extend(rise)
    }

    pub fn right(&self) -> DVec3 {
        -self.heading.direction().perp().extend(0.0)
    }

    pub fn up(&self) -> DVec3 {
        self.right().cross(self.forward())
    }

    pub fn target(&self) -> DVec3 {
        self.eye + self.forward() * self.distance
    }

    /// Half the height of the picture, one metre from the eye.
    pub fn half_height(&self) -> f64 {
        (self.fov.0.to_radians() / 2.0).tan()
    }

    /// The unit vector through a point of the picture, which runs from −1 to 1 with Y up.
    pub fn direction_through(&self, point: Vec2, aspect: f32) -> DVec3 {
        let across = self.right() * f64::from(point.x * aspect) + self.up() * f64::from(point.y);
        (self.forward() + across * self.half_height()).normalize()
    }

    pub fn view(&self) -> Mat4 {
        view::look_to_mat4(self.eye.as_vec3(), self.forward().as_vec3(), self.up().as_vec3())
    }

    pub fn projection(&self, aspect: f32, near: f32) -> Mat4 {
        opengl::perspective(self.fov.0.to_radians() as f32, aspect, near, 400_000.0)
    }

    /// Looks at the same point from a standard direction.
    pub fn turned_to(mut self, view: StandardView) -> Self {
        let (target, (heading, pitch)) = (self.target(), view.heading_and_pitch());
        (self.heading, self.pitch) = (Degrees(heading), Degrees(pitch));
        self.eye = target - self.forward() * self.distance;
        self
    }

    /// Looks the same way, from just far enough to see all of `bounds`.
    pub fn framing(mut self, bounds: Bounds, aspect: f32) -> Self {
        let centre = bounds.centre().as_dvec3();
        let half = self.half_height() * 0.82;
        let needs = |corner: Vec3| {
            let offset = corner.as_dvec3() - centre;
            let across = offset.dot(self.right()).abs() / f64::from(aspect.max(0.1));
            across.max(offset.dot(self.up()).abs()) / half - offset.dot(self.forward())
        };
        self.distance = bounds.corners().map(needs).into_iter().fold(2.0, f64::max).min(FARTHEST);
        self.eye = centre - self.forward() * self.distance;
        self
    }

    /// Turns about a point, which stays where it is in the picture.
    pub fn orbit(&mut self, pivot: DVec3, left: Degrees, up: Degrees) {
        let offset = pivot - self.eye;
        let seen = [self.right(), self.up(), self.forward()].map(|axis| offset.dot(axis));
        self.heading = Degrees((self.heading.0 + left.0).rem_euclid(360.0));
        self.pitch = Degrees((self.pitch.0 + up.0).clamp(-STEEPEST_PITCH, STEEPEST_PITCH));
        self.eye = pivot - self.right() * seen[0] - self.up() * seen[1] - self.forward() * seen[2];
    }

    /// Moves sideways, so that objects `depth` away shift by this share of the picture's height.
    pub fn pan(&mut self, share: Vec2, depth: f64) {
        let shift = self.right() * f64::from(share.x) + self.up() * f64::from(share.y);
        self.eye -= shift * depth * self.half_height() * 2.0;
    }

    /// Scales the distance to a point by `factor`. Within 3 m it moves in fixed steps, so that it can pass
    /// through.
    pub fn zoom(&mut self, towards: DVec3, factor: f64) {
        let sight = towards - self.eye;
        let step = sight.normalize_or(self.forward()) * sight.length().max(3.0) * (1.0 - factor);
        if factor < 1.0 || sight.length() * factor < FARTHEST {
            self.eye += step;
            self.distance = (towards - self.eye).dot(self.forward()).clamp(NEAREST, FARTHEST);
        }
    }

    /// Interpolates between this camera and another.
    pub fn towards(&self, other: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        let turn = (other.heading.0 - self.heading.0 + 180.0).rem_euclid(360.0) - 180.0;
        let mut between = Self {
            eye: self.eye,
            heading: Degrees(self.heading.0 + turn * share),
            pitch: Degrees(mix(self.pitch.0, other.pitch.0)),
            distance: mix(self.distance, other.distance),
            fov: Degrees(mix(self.fov.0, other.fov.0)),
        };
        between.eye = self.target().lerp(other.target(), share) - between.forward() * between.distance;
        between
    }
}

/// The four side planes of a view.
#[derive(Clone, Copy, Debug)]
pub struct Frustum([Vec4; 4]);

impl Frustum {
    pub fn of(view_projection: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
        Self([w + x, w - x, w + y, w - y])
    }

    /// All that is within `reach` of a point in plan, in any direction.
    pub fn around(centre: Vec3, reach: f32) -> Self {
        Self(
            [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y]
                .map(|inwards| inwards.extend(reach - inwards.dot(centre))),
        )
    }

    pub fn meets(&self, bounds: Bounds) -> bool {
        self.0.iter().all(|&side| bounds.reaches(side))
    }
}
