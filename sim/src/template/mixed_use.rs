//! A tower of offices, a hotel and flats over shops and a car park, with elevators sized for each.

use std::sync::atomic::AtomicBool;

use glam::DVec2;

use super::envelope;
use crate::analysis::{Preference, SizingOptions, confirm, quick_scheme};
use crate::building::{Building, Control, Floor, FloorNumber, FloorSet, Stack, Use, Well};
use crate::edit::Refusal;
use crate::edit::elements::{
    add_firefighting_car, add_well, fitted_stairwell, floors_without_firefighting_car,
};
use crate::units::Metres;

const INTERFLOOR: f64 = 0.3;
const BASEMENTS: i32 = 2;
/// From this height up, the hotel and the flats are reached through a sky lobby.
const FLOORS_WITH_SKY_LOBBY: u32 = 36;
/// The plates that are tried until the core fits, in modules of the facade.
const PLATES: [(f64, f64); 6] =
    [(12.0, 11.0), (14.0, 12.0), (16.0, 13.0), (18.0, 15.0), (21.0, 17.0), (26.0, 21.0)];

/// A glazed tower with a car park, shops, offices, a hotel with a restaurant, and flats.
///
/// Each use gets its own groups, which [`build`](Self::build) sizes by simulation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MixedUseTower {
    /// The building's name.
    pub name: String,
    /// How many floors of offices.
    pub office_floors: u32,
    /// How many floors of hotel rooms, above those.
    pub hotel_floors: u32,
    /// How many floors of flats, at the top.
    pub flat_floors: u32,
}

impl Default for MixedUseTower {
    fn default() -> Self {
        Self::with_floors(40)
    }
}

impl MixedUseTower {
    /// The most floors of one use.
    pub const MOST_FLOORS: u32 = 40;
    /// The lobby, the shops, the plant floor, and the hotel's restaurant or sky lobby.
    const OTHER_FLOORS: u32 = 4;

    /// One with this many floors from the ground floor up, about half of them offices.
    pub fn with_floors(floors: u32) -> Self {
        let rest = floors.saturating_sub(Self::OTHER_FLOORS);
        let (hotel_floors, flat_floors) = (rest / 4, rest / 4);
        Self {
            name: "Mixed-use tower".into(),
            office_floors: rest - hotel_floors - flat_floors,
            hotel_floors,
            flat_floors,
        }
    }

    /// Makes the building, or says which figure is out of range.
    pub fn build(&self) -> Result<Building, Refusal> {
        for (what, floors) in
            [("offices", self.office_floors), ("hotel rooms", self.hotel_floors), ("flats", self.flat_floors)]
        {
            if !(1..=Self::MOST_FLOORS).contains(&floors) {
                let most = Self::MOST_FLOORS;
                return Err(Refusal::new(format!(
                    "A mixed-use tower has from 1 to {most} floors of {what}, not {floors}"
                )));
            }
        }
        let mut bare = Building { floors: self.stack(), ..Building::default() };
        bare.settings_mut().name.clone_from(&self.name);
        let sky_lobbies = if self.has_sky_lobby() { Preference::Required } else { Preference::Excluded };
        let options = SizingOptions {
            least_cars: 2,
            control: Some(Control::Eta),
            sky_lobbies,
            double_decks: Preference::Excluded,
            car_park_shuttle: Preference::Required,
            ..SizingOptions::default()
        };
        let scheme = quick_scheme(&bare, &options)?
            .ok_or_else(|| Refusal::new("No elevators can serve so large a tower"))?;
        for plate in PLATES.map(|modules| DVec2::from(modules) * envelope::MODULE) {
            let mut building = bare.clone();
            enclose(&mut building, plate)?;
            let has_fire_car = floors_without_firefighting_car(&building).is_empty()
                || add_firefighting_car(&mut building).is_ok();
            if !has_fire_car || !scheme.apply(&mut building.clone())? {
                continue;
            }
            // A group that passed alone may need another car once people walk to it.
            let confirmed = confirm(&building, scheme.clone(), &options, &AtomicBool::new(false))?;
            if let Some(suggestion) = confirmed.filter(|it| it.fits) {
                return Ok(suggestion.building);
            }
        }
        Err(Refusal::new("The core of so large a tower does not fit on its floors"))
    }

    fn has_sky_lobby(&self) -> bool {
        self.office_floors + self.hotel_floors + self.flat_floors + Self::OTHER_FLOORS
            >= FLOORS_WITH_SKY_LOBBY
            && self.office_floors >= 8
            && self.hotel_floors + self.flat_floors >= 4
    }

    fn stack(&self) -> Stack {
        let between =
            if self.has_sky_lobby() { (Use::Lobby, 1, 5.0, 0) } else { (Use::Restaurant, 1, 5.0, 60) };
        let parts = [
            (Use::Parking, BASEMENTS.unsigned_abs(), 3.3, 0),
            (Use::Lobby, 1, 5.0, 0),
            (Use::Retail, 1, 5.0, 40),
            (Use::Office, self.office_floors, 4.0, 80),
            (Use::Plant, 1, 5.0, 0),
            between,
            (Use::Hotel, self.hotel_floors, 3.4, 36),
            (Use::Residential, self.flat_floors, 3.3, 20),
        ];
        let floors = parts.into_iter().flat_map(|part| std::iter::repeat_n(part, part.1 as usize));
        let floors = (-BASEMENTS..).zip(floors).map(|(number, (usage, _, height, population))| {
            let (label, entrance_share) = match number {
                ..0 => (format!("B{}", -number), 0.05),
                0 => ("G".into(), 0.9),
                _ => (number.to_string(), 0.0),
            };
            let name = if usage == Use::Lobby && number > 0 { "Sky lobby" } else { "" }.into();
            let floor = Floor::new(label, Metres(height - INTERFLOOR).tidy(), Metres(INTERFLOOR));
            Floor { name, usage, population, entrance_share, ..floor }
        });
        Stack::new(FloorNumber(-BASEMENTS), floors)
    }
}

/// Adds the slabs and the facade, with a stairwell near each back corner.
fn enclose(building: &mut Building, plate: DVec2) -> Result<(), Refusal> {
    envelope::add(building, plate, Use::Office);
    let basements = FloorSet::range(building.floors.lowest(), FloorNumber(-1));
    envelope::add_basements(building, plate, &basements);
    let span = (building.floors.lowest(), building.floors.highest());
    for (name, side) in [("West stair", -1.0), ("East stair", 1.0)] {
        let door = DVec2::new(side * 2.0, plate.y / 2.0 - 4.0);
        let stairwell = fitted_stairwell(&building.floors, door, door + DVec2::new(side * 5.0, 2.8), span);
        add_well(building, Well { name: name.into(), ..stairwell })?;
    }
    Ok(())
}
