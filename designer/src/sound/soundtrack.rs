//! Turns what happens in a run into sounds.

use std::collections::HashMap;

use glam::Vec3;
use hoistway_sim::building::behaviour::{
    ArrivalNotice, CabSound, CarFlag, DeckFlag, DoorSound, MachineSound,
};
use hoistway_sim::building::{Building, Car, CarId, Direction, FloorNumber, Owner};
use hoistway_sim::traffic::{CarState, Happening, Instant, Simulation};
use hoistway_sim::units::Seconds;
use hoistway_sim::walker::{Doors, Pose};

use super::clips::{CarSound, Clip};
use super::mixer::{CarChannel, Channel, Source};
use super::speaker::Speaker;
use super::surroundings::{is_quiet, motor_place, nearest_deck, placed};
use super::tones::Tone;

/// A longer jump in time counts as scrubbing, and its events make no sound.
const LONGEST_STEP: Seconds = Seconds(2.0);

/// Follows one run from frame to frame.
#[derive(Default)]
pub struct Soundtrack {
    /// The time of the last frame, and how many events there had been.
    heard: Option<(Seconds, usize)>,
    cars: HashMap<CarId, HeardCar>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Still,
    /// Since this time.
    Running(Seconds),
    Braking,
}

/// What a car was doing in the last frame.
#[derive(Clone, Copy, Debug, Default)]
struct HeardCar {
    stage: Stage,
    floor: FloorNumber,
    /// The way that it last moved.
    went: Option<Direction>,
    /// Whether it has said which way it will leave this stop.
    has_announced: bool,
    /// Whether it has named the floor that it is coming to.
    has_named_floor: bool,
}

impl Soundtrack {
    /// Plays what has happened since the last call, and returns the clips that should now repeat.
    pub fn follow(
        &mut self,
        speaker: &mut Speaker,
        building: &Building,
        run: Option<(&Simulation, &Instant)>,
    ) -> Vec<(Clip, Source)> {
        let Some((simulation, now)) = run else {
            *self = Self::default();
            return Vec::new();
        };
        let (events, shut) = (simulation.events(), Doors::default());
        let (since, known) = self.heard.replace((now.time, events.len())).unwrap_or_default();
        let is_continuous = (Seconds::ZERO..LONGEST_STEP).contains(&(now.time - since));
        let fresh = events.get(known..).filter(|_| is_continuous).unwrap_or_default();
        let (pose, listener, mut repeating) =
            (Pose::new(&now.cars, &shut), speaker.listener().at, Vec::new());
        for event in fresh {
            match event.what {
                Happening::Stepped { control, by_hand, .. } => {
                    let own = simulation.sound_of(control).cloned().map(Clip::File);
                    let click = by_hand.then_some(Clip::Own(Tone::Switch));
                    speaker
                        .play(&Clip::FirstOf(own.into_iter().chain(click).collect()), Source::at(listener));
                }
                Happening::Sounded { holder, sound, starts, .. } => {
                    let index = sound as usize;
                    speaker.stop(Channel::Placed(holder, index));
                    if let Some(sound) =
                        building.effects_of(holder).and_then(|it| it.sounds.get(index)).filter(|_| starts)
                    {
                        let (clip, source) = placed(building, &pose, holder, index, sound);
                        speaker.play(&clip, source);
                    }
                }
                _ => {}
            }
        }
        for state in &now.cars {
            let Some(car) = building.cars.get(state.car) else { continue };
            let (deck, cab) = nearest_deck(building, &pose, (state.car, car), listener);
            let Some(floor) = state.decks.get(deck).map(|deck| deck.floor) else { continue };
            let heard = self.cars.entry(state.car).or_insert(HeardCar { floor, ..HeardCar::default() });
            let mut sounds =
                CarSounds { speaker, building, car, state, deck, floor, cab, heard, is_continuous };
            fresh.iter().for_each(|event| sounds.react(event.what));
            sounds.follow_motion(&pose, now.time, &mut repeating);
            sounds.follow_cab(&mut repeating);
        }
        repeating
    }
}

/// One car in one frame, as heard from its nearest deck.
struct CarSounds<'a> {
    speaker: &'a mut Speaker,
    building: &'a Building,
    car: &'a Car,
    state: &'a CarState,
    deck: usize,
    floor: FloorNumber,
    cab: Vec3,
    heard: &'a mut HeardCar,
    is_continuous: bool,
}

