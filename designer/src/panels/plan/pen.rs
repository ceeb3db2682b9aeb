//! Drawing on the screen in the building's coordinates.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, vec2};
use glam::DVec2;

use super::camera::Camera;
use crate::theme::Theme;
use crate::tools::PlanFigure;
use crate::widgets;

pub(super) struct Pen {
    pub painter: Painter,
    pub camera: Camera,
    pub theme: &'static Theme,
}

impl Pen {
    /// How many points of the screen a length covers.
    pub fn points(&self, metres: f64) -> f32 {
        (metres * self.camera.zoom) as f32
    }

    /// Whether a figure is on the screen and more than a point across.
    pub fn sees(&self, figure: &PlanFigure) -> bool {
        let (low, high) = self.camera.sight();
        figure.high.cmpge(low).all()
            && figure.low.cmple(high).all()
            && self.points((figure.high - figure.low).max_element()) > 1.0
    }

    fn path(&self, points: &[DVec2], shift: DVec2) -> Vec<Pos2> {
        points.iter().map(|&point| self.camera.to_screen(point + shift)).collect()
    }

    pub fn line(&self, points: &[DVec2], stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        match self.path(points, DVec2::ZERO)[..] {
            [from, to] => self.painter.line_segment([from, to], stroke),
            ref path => self.painter.add(widgets::open_line(path.to_vec(), stroke)),
        };
    }

    /// Fills a figure's regions, moved by `shift`.
    pub fn fill_moved(&self, figure: &PlanFigure, shift: DVec2, colour: Color32) {
        let mut mesh = Mesh::default();
        for (region, triangles) in figure.outline.regions.iter().zip(&figure.triangles) {
            let first = mesh.vertices.len() as u32;
            region
                .corners()
                .for_each(|corner| mesh.colored_vertex(self.camera.to_screen(corner + shift), colour));
            mesh.indices.extend(triangles.iter().map(|index| first + index));
        }
        if !mesh.is_empty() {
            self.painter.add(mesh);
        }
    }

    pub fn fill(&self, figure: &PlanFigure, colour: Color32) {
        self.fill_moved(figure, DVec2::ZERO, colour);
    }

    /// Draws round a figure's regions, moved by `shift`. That also smooths the edges of a fill.
    pub fn edge_moved(&self, figure: &PlanFigure, shift: DVec2, stroke: Stroke) {
        for ring in figure.outline.regions.iter().flat_map(|region| region.rings()) {
            self.painter.add(widgets::closed_line(self.path(ring, shift), stroke));
        }
    }

    pub fn edge(&self, figure: &PlanFigure, stroke: impl Into<Stroke>) {
        self.edge_moved(figure, DVec2::ZERO, stroke.into());
    }

    /// Draws a figure's treads, swings and arrows.
    pub fn details(&self, figure: &PlanFigure, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        figure.outline.lines.iter().for_each(|line| self.line(line, stroke));
    }

    /// Writes in the middle of a figure, if the words fit there. Returns whether they did.
    pub fn caption(&self, figure: &PlanFigure, text: &str, colour: Color32) -> bool {
        let room = Rect::from_two_pos(self.camera.to_screen(figure.low), self.camera.to_screen(figure.high));
        if room.size().min_elem() < 12.0 {
            return false;
        }
        let mut job =
            egui::text::LayoutJob::simple(text.into(), FontId::proportional(11.0), colour, f32::INFINITY);
        job.halign = egui::Align::Center;
        let words = self.painter.layout_job(job);
        let fits = words.size().x + 3.0 <= room.width() && words.size().y <= room.height() + 2.0;
        if fits {
            self.painter.galley(room.center() - vec2(0.0, words.size().y / 2.0), words, colour);
        }
        fits
    }

    /// Draws a label with a rounded background, kept inside the panel. Returns its rectangle.
    pub fn tag(&self, at: Pos2, anchor: Align2, text: &str, (ink, plate): (Color32, Color32)) -> Rect {
        let bounds = self.camera.rect.shrink(4.0);
        let words = self.painter.layout(
            text.into(),
            FontId::proportional(12.0),
            ink,
            (bounds.width() - 12.0).min(260.0),
        );
        let rect = anchor.anchor_size(at, words.size() + vec2(10.0, 4.0));
        let rect = rect.translate((bounds.max - rect.max).min(vec2(0.0, 0.0)));
        let rect = rect.translate((bounds.min - rect.min).max(vec2(0.0, 0.0)));
        self.painter.rect_filled(rect, 4, plate);
        self.painter.galley(rect.min + vec2(5.0, 2.0), words, ink);
        rect
    }
}
