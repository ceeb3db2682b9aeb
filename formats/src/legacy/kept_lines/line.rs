//! One kept line, read as the interpreter reads it.

use glam::DVec3;
use hoistway_sim::building::{AssetPath, Building, FloorNumber, FloorSet, MaterialId, Stack};
use hoistway_sim::units::{FOOT, Metres, tidy};

use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::script::section::Section;
use crate::legacy::vocabulary::{Words, meaning_of};

/// A reader gives `None` for a line that is not of its form.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    command: &'a str,
    /// All that follows the command.
    pub rest: &'a str,
}

impl<'a> Line<'a> {
    pub fn of(text: &'a str) -> Self {
        let end = text.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(text.len());
        let (command, rest) = text.split_at(end);
        Self { text, command, rest }
    }

    /// Its command in lower case, to match on.
    pub fn command(self) -> String {
        self.command.to_ascii_lowercase()
    }

    /// What its command means in a table.
    pub fn among<T: Copy>(self, words: Words<T>) -> Option<T> {
        meaning_of(words, self.command)
    }

    fn call(self) -> Call<'a> {
        Call { section: Section::Outside, name: "", line: self.rest }
    }

    /// Its arguments with their arithmetic done, if there is one of these counts of them.
    pub fn arguments(self, counts: &[usize]) -> Option<Arguments<'a>> {
        self.any_arguments().filter(|arguments| counts.contains(&arguments.count()))
    }

    pub fn any_arguments(self) -> Option<Arguments<'a>> {
        self.call().arguments().ok()
    }

    pub fn literal_arguments(self) -> Arguments<'a> {
        self.call().literal_arguments()
    }

    /// What follows its `=`, unless that holds a variable.
    pub fn value(self) -> Option<&'a str> {
        self.call().value().ok().filter(|value| !value.contains('%'))
    }

    pub fn values(self, count: usize) -> Option<Arguments<'a>> {
        self.call().values(count).ok()
    }

    pub fn number(self) -> Option<f64> {
        self.call().number().ok()
    }

    pub fn length(self) -> Option<Metres> {
        self.number().map(|feet| Metres(feet * FOOT).tidy())
    }

    pub fn flag(self) -> Option<bool> {
        meaning_of(&[("true", true), ("false", false)], self.value()?)
    }

    /// The number between its command and its `=`.
    pub fn subject(self) -> Option<i32> {
        self.call().subject().ok()
    }

    pub fn floor(self, floors: &Stack) -> Option<FloorNumber> {
        Some(FloorNumber(self.number()? as i32)).filter(|floor| floors.contains(*floor))
    }

    /// The listed floors that exist. Scripts often give a range that runs past the roof.
    pub fn floors(self, floors: &Stack) -> Option<FloorSet> {
        Some(
            self.call()
                .list()
                .ok()?
                .into_iter()
                .map(FloorNumber)
                .filter(|floor| floors.contains(*floor))
                .collect(),
        )
    }
}

/// Reads three lengths.
pub(super) fn point(arguments: &Arguments) -> Option<DVec3> {
    arguments.point().ok().map(|point| point.map(tidy))
}

pub(super) fn length(arguments: &Arguments) -> Option<Metres> {
    arguments.length().ok().map(|length| Metres(length).tidy())
}

/// The file that a script means by a sound's name, unless that is empty.
pub(in crate::legacy) fn sound_file(name: &str) -> Option<AssetPath> {
    (!name.is_empty()).then(|| AssetPath::Legacy(format!("data/{}", name.replace('\\', "/"))))
}

pub(super) fn material_named(building: &Building, name: &str) -> Option<MaterialId> {
    building.materials.iter().find(|(_, material)| material.name == name).map(|(id, _)| id)
}

/// Stores what a line has said.
pub(super) fn set<T>(field: &mut T, value: T) -> Option<()> {
    *field = value;
    Some(())
}
