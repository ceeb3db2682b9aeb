//! Our own sounds of an elevator, made by arithmetic.

use std::f32::consts::{PI, TAU};

use hoistway_formats::sounds::Sound;
use hoistway_sim::building::Direction;

const RATE: u32 = 22_050;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    Chime(Direction),
    DoorsOpening,
    DoorsClosing,
    Button,
    Switch,
    FloorBeep,
    Brake,
    AlarmEnding,
    // The rest repeat. They have whole numbers of cycles, so that they do so without a click.
    Alarm,
    Buzzer,
    Ride,
    Fan,
}

impl Tone {
    pub fn sound(self) -> Sound {
        let beep = |pitch, seconds: f32| {
            record(seconds, |time| 0.25 * tone(pitch, time) * (time / seconds * PI).sin())
        };
        match self {
            // By custom a car going up rings once, and one going down twice.
            Self::Chime(Direction::Up) => record(1.8, |time| bell(880.0, time)),
            Self::Chime(Direction::Down) => record(2.3, |time| bell(880.0, time) + bell(698.5, time - 0.5)),
            Self::DoorsOpening => rollers(1.9, 0.0),
            Self::DoorsClosing => rollers(2.3, 0.3),
            Self::Button => beep(1320.0, 0.12),
            Self::Switch => {
                record(0.06, |time| 0.3 * (tone(2100.0, time) + tone(730.0, time)) * (-90.0 * time).exp())
            }
            Self::FloorBeep => beep(990.0, 0.1),
            Self::Brake => rollers(0.7, 0.7),
            Self::AlarmEnding => record(1.2, |time| bell(1480.0, time)),
            Self::Alarm => record(0.6, |time| bell(1480.0, time % 0.06)),
            Self::Buzzer => record(1.0, |time| 0.1 * (3.0 * tone(420.0, time)).clamp(-1.0, 1.0)),
            Self::Ride => record(1.0, |time| {
                let hum = 0.1 * tone(55.0, time) + 0.07 * tone(110.0, time) + 0.025 * tone(167.0, time);
                hum + 0.008 * tone(440.0, time) * tone(3.0, time)
            }),
            Self::Fan => {
                let mut air = Rumble::default();
                record(2.0, |time| 0.1 * air.next() + 0.006 * tone(120.0, time))
            }
        }
    }
}

/// Noise with its high pitches taken out.
#[derive(Default)]
struct Rumble {
    state: u32,
    level: f32,
}

impl Rumble {
    fn next(&mut self) -> f32 {
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.level += (self.state as f32 / u32::MAX as f32 - 0.5 - self.level) * 0.08;
        self.level
    }
}

fn record(seconds: f32, mut at: impl FnMut(f32) -> f32) -> Sound {
    Sound::new(
        (0..(seconds * RATE as f32) as u32).map(|sample| at(sample as f32 / RATE as f32)).collect(),
        RATE,
    )
}

fn tone(pitch: f32, time: f32) -> f32 {
    (pitch * time * TAU).sin()
}

/// A struck bar, silent before time 0.
fn bell(pitch: f32, time: f32) -> f32 {
    let time = time.max(0.0);
    let partial =
        |ratio: f32, level: f32, decay: f32| level * tone(pitch * ratio, time) * (-decay * time).exp();
    (partial(1.0, 0.3, 3.2) + partial(2.76, 0.08, 7.0) + partial(5.4, 0.02, 14.0)) * (time * 400.0).min(1.0)
}

/// Leaves running along a track, and meeting with a knock.
fn rollers(seconds: f32, knock: f32) -> Sound {
    let mut rumble = Rumble::default();
    record(seconds + 0.25, |time| {
        let after = (time - seconds).max(0.0);
        let running = (rumble.next() * 0.9 + 0.02 * tone(190.0, time)) * (time / seconds * PI).sin().max(0.0);
        running + knock * tone(85.0, after) * (-28.0 * after).exp()
    })
}
