//! Two upright cuts through a building, square to each other.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};
use hoistway_sim::building::WellKind;
use hoistway_sim::geometry::{Mesh, Scene};

use super::file::{Entity, Layer};
use super::{NAME_HEIGHT, Plan, rounded};

const CUT: Layer = Layer { name: "A-SECT-MCUT", colour: 7 };
const LEVELS: Layer = Layer { name: "A-SECT-IDEN", colour: 8 };
/// How far a level's line reaches out to the left.
const LEVEL_MARK: f64 = 5.0;

/// Each with its title. They pass through the first shaft, or else the middle, and Y is height.
pub(super) fn sections(scene: &Scene) -> Vec<(String, Plan)> {
    let (building, Some((low, high))) = (scene.building(), scene.bounds()) else { return Vec::new() };
    let shaft = building.wells.values().find(|well| well.kind == WellKind::Shaft);
    // A little to one side, since a cut along a face or between two door leaves shows neither.
    let through = shaft.map_or(low.midpoint(high).truncate(), |shaft| shaft.centre) + 0.013;
    let section = |(across, along, name): (usize, usize, &str)| {
        let mut entities = Plan::new();
        for piece in scene.pieces().iter().filter(|piece| !piece.element.layer.is_surroundings()) {
            let place = |at: DVec3| piece.frame.to_world(at.truncate()).extend(at.z);
            for variant in &piece.variants {
                let lines = cut(&variant.mesh, |at| {
                    (place(at)[across] - through[across], DVec2::new(place(at)[along], at.z))
                });
                let instances = piece.instances(building).filter(|it| std::ptr::eq(it.variant, variant));
                for up in instances.map(|instance| DVec2::Y * instance.height.0) {
                    entities.extend(
                        lines.iter().map(|line| (CUT, Entity::Line(rounded(&line.map(|at| at + up))))),
                    );
                }
            }
        }
        for (number, _) in building.floors.iter() {
            let end = DVec2::new(low[along] - 0.5, building.floors.elevation(number).0);
            entities.push((LEVELS, Entity::Line(vec![end - DVec2::X * LEVEL_MARK, end])));
            let (words, middle) =
                (building.floors.label(number), end + DVec2::new(-LEVEL_MARK / 2.0, NAME_HEIGHT));
            entities.push((LEVELS, Entity::Text { words, middle, height: NAME_HEIGHT }));
        }
        (format!("Section at {name} = {:.2} m", through[across]), entities)
    };
    [(1, 0, "Y"), (0, 1, "X")].map(section).into()
}

/// `project` gives a vertex's distance from the plane, and its place in it.
fn cut(mesh: &Mesh, project: impl Fn(DVec3) -> (f64, DVec2)) -> Vec<[DVec2; 2]> {
    let (mut lines, mut seen) = (Vec::<[DVec2; 2]>::new(), BTreeSet::new());
    for surface in &mesh.surfaces {
        let vertices: Vec<_> = surface.positions.iter().map(|at| project(at.as_dvec3())).collect();
        for &[a, b, c] in surface.indices.as_chunks().0 {
            let sides = [(a, b), (b, c), (c, a)]
                .into_iter()
                .map(|(from, to)| (vertices[from as usize], vertices[to as usize]));
            let crossing = sides.filter(|(from, to)| (from.0 > 0.0) != (to.0 > 0.0));
            let mut ends = crossing.map(|(from, to)| from.1.lerp(to.1, from.0 / (from.0 - to.0)));
            if let Some((from, to)) =
                ends.next().zip(ends.next()).filter(|(from, to)| from.distance(*to) > 1e-4)
            {
                let line = joined(lines.last().copied(), [from, to]).inspect(|_| _ = lines.pop());
                lines.push(line.unwrap_or([from, to]));
            }
        }
    }
    // The two sides of a pane are one line.
    lines.retain(|line| {
        seen.insert(BTreeSet::from(line.map(|at| (at * 1e4).round().as_i64vec2().to_array())))
    });
    lines
}

/// One line for two that are in line and share an end, as those through a face's triangles do.
fn joined(one: Option<[DVec2; 2]>, other: [DVec2; 2]) -> Option<[DVec2; 2]> {
    let one = one?;
    let (near, far) =
        [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().find(|&(a, b)| one[a].abs_diff_eq(other[b], 1e-5))?;
    let [from, via, to] = [one[1 - near], one[near], other[1 - far]];
    ((via - from).normalize().dot((to - via).normalize()) > 1.0 - 1e-7).then_some([from, to])
}