impl CarSounds<'_> {
    fn clip(&self, sound: CarSound) -> Option<Clip> {
        sound.clip(self.building, self.car, self.floor)
    }

    fn source(&self, channel: CarChannel, at: Vec3) -> Source {
        Source::on(Channel::Car(self.state.car, channel), at)
    }

    fn play(&mut self, sound: CarSound, source: Source) {
        if let Some(clip) = self.clip(sound).filter(|_| self.is_continuous) {
            self.speaker.play(&clip, source);
        }
    }

    fn announce(&mut self, message: CabSound) {
        if !is_quiet(self.state.mode) {
            self.play(CarSound::Cab(message), self.source(CarChannel::Speech, self.cab));
        }
    }

    fn flag(&self, flag: DeckFlag) -> bool {
        self.car.decks[self.deck].behaviour.flags.get(&flag) == Some(&true)
    }

    /// With no call to go on to, a recording names the way that the car came, as in Skyscraper. Our voice waits.
    fn announce_direction(&mut self) {
        let message = |way| if way == Direction::Up { CabSound::UpMessage } else { CabSound::DownMessage };
        let came = self.heard.went.filter(|&way| CarSound::Cab(message(way)).setting(self.car).is_some());
        if let Some(way) = self.state.direction.or(came).filter(|_| !self.heard.has_announced) {
            self.heard.has_announced = true;
            self.announce(message(way));
        }
    }

    /// `position` is the floor of its lowest deck, where it has stopped or is about to.
    fn name_floor(&mut self, position: FloorNumber) {
        let deck = &self.car.decks[self.deck];
        let floor = position.offset(deck.floors_up);
        self.heard.has_announced = false;
        if self.is_continuous
            && !is_quiet(self.state.mode)
            && deck.serves().contains(floor)
            && let Some(clip) = CarSound::Cab(CabSound::FloorMessage).clip(self.building, self.car, floor)
        {
            self.speaker.play(&clip, self.source(CarChannel::Speech, self.cab));
        }
    }

    /// Rings at the landing, where the car may not be yet. A chime before the stop may have its own recording.
    fn chime(&mut self, position: FloorNumber, direction: Direction) {
        let [usual, early] = match direction {
            Direction::Up => [DoorSound::UpChime, DoorSound::EarlyUpChime],
            Direction::Down => [DoorSound::DownChime, DoorSound::EarlyDownChime],
        }
        .map(CarSound::Door);
        let is_early =
            self.state.decks[self.deck].early_lantern.is_some() && early.setting(self.car).is_some();
        let to_go = self.building.floors.elevation(position) - self.state.decks[0].height;
        self.play(if is_early { early } else { usual }, Source::at(self.cab + Vec3::Z * to_go.0 as f32));
    }

    fn react(&mut self, event: Happening) {
        let (own, landing, signal) =
            (self.state.car, Source::at(self.cab), self.source(CarChannel::Signals, self.cab));
        match event {
            Happening::Chime { car, floor, direction, called, .. } if car == own => {
                let behaviour = &self.car.behaviour;
                // Skyscraper's cars chime only for a hall call, unless their script says otherwise.
                let always = behaviour
                    .flags
                    .get(&CarFlag::ChimeOnArrival)
                    .copied()
                    .unwrap_or(self.car.source.is_none());
                if (called || always) && behaviour.arrival_notice != ArrivalNotice::Never {
                    self.chime(floor, direction);
                }
            }
            Happening::Arriving { car, floor, .. } if car == own => {
                self.heard.has_named_floor = true;
                self.name_floor(floor);
            }
            Happening::Stopped { car, floor, .. } if car == own && !self.heard.has_named_floor => {
                self.name_floor(floor)
            }
            Happening::DoorsOpening { car, .. } if car == own => {
                self.play(CarSound::Door(DoorSound::Open), landing);
                self.announce(CabSound::OpenMessage);
                if self.flag(DeckFlag::MessageOnStart) {
                    self.announce_direction();
                }
            }
            Happening::DoorsClosing { car, .. } if car == own => {
                self.play(CarSound::Door(DoorSound::Close), landing);
                self.announce(CabSound::CloseMessage);
                if self.flag(DeckFlag::MessageOnClose) {
                    self.announce_direction();
                }
            }
            Happening::Departed { car, .. } if car == own => {
                self.heard.has_named_floor = false;
                if self.flag(DeckFlag::MessageOnMove) {
                    self.announce_direction();
                }
            }
            Happening::Braked { car, emergency: true, .. } if car == own => {
                self.heard.has_named_floor = false;
                self.play(CarSound::Cab(CabSound::EmergencyStop), signal);
                self.play(
                    CarSound::Machine(MachineSound::EmergencyStop),
                    Source::at(motor_place(self.building, own, self.car)),
                );
            }
            Happening::Alarm { car, ringing: false, .. } if car == own => {
                self.play(CarSound::Cab(CabSound::AlarmStop), signal)
            }
            _ => {}
        }
    }

    /// Each machine plays its start, repeats its run once that has ended, and plays its stop while braking.
    fn follow_motion(&mut self, pose: &Pose, time: Seconds, repeating: &mut Vec<(Clip, Source)>) {
        let (id, velocity, before) = (self.state.car, self.state.velocity.0, self.heard.stage);
        self.heard.stage = match before {
            _ if velocity == 0.0 => Stage::Still,
            _ if velocity * self.state.acceleration.0 < -1e-9 => Stage::Braking,
            Stage::Running(since) if since <= time => before,
            _ => Stage::Running(time),
        };
        let stage = self.heard.stage;
        if (before, stage) == (Stage::Still, Stage::Still) {
            return;
        }
        if velocity != 0.0 {
            self.heard.went = Some(if velocity > 0.0 { Direction::Up } else { Direction::Down });
        }
        let (cab, motor) = if self.heard.went == Some(Direction::Up) {
            (
                [CabSound::UpStart, CabSound::UpRun, CabSound::UpStop],
                [MachineSound::UpStart, MachineSound::UpRun, MachineSound::UpStop],
            )
        } else {
            (
                [CabSound::DownStart, CabSound::DownRun, CabSound::DownStop],
                [MachineSound::DownStart, MachineSound::DownRun, MachineSound::DownStop],
            )
        };
        let weight = [
            MachineSound::CounterweightStart,
            MachineSound::CounterweightRun,
            MachineSound::CounterweightStop,
        ];
        let weight_place = self.cab.with_z(pose.height(self.building, Owner::Counterweight(id)).0 as f32);
        for ([start, run, stop], channel, at) in [
            (cab.map(CarSound::Cab), CarChannel::Ride, self.cab),
            (motor.map(CarSound::Machine), CarChannel::Motor, motor_place(self.building, id, self.car)),
            (weight.map(CarSound::Machine), CarChannel::Counterweight, weight_place),
        ] {
            let source = self.source(channel, at);
            self.speaker.move_channel(Channel::Car(id, channel), at);
            if stage != before {
                self.speaker.stop(Channel::Car(id, channel));
                match stage {
                    Stage::Running(_) => self.play(start, source),
                    Stage::Braking => self.play(stop, source),
                    Stage::Still => {}
                }
            }
            // Where no recording covers speeding up or braking, the run fades with the speed.
            let pace = (velocity / self.car.speed.0).abs().min(1.0).sqrt() as f32;
            let mut length = |sound| self.clip(sound).and_then(|clip| self.speaker.length(&clip, at));
            let level = match stage {
                Stage::Running(since) => {
                    length(start).map_or(pace, |start| f32::from((time - since).0 >= start))
                }
                Stage::Braking => length(stop).map_or(pace, |_| 0.0),
                Stage::Still => 0.0,
            };
            repeating.extend(
                self.clip(run).filter(|_| level > 0.0).map(|clip| (clip, Source { level, ..source })),
            );
        }
    }

    fn follow_cab(&mut self, repeating: &mut Vec<(Clip, Source)>) {
        let (state, cab) = (self.state, self.cab);
        if state.velocity.0 != 0.0 {
            for channel in [CarChannel::Signals, CarChannel::Speech] {
                self.speaker.move_channel(Channel::Car(state.car, channel), cab);
            }
        }
        let is_new_floor = std::mem::replace(&mut self.heard.floor, self.floor) != self.floor;
        if is_new_floor && !is_quiet(state.mode) && self.car.decks[self.deck].serves().contains(self.floor) {
            self.play(CarSound::Cab(CabSound::FloorBeep), self.source(CarChannel::Signals, cab));
        }
        let is_timed_otherwise =
            [DeckFlag::MessageOnClose, DeckFlag::MessageOnMove].map(|it| self.flag(it)).contains(&true);
        if state.decks[self.deck].doors.contains(&1.0) && !is_timed_otherwise {
            self.announce_direction();
        }
        for (sounds, sound, channel) in [
            (state.alarm, CarSound::Cab(CabSound::Alarm), CarChannel::Alarm),
            (state.nudging, CarSound::Door(DoorSound::Nudge), CarChannel::Buzzer),
        ] {
            repeating.extend(
                sounds.then(|| self.clip(sound)).flatten().map(|clip| (clip, self.source(channel, cab))),
            );
        }
    }
}
