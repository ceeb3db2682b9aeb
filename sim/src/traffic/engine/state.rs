//! What the engine remembers.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};
use std::sync::Arc;

use crate::building::{Direction, FloorNumber};
use crate::dispatch::{Forecast, Habits, Offer};
use crate::elevator::{Cab, Lift, Pickup};
use crate::people::Walk;
use crate::traffic::event::{Event, Happening, PersonId};
use crate::traffic::instant::Assignment;
use crate::traffic::network::{Doorway, Spot};
use crate::traffic::planner::{Leg, Planner};
use crate::traffic::plant::Plant;
use crate::units::Seconds;

/// Every event so far. After scrubbing back it runs ahead of the engine, which then only counts.
pub(in crate::traffic) type Journal = Vec<Event>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    /// Someone's walk, or their pause with no route, ends.
    Person(usize),
    /// Someone is through a doorway.
    Doorway { cab: Cab, leaving: Option<usize> },
    /// A car's phase ends, unless it has been given a later epoch since.
    Car { lift: usize, epoch: u32 },
}

/// Ordered so that the earliest, and then the first planned, is the greatest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub time: f64,
    serial: u64,
    pub task: Task,
}

impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        other.time.total_cmp(&self.time).then(other.serial.cmp(&self.serial))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Entry {}

/// A place in the crowd outside a doorway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::traffic) struct Stand {
    pub doorway: Doorway,
    pub rank: usize,
    /// The doorway that their walk brought them to. A keypad can send them on to another.
    pub came_to: Doorway,
}

#[derive(Clone, Debug)]
pub(in crate::traffic) enum Doing {
    /// To a landing, or else to their goal.
    Walking {
        walk: Walk,
        to: Option<Doorway>,
    },
    Waiting(Stand),
    /// After waiting this long at a stand.
    Riding {
        from: (Stand, f64),
        through: Doorway,
        spot: usize,
    },
    Alighting {
        through: Doorway,
        spot: usize,
    },
    NoRoute,
}

#[derive(Clone, Debug)]
pub(in crate::traffic) struct Person {
    pub id: PersonId,
    /// Where they last stood on a floor.
    pub at: Spot,
    pub goal: Spot,
    pub leg: Option<Leg>,
    pub doing: Doing,
    /// When they began it.
    pub since: f64,
    /// When their wait or transit began, by the trade's stopwatch.
    pub stopwatch: f64,
    /// Waiting done in queues that they gave up on.
    pub waited_in_vain: f64,
    pub rides: u8,
    /// The deck that a keypad gave them.
    pub booked: Option<Cab>,
}

/// The people at a floor who want the same direction and can use the same decks, and their call.
#[derive(Clone, Debug)]
pub(in crate::traffic) struct Queue {
    pub bank: usize,
    pub floor: FloorNumber,
    pub direction: Direction,
    pub cabs: Arc<[Cab]>,
    pub people: VecDeque<usize>,
    /// Whether the user has called and no car has opened yet.
    pub pressed: bool,
    /// The floor that the user keyed in. Such a queue is theirs alone.
    pub keyed: Option<FloorNumber>,
    /// When its button was lit, while it is.
    pub lit_since: Option<f64>,
    /// The deck that holds its call.
    pub answered_by: Option<Cab>,
    /// How often that call has moved.
    pub moves: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Controller {
    pub habits: Habits,
    pub queues: Vec<usize>,
    pub reviewed_at: f64,
}

/// Kept between calls only to spare allocations.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    pub offers: Vec<Offer>,
    pub pickups: Vec<(Cab, Pickup)>,
    /// For a car without the call under review.
    pub spare: Forecast,
}

