//! Works out where everything is between events.

use glam::{DVec2, DVec3};

use super::engine::{Engine, Person, Progress, QueuePosition, Stage};
use super::event::PersonId;
use super::instant::{
    Activity, Assignment, CarState, DeckState, Instant, KeypadMessage, KeypadStatus, LandingState,
    PersonState,
};
use super::network::LandingDoor;
use super::setup::RunSetup;
use super::spacing::{Leeway, space_out};
use crate::building::behaviour::{ArrivalNotice, CarSwitch};
use crate::elevator::{CarDeck, CarIndex, HeldButton, PersonSlot, Phase, ServiceMode, StopIndex};
use crate::people::{FULL_DENSITY, PointId, Site, Steps};
use crate::units::{Degrees, Metres, Seconds};

/// The pace of the few steps between a queue and a cab, in metres per second.
const BOARDING_SPEED: f64 = 1.2;
/// Between people in a queue, where no walkable space is known.
const SPACING: f64 = 0.55;

/// An engine, seen at a time before its next event.
pub(super) struct Snapshot<'a> {
    pub setup: &'a RunSetup,
    pub engine: &'a Engine,
    pub time: Seconds,
}

impl<'a> Snapshot<'a> {
    pub fn instant(&self) -> Instant {
        let (engine, id) = (self.engine, |deck: &CarDeck| self.setup.cars[deck.car].id);
        let cars: Vec<CarState> = engine.cars.keys().map(|index| self.car(index)).collect();
        let people = self.people(&cars);
        let busy = engine.queues.iter().filter(|queue| queue.lit_since.is_some() || !queue.people.is_empty());
        let landings = busy.map(|queue| {
            let mut cars: Vec<_> = queue.decks.iter().map(id).collect();
            cars.dedup();
            let lit = queue.lit_since.is_some() || self.setup.groups[queue.group].policy.keypads;
            LandingState {
                cars,
                floor: queue.floor,
                direction: queue.direction,
                waiting: queue.people.len() as u32,
                lit,
            }
        });
        let coming = engine.queues.iter().filter_map(|queue| {
            Some(Assignment { floor: queue.floor, to: queue.user_destination?, car: id(&queue.assigned?) })
        });
        let assignments = engine.boarding_now.iter().copied().chain(coming).collect();
        Instant {
            time: self.time,
            cars,
            people,
            landings: landings.collect(),
            assignments,
            keypad_messages: self.keypad_messages(),
            controls: engine.controls.clone(),
        }
    }

    fn keypad_messages(&self) -> Vec<KeypadMessage> {
        let unassigned =
            self.engine.queues.iter().filter(|queue| queue.user_called && queue.assigned.is_none());
        let waiting = unassigned.filter_map(|queue| {
            let in_service =
                queue.decks.iter().any(|deck| self.engine.cars[deck.car].mode == ServiceMode::Normal);
            Some(KeypadMessage {
                car: self.setup.cars[queue.decks[0].car].id,
                floor: queue.floor,
                to: queue.user_destination?,
                status: if in_service { KeypadStatus::Busy } else { KeypadStatus::OutOfService },
            })
        });
        waiting.chain(self.engine.keypad_refusal.map(|(message, _)| message)).collect()
    }

