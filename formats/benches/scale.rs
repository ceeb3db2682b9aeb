//! Whether a building ten times the size takes about ten times the CPU time and memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cpu_time::ProcessTime;
use hoistway_formats::{OpenOptions, Progress};
use hoistway_sim::building::{
    Building, Element, FloorNumber, FloorSet, Placement, Shape, Side, Slab, Wall, Well, WellKind, rectangle,
};
use hoistway_sim::edit::elements::{self, Bank, CarOptions};
use hoistway_sim::edit::{Refusal, floors};
use hoistway_sim::geometry::Scene;
use hoistway_sim::glam::dvec2;
use hoistway_sim::units::Metres;
use hoistway_sim::{checks, template};

const FLOORS: i32 = 150;
/// Each has ten cars.
const ZONES: i32 = 7;
const RUNS: usize = 5;

struct Counting;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it passes every call unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Zones stacked one on another. No two floors are alike, so nothing is gained by sharing.
fn tower(size: i32) -> Result<Building, Refusal> {
    let mut building = template::blank();
    let top = FLOORS * size - 1;
    floors::repeat(&mut building, FloorNumber::GROUND, top as u32)?;
    for floor in 0..=top {
        let on = Placement::Floors(FloorSet::single(FloorNumber(floor)));
        let half = dvec2(30.0, 20.0) + f64::from(floor) * 0.001;
        let slab = Element::new(on.clone(), Shape::Slab(Slab::new(rectangle(-half, half))));
        elements::add_element(&mut building, slab)?;
        let wall = Element::new(on, Shape::Wall(Wall::new(-half, half)));
        let rooms = (0..4).map(|room| dvec2(f64::from(room) * 8.0 - 20.0, half.y - 7.0));
        for outline in rooms.map(|corner| rectangle(corner, corner + 5.0)).chain([rectangle(-half, half)]) {
            elements::add_walls(&mut building, &wall, &[&outline[..], &outline[..1]].concat())?;
        }
    }
    let zones = ZONES * size;
    for zone in 0..zones {
        let (bottom, top) = (FloorNumber(top * zone / zones), FloorNumber(top * (zone + 1) / zones));
        let x = if zone % 2 == 0 { -8.0 } else { 8.0 };
        let mut car = CarOptions::default();
        (car.side, car.serves) = (Side::Right, Some(FloorSet::range(bottom, top)));
        let mut bank = Bank::new(dvec2(x, 0.0), 5, car);
        bank.lobby = Some(Metres(3.6));
        elements::add_bank(&mut building, &bank)?;
        let mut stair = Well::new(WellKind::Stairwell, dvec2(2.5 * x, 0.0), dvec2(2.8, 6.0), bottom, top);
        stair.stair_entry = Some(Side::Front);
        elements::add_well(&mut building, stair)?;
    }
    Ok(building)
}

/// The least CPU time of several runs in milliseconds, and the peak of the heap in megabytes.
fn measure<T>(work: impl Fn() -> T) -> (f64, f64) {
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    let run = |_| {
        let start = ProcessTime::now();
        let _made = black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    };
    let time = (0..RUNS).map(run).fold(f64::INFINITY, f64::min);
    (time, (PEAK.load(Relaxed) - before) as f64 / 1e6)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("tower.ron");
    let mut costs = Vec::new();
    for size in [1, 10] {
        let building = tower(size)?;
        let stops: usize = building.cars.values().map(|car| car.serves().len()).sum();
        let (floors, cars, elements) = (building.floors.len(), building.cars.len(), building.elements.len());
        println!("{size:>2}×: {floors} floors, {cars} cars, {stops} stops, {elements} elements");
        let open = || hoistway_formats::open(&path, &OpenOptions::default(), &Progress::default());
        costs.push([
            ("saving", measure(|| hoistway_formats::save(&building, &path).expect("it saves"))),
            ("loading", measure(|| open().expect("it opens"))),
            ("checking", measure(|| checks::check(&building))),
            ("meshing", measure(|| Scene::of(&building))),
        ]);
    }
    println!("{:10}{:>30}{:>30}", "", "CPU ms at 1×, 10×, ratio", "peak MB at 1×, 10×, ratio");
    for ((name, small), (_, large)) in costs[0].iter().zip(&costs[1]) {
        let columns = |small: f64, large: f64| format!("{small:>12.1}{large:>10.1}{:>8.1}", large / small);
        println!("{name:10}{}{}", columns(small.0, large.0), columns(small.1, large.1));
    }
    Ok(())
}
