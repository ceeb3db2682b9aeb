//! Where each floor of a new stack comes from, and so where each old floor goes.

use std::collections::BTreeMap;

use crate::building::{FloorNumber, FloorSet, Relink};

/// How a floor of the new stack comes from an old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// It is that floor, among the same neighbours.
    Stays,
    /// It is that floor, taken to another place in the stack.
    Moved,
    /// It is a copy.
    Copy,
    /// It is a copy of an entrance floor, without the way in.
    UpperCopy,
    /// It is the first basement, which takes only the ground floor's structure.
    Dug,
}

impl Origin {
    pub fn is_original(self) -> bool {
        matches!(self, Self::Stays | Self::Moved)
    }
}

/// A floor of the new stack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub source: FloorNumber,
    pub origin: Origin,
}

pub(super) struct Renumbering {
    lowest: FloorNumber,
    slots: Vec<Slot>,
    by_source: BTreeMap<FloorNumber, Vec<(FloorNumber, Origin)>>,
}

impl Renumbering {
    pub fn new(lowest: FloorNumber, slots: Vec<Slot>) -> Self {
        let mut by_source = BTreeMap::<_, Vec<_>>::new();
        for (slot, number) in slots.iter().zip(lowest.0..) {
            by_source.entry(slot.source).or_default().push((FloorNumber(number), slot.origin));
        }
        Self { lowest, slots, by_source }
    }

    pub fn lowest(&self) -> FloorNumber {
        self.lowest
    }

    pub fn highest(&self) -> FloorNumber {
        self.lowest.offset(self.slots.len() as i32 - 1)
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// The new floors that came about in this way.
    pub fn made(&self, origin: Origin) -> FloorSet {
        let numbered = self.slots.iter().zip(self.lowest.0..);
        numbered.filter(|(slot, _)| slot.origin == origin).map(|(_, number)| FloorNumber(number)).collect()
    }

    /// The new floors that come from these in a way that `takes` accepts.
    pub fn set(&self, old: &FloorSet, takes: impl Fn(Origin) -> bool) -> FloorSet {
        let made = old.runs().iter().flat_map(|&(bottom, top)| self.by_source.range(bottom..=top));
        made.flat_map(|(_, made)| made)
            .filter(|(_, origin)| takes(*origin))
            .map(|(number, _)| *number)
            .collect()
    }

    /// The new ends of something that runs through floors. A floor that is moved away leaves it behind.
    pub fn span_taking(
        &self,
        bottom: FloorNumber,
        top: FloorNumber,
        takes: impl Fn(Origin) -> bool,
    ) -> Option<(FloorNumber, FloorNumber)> {
        let old = FloorSet::range(bottom, top);
        let stayed = self.set(&old, |origin| origin != Origin::Moved && takes(origin));
        let moved = self.set(&old, |origin| origin == Origin::Moved).first();
        let Some((bottom, top)) = stayed.first().zip(stayed.last()) else { return moved.zip(moved) };
        let adjoining = moved.filter(|moved| (bottom.offset(-1)..=top.offset(1)).contains(moved));
        Some(adjoining.map_or((bottom, top), |moved| (bottom.min(moved), top.max(moved))))
    }

    /// The floor that carries what stood on top of an old one: its highest copy, or else the next one down.
    pub fn top_of(&self, old: FloorNumber) -> Option<FloorNumber> {
        self.by_source.range(..=old).next_back()?.1.last().map(|(number, _)| *number)
    }
}

/// A reference to one floor follows that floor, and a set also takes in the copies of its floors.
impl Relink for Renumbering {
    fn floor(&self, old: FloorNumber) -> Option<FloorNumber> {
        self.by_source.get(&old)?.iter().find(|(_, origin)| origin.is_original()).map(|(number, _)| *number)
    }

    fn nearest_floor(&self, old: FloorNumber) -> FloorNumber {
        self.floor(old).or_else(|| self.top_of(old)).unwrap_or(self.lowest)
    }

    fn floors(&self, floors: &mut FloorSet) {
        *floors = self.set(floors, |origin| origin != Origin::Dug);
    }

    fn span(&self, bottom: FloorNumber, top: FloorNumber) -> Option<(FloorNumber, FloorNumber)> {
        self.span_taking(bottom, top, |origin| origin != Origin::Dug)
    }
}
