//! Play, the Section and the Traffic panel, through the window's own pointer and keys; `calc` and `size`.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use hoistway::editor::Tab;
use hoistway::play::{Follow, Play};
use hoistway_sim::building::{Building, CarId, FloorNumber, Object, Use, WellId};
use hoistway_sim::elevator::ServiceMode;
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{CarState, Instant};

use crate::command_line::{exits, json_of};
use crate::driver::Driver;

const FIRST: CarId = CarId(1);
const SHAFT: WellId = WellId(1);

fn tower(cars: u32, people_per_floor: u32) -> Building {
    let mut tower = Tower::new(Use::Office, 8, cars);
    tower.people_per_floor = people_per_floor;
    tower.build().unwrap()
}

fn section_of(building: Building) -> Driver {
    let mut driver = Driver::with(building);
    driver.show_tab(Tab::Section);
    driver
}

fn play(driver: &Driver) -> &Play {
    &driver.app().parts.play
}

fn instant(driver: &Driver) -> &Instant {
    play(driver).instant().unwrap()
}

fn first_car(driver: &Driver) -> &CarState {
    instant(driver).car(FIRST).unwrap()
}

fn cell(driver: &Driver, car: u32, floor: i32) -> Rect {
    driver.app().parts.section.cell(driver.building(), CarId(car), FloorNumber(floor)).unwrap()
}

fn stops(driver: &Driver, car: u32) -> String {
    driver.building().cars.get(CarId(car)).unwrap().serves().to_string()
}

fn start(driver: &mut Driver, command: &str, faster: usize) {
    driver.menu("Play", command);
    driver.settle();
    (0..faster).for_each(|_| driver.key(Key::Period));
}

fn on_timeline(driver: &Driver, share: f32) -> Pos2 {
    driver.control("Timeline").rect().lerp_inside([share, 0.5])
}

#[test]
fn play_can_be_paused_scrubbed_and_stopped_without_touching_the_document() {
    let mut driver = section_of(tower(2, 20));
    let before = driver.building().clone();
    start(&mut driver, "Play", 6);
    assert_eq!(play(&driver).speed(), 100.0);
    driver.wait_until("people arrive", |driver| play(driver).live_outcome().unwrap().summary.delivered > 10);
    assert!(driver.shows("delivered · mean wait"));

    driver.key(Key::F5);
    let paused = instant(&driver).time;
    driver.frames(5);
    assert_eq!(instant(&driver).time, paused);

    driver.click_at(on_timeline(&driver, 0.1));
    let early = instant(&driver).clone();
    assert!((early.time.0 - 180.0).abs() < 3.0);
    driver.click_at(on_timeline(&driver, 0.9));
    assert!((instant(&driver).time.0 - 1620.0).abs() < 3.0);
    driver.click_at(on_timeline(&driver, 0.1));
    assert_eq!(instant(&driver), &early);

    driver.shortcut(Modifiers::SHIFT, Key::F5);
    assert!(play(&driver).instant().is_none());
    assert!(driver.building().is_clone_of(&before) && driver.editor().history().head() == 0);
}

#[test]
fn a_run_pauses_by_itself_when_everyone_is_there() {
    let mut driver = Driver::with(tower(2, 10));
    start(&mut driver, "Play", 4);
    driver.click_at(on_timeline(&driver, 0.99));
    driver.wait_until("the run ends", |driver| !play(driver).is_running());
    driver.frames(10);
    let summary = &play(&driver).live_outcome().unwrap().summary;
    assert!(summary.passengers > 20 && summary.delivered == summary.passengers);
}

