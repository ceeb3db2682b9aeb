//! One row of the problem list.

use std::fmt;
use std::sync::Arc;

use crate::building::{Building, FloorNumber, Object};
use crate::edit::Refusal;

choice! {
    /// How much a problem matters, least first.
    pub enum Severity {
        Note = "Note",
        Warning = "Warning",
        Error = "Error",
    }
}

/// Something wrong with a design. It never stops a building from being saved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// Stays the same while the same objects have the same flaw. Dismissing a problem puts this in
    /// [`Settings::dismissed`](crate::building::Settings::dismissed).
    pub key: String,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong. Of repeats, it describes the first.
    pub message: String,
    /// The objects at fault, the one that the message names first.
    pub objects: Vec<Object>,
    /// A floor on which it can be seen.
    pub floor: Option<FloorNumber>,
    /// How many repeats it stands for.
    pub count: usize,
    /// Whether the user has dismissed it.
    pub dismissed: bool,
    /// Fixes all the repeats, if there is an obvious way.
    pub fix: Option<Fix>,
}

impl Problem {
    /// A single problem with no object and no fix.
    pub fn new(key: impl Into<String>, severity: Severity, message: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            severity,
            message: message.into(),
            objects: Vec::new(),
            floor: None,
            count: 1,
            dismissed: false,
            fix: None,
        }
    }
}

type FixStep = dyn Fn(&mut Building) -> Result<(), Refusal> + Send + Sync;

/// An edit that fixes a problem.
#[derive(Clone)]
pub struct Fix {
    label: &'static str,
    steps: Vec<Arc<FixStep>>,
}

impl Fix {
    pub(super) fn new(
        label: &'static str,
        step: impl Fn(&mut Building) -> Result<(), Refusal> + Send + Sync + 'static,
    ) -> Self {
        Self { label, steps: vec![Arc::new(step)] }
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.steps.extend(other.steps);
    }

    /// What it does, for a button and for the undo step.
    pub fn label(&self) -> &'static str {
        self.label
    }

    /// Makes the edit, or leaves the building as it was.
    pub fn apply(&self, building: &mut Building) -> Result<(), Refusal> {
        let mut fixed = building.clone();
        self.steps.iter().try_for_each(|step| step(&mut fixed))?;
        fixed
            .validate()
            .map_err(|_| Refusal::new("The building has changed since this problem was found"))?;
        *building = fixed;
        Ok(())
    }
}

impl fmt::Debug for Fix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Fix").field(&self.label).finish()
    }
}
