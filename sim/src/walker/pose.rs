//! Where the moving parts of a scene are.

use glam::Affine3A;

use super::doors::{DoorKey, Doors};
use crate::building::behaviour::EffectHolder;
use crate::building::{Building, CarId, FloorNumber, Frame, Owner, Shape};
use crate::geometry::{Piece, Surface};
use crate::traffic::{CarState, DeckState};
use crate::units::Metres;

/// The cars and doors at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pose<'a> {
    /// Any car that is not listed is at rest with its doors shut.
    pub cars: &'a [CarState],
    /// The doors in walls.
    pub doors: &'a Doors,
}

impl<'a> Pose<'a> {
    /// The cars and doors as given.
    pub fn new(cars: &'a [CarState], doors: &'a Doors) -> Self {
        Self { cars, doors }
    }

    /// The state of a car, unless it is at rest.
    pub fn car(&self, id: CarId) -> Option<&'a CarState> {
        // A simulation lists its cars in order, which makes this quick.
        let in_order = self.cars.binary_search_by_key(&id, |state| state.car).ok();
        in_order.map(|index| &self.cars[index]).or_else(|| self.cars.iter().find(|state| state.car == id))
    }

    /// The state of the deck that an owner rides on or is a landing of.
    pub fn deck(&self, owner: Owner) -> Option<&'a DeckState> {
        let (Owner::Car(car, deck) | Owner::Landing(car, deck)) = owner else { return None };
        self.car(car)?.decks.get(deck)
    }

    /// The height that an owner's `Fixed` elements are measured from.
    pub fn height(&self, building: &Building, owner: Owner) -> Metres {
        let moved = match owner {
            Owner::Car(..) => self.deck(owner).map(|deck| deck.height),
            Owner::Counterweight(id) => (self.deck(Owner::Car(id, 0)).zip(building.cars.get(id)))
                .map(|(deck, car)| car.counterweight_height(deck.height, &building.floors)),
            _ => None,
        };
        moved.unwrap_or_else(|| building.resting_height(owner))
    }

    /// What the points of a holder's effects are measured from, in plan and in height.
    pub fn origin(&self, building: &Building, holder: EffectHolder) -> (Frame, Metres) {
        match holder {
            EffectHolder::Site => (Frame::default(), Metres::ZERO),
            EffectHolder::Floor(floor) => (Frame::default(), building.floors.elevation(floor)),
            EffectHolder::Deck(car, deck) => {
                (building.car_frame(car), self.height(building, Owner::Car(car, deck)))
            }
        }
    }

    /// How far the door that a surface belongs to is open, from 0 to 1.
    pub fn openness(&self, piece: &Piece, floor: Option<FloorNumber>, surface: &Surface) -> f64 {
        let Shape::Leaf(leaf) = &piece.element.shape else {
            return DoorKey::of(piece, floor, surface).map_or(0.0, |key| self.doors.openness(key));
        };
        let owner = piece.element.owner;
        if let Some(apart) =
            self.deck(owner).and_then(|deck| deck.landing_doors.as_ref()).filter(|_| !owner.travels())
        {
            return apart.iter().find(|it| (Some(it.0), it.1) == (floor, leaf.door)).map_or(0.0, |it| it.2);
        }
        let here = self.deck(owner).filter(|deck| owner.travels() || floor == Some(deck.floor));
        here.and_then(|deck| deck.doors.get(leaf.door)).copied().unwrap_or(0.0)
    }

    /// How a surface has moved within its mesh.
    pub fn motion(&self, piece: &Piece, floor: Option<FloorNumber>, surface: &Surface) -> Affine3A {
        surface
            .motion
            .map_or(Affine3A::IDENTITY, |motion| motion.transform(self.openness(piece, floor, surface)))
    }
}
