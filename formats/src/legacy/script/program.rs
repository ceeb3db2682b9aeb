//! The lines of a script, with its includes spliced in.

use std::path::Path;
use std::rc::Rc;

use crate::legacy::fault::{Result, within};
use crate::legacy::limits;
use crate::legacy::log::Position;
use crate::{Diagnostic, text};

/// Our own version of the door functions that come with the original.
pub(in crate::legacy) const DOOR_FUNCTIONS: &str = include_str!("door_functions.txt");

/// Reads a script however it was saved.
pub(in crate::legacy) fn read(path: &Path) -> std::result::Result<String, Diagnostic> {
    text::read(path, limits::FILE_BYTES)
}

#[derive(Clone)]
pub(in crate::legacy) struct Line {
    /// Without its indent and comment. Never empty, unless an include has taken its place.
    pub text: Rc<str>,
    pub position: Position,
    /// The index of the line that follows it.
    pub next: Option<usize>,
}

#[derive(Default)]
pub(in crate::legacy) struct Program {
    pub lines: Vec<Line>,
}

impl Program {
    /// Adds the lines of a file, to be followed by `then`. Gives the index of the first to run.
    pub fn add(&mut self, text: &str, file: u32, then: Option<usize>) -> Result<Option<usize>> {
        let first = self.lines.len();
        for (number, whole) in (1..).zip(text.lines()) {
            // Pasting, or joining two files, leaves a zero-width space or a byte order mark round a line.
            let trimmed = whole
                .trim_matches(|letter: char| letter.is_whitespace() || "\u{200b}\u{feff}".contains(letter));
            // The space before a comment stays, as some commands need one after their name.
            let code = trimmed.split('#').next().unwrap_or_default();
            if !code.is_empty() {
                let column = whole.chars().take_while(|letter| letter.is_whitespace()).count() as u32 + 1;
                let position = Position { file, line: number, column };
                // Text that was copied from a web page or a word processor often has no-break spaces.
                let is_odd_space = |letter: char| letter != ' ' && letter.is_whitespace();
                let text = if code.contains(is_odd_space) {
                    code.replace(is_odd_space, " ").into()
                } else {
                    code.into()
                };
                self.lines.push(Line { text, position, next: Some(self.lines.len() + 1) });
                within(self.lines.len(), limits::LINES, "lines")?;
            }
        }
        Ok(match self.lines[first..].last_mut() {
            Some(last) => {
                last.next = then;
                Some(first)
            }
            None => then,
        })
    }

    /// Puts a file in the place of a line for good, so a loop does not include it again.
    pub fn splice(&mut self, index: usize, text: &str, file: u32) -> Result {
        let first = self.add(text, file, self.lines[index].next)?;
        self.lines[index].text = "".into();
        self.lines[index].next = first;
        Ok(())
    }

    /// The indices of the lines after this one.
    pub fn following(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.lines[index].next, |&index| self.lines[index].next)
    }
}
