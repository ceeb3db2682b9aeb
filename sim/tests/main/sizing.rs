//! Sizing, steering it, changing single groups, and the mixed-use template.

use std::sync::atomic::AtomicBool;

use hoistway_sim::analysis::*;
use hoistway_sim::building::*;
use hoistway_sim::checks::check;
use hoistway_sim::edit::options;
use hoistway_sim::edit::properties::styles::{set_style, standard_style};
use hoistway_sim::edit::stops::set_served;
use hoistway_sim::template::{MixedUseTower, Tower};
use hoistway_sim::units::Kilograms;

fn office(floors: u32, cars: u32, people: u32) -> Building {
    let mut tower = Tower::new(Use::Office, floors, cars);
    tower.people_per_floor = people;
    tower.build().unwrap()
}

fn sized(building: &Building, steer: impl FnOnce(&mut SizingOptions)) -> Vec<Suggestion> {
    let mut options = SizingOptions::default();
    steer(&mut options);
    size_with(building, &options, &AtomicBool::new(false), |_| {}).unwrap()
}

fn resized(building: &Building, what: Resize) -> Result<Vec<Suggestion>, String> {
    resize(building, &what, &SizingOptions::default(), &AtomicBool::new(false), |_| {})
        .map_err(|it| it.to_string())
}

fn judged(building: &Building, seed: u64) -> Verdict {
    let mut options = VerdictOptions::default();
    options.seed = seed;
    verdict_with(building, &options, &AtomicBool::new(false)).unwrap()
}

fn problems(building: &Building) -> Vec<String> {
    check(building).into_iter().map(|problem| problem.message).collect()
}

#[test]
fn every_suggestion_passes_once_applied_on_any_seed_and_leaves_no_problem() {
    let building = office(8, 1, 30);
    let found = size(&building, &AtomicBool::new(false), |_| {}).unwrap();
    assert!(!found.is_empty() && found.is_sorted_by_key(|suggestion| suggestion.area));
    for suggestion in &found {
        let mut built = building.clone();
        assert!(suggestion.scheme.apply(&mut built).unwrap() && suggestion.fits);
        assert_eq!(built.cars.len() as u32, suggestion.scheme.cars());
        assert!(
            suggestion.verdict.passes() && judged(&built, 1) == suggestion.verdict,
            "{}",
            suggestion.scheme
        );
        assert!(judged(&built, 77).passes(), "{}", suggestion.scheme);
        assert_eq!(problems(&built), [""; 0]);
    }
    let mut kinds: Vec<_> = found.iter().map(|it| (it.scheme.zones.len(), it.scheme.cars())).collect();
    kinds.sort_unstable();
    assert!(kinds.windows(2).all(|pair| pair[0] != pair[1]), "near-duplicates: {kinds:?}");
}

#[test]
fn sizing_says_what_is_missing_or_contradictory() {
    let refusal = |building: &Building, steer: fn(&mut SizingOptions)| {
        let mut options = SizingOptions::default();
        steer(&mut options);
        size_with(building, &options, &AtomicBool::new(false), |_| {}).unwrap_err().to_string()
    };
    let tower = office(8, 1, 30);
    assert!(refusal(&hoistway_sim::template::blank(), |_| {}).contains("population"));
    assert!(refusal(&tower, |it| it.least_load = Some(Kilograms(3000.0))).contains("2500 kg"));
    assert!(refusal(&tower, |it| (it.least_cars, it.most_cars) = (4, Some(3))).contains("at least 4 cars"));
    assert!(refusal(&tower, |it| it.car_park_shuttle = Preference::Required).contains("needs a basement"));
    assert!(refusal(&tower, |it| it.sky_lobby_floors = "7".parse().unwrap()).contains("Floor 7 cannot"));
}

#[test]
fn limits_on_cars_and_the_sky_lobby_are_kept() {
    let found = sized(&office(16, 6, 20), |options| {
        (options.least_load, options.least_cars) = (Some(Kilograms(1600.0)), 3);
        (options.control, options.sky_lobby_floors) = (Some(Control::Eta), "8".parse().unwrap());
    });
    assert!(!found.is_empty());
    for Suggestion { scheme, building, .. } in &found {
        let (public, others): (Vec<_>, Vec<_>) =
            building.cars.values().partition(|car| car.duty == Duty::Passenger);
        assert!(public.iter().all(|car| car.load.0 >= 1600.0 && building.control_of(car) == Control::Eta));
        // No public car runs the whole height any more, so the firefighters get one of their own.
        assert!(
            matches!(others[..], [car] if car.duty == Duty::Fire && car.serves() == building.floors.all())
        );
        assert!(scheme.zones.iter().all(|zone| zone.cars >= 3));
        assert_eq!(scheme.sky_lobbies().to_string(), "8");
        let local = scheme.zones.iter().filter(|zone| zone.lobbies.contains(FloorNumber(8)));
        assert_eq!(local.map(|zone| zone.stops()).collect::<FloorSet>().to_string(), "8 to 15");
    }
}

