//! What went wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use hoistway_sim::building::Object;
pub use hoistway_sim::checks::Severity;

/// A line and column in a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextPosition {
    /// Counted from 1.
    pub line: u32,
    /// In characters, counted from 1.
    pub column: u32,
}

impl TextPosition {
    /// The position that follows this text.
    pub(crate) fn after(text: &str) -> Self {
        let line = text.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let column = text.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        Self { line: line as u32, column: column as u32 }
    }
}

/// Something to tell the user about a file. It displays as `file:line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The file, if it is about one.
    pub file: Option<PathBuf>,
    /// Where in the file.
    pub place: Option<TextPosition>,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// The parts of the building that it is about.
    pub objects: Vec<Object>,
}

impl Diagnostic {
    /// A diagnostic about no place in particular.
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, file: None, place: None, message: message.into(), hint: None, objects: Vec::new() }
    }

    /// An error about no place in particular.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Names the place.
    pub fn at(mut self, line: u32, column: u32) -> Self {
        self.place = Some(TextPosition { line, column });
        self
    }

    /// Adds a part of the building that it is about.
    pub(crate) fn about(mut self, object: Object) -> Self {
        self.objects.push(object);
        self
    }

    /// Says what to do about it.
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.place) {
            (Some(file), Some(at)) => write!(formatter, "{}:{}:{}: ", file.display(), at.line, at.column)?,
            (Some(file), None) => write!(formatter, "{}: ", file.display())?,
            (None, Some(at)) => write!(formatter, "line {}, column {}: ", at.line, at.column)?,
            (None, None) => {}
        }
        formatter.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(formatter, " ({hint})"))
    }
}

impl std::error::Error for Diagnostic {}
