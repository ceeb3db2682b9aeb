//! The places in a building where people start, wait and end.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, OnceLock, RwLock};

use glam::{DVec2, DVec3};

use super::faults::Fault;
use super::layout::Layout;
use super::walk::Walk;
use crate::building::{CarId, FloorNumber, FloorSet};
use crate::units::Seconds;

const QUEUE_SPACING: f64 = 0.55;

/// Somewhere on a floor that a walk can start or end. It has meaning only to its own [`Site`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub(super) floor: FloorNumber,
    pub(super) index: usize,
}

impl Place {
    /// The floor that it is on.
    pub fn floor(self) -> FloorNumber {
        self.floor
    }
}

/// A stair, an escalator or a walkway, as the way from one area to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub from: u32,
    pub to: u32,
    pub stairs: bool,
    pub time: Seconds,
}

#[derive(Debug)]
pub(super) struct Spot {
    pub at: DVec2,
    /// Away from the landing door, if it is before one.
    pub facing: DVec2,
    /// `None` where there is nothing to stand on.
    pub region: Option<usize>,
    pub area: u32,
    pub queue: OnceLock<Vec<DVec2>>,
}

/// One way along a stair, an escalator or a walkway.
#[derive(Debug)]
pub(super) struct Passage {
    pub from: Place,
    pub to: Place,
    /// The seconds to each corner from the one before.
    pub legs: Vec<(f64, DVec3)>,
    pub powered: bool,
}

#[derive(Debug, Default)]
pub(super) struct Storey {
    pub elevation: f64,
    /// `None` on an imported floor that could not be recovered, where nothing is in anyone's way.
    pub layout: Option<Arc<Layout>>,
    pub spots: Vec<Spot>,
    /// The regions that have a landing, a stair or an escalator.
    pub served: BTreeSet<usize>,
    pub entrances: Vec<Place>,
    pub desks: Vec<Place>,
    /// Those that start here.
    pub passages: Vec<Passage>,
}

/// A car's door set on one of its decks, at a floor.
pub(super) type Stop = (CarId, usize, usize, FloorNumber);

/// A building as people on foot find it. Routes are worked out when first asked for, and kept.
#[derive(Debug, Default)]
pub struct Site {
    pub(super) lowest: FloorNumber,
    pub(super) storeys: Vec<Storey>,
    pub(super) landings: BTreeMap<Stop, Place>,
    pub(super) entrance_floors: FloorSet,
    /// Areas with the same number are joined by stairs or escalators.
    pub(super) joined: HashMap<u32, usize>,
    pub(super) walks: RwLock<HashMap<(Place, Place), Option<Walk>>>,
    pub(super) links: Vec<Link>,
    pub(super) faults: Vec<Fault>,
}

impl Site {
    pub(super) fn index(&self, floor: FloorNumber) -> usize {
        usize::try_from(i64::from(floor.0) - i64::from(self.lowest.0)).unwrap_or(usize::MAX)
    }

    pub(super) fn storey(&self, floor: FloorNumber) -> Option<&Storey> {
        self.storeys.get(self.index(floor))
    }

    pub(super) fn floors(&self) -> impl Iterator<Item = (FloorNumber, &Storey)> {
        (self.lowest.0..).map(FloorNumber).zip(&self.storeys)
    }

    pub(super) fn spot(&self, place: Place) -> Option<&Spot> {
        self.storey(place.floor)?.spots.get(place.index)
    }

    /// The connected part of a floor that a place is in. Areas are numbered from 0 without gaps.
    pub(crate) fn area(&self, place: Place) -> u32 {
        self.spot(place).map_or(0, |spot| spot.area)
    }

    /// Each way along every stair, escalator and walkway.
    pub(crate) fn links(&self) -> &[Link] {
        &self.links
    }

    /// Where people come in and leave on a floor. Without a way in, they start where its desks are.
    /// Empty only if there is no such floor.
    pub(crate) fn entrances(&self, floor: FloorNumber) -> &[Place] {
        self.storey(floor).map_or(&[], |storey| &storey.entrances)
    }

    /// Where a floor's own people belong, each place standing for about as many of them. Some may be
    /// cut off. Empty only if there is no such floor.
    pub(crate) fn desks(&self, floor: FloorNumber) -> &[Place] {
        self.storey(floor).map_or(&[], |storey| &storey.desks)
    }

    /// Where people wait for a door set of a car's deck, unless they cannot get to it on this floor.
    pub(crate) fn landing(&self, car: CarId, deck: usize, door: usize, floor: FloorNumber) -> Option<Place> {
        self.landings.get(&(car, deck, door, floor)).copied()
    }

    /// Where someone's feet are at a place.
    pub(crate) fn position(&self, place: Place) -> DVec3 {
        let elevation = self.storey(place.floor).map_or(0.0, |storey| storey.elevation);
        self.spot(place).map_or(DVec2::ZERO, |spot| spot.at).extend(elevation)
    }

    /// Where the person with this rank stands in the queue at a landing. A long queue packs tighter.
    pub(crate) fn queue_spot(&self, landing: Place, rank: usize) -> DVec3 {
        let (Some(storey), Some(spot)) = (self.storey(landing.floor), self.spot(landing)) else {
            return DVec3::ZERO;
        };
        let spots = spot.queue.get_or_init(|| {
            let region =
                storey.layout.as_ref().zip(spot.region).map(|(layout, region)| &layout.regions[region]);
            // The row nearest the door leaves a lane for those getting out.
            let grid = (0..10)
                .flat_map(|row| (-5..=5).map(move |column| (column, row)))
                .filter(|&cell| cell != (0, 0));
            let mut cells: Vec<_> =
                grid.map(|(column, row)| DVec2::new(f64::from(row), f64::from(column))).collect();
            let away = |cell: &DVec2| (*cell * DVec2::new(1.0, 1.3)).length();
            cells.sort_by(|a, b| away(a).total_cmp(&away(b)));
            let spots = cells.into_iter().map(|cell| spot.at + spot.facing.rotate(cell) * QUEUE_SPACING);
            spots
                .filter(|&at| region.is_none_or(|region| region.sees(spot.at, at)))
                .chain([spot.at])
                .collect()
        });
        let squeeze = 0.83_f64.powi((rank / spots.len() % 8) as i32);
        spot.at.lerp(spots[rank % spots.len()], squeeze).extend(storey.elevation)
    }

    /// Whether one can walk between two places without leaving their floor.
    pub(crate) fn connected(&self, from: Place, to: Place) -> bool {
        self.area(from) == self.area(to)
    }

    /// The imported floors whose walkable space could not be recovered. People start at their landings.
    pub fn unrecovered_floors(&self) -> FloorSet {
        self.floors().filter(|(_, storey)| storey.layout.is_none()).map(|(floor, _)| floor).collect()
    }

    /// What stops people from using the building as drawn. Imported parts are never blamed.
    pub(crate) fn faults(&self) -> &[Fault] {
        &self.faults
    }
}
