//! A size typed in the middle of a gesture.

use glam::DVec2;
use hoistway_sim::building::tidy_point;
use hoistway_sim::units::{Degrees, Metres};

use crate::measure::{Units, parse_number};

/// Stands between a width and a depth, or between a length and an angle.
const SEPARATOR: char = '×';

#[derive(Clone, Debug, Default)]
pub(super) struct TypedSize(String);

impl TypedSize {
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Ignores text until a number begins, so that letters still choose tools.
    pub fn push(&mut self, text: &str) {
        for letter in text.chars() {
            let starts_number = letter.is_ascii_digit() || ".,(-".contains(letter);
            if self.0.len() < 60 && (starts_number || !self.is_empty()) {
                self.0.push(if "xX;\t".contains(letter) { SEPARATOR } else { letter });
            }
        }
    }

    pub fn pop(&mut self) -> bool {
        self.0.pop().is_some()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn parts(&self) -> (&str, Option<&str>) {
        let (first, second) = self.0.split_once(SEPARATOR).unwrap_or((&self.0, ""));
        (first, Some(second.trim()).filter(|second| !second.is_empty()))
    }

    pub fn length(&self, units: Units) -> Option<Metres> {
        units.parse_length(self.parts().0)
    }

    /// The end of a line of the typed length, at the typed angle or else towards the pointer.
    pub fn line_end(&self, from: DVec2, pointer: DVec2, units: Units) -> Option<DVec2> {
        let direction = match self.parts().1 {
            Some(angle) => Degrees(parse_number(angle.trim_end_matches('°'))?).direction(),
            None => (pointer - from).normalize_or(DVec2::X),
        };
        Some(tidy_point(from + direction * self.length(units)?.0))
    }

    /// The far corner of a rectangle of the typed size, on the pointer's side of the first.
    pub fn far_corner(&self, from: DVec2, pointer: DVec2, units: Units) -> Option<DVec2> {
        let drag = pointer - from;
        let depth = self.parts().1.map_or(Some(Metres(drag.y.abs())), |depth| units.parse_length(depth))?;
        Some(tidy_point(from + drag.signum() * DVec2::new(self.length(units)?.0, depth.0)))
    }
}
