//! What every panel shares: the building, its history, the selection, and ways to reach the user.

mod command_id;
mod commands;
mod editing;
mod file_request;
mod history;
mod log;
mod open_cab;
mod open_component;
mod problems;
mod selection;
mod style_library;
mod tabs;
mod tool;

use std::path::{Path, PathBuf};

use hoistway_formats::{Diagnostic, Progress};
use hoistway_sim::building::{Building, Finish, FloorNumber, Object, Stock, Viewpoint};
use hoistway_sim::checks::Problem;
use hoistway_sim::edit::cabs::OpenCab;
use hoistway_sim::edit::components::OpenComponent;
use hoistway_sim::edit::elements::{Scope, floors_of};
use hoistway_sim::geometry::{Mesher, Scene};
use hoistway_sim::glam::DVec3;
use hoistway_sim::units::Degrees;

pub use command_id::CommandId;
pub use commands::{CommandInfo, Commands, Menu};
pub use file_request::{FileRequest, Purpose, chosen_asset};
pub use history::{History, Version};
pub use log::{Entry, Log};
use problems::Problems;
pub use selection::Selection;
pub use style_library::StyleLibrary;
pub use tabs::Tab;
pub(crate) use tool::PointInput;
pub use tool::Tool;

use crate::job::{Job, Workers};
use crate::measure::Units;
use crate::theme::Theme;

type TaskCallback = Box<dyn FnOnce(&mut Editor) + Send>;
pub(crate) type PathCallback = Box<dyn FnOnce(PathBuf, &mut Editor)>;

/// Work that the status bar shows, with a button to cancel it.
pub(crate) struct Task {
    pub(crate) title: String,
    pub(crate) job: Job<Result<TaskCallback, Diagnostic>>,
    /// The document that its result is for. `None` if it only writes a file.
    document: Option<DocumentId>,
}

/// Identifies an open document. It changes whenever another building is opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DocumentId(u64);

/// Identifies the latest request to show the selection, so that each view reacts to it once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RevealId(u64);

/// State that the panels must set again in every frame.
#[derive(Default)]
struct FrameState {
    hover: Option<Object>,
    hint: String,
    keyboard_taken: bool,
}

pub struct Editor {
    pub selection: Selection,
    /// Whether an edit changes only the current floor, even if other floors share the element.
    pub this_floor_only: bool,
    /// Otherwise, the lowest and highest floors that an edit changes, if not all that share the element.
    pub floor_range: Option<(FloorNumber, FloorNumber)>,
    pub units: Units,
    /// The finish that the Finishes panel has chosen, which painting applies and picking sets.
    pub finish: Finish,
    /// Where the walker is and looks, during a walk.
    pub walker: Option<Viewpoint>,
    pub style_library: StyleLibrary,
    pub log: Log,
    pub commands: Commands,
    pub workers: Workers,

    ctx: egui::Context,
    history: History,
    preview: Option<Building>,
    open_component: Option<OpenComponent>,
    open_cab: Option<OpenCab>,
    mesher: Mesher,
    scene: Scene,
    problems: Problems,
    floor: FloorNumber,
    /// The name and time of the last undo step, if the next may merge with it.
    last_nudge: Option<(String, f64)>,
    document: DocumentId,
    last_reveal: RevealId,
    last_frame: FrameState,
    this_frame: FrameState,

    pub(crate) path: Option<PathBuf>,
    pub(crate) tasks: Vec<Task>,
    pub(crate) wanted_tabs: Vec<Tab>,
    /// The point that a walk should start on, and the way to face.
    pub wanted_walk: Option<(DVec3, Degrees)>,
    pub(crate) wanted_file: Option<(FileRequest, PathCallback)>,
}

impl Editor {
    pub fn new(ctx: &egui::Context) -> Self {
        Self {
            selection: Selection::default(),
            this_floor_only: false,
            floor_range: None,
            units: Units::default(),
            finish: Stock::Plaster.into(),
            walker: None,
            log: Log::default(),
            commands: Commands::default(),
            workers: Workers::new(ctx),
            ctx: ctx.clone(),
            history: History::default(),
            preview: None,
            open_component: None,
            open_cab: None,
            style_library: StyleLibrary::default(),
            mesher: Mesher::default(),
            scene: Scene::default(),
            problems: Problems::default(),
            floor: FloorNumber::GROUND,
            last_nudge: None,
            document: DocumentId::default(),
            last_reveal: RevealId::default(),
            last_frame: FrameState::default(),
            this_frame: FrameState::default(),
            path: None,
            tasks: Vec::new(),
            wanted_tabs: Vec::new(),
            wanted_walk: None,
            wanted_file: None,
        }
    }

