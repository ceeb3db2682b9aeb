//! The one list of commands behind the menus, the palette, tooltips and the shortcut sheet.
//!
//! Each part of the window supplies a `Vec<Command<ItsOwnState>>`.

use egui::{Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

use crate::editor::{CommandId, CommandInfo, Editor, Menu};

type Test<T> = Box<dyn Fn(&T, &Editor) -> bool>;
type Action<T> = Box<dyn Fn(&mut T, &mut Editor)>;

/// Something the user can ask for, which acts on a `T` and the editor.
#[must_use]
pub struct Command<T> {
    pub(crate) info: CommandInfo,
    pub(crate) enabled: Test<T>,
    pub(crate) checked: Option<Test<T>>,
    pub(crate) run: Action<T>,
    /// Whether it is disabled on the start screen.
    pub(crate) needs_document: bool,
}

impl<T: 'static> Command<T> {
    pub fn new(menu: Menu, id: CommandId, icon: Icon, run: impl Fn(&mut T, &mut Editor) + 'static) -> Self {
        Self {
            info: CommandInfo::new(menu, id, icon),
            enabled: Box::new(|_, _| true),
            checked: None,
            run: Box::new(run),
            needs_document: true,
        }
    }

    /// Adds a key that is pressed alone.
    pub fn key(self, key: Key) -> Self {
        self.shortcut(Modifiers::NONE, key)
    }

    /// Adds a shortcut. Menus show the first.
    pub fn shortcut(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.info.shortcuts.push(KeyboardShortcut::new(modifiers, key));
        self
    }

    /// A sentence for its tooltip, which the palette also searches.
    pub fn help(mut self, help: &'static str) -> Self {
        self.info.help = help;
        self
    }

    /// Draws a line above it in its menu.
    pub fn starts_group(mut self) -> Self {
        self.info.starts_group = true;
        self
    }

    /// Puts it in a submenu of its menu.
    pub fn submenu(mut self, title: &'static str) -> Self {
        self.info.submenu = Some(title);
        self
    }

    /// Sets when it is enabled, which is tested every frame. A disabled command does not consume its key.
    pub fn enabled(mut self, test: impl Fn(&T, &Editor) -> bool + 'static) -> Self {
        self.enabled = Box::new(test);
        self
    }

    /// Gives it a check mark, which is tested every frame.
    pub fn checked(mut self, test: impl Fn(&T, &Editor) -> bool + 'static) -> Self {
        self.checked = Some(Box::new(test));
        self
    }

    /// Offers it on the start screen too.
    pub fn without_document(mut self) -> Self {
        self.needs_document = false;
        self
    }

    /// Converts it into a command on a larger state `W` that contains the `T`.
    pub fn within<W: 'static>(self, part: fn(&W) -> &T, part_mut: fn(&mut W) -> &mut T) -> Command<W> {
        let widen =
            move |test: Test<T>| -> Test<W> { Box::new(move |whole, editor| test(part(whole), editor)) };
        let run = self.run;
        Command {
            info: self.info,
            enabled: widen(self.enabled),
            checked: self.checked.map(widen),
            run: Box::new(move |whole, editor| run(part_mut(whole), editor)),
            needs_document: self.needs_document,
        }
    }
}
