//! The 3D view's context menu.

use egui::{Button, Ui};
use hoistway_sim::building::Object;
use hoistway_sim::walker::Walker;
use lucide_icons::Icon;

use super::pointer::Target;
use super::state::{Mode, Settings, ViewAction};
use crate::editor::Editor;
use crate::play::{Follow, Play};
use crate::viewport::camera::StandardView;
use crate::widgets;

pub fn show(ui: &mut Ui, target: Target, settings: &mut Settings, editor: &mut Editor, play: &mut Play) {
    let mut item = |icon, name: &str| {
        widgets::named(ui.add(Button::new(widgets::with_icon(icon, name))), name).clicked()
    };
    if let Some(pick) = target.pick {
        if item(Icon::Footprints, "Walk from here") {
            // A step back from the point keeps the walker out of a wall.
            let feet = pick.point + (pick.normal.truncate() * 0.6).extend(0.0);
            settings.pending_action = Some(ViewAction::Walk(Some(Walker::standing_on(feet, target.heading))));
        }
        if item(Icon::Focus, "Select and frame") {
            editor.selection.set([pick.object]);
            settings.pending_action = Some(ViewAction::FrameSelection);
        }
        if let Object::Car(car) = pick.object
            && item(Icon::LocateFixed, "Follow this car")
        {
            play.play();
            play.follow(Some(Follow::Car(car)));
        }
    }
    if let Some(person) = target.person
        && item(Icon::PersonStanding, "Follow this person")
    {
        play.follow(Some(Follow::Person(person)));
    }
    if item(Icon::Building2, "Show the whole building") {
        (settings.mode, settings.pending_action) =
            (Mode::Whole, Some(ViewAction::View(StandardView::Corner)));
    }
}
