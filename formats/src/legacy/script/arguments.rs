//! A command's arguments, read in order. Lengths come out in metres and points in our axes.

use std::borrow::Cow;
use std::cell::Cell;

use glam::{DVec2, DVec3, Vec3Swizzles};
use hoistway_sim::building::{Side, limits};
use hoistway_sim::units::FOOT;

use super::condition::is_true;
use super::math::{calc, number, require_number};
use super::section::Section;
use crate::legacy::fault::{Fault, Result, quoted, require};
use crate::legacy::limits::FEET;

pub(in crate::legacy) fn require_feet(feet: f64) -> Result<f64> {
    require(feet.abs() <= FEET, || format!("{feet} feet is too far; the limit is {FEET}")).map(|()| feet)
}

/// A line that has been matched to a command.
#[derive(Clone, Copy)]
pub(in crate::legacy) struct Call<'a> {
    pub section: Section,
    /// The command, as the manual spells it.
    pub name: &'static str,
    pub line: &'a str,
}

impl<'a> Call<'a> {
    fn after_name(&self) -> &'a str {
        // The original skips the character after the name, so a plural is read as its singular.
        let rest = self.line.get(self.name.len()..).unwrap_or_default();
        rest.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(rest)
    }

    /// Its arguments, with their arithmetic done.
    pub fn arguments(&self) -> Result<Arguments<'a>> {
        Arguments::computed(self.name, self.after_name())
    }

    /// Its arguments as written.
    pub fn literal_arguments(&self) -> Arguments<'a> {
        Arguments::literal(self.name, self.after_name())
    }

    /// What follows its `=`, as written.
    pub fn value(&self) -> Result<&'a str> {
        let (_, value) =
            self.line.split_once('=').ok_or_else(|| Fault::new(format!("{} needs an `=`", self.name)))?;
        Ok(value.trim())
    }

    /// The arguments that follow its `=`.
    pub fn values(&self, count: usize) -> Result<Arguments<'a>> {
        Arguments::computed(self.name, self.value()?)?.of(&[count])
    }

    pub fn number(&self) -> Result<f64> {
        require_number(&calc(self.value()?)?)
    }

    pub fn flag(&self) -> Result<bool> {
        self.value().map(is_true)
    }

    /// The number between its name and its `=`, as in `DoorTimer 1 = 3000`.
    pub fn subject(&self) -> Result<i32> {
        let between = self.after_name().split('=').next().unwrap_or_default();
        Ok(require_number(&calc(between)?)? as i32)
    }

    /// The numbers and ranges after its `=`, as in `-3 - -1, 7`.
    pub fn list(&self) -> Result<Vec<i32>> {
        let mut numbers = Vec::new();
        for (index, item) in self.value()?.split(',').map(str::trim).enumerate() {
            let whole = |text: &str| {
                require_number(text.trim())
                    .map(|number| number as i32)
                    .map_err(|fault| fault.in_argument(index))
            };
            let (first, last) = match item.match_indices('-').find(|(dash, _)| *dash > 0) {
                Some((dash, _)) => (whole(&item[..dash])?, whole(&item[dash + 1..])?),
                None => whole(&calc(item)?).map(|only| (only, only))?,
            };
            let most = 2 * limits::FLOORS;
            require(numbers.len() + (first.abs_diff(last) as usize) < most, || {
                format!("the list has more than {most} numbers")
            })?;
            numbers.extend(first.min(last)..=first.max(last));
        }
        Ok(numbers)
    }
}

/// Reading past the last one gives empty text, which is 0 and false.
pub(in crate::legacy) struct Arguments<'a> {
    command: &'static str,
    items: Vec<Cow<'a, str>>,
    next: Cell<usize>,
}

impl<'a> Arguments<'a> {
    pub fn literal(command: &'static str, text: &'a str) -> Self {
        let mut items = Vec::with_capacity(16);
        items.extend(text.split(',').map(|item| Cow::Borrowed(item.trim())));
        Self { command, items, next: Cell::new(0) }
    }

    pub fn computed(command: &'static str, text: &'a str) -> Result<Self> {
        let mut items = Vec::with_capacity(16);
        for (index, item) in text.split(',').enumerate() {
            items.push(calc(item.trim()).map_err(|fault| fault.in_argument(index))?);
        }
        Ok(Self { command, items, next: Cell::new(0) })
    }

    /// Requires one of these counts, today's first.
    pub fn of(self, counts: &[usize]) -> Result<Self> {
        let (command, given) = (self.command, self.count());
        require(counts.contains(&given), || format!("{command} takes {} arguments, not {given}", counts[0]))?;
        Ok(self)
    }

    pub fn at_least(self, least: usize) -> Result<Self> {
        let (command, given) = (self.command, self.count());
        require(given >= least, || format!("{command} takes at least {least} arguments, not {given}"))?;
        Ok(self)
    }

    pub fn count(&self) -> usize {
        self.items.len()
    }

    pub fn remaining(&self) -> usize {
        self.count().saturating_sub(self.next.get())
    }

    /// Whether the argument this far ahead is a number, which tells some old forms from new.
    pub fn is_number(&self, ahead: usize) -> bool {
        self.items.get(self.next.get() + ahead).is_some_and(|item| number(item).is_some())
    }

    pub fn skip(&self, count: usize) {
        self.next.set(self.next.get() + count);
    }

    pub fn text(&self) -> &str {
        self.skip(1);
        self.items.get(self.next.get() - 1).map_or("", |item| item)
    }

    /// The next argument if this form of the command has it, or else `absent`.
    pub fn text_if<'s>(&'s self, present: bool, absent: &'s str) -> &'s str {
        if present { self.text() } else { absent }
    }

    pub fn flag(&self) -> bool {
        is_true(self.text())
    }

    /// Marks the argument just read as the one at fault.
    pub fn blame(&self, fault: Fault) -> Fault {
        fault.in_argument(self.next.get().saturating_sub(1))
    }

    pub fn number(&self) -> Result<f64> {
        require_number(self.text()).map_err(|fault| self.blame(fault))
    }

    pub fn whole(&self) -> Result<i32> {
        self.number().map(|number| number as i32)
    }

    pub fn pair(&self) -> Result<DVec2> {
        Ok(DVec2::new(self.number()?, self.number()?))
    }

    pub fn length(&self) -> Result<f64> {
        require_feet(self.number()?).map(|feet| feet * FOOT).map_err(|fault| self.blame(fault))
    }

    /// Two lengths: a point in plan, or a size.
    pub fn lengths(&self) -> Result<DVec2> {
        Ok(DVec2::new(self.length()?, self.length()?))
    }

    /// Three numbers for the script's X, Y and Z, of which Y is up.
    pub fn triple(&self) -> Result<DVec3> {
        let (x, up, y) = (self.number()?, self.number()?, self.number()?);
        Ok(DVec3::new(x, y, up))
    }

    pub fn point(&self) -> Result<DVec3> {
        Ok(DVec3::new(self.length()?, self.length()?, self.length()?).xzy())
    }

    /// One of these words, in any letter case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text();
        choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, value)| *value).ok_or_else(
            || {
                let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
                self.blame(Fault::new(format!("{} is not one of {}", quoted(word), names.join(", "))))
            },
        )
    }

    pub fn side(&self) -> Result<Side> {
        self.choice(&[
            ("left", Side::Left),
            ("right", Side::Right),
            ("front", Side::Front),
            ("back", Side::Rear),
        ])
    }
}
