//! Keeps landings whole as stops and cars come and go, where their walls and fixtures are stored
//! elements, as an import's are. Derived ones follow by themselves.

mod call_stations;

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

pub(super) use call_stations::follow_ends;
use call_stations::hand_over_stations;

use crate::building::{
    Building, CarId, Element, ElementId, Filling, FloorNumber, FloorSet, Frame, Level, Opening, Owner,
    Placement, Shape, Wall, tidy_point,
};
use crate::units::Metres;

/// How far in front of or behind a landing door a wall belongs to its doorway, in metres.
const REACH: f64 = 0.65;
/// How much wider than its door, on each side, a doorway can be, in metres.
const MARGIN: f64 = 0.3;
/// A wall blocks a doorway if it stands at this height, in metres.
const WAIST: f64 = 1.0;

/// The place of a landing door.
#[derive(Clone, Copy, PartialEq)]
struct DoorPlace {
    middle: DVec2,
    along: DVec2,
    width: f64,
    height: Metres,
}

impl DoorPlace {
    fn in_frame(self, frame: Frame) -> Self {
        let along = frame.to_local(frame.origin + self.along);
        Self { middle: frame.to_local(self.middle), along, ..self }
    }

    /// How far a point is along the door from its middle, and how far in front of it.
    fn locate(self, point: DVec2) -> DVec2 {
        DVec2::new(self.along.dot(point - self.middle), self.along.perp_dot(point - self.middle))
    }

    fn overlaps(self, other: Self) -> bool {
        self.locate(other.middle).abs().cmplt(DVec2::new(self.width / 2.0, MARGIN)).all()
    }

    fn holds(self, wall: &Wall, opening: &Opening) -> bool {
        let extent = DVec2::new(self.width / 2.0 + MARGIN, REACH + wall.thickness.0 / 2.0);
        let is_inside = |end: Metres| {
            self.locate(wall.point_at(end.max(Metres::ZERO).min(wall.length()))).abs().cmple(extent).all()
        };
        let (from, to) = opening.ends();
        opening.filling != Filling::Window && opening.sill < self.height && is_inside(from) && is_inside(to)
    }

    /// Where a wall begins and ends along the door, if it runs along it and near it.
    fn stretch_of(self, wall: &Wall) -> Option<(f64, f64)> {
        let (start, end) = (self.locate(wall.start), self.locate(wall.end));
        let is_near = start.y.abs().max(end.y.abs()) <= REACH + wall.thickness.0 / 2.0;
        (is_near && wall.direction().perp_dot(self.along).abs() < 0.02)
            .then(|| (start.x.min(end.x), start.x.max(end.x)))
    }

    fn is_crossed_by(self, wall: &Wall) -> bool {
        wall.has_sides() && self.stretch_of(wall).is_some_and(|(from, to)| from <= 0.0 && 0.0 <= to)
    }
}

/// The landing doors of a car in the building's coordinates. A script's may differ from floor to floor.
fn door_places(building: &Building, id: CarId) -> Vec<(DoorPlace, FloorSet)> {
    let Some(car) = building.cars.get(id) else { return Vec::new() };
    let mut leaves = BTreeMap::<_, Vec<DVec2>>::new();
    for element in building.elements.values().filter(|element| element.owner.car() == Some(id)) {
        if let (Owner::Landing(_, deck), Shape::Leaf(leaf)) = (element.owner, &element.shape) {
            for floor in element.on.floors().iter() {
                leaves
                    .entry((deck, leaf.door, floor))
                    .or_default()
                    .extend([leaf.panel.start, leaf.panel.end]);
            }
        }
    }
    let frame = building.car_frame(id);
    let mut places = Vec::<(DoorPlace, FloorSet)>::new();
    for (deck, doors) in car.decks.iter().map(|deck| &deck.doors).enumerate() {
        for (index, door) in doors.iter().enumerate() {
            for floor in door.serves.iter() {
                let ends = leaves.get(&(deck, index, floor)).into_iter().flatten().copied();
                let (middle, width) = match crate::geometry::polygon::bounds(ends) {
                    Some((low, high)) => (low.midpoint(high), (high - low).dot(door.side.along().abs())),
                    None => (car.doorway(door), door.width.0),
                };
                let (middle, along) = (frame.to_world(middle), frame.turn(door.side.along()));
                let place = DoorPlace { middle, along, width, height: door.height };
                match places.last_mut() {
                    Some((last, floors)) if *last == place => floors.insert(floor),
                    _ => places.push((place, FloorSet::single(floor))),
                }
            }
        }
    }
    places
}

