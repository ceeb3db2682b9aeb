//! Draws the floors, wells, stops and cars.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use hoistway_sim::building::{Building, Car, Direction, FloorNumber, Level, Object, Well, WellKind};
use hoistway_sim::traffic::Instant;

use super::columns::{CarColumn, Columns};
use super::view::View;
use crate::editor::Editor;
use crate::play::{Follow, car_colour, group_colour};
use crate::theme::Theme;

/// Rows thinner than this get no marks of their own.
const THIN_ROW: f32 = 6.0;
pub(super) const LINE_OF_TEXT: f32 = 11.0;

#[derive(Clone, Copy)]
pub(super) struct SectionPainter<'a> {
    pub painter: &'a Painter,
    pub theme: &'a Theme,
    pub editor: &'a Editor,
    pub building: &'a Building,
    pub view: &'a View,
    pub columns: &'a Columns,
    pub instant: Option<&'a Instant>,
    pub followed: Option<Follow>,
}

/// The cab of each of a car's decks on the screen.
pub(super) fn cabs(
    building: &Building,
    view: &View,
    column: &CarColumn,
    instant: Option<&Instant>,
) -> Vec<Rect> {
    let Some(car) = building.cars.get(column.id) else { return Vec::new() };
    let state = instant.and_then(|instant| instant.car(column.id));
    let cab = |deck: usize| {
        let moving = state.and_then(|state| state.decks.get(deck)).map(|deck| deck.height);
        let foot = view.y(moving.unwrap_or_else(|| car.resting_height(deck, &building.floors)).0);
        let tall = ((car.cab_height.0 + 0.4) as f32 * view.scale).max(5.0);
        Rect::from_x_y_ranges(view.across(column.x).shrink(column.x.span() * 0.1), foot - tall..=foot)
    };
    (0..car.decks.len()).map(cab).collect()
}

/// A well on the screen, with its pit and headroom.
pub(super) fn void(building: &Building, view: &View, well: &Well, x: Rangef) -> Rect {
    let (base, head) = well.extent(&building.floors);
    Rect::from_x_y_ranges(view.across(x), view.y(head.0)..=view.y(base.0))
}

