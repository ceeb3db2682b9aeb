//! The standard tests of an evacuation model, which the manual tabulates.

use hoistway_sim::building::*;
use hoistway_sim::geometry::polygon;
use hoistway_sim::traffic::Activity;
use hoistway_sim::units::{Metres, Seconds, Speed};

use super::rooms::{add, add_wall, at, enclose, floors_of, hall};
use super::*;

fn at_one_metre_a_second() -> Evacuation {
    let mut evacuation = at_once();
    (evacuation.walking_speed, evacuation.stair_speed) = (Speed(1.0), Speed(1.0));
    evacuation
}

#[test]
fn one_person_takes_the_length_of_a_corridor_over_their_speed() {
    let mut building = floors_of(&[0]);
    enclose(&mut building, "0", &rectangle(at(-1.0, 0.0), at(40.0, 2.0)), &[("Out", at(40.0, 1.0), 1.6)]);
    add_room(&mut building, "0", (at(-0.01, 0.99), at(0.01, 1.01)), 1, "");
    assert_near("40 m corridor", clearance(&building, &at_one_metre_a_second()).clear_time.0, 40.0, 0.01);
}

#[test]
fn one_person_takes_the_length_of_a_stair_over_their_speed_up_and_down() {
    for (from, entrance) in [(1, 0), (0, 1)] {
        let mut building = floors_of(&[0, 0]);
        building.floors.update(FloorNumber(entrance), |floor| floor.entrance_share = 1.0);
        let run = 84_f64.sqrt();
        add(&mut building, "0", Shape::Slab(Slab::new(rectangle(at(-3.0, -1.0), at(0.0, 1.0)))));
        add(&mut building, "1", Shape::Slab(Slab::new(rectangle(at(run, -1.0), at(run + 3.0, 1.0)))));
        add(&mut building, "0", Shape::Stair(Stair::new(at(0.0, 0.0), at(run, 0.0), Metres(2.0))));
        let x = if from == 0 { -2.0 } else { run + 2.0 };
        add_room(&mut building, &from.to_string(), (at(x - 0.1, -0.1), at(x + 0.1, 0.1)), 1, "");

        let mut simulation = simulation(&building, &at_one_metre_a_second());
        let on_stair = (0..400).filter(|&step| {
            simulation.seek(Seconds(f64::from(step) / 20.0));
            simulation.instant().people.iter().any(|person| (1e-6..4.0 - 1e-6).contains(&person.position.z))
        });
        assert_near("10 m stair", on_stair.count() as f64 / 20.0, 10.0, 0.01);
    }
}

#[test]
fn a_one_metre_door_passes_what_the_hand_calculation_says() {
    let mut building = floors_of(&[100]);
    enclose(&mut building, "0", &rectangle(at(0.0, 0.0), at(8.0, 5.0)), &[("Out", at(8.0, 2.5), 1.0)]);
    let clearance = clearance(&building, &at_once());
    assert_near("1 m door", clearance.ways_out[0].flow().unwrap(), 0.92, 0.03);
    assert!(
        clearance.curve.windows(10).all(|out| (out[9].1 - out[0].1) as f64 / (out[9].0 - out[0].0).0 <= 1.33)
    );
    assert_near(
        "its hand calculation",
        clearance.clear_time.0,
        clearance.hand_calculation.unwrap().clear_time().0,
        0.05,
    );
}

#[test]
fn each_person_starts_on_time() {
    let mut building = floors_of(&[10]);
    enclose(&mut building, "0", &rectangle(at(0.0, 0.0), at(20.0, 20.0)), &[("Out", at(20.0, 2.5), 1.0)]);
    let mut evacuation = at_once();
    evacuation.pre_movement = Seconds(100.0);
    let times: Vec<_> =
        outcome(&building, &evacuation).trips.iter().map(|trip| trip.passenger.time).collect();
    assert!(
        times.windows(2).all(|pair| pair[0] < pair[1])
            && times[9] - times[0] > Seconds(50.0)
            && times[9].0 <= 100.0
    );

    let mut simulation = simulation(&building, &evacuation);
    for (number, &time) in (0..).zip(&times) {
        let [before, after] = [-0.01, 0.2].map(|offset| {
            simulation.seek(time + Seconds(offset));
            simulation.instant().people.into_iter().find(|person| person.id.0 == number).unwrap()
        });
        assert_eq!((before.activity, after.activity), (Activity::Standing, Activity::Walking));
        assert!(before.position.distance(after.position) > 0.1);
    }
}

