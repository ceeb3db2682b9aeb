//! Places sounds round a listener and adds them up.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec3;
use hoistway_formats::sounds::Sound;
use hoistway_sim::building::CarId;

pub const RATE: u32 = 44_100;
/// Beyond this many metres nothing is heard.
pub const EARSHOT: f32 = 40.0;
const MOST_VOICES: usize = 24;
/// Motors stop after this many frames with no word of them, as when the window is minimised.
const MOTOR_TIMEOUT: usize = RATE as usize;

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

    fn gains(&self, source: Vec3) -> [f32; 2] {
        let distance = self.remoteness(source);
        let level = self.volume * 3.0 / distance.max(3.0) * (1.0 - distance / EARSHOT).max(0.0);
        let pan = 0.85 * (source - self.at).dot(self.right) / distance.max(1.0);
        [-pan, pan].map(|side| level * ((1.0 + side) / 2.0).max(0.0).sqrt())
    }
}

#[derive(Debug)]
struct Voice {
    sound: Arc<Sound>,
    at: Vec3,
    level: f32,
    /// The car whose motor it is. Such a voice repeats until its level is 0.
    motor: Option<CarId>,
    /// In the sound's own samples.
    played: f64,
    gains: [f32; 2],
}

#[derive(Debug, Default)]
pub struct Mixer {
    pub listener: Listener,
    voices: Vec<Voice>,
    /// The frames mixed since `hum` was last called.
    since_hum: usize,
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

    pub fn play(&mut self, sound: Arc<Sound>, at: Vec3) {
        if self.voices.len() < MOST_VOICES {
            let gains = self.listener.gains(at);
            self.voices.push(Voice { sound, at, level: 1.0, motor: None, played: 0.0, gains });
        }
    }

    /// Fades every motor out, but for those that `hum` names before the next mix.
    pub fn hush_motors(&mut self) {
        self.voices.iter_mut().filter(|voice| voice.motor.is_some()).for_each(|voice| voice.level = 0.0);
    }

    pub fn hum(&mut self, car: CarId, sound: Arc<Sound>, at: Vec3, level: f32) {
        self.since_hum = 0;
        if let Some(voice) = self.voices.iter_mut().find(|voice| voice.motor == Some(car)) {
            (voice.at, voice.level) = (at, level);
        } else if self.voices.len() < MOST_VOICES {
            self.voices.push(Voice { sound, at, level, motor: Some(car), played: 0.0, gains: [0.0; 2] });
        }
    }

    /// Fills a buffer with the next left and right samples.
    pub fn mix(&mut self, frames: &mut [[f32; 2]]) {
        if self.since_hum >= MOTOR_TIMEOUT {
            self.hush_motors();
        }
        self.since_hum = self.since_hum.saturating_add(frames.len());
        frames.fill([0.0; 2]);
        let listener = self.listener;
        self.voices.retain_mut(|voice| {
            let wanted = listener.gains(voice.at).map(|gain| gain * voice.level);
            let (samples, step) = (&voice.sound.samples, f64::from(voice.sound.rate) / f64::from(RATE));
            for frame in frames.iter_mut() {
                if voice.motor.is_some() {
                    voice.played %= samples.len() as f64;
                }
                let index = voice.played as usize;
                let Some(&here) = samples.get(index) else { return false };
                let sample =
                    here + (samples[(index + 1) % samples.len()] - here) * voice.played.fract() as f32;
                for ((out, gain), wanted) in frame.iter_mut().zip(&mut voice.gains).zip(wanted) {
                    // A sudden change of gain would click.
                    *gain += (wanted - *gain) * 0.002;
                    *out = (*out + sample * *gain).clamp(-1.0, 1.0);
                }
                voice.played += step;
            }
            voice.level > 0.0 || voice.gains.iter().any(|&gain| gain > 1e-3)
        });
    }
}

#[cfg(test)]
mod tests {
    use hoistway_sim::building::{Building, Direction};

    use super::*;
    use crate::sound::Cue;

    fn loudness(source: Vec3) -> [f32; 2] {
        let listener = Listener { at: Vec3::ZERO, right: Vec3::X, volume: 1.0 };
        let mut mixer = Mixer { listener, ..Mixer::default() };
        mixer.play(Arc::new(Cue::Chime(Direction::Up).sound(&Building::default(), CarId(1))), source);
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
        let motor = Arc::new(Cue::Motor.sound(&Building::default(), CarId(1)));
        let mut half_a_second = vec![[0.0; 2]; RATE as usize / 2];
        for _ in 0..4 {
            mixer.hum(CarId(1), Arc::clone(&motor), Vec3::ZERO, 1.0);
            mixer.mix(&mut half_a_second);
            assert!(!mixer.is_silent());
        }
        (0..2).for_each(|_| mixer.mix(&mut half_a_second));
        assert!(mixer.is_silent());
    }
}
