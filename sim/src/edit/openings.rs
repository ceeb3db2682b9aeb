//! Whether a wall's doors, windows and holes fit it and keep clear of each other.

use super::Refusal;
use crate::building::{Opening, Placement, Shape, Wall};

/// Less than this is rounding, in metres.
const SLACK: f64 = 0.001;

impl Opening {
    /// Whether the two share some height on some floor of a wall that is placed so.
    pub(crate) fn is_level_with(&self, other: &Self, wall: &Placement) -> bool {
        let shared = (self.sill + self.height).min(other.sill + other.height) - self.sill.max(other.sill);
        let share_a_floor = || {
            let (own, others) = (self.floors_in(wall), other.floors_in(wall));
            own.runs().iter().any(|a| others.runs().iter().any(|b| a.0 <= b.1 && b.0 <= a.1))
        };
        shared.0 > SLACK && (*wall == Placement::Fixed || share_a_floor())
    }
}

impl Wall {
    /// Whether an opening runs past one of its ends.
    pub(crate) fn is_overrun_by(&self, opening: &Opening) -> bool {
        let half = opening.width.0 / 2.0 - SLACK;
        opening.at.0 < half || opening.at.0 + half > self.length().0
    }

    /// Each opening that overlaps one before it, as the indices of that one and of itself.
    pub(crate) fn overlapping_openings(&self, on: &Placement) -> Vec<(usize, usize)> {
        let overlaps = |one: &Opening, other: &Opening| {
            ((one.at - other.at).abs() - (one.width + other.width) / 2.0).0 < -SLACK
                && one.is_level_with(other, on)
        };
        let each = self.openings.iter().enumerate().filter_map(|(index, opening)| {
            Some((self.openings[..index].iter().position(|earlier| overlaps(earlier, opening))?, index))
        });
        each.collect()
    }
}

/// Refuses a change to a wall that piles up its openings or leaves them past its end. What was wrong
/// already may stay so.
pub(crate) fn require_openings_still_fit(old: &Shape, new: &Shape, on: &Placement) -> Result<(), Refusal> {
    let (Shape::Wall(old), Shape::Wall(new)) = (old, new) else { return Ok(()) };
    let faults = |wall: &Wall| {
        wall.overlapping_openings(on).len() + wall.openings.iter().filter(|it| wall.is_overrun_by(it)).count()
    };
    if new.length() < old.length() && faults(new) > faults(old) {
        return Err(Refusal::new(
            "The wall would be too short for its doors and windows. Move or delete them first",
        ));
    }
    Ok(())
}
