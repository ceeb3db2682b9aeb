//! The Stops table: a row for each car's door, a column for each floor.

mod grid;
mod headers;
mod rows;
mod sweep;

use egui::{Key, Modifiers, ScrollArea};
use hoistway_sim::edit::groups;

use self::grid::Grid;
use self::sweep::Sweep;
use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu};
use crate::tools::selected_cars;
use crate::widgets::{self, Icon};

#[derive(Default)]
pub struct StopsPanel {
    sweep: Sweep,
    folding: rows::Folding,
}

impl StopsPanel {
    pub fn ui(&mut self, ui: &mut egui::Ui, editor: &mut Editor) {
        let rows = rows::of(editor.committed(), &self.folding);
        if rows.is_empty() {
            return widgets::empty_state(
                ui,
                Icon::Grid3x3,
                "Place a car in a shaft, then choose its stops here",
            );
        }
        ScrollArea::both().auto_shrink(false).show_viewport(ui, |ui, viewport| {
            let grid = Grid::allocate(ui, viewport, &editor.committed().floors, rows.len());
            let pointed = self.sweep.interact(ui, editor, &grid, &rows);
            grid.paint_cells(ui, editor, &rows, pointed);
            headers::floors(ui, editor, &grid, pointed);
            headers::cars(ui, editor, &grid, &rows, &mut self.folding);
        });
    }

    /// Runs in every frame that a building is open, after the panels, even if this one is hidden.
    pub fn update(&mut self, editor: &mut Editor) {
        self.sweep.end_if_abandoned(editor);
    }

    pub fn commands() -> Vec<Command<Self>> {
        let group = |_: &mut Self, editor: &mut Editor| {
            let cars = selected_cars(editor);
            editor.edit("Group cars", |building| groups::form_group(building, &cars));
        };
        let ungroup = |_: &mut Self, editor: &mut Editor| {
            let cars = selected_cars(editor);
            editor.edit("Ungroup cars", |building| groups::set_group(building, &cars, None));
        };
        let has_cars = |_: &Self, editor: &Editor| !selected_cars(editor).is_empty();
        vec![
            Command::new(Menu::Edit, CommandId::GroupCars, Icon::Group, group)
                .help("Makes the selected cars share their hall calls.")
                .shortcut(Modifiers::COMMAND, Key::G)
                .enabled(has_cars)
                .starts_group(),
            Command::new(Menu::Edit, CommandId::UngroupCars, Icon::Ungroup, ungroup)
                .help("Gives each selected car call buttons of its own.")
                .shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::G)
                .enabled(has_cars),
        ]
    }
}
