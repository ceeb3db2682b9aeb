//! Changes a script, imports it and compares, until it makes the building that is wanted.
//!
//! Each round mends one kind of difference, the most far-reaching first, since moving a floor or a shaft
//! takes much else along.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::additions::{self, Added};
use super::block::{self, Block};
use super::difference::Difference;
use super::draft::Draft;
use super::elements::{self, Memory};
use super::goal::Goal;
use super::inventory::Thing;
use super::numbers::Renumbering;
use super::renumbering::{Noun, renumber};
use super::rewriting::Changes;
use super::source::Source;
use super::statement::{Statement, starts_with};
use super::{Script, behaviour, notes, proof, structure};
use crate::legacy::trace::Failure;
use crate::{Diagnostic, Progress};

const MOST_ROUNDS: usize = 16;
/// A stage that has not settled after this many rounds of its own never will.
const MOST_TURNS: u8 = 4;

pub(super) struct Proved {
    pub draft: Arc<Draft>,
    pub difference: Difference,
    pub added: Added,
}

/// A failure without its numbers, which edits may change.
fn signature(draft: &Draft, failure: &Failure) -> String {
    let code = Statement::parse(&draft.trace.lines[failure.line].code).code;
    let words = code.split([' ', '(']).take(1).chain([failure.message.as_str()]);
    words.flat_map(str::chars).filter(|letter| letter.is_alphabetic()).collect()
}

struct Rounds<'a> {
    script: &'a Script,
    goal: &'a Goal<'a>,
    progress: &'a Progress,
    draft: Arc<Draft>,
    count: usize,
}

pub(super) fn run(script: &Script, goal: &Goal, progress: &Progress) -> Result<Proved, Vec<Diagnostic>> {
    let mut rounds = Rounds { script, goal, progress, draft: script.draft.clone(), count: 0 };
    let added = rounds.prepare().map_err(|fault| vec![fault])?;
    let known: BTreeSet<_> =
        script.draft.trace.failures.iter().map(|it| signature(&script.draft, it)).collect();
    let (mut memory, mut turns, mut behaviour_turns) = (Memory::default(), [0_u8; 4], 0);
    loop {
        let draft = rounds.draft.clone();
        let failures = || draft.trace.failures.iter().filter(|it| !known.contains(&signature(&draft, it)));
        let is_exported = |run| draft.line_of(run).is_some_and(|line| draft.source.is_exported(line));
        let stage = |stage: usize, turn: u8| match stage {
            0 => structure::floors(goal, &draft),
            1 => structure::wells(goal, &draft, turn == 0),
            2 => structure::cars(goal, &draft),
            // What named a well or a floor that is gone goes too.
            _ => {
                let mut changes = Changes::default();
                failures()
                    .filter_map(|it| it.run)
                    .filter(|run| !is_exported(*run))
                    .for_each(|run| changes.remove(run));
                changes
            }
        };
        let open = (0..turns.len()).filter(|&index| turns[index] < MOST_TURNS && rounds.count < MOST_ROUNDS);
        if let Some((index, changes)) =
            open.map(|index| (index, stage(index, turns[index]))).find(|(_, it)| !it.is_empty())
        {
            turns[index] += 1;
            rounds.apply(changes, Block::default()).map_err(|fault| vec![fault])?;
            continue;
        }
        if !memory.has_begun && behaviour_turns < MOST_TURNS && rounds.count < MOST_ROUNDS {
            let (changes, block) = behaviour::edit(goal, &draft);
            if !(changes.is_empty() && block.is_empty()) {
                behaviour_turns += 1;
                rounds.apply(changes, block).map_err(|fault| vec![fault])?;
                continue;
            }
        }
        let mut faults = proof::of_structure(goal, &draft);
        faults.extend(failures().take(3).map(|it| {
            Diagnostic::error(format!(
                "`{}` would fail: {}",
                draft.trace.lines[it.line].code.trim(),
                it.message
            ))
        }));
        // Later rounds may take a door away for a while, and with it what the script says about the door.
        if !faults.is_empty() && !memory.has_begun {
            return Err(faults);
        }
        let is_counted = |thing: &Thing| !goal.is_left_to_simulator(thing);
        let is_own =
            |thing: &Thing| is_counted(thing) && (goal.added.is_empty() || !draft.is_exported(thing));
        let difference = Difference::between((&goal.inventory, &is_counted), (&draft.inventory, &is_own));
        let (changes, block) = elements::edit(goal, &draft, &difference, &mut memory);
        let is_idle = changes.is_empty() && block.is_empty();
        if difference.is_empty() && is_idle && faults.is_empty() {
            return Ok(Proved { draft, difference, added });
        }
        if is_idle || rounds.count >= MOST_ROUNDS {
            return Err([proof::of_elements(goal, &draft, &difference), faults].concat());
        }
        rounds.apply(changes, block).map_err(|fault| vec![fault])?;
    }
}

impl Rounds<'_> {
    fn import(&mut self, source: Source) -> Result<(), Diagnostic> {
        self.progress.advance_to(1.0 - 0.7_f32.powi(self.count as i32))?;
        if source.bytes() != self.draft.source.bytes() {
            self.draft = Arc::new(Draft::new(
                source,
                &self.script.path,
                &self.script.options,
                &self.progress.beside(),
            )?);
        }
        Ok(())
    }

    /// Renumbers, and adds what is new but is not an element.
    fn prepare(&mut self) -> Result<Added, Diagnostic> {
        let (goal, known) = (self.goal, &self.script.names);
        let mut source = self.draft.source.clone();
        source.replace(
            &(0..source.len())
                .filter(|&index| source.is_exported(index))
                .map(|index| (index, Vec::new()))
                .collect(),
        );
        notes::write(goal, known, &mut source)?;
        renumber(&mut source, Noun::Floor, &goal.floors);
        let mut elevators = goal.elevators.clone();
        let newcomers = std::mem::take(&mut elevators.newcomers);
        renumber(&mut source, Noun::Elevator, &elevators);
        self.import(source.clone())?;
        let floors = structure::new_floors(goal, &self.draft);
        if !floors.is_empty() {
            let first = source.lines().position(|line| starts_with(Statement::parse(line).code, "<Floor"));
            source.insert(first.unwrap_or(block::end_of_code(&self.draft)), &floors);
            self.import(source.clone())?;
        }
        // Lists take in the new elevators only now, so that the draft above had no list that fails.
        renumber(&mut source, Noun::Elevator, &Renumbering::joining(newcomers));
        let added = additions::add(goal, known, &self.draft, &mut source, &self.script.path, self.progress)?;
        self.import(source).map(|()| added)
    }

    fn apply(&mut self, changes: Changes, block: Block) -> Result<(), Diagnostic> {
        let draft = self.draft.clone();
        let replacements = changes.replacements(&draft.trace, &draft.source).map_err(|line| {
            let line = &draft.trace.lines[line];
            let (code, file) =
                (line.code.trim(), draft.building.settings.source_files.get(line.file as usize));
            Diagnostic::error(match file.filter(|_| line.file > 0) {
                Some(file) => format!(
                    "`{code}` would have to change, but it is in {file}, which other scripts may include"
                ),
                None => format!("`{code}` would have to change for only some of the times that it runs"),
            })
        })?;
        let mut source = draft.source.clone();
        block::append(&draft, &mut source, &block.lines(draft.trace.last_pen));
        source.replace(&replacements);
        block::tidy(&mut source);
        self.count += 1;
        self.import(source)
    }
}
