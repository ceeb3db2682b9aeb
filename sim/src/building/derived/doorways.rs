//! Cuts a doorway for every landing in the walls that a shaft owns, so that stops and cars can
//! change without leaving old holes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use crate::building::{
    Building, Car, CarId, CarPart, Element, FloorSet, Opening, Owner, Shape, Wall, WellId,
};
use crate::units::Metres;

/// How far from a landing door a wall is still cut. It takes in a shaft's lining and its casing.
const REACH: f64 = 0.65;

/// The hole that a landing door needs, in its shaft's frame.
#[derive(Clone, Debug, PartialEq)]
struct DoorwayCut {
    middle: DVec2,
    along: DVec2,
    width: Metres,
    height: Metres,
    floors: FloorSet,
}

/// A car, the index of a deck, and the index of one of its door sets.
type DoorSetKey = (CarId, usize, usize);

/// The doorways of every shaft.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Doorways {
    shafts: BTreeMap<WellId, Vec<DoorwayCut>>,
    /// Stops that were added after a door set's landing doors became elements, and so have none.
    pub(super) without_leaves: BTreeMap<DoorSetKey, FloorSet>,
}

impl Doorways {
    pub(crate) fn of(building: &Building) -> Self {
        let with_leaves = stored_leaves(building);
        let mut found = Self::default();
        for (id, car) in building.cars.iter() {
            let is_custom = car.custom.contains(&CarPart::Doors);
            for (deck, doors) in car.decks.iter().map(|deck| &deck.doors).enumerate() {
                for (index, door) in doors.iter().enumerate() {
                    let stored = with_leaves.get(&(id, deck, index)).filter(|_| is_custom);
                    let without_leaves =
                        stored.map(|stored| door.serves.difference(stored)).unwrap_or_default();
                    let floors = if car.has_stored_doorways() { &without_leaves } else { &door.serves };
                    if !floors.is_empty() {
                        found.shafts.entry(car.shaft).or_default().push(DoorwayCut {
                            middle: car.offset + car.doorway(door),
                            along: door.side.along(),
                            width: door.width,
                            height: door.height,
                            floors: floors.clone(),
                        });
                    }
                    if !without_leaves.is_empty() {
                        found.without_leaves.insert((id, deck, index), without_leaves);
                    }
                }
            }
        }
        found
    }

    /// Whether both cut the same doorways in this owner's walls.
    pub(crate) fn agree(&self, other: &Self, owner: Owner) -> bool {
        let Owner::Well(shaft) = owner else { return true };
        self.shafts.get(&shaft) == other.shafts.get(&shaft)
    }

    /// The element with its doorways: the same pointer if it has none.
    pub(crate) fn cut(&self, element: &Arc<Element>) -> Arc<Element> {
        let (Owner::Well(shaft), Shape::Wall(wall)) = (element.owner, &element.shape) else {
            return Arc::clone(element);
        };
        let doorways = self.shafts.get(&shaft).into_iter().flatten();
        let openings: Vec<_> = doorways.filter_map(|doorway| doorway.opening(element, wall)).collect();
        let mut element = Arc::clone(element);
        if !openings.is_empty()
            && let Shape::Wall(wall) = &mut Arc::make_mut(&mut element).shape
        {
            wall.openings.extend(openings);
        }
        element
    }
}

impl Car {
    /// Whether its doorways are openings of the walls themselves, as an import leaves them.
    pub(crate) fn has_stored_doorways(&self) -> bool {
        self.source.is_some() && self.custom.contains(&CarPart::Doors)
    }
}

fn stored_leaves(building: &Building) -> BTreeMap<DoorSetKey, FloorSet> {
    let mut leaves = BTreeMap::<_, FloorSet>::new();
    for element in building.elements.values() {
        if let (Owner::Landing(car, deck), Shape::Leaf(leaf)) = (element.owner, &element.shape) {
            let floors = leaves.entry((car, deck, leaf.door)).or_default();
            *floors = floors.union(&element.on.floors());
        }
    }
    leaves
}

impl DoorwayCut {
    fn opening(&self, element: &Element, wall: &Wall) -> Option<Opening> {
        let (direction, from_start) = (wall.direction(), self.middle - wall.start);
        let at = from_start.dot(direction);
        let half = self.width.0 / 2.0 - 0.001;
        let crosses = direction.perp_dot(self.along).abs() < 0.02
            && direction.perp_dot(from_start).abs() <= REACH + wall.thickness.0 / 2.0
            && (-half..wall.length().0 + half).contains(&at);
        let floors = crosses
            .then(|| element.on.floors().intersection(&self.floors))
            .filter(|floors| !floors.is_empty())?;
        Some(Opening { floors: Some(floors), ..Opening::new(Metres(at).tidy(), self.width, self.height) })
    }
}
