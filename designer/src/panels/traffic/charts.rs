//! The Traffic panel's charts. The pinned design, if there is one, is drawn in grey behind.

use egui::{Color32, RichText, Ui};
use egui_plot::{
    Bar, BarChart, GridInput, GridMark, HoverPosition, Line, Plot, PlotPoint, VLine, uniform_grid_spacer,
};
use hoistway_sim::building::{Object, Pattern};
use hoistway_sim::traffic::{CarResult, Clearance, Outcome, Trip};
use hoistway_sim::units::{Metres, Seconds};

use super::figures::Results;
use crate::editor::Editor;
use crate::measure::number;
use crate::play::Setup;
use crate::theme::Theme;
use crate::tools::selected_cars;
use crate::widgets::short_name;

/// The most points that the queue is drawn with.
const QUEUE_POINTS: f64 = 600.0;
/// The most cars whose paths are drawn, unless some are selected.
const PATHS: usize = 12;
/// How many seconds of paths are shown at first. More would blur together.
const PATH_WINDOW: f64 = 600.0;

/// Places a few round grid values, all labelled. egui_plot's own fade out in a short panel.
fn round_values(input: GridInput) -> Vec<GridMark> {
    let least = (input.base_step_size * 2.5).max(1e-3);
    let decade = 10_f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|first| first * decade)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * decade);
    let values = (0..100).map(|index| f64::from(index) * step).take_while(|&value| value <= input.bounds.1);
    values.map(|value| GridMark { value, step_size: step * 4.0 }).collect()
}

fn chart<'a>(ui: &mut Ui, title: &str) -> Plot<'a> {
    ui.label(RichText::new(title).small().weak());
    let plot = Plot::new(title)
        .show_background(false)
        .grid_color(Theme::of(ui).ghost)
        .min_size(egui::vec2(40.0, 40.0));
    plot.y_grid_spacer(round_values)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .y_axis_min_width(28.0)
}

fn for_bars(plot: Plot<'_>) -> Plot<'_> {
    plot.include_y(0.0).show_grid([false, true]).show_crosshair(false).label_formatter(|_| None)
}

/// Gives a chart the run's clock along the bottom, to be dragged and zoomed.
fn over_time<'a>(
    plot: Plot<'a>,
    setup: &'a Setup,
    describe: impl Fn(&str, PlotPoint) -> String + 'a,
) -> Plot<'a> {
    let steps = |input: GridInput| {
        let nice = [1.0, 5.0, 15.0, 60.0, 300.0, 900.0, 3600.0, 10_800.0, 43_200.0, 86_400.0];
        let first = nice
            .iter()
            .position(|&step| step >= input.base_step_size)
            .unwrap_or(nice.len())
            .min(nice.len() - 3);
        [nice[first], nice[first + 1], nice[first + 2]]
    };
    plot.allow_drag([true, false])
        .allow_zoom([true, false])
        .x_grid_spacer(uniform_grid_spacer(steps))
        .x_axis_formatter(|mark, _| if mark.value < 0.0 { String::new() } else { setup.clock(mark.value) })
        .label_formatter(move |hover| match *hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => {
                Some(format!("{}\n{}", setup.clock(position.x), describe(plot_name, position)))
            }
            HoverPosition::Elsewhere { .. } => None,
        })
}

fn bars(bars: Vec<Bar>, colour: Color32) -> BarChart {
    let bars = bars.into_iter().map(|bar| bar.fill(colour).stroke((0.0, colour))).collect();
    BarChart::new("", bars).element_formatter(Box::new(|bar, _| bar.name.clone()))
}