/// Closes the doorways that a car had `before` and has no longer, and opens those that it has gained.
pub(super) fn follow_doorways(before: &Building, building: &mut Building, id: CarId) {
    let Some(car) = before.cars.get(id) else { return };
    let is_enclosed = before.wells.get(car.shaft).is_some_and(|shaft| shaft.enclosed);
    if is_enclosed && car.source.is_none() {
        return;
    }
    let without = |(place, floors): &(DoorPlace, FloorSet), others: &[(DoorPlace, FloorSet)]| {
        let same = others.iter().filter(|(other, _)| place.overlaps(*other));
        floors.difference(&same.map(|(_, floors)| floors).collect())
    };
    let (old, new) = (door_places(before, id), door_places(building, id));
    // Cars that serve different floors of one shaft can share a doorway.
    let neighbours = building.cars_in(car.shaft).flat_map(|(other, _)| door_places(building, other));
    let in_use: Vec<_> = neighbours.chain(new.iter().cloned()).collect();
    let has_stored_doorways = building.cars.get(id).is_some_and(|car| car.has_stored_doorways());
    for door in new.iter().filter(|_| has_stored_doorways) {
        let model =
            old.iter().filter(|(place, _)| door.0.overlaps(*place)).map(|(_, floors)| floors).collect();
        open(building, door.0, &without(door, &old), &model);
    }
    for door in &old {
        close(building, door.0, &without(door, &in_use));
    }
}

/// Closes the doorways of a car that has been moved or turned since `before`, and cuts new ones.
pub(super) fn move_doorways(before: &Building, building: &mut Building, id: CarId) {
    let is_stored = building.cars.get(id).is_some_and(|car| car.has_stored_doorways());
    let Some(moved) = building.cars.get(id).filter(|_| is_stored).cloned() else { return };
    if door_places(before, id) == door_places(building, id) {
        return;
    }
    // Without its stops in between, a doorway that moves by less than its width moves too.
    let doors = building.cars.get_mut(id).into_iter().flat_map(|car| car.doors_mut());
    doors.for_each(|door| door.serves = FloorSet::default());
    follow_doorways(before, building, id);
    let closed = building.clone();
    building.cars.insert(id, moved);
    follow_doorways(&closed, building, id);
}

/// The walls that come near a door on some of these floors, with the door in each one's frame.
fn walls_near(
    building: &Building,
    door: DoorPlace,
    floors: &FloorSet,
) -> Vec<(ElementId, Element, DoorPlace)> {
    let near = building.elements.iter().filter(|_| !floors.is_empty()).filter_map(|(id, element)| {
        let (Shape::Wall(wall), Owner::Building | Owner::Well(_)) = (&element.shape, element.owner) else {
            return None;
        };
        let door = door.in_frame(building.frame(element.owner));
        let nearest = crate::geometry::polygon::nearest_on_segment(wall.start, wall.end, door.middle);
        let is_near = nearest.distance(door.middle) < door.width / 2.0 + MARGIN + REACH + wall.thickness.0;
        (is_near && floors.iter().any(|floor| element.on.includes(floor)))
            .then(|| (id, element.clone(), door))
    });
    near.collect()
}

fn stands_on(building: &Building, element: &Element, floor: FloorNumber) -> bool {
    let (foot, head) = building.heights_above(element, floor);
    element.on.includes(floor) && (foot.0..head.0).contains(&WAIST)
}

fn store(building: &mut Building, id: ElementId, element: Element) {
    let is_empty =
        matches!(&element.shape, Shape::Wall(it) if it.faces.0.is_empty() && it.openings.is_empty());
    if is_empty || element.on == Placement::Floors(FloorSet::default()) {
        building.elements.remove(id);
    } else if building.elements.get(id) != Some(&element) {
        building.elements.insert(id, element);
    }
}

fn close(building: &mut Building, door: DoorPlace, floors: &FloorSet) {
    let near = walls_near(building, door, floors);
    for (id, mut element, door) in near.iter().cloned() {
        let (on, Shape::Wall(wall)) = (&element.on, &mut element.shape) else { continue };
        for mut opening in std::mem::take(&mut wall.openings) {
            let present = opening.floors_in(on);
            let left = present.difference(floors);
            if left != present && door.holds(wall, &opening) {
                opening.floors = Some(left);
            }
            wall.openings.extend(Some(opening).filter(|it| it.floors != Some(FloorSet::default())));
        }
        store(building, id, element);
    }
    let mut infills = Vec::<(Element, FloorSet)>::new();
    for floor in floors.iter() {
        for infill in infills_on(building, &near, floor) {
            match infills.iter_mut().rev().take(8).find(|(known, _)| *known == infill) {
                Some((_, floors)) => floors.insert(floor),
                None => infills.push((infill, FloorSet::single(floor))),
            }
        }
    }
    for (infill, floors) in infills {
        building.elements.add(Element { on: Placement::Floors(floors), ..infill });
    }
}

