//! The tools that draw and change things in plan. Each is a small state machine that previews an
//! edit while the pointer moves, and makes it one undo step when the gesture ends.

mod arranging;
mod array;
mod bars;
mod bending;
mod cabs;
mod clipboard;
mod commands;
mod components;
mod context;
mod drawing;
mod floor_plan;
mod making;
mod massing;
mod measuring;
mod options;
mod options_bar;
mod painting;
mod plan_underlay;
mod prop_symbols;
mod selecting;
mod snap;
mod typed;

use std::mem;
use std::sync::Arc;

use egui::{Event, Key};
use glam::DVec2;
use hoistway_sim::building::{Face, FurnitureKind, Object};
use hoistway_sim::edit::elements;
use hoistway_sim::units::Metres;

use array::ArrayDialog;
use bending::Bending;
pub use components::selected_copy;
pub use context::{DraggedIn, Feedback, Input, PICK_REACH, Pointer};
use context::{GRAB_REACH, ToolContext};
use drawing::Drawing;
pub use floor_plan::{FloorPlan, PlanFigure};
use massing::MassingDialog;
use measuring::{Measuring, Purpose};
use options::Options;
pub use plan_underlay::{Segment, TracedPlan, add_plan};
use prop_symbols::PropSymbols;
use selecting::Selecting;
pub use selecting::{selected_cars, selected_grips};
use snap::{Grid, Snapper};
pub use snap::{SnapKind, Snapped};
use typed::TypedSize;

pub use crate::editor::Tool;
use crate::editor::{DocumentId, Editor, Tab};

/// The storage key of the options that are kept between launches.
const OPTIONS: &str = "tool options";

/// How far the current tool has got.
#[derive(Clone, Debug, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    Selecting(Selecting),
    Drawing(Drawing),
    Measuring(Measuring),
    Bending(Bending),
}

#[derive(Default)]
pub struct Tools {
    pub traced: TracedPlan,
    tool: Tool,
    gesture: Gesture,
    typed: TypedSize,
    options: Options,
    grid: Grid,
    array: Option<ArrayDialog>,
    massing: Option<MassingDialog>,
    /// The current floor and the one below, without any preview.
    floor_plans: [Arc<FloorPlan>; 2],
    /// The frame of the last edit, if the floor below is not yet updated. That waits a frame, so that the
    /// edit shows sooner.
    edited_in: Option<u64>,
    /// The current floor with the preview.
    previewed: Arc<FloorPlan>,
    symbols: PropSymbols,
    document: DocumentId,
    owns_preview: bool,
    owns_keyboard: bool,
    /// Where a click last made something. Nothing more is previewed until the pointer moves on.
    made_at: Option<DVec2>,
    /// Where the pointer is in this frame, if it is over the Plan.
    cursor: Option<DVec2>,
}

impl Tools {
    /// Starts with the options that [`save`](Self::save) last stored.
    pub fn new(storage: Option<&dyn eframe::Storage>) -> Self {
        let options = storage.and_then(|storage| eframe::get_value(storage, OPTIONS)).unwrap_or_default();
        Self { options, ..Self::default() }
    }

