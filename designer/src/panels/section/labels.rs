//! Draws what stands round the Section: the floors' labels, their waits, and the names of the groups and cars.

use std::collections::BTreeMap;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Rangef, Rect, pos2, vec2};
use hoistway_sim::analysis::criteria;
use hoistway_sim::building::{FloorNumber, Object};
use hoistway_sim::traffic::Outcome;

use super::structure::{LINE_OF_TEXT, SectionPainter};
use super::view::{GUTTER, HEADER};
use crate::widgets::short_name;

/// Columns narrower than this get no name.
const NAMED_COLUMN: f32 = 17.0;
/// A name is left out if it would have to be cut to less than this width.
const SHORTEST_ELIDED: f32 = 44.0;

impl SectionPainter<'_> {
    /// Skips rows whose text would overlap the previous row's.
    fn legible<T>(rows: impl Iterator<Item = (T, Rangef)>) -> impl Iterator<Item = (T, Rangef)> {
        let mut last = f32::INFINITY;
        rows.filter(move |(_, row)| {
            let clear = (last - row.center()).abs() >= LINE_OF_TEXT;
            last = if clear { row.center() } else { last };
            clear
        })
    }

    /// The floors' labels and heights.
    pub fn gutter(&self) {
        let (floors, left) = (&self.building.floors, self.view.rect.left());
        for (floor, row) in Self::legible(self.view.floors(floors)) {
            let label: String = floors.label(floor).chars().take(4).collect();
            let ink = if floor == self.editor.floor() { self.theme.text_strong } else { self.theme.text };
            self.text(pos2(left + 6.0, row.center()), Align2::LEFT_CENTER, label, ink);
            if row.span() >= LINE_OF_TEXT {
                let height = self.editor.units.length(floors.datums(floor).next_floor);
                self.text(
                    pos2(left + GUTTER - 4.0, row.center()),
                    Align2::RIGHT_CENTER,
                    height,
                    self.theme.text_weak,
                );
            }
        }
    }

    /// Colours each floor by its mean wait: green up to 0.5 times the criterion, and red from 1.5 times.
    pub fn waits(&self, outcomes: &[Outcome]) {
        let mut totals: BTreeMap<FloorNumber, (f64, f64)> = BTreeMap::new();
        for result in outcomes.iter().flat_map(|outcome| &outcome.floors) {
            let ((waited, people), count) =
                (totals.entry(result.floor).or_default(), result.wait.count as f64);
            (*waited, *people) = (*waited + result.wait.mean.0 * count, *people + count);
        }
        let x = Rangef::new(self.view.body().right() + 4.0, self.view.rect.right());
        let limit = criteria(self.building).first().map_or(35.0, |criterion| criterion.wait.0);
        let rows = totals.iter().map(|(&floor, (waited, people))| {
            (waited / people.max(1.0), self.view.row(&self.building.floors, floor))
        });
        for (wait, row) in rows.clone() {
            let colour = self.theme.heat((wait / limit - 0.5) as f32);
            self.painter.rect_filled(Rect::from_x_y_ranges(x, row), 0, colour.gamma_multiply(0.25));
            self.painter.rect_filled(Rect::from_x_y_ranges(x.min..=x.min + 3.0, row), 0, colour);
        }
        for (wait, row) in Self::legible(rows) {
            self.text(
                pos2(x.max - 4.0, row.center()),
                Align2::RIGHT_CENTER,
                format!("{wait:.0} s"),
                self.theme.text,
            );
        }
    }

    /// The names of the groups, and under them of the cars.
    pub fn header(&self, has_waits: bool) {
        let (theme, rect) = (self.theme, self.view.rect);
        let strip = rect.with_max_y(rect.top() + HEADER);
        self.painter.rect_filled(strip, 0, theme.panel);
        self.painter.hline(strip.x_range(), strip.bottom(), (1.0, theme.border));
        let write = |x: Rangef, y: f32, text: &str, colour| {
            let x = self.view.across(x).intersection(self.view.body().x_range());
            let mut line =
                LayoutJob::simple_singleline(text.into(), FontId::proportional(LINE_OF_TEXT), colour);
            line.wrap = TextWrapping::truncate_at_width(x.span().max(0.0));
            let galley = self.painter.layout_job(line);
            if !galley.elided || x.span() >= SHORTEST_ELIDED {
                self.painter.galley(
                    pos2(x.center() - galley.size().x / 2.0, strip.top() + y),
                    galley,
                    colour,
                );
            }
        };
        for (index, bank) in self.columns.banks.iter().enumerate() {
            let span = self.view.across(bank.x).intersection(self.view.body().x_range());
            if span.span() > 0.0 {
                self.painter.hline(span, strip.bottom() - 1.0, (2.0, self.bank_colour(index)));
            }
            write(bank.x, 3.0, &self.building.name_of(bank.object), self.bank_colour(index));
        }
        for column in self.columns.cars.iter().filter(|column| column.x.span() >= NAMED_COLUMN) {
            write(
                column.x,
                18.0,
                short_name(&self.building.name_of(Object::Car(column.id))),
                theme.text_weak,
            );
        }
        for (x, _) in self.columns.stairs.iter().filter(|stair| stair.0.span() >= 26.0) {
            write(*x, 18.0, "Stair", theme.text_weak);
        }
        if has_waits {
            self.text(strip.right_top() + vec2(-4.0, 18.0), Align2::RIGHT_TOP, "Wait", theme.text_weak);
        }
    }
}
