//! The Plan: the current floor from above.

mod camera;
mod crowds;
mod draw;
mod legend;
mod live;
mod menu;
mod overlay;
mod pen;
mod underlays;

use std::mem;
use std::sync::Arc;

use egui::{
    Align, Event, Key, Layout, Margin, PointerButton, Pos2, Rect, Response, Sense, Ui, UiBuilder, vec2,
};
use glam::DVec2;
use hoistway_formats::models::Symbols;
use hoistway_sim::building::{FloorSet, Object};
use hoistway_sim::edit::elements::{self, FloorAreas};
use hoistway_sim::geometry::{OutlineKind, polygon};
use hoistway_sim::traffic::{Action, Instant};
use hoistway_sim::units::Degrees;

use crate::command::Command;
use crate::editor::{CommandId, DocumentId, Editor, Menu, RevealId};
use crate::play::Play;
use crate::tools::{DraggedIn, FloorPlan, Input, PICK_REACH, Pointer, Tool, Tools, selected_copy};
use crate::widgets::{self, Icon};
use camera::Camera;
use pen::Pen;
use underlays::Underlays;

/// Half the width and depth shown of an empty floor, in metres.
const EMPTY_SIGHT: DVec2 = DVec2::new(22.0, 16.0);

#[derive(Default)]
pub struct PlanPanel {
    camera: Camera,
    /// Whether the user has panned or zoomed. Until then the plan is refitted as the panel changes size.
    user_moved_camera: bool,
    /// The document and the reveal request that the camera last reacted to.
    followed: (DocumentId, RevealId),
    underlays: Underlays,
    heat_map: crowds::HeatMap,
    /// The diagonal of the DXF or PDF that last showed.
    traced_size: f64,
    /// The floor plan that `areas` and `typical` were computed for.
    measured_plan: Arc<FloorPlan>,
    areas: FloorAreas,
    typical: FloorSet,
    /// Where the tool's options floated in the last frame.
    options_bar: Option<Rect>,
    /// What lay under the last right click.
    under_menu: Vec<Object>,
    menu_point: DVec2,
    has_pointer: bool,
    /// Where the pointer last was. A gesture goes on from there if it leaves the window.
    last_pointer: Option<Pos2>,
}

impl PlanPanel {
    /// Where a point of the plan is in the window.
    pub fn to_screen(&self, point: DVec2) -> Pos2 {
        self.camera.to_screen(point)
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, tools: &mut Tools, play: &mut Play) {
        tools.refresh(editor);
        let (rect, footer) =
            ui.available_rect_before_wrap().split_top_bottom_at_y(ui.max_rect().bottom() - 24.0);
        if !rect.is_positive() {
            return;
        }
        let canvas = widgets::named(ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG), "Plan of the floor");
        self.update_camera(&canvas, editor, &tools.floor_plan(editor));
        self.show_traced_plan(tools.traced.bounds);

        let (mut buttons, mut pointer) = self.read_pointer(&canvas, tools.is_busy());
        let call_buttons =
            if play.is_on() { live::call_buttons(&tools.floor_plan(editor)) } else { Vec::new() };
        let is_free = tools.tool() == Tool::Select && !tools.is_busy();
        let call = pointer.filter(|_| is_free).and_then(|pointer| live::button_at(&call_buttons, pointer.at));
        if let Some(call) = call {
            let way = call.direction.label().to_lowercase();
            editor.set_hint(format!("Click to call a car going {way}"));
            ui.set_cursor_icon(egui::CursorIcon::PointingHand);
            if mem::take(&mut buttons).iter().any(|(input, _)| *input == Input::Press) {
                play.act(Action::Call { car: call.car, floor: editor.floor(), direction: call.direction });
            }
            pointer = None;
        }
        self.has_pointer = pointer.is_some();
        let feedback = tools.run(editor, &buttons, pointer);
        if self.has_pointer {
            ui.set_cursor_icon(feedback.cursor);
        }
        if canvas.double_clicked() && tools.tool() == Tool::Select && selected_copy(editor).is_some() {
            editor.commands.request(CommandId::EditComponent);
        }

        let floor_plan = tools.floor_plan(editor);
        let pen = Pen { painter: ui.painter_at(rect), camera: self.camera, theme: editor.theme() };
        draw::grid(&pen, tools.grid_step(editor));
        draw::surfaces(&pen, &floor_plan);
        self.underlays.draw(&pen, editor);
        tools.traced.update(editor);
        underlays::draw_lines(&pen, &tools.traced.segments);
        draw::floor_below(&pen, tools.floor_plan_below());
        if play.shows_density {
            self.heat_map.draw(&pen, editor.floor(), play);
        }
        draw::contents(&pen, &floor_plan, editor.units, play.instant().is_some());
        if let Some(instant) = play.instant() {
            live::buttons(&pen, &call_buttons, call, &floor_plan, instant);
            live::cars_and_people(&pen, &floor_plan, instant, play.shows_density);
        }
        if let Some(clearance) = play.clearance().filter(|_| play.shows_ways_out || play.is_evacuating()) {
            crowds::ways_out(&pen, editor, clearance, play.is_evacuating());
        }
        if play.shows_density {
            crowds::density_key(&pen, play.instant().is_some());
        }
        live::walker(&pen, editor);
        if let Some(open) = editor.open_component() {
            draw::open_component(&pen, &floor_plan, editor.units, open.parts());
        }
        overlay::highlights(&pen, &floor_plan, editor, &feedback.made);
        if tools.tool() == Tool::Select {
            overlay::grips(&pen, editor);
            if floor_plan.figures.is_empty()
                && editor.building().settings.underlays.is_empty()
                && tools.traced.bounds.is_none()
            {
                legend::empty_floor_hint(&pen);
            }
        }
        overlay::problems(
            &pen,
            &floor_plan,
            editor,
            pointer.filter(|_| !tools.is_busy()).map(|pointer| pointer.at),
        );
        legend::scale_bar(&pen, editor);
        overlay::feedback(&pen, editor, &feedback, pointer.map(|pointer| self.to_screen(pointer.at)));

