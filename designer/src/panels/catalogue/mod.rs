//! The Catalogue: our furniture, and the components in the user's library.

mod library;
mod thumbnails;

use std::collections::HashMap;
use std::path::Path;

use egui::{DragAndDrop, Panel, Rect, Response, ScrollArea, Sense, TextureHandle, TextureOptions, Ui, Vec2};
use glam::DVec2;
use hoistway_sim::building::{
    Building, Element, Furniture, FurnitureFamily, FurnitureKind, Placement, Shape,
};
use hoistway_sim::units::Metres;

use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu, Tab};
use crate::tools::{DraggedIn, Tools, selected_copy};
use crate::widgets::{self, Icon};
use library::Library;

/// Thumbnails are made as they come into view, and no more than this many in one frame.
const THUMBNAILS_A_FRAME: usize = 3;

pub struct CataloguePanel {
    query: String,
    library: Library,
    thumbnails: HashMap<FurnitureKind, TextureHandle>,
}

impl CataloguePanel {
    /// The library is kept under `data_folder`. Without one there is no library.
    pub fn new(data_folder: Option<&Path>) -> Self {
        let library = Library::new(data_folder.map(|folder| folder.join("library")));
        Self { query: String::new(), library, thumbnails: HashMap::new() }
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, tools: &mut Tools) {
        self.library.update(editor);
        ui.horizontal(|ui| {
            widgets::trailing(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                editor.commands.icon_button(ui, CommandId::AddToLibrary);
                widgets::search_field(ui, "Search the catalogue", &mut self.query);
            });
        });
        if let Some(kind) = tools.furniture() {
            let foot =
                Panel::bottom("piece").frame(egui::Frame::NONE).resizable(false).show_separator_line(false);
            foot.show(ui, |ui| {
                widgets::section(ui, kind.label());
                ui.weak(kind.size().to_array().map(|side| editor.units.length(Metres(side))).join(" × "));
            });
        }
        let (columns, size) = widgets::swatch_grid(ui);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut budget = THUMBNAILS_A_FRAME;
            let mut is_empty = !self.components(ui, (columns, size), &mut budget, editor, tools);
            for &family in FurnitureFamily::ALL {
                let is_wanted = |kind: &FurnitureKind| kind.family() == family && kind.matches(&self.query);
                let kinds: Vec<_> = FurnitureKind::ALL.iter().copied().filter(is_wanted).collect();
                if !kinds.is_empty() {
                    is_empty = false;
                    ui.weak(family.label());
                }
                for row in kinds.chunks(columns) {
                    ui.horizontal(|ui| {
                        for &kind in row {
                            let mut picture = self.thumbnails.remove(&kind);
                            let is_chosen = tools.furniture() == Some(kind);
                            let response =
                                cell(ui, size, kind.label(), is_chosen, (&mut picture, &mut budget), || {
                                    alone(kind)
                                });
                            self.thumbnails.extend(picture.map(|picture| (kind, picture)));
                            if is_taken(&response) {
                                tools.choose_furniture(kind, editor);
                            }
                        }
                    });
                }
            }
            if is_empty {
                ui.weak("Nothing in the catalogue has that name. The Prop tool places a model of your own.");
            }
        });
    }

    /// Returns whether any is listed.
    fn components(
        &mut self,
        ui: &mut Ui,
        (columns, size): (usize, Vec2),
        budget: &mut usize,
        editor: &mut Editor,
        tools: &mut Tools,
    ) -> bool {
        let (query, mut removed) = (self.query.trim().to_lowercase(), None);
        let entries = self.library.entries.iter_mut();
        let mut entries: Vec<_> =
            entries.filter(|entry| entry.name.to_lowercase().contains(&query)).collect();
        let is_any = !entries.is_empty();
        if is_any {
            ui.weak("Your library");
        }
        for row in entries.chunks_mut(columns) {
            ui.horizontal(|ui| {
                for entry in row {
                    let response = cell(ui, size, &entry.name, false, (&mut entry.thumbnail, budget), || {
                        entry.clip.clone()
                    });
                    if is_taken(&response) {
                        tools.place(entry.clip.clone(), editor);
                    }
                    response.context_menu(|ui| {
                        ui.menu_button("Delete from the library", |ui| {
                            if ui.button("Delete, with no undo").clicked() {
                                removed = Some(entry.path.clone());
                            }
                        });
                    });
                }
            });
        }
        removed.into_iter().for_each(|path| self.library.remove(&path, editor));
        is_any
    }

    pub fn commands() -> Vec<Command<Self>> {
        let add = |panel: &mut Self, editor: &mut Editor| {
            selected_copy(editor).into_iter().for_each(|copy| panel.library.add(copy, editor));
            panel.query.clear();
            editor.show_tab(Tab::Catalogue);
        };
        vec![
            Command::new(Menu::Edit, CommandId::AddToLibrary, Icon::BookmarkPlus, add)
                .enabled(|panel, editor| panel.library.exists() && selected_copy(editor).is_some())
                .help("Keeps the selected component in the Catalogue, for use in any building"),
        ]
    }
}

/// A building of nothing but this piece.
fn alone(kind: FurnitureKind) -> Building {
    let mut building = hoistway_sim::template::blank();
    let piece = Shape::Furniture(Furniture::new(kind, DVec2::ZERO));
    building.elements.add(Element::new(Placement::Floors(building.floors.all()), piece));
    building
}

fn cell(
    ui: &mut Ui,
    size: Vec2,
    name: &str,
    is_chosen: bool,
    (picture, budget): (&mut Option<TextureHandle>, &mut usize),
    subject: impl FnOnce() -> Building,
) -> Response {
    if picture.is_none() && ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size)) {
        if let Some(left) = budget.checked_sub(1) {
            *budget = left;
            *picture = Some(ui.load_texture("thumbnail", thumbnails::of(&subject()), TextureOptions::LINEAR));
        }
        ui.request_repaint();
    }
    let (picture, backdrop) = (picture.as_ref().map(TextureHandle::id), thumbnails::BACKDROP);
    widgets::swatch(ui, size, name, backdrop, picture, is_chosen).interact(Sense::drag())
}

/// Whether it was clicked, or a drag of it towards the Plan has begun.
fn is_taken(cell: &Response) -> bool {
    let is_dragged = cell.drag_started_by(egui::PointerButton::Primary);
    if is_dragged {
        DragAndDrop::set_payload(&cell.ctx, DraggedIn);
    }
    is_dragged || cell.clicked()
}
