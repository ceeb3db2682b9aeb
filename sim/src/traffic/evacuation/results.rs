//! Works out an evacuation's results from its events.

use std::collections::BTreeMap;

use super::outcome::{Clearance, FloorClearance, TrappedPeople, WayOut, WayOutKind};
use super::plan::EvacuationPlan;
use crate::building::FloorNumber;
use crate::people::Exit;
use crate::traffic::engine::Crowd;
use crate::traffic::event::{Event, Happening};
use crate::traffic::setup::RunSetup;
use crate::units::Seconds;

const CURVE_POINTS: usize = 300;

/// How many have done something, and when the first and the last did.
#[derive(Clone, Copy, Default)]
struct Tally {
    people: usize,
    times: Option<(Seconds, Seconds)>,
}

impl Tally {
    fn add(&mut self, time: Seconds) {
        self.people += 1;
        self.times = Some((self.times.map_or(time, |(first, _)| first), time));
    }

    fn end_once(self, people: usize) -> Option<Seconds> {
        self.times.filter(|_| self.people == people).map(|(_, last)| last)
    }
}

#[derive(Clone, Copy, Default)]
struct FloorTally {
    people: usize,
    trapped: usize,
    left: Tally,
    out: Tally,
}

pub(in crate::traffic) fn clearance_of(
    setup: &RunSetup,
    plan: &EvacuationPlan,
    events: &[Event],
    crowd: &Crowd,
) -> Clearance {
    let mut floors = BTreeMap::<FloorNumber, FloorTally>::new();
    let mut trapped = BTreeMap::<_, Vec<_>>::new();
    for evacuee in &plan.people {
        let (start, floor) = (&evacuee.start, floors.entry(evacuee.start.floor).or_default());
        floor.people += 1;
        if evacuee.route.is_none() {
            floor.trapped += 1;
            trapped.entry((start.floor, start.room, evacuee.needs_step_free_way)).or_default().push(start.at);
        }
    }
    let mut exits = vec![Tally::default(); plan.escape.exits.len()];
    let (mut out, mut by_car, mut has_left) = (Vec::new(), 0, vec![false; plan.people.len()]);
    for &Event { time, what } in events {
        let (Happening::LeftFloor { person, .. } | Happening::Delivered { person }) = what else { continue };
        let evacuee = &plan.people[person.0 as usize];
        let floor = floors.entry(evacuee.start.floor).or_default();
        if !std::mem::replace(&mut has_left[person.0 as usize], true) {
            floor.left.add(time);
        }
        if matches!(what, Happening::Delivered { .. }) {
            floor.out.add(time);
            evacuee.exit.into_iter().for_each(|exit| exits[exit].add(time));
            by_car += usize::from(evacuee.ride.is_some());
            out.push(time);
        }
    }

    let step = out.len().div_ceil(CURVE_POINTS).max(1);
    let marked = (1..).zip(&out).filter(|(count, _)| *count == 1 || count % step == 0 || *count == out.len());
    let floor_result = |(floor, tally): (FloorNumber, FloorTally)| FloorClearance {
        floor,
        people: tally.people,
        trapped: tally.trapped,
        clear_time: tally.left.end_once(tally.people - tally.trapped),
        out_time: tally.out.end_once(tally.people - tally.trapped),
        longest_travel: plan.longest_travel.get(&floor).cloned(),
    };
    let trapped_people = trapped.into_iter().map(|((floor, room, needs_step_free_way), places)| {
        TrappedPeople { floor, room, needs_step_free_way, places }
    });
    Clearance {
        people: plan.people.len(),
        evacuated: out.len(),
        by_car,
        trapped: floors.values().map(|floor| floor.trapped).sum(),
        clear_time: out.last().copied().unwrap_or_default(),
        curve: [(Seconds::ZERO, 0)].into_iter().chain(marked.map(|(count, &time)| (time, count))).collect(),
        floors: floors.into_iter().map(floor_result).collect(),
        ways_out: ways_out(setup, plan, &exits, crowd),
        trapped_people: trapped_people.collect(),
        hand_calculation: plan.hand_calculation.clone(),
        notes: plan.notes.clone(),
    }
}

fn ways_out(setup: &RunSetup, plan: &EvacuationPlan, exits: &[Tally], crowd: &Crowd) -> Vec<WayOut> {
    // The pavement round a building is an open side too, but nobody starts there.
    let is_listed =
        |(exit, tally): &(&Exit, &Tally)| exit.width.is_some() || exit.points.is_empty() || tally.people > 0;
    let exits = plan.escape.exits.iter().zip(exits).filter(is_listed).map(|(exit, tally)| WayOut {
        name: exit.name.clone(),
        kind: WayOutKind::Exit,
        object: exit.object,
        place: exit.place().map(|at| (exit.floor, at)),
        width: exit.width,
        closed: exit.points.is_empty(),
        people: tally.people,
        in_use: tally.times,
    });
    let mut busiest = BTreeMap::new();
    for (stair, gate) in plan.escape.stair_gates() {
        let known = busiest.entry(stair).or_insert(gate);
        if crowd.gates[gate].tally.passed > crowd.gates[*known].tally.passed {
            *known = gate;
        }
    }
    let stairs = plan.escape.stairs.iter().map(|(&stair, name)| {
        let gate = busiest.get(&stair).copied();
        let tally = gate.map(|gate| crowd.gates[gate].tally).unwrap_or_default();
        WayOut {
            name: name.clone(),
            kind: WayOutKind::Stair,
            object: Some(stair),
            place: None,
            width: setup.crowd_map().zip(gate).map(|(map, gate)| map.gates[gate].width),
            closed: gate.is_none(),
            people: tally.passed as usize,
            in_use: (tally.passed > 0).then_some((tally.first, tally.last)),
        }
    });
    exits.chain(stairs).collect()
}
