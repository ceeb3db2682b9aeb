//! Drives the whole window as a user does, with pointer and keys, and counts their gestures.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use hoistway::app::{App, Startup};
use hoistway::editor::{Editor, Tab};
use hoistway_sim::building::Building;

pub struct Driver {
    pub harness: Harness<'static, App>,
    /// Clicks, drags, shortcuts and typed values so far.
    pub gestures: usize,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Driver {
    pub fn start(startup: Startup) -> Self {
        Self::made_by(|creation| App::new(creation, startup))
    }

    pub fn made_by(make: impl FnOnce(&mut eframe::CreationContext<'static>) -> App) -> Self {
        let harness = Harness::builder()
            .with_size([1600.0, 1000.0])
            .with_step_dt(0.05)
            .allow_missing_glyphs()
            .build_eframe(make);
        let mut driver = Self { harness, gestures: 0 };
        driver.settle();
        driver
    }

    /// A window with this building open as an untitled document.
    pub fn with(building: Building) -> Self {
        let mut driver = Self::start(Startup::default());
        driver.harness.state_mut().open(building);
        driver.frames(3);
        driver
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn editor(&self) -> &Editor {
        &self.app().editor
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        &mut self.harness.state_mut().editor
    }

    pub fn building(&self) -> &Building {
        self.editor().committed()
    }

    /// Draws frames, each a twentieth of a second after the last.
    pub fn frames(&mut self, count: usize) {
        self.harness.run_steps(count);
        assert_eq!(self.app().parts.faults.tabs(), [], "a panel panicked");
    }

    /// Draws frames until the test holds, and fails after two minutes.
    pub fn wait_until(&mut self, what: &str, test: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !test(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
            std::thread::sleep(Duration::from_millis(20));
            self.frames(1);
        }
    }

    /// Waits for all background work, and for whatever that starts.
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.wait_until("background work ends", |driver| !driver.editor().workers.are_busy());
            self.frames(1);
        }
    }

    /// Whether any control or text includes these words.
    pub fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    /// Whether the latest message includes these words. Unlike its pop-up, this never fades.
    pub fn has_said(&self, words: &str) -> bool {
        self.editor().log.entries().back().is_some_and(|entry| entry.text.contains(words))
    }

    /// The control with exactly this name. Of several, the last drawn, as a dialog's or a menu's is.
    pub fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let mut found: Vec<_> = self.harness.query_all_by_label(name).collect();
        found.sort_by_key(|node| !matches!(node.accesskit_node().role(), Role::Label | Role::TextRun));
        found.pop().unwrap_or_else(|| panic!("nothing in the window is called {name:?}"))
    }

    pub fn click(&mut self, name: &str) {
        self.control(name).scroll_to_me();
        self.frames(3);
        self.click_at(self.control(name).rect().center());
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.drag_with(PointerButton::Primary, Modifiers::NONE, at, at);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(PointerButton::Primary, Modifiers::NONE, from, to);
    }

    /// A drag, or a click if both points are the same.
    pub fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, from: Pos2, to: Pos2) {
        self.send(Event::ModifiersChanged(modifiers));
        self.send(Event::PointerMoved(from));
        self.send(Event::PointerButton { pos: from, button, pressed: true, modifiers });
        if from != to {
            self.send(Event::PointerMoved(from.lerp(to, 0.5)));
            self.send(Event::PointerMoved(to));
        }
        self.send(Event::PointerButton { pos: to, button, pressed: false, modifiers });
        self.send(Event::ModifiersChanged(Modifiers::NONE));
        self.end_gesture();
    }

    pub fn key(&mut self, key: Key) {
        self.shortcut(Modifiers::NONE, key);
    }

    pub fn shortcut(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.frames(1);
        self.end_gesture();
    }

    /// Types into whatever has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
        self.key(Key::Enter);
    }

    /// Replaces the text of a field: a click and a typed value.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.enter(text);
    }

    pub fn show_tab(&mut self, tab: Tab) {
        self.click(&format!("{} tab", tab.label()));
    }

    /// Chooses a command from a menu of the menu bar.
    pub fn menu(&mut self, menu: &str, command: &str) {
        self.click(&format!("{menu} menu"));
        self.click(command);
    }

    /// Runs a command from the palette.
    pub fn command(&mut self, name: &str) {
        self.shortcut(Modifiers::COMMAND, Key::K);
        self.enter(name);
    }

    /// Answers the file dialog that is open, and waits for what follows.
    pub fn choose_file(&mut self, path: &Path) {
        self.frames(2);
        self.enter(path.to_str().unwrap());
        self.settle();
    }

    /// Drops a file on the window, and waits for what follows.
    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.into())));
        self.end_gesture();
        self.settle();
    }

    /// Sends one raw event in a frame of its own.
    pub fn send(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
        self.frames(1);
    }

    fn end_gesture(&mut self) {
        self.gestures += 1;
        self.frames(1);
        // A pause, so that the next click is not a double one.
        let later = self.harness.ctx.time() + 1.0;
        self.harness.input_mut().time = Some(later);
        self.frames(1);
        self.harness.input_mut().time = None;
    }
}
