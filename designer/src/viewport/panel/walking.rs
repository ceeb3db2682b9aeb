//! Walk mode: keys and the mouse drive a walker, who presses buttons in the running simulation.

use egui::{CursorIcon, Key, Response, Ui};
use glam::DVec3;
use hoistway_sim::building::{Building, CarId, FloorNumber, FloorSet};
use hoistway_sim::elevator::ServiceMode;
use hoistway_sim::traffic::{Action, KeypadMessage, KeypadStatus};
use hoistway_sim::units::{Degrees, Metres, Seconds};
use hoistway_sim::walker::{Click, Intent, Pressable, Space, Target, Walker};

use super::control_hint::control_hint;
use super::projection::ScreenProjection;
use super::walk_input::{MouseLook, WalkKeys};
use crate::editor::Editor;
use crate::play::Play;
use crate::sound::{Clip, Source, Speaker, Tone};
use crate::viewport::camera::Camera;
use crate::widgets;

const DEGREES_PER_POINT: f64 = 0.2;
const DEGREES_PER_SECOND: f64 = 100.0;
const HINT: &str = "Arrows or W A S D to walk, Shift to run · Drag to look, or M for mouse look · Click buttons and doors · F to fly · Esc to leave";
const FLYING_HINT: &str =
    "W A S D to fly, E and Q to rise and sink, Shift to hurry · Drag to look · F to land · Esc to leave";

pub struct Walk {
    pub walker: Walker,
    aspect: f32,
    keys: WalkKeys,
    mouse_look: MouseLook,
    /// Whether the pointer or the crosshair is on something that can be pressed.
    is_on_control: bool,
    /// Whether a button that acts while it is held is down.
    is_pressing: bool,
    /// The destination keypad that is being used.
    keypad: Option<(CarId, FloorNumber)>,
}

impl Walk {
    pub fn new(walker: Walker) -> Self {
        Self {
            walker,
            aspect: 1.0,
            keys: WalkKeys::default(),
            mouse_look: MouseLook::default(),
            is_on_control: false,
            is_pressing: false,
            keypad: None,
        }
    }

    pub fn camera(&self) -> Camera {
        Camera::through(self.walker.viewpoint(), self.aspect)
    }

    /// Whether the walker is in a cab, or points at something to press.
    pub fn is_near_controls(&self) -> bool {
        self.is_on_control || self.walker.car().is_some()
    }

    /// Releases the mouse and any held doorway, and stops the run if it has no traffic.
    pub fn end(mut self, ctx: &egui::Context, play: &mut Play) {
        self.mouse_look.set(ctx, false);
        if !play.has_traffic() {
            play.stop();
        } else {
            let doorway = self.walker.holding().map(|car| Action::HoldDoorway { car, held: false });
            doorway
                .into_iter()
                .chain(self.is_pressing.then_some(Action::LetGo))
                .for_each(|action| play.act(action));
        }
    }

