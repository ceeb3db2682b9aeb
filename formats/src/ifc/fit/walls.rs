//! Walls, from their footprints and elevations.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Curve, Opening, Shape, Wall, limits, rectangle};
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::units::{Degrees, Metres};

use super::elevation::{self, Hole, Panel};
use super::{Fit, Fitted, TOLERANCE, doors, plates};
use crate::ifc::geometry::Bounds;
use crate::ifc::plan::{self, Rectangle, round, round_point};
use crate::ifc::products::{Contents, Product};

const THICKEST: f64 = 2.0;

/// The wall, and the indices of the doors and windows that it holds.
pub(in crate::ifc) fn fit(product: &Product, contents: &Contents) -> Option<(Fit, Vec<usize>)> {
    let covered = plan::area(product.footprint());
    let fills = |(line, thickness): &(Curve, f64)| {
        // A mitre at each end takes up to this much from a short wall.
        *thickness <= THICKEST && covered >= 0.8 * (line.length().0 - thickness).max(0.0) * thickness
    };
    let straight = Rectangle::around_mesh(&product.mesh);
    let [start, end] = [-0.5, 0.5].map(|half| straight.centre + straight.along * straight.size.x * half);
    let straight = (Curve::straight(start, end), straight.size.y);
    // Full-height openings part the footprint, and leave less of it.
    let is_parted = product.footprint().len() > 1 && straight.1 < 0.6;
    let (line, thickness) =
        arc(product).filter(fills).or(Some(straight).filter(|it| is_parted || fills(it)))?;

    let flatten = |at: DVec3| DVec2::new(line.locate(at.truncate()).0.0, at.z);
    let elevation = plan::cover(&product.mesh.facets, flatten);
    let panels = elevation::panels(&elevation)?;
    let is_through = |&(low, high): &Hole| {
        let solid = polygon::intersection(&elevation, &[Region::of(&rectangle(low, high))]);
        plan::area(&solid) < 0.35 * (high - low).element_product()
    };
    let filled = product.voids.iter().filter_map(|void| {
        Some((
            polygon::bounds(void.corners.iter().copied().map(flatten)).filter(is_through)?,
            contents.filling(void)?,
        ))
    });
    let filled: Vec<_> = filled.collect();

    let (mut parts, mut held, mut wrong) = (Vec::new(), Vec::new(), 0.0);
    for panel in panels {
        let mut wall = plain_wall(line, thickness, panel);
        let (low, high) = (panel.from.with_y(panel.foot), panel.to.with_y(panel.from.y.max(panel.to.y)));
        let mut known = Vec::new();
        for &(whole, filling) in &filled {
            let hole = (whole.0.max(low), whole.1.min(high));
            let size = (hole.1 - hole.0).max(DVec2::ZERO);
            if size.element_product() > 0.5 * (whole.1 - whole.0).element_product()
                && !held.contains(&filling)
            {
                let mut opening = opening(panel, hole);
                held.extend(doors::fill(&mut opening, &wall, &contents.products[filling]).then_some(filling));
                wall.openings.push(opening);
                known.push(hole);
            }
        }
        let (holes, error) = elevation::holes(panel, &elevation, &known);
        wrong += error;
        wall.openings.extend(holes.into_iter().map(|hole| opening(panel, hole)));
        wall.openings.sort_by(|a, b| a.at.0.total_cmp(&b.at.0).then(a.sill.0.total_cmp(&b.sill.0)));
        if wall.openings.len() > limits::OPENINGS {
            return None;
        }
        parts.push(Fitted { shape: Shape::Wall(wall), bottom: panel.foot, top: panel.from.y });
    }
    let is_close =
        wrong <= 0.05 * plan::area(&elevation) && bounds(&parts)?.difference(product.bounds) <= TOLERANCE;
    let is_exact = wrong < 0.01 && (is_parted || covered >= 0.97 * (line.length().0 - thickness) * thickness);
    is_close.then_some((Fit { parts, is_exact }, held))
}

