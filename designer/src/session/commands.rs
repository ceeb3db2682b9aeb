//! The File menu.

use egui::{Key, Modifiers};

use super::{Chosen, Departure, Session};
use crate::command::Command;
use crate::editor::{Editor, FileRequest, Menu};
use crate::widgets::Icon;

const CTRL: Modifiers = Modifiers::COMMAND;

fn file(name: &str, icon: Icon, run: impl Fn(&mut Session, &mut Editor) + 'static) -> Command<Session> {
    Command::new(Menu::File, name, icon, run)
}

impl Session {
    pub fn commands() -> Vec<Command<Self>> {
        vec![
            file("Open…", Icon::FolderOpen, |session, editor| {
                session.choose(
                    FileRequest::open("Open a building", &["ron", "bld", "bld.txt"]),
                    editor,
                    Chosen::Open,
                );
            })
            .shortcut(CTRL, Key::O)
            .without_document(),
            file("Import a Skyscraper script…", Icon::FileInput, |session, editor| {
                let mut request = FileRequest::open("Import a Skyscraper script", &["bld", "bld.txt"]);
                request.folder = session.memory.skyscraper_folder.as_ref().map(|root| root.join("buildings"));
                session.choose(request, editor, Chosen::Open);
            })
            .help("Opens a .bld file as walls, floors and cars that you can edit")
            .without_document(),
            file("Locate the Skyscraper folder…", Icon::FolderSearch, |session, editor| {
                session.choose(
                    FileRequest::folder("Locate the Skyscraper folder"),
                    editor,
                    Chosen::SkyscraperFolder,
                );
            })
            .help("The folder that holds data, where imported buildings find their textures and sounds")
            .without_document(),
            file("Reload from disk", Icon::RefreshCw, |session, editor| session.reload(editor))
                .enabled(|_, editor| editor.path().is_some()),
            file("Save", Icon::Save, |session, editor| session.save(editor, None))
                .shortcut(CTRL, Key::S)
                .starts_group(),
            file("Save as…", Icon::SaveAll, |session, editor| session.save_as(editor, None))
                .shortcut(CTRL | Modifiers::SHIFT, Key::S),
        ]
    }

    /// The foot of the File menu.
    pub fn leaving_commands() -> Vec<Command<Self>> {
        vec![
            file("Close building", Icon::X, |session, editor| session.depart(Departure::Close, editor))
                .help("Returns to the start screen, with its samples and recent files")
                .shortcut(CTRL, Key::W)
                .starts_group(),
            file("Quit", Icon::LogOut, |session, editor| session.depart(Departure::Quit, editor))
                .shortcut(CTRL, Key::Q)
                .without_document(),
        ]
    }
}
