//! Works out where everything is between events.

use glam::{DVec2, DVec3};

use super::engine::{Doing, Engine, Person, Stand};
use super::instant::{Activity, Assignment, CarState, DeckState, Instant, LandingState, PersonState};
use super::network::Doorway;
use super::plant::Plant;
use crate::elevator::{Cab, Phase};
use crate::people::{Place, Site};
use crate::units::{Acceleration, Degrees, Metres, Seconds, Speed};

/// The pace of the few steps between a queue and a cab, in metres per second.
const PACE: f64 = 1.2;
/// Between people in a queue, where no walkable space is known.
const SPACING: f64 = 0.55;

/// An engine, seen at a time before its next event.
pub(super) struct Snapshot<'a> {
    pub plant: &'a Plant,
    pub engine: &'a Engine,
    pub time: f64,
}

impl Snapshot<'_> {
    pub fn instant(&self) -> Instant {
        let (engine, id) = (self.engine, |cab: &Cab| self.plant.machines[cab.lift].id);
        let cars: Vec<CarState> = (0..engine.lifts.len()).map(|index| self.car(index)).collect();
        let people = engine.people.iter().flatten().map(|person| self.person(person, &cars)).collect();
        let busy = engine.queues.iter().filter(|queue| queue.lit_since.is_some() || !queue.people.is_empty());
        let landings = busy.map(|queue| {
            let mut cars: Vec<_> = queue.cabs.iter().map(id).collect();
            cars.dedup();
            let lit = queue.lit_since.is_some() || self.plant.banks[queue.bank].policy.keypads;
            LandingState {
                cars,
                floor: queue.floor,
                direction: queue.direction,
                waiting: queue.people.len() as u32,
                lit,
            }
        });
        let coming = engine.queues.iter().filter_map(|queue| {
            Some(Assignment { floor: queue.floor, to: queue.keyed?, car: id(&queue.answered_by?) })
        });
        let assignments = engine.boarding_now.iter().copied().chain(coming).collect();
        Instant { time: Seconds(self.time), cars, people, landings: landings.collect(), assignments }
    }

    pub fn car(&self, index: usize) -> CarState {
        let (machine, lift, levels) =
            (&self.plant.machines[index], &self.engine.lifts[index], self.plant.levels());
        let (motion, standing) = (lift.flight.motion(self.time), lift.phase != Phase::Flying);
        // Upper decks keep level with their own floors, so they follow the stops on either side.
        let above =
            machine.stops.partition_point(|stop| stop.height < motion.height).min(machine.stops.len() - 1);
        let (below, above) = if standing { (lift.stop, lift.stop) } else { (above.saturating_sub(1), above) };
        let gap = machine.stops[above].height - machine.stops[below].height;
        let share = if gap > 0.0 { (motion.height - machine.stops[below].height) / gap } else { 0.0 };
        let decks = machine.car.decks.iter().zip(&lift.cabins).enumerate().map(|(number, (deck, cabin))| {
            let [low, high] = [below, above].map(|stop| levels.height(machine.floor(stop, number)));
            let height = if deck.floors_up == 0 { motion.height } else { low + (high - low) * share };
            let floor = if standing { machine.floor(lift.stop, number) } else { levels.nearest(height) };
            let opening = |serves: bool| if standing && serves { lift.door.opening(self.time) } else { 0.0 };
            let mut lamps: Vec<_> = cabin.lamps.iter().map(|&stop| machine.floor(stop, number)).collect();
            lamps.sort_unstable();
            DeckState {
                height: Metres(height),
                floor,
                load: cabin.riders.len() as u32,
                doors: deck.doors.iter().map(|door| opening(door.serves.contains(floor))).collect(),
                lamps,
                lantern: lift.direction.filter(|_| lift.committed && machine.opens(lift.stop, number)),
            }
        });
        CarState {
            car: machine.id,
            mode: lift.mode,
            floor: if standing { machine.stops[lift.stop].position } else { levels.nearest(motion.height) },
            direction: lift.direction,
            velocity: Speed(motion.velocity),
            acceleration: Acceleration(motion.acceleration),
            load: lift.load() as u32,
            capacity: machine.places(),
            decks: decks.collect(),
        }
    }

    fn person(&self, person: &Person, cars: &[CarState]) -> PersonState {
        let (elapsed, levels) = (self.time - person.since, self.plant.levels());
        let (mut floor, mut waited) = (person.at.floor, 0.0);
        let (position, heading, activity) = match person.doing {
            Doing::Walking { ref walk, .. } => {
                let (position, heading) = walk.at(Seconds(elapsed));
                floor = levels.nearest(position.z);
                (position, heading, Activity::Walking)
            }
            Doing::Waiting(stand) => {
                waited = elapsed;
                let (position, heading) = self.waiting(stand, elapsed);
                (position, heading, Activity::Waiting)
            }
            Doing::Riding { from: (stand, queued_for), through, spot } => {
                let (car, lift) = (&cars[through.cab.lift], &self.engine.lifts[through.cab.lift]);
                let (deck, timings) = (&car.decks[through.cab.deck], lift.timings);
                let inside = self.in_cab(through.cab, spot).extend(deck.height.0);
                let way = || {
                    let start = self.waiting(stand, queued_for).0;
                    let ends = [self.landing(through), self.sill(through), inside];
                    [start]
                        .into_iter()
                        .chain(self.detour(stand.doorway, through))
                        .chain(ends)
                        .collect::<Vec<_>>()
                };
                let longest = (timings.transfer + timings.close_delay + timings.close / 2.0).0;
                floor = deck.floor;
                let standing = lift.phase != Phase::Flying && deck.floor == through.floor;
                match (standing && elapsed < longest).then(|| along(&way(), elapsed, longest)).flatten() {
                    Some((position, heading)) => (position, heading, Activity::Walking),
                    None => (inside, Degrees::of(self.outward(through)), Activity::Riding(car.car)),
                }
            }
            Doing::Alighting { through, spot } => {
                let (sill, landing) = (self.sill(through), self.landing(through));
                let way = [self.in_cab(through.cab, spot).extend(sill.z), sill, landing];
                let (position, heading) =
                    along(&way, elapsed, self.engine.lifts[through.cab.lift].timings.transfer.0)
                        .unwrap_or((landing, Degrees::of(self.outward(through))));
                (position, heading, Activity::Walking)
            }
            Doing::NoRoute => {
                (self.stranded(person), Degrees(f64::from(person.id.0 % 8) * 45.0), Activity::NoRoute)
            }
        };
        PersonState {
            id: person.id,
            position,
            heading,
            activity,
            floor,
            to: person.goal.floor,
            waited: Seconds(waited),
        }
    }

    /// Where someone is this long after coming to a landing, and the way they face.
    fn waiting(&self, stand: Stand, elapsed: f64) -> (DVec3, Degrees) {
        let there = self.stand(stand);
        let way = [self.landing(stand.came_to)].into_iter().chain(self.detour(stand.came_to, stand.doorway));
        along(&way.chain([there]).collect::<Vec<_>>(), elapsed, f64::MAX)
            .unwrap_or((there, Degrees::of(-self.outward(stand.doorway))))
    }

    /// Points on the walk between two doorways of a bank, if something stands between them.
    fn detour(&self, from: Doorway, to: Doorway) -> Vec<DVec3> {
        const POINTS: u32 = 16;
        let walk = || {
            let ((site, from), (_, to)) = (self.place(from)?, self.place(to)?);
            let walk = site.walk(from, to)?;
            let straight = site.position(from).midpoint(site.position(to));
            (walk.at(walk.duration() / 2.0).0.distance(straight) > SPACING).then_some(walk)
        };
        let Some(walk) = (from != to).then(walk).flatten() else { return Vec::new() };
        (0..POINTS).map(|point| walk.at(walk.duration() * f64::from(point) / f64::from(POINTS)).0).collect()
    }

    fn place(&self, doorway: Doorway) -> Option<(&Site, Place)> {
        let network = &self.plant.network;
        network.site.as_deref().zip(network.landing(&self.plant.machines[doorway.cab.lift], doorway)?.place)
    }

    /// The way out of a doorway, in the building's coordinates.
    fn outward(&self, doorway: Doorway) -> DVec2 {
        let machine = &self.plant.machines[doorway.cab.lift];
        machine.frame.turn(machine.car.decks[doorway.cab.deck].doors[doorway.door].side.outward())
    }

    fn sill(&self, doorway: Doorway) -> DVec3 {
        let machine = &self.plant.machines[doorway.cab.lift];
        let sill = machine.car.doorway(&machine.car.decks[doorway.cab.deck].doors[doorway.door]);
        machine.frame.to_world(sill).extend(self.plant.levels().height(doorway.floor))
    }

    /// Where walks to and from a doorway end.
    fn landing(&self, doorway: Doorway) -> DVec3 {
        match self.place(doorway) {
            Some((site, place)) => site.position(place),
            None => self.sill(doorway) + (self.outward(doorway) * SPACING).extend(0.0),
        }
    }

    fn stand(&self, Stand { doorway, rank, .. }: Stand) -> DVec3 {
        if let Some((site, place)) = self.place(doorway) {
            return site.queue_spot(place, rank);
        }
        let cell = DVec2::new((rank / 4 % 12) as f64 + 1.5, [0.5, -0.5, 1.5, -1.5][rank % 4]);
        self.sill(doorway) + self.outward(doorway).rotate(cell * SPACING).extend(0.0)
    }

    /// A place on an even grid over a cab's floor.
    fn in_cab(&self, cab: Cab, spot: usize) -> DVec2 {
        let machine = &self.plant.machines[cab.lift];
        let (size, places) = (machine.car.size.max(DVec2::splat(0.1)), machine.capacity.max(1));
        let columns = ((places as f64 * size.x / size.y).sqrt().round() as usize).clamp(1, places);
        let rows = places.div_ceil(columns);
        // Stepping by a prime spreads a light load about the cab.
        let cell = (spot * if places.is_multiple_of(7) { 1 } else { 7 }) % places;
        let share = DVec2::new((cell % columns) as f64 + 0.5, (cell / columns) as f64 + 0.5)
            / DVec2::new(columns as f64, rows as f64);
        machine.frame.to_world((share - 0.5) * size * 0.92)
    }

    /// Where someone with no route stands: where they are, or else beside the first car.
    fn stranded(&self, person: &Person) -> DVec3 {
        let scatter = DVec2::from_angle(f64::from(person.id.0) * 2.4);
        if let Some((site, place)) = self.plant.network.site.as_ref().zip(person.at.place) {
            return site.position(place) + (scatter * 0.2).extend(0.0);
        }
        let middle = self.plant.machines.first().map_or(DVec2::ZERO, |machine| machine.frame.origin);
        (middle + scatter * 4.0).extend(self.plant.levels().height(person.at.floor))
    }
}

/// Where someone is on a few steps through these points, hurrying so as to take no longer than
/// `longest`. `None` once they are there.
fn along(points: &[DVec3], elapsed: f64, longest: f64) -> Option<(DVec3, Degrees)> {
    let length: f64 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let duration = (length / PACE).min(longest);
    let mut left = (elapsed < duration).then(|| length * elapsed / duration)?;
    points.windows(2).find_map(|pair| {
        let (step, gone) = (pair[0].distance(pair[1]), left);
        left -= step;
        (gone < step)
            .then(|| (pair[0].lerp(pair[1], gone / step), Degrees::of((pair[1] - pair[0]).truncate())))
    })
}
