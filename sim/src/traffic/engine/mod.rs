//! The event loop.
//!
//! [`Engine`] is all that changes in a run, so a clone of it is a checkpoint. Each event changes
//! some state and marks the cars and queues that it touched, which then settle before time moves on.

mod actions;
mod calls;
mod cars;
mod people;
mod state;

pub(super) use state::{Doing, Engine, Journal, Person, Stand};

use state::{Run, Task};

use super::event::Action;
use super::plant::Plant;

impl Engine {
    /// When the next thing happens, if anything will.
    pub fn next_time(&self, plant: &Plant) -> Option<f64> {
        let arrival = plant.passengers.get(self.arrived).map(|passenger| passenger.time.0);
        arrival.into_iter().chain(self.agenda.peek().map(|entry| entry.time)).reduce(f64::min)
    }

    /// Makes the next thing happen.
    pub fn step(&mut self, plant: &Plant, journal: &mut Journal) {
        let Some(time) = self.next_time(plant) else { return };
        (self.now, self.steps) = (time, self.steps + 1);
        let arrives = plant.passengers.get(self.arrived).is_some_and(|passenger| passenger.time.0 <= time);
        let task = if arrives { None } else { self.agenda.pop().map(|entry| entry.task) };
        let mut run = Run { plant, state: self, journal };
        match task {
            None => run.admit_next(),
            Some(Task::Person(person)) => run.finish_walk(person),
            Some(Task::Doorway { cab, leaving }) => run.clear_doorway(cab, leaving),
            Some(Task::Car { lift, epoch }) if run.state.epochs[lift] == epoch => run.end_phase(lift),
            Some(Task::Car { .. }) => {}
        }
        run.settle();
    }

    /// Does what the user asks, at a time up to which everything has happened.
    pub fn act(&mut self, plant: &Plant, journal: &mut Journal, time: f64, action: Action) {
        (self.now, self.steps) = (time, self.steps + 1);
        let mut run = Run { plant, state: self, journal };
        run.obey(action);
        run.settle();
    }
}

impl Run<'_> {
    fn settle(&mut self) {
        loop {
            if let Some(lift) = self.state.unsettled_lifts.pop_front() {
                self.steer(lift);
            } else if let Some(queue) = self.state.unsettled_queues.pop_front() {
                self.tend(queue);
            } else if let Some(bank) = self.state.unsettled_banks.pop_front() {
                self.review(bank);
            } else {
                return;
            }
        }
    }
}