    /// Replaces the document, and forgets the old one's history.
    pub fn open(&mut self, building: Building) {
        self.open_meshed(building, Mesher::default());
    }

    /// Like [`open`](Self::open), with a mesher that has already meshed the building.
    pub fn open_meshed(&mut self, building: Building, mesher: Mesher) {
        self.mesher = mesher;
        self.history.restart(building);
        (self.open_component, self.open_cab) = (None, None);
        self.document.0 += 1;
        self.problems = Problems::default();
        self.log.forget_objects();
        self.selection.clear();
        (self.floor, self.floor_range) = (FloorNumber::GROUND, None);
        self.finish = Stock::Plaster.into();
        self.last_nudge = None;
        self.after_commit();
    }

    pub fn ctx(&self) -> &egui::Context {
        &self.ctx
    }

    pub fn theme(&self) -> &'static Theme {
        Theme::of(&self.ctx)
    }

    /// The building to draw, with the preview of any drag.
    pub fn building(&self) -> &Building {
        self.preview.as_ref().unwrap_or(self.committed())
    }

    /// The building without any preview. The parts of an open component are ordinary elements in it, and
    /// an open cab is all that it holds.
    pub fn committed(&self) -> &Building {
        let cab = self.open_cab.as_ref().map(OpenCab::building);
        cab.or(self.open_component.as_ref().map(OpenComponent::building)).unwrap_or(self.stored())
    }

    /// The building to save or export: [`committed`](Self::committed), with no component open.
    pub fn stored(&self) -> &Building {
        self.history.building()
    }

    /// The meshes and outlines of [`building`](Self::building).
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Differs whenever [`committed`](Self::committed) does.
    pub fn version(&self) -> Version {
        self.history.version()
    }

    /// Changes when another building is opened, so that play stops and the views reframe.
    pub fn document(&self) -> DocumentId {
        self.document
    }

    /// The file that the building was read from or last saved to.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The file's name without its extension, or else the building's.
    pub fn title(&self) -> String {
        match (self.path().and_then(Path::file_stem), self.committed().settings.name.trim()) {
            (Some(stem), _) => stem.to_string_lossy().into_owned(),
            (None, "") => "Untitled".into(),
            (None, name) => name.replace(|letter: char| letter.is_control() || "/\\:".contains(letter), " "),
        }
    }

    /// What is wrong with the design and its traffic, a moment behind the latest edit.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> + Clone {
        self.problems.of_design.iter().flatten().chain(&self.problems.of_traffic)
    }

    /// Whether the first check of this document has finished.
    pub fn is_checked(&self) -> bool {
        self.problems.of_design.is_some()
    }

    pub fn set_traffic_problems(&mut self, problems: Vec<Problem>) {
        self.problems.of_traffic = problems;
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn floor(&self) -> FloorNumber {
        self.floor
    }

    pub fn scope(&self) -> Scope {
        let floors = &self.committed().floors;
        match self.floor_range {
            // A component is the same on every floor.
            _ if self.open_component.is_some() => Scope::AllFloors,
            _ if self.this_floor_only => Scope::ThisFloor(self.floor),
            Some((bottom, top)) if (bottom..=top).contains(&self.floor) => {
                Scope::Range(floors.nearest(bottom), floors.nearest(top))
            }
            // Outside the range, an edit must not change floors that are out of sight instead of this one.
            Some(_) => Scope::ThisFloor(self.floor),
            None => Scope::AllFloors,
        }
    }

    pub fn set_floor(&mut self, floor: FloorNumber) {
        self.floor = self.open_cab.as_ref().map_or(self.building().floors.nearest(floor), OpenCab::floor);
        self.ctx.request_repaint();
    }

    /// The object under the pointer in any panel.
    pub fn hover(&self) -> Option<Object> {
        self.last_frame.hover
    }

    /// Call it in every frame that the pointer is over the object.
    pub fn set_hover(&mut self, object: Object) {
        self.this_frame.hover = Some(object);
    }

    pub fn hint(&self) -> &str {
        &self.last_frame.hint
    }

    /// Sets the status bar's hint about what the mouse does. It lasts for one frame.
    pub fn set_hint(&mut self, hint: impl Into<String>) {
        self.this_frame.hint = hint.into();
    }

    /// Disables the shortcuts without Ctrl for the next frame, for a panel that reads keys itself.
    pub fn take_keyboard(&mut self) {
        self.this_frame.keyboard_taken = true;
    }

    pub fn is_keyboard_taken(&self) -> bool {
        self.last_frame.keyboard_taken
    }

    /// Selects the objects, goes to a floor where the first is, and asks the views to show them.
    pub fn reveal(&mut self, objects: impl IntoIterator<Item = Object>) {
        self.selection.set(objects);
        self.selection.forget_missing(&self.committed().clone());
        let building = self.committed();
        let floors = self.selection.iter().next().map(|object| floors_of(building, object));
        let nearest =
            floors.and_then(|floors| floors.iter().min_by_key(|floor| floor.0.abs_diff(self.floor.0)));
        self.set_floor(nearest.unwrap_or(self.floor));
        self.last_reveal.0 += 1;
    }

    /// Changes when the views should bring the selection into sight.
    pub fn last_reveal(&self) -> RevealId {
        self.last_reveal
    }

    /// Brings a panel to the front, opening it if it is closed.
    pub fn show_tab(&mut self, tab: Tab) {
        self.wanted_tabs.push(tab);
        self.ctx.request_repaint();
    }

    /// Asks the user for a file. `then` runs in a later frame, unless they cancel.
    pub fn choose_file(&mut self, request: FileRequest, then: impl FnOnce(PathBuf, &mut Self) + 'static) {
        self.wanted_file = Some((request, Box::new(then)));
        self.ctx.request_repaint();
    }

    /// Runs `work` on another thread, with progress and Cancel in the status bar, and then `then`
    /// on this one. A failure is shown to the user instead. Opening another building cancels it.
    pub fn run_task<T: Send + 'static>(
        &mut self,
        title: impl Into<String>,
        work: impl FnOnce(&Progress) -> Result<T, Diagnostic> + Send + 'static,
        then: impl FnOnce(T, &mut Self) + Send + 'static,
    ) {
        self.start_task(title.into(), Some(self.document), work, then);
    }

    /// As [`run_task`](Self::run_task), for writing a file, which goes on if another building is opened.
    pub fn run_writing_task<T: Send + 'static>(
        &mut self,
        title: impl Into<String>,
        work: impl FnOnce(&Progress) -> Result<T, Diagnostic> + Send + 'static,
        then: impl FnOnce(T, &mut Self) + Send + 'static,
    ) {
        self.start_task(title.into(), None, work, then);
    }

    fn start_task<T: Send + 'static>(
        &mut self,
        title: String,
        document: Option<DocumentId>,
        work: impl FnOnce(&Progress) -> Result<T, Diagnostic> + Send + 'static,
        then: impl FnOnce(T, &mut Self) + Send + 'static,
    ) {
        let job = self.workers.spawn(|progress| {
            let made = work(progress)?;
            Ok(Box::new(|editor: &mut Self| then(made, editor)) as TaskCallback)
        });
        self.tasks.push(Task { title, job, document });
    }

    /// Collects finished tasks, and publishes the hover, hint and keyboard state set during this frame.
    pub fn end_frame(&mut self) {
        for task in std::mem::take(&mut self.tasks) {
            match task.job.poll().map(Result::flatten) {
                _ if task.document.is_some_and(|document| document != self.document) => {
                    self.log.note(format!("{} was cancelled, since another building was opened", task.title))
                }
                Some(Ok(callback)) => callback(self),
                Some(Err(failure)) => self.log.error(failure),
                None => {
                    self.tasks.push(task);
                    continue;
                }
            }
            self.ctx.request_repaint();
        }
        match self.problems.follow(self.history.building(), self.history.version(), &self.workers) {
            Ok(true) => self.ctx.request_repaint(),
            Ok(false) => {}
            Err(fault) => self.log.error(fault),
        }
        let said = std::mem::take(&mut self.this_frame);
        if said.hover != self.last_frame.hover || said.hint != self.last_frame.hint {
            self.ctx.request_repaint();
        }
        self.last_frame = said;
    }
}
