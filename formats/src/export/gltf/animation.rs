//! A stretch of the simulation as the motion of cars, counterweights and doors.

use glam::Vec3;
use hoistway_sim::building::{Building, Owner};
use hoistway_sim::traffic::{self, CarState, Scenario, Simulation, TrafficError};
use hoistway_sim::units::Seconds;
use serde_json::json;

use super::document::Document;
use super::nodes::{MovingNode, MovingNodes};
use crate::{Diagnostic, Progress};

const STEP: f64 = 0.1;
const LONGEST: Seconds = Seconds(3600.0);

/// Returns whether anything moved.
pub(super) fn record(
    document: &mut Document,
    building: &Building,
    moving: &MovingNodes,
    scenario: &Scenario,
    length: Seconds,
    progress: &Progress,
) -> Result<bool, Diagnostic> {
    if !(Seconds(STEP)..=LONGEST).contains(&length) {
        return Err(Diagnostic::error(format!("an animation lasts from {STEP} to {} seconds", LONGEST.0)));
    }
    let refused = |error: TrafficError| Diagnostic::error(error.to_string());
    // It begins as the first rider reaches a landing, rather than with an empty building.
    let rides = traffic::run(building, scenario, progress.cancel_flag()).map_err(refused)?.rides;
    let start = rides.iter().map(|ride| ride.queued).reduce(Seconds::min).unwrap_or_default();
    let mut simulation = Simulation::new(building, scenario).map_err(refused)?;
    let targets = moving.hoisted.values().chain(moving.leaves.iter().map(|leaf| &leaf.target));
    let mut tracks: Vec<_> = targets.map(|&target| Track { target, keys: Vec::new() }).collect();
    let steps = (length.0 / STEP).round() as u32;
    for step in 0..=steps {
        progress.advance_to(0.5 + 0.4 * step as f32 / steps as f32)?;
        let time = f64::from(step) * STEP;
        simulation.seek(start + Seconds(time));
        let states: Vec<CarState> = building.cars.ids().filter_map(|car| simulation.car(car)).collect();
        let deck = |car, deck: usize| {
            let index = states.binary_search_by_key(&car, |state| state.car).ok()?;
            states[index].decks.get(deck)
        };
        let hoisted = moving.hoisted.iter().map(|(owner, target)| {
            let id = owner.car()?;
            let height = match (owner, deck(id, 0)?.height) {
                (Owner::Counterweight(_), height) => {
                    building.cars.get(id)?.counterweight_height(height, &building.floors)
                }
                (_, height) => height,
            };
            Some(target.rest.with_y(height.0 as f32))
        });
        let leaves = moving.leaves.iter().map(|leaf| {
            let deck = deck(leaf.car, leaf.deck)
                .filter(|deck| leaf.floor.is_none_or(|floor| floor == deck.floor))?;
            Some(leaf.travel * *deck.doors.get(leaf.door)? as f32)
        });
        for (track, place) in tracks.iter_mut().zip(hoisted.chain(leaves)) {
            track.add(time as f32, place.unwrap_or(track.target.rest));
        }
    }

    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    for track in tracks.iter().filter(|track| track.keys.iter().any(|key| key.1 != track.target.rest)) {
        let (times, places): (Vec<_>, Vec<_>) =
            track.keys.iter().map(|(time, place)| ([*time], place.to_array())).unzip();
        channels.push(
            json!({"sampler": samplers.len(), "target": {"node": track.target.node, "path": "translation"}}),
        );
        samplers
            .push(json!({"input": document.floats(&times, None), "output": document.floats(&places, None)}));
    }
    let moves = !channels.is_empty();
    if moves {
        document.add(
            "animations",
            json!({"name": scenario.pattern.label(), "samplers": samplers, "channels": channels}),
        );
    }
    Ok(moves)
}

struct Track {
    target: MovingNode,
    keys: Vec<(f32, Vec3)>,
}

impl Track {
    /// Standing still takes two keys, however long it lasts.
    fn add(&mut self, time: f32, place: Vec3) {
        match &mut self.keys[..] {
            [.., before, last] if before.1 == place && last.1 == place => last.0 = time,
            _ => self.keys.push((time, place)),
        }
    }
}
