//! What the pointer does outside walk mode: turning, panning, zooming, selecting and moving.

use egui::{CursorIcon, Key, PointerButton, Pos2, Response, Ui};
use glam::{DVec3, Vec2};
use hoistway_sim::building::{Object, tidy_point};
use hoistway_sim::edit::elements::move_with_joins;
use hoistway_sim::traffic::PersonId;
use hoistway_sim::units::{Degrees, Metres};

use super::projection::ScreenProjection;
use crate::editor::Editor;
use crate::tools::{Tool, Tools};
use crate::viewport::camera::Camera;
use crate::viewport::request::FrameRequest;
use crate::viewport::view_scene::{Pick, ViewScene};

const DEGREES_PER_POINT: f64 = 0.35;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    Turning {
        pivot: DVec3,
    },
    Panning {
        depth: f64,
    },
    Moving {
        grip: DVec3,
    },
}

#[derive(Default)]
pub struct Pointer {
    gesture: Gesture,
    /// The last thing found under the pointer, kept while neither it nor the camera moves.
    found: Option<(Pos2, Camera, Option<Pick>)>,
    pub target: Target,
}

/// What the context menu was opened on.
#[derive(Clone, Copy, Default)]
pub struct Target {
    pub pick: Option<Pick>,
    pub person: Option<PersonId>,
    pub heading: Degrees,
}

/// What a gesture works with.
pub struct PointerContext<'a> {
    pub ui: &'a Ui,
    pub response: &'a Response,
    pub view_scene: &'a mut ViewScene,
    pub request: &'a FrameRequest<'a>,
    pub editor: &'a mut Editor,
    pub tools: &'a mut Tools,
}

impl Pointer {
    pub fn forget(&mut self) {
        self.found = None;
    }

    fn pick(
        &mut self,
        context: &mut PointerContext,
        projection: &ScreenProjection,
        at: Pos2,
    ) -> Option<Pick> {
        let known = self.found.filter(|&(was, camera, _)| {
            (was, camera) == (at, projection.camera) && context.request.instant.is_none()
        });
        let pick = known
            .map_or_else(|| context.view_scene.pick(context.request, projection.ray(at)), |(.., pick)| pick);
        self.found = Some((at, projection.camera, pick));
        pick
    }

    /// The point to turn or zoom about: what is under the pointer, unless that is far off.
    fn pivot(
        &mut self,
        context: &mut PointerContext,
        projection: &ScreenProjection,
        at: Pos2,
    ) -> Option<DVec3> {
        let point = self.pick(context, projection, at)?.point;
        (point.distance(projection.camera.eye) < projection.camera.distance * 3.0 + 20.0).then_some(point)
    }

    /// Returns the camera as the user has left it.
    pub fn respond(&mut self, context: &mut PointerContext) -> Camera {
        let (ui, response) = (context.ui, context.response);
        let (projection, mut camera) =
            (ScreenProjection::new(response.rect, context.request.camera), context.request.camera);
        if response.drag_started()
            && let Some(at) = ui.input(|input| input.pointer.press_origin())
        {
            self.gesture = self.begin(context, &projection, at);
        }
        let delta = response.drag_delta();
        match self.gesture {
            Gesture::None => self.hover(context, &projection, &mut camera),
            Gesture::Turning { pivot } => {
                let turn = |points: f32| Degrees(f64::from(-points) * DEGREES_PER_POINT);
                if delta != egui::Vec2::ZERO {
                    camera.orbit(pivot, turn(delta.x), turn(delta.y));
                }
            }
            Gesture::Panning { depth } => {
                ui.set_cursor_icon(CursorIcon::Grabbing);
                camera.pan(Vec2::new(delta.x, -delta.y) / response.rect.height(), depth);
            }
            Gesture::Moving { grip } => self.drag_selection(context, &projection, grip),
        }
        if !response.dragged() && matches!(std::mem::take(&mut self.gesture), Gesture::Moving { .. }) {
            let name =
                match context.editor.selection.only().map(|only| context.editor.committed().name_of(only)) {
                    Some(name) => format!("Move {name}"),
                    None => format!("Move {} objects", context.editor.selection.len()),
                };
            context.editor.commit_preview(&name);
        }
        camera
    }

