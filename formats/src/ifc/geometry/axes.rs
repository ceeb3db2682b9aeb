//! Points, directions and placements, in metres.

use glam::{DAffine3, DVec3};

use super::{DEEPEST_NESTING, ShapeError, ShapeReader};
use crate::ifc::step::Value;

/// Two or three numbers.
fn triple(list: Value) -> DVec3 {
    let mut numbers = list.items().map(|number| number.number().unwrap_or(0.0));
    DVec3::from_array([(); 3].map(|()| numbers.next().unwrap_or(0.0)))
}

pub(super) fn direction(value: Value) -> Option<DVec3> {
    triple(value.at(0)).try_normalize()
}

/// Right-handed, with X as near to the given one as Z allows.
fn frame(origin: DVec3, z: Option<DVec3>, x: Option<DVec3>) -> DAffine3 {
    let z = z.unwrap_or(DVec3::Z);
    let square = |x: DVec3| Some(x.reject_from_normalized(z)).filter(|x| x.length() > 1e-9);
    let x = [x.unwrap_or(DVec3::X), DVec3::X, DVec3::Y].into_iter().find_map(square).unwrap_or(DVec3::X);
    DAffine3::from_cols(x.normalize(), z.cross(x.normalize()), z, origin)
}

impl ShapeReader<'_> {
    pub(super) fn length(&self, value: Value) -> f64 {
        value.number().unwrap_or(0.0) * self.units.length
    }

    pub(super) fn coordinates(&self, list: Value) -> DVec3 {
        triple(list) * self.units.length
    }

    pub(super) fn point(&self, point: Value) -> DVec3 {
        self.coordinates(point.at(0))
    }

    /// An `IfcAxis2Placement`, in two dimensions or three.
    pub(super) fn axes(&self, axes: Value) -> DAffine3 {
        let axes = axes.resolved();
        match axes.class() {
            "AXIS2PLACEMENT2D" => frame(self.point(axes.at(0)), None, direction(axes.at(1))),
            _ => frame(self.point(axes.at(0)), direction(axes.at(1)), direction(axes.at(2))),
        }
    }

    /// An `IfcCartesianTransformationOperator`, which may scale and mirror.
    pub(super) fn operator(&self, operator: Value) -> DAffine3 {
        let operator = operator.resolved();
        let is_flat = operator.class().contains("2D");
        let z = direction(operator.at(4)).filter(|_| !is_flat);
        let mut axes = frame(self.point(operator.at(2)), z, direction(operator.at(0)));
        if direction(operator.at(1)).is_some_and(|y| y.dot(axes.matrix3.y_axis) < 0.0) {
            axes.matrix3.y_axis *= -1.0;
        }
        let scale = operator.at(3).number().unwrap_or(1.0);
        let [y, z] =
            if is_flat { [4, 5] } else { [5, 6] }.map(|at| operator.at(at).number().unwrap_or(scale));
        axes * DAffine3::from_scale(DVec3::new(scale, y, z))
    }

    /// Where an `IfcObjectPlacement` is in the world.
    pub fn placement(&self, mut placement: Value) -> Result<DAffine3, ShapeError> {
        let mut world = DAffine3::IDENTITY;
        for _ in 0..DEEPEST_NESTING {
            let relative = match placement.class() {
                _ if !placement.is_set() => return Ok(world),
                "LOCALPLACEMENT" => placement.at(1),
                "LINEARPLACEMENT" if placement.at(2).is_set() => {
                    return Ok(self.axes(placement.at(2)) * world);
                }
                class => return Err(ShapeError::unknown(class)),
            };
            world = self.axes(relative) * world;
            placement = placement.at(0);
        }
        Err(ShapeError::TooDeep)
    }
}
