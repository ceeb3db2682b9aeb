//! The Play menu.

use egui::{Key, Modifiers};

use super::state::{Play, SPEEDS};
use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu};
use crate::widgets::Icon;

/// How far one skip goes, in real seconds at the current speed.
const SKIP: f64 = 5.0;

impl Play {
    pub fn commands() -> Vec<Command<Self>> {
        let command =
            |id, icon, run: fn(&mut Self)| Command::new(Menu::Play, id, icon, move |play, _| run(play));
        let on = |play: &Self, _: &Editor| play.is_on();
        vec![
            command(CommandId::Play, Icon::Play, Self::play)
                .key(Key::F5)
                .help("Put the chosen traffic through the building")
                .enabled(|play, _| !play.is_running()),
            command(CommandId::Pause, Icon::Pause, Self::pause)
                .key(Key::F5)
                .enabled(|play, _| play.is_running()),
            command(CommandId::Stop, Icon::Square, Self::stop)
                .shortcut(Modifiers::SHIFT, Key::F5)
                .enabled(on),
            Command::new(Menu::Play, CommandId::PlayWithNobody, Icon::UserX, |play: &mut Self, editor| {
                play.start_empty(editor)
            })
            .help("Cars move only when you call them")
            .enabled(|play, _| !play.is_on()),
            Command::new(Menu::Play, CommandId::Evacuate, Icon::Siren, |play: &mut Self, editor| {
                play.evacuate(editor)
            })
            .help("Watch everyone leave the building"),
            Command::new(Menu::View, CommandId::ShowDensity, Icon::Flame, |play: &mut Self, _| {
                play.shows_density ^= true
            })
            .help("Colour the Plan by how dense the crowd is, in Fruin's levels A to F")
            .checked(|play, _| play.shows_density)
            .starts_group(),
            Command::new(Menu::View, CommandId::ShowWaysOut, Icon::Route, |play: &mut Self, _| {
                play.shows_ways_out ^= true
            })
            .help("Show the floor's longest walk to a stair or an exit, its exits, and anyone who is trapped")
            .checked(|play, _| play.shows_ways_out),
            command(CommandId::Slower, Icon::Rewind, |play| play.step_speed(false))
                .key(Key::Comma)
                .starts_group(),
            command(CommandId::Faster, Icon::FastForward, |play| play.step_speed(true)).key(Key::Period),
            command(CommandId::SkipBack, Icon::StepBack, |play| play.skip(-SKIP))
                .key(Key::OpenBracket)
                .enabled(on),
            command(CommandId::SkipAhead, Icon::StepForward, |play| play.skip(SKIP))
                .key(Key::CloseBracket)
                .enabled(on),
            command(CommandId::BackToStart, Icon::SkipBack, |play| play.skip(f64::NEG_INFINITY)).enabled(on),
            command(CommandId::StopFollowing, Icon::LocateOff, |play| play.follow(None))
                .enabled(|play, _| play.followed().is_some()),
            command(CommandId::PinResult, Icon::Pin, Self::toggle_pin)
                .starts_group()
                .help("Keep this result, and compare later designs with it on the same passengers")
                .enabled(Self::can_toggle_pin)
                .checked(|play, _| play.is_pinned()),
        ]
    }

    fn step_speed(&mut self, up: bool) {
        let (now, mut speeds) = (self.speed(), SPEEDS.into_iter());
        let next = if up { speeds.find(|&speed| speed > now) } else { speeds.rfind(|&speed| speed < now) };
        self.set_speed(next.unwrap_or(now));
    }

    fn skip(&mut self, real_seconds: f64) {
        let by = real_seconds * self.speed();
        if let Some(playback) = &mut self.playback {
            playback.seek(playback.time + by);
        }
    }
}
