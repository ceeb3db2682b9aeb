//! Places sounds round a listener and adds them up.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec3;
use hoistway_formats::sounds::Sound;
use hoistway_sim::building::CarId;
use hoistway_sim::building::behaviour::EffectHolder;

pub const RATE: u32 = 44_100;
/// Beyond this many metres nothing is heard.
pub const EARSHOT: f32 = 40.0;
const MOST_VOICES: usize = 48;
/// An announcement that would start more than this many seconds late is stale.
const LONGEST_WAIT: f64 = 8.0;
/// Sounds that repeat stop after this many frames with no word of them, as when the window is minimised.
const REPEAT_TIMEOUT: usize = RATE as usize;

#[derive(Clone, Copy, Debug, Default)]
pub struct Listener {
    pub at: Vec3,
    /// The unit vector out of the right ear.
    pub right: Vec3,
    pub volume: f32,
}

impl Listener {
    /// How far away a sound seems. Floors are in the way, so height counts for more.
    pub fn remoteness(&self, source: Vec3) -> f32 {
        let offset = source - self.at;
        offset.truncate().length().hypot((offset.z.abs() - 1.5).max(0.0) * 6.0)
    }

    fn gains_of(&self, source: Source) -> [f32; 2] {
        // What the user has asked to hear is heard even while play is silent.
        let gains = if source.channel == Some(Channel::Audition) { [0.6; 2] } else { self.gains(source.at) };
        gains.map(|gain| gain * source.level)
    }

    fn gains(&self, source: Vec3) -> [f32; 2] {
        let distance = self.remoteness(source);
        let level = self.volume * 3.0 / distance.max(3.0) * (1.0 - distance / EARSHOT).max(0.0);
        let pan = 0.85 * (source - self.at).dot(self.right) / distance.max(1.0);
        [-pan, pan].map(|side| level * ((1.0 + side) / 2.0).max(0.0).sqrt())
    }
}

/// Names sounds that belong together, so that they can be moved, kept up, queued or stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    Car(CarId, CarChannel),
    Placed(EffectHolder, usize),
    Audition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CarChannel {
    Motor,
    MotorIdle,
    Counterweight,
    Ride,
    Fan,
    Music,
    Alarm,
    Buzzer,
    Signals,
    Speech,
}

/// Where a sound comes from, and how it is played.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub at: Vec3,
    pub channel: Option<Channel>,
    pub level: f32,
    /// Multiplies its speed.
    pub speed: f32,
}

impl Source {
    pub fn at(at: Vec3) -> Self {
        Self { at, channel: None, level: 1.0, speed: 1.0 }
    }

    pub fn on(channel: Channel, at: Vec3) -> Self {
        Self { channel: Some(channel), ..Self::at(at) }
    }
}

#[derive(Debug)]
struct Voice {
    sound: Arc<Sound>,
    source: Source,
    /// Such a voice goes on until its level is 0.
    repeats: bool,
    /// In the sound's own samples. It is negative while the voice waits its turn.
    played: f64,
    gains: [f32; 2],
}

impl Voice {
    fn seconds_left(&self) -> f64 {
        (self.sound.samples.len() as f64 - self.played) / f64::from(self.sound.rate)
    }
}

#[derive(Debug, Default)]
pub struct Mixer {
    pub listener: Listener,
    voices: Vec<Voice>,
    /// The frames mixed since `keep_up` was last called.
    since_kept_up: usize,
}

