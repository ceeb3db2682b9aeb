//! Turns changes to single runs into changes to the lines of the script.

use std::collections::{BTreeMap, BTreeSet};

use super::guards::Guard;
use super::source::{Replacements, Source};
use super::statement::{Statement, argument_spans, parameter_spans, shifted, starts_with};
use crate::legacy::trace::{Run, RunId, RunKind, Trace};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Argument {
    /// Greater by this much, in the script's units.
    Shift(f64),
    Text(String),
}

/// What one run should do differently.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Change {
    /// By their indices. Those just past the end are added.
    pub arguments: BTreeMap<usize, Argument>,
    /// The arguments of a `TextureOverride` for it, in place of any that it has.
    pub textures: Option<String>,
    /// The commands that run in its place.
    pub instead: Option<Vec<String>>,
    /// The commands that run after it.
    pub then: Vec<String>,
}

#[derive(Debug, Default)]
pub(super) struct Changes(BTreeMap<RunId, Change>);

/// The code that some runs of a line turn into, and their new `TextureOverride`.
type Rendering<'a> = (Vec<String>, Option<&'a str>);

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&mut self, run: RunId) -> &mut Change {
        self.0.entry(run).or_default()
    }

    pub fn contains(&self, run: RunId) -> bool {
        self.0.contains_key(&run)
    }

    pub fn set(&mut self, run: RunId, index: usize, argument: Argument) {
        if argument != Argument::Shift(0.0) {
            self.of(run).arguments.insert(index, argument);
        }
    }

    pub fn remove(&mut self, run: RunId) {
        self.of(run).instead = Some(Vec::new());
    }

    /// A run that neither the script's own text nor a condition can reach has its call written out
    /// instead, so that the next round finds it on a line of its own. It fails with the index of a line
    /// that nothing can reach.
    pub fn replacements(mut self, trace: &Trace, source: &Source) -> Result<Replacements, usize> {
        let mut runs_of = vec![Vec::new(); trace.lines.len()];
        let mut bodies = BTreeMap::<RunId, Vec<RunId>>::new();
        for (id, run) in trace.iter() {
            runs_of[run.line].push(id);
            if let Some(caller) = run.caller {
                bodies.entry(caller).or_default().push(id);
            }
        }
        'lines: loop {
            let lines: BTreeSet<_> = self.0.keys().map(|&run| trace[run].line).collect();
            let mut replacements = Replacements::new();
            for line in lines {
                let runs = &runs_of[line];
                let changed: Vec<_> = runs.iter().copied().filter(|run| self.contains(*run)).collect();
                let callers: BTreeSet<_> = changed.iter().filter_map(|&run| trace[run].caller).collect();
                let is_own = trace.lines[line].file == 0;
                let is_uniform = is_own
                    && changed.len() == runs.len()
                    && changed.iter().all(|run| self.0[run] == self.0[&changed[0]]);
                if !is_uniform
                    && callers
                        .iter()
                        .filter(|call| self.move_to_parameters(trace, **call, &bodies[call]))
                        .count()
                        > 0
                {
                    continue 'lines;
                }
                if is_own && self.rewrite(trace, source, runs, &mut replacements).is_some() {
                    continue;
                }
                if changed.iter().any(|&run| trace[run].caller.is_none()) {
                    return Err(line);
                }
                for call in callers {
                    self.0.retain(|&run, _| trace[run].caller != Some(call));
                    self.of(call).instead = Some(written_out(trace, source, &bodies[&call]));
                }
                continue 'lines;
            }
            return Ok(replacements);
        }
    }

    /// Changes a call's parameters in place of its function's lines, if that has just the wanted effect.
    fn move_to_parameters(&mut self, trace: &Trace, call: RunId, body: &[RunId]) -> bool {
        let statement = |run: RunId| Statement::parse(&trace.lines[trace[run].line].code);
        let mut wanted = BTreeMap::new();
        for (&run, change) in body.iter().filter_map(|run| Some((run, self.0.get(run)?))) {
            let (code, spans) = (statement(run).code, spans_of(&trace[run], statement(run).code));
            if *change != (Change { arguments: change.arguments.clone(), ..Change::default() }) {
                return false;
            }
            for (&index, argument) in &change.arguments {
                let parameter =
                    spans.get(index).and_then(|span| plain_parameter(&code[span.clone()], argument));
                if parameter.is_none_or(|parameter| wanted.entry(parameter).or_insert(argument) != &argument)
                {
                    return false;
                }
            }
        }
        let has_other_uses = |(parameter, argument): (&usize, &&Argument)| {
            let name = format!("%param{}%", parameter + 1);
            body.iter().any(|&run| {
                let (line, change) = (statement(run), self.0.get(&run));
                let mut uses = spans_of(&trace[run], line.code).into_iter().enumerate();
                let is_unwanted =
                    |index| change.and_then(|change| change.arguments.get(&index)) != Some(argument);
                line.guards.contains(&name)
                    || uses.any(|(index, span)| line.code[span].contains(&name) && is_unwanted(index))
            })
        };
        if wanted.is_empty() || wanted.iter().any(has_other_uses) {
            return false;
        }
        let wanted: Vec<_> = wanted.into_iter().map(|(index, argument)| (index, argument.clone())).collect();
        body.iter().for_each(|run| _ = self.0.remove(run));
        self.of(call).arguments.extend(wanted);
        true
    }

    /// `None` if no condition tells the changed runs of this line from the others.
    fn rewrite(
        &self,
        trace: &Trace,
        source: &Source,
        runs: &[RunId],
        replacements: &mut Replacements,
    ) -> Option<()> {
        let index = trace.lines[trace[*runs.first()?].line].number as usize - 1;
        let line = Statement::parse(source.line(index));
        let guard_of = |chosen: &[RunId]| {
            let chosen: BTreeSet<_> = chosen.iter().collect();
            let [chosen, others] = [true, false].map(|wanted| {
                runs.iter()
                    .filter(|run| chosen.contains(run) == wanted)
                    .map(|&run| &trace[run])
                    .collect::<Vec<_>>()
            });
            Guard::between(&chosen, &others)
        };
        let guards_of = |chosen: &[RunId]| match chosen.len() == runs.len() {
            true => Some(line.guards.to_owned()),
            false => guard_of(chosen).map(|guard| guard.only(&line)),
        };
        let (mut variants, mut additions) =
            (BTreeMap::<Rendering, Vec<RunId>>::new(), BTreeMap::<_, Vec<RunId>>::new());
        for (&run, change) in runs.iter().filter_map(|run| Some((run, self.0.get(run)?))) {
            let code =
                change.instead.clone().unwrap_or_else(|| vec![changed_code(&trace[run], line.code, change)]);
            if code != [line.code] || change.textures.is_some() {
                variants.entry((code, change.textures.as_deref())).or_default().push(run);
            }
            if !change.then.is_empty() {
                additions.entry(&change.then).or_default().push(run);
            }
        }
        let overrides = overrides_before(source, index);
        let changed: Vec<_> = variants.values().flatten().copied().collect();
        let is_kept = changed.len() < runs.len();
        let mut lines = Vec::new();
        if is_kept {
            let guards = if changed.is_empty() {
                line.guards.to_owned()
            } else {
                guard_of(&changed)?.except(line.guards)
            };
            lines.push(Statement { guards: &guards, ..line }.text());
        }
        let mut variants: Vec<_> = variants.into_iter().filter(|((code, _), _)| !code.is_empty()).collect();
        variants.sort_by_key(|(_, chosen)| chosen[0]);
        let mut uses_overrides = is_kept;
        for ((code, textures), chosen) in &variants {
            // An override lasts for one line, even one whose condition fails, so each variant needs its own.
            let earlier = overrides.iter().map(|&index| source.line(index));
            let earlier = earlier.filter(|it| {
                textures.is_none() || !starts_with(Statement::parse(it).code, "TextureOverride")
            });
            if lines.is_empty() && textures.is_none() {
                uses_overrides = true;
            } else {
                lines.extend(earlier.map(str::to_owned));
            }
            lines.extend(textures.map(|names| format!("{}TextureOverride {names}", line.indent)));
            let (guards, comment) = (guards_of(chosen)?, if code.len() == 1 { line.comment } else { "" });
            lines.extend(code.iter().map(|code| Statement { guards: &guards, code, comment, ..line }.text()));
        }
        for (code, chosen) in additions {
            let guards = guards_of(&chosen)?;
            lines.extend(
                code.iter().map(|code| Statement { guards: &guards, code, comment: "", ..line }.text()),
            );
        }
        replacements
            .extend(overrides.into_iter().filter(|_| !uses_overrides).map(|index| (index, Vec::new())));
        replacements.insert(index, lines);
        Some(())
    }
}

