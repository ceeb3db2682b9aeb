//! The Traffic panel: how well the elevators cope, in the run that is on or in a study of the design.

mod charts;
mod criteria;
mod diagrams;
mod evacuation;
mod evacuation_settings;
mod figures;
mod groups;
mod margins;
mod options;
mod settings;
mod sizing_form;
mod suggest;
mod verdict;

use egui::{ScrollArea, Ui};
use hoistway_sim::building::{CarId, Object};

use self::figures::Results;
use self::margins::MarginsDialog;
use self::options::OptionsDialog;
use self::sizing_form::Task;
use self::suggest::Suggest;
use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu, Tab};
use crate::play::{Follow, Play, car_panel};
use crate::widgets::{self, Icon};

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Summary,
    Times,
    Queues,
    Paths,
    Loads,
    Groups,
    Control,
    Evacuation,
}

const PAGES: [(Page, &str); 8] = [
    (Page::Summary, "Summary"),
    (Page::Times, "Times"),
    (Page::Queues, "Queues"),
    (Page::Paths, "Paths"),
    (Page::Loads, "Loads"),
    (Page::Groups, "Groups"),
    (Page::Control, "Control"),
    (Page::Evacuation, "Evacuation"),
];

enum Dialog {
    Settings,
    Criteria,
    Evacuation,
    Margins(MarginsDialog),
    Suggest(Suggest),
    Options(OptionsDialog),
}

#[derive(Default)]
pub struct TrafficPanel {
    page: Page,
    dialog: Option<Dialog>,
    chosen_file: settings::ChosenFile,
    was_evacuating: bool,
}

