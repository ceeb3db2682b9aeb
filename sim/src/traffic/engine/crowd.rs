//! People on foot in a crowd: they slow as a space fills, and queue at its gates.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use typed_index_collections::{TiVec, ti_vec};

use super::state::{Stage, Step, WalkEnd};
use super::timers::Timer;
use crate::elevator::PersonSlot;
use crate::people::{BEST_DENSITY, CrowdMap, GateIndex, Lane, Route, Section, SpaceIndex, Surface};
use crate::traffic::event::Happening;
use crate::traffic::setup::RunSetup;
use crate::units::Seconds;

/// How often someone who is slowed looks again at how dense their space is.
const SPEED_REVIEW: Seconds = Seconds(5.0);
/// The soonest that spaces which wait on one another are looked for again.
const SOONEST_JAM_CHECK: Seconds = Seconds(2.0);
/// A lobby is crowded with less than this many m² for each person waiting.
const CROWDED_LOBBY: f64 = 0.5;

/// How far someone has come along a route. It is kept apart from the rest of a person, in one cache
/// line, since an evacuation does little else but read these.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(in crate::traffic) struct Progress {
    pub section: Route,
    /// The shares of the section that are done at `began`, and at `until`.
    pub shares: (f64, f64),
    /// When they took these steps, or joined the queue.
    pub began: Seconds,
    pub until: Seconds,
    /// Their number in the queue at its end, once they are in it.
    pub ticket: Option<u32>,
    /// Whether they are evacuating, and still on the floor where they began.
    is_on_own_floor: bool,
}

/// Someone in the queue at a gate.
#[derive(Clone, Copy, Debug)]
pub(in crate::traffic) struct Queuer {
    slot: PersonSlot,
    from: Option<SpaceIndex>,
    to: Option<SpaceIndex>,
}

/// What a gate has seen so far.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::traffic) struct GateTally {
    pub passed: u32,
    pub first: Seconds,
    pub last: Seconds,
    /// Those who had to wait.
    pub queued: u32,
    pub waited: Seconds,
    pub longest_wait: Seconds,
    pub longest_queue: u32,
    /// How often the space beyond was full.
    pub held_up: u32,
}

#[derive(Clone, Debug, Default)]
pub(in crate::traffic) struct GateState {
    pub lanes: [VecDeque<Queuer>; 2],
    /// The ticket of the first in each lane.
    pub served: [u32; 2],
    /// Whether the first in each lane is waiting for room beyond.
    blocked: [bool; 2],
    last_side: usize,
    /// When the next person can pass.
    pub free_at: Seconds,
    has_timer: bool,
    pub tally: GateTally,
}

#[derive(Clone, Debug, Default)]
pub(in crate::traffic) struct SpaceState {
    /// Those who are crossing it, queueing to leave it, or yet to move.
    on_foot: u32,
    /// Those who wait in it for a car.
    waiting: u32,
    /// The lanes that want room in it, longest waiting first.
    blocked: VecDeque<Lane>,
    pub most_waiting: u32,
    pub crowded_since: Option<Seconds>,
    pub crowded_for: Seconds,
}

#[derive(Clone, Debug, Default)]
pub(in crate::traffic) struct Crowd {
    /// For those whose stage is [`Stage::InCrowd`].
    pub progress: TiVec<PersonSlot, Option<Progress>>,
    pub gates: TiVec<GateIndex, GateState>,
    pub spaces: TiVec<SpaceIndex, SpaceState>,
    /// Gates that may be able to pass someone before time moves on.
    pub(super) marked: VecDeque<GateIndex>,
    /// The people who are moving, and the gates that have a timer.
    busy: usize,
    has_jam_check: bool,
    jam_check_period: Seconds,
}

