//! The headline figures, with their confidence intervals and their change since the pinned result.

use egui::{Color32, RichText, Ui};
use hoistway_sim::analysis::Preset;
use hoistway_sim::traffic::{Estimate, Outcome, Summary};

use crate::editor::Editor;
use crate::measure::counted;
use crate::play::{Play, Setup, Study};
use crate::theme::Theme;
use crate::widgets::{self, Icon};

/// What the panel shows: one run so far, or several whole ones.
pub(super) struct Results<'a> {
    /// Never empty.
    pub runs: &'a [Outcome],
    /// The same passengers in the pinned design, run for run.
    pub pinned: Option<&'a [Outcome]>,
    pub same_passengers: bool,
    pub setup: &'a Setup,
    /// The time of the run that is on.
    pub now: Option<f64>,
}

impl<'a> Results<'a> {
    pub fn live(outcome: &'a Outcome, play: &'a Play) -> Self {
        let now = play.instant().map(|instant| instant.time.0);
        Self {
            runs: std::slice::from_ref(outcome),
            pinned: None,
            same_passengers: false,
            setup: play.setup(),
            now,
        }
    }

    pub fn of(study: &'a Study) -> Self {
        let pinned = study.baseline.as_ref().map(|pinned| &pinned.outcomes[..]);
        Self {
            runs: &study.outcomes,
            pinned,
            same_passengers: study.has_pinned_passengers(),
            setup: &study.setup,
            now: None,
        }
    }
}

/// Whether at least half of some runs were saturated.
pub(super) fn mostly(runs: &[Outcome], saturated: impl Fn(&Outcome) -> bool) -> bool {
    runs.iter().filter(|run| saturated(run)).count() * 2 >= runs.len()
}

/// `24.1 s ± 1.3`.
pub(super) fn quote(estimate: Estimate, decimals: usize, unit: &str) -> String {
    let margin = estimate.margin.map_or(String::new(), |margin| format!(" ± {margin:.decimals$}"));
    format!("{:.decimals$}{unit}{margin}", estimate.mean)
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Time,
    People,
    Energy,
}

impl Measure {
    fn unit(self) -> &'static str {
        match self {
            Self::Time => " s",
            Self::People => "",
            Self::Energy => " kWh",
        }
    }
}

struct Figure {
    caption: &'static str,
    help: &'static str,
    measure: Measure,
    of: fn(&Summary) -> f64,
}

const fn time(caption: &'static str, help: &'static str, of: fn(&Summary) -> f64) -> Figure {
    Figure { caption, help, measure: Measure::Time, of }
}

const FIGURES: [Figure; 8] = [
    time("Mean wait", "From joining the queue until the doors of the car boarded start to open", |run| {
        run.wait.mean.0
    }),
    time("90% within", "Nine in ten waited no longer than this", |run| run.wait.p90.0),
    time("Worst 5 min", "The highest mean wait in any five minutes", |run| run.wait.worst_five_minutes.0),
    time("To destination", "The mean wait and ride together", |run| run.time_to_destination.mean.0),
    time("90% within", "Nine in ten were at their floor within this", |run| run.time_to_destination.p90.0),
    time("Worst 5 min", "The highest mean time to destination in any five minutes", |run| {
        run.time_to_destination.worst_five_minutes.0
    }),
    Figure {
        caption: "People in 5 min",
        help: "Delivered while arrivals lasted",
        measure: Measure::People,
        of: |run| run.handling_capacity,
    },
    Figure {
        caption: "Energy a day",
        help: "Of all cars, running and standing",
        measure: Measure::Energy,
        of: |run| run.energy_per_day_kwh,
    },
];

