//! How a car's keys, switches and held buttons stand.

use super::mode::ServiceMode;
use crate::building::Direction;
use crate::building::behaviour::{CarSwitch, FireRecall, FireService, Operation, SimpleOperation};

/// Why a car will not move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopCause {
    /// Any floor button restarts it.
    Button,
    /// It refuses calls until the key is turned back.
    Key,
}

/// A button that acts for as long as it is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeldButton {
    Open,
    Close,
    Alarm,
    Drive(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Switches {
    /// A bit for each [`CarSwitch`].
    pub on: u32,
    pub recall: FireRecall,
    pub fire_service: FireService,
    pub out_of_service: bool,
    pub stopped: Option<StopCause>,
    /// Whether a key set its mode. Its door buttons must then be held, and on inspection it takes no calls.
    pub attended: bool,
    pub held: Option<HeldButton>,
    pub doors_held: bool,
    pub sensor: bool,
    /// The way that a hoistway access key creeps it.
    pub access: Option<Direction>,
}

impl Switches {
    pub fn new(mode: ServiceMode) -> Self {
        let is_fire = matches!(mode, ServiceMode::FireRecall | ServiceMode::Firefighter);
        let mut switches = Self {
            on: 0,
            recall: if is_fire { FireRecall::On } else { FireRecall::Off },
            fire_service: if mode == ServiceMode::Firefighter { FireService::On } else { FireService::Off },
            out_of_service: mode == ServiceMode::OutOfService,
            stopped: None,
            attended: false,
            held: None,
            doors_held: false,
            sensor: true,
            access: None,
        };
        switches.set(&[CarSwitch::Fan, CarSwitch::Music, CarSwitch::Interlocks], true);
        switches.set(&[CarSwitch::Independent], mode == ServiceMode::Independent);
        switches.set(&[CarSwitch::Inspection], mode == ServiceMode::Inspection);
        switches
    }

    pub fn is_on(&self, switch: CarSwitch) -> bool {
        self.on >> switch as u32 & 1 == 1
    }

    pub fn set(&mut self, switches: &[CarSwitch], on: bool) {
        for &switch in switches {
            self.on = self.on & !(1 << switch as u32) | u32::from(on) << switch as u32;
        }
    }

    /// The mode that they ask for, the most urgent first.
    pub fn mode(&self) -> ServiceMode {
        match (self.fire_service, self.recall) {
            _ if self.out_of_service => ServiceMode::OutOfService,
            _ if self.is_on(CarSwitch::Inspection) => ServiceMode::Inspection,
            (FireService::On | FireService::Hold, _) => ServiceMode::Firefighter,
            (_, FireRecall::On) => ServiceMode::FireRecall,
            _ if self.is_on(CarSwitch::Independent) => ServiceMode::Independent,
            _ => ServiceMode::Normal,
        }
    }

    /// Whether the car stays where it is, whatever calls it has.
    pub fn forbid_flights(&self) -> bool {
        self.stopped.is_some()
            || self.fire_service == FireService::Hold
            || (self.attended && self.is_on(CarSwitch::Inspection))
    }

    /// The way that someone is driving the car by hand.
    pub fn drive(&self) -> Option<Direction> {
        let on_inspection = self.is_on(CarSwitch::Inspection);
        let is_asked = |way, switch, on_car_top| {
            let asked = self.is_on(switch) || self.held == Some(HeldButton::Drive(way));
            if on_inspection {
                (asked && self.is_on(CarSwitch::InspectionGo)) || self.is_on(on_car_top)
            } else {
                asked && self.mode() != ServiceMode::FireRecall
            }
        };
        let up = is_asked(Direction::Up, CarSwitch::Up, CarSwitch::InspectionUp);
        let down = is_asked(Direction::Down, CarSwitch::Down, CarSwitch::InspectionDown);
        let may_move = self.stopped != Some(StopCause::Key) && !self.out_of_service;
        let asked = (up != down).then_some(if up { Direction::Up } else { Direction::Down });
        self.access.or(asked).filter(|_| may_move)
    }

    /// Whether they stand as an operation would leave them. `None` if it sets nothing that lasts.
    pub fn agree_with(&self, operation: &Operation) -> Option<bool> {
        Some(match *operation {
            Operation::Set(switch, on) => self.is_on(switch) == on,
            Operation::FireRecall(position) => self.recall == position,
            Operation::FireService(position) => self.fire_service == position,
            Operation::Simple(SimpleOperation::Run) => self.stopped != Some(StopCause::Key),
            Operation::Simple(SimpleOperation::Stop) => self.stopped == Some(StopCause::Key),
            Operation::Simple(SimpleOperation::PeakOff) => {
                !self.is_on(CarSwitch::UpPeak) && !self.is_on(CarSwitch::DownPeak)
            }
            _ => return None,
        })
    }
}
