//! The CPU time of saving edits into Triton Center, from the Skyscraper folder in `HOISTWAY_LEGACY`.

use std::error::Error;
use std::path::PathBuf;

use cpu_time::ProcessTime;
use hoistway_formats::write_back::Script;
use hoistway_formats::{OpenOptions, Progress};
use hoistway_sim::building::{Building, CarId, FloorNumber, Object, Owner, Shape};
use hoistway_sim::edit::elements::{Scope, delete, move_by};
use hoistway_sim::edit::{Refusal, floors};
use hoistway_sim::glam::DVec2;

type Edit = fn(&mut Building) -> Result<(), Refusal>;

fn move_a_wall(building: &mut Building) -> Result<(), Refusal> {
    let walls = building
        .elements
        .iter()
        .filter(|(_, it)| it.owner == Owner::Building && matches!(it.shape, Shape::Wall(_)));
    let most_repeated =
        walls.max_by_key(|(_, wall)| wall.on.floors().len()).map(|(id, _)| Object::Element(id));
    move_by(building, most_repeated.as_slice(), DVec2::splat(0.3048), Scope::AllFloors)
}

fn main() -> Result<(), Box<dyn Error>> {
    let Some(folder) = std::env::var_os("HOISTWAY_LEGACY").map(PathBuf::from) else {
        println!("Set HOISTWAY_LEGACY to a folder that holds buildings/ and data/.");
        return Ok(());
    };
    let (start, progress, out) = (ProcessTime::now(), Progress::default(), tempfile::tempdir()?);
    let script =
        Script::open(&folder.join("buildings/Triton Center.bld"), &OpenOptions::default(), &progress)?;
    println!("{:<16} {:>6.2} s", "Open", start.elapsed().as_secs_f64());
    let edits: [(&str, Edit); 3] = [
        ("Move a wall", move_a_wall),
        ("Repeat a floor", |building| floors::repeat(building, FloorNumber(20), 1).map(drop)),
        ("Delete a car", |building| delete(building, &[Object::Car(CarId(5))], Scope::AllFloors)),
    ];
    for (name, edit) in edits {
        let mut building = script.building().clone();
        edit(&mut building)?;
        let start = ProcessTime::now();
        let updated = script.updated(&building, &progress)?;
        updated.save(&out.path().join("Triton Center.bld"))?;
        let (seconds, diff) = (start.elapsed().as_secs_f64(), updated.diff());
        let count = |sign: char| diff.lines().skip(2).filter(|line| line.starts_with(sign)).count();
        println!("{name:<16} {seconds:>6.2} s, {} lines added and {} removed", count('+'), count('-'));
    }
    Ok(())
}