pub fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Mixer {
    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    pub fn clear(&mut self) {
        self.voices.clear();
    }

    /// Plays a sound once. Speech waits for what its car is still saying, and is dropped if that is long.
    pub fn play(&mut self, sound: Arc<Sound>, source: Source) {
        let is_speech = matches!(source.channel, Some(Channel::Car(_, CarChannel::Speech)));
        let before = self.voices.iter().filter(|voice| is_speech && voice.source.channel == source.channel);
        let wait = before.map(Voice::seconds_left).fold(0.0, f64::max);
        if self.voices.len() < MOST_VOICES && wait < LONGEST_WAIT {
            let (played, gains) = (-wait * f64::from(sound.rate), self.listener.gains_of(source));
            self.voices.push(Voice { sound, source, repeats: false, played, gains });
        }
    }

    /// Fades out what a channel plays.
    pub fn stop(&mut self, channel: Channel) {
        self.voices
            .iter_mut()
            .filter(|it| it.source.channel == Some(channel))
            .for_each(|it| it.source.level = 0.0);
    }

    pub fn move_channel(&mut self, channel: Channel, to: Vec3) {
        self.voices
            .iter_mut()
            .filter(|it| it.source.channel == Some(channel))
            .for_each(|it| it.source.at = to);
    }

    /// Has these sounds repeat, and fades out any others that do.
    pub fn keep_up(&mut self, wanted: impl IntoIterator<Item = (Arc<Sound>, Source)>) {
        self.since_kept_up = 0;
        self.voices.iter_mut().filter(|voice| voice.repeats).for_each(|voice| voice.source.level = 0.0);
        for (sound, source) in wanted {
            let is_it = |it: &&mut Voice| {
                it.repeats && it.source.channel == source.channel && Arc::ptr_eq(&it.sound, &sound)
            };
            if let Some(voice) = self.voices.iter_mut().find(is_it) {
                voice.source = source;
            } else if self.voices.len() < MOST_VOICES {
                self.voices.push(Voice { sound, source, repeats: true, played: 0.0, gains: [0.0; 2] });
            }
        }
    }

    /// Fills a buffer with the next left and right samples.
    pub fn mix(&mut self, frames: &mut [[f32; 2]]) {
        if self.since_kept_up >= REPEAT_TIMEOUT {
            self.keep_up([]);
        }
        self.since_kept_up = self.since_kept_up.saturating_add(frames.len());
        frames.fill([0.0; 2]);
        let listener = self.listener;
        self.voices.retain_mut(|voice| {
            let (wanted, samples) = (listener.gains_of(voice.source), &voice.sound.samples);
            let step = f64::from(voice.sound.rate) * f64::from(voice.source.speed) / f64::from(RATE);
            for frame in frames.iter_mut() {
                if voice.repeats {
                    voice.played %= samples.len() as f64;
                }
                let index = voice.played as usize;
                let Some(&here) = samples.get(index) else { return false };
                let sample =
                    here + (samples[(index + 1) % samples.len()] - here) * voice.played.fract() as f32;
                let sample = if voice.played < 0.0 { 0.0 } else { sample };
                for ((out, gain), wanted) in frame.iter_mut().zip(&mut voice.gains).zip(wanted) {
                    // A sudden change of gain would click.
                    *gain += (wanted - *gain) * 0.002;
                    *out = (*out + sample * *gain).clamp(-1.0, 1.0);
                }
                voice.played += step;
            }
            voice.source.level > 0.0 || voice.gains.iter().any(|&gain| gain > 1e-3)
        });
    }
}

#[cfg(test)]
mod tests {
    use hoistway_sim::building::Direction;

    use super::*;
    use crate::sound::Tone;

    fn loudness(source: Vec3) -> [f32; 2] {
        let listener = Listener { at: Vec3::ZERO, right: Vec3::X, volume: 1.0 };
        let mut mixer = Mixer { listener, ..Mixer::default() };
        mixer.play(Arc::new(Tone::Chime(Direction::Up).sound()), Source::at(source));
        let mut frames = vec![[0.0; 2]; 2 * RATE as usize];
        mixer.mix(&mut frames);
        assert!(mixer.is_silent(), "the chime ends");
        [0, 1].map(|ear| frames.iter().map(|frame| frame[ear].abs()).fold(0.0, f32::max))
    }

    #[test]
    fn a_chime_is_heard_from_where_it_rings() {
        let [left, right] = loudness(Vec3::X * 3.0);
        assert!(right > 0.2 && right > left * 2.0, "{left} {right}");
        assert!(loudness(Vec3::X * 15.0)[1] < right / 4.0);
        assert_eq!(loudness(Vec3::Z * 15.0), [0.0; 2], "four floors up");
    }

    #[test]
    fn a_motor_hums_only_while_it_is_told_to() {
        let listener = Listener { at: Vec3::ZERO, right: Vec3::X, volume: 1.0 };
        let mut mixer = Mixer { listener, ..Mixer::default() };
        let motor = Arc::new(Tone::Ride.sound());
        let mut half_a_second = vec![[0.0; 2]; RATE as usize / 2];
        for _ in 0..4 {
            mixer.keep_up([(Arc::clone(&motor), Source::at(Vec3::ZERO))]);
            mixer.mix(&mut half_a_second);
            assert!(!mixer.is_silent());
        }
        (0..2).for_each(|_| mixer.mix(&mut half_a_second));
        assert!(mixer.is_silent());
    }
}
