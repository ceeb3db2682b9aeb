//! Polygon arithmetic for both the building and its geometry. It is public as `geometry::polygon`.

use glam::{DVec2, DVec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;

/// A polygon with holes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    /// Its boundary, anticlockwise.
    pub outline: Vec<DVec2>,
    /// Its holes, clockwise.
    pub holes: Vec<Vec<DVec2>>,
}

impl Region {
    /// The inside of a polygon.
    pub fn of(polygon: &[DVec2]) -> Self {
        let mut outline = polygon.to_vec();
        if signed_area(polygon) < 0.0 {
            outline.reverse();
        }
        Self { outline, holes: Vec::new() }
    }

    /// Its outline and then its holes. The inside is always on the left.
    pub fn rings(&self) -> impl Iterator<Item = &Vec<DVec2>> + Clone {
        std::iter::once(&self.outline).chain(&self.holes)
    }

    /// The corners of all its rings, in the order that [`triangles`](Self::triangles) counts them.
    pub fn corners(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.rings().flatten().copied()
    }

    /// Its area, without the holes.
    pub fn area(&self) -> f64 {
        area(&self.outline) - self.holes.iter().map(|hole| area(hole)).sum::<f64>()
    }

    /// Whether a point is inside it and in no hole.
    pub fn contains(&self, point: DVec2) -> bool {
        contains(&self.outline, point) && !self.holes.iter().any(|hole| contains(hole, point))
    }

    /// The same region with every corner moved.
    pub fn map(&self, place: impl Fn(DVec2) -> DVec2) -> Self {
        let ring = |ring: &Vec<DVec2>| ring.iter().copied().map(&place).collect();
        Self { outline: ring(&self.outline), holes: self.holes.iter().map(ring).collect() }
    }

    /// Anticlockwise triangles that cover it, as three indices each into its corners.
    pub fn triangles(&self) -> Vec<u32> {
        let count = self.outline.len() as u32;
        if self.holes.is_empty() && count <= 4 && is_convex(&self.outline) {
            return (2..count).flat_map(|corner| [0, corner - 1, corner]).collect();
        }
        let corners: Vec<_> = self.corners().collect();
        let mut next = count;
        let hole_starts: Vec<u32> = self
            .holes
            .iter()
            .map(|hole| {
                let start = next;
                next += hole.len() as u32;
                start
            })
            .collect();
        let mut triangles = Vec::<u32>::new();
        earcut::Earcut::new().earcut(corners.iter().map(DVec2::to_array), &hole_starts, &mut triangles);
        for triangle in triangles.chunks_exact_mut(3) {
            if signed_area(&[0, 1, 2].map(|corner| corners[triangle[corner] as usize])) < 0.0 {
                triangle.swap(1, 2);
            }
        }
        triangles
    }
}

