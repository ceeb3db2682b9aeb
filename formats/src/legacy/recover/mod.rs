//! Turns what a script built into a building that can be edited.

mod cars;
mod doors;
mod faces;
mod floors;
mod groups;
mod merging;
mod occupancy;
mod placing;
mod shapes;
mod tracing;
mod wells;

use hoistway_sim::building::{Building, Element, Viewpoint};
use hoistway_sim::edit::panels;
use hoistway_sim::units::{Degrees, FOOT, tidy};

use self::merging::Merger;
use self::placing::Placer;
use super::design_notes;
use super::fault::Result;
use super::kept_lines::{self, ScriptNumbers};
use super::log::{Position, Topic};
use super::report::Outcome;
use super::world::World;

const EYE_HEIGHT: f64 = 5.0 * FOOT;

/// Takes the world's parts. `advance` is told the share done, and can stop the work.
pub(super) fn building(text: &str, world: &mut World, advance: impl Fn(f32) -> Result) -> Result<Building> {
    world.log.position = Position::default();
    let mut building = Building::default();
    building.floors = floors::stack(world);
    let voids = wells::add(world, &mut building);
    let cars = cars::add(world, &mut building, &voids);
    building.materials = std::mem::take(&mut world.textures.materials);

    let (parts, mut merger) = (std::mem::take(&mut world.parts), Merger::default());
    let count = parts.len();
    tracing::record(world, &parts, &voids, &cars);
    for (index, mut part) in parts.into_iter().enumerate() {
        advance(index as f32 / count as f32)?;
        // Each hole in a face is compared with the others.
        world.search(voids.len() + 8 * part.polygons.len() * part.cuts.len().pow(2))?;
        let placer = Placer { world, building: &building, voids: &voids, cars: &cars };
        let Some(frame) = placer.frame_of(&mut part) else { continue };
        let shapes = shapes::of(&mut part, &frame.surroundings(&voids));
        if !shapes.iter().all(|shape| frame.is_in_reach(shape)) {
            world.log.position = Position { file: part.source.file, line: part.source.line, column: 1 };
            let describe = || ("what this line draws is too large or too far away".to_owned(), None);
            world.log.count(Outcome::Error);
            world.log.record(Outcome::Error, Topic::Line(world.log.position), describe);
            continue;
        }
        for mut shape in shapes {
            let mut element = Element::new(placer.place(&mut shape, &frame), shape);
            (element.owner, element.layer, element.source) = (frame.owner, frame.layer, Some(part.source));
            (element.name, element.kept) = (part.name.clone(), std::mem::take(&mut part.kept));
            merger.add(element, index)?;
        }
    }
    for (element, origins) in merger.finish() {
        let id = building.elements.add(element);
        if let Some(trace) = &mut world.trace {
            trace.origins.insert(id, origins);
        }
    }

    *building.settings_mut() = std::mem::take(&mut world.settings);
    building.settings_mut().start = world.camera.position.map(|position| {
        let eye =
            position.extend(world.altitude(world.camera.floor) + world.base(world.camera.floor) + EYE_HEIGHT);
        let mut start =
            Viewpoint::new(eye.map(tidy), Degrees((90.0 - world.camera.rotation.y).rem_euclid(360.0)));
        start.pitch = Degrees((world.camera.rotation.x + 180.0).rem_euclid(360.0) - 180.0).tidy();
        start
    });
    let numbers = ScriptNumbers {
        stations: Placer { world, building: &building, voids: &voids, cars: &cars }.station_cars(),
        cars: (1..).zip(cars).filter_map(|(number, car)| Some((number, car?))).collect(),
        wells: world
            .wells
            .iter()
            .zip(&voids)
            .map(|(well, void)| ((well.kind, well.number), void.id))
            .collect(),
    };
    kept_lines::read(&mut building, &numbers);
    if let Some(trace) = &mut world.trace {
        trace.loose = building.elements.clone();
    }
    panels::gather(&mut building);
    occupancy::estimate(&mut building, world.lobby);
    design_notes::apply(text, &mut building, &numbers.cars, &mut world.log);
    Ok(building)
}
