//! Panning and zooming, alike in every flat view.

use egui::{Event, MouseWheelSource, MouseWheelUnit, PointerButton, Response, Vec2};

/// How far the user has panned a canvas in this frame, in points, and zoomed it about the pointer.
/// The middle or right button and two fingers pan. The wheel and a pinch zoom.
pub fn navigation(canvas: &Response) -> (Vec2, f32) {
    let dragged = canvas.dragged_by(PointerButton::Middle) || canvas.dragged_by(PointerButton::Secondary);
    let mut pan = if dragged { canvas.drag_delta() } else { Vec2::ZERO };
    if !canvas.contains_pointer() {
        return (pan, 1.0);
    }
    canvas.ctx.input(|input| {
        let mut zoom = input.zoom_delta();
        for event in &input.events {
            let Event::MouseWheel { unit, delta, source, modifiers, .. } = *event else { continue };
            // Only macOS says which it was. Elsewhere a wheel turns by whole notches, and only up or down.
            let is_notch = unit != MouseWheelUnit::Point && delta.x == 0.0 && delta.y.fract() == 0.0;
            let is_wheel =
                source == MouseWheelSource::Wheel || source == MouseWheelSource::Unknown && is_notch;
            let points = if unit == MouseWheelUnit::Point { delta } else { delta * 40.0 };
            match (modifiers.command, is_wheel) {
                // egui has counted this in its own zoom.
                (true, _) => {}
                (false, true) => zoom *= (points.y / 200.0).exp(),
                (false, false) => pan += points,
            }
        }
        (pan + input.multi_touch().map_or(Vec2::ZERO, |touch| touch.translation_delta), zoom)
    })
}
