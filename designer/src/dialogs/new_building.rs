//! The New dialog: a working tower from a handful of numbers.

use egui::{Sense, Ui, vec2};
use hoistway_sim::building::Use;
use hoistway_sim::template::{MixedUseTower, Tower};

use crate::editor::Editor;
use crate::job::Job;
use crate::session::{Session, Source};
use crate::widgets::{self, NumberField, Sketch};

pub struct NewBuilding {
    tower: Tower,
    /// In place of `tower`, while the use is mixed.
    mixed: Option<MixedUseTower>,
    sketched_mixed: Option<MixedUseTower>,
    /// The tower that `sketch` shows, or is about to.
    sketched: Option<Tower>,
    sketching: Option<Job<Option<Sketch>>>,
    sketch: Option<Sketch>,
}

impl NewBuilding {
    pub(super) fn new(usage: Use) -> Self {
        Self {
            tower: typical_tower(usage),
            mixed: None,
            sketched_mixed: None,
            sketched: None,
            sketching: None,
            sketch: None,
        }
    }

    /// Returns whether the dialog has closed.
    pub(super) fn show(&mut self, session: &mut Session, editor: &mut Editor) -> bool {
        if self.sketched.as_ref() != Some(&self.tower) || self.sketched_mixed != self.mixed {
            let tower = self.sketched.insert(self.tower.clone()).clone();
            self.sketched_mixed.clone_from(&self.mixed);
            let mixed = self.mixed.clone();
            let build = move || mixed.map_or_else(|| tower.build(), |mixed| mixed.build());
            self.sketching = Some(editor.workers.spawn(move |_| build().ok().as_ref().map(Sketch::of)));
        }
        if let Some(sketch) = Job::finish(&mut self.sketching) {
            self.sketch = sketch.ok().flatten();
        }
        widgets::dialog(&editor.ctx().clone(), "New building", 620.0, |ui| {
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(
                    vec2(370.0, 0.0),
                    egui::Layout::top_down(egui::Align::Min),
                    |ui| {
                        ui.set_width(370.0);
                        self.form(ui, editor);
                    },
                );
                ui.add_space(10.0);
                let (rect, _) = ui
                    .allocate_exact_size(vec2(ui.available_width(), ui.min_rect().height()), Sense::hover());
                ui.painter().rect_filled(rect, 8, editor.theme().canvas);
                self.sketch
                    .iter()
                    .for_each(|sketch| sketch.paint(ui.painter(), rect.shrink(16.0), editor.theme()));
            });
            widgets::dialog_buttons(ui, |ui| {
                let create = widgets::default_button(ui, "Create");
                let cancel = ui.button("Cancel").clicked();
                let empty = ui.button("Start empty instead").clicked();
                if create || empty {
                    session.open(
                        if empty {
                            Source::Blank
                        } else {
                            self.mixed
                                .clone()
                                .map_or_else(|| Source::Tower(self.tower.clone()), Source::MixedUse)
                        },
                        editor,
                    );
                }
                if create || cancel || empty {
                    ui.close();
                }
            });
        })
    }

    fn form(&mut self, ui: &mut Ui, editor: &Editor) {
        let (tower, before) = (&mut self.tower, self.sketched.as_ref());
        let uses: Vec<_> =
            Tower::USES.iter().map(|&usage| (Some(usage), usage.label())).chain([(None, "Mixed")]).collect();
        let mut chosen = self.mixed.is_none().then_some(tower.usage);
        ui.horizontal(|ui| widgets::segmented(ui, &mut chosen, &uses));
        let Some(usage) = chosen else { return mixed_form(ui, self.mixed.get_or_insert_default()) };
        (tower.usage, self.mixed) = (usage, None);
        if let Some(name) = widgets::row(ui, "Name", |ui| widgets::text_field(ui, "Name", Some(&tower.name)))
        {
            tower.name = name;
        }
        widgets::section(ui, "Floors");
        count(ui, "Number of floors", &mut tower.floors, 2..=1000);
        widgets::row(ui, "Floor to floor", |ui| {
            ui.add(
                NumberField::length("Floor to floor", &mut tower.floor_height, editor.units)
                    .range(2.5..=100.0),
            )
        });
        count(ui, "People on each", &mut tower.people_per_floor, 0..=10_000);
        widgets::section(ui, "Elevators");
        count(ui, "Number of cars", &mut tower.cars, 1..=200);
        count(ui, "People in a car", &mut tower.capacity, 1..=100);
        widgets::row(ui, "Speed", |ui| {
            ui.add(NumberField::new("Speed", &mut tower.speed.0).unit("m/s").range(0.05..=100.0).step(0.5))
        });
        if let Some(before) = before {
            follow_typical(tower, before);
        }
    }
}

fn mixed_form(ui: &mut Ui, tower: &mut MixedUseTower) {
    if let Some(name) = widgets::row(ui, "Name", |ui| widgets::text_field(ui, "Name", Some(&tower.name))) {
        tower.name = name;
    }
    widgets::section(ui, "Floors");
    count(ui, "Of flats", &mut tower.flat_floors, 1..=MixedUseTower::MOST_FLOORS);
    count(ui, "Of hotel rooms", &mut tower.hotel_floors, 1..=MixedUseTower::MOST_FLOORS);
    count(ui, "Of offices", &mut tower.office_floors, 1..=MixedUseTower::MOST_FLOORS);
    widgets::section(ui, "Elevators");
    ui.weak(
        "The tower stands on shops and a car park. Each use gets its own groups, sized by simulation, and a tall \
         tower has a sky lobby for the hotel and the flats.",
    );
    ui.add_space(40.0);
}

fn count(ui: &mut Ui, caption: &str, count: &mut u32, range: std::ops::RangeInclusive<u32>) {
    widgets::row(ui, caption, |ui| widgets::count_field(ui, caption, count, range));
}

/// What the dialog first offers for a use.
pub fn typical_tower(usage: Use) -> Tower {
    match usage {
        Use::Hotel => Tower::new(usage, 16, 3),
        Use::Residential => Tower::new(usage, 20, 2),
        _ => Tower::default(),
    }
}

/// Updates the fields that the user has not changed to the typical values for the new use and height.
fn follow_typical(tower: &mut Tower, before: &Tower) {
    let old = Tower::new(before.usage, before.floors, before.cars);
    let new = Tower::new(tower.usage, tower.floors, tower.cars);
    macro_rules! follow {
        ($($field:ident),*) => {$(
            if tower.$field == old.$field {
                tower.$field = new.$field;
            }
        )*};
    }
    follow!(name, floor_height, people_per_floor, capacity, speed);
}
