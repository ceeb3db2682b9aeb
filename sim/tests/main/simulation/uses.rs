//! Buildings of several uses, and people who come in parties, with luggage or in a wheelchair.

use hoistway_sim::analysis::{criteria_for, uses, verdict};
use hoistway_sim::building::{
    Criterion, Element, Mix, Occupancy, Pattern, Placement, Ramp, Shape, Slab, UseTraffic, WellKind,
    rectangle,
};
use hoistway_sim::glam::DVec2;
use hoistway_sim::traffic::{Fate, TrafficError};
use hoistway_sim::units::SquareMetres;

use super::*;

/// Offices of 100 on floors 2 to 5, and flats of 50 on 6 to 9. Floor 1 is empty.
fn offices_and_flats() -> Building {
    let mut building = tower(10, 4);
    building.floors.update_all(|number, floor| match number.0 {
        0 | 1 => floor.population = 0,
        2..=5 => floor.population = 100,
        _ => (floor.usage, floor.population) = (Use::Residential, 50),
    });
    building
}

/// Ten hours of a pattern at the demand of the office morning.
fn people(building: &Building, pattern: Pattern) -> Vec<Passenger> {
    let mut scenario = Scenario::new(pattern);
    scenario.duration = Seconds(36_000.0);
    scenario.passengers_for(building).unwrap().to_vec()
}

fn of_use(people: &[Passenger], usage: Use) -> Vec<Passenger> {
    people.iter().copied().filter(|person| person.usage == Some(usage)).collect()
}

#[track_caller]
fn assert_share(people: &[Passenger], which: impl Fn(&Passenger) -> bool, expected: f64) {
    let share = people.iter().filter(|person| which(person)).count() as f64 / people.len() as f64;
    assert!((share - expected).abs() < 0.04, "{share} against {expected}");
}

#[test]
fn each_use_has_its_own_demand_and_mix_and_trips_stay_within_it() {
    let mut building = offices_and_flats();
    let morning = people(&building, Pattern::Morning);
    let (office, flats) = (of_use(&morning, Use::Office), of_use(&morning, Use::Residential));
    assert!((office.len() as f64 / (400.0 * 0.12 * 120.0) - 1.0).abs() < 0.05);
    assert!((flats.len() as f64 / (200.0 * 0.07 * 120.0) - 1.0).abs() < 0.08);
    assert_share(&office, |person| person.from.0 == 0, 0.85);
    assert_share(&flats, |person| person.from.0 == 0, 0.5);
    assert!(office.iter().all(|person| person.from.max(person.to).0 <= 5));
    assert!(of_use(&people(&building, Pattern::DownPeak), Use::Residential).iter().all(|it| it.to.0 == 0));

    let mut criterion = Criterion::new(Pattern::TwoWay, 7.0, Seconds(50.0));
    criterion.mix = Some(Mix::new(20.0, 60.0, 20.0));
    building.settings_mut().uses.entry(Use::Residential).or_default().criteria = vec![criterion];
    let changed = people(&building, Pattern::Morning);
    assert_eq!(of_use(&changed, Use::Office), office);
    assert_share(&of_use(&changed, Use::Residential), |person| person.from.min(person.to).0 >= 6, 0.2);
    assert_eq!(criteria_for(&building, Use::Residential), [criterion]);
}

#[test]
fn a_use_comes_in_by_its_own_entrances_and_car_parks() {
    let mut building = offices_and_flats();
    building.floors.update(FloorNumber(0), |floor| floor.open_to = vec![Use::Office]);
    building.floors.update(FloorNumber(1), |floor| {
        (floor.entrance_share, floor.open_to) = (1.0, vec![Use::Residential])
    });
    let entrance = |person: &Passenger| i32::from(person.usage == Some(Use::Residential));
    assert!(people(&building, Pattern::UpPeak).iter().all(|person| person.from.0 == entrance(person)));

    let mut building = offices_and_flats();
    building.floors.update(FloorNumber(1), |floor| {
        (floor.usage, floor.population, floor.open_to) = (Use::Parking, 80, vec![Use::Residential]);
    });
    let arriving = people(&building, Pattern::UpPeak);
    assert_share(&of_use(&arriving, Use::Residential), |person| person.from.0 == 1, 0.4);
    assert!(of_use(&arriving, Use::Office).iter().all(|person| person.from.0 == 0));
}

