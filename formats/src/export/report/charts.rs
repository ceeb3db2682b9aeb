//! The report's charts of one run.

use glam::DVec2;
use hoistway_sim::building::{Building, Colour};
use hoistway_sim::traffic::{Clearance, GroupResult, Outcome};

use crate::export::drawings::sheet::{Anchor, FAINT, GREY, INK, Pen, Sheet, Text, series};
use crate::export::words::decimal;

pub(super) const WIDTH: f64 = 180.0;
const SIZE: DVec2 = DVec2::new(WIDTH, 56.0);
const PLOT_ORIGIN: DVec2 = DVec2::new(15.0, 45.0);
const PLOT_SIZE: DVec2 = DVec2::new(160.0, -41.0);
const LETTERS: f64 = 2.7;
/// More points than this across a chart could not be seen.
const RESOLUTION: usize = 600;
/// How much of a run the cars' paths are drawn for, in minutes.
const PATH_WINDOW: f64 = 10.0;

struct Chart {
    sheet: Sheet,
    low: DVec2,
    high: DVec2,
}

impl Chart {
    /// Draws the axes. With no `across` title the caller labels that axis.
    fn new(title: &str, across: Option<&str>, up: &str, low: DVec2, high: DVec2) -> Self {
        let (xs, ys) = (ticks(low.x, high.x, 10.0), ticks(low.y, high.y, 4.0));
        let (low, high) = (low.with_y(ys[0]), DVec2::new(high.x.max(low.x + 1e-6), ys[ys.len() - 1]));
        let mut chart = Self { sheet: Sheet::new(title, SIZE), low, high };
        for y in ys {
            let left = chart.place(low.x, y);
            chart.sheet.line(
                left,
                left + PLOT_SIZE.with_y(0.0),
                Pen::line(if y == low.y { INK } else { FAINT }, 0.15),
            );
            chart
                .sheet
                .text(Text::new(decimal(y, 2), left - DVec2::X * 1.5, LETTERS, Anchor::End).coloured(GREY));
        }
        if across.is_some() {
            xs.into_iter()
                .filter(|x| (low.x..=high.x).contains(x))
                .for_each(|x| chart.tick(x, decimal(x, 2)));
        }
        let middle = PLOT_ORIGIN + PLOT_SIZE / 2.0;
        chart.sheet.text(
            Text::new(across.unwrap_or("Floor"), (middle.x, SIZE.y - 2.5), LETTERS, Anchor::Middle)
                .coloured(GREY),
        );
        chart.sheet.text(Text::new(up, (2.0, middle.y), LETTERS, Anchor::Middle).coloured(GREY).upwards());
        chart
    }

    fn place(&self, x: f64, y: f64) -> DVec2 {
        PLOT_ORIGIN + (DVec2::new(x, y) - self.low) / (self.high - self.low) * PLOT_SIZE
    }

    fn tick(&mut self, x: f64, label: String) {
        let at = self.place(x, self.low.y) + DVec2::Y * 3.0;
        self.sheet.text(Text::new(label, at, LETTERS, Anchor::Middle).coloured(GREY).within(14.0));
    }

    fn bar(&mut self, from: f64, to: f64, height: f64) {
        let gap = (to - from) * 0.07;
        let (foot, head) = (self.place(from + gap, 0.0), self.place(to - gap, height));
        self.sheet.rectangle(foot, head, Pen::solid(series(0)));
    }

    fn curve(&mut self, points: impl Iterator<Item = (f64, f64)>, colour: Colour) {
        let points = points.map(|(x, y)| self.place(x, y)).collect();
        self.sheet.path(vec![points], Pen::line(colour, 0.3));
    }
}

/// About this many round numbers, from at or below `low` to at or above `high`. At least two.
fn ticks(low: f64, high: f64, count: f64) -> Vec<f64> {
    let rough = (high - low).max(1.0) / count;
    let power = 10_f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|step| *step >= rough)
        .unwrap_or(10.0 * power);
    let first = (low / step).floor() as i64;
    (first..=((high / step).ceil() as i64).max(first + 1)).map(|index| index as f64 * step).collect()
}

pub(super) fn waits(outcome: &Outcome) -> Sheet {
    let waits: Vec<_> = outcome.trips.iter().filter_map(|trip| trip.wait).collect();
    let edges = ticks(0.0, waits.iter().fold(0.0, |longest, wait| wait.0.max(longest)), 30.0);
    let mut shares = vec![0.0; edges.len() - 1];
    for wait in &waits {
        shares[((wait.0 / edges[1]) as usize).min(edges.len() - 2)] += 100.0 / waits.len() as f64;
    }
    let high = DVec2::new(edges[edges.len() - 1], shares.iter().copied().fold(0.0, f64::max));
    let mut chart =
        Chart::new("How long people waited", Some("Wait (s)"), "Share of riders (%)", DVec2::ZERO, high);
    edges.windows(2).zip(shares).for_each(|(edges, share)| chart.bar(edges[0], edges[1], share));
    chart.sheet
}

