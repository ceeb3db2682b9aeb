//! One run, from Play to Stop: its clock, and the simulation that follows the clock.

use std::time::Duration;

use hoistway_formats::{Diagnostic, Progress};
use hoistway_sim::traffic::{Action, Instant, Outcome, Scenario, Simulation, TrafficError};
use hoistway_sim::units::Seconds;

use super::setup::Setup;
use crate::editor::{Editor, Version};
use crate::job::Job;

/// The most time that a frame spends simulating. Any remainder is caught up in later frames.
const FRAME_BUDGET: Duration = Duration::from_millis(8);
/// Simulated seconds between checks of that budget and of cancellation.
const STEP_SECONDS: f64 = 10.0;
/// Real seconds between updates of the results so far.
const TALLY_PERIOD: f64 = 0.25;

/// The clock advances by at most this many real seconds a frame, so that it does not jump after a stall.
const LONGEST_FRAME: f64 = 0.5;

pub(super) struct Run {
    pub simulation: Simulation,
    pub instant: Instant,
    pub outcome: Outcome,
    /// The real time at which `outcome` was tallied, and whether the run has changed since.
    tallied: (f64, bool),
    /// The latest time simulated so far. Seeking to any earlier time is quick.
    reached: f64,
}

pub(super) struct Playback {
    /// `None` if nobody comes.
    pub setup: Option<Setup>,
    pub running: bool,
    pub time: f64,
    /// The latest time that has been shown since the user last acted.
    pub furthest: f64,
    pub run: Option<Run>,
    /// Whether it has paused itself because everyone has arrived.
    pub ended: bool,
    /// Whether the next update keeps the clock going even if the simulation has nothing more to do.
    pub keeps_time: bool,
    /// When the last person of an evacuation is out, once that is known.
    clear_time: f64,
    version: Option<Version>,
    starting: Option<Job<Result<Simulation, TrafficError>>>,
    /// A copy that simulates to the last arrival in the background. It then replaces the run, so that any
    /// seek is quick.
    running_ahead: Option<Job<Simulation>>,
    waiting_actions: Vec<Action>,
    last_frame: Option<f64>,
}

fn simulate_until(mut simulation: Simulation, until: f64, progress: &Progress) -> Simulation {
    let is_over = |simulation: &Simulation| until.is_infinite() && simulation.is_finished();
    while simulation.now().0 < until && !is_over(&simulation) && !progress.is_cancelled() {
        simulation.seek(Seconds(until.min(simulation.now().0 + STEP_SECONDS)));
    }
    simulation
}

impl Playback {
    pub fn new(setup: Option<Setup>) -> Self {
        Self {
            setup,
            running: true,
            time: 0.0,
            furthest: 0.0,
            run: None,
            ended: false,
            keeps_time: false,
            clear_time: 0.0,
            version: None,
            starting: None,
            running_ahead: None,
            waiting_actions: Vec::new(),
            last_frame: None,
        }
    }

    fn arrivals_end(&self) -> f64 {
        self.setup.as_ref().map_or(0.0, Setup::arrivals_end)
    }

    /// The length of the timeline.
    pub fn length(&self) -> f64 {
        self.arrivals_end().max(self.furthest).max(self.clear_time).max(1.0)
    }

    pub fn is_evacuation(&self) -> bool {
        self.setup.as_ref().is_some_and(|setup| setup.evacuation.is_some())
    }

    pub fn act(&mut self, action: Action) {
        self.waiting_actions.push(action);
        self.running |= self.ended;
    }

    /// Resumes, or restarts if the run has finished.
    pub fn resume(&mut self) {
        if self.ended && self.run.as_ref().is_some_and(|run| run.simulation.is_finished()) {
            self.seek(0.0);
        }
        self.running = true;
    }

    pub fn seek(&mut self, time: f64) {
        self.time = time.clamp(0.0, self.length());
        self.ended = false;
    }

