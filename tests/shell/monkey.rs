//! Random input, play included: nothing panics, and the building stays valid and can be undone.

use std::path::Path;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable, by};
use hoistway::editor::{CommandId, DocumentId, Menu, Tab, Tool};
use hoistway_formats::native;
use hoistway_sim::building::Building;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::small_tower;
use crate::driver::Driver;

const TEXTS: [&str; 14] =
    ["3", "0", "-1", "2,5", "12 ft", "1/0", "0.001", "40", "G", "1 to 3", "NaN", "大堂", "<b>", ""];
const KEYS: [Key; 12] = [
    Key::Escape,
    Key::Escape,
    Key::Enter,
    Key::Tab,
    Key::Delete,
    Key::Backspace,
    Key::Space,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::W,
];

struct Monkey {
    driver: Driver,
    random: Pcg64,
    pointer: Pos2,
    /// The document, and the building that it began as.
    opened: (DocumentId, Building),
    has_played: bool,
    most_steps: usize,
    /// Those that it has taken to the Plan.
    tools_used: Vec<Tool>,
}

impl Monkey {
    /// In the top left of the middle, where the Plan and the Section are.
    fn in_the_middle(&mut self) -> Pos2 {
        let size = self.driver.harness.ctx.content_rect().size();
        pos2(size.x * self.random.random_range(0.17..0.5), size.y * self.random.random_range(0.12..0.65))
    }

    fn anywhere(&mut self) -> Pos2 {
        let size = self.driver.harness.ctx.content_rect().size();
        let point = pos2(size.x * self.random.random::<f32>(), size.y * self.random.random::<f32>());
        if self.random.random() { self.in_the_middle() } else { point }
    }

    fn any_control(&mut self) -> Option<Pos2> {
        let clickable = by().predicate(|node| node.data().supports_action(egui::accesskit::Action::Click));
        let controls = self
            .driver
            .harness
            .query_all(clickable)
            .filter(|node| node.accesskit_node().bounding_box().is_some());
        controls.collect::<Vec<_>>().choose(&mut self.random).map(|node| node.rect().center())
    }

