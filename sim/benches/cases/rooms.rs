//! Plain rooms and towers with known times to clear.

use hoistway_sim::building::*;
use hoistway_sim::glam::DVec2;
use hoistway_sim::units::Metres;

pub fn at(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

/// Floors 4 m apart with these populations, from the ground up.
pub fn floors_of(populations: &[u32]) -> Building {
    let floor = |(number, &people): (usize, &u32)| {
        let mut floor = Floor::new(number.to_string(), Metres(3.7), Metres(0.3));
        floor.population = people;
        floor
    };
    let mut building = Building::default();
    building.floors = Stack::new(FloorNumber(0), populations.iter().enumerate().map(floor));
    building
}

pub fn add(building: &mut Building, floors: &str, shape: Shape) -> ElementId {
    let floors = floors.parse().expect("a set of floors");
    building.elements.add(Element::new(Placement::Floors(floors), shape))
}

/// A slab with a wall on each side. Each door has its name, its middle and its width.
pub fn enclose(building: &mut Building, floors: &str, outline: &[DVec2], doors: &[(&str, DVec2, f64)]) {
    add(building, floors, Shape::Slab(Slab::new(outline.to_vec())));
    for (from, to) in hoistway_sim::geometry::polygon::edges(outline) {
        add_wall(building, floors, from, to, doors);
    }
}

/// A wall with those of the doors that lie on it.
pub fn add_wall(building: &mut Building, floors: &str, from: DVec2, to: DVec2, doors: &[(&str, DVec2, f64)]) {
    let mut wall = Wall::new(from, to);
    for &(name, at, width) in
        doors.iter().filter(|it| from.distance(it.1) + it.1.distance(to) < from.distance(to) + 1e-6)
    {
        let (mut opening, mut door) =
            (Opening::new(Metres(from.distance(at)), Metres(width), Metres(2.1)), Door::default());
        door.name = name.into();
        opening.filling = Filling::Door(door);
        wall.openings.push(opening);
    }
    add(building, floors, Shape::Wall(wall));
}

/// 1,000 people in a room 30 m by 20 m, with two 1 m doors in each long wall.
pub fn hall() -> Building {
    let mut building = floors_of(&[1000]);
    let doors = [("A", 7.5, 0.0), ("B", 22.5, 0.0), ("C", 7.5, 20.0), ("D", 22.5, 20.0)];
    enclose(
        &mut building,
        "0",
        &rectangle(at(0.0, 0.0), at(30.0, 20.0)),
        &doors.map(|(name, x, y)| (name, at(x, y), 1.0)),
    );
    building
}

/// Open floors over an empty one, with two stairwells whose doors are 1 m wide and flights 1.4 m.
pub fn stair_tower(floors: usize, people_per_floor: u32) -> Building {
    let mut populations = vec![people_per_floor; floors + 1];
    populations[0] = 0;
    let mut building = floors_of(&populations);
    add(
        &mut building,
        &format!("0 to {floors}"),
        Shape::Slab(Slab::new(rectangle(at(-24.0, -20.0), at(24.0, 20.0)))),
    );
    for (name, x, side) in [("West", -8.0, Side::Right), ("East", 8.0, Side::Left)] {
        let top = FloorNumber(floors as i32);
        let mut well = Well::new(WellKind::Stairwell, at(x, 16.0), at(8.0, 2.8), FloorNumber(0), top);
        (well.name, well.stair_entry) = (name.into(), Some(side));
        building.wells.add(well);
    }
    building
}
