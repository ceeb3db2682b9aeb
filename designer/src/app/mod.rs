//! The window: the bars, the dock and the dialogs round the editor.

mod bars;
mod commands;
mod dock;
mod faults;
mod input_queue;
mod notices;
mod parts;
mod shortcuts;
mod start;

use std::path::PathBuf;

use egui::{Ui, ViewportCommand};
use hoistway_sim::building::Building;

use crate::command::Command;
use crate::dialogs::FileChooser;
use crate::editor::{CommandId, DocumentId, Editor, Tab};
use crate::job::catch_panic;
use crate::session::{Session, Source};
use dock::Dock;
use input_queue::InputQueue;
pub use parts::Parts;
use start::StartScreen;

/// How the window starts.
#[derive(Clone, Debug, Default)]
pub struct Startup {
    /// The file to open, in place of the start screen.
    pub file: Option<PathBuf>,
    /// The Skyscraper folder, in place of the one found or remembered.
    pub legacy_root: Option<PathBuf>,
    /// Where unsaved work is copied for recovery. `None` turns recovery off.
    pub data_folder: Option<PathBuf>,
    /// Whether to try the system's file chooser before our own.
    pub system_dialogs: bool,
}

pub struct App {
    pub editor: Editor,
    pub parts: Parts,
    dock: Dock,
    start: StartScreen,
    file_chooser: FileChooser,
    commands: Vec<Command<Parts>>,
    title: String,
    /// The last document that came without an import report.
    document: DocumentId,
    /// Whether a text field had the focus at the end of the last frame. Esc clears the focus before this
    /// frame's code runs.
    was_typing: bool,
    input_queue: InputQueue,
    is_first_run: bool,
}

/// The storage keys of the settings that are kept between launches.
const LAYOUT: &str = "layout";
const FILES: &str = "files";
const UNITS: &str = "units";

impl App {
    pub fn new(creation: &eframe::CreationContext, startup: Startup) -> Self {
        fn stored<T: Default + serde::de::DeserializeOwned>(
            creation: &eframe::CreationContext,
            key: &str,
        ) -> T {
            creation.storage.and_then(|storage| eframe::get_value(storage, key)).unwrap_or_default()
        }
        crate::theme::install(&creation.egui_ctx);
        creation.egui_ctx.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
            // A drag must take the keyboard from a field too, or a length typed during it would go there.
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
        let commands = commands::all();
        let mut editor = Editor::new(&creation.egui_ctx);
        editor.style_library = crate::editor::StyleLibrary::new(startup.data_folder.as_deref());
        editor.units = stored(creation, UNITS);
        editor.commands.all = commands.iter().map(|command| command.info.clone()).collect();
        let mut session = Session::new(
            stored(creation, FILES),
            startup.legacy_root,
            startup.data_folder.as_deref(),
            &creation.egui_ctx,
        );
        if let Some(file) = startup.file {
            session.open(Source::File(file), &mut editor);
        }
        Self {
            editor,
            parts: Parts::new(creation, session, startup.data_folder.as_deref()),
            dock: stored(creation, LAYOUT),
            start: StartScreen::default(),
            file_chooser: FileChooser::new(startup.system_dialogs),
            commands,
            title: String::new(),
            document: DocumentId::default(),
            was_typing: false,
            input_queue: InputQueue::default(),
            is_first_run: creation.storage.is_some_and(|storage| storage.get_string(LAYOUT).is_none()),
        }
    }

    /// Opens a building as an untitled document.
    pub fn open(&mut self, building: Building) {
        self.parts.session.begin_untitled(building, &mut self.editor);
    }

    fn is_enabled(&self, command: &Command<Parts>) -> bool {
        (self.parts.session.has_document() || !command.needs_document)
            && (command.enabled)(&self.parts, &self.editor)
    }

    fn run_commands(&mut self) {
        for index in std::mem::take(&mut self.editor.commands.requested) {
            if self.is_enabled(&self.commands[index]) {
                if let Err(fault) =
                    catch_panic(|| (self.commands[index].run)(&mut self.parts, &mut self.editor))
                {
                    self.editor.log.error(fault);
                }
                self.editor.ctx().request_repaint();
            }
        }
    }

