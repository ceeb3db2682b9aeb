//! How quickly a hotel of components and Triton Center follow an edit, and what the history costs.
//!
//! `HOISTWAY_LEGACY` names the Skyscraper folder. Times run from the edit to the triangles of the next
//! frame, with no graphics card. They are taken by the clock, since other threads share the meshing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering};
use std::time::{Duration, Instant};

use egui_kittest::Harness;
use glam::DVec2;
use hoistway::app::{App, Parts, Startup};
use hoistway::editor::Editor;
use hoistway_formats::{OpenOptions, Progress};
use hoistway_sim::building::{
    Building, Door, Element, Filling, FloorNumber, FloorSet, Furniture, FurnitureKind, Object, Opening,
    Owner, Placement, Room, Shape, Use, Wall, rectangle,
};
use hoistway_sim::edit::elements::{self, Scope, move_with_joins};
use hoistway_sim::edit::{Refusal, components, floors};
use hoistway_sim::template::Tower;
use hoistway_sim::units::Metres;

const WINDOW: egui::Vec2 = egui::vec2(1920.0, 1080.0);
const RUNS: usize = 21;
const FLOOR: FloorNumber = FloorNumber(10);

static HELD_BYTES: AtomicIsize = AtomicIsize::new(0);
/// Off while edits are timed, since threads that share a counter slow one another.
static IS_COUNTING: AtomicBool = AtomicBool::new(false);

fn count(bytes: isize) {
    if IS_COUNTING.load(Ordering::Relaxed) {
        HELD_BYTES.fetch_add(bytes, Ordering::Relaxed);
    }
}

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Makes its change by so many metres.
type Edit = Box<dyn Fn(&mut Building, f64) -> Result<(), Refusal>>;

fn edits(building: &Building) -> [(&'static str, Edit); 3] {
    let walls = building.elements.iter().filter(|(_, element)| {
        matches!(element.shape, Shape::Wall(_))
            && element.owner == Owner::Building
            && element.on.includes(FLOOR)
    });
    let (wall, _) = walls.max_by_key(|(_, element)| element.on.floors().len()).expect("a wall");
    let mover = |object: Object| -> Edit {
        Box::new(move |building, by| move_with_joins(building, &[object], DVec2::Y * by, Scope::AllFloors))
    };
    let parts = |shaft| {
        let owns = |owner: Owner| {
            owner == Owner::Well(shaft) || building.cars_in(shaft).any(|(car, _)| owner.car() == Some(car))
        };
        building.elements.values().filter(|element| owns(element.owner)).count()
    };
    let movable =
        building.wells.ids().filter(|&shaft| mover(Object::Well(shaft))(&mut building.clone(), 0.01).is_ok());
    let shaft = movable.max_by_key(|&shaft| parts(shaft)).expect("a shaft with room to move");
    println!("{} elements; the shaft that moves carries {}", building.elements.len(), parts(shaft));
    let reheight = |building: &mut Building, by| {
        let height = building.floors.datums(FLOOR).next_floor + Metres(by);
        floors::set_height(building, &FloorSet::single(FLOOR), height)
    };
    [
        ("move a wall", mover(Object::Element(wall))),
        ("move a shaft", mover(Object::Well(shaft))),
        ("change a floor's height", Box::new(reheight)),
    ]
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, slowest] =
        [times.len() / 2, times.len() - 1].map(|index| times[index].as_secs_f64() * 1000.0);
    println!("{what:<32} {median:6.2} ms median {slowest:6.2} ms slowest");
}

/// Gives the checks and the traffic verdict a while to fill their panels.
fn settle(window: &mut Harness<App>) {
    let start = Instant::now();
    window.step();
    while window.state().editor.workers.are_busy() && start.elapsed() < Duration::from_secs(15) {
        std::thread::sleep(Duration::from_millis(500));
        window.step();
    }
}

/// In an editor with no window, so that no background work holds memory of its own.
fn history(building: Building, edits: &[(&str, Edit)]) {
    let mut editor = Editor::new(&egui::Context::default());
    editor.open(building);
    IS_COUNTING.store(true, Ordering::Relaxed);
    for (count, (name, edit)) in edits.iter().cycle().take(1000).enumerate() {
        let by = if (count / edits.len()).is_multiple_of(2) { 0.01 } else { -0.01 };
        editor.edit(name, |building| edit(building, by));
    }
    IS_COUNTING.store(false, Ordering::Relaxed);
    let added = HELD_BYTES.load(Ordering::Relaxed);
    println!(
        "{} such edits, a third of each kind, hold {:.1} MB more",
        editor.history().head(),
        added as f64 / 1e6
    );
}

fn until_next_frame(window: &mut Harness<App>, change: impl FnOnce(&mut Editor)) -> Duration {
    let start = Instant::now();
    change(&mut window.state_mut().editor);
    window.step();
    std::hint::black_box(window.ctx.tessellate(window.output().shapes.clone(), 1.0));
    start.elapsed()
}

/// Frames of one panel that fills the window.
fn frames(app: &mut App, panel: fn(&mut egui::Ui, &mut Parts, &mut Editor)) -> Vec<Duration> {
    let ctx = app.editor.ctx().clone();
    let frame = |_| {
        let start = Instant::now();
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, WINDOW)),
            ..Default::default()
        };
        let mut output = ctx.run_ui(input, |ui| panel(ui, &mut app.parts, &mut app.editor));
        output.textures_delta.clear();
        std::hint::black_box(ctx.tessellate(output.shapes, 1.0));
        start.elapsed()
    };
    (0..=RUNS).map(frame).collect::<Vec<_>>().split_off(1)
}

