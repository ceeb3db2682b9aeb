//! Reads clips, and hands them to the mixer and the audio device.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use glam::Vec3;
use hoistway_formats::pictures::locate;
use hoistway_formats::sounds::{Sound, voice};
use hoistway_formats::{Diagnostic, Severity};
use hoistway_sim::building::Building;

use super::clips::Clip;
use super::mixer::{Channel, EARSHOT, Listener, Mixer, Source, lock};
use super::output::Output;

/// An audition of anything longer is cut short.
const LONGEST_AUDITION_SECONDS: usize = 8;

/// Plays the sounds of one building. It holds the audio device only while there is something to hear.
#[derive(Default)]
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    /// Started by the first sound.
    output: Option<Output>,
    /// Whether the caller takes the samples, with [`mix`](Self::mix), and no device does.
    is_offline: bool,
    building: Building,
    /// `None` for a file that cannot be read.
    sounds: HashMap<Clip, Option<Arc<Sound>>>,
    failures: Vec<Diagnostic>,
    is_repeating: bool,
}

impl Speaker {
    /// One that plays to no device.
    pub fn offline() -> Self {
        Self { is_offline: true, ..Self::default() }
    }

    /// Fills a buffer with the next left and right samples.
    pub fn mix(&self, frames: &mut [[f32; 2]]) {
        lock(&self.mixer).mix(frames);
    }

    /// Follows an edit, and moves the listener.
    pub fn listen(&mut self, building: &Building, listener: Listener) {
        if self.building.settings.legacy_root != building.settings.legacy_root
            || !self.building.cars.is_clone_of(&building.cars)
        {
            self.building = building.clone();
            self.sounds.clear();
        }
        lock(&self.mixer).listener = listener;
    }

    pub fn listener(&self) -> Listener {
        lock(&self.mixer).listener
    }

    pub fn play(&mut self, clip: &Clip, source: Source) {
        if let Some(sound) = self.heard(clip, source.at) {
            lock(&self.mixer).play(sound, source);
            self.wake_output();
        }
    }

    /// Has these clips repeat, and no others. They stop unless it is called again within a second.
    pub fn keep_up(&mut self, clips: &[(Clip, Source)]) {
        let heard: Vec<_> =
            clips.iter().filter_map(|(clip, source)| Some((self.heard(clip, source.at)?, *source))).collect();
        self.is_repeating = !heard.is_empty();
        lock(&self.mixer).keep_up(heard);
        if self.is_repeating {
            self.wake_output();
        }
    }

    pub fn is_repeating(&self) -> bool {
        self.is_repeating
    }

    /// Plays a clip in place of the last that the user asked to hear. Its file is read afresh.
    pub fn audition(&mut self, clip: &Clip) {
        self.sounds.retain(|known, _| !matches!(known, Clip::File(_)));
        self.stop(Channel::Audition);
        if let Some(sound) = self.sound(clip) {
            let start = sound.samples.iter().copied().take(LONGEST_AUDITION_SECONDS * sound.rate as usize);
            let sound = Arc::new(Sound::new(start.collect(), sound.rate));
            lock(&self.mixer).play(sound, Source::on(Channel::Audition, Vec3::ZERO));
            self.wake_output();
        }
    }

    /// The files that could not be read since the last call.
    pub fn take_failures(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.failures)
    }

    pub(super) fn stop(&mut self, channel: Channel) {
        lock(&self.mixer).stop(channel);
    }

    pub(super) fn move_channel(&mut self, channel: Channel, to: Vec3) {
        lock(&self.mixer).move_channel(channel, to);
    }

    /// How many seconds a clip lasts, if it would be heard from here.
    pub(super) fn length(&mut self, clip: &Clip, at: Vec3) -> Option<f64> {
        self.heard(clip, at).map(|sound| sound.samples.len() as f64 / f64::from(sound.rate))
    }

    fn heard(&mut self, clip: &Clip, at: Vec3) -> Option<Arc<Sound>> {
        let listener = self.listener();
        (listener.volume > 0.0 && listener.remoteness(at) < EARSHOT).then(|| self.sound(clip))?
    }

    fn sound(&mut self, clip: &Clip) -> Option<Arc<Sound>> {
        if let Some(known) = self.sounds.get(clip) {
            return known.clone();
        }
        let sound = match clip {
            Clip::FirstOf(clips) => return clips.iter().find_map(|clip| self.sound(clip)),
            Clip::Own(tone) => Ok(tone.sound()),
            Clip::Words(words) => Ok(voice::say(words)),
            Clip::File(file) => locate(&self.building, file).and_then(|path| Sound::read(&path)),
        };
        let sound = sound.map(Arc::new).map_err(|mut failure| {
            failure.severity = Severity::Warning;
            self.failures.push(failure);
        });
        self.sounds.entry(clip.clone()).or_insert(sound.ok()).clone()
    }

    fn wake_output(&mut self) {
        if !self.is_offline {
            self.output.get_or_insert_with(|| Output::start(Arc::clone(&self.mixer))).wake();
        }
    }
}
