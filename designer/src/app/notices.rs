//! Brief overlays: the newest message, and the drop target for a dragged file.

use std::time::Duration;

use egui::{Align2, Area, FontId, Frame, Id, Label, LayerId, Order, StrokeKind, vec2};
use hoistway_formats::Severity;

use crate::editor::Editor;
use crate::widgets::{self, Icon};

pub(super) fn toast(editor: &mut Editor) {
    let (ctx, theme) = (editor.ctx().clone(), editor.theme());
    let Some(entry) = editor.log.entries().back().filter(|_| editor.log.unread) else { return };
    let lasts = Duration::from_secs(match entry.severity {
        Severity::Note => 3,
        Severity::Warning => 5,
        Severity::Error => 12,
    });
    let Some(left) = lasts.checked_sub(entry.at.elapsed()) else { return };
    ctx.request_repaint_after(left);
    // Only an error is clickable. Other messages let clicks through to the panels.
    let closable = entry.severity == Severity::Error;
    let id = Id::unique(("toast", &entry.text));
    let area = Area::new(id).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -44.0)).order(Order::Foreground);
    let shown = area.interactable(closable).default_width(560.0).show(&ctx, |ui| {
        let frame = Frame::popup(ui.style()).inner_margin(vec2(12.0, 6.0));
        frame.stroke((1.0, theme.severity(entry.severity))).show(ui, |ui| {
            ui.set_max_width(560.0);
            ui.horizontal(|ui| {
                widgets::icon(ui, widgets::severity_icon(entry.severity), theme.severity(entry.severity));
                ui.add(Label::new(widgets::sentence(&entry.text)).wrap());
                closable && widgets::icon_button(ui, Icon::X, "Dismiss the message").clicked()
            })
        })
    });
    editor.log.unread = !shown.inner.inner.inner;
}

pub(super) fn drop_target(editor: &Editor) {
    let (ctx, theme) = (editor.ctx(), editor.theme());
    if ctx.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let (painter, rect) =
        (ctx.layer_painter(LayerId::new(Order::Foreground, Id::unique("drop"))), ctx.content_rect());
    painter.rect(
        rect.shrink(12.0),
        14,
        theme.chrome.gamma_multiply(0.85),
        (2.0, theme.accent),
        StrokeKind::Inside,
    );
    let words = "Drop a building or an IFC model to open it, a DXF or PDF to trace it, or an image to use it as a finish";
    painter.text(rect.center(), Align2::CENTER_CENTER, words, FontId::proportional(20.0), theme.text_strong);
}