/// Each side of a polygon, from one corner to the next.
pub fn edges(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + Clone {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Positive if the corners run anticlockwise.
pub fn signed_area(polygon: &[DVec2]) -> f64 {
    let origin = polygon.first().copied().unwrap_or_default();
    edges(polygon).map(|(from, to)| (from - origin).perp_dot(to - origin)).sum::<f64>() / 2.0
}

/// The area inside a polygon.
pub fn area(polygon: &[DVec2]) -> f64 {
    signed_area(polygon).abs()
}

/// Whether a point is inside a polygon.
pub fn contains(polygon: &[DVec2], point: DVec2) -> bool {
    let passes_on_the_right = |(from, to): &(DVec2, DVec2)| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
    };
    edges(polygon).filter(passes_on_the_right).count() % 2 == 1
}

/// The lowest and highest coordinates of some points, if there are any.
pub fn bounds(points: impl IntoIterator<Item = DVec2>) -> Option<(DVec2, DVec2)> {
    points
        .into_iter()
        .map(|point| (point, point))
        .reduce(|(low, high), (point, _)| (low.min(point), high.max(point)))
}

/// The point of a line segment that is closest to `point`.
pub fn nearest_on_segment(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    let run = to - from;
    if run == DVec2::ZERO {
        from
    } else {
        from + run * ((point - from).dot(run) / run.length_squared()).clamp(0.0, 1.0)
    }
}

/// Whether two sides of a polygon cross. Sides that only touch do not.
pub fn crosses_itself(polygon: &[DVec2]) -> bool {
    let splits = |(from, to): (DVec2, DVec2), (one, other): (DVec2, DVec2)| {
        (to - from).perp_dot(one - from) * (to - from).perp_dot(other - from) < -1e-12
    };
    let mut sides: Vec<_> = edges(polygon).collect();
    let left = |side: &(DVec2, DVec2)| side.0.x.min(side.1.x);
    sides.sort_by(|one, other| left(one).total_cmp(&left(other)));
    sides.iter().enumerate().any(|(index, &side)| {
        let mut near = sides[index + 1..].iter().take_while(|other| left(other) <= side.0.x.max(side.1.x));
        near.any(|&other| splits(side, other) && splits(other, side))
    })
}

/// What is in any of these regions.
pub fn union(regions: &[Region]) -> Vec<Region> {
    combine(regions, &[], OverlayRule::Subject)
}

/// What is in `regions` but not in `removed`.
pub fn difference(regions: &[Region], removed: &[Region]) -> Vec<Region> {
    combine(regions, removed, OverlayRule::Difference)
}

/// What is in both.
pub fn intersection(regions: &[Region], others: &[Region]) -> Vec<Region> {
    combine(regions, others, OverlayRule::Intersect)
}

fn combine(subject: &[Region], clip: &[Region], rule: OverlayRule) -> Vec<Region> {
    let contours = |regions: &[Region]| -> Vec<Vec<[f64; 2]>> {
        let usable = |ring: &&Vec<DVec2>| {
            ring.len() >= 3 && ring.iter().all(|corner| corner.abs().cmplt(DVec2::splat(1e12)).all())
        };
        regions
            .iter()
            .flat_map(Region::rings)
            .filter(usable)
            .map(|ring| ring.iter().map(DVec2::to_array).collect())
            .collect()
    };
    let subject = contours(subject);
    if subject.is_empty() {
        return Vec::new();
    }
    let shapes = subject.overlay(&contours(clip), rule, FillRule::NonZero);
    let region = |shape: Vec<Vec<[f64; 2]>>| {
        let mut rings = shape.into_iter().map(|ring| ring.into_iter().map(DVec2::from).collect());
        Region { outline: rings.next().unwrap_or_default(), holes: rings.collect() }
    };
    shapes.into_iter().map(region).filter(|region| region.area() > 1e-9).collect()
}

/// An anticlockwise polygon with each side moved out by a distance. Very sharp corners fall short.
pub fn grown(polygon: &[DVec2], by: f64) -> Vec<DVec2> {
    let outwards: Vec<_> = edges(polygon).map(|(from, to)| (from - to).normalize_or_zero().perp()).collect();
    let before = outwards.last().into_iter().chain(&outwards);
    let mitres = before.zip(&outwards).map(|(one, other)| (one + other) / (1.0 + one.dot(*other)).max(0.1));
    polygon.iter().zip(mitres).map(|(corner, mitre)| corner + mitre * by).collect()
}

fn is_convex(polygon: &[DVec2]) -> bool {
    let sides = edges(polygon).map(|(from, to)| to - from);
    sides.clone().zip(sides.cycle().skip(1)).all(|(side, next)| side.perp_dot(next) >= 0.0)
}

/// Points out of the front of a flat polygon in space, whose corners run anticlockwise from there,
/// and is as long as its area.
pub fn area_vector(corners: &[DVec3]) -> DVec3 {
    corners.windows(2).map(|side| (side[0] - corners[0]).cross(side[1] - corners[0])).sum::<DVec3>() / 2.0
}

/// What is left of a stretch of a line once gaps are taken out of it.
pub fn remainder((from, to): (f64, f64), gaps: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let mut gaps: Vec<_> = gaps.collect();
    gaps.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (mut left, mut reached) = (Vec::new(), from);
    for (start, end) in gaps.into_iter().chain([(to, to)]) {
        if start.min(to) > reached + 1e-6 {
            left.push((reached, start.min(to)));
        }
        reached = reached.max(end);
    }
    left
}
