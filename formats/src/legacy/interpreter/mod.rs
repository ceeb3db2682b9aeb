//! Walks the lines of a script: variables, conditions, calls and commands.

mod slips;
mod tags;
mod tracing;

use std::collections::HashMap;

use hoistway_sim::building::SourceLine;

use super::commands;
use super::fault::{Fault, Result, quoted, require, within};
use super::limits;
use super::log::{Position, Topic};
use super::report::Outcome;
use super::script::program::Program;
use super::script::section::{Kind, Section};
use super::script::text::{after, check_length, replace_names};
use super::script::{condition, functions, math};
use super::trace::{RunId, RunKind};
use super::world::World;
use crate::{Diagnostic, Progress};

const RESERVED: &[&str] = &[
    "base",
    "floor",
    "height",
    "interfloorheight",
    "fullheight",
    "elevator",
    "minx",
    "maxx",
    "minz",
    "maxz",
    "number",
    "floorname",
    "floortype",
    "floorid",
    "description",
];

/// Counts from one number to another, running the lines after `start` for each.
struct Loop {
    start: usize,
    current: i32,
    last: i32,
}

impl Loop {
    fn new(start: usize, (current, last): (i32, i32)) -> Result<Self> {
        within(current.abs_diff(last) as usize, limits::STEPS, "passes of a loop")?;
        Ok(Self { start, current, last })
    }

    /// Moves on to the next number, unless that was the last.
    fn advance(&mut self) -> bool {
        let step = (self.last - self.current).signum();
        self.current += step;
        step != 0
    }
}

struct OpenSection {
    kind: Kind,
    passes: Loop,
    is_range: bool,
    opened: Position,
}

struct Invocation {
    caller: usize,
    run: RunId,
    parameters: Vec<String>,
    /// The calling line without the call, which runs on return.
    remainder: String,
    /// Whether a `While` runs the calling line again.
    repeats: bool,
}

pub(super) struct Interpreter<'a> {
    world: &'a mut World,
    program: Program,
    /// For each file, the one that includes it.
    includers: Vec<Option<u32>>,
    /// The line being run, and the one to run after it.
    current: usize,
    next: Option<usize>,
    /// Runs in place of the next line's own text, and says whether that line then runs again.
    resumed: Option<(String, bool)>,
    variables: HashMap<String, String>,
    /// In the order of their definitions, which is the order they are looked for.
    functions: Vec<(String, usize)>,
    calls: Vec<Invocation>,
    loops: Vec<(String, Loop)>,
    sections: Vec<OpenSection>,
    steps: usize,
    bytes_run: usize,
    seed: u32,
}

/// Runs a script, whose path the world's log already has.
pub(super) fn run(text: &str, world: &mut World, progress: &Progress) -> std::result::Result<(), Diagnostic> {
    let mut program = Program::default();
    let next = program
        .add(text, 0, None)
        .map_err(|fault| world.log.diagnostic(Outcome::Error, fault.message, None))?;
    let own_lines = program.lines.len();
    let mut interpreter = Interpreter {
        world,
        program,
        includers: vec![None],
        current: 0,
        next,
        resumed: None,
        variables: HashMap::new(),
        functions: Vec::new(),
        calls: Vec::new(),
        loops: Vec::new(),
        sections: Vec::new(),
        steps: 0,
        bytes_run: 0,
        seed: 1,
    };
    let mut furthest = 0;
    while let Some(index) = interpreter.next {
        if index < own_lines {
            furthest = furthest.max(index);
        }
        progress.advance_to(0.7 * furthest as f32 / own_lines as f32)?;
        if let Err(fault) = interpreter.step(index) {
            interpreter.trace_failure(&fault);
            interpreter.report(fault)?;
        }
        interpreter.world.draw_state.end_line();
    }
    interpreter.finish_trace();
    slips::report(&interpreter.program, &mut interpreter.world.log);
    Ok(())
}

