//! The results of an evacuation.

use glam::DVec2;

use crate::building::{FloorNumber, Object};
use crate::units::{Metres, Seconds};

/// How a building emptied, or has so far. Times count from the first alarm.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Clearance {
    /// Everyone in the building.
    pub people: usize,
    /// Those who are out.
    pub evacuated: usize,
    /// Those of them who rode a car.
    pub by_car: usize,
    /// Those who have no way out.
    pub trapped: usize,
    /// When the last of those who are out left.
    pub clear_time: Seconds,
    /// The people who are out by each time, in order. It has a few hundred points at most.
    pub curve: Vec<(Seconds, usize)>,
    /// Each floor that had people on it, lowest first.
    pub floors: Vec<FloorClearance>,
    /// Each exit, and then each stair.
    pub ways_out: Vec<WayOut>,
    /// Where the trapped are.
    pub trapped_people: Vec<TrappedPeople>,
    /// `None` if nobody can leave.
    pub hand_calculation: Option<HandCalculation>,
    /// What the plan had to assume or ignore.
    pub notes: Vec<String>,
}

impl Clearance {
    /// What every statement of these results should carry.
    pub const CAVEAT: &str =
        "A concept-stage estimate, with no smoke or fire. It is no statement of compliance.";
}

/// How one floor emptied.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloorClearance {
    /// Which.
    pub floor: FloorNumber,
    /// Those who began on it.
    pub people: usize,
    /// Those of them who have no way out.
    pub trapped: usize,
    /// When the last of the others had left it, once they have.
    pub clear_time: Option<Seconds>,
    /// When the last of them was out of the building.
    pub out_time: Option<Seconds>,
    /// The longest walk on it to the nearest stair or exit.
    pub longest_travel: Option<Travel>,
}

/// A walk across one floor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Travel {
    /// Its length.
    pub distance: Metres,
    /// Its corners, from where it starts.
    pub path: Vec<DVec2>,
}

/// What a [`WayOut`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WayOutKind {
    /// An outside door, or the open sides of an entrance floor.
    Exit,
    /// A stair, a ramp or an escalator.
    Stair,
}

/// The flow through an exit, or down the busiest flight of a stair.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WayOut {
    /// The name by which it can be closed, or given to a room.
    pub name: String,
    /// What it is.
    pub kind: WayOutKind,
    /// The door, the stair or its well.
    pub object: Option<Object>,
    /// Where an exit door is.
    pub place: Option<(FloorNumber, DVec2)>,
    /// Its clear width, unless it is closed or has none.
    pub width: Option<Metres>,
    /// Whether this evacuation closed it.
    pub closed: bool,
    /// Those who used it.
    pub people: usize,
    /// When the first of them passed, and the last.
    pub in_use: Option<(Seconds, Seconds)>,
}

impl WayOut {
    /// The people a second while it was in use.
    pub fn flow(&self) -> Option<f64> {
        let (first, last) = self.in_use.filter(|(first, last)| last > first)?;
        Some((self.people - 1) as f64 / (last - first).0)
    }
}

/// People in one place who have no way out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrappedPeople {
    /// Their floor.
    pub floor: FloorNumber,
    /// Their room, unless they belong to the floor at large.
    pub room: Option<Object>,
    /// Whether they are trapped only because they use wheelchairs.
    pub needs_step_free_way: bool,
    /// Where each of them stands.
    pub places: Vec<DVec2>,
}

/// The time to clear by the SFPE Handbook's method, at whichever place it is longest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HandCalculation {
    /// The door, stair or group of cars that limits it, or else the longest walk.
    pub place: String,
    /// The people who pass there.
    pub people: usize,
    /// How many pass in a second. `None` where a walk is what limits it.
    pub flow: Option<f64>,
    /// From the alarm until the first person gets there.
    pub approach: Seconds,
    /// Everyone, divided by the flow.
    pub passage: Seconds,
    /// From there to the outside.
    pub departure: Seconds,
}

impl HandCalculation {
    /// Its three parts together.
    pub fn clear_time(&self) -> Seconds {
        self.approach + self.passage + self.departure
    }
}

impl std::fmt::Display for HandCalculation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { place, people, approach, passage, departure, .. } = self;
        match self.flow {
            Some(flow) => write!(
                formatter,
                "{place}: {:.0} s to reach it, {:.0} s for {people} people at {flow:.2} a second, and {:.0} s to the outside",
                approach.0, passage.0, departure.0
            ),
            None => write!(
                formatter,
                "{place}: {:.0} s before moving, and {:.0} s on the way",
                approach.0, departure.0
            ),
        }
    }
}