#[test]
fn double_decks_get_escalators_and_face_each_other() {
    let found = sized(&office(12, 8, 100), |options| {
        (options.double_decks, options.control) = (Preference::Required, Some(Control::Eta));
        // Up to four cars may stand in one row.
        options.least_cars = 5;
    });
    let Suggestion { building, fits, .. } = &found[0];
    let escalators = building.elements.values().filter(|it| matches!(it.shape, Shape::Escalator(_))).count();
    assert!(*fits && escalators == 2 && building.cars.values().all(|car| car.decks.len() == 2));
    let sides: Vec<_> = building.cars.values().map(|car| car.decks[0].doors[0].side).collect();
    assert!(sides.len() >= 4 && sides.contains(&sides[0].opposite()), "{sides:?}");
    assert_eq!(problems(building), [""; 0]);
}

#[test]
fn the_mixed_use_template_has_a_zone_for_each_use_and_passes() {
    for floors in [12, 40] {
        let building = MixedUseTower::with_floors(floors).build().unwrap();
        assert_eq!(problems(&building), [""; 0], "{floors}");
        assert!(judged(&building, 1).passes(), "{}", judged(&building, 1));
        for car in building.cars.values().filter(|car| car.duty == Duty::Passenger) {
            let serves =
                |usage| car.serves().iter().any(|floor| building.floors.get(floor).unwrap().usage == usage);
            let uses = [Use::Office, Use::Hotel, Use::Residential, Use::Parking]
                .into_iter()
                .filter(|&it| serves(it));
            assert!(uses.count() <= 1, "{} mixes uses", car.name);
        }
    }
}

/// Two zones of three cars, the upper of which starts at this floor.
fn two_zones(first_high: i32) -> (Building, [GroupId; 2]) {
    let mut building = office(15, 6, 50);
    let high: Vec<_> = building.cars_in(WellId(2)).map(|(id, _)| id).collect();
    let group = hoistway_sim::edit::groups::form_group(&mut building, &high).unwrap();
    for car in building.cars.ids().collect::<Vec<_>>() {
        let skipped = if high.contains(&car) {
            format!("1 to {}", first_high - 1)
        } else {
            format!("{first_high} to 14")
        };
        set_served(&mut building, car, &skipped.parse().unwrap(), false).unwrap();
    }
    (building, [GroupId(1), group])
}

#[test]
fn rebalancing_moves_floors_to_the_idle_zone_and_keeps_the_cars() {
    let (building, groups) = two_zones(3);
    assert!(!judged(&building, 1).passes());
    let found = resized(&building, Resize::Zones(groups.into())).unwrap();
    let (zones, after) = (&found[0].scheme.zones, &found[0].building);
    assert!(zones[0].floors.len() >= 6 && zones[0].floors.len() + zones[1].floors.len() == 14);
    assert!(judged(after, 1).passes() && after.cars.ids().eq(building.cars.ids()));
    assert!(resized(&building, Resize::Zones(vec![groups[0]])).unwrap_err().contains("two or more zones"));
}

#[test]
fn sizing_one_group_leaves_the_others_alone() {
    let (building, [low, high]) = two_zones(3);
    let found = resized(&building, Resize::Group(high)).unwrap();
    let after = &found[0].building;
    assert!(found[0].scheme.cars() > 3 && judged(after, 1).passes());
    assert!(after.cars_of(low).eq(building.cars_of(low)));
}

#[test]
fn the_best_cars_for_shafts_fit_them_as_they_are() {
    let mut building = office(8, 3, 40);
    building.cars.update_all(|_, car| (car.capacity, car.speed.0) = (4, 0.5));
    let found = resized(&building, Resize::Shafts(GroupId(1))).unwrap();
    for suggestion in &found {
        assert_eq!(suggestion.building.wells, building.wells);
        assert!(suggestion.verdict.passes() && problems(&suggestion.building).is_empty());
    }
    let crowded = office(8, 1, 200);
    assert!(resized(&crowded, Resize::Shafts(GroupId(1))).unwrap_err().contains("The nearest is 1 car"));
}

#[test]
fn an_option_keeps_its_cab_style_while_no_car_in_the_building_has_it() {
    let restyle = |building: &mut Building, style: Option<StandardStyle>| {
        let (cars, style): (Vec<_>, _) =
            (building.cars.ids().collect(), style.map(|it| standard_style(building, it)));
        set_style(building, &cars, style).unwrap();
    };
    let mut building = office(4, 2, 10);
    let mut other = building.clone();
    restyle(&mut other, Some(StandardStyle::Firefighting));
    let option = options::add(&mut building, "Two cars", &other).unwrap();
    restyle(&mut building, Some(StandardStyle::Firefighting));
    restyle(&mut building, None);

    options::switch_to(&mut building, option).unwrap();
    let styles: Vec<_> = building.cars.values().map(|car| &building.style_of(car).unwrap().name).collect();
    assert_eq!(styles, [StandardStyle::Firefighting.label(); 2]);
}
