//! The Section: floors as rows and shafts as columns. It edits the building, and shows it in play.

mod annotations;
mod columns;
mod crowd;
mod drag;
mod labels;
mod structure;
mod target;
mod view;

use egui::{
    Key, Painter, PointerButton, Popup, PopupCloseBehavior, Pos2, Rect, Response, Sense, Ui, UiBuilder, vec2,
};
use hoistway_sim::building::{Building, CarId, FloorNumber, Object};
use hoistway_sim::traffic::{Instant, Outcome};

use self::columns::Columns;
use self::crowd::Crowd;
use self::drag::Drag;
use self::structure::SectionPainter;
use self::target::Target;
use self::view::View;
use crate::command::Command;
use crate::editor::{CommandId, DocumentId, Editor, Menu, RevealId};
use crate::play::{Play, car_panel};
use crate::widgets::{self, Icon, navigation};

#[derive(Default)]
pub struct SectionPanel {
    view: View,
    columns: Columns,
    drag: Option<Drag>,
    /// What the context menu is about.
    menu: Option<Object>,
    /// The document and the reveal request last seen.
    seen: (DocumentId, RevealId),
    shown: bool,
}

fn paint(section: &SectionPainter, crowd: &Crowd, target: Option<Target>, outcomes: &[Outcome]) {
    section.floors();
    let shafts = section.painter.with_clip_rect(section.view.body().intersect(section.painter.clip_rect()));
    let inside = SectionPainter { painter: &shafts, ..*section };
    inside.wells();
    inside.cars();
    crowd.paint(&inside);
    annotations::highlight(&inside, target);
    inside.overflow();
    section.gutter();
    section.waits(outcomes);
    section.header(!outcomes.is_empty());
}

fn menu(ui: &mut Ui, editor: &mut Editor, subject: Option<Object>) {
    let commands: &[CommandId] = match subject {
        Some(Object::Floor(_)) => {
            &[CommandId::RepeatFloor, CommandId::AddFloor, CommandId::AddBasement, CommandId::DeleteFloors]
        }
        Some(_) => &[CommandId::GroupCars, CommandId::Hide, CommandId::Lock, CommandId::Delete],
        None => &[CommandId::AddFloor, CommandId::AddBasement],
    };
    ui.set_min_width(210.0);
    commands.iter().chain(&[CommandId::FitSection]).for_each(|&id| editor.commands.menu_item(ui, id));
}

