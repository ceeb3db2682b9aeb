//! Shapes that are given by their faces.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};
use hoistway_sim::geometry::polygon::area_vector;

use super::boolean::Plane;
use super::curves::arc_angles;
use super::mesh::{Facet, Mesh};
use super::{ShapeError, ShapeReader};
use crate::ifc::step::Value;

impl ShapeReader<'_> {
    pub(super) fn shells<'a>(&self, shells: impl Iterator<Item = Value<'a>>) -> Result<Mesh, ShapeError> {
        let mut mesh = Mesh::default();
        for face in shells.flat_map(|shell| shell.at(0).items()).map(Value::resolved) {
            let mut rings =
                face.at(0).items().map(|bound| self.bound(bound)).collect::<Result<Vec<_>, _>>()?;
            rings.retain(|ring| ring.len() >= 3);
            // The outer bound is not always marked, or first.
            if rings.len() > 1 {
                rings.sort_by(|one, other| area_vector(other).length().total_cmp(&area_vector(one).length()));
            }
            match face.at(1).class() {
                _ if rings.is_empty() => {}
                "" | "PLANE" => mesh.add_face(rings),
                "CYLINDRICALSURFACE" => self.add_cylinder(&mut mesh, face.at(1), &rings),
                _ => add_fan(&mut mesh, &rings[0]),
            }
        }
        Ok(mesh)
    }

    fn bound(&self, bound: Value) -> Result<Vec<DVec3>, ShapeError> {
        let bound = bound.resolved();
        let (boundary, mut ring) = (bound.at(0).resolved(), Vec::new());
        match boundary.class() {
            "POLYLOOP" => ring.extend(boundary.at(0).items().map(|point| self.point(point))),
            "EDGELOOP" => {
                for oriented in boundary.at(0).items().map(Value::resolved) {
                    let edge = oriented.at(2).resolved();
                    let ends = [0, 1].map(|end| self.point(edge.at(end).at(0)));
                    let mut points = match edge.at(2).is_set() {
                        true => self.stretch(edge.at(2), ends, !edge.at(3).is_false())?,
                        false => ends.to_vec(),
                    };
                    if oriented.at(3).is_false() {
                        points.reverse();
                    }
                    points.pop();
                    ring.extend(points);
                }
            }
            "VERTEXLOOP" => {}
            class => return Err(ShapeError::unknown(class)),
        }
        if bound.at(1).is_false() {
            ring.reverse();
        }
        self.spend(ring.len())?;
        Ok(ring)
    }

    /// Unrolls the face, cuts it into strips along the axis, and rolls those up again.
    fn add_cylinder(&self, mesh: &mut Mesh, surface: Value, rings: &[Vec<DVec3>]) {
        let (axes, radius) = (self.axes(surface.at(0)), self.length(surface.at(1)));
        let (inverse, mut unrolled) = (axes.inverse(), Vec::<DVec3>::new());
        for point in rings[0].iter().map(|&point| inverse.transform_point3(point)) {
            let angle = point.truncate().to_angle();
            let near = |last: &DVec3| last.x + (angle - last.x + PI).rem_euclid(TAU) - PI;
            unrolled.push(DVec3::new(unrolled.last().map_or(angle, near), point.z, 0.0));
        }
        // A whole tube is bounded by a ring at each end.
        if let ([first, .., last], [_, far, ..]) = (&unrolled[..], rings)
            && (first.x - last.x).abs() > PI
        {
            let (near, far) = (first.y, inverse.transform_point3(far[0]).z);
            let (low, high) = (near.min(far), near.max(far));
            unrolled =
                [(0.0, low), (TAU, low), (TAU, high), (0.0, high)].map(|(x, y)| DVec3::new(x, y, 0.0)).into();
        }
        let angles = unrolled.iter().map(|at| at.x);
        let (from, to) = (angles.clone().fold(f64::MAX, f64::min), angles.fold(f64::MIN, f64::max));
        let mut rest = Some(Facet { corners: unrolled, style: None });
        for offset in arc_angles(radius, from, to - from).skip(1) {
            let Some(facet) = rest.take() else { break };
            let [beyond, strip] = Plane { normal: DVec3::X, offset }.split(facet);
            let rolled = |at: DVec3| axes.transform_point3((DVec2::from_angle(at.x) * radius).extend(at.y));
            mesh.add_face(strip.into_iter().map(|it| it.corners.into_iter().map(rolled).collect()).collect());
            rest = beyond;
        }
    }

    pub(super) fn face_set(&self, set: Value) -> Result<Mesh, ShapeError> {
        let mut points: Vec<_> = set.at(0).at(0).items().map(|point| self.coordinates(point)).collect();
        self.spend(points.len())?;
        let is_polygonal = set.class() == "POLYGONALFACESET";
        let (faces, lookup) = if is_polygonal { (set.at(2), set.at(3)) } else { (set.at(3), set.at(4)) };
        if lookup.at(0).number().is_some() {
            points = self.pick(&points, lookup)?;
        }
        let mut mesh = Mesh::default();
        for face in faces.items().map(Value::resolved) {
            mesh.add_face(match is_polygonal {
                true => {
                    let rings = [face.at(0)].into_iter().chain(face.at(1).items());
                    rings.map(|ring| self.pick(&points, ring)).collect::<Result<_, _>>()?
                }
                false => vec![self.pick(&points, face)?],
            });
        }
        Ok(mesh)
    }
}

/// Stands in for a doubly curved face, which has only its edges right.
fn add_fan(mesh: &mut Mesh, ring: &[DVec3]) {
    let middle = ring.iter().sum::<DVec3>() / ring.len() as f64;
    for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        mesh.add_face(vec![vec![middle, from, to]]);
    }
}
