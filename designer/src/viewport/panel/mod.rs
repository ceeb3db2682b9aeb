//! The docked 3D panel.

mod canvas;
mod controls;
mod lens;
mod listening;
mod menu;
mod outline;
mod picture;
mod pointer;
mod state;
mod walking;

use egui::{Id, Role, Sense, Ui, WidgetInfo};
use glam::{DVec3, Vec3};
use hoistway_sim::building::Object;
use hoistway_sim::walker::{Doors, Walker};
use lucide_icons::Icon;

use super::bounds::Bounds;
use super::camera::{Camera, StandardView};
use super::frame::Effects;
use super::shot::{Reveal, Shot};
use super::stage::Stage;
use super::studio::save_picture;
use crate::command::Command;
use crate::editor::{DocumentId, Editor, Framing};
use crate::play::{Follow, Play};
use crate::tools::Tools;
use crate::widgets;
use canvas::Canvas;
use lens::Lens;
use listening::Ears;
use picture::PictureDialog;
use pointer::{Pointer, Surroundings};
use state::{Mode, Settings, Wish};
use walking::Walk;

const PREFERENCES: &str = "3D preferences";
/// The time in which a gliding camera covers most of the way.
const GLIDE_SECONDS: f64 = 0.07;

/// What the panel last saw of the editor and the run, to notice changes by.
#[derive(Clone, Copy, Default, PartialEq)]
struct Seen {
    document: DocumentId,
    framing: Framing,
    reveal: Option<Reveal>,
    followed: Option<Follow>,
}

