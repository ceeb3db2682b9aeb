//! The sounds of an elevator: our own, made by arithmetic, or the files that a script names.

use std::f32::consts::{PI, TAU};

use hoistway_formats::pictures::locate;
use hoistway_formats::sounds::Sound;
use hoistway_sim::building::behaviour::{ArrivalNotice, CabSound, DoorSound};
use hoistway_sim::building::{AssetPath, Building, Car, CarId, Direction};

const RATE: u32 = 22_050;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    Chime(Direction),
    DoorsOpening,
    DoorsClosing,
    Button,
    Alarm,
    /// Repeats while the car moves.
    Motor,
}

impl Cue {
    /// The car's own recording if it has one that can be read, and otherwise ours. A car can also be silent.
    pub fn sound(self, building: &Building, car: CarId) -> Sound {
        let read = |file| Sound::read(&locate(building, file).ok()?).ok();
        match building.cars.get(car).and_then(|car| self.own_file(car)) {
            Some(None) => Sound::new(vec![0.0], RATE),
            own => own.flatten().and_then(read).unwrap_or_else(|| self.synthesised()),
        }
    }

    /// `None` if the car says nothing about this sound, and `Some(None)` if it is to be silent.
    fn own_file(self, car: &Car) -> Option<Option<&AssetPath>> {
        let of_door = |sound| car.doors().find_map(|door| door.behaviour.sounds.get(&sound));
        let of_cab = |sound| car.decks.iter().find_map(|deck| deck.behaviour.sounds.get(&sound));
        let file = match self {
            Self::Chime(_) if car.behaviour.arrival_notice == ArrivalNotice::Never => return Some(None),
            Self::Chime(Direction::Up) => of_door(DoorSound::UpChime),
            Self::Chime(Direction::Down) => of_door(DoorSound::DownChime),
            Self::DoorsOpening => of_door(DoorSound::Open),
            Self::DoorsClosing => of_door(DoorSound::Close),
            Self::Button => None,
            Self::Alarm => of_cab(CabSound::Alarm),
            Self::Motor => of_cab(CabSound::UpRun),
        };
        file.map(Option::as_ref)
    }

    fn synthesised(self) -> Sound {
        match self {
            // By custom a car going up rings once, and one going down twice.
            Self::Chime(Direction::Up) => record(1.8, |time| bell(880.0, time)),
            Self::Chime(Direction::Down) => record(2.3, |time| bell(880.0, time) + bell(698.5, time - 0.5)),
            Self::DoorsOpening => rollers(1.9, 0.0),
            Self::DoorsClosing => rollers(2.3, 0.3),
            Self::Button => record(0.12, |time| 0.25 * tone(1320.0, time) * (time / 0.12 * PI).sin()),
            Self::Alarm => record(1.4, |time| bell(1480.0, time % 0.06) * (1.4 - time).min(0.3) * 3.0),
            // Whole numbers of cycles in the second, so that it repeats without a click.
            Self::Motor => record(1.0, |time| {
                let hum = 0.1 * tone(55.0, time) + 0.07 * tone(110.0, time) + 0.025 * tone(167.0, time);
                hum + 0.008 * tone(440.0, time) * tone(3.0, time)
            }),
        }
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
    let (mut state, mut rumble) = (1_u32, 0.0);
    record(seconds + 0.25, |time| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        rumble += (state as f32 / u32::MAX as f32 - 0.5 - rumble) * 0.08;
        let after = (time - seconds).max(0.0);
        let running = (rumble * 0.9 + 0.02 * tone(190.0, time)) * (time / seconds * PI).sin().max(0.0);
        running + knock * tone(85.0, after) * (-28.0 * after).exp()
    })
}

#[cfg(test)]
mod tests {
    use hoistway_sim::building::{Kept, Use};
    use hoistway_sim::template::Tower;

    use super::*;

    #[test]
    fn a_scripts_own_recording_is_used_where_it_can_be_read() {
        let root = tempfile::tempdir().unwrap();
        let data = root.path().join("data");
        std::fs::create_dir(&data).unwrap();
        // Two 16-bit samples of one channel, at 8,000 a second.
        let wave = b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0\
            data\x04\0\0\0\0\x40\0\xc0";
        std::fs::write(data.join("ding.wav"), wave).unwrap();
        std::fs::write(data.join("broken.wav"), &wave[..30]).unwrap();
        let mut building = Tower::new(Use::Office, 2, 1).build().unwrap();
        building.settings_mut().legacy_root = Some(root.path().to_string_lossy().into_owned());
        let car = building.cars.ids().next().unwrap();
        let lines = ["UpChimeSound 1 = Ding.WAV", "OpenSound 1 = broken.wav", "CloseSound 1 ="];
        building.cars.get_mut(car).unwrap().decks[0].kept = lines.map(|line| Kept(line.into())).into();
        hoistway_formats::legacy::read_kept_lines(&mut building);

        assert_eq!(Cue::Chime(Direction::Up).sound(&building, car), Sound::new(vec![0.5, -0.5], 8000));
        assert_eq!(Cue::DoorsOpening.sound(&building, car), Cue::DoorsOpening.synthesised());
        assert_eq!(Cue::DoorsClosing.sound(&building, car).samples, [0.0]);

        building.cars.get_mut(car).unwrap().behaviour.arrival_notice = ArrivalNotice::Never;
        assert_eq!(Cue::Chime(Direction::Up).sound(&building, car).samples, [0.0]);
    }
}
