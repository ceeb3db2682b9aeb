//! What the 3D view costs: `HOISTWAY_LEGACY=DIR cargo bench -p hoistway --bench frames`.
//!
//! Without the Skyscraper folder it measures the crowd alone. It draws through EGL, with no window.

use std::path::Path;
use std::time::{Duration, Instant as Clock};

use anyhow::Result;
use cpu_time::{ProcessTime, ThreadTime};
use glam::DVec3;
use hoistway::viewport::{
    Camera, Cutaway, Effects, FrameRequest, OffscreenRenderer, StandardView, ViewScene,
};
use hoistway_sim::building::{FloorNumber, Use};
use hoistway_sim::geometry::Scene;
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{Passenger, Scenario, Simulation};
use hoistway_sim::units::Seconds;
use hoistway_sim::walker::Doors;

const SIZE: [u32; 2] = [1280, 720];
const FRAMES: usize = 20;

/// A camera's name, eye and target, and Skyscraper's own draw calls and frames a second from there.
type Viewpoint = (&'static str, [f64; 3], [f64; 3], u32, u32);

/// Triton Center comes first, so that the process's peak memory is its own.
const BUILDINGS: [(&str, [Viewpoint; 3]); 3] = [
    (
        "Triton Center",
        [
            ("start", [0.0, -12.68, 1.52], [0.0, -2.68, 1.52], 728, 13),
            ("outside", [579.12, -822.96, 304.8], [573.38, -814.77, 304.8], 1152, 18),
            ("lobby", [0.0, -6.1, 1.52], [0.0, -16.1, 1.52], 120, 24),
        ],
    ),
    (
        "Glass Tower",
        [
            ("start", [0.0, -9.14, 1.55], [0.0, 0.86, 1.55], 124, 32),
            ("outside", [-487.68, -682.75, 256.03], [-481.87, -674.61, 256.03], 313, 47),
            ("lobby", [-6.1, -22.86, 2.13], [-2.68, -13.46, 2.13], 240, 22),
        ],
    ),
    (
        "Simple",
        [
            ("start", [0.0, -18.29, 1.52], [0.0, -8.29, 1.52], 50, 39),
            ("outside", [-39.62, -53.34, 18.9], [-33.61, -45.35, 18.9], 47, 58),
            ("lobby", [-3.66, -4.88, 1.52], [0.57, 4.19, 1.52], 44, 37),
        ],
    ),
];

fn main() -> Result<()> {
    if let Some(root) = std::env::var_os("HOISTWAY_LEGACY") {
        for (name, viewpoints) in BUILDINGS {
            cameras(&Path::new(&root).join(format!("buildings/{name}.bld")), name, viewpoints)?;
        }
    }
    crowd()
}

fn request(camera: Camera, doors: &Doors) -> FrameRequest<'_> {
    FrameRequest {
        camera,
        size: SIZE,
        cutaway: Cutaway::Whole,
        effects: Effects::Off,
        instant: None,
        doors,
        clock: 0.0,
    }
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
    kibibytes.map_or_else(|| "unknown".into(), |peak: f64| format!("{:.0} MB", peak * 1024.0 / 1e6))
}

fn cameras(path: &Path, building: &str, viewpoints: [Viewpoint; 3]) -> Result<()> {
    let (began, cpu, doors) = (Clock::now(), ProcessTime::now(), Doors::default());
    let (mut offscreen, mut view_scene) = (OffscreenRenderer::new()?, ViewScene::default());
    view_scene
        .show(&Scene::of(&hoistway_formats::open(path, &Default::default(), &Default::default())?.building));
    let request_from = |(_, eye, target, ..): Viewpoint| {
        request(Camera::looking(DVec3::from(eye), DVec3::from(target)), &doors)
    };
    let first = offscreen.finished_frame(&mut view_scene, &request_from(viewpoints[0]))?;
    offscreen.renderer.draw(&first, SIZE)?;
    let (wall, cpu) = (began.elapsed().as_secs_f64(), cpu.elapsed().as_secs_f64());
    println!(
        "{building}: first textured frame in {wall:.2} s ({cpu:.2} s of CPU), peak memory {}",
        peak_memory()
    );

    for viewpoint @ (name, _, _, their_calls, their_rate) in viewpoints {
        let request = request_from(viewpoint);
        let cost = offscreen.renderer.draw(&view_scene.finished_frame(&request), SIZE)?;
        let (mut walls, mut cpus, mut preparing) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..FRAMES {
            let (began, cpu, own) = (Clock::now(), ProcessTime::now(), ThreadTime::now());
            let frame = view_scene.frame(&request);
            preparing.push(own.elapsed());
            offscreen.renderer.draw(&frame, SIZE)?;
            walls.push(began.elapsed());
            cpus.push(cpu.elapsed());
        }
        println!(
            "  {name:8} {:4.0} frames/s (Skyscraper {their_rate}), {:3} calls (Skyscraper {their_calls}), \
             {} triangles, {:.1} ms of CPU, {:.1} of them preparing",
            1000.0 / median_ms(walls),
            cost.draw_calls,
            cost.triangles,
            median_ms(cpus),
            median_ms(preparing),
        );
    }
    Ok(())
}

/// 5,000 people set out at once in a tower that is all in view.
fn crowd() -> Result<()> {
    let building = Tower::new(Use::Office, 30, 8).build()?;
    let trip = |number: i32| {
        Passenger::new(Seconds(f64::from(number) / 500.0), FloorNumber(10 + number % 20), FloorNumber(0))
    };
    let mut run = Simulation::new(&building, &Scenario::of((0..5000).map(trip).collect::<Vec<_>>()))?;
    let (mut view_scene, doors) = (ViewScene::default(), Doors::default());
    view_scene.show(&Scene::of(&building));
    let camera = view_scene.camera_for(StandardView::Corner, Cutaway::Whole, 16.0 / 9.0);
    let (mut times, mut people) = (Vec::new(), 0);
    for frame in 0..=FRAMES {
        let began = ThreadTime::now();
        run.seek(Seconds(11.0 + frame as f64 / 60.0));
        let instant = run.instant();
        let frame = view_scene.finished_frame(&FrameRequest {
            instant: Some(&instant),
            effects: Effects::All,
            ..request(camera, &doors)
        });
        times.push(began.elapsed());
        people = frame.people();
    }
    println!(
        "{people} people in view: {:.2} ms of CPU to advance the run and prepare a frame",
        median_ms(times)
    );
    Ok(())
}
