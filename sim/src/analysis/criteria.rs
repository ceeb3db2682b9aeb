//! What elevators are held to.

use crate::building::{Building, Criterion, Pattern, Use};
use crate::traffic::{Preset, Scenario, criteria_of, occupants};

impl Preset {
    /// The one that the [`criteria`] of a building match, if any.
    pub fn matching(building: &Building) -> Option<Self> {
        Self::with_criteria(criteria(building))
    }

    /// The one that has exactly these criteria, if any.
    pub fn with_criteria(criteria: &[Criterion]) -> Option<Self> {
        Self::ALL.iter().copied().find(|preset| preset.criteria == criteria)
    }
}

/// The uses whose people travel in a building, each with their number. There is always one.
///
/// The lead use comes first: the building's main use, or if that has nobody, the use with the most people.
pub fn uses(building: &Building) -> Vec<(Use, f64)> {
    let uses: Vec<_> = occupants(building).iter().map(|it| (it.usage, it.population())).collect();
    if uses.is_empty() { vec![(building.settings.usage, 0.0)] } else { uses }
}

/// What the elevators of a building's lead use are held to: its own criteria, or else that use's preset.
pub fn criteria(building: &Building) -> &[Criterion] {
    criteria_of(building, uses(building)[0].0, true)
}

/// What the elevators of one use are held to.
pub fn criteria_for(building: &Building, usage: Use) -> &[Criterion] {
    criteria_of(building, usage, !building.settings.criteria.is_empty() && uses(building)[0].0 == usage)
}

/// A pattern, or else that of the first criterion, at the demand that the building is held to in it.
pub fn design_traffic(building: &Building, pattern: Option<Pattern>) -> Scenario {
    let criterion =
        criteria(building).iter().find(|criterion| pattern.is_none_or(|it| it == criterion.pattern));
    let mut scenario = Scenario::new(pattern.or(criterion.map(|it| it.pattern)).unwrap_or(Pattern::Morning));
    scenario.demand = criterion.map_or(scenario.demand, |criterion| criterion.demand);
    // Many IFC models have so few floors that everybody would walk, so the building's own share applies.
    // It stays above 0, which would close the stairs to floors with no car.
    if building.settings.model.is_some() {
        scenario.stair_share = building.settings.stair_share.max(0.1);
    }
    scenario
}
