//! The committed building, and the steps that led to it.

use std::mem;

use hoistway_sim::building::{Building, FloorNumber, Patch};
use undo::{Merged, Record};

use super::selection::Selection;

/// Identifies one state of the building. Undo restores the old version with the old state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version(u64);

/// The selection and the current floor, which undo restores.
#[derive(Clone, Default)]
pub(super) struct WorkingPlace {
    pub(super) selection: Selection,
    pub(super) floor: FloorNumber,
}

#[derive(Default)]
struct State {
    building: Building,
    version: Version,
    working_place: WorkingPlace,
}

/// One undo step. It holds the old state while it is applied, and the new state while it is undone.
struct Step {
    name: String,
    patch: Patch,
    version: Version,
    working_place: WorkingPlace,
    joins_previous: bool,
}

impl undo::Edit for Step {
    type Target = State;
    type Output = ();

    fn edit(&mut self, state: &mut State) {
        self.patch.swap(&mut state.building);
        mem::swap(&mut self.version, &mut state.version);
        mem::swap(&mut self.working_place, &mut state.working_place);
    }

    fn undo(&mut self, state: &mut State) {
        self.edit(state);
    }

    fn merge(&mut self, later: Self) -> Merged<Self> {
        if !later.joins_previous {
            return Merged::No(later);
        }
        self.patch.absorb(later.patch);
        Merged::Yes
    }
}

#[derive(Default)]
pub struct History {
    state: State,
    record: Record<Step>,
    versions: u64,
}

impl History {
    pub(super) fn restart(&mut self, building: Building) {
        self.record.clear();
        self.state = State { building, version: self.next_version(), working_place: WorkingPlace::default() };
    }

    fn next_version(&mut self) -> Version {
        self.versions += 1;
        Version(self.versions)
    }

    pub(super) fn building(&self) -> &Building {
        &self.state.building
    }

    pub fn version(&self) -> Version {
        self.state.version
    }

    /// How many steps are in effect. Those after them can be redone.
    pub fn head(&self) -> usize {
        self.record.head()
    }

    pub fn len(&self) -> usize {
        self.record.len()
    }

    pub fn is_empty(&self) -> bool {
        self.record.is_empty()
    }

    /// The name of a step, the oldest being 0.
    pub fn name(&self, index: usize) -> Option<&str> {
        self.record.get_entry(index).map(|entry| entry.as_ref().name.as_str())
    }

    pub(super) fn record(
        &mut self,
        name: &str,
        patch: Patch,
        working_place: WorkingPlace,
        joins_previous: bool,
    ) {
        let version = self.next_version();
        self.state.working_place = working_place.clone();
        let step = Step { name: name.into(), patch, version, working_place, joins_previous };
        self.record.edit(&mut self.state, step);
    }

    pub(super) fn go_to(&mut self, head: usize, working_place: WorkingPlace) -> WorkingPlace {
        self.state.working_place = working_place;
        self.record.go_to(&mut self.state, head);
        self.state.working_place.clone()
    }
}
