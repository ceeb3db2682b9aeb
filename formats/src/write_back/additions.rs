//! Adds the textures, wells and cars that a script has no lines for.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use hoistway_sim::building::{
    Building, CarId, Finish, Fixture, FloorNumber, Look, Object, Repeat, Role, Shape,
};
use hoistway_sim::units::Metres;

use super::block::pen_lines;
use super::draft::Draft;
use super::goal::Goal;
use super::naming::Names;
use super::source::Source;
use super::statement::{Statement, starts_with};
use crate::export::script::fragments::{self, Fragment, Host};
use crate::legacy::trace::Pen;
use crate::{Diagnostic, Progress};

const OPENING: &str = "# ---- Shafts and elevators added in Hoistway ----";
const CLOSING: &str = "# ---- End of the shafts and elevators added in Hoistway ----";

#[derive(Default)]
pub(super) struct Added {
    /// The images, by the paths that the script gives them.
    pub files: Vec<(String, Vec<u8>)>,
    pub notes: Vec<Diagnostic>,
}

fn host<'a>(goal: &Goal, known: &Names, draft: &Draft, script: &'a Path) -> Host<'a> {
    let materials = goal.names.textures.iter().map(|(id, name)| (Look::Material(*id), name.clone()));
    let stocks =
        goal.inventory.stocks.iter().map(|stock| (Look::Stock(*stock), fragments::stock_name(*stock)));
    // A name that is used but never loaded is the script's all the same.
    let textures: HashSet<_> =
        draft.names.textures.values().chain(known.textures.values()).cloned().collect();
    let is_added = |car: &CarId| goal.added.contains(&Object::Car(*car));
    let banks: Vec<_> = goal
        .building
        .car_groups()
        .into_iter()
        .map(|(_, cars)| cars)
        .filter(|cars| cars.iter().any(is_added))
        .collect();
    let mut controllers = vec![Vec::new(); draft.trace.controllers.len()];
    for bank in banks {
        let old: BTreeSet<_> = bank
            .iter()
            .filter(|car| !is_added(car))
            .filter_map(|car| goal.names.elevators.get(car))
            .collect();
        match draft
            .trace
            .controllers
            .iter()
            .position(|it| !old.is_empty() && it.iter().collect::<BTreeSet<_>>() == old)
        {
            Some(index) => controllers[index] = bank,
            None => controllers.push(bank),
        }
    }
    Host {
        script,
        looks: materials.chain(stocks).collect(),
        textures,
        elevators: goal.names.elevators.iter().map(|(id, number)| (*id, *number as usize)).collect(),
        wells: goal.names.wells.iter().map(|(id, (_, number))| (*id, *number as usize)).collect(),
        controllers,
        own_controllers: draft.trace.controllers.len(),
        stations: draft.trace.stations,
        bases: draft
            .trace
            .floors
            .iter()
            .map(|(number, floor)| (FloorNumber(*number), Metres(floor.base)))
            .collect(),
        labels: goal.inventory.labels.clone(),
    }
}

/// A copied switch must not share its actions' names with the original, which would then work both cars.
fn rename_actions(fixture: &mut Fixture, ending: usize) {
    if let Role::Control(positions) = &mut fixture.role {
        positions
            .iter_mut()
            .filter(|it| !it.name.is_empty())
            .for_each(|it| it.name += &format!("Copy{ending}"));
    }
    fixture
        .panel
        .iter_mut()
        .flat_map(|panel| &mut panel.controls)
        .for_each(|control| rename_actions(control, ending));
}

/// The elements of the new wells and cars, as the export's writer needs them.
fn for_export(goal: &Goal, draft: &Draft) -> Building {
    let mut building = goal.building.clone();
    building
        .elements
        .retain(|_, element| element.owner.object().is_some_and(|owner| goal.added.contains(&owner)));
    building.elements.update_all(|_, element| {
        if let Shape::Fixture(fixture) = &mut element.shape {
            rename_actions(fixture, goal.building.cars.len());
        }
        // The writer takes it that no texture multiplies its repeats, as an author's may.
        element.shape.for_each_finish(|finish| {
            let multiplier = draft
                .trace
                .multipliers
                .get(&goal.names.texture(finish.look()))
                .filter(|it| it.abs().min_element() > 0.0);
            if let (Finish::Mapped(_, mapping), Some(multiplier)) = (finish, multiplier) {
                for (repeat, by) in
                    [&mut mapping.across, &mut mapping.down].into_iter().zip(multiplier.to_array())
                {
                    if let Repeat::Times(count) | Repeat::PerMetre(count) = repeat {
                        *count /= by as f32;
                    }
                }
            }
        });
    });
    building
}

