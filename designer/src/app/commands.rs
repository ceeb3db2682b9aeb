//! Gathers every command into one list, and adds those of the window itself.

use egui::{Key, Modifiers, ThemePreference, gui_zoom};

use super::parts::Parts;
use crate::command::Command;
use crate::dialogs::Dialog;
use crate::editor::{CommandId, Editor, Menu, Tab};
use crate::link::LiveLink;
use crate::measure::Units;
use crate::panels::catalogue::CataloguePanel;
use crate::panels::finishes::FinishesPanel;
use crate::panels::floors::FloorsPanel;
use crate::panels::inspector::InspectorPanel;
use crate::panels::outline::OutlinePanel;
use crate::panels::plan::PlanPanel;
use crate::panels::problems::ProblemsPanel;
use crate::panels::section::SectionPanel;
use crate::panels::stops::StopsPanel;
use crate::panels::traffic::TrafficPanel;
use crate::play::Play;
use crate::session::{Session, export_commands};
use crate::tools::Tools;
use crate::viewport::Viewport;
use crate::widgets::Icon;

const CTRL: Modifiers = Modifiers::COMMAND;

/// In the order of the menus' rows.
pub(super) fn all() -> Vec<Command<Parts>> {
    macro_rules! of {
        ($field:ident, $commands:expr) => {
            Vec::from_iter(
                $commands
                    .into_iter()
                    .map(|command| command.within(|parts: &Parts| &parts.$field, |parts| &mut parts.$field)),
            )
        };
    }
    let lists = [
        of!(dialog, Dialog::commands()),
        of!(session, Session::commands()),
        export_commands(),
        undoing(),
        of!(tools, Tools::commands()),
        of!(plan, PlanPanel::commands()),
        of!(inspector, InspectorPanel::commands()),
        of!(outline, OutlinePanel::commands()),
        of!(finishes, FinishesPanel::commands()),
        of!(catalogue, CataloguePanel::commands()),
        of!(section, SectionPanel::commands()),
        of!(play, Play::commands()),
        of!(traffic, TrafficPanel::commands()),
        of!(link, LiveLink::commands()),
        of!(viewport, Viewport::commands()),
        of!(floors, FloorsPanel::commands()),
        of!(stops, StopsPanel::commands()),
        of!(problems, ProblemsPanel::commands()),
        panels(),
        appearance(),
        of!(session, Session::leaving_commands()),
    ];
    lists.into_iter().flatten().collect()
}

fn undoing() -> Vec<Command<Parts>> {
    vec![
        Command::new(Menu::Edit, CommandId::Undo, Icon::Undo2, |_, editor| editor.undo())
            .shortcut(CTRL, Key::Z)
            .enabled(|_, editor| editor.history().head() > 0),
        Command::new(Menu::Edit, CommandId::Redo, Icon::Redo2, |_, editor| editor.redo())
            .shortcut(CTRL, Key::Y)
            .shortcut(CTRL | Modifiers::SHIFT, Key::Z)
            .enabled(|_, editor| editor.history().head() < editor.history().len()),
    ]
}

fn panels() -> Vec<Command<Parts>> {
    let show = |tab: Tab| {
        let command = Command::new(Menu::View, CommandId::ShowPanel(tab), tab.icon(), move |_, editor| {
            editor.show_tab(tab)
        });
        if tab == Tab::ALL[0] { command.starts_group() } else { command }
    };
    let reset =
        Command::new(Menu::View, CommandId::ResetLayout, Icon::LayoutTemplate, |parts: &mut Parts, _| {
            parts.wants_usual_layout = true;
        });
    Tab::ALL
        .map(show)
        .into_iter()
        .chain([reset.starts_group()])
        .map(|command| command.submenu("Panels"))
        .collect()
}

fn appearance() -> Vec<Command<Parts>> {
    let units = |id, units| {
        Command::new(Menu::View, id, Icon::Ruler, move |_, editor: &mut Editor| editor.units = units)
            .checked(move |_, editor| editor.units == units)
            .submenu("Units")
    };
    let theme = |id, icon, theme: ThemePreference| {
        Command::new(Menu::View, id, icon, move |_, editor| editor.ctx().set_theme(theme))
            .checked(move |_, editor| editor.ctx().options(|options| options.theme_preference) == theme)
            .submenu("Theme")
    };
    let scale = |id, icon, key, zoom: fn(&egui::Context)| {
        let run = move |_: &mut Parts, editor: &mut Editor| zoom(editor.ctx());
        Command::new(Menu::View, id, icon, run).shortcut(CTRL, key).submenu("Interface size")
    };
    let commands = [
        units(CommandId::MetricUnits, Units::Metric).help("Metric units"),
        units(CommandId::ImperialUnits, Units::Imperial).help("Imperial units"),
        theme(CommandId::DarkTheme, Icon::Moon, ThemePreference::Dark),
        theme(CommandId::LightTheme, Icon::Sun, ThemePreference::Light),
        theme(CommandId::SystemTheme, Icon::SunMoon, ThemePreference::System),
        scale(CommandId::LargerInterface, Icon::ZoomIn, Key::Plus, gui_zoom::zoom_in)
            .shortcut(CTRL, Key::Equals)
            .enabled(|_, editor| editor.ctx().zoom_factor() < 2.5),
        scale(CommandId::SmallerInterface, Icon::ZoomOut, Key::Minus, gui_zoom::zoom_out)
            .enabled(|_, editor| editor.ctx().zoom_factor() > 0.65),
        scale(CommandId::UsualInterface, Icon::Scaling, Key::Num0, |ctx| ctx.set_zoom_factor(1.0)),
    ];
    commands.into_iter().map(Command::without_document).collect()
}
