//! Walk mode: keys and the mouse drive a walker, who presses buttons in the running simulation.

use egui::{CursorIcon, Key, Response, Ui};
use glam::DVec3;
use hoistway_sim::building::{Building, CarId, Direction, FloorNumber, FloorSet};
use hoistway_sim::traffic::{Action, KeypadMessage, KeypadStatus};
use hoistway_sim::units::{Degrees, Metres, Seconds};
use hoistway_sim::walker::{Intent, Pressable, Space, Walker};

use super::projection::ScreenProjection;
use super::walk_input::{MouseLook, WalkKeys};
use crate::editor::Editor;
use crate::play::Play;
use crate::sound::{Cue, Speaker};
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
            keypad: None,
        }
    }

    pub fn camera(&self) -> Camera {
        Camera::through(self.walker.viewpoint(), self.aspect)
    }

    /// Releases the mouse and any held doorway, and stops the run if it has no traffic.
    pub fn end(mut self, ctx: &egui::Context, play: &mut Play) {
        self.mouse_look.set(ctx, false);
        if !play.has_traffic() {
            play.stop();
        } else if let Some(car) = self.walker.holding() {
            play.act(Action::HoldDoorway { car, held: false });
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
        self.walker
            .advance(space, &cars, intent, Seconds(elapsed))
            .into_iter()
            .for_each(|action| play.act(action));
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
        let control = sight.and_then(|sight| self.walker.pressable(space, &cars, sight));
        self.is_on_control = control.is_some();
        if let Some(control) = control {
            if !self.mouse_look.is_on() {
                ui.set_cursor_icon(CursorIcon::PointingHand);
            }
            editor.set_hint(format!("Click to {}", self.purpose(&control, editor.building())));
            if response.clicked()
                || (self.mouse_look.is_on() && ui.input(|input| input.pointer.primary_pressed()))
            {
                self.operate(control, play, speaker);
                ui.request_repaint();
            }
        }
        true
    }

    fn purpose(&self, control: &Pressable, building: &Building) -> String {
        match *control {
            Pressable::Button(_, Action::Call { direction: Direction::Up, .. }) => {
                "call a car to go up".into()
            }
            Pressable::Button(_, Action::Call { .. }) => "call a car to go down".into(),
            Pressable::Button(_, Action::Floor { floor: to, .. } | Action::Keypad { to, .. }) => {
                format!("go to floor {}", building.floors.label(to))
            }
            Pressable::Button(_, Action::CloseDoors(_)) => "close the doors".into(),
            Pressable::Keypad(..) => "key in a floor".into(),
            Pressable::Door(door) if self.walker.doors.is_open(door) => "shut the door".into(),
            Pressable::Door(_) => "open the door".into(),
            Pressable::Alarm(_) => "ring the alarm".into(),
            _ => "open the doors".into(),
        }
    }

    fn operate(&mut self, control: Pressable, play: &mut Play, speaker: &mut Speaker) {
        let here = self.walker.viewpoint().eye.as_vec3();
        match control {
            Pressable::Button(car, action) => {
                play.act(action);
                speaker.play(car, Cue::Button, here);
            }
            Pressable::Keypad(car, floor) => self.keypad = Some((car, floor)),
            Pressable::Door(door) => self.walker.doors.set_open(door, !self.walker.doors.is_open(door)),
            Pressable::Alarm(car) => speaker.play(car, Cue::Alarm, here),
            _ => {}
        }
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
                ui.label(format!("  Floor {}{riding}  ", building.floors.label(here)));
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
        egui::ScrollArea::vertical().max_height(180.0).min_scrolled_height(180.0).show(ui, |ui| {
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