    /// Moves the walker on by one frame. Returns whether the user wants to go on walking.
    pub fn respond(
        &mut self,
        (ui, response): (&Ui, &Response),
        space: &Space,
        editor: &mut Editor,
        play: &mut Play,
        speaker: &mut Speaker,
    ) -> bool {
        self.aspect = response.rect.aspect_ratio();
        let has_keyboard = !ui.text_edit_focused() && ui.memory(|memory| memory.top_modal_layer().is_none());
        self.keys.update(ui, has_keyboard);
        let escaped = self.keys.was_pressed(Key::Escape);
        if escaped && self.keypad.take().is_none() && !self.mouse_look.is_on() {
            return false;
        }
        // A dialog, a keypad or another window needs the pointer back.
        let may_grab = has_keyboard && !escaped && self.keypad.is_none() && ui.input(|input| input.focused);
        self.mouse_look.set(ui.ctx(), may_grab && self.mouse_look.is_on() != self.keys.was_pressed(Key::M));
        self.mouse_look.block_pointer(ui, response.rect.center());
        self.walker.flying ^= self.keys.was_pressed(Key::F);
        editor.take_keyboard();
        editor.set_hint(if self.walker.flying { FLYING_HINT } else { HINT });

        let axis = |more: &[Key], less: &[Key]| self.keys.axis(more, less);
        let elapsed = f64::from(ui.input(|input| input.stable_dt)).min(0.25);
        let look = if self.mouse_look.is_on() {
            ui.input(|input| input.pointer.motion()).unwrap_or_default()
        } else {
            response.drag_delta()
        };
        let swing = axis(&[Key::ArrowLeft], &[Key::ArrowRight]);
        let turn = |points: f32| f64::from(-points) * DEGREES_PER_POINT;
        self.walker.turn(Degrees(turn(look.x) + swing * DEGREES_PER_SECOND * elapsed), Degrees(turn(look.y)));
        let forward = axis(&[Key::W, Key::ArrowUp], &[Key::S, Key::ArrowDown]);
        let motion = DVec3::new(axis(&[Key::D], &[Key::A]), forward, axis(&[Key::E], &[Key::Q]));
        let intent = Intent::new(motion, ui.input(|input| input.modifiers.shift));

        let (cars, doors) =
            (play.instant().map(|now| now.cars.clone()).unwrap_or_default(), self.walker.doors.clone());
        let doorways = self.walker.advance(space, &cars, intent, Seconds(elapsed));
        let triggers = self.walker.observe(space, play.instant());
        doorways.into_iter().chain(triggers).for_each(|action| play.act(action));
        if motion != DVec3::ZERO || swing != 0.0 || !self.walker.is_steady() || doors != self.walker.doors {
            ui.request_repaint();
        }
        if motion != DVec3::ZERO {
            self.keypad = None;
        }

        let aim = if self.mouse_look.is_on() { Some(response.rect.center()) } else { response.hover_pos() };
        let sight = aim
            .filter(|_| !response.dragged())
            .map(|at| ScreenProjection::new(response.rect, self.camera()).ray(at).1);
        let target = sight.and_then(|sight| self.walker.target(space, &cars, sight));
        self.is_on_control = target.is_some();
        if let Some(target) = target {
            if !self.mouse_look.is_on() {
                ui.set_cursor_icon(CursorIcon::PointingHand);
            }
            editor.set_hint(control_hint(&target, &self.walker, editor.building(), play.instant()));
            if let Some(click) = self.click_on(&target, ui, response) {
                self.operate(&target, click, play, speaker);
                ui.request_repaint();
            }
        }
        if self.is_pressing && !ui.input(|input| input.pointer.primary_down()) {
            self.is_pressing = false;
            play.act(Action::LetGo);
        }
        true
    }

    /// Most things answer when the mouse button comes up, so that a drag to look about presses nothing.
    fn click_on(&self, target: &Target, ui: &Ui, response: &Response) -> Option<Click> {
        let (pointer, modifiers) = ui.input(|input| (input.pointer.clone(), input.modifiers));
        let (forward, back) = match (self.mouse_look.is_on(), target.is_held()) {
            (true, _) => (pointer.primary_pressed(), pointer.secondary_pressed()),
            (false, true) => (pointer.primary_pressed() && response.hovered(), response.secondary_clicked()),
            (false, false) => (response.clicked(), response.secondary_clicked()),
        };
        let primary = if modifiers.command && modifiers.shift { Click::Lock } else { Click::Forward };
        forward.then_some(primary).or(back.then_some(Click::Back))
    }

    fn operate(&mut self, target: &Target, click: Click, play: &mut Play, speaker: &mut Speaker) {
        let (here, doors) = (self.walker.viewpoint().eye.as_vec3(), self.walker.doors.clone());
        let action = self.walker.click(target, click);
        self.is_pressing = action.is_some() && target.is_held();
        action.into_iter().for_each(|action| play.act(action));
        let own = target.sound.clone().map(Clip::File);
        // A control sounds when the run says that it has not sprung back.
        let clip = match target.pressable {
            _ if click == Click::Lock => Some(Clip::Own(Tone::Switch)),
            Pressable::Keypad(car, floor) if !target.is_locked => {
                self.keypad = Some((car, floor));
                None
            }
            Pressable::Door(_) => own.filter(|_| doors != self.walker.doors),
            Pressable::Button(..) if action.is_some() => {
                Some(Clip::FirstOf(own.into_iter().chain([Clip::Own(Tone::Button)]).collect()))
            }
            Pressable::Key(_) => Some(Clip::Own(Tone::Switch)),
            _ => None,
        };
        clip.into_iter().for_each(|clip| speaker.play(&clip, Source::at(here)));
    }