/// Where a doorway is a gap between two walls rather than a hole in one, the walls that fill it.
fn infills_on(
    building: &Building,
    near: &[(ElementId, Element, DoorPlace)],
    floor: FloorNumber,
) -> Vec<Element> {
    let walls = near.iter().filter(|(_, element, _)| element.on.includes(floor));
    let walls = walls.filter_map(|(_, element, door)| match &element.shape {
        Shape::Wall(wall) if !wall.faces.0.is_empty() => Some((element, wall, *door, door.stretch_of(wall)?)),
        _ => None,
    });
    let mut filled = Vec::<f64>::new();
    let mut infills = Vec::new();
    for (element, jamb, door, (_, from)) in walls.clone().filter(|it| stands_on(building, it.0, floor)) {
        let depth = door.locate(jamb.start).y;
        let is_in_line = |other: f64| (other - depth).abs() < jamb.thickness.0 / 2.0 + 0.05;
        let in_line = walls.clone().filter(|(_, wall, door, _)| is_in_line(door.locate(wall.start).y));
        let (standing, overhead): (Vec<_>, Vec<_>) = in_line.partition(|it| stands_on(building, it.0, floor));
        let is_beside = |edge: f64| (edge - door.width / 2.0).abs() <= MARGIN;
        let to = standing.iter().map(|(.., stretch)| stretch.0).find(|start| is_beside(*start));
        let is_open = !standing.iter().any(|(_, wall, door, _)| door.is_crossed_by(wall))
            && !filled.iter().copied().any(is_in_line);
        let Some(to) = to.filter(|_| is_open && is_beside(-from)) else { continue };

        let lintels = overhead.iter().filter(|(_, wall, door, _)| door.is_crossed_by(wall));
        let lintels = lintels.map(|it| building.heights_above(it.0, floor).0).filter(|foot| foot.0 > WAIST);
        let top = lintels.reduce(Metres::min).map_or(Level::CEILING, Level::Floor);
        let mut ends =
            [from, to].map(|along| tidy_point(door.middle + door.along.rotate(DVec2::new(along, depth))));
        if jamb.direction().dot(door.along) < 0.0 {
            ends.reverse();
        }
        let wall = Wall {
            thickness: jamb.thickness,
            faces: jamb.faces.clone(),
            joins: false,
            top,
            ..Wall::new(ends[0], ends[1])
        };
        filled.push(depth);
        infills.push(Element {
            name: "Closed doorway".into(),
            owner: element.owner,
            layer: element.layer,
            ..Element::new(Placement::Fixed, Shape::Wall(wall))
        });
    }
    infills
}

/// `model` is the floors that have this doorway already. A wall that is on one of them as well repeats
/// the opening that it has there, with its swing door if it has one.
fn open(building: &mut Building, door: DoorPlace, floors: &FloorSet, model: &FloorSet) {
    for (id, mut element, door) in walls_near(building, door, floors) {
        let Shape::Wall(mut wall) = element.shape.clone() else { continue };
        let mut solid: FloorSet = floors.iter().filter(|it| stands_on(building, &element, *it)).collect();
        let holes: Vec<_> =
            (0..wall.openings.len()).filter(|it| door.holds(&wall, &wall.openings[*it])).collect();
        let present = |index: usize| wall.openings[index].floors_in(&element.on);
        solid = solid.difference(&holes.iter().map(|index| present(*index)).collect());
        let example = holes.iter().copied().find(|index| !present(*index).intersection(model).is_empty());
        let is_infill =
            door.stretch_of(&wall).is_some_and(|(from, to)| to.max(-from) <= door.width / 2.0 + MARGIN);
        match (example, &element.on) {
            _ if solid.is_empty() => continue,
            (Some(index), _) => wall.openings[index].floors = Some(present(index).union(&solid)),
            _ if !door.is_crossed_by(&wall) => continue,
            (None, Placement::Floors(on)) if is_infill => {
                element.on = Placement::Floors(on.difference(&solid))
            }
            (None, _) => {
                let at = Metres((door.middle - wall.start).dot(wall.direction())).tidy();
                let opening = Opening::new(at, Metres(door.width).tidy(), door.height);
                wall.openings.push(Opening { floors: Some(solid), ..opening });
            }
        }
        store(building, id, Element { shape: Shape::Wall(wall), ..element });
    }
}

/// Prepares for these cars to be deleted: their doorways close, and their groups keep the call buttons
/// that they would otherwise be without.
pub(super) fn release_landings(building: &mut Building, cars: &BTreeSet<CarId>) {
    let before = building.clone();
    for &id in cars {
        hand_over_stations(building, id, cars);
        let doors = building.cars.get_mut(id).into_iter().flat_map(|car| car.doors_mut());
        doors.for_each(|door| door.serves = FloorSet::default());
    }
    cars.iter().for_each(|&id| follow_doorways(&before, building, id));
}
