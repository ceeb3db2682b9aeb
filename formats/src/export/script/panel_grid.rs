//! Finds the rows and columns that a panel's buttons lie in.

use glam::DVec2;

/// A button this near the middle of a cell is in it, in metres.
const NEAR: f64 = 0.0002;
const MOST_CELLS: u32 = 60;

/// A button's middle, from that of its plate with Y up, and its size, in metres.
pub(super) type Rectangle = (DVec2, DVec2);

/// The simulator's panel: cells with one gap between them and round the edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Grid {
    /// From the middle of the plate.
    pub middle: DVec2,
    /// Columns and rows.
    pub cells: DVec2,
    pub button: DVec2,
    /// In buttons.
    pub gap: DVec2,
}

/// A grid's columns or its rows.
#[derive(Clone, Copy)]
struct Axis {
    middle: f64,
    cells: f64,
    button: f64,
    pitch: f64,
}

impl Axis {
    /// The nearest cell, counted from 1, and how far it is from there to the place.
    fn locate(self, place: f64) -> (f64, f64) {
        let first = self.middle - self.pitch * (self.cells - 1.0) / 2.0;
        // Noise must not decide for a place halfway between two.
        let index = ((place - first + NEAR) / self.pitch).round().min(self.cells - 1.0).max(0.0);
        (index + 1.0, place - first - index * self.pitch)
    }

    fn hits(self, places: &[f64]) -> usize {
        places.iter().filter(|place| self.locate(**place).1.abs() < NEAR).count()
    }

    /// The fewest cells that fill a plate and hold the most places.
    fn filling(plate: f64, button: f64, places: &[f64]) -> Self {
        let with = |cells: f64| Self { middle: 0.0, cells, button, pitch: (plate + button) / (cells + 1.0) };
        let fitting = (1..=MOST_CELLS).map(f64::from).filter(|cells| cells * button < plate + NEAR);
        let used = |axis: &Self| {
            let mut cells: Vec<_> = places.iter().map(|place| axis.locate(*place).0 as u32).collect();
            cells.sort_unstable();
            cells.dedup();
            cells.len()
        };
        let best = fitting.map(with).rev().max_by_key(|axis| (axis.hits(places), used(axis)));
        best.unwrap_or(with(1.0))
    }

    /// Cells from the first place to the last, with the spacing that holds the most.
    fn spanning(button: f64, places: &[f64]) -> Self {
        let mut sorted = places.to_vec();
        sorted.sort_by(f64::total_cmp);
        let (low, high) = (sorted[0], sorted[sorted.len() - 1]);
        let lone = Self { middle: low, cells: 1.0, button, pitch: button };
        let neighbours = sorted.windows(2).filter(|pair| pair[1] - pair[0] > button - NEAR);
        let candidates = neighbours.take(MOST_CELLS as usize).map(|pair| {
            let pitch = pair[1] - pair[0];
            let [before, after] = [pair[0] - low, high - pair[0]].map(|far| ((far + NEAR) / pitch).round());
            Self {
                middle: pair[0] + (after - before) * pitch / 2.0,
                cells: before + after + 1.0,
                button,
                pitch,
            }
        });
        let best =
            |best: Self, other: Self| if other.hits(places) > best.hits(places) { other } else { best };
        candidates.filter(|axis| axis.cells <= f64::from(MOST_CELLS)).fold(lone, best)
    }
}

impl Grid {
    /// The grid that is as large as the plate. There must be a button.
    pub fn filling(plate: DVec2, buttons: &[Rectangle]) -> Self {
        Self::fitted(buttons, |axis, button, places| Axis::filling(plate[axis], button, places))
    }

    /// The grid that suits the buttons, whatever its size. There must be one.
    pub fn spanning(buttons: &[Rectangle]) -> Self {
        Self::fitted(buttons, |_, button, places| Axis::spanning(button, places))
    }

    fn fitted(buttons: &[Rectangle], fit: impl Fn(usize, f64, &[f64]) -> Axis) -> Self {
        let like = |size: DVec2| buttons.iter().filter(move |(_, other)| other.abs_diff_eq(size, NEAR));
        let sizes = buttons.iter().take(256).map(|(_, size)| *size);
        let usual = sizes.max_by_key(|size| (like(*size).count(), -(size.element_sum() / NEAR) as i64));
        let usual = usual.unwrap_or_default();
        let [across, up] = [0, 1].map(|axis| {
            let places: Vec<_> = like(usual).map(|(middle, _)| middle[axis]).collect();
            fit(axis, usual[axis].max(0.001), &places)
        });
        let both = |field: fn(Axis) -> f64| DVec2::new(field(across), field(up));
        Self {
            middle: both(|axis| axis.middle),
            cells: both(|axis| axis.cells),
            button: both(|axis| axis.button),
            gap: both(|axis| axis.pitch / axis.button - 1.0),
        }
    }

    /// The column and row, counted from 1 at the top left, and the nudge from there in buttons.
    pub fn locate(&self, middle: DVec2) -> (DVec2, DVec2) {
        let [(column, right), (row, up)] = [0, 1].map(|axis| {
            let (button, cells) = (self.button[axis], self.cells[axis]);
            Axis { middle: self.middle[axis], cells, button, pitch: button * (1.0 + self.gap[axis]) }
                .locate(middle[axis])
        });
        let nudge = DVec2::new(right, up).map(|off| if off.abs() < NEAR { 0.0 } else { off });
        (DVec2::new(column, self.cells.y + 1.0 - row), nudge / self.button)
    }

    /// How many of the buttons need no nudge.
    pub fn hits(&self, buttons: &[Rectangle]) -> usize {
        buttons.iter().filter(|(middle, _)| self.locate(*middle).1 == DVec2::ZERO).count()
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    /// Three columns and four rows of 40 mm buttons, 20 mm apart.
    fn buttons(shift: DVec2) -> Vec<Rectangle> {
        let place = |index: i32| dvec2(f64::from(index % 3) - 1.0, f64::from(index / 3) - 1.5) * 0.06;
        (0..12).map(|index| (place(index) + shift, DVec2::splat(0.04))).collect()
    }

    #[test]
    fn a_panel_that_a_script_made_gets_its_own_grid_back() {
        let grid = Grid::filling(dvec2(0.2, 0.38), &buttons(DVec2::ZERO));
        assert_eq!(grid.cells, dvec2(3.0, 6.0));
        assert!(grid.gap.abs_diff_eq(DVec2::splat(0.5), 1e-9));
        assert_eq!(grid.locate(dvec2(-0.06, 0.09)), (dvec2(1.0, 2.0), DVec2::ZERO));
    }

    #[test]
    fn buttons_that_do_not_suit_their_plate_get_a_grid_of_their_own() {
        let buttons = buttons(dvec2(0.0, 0.123));
        let grid = Grid::spanning(&buttons);
        assert_eq!((grid.cells, grid.hits(&buttons)), (dvec2(3.0, 4.0), 12));
        assert!(grid.middle.abs_diff_eq(dvec2(0.0, 0.123), 1e-9));
    }
}
