//! Headings, rows, bars and dialogs.

use egui::{
    Align, Color32, Frame, Label, Layout, Margin, Panel, Response, RichText, Role, Sense, Ui, UiBuilder,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::theme::{RADIUS, ROW_HEIGHT, Theme};

/// A strip across the window, such as the toolbar.
pub fn window_bar(ui: &Ui, panel: Panel, height: f32) -> Panel {
    let frame = Frame::new().fill(Theme::of(ui).chrome).inner_margin(Margin::symmetric(8, 0));
    panel.frame(frame).exact_size(height).resizable(false).show_separator_line(false)
}

/// The heading of a group of rows.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.strong(title);
        let line = ui.available_rect_before_wrap();
        ui.painter().hline(line.left() + 2.0..=line.right(), line.center().y, (1.0, Theme::of(ui).border));
    });
}

/// A caption on the left and its controls on the right, in line with the rows around it.
pub fn row<R>(ui: &mut Ui, caption: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2((ui.available_width() * 0.42).clamp(60.0, 150.0), ui.spacing().interact_size.y);
    let line = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(RichText::new(caption).weak()).truncate());
        });
        controls(ui)
    });
    line.inner
}

/// A clickable row as wide as its list, with the contents laid out from left to right.
pub fn list_row(ui: &mut Ui, name: &str, selected: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, ui.is_enabled(), selected, name));
    let theme = Theme::of(ui);
    if selected || response.contains_pointer() || response.has_focus() {
        ui.painter().rect_filled(rect, RADIUS, if selected { theme.accent_soft } else { theme.control });
    }
    let inside =
        UiBuilder::new().max_rect(rect.shrink2(vec2(6.0, 0.0))).layout(Layout::left_to_right(Align::Center));
    let mut inside = ui.new_child(inside.id_salt(response.id));
    inside.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    contents(&mut inside);
    response
}

/// Lays contents out from the right end of the rest of a row.
pub fn trailing<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// An icon in a colour.
pub fn icon(ui: &mut Ui, icon: Icon, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
    let font = egui::FontId::proportional(14.0);
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, icon.unicode(), font, colour);
}

/// What a panel shows when it has nothing to show.
pub fn empty_state(ui: &mut Ui, icon: Icon, message: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 36.0).clamp(4.0, 120.0));
        ui.label(RichText::new(icon.unicode()).size(26.0).weak());
        ui.weak(message);
    });
}

/// A hint that says Ctrl, with Cmd in its place on macOS.
pub fn key_hint(ctx: &egui::Context, hint: &str) -> String {
    if ctx.os().is_mac() { hint.replace("Ctrl", "Cmd") } else { hint.to_owned() }
}

/// A key or a shortcut, drawn as on a keyboard.
pub fn key_cap(ui: &mut Ui, keys: &str) {
    let theme = Theme::of(ui);
    let text = ui.painter().layout_no_wrap(keys.into(), egui::FontId::proportional(11.0), theme.text_weak);
    let (rect, _) = ui.allocate_exact_size(vec2((text.size().x + 10.0).max(18.0), 18.0), Sense::hover());
    ui.painter().rect(rect, 4, theme.control, (1.0, theme.border), egui::StrokeKind::Inside);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, theme.text_weak);
}

/// The frame of a card, or of controls that float over a view.
pub fn card(theme: &Theme) -> Frame {
    Frame::new().fill(theme.raised).stroke((1.0, theme.border)).corner_radius(8).inner_margin(4)
}

/// A modal dialog. Returns whether the user has asked to leave it, with Esc or `ui.close()`.
pub fn dialog(ctx: &egui::Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::window(&ctx.global_style()).inner_margin(Margin::same(18));
    let shown = egui::Modal::new(egui::Id::unique(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0));
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.heading(RichText::new(title).strong());
        ui.add_space(4.0);
        contents(ui);
    });
    // It is centred by the size that it had, so it would otherwise jump at the pointer's next move.
    let size = shown.response.rect.size().round();
    let size_before = ctx.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(egui::Id::unique((title, "size"))), size)
    });
    if size != size_before {
        ctx.request_repaint();
    }
    let escaped = || ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape));
    shown.response.should_close() || (shown.is_top_modal && !shown.any_popup_open && escaped())
}

/// Scrolls only what is taller than `height`. A plain one in a dialog or a menu grows a little with each frame.
pub fn scroll_beyond(height: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// The buttons at the foot of a dialog, from right to left.
pub fn dialog_buttons(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = ROW_HEIGHT + 6.0;
        ui.spacing_mut().button_padding.x = 14.0;
        trailing(ui, buttons);
    });
}

/// A short upright line between groups of a toolbar.
pub fn divider(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(9.0, 18.0), Sense::hover());
    ui.painter().vline(rect.center().x, rect.y_range(), (1.0, Theme::of(ui).border));
}

/// Fills the rest of a row from both ends. The left is cut short where they would meet.
pub fn ends(ui: &mut Ui, right: impl FnOnce(&mut Ui), left: impl FnOnce(&mut Ui)) {
    trailing(ui, |ui| {
        right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            left(ui);
        });
    });
}

/// A message with a capital letter, unless it begins with the name of a file.
pub fn sentence(message: &str) -> String {
    let first_word = message.split_whitespace().next().unwrap_or_default();
    let mut letters = message.chars();
    match letters.next().filter(|_| first_word.chars().all(char::is_alphabetic)) {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => message.to_owned(),
    }
}

/// A heading that folds the rows under it away. Returns whether they show.
pub fn folding_section(ui: &mut Ui, title: &str, open_at_first: bool) -> bool {
    let id = ui.make_persistent_id(title);
    let open = ui.data_mut(|data| data.get_persisted(id)).unwrap_or(open_at_first);
    let heading = list_row(ui, title, false, |ui| {
        icon(ui, if open { Icon::ChevronDown } else { Icon::ChevronRight }, Theme::of(ui).text_weak);
        ui.label(title);
    });
    if heading.clicked() {
        ui.data_mut(|data| data.insert_persisted(id, !open));
    }
    open != heading.clicked()
}
