//! The state of play, as the views and panels read and change it.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::DVec3;
use hoistway_sim::building::{Building, CarId};
use hoistway_sim::traffic::{Action, Clearance, Instant, Outcome, PersonId, Simulation};
use hoistway_sim::units::Seconds;

use super::playback::{Playback, Run};
use super::results::{Assessment, Crowds, LatestResult, Study};
use super::setup::Setup;
use crate::editor::{DocumentId, Editor, Version};

pub(super) const SPEEDS: [f64; 9] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 20.0, 50.0, 100.0];
/// As multiples of real time.
pub const SPEED_RANGE: RangeInclusive<f64> = SPEEDS[0]..=SPEEDS[SPEEDS.len() - 1];

/// The car or person that the views follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follow {
    Car(CarId),
    Person(PersonId),
}

pub struct Play {
    pub(super) playback: Option<Playback>,
    pub(super) assessment: LatestResult<Version, Assessment>,
    pub(super) crowds: LatestResult<Version, Crowds>,
    /// Whether the Plan shows how dense the crowds are, and the ways out.
    pub shows_density: bool,
    pub shows_ways_out: bool,
    /// `None` until the user chooses, so that it follows the building's criteria.
    chosen: Option<Setup>,
    setup: Setup,
    speed: f64,
    followed: Option<Follow>,
    study: LatestResult<(Version, Setup, bool), Arc<Study>>,
    pinned: Option<Arc<Study>>,
    document: DocumentId,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            playback: None,
            assessment: LatestResult::default(),
            crowds: LatestResult::default(),
            shows_density: false,
            shows_ways_out: false,
            chosen: None,
            setup: Setup::default(),
            speed: 4.0,
            followed: None,
            study: LatestResult::default(),
            pinned: None,
            document: DocumentId::default(),
        }
    }
}

impl Play {
    /// Runs in every frame that a building is open, before the panels.
    pub fn update(&mut self, editor: &mut Editor) {
        if self.document != editor.document() {
            *self = Self { speed: self.speed, document: editor.document(), ..Self::default() };
            editor.set_traffic_problems(Vec::new());
        }
        if editor.open_cab().is_some() {
            self.stop();
        }
        let pinned = self.pinned.as_ref().map(|pinned| &pinned.setup);
        self.setup =
            self.chosen.as_ref().or(pinned).cloned().unwrap_or_else(|| Setup::for_building(editor.whole()));
        self.setup.evacuation = self.is_evacuating().then(|| editor.committed().settings.evacuation.clone());
        self.assessment.want(editor, editor.version(), || Assessment::of);
        self.crowds.want(editor, editor.version(), || Crowds::of);
        if self.assessment.collect() | self.crowds.collect() {
            let mut problems = self.assessment().map(Assessment::problems).unwrap_or_default();
            problems.extend(self.crowds().into_iter().flat_map(|crowds| crowds.problems.iter().cloned()));
            editor.set_traffic_problems(problems);
        }
        self.study.collect();
        if let Some(Err(failure)) =
            self.playback.as_mut().map(|playback| playback.update(editor, &self.setup, self.speed))
        {
            editor.log.error(failure);
            self.stop();
        }
        self.show_followed_floor(editor);
    }

    /// Takes the Plan and the cutaway to the floor of whatever is followed.
    fn show_followed_floor(&mut self, editor: &mut Editor) {
        let (Some(followed), Some(instant)) = (self.followed, self.instant()) else { return };
        let floor = match followed {
            Follow::Car(id) => instant.car(id).map(|car| car.floor),
            Follow::Person(id) => {
                instant.people.iter().find(|person| person.id == id).map(|person| person.floor)
            }
        };
        match floor {
            Some(floor) if floor != editor.floor() => editor.set_floor(floor),
            Some(_) => {}
            None => self.followed = None,
        }
    }

    fn run(&self) -> Option<&Run> {
        self.playback.as_ref()?.run.as_ref()
    }

    /// What to draw, while a run is on, even if it is paused.
    pub fn instant(&self) -> Option<&Instant> {
        self.run().map(|run| &run.instant)
    }

    pub fn simulation(&self) -> Option<&Simulation> {
        self.run().map(|run| &run.simulation)
    }

    /// Applies a user's action at the current time, discarding anything simulated after it. Starts an empty
    /// run if none is on.
    pub fn act(&mut self, action: Action) {
        self.playback.get_or_insert_with(|| Playback::new(None)).act(action);
    }

    /// Starts or resumes a run of the chosen traffic.
    pub fn play(&mut self) {
        self.playback.get_or_insert_with(|| Playback::new(Some(self.setup.clone()))).resume();
    }

    /// Starts to empty the building, in place of any run that is on.
    pub fn evacuate(&mut self, editor: &Editor) {
        self.setup.evacuation = Some(editor.committed().settings.evacuation.clone());
        (self.playback, self.followed) = (Some(Playback::new(Some(self.setup.clone()))), None);
    }