/// Histograms of the wait and of the time to destination.
pub(super) fn times(ui: &mut Ui, results: &Results) {
    let theme = Theme::of(ui);
    let histogram = |ui: &mut Ui, title, time: fn(&Trip) -> Option<Seconds>, colour| {
        let samples = |runs: &[Outcome]| {
            runs.iter().flat_map(|run| &run.trips).filter_map(time).map(|time| time.0).collect::<Vec<_>>()
        };
        let (own, pinned) = (samples(results.runs), results.pinned.map(samples).unwrap_or_default());
        let longest = own.iter().chain(&pinned).copied().fold(30.0, f64::max);
        let step = [2.0, 5.0, 10.0, 20.0, 30.0, 60.0]
            .into_iter()
            .find(|step| longest / step <= 40.0)
            .unwrap_or((longest / 2400.0).ceil() * 60.0);
        let binned = |samples: &[f64], width: f64, whose: &str| {
            let mut counts = vec![0_u32; (longest / step) as usize + 1];
            samples.iter().for_each(|time| counts[(time / step) as usize] += 1);
            let bins = (0..).map(|index| f64::from(index) * step).zip(counts).filter(|bin| bin.1 > 0);
            let bar = |(from, count): (f64, u32)| {
                let share = 100.0 * f64::from(count) / samples.len() as f64;
                Bar::new(from + step / 2.0, share)
                    .width(step * width)
                    .name(format!("{whose}{from} to {} s: {share:.1}%", from + step))
            };
            bins.map(bar).collect()
        };
        let plot = for_bars(chart(ui, title)).include_x(0.0).include_x(longest);
        let plot = plot
            .x_axis_formatter(|mark, _| format!("{} s", mark.value))
            .y_axis_formatter(|mark, _| format!("{}%", number(mark.value, 1)));
        plot.show(ui, |plot| {
            plot.bar_chart(bars(binned(&pinned, 0.95, "Pinned, "), theme.ghost));
            plot.bar_chart(bars(binned(&own, if pinned.is_empty() { 0.85 } else { 0.55 }, ""), colour));
        });
    };
    ui.columns_const(|[left, right]| {
        histogram(left, "Wait, share of riders", |trip| trip.wait, theme.series(0));
        histogram(
            right,
            "Time to destination, share of riders",
            |trip| trip.time_to_destination,
            theme.series(2),
        );
    });
}

pub(super) fn queues(ui: &mut Ui, results: &Results) {
    let theme = Theme::of(ui);
    let line = |name: &str, run: &Outcome| {
        let slice = (run.summary.duration.0 / QUEUE_POINTS).max(1.0);
        let mut points = vec![[0.0, 0.0]];
        for changes in run.queue.chunk_by(|a, b| (a.0.0 / slice).floor() == (b.0.0 / slice).floor()) {
            let ((from, _), (until, left)) = (changes[0], changes[changes.len() - 1]);
            let (before, peak) =
                (points[points.len() - 1][1], changes.iter().map(|change| change.1).max().unwrap_or(0));
            points.extend([[from.0, before], [from.0, f64::from(peak)], [until.0, f64::from(left)]]);
        }
        points.push([run.summary.duration.0, points[points.len() - 1][1]]);
        Line::new(name, points).allow_band(false)
    };
    let title = if results.runs.len() > 1 {
        "People waiting at all landings, in the first run"
    } else {
        "People waiting at all landings"
    };
    let plot = over_time(chart(ui, title), results.setup, |name, at| format!("{name}{:.0} waiting", at.y));
    plot.include_y(0.0).include_y(5.0).include_x(results.setup.arrivals_end()).show(ui, |plot| {
        if let Some(pinned) = results.pinned {
            plot.line(line("Pinned: ", &pinned[0]).color(theme.text_weak));
        }
        plot.line(line("", &results.runs[0]).color(theme.series(0)).fill(0.0).fill_alpha(0.15));
    });
}

/// The people who are out of the building against time, with the play head if it is being watched.
pub(super) fn clearance(ui: &mut Ui, clearance: &Clearance, setup: &Setup, now: Option<Seconds>) {
    let (theme, elapsed) = (Theme::of(ui), Setup { pattern: Pattern::Morning, ..setup.clone() });
    let plot =
        over_time(chart(ui, "People out of the building"), &elapsed, |_, at| format!("{:.0} out", at.y));
    plot.include_y(0.0).include_y(clearance.people as f64).include_x(0.0).show(ui, |plot| {
        let points: Vec<_> = clearance.curve.iter().map(|&(time, people)| [time.0, people as f64]).collect();
        plot.line(Line::new("", points).allow_band(false).color(theme.series(2)).fill(0.0).fill_alpha(0.15));
        if let Some(now) = now {
            plot.vline(VLine::new("", now.0).color(theme.text_weak));
        }
    });
}