impl SectionPanel {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, play: &mut Play) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let response = widgets::named(response, "Section view");
        self.shown = true;
        self.navigate(&response, editor, play);
        let crowd =
            play.instant().map(|instant| Crowd::new(instant, &self.columns, &self.view)).unwrap_or_default();
        let target = self.point(ui, &response, editor, play, &crowd);

        let (painter, building) = (ui.painter_at(rect), editor.building());
        let section =
            SectionPainter { followed: play.followed(), ..self.section(&painter, editor, play.instant()) };
        paint(&section, &crowd, target, play.outcomes(editor));
        annotations::annotate(&section, target, self.drag.as_ref());

        match self.menu {
            Some(Object::Car(car)) if play.is_on() => {
                Popup::context_menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(
                    |ui| {
                        ui.set_width(340.0);
                        ui.strong(building.name_of(Object::Car(car)));
                        car_panel(ui, building, play, car);
                    },
                );
            }
            subject => _ = response.context_menu(|ui| menu(ui, editor, subject)),
        }
        let corner = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(24.0, 24.0));
        editor
            .commands
            .icon_button(&mut ui.new_child(UiBuilder::new().max_rect(corner)), CommandId::FitSection);
    }

    /// Fills the `Ui` with the whole building, without any controls.
    pub fn picture(ui: &Ui, editor: &Editor, instant: Option<&Instant>) {
        let mut panel = Self::default();
        panel.view.rect = ui.max_rect();
        panel.view.refit(editor.building());
        panel.columns = Columns::new(editor.building(), panel.view.body().width(), 1.0);
        let crowd =
            instant.map(|instant| Crowd::new(instant, &panel.columns, &panel.view)).unwrap_or_default();
        paint(&panel.section(ui.painter(), editor, instant), &crowd, None, &[]);
    }

    fn section<'a>(
        &'a self,
        painter: &'a Painter,
        editor: &'a Editor,
        instant: Option<&'a Instant>,
    ) -> SectionPainter<'a> {
        let (theme, building) = (editor.theme(), editor.building());
        SectionPainter {
            painter,
            theme,
            editor,
            building,
            view: &self.view,
            columns: &self.columns,
            instant,
            followed: None,
        }
    }

    fn navigate(&mut self, response: &Response, editor: &Editor, play: &Play) {
        let building = editor.building();
        if self.seen.0 != editor.document() {
            self.view = View::default();
        }
        self.view.rect = response.rect;
        let (pan, zoom) = navigation(response);
        let pulled =
            response.dragged_by(PointerButton::Primary) && self.drag.is_none() && !response.drag_started();
        let (pivot, width) = (response.hover_pos().unwrap_or(response.rect.center()), self.columns.width);
        self.view.slide(if pulled { pan + response.drag_delta() } else { pan });
        if self.drag.is_none() {
            self.view.zoom(zoom, pivot.y);
            self.view.refit(building);
        }
        self.columns = Columns::new(building, self.view.body().width(), self.view.magnification());
        if zoom != 1.0 && width > 0.0 {
            self.view.widen(self.columns.width / width, pivot.x);
        }
        if let Some(position) = play.followed_position(building) {
            self.view.bring_into_sight(position.z);
        } else if self.seen.1 != editor.last_reveal() {
            self.view.bring_into_sight(building.floors.elevation(editor.floor()).0);
        }
        self.view.confine(building, self.columns.width);
        self.seen = (editor.document(), editor.last_reveal());
    }

    /// Handles the pointer, and returns what it is over or dragging.
    fn point(
        &mut self,
        ui: &Ui,
        response: &Response,
        editor: &mut Editor,
        play: &mut Play,
        crowd: &Crowd,
    ) -> Option<Target> {
        let (origin, modifiers, escape, space) = ui.input(|input| {
            (
                input.pointer.press_origin(),
                input.modifiers,
                input.key_pressed(Key::Escape),
                input.key_down(Key::Space),
            )
        });
        let at = |pointer, editor: &Editor| {
            crowd
                .person_at(pointer)
                .map(Target::Person)
                .or_else(|| Target::at(pointer, editor, play, &self.view, &self.columns))
        };
        let hovered = response.hover_pos().and_then(|pointer| at(pointer, editor));
        if response.drag_started_by(PointerButton::Primary) && !space && !play.is_on() {
            self.drag = origin.and_then(|origin| {
                Drag::begin(at(origin, editor)?, origin, modifiers.alt, editor.committed())
            });
        }
        if let Some(drag) = &mut self.drag {
            let target = drag.target;
            editor.take_keyboard();
            if let Some(pointer) = response.interact_pointer_pos() {
                drag.follow(pointer, escape, editor, &self.view, &self.columns);
            }
            if !response.dragged() {
                editor.commit_preview(drag.name());
                self.drag = None;
            }
            return Some(target);
        }
        if response.secondary_clicked() {
            self.menu = hovered.and_then(Target::subject);
            if !self.menu.is_some_and(|subject| editor.selection.contains(subject)) {
                editor.selection.set(self.menu);
            }
            if let Some(Object::Floor(floor)) = self.menu {
                editor.set_floor(floor);
            }
        }
        if response.clicked() {
            match hovered {
                Some(target) => target.click(editor, play, modifiers),
                None => {
                    editor.selection.click(None, modifiers);
                    play.follow(None);
                }
            }
        }
        if response.hovered() {
            target::explain(hovered, editor, play.is_on());
        }
        hovered
    }

    /// Where a car's column crosses a floor, as last drawn.
    pub fn cell(&self, building: &Building, car: CarId, floor: FloorNumber) -> Option<Rect> {
        let column = self.columns.cars.iter().find(|column| column.id == car)?;
        Some(Rect::from_x_y_ranges(self.view.across(column.x), self.view.row(&building.floors, floor)))
    }

    /// Where a height is on the floor labels, as last drawn.
    pub fn level(&self, height: f64) -> Pos2 {
        Pos2::new(self.view.rect.left() + view::GUTTER / 2.0, self.view.y(height))
    }

    /// Cancels a drag if the panel was hidden during it.
    pub fn update(&mut self, editor: &mut Editor) {
        if !std::mem::take(&mut self.shown) && self.drag.take().is_some() {
            editor.cancel_preview();
        }
    }

    pub fn commands() -> Vec<Command<Self>> {
        let fit = |panel: &mut Self, _: &mut Editor| panel.view = View::default();
        vec![
            Command::new(Menu::View, CommandId::FitSection, Icon::Maximize, fit)
                .help("Show every floor in the Section"),
        ]
    }
}