#[test]
fn nobody_cuts_a_corner() {
    let mut building = floors_of(&[0]);
    let corridor =
        [(0.0, 0.0), (12.0, 0.0), (12.0, 12.0), (10.0, 12.0), (10.0, 2.0), (0.0, 2.0)].map(|(x, y)| at(x, y));
    enclose(&mut building, "0", &corridor, &[("Out", at(11.0, 12.0), 1.6)]);
    add_room(&mut building, "0", (at(0.0, 0.0), at(6.0, 2.0)), 20, "");
    let mut simulation = simulation(&building, &at_once());
    for step in 0..600 {
        simulation.seek(Seconds(f64::from(step) / 10.0));
        for at in simulation.instant().people.iter().map(|person| person.position.truncate()) {
            assert!(polygon::contains(&corridor, at) || at.y > 11.9, "{at}");
        }
    }
    assert_eq!(simulation.outcome().clearance.unwrap().evacuated, 20);
}

#[test]
fn a_counterflow_slows_those_who_cross() {
    let crossing_time = |against: u32| {
        let mut building = floors_of(&[0]);
        let half = [(0.0, 0.0), (10.0, 0.0), (10.0, 4.0), (20.0, 4.0), (20.0, 0.0), (30.0, 0.0)];
        let outline = half.into_iter().chain(half.map(|(x, y)| (30.0 - x, 10.0 - y))).map(|(x, y)| at(x, y));
        let doors = [("West", at(0.0, 5.0), 5.0), ("East", at(30.0, 5.0), 5.0)];
        enclose(&mut building, "0", &outline.collect::<Vec<_>>(), &doors);
        add_room(&mut building, "0", (at(0.0, 0.0), at(10.0, 10.0)), 100, "East");
        add_room(&mut building, "0", (at(20.0, 0.0), at(30.0, 10.0)), against, "West");
        let clearance = clearance(&building, &at_once());
        assert_eq!(people_by(&clearance, "East"), 100);
        clearance.ways_out.iter().find(|way| way.name == "East").unwrap().in_use.unwrap().1.0
    };
    let times = [0, 10, 50, 100].map(crossing_time);
    println!("counterflow: {times:.0?}");
    assert!(times.windows(2).all(|pair| pair[1] > pair[0] + 1.0), "{times:?}");
}

#[test]
fn closing_half_the_doors_doubles_the_time() {
    let (four, two) = (clearance(&hall(), &at_once()), clearance(&hall(), &closing(&["c", "D"])));
    assert_near("four doors", four.clear_time.0, 250.0 / 0.924, 0.05);
    assert_near("two doors", two.clear_time.0, four.clear_time.0 * 2.0, 0.05);
    assert_eq!((people_by(&two, "C"), two.evacuated), (0, 1000));
}

