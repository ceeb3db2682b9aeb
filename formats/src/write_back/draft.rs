//! One version of a script, with the building that it makes.

use std::collections::HashMap;
use std::path::Path;

use glam::DVec3;
use hoistway_sim::building::{Building, Shape};

use super::inventory::{Inventory, Portion, Thing};
use super::naming::Names;
use super::source::Source;
use crate::legacy::trace::{RunId, Section, Trace, TracedPart};
use crate::legacy::{self, Report};
use crate::{Diagnostic, OpenOptions, Progress, text};

pub(super) struct Draft {
    pub source: Source,
    pub building: Building,
    pub report: Report,
    pub trace: Trace,
    pub names: Names,
    pub inventory: Inventory,
    /// The runs of each command in each section.
    commands: HashMap<(Section, &'static str), Vec<RunId>>,
}

impl Draft {
    /// It imports the very bytes that would be saved.
    pub fn new(
        source: Source,
        path: &Path,
        options: &OpenOptions,
        progress: &Progress,
    ) -> Result<Self, Diagnostic> {
        let text = text::from_bytes(&source.bytes()).map_err(|error| error.in_file(path))?;
        let (building, report, trace) = legacy::import_traced(&text, path, options, progress)?;
        let names = Names::of_import(&building, &trace);
        let inventory = Inventory::of(&building, &names, |_| true);
        let mut commands = HashMap::<_, Vec<_>>::new();
        let is_setting =
            |text: &str| text.contains('=') && !text.starts_with(['W', 'w']) && !text.starts_with("Draw");
        for (id, run) in
            trace.iter().filter(|(_, run)| is_setting(&run.text) || run.command().starts_with("Create"))
        {
            commands.entry((run.section, run.command())).or_default().push(id);
        }
        Ok(Self { source, building, report, trace, names, inventory, commands })
    }

    /// The runs of a setting, or of a command that creates something, in a section.
    pub fn runs(&self, section: Section, command: &'static str) -> &[RunId] {
        self.commands.get(&(section, command)).map_or(&[], Vec::as_slice)
    }

    /// What the script drew to make a thing. A door's are those of its wall.
    pub fn parts(&self, thing: &Thing) -> Vec<&TracedPart> {
        let mut id = thing.id;
        if let (Portion::Button, Shape::Fixture(button)) = (thing.portion, &thing.element.shape) {
            let frame = if thing.deck.is_some() {
                Default::default()
            } else {
                self.building.frame(thing.element.owner)
            };
            let place = |at, level: hoistway_sim::building::Level| DVec3::from((at, level.offset().0));
            let distances = self.trace.loose.iter().filter_map(|(id, element)| match &element.shape {
                Shape::Fixture(it) if element.owner == thing.element.owner && it.role == button.role => Some(
                    (id, place(frame.to_world(it.at), it.level).distance(place(button.at, button.level))),
                ),
                _ => None,
            });
            let Some((nearest, _)) = distances.min_by(|a, b| a.1.total_cmp(&b.1)) else { return Vec::new() };
            id = nearest;
        }
        let origins = self.trace.origins.get(&id).into_iter().flatten();
        let here = origins.filter(|(floor, _)| floor.is_none() || *floor == thing.floor);
        here.map(|(_, part)| &self.trace.parts[*part]).collect()
    }

    /// The runs that made a thing.
    pub fn makers(&self, thing: &Thing) -> Vec<RunId> {
        let parts = self.parts(thing);
        let mut runs: Vec<_> = if let Portion::Door(_) = thing.portion {
            let middle = self.inventory.bounds(thing).centre();
            let doors = parts.iter().flat_map(|part| &part.cuts).filter(|cut| cut.has_door);
            let distances = doors.map(|cut| (cut.run, cut.bounds.centre().distance(middle)));
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(run, _)| run).into_iter().collect()
        } else {
            parts.iter().map(|part| part.run).collect()
        };
        runs.dedup();
        runs
    }

    /// The index in the source of the script's own line that a run comes from.
    pub fn line_of(&self, run: RunId) -> Option<usize> {
        self.trace.in_script(run).map(|run| self.trace.lines[self.trace[run].line].number as usize - 1)
    }

    /// Whether the export's writer made it. A wall of the script's own may hold a door that it made.
    pub fn is_exported(&self, thing: &Thing) -> bool {
        self.makers(thing)
            .into_iter()
            .filter_map(|run| self.line_of(run))
            .any(|line| self.source.is_exported(line))
    }

    /// Where new lines go: after the last line that runs, or before an `<End>`.
    pub fn end(&self) -> usize {
        let last = self.trace.lines.get(self.trace.last_line).filter(|line| line.file == 0);
        let stop = last.filter(|line| line.code.trim().eq_ignore_ascii_case("<End>"));
        stop.map_or(self.source.len(), |line| line.number as usize - 1)
    }
}
