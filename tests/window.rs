//! The real program in a real window, on a virtual display. These need Xvfb, xdotool and Mesa.
#![cfg(target_os = "linux")]

mod input;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use egui::{Pos2, Rect, pos2, vec2};
use hoistway::app::Startup;
use hoistway_formats::native;
use tempfile::TempDir;

use crate::driver::Driver;
use crate::shell::small_tower;

/// The size that the window opens at.
const SIZE: [usize; 2] = [1440, 900];

/// A process that does not outlive its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

struct Desktop {
    display: String,
    folder: TempDir,
    server: Child,
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked rather than killed, it removes its socket.
        Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status().ok();
        self.server.wait().ok();
    }
}

impl Desktop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                &format!("{}x{}x24", SIZE[0], SIZE[1]),
                "-fbdir",
            ])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is needed; tests/run installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), folder, server }
    }

    fn launch(&self, file: Option<&Path>) -> Running {
        Running(program(self.folder.path()).env("DISPLAY", &self.display).args(file).spawn().unwrap())
    }

    fn xdotool(&self, arguments: &[&str]) -> bool {
        let run = Command::new("xdotool").env("DISPLAY", &self.display).args(arguments).output();
        run.expect("xdotool is needed; tests/run installs it").status.success()
    }

    /// Waits for a window with this title, and gives it the keyboard, as a window manager would.
    fn await_title(&self, pattern: &str) {
        wait_until(pattern, || self.xdotool(&["search", "--onlyvisible", "--name", pattern, "windowfocus"]));
    }

    fn click(&self, at: Pos2) {
        self.xdotool(&["mousemove", &at.x.round().to_string(), &at.y.round().to_string(), "click", "1"]);
    }

    /// A window that is still opening misses input, so this tries again as a user would.
    fn repeat_until_title(&self, pattern: &str, act: impl Fn()) {
        wait_until(pattern, || {
            act();
            (0..15).any(|_| self.xdotool(&["sleep", "0.2", "search", "--onlyvisible", "--name", pattern]))
        });
    }

    /// The green of each pixel of an area, row by row.
    fn pixels(&self, area: Rect) -> Vec<u8> {
        // An X window dump ends with its pixels, four bytes each.
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = &dump[dump.len() - SIZE[0] * SIZE[1] * 4..];
        let rows = area.top() as usize..area.bottom() as usize;
        let points = rows.flat_map(|y| (area.left() as usize..area.right() as usize).map(move |x| (x, y)));
        points.map(|(x, y)| pixels[(y * SIZE[0] + x) * 4 + 1]).collect()
    }

    /// The share of an area's pixels that differ sharply from the pixel to their right.
    fn detail(&self, area: Rect) -> f32 {
        self.pixels(area).windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 16).count() as f32
            / area.area()
    }
}

/// The program, with a home of its own and no way to the real desktop.
fn program(home: &Path) -> Command {
    let mut program = Command::new(env!("CARGO_BIN_EXE_hoistway"));
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DBUS_SESSION_BUS_ADDRESS"] {
        program.env_remove(name);
    }
    program.env("XDG_DATA_HOME", home).env("XDG_RUNTIME_DIR", home).env("WINIT_X11_SCALE_FACTOR", "1");
    program.current_dir(home);
    program
}

fn wait_until(what: &str, mut test: impl FnMut() -> bool) {
    let start = Instant::now();
    while !test() {
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

/// A window without a display, to learn where the real one has its controls.
fn twin(mut driver: Driver) -> Driver {
    driver.harness.set_size(vec2(SIZE[0] as f32, SIZE[1] as f32));
    driver.frames(3);
    driver
}

#[test]
fn the_3d_panel_shows_the_building_and_nothing_when_there_is_none() {
    let twin = twin(Driver::with(small_tower()));
    let tab = |name| twin.control(name).rect();
    let panel = Rect::from_min_max(
        tab("3D tab").left_bottom(),
        pos2(tab("Inspector tab").left(), tab("Traffic tab").top()),
    );
    let middle = panel.scale_from_center(0.5);
    let desktop = Desktop::new();
    let look_at = |name: &str, building, test: &dyn Fn(f32) -> bool| {
        let file = desktop.folder.path().join(name).with_extension("ron");
        hoistway_formats::save(&building, &file).unwrap();
        let _window = desktop.launch(Some(&file));
        desktop.await_title(&format!("^{name} - Hoistway$"));
        // The tab's lettering shows that the panels, and not the start screen, are being measured.
        wait_until(name, || desktop.detail(tab("Inspector tab")) > 0.02 && test(desktop.detail(middle)));
    };
    look_at("tower", small_tower(), &|detail| detail > 0.02);
    look_at("nothing", hoistway_sim::template::blank(), &|detail| detail < 0.004);
}

#[test]
fn untitled_work_comes_back_after_the_window_is_killed() {
    const EDITED: &str = "^Survivor\\* - Hoistway$";
    let desktop = Desktop::new();
    let window = desktop.launch(None);
    desktop.await_title("^Hoistway$");
    desktop.click(twin(Driver::start(Startup::default())).control("Empty site").rect().center());
    desktop.await_title("^Untitled - Hoistway$");
    let name_field = twin(Driver::with(hoistway_sim::template::blank())).control("Building name").rect();
    desktop.repeat_until_title(EDITED, || {
        desktop.click(name_field.center());
        desktop.xdotool(&["sleep", "1", "key", "ctrl+a", "S", "u", "r", "v", "i", "v", "o", "r", "Return"]);
    });

    let data = desktop.folder.path().join("hoistway");
    let is_copy = |file: &Path| file.extension().is_some_and(|extension| extension == "ron");
    wait_until("a spare copy", || {
        fs::read_dir(data.join("recovery")).into_iter().flatten().flatten().any(|it| is_copy(&it.path()))
    });
    drop(window);

    let recover = twin(Driver::start(Startup { data_folder: Some(data), ..Startup::default() }))
        .control("Recover")
        .rect();
    let _window = desktop.launch(None);
    desktop.await_title("^Hoistway$");
    desktop.repeat_until_title(EDITED, || desktop.click(recover.center()));
    let file = desktop.folder.path().join("Survivor.ron");
    wait_until("the saved file", || {
        file.exists() || !desktop.xdotool(&["key", "ctrl+s", "sleep", "1", "key", "Return"])
    });
    let saved = fs::read_to_string(file).unwrap();
    assert_eq!(native::from_str(&saved).unwrap().settings.name, "Survivor");
}

fn assert_one_sentence(program: &mut Command, words: &str) {
    let output = program.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && said.lines().count() == 1 && said.contains(words), "{said}");
}

#[test]
fn without_a_display_it_says_so() {
    assert_one_sentence(&mut program(tempfile::tempdir().unwrap().path()), "no display");
}

#[test]
fn without_opengl_it_says_so() {
    let desktop = Desktop::new();
    let mut program = program(desktop.folder.path());
    program
        .env("DISPLAY", &desktop.display)
        .env("MESA_GL_VERSION_OVERRIDE", "2.1")
        .env("MESA_GLES_VERSION_OVERRIDE", "2.0");
    assert_one_sentence(&mut program, "OpenGL 3.3");
}
