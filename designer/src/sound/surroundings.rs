//! What someone in the building hears all the time: placed sounds, fans and music.

use glam::{DVec3, Vec3};
use hoistway_sim::building::behaviour::{CabSound, DeckFlag, EffectHolder, MachineSound, PlacedSound};
use hoistway_sim::building::{Building, Car, CarId, Direction, Owner};
use hoistway_sim::elevator::ServiceMode;
use hoistway_sim::traffic::Instant;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::{Doors, Pose};

use super::clips::{CarSound, Clip};
use super::mixer::{CarChannel, Channel, Source};

/// A cab's sounds come from this far above its floor, in metres.
const SPEAKER_HEIGHT: f64 = 2.0;

/// The clips that repeat round a listener, with or without a run.
pub fn surroundings(building: &Building, now: Option<&Instant>, listener: Vec3) -> Vec<(Clip, Source)> {
    let shut = Doors::default();
    let pose = Pose::new(now.map_or(&[], |now| &now.cars), &shut);
    let (here, mut clips) = (building.floors.floor_at(Metres(listener.z.into())), Vec::new());
    for (holder, effects) in building.effects() {
        let is_shown = match holder {
            EffectHolder::Floor(floor) => {
                floor == here
                    || building.floors.get(here).is_some_and(|it| it.behaviour.shown_with.contains(floor))
            }
            _ => true,
        };
        for (index, sound) in effects.sounds.iter().enumerate().filter(|_| is_shown) {
            if now.and_then(|now| now.controls.repeats(holder, index)).unwrap_or(sound.repeats) {
                clips.push(placed(building, &pose, holder, index, sound));
            }
        }
    }
    for (id, car) in building.cars.iter() {
        add_cab(&mut clips, building, &pose, (id, car), listener);
    }
    clips
}

pub(super) fn placed(
    building: &Building,
    pose: &Pose,
    holder: EffectHolder,
    index: usize,
    sound: &PlacedSound,
) -> (Clip, Source) {
    let (frame, height) = pose.origin(building, holder);
    let at = frame.to_world(sound.at.truncate()).extend(sound.at.z + height.0).as_vec3();
    let (level, speed) = (sound.volume.clamp(0.0, 1.0) as f32, sound.speed.clamp(0.1, 10.0) as f32);
    (
        Clip::File(sound.file.clone()),
        Source { level, speed, ..Source::on(Channel::Placed(holder, index), at) },
    )
}

/// Where a car is heard from: near the ceiling of the deck that is nearest the listener, and which that is.
pub(super) fn nearest_deck(
    building: &Building,
    pose: &Pose,
    (id, car): (CarId, &Car),
    listener: Vec3,
) -> (usize, Vec3) {
    let origin = building.car_frame(id).origin;
    let place = |deck| {
        (deck, origin.extend(pose.height(building, Owner::Car(id, deck)).0 + SPEAKER_HEIGHT).as_vec3())
    };
    let decks = (0..car.decks.len()).map(place);
    decks
        .min_by(|one, other| one.1.distance(listener).total_cmp(&other.1.distance(listener)))
        .unwrap_or_default()
}

/// Where the script says, or else at the shaft's top floor.
pub(super) fn motor_place(building: &Building, id: CarId, car: &Car) -> Vec3 {
    let top = || building.wells.get(car.shaft).and_then(|shaft| shaft.floors().last()).unwrap_or_default();
    let offset = car.behaviour.motor.map_or_else(
        || DVec3::Z * (building.floors.elevation(top()).0 + SPEAKER_HEIGHT),
        |motor| motor.absolute(&building.floors),
    );
    (building.car_frame(id).origin.extend(0.0) + offset).as_vec3()
}

fn add_cab(
    clips: &mut Vec<(Clip, Source)>,
    building: &Building,
    pose: &Pose,
    (id, car): (CarId, &Car),
    listener: Vec3,
) {
    let (state, (deck, at)) = (pose.car(id), nearest_deck(building, pose, (id, car), listener));
    let mut add = |sound: CarSound, channel, at| {
        let clip = sound.clip(building, car, car.resting_floor());
        clips.extend(clip.map(|clip| (clip, Source::on(Channel::Car(id, channel), at))));
    };
    if car.behaviour.sounds.contains_key(&MachineSound::Idle) {
        add(CarSound::Machine(MachineSound::Idle), CarChannel::MotorIdle, motor_place(building, id, car));
    }
    let in_plan = building.car_frame(id).to_local(listener.truncate().as_dvec2());
    let is_inside =
        in_plan.abs().cmple(car.size / 2.0 + 0.1).all() && (listener.z - at.z).abs() < SPEAKER_HEIGHT as f32;
    let is_open =
        pose.deck(Owner::Car(id, deck)).is_some_and(|deck| deck.doors.iter().any(|&open| open > 0.0));
    let flag = |flag| car.decks.get(deck).and_then(|deck| deck.behaviour.flags.get(&flag).copied());
    if (is_inside || is_open) && state.is_none_or(|state| state.fan) {
        add(CarSound::Cab(CabSound::Fan), CarChannel::Fan, at);
    }
    let is_moving = state.is_some_and(|state| state.velocity.0 != 0.0);
    if (is_inside || is_open || flag(DeckFlag::MusicAlwaysOn) == Some(true))
        && flag(DeckFlag::MusicOn) != Some(false)
        && (is_moving || flag(DeckFlag::MusicOnMove) != Some(true))
        && state.is_none_or(|state| state.music && !is_quiet(state.mode))
    {
        let goes_down = state.is_some_and(|state| state.direction == Some(Direction::Down));
        add(
            CarSound::Cab(if goes_down { CabSound::DownMusic } else { CabSound::UpMusic }),
            CarChannel::Music,
            at,
        );
    }
}

/// Whether a mode silences chimes, beeps, announcements and music.
pub(super) fn is_quiet(mode: ServiceMode) -> bool {
    !matches!(mode, ServiceMode::Normal | ServiceMode::OutOfService)
}
