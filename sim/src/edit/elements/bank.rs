//! A whole bank of cars, with its shafts and its group, in one step.

use glam::DVec2;

use super::cars::{CarOptions, add_car};
use super::wells::add_well;
use crate::building::{Building, Group, Object, Well, WellKind, limits, tidy_point};
use crate::edit::names::free_group_name;
use crate::edit::{Refusal, gone};
use crate::units::Metres;

/// Cars that work as one group: a row in one shaft, or two rows facing across a lobby.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bank {
    /// The middle of the whole.
    pub centre: DVec2,
    /// How many cars stand side by side.
    pub per_row: usize,
    /// The clear width of the lobby, if a second row faces the first.
    pub lobby: Option<Metres>,
    /// What each car is like. The side is that of the first row's doors.
    pub car: CarOptions,
}

impl Bank {
    /// The narrowest lobby that a drag makes.
    const NARROWEST_LOBBY: f64 = 3.0;
    /// The shaft walls on both sides of a lobby.
    const LOBBY_WALLS: f64 = 0.4;

    /// A single row.
    pub fn new(centre: DVec2, per_row: usize, car: CarOptions) -> Self {
        Self { centre, per_row, lobby: None, car }
    }

    /// The bank that starts at one corner and comes nearest to filling the rectangle to another.
    pub fn filling(from: DVec2, to: DVec2, facing: bool, car: CarOptions) -> Self {
        let (drag, slot) = (to - from, car.shaft_size());
        let per_row = (drag.dot(car.side.along()).abs() / slot.x).round().clamp(1.0, 24.0) as usize;
        let between = drag.dot(car.side.outward()).abs() - 2.0 * slot.y - Self::LOBBY_WALLS;
        let lobby = facing.then(|| Metres(between.max(Self::NARROWEST_LOBBY)).tidy());
        let mut bank = Self { centre: from, per_row, lobby, car };
        bank.centre += drag.signum() * bank.size() / 2.0;
        bank
    }

    /// The size of the box round its voids, along X and Y.
    pub fn size(&self) -> DVec2 {
        self.row_size() + self.car.side.outward().abs() * self.between_rows()
    }

    fn row_size(&self) -> DVec2 {
        let (side, slot) = (self.car.side, self.car.shaft_size());
        tidy_point(side.along().abs() * slot.x * self.per_row as f64 + side.outward().abs() * slot.y)
    }

    /// From the middle of one row to the middle of the other.
    fn between_rows(&self) -> f64 {
        self.lobby.map_or(0.0, |lobby| lobby.0 + Self::LOBBY_WALLS + self.car.shaft_size().y)
    }
}

/// Adds a bank whose shafts run from its lowest stop to its highest. Returns the shafts.
pub fn add_bank(building: &mut Building, bank: &Bank) -> Result<Vec<Object>, Refusal> {
    let floors = building.floors.all();
    let serves = bank.car.serves.as_ref().map_or(floors.clone(), |serves| floors.intersection(serves));
    let (Some(bottom), Some(top)) = (serves.first(), serves.last()) else {
        return Err(Refusal::new("The building has none of the floors to be served"));
    };
    if !(1..=limits::CARS).contains(&bank.per_row) {
        return Err(Refusal::new(format!("A row holds from 1 to {} cars", limits::CARS)));
    }
    let group = building.groups.add(Group::new(free_group_name(building)));
    let sides = [Some(bank.car.side), bank.lobby.map(|_| bank.car.side.opposite())];
    let mut shafts = Vec::new();
    for side in sides.into_iter().flatten() {
        let centre = tidy_point(bank.centre - side.outward() * bank.between_rows() / 2.0);
        let shaft = add_well(building, Well::new(WellKind::Shaft, centre, bank.row_size(), bottom, top))?;
        let options = CarOptions { side, serves: Some(serves.clone()), ..bank.car.clone() };
        for index in 0..bank.per_row {
            let along = (index as f64 - (bank.per_row - 1) as f64 / 2.0) * options.shaft_size().x;
            let car = add_car(building, shaft, centre + side.along().abs() * along, &options)?;
            building.cars.get_mut(car).ok_or_else(gone)?.group = Some(group);
        }
        shafts.push(Object::Well(shaft));
    }
    Ok(shafts)
}
