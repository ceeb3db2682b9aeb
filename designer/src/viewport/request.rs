//! The parameters of one frame: camera, size, cutaway, effects and moment.

use glam::{DVec3, Vec4};
use hoistway_sim::building::{Building, FloorNumber, Side};
use hoistway_sim::traffic::Instant;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::{Doors, Pose};

use super::camera::Camera;
use super::frame::{Effects, UNCUT};

/// How much of the building is taken away to show the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cutaway {
    Whole,
    /// Cuts away everything above this floor's door heads.
    Floor(FloorNumber),
    /// Cuts away this side of an upright plane, which is at this X or Y.
    Section(Side, Metres),
    /// Only shafts, cars and people are solid.
    XRay,
    Wireframe,
}

impl Cutaway {
    /// The plane that keeps what is on its positive side.
    pub fn plane(self, building: &Building) -> Vec4 {
        match self {
            Self::Floor(floor) => {
                let clear = building.floors.datums(floor).ceiling.0;
                Vec4::new(
                    0.0,
                    0.0,
                    -1.0,
                    (building.floors.elevation(floor).0 + (clear - 0.05).clamp(0.1, 1.97)) as f32,
                )
            }
            Self::Section(side, at) => {
                let outward = side.outward().as_vec2();
                // Offset by 3 mm, since a face is likely to lie exactly at a round number.
                Vec4::new(-outward.x, -outward.y, 0.0, outward.element_sum() * at.0 as f32 + 0.003)
            }
            _ => UNCUT,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FrameRequest<'a> {
    pub camera: Camera,
    /// In pixels.
    pub size: [u32; 2],
    pub cutaway: Cutaway,
    pub effects: Effects,
    /// `None` shows the cars at rest and no people.
    pub instant: Option<&'a Instant>,
    pub doors: &'a Doors,
    /// The seconds that props have been moving for.
    pub clock: f64,
}

impl<'a> FrameRequest<'a> {
    pub fn aspect(&self) -> f32 {
        self.size[0] as f32 / self.size[1].max(1) as f32
    }

    pub fn pose(&self) -> Pose<'a> {
        Pose::new(self.instant.map_or(&[], |instant| &instant.cars), self.doors)
    }

    /// How many pixels a metre covers at a distance.
    pub fn scale_at(&self, distance: f32) -> f32 {
        self.size[1] as f32 / (2.0 * self.camera.half_height() as f32 * distance.max(0.01))
    }

    /// The eye, and the unit vector through a point of the picture that runs from −1 to 1.
    pub fn ray(&self, point: glam::Vec2) -> (DVec3, DVec3) {
        (self.camera.eye, self.camera.direction_through(point, self.aspect()))
    }
}
