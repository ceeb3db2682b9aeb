//! Imports damaged copies of the test tower.

use std::time::{Duration, Instant};

use hoistway_formats::native;
use hoistway_sim::geometry::Scene;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{TOWER, try_import};

const WORDS: &[&str] = &[
    "",
    "0",
    "1",
    "-1",
    "2",
    "3",
    "17",
    "0.0000001",
    "-0.5",
    "999",
    "49999",
    "99999999",
    "-99999999",
    "999999999",
    "-999999999",
    "1e308",
    "nan",
    "true",
    "false",
    "left",
    "back",
    "up",
    "%floor%",
    "%half%",
    "%param1%",
    "%",
    "(",
    ")",
    "1/0",
    "2^40",
    "é",
    "floor",
    "shaft 1",
    "elevator",
    "Floor 0",
    "Elevator 2:Car 1",
    "1:2",
    "side(1)",
    "Floor(0).Base",
    "rnd(9)",
    "isect(floor,Gable,0,0,-9,1,1,9)",
    "<",
    ">",
    "=",
];

const LINES: &[&str] = &[
    "<Car 2>",
    "<EndCar>",
    "CreateCar 1",
    "<Floor 9>",
    "<Floors 4 to -1>",
    "<EndFloor>",
    "<Elevator 1>",
    "<Elevator 3>",
    "<EndElevator>",
    "<Controller 1>",
    "Elevators = 1, 2",
    "DestinationDispatch = true",
    "<EndController>",
    "<Vehicle 1>",
    "<For j 2 to 0>",
    "<EndFor>",
    "<Function f>",
    "<EndFunction>",
    "f()",
    "Exit",
    "<Include test.bld>",
    "Doors = 2",
    "While[%half% < 35] Set half = %half% + 1",
    "ReverseAxis = true",
    "TextureFlip 1, 2, 3, 0, 1, 2",
    "SetPlanarMapping false, true, true, true, true",
    "SetTextureMapping 0, 0, 0, 1, 1, 0, 7, 1, 1",
    "DrawWalls = true, true, true, true, true, true",
    "Rotate Elevator 1:Car 1, 0, 90, 0, 1",
    "Altitude = 3",
    "CreateCustomDoor Floor 0, D, , , false",
    "AddShaftStdDoor 1, , , false, Metal, 0.2, 5, 0, 0, -4, 3, 7, 0, 1, 1, 1, 1",
    "CustomDoorComponent Floor 0, D, L, Wall, Wall, 0.2, front, up, false, 9, 9, -2, 0, 2, 0, 4, 4, 0, 0, 0, 0",
    "AddCustomWall floor, C, Wall, true, 0, 0, 0, 4, 0, 4, 4, 0, 0, 0, 0, 4, 1, 1",
    "Cut -9, -9, -9, 9, 9, 9, true, true",
    "AddTorus floor, Ball, Wall, 0, 0, 0, 3, 1, 5, 5, 1, 1, true",
    "AddShaftDoor 1, 1, Wall, Wall, 0.2, 0, 4, 1, 1, 1, 90",
];

fn damaged(random: &mut Pcg64) -> String {
    let mut lines: Vec<_> = TOWER.lines().map(str::to_owned).collect();
    for _ in 0..random.random_range(1..30) {
        let (at, other) = (random.random_range(0..lines.len()), random.random_range(0..lines.len()));
        let word = *WORDS.choose(random).unwrap();
        match random.random_range(0..12) {
            0 => drop(lines.remove(at)),
            1 => lines.insert(at, lines[other].clone()),
            2 | 3 => lines.insert(at, (*LINES.choose(random).unwrap()).to_owned()),
            4 => {
                let cut = lines[at].floor_char_boundary(random.random_range(0..=lines[at].len()));
                let end = if random.random() { cut } else { lines[at].len() };
                lines[at].replace_range(cut..end, word);
            }
            _ => {
                let separator = if lines[at].contains(',') { "," } else { " " };
                let mut parts: Vec<_> = lines[at].split(separator).collect();
                let index = random.random_range(0..parts.len());
                parts[index] = word;
                lines[at] = parts.join(separator);
            }
        }
    }
    lines.join("\n")
}

/// Goes on for `HOISTWAY_FUZZ_SECONDS` if that is set, from `HOISTWAY_FUZZ_SEED`.
#[test]
fn damaged_scripts_give_a_sound_building_or_a_refusal() {
    let setting =
        |name: &str| std::env::var(name).ok().and_then(|value| value.parse::<u64>().ok()).unwrap_or(0);
    let (first, until) = (
        setting("HOISTWAY_FUZZ_SEED"),
        Instant::now() + Duration::from_secs(setting("HOISTWAY_FUZZ_SECONDS")),
    );
    let (mut tried, mut imported) = (0, 0);
    while tried < 60 || Instant::now() < until {
        let seed = first + tried;
        let script = damaged(&mut Pcg64::seed_from_u64(seed));
        let outcome = std::panic::catch_unwind(|| {
            let building = match try_import(&script) {
                Ok(import) => import.building,
                Err(refusal) => {
                    assert!(!refusal.message.contains("does not exist"), "{refusal}");
                    return false;
                }
            };
            assert!(native::from_str(&native::to_string(&building).unwrap()).unwrap() == building);
            assert!(Scene::of(&building).surface_area().0.is_finite());
            true
        });
        imported += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed} fails:\n{script}")));
        tried += 1;
    }
    println!("{imported} of {tried} damaged scripts imported, and the rest were refused");
    assert!(imported > tried / 2);
}
