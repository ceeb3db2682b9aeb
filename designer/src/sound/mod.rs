//! Chimes, doors, motors and buttons, placed in space. With no audio device there is silence.

#[cfg(target_os = "linux")]
mod alsa;
mod cues;
mod mixer;
#[cfg(not(target_os = "linux"))]
mod other_systems;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[cfg(target_os = "linux")]
use alsa as device;
use glam::Vec3;
use hoistway_formats::sounds::Sound;
use hoistway_sim::building::{Building, CarId};
#[cfg(not(target_os = "linux"))]
use other_systems as device;

use crate::job::Job;
pub use cues::Cue;
pub use mixer::Listener;
use mixer::{EARSHOT, Mixer};

#[derive(Default)]
enum Output {
    #[default]
    Closed,
    Open(Job<Option<()>>),
    Absent,
}

/// Plays the sounds of one building. It holds the audio device only while there is something to hear.
#[derive(Default)]
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    output: Output,
    building: Building,
    sounds: HashMap<(CarId, Cue), Arc<Sound>>,
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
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
        let mut mixer = lock(&self.mixer);
        mixer.hush_motors();
        heard.into_iter().for_each(|(car, sound, at, pace)| mixer.hum(car, sound, at, pace.sqrt()));
    }

    pub fn play(&mut self, car: CarId, cue: Cue, at: Vec3) {
        if let Some(sound) = self.heard(car, cue, at) {
            lock(&self.mixer).play(sound, at);
        }
    }

    /// The sound of a cue, if it would be heard.
    fn heard(&mut self, car: CarId, cue: Cue, at: Vec3) -> Option<Arc<Sound>> {
        let listener = lock(&self.mixer).listener;
        if listener.volume <= 0.0 || listener.remoteness(at) >= EARSHOT || !self.open() {
            return None;
        }
        Some(
            self.sounds.entry((car, cue)).or_insert_with(|| Arc::new(cue.sound(&self.building, car))).clone(),
        )
    }

    fn open(&mut self) -> bool {
        let start =
            |mixer: Arc<Mutex<Mixer>>| Output::Open(Job::service("sound", move |_| device::play(&mixer)));
        self.output = match std::mem::take(&mut self.output) {
            Output::Closed => start(self.mixer.clone()),
            Output::Open(job) => match job.poll() {
                None => Output::Open(job),
                Some(Ok(Some(()))) => start(self.mixer.clone()),
                Some(_) => Output::Absent,
            },
            output => output,
        };
        matches!(self.output, Output::Open(_))
    }
}