impl Interpreter<'_> {
    fn step(&mut self, index: usize) -> Result {
        let line = self.program.lines[index].clone();
        (self.current, self.next) = (index, line.next);
        // What a library's function makes is traced to the line that called it.
        let caller = self
            .calls
            .iter()
            .map(|call| self.program.lines[call.caller].position)
            .find(|at| at.file != line.position.file);
        let origin = caller.unwrap_or(line.position);
        self.world.source = SourceLine::new(origin.line);
        self.world.source.file = origin.file;
        self.world.log.position = origin;

        let (mut text, repeats) = self.resumed.take().unwrap_or_else(|| (line.text.to_string(), false));
        if repeats {
            self.next = Some(index);
        }
        self.spend(1, text.len() / 4)?;
        check_length(&text)?;
        self.replace_variables(&mut text)?;
        if text.starts_with('<') && self.tag(&text)? {
            return Ok(());
        }
        self.statement(text)
    }

    fn spend(&mut self, steps: usize, bytes: usize) -> Result {
        self.steps += steps;
        self.bytes_run += bytes;
        within(self.steps, limits::STEPS, "lines run")
            .and(within(self.bytes_run, limits::BYTES_RUN, "bytes run"))
            .map_err(|fault| fault.with_hint("is there a loop that never ends?"))
    }

    /// Notes a line's failure, and gives it back if the import cannot go on.
    fn report(&mut self, fault: Fault) -> std::result::Result<(), Diagnostic> {
        let (line, log) = (&self.program.lines[self.current], &mut self.world.log);
        let topic = Topic::Line(line.position);
        if let Some(index) = fault.argument.filter(|_| log.position == line.position) {
            let comma = index.checked_sub(1).and_then(|commas| line.text.match_indices(',').nth(commas));
            let before = comma
                .map(|(at, _)| at)
                .or(line.text.find('='))
                .or(line.text.find(' '))
                .map_or(0, |at| at + 1);
            let start = line.text.len() - line.text[before..].trim_start().len();
            log.position.column += line.text[..start].chars().count() as u32;
        }
        if fault.fatal {
            return Err(log.diagnostic(Outcome::Error, fault.message, fault.hint));
        }
        log.count(Outcome::Error);
        log.record(Outcome::Error, topic, || (fault.message, fault.hint));
        Ok(())
    }

    fn section(&self) -> Section {
        let outer = self.sections.first().map_or(0, |outer| outer.passes.current);
        self.sections.last().map_or(Section::Outside, |open| open.kind.numbered(open.passes.current, outer))
    }

    fn replace_variables(&mut self, line: &mut String) -> Result {
        if let Some(call) = self.calls.last() {
            replace_names(line, |name| {
                let number: usize = name.strip_prefix("param")?.parse().ok()?;
                Some(call.parameters.get(number.wrapping_sub(1)).cloned().unwrap_or_default())
            })?;
        }
        let (mut from, mut replaced) = (0, 0);
        while let Some(open) = line[from..].find('%').map(|at| from + at)
            && let Some(close) = line[open + 1..].find('%').map(|at| open + 1 + at)
        {
            from = close + 1;
            if let Some(value) = self.variables.get(&line[open + 1..close]) {
                replaced += 1;
                require(replaced < 1000, || {
                    format!("the variable {} holds itself", quoted(&line[open + 1..close]))
                })?;
                line.replace_range(open..=close, value);
                check_length(line)?;
                from = open;
                self.spend(0, line.len() / 16 + 8)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, mut line: String) -> Result {
        let section = self.section();
        let mut repeats = false;
        loop {
            self.spend(0, line.len())?;
            commands::look_up_values(&mut line, section, self.world)?;
            let is_while = after(&line, "While").is_some();
            if !is_while && after(&line, "If").is_none() {
                break;
            }
            let Some((test, rest)) = line.split_once('[').and_then(|(_, rest)| rest.split_once(']')) else {
                break;
            };
            if !condition::holds(test)? {
                return Ok(());
            }
            repeats |= is_while && self.calls.is_empty();
            line = rest.trim().to_owned();
        }
        self.spend(0, math::cost(&line))?;
        if line.trim().is_empty() || (line.starts_with('<') && self.loop_tag(&line)?) {
            return Ok(());
        }
        if line.contains('(') && !commands::takes_literal_text(&line, section) {
            self.spend(0, line.len() * (2 + line.matches('(').count() / 8 + self.functions.len() / 8))?;
            functions::expand(&mut line, &mut self.seed)?;
            if self.call(&line, repeats)? {
                return Ok(());
            }
            commands::look_up_points(&mut line, section, self.world)?;
        }
        if repeats {
            self.next = Some(self.current);
        }
        let changed = match after(&line, "Set ") {
            Some(assignment) => {
                self.trace(&line, || RunKind::Set);
                self.set(assignment)
            }
            None if matches!(section, Section::Floor(_)) && after(&line, "Exit").is_some() => {
                self.close().map(|()| true)
            }
            None => {
                self.trace(&line, || {
                    commands::name_of(&line, section).map_or(RunKind::Ignored, RunKind::Command)
                });
                commands::run(&line, section, self.world).map(|()| !repeats)
            }
        };
        if repeats && changed != Ok(true) {
            self.next = self.program.lines[self.current].next;
            changed?;
            return Err(Fault::new("this While never ends, because its command changes no variable"));
        }
        changed.map(drop)
    }

    /// Calls the first function that is named anywhere in the line, and says whether there was one.
    fn call(&mut self, line: &str, repeats: bool) -> Result<bool> {
        let called = self
            .functions
            .iter()
            .find_map(|(name, body)| Some((line.find(name.as_str())?, name.len(), *body)));
        let Some((start, length, body)) = called else { return Ok(false) };
        let (inside, rest) =
            line[start + length..].rsplit_once(')').ok_or_else(|| Fault::new("a `(` is never closed"))?;
        let parameters = inside.split(',').map(|parameter| math::calc(parameter.trim()).map(String::from));
        let parameters = parameters.collect::<Result<_>>()?;
        within(self.calls.len() + 1, limits::NESTING, "calls within calls")
            .map_err(|fault| fault.with_hint("does a function call itself without end?"))?;
        let remainder = format!("{}{rest}", &line[..start]);
        self.trace(line, || RunKind::Call);
        self.calls.push(Invocation {
            caller: self.current,
            run: self.world.run,
            parameters,
            remainder,
            repeats,
        });
        self.next = self.program.lines[body].next;
        Ok(true)
    }

    /// Sets a variable, and says whether that changed it.
    fn set(&mut self, assignment: &str) -> Result<bool> {
        let (name, value) = assignment.split_once('=').ok_or_else(|| Fault::new("Set needs an `=`"))?;
        let (name, value) = (name.trim(), math::calc(value.trim())?);
        require(!RESERVED.contains(&name) && !name.starts_with("param"), || {
            format!("{} is a built-in variable, and cannot be set", quoted(name))
        })?;
        let old = self.variables.get(name);
        if old.is_some_and(|old| *old == value) {
            return Ok(false);
        }
        self.world
            .store(old.map_or(name.len() + value.len() + 100, |old| value.len().saturating_sub(old.len())))?;
        self.variables.insert(name.to_owned(), value.into_owned());
        Ok(true)
    }
}
