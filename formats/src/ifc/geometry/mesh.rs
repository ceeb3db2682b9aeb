//! Shapes as flat polygons.

use glam::{DAffine3, DVec2, DVec3};
use hoistway_sim::geometry::polygon::{self, Region, area_vector};

use crate::ifc::step::EntityId;

#[derive(Clone, Debug)]
pub(in crate::ifc) struct Facet {
    /// Anticlockwise from outside.
    pub corners: Vec<DVec3>,
    /// Its `IfcSurfaceStyle`.
    pub style: Option<EntityId>,
}

impl Facet {
    pub fn normal(&self) -> DVec3 {
        area_vector(&self.corners).normalize_or_zero()
    }

    pub fn area(&self) -> f64 {
        area_vector(&self.corners).length()
    }

    pub fn sides(&self) -> impl Iterator<Item = (DVec3, DVec3)> + Clone {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// Itself if it is convex, or else its triangles.
    pub fn convex_parts(self) -> Vec<Self> {
        let (normal, runs) = (self.normal(), self.sides().map(|(from, to)| to - from));
        if runs.clone().zip(runs.cycle().skip(1)).all(|(run, next)| run.cross(next).dot(normal) > -1e-12) {
            return vec![self];
        }
        triangles(&[self.corners]).into_iter().map(|corners| Self { corners, style: self.style }).collect()
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::ifc) struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { low: point, high: point });
        boxes.reduce(|all, one| Self { low: all.low.min(one.low), high: all.high.max(one.high) })
    }

    pub fn size(self) -> DVec3 {
        self.high - self.low
    }

    pub fn middle(self) -> DVec3 {
        self.low.midpoint(self.high)
    }

    pub fn is_within(self, distance: f64, other: Self) -> bool {
        (self.low - distance).cmple(other.high).all() && (self.high + distance).cmpge(other.low).all()
    }

    /// The most that any of its six sides is from the other's.
    pub fn difference(self, other: Self) -> f64 {
        (self.low - other.low).abs().max((self.high - other.high).abs()).max_element()
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::ifc) struct Mesh {
    pub facets: Vec<Facet>,
}

impl Mesh {
    /// A region of the XY plane, drawn out along a vector.
    pub fn prism(region: &Region, along: DVec3) -> Self {
        let mut mesh = Self::default();
        let rings = region.rings().map(|ring| ring.iter().map(|at| at.extend(0.0)).collect());
        let lower: Vec<Vec<_>> = rings.collect();
        let upper = lower.iter().map(|ring| ring.iter().map(|at| at + along).collect()).collect();
        mesh.add_sweep(&[lower, upper]);
        if along.z < 0.0 {
            mesh.turn_inside_out();
        }
        mesh
    }

    /// Adds a flat face: its outline, and then its holes.
    pub fn add_face(&mut self, mut rings: Vec<Vec<DVec3>>) {
        rings.retain(|ring| ring.len() >= 3);
        let polygons = if rings.len() > 1 { triangles(&rings) } else { rings };
        self.facets.extend(polygons.into_iter().map(|corners| Facet { corners, style: None }));
    }

    /// Adds the solid through a row of cross-sections, each with the same rings of as many corners.
    pub fn add_sweep(&mut self, sections: &[Vec<Vec<DVec3>>]) {
        let [first, .., last] = sections else { return };
        for (lower, upper) in sections.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1])) {
            for (this, next) in (0..lower.len()).map(|corner| (corner, (corner + 1) % lower.len())) {
                self.add_face(vec![vec![lower[this], lower[next], upper[next], upper[this]]]);
            }
        }
        self.add_face(first.iter().map(|ring| ring.iter().rev().copied().collect()).collect());
        self.add_face(last.clone());
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.facets.iter().flat_map(|facet| facet.corners.iter().copied())
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::of(self.corners())
    }

    pub fn transformed(mut self, by: DAffine3) -> Self {
        for corner in self.facets.iter_mut().flat_map(|facet| &mut facet.corners) {
            *corner = by.transform_point3(*corner);
        }
        if by.matrix3.determinant() < 0.0 {
            self.turn_inside_out();
        }
        self
    }

    pub fn turn_inside_out(&mut self) {
        self.facets.iter_mut().for_each(|facet| facet.corners.reverse());
    }

    /// Turns a closed mesh so that its faces look outwards.
    pub fn face_outwards(&mut self) {
        let origin = self.bounds().unwrap_or_default().middle();
        let volumes =
            self.facets.iter().map(|facet| area_vector(&facet.corners).dot(facet.corners[0] - origin));
        if volumes.sum::<f64>() < 0.0 {
            self.turn_inside_out();
        }
    }

    /// Gives a style to the facets that have none.
    pub fn paint(&mut self, style: Option<EntityId>) {
        self.facets.iter_mut().for_each(|facet| facet.style = facet.style.or(style));
    }

    /// The lines in which a level plane cuts it.
    pub fn section(&self, height: f64) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.facets.iter().flat_map(move |facet| {
            let crossing = facet.sides().filter(|(from, to)| (from.z > height) != (to.z > height));
            let cut =
                |(from, to): (DVec3, DVec3)| from.lerp(to, (height - from.z) / (to.z - from.z)).truncate();
            let (mut cuts, along) = (crossing.map(cut).collect::<Vec<_>>(), facet.normal().truncate().perp());
            cuts.sort_by(|one, other| one.dot(along).total_cmp(&other.dot(along)));
            cuts.chunks_exact(2).map(|ends| (ends[0], ends[1])).collect::<Vec<_>>()
        })
    }
}

/// Covers a flat outline and its holes, facing the way that the outline does.
fn triangles(rings: &[Vec<DVec3>]) -> Vec<Vec<DVec3>> {
    let Some(normal) = area_vector(&rings[0]).try_normalize() else { return Vec::new() };
    let across = normal.any_orthonormal_vector();
    let flat = |ring: &Vec<DVec3>| -> Vec<_> {
        ring.iter().map(|at| DVec2::new(at.dot(across), at.dot(normal.cross(across)))).collect()
    };
    let region = Region { outline: flat(&rings[0]), holes: rings[1..].iter().map(flat).collect() };
    if !region.corners().all(DVec2::is_finite) || polygon::area(&region.outline) <= 0.0 {
        return Vec::new();
    }
    let corners = rings.concat();
    let triangle = |indices: &[u32]| indices.iter().map(|&index| corners[index as usize]).collect();
    region.triangles().chunks(3).map(triangle).collect()
}
