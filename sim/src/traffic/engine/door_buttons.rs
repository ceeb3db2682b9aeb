//! The buttons that work a car's doors: all together, or some leaves apart from the others.

use super::state::Step;
use crate::building::FloorNumber;
use crate::building::behaviour::{self, DoorOperation, DoorSide, FireService, Landing};
use crate::elevator::{CarIndex, DoorCommand, DoorMotion, HeldButton, LooseDoor, Phase, ServiceMode};
use crate::traffic::event::Happening;

/// How many times longer a door takes when it is pushed by hand.
const BY_HAND: f64 = 2.5;

impl Step<'_> {
    pub fn press_open(&mut self, index: CarIndex) -> bool {
        let car = &mut self.state.cars[index];
        if car.phase == Phase::Flying || car.switches.out_of_service || car.is_nudging {
            return false;
        }
        if car.loose_doors.is_empty() {
            (car.door_command, car.switches.held) = (Some(DoorCommand::Open), Some(HeldButton::Open));
            return true;
        }
        self.move_some_doors(index, 0, DoorOperation::new(behaviour::DoorCommand::Open))
    }

    pub fn press_close(&mut self, index: CarIndex) -> bool {
        let car = &mut self.state.cars[index];
        if !car.loose_doors.is_empty() {
            self.shut_loose_doors(index);
            return true;
        }
        let works = car.is_open()
            && car.mode != ServiceMode::FireRecall
            && car.switches.fire_service != FireService::Hold;
        if works {
            (car.door_command, car.switches.held) = (Some(DoorCommand::Close), Some(HeldButton::Close));
            car.switches.doors_held = false;
        }
        works
    }

    /// Under a key, doors that are part of the way go back when their button is let go.
    pub fn let_go(&mut self, index: CarIndex) {
        let car = &mut self.state.cars[index];
        let (button, mode) = (car.switches.held.take(), car.switches.attended.then_some(car.mode));
        match (button, mode) {
            (Some(HeldButton::Alarm), _) => {
                self.record(Happening::Alarm { car: self.setup.cars[index].id, ringing: false });
            }
            (Some(HeldButton::Close), Some(ServiceMode::Independent | ServiceMode::Firefighter)) => {
                car.door_command = (car.phase == Phase::Closing).then_some(DoorCommand::Open);
            }
            (Some(HeldButton::Open), Some(ServiceMode::Firefighter)) if car.phase == Phase::Opening => {
                self.close_doors(index);
            }
            _ => {}
        }
    }

    pub fn block_doorway(&mut self, index: CarIndex, blocked: bool) -> bool {
        let car = &mut self.state.cars[index];
        let blocked = blocked && car.switches.sensor && !matches!(car.phase, Phase::Shut | Phase::Flying);
        if std::mem::replace(&mut car.doorway_blocked, blocked) {
            car.close_at = car.close_at.max(self.state.now + car.timings.close_delay);
        }
        true
    }

    pub fn operate_doors(&mut self, index: CarIndex, deck: usize, operation: DoorOperation) -> bool {
        use behaviour::DoorCommand as Command;
        let (spec, now, car) = (&self.setup.cars[index], self.state.now, &mut self.state.cars[index]);
        let is_only_door = spec.car.doors().count() == 1 && operation.door == Some(0);
        let moves_all = (operation.door.is_none() || is_only_door)
            && (operation.side, operation.landing, operation.by_hand)
                == (DoorSide::Both, Landing::AtCar, false);
        match operation.command {
            Command::Open if moves_all => return self.press_open(index),
            Command::Close if moves_all => return self.press_close(index),
            Command::Open | Command::Close => return self.move_some_doors(index, deck, operation),
            Command::Hold | Command::Reset if !car.is_open() => return false,
            Command::Hold => car.switches.doors_held = true,
            Command::Reset => (car.switches.doors_held, car.close_at) = (false, now + car.timings.dwell),
            Command::Halt => car.loose_doors.iter_mut().for_each(|door| door.motion.halt(now)),
            Command::SensorBlocked => return self.block_doorway(index, true),
            Command::SensorCleared => return self.block_doorway(index, false),
            Command::SensorOn => car.switches.sensor = true,
            Command::SensorOff => (car.switches.sensor, car.doorway_blocked) = (false, false),
        }
        true
    }

    /// Opens the landing doors of one floor, wherever the car is.
    pub fn open_landing(&mut self, index: CarIndex, floor: FloorNumber) -> bool {
        let mut operation = DoorOperation::new(behaviour::DoorCommand::Open);
        (operation.side, operation.landing) = (DoorSide::Landing, Landing::On(floor));
        let deck = self.setup.cars[index].car.decks.iter().position(|deck| deck.serves().contains(floor));
        deck.is_some_and(|deck| self.move_some_doors(index, deck, operation))
    }

    pub fn shut_loose_doors(&mut self, index: CarIndex) {
        let (now, car) = (self.state.now, &mut self.state.cars[index]);
        let time = self.setup.cars[index].timings(car.stop).close;
        car.loose_doors.iter_mut().for_each(|door| _ = door.motion.move_to(0.0, now, time));
    }

    fn move_some_doors(&mut self, index: CarIndex, deck: usize, operation: DoorOperation) -> bool {
        let (spec, now, car) = (&self.setup.cars[index], self.state.now, &self.state.cars[index]);
        let is_level = car.phase != Phase::Flying;
        let at_car = operation.landing == Landing::AtCar;
        let is_in_use = car.decks.iter().any(|deck| deck.doorway_busy)
            || (is_level && car.riders().any(|rider| rider.exit == car.stop));
        let Some(own) = spec.car.decks.get(deck) else { return false };
        if is_in_use
            || car.is_on_automatic_flight()
            || matches!(car.mode, ServiceMode::FireRecall | ServiceMode::Firefighter)
            || (at_car && !is_level && (car.driven.is_some() || !operation.by_hand))
        {
            return false;
        }
        let position = spec.stops[car.stop].position;
        let floor =
            if let Landing::On(floor) = operation.landing { floor } else { position.offset(own.floors_up) };
        let chosen = own.doors.iter().enumerate().filter(|(number, door)| {
            operation.door.is_none_or(|only| only == *number) && door.serves.contains(floor)
        });
        let sides = [(None, DoorSide::Landing), (Some(floor), DoorSide::Car)];
        let sides =
            sides.into_iter().filter(|(_, other)| operation.side != *other).map(|(landing, _)| landing);
        let leaves: Vec<_> =
            chosen.flat_map(|door| sides.clone().map(move |landing| (door, landing))).collect();
        if leaves.is_empty() {
            return false;
        }
        self.loosen_doors(index);
        let opens = operation.command == behaviour::DoorCommand::Open;
        let loose = &mut self.state.cars[index].loose_doors;
        for ((door, set), landing) in leaves {
            let found = loose.iter().position(|it| (it.deck, it.door, it.landing) == (deck, door, landing));
            let found = found.unwrap_or_else(|| {
                loose.push(LooseDoor { deck, door, landing, motion: DoorMotion::default() });
                loose.len() - 1
            });
            let time = if opens { set.timings.open } else { set.timings.close };
            loose[found].motion.move_to(
                opens.into(),
                now,
                time * if operation.by_hand { BY_HAND } else { 1.0 },
            );
        }
        let (car, floor) = (spec.id, position);
        self.record(if opens {
            Happening::DoorsOpening { car, floor }
        } else {
            Happening::DoorsClosing { car, floor }
        });
        true
    }

    /// Takes open doors out of the car's cycle. Each leaf carries on as it was going.
    fn loosen_doors(&mut self, index: CarIndex) {
        let (spec, car) = (&self.setup.cars[index], &mut self.state.cars[index]);
        if matches!(car.phase, Phase::Shut | Phase::Flying) {
            return;
        }
        let motion = std::mem::take(&mut car.door);
        for deck in spec.decks() {
            let floor = spec.floor(car.stop, deck);
            for (door, _) in
                spec.deck(deck).doors.iter().enumerate().filter(|(_, it)| it.serves.contains(floor))
            {
                car.loose_doors.extend([None, Some(floor)].map(|landing| LooseDoor {
                    deck: deck.0,
                    door,
                    landing,
                    motion,
                }));
            }
        }
        (car.phase, car.committed, car.door_command, car.doorway_blocked) = (Phase::Shut, false, None, false);
        car.is_nudging = false;
        self.state.boarding_now.retain(|assignment| assignment.car != spec.id);
        self.state.cancel_phase_end(index);
    }
}
