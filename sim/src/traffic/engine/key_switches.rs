//! A car's special buttons and key switches, and the rules for which mode ends which.

use super::state::Step;
use crate::building::behaviour::{CarSwitch, FireRecall, FireService, Operation, SimpleOperation};
use crate::building::{Direction, FloorNumber};
use crate::elevator::{CarIndex, HeldButton, Phase, ServiceMode, StopCause, StopIndex};
use crate::traffic::event::Happening;

/// What fire service and inspection end.
const EVERYDAY_MODES: &[CarSwitch] =
    &[CarSwitch::Independent, CarSwitch::UpPeak, CarSwitch::DownPeak, CarSwitch::AntiCrime];
const PEAKS: &[CarSwitch] = &[CarSwitch::UpPeak, CarSwitch::DownPeak];

impl Step<'_> {
    /// Returns whether it did anything.
    pub fn operate_car(&mut self, index: CarIndex, deck: usize, operation: &Operation) -> bool {
        let car = &mut self.state.cars[index];
        match *operation {
            Operation::SelectFloor(floor) => return self.press_floor(index, deck, floor),
            Operation::Doors(operation) => return self.operate_doors(index, deck, operation),
            Operation::Set(switch, on) => return self.set_switch(index, switch, on),
            Operation::FireRecall(position) => self.set_recall(index, position),
            Operation::FireService(position) => return self.set_fire_service(index, position),
            Operation::HoistwayAccess(floor, way) => return self.set_access(index, floor, way),
            Operation::Go(_) if car.is_on_automatic_flight() => return false,
            Operation::Go(direction) => car.switches.held = Some(HeldButton::Drive(direction)),
            Operation::Simple(SimpleOperation::Alarm) => self.ring_alarm(index),
            Operation::Simple(SimpleOperation::CancelCall) => {
                let all = matches!(car.mode, ServiceMode::Independent | ServiceMode::Firefighter);
                return car.cancel_calls(if all { usize::MAX } else { 1 });
            }
            Operation::Simple(SimpleOperation::EmergencyStop) => return self.stop(index, StopCause::Button),
            Operation::Simple(SimpleOperation::Stop) => return self.stop(index, StopCause::Key),
            Operation::Simple(SimpleOperation::Run) => {
                car.must_level |= car.switches.stopped.take().is_some() && car.braking.is_some();
            }
            Operation::Simple(SimpleOperation::Relevel) => {
                let Some(braking) = car.braking else { return false };
                car.switches.stopped.take_if(|cause| *cause == StopCause::Button);
                car.parking.get_or_insert(self.setup.cars[index].stop_nearest_height(braking.height));
            }
            Operation::Simple(SimpleOperation::PeakOff) => self.end_peak(index),
            _ => return false,
        }
        true
    }

    fn ring_alarm(&mut self, index: CarIndex) {
        self.state.cars[index].switches.held = Some(HeldButton::Alarm);
        self.record(Happening::Alarm { car: self.setup.cars[index].id, ringing: true });
    }

    /// Where a fire recall sends a car.
    pub fn recall_stop(&self, index: CarIndex) -> StopIndex {
        let spec = &self.setup.cars[index];
        spec.car.recall.map_or(self.setup.lobby_stop(index), |floor| spec.stop_nearest(floor))
    }

    fn stop(&mut self, index: CarIndex, cause: StopCause) -> bool {
        let car = &mut self.state.cars[index];
        if cause == StopCause::Button && matches!(car.mode, ServiceMode::FireRecall | ServiceMode::Inspection)
        {
            return false;
        }
        car.cancel_calls(usize::MAX);
        if cause == StopCause::Key || car.phase == Phase::Flying {
            car.switches.stopped =
                car.switches.stopped.filter(|&cause| cause == StopCause::Key).or(Some(cause));
        }
        self.brake(index, true);
        true
    }

    fn end_peak(&mut self, index: CarIndex) {
        let car = &mut self.state.cars[index];
        car.switches.set(PEAKS, false);
        car.close_at = car.close_at.max(self.state.now + car.timings.dwell);
    }

    fn set_switch(&mut self, index: CarIndex, switch: CarSwitch, on: bool) -> bool {
        let car = &mut self.state.cars[index];
        let (switches, is_everyday) = (&mut car.switches, EVERYDAY_MODES.contains(&switch));
        if switches.is_on(switch) == on {
            return true;
        }
        let is_special = switches.recall != FireRecall::Off
            || switches.fire_service != FireService::Off
            || switches.is_on(CarSwitch::Inspection);
        match (switch, on) {
            (_, true) if is_everyday && is_special => return false,
            (CarSwitch::Independent, true) => {
                switches.set(EVERYDAY_MODES, false);
                switches.attended = true;
            }
            (_, true) if is_everyday && switches.is_on(CarSwitch::Independent) => return false,
            (CarSwitch::UpPeak | CarSwitch::DownPeak, _) => self.end_peak(index),
            (CarSwitch::Inspection, true) => {
                switches.set(EVERYDAY_MODES, false);
                (switches.attended, switches.fire_service) = (true, FireService::Off);
                self.brake(index, false);
            }
            (CarSwitch::Inspection, false) => {
                switches.set(&[CarSwitch::Up, CarSwitch::Down, CarSwitch::InspectionGo], false);
                switches.set(&[CarSwitch::InspectionUp, CarSwitch::InspectionDown], false);
                (switches.access, car.must_level) = (None, car.phase == Phase::Flying);
                self.shut_loose_doors(index);
            }
            (CarSwitch::InspectionUp | CarSwitch::InspectionDown, true) => {
                if !switches.is_on(CarSwitch::Inspection) {
                    return false;
                }
                switches.set(&[CarSwitch::InspectionUp, CarSwitch::InspectionDown], false);
            }
            _ => {}
        }
        self.state.cars[index].switches.set(&[switch], on);
        true
    }

    /// Phase 1 reaches the whole group.
    fn set_recall(&mut self, index: CarIndex, position: FireRecall) {
        for &index in &self.setup.groups[self.setup.group_of(index)].cars {
            let car = &mut self.state.cars[index];
            (car.switches.recall, car.switches.attended, car.user_acted) = (position, true, true);
            if position != FireRecall::Off {
                car.switches.set(EVERYDAY_MODES, false);
            }
            if position == FireRecall::On && car.switches.mode() == ServiceMode::FireRecall {
                car.switches.stopped.take_if(|cause| *cause == StopCause::Button);
                car.switches.access = None;
                self.shut_loose_doors(index);
            }
            self.state.mark_car(index);
        }
    }

    fn set_fire_service(&mut self, index: CarIndex, position: FireService) -> bool {
        let car = &mut self.state.cars[index];
        let may_turn = car.phase == Phase::Open
            && matches!(car.mode, ServiceMode::FireRecall | ServiceMode::Firefighter);
        if may_turn {
            (car.switches.fire_service, car.switches.attended) = (position, true);
        }
        if may_turn && position == FireService::Hold {
            car.cancel_calls(usize::MAX);
        }
        may_turn
    }

    fn set_access(&mut self, index: CarIndex, floor: FloorNumber, way: Option<Direction>) -> bool {
        let works = way.is_none() || self.open_landing(index, floor);
        if works {
            self.state.cars[index].switches.access = way;
        }
        works
    }
}
