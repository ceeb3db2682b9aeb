//! Floors, and the stack of them.

mod population;

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::behaviour::FloorBehaviour;
use super::floor_set::FloorSet;
use super::ids::FloorNumber;
use super::kept::Kept;
use super::level::{Datums, Level};
use super::model_source::GlobalId;
use super::table::unique_entries;
use crate::units::Metres;

pub use population::Occupancy;

choice! {
    /// What a building, a floor or a room is for.
    #[non_exhaustive]
    pub enum Use {
        Office = "Office",
        Hotel = "Hotel",
        Residential = "Residential",
        Lobby = "Lobby",
        Retail = "Retail",
        Restaurant = "Restaurant",
        Parking = "Parking",
        Plant = "Plant",
        Roof = "Roof",
        Other = "Other",
        ViewingDeck = "Viewing deck",
    }
}

record! {
    /// One storey.
    pub struct Floor {
        required {
            /// What its button says, such as `L` or `B2`.
            label: String,
            /// From the walking surface to the ceiling.
            height: Metres,
            /// The structure between its ceiling and the floor above.
            interfloor: Metres,
        }
        optional {
            /// A longer name, such as `Sky lobby`.
            name: String = String::new(),
            /// What it is for.
            usage: Use = Use::Office,
            /// The people who belong here, besides those of its rooms.
            population: u32 = 0,
            /// Where its population comes from, if not from that count.
            occupancy: Occupancy = Occupancy::Counted,
            /// The uses whose people may come in, park or eat here. If there are none, all may.
            open_to: Vec<Use> = Vec::new(),
            /// Its weight among the entrance floors; 0 if nobody arrives here.
            entrance_share: f64 = 0.0,
            /// Whether people from above walk down to it in an evacuation, to ride from there.
            refuge: bool = false,
            /// An elevation of its own, for a split level. Floors further from the ground follow it.
            elevation: Option<Metres> = None,
            /// See [`Stack::identity`]. Without one, it is the floor's number.
            identity: Option<i32> = None,
            /// Its storey's id in the IFC model that it came from.
            source_id: Option<GlobalId> = None,
            /// Its sounds, triggers and visibility.
            behaviour: FloorBehaviour = FloorBehaviour::default(),
            /// The script lines that an import did not understand.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}

impl Floor {
    /// From its walking surface to the next, unless that one pins its own elevation.
    pub fn floor_to_floor(&self) -> Metres {
        (self.height + self.interfloor).tidy()
    }
}

/// The floors, numbered without gaps, with the elevations that follow from their heights.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stack {
    lowest: FloorNumber,
    floors: Arc<[Arc<Floor>]>,
    elevations: Arc<[Metres]>,
}

impl Stack {
    /// Stacks these floors upwards, giving the first the number `lowest`.
    pub fn new(lowest: FloorNumber, floors: impl IntoIterator<Item = Floor>) -> Self {
        Self::from_shared(lowest, floors.into_iter().map(Arc::new).collect())
    }

    fn from_shared(lowest: FloorNumber, floors: Arc<[Arc<Floor>]>) -> Self {
        let Some(last) = floors.len().checked_sub(1) else {
            return Self::default();
        };
        let ground = if lowest.0 < 0 { last.min(lowest.0.unsigned_abs() as usize) } else { 0 };
        let mut elevations = vec![Metres::ZERO; floors.len()];
        elevations[ground] = floors[ground].elevation.unwrap_or_default();
        for index in ground + 1..floors.len() {
            let stacked = elevations[index - 1] + floors[index - 1].floor_to_floor();
            elevations[index] = floors[index].elevation.unwrap_or(stacked.tidy());
        }
        for index in (0..ground).rev() {
            let hung = elevations[index + 1] - floors[index].floor_to_floor();
            elevations[index] = floors[index].elevation.unwrap_or(hung.tidy());
        }
        Self { lowest, floors, elevations: elevations.into() }
    }

    /// How many floors there are.
    pub fn len(&self) -> usize {
        self.floors.len()
    }

    /// Whether there are none, as in a bare landscape.
    pub fn is_empty(&self) -> bool {
        self.floors.is_empty()
    }

    /// The lowest floor's number; 0 if there are none.
    pub fn lowest(&self) -> FloorNumber {
        self.lowest
    }

    /// The highest floor's number; below [`lowest`](Self::lowest) if there are none.
    pub fn highest(&self) -> FloorNumber {
        self.lowest.offset(self.len() as i32 - 1)
    }

    /// All the floors.
    pub fn all(&self) -> FloorSet {
        FloorSet::range(self.lowest(), self.highest())
    }

    /// A floor's position counted from the lowest.
    #[inline]
    pub fn index(&self, floor: FloorNumber) -> Option<usize> {
        let index = usize::try_from(floor.0.checked_sub(self.lowest.0)?).ok()?;
        (index < self.len()).then_some(index)
    }

    /// Whether there is such a floor.
    pub fn contains(&self, floor: FloorNumber) -> bool {
        self.index(floor).is_some()
    }

    /// The existing floor whose number is closest to this one.
    pub fn nearest(&self, floor: FloorNumber) -> FloorNumber {
        floor.min(self.highest()).max(self.lowest)
    }

