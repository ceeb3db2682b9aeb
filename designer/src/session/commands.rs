//! The File menu.

use egui::{Key, Modifiers};

use super::{ChosenPath, LeaveAction, Session};
use crate::command::Command;
use crate::editor::{CommandId, Editor, FileRequest, Menu};
use crate::widgets::Icon;

const CTRL: Modifiers = Modifiers::COMMAND;
const MODELS: &[&str] = &["ifc", "ifczip"];

fn file(id: CommandId, icon: Icon, run: impl Fn(&mut Session, &mut Editor) + 'static) -> Command<Session> {
    Command::new(Menu::File, id, icon, run)
}

impl Session {
    pub fn commands() -> Vec<Command<Self>> {
        vec![
            file(CommandId::Open, Icon::FolderOpen, |session, editor| {
                session.choose(
                    FileRequest::open("Open a building", &["ron", "ifc", "ifczip", "bld", "bld.txt"]),
                    editor,
                    ChosenPath::Open,
                );
            })
            .shortcut(CTRL, Key::O)
            .without_document(),
            file(CommandId::ImportModel, Icon::FileInput, |session, editor| {
                session.choose(FileRequest::open("Import an IFC model", MODELS), editor, ChosenPath::Open);
            })
            .help("Opens an architect's model as floors, walls and rooms, with cars in its shafts")
            .without_document(),
            file(CommandId::UpdateFromModel, Icon::RefreshCw, |session, editor| {
                session.choose(
                    FileRequest::open("Update from a newer IFC", MODELS),
                    editor,
                    ChosenPath::NewerModel,
                );
            })
            .help("Replaces the architecture, and keeps your cars, groups and criteria")
            .enabled(|_, editor| editor.stored().settings.model.is_some()),
            file(CommandId::ImportScript, Icon::FileInput, |session, editor| {
                let mut request = FileRequest::open("Import a Skyscraper script", &["bld", "bld.txt"]);
                request.folder =
                    session.remembered.skyscraper_folder.as_ref().map(|root| root.join("buildings"));
                session.choose(request, editor, ChosenPath::Open);
            })
            .help("Opens a .bld file as walls, floors and cars that you can edit")
            .without_document(),
            file(CommandId::LocateSkyscraper, Icon::FolderSearch, |session, editor| {
                session.choose(
                    FileRequest::folder("Locate the Skyscraper folder"),
                    editor,
                    ChosenPath::SkyscraperFolder,
                );
            })
            .help("The folder that holds data, where imported buildings find their textures and sounds")
            .without_document(),
            file(CommandId::Reload, Icon::RefreshCw, |session, editor| session.reload(editor))
                .enabled(|_, editor| editor.path().is_some()),
            file(CommandId::Save, Icon::Save, |session, editor| session.save(editor, None))
                .shortcut(CTRL, Key::S)
                .starts_group(),
            file(CommandId::SaveAs, Icon::SaveAll, |session, editor| session.save_as(editor, None))
                .shortcut(CTRL | Modifiers::SHIFT, Key::S),
        ]
    }

    /// The last items of the File menu.
    pub fn leaving_commands() -> Vec<Command<Self>> {
        vec![
            file(CommandId::CloseBuilding, Icon::X, |session, editor| {
                session.leave(LeaveAction::Close, editor)
            })
            .help("Returns to the start screen, with its samples and recent files")
            .shortcut(CTRL, Key::W)
            .starts_group(),
            file(CommandId::Quit, Icon::LogOut, |session, editor| session.leave(LeaveAction::Quit, editor))
                .shortcut(CTRL, Key::Q)
                .without_document(),
        ]
    }
}
