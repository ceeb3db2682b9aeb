//! Moves people aside, for display only, so that nobody stands inside anybody else.

use glam::{DVec2, DVec3, IVec3};
use rustc_hash::FxHashMap;

use super::instant::PersonState;
use crate::building::FloorNumber;
use crate::people::{Site, Walk};
use crate::units::Metres;

/// The least distance between the middles of two people.
const APART: f64 = 0.461;
/// People who are further than this above one another do not touch.
const HEIGHT: f64 = 1.2;
/// How many places are tried close to where someone wants to be, and along a stair.
const NEAR_TRIES: u32 = 30;
const STAIR_TRIES: u32 = 200;
/// The places of a wide search, which reaches 37 m. In a crush beyond that, people stay where they were.
const WIDE_TRIES: u32 = 20_000;
/// Those who want to be within a square of this side share one wide search.
const SHARED_SEARCH: f64 = 3.0;

/// Where someone may be moved to.
#[derive(Clone, Copy)]
pub(super) enum Leeway<'a> {
    /// Nowhere, as in a car.
    Fixed,
    /// Anywhere on this floor that can be seen from where they are.
    Floor(FloorNumber),
    /// Across a stair or a belt of this width, and along it from this far before its end.
    Passage { path: &'a Walk, before_end: Metres, width: Metres },
}

/// Those who have their places, in cells two people wide, each a linked list.
#[derive(Default)]
struct Placed {
    cells: FxHashMap<IVec3, u32>,
    people: Vec<(DVec3, Option<u32>)>,
    /// The middle of each wide search, and how far it has come.
    searches: FxHashMap<IVec3, (DVec2, u32)>,
}

fn cell_of(at: DVec3) -> IVec3 {
    (at / DVec3::new(2.0 * APART, 2.0 * APART, 2.0 * HEIGHT)).floor().as_ivec3()
}

/// A sunflower spiral from one of its steps on. It covers the ground evenly from the middle outwards.
fn spiral(middle: DVec2, turn: f64, steps: std::ops::Range<u32>) -> impl Iterator<Item = (u32, DVec2)> {
    const GOLDEN_ANGLE: f64 = 2.399_963;
    let (mut direction, next) =
        (DVec2::from_angle(turn + f64::from(steps.start) * GOLDEN_ANGLE), DVec2::from_angle(GOLDEN_ANGLE));
    steps.map(move |step| {
        direction = direction.rotate(next);
        (step, middle + direction * 0.26 * f64::from(step + 1).sqrt())
    })
}

impl Placed {
    fn add(&mut self, at: DVec3) {
        let before = self.cells.insert(cell_of(at), self.people.len() as u32);
        self.people.push((at, before));
    }

    fn anyone_touching(&self, at: DVec3) -> Option<DVec3> {
        let low = cell_of(at - DVec3::new(APART, APART, HEIGHT));
        // In a crowd, the point's own cell nearly always has the answer.
        let own = cell_of(at).saturating_sub(low).dot(IVec3::new(1, 2, 4));
        (0..8).map(|other| own ^ other).find_map(|corner| {
            let first = self
                .cells
                .get(&low.saturating_add(IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2)))
                .copied();
            let others = std::iter::successors(first, |&index| self.people[index as usize].1);
            let touches = |other: &DVec3| {
                (other.z - at.z).abs() < HEIGHT
                    && other.truncate().distance_squared(at.truncate()) < APART * APART
            };
            others.map(|index| self.people[index as usize].0).find(touches)
        })
    }

    fn place_on_floor(
        &mut self,
        wanted: DVec3,
        turn: f64,
        can_stand: impl Fn(DVec2) -> bool,
    ) -> Option<DVec3> {
        let Some(other) = self.anyone_touching(wanted) else { return Some(wanted) };
        // Stepping straight away from one person is smooth from frame to frame, so it is tried first.
        let away = (wanted - other).truncate().normalize_or(DVec2::from_angle(turn));
        let sidestep = other.truncate() + away * (APART + 0.005);
        let square = (wanted / SHARED_SEARCH).floor().as_ivec3();
        let (middle, searched) = self.searches.get(&square).copied().unwrap_or((wanted.truncate(), 0));
        let is_free = |at: DVec2| self.anyone_touching(at.extend(wanted.z)).is_none() && can_stand(at);
        let near =
            spiral(wanted.truncate(), turn, 0..if searched > 10 * NEAR_TRIES { 0 } else { NEAR_TRIES });
        if let Some(at) = std::iter::once(sidestep).chain(near.map(|(_, at)| at)).find(|&at| is_free(at)) {
            return Some(at.extend(wanted.z));
        }
        let found =
            spiral(middle, 0.0, searched..WIDE_TRIES.min(searched + 3_000)).find(|&(_, at)| is_free(at));
        self.searches.insert(square, (middle, found.map_or(WIDE_TRIES, |(step, _)| step + 1)));
        found.map(|(_, at)| at.extend(wanted.z))
    }

    fn place_in_passage(
        &self,
        path: &Walk,
        before_end: Metres,
        width: Metres,
        first_file: usize,
    ) -> Option<DVec3> {
        let room = (width.0 - APART).max(0.0);
        let files = ((room / (APART + 0.005)) as usize + 1).min(12);
        let length = path.length();
        let shifts = (0..STAIR_TRIES)
            .map(|step| f64::from(step.div_ceil(2)) * if step % 2 == 0 { -0.12 } else { 0.12 });
        let mut rows =
            shifts.map(|shift| before_end + Metres(shift)).filter(|at| (0.0..=length.0).contains(&at.0));
        rows.find_map(|distance| {
            let (middle, heading) = path.before_end(distance);
            let aside =
                |file: usize| if files == 1 { 0.0 } else { room * (file as f64 / (files - 1) as f64 - 0.5) };
            let mut places = (0..files).map(|file| {
                middle + (heading.direction().perp() * aside((first_file + file) % files)).extend(0.0)
            });
            places.find(|&at| self.anyone_touching(at).is_none())
        })
    }
}

/// Gives each person the nearest free place. Those who come first in `order` keep theirs.
pub(super) fn space_out(people: &mut [PersonState], order: &[(usize, Leeway)], site: Option<&Site>) {
    let mut placed = Placed::default();
    placed.cells.reserve(people.len());
    for &(index, leeway) in order {
        let person = &mut people[index];
        let (wanted, number) = (person.position, person.id.0);
        let found = match leeway {
            Leeway::Fixed => None,
            Leeway::Floor(floor) => placed.place_on_floor(wanted, f64::from(number), |at| {
                site.is_none_or(|site| site.is_in_sight(floor, wanted.truncate(), at))
            }),
            Leeway::Passage { path, before_end, width } => {
                placed.place_in_passage(path, before_end, width, number as usize)
            }
        };
        person.position = found.unwrap_or(wanted);
        placed.add(person.position);
    }
}
