//! The dialog that sets how the people of each use travel, and what their elevators are held to.

use egui::{Grid, Ui, vec2};
use hoistway_sim::analysis::{Preset, criteria_for, uses};
use hoistway_sim::building::{Building, Criterion, Method, Pattern, Settings, Use, UseTraffic};
use hoistway_sim::traffic::limits;
use hoistway_sim::units::{Seconds, tidy};

use crate::editor::Editor;
use crate::widgets::{self, Icon, NumberField};

/// Returns whether the dialog has closed. Each change is an undo step.
pub(super) fn dialog(editor: &mut Editor) -> bool {
    let (building, ctx) = (editor.committed().clone(), editor.ctx().clone());
    let (uses, memory) = (uses(&building), egui::Id::unique("criteria use"));
    let remembered = ctx.data(|data| data.get_temp::<Use>(memory));
    let (usage, people) = uses.iter().copied().find(|it| Some(it.0) == remembered).unwrap_or(uses[0]);
    let mut settings = Settings::clone(&building.settings);
    let mut traffic = settings.uses.get(&usage).cloned().unwrap_or_default();
    traffic.criteria = criteria_for(&building, usage).to_vec();
    let (before, mut chosen) = (traffic.clone(), usage);

    let close = widgets::dialog(&ctx, "Criteria", 700.0, |ui| {
        widgets::row(ui, "Use", |ui| {
            if uses.len() > 1 {
                let tabs: Vec<_> = uses.iter().map(|&(usage, _)| (usage, usage.label())).collect();
                widgets::segmented(ui, &mut chosen, &tabs);
            } else {
                ui.label(usage.label());
            }
            ui.weak(format!("{people:.0} people"));
        });
        ui.push_id(usage, |ui| {
            criteria(ui, &mut traffic.criteria);
            widgets::section(ui, "How they travel");
            travellers(ui, &mut traffic);
        });
        widgets::section(ui, "For every use");
        verdict_settings(ui, &mut settings);
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary_button(ui, "Done").clicked() {
                ui.close();
            }
        });
    });
    ctx.data_mut(|data| _ = data.insert_temp(memory, chosen));
    if traffic != before {
        store(&mut settings, usage, usage == uses[0].0, traffic);
    }
    if settings != *building.settings {
        editor.edit("Change criteria", |building: &mut Building| {
            *building.settings_mut() = settings;
            Ok(())
        });
    }
    close
}

/// Leaves out whatever is at its default, so that the file stays short and follows the presets.
fn store(settings: &mut Settings, usage: Use, is_lead: bool, mut traffic: UseTraffic) {
    if traffic.criteria == Preset::for_use(usage).criteria {
        traffic.criteria.clear();
    }
    if is_lead {
        settings.criteria =
            if usage == settings.usage { std::mem::take(&mut traffic.criteria) } else { Vec::new() };
    }
    settings.uses.insert(usage, traffic);
    settings.uses.retain(|_, traffic| *traffic != UseTraffic::default());
}

fn criteria(ui: &mut Ui, list: &mut Vec<Criterion>) {
    let preset = Preset::with_criteria(list);
    widgets::row(ui, "Preset", |ui| {
        let label = |preset: Option<Preset>| preset.map_or("Your own", |preset| preset.name);
        let options = Preset::ALL.iter().copied().map(Some);
        if let Some(Some(chosen)) = widgets::choose(ui, "Preset", Some(preset), options, label) {
            *list = chosen.criteria.to_vec();
        }
    });
    if let Some(preset) = preset {
        ui.weak(format!("Based on {}. Meeting these figures does not show compliance.", preset.based_on));
    }
    // One of each is enough, and a whole day has no steady demand to judge.
    let is_free =
        |&pattern: &Pattern| pattern != Pattern::Day && list.iter().all(|own| own.pattern != pattern);
    let free: Vec<_> = Pattern::ALL.iter().copied().filter(is_free).collect();
    Grid::new("criteria").spacing([10.0, 6.0]).show(ui, |ui| {
        for (heading, help) in [
            ("Traffic", "The time of day"),
            ("Demand", "The share of these people who set out in five minutes"),
            ("In, out, between floors", "The mix of their trips, in percent"),
            ("Mean wait", "For each group that they ride"),
            ("To destination", "The mean of their waits and rides, over all the cars of a trip"),
            ("Interval", "The calculated time between cars leaving the lobby, in an up-peak at this demand"),
        ] {
            ui.weak(heading).on_hover_text(help);
        }
        ui.end_row();
        let removable = list.len() > 1;
        list.retain_mut(|criterion| row(ui, criterion, &free, removable));
    });
    if let Some(&pattern) = free.first()
        && widgets::button(ui, Icon::Plus, "Add a criterion").clicked()
    {
        list.push(Criterion::new(pattern, 12.0, Seconds(30.0)));
    }
}

