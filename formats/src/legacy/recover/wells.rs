//! Shafts and stairwells, sized by their cuts or else by their walls.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Building, FloorNumber, Kept, Level, Well, WellId, WellKind, tidy_point};
use hoistway_sim::units::Metres;

use crate::legacy::WELL_OVERSHOOT;
use crate::legacy::world::World;
use crate::legacy::world::parts::Mesh;
use crate::legacy::world::polygon::Bounds;

/// The space that a well cuts, with absolute heights.
pub(super) struct Void {
    pub id: WellId,
    pub bounds: Bounds,
    /// Whether the script shows all of it from outside, as for a glass shaft.
    pub is_exterior: bool,
}

/// Gives the voids in the order of the world's wells.
pub(super) fn add(world: &World, building: &mut Building) -> Vec<Void> {
    let mut order: Vec<_> = (0..world.wells.len()).collect();
    order.sort_by_key(|&index| (world.wells[index].kind == WellKind::Stairwell, world.wells[index].number));
    let mut voids: Vec<_> = order.into_iter().map(|index| (index, add_one(world, index, building))).collect();
    voids.sort_by_key(|(index, _)| *index);
    voids.into_iter().map(|(_, void)| void).collect()
}

fn add_one(world: &World, index: usize, building: &mut Building) -> Void {
    let scripted = &world.wells[index];
    let (bottom, top) = (FloorNumber(scripted.bottom), FloorNumber(scripted.top));
    let plan =
        scripted.void.filter(|void| void.plan_area() > 0.0).unwrap_or_else(|| walled_space(world, index));
    let (centre, size) = (tidy_point(plan.centre().truncate()), tidy_point(plan.size().truncate()));
    let mut well = Well::new(scripted.kind, centre, size, bottom, top);
    well.name = format!("{} {}", scripted.kind, scripted.number);
    (well.enclosed, well.source, well.kept) = (false, Some(scripted.source), scripted.kept.clone());
    well.shown_whole = scripted.shown_whole;
    let above = |floor: FloorNumber, height: f64| {
        Level::Floor((Metres(height) - building.floors.elevation(floor)).tidy())
    };
    let base = scripted.void.map_or(world.altitude(scripted.bottom), |void| void.low.z);
    well.base = Some(above(bottom, base - WELL_OVERSHOOT));
    if let Some(void) = scripted.void.filter(|_| bottom != top) {
        well.head = above(top, void.high.z + WELL_OVERSHOOT);
    }
    let (base, head) = well.extent(&building.floors);
    let bounds = Bounds { low: plan.low.with_z(base.0), high: plan.high.with_z(head.0) };
    let says = |start: &str, end: &str| {
        scripted
            .kept
            .iter()
            .any(|Kept(line)| line.starts_with(start) && line.to_ascii_lowercase().ends_with(end))
    };
    let is_exterior =
        (scripted.shown_whole && says("ShaftShowOutside", "")) || says("ShowFullStairs", "always");
    Void { id: building.wells.add(well), bounds, is_exterior }
}

/// What its walls enclose, or else room for the cars in it.
fn walled_space(world: &World, index: usize) -> Bounds {
    const ROOM_FOR_A_CAR: DVec3 = DVec3::new(2.6, 2.6, 0.0);
    let well = &world.wells[index];
    let parts = (well.bottom..=well.top).flat_map(|floor| world.parts_of(Mesh::Well(index, floor)));
    let polygons = parts.filter(|part| part.landing.is_none()).flat_map(|part| &part.polygons);
    let walled = Bounds::of(polygons.flat_map(|polygon| &polygon.corners));
    if walled.size().truncate().cmpgt(DVec2::splat(0.5)).all() {
        return walled;
    }
    let positions = world
        .elevators
        .iter()
        .filter_map(|elevator| elevator.position)
        .filter(|position| position.well == index);
    let room = |at: DVec2| Bounds::standing(at.extend(0.0), ROOM_FOR_A_CAR);
    positions.map(|position| room(position.origin)).reduce(Bounds::union).unwrap_or(room(well.centre))
}
