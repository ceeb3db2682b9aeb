//! A car's cab, door leaves, rails and counterweight.

use glam::DVec2;

use super::{at, half_extent, owned, plain_wall, side_wall};
use crate::building::{
    Car, CarId, Column, DoorSet, Element, Face, Faces, FloorSet, Leaf, LeafMovement, Level, Opening, Owner,
    Placement, Shape, Side, Slab, Stock, Wall, Well, rectangle,
};
use crate::units::Metres;

pub(super) const WALL: f64 = 0.05;
const LEAF: f64 = 0.03;
/// From one leaf's track to the next.
const TRACK: f64 = 0.035;
/// The room that a folded gate takes beside its doorway, as a share of the doorway's width.
const GATE_STACK: f64 = 0.14;
const GATE_POST: f64 = 0.035;

pub(super) fn shell(id: CarId, car: &Car, deck: usize) -> Vec<Element> {
    let part = |name: &str, shape| owned(Owner::Car(id, deck), name, Placement::Fixed, shape);
    let (finishes, doors) = (&car.finishes, &car.decks[deck].doors);
    let outside = car.size / 2.0 + WALL;
    let plate =
        |outline, top, faces| Shape::Slab(Slab { top, thickness: Metres(0.12), faces, ..Slab::new(outline) });
    let floor_faces = Faces::all(finishes.outside).with(Face::Top, finishes.floor);
    let ceiling_faces = Faces::all(finishes.outside).with(Face::Bottom, finishes.ceiling);
    let mut parts = vec![
        part("Cab floor", plate(rectangle(-outside, outside), Level::FLOOR, floor_faces)),
        part("Cab ceiling", plate(rectangle(-outside, outside), Level::Ceiling(Metres(0.12)), ceiling_faces)),
    ];
    for &side in Side::ALL {
        let here = || doors.iter().filter(move |door| door.side == side);
        let lining = if here().next().is_some() { finishes.doors } else { finishes.walls };
        let mut wall = side_wall(car.size, side, WALL, Faces::all(finishes.outside).with(Face::Left, lining));
        let middle = wall.length() / 2.0;
        wall.openings
            .extend(here().map(|door| Opening::new((middle + door.offset).tidy(), door.width, door.height)));
        parts.push(part(&format!("Cab wall, {}", side.label().to_lowercase()), Shape::Wall(wall)));
    }
    for door in doors.iter().filter(|door| door.reach.0 > WALL + 0.02) {
        let (doorway, outward) = (car.doorway(door), door.side.outward());
        let half = door.side.along() * door.width.0 / 2.0;
        let sill =
            rectangle(doorway - outward * (door.reach.0 - WALL) - half, doorway - outward * 0.02 + half);
        parts.push(part("Sill", plate(sill, Level::FLOOR, Faces::all(Stock::Steel))));
    }
    parts
}

pub(super) fn leaves(id: CarId, car: &Car, deck: usize) -> Vec<Element> {
    let mut parts = Vec::new();
    for (index, door) in car.decks[deck].doors.iter().enumerate() {
        let (doorway, outward) = (car.doorway(door), door.side.outward());
        let on_car = doorway - outward * (door.reach.0 - WALL - TRACK / 2.0);
        for leaf in door_leaves(car, door, index, (on_car, outward), door.style.movements()[0]) {
            parts.push(owned(Owner::Car(id, deck), "Car door", Placement::Fixed, leaf));
        }
        parts.extend(landing_leaves(id, car, deck, index, &door.serves));
    }
    parts
}

pub(super) fn landing_leaves(
    id: CarId,
    car: &Car,
    deck: usize,
    index: usize,
    floors: &FloorSet,
) -> Vec<Element> {
    if floors.is_empty() {
        return Vec::new();
    }
    let door = &car.decks[deck].doors[index];
    let inward = -door.side.outward();
    let leaves = door_leaves(
        car,
        door,
        index,
        (car.doorway(door) + inward * TRACK / 2.0, inward),
        door.style.movements()[1],
    );
    leaves
        .into_iter()
        .map(|leaf| owned(Owner::Landing(id, deck), "Landing door", Placement::Floors(floors.clone()), leaf))
        .collect()
}