fn plain_wall(line: Curve, thickness: f64, panel: Panel) -> Wall {
    let [start, end] = [panel.from.x, panel.to.x].map(|along| round_point(line.point_at(Metres(along))));
    let mut wall = Wall::new(start, end);
    wall.curve = Degrees(round(line.turn.0 * (panel.to.x - panel.from.x) / line.length().0));
    (wall.thickness, wall.top_rise) = (Metres(round(thickness)), Metres(round(panel.to.y - panel.from.y)));
    // The model has already fitted its ends to their neighbours.
    wall.joins = false;
    wall
}

fn opening(panel: Panel, (low, high): Hole) -> Opening {
    let size = round_point(high - low);
    let mut opening =
        Opening::new(Metres(round(low.x.midpoint(high.x) - panel.from.x)), Metres(size.x), Metres(size.y));
    opening.sill = Metres(low.y);
    opening
}

fn bounds(parts: &[Fitted]) -> Option<Bounds> {
    let walls = parts.iter().filter_map(|part| Some((part, part.shape.wall()?)));
    Bounds::of(walls.flat_map(|(part, wall)| {
        let heights = [part.bottom, part.top + wall.top_rise.0.max(0.0)];
        let band = wall.centre_line().band(Metres::ZERO, wall.length(), wall.thickness / 2.0);
        band.into_iter().flat_map(move |corner| heights.map(|height| corner.extend(height)))
    }))
}

/// The centre line and thickness of a footprint that lies between two arcs.
fn arc(product: &Product) -> Option<(Curve, f64)> {
    let [region] = product.footprint() else { return None };
    let (ring, count) = (&region.outline, region.outline.len());
    let at = |index: usize| ring[index % count];
    let is_sharp =
        |&index: &usize| (at(index) - at(index + count - 1)).angle_to(at(index + 1) - at(index)).abs() > 0.7;
    let [a, b, c, d] = (0..count).filter(is_sharp).collect::<Vec<_>>()[..] else { return None };
    // The first side runs between two of the corners, and the second comes back between the others.
    let [a, b, c, d] = if b - a > 1 { [a, b, c, d] } else { [b, c, d, a + count] };
    if b - a < 3 || c - b != 1 || d + 1 != a + count {
        return None;
    }
    let via = at(a.midpoint(b));
    let turn = 2.0 * (via - at(a)).angle_to(at(b) - via).to_degrees();
    let line = Curve::new(at(a).midpoint(at(d)), at(b).midpoint(at(c)), Degrees(turn));
    let thickness = at(a).distance(at(d));
    let is_on_a_face = |&corner: &DVec2| (line.locate(corner).1.0.abs() - thickness / 2.0).abs() < TOLERANCE;
    (turn.abs() <= 340.0 && ring.iter().all(is_on_a_face)).then_some((line, thickness))
}

/// A wall of one height that turns square corners, as one wall for each arm.
pub(in crate::ifc) fn arms(product: &Product) -> Option<Fit> {
    const MOST_ARMS: usize = 12;
    let (prism, [region]) = (plates::column(product)?, product.footprint()) else { return None };
    let (bottom, top) = (prism.parts[0].bottom, prism.parts[0].top);
    let along = Rectangle::around_ring(&region.outline).along;
    let upright = region.map(|at| DVec2::new(at.dot(along), along.perp_dot(at)));
    let arm = |(low, high): Hole| {
        let (centre, size) = (along.rotate(low.midpoint(high)), high - low);
        let run = if size.x >= size.y { along * size.x } else { along.perp() * size.y } / 2.0;
        let mut wall = Wall::new(round_point(centre - run), round_point(centre + run));
        (wall.thickness, wall.joins) = (Metres(round(size.min_element())), false);
        (size.min_element() <= THICKEST).then_some(Fitted { shape: Shape::Wall(wall), bottom, top })
    };
    let parts = elevation::rectangles(&upright)?.into_iter().map(arm).collect::<Option<Vec<_>>>()?;
    let is_close = parts.len() <= MOST_ARMS && bounds(&parts)?.difference(product.bounds) <= TOLERANCE;
    is_close.then_some(Fit { parts, is_exact: true })
}