/// Returns whether to keep the criterion.
fn row(ui: &mut Ui, criterion: &mut Criterion, free: &[Pattern], removable: bool) -> bool {
    let pattern = criterion.pattern;
    let name = |what| format!("{pattern} {what}");
    ui.allocate_ui(vec2(105.0, ui.spacing().interact_size.y), |ui| {
        ui.set_min_width(105.0);
        let options = [pattern].into_iter().chain(free.iter().copied());
        if let Some(other) = widgets::choose(ui, &name("traffic"), Some(pattern), options, Pattern::label)
            && other != pattern
        {
            (criterion.pattern, criterion.mix) = (other, None);
        }
    });
    ui.add(
        NumberField::new(&name("demand"), &mut criterion.demand)
            .unit("%")
            .range(0.1..=100.0)
            .step(1.0)
            .width(60.0),
    );
    ui.horizontal(|ui| {
        let usual = criterion.pattern.mix();
        let Some(mut mix) = criterion.mix.or(usual) else { return };
        ui.spacing_mut().item_spacing.x = 3.0;
        for (part, value) in [
            ("incoming", &mut mix.incoming),
            ("outgoing", &mut mix.outgoing),
            ("interfloor", &mut mix.interfloor),
        ] {
            ui.add(NumberField::new(&name(part), value).range(0.0..=100.0).step(5.0).width(44.0));
        }
        if mix.incoming + mix.outgoing + mix.interfloor > 0.0 {
            criterion.mix = Some(mix).filter(|&mix| Some(mix) != usual);
        }
    });
    ui.add(seconds(&name("wait"), &mut criterion.wait.0));
    optional_limit(
        ui,
        [&name("time limit"), &name("time to destination")],
        &mut criterion.time_to_destination,
        110.0,
    );
    optional_limit(ui, [&name("interval limit"), &name("interval")], &mut criterion.interval, 30.0);
    let removed = removable
        && widgets::bare_icon_toggle(ui, Icon::Trash2, &name("removal"), None)
            .on_hover_text("Remove")
            .clicked();
    ui.end_row();
    !removed
}

fn seconds<'a>(name: &'a str, value: &'a mut f64) -> NumberField<'a> {
    NumberField::new(name, value).unit("s").range(1.0..=3600.0).step(1.0).width(60.0)
}

fn optional_limit(ui: &mut Ui, [switch, field]: [&str; 2], limit: &mut Option<Seconds>, usual: f64) {
    let (mut limited, mut most) = (limit.is_some(), limit.map_or(usual, |limit| limit.0));
    ui.horizontal(|ui| {
        // A grid would otherwise squeeze the field to the width of a short heading.
        ui.set_min_width(90.0);
        widgets::named(ui.add(egui::Checkbox::without_text(&mut limited)), switch);
        ui.add_enabled(limited, seconds(field, &mut most));
    });
    *limit = limited.then_some(Seconds(most));
}

fn travellers(ui: &mut Ui, traffic: &mut UseTraffic) {
    widgets::row(ui, "Party size", |ui| {
        let field = NumberField::new("Party size", &mut traffic.party_size);
        ui.add(field.range(1.0..=limits::PARTY_SIZE).step(0.1).width(60.0));
        ui.weak("people on average, who wait for a car with room for them all");
    });
    percent_row(ui, "With luggage", &mut traffic.luggage_share, "who take two places in a car");
    percent_row(
        ui,
        "In a wheelchair",
        &mut traffic.wheelchair_share,
        "who take four places, and no stairs or escalators",
    );
}

fn verdict_settings(ui: &mut Ui, settings: &mut Settings) {
    percent_row(
        ui,
        "Stair use",
        &mut settings.stair_share,
        "who walk one floor up or two down in the verdict",
    );
    widgets::row(ui, "Simulate for", |ui| {
        let methods: Vec<_> = Method::ALL.iter().map(|&method| (method, method.label())).collect();
        widgets::segmented(ui, &mut settings.method, &methods);
        ui.weak(match settings.method {
            Method::TwoHours => "without the first 15 and the last 5, after each edit",
            _ => "of each criterion, after each edit",
        });
    });
}

/// A share from 0 to 1, shown as a percentage.
pub(super) fn percent_row(ui: &mut Ui, caption: &str, share: &mut f64, note: &str) {
    let shown = tidy(*share * 100.0);
    let mut percent = shown;
    widgets::row(ui, caption, |ui| {
        ui.add(NumberField::new(caption, &mut percent).unit("%").range(0.0..=100.0).step(1.0).width(60.0));
        ui.weak(note);
    });
    if percent != shown {
        *share = tidy(percent / 100.0);
    }
}