impl TrafficPanel {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, play: &mut Play) {
        if self.page == Page::Evacuation {
            self.bar(ui, editor, play);
            return evacuation::page(ui, editor, play);
        }
        if editor.committed().cars.is_empty() {
            ui.horizontal(|ui| {
                widgets::trailing(ui, |ui| {
                    editor.commands.button(ui, CommandId::SuggestElevators);
                    editor.commands.button(ui, CommandId::EvacuationResults);
                })
            });
            return widgets::empty_state(
                ui,
                Icon::ChartLine,
                "Add a shaft and a car to see how the elevators cope",
            );
        }
        if !play.has_traffic() {
            play.want_study(editor);
        }
        self.bar(ui, editor, play);
        if self.page == Page::Control {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| control(ui, editor, play));
            return;
        }
        let results = match (play.live_outcome(), play.study().filter(|_| !play.has_traffic())) {
            (Some(outcome), _) => Results::live(outcome, play),
            (None, Some(Ok(study))) => Results::of(study),
            (None, Some(Err(cause))) => {
                return widgets::empty_state(ui, Icon::CircleX, &widgets::sentence(cause));
            }
            (None, None) => return widgets::empty_state(ui, Icon::Hourglass, "Simulating…"),
        };
        match self.page {
            Page::Summary => {
                _ = ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| figures::summary(ui, editor, play, &results))
            }
            Page::Groups => {
                _ = ScrollArea::both()
                    .auto_shrink(false)
                    .show(ui, |ui| groups::table(ui, editor, play, &results))
            }
            Page::Times => charts::times(ui, &results),
            Page::Queues => charts::queues(ui, &results),
            Page::Paths => charts::paths(ui, editor, &results),
            Page::Loads => charts::loads(ui, editor, &results),
            Page::Control | Page::Evacuation => {}
        }
    }

    fn bar(&mut self, ui: &mut Ui, editor: &mut Editor, play: &Play) {
        let roomy = ui.available_width() > 820.0;
        ui.horizontal(|ui| {
            if ui.available_width() > 680.0 {
                widgets::segmented(ui, &mut self.page, &PAGES);
            } else {
                ui.allocate_ui(egui::vec2(100.0, ui.spacing().interact_size.y), |ui| {
                    let label = |page| PAGES.iter().find(|named| named.0 == page).map_or("", |named| named.1);
                    self.page = widgets::choose(ui, "Page", Some(self.page), PAGES.map(|page| page.0), label)
                        .unwrap_or(self.page);
                });
            }
            widgets::trailing(ui, |ui| {
                if self.page == Page::Evacuation {
                    return evacuation::buttons(ui, editor);
                }
                if roomy {
                    editor.commands.button(ui, CommandId::SuggestElevators);
                } else {
                    editor.commands.icon_button(ui, CommandId::SuggestElevators);
                }
                editor.commands.icon_button(ui, CommandId::Margins);
                editor.commands.icon_button(ui, CommandId::CompareOptions);
                editor.commands.icon_button(ui, CommandId::Criteria);
                editor.commands.icon_button(ui, CommandId::PinResult);
                let chosen =
                    egui::Button::new(widgets::with_icon(Icon::Users, &play.setup().to_string())).truncate();
                if widgets::named(ui.add(chosen), "Traffic settings…")
                    .on_hover_text("Choose the traffic")
                    .clicked()
                {
                    self.dialog = Some(Dialog::Settings);
                }
                if play.is_studying() && !play.has_traffic() {
                    widgets::icon(ui, Icon::Hourglass, editor.theme().text_weak);
                }
            });
        });
    }

    /// Shows its dialogs, even if the panel is hidden.
    pub fn update(&mut self, editor: &mut Editor, play: &mut Play) {
        self.chosen_file.hand_to(play);
        if !std::mem::replace(&mut self.was_evacuating, play.is_evacuating()) && play.is_evacuating() {
            self.page = Page::Evacuation;
        }
        let close = match &mut self.dialog {
            Some(Dialog::Evacuation) => evacuation_settings::dialog(editor, play),
            Some(Dialog::Settings) => settings::dialog(editor, play, &self.chosen_file),
            Some(Dialog::Criteria) => criteria::dialog(editor),
            Some(Dialog::Margins(margins)) => margins.dialog(editor),
            Some(Dialog::Suggest(suggest)) => suggest.dialog(editor),
            Some(Dialog::Options(options)) => options.show(editor),
            None => false,
        };
        if close {
            self.dialog = None;
        }
    }

    pub fn commands() -> Vec<Command<Self>> {
        let opens = |id, icon, dialog: fn(&Editor) -> Dialog| {
            Command::new(Menu::Play, id, icon, move |panel: &mut Self, editor| {
                panel.dialog = Some(dialog(editor))
            })
            // An open cab is a building with no cars.
            .enabled(|_, editor| editor.open_cab().is_none())
        };
        let has_groups = |_: &Self, editor: &Editor| !editor.committed().groups.is_empty();
        vec![
            opens(CommandId::TrafficSettings, Icon::Users, |_| Dialog::Settings)
                .help("Choose who comes, and which dispatcher to try"),
            opens(CommandId::Criteria, Icon::Target, |_| Dialog::Criteria)
                .help("Choose what the elevators are held to"),
            opens(CommandId::Margins, Icon::Gauge, |editor| Dialog::Margins(MarginsDialog::start(editor)))
                .help("Step the demand up to saturation, and take a car out of each group"),
            opens(CommandId::EvacuationSettings, Icon::DoorOpen, |_| Dialog::Evacuation)
                .help("Choose stairs or cars, phases, and what is closed"),
            Command::new(
                Menu::Play,
                CommandId::EvacuationResults,
                Icon::Timer,
                |panel: &mut Self, editor| {
                    panel.page = Page::Evacuation;
                    editor.show_tab(Tab::Traffic);
                },
            )
            .help("The time to clear, the flow through each exit, and where people queue"),
            opens(CommandId::SuggestElevators, Icon::WandSparkles, |editor| {
                Dialog::Suggest(Suggest::new(Task::Building, editor))
            })
            .help("Search for the cars and zones that meet the criteria in the least floor area")
            .starts_group(),
            opens(CommandId::SizeGroup, Icon::Group, |editor| {
                Dialog::Suggest(Suggest::new(Task::Group, editor))
            })
            .help("Search for the cars that the selected group needs")
            .enabled(has_groups),
            opens(CommandId::RebalanceZones, Icon::Scale, |editor| {
                Dialog::Suggest(Suggest::new(Task::Zones, editor))
            })
            .help("Move floors between the selected zones, keeping their cars")
            .enabled(has_groups),
            opens(CommandId::BestCarsForShafts, Icon::RectangleVertical, |editor| {
                Dialog::Suggest(Suggest::new(Task::Shafts, editor))
            })
            .help("Search for the cars that do best in the selected group's shafts as they are")
            .enabled(has_groups),
            opens(CommandId::CompareOptions, Icon::Columns3, |_| Dialog::Options(OptionsDialog::default()))
                .help("Keep alternative elevators for this building, and see them side by side"),
        ]
    }
}

/// The control panel of the car that is selected or followed.
fn control(ui: &mut Ui, editor: &mut Editor, play: &mut Play) {
    let building = editor.committed().clone();
    let selected =
        editor.selection.iter().find_map(|object| if let Object::Car(id) = object { Some(id) } else { None });
    let followed = if let Some(Follow::Car(id)) = play.followed() { Some(id) } else { None };
    let Some(car) = selected.or(followed).or(building.cars.ids().next()) else { return };
    ui.horizontal_top(|ui| {
        ui.allocate_ui(egui::vec2(110.0, ui.spacing().interact_size.y), |ui| {
            let name = |id: CarId| building.name_of(Object::Car(id));
            if let Some(chosen) = widgets::choose(ui, "Car to control", Some(car), building.cars.ids(), name)
            {
                editor.selection.set([Object::Car(chosen)]);
            }
        });
        ui.vertical(|ui| car_panel(ui, &building, play, car));
    });
}
