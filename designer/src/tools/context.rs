//! The input that the Plan gives the tools, and the feedback that they return for it to draw.

use egui::{CursorIcon, Modifiers};
use glam::DVec2;
use hoistway_sim::building::{Colour, Object};
use hoistway_sim::edit::Refusal;

use super::floor_plan::FloorPlan;
use super::snap::{Snapped, Snapper};
use super::typed::TypedSize;
use crate::editor::Editor;

/// How near the pointer must be to pick something, in points.
pub const PICK_REACH: f64 = 4.0;
/// How near it must be to snap to something or take a grip.
pub(super) const GRAB_REACH: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    pub at: DVec2,
    pub modifiers: Modifiers,
    /// The metres that one point of the screen covers.
    pub scale: f64,
}

impl Pointer {
    /// Whether it has gone far enough from a press to be dragging.
    pub(super) fn has_left(&self, press: DVec2) -> bool {
        self.at.distance(press) > 5.0 * self.scale
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Sent in every frame, after any other input.
    Hover,
    Press,
    Release,
    /// Enter.
    Confirm,
    /// Removes the last point.
    Backspace,
}

/// Marks a drag from another panel. The Plan previews the current tool under it, and takes its drop as a click.
pub struct DraggedIn;

/// What a tool shows over the plan in this frame.
#[derive(Default)]
pub struct Feedback {
    /// Objects of the preview that are new.
    pub made: Vec<Object>,
    /// A line through the points given so far.
    pub trace: Vec<DVec2>,
    /// Lengths to write, each to the right of its line.
    pub dimensions: Vec<(DVec2, DVec2)>,
    pub marquee: Option<(DVec2, DVec2)>,
    pub snapped: Option<Snapped>,
    /// The face about to be painted, as a line, and its new colour.
    pub paint_preview: Option<(Vec<DVec2>, Colour)>,
    /// Words beside the pointer.
    pub note: String,
    pub refusal: Option<Refusal>,
    pub typed: String,
    pub cursor: CursorIcon,
    /// Whether the tool set the editor's preview in this step.
    pub(super) previews: bool,
}

/// Everything that one step of a tool works with.
pub(super) struct ToolContext<'a> {
    pub editor: &'a mut Editor,
    /// The current floor without any preview.
    pub floor_plan: &'a FloorPlan,
    pub snapper: Snapper<'a>,
    pub pointer: Pointer,
    pub typed: &'a mut TypedSize,
    pub feedback: &'a mut Feedback,
}

impl ToolContext<'_> {
    pub fn reach(&self) -> f64 {
        PICK_REACH * self.pointer.scale
    }

    /// Previews a change, or with `commit` makes it an undo step. Returns what it made.
    pub fn preview_or_commit(
        &mut self,
        name: &str,
        commit: bool,
        change: impl FnOnce(&mut hoistway_sim::building::Building) -> Result<Vec<Object>, Refusal>,
    ) -> Option<Vec<Object>> {
        if commit {
            self.typed.clear();
            return self.editor.edit(name, change);
        }
        self.feedback.previews = true;
        let outcome = self.editor.preview(change);
        self.feedback.refusal = outcome.clone().err();
        self.feedback.made = outcome.clone().unwrap_or_default();
        outcome.ok()
    }

    /// Dimensions the width and depth of a box.
    pub fn measure_box(&mut self, (low, high): (DVec2, DVec2)) {
        let corner = DVec2::new(high.x, low.y);
        self.feedback.dimensions.extend([(low, corner), (corner, high)]);
    }
}