#[test]
fn a_viewing_deck_and_spare_restaurant_seats_draw_visitors_from_the_street() {
    let mut building = offices_and_flats();
    building.floors.update(FloorNumber(9), |floor| (floor.usage, floor.population) = (Use::ViewingDeck, 120));
    building.floors.update(FloorNumber(1), |floor| (floor.usage, floor.population) = (Use::Restaurant, 300));
    // Half of the 550 who live or work here eat in, which leaves 25 seats.
    let expected =
        [(Use::Office, 400.0), (Use::Residential, 150.0), (Use::ViewingDeck, 120.0), (Use::Restaurant, 25.0)];
    assert_eq!(uses(&building), expected);
    let visitors = of_use(&people(&building, Pattern::Lunch), Use::ViewingDeck);
    assert_share(&visitors, |person| (person.from.0, person.to.0) == (0, 9), 0.5);
    assert_share(&visitors, |person| (person.from.0, person.to.0) == (9, 0), 0.5);
}

#[test]
fn population_follows_area_keys_and_bedrooms() {
    let mut building = tower(4, 2);
    building.floors.update_all(|number, floor| {
        floor.occupancy = match number.0 {
            1 => Occupancy::Area(SquareMetres(1.0)),
            2 => Occupancy::Keys(20),
            3 => Occupancy::Bedrooms(12),
            _ => Occupancy::Counted,
        };
    });
    building.settings_mut().people_per_bedroom = 2.0;
    let counts = |building: &Building| building.populations().iter().map(|it| it.1).collect::<Vec<_>>();
    let before = counts(&building);
    assert_eq!(before[2..], [30, 24]);

    let mut plan = |outline: [(f64, f64); 4]| {
        building.elements.update_all(|_, element| {
            if let Shape::Slab(slab) = &mut element.shape {
                slab.outline = outline.map(Into::into).to_vec();
            }
        });
        f64::from(counts(&building)[1])
    };
    let small = plan([(-20.0, -20.0), (20.0, -20.0), (20.0, 20.0), (-20.0, 20.0)]);
    let large = plan([(-20.0, -20.0), (30.0, -20.0), (30.0, 20.0), (-20.0, 20.0)]);
    assert_eq!(large - small, 400.0);
    assert!((1530.0..1590.0).contains(&small), "the wells are left out of 1,600 m²: {small}");
}

#[test]
fn parties_keep_the_demand_and_board_together_within_capacity() {
    let mut building = offices_and_flats();
    let mut traffic = UseTraffic::default();
    (traffic.party_size, traffic.luggage_share, traffic.wheelchair_share) = (2.0, 0.3, 0.02);
    building.settings_mut().uses.insert(Use::Office, traffic);
    let office = of_use(&people(&building, Pattern::Morning), Use::Office);
    assert!((office.len() as f64 / (400.0 * 0.12 * 120.0) - 1.0).abs() < 0.07);
    assert_share(&office, |person| person.luggage, 0.3);
    assert_share(&office, |person| person.party.is_none(), (-1.0_f64).exp() / 2.0);

    let mut building = tower(6, 1);
    building.cars.get_mut(FIRST).unwrap().capacity = 6;
    for &control in Control::ALL {
        // Three with luggage fill the car, so they wait for it to come back empty. The last still fits.
        let mut scenario =
            riders(&[(0.0, 0, 5), (0.1, 0, 4), (0.1, 0, 4), (0.1, 0, 4), (0.2, 0, 3)], control);
        let mut people = scenario.passengers.take().unwrap().to_vec();
        people[1..4].iter_mut().for_each(|person| (person.party, person.luggage) = (Some(1), true));
        scenario.passengers = Some(people.into());
        let found = outcome(&building, &scenario);
        let waits: Vec<_> = found.trips.iter().map(|trip| trip.wait.unwrap().0).collect();
        assert!(
            waits[0] == 0.0 && waits[1] > 20.0 && waits[1..4].iter().all(|&wait| wait == waits[1]),
            "{control}: {waits:?}"
        );
        assert_eq!((found.summary.delivered, found.cars[0].peak_load), (5, 3), "{control}");
    }
}

