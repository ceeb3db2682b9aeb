//! The panel's commands, and the controls that float over it.

use egui::{Align2, Key, Rect, Slider, Ui, UiBuilder};
use hoistway_sim::building::{Object, Side};
use hoistway_sim::units::Metres;
use lucide_icons::Icon;

use super::state::{Mode, Settings, ViewAction};
use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu, Tab};
use crate::theme::Theme;
use crate::viewport::bounds::Bounds;
use crate::viewport::camera::StandardView;
use crate::viewport::daylight::Hour;
use crate::widgets;

const MODES: [(Mode, CommandId, Icon, Key, &str); 5] = [
    (Mode::Whole, CommandId::ShowWhole, Icon::Building2, Key::Num1, "Shows everything."),
    (
        Mode::Floor,
        CommandId::ShowCutAtFloor,
        Icon::Layers2,
        Key::Num2,
        "Takes away all that is above the current floor.",
    ),
    (
        Mode::Section,
        CommandId::ShowSectionPlane,
        Icon::Slice,
        Key::Num3,
        "Cuts the building open with an upright plane.",
    ),
    (Mode::XRay, CommandId::ShowXRay, Icon::ScanEye, Key::Num4, "Leaves only shafts, cars and people solid."),
    (Mode::Wireframe, CommandId::ShowWireframe, Icon::Grid2x2, Key::Num5, "Draws edges alone."),
];

fn view_command(view: StandardView) -> CommandId {
    match view {
        StandardView::Corner => CommandId::CornerView,
        StandardView::Front => CommandId::FrontView,
        StandardView::Right => CommandId::RightView,
        StandardView::Rear => CommandId::RearView,
        StandardView::Left => CommandId::LeftView,
        StandardView::Top => CommandId::TopView,
    }
}

/// A command that brings the panel forward and changes its settings.
fn command(
    menu: Menu,
    name: CommandId,
    icon: Icon,
    change: impl Fn(&mut Settings) + 'static,
) -> Command<Settings> {
    Command::new(menu, name, icon, move |settings, editor| {
        change(settings);
        editor.show_tab(Tab::View);
    })
}

pub fn commands() -> Vec<Command<Settings>> {
    let pending_action = |pending_action: ViewAction| {
        move |settings: &mut Settings| settings.pending_action = Some(pending_action.clone())
    };
    let not_walking = |settings: &Settings, _: &Editor| !settings.walking;
    let modes = MODES.map(|(mode, name, icon, key, help)| {
        let choice = command(Menu::View, name, icon, move |settings| settings.mode = mode);
        choice
            .key(key)
            .help(help)
            .submenu("Show in 3D")
            .enabled(not_walking)
            .checked(move |settings, _| settings.mode == mode)
    });
    let views = StandardView::ALL.map(|view| {
        let turn =
            command(Menu::View, view_command(view), Icon::Rotate3d, pending_action(ViewAction::View(view)));
        let turn = turn.submenu("3D viewpoint").enabled(not_walking);
        if view == StandardView::Corner { turn.key(Key::Num0) } else { turn }
    });
    let toggle_walk = |settings: &mut Settings| {
        settings.pending_action =
            Some(if settings.walking { ViewAction::StopWalking } else { ViewAction::Walk(None) });
    };
    let others = [
        command(Menu::View, CommandId::FrameSelection, Icon::Focus, pending_action(ViewAction::FrameSelection))
            .key(Key::F)
            .help("With nothing selected, takes in the whole building.")
            .enabled(not_walking),
        Command::new(Menu::View, CommandId::Effects, Icon::Sun, |settings: &mut Settings, _| settings.preferences.effects ^= true)
            .help("Shadows, lamps, reflections, edge lines, shaded corners and smoothing. They step down by themselves when drawing is slow.")
            .checked(|settings, _| settings.preferences.effects),
        command(Menu::View, CommandId::SavePicture, Icon::Camera, pending_action(ViewAction::SavePicture)).help("Saves the 3D view at any size."),
        command(Menu::Play, CommandId::Walk, Icon::Footprints, toggle_walk)
            .key(Key::F6)
            .help("Walks in and rides the elevators. Right-click the 3D view to start anywhere.")
            .starts_group()
            .checked(|settings, _| settings.walking),
        command(Menu::Play, CommandId::FollowCar, Icon::LocateFixed, pending_action(ViewAction::FollowSelection))
            .help("Keeps the 3D view on the car during play.")
            .enabled(|settings, editor| {
                !settings.walking && (settings.following || matches!(editor.selection.only(), Some(Object::Car(_))))
            })
            .checked(|settings, _| settings.following),
        Command::new(Menu::Play, CommandId::Mute, Icon::VolumeX, |settings: &mut Settings, _| settings.preferences.muted ^= true)
            .checked(|settings, _| settings.preferences.muted),
    ];
    modes.into_iter().chain(views).chain(others).collect()
}