    /// The floor with this number.
    pub fn get(&self, floor: FloorNumber) -> Option<&Floor> {
        self.index(floor).map(|index| self.floors[index].as_ref())
    }

    /// Every floor with its number, lowest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (FloorNumber, &Floor)> + ExactSizeIterator + Clone {
        self.floors
            .iter()
            .enumerate()
            .map(|(index, floor)| (self.lowest.offset(index as i32), floor.as_ref()))
    }

    /// A floor's label, or its number if it has none.
    pub fn label(&self, floor: FloorNumber) -> String {
        let labelled = self.get(floor).filter(|floor| !floor.label.is_empty());
        labelled.map_or_else(|| floor.to_string(), |floor| floor.label.clone())
    }

    /// A number that stays with a floor when others are inserted, moved or deleted, for the ids of exports.
    pub fn identity(&self, floor: FloorNumber) -> i32 {
        self.get(floor).and_then(|floor| floor.identity).unwrap_or(floor.0)
    }

    /// Some floors by their labels, as in `L, 2 to 14, 20`.
    pub fn labels(&self, floors: &FloorSet) -> String {
        let run = |&(bottom, top): &(FloorNumber, FloorNumber)| match self.label(bottom) {
            label if bottom == top => label,
            label => format!("{label} to {}", self.label(top)),
        };
        floors.runs().iter().map(run).collect::<Vec<_>>().join(", ")
    }

    /// The height of a floor's walking surface, or of the nearest floor's if there is no such floor.
    pub fn elevation(&self, floor: FloorNumber) -> Metres {
        self.index(self.nearest(floor)).map_or(Metres::ZERO, |index| self.elevations[index])
    }

    /// What levels on a floor are measured from. Under the lowest floor, its own interfloor repeats.
    pub fn datums(&self, floor: FloorNumber) -> Datums {
        let Some(index) = self.index(floor) else {
            return Datums::default();
        };
        let (this, elevation) = (&self.floors[index], self.elevations[index]);
        let ceiling_below = index.checked_sub(1).map_or(-this.interfloor, |below| {
            (self.elevations[below] + self.floors[below].height - elevation).tidy()
        });
        let next_floor =
            self.elevations.get(index + 1).map_or(this.floor_to_floor(), |&next| (next - elevation).tidy());
        Datums { ceiling_below, ceiling: this.height, next_floor }
    }

    /// The absolute height of a level on a floor.
    pub fn level(&self, floor: FloorNumber, level: Level) -> Metres {
        self.elevation(floor) + self.datums(floor).height(level)
    }

    /// The highest floor at or below this height, or else the lowest.
    pub fn floor_at(&self, height: Metres) -> FloorNumber {
        let index = self.elevations.iter().rposition(|elevation| elevation.0 <= height.0 + 1e-6);
        self.lowest.offset(index.unwrap_or(0) as i32)
    }

    /// Offers every floor for change. Those that come back the same stay shared.
    pub fn update_all(&mut self, mut change: impl FnMut(FloorNumber, &mut Floor)) {
        let floors = self.iter().zip(self.floors.iter()).map(|((number, old), shared)| {
            let mut floor = old.clone();
            change(number, &mut floor);
            if floor == *old { Arc::clone(shared) } else { Arc::new(floor) }
        });
        *self = Self::from_shared(self.lowest, floors.collect());
    }

    /// Changes one floor.
    pub fn update(&mut self, floor: FloorNumber, change: impl FnOnce(&mut Floor)) {
        if let Some(index) = self.index(floor) {
            let mut floors = self.floors.to_vec();
            change(Arc::make_mut(&mut floors[index]));
            *self = Self::from_shared(self.lowest, floors.into());
        }
    }

    /// Whether one is an untouched clone of the other. Takes no time, unlike `==`.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.floors, &other.floors) && self.lowest == other.lowest
    }
}

impl Serialize for Stack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Stack {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let floors = unique_entries::<D, FloorNumber, Floor>(deserializer)?;
        let mut pairs = floors.keys().zip(floors.keys().skip(1));
        if let Some((below, above)) = pairs.find(|(below, above)| below.offset(1) != **above) {
            return Err(de::Error::custom(format!("floors are missing between {below} and {above}")));
        }
        Ok(Self::new(floors.keys().next().copied().unwrap_or_default(), floors.into_values()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elevations_grow_away_from_the_ground_and_follow_a_pinned_floor() {
        let floor = |height| Floor::new(String::new(), Metres(height), Metres(0.5));
        let mut stack = Stack::new(FloorNumber(-1), [floor(2.5), floor(4.5), floor(3.0), floor(3.0)]);
        let elevations = |stack: &Stack| stack.all().iter().map(|n| stack.elevation(n).0).collect::<Vec<_>>();
        assert_eq!(elevations(&stack), [-3.0, 0.0, 5.0, 8.5]);

        stack.update(FloorNumber(1), |floor| floor.elevation = Some(Metres(2.0)));
        assert_eq!(elevations(&stack), [-3.0, 0.0, 2.0, 5.5]);
        assert_eq!(stack.level(FloorNumber(0), Level::NEXT_FLOOR), Metres(2.0));
        assert_eq!(stack.level(FloorNumber(0), Level::CeilingBelow(Metres::ZERO)), Metres(-0.5));
        assert_eq!(stack.floor_at(Metres(2.1)), FloorNumber(1));
    }
}
