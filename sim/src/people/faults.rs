//! What stops people from using a building as it is drawn.

use std::collections::BTreeMap;

use crate::building::{FloorNumber, FloorSet, Object};

/// The ways in which a drawing can fail people on foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum FaultKind {
    /// A car opens where there is no floor to stand on.
    NoLanding,
    /// A car opens on to a wall or a column.
    WallAcrossStop,
    /// A room has no way to any car, stair or entrance.
    WalledIn,
    /// A stair, escalator or walkway has no floor at one of its ends.
    StairLandsNowhere,
    /// The ground floor has no way in, so people start inside.
    NoEntrance,
}

/// One kind of fault of one object, on all the floors that have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    /// What is wrong.
    pub kind: FaultKind,
    /// The car, room, stair or floor that suffers from it.
    pub object: Object,
    /// What is in the way, on the lowest of those floors.
    pub blocker: Option<Object>,
    /// Where it happens. For a stair, the floors that it starts from.
    pub floors: FloorSet,
}

#[derive(Default)]
pub(super) struct Faults(BTreeMap<(FaultKind, Object), Fault>);

impl Faults {
    pub fn add(&mut self, kind: FaultKind, object: Object, blocker: Option<Object>, floor: FloorNumber) {
        let fault = Fault { kind, object, blocker, floors: FloorSet::default() };
        self.0.entry((kind, object)).or_insert(fault).floors.insert(floor);
    }

    pub fn into_list(self) -> Vec<Fault> {
        self.0.into_values().collect()
    }
}