impl SectionPainter<'_> {
    pub fn text(&self, at: Pos2, anchor: Align2, text: impl ToString, colour: Color32) -> Rect {
        self.painter.text(at, anchor, text, FontId::proportional(LINE_OF_TEXT), colour)
    }

    pub fn arrow(&self, centre: Pos2, size: f32, direction: Direction, colour: Color32) {
        let point = if direction == Direction::Up { -size } else { size };
        let corners = [vec2(0.0, point), vec2(point, -point * 0.7), vec2(-point, -point * 0.7)];
        self.painter.add(Shape::convex_polygon(
            corners.map(|corner| centre + corner).into(),
            colour,
            Stroke::NONE,
        ));
    }

    pub fn bank_colour(&self, bank: usize) -> Color32 {
        let group = if let Object::Group(id) = self.columns.banks[bank].object { Some(id) } else { None };
        group_colour(self.theme, self.building, group)
    }

    fn outline(&self, object: Object, rect: Rect) {
        let colour = match (self.editor.selection.contains(object), self.editor.hover() == Some(object)) {
            (true, _) => self.theme.selection,
            (false, true) => self.theme.hover,
            (false, false) => return,
        };
        self.painter.rect_stroke(rect, 2, (1.5, colour), StrokeKind::Outside);
    }

    pub fn floors(&self) {
        let (theme, floors, rect) = (self.theme, &self.building.floors, self.view.rect);
        self.painter.rect_filled(rect, 0, theme.canvas);
        self.painter.rect_filled(rect.with_min_y(self.view.y(0.0).max(rect.top())), 0, theme.ground);
        for (floor, row) in self.view.floors(floors) {
            let band = Rect::from_x_y_ranges(rect.x_range(), row);
            let current =
                floor == self.editor.floor() || self.editor.selection.contains(Object::Floor(floor));
            self.painter.rect_filled(
                band,
                0,
                if current { theme.accent_soft } else { theme.slab.lerp_to_gamma(theme.canvas, 0.5) },
            );
            if row.span() >= THIN_ROW / 2.0 {
                let ceiling = self.view.y(floors.level(floor, Level::CEILING).0).max(row.min + 1.0);
                self.painter.rect_filled(band.with_max_y(ceiling), 0, theme.grid_major);
            }
        }
        self.painter.hline(rect.x_range(), self.view.y(0.0), (1.0, theme.slab_edge));
    }

    pub fn wells(&self) {
        let (theme, floors) = (self.theme, &self.building.floors);
        for &(id, x) in &self.columns.wells {
            let Some(well) = self.building.wells.get(id) else { continue };
            let rect = void(self.building, self.view, well, x);
            if !self.painter.clip_rect().intersects(rect) {
                continue;
            }
            self.painter.rect(rect, 0, theme.well, (1.0, theme.slab_edge), StrokeKind::Outside);
            if well.kind == WellKind::Shaft {
                let (top, bottom) = (self.view.row(floors, well.top), self.view.row(floors, well.bottom));
                let cab =
                    self.building.cars_in(id).map(|(_, car)| car.cab_height.0 + 0.4).fold(0.0, f64::max);
                self.hatch(rect.with_min_y(bottom.max));
                self.hatch(rect.with_max_y(top.max - cab as f32 * self.view.scale));
            } else {
                self.flights(well, rect);
            }
            self.outline(Object::Well(id), rect);
        }
    }

    /// Marks a pit or the headroom.
    fn hatch(&self, rect: Rect) {
        let painter = self.painter.with_clip_rect(rect.intersect(self.painter.clip_rect()));
        let seen = painter.clip_rect();
        if seen.height() >= 2.0 {
            for step in 0..((seen.width() + seen.height()) / 6.0) as u32 {
                let top = seen.left_top() + vec2(6.0 * step as f32, 0.0);
                painter
                    .line_segment([top, top + vec2(-seen.height(), seen.height())], (1.0, self.theme.ghost));
            }
        }
    }

    fn flights(&self, well: &Well, rect: Rect) {
        let rows = self
            .view
            .floors(&self.building.floors)
            .filter(|(floor, row)| (well.bottom..well.top).contains(floor) && row.span() >= THIN_ROW);
        let x = rect.x_range().shrink(rect.width() * 0.1);
        for (_, row) in rows {
            self.painter.line(
                vec![pos2(x.min, row.max), pos2(x.max, row.center()), pos2(x.min, row.min)],
                (1.0, self.theme.stair),
            );
        }
    }

    pub fn cars(&self) {
        let rows: Vec<_> = self.view.floors(&self.building.floors).collect();
        for column in &self.columns.cars {
            let Some(car) = self.building.cars.get(column.id) else { continue };
            if self.view.across(column.x).intersects(self.painter.clip_rect().x_range()) {
                self.stops(column, &rows);
                for (deck, rect) in
                    cabs(self.building, self.view, column, self.instant).into_iter().enumerate()
                {
                    self.cab(column, car, deck, rect);
                }
            }
        }
    }

    fn stops(&self, column: &CarColumn, rows: &[(FloorNumber, Rangef)]) {
        let instant = self.instant;
        let (x, floors) = (self.view.across(column.x).center(), &self.building.floors);
        let colour = self.bank_colour(column.bank).gamma_multiply(if instant.is_some() { 0.35 } else { 0.9 });
        let dot = |row: Rangef, colour| {
            let side = (row.span() * 0.4).clamp(3.0, 7.0).min(column.x.span() * 0.6);
            self.painter.rect_filled(
                Rect::from_center_size(pos2(x, row.center()), vec2(side, side)),
                u8::from(side > 4.0) * 4,
                colour,
            );
        };
        if rows.get(rows.len() / 2).is_some_and(|(_, row)| row.span() < THIN_ROW) {
            for &(bottom, top) in column.serves.runs() {
                self.painter.vline(
                    x,
                    self.view.row(floors, top).min..=self.view.row(floors, bottom).max,
                    ((column.x.span() * 0.25).clamp(1.0, 3.0), colour),
                );
            }
        } else {
            rows.iter()
                .filter(|(floor, _)| column.serves.contains(*floor))
                .for_each(|&(_, row)| dot(row, colour));
        }
        for &floor in instant
            .and_then(|instant| instant.car(column.id))
            .iter()
            .flat_map(|car| &car.decks)
            .flat_map(|deck| &deck.lamps)
        {
            dot(self.view.row(floors, floor), self.theme.lamp);
        }
    }

    fn cab(&self, column: &CarColumn, car: &Car, deck: usize, rect: Rect) {
        let (theme, id) = (self.theme, column.id);
        let state = self.instant.and_then(|instant| instant.car(id));
        let colour = state.map_or(self.bank_colour(column.bank), |state| car_colour(theme, state));
        self.painter.rect_filled(rect, 2, colour);
        if let Some((state, deck)) = state.and_then(|state| Some((state, state.decks.get(deck)?))) {
            let inside = rect.shrink((rect.width() / 3.0).min(1.5));
            let open = deck.doors.iter().copied().fold(0.0, f64::max) as f32;
            let empty = 1.0 - deck.load as f32 / car.capacity.max(1) as f32;
            let shade = theme.well.gamma_multiply(0.5);
            self.painter.rect_filled(
                inside.with_min_x(inside.right() - inside.width() * empty.max(0.0)),
                0,
                shade,
            );
            let doorway =
                Rect::from_center_size(inside.center(), vec2(inside.width() * open * 0.7, inside.height()));
            if open > 0.0 {
                self.painter.rect_filled(doorway, 0, theme.well);
            }
            if deck.load > 0 && rect.height() >= LINE_OF_TEXT - 2.0 && rect.width() >= 13.0 {
                self.text(rect.center(), Align2::CENTER_CENTER, deck.load, theme.text_strong);
            }
            match state.direction.filter(|_| rect.width() >= 6.0) {
                Some(Direction::Up) => {
                    self.arrow(rect.center_top() - vec2(0.0, 4.0), 3.0, Direction::Up, colour)
                }
                Some(Direction::Down) => {
                    self.arrow(rect.center_bottom() + vec2(0.0, 4.0), 3.0, Direction::Down, colour)
                }
                None => {}
            }
        }
        if self.followed == Some(Follow::Car(id)) {
            self.painter.rect_stroke(rect.expand(2.0), 3, (1.5, theme.text_strong), StrokeKind::Outside);
        }
        self.outline(Object::Car(id), rect);
    }

    /// Draws a scroll indicator when the columns do not all fit.
    pub fn overflow(&self) {
        let (body, all) = (self.view.body(), self.view.across(Rangef::new(0.0, self.columns.width)));
        if all.span() > body.width() + 1.0 {
            let x = |edge: f32| egui::remap(edge, all, body.x_range());
            let thumb = Rect::from_x_y_ranges(
                x(body.left())..=x(body.right()),
                body.bottom() - 5.0..=body.bottom() - 1.0,
            );
            self.painter.rect_filled(thumb, 2, self.theme.slab_edge);
        }
    }
}
