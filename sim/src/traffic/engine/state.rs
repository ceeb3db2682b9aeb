//! Everything that changes during a run.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use typed_index_collections::{TiVec, ti_vec};

use super::crowd::Crowd;
use super::timers::{Timer, Timers};
use crate::building::{Direction, FloorNumber};
use crate::dispatch::{Forecast, Offer, RecentTraffic};
use crate::elevator::{CarDeck, CarIndex, PersonSlot, Pickup, QueueIndex, RunningCar};
use crate::people::{PointId, SpaceIndex, Walk};
use crate::traffic::controls::Controls;
use crate::traffic::event::{Event, Happening, PersonId};
use crate::traffic::instant::{Assignment, KeypadMessage};
use crate::traffic::network::{GroupIndex, LandingDoor, Location, Mobility};
use crate::traffic::planner::{Leg, Planner};
use crate::traffic::setup::RunSetup;
use crate::units::Seconds;

/// Every event so far. After scrubbing back it holds the future too, and the engine only counts
/// the events that it repeats.
pub(in crate::traffic) type EventLog = Vec<Event>;

/// Where someone stands in the crowd outside a landing door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::traffic) struct QueuePosition {
    pub door: LandingDoor,
    /// 0 is nearest the door.
    pub rank: usize,
    /// The door that their walk brought them to. A keypad can send them on to another.
    pub came_to: LandingDoor,
}

/// What a walk leads to.
#[derive(Clone, Copy, Debug)]
pub(in crate::traffic) enum WalkEnd {
    Door(LandingDoor),
    Goal,
    /// The landing where someone who is evacuating starts an ordinary trip by car.
    Pickup(PointId),
}

/// The part of their trip that someone is in.
#[derive(Clone, Debug)]
pub(in crate::traffic) enum Stage {
    /// In a run without crowding.
    Walking {
        walk: Walk,
        to: WalkEnd,
    },
    /// [`Crowd::progress`] says how far they have come.
    InCrowd(WalkEnd),
    Waiting(QueuePosition),
    /// Where they waited, and for how long, gives the start of their steps into the cab.
    Riding {
        waited: (QueuePosition, Seconds),
        through: LandingDoor,
        spot: usize,
    },
    Alighting {
        through: LandingDoor,
        spot: usize,
    },
    NoRoute,
}

#[derive(Clone, Debug)]
pub(in crate::traffic) struct Person {
    pub id: PersonId,
    /// The first of their party, whose random choices they share. Alone, it is themselves.
    pub leader: PersonId,
    /// How much of a car's capacity they take.
    pub places: usize,
    /// The same for their whole party.
    pub party_places: usize,
    pub mobility: Mobility,
    /// Where they last stood on a floor.
    pub at: Location,
    pub goal: Location,
    pub leg: Option<Leg>,
    pub stage: Stage,
    pub stage_began: Seconds,
    /// When their wait or their transit began, as the results define those.
    pub timed_from: Seconds,
    /// Time spent in queues that they left, which is added to their next wait.
    pub earlier_wait: Seconds,
    pub rides: u8,
    /// The deck that a keypad gave them.
    pub assigned: Option<CarDeck>,
    /// The space that they are counted in while they wait for a car.
    pub waits_in: Option<SpaceIndex>,
    /// Whether they have left the floor that they started on.
    pub has_left_floor: bool,
}

/// The people at a floor who want the same direction and can use the same decks, and their call.
#[derive(Clone, Debug)]
pub(in crate::traffic) struct Queue {
    pub group: GroupIndex,
    pub floor: FloorNumber,
    pub direction: Direction,
    /// Sorted.
    pub decks: Arc<[CarDeck]>,
    pub people: VecDeque<PersonSlot>,
    /// How much of a car's capacity they would take.
    pub places: usize,
    /// Whether the user has called and no car has opened yet.
    pub user_called: bool,
    /// The floor that the user keyed in. Such a queue is theirs alone.
    pub user_destination: Option<FloorNumber>,
    /// When its button was lit, while it is.
    pub lit_since: Option<Seconds>,
    /// The deck that has been given its call.
    pub assigned: Option<CarDeck>,
    /// How many decks that call has been given to.
    pub assignments: u8,
}

/// What changes about a group.
#[derive(Clone, Debug, Default)]
pub(super) struct Controller {
    pub traffic: RecentTraffic,
    pub queues: Vec<QueueIndex>,
    pub reviewed_at: Seconds,
}

/// Buffers that are kept between calls to save allocations.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    pub offers: Vec<Offer>,
    pub pickups: Vec<(CarDeck, Pickup)>,
    /// The forecast of a car without the call that is being reviewed.
    pub forecast: Forecast,
}