/// The indices of the lines that set the textures of this one.
pub(super) fn overrides_before(source: &Source, index: usize) -> Vec<usize> {
    let earlier = (0..index).rev().map(|index| (index, Statement::parse(source.line(index))));
    let overrides =
        earlier.filter(|(_, line)| !line.code.is_empty()).take_while(|(_, line)| line.is_override());
    let mut indices: Vec<_> = overrides.map(|(index, _)| index).collect();
    indices.reverse();
    indices
}

fn spans_of(run: &Run, code: &str) -> Vec<std::ops::Range<usize>> {
    if run.kind == RunKind::Call { parameter_spans(code) } else { argument_spans(code) }
}

/// The index of the one parameter through which an argument can be changed.
fn plain_parameter(expression: &str, change: &Argument) -> Option<usize> {
    let (before, rest) = expression.split_once("%param")?;
    let (number, after) = rest.split_once('%')?;
    let is_plain = match change {
        Argument::Shift(_) => {
            !before.contains('-') && !expression.contains(['*', '/', '^']) && !after.contains("%param")
        }
        Argument::Text(_) => before.is_empty() && after.is_empty(),
    };
    number.parse::<usize>().ok()?.checked_sub(1).filter(|_| is_plain)
}

/// The author's code with some arguments changed. If variables hide where they are, it is the run's own text.
pub(super) fn changed_code(run: &Run, written: &str, change: &Change) -> String {
    if change.arguments.is_empty() {
        return written.to_owned();
    }
    let is_recognisable =
        starts_with(written, run.command()) && spans_of(run, written).len() == spans_of(run, &run.text).len();
    let mut code = if is_recognisable { written } else { &run.text }.to_owned();
    let spans = spans_of(run, &code);
    let new = |old: &str, argument: &Argument| match argument {
        Argument::Shift(by) => shifted(old, *by),
        Argument::Text(text) => text.clone(),
    };
    code.extend(
        change.arguments.range(spans.len()..).map(|(_, argument)| format!(", {}", new("0", argument))),
    );
    for (&index, argument) in change.arguments.range(..spans.len()).rev() {
        let text = new(&code[spans[index].clone()], argument);
        code.replace_range(spans[index].clone(), &text);
    }
    code
}

/// What a call ran, as plain commands.
fn written_out(trace: &Trace, source: &Source, body: &[RunId]) -> Vec<String> {
    let is_needed = |run: &RunId| match trace[*run].kind {
        RunKind::Set => {
            let name = trace[*run].text.get(4..).and_then(|rest| rest.split('=').next()).unwrap_or_default();
            let name = format!("%{}%", name.trim());
            source.lines().any(|line| line.contains(&name))
        }
        RunKind::Command("TextureOverride" | "TextureFlip") => {
            trace.runs.get(run.0 + 1).is_some_and(|next| next.is_overridden)
        }
        RunKind::Command(_) | RunKind::Call => true,
        RunKind::Ignored => false,
    };
    body.iter().copied().filter(is_needed).map(|run| trace[run].text.clone()).collect()
}
