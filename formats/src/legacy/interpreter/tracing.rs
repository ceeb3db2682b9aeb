//! Records each line that runs, when the import is traced.

use super::Interpreter;
use crate::legacy::fault::Fault;
use crate::legacy::script::section::Section;
use crate::legacy::trace::{Failure, Pen, Run, RunId, RunKind, TracedLine};
use crate::legacy::world::World;

fn pen(world: &World) -> Pen {
    let state = &world.draw_state;
    Pen {
        slots: state.slots,
        wall_shift: state.wall_shift,
        slab_shift: state.slab_shift,
        autosize: state.autosize,
    }
}

impl Interpreter<'_> {
    pub(super) fn trace(&mut self, text: &str, kind: impl FnOnce() -> RunKind) {
        if self.world.trace.is_none() {
            return;
        }
        let run = Run {
            line: self.current,
            kind: kind(),
            text: text.trim().to_owned(),
            section: self.section(),
            loops: self.loops.iter().map(|(name, passes)| (name.clone(), passes.current)).collect(),
            caller: self.calls.last().map(|call| call.run),
            pen: pen(self.world),
            is_overridden: self.world.draw_state.overrides.is_some() || self.world.draw_state.flips.is_some(),
        };
        if let Some(trace) = &mut self.world.trace {
            self.world.run = RunId(trace.runs.len());
            trace.runs.push(run);
        }
    }

    pub(super) fn trace_failure(&mut self, fault: &Fault) {
        if let Some(trace) = &mut self.world.trace {
            let run = trace.runs.last().filter(|run| run.line == self.current).map(|_| self.world.run);
            trace.failures.push(Failure { line: self.current, run, message: fault.message.clone() });
        }
    }

    pub(super) fn finish_trace(&mut self) {
        let (pen, section) = (pen(self.world), self.section());
        let Some(trace) = &mut self.world.trace else { return };
        let lines = self.program.lines.iter();
        trace.lines = lines
            .map(|line| TracedLine {
                file: line.position.file,
                number: line.position.line,
                code: line.text.to_string(),
            })
            .collect();
        (trace.last_line, trace.last_pen) = (self.current, pen);
        trace.ends_in_section = section != Section::Outside;
    }
}
