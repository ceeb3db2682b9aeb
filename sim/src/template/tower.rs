//! A working tower from a handful of numbers.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::DVec2;

use super::{envelope, service_core};
use crate::building::{
    Building, Car, Deck, DoorSet, DoorTimings, Floor, FloorNumber, Group, PERSON, Side, Stack, StandardCar,
    Use, WellId, limits,
};
use crate::edit::Refusal;
use crate::edit::elements::{fit_shaft_ends, floors_without_firefighting_car};
use crate::edit::floors::typical_population;
use crate::units::{Acceleration, Jerk, Metres, Seconds, Speed};

/// As deep as a default slab, so that walls meet the slab above them.
const INTERFLOOR: Metres = Metres(0.3);

/// A glazed tower with a stair and one group of cars that serves every floor.
///
/// ```
/// use hoistway_sim::building::Use;
/// use hoistway_sim::template::Tower;
///
/// let mut tower = Tower::new(Use::Hotel, 15, 3);
/// tower.people_per_floor = 24;
/// let building = tower.build()?;
/// assert_eq!((building.floors.len(), building.cars.len()), (15, 3));
/// # Ok::<(), hoistway_sim::edit::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tower {
    /// The building's name.
    pub name: String,
    /// What the floors above the ground floor are for.
    pub usage: Use,
    /// How many floors, counting the ground floor.
    pub floors: u32,
    /// How many cars.
    pub cars: u32,
    /// From each floor to the next.
    pub floor_height: Metres,
    /// On each floor above the ground floor.
    pub people_per_floor: u32,
    /// The cars' rated speed.
    pub speed: Speed,
    /// The cars' limit.
    pub acceleration: Acceleration,
    /// The cars' limit.
    pub jerk: Jerk,
    /// The people who fit in a car, which also chooses the size of its cab.
    pub capacity: u32,
    /// How long the doors and their users take.
    pub doors: DoorTimings,
    /// From the doors shutting to the car moving.
    pub start_delay: Seconds,
}

impl Default for Tower {
    /// An office of 12 floors and 4 cars.
    fn default() -> Self {
        Self::new(Use::Office, 12, 4)
    }
}

impl Tower {
    /// The uses that [`new`](Self::new) has typical figures for.
    pub const USES: &[Use] = &[Use::Office, Use::Hotel, Use::Residential];

    /// A tower with figures that are typical of its use, and a speed that suits its height.
    pub fn new(usage: Use, floors: u32, cars: u32) -> Self {
        let (name, floor_height, capacity, seconds_to_top) = match usage {
            Use::Hotel => ("Hotel", 3.3, 13, 28.0),
            Use::Residential => ("Residential tower", 3.1, 10, 35.0),
            _ => ("Office tower", 3.8, 16, 22.0),
        };
        let travel = Metres(floor_height) * f64::from(floors.saturating_sub(1));
        Self {
            name: name.into(),
            usage,
            floors,
            cars,
            floor_height: Metres(floor_height),
            people_per_floor: typical_population(usage),
            speed: Car::speed_for(travel, Seconds(seconds_to_top)),
            acceleration: Acceleration(1.0),
            jerk: Jerk(1.0),
            capacity,
            doors: DoorTimings::default(),
            start_delay: Seconds(0.6),
        }
    }

    /// Makes the building, or says which figure is out of range.
    pub fn build(&self) -> Result<Building, Refusal> {
        self.check_ranges()?;
        let mut building = Building { floors: self.stack(), ..Building::default() };
        let settings = building.settings_mut();
        settings.name.clone_from(&self.name);
        settings.identity =
            format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(format!("{self:?}")));
        settings.usage = self.usage;

        let standard = StandardCar::holding(self.capacity);
        let car = self.car(standard, &mut building);
        let core = service_core::add(&mut building, &car, standard.shaft_size(), self.cars);
        envelope::add(&mut building, self.plate(core), self.usage);
        for shaft in building.wells.ids().collect::<Vec<_>>() {
            fit_shaft_ends(&mut building, shaft)?;
        }
        let is_tall = !floors_without_firefighting_car(&building).is_empty();
        let first = building.cars.ids().next();
        building.cars.update_all(|id, car| car.firefighting = is_tall && Some(id) == first);
        Ok(building)
    }

    fn check_ranges(&self) -> Result<(), Refusal> {
        let doors = self.doors;
        let ranges = [
            ("number of floors", f64::from(self.floors), 2.0, limits::FLOORS as f64, ""),
            ("number of cars", f64::from(self.cars), 1.0, limits::CARS as f64, ""),
            ("floor height", self.floor_height.0, 2.5, 100.0, " m"),
            ("number of people on a floor", f64::from(self.people_per_floor), 0.0, 100_000.0, ""),
            ("speed", self.speed.0, 0.05, 100.0, " m/s"),
            ("acceleration", self.acceleration.0, 0.05, 100.0, " m/s²"),
            ("jerk", self.jerk.0, 0.05, 1e6, " m/s³"),
            ("capacity", f64::from(self.capacity), 1.0, 1000.0, " people"),
            ("door opening time", doors.open.0, 0.0, 600.0, " s"),
            ("door closing time", doors.close.0, 0.0, 600.0, " s"),
            ("door dwell", doors.dwell.0, 0.0, 600.0, " s"),
            ("close delay", doors.close_delay.0, 0.0, 600.0, " s"),
            ("transfer time", doors.transfer.0, 0.0, 600.0, " s"),
            ("start delay", self.start_delay.0, 0.0, 600.0, " s"),
        ];
        match ranges.into_iter().find(|(_, value, least, most, _)| !(least..=most).contains(&value)) {
            Some((what, value, least, most, unit)) => {
                Err(Refusal::new(format!("The {what} must be from {least} to {most}{unit}, not {value}")))
            }
            None => Ok(()),
        }
    }

    fn stack(&self) -> Stack {
        let floors = (0..self.floors).map(|number| {
            let mut floor =
                Floor::new(number.to_string(), (self.floor_height - INTERFLOOR).tidy(), INTERFLOOR);
            if number == 0 {
                (floor.label, floor.usage, floor.entrance_share) = ("G".into(), Use::Lobby, 1.0);
            } else {
                (floor.usage, floor.population) = (self.usage, self.people_per_floor);
            }
            floor
        });
        Stack::new(FloorNumber::GROUND, floors)
    }

    /// The car that all are copies of, not yet in a shaft.
    fn car(&self, standard: &StandardCar, building: &mut Building) -> Car {
        let mut door = DoorSet::new(Side::Front, building.floors.all());
        door.timings = self.doors;
        let mut car = Car::new(String::new(), WellId(0), vec![Deck::new(vec![door])]);
        car.set_standard_size(standard);
        car.capacity = self.capacity;
        car.load = car.load.max(PERSON * f64::from(self.capacity));
        car.speed = self.speed;
        car.acceleration = self.acceleration;
        car.jerk = self.jerk;
        car.start_delay = self.start_delay;
        car.group = Some(building.groups.add(Group::new("Main".into())));
        car
    }

    /// The width and depth of a floor with room for its people, and for a way round a core of this size.
    fn plate(&self, core: DVec2) -> DVec2 {
        let each = if self.usage == Use::Office { 12.0 } else { 22.0 };
        let area = (f64::from(self.people_per_floor) * each).min(4000.0) + core.x * core.y;
        let proportioned = DVec2::new(1.15, 1.0 / 1.15) * area.sqrt();
        (proportioned.max(core + 12.0) / envelope::MODULE).ceil() * envelope::MODULE
    }
}