#[derive(Clone)]
pub(in crate::traffic) struct Engine {
    pub now: f64,
    /// How many things have happened, the user's actions included.
    pub steps: u64,
    /// How much of the journal it has written.
    pub written: usize,
    /// How many passengers have set out.
    pub(super) arrived: usize,
    pub lifts: Vec<Lift>,
    /// Those on their way. A place is used again once it is free.
    pub people: Vec<Option<Person>>,
    pub(super) free_places: BTreeSet<usize>,
    pub queues: Vec<Queue>,
    pub(super) queues_at: BTreeMap<(usize, FloorNumber), Vec<usize>>,
    /// The user's keypad calls whose car stands open for them.
    pub boarding_now: Vec<Assignment>,
    pub(super) controllers: Vec<Controller>,
    pub(super) forecasts: Vec<Forecast>,
    /// Plans with every car, and with those in service.
    pub(super) planners: [Arc<Planner>; 2],
    pub(super) agenda: BinaryHeap<Entry>,
    serial: u64,
    pub(super) epochs: Vec<u32>,
    pub(super) unsettled_lifts: VecDeque<usize>,
    pub(super) unsettled_queues: VecDeque<usize>,
    pub(super) unsettled_banks: VecDeque<usize>,
    pub(super) scratch: Scratch,
}

impl Engine {
    pub fn new(plant: &Plant) -> Self {
        let cars = plant.machines.len();
        let planner = Arc::new(Planner::new(Arc::clone(&plant.network), vec![true; cars]));
        Self {
            now: 0.0,
            steps: 0,
            written: 0,
            arrived: 0,
            lifts: plant.machines.iter().map(Lift::new).collect(),
            people: Vec::new(),
            free_places: BTreeSet::new(),
            queues: Vec::new(),
            queues_at: BTreeMap::new(),
            boarding_now: Vec::new(),
            controllers: vec![Controller::default(); plant.banks.len()],
            forecasts: vec![Forecast::default(); cars],
            planners: [Arc::clone(&planner), planner],
            agenda: BinaryHeap::new(),
            serial: 0,
            epochs: vec![0; cars],
            unsettled_lifts: VecDeque::new(),
            unsettled_queues: VecDeque::new(),
            unsettled_banks: VecDeque::new(),
            scratch: Scratch::default(),
        }
    }

    pub(super) fn person(&mut self, index: usize) -> &mut Person {
        self.people[index].as_mut().expect("queues, cars and the agenda name only people on their way")
    }

    pub(super) fn queues_at(&self, bank: usize, floor: FloorNumber) -> &[usize] {
        self.queues_at.get(&(bank, floor)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn plan(&mut self, time: f64, task: Task) {
        self.serial += 1;
        self.agenda.push(Entry { time: time.max(self.now), serial: self.serial, task });
    }

    /// Sets when a car's phase ends, in place of any earlier plan.
    pub(super) fn plan_phase_end(&mut self, lift: usize, time: f64) {
        self.cancel_phase_end(lift);
        self.plan(time, Task::Car { lift, epoch: self.epochs[lift] });
    }

    pub(super) fn cancel_phase_end(&mut self, lift: usize) {
        self.epochs[lift] = self.epochs[lift].wrapping_add(1);
    }

    /// Notes that a car has changed, and must think again.
    pub(super) fn touch_lift(&mut self, lift: usize) {
        self.forecasts[lift].discard();
        add_once(&mut self.unsettled_lifts, lift);
    }

    pub(super) fn touch_queue(&mut self, queue: usize) {
        add_once(&mut self.unsettled_queues, queue);
    }

    pub(super) fn touch_bank(&mut self, bank: usize) {
        add_once(&mut self.unsettled_banks, bank);
    }
}

fn add_once(list: &mut VecDeque<usize>, index: usize) {
    if !list.contains(&index) {
        list.push_back(index);
    }
}

/// The engine at work on one event.
pub(super) struct Run<'a> {
    pub plant: &'a Plant,
    pub state: &'a mut Engine,
    pub journal: &'a mut Journal,
}

impl Run<'_> {
    pub fn record(&mut self, what: Happening) {
        if self.state.written == self.journal.len() {
            self.journal.push(Event { time: Seconds(self.state.now), what });
        }
        self.state.written += 1;
    }
}
