//! Finds the floors that an exterior hides from outside.

use glam::Vec2;
use hoistway_sim::building::Layer;
use hoistway_sim::geometry::Scene;
use hoistway_sim::units::Metres;

use super::chunk::Chunk;

/// The floors that the exterior encloses, judged by its walls being about as wide from opposite sides.
pub fn sealed_floors(scene: &Scene, shell: &Chunk, storeys: &[Chunk]) -> Vec<bool> {
    let floors = &scene.building().floors;
    let eye_levels: Vec<_> = floors.iter().map(|(floor, _)| floors.elevation(floor).0 as f32 + 1.0).collect();
    // Towards +X and +Y, and towards −X and −Y.
    let mut widths = vec![[Vec2::ZERO; 2]; floors.len()];
    let mut walls = Vec::new();
    for copies in shell.solids.chunk_by(|one, next| (one.piece, one.variant) == (next.piece, next.variant)) {
        let (piece, mesh) = copies[0].of(scene);
        if piece.element.layer != Layer::Exterior {
            continue;
        }
        let place = piece.transform(Metres::ZERO);
        walls.clear();
        for surface in
            mesh.surfaces.iter().filter(|surface| scene.building().look_colour(surface.look).1 >= 1.0)
        {
            for corners in surface.indices.as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|at| place.transform_point3(surface.positions[at as usize]));
                let heights = a.z.min(b.z).min(c.z)..a.z.max(b.z).max(c.z);
                if !heights.is_empty() {
                    let width = (b - a).cross(c - a).truncate() / (heights.end - heights.start);
                    walls.push((heights, width, a.midpoint(b.midpoint(c)).truncate()));
                }
            }
        }
        for origin in copies.iter().map(|member| member.height.0 as f32) {
            let first = eye_levels.partition_point(|&level| level - origin < mesh.low.z);
            for storey in
                (first..floors.len()).take_while(|&storey| eye_levels[storey] - origin < mesh.high.z)
            {
                let (level, centre) =
                    (eye_levels[storey] - origin, storeys[storey].bounds.centre().truncate());
                for (heights, width, middle) in &walls {
                    if heights.contains(&level) && width.dot(middle - centre) > 0.0 {
                        widths[storey][0] += width.max(Vec2::ZERO);
                        widths[storey][1] -= width.min(Vec2::ZERO);
                    }
                }
            }
        }
    }
    widths.into_iter().map(|[one, other]| one.min(other).cmpgt(one.max(other) * 0.7).all()).collect()
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use hoistway_sim::building::{
        Building, Column, Element, Floor, FloorNumber, Level, Placement, Shape, Slab, Stack, rectangle,
    };
    use hoistway_sim::geometry::Mesher;

    use super::*;
    use crate::viewport::view_scene::chunks::Chunks;

    #[test]
    fn a_floor_raised_above_the_exterior_is_no_longer_hidden() {
        let mut building = Building::default();
        building.settings_mut().source_files = vec!["tower.bld".into()];
        building.floors =
            Stack::new(FloorNumber::GROUND, vec![Floor::new(String::new(), Metres(3.0), Metres::ZERO); 2]);
        let outline = rectangle(DVec2::splat(-5.0), DVec2::splat(5.0));
        building.elements.add(Element::new(
            Placement::Floors(building.floors.all()),
            Shape::Slab(Slab::new(outline.clone())),
        ));
        let mut block = Column::new(outline);
        block.top = Level::Floor(Metres(6.0));
        let mut exterior = Element::new(Placement::Fixed, Shape::Column(block));
        exterior.layer = Layer::Exterior;
        building.elements.add(exterior);

        let mut mesher = Mesher::default();
        let chunks = Chunks::of(&mesher.update(&building));
        assert_eq!(chunks.sealed, [true, true]);
        building.floors.update(FloorNumber::GROUND, |floor| floor.height = Metres(8.0));
        assert_eq!(chunks.updated(&mesher.update(&building)).sealed, [true, false]);
    }
}
