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
    /// The culprits.
    pub objects: Vec<Object>,
    /// A floor on which it can be seen.
    pub floor: Option<FloorNumber>,
    /// How many repeats it stands for.
    pub count: usize,
    /// Whether the user has dismissed it.
    pub dismissed: bool,
    /// Mends all the repeats, where the way is plain.
    pub fix: Option<Fix>,
}

impl Problem {
    /// A single problem with no culprit and no fix.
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

type Mend = dyn Fn(&mut Building) -> Result<(), Refusal> + Send + Sync;

/// An edit that mends a problem.
#[derive(Clone)]
pub struct Fix {
    label: &'static str,
    steps: Vec<Arc<Mend>>,
}

impl Fix {
    pub(super) fn new(
        label: &'static str,
        mend: impl Fn(&mut Building) -> Result<(), Refusal> + Send + Sync + 'static,
    ) -> Self {
        Self { label, steps: vec![Arc::new(mend)] }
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
        let mut mended = building.clone();
        self.steps.iter().try_for_each(|mend| mend(&mut mended))?;
        mended
            .validate()
            .map_err(|_| Refusal::new("The building has changed since this problem was found"))?;
        *building = mended;
        Ok(())
    }
}

impl fmt::Debug for Fix {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Fix").field(&self.label).finish()
    }
}
