//! The limits and the task that the user sets for Suggest elevators.

use egui::Ui;
use hoistway_sim::analysis::{Preference, Resize, SizingOptions};
use hoistway_sim::building::{Building, Control, FloorSet, GroupId, Object, StandardCar};
use hoistway_sim::units::Kilograms;

use crate::widgets::{self, FloorNames};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    Building,
    Group,
    Zones,
    Shafts,
}

impl Task {
    const ALL: [Self; 4] = [Self::Building, Self::Group, Self::Zones, Self::Shafts];

    fn label(self) -> &'static str {
        match self {
            Self::Building => "Size the whole building",
            Self::Group => "Size one group",
            Self::Zones => "Rebalance zones",
            Self::Shafts => "Best cars for shafts",
        }
    }

    /// What applying a result does.
    pub fn effect(self) -> &'static str {
        match self {
            Self::Building => "Applying replaces the passenger cars and their shafts.",
            Self::Group => "Applying replaces this group's cars and shafts.",
            Self::Zones => "Applying moves stops and the tops of shafts. The cars stay.",
            Self::Shafts => "Applying replaces this group's cars. Its shafts stay.",
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct SizingForm {
    pub task: Task,
    pub groups: Vec<GroupId>,
    pub options: SizingOptions,
}

impl SizingForm {
    /// What to change, unless it is the whole building.
    pub fn part(&self) -> Option<Resize> {
        match self.task {
            Task::Building => None,
            Task::Group => self.groups.first().copied().map(Resize::Group),
            Task::Zones => Some(Resize::Zones(self.groups.clone())),
            Task::Shafts => self.groups.first().copied().map(Resize::Shafts),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, building: &Building) {
        let tasks =
            Task::ALL.into_iter().filter(|&task| task == Task::Building || !building.groups.is_empty());
        self.task = widgets::choose(ui, "Task", Some(self.task), tasks, Task::label).unwrap_or(self.task);
        let name = |group| building.name_of(Object::Group(group));
        match self.task {
            Task::Building => {}
            Task::Zones => return self.zones(ui, building),
            Task::Group | Task::Shafts => {
                let shown = self.groups.first().copied().or(building.groups.ids().next());
                let chosen = widgets::row(ui, "Group", |ui| {
                    widgets::choose(ui, "Group to size", shown, building.groups.ids(), name)
                });
                self.groups = chosen.or(shown).into_iter().collect();
            }
        }
        self.cars(ui);
        if self.task == Task::Building {
            self.features(ui, building);
        }
    }

    fn zones(&mut self, ui: &mut Ui, building: &Building) {
        widgets::section(ui, "Zones");
        widgets::scroll_beyond(380.0).show(ui, |ui| {
            for group in building.groups.ids() {
                let mut is_chosen = self.groups.contains(&group);
                if ui.checkbox(&mut is_chosen, building.name_of(Object::Group(group))).changed() {
                    self.groups.retain(|&other| other != group);
                    self.groups.extend(is_chosen.then_some(group));
                }
            }
        });
    }

    fn cars(&mut self, ui: &mut Ui) {
        let options = &mut self.options;
        widgets::section(ui, "Each group");
        let loads = StandardCar::ALL.iter().map(|size| size.load);
        optional(ui, "Least load", &mut options.least_load, "Usual for the use", loads, |load: Kilograms| {
            format!("{} kg", load.0)
        });
        widgets::row(ui, "Fewest cars", |ui| {
            widgets::count_field(ui, "Fewest cars", &mut options.least_cars, 1..=SizingOptions::MOST_CARS)
        });
        optional(
            ui,
            "Most cars",
            &mut options.most_cars,
            "Usual: 8 to 12",
            1..=SizingOptions::MOST_CARS,
            |cars| cars.to_string(),
        );
        let controls = [Control::Collective, Control::Eta, Control::Destination];
        let otherwise = if self.task == Task::Building { "Any" } else { "As it is" };
        optional(ui, "Dispatcher", &mut options.control, otherwise, controls, |control| {
            control.label().into()
        });
    }

    fn features(&mut self, ui: &mut Ui, building: &Building) {
        let options = &mut self.options;
        widgets::section(ui, "Zones");
        preference(ui, "Double decks", &mut options.double_decks);
        preference(ui, "Car park shuttle", &mut options.car_park_shuttle);
        preference(ui, "Sky lobbies", &mut options.sky_lobbies);
        if options.sky_lobbies == Preference::Excluded {
            options.sky_lobby_floors = FloorSet::default();
        } else {
            let names = FloorNames::new(&building.floors);
            let shown = names.write(&options.sky_lobby_floors);
            let (field, typed) = widgets::row(ui, "On floors", |ui| {
                widgets::parsed_field(ui, "Sky lobby floors", Some(&shown), f32::INFINITY, |text| {
                    names.read(text)
                })
            });
            field.on_hover_text(
                "Leave it empty to use the upper floors whose use is Lobby, or to let the search choose",
            );
            options.sky_lobby_floors = typed.unwrap_or(options.sky_lobby_floors.clone());
        }
        ui.checkbox(&mut options.mix_uses, "Uses may share a zone");
    }
}

fn preference(ui: &mut Ui, caption: &str, value: &mut Preference) {
    let all = Preference::ALL.iter().copied();
    *value =
        widgets::row(ui, caption, |ui| widgets::choose(ui, caption, Some(*value), all, Preference::label))
            .unwrap_or(*value);
}

/// A choice among some values, or none of them.
fn optional<T: Copy + PartialEq>(
    ui: &mut Ui,
    caption: &str,
    value: &mut Option<T>,
    none: &str,
    values: impl IntoIterator<Item = T>,
    label: impl Fn(T) -> String,
) {
    let values = [None].into_iter().chain(values.into_iter().map(Some));
    let label = |value: Option<T>| value.map_or(none.into(), &label);
    *value = widgets::row(ui, caption, |ui| widgets::choose(ui, caption, Some(*value), values, label))
        .unwrap_or(*value);
}
