//! How long a building takes to empty.

use std::sync::atomic::AtomicBool;

use crate::building::{Building, Evacuation, FloorSet};
use crate::traffic::{self, Clearance, Outcome, Scenario, TrafficError};

/// Empties a building. The outcome always has a [`clearance`](Outcome::clearance).
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use hoistway_sim::analysis::evacuate;
/// use hoistway_sim::building::{Evacuation, Use};
/// use hoistway_sim::template::Tower;
///
/// let building = Tower::new(Use::Office, 8, 3).build()?;
/// let outcome = evacuate(&building, &Evacuation::default(), 1, &AtomicBool::new(false))?;
/// let clearance = outcome.clearance.unwrap_or_default();
/// assert_eq!(clearance.evacuated as u64, building.population());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evacuate(
    building: &Building,
    evacuation: &Evacuation,
    seed: u64,
    cancel: &AtomicBool,
) -> Result<Outcome, TrafficError> {
    traffic::run(building, &Scenario { seed, ..Scenario::evacuate(evacuation.clone()) }, cancel)
}

impl Clearance {
    /// A sentence about those who have no way out, if any have none.
    pub fn describe_trapped(&self, building: &Building) -> Option<String> {
        let floors: FloorSet = self.trapped_people.iter().map(|place| place.floor).collect();
        let who = match self.trapped {
            0 => return None,
            1 => "1 person has".to_owned(),
            people => format!("{people} people have"),
        };
        let is_step_free = self.trapped_people.iter().all(|place| place.needs_step_free_way);
        let way = if is_step_free { "no way out that a wheelchair can take" } else { "no way out" };
        let noun = if floors.len() == 1 { "floor" } else { "floors" };
        Some(format!("{who} {way}, on {noun} {}", building.floors.labels(&floors)))
    }
}