    pub fn car(&self, index: CarIndex) -> CarState {
        let (spec, running, heights) =
            (&self.setup.cars[index], &self.engine.cars[index], self.setup.heights());
        let (motion, standing) = (running.motion(self.time), running.phase != Phase::Flying);
        // Upper decks keep level with their own floors, so they follow the stops on either side.
        let above = spec.stops.partition_point(|stop| stop.height < motion.height).min(spec.top_stop());
        let (below, above) = if standing && motion.velocity.0 == 0.0 {
            (running.stop, running.stop)
        } else {
            (StopIndex(above.0.saturating_sub(1)), above)
        };
        let gap = spec.stops[above].height - spec.stops[below].height;
        let share = if gap.0 > 0.0 { (motion.height - spec.stops[below].height) / gap } else { 0.0 };
        let decks = running.decks.iter_enumerated().zip(&spec.car.decks).map(|((number, state), deck)| {
            let [low, high] = [below, above].map(|stop| heights.of(spec.floor(stop, number)));
            let height = if deck.floors_up == 0 { motion.height } else { low + (high - low) * share };
            let floor =
                if standing { spec.floor(running.stop, number) } else { heights.nearest_floor(height) };
            let loose = || running.loose_doors.iter().filter(|door| door.deck == number.0);
            let opening = |index: usize, serves: bool| {
                let apart = loose().find(|door| door.door == index && door.landing.is_none());
                let motion = apart.map(|door| door.motion).or((standing && serves).then_some(running.door));
                motion.map_or(0.0, |motion| motion.opening(self.time))
            };
            let landings =
                loose().filter_map(|it| Some((it.landing?, it.door, it.motion.opening(self.time))));
            let has_lantern =
                spec.opens(running.stop, number) && spec.car.behaviour.arrival_notice != ArrivalNotice::Never;
            let is_answering = running.committed && running.is_open() && has_lantern;
            let mut lamps: Vec<_> = state.car_calls.iter().map(|&stop| spec.floor(stop, number)).collect();
            lamps.sort_unstable();
            DeckState {
                height,
                floor,
                load: state.riders.len() as u32,
                doors: deck
                    .doors
                    .iter()
                    .enumerate()
                    .map(|(index, door)| opening(index, door.serves.contains(floor)))
                    .collect(),
                landing_doors: (!running.loose_doors.is_empty()).then(|| landings.collect()),
                lamps,
                lantern: running.direction.filter(|_| is_answering),
                early_lantern: (running.announced.filter(|_| has_lantern))
                    .map(|direction| (spec.floor(running.stop, number), direction)),
            }
        });
        CarState {
            car: spec.id,
            mode: running.mode,
            floor: if standing {
                spec.stops[running.stop].position
            } else {
                heights.nearest_floor(motion.height)
            },
            direction: running.direction,
            velocity: motion.velocity,
            acceleration: motion.acceleration,
            load: running.riders().count() as u32,
            capacity: spec.total_capacity(),
            decks: decks.collect(),
            alarm: running.switches.held == Some(HeldButton::Alarm),
            fan: running.switches.is_on(CarSwitch::Fan),
            music: running.switches.is_on(CarSwitch::Music),
            nudging: running.is_nudging
                || (running.mode == ServiceMode::FireRecall && running.phase == Phase::Closing),
        }
    }

    fn people(&self, cars: &[CarState]) -> Vec<PersonState> {
        let moving = self.engine.people.iter_enumerated();
        let moving = moving.filter_map(|(slot, person)| Some(self.person(slot, person.as_ref()?, cars)));
        let (mut people, leeways): (Vec<_>, Vec<_>) = moving.chain(self.yet_to_move()).unzip();
        if self.setup.crowd_map().is_some() {
            let mut order: Vec<_> = leeways.into_iter().enumerate().collect();
            // Those who stand still keep their places, and those who move step round them.
            let precedence = |&(index, leeway): &(usize, Leeway)| match (leeway, &people[index]) {
                (Leeway::Fixed, _) => (0, 0),
                // A stair has little room to spare, so it is filled from its foot.
                (Leeway::Passage { before_end, .. }, _) => (1, before_end.0.to_bits()),
                (_, PersonState { activity: Activity::Walking, id, .. }) => (4, u64::from(id.0)),
                (_, PersonState { activity: Activity::Queueing, waited, .. }) => (3, !waited.0.to_bits()),
                (_, person) => (2, !person.waited.0.to_bits()),
            };
            order.sort_by_cached_key(precedence);
            space_out(&mut people, &order, self.setup.network.site.as_deref());
        }
        people
    }