#[test]
fn clicking_a_landing_calls_a_car_and_clicking_a_car_follows_it() {
    let mut driver = section_of(tower(1, 0));
    start(&mut driver, "Play with nobody", 2);
    driver.click_at(cell(&driver, 1, 0).center());
    assert_eq!(play(&driver).followed(), Some(Follow::Car(FIRST)));

    driver.click_at(cell(&driver, 1, 5).left_center() - vec2(20.0, 0.0));
    driver.wait_until("the doors open", |driver| first_car(driver).decks[0].doors[0] > 0.5);
    assert_eq!((first_car(&driver).floor, driver.editor().floor()), (FloorNumber(5), FloorNumber(5)));
}

#[test]
fn the_control_panel_switches_modes_and_sends_the_car() {
    let mut driver = Driver::with(tower(1, 0));
    driver.settle();
    driver.click("Control");
    driver.click("Independent");
    driver.settle();
    assert_eq!(first_car(&driver).mode, ServiceMode::Independent);
    driver.click("Send to floor 3");
    driver.wait_until("it gets there", |driver| first_car(driver).floor == FloorNumber(3));
    driver.click("Fire recall");
    driver.wait_until("it is recalled", |driver| first_car(driver).floor == FloorNumber(0));
}

#[test]
fn an_edit_during_play_carries_on_in_the_new_building() {
    let mut driver = Driver::with(tower(2, 10));
    start(&mut driver, "Play", 0);
    driver.key(Key::F5);
    driver.click_at(on_timeline(&driver, 0.2));
    let time = instant(&driver).time;
    driver.editor_mut().edit("Delete car", |building| Ok(building.cars.remove(CarId(2))));
    driver.frames(1);
    driver.settle();
    assert_eq!((instant(&driver).time, instant(&driver).cars.len()), (time, 1));
}

#[test]
fn stops_are_clicked_and_swept_in_the_section() {
    let mut driver = section_of(tower(3, 0));
    driver.click_at(cell(&driver, 1, 2).center());
    assert_eq!(stops(&driver, 1), "0 to 1, 3 to 7");
    driver.drag(cell(&driver, 2, 4).center(), cell(&driver, 3, 6).center());
    assert_eq!([1, 2, 3].map(|car| stops(&driver, car)), ["0 to 1, 3 to 7", "0 to 3, 7", "0 to 3, 7"]);
    driver.shortcut(Modifiers::COMMAND, Key::Z);
    assert_eq!((stops(&driver, 3).as_str(), driver.editor().history().head()), ("0 to 7", 1));
}

#[test]
fn shaft_ends_pits_and_floor_heights_are_dragged_in_the_section() {
    let mut driver = section_of(tower(1, 0));
    let shaft = |driver: &Driver| driver.building().wells.get(SHAFT).unwrap().clone();
    let level = |driver: &Driver, height| driver.app().parts.section.level(height);
    let in_shaft =
        |driver: &Driver, height| Pos2::new(cell(driver, 1, 0).center().x, level(driver, height).y);

    let head = shaft(&driver).extent(&driver.building().floors).1.0;
    driver.drag(in_shaft(&driver, head), in_shaft(&driver, head - 2.0 * 3.8));
    assert_eq!((shaft(&driver).top, stops(&driver, 1).as_str()), (FloorNumber(5), "0 to 5"));

    driver.drag_with(
        PointerButton::Primary,
        Modifiers::ALT,
        in_shaft(&driver, -1.5),
        in_shaft(&driver, -3.0),
    );
    assert_eq!(shaft(&driver).base_level().offset().0, -3.0);

    driver.drag(level(&driver, 3.8), level(&driver, 6.0));
    assert_eq!([1, 2].map(|floor| driver.building().floors.elevation(FloorNumber(floor)).0), [6.0, 9.8]);
    assert_eq!(driver.editor().history().head(), 3);

    let (from, to) = (level(&driver, 6.0), level(&driver, 9.0));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to)]
        .into_iter()
        .for_each(|event| driver.send(event));
    assert_eq!(driver.editor().building().floors.elevation(FloorNumber(1)).0, 9.0);
    driver.key(Key::Escape);
    driver.send(button(to, false));
    assert_eq!(
        (driver.editor().building().floors.elevation(FloorNumber(1)).0, driver.editor().history().head()),
        (6.0, 3)
    );
}

