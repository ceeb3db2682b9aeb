//! What one building draws and another does not.

use glam::DVec3;

use super::inventory::{Inventory, Item, ItemKind, Thing};
use super::naming::{TOLERANCE, are_close, is_close};

type Side<'a> = (&'a Inventory, &'a dyn Fn(&Thing) -> bool);

/// Items and things are given by their indices.
pub(super) struct Difference {
    /// The wanted items that the script does not make.
    pub missing: Vec<usize>,
    /// The script's items that are not wanted.
    pub surplus: Vec<usize>,
    /// For each wanted item, the script's.
    pub partners: Vec<Option<usize>>,
}

/// Heights get a little more room the greater they are, since a script reads them back to six digits.
pub(super) fn is_same_point(one: DVec3, other: DVec3) -> bool {
    (one - other).truncate().abs().max_element() <= TOLERANCE && is_close(one.z, other.z)
}

fn is_same(wanted: &Item, made: &Item) -> bool {
    let (count, is_face) = (wanted.corners.len(), matches!(wanted.kind, ItemKind::Face { .. }));
    let matches_from = |first: usize| {
        (0..count).all(|at| is_same_point(wanted.corners[at], made.corners[(first + at) % count]))
    };
    count == made.corners.len()
        && (0..if is_face { count } else { 1 }).any(matches_from)
        && ((is_face && wanted.numbers.is_empty()) || are_close(&wanted.numbers, &made.numbers))
}

/// Where an item is sorted to. Those that are the same come close together.
struct Position {
    key: u64,
    along: f64,
    /// How far along the same item may be from it.
    room: f64,
    item: usize,
}

fn sorted((inventory, is_counted): Side) -> Vec<Position> {
    // Unequal weights keep the floors of a tower and the cells of a grid apart.
    const WEIGHTS: DVec3 = DVec3::new(0.754_877, 0.569_840, 1.0);
    let position = |(index, item): (usize, &Item)| {
        let middle = item.corners.iter().sum::<DVec3>() / item.corners.len().max(1) as f64;
        let highest = item.corners.iter().map(|corner| corner.z.abs()).fold(0.0, f64::max);
        Position {
            key: item.key,
            along: middle.dot(WEIGHTS),
            room: 3.0 * TOLERANCE + 2e-5 * highest,
            item: index,
        }
    };
    let counted: Vec<_> = inventory.things.iter().map(is_counted).collect();
    let mut sorted: Vec<_> =
        inventory.items.iter().enumerate().filter(|(_, item)| counted[item.thing]).map(position).collect();
    sorted.sort_unstable_by(|a, b| {
        a.key.cmp(&b.key).then(a.along.total_cmp(&b.along)).then(a.item.cmp(&b.item))
    });
    sorted
}

impl Difference {
    /// Each inventory comes with a test of which of its things take part.
    pub fn between(wanted_side: Side, made_side: Side) -> Self {
        const MOST_COINCIDING: usize = 8;
        let ((wanted, made), candidates) = ((wanted_side.0, made_side.0), sorted(made_side));
        let (mut partners, mut is_taken) = (vec![None; wanted.items.len()], vec![false; made.items.len()]);
        let (mut missing, mut first) = (Vec::new(), 0);
        for Position { key, along, room, item: index } in sorted(wanted_side) {
            let is_passed = |it: &&Position| {
                is_taken[it.item] || it.key < key || (it.key == key && it.along < along - 1.0 - room)
            };
            first += candidates[first..].iter().take_while(is_passed).count();
            let rest = &candidates[first..];
            let start = rest.partition_point(|it| it.key == key && it.along < along - room);
            let near = rest[start..]
                .iter()
                .take_while(|it| it.key == key && it.along <= along + room)
                .map(|it| it.item);
            let item = &wanted.items[index];
            let mut same = near
                .filter(|&other| !is_taken[other] && is_same(item, &made.items[other]))
                .take(MOST_COINCIDING)
                .peekable();
            // Where two things coincide, the one of the same name is the partner.
            let is_namesake = |other: &usize| {
                made.things[made.items[*other].thing].element.name == wanted.things[item.thing].element.name
            };
            let any = same.peek().copied();
            partners[index] = same.find(is_namesake).or(any);
            match partners[index] {
                Some(other) => is_taken[other] = true,
                None => missing.push(index),
            }
        }
        let mut surplus: Vec<_> =
            candidates.iter().map(|it| it.item).filter(|item| !is_taken[*item]).collect();
        surplus.sort_unstable();
        missing.sort_unstable();
        Self { missing, surplus, partners }
    }

    pub fn is_empty(&self) -> bool {
        self.missing.is_empty() && self.surplus.is_empty()
    }

    /// The script's things that have any face of a wanted one.
    pub fn partners_of(&self, thing: usize, wanted: &Inventory, made: &Inventory) -> Vec<usize> {
        let items = wanted.things[thing].items.clone().filter_map(|item| self.partners[item]);
        let mut things: Vec<_> = items.map(|item| made.items[item].thing).collect();
        things.sort_unstable();
        things.dedup();
        things
    }
}
