//! Why a line cannot be run. The interpreter adds where it is.

/// A line's failure.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fault {
    pub message: String,
    pub hint: Option<String>,
    /// The argument at fault, counted from 0.
    pub argument: Option<usize>,
    /// Whether it ends the import, rather than just its line.
    pub fatal: bool,
}

pub(super) type Result<T = ()> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None, argument: None, fatal: false }
    }

    pub fn fatal(message: impl Into<String>) -> Self {
        Self { fatal: true, ..Self::new(message) }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn in_argument(self, index: usize) -> Self {
        Self { argument: Some(index), ..self }
    }
}

/// Fails with this message unless the condition holds.
pub(super) fn require(holds: bool, message: impl FnOnce() -> String) -> Result {
    if holds { Ok(()) } else { Err(Fault::new(message())) }
}

/// Ends the import if a count has passed its limit.
pub(super) fn within(count: usize, limit: usize, what: &str) -> Result {
    if count <= limit {
        Ok(())
    } else {
        Err(Fault::fatal(format!("the script passes the limit of {limit} {what}")))
    }
}

/// A script's own words, short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
