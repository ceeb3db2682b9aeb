//! Sets of floors, held and written as ranges.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::ids::FloorNumber;

/// Any set of floors. As text it reads `-2 to 0, 5, 21 to 40`, both ends included.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FloorSet {
    /// Ascending, and neither overlapping nor touching.
    runs: Vec<(FloorNumber, FloorNumber)>,
}

impl FloorSet {
    /// Just this floor.
    pub fn single(floor: FloorNumber) -> Self {
        Self::range(floor, floor)
    }

    /// Both floors and all between them. Empty if `top` is below `bottom`.
    pub fn range(bottom: FloorNumber, top: FloorNumber) -> Self {
        Self { runs: if bottom <= top { vec![(bottom, top)] } else { Vec::new() } }
    }

    fn from_runs(mut runs: Vec<(FloorNumber, FloorNumber)>) -> Self {
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let joins = next.0 <= kept.1.offset(1);
            if joins {
                kept.1 = kept.1.max(next.1);
            }
            joins
        });
        Self { runs }
    }

    /// Its unbroken stretches as (bottom, top), lowest first.
    pub fn runs(&self) -> &[(FloorNumber, FloorNumber)] {
        &self.runs
    }

    /// Its floors, lowest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = FloorNumber> + Clone {
        self.runs.iter().flat_map(|(bottom, top)| (bottom.0..=top.0).map(FloorNumber))
    }

    /// How many floors it holds.
    pub fn len(&self) -> usize {
        self.runs.iter().map(|(bottom, top)| top.0.abs_diff(bottom.0) as usize + 1).sum()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Its lowest floor.
    pub fn first(&self) -> Option<FloorNumber> {
        self.runs.first().map(|run| run.0)
    }

    /// Its highest floor.
    pub fn last(&self) -> Option<FloorNumber> {
        self.runs.last().map(|run| run.1)
    }

    /// Whether it holds this floor.
    pub fn contains(&self, floor: FloorNumber) -> bool {
        let index = self.runs.partition_point(|run| run.1 < floor);
        self.runs.get(index).is_some_and(|run| run.0 <= floor)
    }

    /// Adds a floor.
    pub fn insert(&mut self, floor: FloorNumber) {
        match self.runs.last_mut() {
            Some(last) if last.1.offset(1) == floor => last.1 = floor,
            Some(last) if floor <= last.1 => *self = self.union(&Self::single(floor)),
            _ => self.runs.push((floor, floor)),
        }
    }

    /// Takes a floor out.
    pub fn remove(&mut self, floor: FloorNumber) {
        *self = self.difference(&Self::single(floor));
    }

    /// The floors in either.
    pub fn union(&self, other: &Self) -> Self {
        Self::from_runs([self.runs.as_slice(), &other.runs].concat())
    }

    /// The floors in both.
    pub fn intersection(&self, other: &Self) -> Self {
        let shared = self.runs.iter().flat_map(|&(bottom, top)| {
            other.runs_meeting(bottom, top).map(move |(from, to)| (from.max(bottom), to.min(top)))
        });
        Self { runs: shared.collect() }
    }

    /// The floors in this one alone.
    pub fn difference(&self, other: &Self) -> Self {
        let mut runs = Vec::new();
        for &(bottom, top) in &self.runs {
            let mut rest = Some(bottom);
            for (from, to) in other.runs_meeting(bottom, top) {
                runs.extend(rest.filter(|&start| start < from).map(|start| (start, from.offset(-1))));
                rest = (to < top).then(|| to.offset(1));
            }
            runs.extend(rest.map(|start| (start, top)));
        }
        Self { runs }
    }

    fn runs_meeting(
        &self,
        bottom: FloorNumber,
        top: FloorNumber,
    ) -> impl Iterator<Item = (FloorNumber, FloorNumber)> {
        let first = self.runs.partition_point(|run| run.1 < bottom);
        self.runs[first..].iter().copied().take_while(move |run| run.0 <= top)
    }
}