impl Figure {
    fn tile(&self, ui: &mut Ui, results: &Results, width: f32) {
        let theme = Theme::of(ui);
        let (is_time, unit) = (self.measure == Measure::Time, self.measure.unit());
        let meaningless = |runs| is_time && mostly(runs, |run| run.summary.saturated);
        let measured: Vec<_> = results.runs.iter().filter(|run| self.is_measured_in(run)).collect();
        let (estimate, decimals) =
            (Estimate::of(measured.iter().map(|run| (self.of)(&run.summary))), usize::from(is_time));
        let tile = widgets::card(theme).inner_margin(egui::Margin::symmetric(6, 4)).show(ui, |ui| {
            ui.vertical(|ui| {
                ui.set_width(width - 14.0);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(self.caption).small().weak());
                if measured.is_empty() {
                    ui.label(RichText::new("–").size(16.0).weak());
                    ui.label(
                        RichText::new(if results.now.is_some() { "no riders yet" } else { "no riders" })
                            .small()
                            .weak(),
                    );
                    return;
                }
                let (value, note) =
                    match results.pinned {
                        _ if meaningless(results.runs) => (None, RichText::new("queues grow").weak()),
                        Some(pinned) if meaningless(pinned) => {
                            (Some(estimate), RichText::new("was saturated").color(theme.success))
                        }
                        Some(pinned) if !pinned.iter().any(|run| self.is_measured_in(run)) => {
                            (Some(estimate), RichText::new("had no riders").weak())
                        }
                        Some(pinned) => (Some(estimate), self.change(results.runs, pinned, decimals, theme)),
                        None => {
                            let margin = estimate.margin.map(|margin| format!("± {margin:.decimals$}{unit}"));
                            (
                                Some(estimate),
                                RichText::new(margin.unwrap_or(
                                    if results.now.is_some() { "so far" } else { "one run" }.into(),
                                ))
                                .weak(),
                            )
                        }
                    };
                let value =
                    value.map(|value| RichText::new(format!("{:.decimals$}{unit}", value.mean)).strong());
                ui.label(value.unwrap_or(RichText::new("Saturated").color(theme.warning)).size(16.0));
                ui.label(note.small());
            });
        });
        tile.response.on_hover_text(self.help);
    }

    /// A run that nobody rode in has no times.
    fn is_measured_in(&self, run: &Outcome) -> bool {
        self.measure != Measure::Time || run.summary.time_to_destination.count > 0
    }

    /// The change since the pinned result. It is coloured only if it exceeds its confidence margin.
    fn change(&self, runs: &[Outcome], pinned: &[Outcome], decimals: usize, theme: &Theme) -> RichText {
        let change = Estimate::of(
            runs.iter()
                .zip(pinned)
                .filter(|(now, then)| self.is_measured_in(now) && self.is_measured_in(then))
                .map(|(now, then)| (self.of)(&now.summary) - (self.of)(&then.summary)),
        );
        if change.mean.abs() * 10_f64.powi(decimals as i32) < 0.5 {
            return RichText::new("as pinned").weak();
        }
        let is_better = (change.mean > 0.0) == (self.measure == Measure::People);
        let colour = match (change.mean.abs() > change.margin.unwrap_or(0.0), is_better) {
            (false, _) => theme.text_weak,
            (true, true) => theme.success,
            (true, false) => theme.error,
        };
        RichText::new(format!("{}{}", if change.mean > 0.0 { "+" } else { "" }, quote(change, decimals, "")))
            .color(colour)
    }
}

fn note(ui: &mut Ui, icon: Icon, colour: Color32, text: String) {
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        widgets::icon(ui, icon, colour);
        ui.add(egui::Label::new(text).wrap());
    });
}

pub(super) fn summary(ui: &mut Ui, editor: &mut Editor, play: &Play, results: &Results) {
    let (theme, building) = (editor.theme(), &editor.committed().clone());
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
    let across =
        [8, 3, 2].into_iter().find(|&count| ui.available_width() / count as f32 >= 90.0).unwrap_or(1);
    let width = ((ui.available_width() + 4.0) / across as f32 - 4.0).floor().min(160.0);
    for row in FIGURES.chunks(across) {
        ui.horizontal(|ui| row.iter().for_each(|figure| figure.tile(ui, results, width)));
    }
    ui.spacing_mut().interact_size.y = 16.0;
    let total =
        |count: fn(&Summary) -> usize| results.runs.iter().map(|run| count(&run.summary)).sum::<usize>();
    if total(|run| run.unreachable) > 0 {
        let text = format!(
            "{} of {} people had no route. The Problems panel says why.",
            total(|run| run.unreachable),
            total(|run| run.passengers)
        );
        note(ui, Icon::CircleX, theme.error, text);
    }
    if play.assessment().is_some_and(|found| !found.verdict.findings.is_empty()) {
        ui.label(RichText::new("The verdict, on the criteria's own traffic").small().weak());
    }
    if let Some(found) = play.assessment() {
        super::verdict::groups(ui, editor, &found.verdict);
    }
    let mut remarks = vec![format!(
        "{} delivered in {}: {} on foot alone, {} by more than one car.",
        total(|run| run.delivered),
        counted(results.runs.len(), "run"),
        total(|run| run.walked),
        total(|run| run.transferred)
    )];
    if results.runs.len() > 1 {
        remarks.push("Margins are 95% confidence intervals.".into());
    }
    if results.pinned.is_some() {
        let passengers = if results.same_passengers {
            "on the same passengers"
        } else {
            "whose floors and passengers differ"
        };
        remarks.push(format!("Changes are from the pinned design, {passengers}."));
    }
    remarks.extend(
        Preset::matching(building).map(|preset| format!("Criteria are based on {}.", preset.based_on)),
    );
    if building.settings.estimated {
        remarks.push("Populations and capacities are the import's estimates.".into());
    }
    let floors = &results.runs[0].summary.started_at_landing;
    if !floors.is_empty() {
        remarks.push(format!(
            "People start at the landing on floors {floors}, whose walkable space is not known."
        ));
    }
    ui.weak(remarks.join(" "));
}