/// The furniture of a guest room and its bathroom, with the bed first.
const ROOM: [(FurnitureKind, f64, f64); 12] = [
    (FurnitureKind::KingBed, 2.3, 5.8),
    (FurnitureKind::Wardrobe, 0.8, 2.4),
    (FurnitureKind::WritingDesk, 3.2, 3.6),
    (FurnitureKind::Armchair, 0.6, 3.8),
    (FurnitureKind::Television, 2.0, 3.0),
    (FurnitureKind::Curtains, 2.0, 6.8),
    (FurnitureKind::Rug, 2.0, 4.6),
    (FurnitureKind::Downlight, 2.0, 4.0),
    (FurnitureKind::Painting, 3.0, 2.9),
    (FurnitureKind::Bath, 3.0, 0.5),
    (FurnitureKind::Toilet, 3.6, 2.2),
    (FurnitureKind::Vanity, 2.6, 2.3),
];

/// 60 floors of 40 copies of one furnished room.
fn hotel() -> Result<Building, Refusal> {
    let mut building = Tower::new(Use::Hotel, 61, 8).build()?;
    let on = |shape| Element::new(Placement::Floors(FloorSet::range(FloorNumber(1), FloorNumber(60))), shape);
    let corner = DVec2::new(-40.0, 30.0);
    let room =
        building.elements.add(on(Shape::Room(Room::new(rectangle(corner, corner + DVec2::new(4.0, 7.0))))));
    let mut parts =
        elements::wall_round(&mut building, room, &on(Shape::Wall(Wall::new(DVec2::ZERO, DVec2::X))))?;
    let mut door = Opening::new(Metres(1.0), Metres(1.0), Metres(2.1));
    door.filling = Filling::Door(Door::default());
    elements::add_opening(&mut building, parts[0], door, Scope::AllFloors)?;
    for (kind, x, y) in ROOM {
        let piece = Furniture::new(kind, corner + DVec2::new(x, y));
        parts.push(building.elements.add(on(Shape::Furniture(piece))));
    }
    let parts: Vec<_> = parts.into_iter().chain([room]).map(Object::Element).collect();
    let mut row = vec![Object::Element(components::make(&mut building, &parts, Scope::AllFloors)?)];
    row.extend(elements::array(&mut building, &row, DVec2::X * 4.0, 19, Scope::AllFloors)?);
    elements::duplicate(&mut building, &row, DVec2::Y * 9.0, Scope::AllFloors)?;
    Ok(building)
}

fn component_edits() {
    let building = hotel().expect("a hotel");
    let bytes = hoistway_formats::native::to_string(&building).expect("a file").len();
    println!("a hotel of 2,400 rooms saves to {:.1} kB", bytes as f64 / 1e3);
    let copy = building.elements.ids().next_back().expect("a room");
    let builder = Harness::builder().with_size(WINDOW).allow_missing_glyphs();
    let mut window = builder.build_eframe(|creation| App::new(creation, Startup::default()));
    window.state_mut().open(building);
    window.state_mut().editor.set_floor(FLOOR);
    window.state_mut().editor.edit_component(copy);
    settle(&mut window);
    let part = window.state().editor.open_component().expect("an open room").parts()[4];
    let nudge = |editor: &mut Editor| {
        editor.edit("Move", |it| {
            move_with_joins(it, &[Object::Element(part)], DVec2::X * 0.01, Scope::AllFloors)
        });
    };
    report("move the bed of every room", (0..RUNS).map(|_| until_next_frame(&mut window, nudge)).collect());
}

fn main() {
    component_edits();
    let Some(folder) = std::env::var_os("HOISTWAY_LEGACY").map(PathBuf::from) else {
        return println!("set HOISTWAY_LEGACY to the Skyscraper folder to measure editing");
    };
    let script = folder.join("buildings/Triton Center.bld");
    let opened = hoistway_formats::open(&script, &OpenOptions::default(), &Progress::default());
    let building = opened.expect("Triton Center opens").building;
    let edits = edits(&building);
    history(building.clone(), &edits);
    let builder = Harness::builder().with_size(WINDOW).allow_missing_glyphs();
    let mut window = builder.build_eframe(|creation| App::new(creation, Startup::default()));
    window.state_mut().open(building.clone());
    window.state_mut().editor.set_floor(FLOOR);
    settle(&mut window);

    for (name, edit) in &edits {
        let make = |editor: &mut Editor| {
            editor.edit(name, |building| edit(building, 0.01)).expect("an edit that is allowed")
        };
        let pair = |_| (until_next_frame(&mut window, make), until_next_frame(&mut window, Editor::undo));
        let (made, undone) = (0..RUNS).map(pair).unzip();
        report(name, made);
        report("  and undo it", undone);
    }

    let app = window.state_mut();
    for floor in [FloorNumber::GROUND, FLOOR] {
        app.editor.set_floor(floor);
        let times =
            frames(app, |ui, parts, editor| parts.plan.ui(ui, editor, &mut parts.tools, &mut parts.play));
        report(&format!("a frame of the Plan, floor {floor}"), times);
    }
    report(
        "a frame of the Section",
        frames(app, |ui, parts, editor| parts.section.ui(ui, editor, &mut parts.play)),
    );
}
