//! The docked 3D panel.

mod canvas;
mod control_hint;
mod controls;
mod menu;
mod outline;
mod picture;
mod pointer;
mod projection;
mod sounds;
mod state;
mod walk_input;
mod walking;

use egui::{Id, Role, Sense, Ui, WidgetInfo};
use glam::{DVec3, Vec3};
use hoistway_sim::building::{Object, Owner, Pattern};
use hoistway_sim::edit::cabs::OpenCab;
use hoistway_sim::traffic::Scenario;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::{Doors, Walker};
use lucide_icons::Icon;

use super::bounds::Bounds;
use super::camera::{Camera, StandardView};
use super::daylight::Hour;
use super::frame::Effects;
use super::offscreen::save_picture;
use super::request::{Cutaway, FrameRequest};
use super::view_scene::ViewScene;
use crate::command::Command;
use crate::editor::{DocumentId, Editor, RevealId, Tab};
use crate::play::{Follow, Play};
use crate::tools::Tools;
use crate::widgets;
use canvas::Canvas;
use picture::PictureDialog;
use pointer::{Pointer, PointerContext};
use projection::ScreenProjection;
use sounds::PlaySounds;
use state::{Mode, Settings, ViewAction};
use walking::Walk;

const PREFERENCES: &str = "3D preferences";
/// The time constant of the camera's easing.
const EASING_SECONDS: f64 = 0.07;

/// The editor's and the run's state in the last frame, for detecting changes.
#[derive(Clone, Copy, Default, PartialEq)]
struct LastSeen {
    document: DocumentId,
    last_reveal: RevealId,
    cutaway: Option<Cutaway>,
    followed: Option<Follow>,
    cab: Option<Owner>,
}

pub struct Viewport {
    view_scene: ViewScene,
    canvas: Canvas,
    settings: Settings,
    camera: Camera,
    /// Where the camera is easing to.
    goal: Option<Camera>,
    /// The view that keeps the building framed as it grows, until the user moves the camera.
    framed: Option<StandardView>,
    pointer: Pointer,
    walk: Option<Walk>,
    sounds: PlaySounds,
    picture: PictureDialog,
    seen: LastSeen,
    /// The frame in which the panel was last drawn.
    shown_in: u64,
}

impl Viewport {
    /// `creation.gl` is `None` in tests.
    pub fn new(creation: &eframe::CreationContext) -> Self {
        let mut settings = Settings::default();
        if let Some(saved) = creation.egui_ctx.data_mut(|data| data.get_persisted(Id::unique(PREFERENCES))) {
            settings.preferences = saved;
        }
        Self {
            view_scene: ViewScene::default(),
            canvas: Canvas::new(creation.gl.clone()),
            settings,
            camera: Camera::default(),
            goal: None,
            framed: Some(StandardView::Corner),
            pointer: Pointer::default(),
            walk: None,
            sounds: PlaySounds::default(),
            picture: PictureDialog::default(),
            seen: LastSeen::default(),
            shown_in: 0,
        }
    }

