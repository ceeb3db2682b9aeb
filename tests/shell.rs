//! The window round the panels: commands, layout, background work, and lengths as people type them.

mod documents;
mod monkey;
mod recovery;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use eframe::App as _;
use egui::{Event, Key, Modifiers};
use hoistway::app::{App, Startup};
use hoistway::editor::Tab;
use hoistway::measure::{Units, parse_number};
use hoistway::widgets::Kind;
use hoistway_sim::building::{Building, Object, Use};
use hoistway_sim::template::Tower;
use hoistway_sim::units::Metres;
use rand::{RngExt, SeedableRng};

use crate::driver::Driver;

pub fn small_tower() -> Building {
    Tower::new(Use::Office, 5, 2).build().unwrap()
}

#[test]
fn the_start_screen_leads_to_a_tower_of_the_size_asked_for() {
    let mut driver = Driver::start(Startup::default());
    driver.click("New hotel…");
    driver.fill("Number of floors", "3 * 2");
    driver.fill("Floor to floor", "11'6\"");
    assert!(!driver.app().parts.session.has_document(), "Enter in a field must not also press Create");
    driver.click("Create");
    driver.settle();
    let building = driver.building();
    assert_eq!((building.floors.len(), building.settings.usage), (6, Use::Hotel));
    assert_eq!(building.floors.iter().next().unwrap().1.floor_to_floor(), Metres(3.5052));

    driver.shortcut(Modifiers::COMMAND, Key::W);
    driver.click("Small office");
    driver.settle();
    assert_eq!(*driver.building(), hoistway::samples::ALL[0].building().unwrap());
}

#[test]
fn every_command_has_a_name_of_its_own_and_the_palette_runs_it() {
    let mut driver = Driver::with(small_tower());
    let mut names = BTreeSet::new();
    for command in driver.editor().commands.all() {
        assert!(names.insert(command.name.clone()), "two commands are called {}", command.name);
    }
    for id in hoistway::editor::CommandId::PLAIN {
        assert!(names.contains(&id.label()), "{id:?} has no definition");
    }
    driver.shortcut(Modifiers::COMMAND, Key::K);
    driver.enter("imperial");
    assert_eq!(driver.editor().units, Units::Imperial);
    driver.key(Key::F1);
    assert!(driver.shows("Save as"));
}

#[test]
fn a_long_menu_shows_its_last_item() {
    let mut driver = Driver::with(small_tower());
    driver.click("Draw menu");
    driver.click_at(driver.control("Snap").rect().center());
    let snap = driver.editor().commands.all().iter().find(|command| command.name == "Snap").unwrap();
    assert_eq!(snap.checked, Some(false));
}

#[test]
fn shortcuts_are_silent_while_the_user_types() {
    let mut driver = Driver::with(small_tower());
    driver.fill("Building name", "First");
    driver.click("Building name");
    let floor = driver.editor().floor();
    driver.key(Key::PageUp);
    driver.shortcut(Modifiers::COMMAND, Key::Z);
    assert_eq!((driver.editor().history().head(), driver.editor().floor()), (1, floor));

    driver.send(Event::Text("Abandoned".into()));
    driver.key(Key::Escape);
    assert_eq!(driver.building().settings.name, "First");
    driver.shortcut(Modifiers::COMMAND, Key::Z);
    assert_eq!(*driver.building(), small_tower());
}

#[test]
fn a_panic_in_a_job_or_an_edit_is_a_message_and_the_document_stays() {
    let mut driver = Driver::with(small_tower());
    driver.editor_mut().run_task("Failing", |_| -> Result<(), _> { panic!("in a job") }, |(), _| {});
    driver.settle();
    assert!(driver.has_said("in a job"));

    driver.editor_mut().edit::<()>("Failing", |building| {
        building.cars.retain(|_, _| false);
        panic!("in an edit")
    });
    driver.frames(2);
    assert!(driver.shows("in an edit"));
    assert_eq!((driver.building(), driver.editor().history().len()), (&small_tower(), 0));
}

#[test]
fn a_panel_that_panics_is_set_aside_until_it_is_asked_for() {
    let mut driver = Driver::with(small_tower());
    let App { editor, parts, .. } = driver.harness.state_mut();
    parts.faults.guard(Tab::Inspector, editor, |_| panic!("in a panel"));
    driver.harness.run_steps(3);
    assert!(driver.has_said("in a panel") && !driver.shows("Building name"));
    driver.control("Try again").click();
    driver.frames(3);
    assert!(driver.shows("Building name"));
}

