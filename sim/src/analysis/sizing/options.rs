//! How the user steers the search.

use crate::building::{Control, FloorSet, StandardCar, Use};
use crate::edit::Refusal;
use crate::units::Kilograms;

choice! {
    /// Whether schemes should have some feature.
    #[non_exhaustive]
    pub enum Preference {
        Allowed = "Allowed",
        Required = "Required",
        Excluded = "Excluded",
    }
}

/// Limits on the schemes that sizing may offer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SizingOptions {
    /// The least rated load. Without one it is 1000 kg, or 630 kg for flats and car parks.
    pub least_load: Option<Kilograms>,
    /// The fewest cars in a group.
    pub least_cars: u32,
    /// The most cars in a group. Without a limit it is 8, or 12 for shuttles and with destination control.
    pub most_cars: Option<u32>,
    /// Every group's dispatcher. Without one, several are tried.
    pub control: Option<Control>,
    /// Shuttles to sky lobbies, where people change to local groups.
    pub sky_lobbies: Preference,
    /// Where the sky lobbies are. Without any they are the upper floors whose use is Lobby, or else
    /// the search chooses.
    pub sky_lobby_floors: FloorSet,
    /// Double decks for the zones that start at the main entrance, with escalators to the upper lobby.
    pub double_decks: Preference,
    /// A group of its own for the basements, so that the others end at the main entrance.
    pub car_park_shuttle: Preference,
    /// Whether offices, hotel rooms and flats may share a zone.
    pub mix_uses: bool,
}

impl Default for SizingOptions {
    fn default() -> Self {
        Self {
            least_load: None,
            least_cars: 1,
            most_cars: None,
            control: None,
            sky_lobbies: Preference::Allowed,
            sky_lobby_floors: FloorSet::default(),
            double_decks: Preference::Allowed,
            car_park_shuttle: Preference::Allowed,
            mix_uses: false,
        }
    }
}

impl SizingOptions {
    /// The largest group that can be asked for.
    pub const MOST_CARS: u32 = 16;

    /// Says which limit is out of range, or contradicts another.
    pub fn validate(&self) -> Result<(), Refusal> {
        let most = self.most_cars.unwrap_or(Self::MOST_CARS);
        let reason = if self.sizes(Use::Office).next().is_none() {
            let largest = StandardCar::ALL.iter().map(|size| size.load.0).fold(0.0, f64::max);
            format!("No standard car is as large as that. The largest is {largest} kg")
        } else if ![self.least_cars, most].iter().all(|cars| (1..=Self::MOST_CARS).contains(cars)) {
            format!("A group has from 1 to {} cars", Self::MOST_CARS)
        } else if self.least_cars > most {
            format!("A group cannot have at least {} cars and at most {most}", self.least_cars)
        } else if self.sky_lobbies == Preference::Excluded && !self.sky_lobby_floors.is_empty() {
            "Floors are named for sky lobbies, but sky lobbies are excluded".into()
        } else {
            return Ok(());
        };
        Err(Refusal::new(reason))
    }

    /// The sizes of car for a group that carries mainly people of this use, smallest first.
    pub(super) fn sizes(&self, usage: Use) -> impl Iterator<Item = StandardCar> + Clone + use<> {
        let usual = if matches!(usage, Use::Residential | Use::Parking) { 0.0 } else { 1000.0 };
        let least = self.least_load.unwrap_or(Kilograms(usual));
        StandardCar::ALL.iter().copied().filter(move |size| size.load >= least)
    }

    /// People cannot get to the far cars of a large group in time, unless they are told which to take.
    pub(super) fn most_cars(&self, control: Control, is_shuttle: bool) -> u32 {
        let usual = if control == Control::Destination || is_shuttle { 12 } else { 8 };
        self.most_cars.unwrap_or(usual.max(self.least_cars))
    }
}