pub struct Viewport {
    stage: Stage,
    canvas: Canvas,
    settings: Settings,
    camera: Camera,
    /// Where the camera is gliding to.
    goal: Option<Camera>,
    /// The view that keeps the building framed as it grows, until the user moves the camera.
    framed: Option<StandardView>,
    pointer: Pointer,
    walk: Option<Walk>,
    ears: Ears,
    picture: PictureDialog,
    seen: Seen,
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
            stage: Stage::default(),
            canvas: Canvas::new(creation.gl.clone()),
            settings,
            camera: Camera::default(),
            goal: None,
            framed: Some(StandardView::Corner),
            pointer: Pointer::default(),
            walk: None,
            ears: Ears::default(),
            picture: PictureDialog::default(),
            seen: Seen::default(),
            shown_in: 0,
        }
    }

    /// Where the building is seen from now.
    pub fn camera(&self) -> Camera {
        self.walk.as_ref().map_or(self.camera, Walk::camera)
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, tools: &mut Tools, play: &mut Play) {
        self.shown_in = ui.cumulative_frame_nr();
        if let Some(failure) = &self.canvas.failure {
            return widgets::empty_state(
                ui,
                Icon::MonitorOff,
                &format!("Nothing can be drawn here: {failure}."),
            );
        }
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "3D view"));
        if rect.size().min_elem() < 8.0 {
            return;
        }
        let size = [rect.width(), rect.height()].map(|side| (side * ui.pixels_per_point()).round() as u32);
        self.keep_up(editor, play, rect.aspect_ratio());
        self.grant_wish(editor, play, size);

        let shut = Doors::default();
        if let Some(walk) = &mut self.walk {
            if !walk.respond((ui, &response), self.stage.space(), editor, play, &mut self.ears.speaker) {
                self.stop_walking(editor, play);
            }
        } else {
            self.glide(ui, editor, play);
            let shot = Shot { instant: play.instant(), ..self.shot(editor, size, &shut) };
            let stage = &mut self.stage;
            let moved = self.pointer.respond(&mut Surroundings {
                ui,
                response: &response,
                stage,
                shot: &shot,
                editor,
                tools,
            });
            if moved != self.camera {
                (self.camera, self.goal, self.framed) = (moved, None, None);
            }
            response.context_menu(|ui| menu::show(ui, self.pointer.target, &mut self.settings, editor, play));
        }

        let doors = self.walk.as_ref().map_or(&shut, |walk| &walk.walker.doors);
        let shot = Shot { instant: play.instant(), ..self.shot(editor, size, doors) };
        self.canvas.paint(ui, rect, &mut self.stage, &shot);
        self.stage.take_failures().into_iter().take(3).for_each(|failure| editor.log.note(failure));
        if self.walk.is_none() {
            self.paint_outlines(ui, Lens::new(rect, self.camera), editor, &shot);
        }
        self.walk.iter_mut().for_each(|walk| walk.overlay(ui, rect, editor, play));
        controls::toolbar(ui, rect, &mut self.settings, editor, self.stage.subject(Reveal::Whole));
    }

    /// Runs in every frame that a building is open, after the panels, even if this one is hidden.
    pub fn update(&mut self, editor: &mut Editor, play: &mut Play) {
        let (preferences, visible) =
            (self.settings.preferences, self.shown_in == editor.ctx().cumulative_frame_nr());
        editor.ctx().data_mut(|data| data.insert_persisted(Id::unique(PREFERENCES), preferences));
        if !visible {
            self.stop_walking(editor, play);
        }
        let volume = if preferences.muted || !visible { 0.0 } else { preferences.volume };
        self.ears.listen(editor.committed(), play, &self.camera(), volume);

        if let Some((size, path)) = self.picture.show(editor) {
            let doors = self.walk.as_ref().map(|walk| walk.walker.doors.clone()).unwrap_or_default();
            let shot = Shot { instant: play.instant(), ..self.shot(editor, size, &doors) };
            match self.canvas.photograph(&mut self.stage, &shot) {
                Ok(picture) => editor.run_task(
                    "Saving the picture",
                    move |_| save_picture(picture, &path).map(|()| path),
                    |path, editor| editor.log.note(format!("Saved {}", path.display())),
                ),
                Err(failure) => editor.log.error(format!("{failure:#}")),
            }
        }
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

    /// The shot with the cars at rest.
    fn shot<'a>(&self, editor: &Editor, size: [u32; 2], doors: &'a Doors) -> Shot<'a> {
        let effects = if self.settings.preferences.effects { Effects::All } else { Effects::Off };
        let (reveal, clock) = (self.settings.reveal(editor), editor.ctx().time());
        Shot { camera: self.camera(), size, reveal, effects, instant: None, doors, clock }
    }

    /// Follows edits, a new document, another floor or mode, and requests to show the selection.
    fn keep_up(&mut self, editor: &Editor, play: &mut Play, aspect: f32) {
        let opened = self.seen.document != editor.document();
        if opened {
            self.stop_walking(editor, play);
            self.settings = Settings {
                preferences: self.settings.preferences,
                wish: self.settings.wish.take(),
                ..Settings::default()
            };
            (self.stage, self.framed) = (Stage::default(), Some(StandardView::Corner));
        }
        if self.stage.show(editor.scene()) | self.stage.receive(false) {
            self.canvas.invalidate();
            self.pointer.forget();
        }
        let followed = play.followed();
        if followed.is_some() && followed != self.seen.followed && self.walk.is_none() {
            // Whoever is followed is indoors.
            self.settings.mode =
                if self.settings.mode == Mode::Whole { Mode::XRay } else { self.settings.mode };
            let mut closer = Camera { distance: self.camera.distance.min(18.0), ..self.camera };
            closer.eye = self.camera.target() - closer.forward() * closer.distance;
            (self.goal, self.framed) = (Some(closer), None);
        }
        self.settings.following = followed.is_some();

        let reveal = self.settings.reveal(editor);
        let now =
            Seen { document: editor.document(), framing: editor.framing(), reveal: Some(reveal), followed };
        let before = std::mem::replace(&mut self.seen, now);
        if before.reveal != now.reveal {
            self.pointer.forget();
        }
        if before.framing != now.framing && !opened && self.framed.is_none() {
            self.settings.wish.get_or_insert(Wish::FrameSelection);
        }
        let dragging = editor.ctx().input(|input| input.pointer.any_down())
            && !editor.building().is_clone_of(editor.committed());
        match (self.framed, reveal) {
            (Some(view), _) if opened => {
                (self.camera, self.goal) = (self.stage.camera_for(view, reveal, aspect), None)
            }
            (Some(view), _) if !dragging => self.goal = Some(self.stage.camera_for(view, reveal, aspect)),
            (None, Reveal::Floor(floor)) if before.reveal != now.reveal && followed.is_none() => {
                let mut level = self.goal.unwrap_or(self.camera);
                level.eye.z += editor.building().floors.elevation(floor).0 - level.target().z;
                self.goal = Some(level);
            }
            _ => {}
        }
    }

    fn grant_wish(&mut self, editor: &mut Editor, play: &mut Play, size: [u32; 2]) {
        match self.settings.wish.take() {
            None => return,
            Some(Wish::View(view)) => {
                self.framed = Some(view);
                play.follow(None);
            }
            Some(Wish::FrameSelection) => {
                let shut = Doors::default();
                let shot = Shot { instant: play.instant(), ..self.shot(editor, size, &shut) };
                let subject = self.stage.subject(shot.reveal);
                let mut bounds =
                    outline::bounds(&outline::lines(&self.stage, &shot.pose(), editor.selection.iter()));
                if let Reveal::Floor(_) = shot.reveal {
                    bounds = bounds.intersection(subject).or(bounds);
                }
                let padded = Bounds::around(bounds.centre(), bounds.size() / 2.0 + Vec3::ONE);
                let framed =
                    self.camera.framing(if bounds.is_empty() { subject } else { padded }, shot.aspect());
                (self.goal, self.framed) = (Some(framed), None);
            }
            Some(Wish::FollowSelection) => {
                match editor.selection.only().filter(|_| play.followed().is_none()) {
                    Some(Object::Car(car)) => {
                        play.play();
                        play.follow(Some(Follow::Car(car)));
                    }
                    _ => play.follow(None),
                }
            }
            Some(Wish::Walk(walker)) => {
                self.walk = Some(Walk::new(walker.unwrap_or_else(|| Walker::at_start(self.stage.space()))));
                self.settings.walking = true;
                play.follow(None);
                play.set_speed(1.0);
                if play.is_on() {
                    play.play();
                }
            }
            Some(Wish::StopWalking) => self.stop_walking(editor, play),
            Some(Wish::SavePicture) => self.picture.size = Some([1920, 1080]),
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
    fn glide(&mut self, ui: &Ui, editor: &Editor, play: &Play) {
        if let Some(feet) = play.followed_position(editor.committed()) {
            for camera in self.goal.iter_mut().chain([&mut self.camera]) {
                camera.eye = feet + DVec3::Z * 1.2 - camera.forward() * camera.distance;
            }
        }
        if let Some(goal) = self.goal.take().filter(|goal| *goal != self.camera) {
            let elapsed = f64::from(ui.input(|input| input.stable_dt));
            let next = self.camera.towards(&goal, 1.0 - (-elapsed / GLIDE_SECONDS).exp());
            let arrived = next.eye.distance(goal.eye) < goal.distance * 0.004;
            (self.camera, self.goal) = if arrived { (goal, None) } else { (next, Some(goal)) };
            ui.request_repaint();
        }
    }

    fn paint_outlines(&self, ui: &Ui, lens: Lens, editor: &Editor, shot: &Shot) {
        let (painter, theme, kept) =
            (ui.painter_at(lens.rect), editor.theme(), shot.reveal.plane(editor.building()));
        let hovered = editor.hover().filter(|&object| !editor.selection.contains(object));
        let lines = outline::lines(&self.stage, &shot.pose(), hovered.into_iter());
        outline::paint(&painter, &lens, &lines, kept, (1.0, theme.hover));
        let lines = outline::lines(&self.stage, &shot.pose(), editor.selection.iter());
        outline::paint(&painter, &lens, &lines, kept, (1.5, theme.selection));
    }
}
