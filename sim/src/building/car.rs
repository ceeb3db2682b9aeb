//! Cars and their decks.

mod standard_style;
mod style;

use glam::DVec2;
pub use standard_style::*;
pub use style::*;

use super::behaviour::{CarBehaviour, DeckBehaviour};
use super::door_set::DoorSet;
use super::finish::{Finish, Stock};
use super::floor::Stack;
use super::floor_set::FloorSet;
use super::frame::Side;
use super::ids::{CabStyleId, FloorNumber, GroupId, WellId};
use super::kept::{Kept, SourceLine};
use super::model_source::GlobalId;
use super::standard_car::StandardCar;
use crate::units::{Acceleration, Jerk, Kilograms, Metres, Seconds, Speed};

choice! {
    /// Whom a car is for.
    #[non_exhaustive]
    pub enum Duty {
        Passenger = "Passenger",
        Goods = "Goods",
        Fire = "Firefighting",
    }
}

record! {
    /// An elevator car.
    pub struct Car {
        required {
            /// What users call it.
            name: String,
            /// The shaft that it runs in.
            shaft: WellId,
            /// Its decks, lowest first.
            decks: Vec<Deck>,
        }
        optional {
            /// The middle of its cab in the shaft's frame, and the origin of all that the car owns.
            offset: DVec2 = DVec2::ZERO,
            /// The cab's inside, along X and along Y.
            size: DVec2 = DVec2::new(2.0, 1.4),
            /// The cab's inside, from floor to ceiling.
            cab_height: Metres = Metres(2.4),
            /// Whom it is for.
            duty: Duty = Duty::Passenger,
            /// Whether firefighters can take it over, though its everyday duty is another.
            firefighting: bool = false,
            /// Its rated load.
            load: Kilograms = Kilograms(1275.0),
            /// The people who will really fit on each deck.
            capacity: u32 = 13,
            /// Its rated speed.
            speed: Speed = Speed(2.5),
            /// Its limit, speeding up and slowing down.
            acceleration: Acceleration = Acceleration(1.0),
            /// Its limit.
            jerk: Jerk = Jerk(1.0),
            /// From the doors shutting to the car moving.
            start_delay: Seconds = Seconds(0.6),
            /// The cars it shares hall calls with. Without a group it has call buttons of its own.
            group: Option<GroupId> = None,
            /// Where its lowest deck stands when play begins.
            start: Option<FloorNumber> = None,
            /// Where it waits when it has nothing to do. Without one its dispatcher decides.
            parking: Option<FloorNumber> = None,
            /// Where a fire recall sends it.
            recall: Option<FloorNumber> = None,
            /// How its derived parts are fitted out. Without a style the cab is bare.
            style: Option<CabStyleId> = None,
            /// The finishes of its derived parts.
            finishes: CabFinishes = CabFinishes::default(),
            /// The parts that are not derived, because elements owned by the car replace them.
            custom: Vec<CarPart> = Vec::new(),
            /// Left out of the editor's views, but still part of the building.
            hidden: bool = false,
            /// Cannot be picked or moved in the views.
            locked: bool = false,
            /// The script line it came from.
            source: Option<SourceLine> = None,
            /// Its id in the IFC model that it came from.
            source_id: Option<GlobalId> = None,
            /// Its signals, modes, ropes and machine sounds.
            behaviour: CarBehaviour = CarBehaviour::default(),
            /// The script lines that an import did not understand.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}

impl Car {
    /// The rated speeds that makers offer, in metres per second.
    pub(crate) const COMMON_SPEEDS: [f64; 12] = [1.0, 1.6, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0, 7.0, 8.0, 10.0];

    /// The slowest common speed that covers a travel in this time, or else the fastest.
    pub(crate) fn speed_for(travel: Metres, time: Seconds) -> Speed {
        let [slower @ .., fastest] = Self::COMMON_SPEEDS;
        Speed(slower.into_iter().find(|speed| speed * time.0 >= travel.0).unwrap_or(fastest))
    }

    /// The clear size of shaft that one cab of this size needs, with its counterweight behind it.
    pub(crate) fn shaft_size_for(cab: DVec2) -> DVec2 {
        super::frame::tidy_point(cab + DVec2::new(0.6, 0.8))
    }

    /// Its rated speed downwards.
    pub(crate) fn speed_down(&self) -> Speed {
        self.behaviour.down_speed.unwrap_or(self.speed)
    }

    /// How long someone can stand in its open doorway before the doors force themselves shut, if they ever do.
    pub fn nudges_after(&self) -> Option<Seconds> {
        let in_skyscraper = self.source.map(|_| Seconds(30.0));
        let automatic = self.doors().filter(|door| !door.manual);
        let times = automatic.filter_map(|door| door.behaviour.nudge_after.or(in_skyscraper));
        times.filter(|time| *time > Seconds::ZERO).reduce(Seconds::min)
    }

    /// Whether firefighters can use it.
    pub fn fights_fires(&self) -> bool {
        self.firefighting || self.duty == Duty::Fire
    }

    /// The door sets of all its decks, the lowest deck's first.
    pub fn doors(&self) -> impl Iterator<Item = &DoorSet> + Clone {
        self.decks.iter().flat_map(|deck| &deck.doors)
    }

    /// The same, to change.
    pub fn doors_mut(&mut self) -> impl Iterator<Item = &mut DoorSet> {
        self.decks.iter_mut().flat_map(|deck| &mut deck.doors)
    }

    /// The side that its first door is in, which is the way that it faces.
    pub(crate) fn main_side(&self) -> Option<Side> {
        self.doors().next().map(|door| door.side)
    }

    /// Every floor that any deck serves.
    pub fn serves(&self) -> FloorSet {
        self.doors().map(|door| &door.serves).collect()
    }

    /// The floors that its lowest deck is level with when any deck is at a landing.
    pub fn positions(&self) -> FloorSet {
        let of_deck = |deck: &Deck| -> FloorSet {
            deck.serves().iter().map(|floor| floor.offset(-deck.floors_up)).collect()
        };
        self.decks.iter().map(of_deck).collect()
    }

    /// Where its lowest deck stands when nothing is playing: its start, or else nearest the ground.
    pub fn resting_floor(&self) -> FloorNumber {
        let nearest_ground =
            || self.positions().iter().min_by_key(|floor| (floor.0.unsigned_abs(), floor.0 < 0));
        self.start.or_else(nearest_ground).unwrap_or_default()
    }

    /// The height of a deck's floor while the lowest deck is at the resting floor.
    pub fn resting_height(&self, deck: usize, floors: &Stack) -> Metres {
        floors.elevation(self.resting_floor().offset(self.decks.get(deck).map_or(0, |deck| deck.floors_up)))
    }

    /// Gives it the load, capacity, cab and door width of a standard size.
    pub fn set_standard_size(&mut self, standard: &StandardCar) {
        let sideways = matches!(self.main_side(), Some(Side::Left | Side::Right));
        self.size = if sideways { DVec2::new(standard.size.y, standard.size.x) } else { standard.size };
        self.load = standard.load;
        self.capacity = standard.capacity;
        for door in self.doors_mut() {
            door.width = standard.door_width;
        }
    }

    /// The middle of a door set's landing doorway, in the car's frame.
    pub fn doorway(&self, door: &DoorSet) -> DVec2 {
        let to_cab_wall = (self.size * door.side.outward()).length() / 2.0;
        door.side.outward() * (to_cab_wall + door.reach.0) + door.side.along() * door.offset.0
    }
}

choice! {
    /// A part of a car that is derived unless the user or an import supplies it.
    #[non_exhaustive]
    pub enum CarPart {
        Cab = "Cab",
        Doors = "Car and landing doors",
        Panel = "Panel and indicator",
        LandingFixtures = "Call buttons and lanterns",
        Gear = "Rails and counterweight",
    }
}

record! {
    /// The finishes of a derived cab and its doors.
    pub struct CabFinishes {
        optional {
            /// The inside of its walls.
            walls: Finish = Finish::Stock(Stock::Timber),
            /// Its floor.
            floor: Finish = Finish::Stock(Stock::Stone),
            /// Its ceiling.
            ceiling: Finish = Finish::Stock(Stock::Plaster),
            /// Its outside.
            outside: Finish = Finish::Stock(Stock::Steel),
            /// Car and landing doors.
            doors: Finish = Finish::Stock(Stock::Steel),
        }
    }
}

record! {
    /// One cab of a car.
    pub struct Deck {
        required {
            /// Its door sets. A floor is served if any of them opens there.
            doors: Vec<DoorSet>,
        }
        optional {
            /// How many floors above the lowest deck it stands.
            floors_up: i32 = 0,
            /// How far the car's frame can move it up or down, to meet floors of different heights.
            adjustment: Metres = Metres::ZERO,
            /// Its sounds and indicators.
            behaviour: DeckBehaviour = DeckBehaviour::default(),
            /// The script lines that an import did not understand.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}

impl Deck {
    /// Every floor where one of its doors opens.
    pub fn serves(&self) -> FloorSet {
        self.doors.iter().map(|door| &door.serves).collect()
    }
}

impl CabFinishes {
    pub(crate) fn each_mut(&mut self) -> [&mut Finish; 5] {
        let Self { walls, floor, ceiling, outside, doors } = self;
        [walls, floor, ceiling, outside, doors]
    }
}