    pub fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, OPTIONS, &self.options);
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    fn choose(&mut self, tool: Tool) {
        self.cancel();
        (self.tool, self.made_at) = (tool, None);
    }

    /// The piece that the Furniture tool places, if that is the current tool.
    pub fn furniture(&self) -> Option<FurnitureKind> {
        (self.tool == Tool::Furniture).then_some(self.options.furniture)
    }

    pub fn choose_furniture(&mut self, kind: FurnitureKind, editor: &mut Editor) {
        self.choose(Tool::Furniture);
        self.options.furniture = kind;
        editor.show_tab(Tab::Plan);
    }

    fn cancel(&mut self) {
        self.gesture = Gesture::None;
        self.typed.clear();
    }

    /// Handles Esc: cancels the gesture, or else leaves the tool, or else clears the selection.
    fn back_out(&mut self, editor: &mut Editor) {
        if self.gesture != Gesture::None {
            self.cancel();
        } else if self.tool != Tool::Select {
            self.choose(Tool::Select);
        } else if editor.selection.is_empty() {
            editor.close_component();
            editor.close_cab();
        } else {
            editor.selection.clear();
        }
    }

    /// Whether a gesture has begun, and so goes on even when the pointer leaves the Plan.
    pub fn is_busy(&self) -> bool {
        let is_reading = matches!(self.gesture, Gesture::Measuring(Measuring::Stretched { .. }));
        self.gesture != Gesture::None && !(is_reading && self.tool == Tool::Measure)
    }

    /// The distance between the lines of the grid.
    pub fn grid_step(&self, editor: &Editor) -> Metres {
        self.grid.step(editor.units)
    }

    /// The current floor as it is drawn, with any preview.
    pub fn floor_plan(&mut self, editor: &Editor) -> Arc<FloorPlan> {
        let (scene, floor) = (editor.scene(), editor.floor());
        if self.floor_plans[0].shows(scene, floor) {
            return Arc::clone(&self.floor_plans[0]);
        }
        if !self.previewed.shows(scene, floor) {
            self.previewed = Arc::new(FloorPlan::of(scene, floor, &self.symbols.known));
        }
        Arc::clone(&self.previewed)
    }

    pub fn floor_plan_below(&self) -> &FloorPlan {
        &self.floor_plans[1]
    }

    /// Updates the cached floor plans after an edit or a change of floor. Call it before drawing or picking.
    pub fn refresh(&mut self, editor: &mut Editor) {
        let same_document = mem::replace(&mut self.document, editor.document()) == self.document;
        if !same_document {
            self.choose(Tool::Select);
            (self.array, self.massing) = (None, None);
            self.options.forget_building();
            self.traced = TracedPlan::default();
            self.symbols = PropSymbols::default();
        }
        if !self.is_busy() && self.symbols.receive(editor) {
            (self.floor_plans[0], self.previewed) = Default::default();
        }
        let (floor, frame) = (editor.floor(), editor.ctx().cumulative_frame_nr());
        if self.floor_plans[0].floor() == floor
            && self.floor_plans[0].building().is_clone_of(editor.committed())
        {
            if self.edited_in.take_if(|edited| *edited != frame).is_some() {
                self.refresh_below();
            }
            return;
        }
        // An undo in the middle of a drag may have taken away what was being dragged.
        if matches!(
            self.gesture,
            Gesture::Selecting(Selecting::Moving { .. } | Selecting::Reshaping { .. }) | Gesture::Bending(_)
        ) {
            self.cancel();
        }
        self.end_preview(editor);
        self.symbols.follow(editor);
        let is_edit = same_document && self.floor_plans[0].floor() == floor;
        self.floor_plans[0] = self.floor_plan(editor);
        if is_edit {
            self.edited_in = Some(frame);
            editor.ctx().request_repaint();
        } else {
            self.refresh_below();
        }
    }

    fn refresh_below(&mut self) {
        self.floor_plans[1] = Arc::new(self.floor_plans[0].below());
    }

    fn end_preview(&mut self, editor: &mut Editor) {
        if mem::take(&mut self.owns_preview) {
            editor.cancel_preview();
        }
    }

    /// Feeds this frame's button presses and keys to the current tool. `pointer` is its final position, or
    /// `None` if it is not over the Plan and no gesture is on.
    pub fn run(
        &mut self,
        editor: &mut Editor,
        buttons: &[(Input, Pointer)],
        pointer: Option<Pointer>,
    ) -> Feedback {
        let version = editor.version();
        for &(input, pointer) in buttons {
            self.step(editor, input, pointer);
        }
        // Uses last frame's ownership, since the shortcuts ignored these keys even if the gesture has just
        // ended.
        let keys = if self.owns_keyboard { self.read_keys(editor) } else { Vec::new() };
        let Some(pointer) = pointer else { return Feedback::default() };
        for input in keys {
            self.step(editor, input, pointer);
        }
        self.made_at = if editor.version() == version { self.made_at } else { Some(pointer.at) };
        self.made_at.take_if(|at| pointer.has_left(*at));
        let rests = self.made_at.is_some() && self.gesture == Gesture::None;
        let mut feedback = if rests { Feedback::default() } else { self.step(editor, Input::Hover, pointer) };
        if feedback.previews {
            self.owns_preview = true;
        } else {
            self.end_preview(editor);
        }
        feedback.typed = self.typed.text().into();
        self.cursor = Some(feedback.snapped.map_or(pointer.at, |snapped| snapped.at));
        editor.set_hint(self.hint(editor));
        feedback
    }

    fn step(&mut self, editor: &mut Editor, input: Input, pointer: Pointer) -> Feedback {
        self.refresh(editor);
        let (floor_plans, purpose, mut feedback) =
            (self.floor_plans.clone(), self.purpose(), Feedback::default());
        let traced = Arc::clone(&self.traced.segments);
        let snapper = Snapper {
            traced: &traced,
            floor_plans: [&floor_plans[0], &floor_plans[1]],
            except: &[],
            on: self.grid.snaps != pointer.modifiers.alt,
            axis_locked: pointer.modifiers.shift,
            grid: self.grid_step(editor).0,
            reach: GRAB_REACH * pointer.scale,
        };
        let (floor_plan, typed) = (&*floor_plans[0], &mut self.typed);
        let context =
            &mut ToolContext { editor, floor_plan, snapper, pointer, typed, feedback: &mut feedback };
        let gesture = match (mem::take(&mut self.gesture), self.tool) {
            (Gesture::None, Tool::Select) => Gesture::Selecting(Selecting::Idle),
            (Gesture::None, Tool::Measure | Tool::Underlay) => Gesture::Measuring(Measuring::Idle),
            (Gesture::None, Tool::Curve) => Gesture::Bending(Bending::Idle),
            (Gesture::None, Tool::Paint | Tool::Pick) => {
                if let (Some((object, face)), Input::Press) =
                    (painting::aim(self.tool == Tool::Pick, context), input)
                {
                    self.click_face(editor, object, face);
                }
                return feedback;
            }
            (Gesture::None, _) => Gesture::Drawing(Drawing::Idle),
            (gesture, _) => gesture,
        };
        self.gesture = match gesture {
            Gesture::Selecting(state) => Gesture::Selecting(state.step(input, context)),
            Gesture::Drawing(state) => Gesture::Drawing(state.step(input, self.tool, &self.options, context)),
            Gesture::Measuring(state) => Gesture::Measuring(state.step(input, purpose, context)),
            Gesture::Bending(state) => Gesture::Bending(state.step(input, context)),
            Gesture::None => Gesture::None,
        };
        if let Gesture::Selecting(Selecting::Idle)
        | Gesture::Drawing(Drawing::Idle)
        | Gesture::Measuring(Measuring::Idle)
        | Gesture::Bending(Bending::Idle) = self.gesture
        {
            self.cancel();
        }
        feedback
    }

    /// Paints a face or picks its finish, if that is the current tool, and says whether it was.
    pub fn click_face(&mut self, editor: &mut Editor, object: Object, face: Face) -> bool {
        match self.tool {
            Tool::Paint => painting::paint(editor, object, face),
            Tool::Pick => {
                if let Some(finish) = elements::finish_of(editor.committed(), object, face) {
                    editor.finish = finish;
                    self.choose(Tool::Paint);
                }
            }
            _ => return false,
        }
        true
    }

    fn purpose(&self) -> Purpose {
        match self.tool {
            Tool::Underlay => self.options.underlay_purpose,
            _ => Purpose::Measure,
        }
    }

    fn hint(&self, editor: &Editor) -> &'static str {
        let particular = match &self.gesture {
            Gesture::None if self.tool == Tool::Select => Selecting::Idle.hint(&editor.selection),
            Gesture::None => self.options.hint(self.tool).or(Measuring::Idle.hint(self.purpose())),
            Gesture::Bending(_) => Some(Bending::DRAGGING_HINT),
            Gesture::Selecting(state) => state.hint(&editor.selection),
            Gesture::Drawing(state) => state.hint(self.options.point_input(self.tool)),
            Gesture::Measuring(state) => state.hint(self.purpose()),
        };
        particular.unwrap_or(self.tool.info().hint)
    }

    /// Reads the keys during a gesture. Letters act as tool shortcuts until the user starts typing a number.
    fn read_keys(&mut self, editor: &mut Editor) -> Vec<Input> {
        let ctx = editor.ctx().clone();
        let mut inputs = Vec::new();
        if ctx.text_edit_focused() {
            return inputs;
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Text(text) if self.is_busy() => self.typed.push(&text),
                Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command => match key {
                    Key::Escape if self.typed.is_empty() => self.back_out(editor),
                    Key::Escape => self.typed.clear(),
                    Key::Enter => inputs.push(Input::Confirm),
                    Key::Backspace if !self.typed.pop() => inputs.push(Input::Backspace),
                    Key::Tab => self.typed.push("\t"),
                    _ if !self.typed.is_empty() => {}
                    Key::R => self.options.turn(self.tool),
                    Key::A => editor.this_floor_only = !editor.this_floor_only,
                    _ => Tool::all().filter(|tool| tool.info().key == key).for_each(|tool| self.choose(tool)),
                },
                _ => {}
            }
        }
        inputs
    }

    /// Runs in every frame, after the panels. `has_pointer` says whether the Plan passed a pointer to `run`.
    pub fn update(&mut self, editor: &mut Editor, has_pointer: bool) {
        if !has_pointer {
            self.cursor = None;
            self.end_preview(editor);
        }
        if let Some(placing) = clipboard::receive(editor) {
            self.choose(Tool::Select);
            self.gesture = Gesture::Selecting(placing);
        }
        self.owns_keyboard = has_pointer && self.is_busy();
        if self.owns_keyboard {
            editor.take_keyboard();
        }
        self.array.take_if(|dialog| dialog.show(editor));
        self.massing.take_if(|dialog| dialog.show(editor));
    }
}