        let said = feedback.refusal.map_or(feedback.note, |refusal| refusal.to_string());
        if !said.is_empty() {
            // Screen readers are told what is written beside the pointer.
            let reading = ui.interact(
                Rect::from_min_size(rect.min, vec2(1.0, 1.0)),
                canvas.id.with("said"),
                Sense::hover(),
            );
            reading.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &said));
        }
        self.options_bar = tools.has_options(editor).then(|| show_options_bar(ui, rect, editor, tools));
        self.footer(ui, footer, editor, tools.tool(), &floor_plan);
        self.context_menu(&canvas, editor, tools, &floor_plan);
    }

    /// The current floor alone, fitted to the whole `Ui`, with no controls.
    pub fn picture(ui: &mut Ui, editor: &Editor, instant: Option<&Instant>) {
        let (floor_plan, mut camera) = (
            FloorPlan::of(editor.scene(), editor.floor(), &Symbols::of(editor.building())),
            Camera::default(),
        );
        camera.rect = ui.available_rect_before_wrap();
        camera.fit(extent(&floor_plan));
        let pen = Pen { painter: ui.painter_at(camera.rect), camera, theme: editor.theme() };
        draw::grid(&pen, editor.units.unit());
        draw::surfaces(&pen, &floor_plan);
        draw::contents(&pen, &floor_plan, editor.units, instant.is_some());
        if let Some(instant) = instant {
            live::cars_and_people(&pen, &floor_plan, instant, false);
        }
        legend::scale_bar(&pen, editor);
    }

    /// Runs in every frame that a building is open, after the panels, even if this one is hidden.
    pub fn update(&mut self, editor: &mut Editor, tools: &mut Tools) {
        tools.update(editor, mem::take(&mut self.has_pointer));
    }

    pub fn commands() -> Vec<Command<Self>> {
        let zoom = |id, icon, factor: f64| {
            Command::new(Menu::View, id, icon, move |plan: &mut Self, _| {
                plan.camera.zoom_about(plan.camera.rect.center(), factor);
                plan.user_moved_camera = true;
            })
        };
        let fit = |plan: &mut Self, _: &mut Editor| {
            (plan.user_moved_camera, plan.camera.rect) = (false, Rect::ZERO)
        };
        vec![
            Command::new(Menu::View, CommandId::FitPlan, Icon::Scan, fit)
                .key(Key::Z)
                .key(Key::Home)
                .starts_group(),
            zoom(CommandId::ZoomPlanIn, Icon::ZoomIn, 1.4).key(Key::Plus).key(Key::Equals),
            zoom(CommandId::ZoomPlanOut, Icon::ZoomOut, 1.0 / 1.4).key(Key::Minus),
        ]
    }

    fn update_camera(&mut self, canvas: &Response, editor: &Editor, floor_plan: &FloorPlan) {
        let (document, last_reveal) =
            mem::replace(&mut self.followed, (editor.document(), editor.last_reveal()));
        let resized = mem::replace(&mut self.camera.rect, canvas.rect).size() != canvas.rect.size();
        self.user_moved_camera &= document == editor.document();
        if document != editor.document() {
            self.traced_size = 0.0;
        }
        if document != editor.document() || resized && !self.user_moved_camera {
            self.camera.fit(extent(floor_plan));
        }
        let before = self.camera;
        if last_reveal != editor.last_reveal()
            && let Some((low, high)) = elements::bounds(editor.building(), &editor.selection.to_vec())
        {
            let (sight, size) = (self.camera.sight(), (high - low).max_element());
            if low.cmplt(sight.0).any() || high.cmpgt(sight.1).any() || size * self.camera.zoom < 12.0 {
                self.camera.fit((low - 4.0, high + 4.0));
            }
        }
        self.camera.navigate(canvas);
        self.user_moved_camera |= self.camera != before;
    }

    /// Fits the view to a DXF or a PDF when it arrives, or is given a unit that makes it far larger or smaller.
    fn show_traced_plan(&mut self, bounds: Option<(DVec2, DVec2)>) {
        let Some((low, high)) = bounds else { return };
        let size = low.distance(high);
        if !(0.4..2.5).contains(&(mem::replace(&mut self.traced_size, size) / size)) {
            self.camera.fit((low, high));
            self.user_moved_camera = true;
        }
    }

    /// Each press and release of this frame, in order, and where the pointer ended up.
    fn read_pointer(&mut self, canvas: &Response, busy: bool) -> (Vec<(Input, Pointer)>, Option<Pointer>) {
        let ctx = &canvas.ctx;
        let (at, modifiers) = ctx.input(|input| (input.pointer.latest_pos(), input.modifiers));
        let at = at.or(self.last_pointer.filter(|_| busy));
        self.last_pointer = at;
        let is_dragged_in = egui::DragAndDrop::has_payload_of_type::<DraggedIn>(ctx);
        let is_clear = |at: Pos2| {
            canvas.rect.contains(at)
                && !self.options_bar.is_some_and(|options_bar| options_bar.contains(at))
                && ctx.layer_id_at(at).is_none_or(|layer| layer == canvas.layer_id)
                && !egui::Popup::is_any_open(ctx)
                && ctx.dragged_id().is_none_or(|dragged| dragged == canvas.id || is_dragged_in)
                && ctx.memory(|memory| memory.top_modal_layer().is_none())
        };
        let pointer =
            |at, modifiers| Pointer { at: self.camera.to_plan(at), modifiers, scale: 1.0 / self.camera.zoom };
        let events = ctx.input(|input| input.events.clone());
        let buttons = events.into_iter().filter_map(|event| match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } => {
                match pressed || is_dragged_in {
                    true => is_clear(pos).then(|| (Input::Press, pointer(pos, modifiers))),
                    false => Some((Input::Release, pointer(pos, modifiers))),
                }
            }
            _ => None,
        });
        (buttons.collect(), at.filter(|&at| busy || is_clear(at)).map(|at| pointer(at, modifiers)))
    }

    fn footer(&mut self, ui: &mut Ui, rect: Rect, editor: &Editor, tool: Tool, floor_plan: &Arc<FloorPlan>) {
        if !Arc::ptr_eq(&self.measured_plan, floor_plan) {
            self.measured_plan = Arc::clone(floor_plan);
            self.areas = elements::areas(floor_plan.building(), floor_plan.floor());
            self.typical = elements::typical_floors(editor.committed(), floor_plan.floor());
        }
        ui.painter().hline(rect.x_range(), rect.top(), (1.0, editor.theme().border));
        let row = UiBuilder::new()
            .max_rect(rect.shrink2(vec2(8.0, 0.0)))
            .layout(Layout::left_to_right(Align::Center));
        legend::footer(
            &mut ui.new_child(row),
            editor,
            &legend::reach(editor, tool, &self.typical),
            self.areas,
        );
    }

    fn context_menu(
        &mut self,
        canvas: &Response,
        editor: &mut Editor,
        tools: &Tools,
        floor_plan: &FloorPlan,
    ) {
        if canvas.secondary_clicked() && (tools.is_busy() || tools.tool() != Tool::Select) {
            return editor.commands.request(CommandId::BackOut);
        }
        if let Some(at) = canvas.interact_pointer_pos().filter(|_| canvas.secondary_clicked()) {
            self.menu_point = self.camera.to_plan(at);
            self.under_menu =
                floor_plan.objects_under(self.camera.to_plan(at), PICK_REACH / self.camera.zoom);
            if !self.under_menu.first().is_some_and(|&top| editor.selection.contains(top)) {
                editor.selection.set(self.under_menu.first().copied());
            }
        }
        canvas.context_menu(|ui| {
            menu::show(ui, editor, &self.under_menu);
            ui.separator();
            if widgets::named(
                ui.button(widgets::with_icon(Icon::Footprints, "Walk from here")),
                "Walk from here",
            )
            .clicked()
            {
                let height = editor.committed().floors.elevation(editor.floor());
                editor.wanted_walk = Some((self.menu_point.extend(height.0), Degrees(90.0)));
            }
        });
    }
}

/// The bounding box of a floor. The surroundings count only if there is nothing else.
fn extent(floor_plan: &FloorPlan) -> (DVec2, DVec2) {
    let of = |own: bool| {
        let figures = floor_plan.figures.iter().filter(|figure| {
            let outline = &figure.outline;
            own != (outline.layer.is_surroundings() || outline.kind == OutlineKind::Ground)
        });
        polygon::bounds(figures.flat_map(|figure| [figure.low, figure.high]))
    };
    of(true).or_else(|| of(false)).unwrap_or((-EMPTY_SIGHT, EMPTY_SIGHT))
}

fn show_options_bar(ui: &mut Ui, canvas: Rect, editor: &mut Editor, tools: &mut Tools) -> Rect {
    let mut ui = ui.new_child(UiBuilder::new().id_salt("options").max_rect(canvas.shrink(6.0)));
    let card = widgets::card(editor.theme()).inner_margin(Margin::symmetric(6, 5));
    let shown = card.show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(7.0, 4.0);
        ui.horizontal_wrapped(|ui| tools.options_ui(ui, editor));
    });
    shown.response.rect
}
