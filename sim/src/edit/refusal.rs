//! Why an edit was not made.

/// Why an edit cannot be made, as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    /// A refusal for this reason.
    pub fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// For an edit of something that another edit has removed.
pub(crate) fn gone() -> Refusal {
    Refusal::new("That is no longer in the building")
}
