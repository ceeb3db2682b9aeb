//! Seeded single edits, each of which is either written rightly or refused.

use std::collections::BTreeMap;

use hoistway_formats::Progress;
use hoistway_formats::write_back::Script;
use hoistway_sim::building::*;
use hoistway_sim::edit::elements::{self, Grip, Scope};
use hoistway_sim::edit::{Refusal, floors, properties, stops};
use hoistway_sim::glam::DVec2;
use hoistway_sim::units::{Degrees, FOOT, Metres};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{CASES, WIRED, changes, open, opened, real_scripts, reimported, surfaces};

const MOVE_A_WALL: &str = "move a wall";

/// Each kind with its weight.
const EDITS: [(&str, u32); 19] = [
    (MOVE_A_WALL, 6),
    ("move a slab, column, stair or model", 2),
    ("drag a wall's end", 2),
    ("change a wall's height", 2),
    ("turn a wall", 1),
    ("delete", 3),
    ("paint", 2),
    ("copy", 1),
    ("draw a wall", 2),
    ("move a door", 1),
    ("cut an opening", 1),
    ("change a floor's height", 1),
    ("repeat a floor", 1),
    ("delete a floor", 1),
    ("change a population", 1),
    ("change a speed", 1),
    ("remove a stop", 1),
    ("delete a car", 1),
    ("move a well", 1),
];

/// `None` if the building has nothing to make this edit on.
fn edit(kind: &str, building: &mut Building, random: &mut Pcg32) -> Option<Result<(), Refusal>> {
    let is_wanted = |shape: &Shape| match shape {
        Shape::Wall(wall) if kind == "move a door" => {
            wall.openings.iter().any(|it| matches!(it.filling, Filling::Door(_)))
        }
        Shape::Wall(wall) => !wall.faces.0.is_empty() && !kind.contains("slab"),
        Shape::Slab(_) | Shape::Column(_) | Shape::Stair(_) | Shape::Prop(_) => {
            ["delete", "paint", "copy"].contains(&kind) || kind.contains("slab")
        }
        _ => false,
    };
    let (id, element) = building.elements.iter().filter(|(_, it)| is_wanted(&it.shape)).choose(random)?;
    let (object, wall) = (Object::Element(id), element.shape.wall().cloned());
    let scope = element
        .on
        .floors()
        .iter()
        .choose(random)
        .filter(|_| random.random_bool(0.3))
        .map_or(Scope::AllFloors, Scope::ThisFloor);
    let floor = building.floors.all().iter().choose(random);
    let car = building.cars.ids().choose(random);
    let step = f64::from(random.random_range(1..9)) * if random.random() { 0.5 * FOOT } else { -0.25 };
    let by = DVec2::AXES[random.random_range(0..2)] * step;
    Some(match kind {
        "drag a wall's end" => elements::drag_grip(
            building,
            object,
            Grip::Corner(1),
            elements::grips(building, object)[1].1 + by,
            scope,
        ),
        "change a wall's height" => properties::change_element(building, id, |element| {
            if let Shape::Wall(wall) = &mut element.shape {
                wall.top = wall.top.raised(Metres(step.abs()));
            }
        }),
        "turn a wall" => elements::rotate(
            building,
            &[object],
            elements::grips(building, object)[0].1,
            Degrees(*[30.0, 90.0].choose(random)?),
            scope,
        ),
        "delete" => elements::delete(building, &[object], scope),
        "paint" => elements::paint(
            building,
            object,
            Face::All,
            Finish::Material(building.materials.ids().choose(random)?),
            scope,
        ),
        "copy" => elements::duplicate(building, &[object], by * 4.0, scope).map(drop),
        "draw a wall" => {
            let start = elements::footprint(building, object)[0] + by;
            let wall = Shape::Wall(Wall::new(tidy_point(start), tidy_point(start + by.perp() * 5.0)));
            elements::add_element(building, Element::new(Placement::Floors(FloorSet::single(floor?)), wall))
                .map(drop)
        }
        "move a door" => {
            let index =
                wall.as_ref()?.openings.iter().position(|it| matches!(it.filling, Filling::Door(_)))?;
            elements::move_by(building, &[Object::Opening(id, index)], wall?.direction() * step, scope)
        }
        "cut an opening" => elements::add_opening(
            building,
            id,
            Opening::new(wall?.length() / 2.0, Metres(0.9), Metres(2.0)),
            scope,
        )
        .map(drop),
        "change a floor's height" => floors::set_height(
            building,
            &FloorSet::single(floor?),
            building.floors.get(floor?)?.floor_to_floor() + Metres(FOOT),
        ),
        "repeat a floor" => floors::repeat(building, floor?, 1).map(drop),
        "delete a floor" => floors::delete(building, &FloorSet::single(floor?)),
        "change a population" => properties::change_floor(building, floor?, |floor| floor.population += 5),
        "change a speed" => properties::change_car(building, car?, |car| car.speed.0 += 0.5),
        "remove a stop" => stops::set_served(
            building,
            car?,
            &FloorSet::single(building.cars.get(car?)?.serves().iter().choose(random)?),
            false,
        ),
        "delete a car" => elements::delete(building, &[Object::Car(car?)], scope),
        "move a well" => elements::move_by(
            building,
            &[Object::Well(building.wells.ids().choose(random)?)],
            by,
            Scope::AllFloors,
        ),
        _ => elements::move_by(building, &[object], by, scope),
    })
}

