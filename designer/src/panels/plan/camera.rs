//! Which part of the plan is on the screen.

use egui::{Pos2, Rect, Response, Vec2, vec2};
use glam::DVec2;

use crate::widgets::navigation;

/// The zoom limits, in screen points per metre.
const ZOOMS: (f64, f64) = (0.02, 2000.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub rect: Rect,
    centre: DVec2,
    /// Screen points per metre.
    pub zoom: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { rect: Rect::ZERO, centre: DVec2::ZERO, zoom: 10.0 }
    }
}

impl Camera {
    pub fn to_screen(self, point: DVec2) -> Pos2 {
        // Clamped, because huge coordinates overflow the tessellator.
        let offset = ((point - self.centre) * self.zoom).clamp(DVec2::splat(-1e7), DVec2::splat(1e7));
        self.rect.center() + vec2(offset.x as f32, -offset.y as f32)
    }

    pub fn to_plan(self, point: Pos2) -> DVec2 {
        self.centre + self.in_plan(point - self.rect.center())
    }

    fn in_plan(self, offset: Vec2) -> DVec2 {
        DVec2::new(offset.x.into(), (-offset.y).into()) / self.zoom
    }

    /// The bottom left and top right corners of the visible area.
    pub fn sight(self) -> (DVec2, DVec2) {
        (self.to_plan(self.rect.left_bottom()), self.to_plan(self.rect.right_top()))
    }

    /// Fills the panel with a box, leaving room for what floats over it.
    pub fn fit(&mut self, (low, high): (DVec2, DVec2)) {
        let room = (self.rect.size() - vec2(56.0, 96.0)).max(self.rect.size() / 2.0);
        let zoom = DVec2::new(room.x.into(), room.y.into()) / (high - low).max(DVec2::splat(6.0));
        (self.centre, self.zoom) = (low.midpoint(high), zoom.min_element().clamp(ZOOMS.0, ZOOMS.1));
    }

    pub fn zoom_about(&mut self, pivot: Pos2, factor: f64) {
        let held = self.to_plan(pivot);
        self.zoom = (self.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
        self.centre += held - self.to_plan(pivot);
    }

    pub fn navigate(&mut self, canvas: &Response) {
        let (pan, zoom) = navigation(canvas);
        self.centre -= self.in_plan(pan);
        if let Some(pivot) = canvas.ctx.pointer_hover_pos().filter(|_| zoom != 1.0) {
            self.zoom_about(pivot, zoom.into());
        }
    }
}
