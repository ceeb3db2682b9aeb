//! The start screen: templates, samples and recent files.

use egui::{
    Align, CentralPanel, Frame, Label, Layout, Panel, Response, RichText, Role, ScrollArea, Sense, Ui,
    UiBuilder, WidgetInfo, vec2,
};
use hoistway_sim::template::Tower;

use crate::dialogs::{Dialog, typical_tower};
use crate::editor::{CommandId, Editor};
use crate::job::Job;
use crate::measure::counted;
use crate::paths;
use crate::samples;
use crate::session::{Session, Source};
use crate::theme::Theme;
use crate::widgets::{self, Icon, Sketch};

const GAP: f32 = 14.0;
const NARROWEST_CARD: f32 = 150.0;
const COLUMNS: usize = 4;

/// Holds the cards' sketches: the templates' first, then the samples'.
#[derive(Default)]
pub(super) struct StartScreen {
    sketching: Option<Job<Vec<Sketch>>>,
    sketches: Option<Vec<Sketch>>,
}

impl StartScreen {
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        dialog: &mut Dialog,
        editor: &mut Editor,
    ) {
        if self.sketches.is_none() && self.sketching.is_none() {
            self.sketching = Some(editor.workers.spawn(|_| {
                let towers = Tower::USES.iter().map(|&usage| typical_tower(usage).build().ok());
                let buildings = towers.chain(samples::ALL.iter().map(|sample| sample.building().ok()));
                buildings.map(|building| building.as_ref().map(Sketch::of).unwrap_or_default()).collect()
            }));
        }
        if let Some(sketches) = Job::finish(&mut self.sketching) {
            self.sketches = Some(sketches.unwrap_or_default());
        }
        let frame = |fill| Frame::new().fill(fill).inner_margin(28);
        let side = Panel::left("start").frame(frame(editor.theme().chrome)).exact_size(310.0);
        side.resizable(false).show_separator_line(false).show(ui, |ui| sidebar(ui, session, editor));
        CentralPanel::default().frame(frame(editor.theme().panel)).show(ui, |ui| {
            let room = ui.available_rect_before_wrap();
            let room = egui::Align2::CENTER_CENTER
                .align_size_within_rect(room.size().min(vec2(1180.0, 780.0)), room);
            ui.scope_builder(UiBuilder::new().max_rect(room), |ui| {
                ScrollArea::vertical().show(ui, |ui| self.cards(ui, room.height(), session, dialog, editor));
            });
        });
    }

    fn cards(
        &self,
        ui: &mut Ui,
        height: f32,
        session: &mut Session,
        dialog: &mut Dialog,
        editor: &mut Editor,
    ) {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let width = ((ui.available_width() + GAP) / COLUMNS as f32 - GAP).floor();
        let size = vec2(width, (height / 2.0 - 56.0).clamp(170.0, width.max(170.0) * 1.2).floor());
        let mut sketches = self.sketches.iter().flatten();

        ui.heading(RichText::new("Start a building").strong());
        ui.horizontal_wrapped(|ui| {
            if card(ui, size, "Empty site", "Draw it yourself, from the ground up", Some(&Sketch::default()))
                .clicked()
            {
                session.open(Source::Blank, editor);
            }
            for &usage in Tower::USES {
                let tower = typical_tower(usage);
                let (floors, cars) =
                    (counted(tower.floors as usize, "floor"), counted(tower.cars as usize, "car"));
                let caption = format!("{floors} and {cars}, or as many as you like");
                if card(ui, size, &format!("New {}…", tower.name.to_lowercase()), &caption, sketches.next())
                    .clicked()
                {
                    *dialog = Dialog::new_building(usage);
                }
            }
        });
        ui.add_space(4.0);
        ui.heading(RichText::new("Explore a sample").strong());
        let in_one_row = (ui.available_width() + GAP) / samples::ALL.len() as f32 - GAP;
        let size = vec2(if in_one_row >= NARROWEST_CARD { in_one_row.floor() } else { size.x }, size.y);
        ui.horizontal_wrapped(|ui| {
            for sample in samples::ALL {
                if card(ui, size, sample.name, sample.description, sketches.next()).clicked() {
                    session.open(Source::Sample(sample), editor);
                }
            }
        });
    }
}

fn card(ui: &mut Ui, size: egui::Vec2, title: &str, caption: &str, sketch: Option<&Sketch>) -> Response {
    let theme = Theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));
    let edge = if response.hovered() || response.has_focus() { theme.accent } else { theme.border };
    ui.painter().rect(rect, 10, theme.raised, (1.0, edge), egui::StrokeKind::Inside);
    let (picture, words) = rect.shrink(1.0).split_top_bottom_at_y(rect.bottom() - 72.0);
    ui.painter().rect_filled(picture, egui::CornerRadius { nw: 9, ne: 9, sw: 0, se: 0 }, theme.canvas);
    if let Some(sketch) = sketch {
        sketch.paint(ui.painter(), picture.shrink(14.0), theme);
    }
    let mut inside = ui.new_child(
        UiBuilder::new().max_rect(words.shrink2(vec2(12.0, 9.0))).layout(Layout::top_down(Align::Min)),
    );
    inside.shrink_clip_rect(words);
    inside.spacing_mut().item_spacing.y = 3.0;
    inside.add(Label::new(RichText::new(title).size(14.0).strong()).truncate());
    inside.add(Label::new(RichText::new(caption).size(12.0).weak()).wrap());
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

fn sidebar(ui: &mut Ui, session: &mut Session, editor: &mut Editor) {
    ui.horizontal(|ui| {
        widgets::logo(ui, 48.0);
        ui.add_space(4.0);
        ui.label(RichText::new("Hoistway").size(30.0).strong());
    });
    ui.add_space(6.0);
    ui.label(RichText::new(concat!(env!("CARGO_PKG_DESCRIPTION"), ".")).size(14.0).weak());
    ui.add_space(18.0);
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        ui.spacing_mut().button_padding = vec2(12.0, 8.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        editor.commands.button(ui, CommandId::Open);
        editor.commands.button(ui, CommandId::ImportScript);
    });
    ui.add_space(12.0);
    widgets::section(ui, "Recent");
    if session.remembered.recent.is_empty() {
        ui.weak("Buildings that you open or save appear here.");
    }
    ScrollArea::vertical().show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 28.0;
        ui.spacing_mut().item_spacing.y = 0.0;
        for path in session.remembered.recent.clone() {
            let name = paths::file_name(&path);
            let row = widgets::list_row(ui, &name, false, |ui| {
                let icon = if hoistway_formats::is_script(&path) { Icon::FileCode } else { Icon::Building2 };
                widgets::icon(ui, icon, editor.theme().accent);
                ui.label(&name);
            });
            row.context_menu(|ui| {
                if ui.button("Remove from this list").clicked() {
                    session.remembered.recent.retain(|other| *other != path);
                }
            });
            if row.on_hover_text(path.display().to_string()).clicked() {
                session.open(Source::File(path), editor);
            }
        }
    });
}
