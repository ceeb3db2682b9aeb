//! Seeded edits of floors and cars, after which an export must mean what the import did.

use std::collections::BTreeSet;

use hoistway_sim::building::{Building, FloorNumber, FloorSet, Object};
use hoistway_sim::edit::elements::{self, Scope};
use hoistway_sim::edit::floors::{self, LabelRule};
use hoistway_sim::glam::DVec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::facts::{facts, is_about, tag, tags};
use super::{WIRED, import, import_text, real_scripts, write};

/// Makes one edit and says what it was. `moved` gains the tag of a floor that is taken elsewhere.
fn edit(building: &mut Building, random: &mut Pcg32, moved: &mut BTreeSet<String>) -> String {
    let (lowest, highest) = (building.floors.lowest().0, building.floors.highest().0);
    let [floor, other] = [(); 2].map(|()| FloorNumber(random.random_range(lowest..=highest)));
    let cars: Vec<_> = building.cars.ids().map(Object::Car).collect();
    let car = Vec::from_iter(cars.get(random.random_range(0..cars.len().max(1))).copied());
    let mut edited = building.clone();
    let (said, outcome) = match random.random_range(0..7) {
        0 => (
            format!("repeat floor {floor}"),
            floors::repeat(&mut edited, floor, random.random_range(1..3)).map(drop),
        ),
        1 => (format!("insert below {floor}"), floors::insert_below(&mut edited, floor).map(drop)),
        2 => (format!("delete floor {floor}"), floors::delete(&mut edited, &FloorSet::single(floor))),
        3 => {
            moved.insert(building.floors.get(floor).unwrap().name.clone());
            (format!("move floor {floor} to {other}"), floors::reorder(&mut edited, floor, other))
        }
        4 => {
            let mut rule = LabelRule::default();
            (rule.first, rule.skipped) = (random.random_range(1..4), vec![4, 13]);
            floors::relabel(&mut edited, &rule);
            ("relabel".into(), Ok(()))
        }
        5 => (format!("delete {car:?}"), elements::delete(&mut edited, &car, Scope::AllFloors)),
        _ => {
            let far_away = DVec2::new(random.random_range(500.0..900.0), 500.0);
            (
                format!("copy {car:?}"),
                elements::duplicate(&mut edited, &car, far_away, Scope::AllFloors).map(drop),
            )
        }
    };
    if outcome.is_ok() {
        edited.validate().unwrap_or_else(|fault| panic!("{said}: {fault}"));
        *building = edited;
    }
    said
}

/// Gives the number of facts that it compared, or the first few that changed.
fn meaning_survives(original: &Building, before: &BTreeSet<String>, seed: u64) -> Result<usize, String> {
    let (mut building, mut random, mut moved) =
        (original.clone(), Pcg32::seed_from_u64(seed), BTreeSet::new());
    let edits: Vec<_> = (0..5).map(|_| edit(&mut building, &mut random, &mut moved)).collect();
    let (edited, after, alive) = (facts(&building), facts(&write(&building).read_back), tags(&building));
    let well_of = |fact: &str| Some(fact.strip_prefix("the well at ")?.split(" shows").next()?.to_owned());
    let wells: BTreeSet<_> =
        building.wells.values().map(|well| ((well.centre * 7.0).round() + 0.0).to_string()).collect();
    let is_comparable = |fact: &&String| {
        // A floor that is moved leaves its cars and wells behind, and may be served by others.
        let follows_stops = [" has a button for", " stands at", "a station of", "a wall on", "Call station"];
        let was_moved = |tag: &String| fact.split([' ', ',', ':']).any(|word| word == tag);
        is_about(fact, &alive)
            && !(follows_stops.iter().any(|words| fact.contains(words)) && moved.iter().any(was_moved))
            && well_of(fact).is_none_or(|well| wells.contains(&well))
    };
    let is_old_well =
        |fact: &&String| well_of(fact).is_none_or(|well| before.iter().any(|old| old.contains(&well)));
    let expected: BTreeSet<_> = before.iter().filter(is_comparable).collect();
    for (stage, found) in [("edited", &edited), ("exported", &after)] {
        let found: BTreeSet<_> = found.iter().filter(is_comparable).filter(is_old_well).collect();
        let [lost, gained] = [expected.difference(&found), found.difference(&expected)]
            .map(|it| it.take(3).collect::<Vec<_>>());
        if !(lost.is_empty() && gained.is_empty()) {
            return Err(format!("seed {seed}, {edits:?}, once {stage}: lost {lost:#?}, gained {gained:#?}"));
        }
    }
    Ok(expected.len())
}

#[test]
fn random_edits_keep_the_meaning_of_our_own_script() {
    let mut building = import_text(WIRED);
    tag(&mut building);
    let before = facts(&building);
    for seed in 0..24 {
        let compared = meaning_survives(&building, &before, seed).unwrap_or_else(|fault| panic!("{fault}"));
        assert!(compared > 40, "seed {seed} compared only {compared} facts");
    }
}

#[test]
#[ignore = "needs the real buildings, in the folder that HOISTWAY_LEGACY names"]
fn random_edits_keep_the_meaning_of_real_scripts() {
    let (mut faults, mut compared) = (Vec::new(), 0);
    for (script, seed) in real_scripts().iter().zip(0..) {
        let mut building = import(script);
        if building.floors.is_empty() {
            continue;
        }
        tag(&mut building);
        match meaning_survives(&building, &facts(&building), seed) {
            Ok(count) => compared += count,
            Err(fault) => faults.push(format!("{}: {fault}", script.display())),
        }
    }
    println!("{compared} facts compared");
    assert!(faults.is_empty() && compared > 0, "{}", faults.join("\n"));
}
