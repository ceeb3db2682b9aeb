//! Cuts a doorway for every landing in the walls that a shaft owns, so that stops and cars can
//! change without leaving old holes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use crate::building::{Building, Element, FloorSet, Opening, Owner, Shape, Wall, WellId};
use crate::units::Metres;

/// How far from a landing door a wall is still cut. It takes in a shaft's lining and its casing.
const REACH: f64 = 0.65;

/// A landing doorway in its shaft's frame.
#[derive(Clone, Debug, PartialEq)]
struct Doorway {
    middle: DVec2,
    along: DVec2,
    width: Metres,
    height: Metres,
    floors: FloorSet,
}

/// The doorways of every shaft.
#[derive(Clone, Debug, Default)]
pub(crate) struct Doorways(BTreeMap<WellId, Vec<Doorway>>);

impl Doorways {
    pub(crate) fn of(building: &Building) -> Self {
        let mut shafts = BTreeMap::<_, Vec<_>>::new();
        for car in building.cars.values() {
            let doors = car.decks.iter().flat_map(|deck| &deck.doors).filter(|door| !door.serves.is_empty());
            shafts.entry(car.shaft).or_default().extend(doors.map(|door| Doorway {
                middle: car.offset + car.doorway(door),
                along: door.side.along(),
                width: door.width,
                height: door.height,
                floors: door.serves.clone(),
            }));
        }
        Self(shafts)
    }

    /// Whether both cut this owner's walls alike.
    pub(crate) fn agree(&self, other: &Self, owner: Owner) -> bool {
        let Owner::Well(shaft) = owner else { return true };
        self.0.get(&shaft) == other.0.get(&shaft)
    }

    /// The element with its doorways: the same pointer if it has none.
    pub(crate) fn cut(&self, element: &Arc<Element>) -> Arc<Element> {
        let (Owner::Well(shaft), Shape::Wall(wall)) = (element.owner, &element.shape) else {
            return Arc::clone(element);
        };
        let doorways = self.0.get(&shaft).into_iter().flatten();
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

impl Doorway {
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