/// `source` has the lines of the draft. The new elevators go after the script's own, and all else at its end.
pub(super) fn add(
    goal: &Goal,
    known: &Names,
    draft: &Draft,
    source: &mut Source,
    script: &Path,
    progress: &Progress,
) -> Result<Added, Diagnostic> {
    let host = host(goal, known, draft, script);
    if goal.added.is_empty()
        && host.labels.is_empty()
        && host.looks.iter().all(|(_, name)| host.textures.contains(name))
    {
        return Ok(Added::default());
    }
    let building = for_export(goal, draft);
    let own_textures =
        fragments::additions(&building, self::host(goal, known, draft, script), &BTreeSet::new(), progress)?
            .textures
            .len();
    let Fragment { mut textures, parts, fittings, files, notes } =
        fragments::additions(&building, host, &goal.added, progress)?;
    let mut insert = |index: usize, lines: &[String], is_exported: bool| {
        source.insert(index, lines);
        source.mark_exported(index..index + lines.len(), is_exported);
    };
    if !goal.added.is_empty() {
        let marked = |lines: Vec<String>, pen: Pen| {
            // The pen that these lines leave is not known, so every setting is given again.
            let unknown = Pen {
                wall_shift: pen.wall_shift - 0.5_f64.copysign(pen.wall_shift),
                slab_shift: pen.slab_shift - 0.5_f64.copysign(pen.slab_shift),
                slots: pen.slots.map(|it| !it),
                autosize: pen.autosize.map(|it| !it),
            };
            let plain = Pen { wall_shift: 0.0, slab_shift: -0.5, ..pen };
            [
                vec![String::new(), OPENING.into()],
                pen_lines(pen, plain),
                lines,
                pen_lines(unknown, pen),
                vec![CLOSING.into()],
            ]
            .concat()
        };
        let end = super::block::end_of_code(draft);
        let after = after_elevators(draft).filter(|(index, _)| *index < end);
        insert(
            end,
            &marked(
                if after.is_some() { fittings } else { [parts.clone(), fittings].concat() },
                draft.trace.last_pen,
            ),
            true,
        );
        after.into_iter().for_each(|(index, pen)| insert(index, &marked(parts.clone(), pen), true));
    }
    let closing = draft
        .source
        .lines()
        .enumerate()
        .filter(|(_, line)| starts_with(Statement::parse(line).code, "<EndTextures"));
    let first_use = draft.trace.parts.first().and_then(|part| draft.line_of(part.run)).unwrap_or(usize::MAX);
    let index = closing.map(|(index, _)| index).rfind(|index| *index < first_use).unwrap_or_else(|| {
        insert(0, &["<Textures>".into(), "<EndTextures>".into()], false);
        1
    });
    let indent = Statement::parse(draft.source.line(index.saturating_sub(1))).indent;
    textures.iter_mut().for_each(|line| line.insert_str(0, if indent.is_empty() { "    " } else { indent }));
    insert(index, &textures[own_textures..], true);
    insert(index, &textures[..own_textures], false);
    Ok(Added { files, notes })
}

/// The index of the line after the section that creates the last elevator, and the pen there.
fn after_elevators(draft: &Draft) -> Option<(usize, Pen)> {
    let (last, _) = draft.trace.iter().rfind(|(_, run)| run.command() == "CreateElevator")?;
    let is_closing =
        |index: &usize| starts_with(Statement::parse(draft.source.line(*index)).code, "<EndElevator");
    let index = (draft.line_of(last)?..draft.source.len()).find(is_closing)? + 1;
    let next = draft
        .trace
        .iter()
        .skip(last.0)
        .find(|(run, _)| draft.line_of(*run).is_some_and(|line| line >= index));
    Some((index, next.map_or(draft.trace.last_pen, |(_, run)| run.pen)))
}
