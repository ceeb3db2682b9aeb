//! Turns what happens in play into sounds round the camera.

use glam::Vec3;
use hoistway_sim::building::{Building, CarId};
use hoistway_sim::traffic::{Happening, Instant};
use hoistway_sim::units::Seconds;

use crate::play::Play;
use crate::sound::{Cue, Listener, Speaker};
use crate::viewport::camera::Camera;

/// Above this speed of play there is no sound, since it would all overlap.
const FASTEST_HEARD: f64 = 4.0;
/// A longer jump in time counts as scrubbing, and its events make no sound.
const LONGEST_STEP: Seconds = Seconds(2.0);

#[derive(Default)]
pub struct PlaySounds {
    pub speaker: Speaker,
    heard_until: Seconds,
}

impl PlaySounds {
    pub fn listen(&mut self, building: &Building, play: &Play, camera: &Camera, volume: f32) {
        let listener = Listener { at: camera.eye.as_vec3(), right: camera.right().as_vec3(), volume };
        let since =
            std::mem::replace(&mut self.heard_until, play.instant().map_or(Seconds::ZERO, |now| now.time));
        let run = play
            .instant()
            .zip(play.simulation())
            .filter(|_| play.is_running() && play.speed() <= FASTEST_HEARD);
        let Some((now, simulation)) = run else { return self.speaker.listen(building, listener, &[]) };

        let moving = now.cars.iter().filter(|state| state.velocity.0 != 0.0).filter_map(|state| {
            let pace = (state.velocity / building.cars.get(state.car)?.speed).abs().min(1.0);
            Some((state.car, place_of(building, now, state.car, listener.at)?, pace as f32))
        });
        self.speaker.listen(building, listener, &moving.collect::<Vec<_>>());
        let fresh = simulation
            .events()
            .iter()
            .rev()
            .take_while(|event| event.time > since && now.time - since < LONGEST_STEP);
        for event in fresh {
            let (car, floor, cue) = match event.what {
                Happening::Chime { car, floor, direction, .. } => (car, floor, Cue::Chime(direction)),
                Happening::DoorsOpening { car, floor, .. } => (car, floor, Cue::DoorsOpening),
                Happening::DoorsClosing { car, floor, .. } => (car, floor, Cue::DoorsClosing),
                _ => continue,
            };
            let landing = building.car_frame(car).origin.extend(building.floors.elevation(floor).0 + 2.0);
            self.speaker.play(car, cue, landing.as_vec3());
        }
    }
}

/// Where a car's motor is heard from: the top of its nearest deck.
fn place_of(building: &Building, now: &Instant, car: CarId, listener: Vec3) -> Option<Vec3> {
    let decks = now
        .car(car)?
        .decks
        .iter()
        .map(|deck| building.car_frame(car).origin.extend(deck.height.0 + 2.0).as_vec3());
    decks.min_by(|one, other| one.distance(listener).total_cmp(&other.distance(listener)))
}
