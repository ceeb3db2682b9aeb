//! What a car's indicators show between its stops.

use crate::building::{Building, CarId, Direction, FloorNumber};

impl Building {
    /// What a deck's indicators show when it is nearest this floor, and moving this way or at rest.
    pub fn indicator_text(
        &self,
        car: CarId,
        deck: usize,
        floor: FloorNumber,
        moving: Option<Direction>,
    ) -> String {
        let Some((car, deck)) = self.cars.get(car).and_then(|car| Some((car, car.decks.get(deck)?))) else {
            return self.floors.label(floor);
        };
        let listed = &deck.behaviour.display_floors;
        let passed = match moving {
            Some(Direction::Up) => listed.iter().rev().find(|&shown| shown <= floor),
            Some(Direction::Down) => listed.iter().find(|&shown| shown >= floor),
            None => None,
        };
        let nearest = || listed.iter().min_by_key(|shown| shown.0.abs_diff(floor.0));
        let shown = passed.or_else(nearest).unwrap_or(floor);
        if car.behaviour.skip_text.is_empty() || deck.doors.iter().any(|door| door.serves.contains(shown)) {
            self.floors.label(shown)
        } else {
            car.behaviour.skip_text.clone()
        }
    }
}