    fn input(&mut self) -> Vec<Event> {
        let modifiers =
            [Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT].get(self.random.random_range(0..15));
        let modifiers = modifiers.copied().unwrap_or_default();
        let button = [PointerButton::Secondary, PointerButton::Middle].get(self.random.random_range(0..12));
        let button = button.copied().unwrap_or(PointerButton::Primary);
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let click = |at| {
            vec![
                Event::ModifiersChanged(modifiers),
                Event::PointerMoved(at),
                press(at, true),
                press(at, false),
            ]
        };
        let key = |modifiers, key| {
            let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            vec![Event::ModifiersChanged(modifiers), event(true), event(false)]
        };
        let held = self
            .driver
            .harness
            .ctx
            .input(|input| PointerButton::Primary == button && input.pointer.primary_down());
        match self.random.random_range(0..100) {
            0..20 => self.any_control().map(click).unwrap_or_default(),
            20..32 => click(self.anywhere()),
            32..48 => {
                self.pointer = self.anywhere();
                vec![Event::PointerMoved(self.pointer)]
            }
            48..62 => vec![Event::PointerMoved(self.pointer), press(self.pointer, !held)],
            62..74 => key(modifiers, *KEYS.choose(&mut self.random).unwrap()),
            74..80 => [
                vec![Event::Text(TEXTS.choose(&mut self.random).unwrap().to_string())],
                key(modifiers, Key::Enter),
            ]
            .concat(),
            80..84 => vec![Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: vec2(0.0, self.random.random_range(-8.0..8.0)),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers,
            }],
            _ => {
                let rarely = self.random.random_bool(0.1);
                let commands = self.driver.editor().commands.all().iter();
                let commands: Vec<_> =
                    commands.filter(|it| it.enabled && (rarely || it.menu != Menu::File)).cloned().collect();
                let command = commands.choose(&mut self.random).unwrap();
                if let Some(shortcut) = command.shortcuts.first() {
                    return key(shortcut.modifiers, shortcut.logical_key);
                }
                self.driver.editor_mut().commands.request(command.id);
                Vec::new()
            }
        }
    }

    fn tools(&self) -> Vec<Tool> {
        let commands = self.driver.editor().commands.all().iter();
        commands
            .filter_map(|it| if let CommandId::ChooseTool(tool) = it.id { Some(tool) } else { None })
            .collect()
    }

    /// Inputs that are wholly at random seldom finish a gesture, so each tool is also given a drag and some clicks.
    fn use_a_tool(&mut self, folder: &Path, number: usize) {
        let tools = self.tools();
        let tool = tools[self.tools_used.len() % tools.len()];
        self.driver.key(Key::Escape);
        self.driver.show_tab(Tab::Plan);
        self.driver.editor_mut().commands.request(CommandId::ChooseTool(tool));
        self.driver.frames(2);
        for step in 0..3 {
            self.answer_any_file_dialog(folder, number);
            let (from, to) = (self.in_the_middle(), self.in_the_middle());
            if step == 0 { self.driver.drag(from, to) } else { self.driver.click_at(to) }
        }
        self.tools_used.push(tool);
    }

    /// Random clicks in a file dialog could write anywhere, so it only ever gets a name in `folder`.
    fn answer_any_file_dialog(&mut self, folder: &Path, number: usize) {
        if self.driver.harness.query_by_label("File name").is_some() {
            self.driver.frames(2);
            if self.driver.harness.query_by_label("File name").is_some_and(|field| field.is_focused()) {
                self.driver.enter(folder.join(number.to_string()).to_str().unwrap());
            }
            while self.driver.harness.query_by_label("File name").is_some() {
                self.driver.key(Key::Escape);
            }
        }
    }

    fn watch(&mut self) {
        if !self.driver.app().parts.session.has_document() && self.random.random_bool(0.2) {
            let building = if self.random.random() { small_tower() } else { every_shape() };
            self.driver.harness.state_mut().open(building);
        }
        let editor = self.driver.editor();
        if editor.document() != self.opened.0 {
            self.opened = (editor.document(), editor.stored().clone());
        }
        self.has_played |= self.driver.app().parts.play.instant().is_some();
        self.most_steps = self.most_steps.max(editor.history().len());
        for entry in editor.log.entries() {
            assert!(!entry.text.contains("a fault of its own"), "{}", entry.text);
        }
    }

    fn check_history(&mut self) {
        let editor = self.driver.editor_mut();
        let (head, text) = (editor.history().head(), native::to_string(editor.stored()).unwrap());
        assert_eq!(native::from_str(&text).unwrap(), *editor.stored());
        editor.go_to(0);
        assert_eq!(*editor.stored(), self.opened.1);
        editor.go_to(head);
        assert_eq!(native::to_string(editor.stored()).unwrap(), text);
    }
}

fn every_shape() -> Building {
    native::from_str(include_str!("../drawing/every-shape.ron")).unwrap()
}

fn let_loose(building: Building, seed: u64, inputs: usize) -> Monkey {
    let folder = tempfile::tempdir().unwrap();
    let driver = Driver::with(building.clone());
    let opened = (driver.editor().document(), building);
    let mut monkey = Monkey {
        driver,
        random: Pcg64::seed_from_u64(seed),
        pointer: Pos2::ZERO,
        opened,
        has_played: false,
        most_steps: 0,
        tools_used: Vec::new(),
    };
    monkey.driver.key(Key::F5);
    for number in 1..=inputs {
        monkey.answer_any_file_dialog(folder.path(), number);
        let events = monkey.input();
        monkey.driver.harness.input_mut().events.extend(events);
        monkey.driver.frames(1);
        monkey.watch();
        if number % 50 == 0 {
            monkey.answer_any_file_dialog(folder.path(), number);
            monkey.use_a_tool(folder.path(), number);
            monkey.watch();
        }
        if number % 250 == 0 {
            monkey.check_history();
        }
    }
    assert!(monkey.has_played && monkey.most_steps > 0, "seed {seed} never got to work");
    monkey
}

#[test]
fn a_few_hundred_random_inputs_break_nothing() {
    let_loose(small_tower(), 1, 500);
}

#[test]
#[ignore = "takes a minute or two; HOISTWAY_SEED chooses the inputs"]
fn ten_thousand_random_inputs_break_nothing() {
    let seed = std::env::var("HOISTWAY_SEED").map_or(2, |seed| seed.parse().unwrap());
    for building in [small_tower(), every_shape()] {
        let monkey = let_loose(building, seed, 5_000);
        assert!(monkey.tools().iter().all(|tool| monkey.tools_used.contains(tool)));
    }
}