    fn yet_to_move(&self) -> impl Iterator<Item = (PersonState, Leeway<'a>)> {
        let people =
            self.setup.evacuation.iter().flat_map(|plan| (0..).zip(&plan.people).skip(self.engine.set_out));
        people.map(|(number, evacuee)| {
            let floor = evacuee.start.floor;
            let person = PersonState {
                id: PersonId(number),
                position: evacuee.start.at.extend(self.setup.heights().of(floor).0),
                heading: Degrees(f64::from(number % 8) * 45.0),
                activity: if evacuee.route.is_some() { Activity::Standing } else { Activity::NoRoute },
                floor,
                to: self.setup.passengers[number as usize].to,
                waited: Seconds::ZERO,
            };
            (person, Leeway::Floor(floor))
        })
    }

    /// How far someone is from the end of their section. A queue there keeps them back from it.
    fn distance_to_go(&self, progress: &Progress) -> Metres {
        let began = progress.began;
        let (section, (from, to)) = (&progress.section, progress.shares);
        let elapsed = ((self.time - began) / (progress.until - began).max(Seconds(1e-9))).clamp(0.0, 1.0);
        let left =
            section.length * if progress.ticket.is_some() { 0.0 } else { 1.0 - from - (to - from) * elapsed };
        let Some((map, lane)) = self.setup.crowd_map().zip(section.lane) else { return left };
        let (gate, state) = (&map.gates[lane.gate], &self.engine.crowd.gates[lane.gate]);
        let queue = state.lanes[lane.side].len() as u32;
        if queue == 0 {
            return left;
        }
        // The queue shuffles forwards while the gate passes the one before.
        let shuffle = ((state.free_at - self.time).0 * gate.flow.0).clamp(0.0, 1.0);
        let ahead =
            f64::from(progress.ticket.map_or(queue, |ticket| ticket - state.served[lane.side])) + shuffle;
        let area = ahead / FULL_DENSITY;
        let breadth = section.space.map_or(gate.width, |space| map.spaces[space].breadth);
        // It spreads in a half circle before a door, until it meets the walls.
        let fanned =
            (2.0 * area / std::f64::consts::PI + (gate.width.0 / 3.0).powi(2)).sqrt() - gate.width.0 / 3.0;
        left.max(Metres(fanned.max(area / breadth.0))).min(section.length)
    }

