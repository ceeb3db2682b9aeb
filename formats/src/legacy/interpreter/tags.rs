//! The tags: sections, includes, function definitions and loops.

use std::path::PathBuf;

use super::{Interpreter, Loop, OpenSection};
use crate::Diagnostic;
use crate::legacy::fault::{Fault, Result, quoted, require, within};
use crate::legacy::limits;
use crate::legacy::report::Outcome;
use crate::legacy::script::program;
use crate::legacy::script::section::{self, Kind};
use crate::legacy::script::text::after;
use crate::legacy::world::World;

impl Interpreter<'_> {
    /// Runs the tags that no `If` can guard, and says whether this was one.
    pub(super) fn tag(&mut self, line: &str) -> Result<bool> {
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
        } else if !line.ends_with('>') && kind.is_numbered() {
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

    /// Skips past the next line that starts with `tag`, and gives the lines skipped.
    fn skip_past(&mut self, tag: &str) -> Result<Vec<usize>> {
        let is_end = |index: usize| after(&self.program.lines[index].text, tag).is_some();
        let passed: Vec<_> =
            self.program.following(self.current).take_while(|&index| !is_end(index)).collect();
        self.next = self.program.following(passed.last().copied().unwrap_or(self.current)).nth(1);
        self.spend(passed.len(), 0).map(|()| passed)
    }

    /// Ends a pass of the innermost section.
    pub(super) fn close(&mut self) -> Result {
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

    /// Runs the tags that start or end a pass, and says whether this was one.
    pub(super) fn loop_tag(&mut self, line: &str) -> Result<bool> {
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
}
