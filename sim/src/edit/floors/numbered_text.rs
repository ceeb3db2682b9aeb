//! Names and descriptions that count the floors, such as `Hotel level 12`.

use std::collections::BTreeMap;

use crate::building::{Floor, FloorNumber, Stack};

/// What a text ends in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    Label,
    Number,
}

const ENDINGS: [Ending; 2] = [Ending::Label, Ending::Number];

impl Ending {
    fn of(self, (number, floor): (FloorNumber, &Floor)) -> String {
        match self {
            Self::Label => floor.label.clone(),
            Self::Number => number.to_string(),
        }
    }

    /// What comes before it.
    fn stem<'a>(self, text: &'a str, floor: (FloorNumber, &Floor)) -> Option<&'a str> {
        let is_whole_word = |stem: &&str| stem.ends_with(|last: char| last == ' ' || last.is_lowercase());
        text.strip_suffix(&self.of(floor)).filter(is_whole_word)
    }
}

/// How many floors end each stem in their own label or number.
pub(super) struct NumberedTexts<'a>(BTreeMap<(Ending, &'a str), usize>);

impl<'a> NumberedTexts<'a> {
    pub fn of(floors: &'a Stack, text: impl Fn(&Floor) -> &str) -> Self {
        let mut counts = BTreeMap::new();
        for floor in floors.iter() {
            for ending in ENDINGS {
                if let Some(stem) = ending.stem(text(floor.1), floor) {
                    *counts.entry((ending, stem)).or_default() += 1;
                }
            }
        }
        Self(counts)
    }

    /// The text of an old floor as it reads on a new one, if it is one of a series. A single `Zone 2` on
    /// floor 2 is chance.
    pub fn follow(
        &self,
        text: &str,
        old: (FloorNumber, &Floor),
        new: (FloorNumber, &Floor),
    ) -> Option<String> {
        ENDINGS.into_iter().find_map(|ending| {
            let stem = ending.stem(text, old)?;
            (*self.0.get(&(ending, stem))? > 1).then(|| format!("{stem}{}", ending.of(new)))
        })
    }
}