    fn person(&self, slot: PersonSlot, person: &'a Person, cars: &[CarState]) -> (PersonState, Leeway<'a>) {
        let mut leeway = None;
        let (elapsed, heights) = (self.time - person.stage_began, self.setup.heights());
        let (mut floor, mut waited) = (person.at.floor, Seconds::ZERO);
        let (position, heading, activity) = match person.stage {
            Stage::Walking { ref walk, .. } => {
                let (position, heading) = walk.at(elapsed);
                floor = heights.nearest_floor(Metres(position.z));
                (position, heading, Activity::Walking)
            }
            Stage::InCrowd(_) if let Some(Some(progress)) = self.engine.crowd.progress.get(slot) => {
                let (section, before_end) = (&progress.section, self.distance_to_go(progress));
                let (position, heading) = section.path.before_end(before_end);
                floor = section.floor.unwrap_or_else(|| heights.nearest_floor(Metres(position.z)));
                if section.floor.is_none() {
                    let space =
                        self.setup.crowd_map().zip(section.space).map(|(map, space)| &map.spaces[space]);
                    let width = space.map_or(Metres(1.0), |space| space.breadth);
                    leeway = Some(Leeway::Passage { path: &section.path, before_end, width });
                }
                if progress.ticket.is_some() {
                    waited = self.time - progress.began;
                }
                (
                    position,
                    heading,
                    if progress.ticket.is_some() { Activity::Queueing } else { Activity::Walking },
                )
            }
            Stage::Waiting(queued_at) => {
                waited = elapsed;
                let (position, heading) = self.waiting(queued_at, elapsed);
                (position, heading, Activity::Waiting)
            }
            Stage::Riding { waited: (queued_at, queued_for), through, spot } => {
                let (car, running) = (&cars[through.deck.car.0], &self.engine.cars[through.deck.car]);
                let (deck, timings) = (&car.decks[through.deck.deck.0], running.timings);
                let inside = self.in_cab(through.deck, spot).extend(deck.height.0);
                let way = || {
                    let start = self.waiting(queued_at, queued_for).0;
                    let ends = [self.landing(through), self.sill(through), inside];
                    [start]
                        .into_iter()
                        .chain(self.detour(queued_at.door, through))
                        .chain(ends)
                        .collect::<Vec<_>>()
                };
                let longest = timings.transfer + timings.close_delay + timings.close / 2.0;
                floor = deck.floor;
                let standing = running.phase != Phase::Flying && deck.floor == through.floor;
                match (standing && elapsed < longest)
                    .then(|| position_along(&way(), elapsed, longest))
                    .flatten()
                {
                    Some((position, heading)) => (position, heading, Activity::Walking),
                    None => (inside, Degrees::of(self.outward(through)), Activity::Riding(car.car)),
                }
            }
            Stage::Alighting { through, spot } => {
                let (sill, landing) = (self.sill(through), self.landing(through));
                let way = [self.in_cab(through.deck, spot).extend(sill.z), sill, landing];
                let (position, heading) =
                    position_along(&way, elapsed, self.engine.cars[through.deck.car].timings.transfer)
                        .unwrap_or((landing, Degrees::of(self.outward(through))));
                (position, heading, Activity::Walking)
            }
            Stage::NoRoute | Stage::InCrowd(_) => (
                self.position_without_route(person),
                Degrees(f64::from(person.id.0 % 8) * 45.0),
                Activity::NoRoute,
            ),
        };
        let is_in_car = matches!(person.stage, Stage::Riding { .. } | Stage::Alighting { .. });
        let leeway = leeway.unwrap_or(if is_in_car { Leeway::Fixed } else { Leeway::Floor(floor) });
        (
            PersonState { id: person.id, position, heading, activity, floor, to: person.goal.floor, waited },
            leeway,
        )
    }

    /// Where someone is this long after coming to a landing, and the way they face.
    fn waiting(&self, queued_at: QueuePosition, elapsed: Seconds) -> (DVec3, Degrees) {
        let there = self.position_in_queue(queued_at);
        let way = [self.landing(queued_at.came_to)]
            .into_iter()
            .chain(self.detour(queued_at.came_to, queued_at.door));
        position_along(&way.chain([there]).collect::<Vec<_>>(), elapsed, Seconds(f64::MAX))
            .unwrap_or((there, Degrees::of(-self.outward(queued_at.door))))
    }

    /// Points on the walk between two doors of a group, if something stands between them.
    fn detour(&self, from: LandingDoor, to: LandingDoor) -> Vec<DVec3> {
        const POINTS: u32 = 16;
        let walk = || {
            let ((site, from), (_, to)) = (self.landing_point(from)?, self.landing_point(to)?);
            let walk = site.walk(from, to, Steps::Allowed)?;
            let straight = site.position(from).midpoint(site.position(to));
            (walk.at(walk.duration() / 2.0).0.distance(straight) > SPACING).then_some(walk)
        };
        let Some(walk) = (from != to).then(walk).flatten() else { return Vec::new() };
        (0..POINTS).map(|point| walk.at(walk.duration() * f64::from(point) / f64::from(POINTS)).0).collect()
    }

    fn landing_point(&self, door: LandingDoor) -> Option<(&Site, PointId)> {
        let network = &self.setup.network;
        network.site.as_deref().zip(network.landing(&self.setup.cars[door.deck.car], door)?.point)
    }

    /// The way out of a doorway, in the building's coordinates.
    fn outward(&self, door: LandingDoor) -> DVec2 {
        let spec = &self.setup.cars[door.deck.car];
        spec.frame.turn(spec.deck(door.deck.deck).doors[door.door_set].side.outward())
    }