/// A card of controls in a corner or at an edge of the panel.
pub fn floating(ui: &mut Ui, panel: Rect, anchor: Align2, contents: impl FnOnce(&mut Ui)) {
    let (id, room) = (ui.scope_id().with(anchor), panel.shrink(8.0));
    let size = ui.data(|data| data.get_temp(id)).unwrap_or(egui::Vec2::ZERO);
    let rect = Rect::from_min_size(anchor.align_size_within_rect(size, room).min, room.size());
    let mut child = ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect));
    if size == egui::Vec2::ZERO {
        child.set_invisible();
    }
    child.spacing_mut().item_spacing.x = 2.0;
    let card = widgets::card(Theme::of(ui)).show(&mut child, |ui| ui.horizontal(contents)).response.rect;
    if (card.size() - size).length() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, card.size()));
        ui.request_repaint();
    }
}

pub fn toolbar(ui: &mut Ui, panel: Rect, settings: &mut Settings, editor: &mut Editor, subject: Bounds) {
    floating(ui, panel, Align2::LEFT_TOP, |ui| {
        if settings.walking {
            editor.commands.icon_button(ui, CommandId::Mute);
            ui.spacing_mut().slider_width = 70.0;
            let volume = Slider::new(&mut settings.preferences.volume, 0.0..=1.0).show_value(false);
            widgets::named(ui.add_enabled(!settings.preferences.muted, volume), "Volume")
                .on_hover_text("Volume");
            ui.add_space(4.0);
        } else {
            MODES.iter().for_each(|&(_, name, ..)| editor.commands.icon_button(ui, name));
            widgets::divider(ui);
            let views = widgets::icon_button(ui, Icon::Rotate3d, "Standard views");
            egui::Popup::menu(&views).show(|ui| {
                StandardView::ALL
                    .into_iter()
                    .for_each(|view| editor.commands.menu_item(ui, view_command(view)));
            });
            editor.commands.icon_button(ui, CommandId::FrameSelection);
            if settings.following {
                editor.commands.icon_button(ui, CommandId::FollowCar);
            }
        }
        widgets::divider(ui);
        time_of_day(ui, &mut settings.hour);
        editor.commands.icon_button(ui, CommandId::SavePicture);
        editor.commands.icon_button(ui, CommandId::Walk);
    });
    if settings.mode == Mode::Section && !settings.walking {
        floating(ui, panel, Align2::CENTER_BOTTOM, |ui| section_controls(ui, settings, editor, subject));
    }
}

fn time_of_day(ui: &mut Ui, hour: &mut Hour) {
    let button = widgets::icon_button(ui, Icon::SunMoon, "Time of day");
    egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 192.0;
            let slider =
                Slider::new(&mut hour.0, 0.0..=24.0).step_by(0.25).smart_aim(false).show_value(false);
            widgets::named(ui.add(slider), "Hour");
            ui.add_sized([40.0, 18.0], egui::Label::new(hour.to_string()));
        });
    });
}

pub fn view_from(side: Side) -> StandardView {
    match side {
        Side::Front => StandardView::Front,
        Side::Right => StandardView::Right,
        Side::Rear => StandardView::Rear,
        Side::Left => StandardView::Left,
    }
}

fn section_controls(ui: &mut Ui, settings: &mut Settings, editor: &Editor, subject: Bounds) {
    let side = settings.section.0;
    if widgets::icon_button(ui, Icon::RotateCw, "Cut from the next side").clicked() {
        settings.section = (Side::facing(side.along()), None);
        settings.pending_action = Some(ViewAction::View(view_from(settings.section.0)));
    }
    let along = |corner: glam::Vec3| corner.truncate().as_dvec2().dot(side.outward().abs());
    let Metres(mut at) = settings.section_at(editor);
    ui.spacing_mut().slider_width = 150.0;
    let slider =
        Slider::new(&mut at, along(subject.low)..=along(subject.high)).show_value(false).smart_aim(false);
    if widgets::named(ui.add(slider), "Position of the section plane").changed() {
        settings.section.1 = Some(Metres(at));
    }
    let axis = if side.outward().x == 0.0 { "Y" } else { "X" };
    ui.add_sized(
        [76.0, 18.0],
        egui::Label::new(format!("{axis} {}", editor.units.length(Metres((at * 10.0).round() / 10.0)))),
    );
}