fn traffic_problems(driver: &Driver) -> usize {
    driver.editor().problems().filter(|problem| problem.objects.contains(&Object::Car(FIRST))).count()
}

#[test]
fn the_verdict_follows_edits_and_a_suggestion_mends_it_in_one_step() {
    let mut driver = Driver::with(tower(1, 60));
    driver.settle();
    assert!(driver.shows("Main: saturated by") && driver.shows("Saturated") && traffic_problems(&driver) > 0);

    driver.menu("Play", "Suggest elevators…");
    driver.settle();
    driver.click("Apply");
    driver.settle();
    assert!(play(&driver).assessment().unwrap().verdict.passes());
    assert_eq!((driver.editor().history().head(), driver.editor().problems().count()), (1, 0));

    driver.menu("Play", "Criteria…");
    driver.fill("Morning wait", "1");
    driver.click("Done");
    driver.settle();
    assert!(driver.shows("over the 1 s criterion"));
}

#[test]
fn estimated_populations_raise_no_problem() {
    let mut building = tower(1, 60);
    building.settings_mut().estimated = true;
    let mut driver = Driver::with(building);
    driver.settle();
    assert!(driver.shows("(estimated populations)") && traffic_problems(&driver) == 0);
}

#[test]
fn a_pinned_result_is_compared_on_the_same_passengers_on_every_page() {
    let mut driver = Driver::with(tower(3, 20));
    driver.settle();
    driver.click("Pin result");
    driver.settle();
    assert!(driver.shows("as pinned"));

    driver.editor_mut().edit("Change the design", |building| {
        building.floors.update_all(|_, floor| floor.population *= 2);
        Ok(building.cars.remove(CarId(3)))
    });
    driver.frames(1);
    driver.settle();
    let study = play(&driver).study().unwrap().clone().unwrap();
    let (now, then) = (&study.outcomes[0], &study.baseline.as_ref().unwrap().outcomes[0]);
    assert!(now.trips.iter().map(|trip| trip.passenger).eq(then.trips.iter().map(|trip| trip.passenger)));
    assert!(now.summary.wait.mean > then.summary.wait.mean);
    let pages = [
        ("Times", "Wait, share"),
        ("Queues", "People waiting"),
        ("Paths", "Paths of"),
        ("Loads", "Energy of"),
        ("Groups", "Round trip"),
    ];
    for (page, words) in pages {
        driver.click(page);
        assert!(driver.shows(words), "{page}");
    }
}

#[test]
fn calc_gives_the_annex_d_round_trip() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    exits(0, folder, "new low.ron --floors 14 --cars 6 --floor-height 4 --speed 2.5 --people-per-floor 84");
    let group = &json_of(&exits(0, folder, "calc low.ron --load 13.1 --json"))["groups"][0];
    for (key, published) in [("round_trip_s", 164.9), ("interval_s", 27.5), ("handling_capacity", 142.9)] {
        assert!((group[key].as_f64().unwrap() / published - 1.0).abs() < 0.005, "{key} in {group}");
    }
    exits(2, folder, "calc low.ron --load 0");
}

#[test]
fn size_saves_the_building_with_its_smallest_scheme() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    exits(0, folder, "new flats.ron --floors 5 --cars 4 --use residential");
    let smallest = &json_of(&exits(0, folder, "size flats.ron --json --apply sized.ron"))["schemes"][0];
    assert_eq!((smallest["cars"].as_u64(), smallest["load_kg"].as_f64()), (Some(1), Some(630.0)));
    assert_eq!(json_of(&exits(0, folder, "info sized.ron --json"))["cars"].as_array().unwrap().len(), 1);
    exits(0, folder, "check sized.ron");
    exits(2, folder, "size flats.ron --apply sized.bld");
}
