//! Labelling floors by rule.

use crate::building::{Building, FloorNumber, Stack};
use crate::edit::label_pictures::follow_labels;

/// How floors are labelled, such as B2, B1, L, 2, 3…
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelRule {
    /// The ground floor's label.
    pub ground: String,
    /// The number shown by the floor above the ground floor.
    pub first: u16,
    /// What comes before a basement's number.
    pub basement: String,
    /// Numbers that no floor shows, such as 13.
    pub skipped: Vec<u16>,
}

impl Default for LabelRule {
    /// B2, B1, G, 1, 2…
    fn default() -> Self {
        Self { ground: "G".into(), first: 1, basement: "B".into(), skipped: Vec::new() }
    }
}

impl LabelRule {
    /// The rule that most of these floors follow.
    pub fn followed_by(floors: &Stack) -> Self {
        let mut rule = Self::default();
        if let Some(ground) = floors.get(FloorNumber::GROUND).filter(|floor| !floor.label.is_empty()) {
            rule.first = if matches!(ground.label.as_str(), "L" | "1") { 2 } else { 1 };
            rule.ground.clone_from(&ground.label);
        }
        if let Some(prefix) = floors.get(FloorNumber(-1)).and_then(|floor| floor.label.strip_suffix('1')) {
            rule.basement = prefix.into();
        }

        let above = floors.iter().filter(|(number, _)| number.0 > 0);
        let shown: Vec<(i32, u16)> =
            above.filter_map(|(number, floor)| Some((number.0, floor.label.parse().ok()?))).collect();
        if let Some(first) =
            shown.first().and_then(|&(floor, shows)| u16::try_from(i32::from(shows) - floor + 1).ok())
        {
            rule.first = first;
        }
        const LONGEST_SKIP: u16 = 20;
        for pair in shown.windows(2) {
            let [(below, from), (above, to)] = *pair else { continue };
            if above == below + 1 && (2..=LONGEST_SKIP).contains(&to.saturating_sub(from)) {
                rule.skipped.extend(from + 1..to);
            }
        }
        rule
    }

    /// The labels of the floors from `lowest` upwards, without end.
    pub fn labels(&self, lowest: FloorNumber) -> impl Iterator<Item = String> {
        let basements = (lowest.0..0).map(|floor| format!("{}{}", self.basement, floor.unsigned_abs()));
        let is_shown =
            |number: &u32| !u16::try_from(*number).is_ok_and(|number| self.skipped.contains(&number));
        let above = (u32::from(self.first)..).filter(is_shown).map(|number| number.to_string());
        basements.chain([self.ground.clone()]).chain(above).skip(lowest.0.max(0) as usize)
    }
}

/// Gives every floor the label that the rule makes for it.
pub fn relabel(building: &mut Building, rule: &LabelRule) {
    let mut labels = rule.labels(building.floors.lowest());
    let before = building.clone();
    building.floors.update_all(|_, floor| floor.label = labels.next().unwrap_or_default());
    follow_labels(&before, building);
}
