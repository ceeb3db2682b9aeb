//! Chimes, doors, motors and buttons, placed in space. With no audio device there is silence.

#[cfg(target_os = "linux")]
mod alsa;
mod cues;
mod mixer;
#[cfg(not(target_os = "linux"))]
mod other_systems;
mod output;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use glam::Vec3;
use hoistway_formats::sounds::Sound;
use hoistway_sim::building::{Building, CarId};

pub use cues::Cue;
pub use mixer::Listener;
use mixer::{EARSHOT, Mixer, lock};
use output::Output;

/// Plays the sounds of one building. It holds the audio device only while there is something to hear.
#[derive(Default)]
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    /// Started by the first sound.
    output: Option<Output>,
    building: Building,
    sounds: HashMap<(CarId, Cue), Arc<Sound>>,
}

impl Speaker {
    /// Moves the listener, and says which cars are moving: where each is and its share of full speed.
    pub fn listen(&mut self, building: &Building, listener: Listener, moving: &[(CarId, Vec3, f32)]) {
        if !self.building.cars.is_clone_of(&building.cars) {
            self.building = building.clone();
            self.sounds.clear();
        }
        lock(&self.mixer).listener = listener;
        let heard = moving
            .iter()
            .filter_map(|&(car, at, pace)| Some((car, self.heard(car, Cue::Motor, at)?, at, pace)));
        let heard: Vec<_> = heard.collect();
        let (mut mixer, is_humming) = (lock(&self.mixer), !heard.is_empty());
        mixer.hush_motors();
        heard.into_iter().for_each(|(car, sound, at, pace)| mixer.hum(car, sound, at, pace.sqrt()));
        drop(mixer);
        if is_humming {
            self.wake_output();
        }
    }

    pub fn play(&mut self, car: CarId, cue: Cue, at: Vec3) {
        if let Some(sound) = self.heard(car, cue, at) {
            lock(&self.mixer).play(sound, at);
            self.wake_output();
        }
    }

    /// The sound of a cue, if it would be heard.
    fn heard(&mut self, car: CarId, cue: Cue, at: Vec3) -> Option<Arc<Sound>> {
        let listener = lock(&self.mixer).listener;
        if listener.volume <= 0.0 || listener.remoteness(at) >= EARSHOT {
            return None;
        }
        Some(
            self.sounds.entry((car, cue)).or_insert_with(|| Arc::new(cue.sound(&self.building, car))).clone(),
        )
    }

    fn wake_output(&mut self) {
        self.output.get_or_insert_with(|| Output::start(Arc::clone(&self.mixer))).wake();
    }
}
