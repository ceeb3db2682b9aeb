//! Running a scenario: to its end, many times over, or under a play head.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::controls::ControlId;
use super::engine::{Engine, EventLog};
use super::error::{TrafficError, limits};
use super::event::{Action, Event};
use super::instant::{CarState, Instant};
use super::outcome::Outcome;
use super::results::outcome_of;
use super::scenario::Scenario;
use super::setup::RunSetup;
use super::snapshot::Snapshot;
use super::statistics::Estimate;
use crate::building::{AssetPath, Building, CarId};
use crate::people::Site;
use crate::units::Seconds;

/// The fewest steps between checkpoints, and so about the most that scrubbing must repeat.
const STEPS_PER_CHECKPOINT: u64 = 2_000;

/// Runs a scenario until everyone who has a route is there, or `cancel` is raised.
pub fn run(building: &Building, scenario: &Scenario, cancel: &AtomicBool) -> Result<Outcome, TrafficError> {
    let setup = RunSetup::new(building, scenario)?;
    let (mut engine, mut log) = (Engine::new(&setup), EventLog::new());
    while engine.next_time(&setup).is_some() {
        stop_if(cancel)?;
        engine.step(&setup, &mut log);
    }
    Ok(outcome_of(&setup, &log, &engine.crowd, engine.now.max(setup.arrivals_end)))
}

fn stop_if(cancel: &AtomicBool) -> Result<(), TrafficError> {
    if cancel.load(Ordering::Relaxed) { Err(TrafficError::Cancelled) } else { Ok(()) }
}

/// Runs of one scenario that differ only in their seeds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replications {
    /// One for each run: the scenario's own seed first, then counting up.
    pub outcomes: Vec<Outcome>,
}

impl Replications {
    /// The mean of a figure over the runs, with its confidence interval.
    pub fn estimate(&self, figure: impl Fn(&Outcome) -> f64) -> Estimate {
        Estimate::of(self.outcomes.iter().map(figure))
    }

    /// Whether half the runs or more were saturated.
    pub fn saturated(&self) -> bool {
        self.mostly(|outcome| outcome.summary.saturated)
    }

    /// The same for one of [`Outcome::groups`].
    pub fn group_saturated(&self, group: usize) -> bool {
        self.mostly(|outcome| outcome.groups.get(group).is_some_and(|group| group.saturated))
    }

    fn mostly(&self, holds: impl Fn(&Outcome) -> bool) -> bool {
        self.outcomes.iter().filter(|outcome| holds(outcome)).count() * 2 >= self.outcomes.len()
    }
}

/// Makes several runs in parallel.
pub fn replicate(
    building: &Building,
    scenario: &Scenario,
    runs: usize,
    cancel: &AtomicBool,
) -> Result<Replications, TrafficError> {
    if !(1..=limits::RUNS).contains(&runs) {
        return Err(TrafficError::Runs);
    }
    building.validate()?;
    let evacuees = scenario.evacuation.as_ref().map_or(0, |_| building.population() as usize);
    if scenario.passengers_for(building)?.len().max(evacuees).saturating_mul(runs)
        > limits::REPLICATED_PASSENGERS
    {
        return Err(TrafficError::TooManyPassengers(limits::REPLICATED_PASSENGERS));
    }
    let site = scenario.site.clone().or_else(|| scenario.walking.then(|| Arc::new(Site::new(building))));
    let outcomes = (0..runs as u64).into_par_iter().map(|number| {
        let seed = scenario.seed.wrapping_add(number);
        run(building, &Scenario { seed, site: site.clone(), ..scenario.clone() }, cancel)
    });
    Ok(Replications { outcomes: outcomes.collect::<Result<_, _>>()? })
}

/// A run with a play head, which can move either way. What happens never depends on how it moves.
///
/// ```
/// use hoistway_sim::building::{Direction, FloorNumber, Use};
/// use hoistway_sim::template::Tower;
/// use hoistway_sim::traffic::{Action, Scenario, Simulation};
/// use hoistway_sim::units::Seconds;
///
/// let building = Tower::new(Use::Office, 8, 1).build()?;
/// let mut simulation = Simulation::new(&building, &Scenario::empty())?;
/// let car = simulation.instant().cars[0].car;
/// simulation.act(Action::Call { car, floor: FloorNumber(5), direction: Direction::Down });
/// simulation.seek(Seconds(60.0));
/// assert_eq!(simulation.instant().cars[0].floor, FloorNumber(5));
/// simulation.seek(Seconds(0.0));
/// assert_eq!(simulation.instant().cars[0].floor, FloorNumber(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Simulation {
    setup: Arc<RunSetup>,
    now: Seconds,
    engine: Engine,
    log: EventLog,
    /// In order, each with its time and the engine's steps before it.
    actions: Vec<(Seconds, u64, Action)>,
    /// In order. The first is the start.
    checkpoints: Vec<Arc<Engine>>,
}