    /// Where the building is seen from now.
    pub fn camera(&self) -> Camera {
        self.walk.as_ref().map_or(self.camera, Walk::camera)
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, tools: &mut Tools, play: &mut Play) {
        self.shown_in = ui.cumulative_frame_nr();
        if let Some(fault) = self.canvas.take_fault() {
            editor.log.note(format!("The 3D view is drawn more simply, because {fault}"));
            self.view_scene = ViewScene::new(editor.workers.clone());
        }
        if let Some(failure) = &self.canvas.failure {
            widgets::empty_state(ui, Icon::MonitorOff, &format!("Nothing can be drawn here: {failure}."));
            if self.canvas.can_retry() && ui.vertical_centered(|ui| ui.button("Try again")).inner.clicked() {
                self.canvas.retry();
            }
            return;
        }
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "3D view"));
        if rect.size().min_elem() < 8.0 {
            return;
        }
        let size = [rect.width(), rect.height()].map(|side| (side * ui.pixels_per_point()).round() as u32);
        self.sync_with_editor(editor, play, rect.aspect_ratio());
        self.apply_pending_action(editor, play, size);

        let shut = Doors::default();
        if let Some(walk) = &mut self.walk {
            if !walk.respond((ui, &response), self.view_scene.space(), editor, play, &mut self.sounds.speaker)
            {
                self.stop_walking(editor, play);
            }
        } else {
            self.ease_camera(ui, editor, play);
            let request = FrameRequest { instant: play.instant(), ..self.request(editor, size, &shut) };
            let view_scene = &mut self.view_scene;
            let moved = self.pointer.respond(&mut PointerContext {
                ui,
                response: &response,
                view_scene,
                request: &request,
                editor,
                tools,
            });
            if moved != self.camera {
                (self.camera, self.goal, self.framed) = (moved, None, None);
            }
            response.context_menu(|ui| menu::show(ui, self.pointer.target, &mut self.settings, editor, play));
        }

        let doors = self.walk.as_ref().map_or(&shut, |walk| &walk.walker.doors);
        let request = FrameRequest { instant: play.instant(), ..self.request(editor, size, doors) };
        self.view_scene.set_walking(self.walk.is_some());
        self.canvas.keeps_sharp = self.walk.as_ref().is_some_and(Walk::is_near_controls);
        self.canvas.paint(ui, rect, &mut self.view_scene, &request);
        self.view_scene.take_failures().into_iter().take(3).for_each(|failure| editor.log.note(failure));
        if self.walk.is_none() {
            self.paint_outlines(ui, ScreenProjection::new(rect, self.camera), editor, &request);
        }
        if self.view_scene.follows_run() && play.is_running() {
            play.keep_time();
            ui.request_repaint();
        }
        self.walk.iter_mut().for_each(|walk| walk.overlay(ui, rect, editor, play));
        controls::toolbar(ui, rect, &mut self.settings, editor, self.view_scene.subject(Cutaway::Whole));
    }

    /// Runs in every frame that a building is open, after the panels, even if this one is hidden.
    pub fn update(&mut self, editor: &mut Editor, play: &mut Play) {
        let (preferences, visible) =
            (self.settings.preferences, self.shown_in == editor.ctx().cumulative_frame_nr());
        editor.ctx().data_mut(|data| data.insert_persisted(Id::unique(PREFERENCES), preferences));
        if !visible {
            self.stop_walking(editor, play);
        }
        if let Some((feet, heading)) = editor.wanted_walk.take() {
            self.settings.pending_action = Some(ViewAction::Walk(Some(Walker::standing_on(feet, heading))));
            editor.show_tab(Tab::View);
        }
        self.show_walker_in_plan(editor);
        let volume = if preferences.muted || !visible { 0.0 } else { preferences.volume };
        self.sounds.listen(editor, play, &self.camera(), self.walk.is_some(), volume);

        if let Some((size, path)) = self.picture.show(editor) {
            let doors = self.walk.as_ref().map(|walk| walk.walker.doors.clone()).unwrap_or_default();
            let request = FrameRequest { instant: play.instant(), ..self.request(editor, size, &doors) };
            match self.canvas.render_image(&mut self.view_scene, &request) {
                Ok(picture) => editor.run_writing_task(
                    "Saving the picture",
                    move |_| save_picture(picture, &path).map(|()| path),
                    |path, editor| editor.log.note(format!("Saved {}", path.display())),
                ),
                Err(failure) => editor.log.error(format!("{failure:#}")),
            }
        }
    }

    /// Takes the Plan along whenever the walker reaches another floor.
    fn show_walker_in_plan(&self, editor: &mut Editor) {
        let now = self.walk.as_ref().map(|walk| walk.walker.viewpoint());
        let before = std::mem::replace(&mut editor.walker, now);
        let [floor, was] =
            [now, before].map(|it| it.map(|it| editor.committed().floors.floor_at(Metres(it.eye.z))));
        floor.filter(|_| floor != was).into_iter().for_each(|floor| editor.set_floor(floor));
    }

    /// Frees what lives in the GL context, while that still exists.
    pub fn on_exit(&mut self) {
        self.canvas.close();
    }

    pub fn commands() -> Vec<Command<Self>> {
        let widen =
            |command: Command<Settings>| command.within(|all: &Self| &all.settings, |all| &mut all.settings);
        controls::commands().into_iter().map(widen).collect()
    }

    /// The current view as a request, without the simulation's instant.
    fn request<'a>(&self, editor: &Editor, size: [u32; 2], doors: &'a Doors) -> FrameRequest<'a> {
        let effects = if self.settings.preferences.effects { Effects::All } else { Effects::Off };
        let (cutaway, clock) = (self.settings.cutaway(editor), editor.ctx().time());
        FrameRequest { camera: self.camera(), size, cutaway, effects, instant: None, doors, clock }
    }

    /// Follows edits, a new document, another floor or mode, and requests to show the selection.
    fn sync_with_editor(&mut self, editor: &Editor, play: &mut Play, aspect: f32) {
        let opened = self.seen.document != editor.document();
        if opened {
            self.canvas.retry();
            self.stop_walking(editor, play);
            self.settings = Settings {
                preferences: self.settings.preferences,
                pending_action: self.settings.pending_action.take(),
                ..Settings::default()
            };
            (self.view_scene, self.framed) =
                (ViewScene::new(editor.workers.clone()), Some(StandardView::Corner));
        }
        self.settings.hour = hour_of_run(play).unwrap_or(self.settings.hour);
        if self.view_scene.set_hour(self.settings.hour)
            | self.view_scene.show(editor.scene())
            | self.view_scene.receive(false)
        {
            self.canvas.invalidate();
            self.pointer.forget();
        }
        let cab = editor.open_cab().map(OpenCab::owner);
        if cab != self.seen.cab {
            self.stop_walking(editor, play);
            self.face_open_cab(editor);
        }
        let followed = play.followed();
        if followed.is_some() && followed != self.seen.followed && self.walk.is_none() {
            // The followed car or person is inside the building, so it must be seen through.
            self.settings.mode =
                if self.settings.mode == Mode::Whole { Mode::XRay } else { self.settings.mode };
            let mut closer = Camera { distance: self.camera.distance.min(18.0), ..self.camera };
            closer.eye = self.camera.target() - closer.forward() * closer.distance;
            (self.goal, self.framed) = (Some(closer), None);
        }
        self.settings.following = followed.is_some();

        let cutaway = self.settings.cutaway(editor);
        let now = LastSeen {
            document: editor.document(),
            last_reveal: editor.last_reveal(),
            cutaway: Some(cutaway),
            followed,
            cab,
        };
        let before = std::mem::replace(&mut self.seen, now);
        if before.cutaway != now.cutaway {
            self.pointer.forget();
        }
        if before.last_reveal != now.last_reveal && !opened && self.framed.is_none() {
            self.settings.pending_action.get_or_insert(ViewAction::FrameSelection);
        }
        let dragging = editor.ctx().input(|input| input.pointer.any_down())
            && !editor.building().is_clone_of(editor.committed());
        match (self.framed, cutaway) {
            (Some(view), _) if opened => {
                (self.camera, self.goal) = (self.view_scene.camera_for(view, cutaway, aspect), None)
            }
            (Some(view), _) if !dragging => {
                self.goal = Some(self.view_scene.camera_for(view, cutaway, aspect))
            }
            (None, Cutaway::Floor(floor)) if before.cutaway != now.cutaway && followed.is_none() => {
                let mut level = self.goal.unwrap_or(self.camera);
                level.eye.z += editor.building().floors.elevation(floor).0 - level.target().z;
                self.goal = Some(level);
            }
            _ => {}
        }
    }

    /// Looks into a cab from its door's side with that wall cut away, or at an entrance, or at the building again.
    fn face_open_cab(&mut self, editor: &Editor) {
        let open = editor.open_cab();
        self.framed = Some(open.map_or(StandardView::Corner, |open| controls::view_from(open.front())));
        self.settings.mode = Mode::Whole;
        if let Some(open) = open.filter(|open| open.owner().travels()) {
            (self.settings.mode, self.settings.section) = (Mode::Section, (open.front(), None));
        }
    }

    fn apply_pending_action(&mut self, editor: &mut Editor, play: &mut Play, size: [u32; 2]) {
        match self.settings.pending_action.take() {
            None => return,
            Some(ViewAction::View(view)) => {
                self.framed = Some(view);
                play.follow(None);
            }
            Some(ViewAction::FrameSelection) => {
                let shut = Doors::default();
                let request = FrameRequest { instant: play.instant(), ..self.request(editor, size, &shut) };
                let subject = self.view_scene.subject(request.cutaway);
                let mut bounds = outline::bounds(&outline::lines(
                    &self.view_scene,
                    &request.pose(),
                    editor.selection.iter(),
                ));
                if let Cutaway::Floor(_) = request.cutaway {
                    bounds = bounds.intersection(subject).or(bounds);
                }
                let padded = Bounds::around(bounds.centre(), bounds.size() / 2.0 + Vec3::ONE);
                let framed =
                    self.camera.framing(if bounds.is_empty() { subject } else { padded }, request.aspect());
                (self.goal, self.framed) = (Some(framed), None);
            }
            Some(ViewAction::FollowSelection) => {
                match editor.selection.only().filter(|_| play.followed().is_none()) {
                    Some(Object::Car(car)) => {
                        play.play();
                        play.follow(Some(Follow::Car(car)));
                    }
                    _ => play.follow(None),
                }
            }
            Some(ViewAction::Walk(walker)) => {
                self.walk =
                    Some(Walk::new(walker.unwrap_or_else(|| Walker::at_start(self.view_scene.space()))));
                self.settings.walking = true;
                play.follow(None);
                play.set_speed(1.0);
                if play.is_on() {
                    play.play();
                }
            }
            Some(ViewAction::StopWalking) => self.stop_walking(editor, play),
            Some(ViewAction::SavePicture) => self.picture.size = Some([1920, 1080]),
        }
        editor.ctx().request_repaint();
    }

    fn stop_walking(&mut self, editor: &Editor, play: &mut Play) {
        if let Some(walk) = self.walk.take() {
            walk.end(editor.ctx(), play);
            self.settings.walking = false;
            editor.ctx().request_repaint();
        }
    }

    /// Moves the camera towards its goal, and keeps it on whoever is followed.
    fn ease_camera(&mut self, ui: &Ui, editor: &Editor, play: &Play) {
        if let Some(feet) = play.followed_position(editor.committed()) {
            for camera in self.goal.iter_mut().chain([&mut self.camera]) {
                camera.eye = feet + DVec3::Z * 1.2 - camera.forward() * camera.distance;
            }
        }
        if let Some(goal) = self.goal.take().filter(|goal| *goal != self.camera) {
            let elapsed = f64::from(ui.input(|input| input.stable_dt));
            let next = self.camera.towards(&goal, 1.0 - (-elapsed / EASING_SECONDS).exp());
            let arrived = next.eye.distance(goal.eye) < goal.distance * 0.004;
            (self.camera, self.goal) = if arrived { (goal, None) } else { (next, Some(goal)) };
            ui.request_repaint();
        }
    }

    fn paint_outlines(&self, ui: &Ui, projection: ScreenProjection, editor: &Editor, request: &FrameRequest) {
        let (painter, theme, kept) =
            (ui.painter_at(projection.rect), editor.theme(), request.cutaway.plane(editor.building()));
        let hovered = editor.hover().filter(|&object| !editor.selection.contains(object));
        let lines = outline::lines(&self.view_scene, &request.pose(), hovered.into_iter());
        outline::paint(&painter, &projection, &lines, kept, (1.0, theme.hover));
        let lines = outline::lines(&self.view_scene, &request.pose(), editor.selection.iter());
        outline::paint(&painter, &projection, &lines, kept, (1.5, theme.selection));
    }
}

/// The time of day in a run of a whole day. It moves in steps, since each one redraws the shadows.
fn hour_of_run(play: &Play) -> Option<Hour> {
    const STEP_SECONDS: f64 = 120.0;
    let is_day = play.has_traffic() && play.setup().pattern == Pattern::Day && play.setup().file.is_none();
    let seconds = (play.instant().filter(|_| is_day)?.time.0 / STEP_SECONDS).floor() * STEP_SECONDS;
    Some(Hour(((Scenario::DAY_BEGINS + seconds / 3600.0) % 24.0) as f32))
}
