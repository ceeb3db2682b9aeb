//! Walks the lines of a script: variables, includes, functions, loops, conditions and sections.

use std::collections::HashMap;
use std::path::PathBuf;

use hoistway_sim::building::SourceLine;

use super::commands;
use super::fault::{Fault, Result, quoted, require, within};
use super::limits;
use super::log::{Position, Topic};
use super::report::Outcome;
use super::script::program::{self, Program};
use super::script::section::{self, Kind, Section};
use super::script::text::{after, check_length, replace_names};
use super::script::{condition, functions, math};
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
            interpreter.report(fault)?;
        }
        interpreter.world.pen.end_line();
    }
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
        self.spend(1, text.len())?;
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

    /// Runs the tags that no `If` can guard, and says whether this was one.
    fn tag(&mut self, line: &str) -> Result<bool> {
        let inside = line[1..].split('>').next().unwrap_or_default();
        if let Some((kind, numbers)) = section::opening(line) {
            self.open(kind, numbers, line)?;
        } else if let Some(path) = after(inside, "Include") {
            self.include(path.trim())?;
        } else if let Some(name) = after(inside, "Function") {
            self.define(name.trim())?;
        } else if inside.eq_ignore_ascii_case("EndFunction")
            && let Some(call) = self.calls.pop()
        {
            self.next = Some(call.caller);
            self.resumed = Some((call.remainder, call.repeats));
        } else if inside.eq_ignore_ascii_case("End") {
            self.next = None;
        } else {
            return Ok(inside.eq_ignore_ascii_case("Break"));
        }
        Ok(true)
    }

    /// Where the original gives up on a bad tag, this reports it and does what was surely meant.
    fn open(&mut self, kind: Kind, numbers: Result<(i32, i32)>, line: &str) -> Result {
        let mut complaint = Ok(());
        let depth = usize::from(kind.parent().is_some());
        if kind.parent().is_some() && self.sections.first().map(|open| open.kind) != kind.parent() {
            let parent = kind.parent().map_or("", Kind::name);
            return Err(Fault::new(format!("<{}> belongs inside <{parent}>", kind.name())));
        }
        if let Some(open) = self.sections.get(depth) {
            let (name, opened) = (open.kind.name(), open.opened.line);
            let fault = Fault::new(format!("the <{name}> section from line {opened} is still open"));
            complaint = Err(fault.with_hint(format!("close it with <End{name}>")));
            self.sections.truncate(depth);
        } else if !line.ends_with('>') && !matches!(kind, Kind::Globals | Kind::Textures | Kind::Buildings) {
            complaint = Err(Fault::new("Skyscraper takes nothing after a numbered tag, not even a comment"));
        }
        let outer = self.sections.first().map_or(0, |outer| outer.passes.current);
        let entered = numbers.and_then(|(first, last)| {
            if kind == Kind::Floor {
                World::require_floor_number(first).and(World::require_floor_number(last))?;
            }
            self.world.enter(kind.numbered(first, outer))?;
            // Only floors can descend; any other such range runs once.
            let passes =
                Loop::new(self.current, (first, if kind == Kind::Floor { last } else { last.max(first) }))?;
            Ok(OpenSection { kind, passes, is_range: first != last, opened: self.world.log.position })
        });
        match entered {
            Ok(open) => self.sections.push(open),
            Err(fault) => return self.skip_past(&format!("<End{}", kind.name())).and(Err(fault)),
        }
        complaint
    }

    /// Goes on after the next line that starts so, and gives the lines passed.
    fn skip_past(&mut self, tag: &str) -> Result<Vec<usize>> {
        let is_end = |index: usize| after(&self.program.lines[index].text, tag).is_some();
        let passed: Vec<_> =
            self.program.following(self.current).take_while(|&index| !is_end(index)).collect();
        self.next = self.program.following(passed.last().copied().unwrap_or(self.current)).nth(1);
        self.spend(passed.len(), 0).map(|()| passed)
    }

    /// Ends a pass of the innermost section.
    fn close(&mut self) -> Result {
        let Some(open) = self.sections.last_mut() else { return Ok(()) };
        if !open.passes.advance() {
            self.sections.pop();
            return Ok(());
        }
        let start = open.passes.start;
        if let Err(fault) = self.world.enter(self.section()) {
            self.sections.pop();
            return Err(fault);
        }
        self.next = self.program.lines[start].next;
        Ok(())
    }

    fn include(&mut self, name: &str) -> Result {
        let here = self.program.lines[self.current].position.file;
        let is_standard = name.to_ascii_lowercase().ends_with("elevator_doors.txt");
        let (path, text) = match self.world.files.find(name) {
            Some(path) => {
                let unreadable =
                    |why: Diagnostic| Fault::new(format!("cannot include {}: {}", quoted(name), why.message));
                let text = program::read(&path).map_err(unreadable)?;
                (path, text)
            }
            None if is_standard => {
                let message = "the standard door functions were not found, so Hoistway's own stand in";
                self.world.log.say(Outcome::Approximated, message);
                (PathBuf::from(name), program::DOOR_FUNCTIONS.to_owned())
            }
            None => {
                let fault = Fault::new(format!("the include {} was not found", quoted(name)));
                return Err(fault.with_hint("only the Skyscraper folder and the script's own are searched"));
            }
        };
        self.world.store(text.len())?;
        let chain: Vec<_> =
            std::iter::successors(Some(here), |&file| self.includers[file as usize]).collect();
        let is_this = |&file: &u32| {
            if file == 0 {
                self.world.files.is_script(&path)
            } else {
                self.world.log.files[file as usize] == path
            }
        };
        require(!chain.iter().any(is_this), || format!("{} includes itself", quoted(name)))?;
        within(chain.len(), limits::INCLUDE_DEPTH, "includes within includes")?;
        within(self.includers.len(), limits::INCLUDES, "includes")?;
        self.program.splice(self.current, &text, self.includers.len() as u32)?;
        self.next = self.program.lines[self.current].next;
        self.includers.push(Some(here));
        self.world.log.files.push(path);
        self.world.settings.source_files.push(name.to_owned());
        Ok(())
    }

    fn define(&mut self, name: &str) -> Result {
        let body = self.skip_past("<EndFunction>")?;
        let reached_the_end =
            self.program.following(body.last().copied().unwrap_or(self.current)).next().is_none();
        require(!reached_the_end, || format!("the function {} has no <EndFunction>", quoted(name)))?;
        require(!name.is_empty(), || "a function needs a name".into())?;
        self.spend(0, self.functions.len())?;
        if name == "runloop" {
            let lines: Vec<_> = body.iter().map(|&index| &*self.program.lines[index].text).collect();
            self.world.keep_runloop(&lines)?;
        } else if self.functions.iter().any(|(defined, _)| defined.strip_suffix('(') == Some(name)) {
            self.world.log.say(
                Outcome::Ignored,
                format!("the function {} is defined again; the first one counts", quoted(name)),
            );
        } else {
            self.functions.push((format!("{name}("), self.current));
        }
        require(self.sections.is_empty(), || "Skyscraper takes no function inside a section".into())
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
            Some(assignment) => self.set(assignment),
            None if matches!(section, Section::Floor(_)) && after(&line, "Exit").is_some() => {
                self.close().map(|()| true)
            }
            None => commands::run(&line, section, self.world).map(|()| !repeats),
        };
        if repeats && changed != Ok(true) {
            self.next = self.program.lines[self.current].next;
            changed?;
            return Err(Fault::new("this While never ends, because its command changes no variable"));
        }
        changed.map(drop)
    }

    /// Runs the tags that start or end a pass, and says whether this was one.
    fn loop_tag(&mut self, line: &str) -> Result<bool> {
        if let Some(rest) = after(line, "<For ") {
            let inside = rest.split('>').next().unwrap_or_default().trim();
            let (name, bounds) = inside.split_once(' ').unwrap_or((inside, ""));
            let passes = require(!self.variables.contains_key(name), || {
                format!("the variable {} is in use", quoted(name))
            })
            .and_then(|()| Loop::new(self.current, section::range(bounds)?));
            let passes = passes.or_else(|fault| self.skip_past("<EndFor>").and(Err(fault)))?;
            within(self.loops.len() + 1, limits::NESTING, "loops within loops")?;
            self.variables.insert(name.to_owned(), passes.current.to_string());
            self.loops.push((name.to_owned(), passes));
        } else if after(line, "<EndFor>").is_some()
            && let Some((name, mut passes)) = self.loops.pop()
        {
            if passes.advance() {
                self.variables.insert(name.clone(), passes.current.to_string());
                self.next = self.program.lines[passes.start].next;
                self.loops.push((name, passes));
            } else {
                self.variables.remove(&name);
            }
        } else {
            // Either form closes a range, but only the singular closes a single section.
            let ending = after(line, "<End").and_then(Kind::starting).zip(self.sections.last());
            if !ending.is_some_and(|((kind, rest), open)| {
                kind == open.kind && (open.is_range || rest.starts_with('>'))
            }) {
                return Ok(false);
            }
            self.close()?;
        }
        Ok(true)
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
        self.calls.push(Invocation { caller: self.current, parameters, remainder, repeats });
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