/// The leaves on the track through `middle`. Each faster leaf of a telescopic door runs further `behind` it.
fn door_leaves(
    car: &Car,
    door: &DoorSet,
    index: usize,
    (middle, behind): (DVec2, DVec2),
    movement: LeafMovement,
) -> Vec<Shape> {
    let ([left, right], along) = (door.style.leaves(), door.side.along());
    if movement == LeafMovement::Folds {
        return gate(door, index, middle, if left > 0 { -along } else { along });
    }
    let width = door.width.0 / f64::from(left + right);
    // Three leaves have to share the room of two.
    let thinning = (2.0 / f64::from(left.max(right))).min(1.0);
    // The gap lets the eye see where two leaves meet.
    let half = along * (width / 2.0 - 0.003);
    let faces =
        Faces::all(car.finishes.doors).with(Face::Start, Stock::DarkMetal).with(Face::End, Stock::DarkMetal);
    let leaf = |way: DVec2, from_jamb: f64| {
        let centre = middle
            + way * (door.width.0 / 2.0 - width * (from_jamb + 0.5))
            + behind * TRACK * thinning * from_jamb;
        let panel = plain_wall(centre - half, centre + half, LEAF * thinning, faces.clone());
        let travel = way * width * (from_jamb + 1.0);
        Shape::Leaf(Leaf {
            door: index,
            movement,
            ..Leaf::new(Wall { top: at(door.height.0), ..panel }, travel.extend(0.0))
        })
    };
    let sides = [(-along, left), (along, right)].into_iter();
    sides
        .flat_map(|(way, count)| (0..count).map(move |number| (way, number)))
        .map(|(way, number)| leaf(way, number.into()))
        .collect()
}

/// A lattice that folds this way, and the post at its leading edge.
fn gate(door: &DoorSet, index: usize, middle: DVec2, way: DVec2) -> Vec<Shape> {
    let (width, edge) = (door.width.0, middle - way * door.width.0 / 2.0);
    let leaf = |(from, to): (f64, f64), thickness, finish: Stock, movement| {
        let panel = plain_wall(edge + way * from, edge + way * to, thickness, Faces::all(finish));
        let leaf = Leaf::new(Wall { top: at(door.height.0), ..panel }, (way * width).extend(0.0));
        Shape::Leaf(Leaf { door: index, movement, ..leaf })
    };
    vec![
        leaf((GATE_POST, GATE_POST + width * (1.0 + GATE_STACK)), 0.006, Stock::Lattice, LeafMovement::Folds),
        leaf((0.0, GATE_POST), LEAF, Stock::Brass, LeafMovement::Slides),
    ]
}

pub(super) fn gear(id: CarId, car: &Car, shaft: &Well) -> Vec<Element> {
    let is_free = |side: Side| car.doors().all(|door| door.side != side);
    let first_door = car.main_side().unwrap_or(Side::Front);
    let (right, left) = (Side::facing(first_door.along()), Side::facing(-first_door.along()));
    let beside = |side: Side, by: f64| side.outward() * (half_extent(car.size, side.outward()) + by);
    let block = |middle: DVec2, side: Side, width: f64, depth: f64, top: Level| {
        let half = (side.along() * width + side.outward() * depth) / 2.0;
        Shape::Column(Column {
            top,
            faces: Faces::all(Stock::DarkMetal),
            ..Column::new(rectangle(middle - half, middle + half))
        })
    };

    let mut parts = Vec::new();
    let spans = [
        (FloorSet::range(shaft.bottom, shaft.top.offset(-1)), Level::NEXT_FLOOR),
        (FloorSet::single(shaft.top), shaft.head),
    ];
    for side in [left, right].into_iter().filter(|side| is_free(*side)) {
        for (floors, top) in spans.iter().filter(|(floors, _)| !floors.is_empty()) {
            let rail = block(beside(side, 0.1), side, 0.05, 0.06, *top);
            parts.push(owned(Owner::Landing(id, 0), "Guide rail", Placement::Floors(floors.clone()), rail));
        }
    }
    if let Some(side) = [first_door.opposite(), right, left].into_iter().find(|side| is_free(*side)) {
        let width = half_extent(car.size, side.along());
        let weight = block(beside(side, 0.22), side, width, 0.14, at(2.2));
        parts.push(owned(Owner::Counterweight(id), "Counterweight", Placement::Fixed, weight));
    }
    parts
}
