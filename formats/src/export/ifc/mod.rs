//! IFC 4, for BIM tools.

mod definitions;
mod elements;
mod elevators;
mod furniture;
mod openings;
mod project;
mod quantities;
mod step;

use hoistway_sim::building::Building;
use hoistway_sim::geometry::Scene;

use self::elements::ElementWriter;
use self::project::Project;
use super::output::Output;
use crate::{Diagnostic, Progress};

pub(super) fn write(building: &Building, progress: &Progress) -> Result<Output, Diagnostic> {
    let mut output = Output::default();
    let (scene, mut project) = (Scene::of(building), Project::new(building));
    let mut elements = ElementWriter::new(&mut project, &mut output.notes);
    for (index, piece) in
        scene.pieces().iter().enumerate().filter(|(_, piece)| !piece.element.owner.travels())
    {
        progress.advance_to(0.9 * index as f32 / scene.pieces().len() as f32)?;
        piece.variants.iter().for_each(|variant| elements.write(piece, variant));
    }
    building.wells.iter().for_each(|(id, well)| elevators::well(&mut project, id, well));
    building.cars.iter().for_each(|(id, car)| elevators::car(&mut project, id, car));
    output
        .notes
        .remark("IFC carries finishes as colours and cabs as boxes, and no buttons, indicators or signs");
    if building.settings.model.is_some() {
        output.notes.remark(
            "imported things keep their ids, but not the properties and types that their model gave them",
        );
    }
    output.bytes = project.finish().into_bytes();
    Ok(output)
}