/// The heights of the selected cars, or else of the first few, against time.
pub(super) fn paths(ui: &mut Ui, editor: &Editor, results: &Results) {
    let (theme, building, run) = (editor.theme(), editor.committed(), &results.runs[0]);
    let selected = selected_cars(editor);
    let mut cars: Vec<_> =
        run.cars.iter().enumerate().filter(|(_, car)| selected.contains(&car.car)).collect();
    let mut title = "Paths of the selected cars".to_owned();
    if cars.is_empty() {
        cars = run.cars.iter().enumerate().take(PATHS).collect();
        title = if run.cars.len() > PATHS {
            format!("Paths of the first {PATHS} cars; select others to see them")
        } else {
            "Paths of the cars".into()
        };
    }
    let floors = &building.floors;
    let floor_at = |height: f64| floors.label(floors.floor_at(Metres(height + 0.5)));
    let landings = |input: GridInput| {
        let storey = floors.datums(floors.lowest()).next_floor.0.max(1.0);
        let every = (input.base_step_size * 3.0 / storey).ceil().max(1.0) as i32;
        let marked = floors.iter().filter(|(floor, _)| floor.0 % every == 0);
        marked
            .map(|(floor, _)| GridMark {
                value: floors.elevation(floor).0,
                step_size: storey * f64::from(every) * 4.0,
            })
            .collect()
    };
    let plot =
        over_time(chart(ui, &title), results.setup, |name, at| format!("{name} at floor {}", floor_at(at.y)));
    let plot = plot.y_grid_spacer(landings).y_axis_formatter(|mark, _| floor_at(mark.value));
    plot.include_y(floors.elevation(floors.highest()).0).default_x_bounds(0.0, PATH_WINDOW).show(
        ui,
        |plot| {
            if let Some(now) = results.now {
                plot.set_plot_bounds_x((now - PATH_WINDOW).max(0.0)..=now.max(PATH_WINDOW));
            }
            let (from, until) = (plot.plot_bounds().min()[0], plot.plot_bounds().max()[0].max(PATH_WINDOW));
            for (index, car) in cars {
                let first = car.path.partition_point(|point| point.0.0 < from).saturating_sub(2);
                let last = (car.path.partition_point(|point| point.0.0 < until) + 2).min(car.path.len());
                let points: Vec<_> =
                    car.path[first.min(last)..last].iter().map(|(time, height)| [time.0, height.0]).collect();
                plot.line(
                    Line::new(building.name_of(Object::Car(car.car)), points)
                        .allow_band(false)
                        .color(theme.series(index)),
                );
            }
        },
    );
}

/// Each car's load and energy.
pub(super) fn loads(ui: &mut Ui, editor: &Editor, results: &Results) {
    let (theme, cars) = (editor.theme(), &results.runs[0].cars);
    let name = |index: usize| {
        cars.get(index).map(|car| editor.committed().name_of(Object::Car(car.car))).unwrap_or_default()
    };
    let each_car = |figure: fn(&CarResult) -> f64, what: &str, width: f64| {
        let bar = |index: usize| {
            let mean = results.runs.iter().map(|run| figure(&run.cars[index])).sum::<f64>()
                / results.runs.len() as f64;
            Bar::new(index as f64, mean).width(width).name(format!("{}: {mean:.0}{what}", name(index)))
        };
        (0..cars.len()).map(bar).collect()
    };
    let by_car = |ui: &mut Ui, title| {
        let label = move |mark: GridMark, _: &_| {
            let name = if mark.value < 0.0 { String::new() } else { name(mark.value as usize) };
            short_name(&name).to_owned()
        };
        let every = |input: GridInput| {
            let step = (input.base_step_size * 3.0).ceil().max(1.0);
            (0..cars.len())
                .step_by(step as usize)
                .map(|index| GridMark { value: index as f64, step_size: step * 4.0 })
                .collect()
        };
        for_bars(chart(ui, title)).x_grid_spacer(every).x_axis_formatter(label)
    };
    ui.columns_const(|[left, right]| {
        let plot = by_car(left, "Mean and peak load of each car").include_y(100.0);
        plot.y_axis_formatter(|mark, _| format!("{}%", mark.value)).show(left, |plot| {
            let peaks = each_car(
                |car| 100.0 * f64::from(car.peak_load) / f64::from(car.capacity.max(1)),
                "% full at most",
                0.8,
            );
            plot.bar_chart(bars(peaks, theme.accent_soft));
            plot.bar_chart(bars(
                each_car(
                    |car| 100.0 * car.mean_load / f64::from(car.capacity.max(1)),
                    "% full on average",
                    0.5,
                ),
                theme.accent,
            ));
        });
        by_car(right, "Energy of each car, kWh a day").show(right, |plot| {
            plot.bar_chart(bars(each_car(|car| car.energy_per_day_kwh, " kWh a day", 0.8), theme.series(1)));
        });
    });
}