    fn sill(&self, door: LandingDoor) -> DVec3 {
        let spec = &self.setup.cars[door.deck.car];
        let sill = spec.car.doorway(&spec.deck(door.deck.deck).doors[door.door_set]);
        spec.frame.to_world(sill).extend(self.setup.heights().of(door.floor).0)
    }

    /// Where walks to and from a doorway end.
    fn landing(&self, door: LandingDoor) -> DVec3 {
        match self.landing_point(door) {
            Some((site, point)) => site.position(point),
            None => self.sill(door) + (self.outward(door) * SPACING).extend(0.0),
        }
    }

    fn position_in_queue(&self, QueuePosition { door, rank, .. }: QueuePosition) -> DVec3 {
        if let Some((site, point)) = self.landing_point(door) {
            return site.queue_position(point, rank);
        }
        let cell = DVec2::new((rank / 4 % 12) as f64 + 1.5, [0.5, -0.5, 1.5, -1.5][rank % 4]);
        self.sill(door) + self.outward(door).rotate(cell * SPACING).extend(0.0)
    }

    /// A place on an even grid over a cab's floor.
    fn in_cab(&self, deck: CarDeck, spot: usize) -> DVec2 {
        let spec = &self.setup.cars[deck.car];
        let (size, places) = (spec.car.size.max(DVec2::splat(0.1)), spec.capacity.max(1));
        // People face the door, and are nearly twice as wide as they are deep.
        let faces_front = spec.deck(deck.deck).doors.first().is_none_or(|door| door.side.outward().x == 0.0);
        let (across, deep) = if faces_front { (size.x, size.y) } else { (size.y, size.x) };
        let abreast = ((places as f64 * across / deep / 1.6).sqrt().round() as usize).clamp(1, places);
        let (columns, rows) = if faces_front {
            (abreast, places.div_ceil(abreast))
        } else {
            (places.div_ceil(abreast), abreast)
        };
        // Stepping by a prime spreads a light load about the cab.
        let cell = (spot * if places.is_multiple_of(7) { 1 } else { 7 }) % places;
        let share = DVec2::new((cell % columns) as f64 + 0.5, (cell / columns) as f64 + 0.5)
            / DVec2::new(columns as f64, rows as f64);
        spec.frame.to_world((share - 0.5) * size * 0.97)
    }

    /// Where someone with no route stands: where they are, or else beside the first car.
    fn position_without_route(&self, person: &Person) -> DVec3 {
        if let Some(start) =
            self.setup.evacuation.as_ref().map(|plan| &plan.people[person.id.0 as usize].start)
        {
            return start.at.extend(self.setup.heights().of(start.floor).0);
        }
        let scatter = DVec2::from_angle(f64::from(person.id.0) * 2.4);
        if let Some((site, point)) = self.setup.network.site.as_ref().zip(person.at.point) {
            return site.position(point) + (scatter * 0.2).extend(0.0);
        }
        let middle = self.setup.cars.first().map_or(DVec2::ZERO, |spec| spec.frame.origin);
        (middle + scatter * 4.0).extend(self.setup.heights().of(person.at.floor).0)
    }
}

/// Where someone is on a few steps through these points, hurrying so as to take no longer than
/// `longest`. `None` once they are there.
fn position_along(points: &[DVec3], elapsed: Seconds, longest: Seconds) -> Option<(DVec3, Degrees)> {
    let length: f64 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let duration = Seconds(length / BOARDING_SPEED).min(longest);
    let mut left = (elapsed < duration).then(|| elapsed * length / duration)?;
    points.windows(2).find_map(|pair| {
        let (step, gone) = (pair[0].distance(pair[1]), left);
        left -= step;
        (gone < step)
            .then(|| (pair[0].lerp(pair[1], gone / step), Degrees::of((pair[1] - pair[0]).truncate())))
    })
}