#[test]
fn a_task_stops_when_it_is_cancelled() {
    let mut driver = Driver::with(small_tower());
    let endless = |progress: &hoistway_formats::Progress| -> Result<(), _> {
        loop {
            progress.advance_to(0.5)?;
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    };
    driver.editor_mut().run_task("Waiting", endless, |(), _| {});
    driver.frames(2);
    driver.click("Cancel: Waiting");
    driver.settle();
    assert!(!driver.shows("Cancel: Waiting"));
    assert!(driver.editor().log.entries().is_empty());
}

#[test]
fn an_idle_window_asks_for_no_frames_whichever_panels_show() {
    let mut driver = Driver::with(small_tower());
    for tab in Tab::ALL {
        driver.editor_mut().show_tab(tab);
        driver.frames(10);
        driver.settle();
        driver.wait_until(&format!("{tab:?} stops painting"), |driver| {
            !driver.harness.ctx.has_requested_repaint()
        });
    }
}

#[test]
fn every_control_has_a_name_for_screen_readers() {
    let hotel = hoistway::samples::ALL[1].building().unwrap();
    let elements = hotel.elements.ids().flat_map(|id| [Object::Element(id), Object::Opening(id, 0)]);
    let objects =
        elements.chain(hotel.wells.ids().map(Object::Well)).chain(hotel.cars.ids().map(Object::Car));
    let objects = objects.chain(hotel.groups.ids().map(Object::Group));
    let one_of_each: BTreeMap<_, _> =
        objects.filter_map(|it| Some((Kind::of(&hotel, it)?.noun, it))).collect();

    // `run` fails on any control without a name.
    let mut driver = Driver::start(Startup::default());
    driver.harness.run();
    driver.harness.state_mut().open(hotel);
    for object in one_of_each.into_values() {
        driver.editor_mut().selection.set([object]);
        driver.harness.run_ok();
    }
    for tab in Tab::ALL {
        driver.editor_mut().show_tab(tab);
        driver.settle();
        driver.frames(10);
        driver.harness.run();
    }
}

#[derive(Default)]
struct Storage(HashMap<String, String>);

impl eframe::Storage for Storage {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

/// A new window with what this one has remembered, and the small tower open.
fn relaunched(mut first: Driver) -> Driver {
    let storage = Box::leak(Box::new(Storage::default()));
    first.harness.state_mut().save(storage);

    let mut second = Driver::made_by(|creation| {
        creation.storage = Some(storage);
        App::new(creation, Startup::default())
    });
    second.harness.state_mut().open(small_tower());
    second.frames(3);
    second
}

#[test]
fn the_layout_and_the_units_are_remembered() {
    let mut first = Driver::with(small_tower());
    let tab = |driver: &Driver, name: &str| driver.control(name).rect().center();
    let usual = tab(&first, "History tab");
    first.drag(usual, tab(&first, "Outline tab"));
    first.editor_mut().units = Units::Imperial;
    let moved = tab(&first, "History tab");
    assert!(moved.y < usual.y);

    let mut second = relaunched(first);
    assert_eq!((tab(&second, "History tab"), second.editor().units), (moved, Units::Imperial));
    second.command("Reset the layout");
    assert_eq!(tab(&second, "History tab"), usual);
}

#[test]
fn the_tools_options_are_remembered() {
    let mut first = Driver::with(small_tower());
    first.key(Key::W);
    first.fill("Thickness to draw", "0.35");

    let mut second = relaunched(first);
    second.key(Key::W);
    assert_eq!(second.control("Thickness to draw").value().unwrap_or_default(), "0.35 m");
}

#[test]
fn lengths_are_read_as_people_type_them() {
    let metric = [
        ("3.6", 3.6),
        ("3,6", 3.6),
        (" 3.6 M ", 3.6),
        ("12 ft", 3.6576),
        ("11'6\"", 3.5052),
        ("11' 6", 3.5052),
        ("11'-6\"", 3.5052),
        ("11 ft 6 in", 3.5052),
        ("5' 6 1/2\"", 1.6891),
        ("1/2\"", 0.0127),
        ("-2' 6\"", -0.762),
        ("2' - (6\")", 0.4572),
        ("(4 m - 300 mm) / 2", 1.85),
        ("1 + 2 * 3", 7.0),
        ("12 / 2 / 3", 2.0),
        ("2 * 150cm", 3.0),
    ];
    for (text, metres) in metric {
        assert_eq!(Units::Metric.parse_length(text), Some(Metres(metres)), "{text}");
    }
    assert_eq!(Units::Imperial.parse_length("10 + 1 m"), Some(Metres(4.048)));
    for text in [
        "",
        "m",
        "1 / 0",
        "0 / 0",
        "NaN",
        "inf",
        "1 2",
        "(1",
        "1.2.3",
        "3 yards",
        "99999999999",
        &"(".repeat(9999),
    ] {
        assert_eq!(Units::Metric.parse_length(text), None, "{text}");
    }
    assert_eq!((parse_number("80 * 1,5"), parse_number("2 m")), (Some(120.0), None));
}

#[test]
fn random_text_is_refused_or_means_a_length_that_reads_back_the_same() {
    let pieces = "0 1 6 9 12 999999 . , + - − * × / ( ) ' \" ′ m mm ft in e İ 大 \0";
    let pieces: Vec<_> = pieces.split(' ').chain([" "]).collect();
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    for _ in 0..20_000 {
        let longest = if random.random_bool(0.01) { 150 } else { 8 };
        let text: String = (0..random.random_range(0..longest))
            .map(|_| pieces[random.random_range(0..pieces.len())])
            .collect();
        assert!(parse_number(&text).is_none_or(f64::is_finite), "{text}");
        for units in [Units::Metric, Units::Imperial] {
            let Some(length) = units.parse_length(&text) else { continue };
            let again = units.parse_length(&units.length(length));
            assert!(
                again.is_some_and(|again| (again - length).abs().0 < 0.00051),
                "{text} came back as {again:?}"
            );
        }
    }
}

#[test]
fn commands_typed_faster_than_the_frames_all_run() {
    let mut driver = Driver::with(small_tower());
    let key = |modifiers, key| {
        [true, false].map(|pressed| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        })
    };
    for command in ["Wall tool", "Column tool"] {
        let events = &mut driver.harness.input_mut().events;
        events.extend(key(Modifiers::COMMAND, Key::K));
        events.extend(key(Modifiers::NONE, Key::Num0).into_iter().chain([egui::Event::Text(command.into())]));
        events.extend(key(Modifiers::NONE, Key::Enter));
    }
    for _ in 0..20 {
        // The harness does not call the hook, as a real window does.
        let (ctx, mut input) = (driver.harness.ctx.clone(), std::mem::take(driver.harness.input_mut()));
        driver.harness.state_mut().raw_input_hook(&ctx, &mut input);
        *driver.harness.input_mut() = input;
        driver.frames(1);
    }
    assert_eq!(driver.app().parts.tools.tool(), hoistway::editor::Tool::Column);
}