#[derive(Clone)]
pub(in crate::traffic) struct Engine {
    pub now: Seconds,
    /// How many things have happened, the user's actions included.
    pub steps: u64,
    /// How many events of the log have happened by now.
    pub events_logged: usize,
    /// How many passengers have set out.
    pub set_out: usize,
    pub cars: TiVec<CarIndex, RunningCar>,
    /// Those on their way.
    pub people: TiVec<PersonSlot, Option<Person>>,
    pub(super) free_slots: BTreeSet<PersonSlot>,
    pub crowd: Crowd,
    pub queues: TiVec<QueueIndex, Queue>,
    pub(super) queues_at: BTreeMap<(GroupIndex, FloorNumber), Vec<QueueIndex>>,
    /// The user's keypad calls whose car stands open for them.
    pub boarding_now: Vec<Assignment>,
    /// The last keypad call that was dropped, and until when its keypad says so.
    pub keypad_refusal: Option<(KeypadMessage, Seconds)>,
    pub controls: Arc<Controls>,
    pub(super) controllers: TiVec<GroupIndex, Controller>,
    pub(super) forecasts: TiVec<CarIndex, Forecast>,
    pub(super) planner_with_all_cars: Arc<Planner>,
    pub(super) planner_with_cars_in_service: Arc<Planner>,
    pub(super) timers: Timers,
    /// For each car, the version of the one [`Timer::PhaseEnds`] that still counts.
    pub(super) phase_versions: TiVec<CarIndex, u32>,
    pub(super) marked_cars: VecDeque<CarIndex>,
    pub(super) marked_queues: VecDeque<QueueIndex>,
    pub(super) marked_groups: VecDeque<GroupIndex>,
    pub(super) scratch: Scratch,
}

impl Engine {
    pub fn new(setup: &RunSetup) -> Self {
        let cars = setup.cars.len();
        let planner = Arc::new(Planner::new(Arc::clone(&setup.network), ti_vec![true; cars]));
        Self {
            now: Seconds::ZERO,
            steps: 0,
            events_logged: 0,
            set_out: 0,
            cars: setup.cars.iter().map(RunningCar::new).collect(),
            people: TiVec::new(),
            free_slots: BTreeSet::new(),
            crowd: Crowd::new(setup),
            queues: TiVec::new(),
            queues_at: BTreeMap::new(),
            boarding_now: Vec::new(),
            keypad_refusal: None,
            controls: Arc::default(),
            controllers: ti_vec![Controller::default(); setup.groups.len()],
            forecasts: ti_vec![Forecast::default(); cars],
            planner_with_all_cars: Arc::clone(&planner),
            planner_with_cars_in_service: planner,
            timers: Timers::default(),
            phase_versions: ti_vec![0; cars],
            marked_cars: VecDeque::new(),
            marked_queues: VecDeque::new(),
            marked_groups: VecDeque::new(),
            scratch: Scratch::default(),
        }
    }

    pub(super) fn person(&self, slot: PersonSlot) -> &Person {
        self.people[slot].as_ref().expect("queues, cars and timers name only people on their way")
    }

    pub(super) fn person_mut(&mut self, slot: PersonSlot) -> &mut Person {
        self.people[slot].as_mut().expect("queues, cars and timers name only people on their way")
    }

    pub(super) fn queues_at(&self, group: GroupIndex, floor: FloorNumber) -> &[QueueIndex] {
        self.queues_at.get(&(group, floor)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn schedule(&mut self, time: Seconds, timer: Timer) {
        self.timers.push(time.max(self.now), timer);
    }

    /// Sets when a car's phase ends, in place of any earlier time.
    pub(super) fn schedule_phase_end(&mut self, car: CarIndex, time: Seconds) {
        self.cancel_phase_end(car);
        self.schedule(time, Timer::PhaseEnds { car, version: self.phase_versions[car] });
    }

    pub(super) fn cancel_phase_end(&mut self, car: CarIndex) {
        self.phase_versions[car] = self.phase_versions[car].wrapping_add(1);
    }

    /// Has a car that has changed updated before time moves on.
    pub(super) fn mark_car(&mut self, car: CarIndex) {
        self.forecasts[car].invalidate();
        add_once(&mut self.marked_cars, car);
    }

    pub(super) fn mark_queue(&mut self, queue: QueueIndex) {
        add_once(&mut self.marked_queues, queue);
    }

    pub(super) fn mark_group(&mut self, group: GroupIndex) {
        add_once(&mut self.marked_groups, group);
    }
}

fn add_once<T: PartialEq>(list: &mut VecDeque<T>, item: T) {
    if !list.contains(&item) {
        list.push_back(item);
    }
}

/// The engine while it handles one event, with the setup that it reads and the log that it writes.
pub(super) struct Step<'a> {
    pub setup: &'a RunSetup,
    pub state: &'a mut Engine,
    pub log: &'a mut EventLog,
}

impl Step<'_> {
    pub fn record(&mut self, what: Happening) {
        if self.state.events_logged == self.log.len() {
            self.log.push(Event { time: self.state.now, what });
        }
        self.state.events_logged += 1;
    }
}