#[test]
fn queues_form_at_a_rooms_door_and_at_the_stair() {
    let mut building = floors_of(&[0, 0]);
    let outline =
        [(0.0, 0.0), (8.0, 0.0), (8.0, 1.4), (20.0, 1.4), (20.0, 3.6), (8.0, 3.6), (8.0, 5.0), (0.0, 5.0)];
    let outline = outline.map(|(x, y)| at(x, y));
    add(&mut building, "1", Shape::Slab(Slab::new(outline.to_vec())));
    for (from, to) in polygon::edges(&outline).filter(|(from, to)| from.x + to.x < 40.0) {
        add_wall(&mut building, "1", from, to, &[]);
    }
    add_room(&mut building, "1", (at(0.0, 0.0), at(8.0, 5.0)), 150, "");
    let stair = add(&mut building, "0", Shape::Stair(Stair::new(at(26.5, 2.5), at(20.0, 2.5), Metres(2.0))));
    add(&mut building, "0", Shape::Slab(Slab::new(rectangle(at(20.0, -2.0), at(32.0, 7.0)))));

    let queues = outcome(&building, &at_once()).bottlenecks;
    println!("room, corridor and stair: {queues:#?}");
    let queue_near = |x: f64| queues.iter().find(|it| (it.at.x - x).abs() < 1.0).unwrap();
    assert_eq!((queue_near(8.0).width, queue_near(20.0).object), (Metres(2.0), Some(Object::Element(stair))));
    assert!(queue_near(8.0).longest_queue >= 10 && queue_near(20.0).longest_queue >= 10);
}

#[test]
fn each_room_uses_the_exit_that_it_is_given() {
    let mut building = floors_of(&[0]);
    let doors = [("Main", at(1.5, 0.0), 1.2), ("Side", at(18.5, 0.0), 1.2)];
    enclose(&mut building, "0", &rectangle(at(0.0, 0.0), at(20.0, 8.0)), &doors);
    add_wall(
        &mut building,
        "0",
        at(0.0, 3.0),
        at(20.0, 3.0),
        &[("", at(5.0, 3.0), 0.9), ("", at(15.0, 3.0), 0.9)],
    );
    add_wall(&mut building, "0", at(10.0, 3.0), at(10.0, 8.0), &[]);
    add_room(&mut building, "0", (at(0.0, 3.0), at(10.0, 8.0)), 7, "Side");
    add_room(&mut building, "0", (at(10.0, 3.0), at(20.0, 8.0)), 16, "Main");
    let open = clearance(&building, &at_once());
    assert_eq!((people_by(&open, "Side"), people_by(&open, "Main"), open.notes.len()), (7, 16, 0));

    let closed = clearance(&building, &closing(&["Side"]));
    assert_eq!(people_by(&closed, "Main"), 23);
    assert!(closed.notes[0].contains("has no way to \"Side\""), "{:?}", closed.notes);
}

/// Against Forschungszentrum Jülich's experiments in a corridor 1.8 m wide.
#[test]
fn speeds_in_a_corridor_are_near_those_of_measured_crowds() {
    let measured =
        [(0.5, 1.35), (0.66, 1.3), (1.14, 1.18), (1.58, 0.99), (2.07, 0.64), (2.44, 0.42), (3.01, 0.31)];
    for (density, speed) in measured {
        let mut building = floors_of(&[(density * 1.8 * 60.0_f64).round() as u32]);
        add(&mut building, "0", Shape::Slab(Slab::new(rectangle(at(0.0, 0.0), at(60.0, 2.0)))));
        for (from, to) in [((60.0, 2.0), (0.0, 2.0)), ((0.0, 2.0), (0.0, 0.0)), ((0.0, 0.0), (60.0, 0.0))] {
            add_wall(&mut building, "0", at(from.0, from.1), at(to.0, to.1), &[]);
        }
        let mut simulation = simulation(&building, &at_once());
        let starts = simulation.instant().people;
        simulation.seek(Seconds(5.0));
        let moved = simulation.instant().people.into_iter().filter_map(|person| {
            let start = starts
                .iter()
                .find(|it| it.id == person.id)
                .filter(|it| (15.0..45.0).contains(&it.position.x))?;
            Some((person.position.x - start.position.x) / 5.0)
        });
        let moved: Vec<_> = moved.collect();
        let mean = moved.iter().sum::<f64>() / moved.len() as f64;
        println!("corridor at {density}: {mean:.2} m/s, against {speed}");
        assert!((mean - speed).abs() <= 0.25, "at {density}: {mean}");
    }
}
