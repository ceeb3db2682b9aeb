//! Real keys and clicks reach what the user aimed them at.

use std::path::PathBuf;
use std::process::Command;

use egui::{Rect, pos2};
use glam::DVec2;
use hoistway_formats::native;
use hoistway_sim::building::{Building, Shape};

use super::{Desktop, Running, twin, wait_until};
use crate::driver::Driver;
use crate::shell::small_tower;

/// A building open in the real window.
struct Window {
    // Declared before the desktop, so that it ends first.
    _program: Running,
    desktop: Desktop,
    twin: Driver,
    file: PathBuf,
}

impl Window {
    fn open(building: Building, layout: &str) -> Self {
        let desktop = Desktop::new();
        let set = Command::new("setxkbmap").env("DISPLAY", &desktop.display).arg(layout).status();
        assert!(set.expect("setxkbmap is needed; Xvfb's packages include it").success());
        let file = desktop.folder.path().join("work.ron");
        hoistway_formats::save(&building, &file).unwrap();
        let (program, twin) = (desktop.launch(Some(&file)), twin(Driver::with(building)));
        desktop.await_title("^work - Hoistway$");
        wait_until("the panels", || desktop.detail(twin.control("Inspector tab").rect()) > 0.02);
        Self { _program: program, desktop, twin, file }
    }

    fn rect(&self, name: &str) -> Rect {
        self.twin.control(name).rect()
    }

    fn keys(&self, keys: &str) {
        assert!(self.desktop.xdotool(&Vec::from_iter(keys.split(' '))));
    }

    /// The pixels of an area, once they have stopped changing.
    fn settled(&self, area: Rect) -> Vec<u8> {
        let (mut pixels, mut unchanged) = (Vec::new(), 0);
        wait_until("a still picture", || {
            let before = std::mem::replace(&mut pixels, self.desktop.pixels(area));
            unchanged = if before == pixels { unchanged + 1 } else { 0 };
            unchanged == 12
        });
        pixels
    }

    /// Presses keys, and waits until a good part of an area looks different.
    fn changes(&self, area: Rect, keys: &str) {
        let before = self.settled(area);
        self.keys(keys);
        wait_until(keys, || {
            let now = self.desktop.pixels(area);
            before.iter().zip(now).filter(|(before, now)| before.abs_diff(*now) > 40).count()
                > before.len() / 100
        });
    }

    fn saved(&self) -> Building {
        self.desktop.await_title("^work\\* - Hoistway$");
        self.keys("key ctrl+s");
        self.desktop.await_title("^work - Hoistway$");
        native::from_str(&std::fs::read_to_string(&self.file).unwrap()).unwrap()
    }
}

#[test]
fn a_chain_of_walls_can_be_typed_with_tab_at_any_speed() {
    for (layout, delay) in [("us", "150"), ("fr", "2")] {
        let window = Window::open(hoistway_sim::template::blank(), layout);
        let at = (window.rect("Plan tab").center() + egui::vec2(200.0, 280.0)).round();
        let gesture = format!("key w mousemove {} {} click 1 type --delay {delay} ", at.x, at.y);
        window.keys(&(gesture + "10\t0\r5\t90\r4\t180\r2\t90\r6\t180\r"));
        let building = window.saved();
        let walls = building.elements.values().filter_map(|element| match &element.shape {
            Shape::Wall(wall) => Some((wall.end - wall.start).round()),
            _ => None,
        });
        let typed = [(10.0, 0.0), (0.0, 5.0), (-4.0, 0.0), (0.0, 2.0), (-6.0, 0.0)].map(DVec2::from);
        assert_eq!(walls.collect::<Vec<_>>(), typed, "{layout}");
    }
}

#[test]
fn a_click_in_mouse_look_reaches_no_panel() {
    let window = Window::open(small_tower(), "us");
    let (view, add_floor) = (window.rect("3D view"), window.rect("Add floor on top").center());
    window.changes(view, "key F6");
    window.changes(Rect::from_center_size(view.center(), egui::Vec2::splat(8.0)), "key m");
    (0..3).for_each(|_| window.desktop.click(add_floor));
    window.changes(view, "key Escape sleep 1 key Escape");
    window.desktop.click(add_floor);
    assert_eq!(window.saved().floors.len(), small_tower().floors.len() + 1);
}

#[test]
fn starting_a_run_moves_no_panel() {
    let window = Window::open(small_tower(), "us");
    let (tab, help) = (window.rect("Problems tab"), window.rect("Help menu"));
    let before = window.settled(tab);
    window.changes(Rect::from_min_max(help.right_top(), pos2(1000.0, help.bottom())), "key F5");
    assert!(window.settled(tab) == before);
}

#[test]
fn shortcuts_and_walking_work_on_a_french_keyboard() {
    let window = Window::open(small_tower(), "fr");
    let view = window.rect("3D view").scale_from_center(0.7);
    // By key code: 10 to 13 are the first keys of the digit row, 59 types a full stop with Shift,
    // and 25 is where a US keyboard has W.
    window.changes(view, "key Shift_L+13");
    window.changes(view, "key 10");
    window.changes(view, "key 13");
    window.changes(window.rect("Speed of play").split_left_right_at_fraction(0.4).0, "key Shift_L+59");
    window.changes(view, "key F6");
    window.changes(view, "keydown 25");
    window.keys("keyup 25");
}
