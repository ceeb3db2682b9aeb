//! Reads the plan symbols of a building's models in the background.

use hoistway_formats::models::Symbols;

use crate::editor::Editor;
use crate::job::Job;

#[derive(Default)]
pub(super) struct PropSymbols {
    pub known: Symbols,
    reading: Option<Job<Symbols>>,
}

impl PropSymbols {
    /// Starts reading any model that the building has gained.
    pub fn follow(&mut self, editor: &Editor) {
        if self.reading.is_none() && !self.known.cover(editor.committed()) {
            let (known, building) = (self.known.clone(), editor.committed().clone());
            self.reading = Some(editor.workers.spawn(move |_| known.with_those_of(&building)));
        }
    }

    /// Takes those that have been read since the last call, and says whether there were any.
    pub fn receive(&mut self, editor: &mut Editor) -> bool {
        let read =
            Job::finish(&mut self.reading).and_then(|it| it.map_err(|fault| editor.log.error(fault)).ok());
        read.map(|symbols| self.known = symbols).is_some()
    }
}
