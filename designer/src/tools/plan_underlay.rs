//! The DXF or PDF under a floor: reading it, laying it there, and making walls from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;
use hoistway_formats::plans::{self, Layer, Plan};
use hoistway_formats::{Diagnostic, Progress};
use hoistway_sim::building::{
    AssetPath, Building, Element, FloorNumber, Object, Placement, PlanUnderlay, Shape,
};
use hoistway_sim::edit::{Refusal, elements};
use hoistway_sim::geometry::polygon;
use hoistway_sim::units::Metres;

use super::making::new_floors;
use crate::editor::{Editor, Tab, chosen_asset};
use crate::job::Job;
use crate::measure::{counted, left_out_of};

pub type Segment = (DVec2, DVec2);

/// The current floor's plan, read in the background and kept in place.
#[derive(Default)]
pub struct TracedPlan {
    /// The file and page that `reading` or `plan` is of.
    source: Option<(AssetPath, u32)>,
    reading: Option<Job<Result<Plan, Diagnostic>>>,
    pub(super) plan: Option<Arc<Plan>>,
    /// What `segments` were made for.
    placed_as: Option<PlanUnderlay>,
    /// Those that show, in the building's coordinates.
    pub segments: Arc<[Segment]>,
    pub bounds: Option<(DVec2, DVec2)>,
}

impl TracedPlan {
    pub fn update(&mut self, editor: &mut Editor) {
        let underlay = on_floor(editor.building(), editor.floor()).cloned();
        if let Some(source) = underlay.as_ref().map(|it| (it.file.clone(), it.page))
            && self.source.as_ref() != Some(&source)
        {
            let (path, page) = (PathBuf::from(source.0.as_str()), source.1);
            let reading = Some(editor.workers.spawn(move |progress| Plan::read(&path, page, progress)));
            *self = Self { source: Some(source), reading, ..Self::default() };
        }
        match Job::finish(&mut self.reading).map(Result::flatten) {
            Some(Ok(plan)) => (self.plan, self.placed_as) = (Some(Arc::new(plan)), None),
            Some(Err(why)) => editor.log.warn(why),
            None => {}
        }
        if self.placed_as != underlay {
            let placed = self.plan.iter().zip(&underlay).flat_map(|(plan, underlay)| {
                let shown = plan.layers.iter().filter(|layer| !underlay.hidden_layers.contains(&layer.name));
                shown.flat_map(|layer| layer.placed(underlay))
            });
            self.segments = placed.collect();
            self.bounds = polygon::bounds(self.segments.iter().flat_map(|&(from, to)| [from, to]));
            self.placed_as = underlay;
        }
    }
}

fn index_on(building: &Building, floor: FloorNumber) -> Option<usize> {
    building.settings.plans.iter().rposition(|plan| plan.floors.contains(floor))
}

/// The last one laid under a floor, which is the one that shows.
pub(super) fn on_floor(building: &Building, floor: FloorNumber) -> Option<&PlanUnderlay> {
    building.settings.plans.get(index_on(building, floor)?)
}

pub(super) fn on_floor_mut(building: &mut Building, floor: FloorNumber) -> Option<&mut PlanUnderlay> {
    index_on(building, floor).map(|index| &mut building.settings_mut().plans[index])
}

pub(super) fn remove(building: &mut Building, floor: FloorNumber) {
    index_on(building, floor).map(|index| building.settings_mut().plans.remove(index));
}

/// Reads a DXF or a PDF, and lays it under the current floor.
pub fn add_plan(path: PathBuf, editor: &mut Editor) {
    editor.run_task(
        "Reading the plan",
        move |progress| read(&path, progress),
        |(file, plan), editor| {
            let (scale, building) = (plan.suggested_scale(), editor.committed());
            let (low, high) = plan.bounds().unwrap_or_default();
            let mut underlay =
                PlanUnderlay::new(file, new_floors(building, editor.floor(), editor.scope()), scale.metres);
            underlay.hidden_layers =
                plan.layers.iter().filter(|it| it.is_hidden).map(|it| it.name.clone()).collect();
            // A drawing mostly shares its coordinates with the model that it was cut from.
            let middle = low.midpoint(high) * scale.metres;
            let shared = building.settings.model.as_ref().map(|model| model.origin.truncate());
            underlay.origin = -shared
                .filter(|origin| plan.pages == 0 && origin.distance(middle) < 200.0)
                .unwrap_or(middle.round());
            let add = |building: &mut Building| {
                building.settings_mut().plans.push(underlay);
                Ok(())
            };
            if editor.edit("Add underlay", add).is_some() {
                let [width, depth] =
                    (high - low).to_array().map(|side| editor.units.length(Metres(side * scale.metres)));
                let stated = plan
                    .stated_scale
                    .filter(|stated| *stated != scale)
                    .map(|it| format!(", though it says {}", it.name));
                let (stated, left_out) = (stated.unwrap_or_default(), left_out_of(&plan).unwrap_or_default());
                editor.log.note(format!(
                    "The plan is {width} × {depth} when read as {}{stated}. {left_out}",
                    scale.name
                ));
                editor.show_tab(Tab::Plan);
            }
        },
    );
}

fn read(path: &Path, progress: &Progress) -> Result<(AssetPath, Plan), Diagnostic> {
    let plan = Plan::read(path, 1, progress)?;
    if plan.bounds().is_none() && plan.pages <= 1 {
        let hint = if plan.pages == 0 {
            "only model space is read"
        } else {
            "if it is a scan, save it as a PNG and use that"
        };
        return Err(Diagnostic::error("it has no lines").with_hint(hint).in_file(path));
    }
    Ok((chosen_asset(path)?, plan))
}

pub(super) fn make_walls(layer: &Layer, underlay: &PlanUnderlay, editor: &mut Editor) {
    let segments: Vec<_> = layer.placed(underlay).collect();
    let floors = new_floors(editor.committed(), editor.floor(), editor.scope());
    editor.run_task(
        "Making walls",
        move |_| plans::walls(&segments),
        move |walls, editor| {
            let doorways = counted(walls.iter().map(|wall| wall.openings.len()).sum(), "doorway");
            let made = editor.edit("Make walls from a layer", |building| {
                let add = |wall| {
                    elements::add_element(
                        building,
                        Element::new(Placement::Floors(floors.clone()), Shape::Wall(wall)),
                    )
                };
                walls
                    .into_iter()
                    .map(add)
                    .map(|id| id.map(Object::Element))
                    .collect::<Result<Vec<_>, Refusal>>()
            });
            if let Some(made) = made {
                editor.log.note(format!(
                    "Made {} with {doorways}. Single and curved lines are left alone",
                    counted(made.len(), "wall")
                ));
            }
        },
    );
}