    /// Advances the clock and the simulation. Restarts the run if the building or the traffic has changed.
    pub fn update(&mut self, editor: &Editor, setup: &Setup, speed: f64) -> Result<(), Diagnostic> {
        if let Some(own) = self.setup.as_mut().filter(|own| *own != setup) {
            *own = setup.clone();
            (self.version, self.time, self.furthest, self.ended) = (None, 0.0, 0.0, false);
        }
        if self.version != Some(editor.version()) {
            self.restart(editor);
        }
        self.collect(editor)?;
        let now = editor.ctx().time();
        let elapsed = self.last_frame.take().map_or(0.0, |last| (now - last).min(LONGEST_FRAME));
        let Some(run) = &mut self.run else { return Ok(()) };
        let in_step = run.instant.time.0 == self.time;
        let acted = in_step && !self.waiting_actions.is_empty();
        if acted {
            self.waiting_actions.drain(..).for_each(|action| run.simulation.act(action));
            (run.reached, self.furthest, self.running_ahead) = (self.time, self.time, None);
        }
        if self.running && in_step {
            self.time += elapsed * speed;
        }
        if acted || run.instant.time.0 != self.time {
            run.advance_towards(self.time);
        }
        run.tally(now);
        self.furthest = self.furthest.max(self.time);

        let (finished, behind) = (run.simulation.is_finished(), run.instant.time.0 != self.time);
        if finished && !self.ended && run.outcome.summary.passengers > 0 {
            (self.running, self.ended) = (false, true);
        }
        let keeps_time = std::mem::take(&mut self.keeps_time);
        self.last_frame = (self.running && (!finished || keeps_time)).then_some(now);
        if behind || !self.waiting_actions.is_empty() || self.last_frame.is_some() {
            editor.ctx().request_repaint();
        } else if run.tallied.1 {
            editor.ctx().request_repaint_after_secs(TALLY_PERIOD as f32);
        }
        Ok(())
    }

    fn restart(&mut self, editor: &Editor) {
        let (building, time) = (editor.committed().clone(), self.time);
        let scenario = self.setup.as_ref().map_or_else(Scenario::empty, Setup::scenario);
        (self.version, self.run, self.running_ahead) = (Some(editor.version()), None, None);
        let start = move |progress: &Progress| {
            Ok(simulate_until(Simulation::new(&building, &scenario)?, time, progress))
        };
        self.starting = Some(editor.workers.spawn(start));
    }

    fn collect(&mut self, editor: &Editor) -> Result<(), Diagnostic> {
        if let Some(started) = Job::finish(&mut self.starting) {
            let simulation =
                started?.map_err(|error| Diagnostic::error(format!("Play cannot start: {error}")))?;
            let end = if self.is_evacuation() { f64::INFINITY } else { self.arrivals_end() };
            let ahead = simulation.clone();
            self.running_ahead =
                Some(editor.workers.spawn(move |progress| simulate_until(ahead, end, progress)));
            let (instant, outcome, reached) =
                (simulation.instant(), simulation.outcome(), simulation.now().0);
            self.run = Some(Run { simulation, instant, outcome, tallied: (0.0, false), reached });
        }
        if let Some((ahead, run)) = Job::finish(&mut self.running_ahead).zip(self.run.as_mut()) {
            let mut ahead = ahead?;
            let is_evacuation = self.setup.as_ref().is_some_and(|setup| setup.evacuation.is_some());
            self.clear_time = if is_evacuation { ahead.now().0 } else { 0.0 };
            if ahead.now().0 > run.reached {
                run.reached = ahead.now().0;
                ahead.seek(run.simulation.now());
                run.simulation = ahead;
            }
        }
        Ok(())
    }
}

impl Run {
    fn advance_towards(&mut self, time: f64) {
        let began = std::time::Instant::now();
        self.simulation.seek(Seconds(time.min(self.reached)));
        while self.reached < time && began.elapsed() < FRAME_BUDGET {
            self.reached = time.min(self.reached + STEP_SECONDS);
            self.simulation.seek(Seconds(self.reached));
        }
        self.instant = self.simulation.instant();
        self.tallied.1 = true;
    }

    fn tally(&mut self, now: f64) {
        if self.tallied.1 && now - self.tallied.0 >= TALLY_PERIOD {
            (self.outcome, self.tallied) = (self.simulation.outcome(), (now, false));
        }
    }
}