impl Simulation {
    /// A run at its start, on a copy of the building.
    pub fn new(building: &Building, scenario: &Scenario) -> Result<Self, TrafficError> {
        let setup = Arc::new(RunSetup::new(building, scenario)?);
        let engine = Engine::new(&setup);
        let checkpoints = vec![Arc::new(engine.clone())];
        let mut simulation =
            Self { setup, now: Seconds::ZERO, engine, log: Vec::new(), actions: Vec::new(), checkpoints };
        simulation.seek(Seconds::ZERO);
        Ok(simulation)
    }

    /// Where the play head is.
    pub fn now(&self) -> Seconds {
        self.now
    }

    /// When people stop arriving.
    pub fn arrivals_end(&self) -> Seconds {
        self.setup.arrivals_end
    }

    /// Whether nothing more will happen after the play head unless the user acts.
    pub fn is_finished(&self) -> bool {
        self.next_time().is_none()
    }

    /// Moves the play head, forwards or back.
    pub fn seek(&mut self, time: Seconds) {
        self.now = if time.0.is_finite() { time.max(Seconds::ZERO) } else { self.now };
        let checkpoint =
            &self.checkpoints[self.checkpoints.partition_point(|engine| engine.now <= self.now) - 1];
        if self.engine.now > self.now || checkpoint.steps > self.engine.steps {
            self.engine = Engine::clone(checkpoint);
        }
        while self.next_time().is_some_and(|next| next <= self.now) {
            self.step();
        }
    }

    /// Moves the play head on to the end, or as far as it gets before `cancel` is raised.
    pub fn finish(&mut self, cancel: &AtomicBool) -> Result<(), TrafficError> {
        while let Some(next) = self.next_time() {
            stop_if(cancel)?;
            self.now = next;
            self.step();
        }
        self.seek(self.now().max(self.arrivals_end()));
        Ok(())
    }

    /// Does something at the play head. Any actions after it, and all that followed, are forgotten.
    pub fn act(&mut self, action: Action) {
        let steps = self.engine.steps;
        self.actions.retain(|(_, before, _)| *before < steps);
        self.checkpoints.retain(|engine| engine.steps <= steps);
        self.log.truncate(self.engine.events_logged);
        self.actions.push((self.now, steps, action));
        self.seek(self.now());
    }

    /// Everything at the play head.
    pub fn instant(&self) -> Instant {
        self.snapshot().instant()
    }

    /// The building as its people find it, unless nobody walks in this run.
    pub fn site(&self) -> Option<&Arc<Site>> {
        self.setup.network.site.as_ref()
    }

    /// One car at the play head, for less work than a whole [`instant`](Self::instant).
    pub fn car(&self, car: CarId) -> Option<CarState> {
        self.setup.car_index(car).map(|index| self.snapshot().car(index))
    }

    /// What a control or a trigger plays when it steps, if it has a sound of its own.
    pub fn sound_of(&self, control: ControlId) -> Option<&AssetPath> {
        self.setup.wiring().rings.get(&control.on(None))?.sound.as_ref()
    }

    /// All that has happened up to the play head, in order.
    pub fn events(&self) -> &[Event] {
        &self.log[..self.engine.events_logged]
    }

    /// The results up to the play head. It takes time in proportion to the events.
    pub fn outcome(&self) -> Outcome {
        outcome_of(&self.setup, self.events(), &self.engine.crowd, self.now)
    }

    fn snapshot(&self) -> Snapshot<'_> {
        Snapshot { setup: &self.setup, engine: &self.engine, time: self.now }
    }

    fn next_action(&self) -> Option<(Seconds, u64, Action)> {
        self.actions.get(self.actions.partition_point(|(_, before, _)| *before < self.engine.steps)).copied()
    }

    fn next_time(&self) -> Option<Seconds> {
        let acted = self.next_action().map(|(time, ..)| time);
        acted.into_iter().chain(self.engine.next_time(&self.setup)).reduce(Seconds::min)
    }

    fn step(&mut self) {
        match self.next_action().filter(|(_, before, _)| *before == self.engine.steps) {
            Some((time, _, action)) => self.engine.act(&self.setup, &mut self.log, time, action),
            None => self.engine.step(&self.setup, &mut self.log),
        }
        // A big engine is copied less often, which keeps memory in proportion to the events.
        let (engine, crowd) = (&self.engine, &self.engine.crowd);
        // Most steps of a crowd log no event, so its checkpoints are further apart still.
        let people = engine.people.len() * if crowd.gates.is_empty() { 1 } else { 4 };
        let size = people
            + engine.queues.len()
            + 8 * engine.cars.len()
            + 4 * (crowd.gates.len() + crowd.spaces.len());
        let last = self.checkpoints.last().map_or(0, |engine| engine.steps);
        if self.engine.steps >= last + STEPS_PER_CHECKPOINT.max(size as u64) {
            self.checkpoints.push(Arc::new(self.engine.clone()));
        }
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Simulation").field("now", &self.now.0).finish_non_exhaustive()
    }
}
