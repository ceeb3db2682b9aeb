//! Buttons and choices. Each is named for screen readers.

use egui::{Align2, Button, ComboBox, FontId, Response, RichText, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};
use hoistway_formats::Severity;
use lucide_icons::Icon;

use crate::theme::{RADIUS, Theme};

/// What stands for values that differ between the selected objects.
pub const MIXED: &str = "Mixed";

/// Gives a control the name that screen readers and tests know it by.
pub fn named(response: Response, name: &str) -> Response {
    response.accessible_name(name)
}

/// An icon followed by words, as text.
pub fn with_icon(icon: Icon, text: &str) -> String {
    format!("{}  {text}", icon.unicode())
}

pub fn severity_icon(severity: Severity) -> Icon {
    match severity {
        Severity::Note => Icon::Info,
        Severity::Warning => Icon::TriangleAlert,
        Severity::Error => Icon::CircleX,
    }
}

/// A button with an icon and words.
pub fn button(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    named(ui.button(with_icon(icon, text)), text)
}

/// The one button that a dialog or panel leads to.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let theme = Theme::of(ui);
    ui.add(Button::new(RichText::new(text).color(theme.on_accent)).fill(theme.accent).stroke(Stroke::NONE))
}

/// A dialog's primary button, which Enter also presses unless a control has the keyboard.
pub fn default_button(ui: &mut Ui, text: &str) -> bool {
    // A field lets go of the keyboard on Enter, so it is the frame before that counts.
    let (id, is_free) = (ui.make_persistent_id(text), ui.memory(|memory| memory.focused().is_none()));
    let was_free = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), is_free));
    let entered = || ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
    let entered = was_free && is_free && entered();
    primary_button(ui, text).clicked() || entered
}

/// An icon alone, with its name as the tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    bare_icon_toggle(ui, icon, name, None).on_hover_text(name)
}

/// An icon that is lit while `on`.
pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, on: bool) -> Response {
    bare_icon_toggle(ui, icon, name, Some(on)).on_hover_text(name)
}

/// An icon button that leaves the tooltip to its caller. It is as tall as the `Ui`'s controls.
pub fn bare_icon_toggle(ui: &mut Ui, icon: Icon, name: &str, on: Option<bool>) -> Response {
    let side = ui.spacing().interact_size.y;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| match on {
        Some(on) => WidgetInfo::selected(Role::Button, ui.is_enabled(), on, name),
        None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), name),
    });
    let theme = Theme::of(ui);
    let (fill, colour) = match (on == Some(true), response.hovered() || response.has_focus()) {
        (true, _) => (Some(theme.accent_soft), theme.accent),
        (false, true) => (Some(theme.control_hovered), theme.text_strong),
        (false, false) => (None, theme.text),
    };
    if let Some(fill) = fill {
        ui.painter().rect_filled(rect, RADIUS, fill);
    }
    let font = FontId::proportional((side * 0.6).round().max(14.0));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), font, colour);
    response
}

/// A drop-down list. `current` is `None` for mixed values. Returns what the user picked.
pub fn choose<T: Copy + PartialEq, S: AsRef<str>>(
    ui: &mut Ui,
    name: &str,
    current: Option<T>,
    options: impl IntoIterator<Item = T>,
    label: impl Fn(T) -> S,
) -> Option<T> {
    let (shown, mut picked) = (current.map(&label), None);
    drop_down(ui, name, shown.as_ref().map(AsRef::as_ref), |ui| {
        for option in options {
            if ui.selectable_label(current == Some(option), label(option).as_ref()).clicked() {
                picked = Some(option);
            }
        }
    });
    picked
}

/// The button and the pop-up of a drop-down list. `shown` is `None` for mixed values.
pub(super) fn drop_down(ui: &mut Ui, name: &str, shown: Option<&str>, rows: impl FnOnce(&mut Ui)) {
    let shown = shown.map_or_else(|| RichText::new(MIXED).weak(), RichText::new);
    let width = ui.available_width().min(240.0);
    let chevron = |ui: &Ui, rect: egui::Rect, _: &_, _| {
        let (font, colour) = (FontId::proportional(13.0), Theme::of(ui).text_weak);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, Icon::ChevronDown.unicode(), font, colour);
    };
    let list = ComboBox::from_id_salt(name).selected_text(shown).width(width).truncate().icon(chevron);
    named(list.show_ui(ui, rows).response, name);
}

/// A few alternatives side by side. Returns whether the value changed.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) -> bool {
    let before = *value;
    let frame = egui::Frame::new().fill(Theme::of(ui).control).corner_radius(RADIUS);
    frame.show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let mut options = options.to_vec();
            if ui.layout().prefer_right_to_left() {
                options.reverse();
            }
            for (option, label) in options {
                ui.selectable_value(value, option, label);
            }
        });
    });
    *value != before
}
