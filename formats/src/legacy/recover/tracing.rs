//! Keeps what a trace needs of the world.

use std::collections::BTreeSet;

use glam::DVec3;
use hoistway_sim::building::CarId;
use hoistway_sim::units::FOOT;

use super::wells::Void;
use crate::legacy::trace::{DeckIndex, TracedCut, TracedFloor, TracedPart, TracedWell};
use crate::legacy::world::World;
use crate::legacy::world::parts::Part;

pub(super) fn record(world: &mut World, parts: &[Part], voids: &[Void], cars: &[Option<CarId>]) {
    let Some(mut trace) = world.trace.take() else { return };
    trace.parts.extend(parts.iter().map(|part| {
        let up = DVec3::Z * part.mesh.floor().map_or(0.0, |floor| world.altitude(floor));
        let cuts = part.cuts.iter();
        let cuts = cuts.map(|cut| TracedCut {
            run: cut.run,
            bounds: cut.bounds.moved(up),
            has_door: cut.door.is_some(),
        });
        TracedPart { run: part.run, mesh: part.mesh, cuts: cuts.collect() }
    }));
    for (&number, floor) in &world.floors {
        let (altitude, base) = (world.altitude(number), world.base(number));
        trace.floors.insert(number, TracedFloor { altitude, base, interfloor: floor.interfloor * FOOT });
    }
    for (index, (well, void)) in world.wells.iter().zip(voids).enumerate() {
        let is_cut = well.void.is_some_and(|void| void.plan_area() > 0.0);
        trace.wells.insert(
            void.id,
            TracedWell { kind: well.kind, number: well.number, index, origin: well.centre, is_cut },
        );
    }
    for (elevator, scripted) in world.elevators.iter().enumerate() {
        let decks = scripted.decks.iter().enumerate();
        trace.panels.extend(decks.map(|(deck, it)| (DeckIndex { elevator, deck }, it.panels.clone())));
    }
    let numbers = |indices: &BTreeSet<usize>| indices.iter().map(|index| *index as i32 + 1).collect();
    trace.controllers = world.controllers.iter().map(|controller| numbers(&controller.elevators)).collect();
    trace.stations = world.floors.values().map(|floor| floor.stations as usize).max().unwrap_or_default();
    trace.elevators = cars.iter().zip(1..).filter_map(|(car, number)| Some(((*car)?, number))).collect();
    (trace.interfloor_on_top, trace.multipliers) = (world.interfloor_on_top, world.textures.multipliers());
    world.trace = Some(trace);
}
