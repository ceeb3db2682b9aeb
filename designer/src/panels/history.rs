//! The History panel: every undo step, to jump through.

use egui::{ScrollArea, Ui};

use crate::editor::{Editor, Version};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{self, Icon};

#[derive(Default)]
pub struct HistoryPanel {
    /// The version whose row was last scrolled into view.
    followed: Version,
}

impl HistoryPanel {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (history, theme) = (editor.history(), editor.theme());
        let (moved, mut wanted) =
            (std::mem::replace(&mut self.followed, editor.version()) != editor.version(), None);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            history.len() + 1,
            |ui, heads| {
                if moved {
                    let top = ui.max_rect().top() + (history.head() as f32 - heads.start as f32) * ROW_HEIGHT;
                    ui.scroll_to_rect(
                        egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW_HEIGHT),
                        None,
                    );
                }
                for head in heads {
                    let name = head.checked_sub(1).and_then(|step| history.name(step)).unwrap_or("As opened");
                    let row = widgets::list_row(ui, name, head == history.head(), |ui| {
                        let (icon, colour) = match head.cmp(&history.head()) {
                            std::cmp::Ordering::Less => (Icon::Dot, theme.text),
                            std::cmp::Ordering::Equal => (Icon::CircleDot, theme.text_strong),
                            std::cmp::Ordering::Greater => (Icon::Redo2, theme.text_weak),
                        };
                        widgets::icon(ui, icon, colour);
                        ui.colored_label(colour, name);
                    });
                    wanted = wanted.or(row.clicked().then_some(head));
                }
            },
        );
        wanted.into_iter().for_each(|head| editor.go_to(head));
    }
}