impl FromIterator<FloorNumber> for FloorSet {
    fn from_iter<I: IntoIterator<Item = FloorNumber>>(floors: I) -> Self {
        Self::from_runs(floors.into_iter().map(|floor| (floor, floor)).collect())
    }
}

/// The union of the sets.
impl FromIterator<FloorSet> for FloorSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        Self::from_runs(sets.into_iter().flat_map(|set| set.runs).collect())
    }
}

/// The union of the sets.
impl<'a> FromIterator<&'a FloorSet> for FloorSet {
    fn from_iter<I: IntoIterator<Item = &'a Self>>(sets: I) -> Self {
        Self::from_runs(sets.into_iter().flat_map(|set| &set.runs).copied().collect())
    }
}

impl fmt::Display for FloorSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (bottom, top)) in self.runs.iter().enumerate() {
            write!(formatter, "{}{bottom}", if index == 0 { "" } else { ", " })?;
            if bottom != top {
                write!(formatter, " to {top}")?;
            }
        }
        Ok(())
    }
}

/// Text that is not a [`FloorSet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a floor number or a range such as `2 to 9`")]
pub struct FloorSetError(String);

impl FromStr for FloorSet {
    type Err = FloorSetError;

    fn from_str(text: &str) -> Result<Self, FloorSetError> {
        let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
        let runs = parts.map(|part| parse_run(part).ok_or_else(|| FloorSetError(part.to_owned())));
        runs.collect::<Result<_, _>>().map(Self::from_runs)
    }
}

fn parse_run(text: &str) -> Option<(FloorNumber, FloorNumber)> {
    let number = |text: &str| text.trim().parse().ok().map(FloorNumber);
    // A dash at the very start is a minus sign.
    let at_dash = || {
        let (index, dash) = text.char_indices().skip(1).find(|(_, letter)| matches!(letter, '-' | '–'))?;
        Some((&text[..index], &text[index + dash.len_utf8()..]))
    };
    let (from, to) = text.split_once("to").or_else(at_dash).unwrap_or((text, text));
    let (from, to) = (number(from)?, number(to)?);
    Some((from.min(to), from.max(to)))
}

impl Serialize for FloorSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for FloorSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(text: &str) -> FloorSet {
        text.parse().unwrap()
    }

    #[test]
    fn ranges_are_read_as_people_type_them_and_written_one_way() {
        assert_eq!(set("7, 2-4, -3 - -1, 5,").to_string(), "-3 to -1, 2 to 5, 7");
        assert_eq!(set("9 to 8, 1–2").to_string(), "1 to 2, 8 to 9");
        assert!(set("").is_empty());
        assert_eq!("1, x".parse::<FloorSet>(), Err(FloorSetError("x".into())));
    }

    #[test]
    fn every_pair_of_small_sets_has_the_right_intersection_and_difference() {
        let of = |bits: u8| {
            (0..7).filter(|bit| bits >> bit & 1 == 1).map(|bit| FloorNumber(bit - 3)).collect::<FloorSet>()
        };
        for (one, other) in (0..128).flat_map(|one| (0..128).map(move |other| (one, other))) {
            assert_eq!(of(one).intersection(&of(other)), of(one & other));
            assert_eq!(of(one).difference(&of(other)), of(one & !other));
        }
    }

    #[test]
    fn inserting_and_removing_join_and_split_ranges() {
        let mut floors = set("1 to 3, 5");
        floors.insert(FloorNumber(4));
        assert_eq!(floors, set("1 to 5"));
        floors.remove(FloorNumber(2));
        assert_eq!(floors, set("1, 3 to 5"));
        assert_eq!((floors.len(), floors.contains(FloorNumber(2))), (4, false));
        assert_eq!(floors.intersection(&set("0 to 3")), set("1, 3"));
    }
}
