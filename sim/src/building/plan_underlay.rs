//! Drawings to trace over.

use std::collections::BTreeSet;

use glam::DVec2;

use super::floor_set::FloorSet;
use super::material::AssetPath;
use crate::units::Degrees;

record! {
    /// The lines of a DXF or a PDF under the plan. They are scaled, cropped, turned and moved, in that order.
    pub struct PlanUnderlay {
        required {
            /// The drawing.
            file: AssetPath,
            /// The floors that show it.
            floors: FloorSet,
            /// The metres that one of its units stands for.
            scale: f64,
        }
        optional {
            /// The page of a PDF, counted from 1.
            page: u32 = 1,
            /// The lowest and highest corner of the part that shows, in metres from the drawing's origin.
            crop: Option<[DVec2; 2]> = None,
            /// Its turn about its origin.
            rotation: Degrees = Degrees::ZERO,
            /// Where its origin lies.
            origin: DVec2 = DVec2::ZERO,
            /// The layers that do not show.
            hidden_layers: BTreeSet<String> = BTreeSet::new(),
        }
    }
}

impl PlanUnderlay {
    /// Gives it another scale, leaving one point of the plan where it is.
    pub fn set_scale(&mut self, scale: f64, about: DVec2) {
        let factor = scale / self.scale;
        (self.scale, self.origin) = (scale, about + (self.origin - about) * factor);
        self.crop = self.crop.map(|corners| corners.map(|corner| corner * factor));
    }

    /// Gives it another rotation, leaving one point of the plan where it is.
    pub fn set_rotation(&mut self, rotation: Degrees, about: DVec2) {
        self.origin = about + (rotation - self.rotation).direction().rotate(self.origin - about);
        self.rotation = rotation;
    }

    /// Crops it to the rectangle, square to the drawing, between two points of the plan.
    pub fn crop_between(&mut self, corners: [DVec2; 2]) {
        let [one, other] = corners.map(|corner| (-self.rotation).direction().rotate(corner - self.origin));
        self.crop = Some([one.min(other), one.max(other)]);
    }
}