    fn describe_commands(&mut self) {
        for (index, command) in self.commands.iter().enumerate() {
            let state = (
                self.is_enabled(command),
                command.checked.as_ref().map(|test| test(&self.parts, &self.editor)),
            );
            let info = &mut self.editor.commands.all[index];
            (info.enabled, info.checked) = state;
        }
        let history = self.editor.history();
        let steps = [history.head().checked_sub(1), Some(history.head())];
        let names = steps.map(|step| history.name(step?).map(str::to_lowercase));
        for (command, step) in [CommandId::Undo, CommandId::Redo].into_iter().zip(names) {
            self.editor.commands.set_subject(command, step);
        }
    }

    fn take_dropped_files(&mut self) {
        let dropped = self
            .editor
            .ctx()
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let is_asking = self.editor.ctx().memory(|memory| memory.top_modal_layer().is_some());
        if let Some(path) = dropped.filter(|_| !is_asking) {
            self.parts.take_file(path, &mut self.editor);
        }
    }

    fn retitle(&mut self) {
        let session = &self.parts.session;
        let title = match (session.has_document(), session.is_unsaved(&self.editor)) {
            (false, _) => "Hoistway".into(),
            (true, unsaved) => {
                format!("{}{} - Hoistway", self.editor.title(), if unsaved { "*" } else { "" })
            }
        };
        if title != self.title {
            self.editor.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// Maximises the window on first launch if the screen is too small for its default size.
    fn fit_screen(&mut self) {
        let ctx = self.editor.ctx();
        // On Wayland the screen is not known until the window is on it.
        if let Some(screen) = ctx.input(|input| input.viewport().monitor_size)
            && std::mem::take(&mut self.is_first_run)
            && (screen - ctx.content_rect().size()).min_elem() < 100.0
        {
            ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
    }

    fn workspace(&mut self, ui: &mut Ui) {
        let Self { editor, parts, dock, start, document, .. } = self;
        if std::mem::take(&mut parts.wants_usual_layout) {
            *dock = Dock::default();
        }
        std::mem::take(&mut editor.wanted_tabs).into_iter().for_each(|tab| dock.show_tab(tab));
        if parts.session.report.is_none()
            && std::mem::replace(document, editor.document()) != editor.document()
        {
            dock.close_tab(Tab::ImportReport);
            dock.close_tab(Tab::Script);
        }
        parts.advance(editor);
        bars::menus(ui, &mut parts.session, &mut parts.play, editor);
        if parts.session.has_document() {
            bars::toolbar(ui, parts, editor);
            parts.session.banners(ui, editor);
            bars::status(ui, parts, editor);
            dock.ui(ui, parts, editor);
        } else {
            parts.session.banners(ui, editor);
            start.ui(ui, &mut parts.session, &mut parts.dialog, editor);
        }
    }
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        self.input_queue.filter(&mut input.events, self.was_typing || self.editor.is_keyboard_taken());
        if !self.input_queue.is_empty() {
            ctx.request_repaint();
        }
    }

    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        // Play moves on only in frames that are painted, and the link's clients are still watching.
        if self.parts.link.url().is_some() && ctx.input(|input| input.viewport().visible()) == Some(false) {
            ctx.send_viewport_cmd(ViewportCommand::RequestPaintWhileHidden);
        }
        self.parts.session.update(&mut self.editor);
        self.parts.session.update_recovery(&mut self.editor);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.fit_screen();
        self.take_dropped_files();
        self.describe_commands();
        shortcuts::read(&mut self.editor, self.was_typing);
        // Commands run after the panels, so that a field commits its text before Save runs.
        self.workspace(ui);
        let Self { editor, parts, file_chooser, .. } = self;
        parts.update(editor);
        parts.dialog.show(&mut parts.session, editor);
        parts.link.dialog(&mut parts.play, editor);
        parts.session.dialogs(editor);
        file_chooser.show(editor);
        notices::toast(editor);
        notices::drop_target(editor);
        self.run_commands();
        self.editor.end_frame();
        self.parts.session.update_recovery(&mut self.editor);
        self.retitle();
        self.was_typing = ui.text_edit_focused();
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, LAYOUT, &self.dock);
        eframe::set_value(storage, FILES, &self.parts.session.remembered);
        eframe::set_value(storage, UNITS, &self.editor.units);
        self.parts.tools.save(storage);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        self.editor.theme().chrome.to_normalized_gamma_f32()
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.parts.viewport.on_exit();
    }
}
