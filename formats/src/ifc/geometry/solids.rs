//! Swept solids, primitives and the results of boolean operations.

use std::f64::consts::TAU;

use glam::{DAffine3, DQuat, DVec2, DVec3};
use hoistway_sim::building::rectangle;
use hoistway_sim::geometry::polygon::Region;

use super::axes::direction;
use super::boolean::subtract;
use super::curves::arc_angles;
use super::mesh::{Bounds, Mesh};
use super::{ShapeError, ShapeReader};
use crate::ifc::step::Value;

/// Exporters chain one operation for each cut.
const LONGEST_CHAIN: usize = 1_000;

impl ShapeReader<'_> {
    pub(super) fn extrusion(&self, solid: Value) -> Result<Mesh, ShapeError> {
        let along = direction(solid.at(2)).unwrap_or(DVec3::Z) * self.length(solid.at(3));
        let facets = self.profile(solid.at(0))?.iter().flat_map(|it| Mesh::prism(it, along).facets).collect();
        Ok(Mesh { facets }.transformed(self.axes(solid.at(1))))
    }

    pub(super) fn revolution(&self, solid: Value) -> Result<Mesh, ShapeError> {
        let (origin, axis) =
            (self.point(solid.at(2).at(0)), direction(solid.at(2).at(1)).unwrap_or(DVec3::Z));
        let turn = (solid.at(3).number().unwrap_or(0.0) * self.units.angle).clamp(-TAU, TAU);
        let mut mesh = Mesh::default();
        for region in self.profile(solid.at(0))? {
            let radii = region.corners().map(|at| (at.extend(0.0) - origin).reject_from(axis).length());
            let turned = |angle| {
                section(&region, |at| {
                    origin + DQuat::from_axis_angle(axis, angle) * (at.extend(0.0) - origin)
                })
            };
            let angles: Vec<_> = arc_angles(radii.fold(0.0, f64::max), 0.0, turn).collect();
            self.spend(angles.len() * region.corners().count())?;
            mesh.add_sweep(&angles.into_iter().map(turned).collect::<Vec<_>>());
        }
        mesh.face_outwards();
        Ok(mesh.transformed(self.axes(solid.at(1))))
    }

    /// A pipe or a handrail.
    pub(super) fn swept_disk(&self, solid: Value) -> Result<Mesh, ShapeError> {
        self.sweep(&[disk(self.length(solid.at(1)))], &self.curve(solid.at(0))?, DVec3::Z)
    }

    /// A profile that follows a curve, with its X axis kept towards a direction or a plane's normal.
    pub(super) fn swept_area(&self, solid: Value) -> Result<Mesh, ShapeError> {
        let reference = match solid.at(5).class() {
            "DIRECTION" => direction(solid.at(5)).unwrap_or(DVec3::Z),
            "PLANE" => self.axes(solid.at(5).at(0)).matrix3.z_axis,
            class => return Err(ShapeError::unknown(class)),
        };
        let mesh = self.sweep(&self.profile(solid.at(0))?, &self.curve(solid.at(2))?, reference)?;
        Ok(mesh.transformed(self.axes(solid.at(1))))
    }

    fn sweep(&self, regions: &[Region], path: &[DVec3], mut x: DVec3) -> Result<Mesh, ShapeError> {
        let mut mesh = Mesh::default();
        for region in regions {
            self.spend(path.len() * region.corners().count())?;
            let mut sections = Vec::new();
            for (index, &point) in path.iter().enumerate() {
                let before = (point - path[index.saturating_sub(1)]).normalize_or_zero();
                let after = (path[(index + 1).min(path.len() - 1)] - point).normalize_or_zero();
                let forward = (before + after).normalize_or(DVec3::Z);
                x = x.reject_from(forward).try_normalize().unwrap_or(forward.any_orthonormal_vector());
                sections.push(section(region, |at| point + x * at.x + forward.cross(x) * at.y));
            }
            mesh.add_sweep(&sections);
        }
        Ok(mesh)
    }

    pub(super) fn primitive(&self, solid: Value) -> Mesh {
        let [a, b, c] = [1, 2, 3].map(|at| self.length(solid.at(at)));
        let mesh = match solid.class() {
            "BLOCK" => Mesh::prism(&Region::of(&rectangle(DVec2::ZERO, DVec2::new(a, b))), DVec3::Z * c),
            _ => Mesh::prism(&disk(b), DVec3::Z * a),
        };
        mesh.transformed(self.axes(solid.at(0)))
    }

    pub(super) fn boolean(&self, mut result: Value) -> Result<Mesh, ShapeError> {
        let mut operations = Vec::new();
        while result.class().starts_with("BOOLEAN") {
            if operations.len() == LONGEST_CHAIN {
                return Err(ShapeError::TooDeep);
            }
            operations.push((result.at(0).word(), result.at(2)));
            result = result.at(1);
        }
        let mut solid = self.item(result)?;
        for (operator, operand) in operations.into_iter().rev() {
            let Some(bounds) = solid.bounds() else { break };
            let other = match operand.class() {
                "HALFSPACESOLID" | "BOXEDHALFSPACE" | "POLYGONALBOUNDEDHALFSPACE" => {
                    self.half_space(operand, bounds)?
                }
                _ => self.item(operand)?,
            };
            self.spend(solid.facets.len() + other.facets.len())?;
            match operator {
                "UNION" => solid.facets.extend(other.facets),
                "INTERSECTION" => solid = subtract(solid.clone(), &[&subtract(solid, &[&other])]),
                _ => solid = subtract(solid, &[&other]),
            }
        }
        Ok(solid)
    }

    /// As much of a half space as can meet a solid with these bounds.
    fn half_space(&self, half_space: Value, bounds: Bounds) -> Result<Mesh, ShapeError> {
        if half_space.at(0).class() != "PLANE" {
            return Err(ShapeError::unknown(half_space.at(0).class()));
        }
        let plane = self.axes(half_space.at(0).at(0));
        let block = |side: f64, reach: f64| {
            let middle = plane.inverse().transform_point3(bounds.middle());
            let square = Region::of(&rectangle(middle.truncate() - reach, middle.truncate() + reach));
            Mesh::prism(&square, DVec3::Z * side * (reach + middle.z.abs())).transformed(plane)
        };
        let (side, reach) =
            (if half_space.at(1).is_false() { 1.0 } else { -1.0 }, bounds.size().length() + 1.0);
        if half_space.class() != "POLYGONALBOUNDEDHALFSPACE" {
            return Ok(block(side, reach));
        }
        let axes = self.axes(half_space.at(2));
        let foot = DVec3::Z * (axes.inverse().transform_point3(bounds.middle()).z - reach);
        let prism = Mesh::prism(&Region::of(&self.ring(half_space.at(3))?), DVec3::Z * 2.0 * reach);
        let prism = prism.transformed(axes * DAffine3::from_translation(foot));
        let furthest = prism.corners().map(|at| at.distance(bounds.middle())).fold(reach, f64::max);
        Ok(subtract(prism, &[&block(-side, furthest + 1.0)]))
    }
}

fn disk(radius: f64) -> Region {
    let outline = arc_angles(radius, 0.0, TAU).skip(1).map(|angle| DVec2::from_angle(angle) * radius);
    Region { outline: outline.collect(), holes: Vec::new() }
}

fn section(region: &Region, place: impl Fn(DVec2) -> DVec3) -> Vec<Vec<DVec3>> {
    region.rings().map(|ring| ring.iter().copied().map(&place).collect()).collect()
}
