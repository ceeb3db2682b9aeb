//! Binary glTF, for Blender and game engines.

mod animation;
mod batches;
mod document;
mod materials;
mod nodes;

use hoistway_sim::building::Building;
use hoistway_sim::geometry::Scene;

use self::document::Document;
use super::options::Options;
use super::output::Output;
use crate::{Diagnostic, Progress};

pub(super) fn write(
    building: &Building,
    options: &Options,
    progress: &Progress,
) -> Result<Output, Diagnostic> {
    let mut output = Output::default();
    let (batches, materials) = batches::collect(&Scene::of(building), &mut output.notes);
    progress.advance_to(0.4)?;
    let mut document = Document::default();
    let moving = nodes::write(&mut document, building, &batches);
    if let Some(length) = options.animation {
        let mut scenario = options.scenario(building);
        scenario.duration = scenario.duration.max(length);
        if animation::record(&mut document, building, &moving, &scenario, length, progress)? {
            output
                .notes
                .remark("the animation moves cars and doors; people, lamps and indicators are not in it");
        } else {
            output.notes.warn("there is no animation, because nobody uses an elevator");
        }
    }
    materials.write(&mut document);
    output
        .notes
        .remark("glTF carries how the building looks, not its rooms, populations or elevator settings");
    output.bytes = document.into_glb()?;
    Ok(output)
}
