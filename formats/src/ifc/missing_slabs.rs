//! Supplies a slab where a model has rooms or walls but nothing to stand on.

use glam::{DVec2, DVec3};
use hoistway_sim::building::Slab;
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::units::Metres;

use super::levels::slabs_at;
use super::plan;
use super::products::{Contents, Kind, Product};
use super::rooms::is_walled;

/// For the floor at this height. It is empty if most of the floor has slabs.
pub(super) fn slabs(contents: &Contents, floor: f64) -> Vec<Slab> {
    let standing = |kind| {
        contents
            .of_kind(kind)
            .filter(move |it| it.bounds.low.z < floor + 0.5 && it.bounds.high.z > floor + 1.5)
    };
    let ground: Vec<_> = slabs_at(contents, floor).flat_map(Product::footprint).cloned().collect();
    let rooms = standing(Kind::Space).filter(|room| room.bounds.low.z > floor - 0.5);
    let rooms: Vec<_> = rooms.flat_map(Product::footprint).cloned().collect();
    let walls = standing(Kind::Wall).flat_map(Product::footprint);
    let whole = if rooms.is_empty() {
        if !ground.is_empty() || !is_walled(contents, floor) {
            return Vec::new();
        }
        vec![Region::of(&plan::hull(walls.flat_map(|region| region.outline.clone()).collect()))]
    } else {
        if plan::area(&polygon::difference(&rooms, &ground)) < 0.5 * plan::area(&rooms) {
            return Vec::new();
        }
        // They overlap a little, and stop just inside the outer faces of the walls, where they would flicker.
        let joined: Vec<_> =
            rooms.iter().chain(walls).map(|region| plan::grown(&region.outline, 0.02)).collect();
        plan::simplified(polygon::union(&joined))
            .iter()
            .map(|region| plan::grown(&region.outline, -0.03))
            .collect()
    };
    let stairs = contents
        .of_kind(Kind::Stair)
        .filter(|it| it.bounds.low.z < floor - 0.5 && it.bounds.high.z > floor - 2.6);
    let wells = stairs.map(|stair| {
        Region::of(&plan::hull(stair.mesh.corners().map(DVec3::truncate).collect::<Vec<DVec2>>()))
    });
    let left =
        plan::simplified(polygon::difference(&whole, &ground.into_iter().chain(wells).collect::<Vec<_>>()));
    let slab = |region: &Region| {
        let mut slab = Slab::new(plan::tidy_ring(&region.outline));
        slab.holes = region.holes.iter().map(|hole| plan::tidy_ring(hole)).collect();
        slab.thickness = Metres(0.1);
        slab
    };
    left.iter().filter(|region| region.area() > 2.0).map(slab).collect()
}