    fn begin(&mut self, context: &mut PointerContext, projection: &ScreenProjection, at: Pos2) -> Gesture {
        let (pick, response) = (self.pick(context, projection, at), context.response);
        let pivot = self.pivot(context, projection, at).unwrap_or(projection.camera.target());
        let pans = context.ui.input(|input| input.modifiers.shift || input.key_down(Key::Space));
        match pick.filter(|pick| context.editor.selection.contains(pick.object)) {
            _ if pans || response.dragged_by(PointerButton::Middle) => Gesture::Panning {
                depth: (pivot - projection.camera.eye).dot(projection.camera.forward()).max(1.0),
            },
            Some(pick) if response.dragged_by(PointerButton::Primary) => Gesture::Moving { grip: pick.point },
            // Orbiting a point outside the building would swing the building out of view.
            _ if context.view_scene.subject(context.request.cutaway).distance_to(pivot.as_vec3()) > 1.0 => {
                Gesture::Turning { pivot: projection.camera.target() }
            }
            _ => Gesture::Turning { pivot },
        }
    }

    fn drag_selection(&mut self, context: &mut PointerContext, projection: &ScreenProjection, grip: DVec3) {
        let editor = &mut *context.editor;
        editor.take_keyboard();
        if context.ui.input(|input| input.key_pressed(Key::Escape)) {
            editor.cancel_preview();
            self.gesture = Gesture::None;
            return;
        }
        let Some(point) =
            context.response.interact_pointer_pos().and_then(|at| projection.on_level(at, grip.z))
        else {
            return;
        };
        let step = if context.ui.input(|input| input.modifiers.alt) {
            0.001
        } else {
            context.tools.grid_step(editor).0.max(0.001)
        };
        let offset = tidy_point(((point - grip).truncate() / step).round() * step);
        let (objects, scope): (Vec<Object>, _) = (editor.selection.to_vec(), editor.scope());
        let outcome = editor.preview(|building| move_with_joins(building, &objects, offset, scope));
        context.ui.set_cursor_icon(if outcome.is_ok() { CursorIcon::Move } else { CursorIcon::NotAllowed });
        let [x, y] = offset.to_array().map(|part| editor.units.length(Metres(part)));
        editor.set_hint(outcome.map_or_else(
            |refusal| refusal.to_string(),
            |()| format!("Moving by {x}, {y} · Alt leaves the grid · Esc cancels"),
        ));
    }

    fn hover(&mut self, context: &mut PointerContext, projection: &ScreenProjection, camera: &mut Camera) {
        let (ui, response) = (context.ui, context.response);
        let Some(at) = response.hover_pos() else { return };
        let (scroll, pinch, modifiers) =
            ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta(), input.modifiers));
        let factor = f64::from((-scroll.y * 0.004).exp() / pinch);
        if factor != 1.0 || scroll.x != 0.0 {
            let (eye, direction) = projection.ray(at);
            let towards = self.pivot(context, projection, at).unwrap_or(eye + direction * camera.distance);
            camera.zoom(towards, factor);
            camera.pan(Vec2::X * scroll.x / response.rect.height(), camera.distance);
            return;
        }
        let pick = self.pick(context, projection, at);
        let editor = &mut *context.editor;
        if response.clicked()
            && !pick.is_some_and(|pick| context.tools.click_face(editor, pick.object, pick.face))
        {
            editor.selection.click(pick.map(|pick| pick.object), modifiers);
        }
        if let Some(floor) = pick.and_then(|pick| pick.floor).filter(|_| response.double_clicked()) {
            editor.set_floor(floor);
        }
        if response.secondary_clicked() {
            self.target = Target {
                pick,
                person: person_on(context.request, projection.ray(at)),
                heading: camera.heading,
            };
        }
        let named = pick.map(|pick| (pick.object, editor.building().name_of(pick.object)));
        editor.set_hint(match &named {
            Some((_, name)) if context.tools.tool() == Tool::Paint => {
                format!("{name} · Click to paint this face")
            }
            Some((_, name)) if context.tools.tool() == Tool::Pick => {
                format!("{name} · Click to pick this finish")
            }
            Some((object, name)) if editor.selection.contains(*object) => {
                format!("{name} · Drag to move it · Right-drag to turn")
            }
            Some((_, name)) => {
                format!("{name} · Click to select · Drag to turn · Shift-drag to pan · Scroll to zoom")
            }
            None => "Drag to turn · Shift-drag to pan · Scroll to zoom".to_owned(),
        });
        if let Some((object, _)) = named {
            editor.set_hover(object);
        }
    }
}

/// The person nearest a ray, if any is within a metre of it.
fn person_on(request: &FrameRequest, (eye, direction): (DVec3, DVec3)) -> Option<PersonId> {
    let misses = request.instant?.people.iter().map(|person| (person.id, person.position + DVec3::Z - eye));
    let misses = misses
        .filter(|(_, offset)| offset.dot(direction) > 0.0)
        .map(|(id, offset)| (id, offset.reject_from(direction).length()));
    misses.filter(|(_, miss)| *miss < 1.0).min_by(|one, other| one.1.total_cmp(&other.1)).map(|(id, _)| id)
}