#[test]
fn a_wheelchair_takes_no_stairs_and_fails_the_verdict_where_no_car_goes() {
    let mut building = tower(6, 2);
    building.cars.update_all(|_, car| car.decks[0].doors[0].serves = floors(0..=4));
    let mut people = [1, 5].map(|to| Passenger::new(Seconds(0.0), FloorNumber(0), FloorNumber(to)));
    people.iter_mut().for_each(|person| person.wheelchair = true);
    let trips = outcome(&building, &Scenario::of(people)).trips;
    assert_eq!((trips[0].rides, trips[1].fate), (1, Fate::Unreachable));

    let judged = |building: &Building| verdict(building, &AtomicBool::new(false)).unwrap();
    assert!(judged(&building).to_string().ends_with("no route but the stairs"));
    building.settings_mut().stair_share = 0.1;
    assert!(judged(&building).passes());
    building.settings_mut().uses.entry(Use::Office).or_default().wheelchair_share = 0.1;
    assert!(judged(&building).to_string().ends_with("no route that a wheelchair can take"));
    building.wells.retain(|_, well| well.kind == WellKind::Shaft);
    assert!(judged(&building).to_string().ends_with("have no route"));
}

#[test]
fn a_wheelchair_takes_a_ramp_where_no_car_goes_though_the_stairs_are_quicker() {
    let mut building = tower(3, 1);
    building.cars.update_all(|_, car| car.decks[0].doors[0].serves = floors(0..=1));
    let on = |floor| Placement::Floors(floors([floor]));
    let (low, high) = (DVec2::new(-80.0, -80.0), DVec2::new(80.0, 80.0));
    building.elements.retain(|_, element| !matches!(element.shape, Shape::Wall(_) | Shape::Slab(_)));
    building
        .elements
        .add(Element::new(Placement::Floors(floors(0..=2)), Shape::Slab(Slab::new(rectangle(low, high)))));
    let ramp = Ramp::new(DVec2::new(-70.0, 70.0), DVec2::new(-10.0, 70.0));
    building.elements.add(Element::new(on(1), Shape::Ramp(ramp)));

    let mut person = Passenger::new(Seconds(0.0), FloorNumber(0), FloorNumber(2));
    person.wheelchair = true;
    let mut run = Simulation::new(&building, &Scenario::of([person])).unwrap();
    let is_on_ramp = |second: u32| {
        run.seek(Seconds(second.into()));
        run.instant().people.iter().any(|it| it.position.truncate().distance(DVec2::new(-40.0, 70.0)) < 2.0)
    };
    assert!((0..600).any(is_on_ramp));
    let trip = &outcome(&building, &Scenario::of([person])).trips[0];
    assert!(trip.rides == 1 && matches!(trip.fate, Fate::Delivered(_)), "{trip:?}");
}

#[test]
fn a_setting_out_of_range_is_named() {
    let refusal = |change: fn(&mut UseTraffic)| {
        let mut building = offices_and_flats();
        change(building.settings_mut().uses.entry(Use::Residential).or_default());
        match verdict(&building, &AtomicBool::new(false)) {
            Err(TrafficError::Setting(cause)) => cause,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(
        refusal(|it| it.party_size = 0.0),
        "in the residential traffic, party_size must be from 1 to 10"
    );
    assert!(refusal(|it| it.luggage_share = 30.0).contains("luggage_share must be from 0 to 1"));
    assert!(refusal(|it| it.wheelchair_share = f64::NAN).contains("wheelchair_share"));
}