pub(super) fn queue(outcome: &Outcome) -> Sheet {
    let minutes = outcome.summary.duration.0.max(1.0) / 60.0;
    let (mut peaks, mut changes, mut waiting) = (vec![0; RESOLUTION], outcome.queue.iter().peekable(), 0);
    let end_of = |slot: usize| minutes * (slot + 1) as f64 / RESOLUTION as f64;
    for (slot, peak) in peaks.iter_mut().enumerate() {
        *peak = waiting;
        while let Some(&(_, people)) = changes.next_if(|(time, _)| time.0 / 60.0 <= end_of(slot)) {
            (waiting, *peak) = (people, people.max(*peak));
        }
    }
    let high = DVec2::new(minutes, peaks.iter().copied().max().unwrap_or(0).into());
    let mut chart =
        Chart::new("People waiting at all landings", Some("Time (min)"), "People", DVec2::ZERO, high);
    chart.curve(peaks.iter().enumerate().map(|(slot, &people)| (end_of(slot), people.into())), series(0));
    chart.sheet
}

pub(super) fn clearance(clearance: &Clearance) -> Sheet {
    let high = DVec2::new(clearance.clear_time.0.max(1.0) / 60.0, clearance.people as f64);
    let mut chart = Chart::new("People out of the building", Some("Time (min)"), "People", DVec2::ZERO, high);
    chart.curve(clearance.curve.iter().map(|&(time, people)| (time.0 / 60.0, people as f64)), series(0));
    chart.sheet
}

pub(super) fn floors(building: &Building, outcome: &Outcome) -> Sheet {
    let stack = &building.floors;
    let high = DVec2::new(
        stack.len() as f64,
        outcome.floors.iter().fold(0.0, |longest, floor| floor.wait.mean.0.max(longest)),
    );
    let mut chart = Chart::new("Mean wait at each floor", None, "Wait (s)", DVec2::ZERO, high);
    for (index, result) in
        outcome.floors.iter().filter_map(|result| Some((stack.index(result.floor)? as f64, result)))
    {
        chart.bar(index, index + 1.0, result.wait.mean.0);
    }
    for (index, floor) in stack.all().iter().enumerate().step_by(stack.len().div_ceil(22).max(1)) {
        chart.tick(index as f64 + 0.5, stack.label(floor));
    }
    chart.sheet
}

/// The heights of one group's cars around the time of the longest queue.
pub(super) fn paths(outcome: &Outcome, group: &GroupResult) -> Sheet {
    let busiest =
        outcome.queue.iter().max_by_key(|(_, people)| *people).map_or(0.0, |(time, _)| time.0 / 60.0);
    let start =
        (busiest - PATH_WINDOW / 2.0).min(outcome.summary.duration.0 / 60.0 - PATH_WINDOW).max(0.0).floor();
    let end = start + PATH_WINDOW;
    let cars = || outcome.cars.iter().filter(|car| group.cars.contains(&car.car) && !car.path.is_empty());
    let heights = cars().flat_map(|car| &car.path).map(|(_, height)| height.0);
    let (lowest, highest) =
        (heights.clone().reduce(f64::min).unwrap_or(0.0), heights.reduce(f64::max).unwrap_or(0.0));
    let title = format!("Where the cars of {} were", group.name);
    let mut chart = Chart::new(
        &title,
        Some("Time (min)"),
        "Height (m)",
        DVec2::new(start, lowest),
        DVec2::new(end, highest),
    );
    for (index, car) in cars().enumerate() {
        let path: Vec<_> = car.path.iter().map(|(time, height)| (time.0 / 60.0, height.0)).collect();
        let at = |minute: f64| {
            let next = path.partition_point(|point| point.0 <= minute);
            let (before, after) = (path[next.saturating_sub(1)], path[next.min(path.len() - 1)]);
            let share = if after.0 > before.0 { (minute - before.0) / (after.0 - before.0) } else { 0.0 };
            (minute, before.1 + (after.1 - before.1) * share)
        };
        let inside = path.iter().copied().filter(|point| (start..end).contains(&point.0));
        chart.curve([at(start)].into_iter().chain(inside).chain([at(end)]), series(index));
    }
    chart.sheet
}
