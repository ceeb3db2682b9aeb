//! Slabs, columns, ramps and railings: what has one outline between two planes.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Balustrade, Column, Railing, RailingStyle, Ramp, Shape, Slab, limits};
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::units::Metres;

use super::{Fit, Fitted, TOLERANCE};
use crate::ifc::geometry::{Bounds, Facet};
use crate::ifc::plan::{self, Rectangle, round, tidy_ring};
use crate::ifc::products::Product;

/// A slab that falls into more pieces than this is kept as faces.
const MOST_PIECES: usize = 40;

/// The two parallel planes that a mesh lies between, each as its height over the origin.
struct Planes {
    slope: DVec2,
    lower: f64,
    upper: f64,
}

impl Planes {
    /// They are parallel to the largest face that is not upright.
    fn of(product: &Product) -> Option<Self> {
        let facings = product.mesh.facets.iter().map(|facet| polygon::area_vector(&facet.corners));
        let facing = facings.max_by(|one, other| one.z.abs().total_cmp(&other.z.abs()))?;
        let slope = -facing.truncate() / facing.z;
        let slope = if slope.length() < 1e-4 { DVec2::ZERO } else { (slope * 1e6).round() / 1e6 };
        let heights = product.mesh.corners().map(|at| at.z - slope.dot(at.truncate()));
        let (lower, upper) = (heights.clone().fold(f64::MAX, f64::min), heights.fold(f64::MIN, f64::max));
        (slope.length() < 4.0).then_some(Self { slope, lower, upper })
    }

    /// What the faces in one of the planes cover.
    fn cover(&self, product: &Product, height: f64) -> Vec<Region> {
        let is_in_plane = |at: &DVec3| (at.z - self.slope.dot(at.truncate()) - height).abs() < 0.005;
        plan::cover(
            product.mesh.facets.iter().filter(|facet| facet.corners.iter().all(is_in_plane)),
            DVec3::truncate,
        )
    }

    /// The share of the footprint that reaches both planes.
    fn fullness(&self, product: &Product) -> f64 {
        let [lower, upper] = [self.lower, self.upper].map(|height| plan::area(&self.cover(product, height)));
        lower.min(upper) / plan::area(product.footprint())
    }
}

pub(in crate::ifc) fn slab(product: &Product) -> Option<Fit> {
    let (planes, regions) = (Planes::of(product)?, product.footprint());
    let corners = regions.iter().flat_map(Region::corners);
    let on_planes =
        |at: DVec2| [planes.lower, planes.upper].map(|height| at.extend(height + planes.slope.dot(at)));
    let (bounds, fullness) = (Bounds::of(corners.clone().flat_map(on_planes))?, planes.fullness(product));
    let is_plain = regions.len() <= MOST_PIECES && corners.count() <= limits::CORNERS;
    if !is_plain || fullness < 0.85 || bounds.difference(product.bounds) > TOLERANCE {
        return None;
    }
    let part = |region: &Region| {
        let mut slab = Slab::new(tidy_ring(&region.outline));
        slab.holes = region.holes.iter().map(|hole| tidy_ring(hole)).collect();
        slab.holes.sort_by(|a, b| a[0].x.total_cmp(&b[0].x).then(a[0].y.total_cmp(&b[0].y)));
        (slab.thickness, slab.slope) = (Metres(round(planes.upper - planes.lower)), planes.slope);
        let top = planes.upper + planes.slope.dot(slab.outline[0]);
        Fitted { shape: Shape::Slab(slab), bottom: top, top }
    };
    Some(Fit { parts: regions.iter().map(part).collect(), is_exact: fullness > 0.99 })
}

pub(in crate::ifc) fn column(product: &Product) -> Option<Fit> {
    let (planes, [region]) = (Planes::of(product)?, product.footprint()) else { return None };
    let fullness = planes.fullness(product);
    // A base and a capital would fill both planes too.
    let level_area: f64 =
        product.mesh.facets.iter().filter(|it| it.normal().z.abs() > 0.1).map(Facet::area).sum();
    let is_prism = planes.slope == DVec2::ZERO && fullness > 0.9 && level_area < 2.2 * region.area();
    let shape = Shape::Column(Column::new(tidy_ring(&region.outline)));
    let part = Fitted { shape, bottom: planes.lower, top: planes.upper };
    (is_prism && region.outline.len() <= limits::CORNERS)
        .then(|| Fit { parts: vec![part], is_exact: fullness > 0.99 && region.holes.is_empty() })
}

/// One straight slope.
pub(in crate::ifc) fn ramp(product: &Product) -> Option<Fit> {
    let rising = product.mesh.facets.iter().filter(|facet| (0.7..0.9999).contains(&facet.normal().z));
    let surface = rising.clone().max_by(|one, other| one.area().total_cmp(&other.area()))?;
    let (normal, on_it) = (surface.normal(), surface.corners[0]);
    let plan = Rectangle::around(product.mesh.corners().map(DVec3::truncate), -normal.truncate().normalize());
    let in_plane = rising.filter(|facet| facet.corners.iter().all(|at| normal.dot(at - on_it).abs() < 0.005));
    if plan::area(&plan::cover(in_plane, DVec3::truncate)) < 0.95 * plan.size.element_product() {
        return None;
    }
    let [start, end] = plan.ends();
    let mut ramp = Ramp::new(start, end);
    ramp.width = Metres(round(plan.size.y));
    let [bottom, top] =
        [start, end].map(|at| on_it.z - normal.truncate().dot(at - on_it.truncate()) / normal.z);
    Some(Fit { parts: vec![Fitted { shape: Shape::Ramp(ramp), bottom, top }], is_exact: true })
}

/// A level railing, along the sides of its handrail's outline.
pub(in crate::ifc) fn railing(product: &Product, style: RailingStyle) -> Option<Fit> {
    const WIDEST: f64 = 0.15;
    let (bottom, top) = (product.bounds.low.z, product.bounds.high.z);
    let near_top =
        product.mesh.facets.iter().filter(|facet| facet.corners.iter().all(|at| at.z > top - 0.08));
    let handrail = plan::cover(near_top, DVec3::truncate);
    let outlines = handrail.iter().flat_map(Region::rings).flat_map(|ring| polygon::edges(ring));
    let lines = crate::double_lines::centre_lines(&outlines.collect::<Vec<_>>(), 0.01..=WIDEST, 0.0);
    let is_under_it = |at: DVec3| {
        lines.iter().any(|it| {
            polygon::nearest_on_segment(it.start, it.end, at.truncate()).distance(at.truncate()) < WIDEST
        })
    };
    if !(0.6..1.6).contains(&(top - bottom)) || !product.mesh.corners().all(is_under_it) {
        return None;
    }
    let mut paths = Vec::<Vec<DVec2>>::new();
    let mut left: Vec<_> = lines.iter().map(|line| [line.start, line.end].map(plan::round_point)).collect();
    while let Some(ends) = left.pop() {
        let mut path = ends.to_vec();
        for _ in 0..2 {
            while let Some(next) = left.iter().position(|ends| ends.contains(&path[path.len() - 1])) {
                let [one, other] = left.swap_remove(next);
                path.push(if one == path[path.len() - 1] { other } else { one });
            }
            path.reverse();
        }
        paths.push(path);
    }
    let part = |path| {
        let mut railing = Railing::new(path);
        railing.balustrade = Balustrade::of(style);
        railing.balustrade.height = Metres(round(top - bottom));
        Fitted { shape: Shape::Railing(railing), bottom, top: bottom }
    };
    Some(Fit { parts: paths.into_iter().map(part).collect(), is_exact: false })
}
