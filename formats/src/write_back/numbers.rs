//! What becomes of the numbers of floors or elevators when some are added or deleted.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The order never changes. An old number becomes a range, which holds its copies and is empty if it is gone.
#[derive(Clone, Debug)]
pub(super) struct Renumbering {
    old: RangeInclusive<i32>,
    first: i32,
    /// For each new number from the first: the old one that it comes from, and whether it is that one itself.
    slots: Vec<(Option<i32>, bool)>,
    /// For a deleted elevator, the new number of another in its group.
    pub heirs: BTreeMap<i32, i32>,
    /// Each new elevator, with the new numbers of the older ones in its group.
    pub newcomers: Vec<(i32, Vec<i32>)>,
}

impl Renumbering {
    pub fn new(
        old: RangeInclusive<i32>,
        first: i32,
        slots: impl Iterator<Item = (Option<i32>, bool)>,
    ) -> Self {
        Self { old, first, slots: slots.collect(), heirs: BTreeMap::new(), newcomers: Vec::new() }
    }

    /// Every number stays, and only the lists that new elevators join change.
    pub fn joining(newcomers: Vec<(i32, Vec<i32>)>) -> Self {
        Self { newcomers, ..Self::new(1..=1, 1, [(Some(1), true)].into_iter()) }
    }

    fn numbered(&self) -> impl DoubleEndedIterator<Item = (i32, i32, bool)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, (source, is_own))| Some((self.first + index as i32, (*source)?, *is_own)))
    }

    pub fn changes_nothing(&self) -> bool {
        self.numbered().map(|(new, old, _)| (new, old)).eq(self.old.clone().map(|old| (old, old)))
            && self.newcomers.iter().all(|(_, partners)| partners.is_empty())
    }

    pub fn source(&self, new: i32) -> Option<i32> {
        self.slots.get(usize::try_from(new - self.first).ok()?)?.0
    }

    /// A number that names nothing keeps its distance from the nearer end.
    fn outside(&self, old: i32) -> Option<i32> {
        let ends = self.numbered().next().zip(self.numbered().next_back());
        let (first, last) = ends.map_or((self.first, self.first - 1), |(first, last)| (first.0, last.0));
        match old {
            _ if old < *self.old.start() => Some(old.saturating_add(first - self.old.start())),
            _ if old > *self.old.end() => Some(old.saturating_add(last - self.old.end())),
            _ => None,
        }
    }

    /// The first new number that comes from this old one or a later one.
    pub fn low(&self, old: i32) -> i32 {
        let found = self
            .outside(old)
            .or_else(|| self.numbered().find(|(_, source, _)| *source >= old).map(|it| it.0));
        found.unwrap_or(self.first + self.slots.len() as i32)
    }

    /// The last new number that comes from this old one or an earlier one.
    pub fn high(&self, old: i32) -> i32 {
        let found = self
            .outside(old)
            .or_else(|| self.numbered().rfind(|(_, source, _)| *source <= old).map(|it| it.0));
        found.unwrap_or(self.first - 1)
    }

    pub fn own(&self, old: i32) -> Option<i32> {
        self.outside(old).or_else(|| self.numbered().find(|it| (it.1, it.2) == (old, true)).map(|it| it.0))
    }

    /// Its own new number, or else a neighbour's.
    pub fn nearest(&self, old: i32) -> i32 {
        self.own(old).unwrap_or_else(|| self.high(old).max(self.first))
    }
}