    /// Draws the crosshair, and a card with the walker's location, the keypad or the assigned car.
    pub fn overlay(&mut self, ui: &mut Ui, rect: egui::Rect, editor: &Editor, play: &mut Play) {
        let (theme, building) = (editor.theme(), editor.building());
        if self.mouse_look.is_on() {
            let radius = if self.is_on_control { 5.5 } else { 3.0 };
            ui.painter().circle(rect.center(), radius, theme.accent, (1.0, theme.on_accent));
        }
        let here = building.floors.floor_at(Metres(self.walker.feet.z + 0.5));
        let given =
            play.instant().and_then(|now| now.assignments.iter().rfind(|given| given.floor == here).copied());
        let message =
            play.instant().and_then(|now| now.keypad_messages.iter().rfind(|it| it.floor == here).copied());
        let name = |car| building.cars.get(car).map(|car| car.name.as_str()).unwrap_or_default();
        super::controls::floating(ui, rect, egui::Align2::CENTER_BOTTOM, |ui| match (self.keypad, given) {
            (Some((car, floor)), _) => {
                if let Some(to) = keypad(ui, building, car, floor) {
                    play.act(Action::Keypad { car, floor, to });
                    self.keypad = None;
                }
            }
            (None, _) if let Some(message) = message => {
                ui.label(
                    egui::RichText::new(format!("  {}  ", why_no_car(building, message)))
                        .strong()
                        .color(theme.warning),
                );
            }
            (None, Some(given)) => {
                ui.strong(format!(
                    "  Take {} for floor {}  ",
                    name(given.car),
                    building.floors.label(given.to)
                ));
            }
            (None, None) => {
                let riding = self.walker.car().map(|car| format!(" · {}", name(car))).unwrap_or_default();
                let state = self.walker.car().and_then(|car| play.instant()?.car(car));
                let mode = state.map(|state| state.mode).filter(|mode| *mode != ServiceMode::Normal);
                let mode = mode.map(|mode| format!(" · {mode}")).unwrap_or_default();
                let about = building.floors.get(here).map(|floor| &floor.behaviour.description);
                let about =
                    about.filter(|it| !it.is_empty()).map(|it| format!(" · {it}")).unwrap_or_default();
                ui.label(format!("  Floor {}{about}{riding}{mode}  ", building.floors.label(here)));
            }
        });
    }
}

fn why_no_car(building: &Building, message: KeypadMessage) -> String {
    let [here, to] = [message.floor, message.to].map(|floor| building.floors.label(floor));
    match message.status {
        KeypadStatus::AlreadyHere => format!("You are on floor {to}"),
        KeypadStatus::OutOfService => format!("No car for floor {to} is in service"),
        KeypadStatus::Busy => format!("Please wait: every car for floor {to} is busy"),
        _ => format!("No car here runs from floor {here} to floor {to}"),
    }
}

/// A key for each floor that a car's group serves. Returns the one that was pressed.
fn keypad(ui: &mut Ui, building: &Building, car: CarId, here: FloorNumber) -> Option<FloorNumber> {
    let own = building.cars.get(car)?;
    let others = own.group.into_iter().flat_map(|group| building.cars_of(group));
    let floors: FloorSet = others.fold(own.serves(), |floors, (_, car)| floors.union(&car.serves()));
    let floors: Vec<_> = floors.iter().filter(|&floor| floor != here).collect();
    let mut pressed = None;
    ui.vertical(|ui| {
        ui.strong(" Which floor?");
        widgets::scroll_beyond(180.0).show(ui, |ui| {
            for row in floors.chunks(8) {
                ui.horizontal(|ui| {
                    for &floor in row {
                        let label = building.floors.label(floor);
                        let key = ui.add_sized([34.0, 26.0], egui::Button::new(&label));
                        pressed = pressed.or(widgets::named(key, &format!("Go to floor {label}"))
                            .clicked()
                            .then_some(floor));
                    }
                });
            }
        });
    });
    pressed
}