/// The floors where a car's travel ends now and did not before.
fn new_end_stops(before: &Building, building: &Building) -> FloorSet {
    let ends = |building: &Building, car: CarId| -> Vec<_> {
        let stops = building.cars.get(car).into_iter().flat_map(|car| &car.decks).map(|deck| deck.serves());
        let floors = stops.flat_map(|stops| [stops.first(), stops.last()]).flatten();
        floors.map(|floor| (floor, building.floors.identity(floor))).collect()
    };
    let new = building.cars.ids().flat_map(|car| {
        let old = ends(before, car);
        ends(building, car).into_iter().filter(move |end| old.iter().all(|it| it.1 != end.1))
    });
    new.map(|(floor, _)| floor).collect()
}

/// The simulator gives an end stop one lantern and one call button, whatever a script asks for.
fn without_arrows(mut building: Building, floors: &FloorSet) -> Building {
    building.elements.update_all(|_, element| {
        let is_arrow = matches!(&element.shape, Shape::Fixture(it) if matches!(it.role, Role::Lantern(_) | Role::Call(_)));
        if let (true, Placement::Floors(on)) = (is_arrow, &mut element.on) {
            *on = on.difference(floors);
        }
    });
    building
}

#[derive(Default)]
struct Tally {
    /// For each kind: the lines that each written edit changed, and how many were refused.
    kinds: BTreeMap<&'static str, (Vec<usize>, usize)>,
    wrong: Vec<String>,
}

impl Tally {
    fn try_edit(&mut self, script: &Script, name: &str, seed: u64) {
        let mut random = Pcg32::seed_from_u64(seed);
        let made = (0..20).find_map(|_| {
            let (kind, mut building) = (
                EDITS.choose_weighted(&mut random, |(_, weight)| *weight).ok()?.0,
                script.building().clone(),
            );
            edit(kind, &mut building, &mut random)?.ok()?;
            (building != *script.building() && building.validate().is_ok()).then_some((kind, building))
        });
        let Some((kind, building)) = made else { return };
        let (written, refused) = self.kinds.entry(kind).or_default();
        match script.updated(&building, &Progress::default()) {
            Ok(updated) => {
                let changed = changes(&updated);
                let added = changed.iter().filter(|line| line.starts_with('+')).count();
                written.push(added.max(changed.len() - added));
                let ends = new_end_stops(script.building(), &building);
                let [wanted, made] = [building, reimported(&updated)].map(|it| without_arrows(it, &ends));
                let fault = surfaces::compare(&wanted, &made).err();
                self.wrong.extend(fault.map(|fault| format!("{name}, seed {seed}, {kind}: {fault}")));
            }
            Err(unwritten) => {
                println!(
                    "{name}, seed {seed}, {kind}: {}",
                    unwritten.causes.iter().take(3).map(ToString::to_string).collect::<Vec<_>>().join("; ")
                );
                *refused += 1;
            }
        }
    }

    fn check(mut self, least_share: f64) {
        let median = |lines: &[usize]| lines.get(lines.len() / 2).copied().unwrap_or_default();
        self.kinds.values_mut().for_each(|(written, _)| written.sort_unstable());
        for (kind, (written, refused)) in &self.kinds {
            println!(
                "{kind}: {} written, {refused} refused, a median of {} lines",
                written.len(),
                median(written)
            );
        }
        let (written, refused) = self
            .kinds
            .values()
            .fold((0, 0), |sum, (written, refused)| (sum.0 + written.len(), sum.1 + refused));
        println!("{written} of {} written", written + refused);
        assert!(self.wrong.is_empty(), "{}", self.wrong.join("\n"));
        assert!(written as f64 >= least_share * (written + refused) as f64);
        assert!(median(&self.kinds[MOVE_A_WALL].0) <= 2);
    }
}

#[test]
fn edits_of_our_own_scripts_are_written() {
    let mut tally = Tally::default();
    for (name, text) in [("cases", CASES), ("wired", WIRED)] {
        let opened = opened(text);
        (0..60).for_each(|seed| tally.try_edit(&opened.script, name, seed));
    }
    tally.check(0.9);
}

/// `HOISTWAY_FUZZ_SEED` chooses other edits.
#[test]
#[ignore = "needs the real buildings, in the folder that HOISTWAY_LEGACY names"]
fn real_scripts_take_random_edits() {
    let first: u64 = std::env::var("HOISTWAY_FUZZ_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut tally = Tally::default();
    for (path, index) in real_scripts().iter().zip(first * 100..) {
        let (script, name) = (open(path), path.file_stem().unwrap().to_string_lossy());
        // The towers take a second or two for each edit.
        let count = if script.building().elements.len() > 1000 { 2 } else { 8 };
        (0..count).for_each(|edit| tally.try_edit(&script, &name, index * 10 + edit));
    }
    tally.check(0.95);
}
