//! Doors and lobbies that are too small for the peak, and people who cannot get out. These take a simulation.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::problem::{Problem, Severity};
use crate::analysis::{criteria, design_traffic};
use crate::building::{Building, FloorNumber, Object};
use crate::people::Site;
use crate::traffic::{self, Bottleneck, Clearance, TrafficError};
use crate::units::Seconds;

/// A door is too small if anyone waits this long at it in the peak.
const LONGEST_QUEUE: Seconds = Seconds(30.0);
/// A lobby is too small if it is crowded for this long in the peak.
const LONGEST_CRUSH: Seconds = Seconds(60.0);

fn problem(
    building: &Building,
    key: String,
    message: String,
    floor: FloorNumber,
    object: Option<Object>,
) -> Problem {
    let mut problem = Problem::new(key, Severity::Warning, message);
    problem.dismissed = building.settings.dismissed.contains(&problem.key);
    problem.floor = Some(floor);
    problem.objects = vec![object.unwrap_or(Object::Floor(floor))];
    problem
}

/// The doors, corridors, stairs and lobbies that are too small for the traffic of the lead use's criteria.
///
/// An import's populations are only estimates, so it has none.
pub fn crowding_problems(building: &Building, cancel: &AtomicBool) -> Result<Vec<Problem>, TrafficError> {
    let mut problems = Vec::<Problem>::new();
    if building.settings.estimated || building.population() == 0 {
        return Ok(problems);
    }
    let site = Arc::new(Site::new(building));
    for criterion in criteria(building) {
        let mut scenario = design_traffic(building, Some(criterion.pattern));
        (scenario.site, scenario.duration) = (Some(Arc::clone(&site)), Seconds(900.0));
        scenario.stair_share = if building.cars.is_empty() { 1.0 } else { building.settings.stair_share };
        let outcome = traffic::run(building, &scenario, cancel)?;
        let peak = format!("the {} peak", criterion.pattern.label().to_lowercase().trim_end_matches("-peak"));
        let is_too_small = |it: &&Bottleneck| it.longest_wait >= LONGEST_QUEUE && !it.held_up_beyond;
        let mut found = Vec::new();
        for place in outcome.bottlenecks.iter().filter(is_too_small) {
            let message = format!(
                "{} on floor {} is too narrow for {peak}: it passes {:.0} people a minute, and up to {} queue for {:.0} s",
                place.name,
                building.floors.label(place.floor),
                place.capacity * 60.0,
                place.longest_queue,
                place.longest_wait.0
            );
            let key = format!("too narrow {:?}", place.object.unwrap_or(Object::Floor(place.floor)));
            found.push(problem(building, key, message, place.floor, place.object));
        }
        // Saturated cars fill any lobby, and the verdict reports them.
        let lobbies = outcome.crowded_lobbies.iter().filter(|_| !outcome.summary.saturated);
        for lobby in lobbies.filter(|lobby| lobby.crowded_for >= LONGEST_CRUSH) {
            let message = format!(
                "The elevator lobby on floor {} is too small for {peak}: up to {} people wait in {:.0} m²",
                building.floors.label(lobby.floor),
                lobby.most_waiting,
                lobby.area.0
            );
            let key = format!("small lobby {}", building.floors.identity(lobby.floor));
            found.push(problem(building, key, message, lobby.floor, None));
        }
        for new in found {
            if problems.iter().all(|known| known.key != new.key) {
                problems.push(new);
            }
        }
    }
    Ok(problems)
}

impl Clearance {
    /// The problem of those who have no way out, if any have none.
    pub fn problem(&self, building: &Building) -> Option<Problem> {
        let (place, message) = (self.trapped_people.first()?, self.describe_trapped(building)?);
        let message = format!("In an evacuation, {message}");
        Some(problem(building, "trapped".into(), message, place.floor, place.room))
    }
}
