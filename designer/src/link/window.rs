//! The live link in the window: its dialog, its mark in the status bar, and its tie to Play.

use std::net::{Ipv4Addr, SocketAddr};

use egui::{Button, Color32, Rect, RichText, Sense, Ui, Vec2, vec2};
use qrcode::{EcLevel, QrCode};

use super::{Clock, Link, Request, Token, USUAL_ADDRESS};
use crate::command::Command;
use crate::editor::{CommandId, Editor, Menu};
use crate::play::Play;
use crate::widgets::{self, Icon};

pub struct LiveLink {
    /// The server and its page's address, while the link is on.
    server: Option<(Link, String)>,
    /// Lasts as long as the window, so that clients carry on when the link is switched off and on.
    token: Option<Token>,
    port: u32,
    allows_other_devices: bool,
    failure: Option<String>,
    is_dialog_open: bool,
}

impl Default for LiveLink {
    fn default() -> Self {
        Self {
            server: None,
            token: None,
            port: USUAL_ADDRESS.port().into(),
            allows_other_devices: false,
            failure: None,
            is_dialog_open: false,
        }
    }
}

impl LiveLink {
    pub fn commands() -> Vec<Command<Self>> {
        let open = |link: &mut Self, _: &mut Editor| link.is_dialog_open = true;
        let command = Command::new(Menu::Play, CommandId::LiveLink, Icon::RadioTower, open);
        vec![command.starts_group().help("Work the cars from a phone, a button panel or your own program")]
    }

    /// The address of the page, while the link is on.
    pub fn url(&self) -> Option<&str> {
        self.server.as_ref().map(|(_, url)| url.as_str())
    }

    /// Hands Play what clients have asked for. Call it before Play moves on.
    pub fn apply_requests(&self, play: &mut Play, editor: &Editor) {
        for request in self.server.iter().flat_map(|(link, _)| link.requests()) {
            play.start_empty(editor);
            match request {
                Request::Act(action) => play.act(action),
                Request::Clock(change) => {
                    match change.running {
                        Some(true) => play.play(),
                        Some(false) => play.pause(),
                        None => {}
                    }
                    play.set_speed(change.speed.unwrap_or(play.speed()));
                    if let Some(time) = change.time {
                        play.seek(time);
                    }
                }
            }
        }
    }

    /// Shows clients the run. Call it after Play has moved on.
    pub fn publish(&mut self, play: &Play, editor: &Editor) {
        let Some((link, _)) = &mut self.server else { return };
        let clock = Clock { running: play.is_running(), speed: play.speed() };
        match play.instant().zip(play.simulation()) {
            Some((instant, run)) => link.publish(editor.whole(), instant, run.events(), clock),
            // The run is starting again after an edit.
            None if play.is_on() => {}
            None => link.publish(editor.whole(), &Default::default(), &[], clock),
        }
    }

    fn start(&mut self, play: &mut Play, editor: &Editor) -> std::io::Result<()> {
        self.server = None;
        let host = if self.allows_other_devices { Ipv4Addr::UNSPECIFIED.into() } else { USUAL_ADDRESS.ip() };
        let token = self.token.take().map_or_else(Token::random, Ok)?;
        let (token, ctx) = (self.token.insert(token).clone(), editor.ctx().clone());
        let address = SocketAddr::new(host, self.port as u16);
        let link = Link::start(address, token, editor.whole(), move || ctx.request_repaint())?;
        let url = link.urls().into_iter().next().unwrap_or_default();
        self.server = Some((link, url));
        play.start_empty(editor);
        Ok(())
    }

    /// Says in the status bar that the link is on.
    pub fn status(&mut self, ui: &mut Ui, editor: &Editor) {
        if self.server.is_some() {
            let text = RichText::new(widgets::with_icon(Icon::RadioTower, "Live link"));
            let button = ui.add(Button::new(text.color(editor.theme().accent)).frame(false));
            self.is_dialog_open |= widgets::named(button, "Live link is on").clicked();
        }
    }

    pub fn dialog(&mut self, play: &mut Play, editor: &Editor) {
        if !self.is_dialog_open {
            return;
        }
        self.is_dialog_open = !widgets::dialog(editor.ctx(), "Live link", 420.0, |ui| {
            ui.label("Watch this run and work its cars from a phone, a button panel or your own program.");
            let mut is_on = self.server.is_some();
            let mut changed = ui.checkbox(&mut is_on, "Offer this run").changed();
            let others = ui.checkbox(&mut self.allows_other_devices, "Let in other devices on this network");
            changed |= others.on_hover_text("They need the whole address. It is not encrypted.").changed();
            let ports = 0..=u16::MAX.into();
            changed |= widgets::row(ui, "Port", |ui| widgets::count_field(ui, "Port", &mut self.port, ports));
            if changed {
                self.server = None;
                let error = is_on.then(|| self.start(play, editor).err()).flatten();
                self.failure = error.map(|error| format!("Port {} cannot be used: {error}", self.port));
            }

            if let Some(failure) = &self.failure {
                ui.colored_label(editor.theme().error, failure);
            }
            if let Some(url) = self.url() {
                ui.separator();
                if self.allows_other_devices {
                    ui.vertical_centered(|ui| qr_code(ui, url));
                }
                ui.label(RichText::new(url).monospace());
            }
            widgets::dialog_buttons(ui, |ui| {
                if widgets::primary_button(ui, "Close").clicked() {
                    ui.close();
                }
                if let Some(url) = self.url()
                    && widgets::button(ui, Icon::Copy, "Copy the address").clicked()
                {
                    ui.copy_text(url.to_owned());
                }
            });
        });
    }
}

/// Black on white in either theme, with the margin that readers need.
fn qr_code(ui: &mut Ui, text: &str) {
    const SQUARE: f32 = 4.0;
    const MARGIN: usize = 4;
    let Ok(code) = QrCode::with_error_correction_level(text, EcLevel::L) else { return };
    let side = (code.width() + 2 * MARGIN) as f32 * SQUARE;
    let (response, painter) = ui.allocate_painter(Vec2::splat(side), Sense::hover());
    painter.rect_filled(response.rect, 4, Color32::WHITE);
    for (x, y) in (0..code.width()).flat_map(|x| (0..code.width()).map(move |y| (x, y))) {
        if code[(x, y)] == qrcode::Color::Dark {
            let corner = response.rect.min + vec2((x + MARGIN) as f32, (y + MARGIN) as f32) * SQUARE;
            painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(SQUARE)), 0, Color32::BLACK);
        }
    }
}
