//! Which part of the building the Section shows. Heights are to scale; widths are not.

use egui::{Rangef, Rect, Vec2};
use hoistway_sim::building::{Building, FloorNumber, Level, Stack};

/// The width of the floor labels on the left, and of the waits on the right.
pub(super) const GUTTER: f32 = 76.0;
pub(super) const WAITS: f32 = 44.0;
pub(super) const HEADER: f32 = 34.0;
const MARGIN: f32 = 14.0;
/// The largest scales, in points per metre: when fitted, and when zoomed.
const MOST_WHEN_FITTED: f32 = 14.0;
const MOST: f32 = 30.0;

#[derive(Clone, Copy)]
pub(super) struct View {
    pub rect: Rect,
    /// Points per metre.
    pub scale: f32,
    /// The scale at which the whole building is in sight.
    fitting: f32,
    /// The height shown in the middle.
    middle: f64,
    /// How far the columns have slid to the left.
    scroll: f32,
    /// Whether it keeps the whole building in sight, as it does until the user zooms.
    fitted: bool,
}

impl Default for View {
    fn default() -> Self {
        Self { rect: Rect::ZERO, scale: 1.0, fitting: 1.0, middle: 0.0, scroll: 0.0, fitted: true }
    }
}

/// The heights of the deepest pit and the highest shaft head or roof.
fn extent(building: &Building) -> (f64, f64) {
    let floors = &building.floors;
    let storeys = (floors.elevation(floors.lowest()).0, floors.level(floors.highest(), Level::NEXT_FLOOR).0);
    let wells = building.wells.values().map(|well| well.extent(floors));
    wells.fold(storeys, |(low, high), (base, head)| (low.min(base.0), high.max(head.0)))
}

impl View {
    /// Where the columns are drawn.
    pub fn body(&self) -> Rect {
        let min = self.rect.min + Vec2::new(GUTTER, HEADER);
        Rect::from_min_max(min, (self.rect.max - Vec2::new(WAITS, 0.0)).max(min))
    }

    pub fn y(&self, height: f64) -> f32 {
        self.body().center().y - (height - self.middle) as f32 * self.scale
    }

    pub fn height_at(&self, y: f32) -> f64 {
        self.middle + f64::from((self.body().center().y - y) / self.scale)
    }

    /// From the next floor's walking surface down to this one's.
    pub fn row(&self, floors: &Stack, floor: FloorNumber) -> Rangef {
        let foot = self.y(floors.elevation(floor).0);
        Rangef::new(self.y(floors.level(floor, Level::NEXT_FLOOR).0).min(foot), foot)
    }

    /// Where a stretch of the columns is on the screen.
    pub fn across(&self, x: Rangef) -> Rangef {
        let left = self.body().left() - self.scroll;
        Rangef::new(left + x.min, left + x.max)
    }

    /// The floors in sight, lowest first.
    pub fn floors(&self, floors: &Stack) -> impl Iterator<Item = (FloorNumber, Rangef)> {
        let sight = self.body().y_range();
        floors
            .iter()
            .map(move |(floor, _)| (floor, self.row(floors, floor)))
            .filter(move |(_, row)| row.intersects(sight))
    }

    fn fitting_scale(&self, building: &Building) -> f32 {
        let (low, high) = extent(building);
        ((self.body().height() - 2.0 * MARGIN) / (high - low).max(1.0) as f32).clamp(1e-3, MOST_WHEN_FITTED)
    }

    pub fn refit(&mut self, building: &Building) {
        self.fitting = self.fitting_scale(building);
        self.fitted |= self.scale <= self.fitting;
        if self.fitted {
            let (low, high) = extent(building);
            (self.scale, self.middle) = (self.fitting, low.midpoint(high));
        }
    }

    pub fn magnification(&self) -> f32 {
        self.scale / self.fitting
    }

    /// Scrolls so that the column under `about` stays there when all the columns widen by `factor`.
    pub fn widen(&mut self, factor: f32, about: f32) {
        self.scroll += (about - self.body().left() + self.scroll) * (factor - 1.0);
    }

    pub fn zoom(&mut self, factor: f32, about: f32) {
        if factor > 1.0 || (factor < 1.0 && !self.fitted) {
            let height = self.height_at(about);
            (self.scale, self.fitted) = ((self.scale * factor).min(MOST), false);
            self.middle += height - self.height_at(about);
        }
    }

    pub fn slide(&mut self, by: Vec2) {
        self.scroll -= by.x;
        if !self.fitted {
            self.middle += f64::from(by.y / self.scale);
        }
    }

    pub fn bring_into_sight(&mut self, height: f64) {
        if !self.fitted {
            let reach = f64::from(self.body().height().abs() / 4.0 / self.scale);
            self.middle = self.middle.max(height - reach).min(height + reach);
        }
    }

    /// Limits scrolling so that the building stays in view.
    pub fn confine(&mut self, building: &Building, width: f32) {
        let (low, high) = extent(building);
        self.middle = self.middle.max(low).min(high);
        self.scroll = self.scroll.min(width - self.body().width()).max(0.0);
    }
}
