//! Cars, their decks and doors, and the groups that they work in.

use glam::DVec2;

use super::finish::{Finish, Stock};
use super::floor::Stack;
use super::floor_set::FloorSet;
use super::frame::Side;
use super::ids::{FloorNumber, GroupId, WellId};
use super::kept::{Kept, SourceLine};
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
            /// What an import kept without modelling.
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

    /// Every floor that any deck serves.
    pub fn serves(&self) -> FloorSet {
        self.decks.iter().fold(FloorSet::default(), |floors, deck| floors.union(&deck.serves()))
    }

    /// The floors that its lowest deck is level with when any deck is at a landing.
    pub fn positions(&self) -> FloorSet {
        let of_deck = |deck: &Deck| deck.serves().iter().map(|floor| floor.offset(-deck.floors_up)).collect();
        self.decks.iter().fold(FloorSet::default(), |floors, deck| floors.union(&of_deck(deck)))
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
        let first_side = self.decks.iter().flat_map(|deck| &deck.doors).next().map(|door| door.side);
        let sideways = matches!(first_side, Some(Side::Left | Side::Right));
        self.size = if sideways { DVec2::new(standard.size.y, standard.size.x) } else { standard.size };
        self.load = standard.load;
        self.capacity = standard.capacity;
        for door in self.decks.iter_mut().flat_map(|deck| &mut deck.doors) {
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
            /// What an import kept without modelling.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}

impl Deck {
    /// Every floor where one of its doors opens.
    pub fn serves(&self) -> FloorSet {
        self.doors.iter().fold(FloorSet::default(), |floors, door| floors.union(&door.serves))
    }
}

choice! {
    /// How an elevator door's leaves move, seen from the landing.
    #[non_exhaustive]
    pub enum DoorStyle {
        Centre = "Centre opening",
        ToLeft = "Side opening, to the left",
        ToRight = "Side opening, to the right",
    }
}

record! {
    /// A car door, and the landing doors that open with it.
    pub struct DoorSet {
        required {
            /// The side of the cab that it is in.
            side: Side,
            /// The floors where it opens.
            serves: FloorSet,
        }
        optional {
            /// How its leaves move.
            style: DoorStyle = DoorStyle::Centre,
            /// Its clear width.
            width: Metres = Metres(1.1),
            /// Its clear height.
            height: Metres = Metres(2.1),
            /// How far it is from the middle of its side, in the direction of [`Side::along`].
            offset: Metres = Metres::ZERO,
            /// From the inside of the cab's wall to the landing door.
            reach: Metres = Metres(0.25),
            /// Whether people open and close it by hand.
            manual: bool = false,
            /// How long it and its users take.
            timings: DoorTimings = DoorTimings::default(),
        }
    }
}

record! {
    /// How long a door set and its users take.
    #[derive(Copy)]
    pub struct DoorTimings {
        optional {
            /// From shut to fully open.
            open: Seconds = Seconds(2.0),
            /// From fully open to shut.
            close: Seconds = Seconds(2.4),
            /// The least time that it stays fully open.
            dwell: Seconds = Seconds(3.0),
            /// From the last person passing to starting to close.
            close_delay: Seconds = Seconds(2.0),
            /// For one person to get in or out.
            transfer: Seconds = Seconds(1.0),
        }
    }
}

/// A common size of car.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StandardCar {
    /// Its rated load.
    pub load: Kilograms,
    /// The people who really fit, which is well below the load divided by 75 kg.
    pub capacity: u32,
    /// The cab's inside: along its door, and from door to back.
    pub size: DVec2,
    /// Its door's clear width.
    pub door_width: Metres,
}

impl StandardCar {
    /// The sizes from 630 to 2500 kg, smallest first.
    pub const ALL: &[Self] = &[
        Self::of(630.0, 6, 1.1, 1.4, 0.8),
        Self::of(800.0, 8, 1.35, 1.4, 0.9),
        Self::of(1000.0, 10, 1.6, 1.4, 1.0),
        Self::of(1275.0, 13, 2.0, 1.4, 1.1),
        Self::of(1600.0, 16, 2.1, 1.6, 1.1),
        Self::of(2000.0, 20, 2.35, 1.7, 1.2),
        Self::of(2500.0, 23, 2.35, 2.1, 1.2),
    ];

    const fn of(load: f64, capacity: u32, width: f64, depth: f64, door: f64) -> Self {
        Self { load: Kilograms(load), capacity, size: DVec2::new(width, depth), door_width: Metres(door) }
    }

    /// The smallest that holds this many people, or else the largest.
    pub fn holding(people: u32) -> &'static Self {
        Self::ALL.iter().find(|size| size.capacity >= people).unwrap_or(&Self::ALL[Self::ALL.len() - 1])
    }

    /// The clear width and depth of shaft that one such car needs, with its counterweight behind it.
    pub fn shaft_size(&self) -> DVec2 {
        Car::shaft_size_for(self.size)
    }
}

choice! {
    /// How a group shares out its calls.
    #[non_exhaustive]
    pub enum Control {
        FirstAvailable = "First available",
        Collective = "Collective",
        Eta = "Estimated time of arrival",
        Destination = "Destination control",
    }
}

record! {
    /// Cars that share hall calls and a dispatcher. Each car names its group.
    pub struct Group {
        required {
            /// What users call it, such as `High zone`.
            name: String,
        }
        optional {
            /// Its dispatcher.
            control: Control = Control::Collective,
            /// What an import kept without modelling.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}