    pub fn is_evacuating(&self) -> bool {
        self.playback.as_ref().is_some_and(Playback::is_evacuation)
    }

    /// Starts a run with nobody in it, in real time, unless one is on.
    pub fn start_empty(&mut self, editor: &Editor) {
        if self.playback.is_none() {
            (self.playback, self.speed) = (Some(Playback::new(None)), 1.0);
            editor.ctx().request_repaint();
        }
    }

    /// An idle run's clock waits. A view that shows something moving by that clock calls this in every frame.
    pub fn keep_time(&mut self) {
        self.playback.iter_mut().for_each(|playback| playback.keeps_time = true);
    }

    pub fn pause(&mut self) {
        if let Some(playback) = &mut self.playback {
            playback.running = false;
        }
    }

    /// Goes to an instant, or to the end of the timeline if that is sooner.
    pub fn seek(&mut self, time: Seconds) {
        if let Some(playback) = &mut self.playback {
            playback.seek(time.0);
        }
    }

    pub fn stop(&mut self) {
        (self.playback, self.followed, self.setup.evacuation) = (None, None, None);
    }

    /// Whether a run is on, even if it is paused or still starting.
    pub fn is_on(&self) -> bool {
        self.playback.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.running)
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed.clamp(*SPEED_RANGE.start(), *SPEED_RANGE.end());
    }

    pub fn followed(&self) -> Option<Follow> {
        self.followed
    }

    pub fn follow(&mut self, followed: Option<Follow>) {
        self.followed = followed;
    }

    /// The feet of the followed person, or the middle of the followed car's floor.
    pub fn followed_position(&self, building: &Building) -> Option<DVec3> {
        let instant = self.instant()?;
        match self.followed? {
            Follow::Car(id) => {
                Some(building.car_frame(id).origin.extend(instant.car(id)?.decks.first()?.height.0))
            }
            Follow::Person(id) => {
                instant.people.iter().find(|person| person.id == id).map(|person| person.position)
            }
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Changes the traffic. A run that is on begins again.
    pub fn set_setup(&mut self, setup: Setup) {
        (self.chosen, self.setup) = (Some(setup.clone()), setup);
    }

    /// The latest verdict and calculation, which may be an edit behind.
    pub fn assessment(&self) -> Option<&Assessment> {
        self.assessment.result.as_ref()?.as_ref().ok()
    }

    /// The latest evacuation and the crowding of the peaks, which may be an edit behind.
    pub fn crowds(&self) -> Option<&Crowds> {
        self.crowds.result.as_ref()?.as_ref().ok()
    }

    /// How the latest evacuation went, if it could be simulated.
    pub fn clearance(&self) -> Option<&Clearance> {
        self.crowds()?.evacuation.as_ref().ok()?.clearance.as_ref()
    }

    /// The results so far of a run that has people in it.
    pub fn live_outcome(&self) -> Option<&Outcome> {
        self.run().filter(|_| self.has_traffic()).map(|run| &run.outcome)
    }

    pub fn has_traffic(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.setup.is_some())
    }

    /// Keeps the study up to date. Call it in every frame that shows it.
    pub fn want_study(&mut self, editor: &Editor) {
        self.study.want(editor, (editor.version(), self.setup.clone(), self.pinned.is_some()), || {
            let (setup, pinned) = (self.setup.clone(), self.pinned.clone());
            move |building: &Building, cancel: &AtomicBool| {
                Study::of(building, setup, pinned, cancel).map(Arc::new)
            }
        });
    }

    /// The latest study, or why it could not be made.
    pub fn study(&self) -> Option<&Result<Arc<Study>, String>> {
        self.study.result.as_ref()
    }

    pub fn is_studying(&self) -> bool {
        self.study.is_working()
    }

    /// The outcome of the current run, or else those of a study that is up to date with the building.
    pub fn outcomes(&self, editor: &Editor) -> &[Outcome] {
        let current = self.study.key().is_some_and(|key| key.0 == editor.version());
        match self.study() {
            _ if self.has_traffic() => self.live_outcome().map(std::slice::from_ref).unwrap_or_default(),
            Some(Ok(study)) if current => &study.outcomes,
            _ => &[],
        }
    }

    pub fn is_pinned(&self) -> bool {
        self.pinned.is_some()
    }

    /// Whether there is a finished study to pin, or a pin to take out.
    pub fn can_toggle_pin(&self, editor: &Editor) -> bool {
        self.is_pinned() || (!self.is_studying() && !self.has_traffic() && !self.outcomes(editor).is_empty())
    }

    /// Keeps the latest study, so that later ones carry its passengers and are compared with it.
    pub fn toggle_pin(&mut self) {
        self.pinned = if self.is_pinned() { None } else { self.study().cloned().and_then(Result::ok) };
    }
}
