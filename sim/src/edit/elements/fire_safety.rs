//! The stair and the firefighting car that a tall building needs.

use glam::DVec2;

use super::bank::{Bank, add_bank};
use super::cars::CarOptions;
use super::free_space::{FreeSpace, Plot};
use super::stairs::fitted_stairwell;
use super::wells::add_well;
use crate::building::{
    Building, Car, Duty, FloorNumber, FloorSet, Object, Placement, Shape, Side, StandardCar, Well, WellKind,
    tidy_point,
};
use crate::edit::properties::styles;
use crate::edit::{Refusal, groups};
use crate::people::entrance_floors;
use crate::units::Metres;

/// A building with people higher than this above its entrance is checked for a stair.
const NEEDS_STAIR: Metres = Metres(23.0);
/// Above this nearly every code asks for a firefighting car. Many ask for one from 18 m.
const NEEDS_FIREFIGHTING_CAR: Metres = Metres(50.0);
/// The depth kept free before a door.
const LANDING: f64 = 2.0;
const WALL: f64 = 0.2;

impl Building {
    /// The entrance floor that most people use.
    pub(crate) fn main_entrance(&self) -> FloorNumber {
        self.lobby_among(&entrance_floors(self))
    }

    /// Whether a car could take firefighters from an entrance to all these floors.
    pub(crate) fn could_fight_fires(&self, car: &Car, floors: &FloorSet) -> bool {
        let serves = car.serves();
        car.decks.len() == 1
            && floors.difference(&serves).is_empty()
            && !serves.intersection(&entrance_floors(self)).is_empty()
    }
}

/// The floors with people above the main entrance, if any is more than this much higher.
fn occupied_if_above(building: &Building, height: Metres) -> FloorSet {
    let (entrance, floors) = (building.main_entrance(), &building.floors);
    let people = building.populations().into_iter();
    let occupied: FloorSet =
        people.filter(|&(floor, people)| floor > entrance && people > 0).map(|it| it.0).collect();
    let is_tall =
        occupied.last().is_some_and(|top| floors.elevation(top) - floors.elevation(entrance) > height);
    if is_tall { occupied } else { FloorSet::default() }
}

/// The occupied floors of a tall building from which stairs do not lead all the way down.
pub(crate) fn floors_without_stair(building: &Building) -> FloorSet {
    let occupied = occupied_if_above(building, NEEDS_STAIR);
    let Some(top) = occupied.last() else { return occupied };
    let in_stairwells = building.wells.values().filter(|well| well.kind == WellKind::Stairwell);
    let open_stairs =
        building.all_elements().filter_map(|(_, element)| match (&element.shape, &element.on) {
            (Shape::Stair(_), Placement::Floors(floors)) => Some(floors.clone()),
            (Shape::Stair(_), Placement::Span(bottom, top)) => Some(FloorSet::range(*bottom, *top)),
            _ => None,
        });
    let climbed_from: FloorSet = in_stairwells
        .map(|well| FloorSet::range(well.bottom, well.top.offset(-1)))
        .chain(open_stairs)
        .collect();
    let gap = FloorSet::range(building.main_entrance(), top.offset(-1)).difference(&climbed_from).first();
    gap.map(|gap| occupied.iter().filter(|&floor| floor > gap).collect()).unwrap_or_default()
}

/// The occupied floors of a tall building where no firefighting car stops.
pub(crate) fn floors_without_firefighting_car(building: &Building) -> FloorSet {
    let served = building.cars.values().filter(|car| car.fights_fires()).map(Car::serves).collect();
    occupied_if_above(building, NEEDS_FIREFIGHTING_CAR).difference(&served)
}

/// The middle of a free place for a well of this clear size, near the others, with its door in front.
fn place_for(building: &Building, floors: &FloorSet, size: DVec2, what: &str) -> Result<DVec2, Refusal> {
    let space = FreeSpace::new(building, floors);
    let centres = building.wells.values().map(|well| well.centre);
    let near = centres.clone().reduce(|sum, centre| sum + centre).map(|sum| sum / centres.len() as f64);
    let half = size / 2.0 + WALL;
    let plot = Plot::between(-half - DVec2::Y * LANDING, half);
    let found = space.places_near(near).into_iter().find(|&centre| space.is_free(plot.moved(centre)));
    found.ok_or_else(|| Refusal::new(format!("No place is free on all those floors for {what}. Draw one")))
}

/// Adds a stairwell from the lowest floor to the highest of these, in the nearest free place.
pub(crate) fn add_stairwell_for(building: &mut Building, floors: &FloorSet) -> Result<(), Refusal> {
    let (bottom, top) = (building.floors.lowest(), floors.last().unwrap_or_default());
    let stairwell = fitted_stairwell(&building.floors, DVec2::ZERO, DVec2::new(2.8, 3.0), (bottom, top));
    let centre = place_for(building, &stairwell.floors(), stairwell.size, "a stairwell")?;
    add_well(building, Well { centre: tidy_point(centre), ..stairwell }).map(drop)
}

/// Adds a firefighting car in a shaft of its own, in the nearest free place. It serves every floor
/// up to the highest with people.
pub(crate) fn add_firefighting_car(building: &mut Building) -> Result<(), Refusal> {
    let top = occupied_if_above(building, Metres::ZERO).last().unwrap_or(building.floors.highest());
    let floors = FloorSet::range(building.floors.lowest(), top);
    let options = CarOptions {
        size: *StandardCar::holding(13),
        side: Side::Front,
        serves: Some(floors.clone()),
        ..CarOptions::default()
    };
    let centre = place_for(building, &floors, options.shaft_size(), "a firefighting shaft")?;
    // Firefighters should reach the top within a minute.
    let travel = building.floors.elevation(top) - building.floors.elevation(building.main_entrance());
    let speed = Car::speed_for(travel, crate::units::Seconds(55.0));
    let bank = Bank::new(centre, 1, CarOptions { speed: Some(speed), ..options });
    for shaft in add_bank(building, &bank)? {
        let Object::Well(shaft) = shaft else { continue };
        let cars: Vec<_> = building.cars_in(shaft).map(|(id, _)| id).collect();
        groups::set_group(building, &cars, None)?;
        building.cars.update_all(|id, car| {
            if cars.contains(&id) {
                (car.name, car.duty, car.firefighting) = ("Firefighting car".into(), Duty::Fire, false);
            }
        });
        let style = styles::standard_style(building, crate::building::StandardStyle::Firefighting);
        styles::set_style(building, &cars, Some(style))?;
        building.wells.get_mut(shaft).into_iter().for_each(|shaft| shaft.name = "Firefighting shaft".into());
    }
    Ok(())
}
