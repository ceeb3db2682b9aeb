//! The stack of floors.

use hoistway_sim::building::{Floor, FloorNumber, Kept, Stack};
use hoistway_sim::units::{FOOT, Metres};

use crate::legacy::report::Outcome;
use crate::legacy::vocabulary::usage_of;
use crate::legacy::world::World;

/// A script's interfloor lies under its floor and ours lies over it, so each floor takes the interfloor
/// height of the floor above.
pub(super) fn stack(world: &mut World) -> Stack {
    let (Some(&lowest), Some(&highest)) = (world.floors.keys().next(), world.floors.keys().next_back())
    else {
        return Stack::default();
    };
    if world.floors.len() <= lowest.abs_diff(highest) as usize {
        world.log.say(Outcome::Approximated, "the floor numbers have gaps, which floors of no height fill");
    }
    let elevation = |floor: i32| Metres(world.altitude(floor) + world.base(floor));
    let mut floors: Vec<_> = (lowest..=highest)
        .map(|number| {
            let Some(storey) = world.floors.get(&number) else {
                return Floor::new(String::new(), Metres::ZERO, Metres::ZERO);
            };
            let above =
                world.floors.get(&(number + 1)).filter(|_| !world.interfloor_on_top).unwrap_or(storey);
            let label = if storey.id.is_empty() { number.to_string() } else { storey.id.clone() };
            let mut floor = Floor::new(
                label,
                Metres(storey.height * FOOT).tidy(),
                Metres(above.interfloor * FOOT).tidy(),
            );
            // The commonest name only repeats the label.
            if storey.name.strip_prefix("Floor") != Some(&floor.label) {
                floor.name.clone_from(&storey.name);
            }
            floor.usage = usage_of(&storey.kind);
            if !storey.kind.is_empty() && storey.kind != floor.usage.label() {
                floor.kept.push(Kept(format!("Type = {}", storey.kind)));
            }
            floor.kept.extend_from_slice(&storey.kept);
            floor
        })
        .collect();

    // A floor that does not sit on its neighbour pins its own elevation.
    let ground = 0.clamp(lowest, highest);
    for (from, step, last) in [(ground, 1, highest), (ground, -1, lowest)] {
        let mut expected = Metres::ZERO;
        for number in (0..=from.abs_diff(last) as i32).map(|count| from + step * count) {
            let floor = &mut floors[(number - lowest) as usize];
            if step < 0 && number != ground {
                expected -= floor.floor_to_floor();
            }
            if world.floors.contains_key(&number) && (elevation(number) - expected).abs() > Metres(2e-4) {
                expected = elevation(number).tidy();
                floor.elevation = Some(expected);
            }
            if step > 0 {
                expected += floor.floor_to_floor();
            }
        }
    }
    Stack::new(FloorNumber(lowest), floors)
}