impl Crowd {
    pub(super) fn new(setup: &RunSetup) -> Self {
        let Some(map) = setup.crowd_map() else { return Self::default() };
        let mut crowd = Self {
            gates: ti_vec![GateState::default(); map.gates.len()],
            spaces: ti_vec![SpaceState::default(); map.spaces.len()],
            jam_check_period: SOONEST_JAM_CHECK,
            ..Self::default()
        };
        let routes = setup.evacuation.iter().flat_map(|plan| &plan.people).filter_map(|it| it.route.as_ref());
        routes.filter_map(|route| route.space).for_each(|space| crowd.spaces[space].on_foot += 1);
        crowd
    }
}

impl<'a> Step<'a> {
    fn map(&self) -> &'a CrowdMap {
        self.setup.crowd_map().expect("routes are made only for a run with crowding")
    }

    fn progress(&mut self, slot: PersonSlot) -> &mut Progress {
        self.state.crowd.progress[slot].as_mut().expect("gates and timers name only people on a route")
    }

    /// Starts someone on a route. They must be counted in its first space already.
    pub fn start_route(&mut self, slot: PersonSlot, section: Route, to: WalkEnd) {
        let (now, person) = (self.state.now, self.state.person_mut(slot));
        person.stage = Stage::InCrowd(to);
        let is_on_own_floor = self.setup.evacuation.is_some() && !person.has_left_floor;
        let all = &mut self.state.crowd.progress;
        all.resize(all.len().max(slot.0 + 1), None);
        all[slot] = Some(Progress {
            section,
            shares: (0.0, 0.0),
            began: now,
            until: now,
            ticket: None,
            is_on_own_floor,
        });
        self.walk_on(slot);
    }

    pub fn enter_space(&mut self, space: Option<SpaceIndex>) {
        if let Some(space) = space {
            self.state.crowd.spaces[space].on_foot += 1;
        }
    }

    fn leave_space(&mut self, space: Option<SpaceIndex>) {
        let (map, crowd) = (self.map(), &mut self.state.crowd);
        let Some(space) = space else { return };
        let state = &mut crowd.spaces[space];
        state.on_foot -= 1;
        if state.on_foot < map.spaces[space].capacity
            && let Some(lane) = state.blocked.pop_front()
        {
            crowd.gates[lane.gate].blocked[lane.side] = false;
            crowd.marked.push_back(lane.gate);
        }
    }

    /// Counts someone in, or out of, those who wait for a car in a space.
    pub fn count_waiting(&mut self, space: Option<SpaceIndex>, change: i32) {
        let Some(space) = space else { return };
        let (area, now) = (self.map().spaces[space].area, self.state.now);
        let state = &mut self.state.crowd.spaces[space];
        state.waiting = state.waiting.saturating_add_signed(change);
        state.most_waiting = state.most_waiting.max(state.waiting);
        if f64::from(state.waiting) * CROWDED_LOBBY > area.0 {
            state.crowded_since.get_or_insert(now);
        } else if let Some(since) = state.crowded_since.take() {
            state.crowded_for += now - since;
        }
    }

    /// The time that a whole section takes now, if the others in its space slow anyone.
    fn crowded_time(&self, section: &Section) -> Option<Seconds> {
        let (state, area) =
            section.space.map(|it| (&self.state.crowd.spaces[it], self.map().spaces[it].area.0))?;
        // Those who wait for a car make way, so they never bring walkers to a crawl.
        let waiting = (f64::from(state.waiting) / area).min(BEST_DENSITY);
        let density = (f64::from(state.on_foot.saturating_sub(1)) / area).max(waiting);
        section.surface.crowd_speed(density).map(|speed| Seconds(section.length.0 / speed.0))
    }

    /// Sets when someone next gets anywhere: to the end of their section, or part of the way in a crowd.
    fn walk_on(&mut self, slot: PersonSlot) {
        let now = self.state.now;
        let Some(Progress { section, shares: (_, done), .. }) = &self.state.crowd.progress[slot] else {
            return;
        };
        let (done, free) = (*done, section.free_time(self.setup.pace));
        let whole = self.crowded_time(section).map_or(free, |crowded| crowded.max(free));
        let left = whole * (1.0 - done);
        let is_reviewed = whole > free && section.surface == Surface::Level && left > SPEED_REVIEW * 1.5;
        let (share, until) =
            if is_reviewed { (done + SPEED_REVIEW / whole, now + SPEED_REVIEW) } else { (1.0, now + left) };
        let progress = self.progress(slot);
        (progress.shares, progress.began, progress.until) = ((done, share), now, until);
        self.state.crowd.busy += 1;
        self.state.schedule(until, Timer::StepsEnd(slot));
    }

    pub fn finish_steps(&mut self, slot: PersonSlot) {
        let now = self.state.now;
        self.state.crowd.busy -= 1;
        let progress = self.progress(slot);
        if progress.shares.1 < 1.0 {
            return self.walk_on(slot);
        }
        let (from, next) = (progress.section.space, progress.section.next.as_ref().map(|next| next.space));
        match (progress.section.lane, next) {
            (Some(lane), Some(to)) => {
                let gate = &mut self.state.crowd.gates[lane.gate];
                let ticket = gate.served[lane.side] + gate.lanes[lane.side].len() as u32;
                gate.lanes[lane.side].push_back(Queuer { slot, from, to });
                let progress = self.progress(slot);
                (progress.ticket, progress.began) = (Some(ticket), now);
                self.serve_gate(lane.gate);
                let gate = &mut self.state.crowd.gates[lane.gate];
                let length = (gate.lanes[0].len() + gate.lanes[1].len()) as u32;
                gate.tally.longest_queue = gate.tally.longest_queue.max(length);
            }
            (None, Some(_)) => self.start_next_section(slot),
            (_, None) => {
                self.state.crowd.progress[slot] = None;
                while self.state.crowd.progress.raw.pop_if(|progress| progress.is_none()).is_some() {}
                self.leave_space(from);
                if let Stage::InCrowd(to) = self.state.person(slot).stage {
                    self.end_walk(slot, to);
                }
            }
        }
    }

    fn start_next_section(&mut self, slot: PersonSlot) {
        let progress = self.progress(slot);
        let Some(next) = progress.section.next.as_ref().map(Arc::clone) else { return };
        let (entered, is_passage) = (next.space, next.floor.is_none());
        let left = std::mem::replace(&mut progress.section, next).space;
        (progress.shares, progress.ticket) = ((0.0, 0.0), None);
        let leaves_floor = is_passage && std::mem::take(&mut progress.is_on_own_floor);
        self.enter_space(entered);
        self.leave_space(left);
        if leaves_floor {
            let person = self.state.person_mut(slot);
            person.has_left_floor = true;
            let what = Happening::LeftFloor { person: person.id, floor: person.at.floor };
            self.record(what);
        }
        self.walk_on(slot);
    }

    fn first_in(&self, lane: Lane) -> Option<Queuer> {
        self.state.crowd.gates[lane.gate].lanes[lane.side].front().copied()
    }

    pub fn open_gate(&mut self, gate: GateIndex) {
        self.state.crowd.gates[gate].has_timer = false;
        self.state.crowd.busy -= 1;
        self.serve_gate(gate);
    }

    /// Lets one person through if the gate is free, from the side that did not go last.
    pub fn serve_gate(&mut self, index: GateIndex) {
        let (map, now) = (self.map(), self.state.now);
        let gate = &self.state.crowd.gates[index];
        for side in [1 - gate.last_side, gate.last_side] {
            let (lane, gate) = (Lane { gate: index, side }, &self.state.crowd.gates[index]);
            if gate.free_at > now || gate.blocked[side] {
                continue;
            }
            let Some(Queuer { from, to, .. }) = self.first_in(lane) else { continue };
            let crowd = &mut self.state.crowd;
            match to.filter(|&to| Some(to) != from && crowd.spaces[to].on_foot >= map.spaces[to].capacity) {
                Some(full) => {
                    crowd.spaces[full].blocked.push_back(lane);
                    crowd.gates[index].blocked[side] = true;
                    crowd.gates[index].tally.held_up += 1;
                    self.watch_for_jams();
                }
                None => self.let_through(lane),
            }
        }
        let gate = &mut self.state.crowd.gates[index];
        let is_wanted = [0, 1].into_iter().any(|side| !gate.blocked[side] && !gate.lanes[side].is_empty());
        if is_wanted && !std::mem::replace(&mut gate.has_timer, true) {
            let free_at = gate.free_at;
            self.state.crowd.busy += 1;
            self.state.schedule(free_at, Timer::GateOpens(index));
        }
    }

    fn let_through(&mut self, lane: Lane) {
        let (now, flow) = (self.state.now, self.map().gates[lane.gate].flow);
        let Some(Queuer { slot, .. }) = self.state.crowd.gates[lane.gate].lanes[lane.side].pop_front() else {
            return;
        };
        let waited = now - self.progress(slot).began;
        let gate = &mut self.state.crowd.gates[lane.gate];
        gate.served[lane.side] += 1;
        (gate.last_side, gate.free_at) = (lane.side, gate.free_at.max(now) + Seconds(1.0 / flow.0));
        let tally = &mut gate.tally;
        if tally.passed == 0 {
            tally.first = now;
        }
        (tally.passed, tally.last) = (tally.passed + 1, now);
        tally.queued += u32::from(waited > Seconds::ZERO);
        (tally.waited, tally.longest_wait) = (tally.waited + waited, tally.longest_wait.max(waited));
        self.start_next_section(slot);
    }

    fn watch_for_jams(&mut self) {
        if !std::mem::replace(&mut self.state.crowd.has_jam_check, true) {
            self.state.schedule(self.state.now + self.state.crowd.jam_check_period, Timer::JamCheck);
        }
    }

    /// Full spaces can wait on one another in a ring. People then squeeze past each other.
    pub fn clear_jams(&mut self) {
        let crowd = &self.state.crowd;
        let wanted = crowd
            .spaces
            .iter_enumerated()
            .flat_map(|(to, it)| it.blocked.iter().map(move |&lane| (lane, to)));
        let blocked: Vec<_> = wanted.collect();
        let mut waits_on = FxHashMap::default();
        for &(lane, to) in &blocked {
            if let Some(Queuer { from: Some(from), .. }) = self.first_in(lane) {
                waits_on.entry(from).or_insert((lane, to));
            }
        }
        let mut squeezing = Vec::new();
        for &(_, start) in &blocked {
            let (mut chain, mut space) = (Vec::new(), start);
            while let Some((lane, to)) = waits_on.remove(&space) {
                chain.push((space, lane, to));
                space = to;
            }
            let ring = chain.into_iter().skip_while(|link| link.0 != space);
            squeezing.extend(ring.map(|(_, lane, to)| (lane, to)));
        }
        if squeezing.is_empty() && crowd.busy == 0 {
            squeezing.clone_from(&blocked);
        }
        // Long queues that do move, as on the stairs of a tower, are looked at ever less often.
        let (crowd, longest) =
            (&mut self.state.crowd, Seconds(30.0).max(Seconds(0.1) * blocked.len() as f64));
        crowd.jam_check_period = if squeezing.is_empty() {
            (crowd.jam_check_period * 2.0).min(longest)
        } else {
            SOONEST_JAM_CHECK
        };
        crowd.has_jam_check = false;
        for &(lane, to) in &squeezing {
            crowd.spaces[to].blocked.retain(|&other| other != lane);
            crowd.gates[lane.gate].blocked[lane.side] = false;
            crowd.marked.push_back(lane.gate);
        }
        squeezing.iter().for_each(|&(lane, _)| self.let_through(lane));
        if !blocked.is_empty() {
            self.watch_for_jams();
        }
    }
}
