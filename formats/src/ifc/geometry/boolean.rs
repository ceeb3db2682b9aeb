//! Cuts solids out of a solid, by binary space partitioning.

use glam::DVec3;

use super::mesh::{Bounds, Facet, Mesh};

/// Points nearer than this to a plane, in metres, are on it.
const ON_PLANE: f64 = 1e-5;
/// Partitioning takes quadratic time, so a solid with more facets than this cuts nothing.
pub(super) const MOST_FACETS: usize = 4_000;
/// Cutting stops once it has made this many fragments.
const MOST_FRAGMENTS: usize = 200_000;

/// What is left of a solid without the cutters.
pub(in crate::ifc) fn subtract(mut solid: Mesh, cutters: &[&Mesh]) -> Mesh {
    let Some(bounds) = solid.bounds() else { return solid };
    let cutters = cutters.iter().filter(|cutter| cutter.bounds().is_some_and(|it| it.is_within(0.0, bounds)));
    let cutters: Vec<_> = cutters.filter_map(|&cutter| Partition::of(cutter.clone())).collect();
    if cutters.is_empty() {
        return solid;
    }
    solid.face_outwards();
    let (whole, style) = (Partition::of(solid.clone()), solid.facets[0].style);
    let mut facets = solid.facets;
    for cutter in &cutters {
        if facets.len() < MOST_FRAGMENTS {
            facets = cutter.keep(facets, Zone::Outside, DecidingSide::Behind);
        }
    }
    let Some(whole) = whole else { return Mesh { facets } };
    for (index, cutter) in cutters.iter().enumerate() {
        let mut reveals = whole.keep(cutter.facets.clone(), Zone::Inside, DecidingSide::InFront);
        reveals = whole.keep(reveals, Zone::Inside, DecidingSide::Behind);
        for (_, other) in cutters.iter().enumerate().filter(|(other, _)| *other != index) {
            if other.bounds.is_within(ON_PLANE, cutter.bounds) && reveals.len() < MOST_FRAGMENTS {
                reveals = other.keep(reveals, Zone::Outside, DecidingSide::InFront);
            }
        }
        let turned = |facet: Facet| Facet { corners: facet.corners.into_iter().rev().collect(), style };
        facets.extend(reveals.into_iter().map(turned));
    }
    Mesh { facets }
}

#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    fn of(facet: &Facet) -> Self {
        let normal = facet.normal();
        Self { normal, offset: normal.dot(facet.corners[0]) }
    }

    fn distance(self, point: DVec3) -> f64 {
        let distance = self.normal.dot(point) - self.offset;
        if distance.abs() < ON_PLANE { 0.0 } else { distance }
    }

    fn holds(self, facet: &Facet) -> bool {
        facet.corners.iter().all(|&corner| self.distance(corner) == 0.0)
    }

    /// The parts of a facet in front of the plane and behind it.
    pub fn split(self, facet: Facet) -> [Option<Facet>; 2] {
        let reaches = |sign: f64| facet.corners.iter().any(|&corner| sign * self.distance(corner) > 0.0);
        match (reaches(1.0), reaches(-1.0)) {
            (_, false) => return [Some(facet), None],
            (false, true) => return [None, Some(facet)],
            (true, true) => {}
        }
        [1.0, -1.0].map(|sign| {
            let mut corners = Vec::new();
            for (from, to) in facet.sides() {
                let (near, far) = (self.distance(from), self.distance(to));
                corners.extend((sign * near >= 0.0).then_some(from));
                corners.extend((near * far < 0.0).then(|| from.lerp(to, near / (near - far))));
            }
            Some(Facet { corners, style: facet.style }).filter(|part| part.area() > 1e-12)
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Zone {
    Inside,
    Outside,
}

/// For a facet that lies on a solid's surface, which of its sides decides its zone.
#[derive(Clone, Copy, PartialEq)]
enum DecidingSide {
    InFront,
    Behind,
}

struct Node {
    plane: Plane,
    /// In front and behind. Where there is none, space is outside and inside.
    children: [Option<usize>; 2],
}

struct Partition {
    facets: Vec<Facet>,
    bounds: Bounds,
    nodes: Vec<Node>,
}

impl Partition {
    fn of(mut solid: Mesh) -> Option<Self> {
        let bounds = solid.bounds().filter(|_| solid.facets.len() <= MOST_FACETS)?;
        solid.face_outwards();
        let convex = solid.facets.into_iter().flat_map(Facet::convex_parts);
        let facets: Vec<_> = convex.filter(|facet| facet.area() > 1e-10).collect();
        let (mut nodes, mut waiting) = (Vec::<Node>::new(), vec![(None::<(usize, usize)>, facets.clone())]);
        while let Some((parent, mut rest)) = waiting.pop() {
            let Some(plane) = rest.pop().as_ref().map(Plane::of) else { continue };
            if let Some((parent, side)) = parent {
                nodes[parent].children[side] = Some(nodes.len());
            }
            let mut sides = [Vec::new(), Vec::new()];
            for facet in rest.into_iter().filter(|facet| !plane.holds(facet)) {
                sides.iter_mut().zip(plane.split(facet)).for_each(|(side, part)| side.extend(part));
            }
            waiting.extend(sides.into_iter().enumerate().map(|(side, it)| (Some((nodes.len(), side)), it)));
            nodes.push(Node { plane, children: [None; 2] });
            if nodes.len() > 8 * MOST_FACETS {
                return None;
            }
        }
        (!nodes.is_empty()).then_some(Self { facets, bounds, nodes })
    }

    /// The parts of some facets that are in a zone. A facet that loses nothing stays in one piece.
    fn keep(&self, facets: Vec<Facet>, wanted: Zone, side: DecidingSide) -> Vec<Facet> {
        let mut kept = Vec::with_capacity(facets.len());
        for facet in facets {
            if !Bounds::of(facet.corners.iter().copied())
                .is_some_and(|it| it.is_within(ON_PLANE, self.bounds))
            {
                kept.extend((wanted == Zone::Outside).then_some(facet));
                continue;
            }
            let (first, normal, mut is_whole) = (kept.len(), facet.normal(), true);
            let mut waiting: Vec<_> =
                facet.clone().convex_parts().into_iter().map(|part| (0, part)).collect();
            while let Some((node, part)) = waiting.pop() {
                let Node { plane, children } = self.nodes[node];
                let parts = match plane.holds(&part) {
                    true if (normal.dot(plane.normal) > 0.0) == (side == DecidingSide::InFront) => {
                        [Some(part), None]
                    }
                    true => [None, Some(part)],
                    false => plane.split(part),
                };
                for ((part, child), zone) in
                    parts.into_iter().zip(children).zip([Zone::Outside, Zone::Inside])
                {
                    match (part, child) {
                        (Some(part), Some(child)) => waiting.push((child, part)),
                        (Some(part), None) if zone == wanted => kept.push(part),
                        (Some(_), None) => is_whole = false,
                        (None, _) => {}
                    }
                }
            }
            if is_whole {
                kept.truncate(first);
                kept.push(facet);
            }
        }
        kept
    }
}
