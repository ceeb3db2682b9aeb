//! The event loop.
//!
//! [`Engine`] is all that changes in a run, so a clone of it is a checkpoint. Each event changes
//! some state and marks the cars, queues and groups that it affected. Those are updated, and may
//! mark others, before time moves on.

mod actions;
mod arrival;
mod boarding;
mod by_hand;
mod calls;
mod cars;
mod controls;
mod crowd;
mod door_buttons;
mod effects;
mod key_switches;
mod keypads;
mod parking;
mod people;
mod state;
mod timers;

pub(super) use crowd::{Crowd, GateTally, Progress};
pub(super) use state::{Engine, EventLog, Person, QueuePosition, Stage};

use state::Step;
use timers::Timer;

use super::event::Action;
use super::setup::RunSetup;
use crate::units::Seconds;

impl Engine {
    /// When the next thing happens, if anything will.
    pub fn next_time(&self, setup: &RunSetup) -> Option<Seconds> {
        let arrival = setup.passengers.get(self.set_out).map(|passenger| passenger.time);
        arrival.into_iter().chain(self.timers.next_time()).reduce(Seconds::min)
    }

    /// Makes the next thing happen.
    pub fn step(&mut self, setup: &RunSetup, log: &mut EventLog) {
        let Some(time) = self.next_time(setup) else { return };
        (self.now, self.steps) = (time, self.steps + 1);
        let arrives = setup.passengers.get(self.set_out).is_some_and(|passenger| passenger.time <= time);
        let timer = if arrives { None } else { self.timers.pop() };
        let mut step = Step { setup, state: self, log };
        match timer {
            None => step.start_next_trip(),
            Some(Timer::WalkEnds(person)) => step.finish_walk(person),
            Some(Timer::StepsEnd(person)) => step.finish_steps(person),
            Some(Timer::GateOpens(gate)) => step.open_gate(gate),
            Some(Timer::JamCheck) => step.clear_jams(),
            Some(Timer::DoorwayClears { deck, alighted }) => step.clear_doorway(deck, alighted),
            Some(Timer::PhaseEnds { car, version }) if step.state.phase_versions[car] == version => {
                step.end_phase(car);
            }
            Some(Timer::Announces { car, version }) if step.state.phase_versions[car] == version => {
                step.announce_arrival(car);
            }
            Some(Timer::OpensEarly { car, version }) if step.state.phase_versions[car] == version => {
                step.open_early(car);
            }
            Some(Timer::PhaseEnds { .. } | Timer::Announces { .. } | Timer::OpensEarly { .. }) => {}
            Some(Timer::ComesLevel(car)) => step.come_level(car),
            Some(Timer::TypingPauses) => step.send_what_is_due(),
            Some(Timer::RefusalExpires) => _ = step.state.keypad_refusal.take_if(|(_, until)| *until <= time),
        }
        step.update_marked();
    }

    /// Does what the user asks, at a time up to which everything has happened.
    pub fn act(&mut self, setup: &RunSetup, log: &mut EventLog, time: Seconds, action: Action) {
        (self.now, self.steps) = (time, self.steps + 1);
        let mut step = Step { setup, state: self, log };
        step.apply_action(action);
        step.update_marked();
    }
}

impl Step<'_> {
    fn update_marked(&mut self) {
        loop {
            if let Some(car) = self.state.marked_cars.pop_front() {
                self.update_car(car);
            } else if let Some(queue) = self.state.marked_queues.pop_front() {
                self.update_queue(queue);
                self.send_cars_to_crowd(queue);
            } else if let Some(group) = self.state.marked_groups.pop_front() {
                self.review_calls(group);
                self.review_idle_cars(group);
            } else if let Some(gate) = self.state.crowd.marked.pop_front() {
                self.serve_gate(gate);
            } else {
                return;
            }
        }
    }
}
