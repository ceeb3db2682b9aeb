//! The time to clear as an engineer would work it out, from the routes alone.

use typed_index_collections::{TiSlice, TiVec, ti_vec};

use super::choice::Load;
use super::outcome::HandCalculation;
use super::plan::Evacuee;
use crate::people::GateIndex;
use crate::traffic::network::GroupIndex;
use crate::traffic::passenger::Passenger;
use crate::traffic::setup::RunSetup;
use crate::units::Seconds;

const NEVER: Seconds = Seconds(f64::INFINITY);

/// The first person's walk to a place, everyone who uses it divided by its flow, and the walk out from it.
pub(super) fn hand_calculation(
    setup: &RunSetup,
    people: &[Evacuee],
    passengers: &[Passenger],
    car_loads: &TiSlice<GroupIndex, Load>,
) -> Option<HandCalculation> {
    let (map, building) = (setup.crowd_map()?, &setup.building);
    // For each gate: its people, the first of their arrivals, and the shortest of their ways on.
    let mut gates: TiVec<GateIndex, _> = ti_vec![(0, NEVER, NEVER); map.gates.len()];
    let mut last_out: Option<(Seconds, Seconds)> = None;
    for (evacuee, passenger) in people.iter().zip(passengers) {
        let Some(route) = &evacuee.route else { continue };
        let whole: Seconds = route.chain().map(|section| section.free_time(setup.pace)).sum();
        let mut walked = Seconds::ZERO;
        for section in route.chain() {
            walked += section.free_time(setup.pace);
            if let Some(lane) = section.lane {
                let (count, first, onward) = &mut gates[lane.gate];
                (*count, *first, *onward) =
                    (*count + 1, first.min(passenger.time + walked), onward.min(whole - walked));
            }
        }
        if last_out.is_none_or(|(moves, walk)| passenger.time + whole > moves + walk) {
            last_out = Some((passenger.time, whole));
        }
    }

    let (approach, departure) = last_out?;
    let place = "The last to move".to_owned();
    let walk = HandCalculation { place, people: 1, flow: None, approach, passage: Seconds::ZERO, departure };
    let used = gates.iter().zip(&map.gates).filter(|((people, ..), _)| *people > 1);
    let time = |&(&(people, first, onward), gate): &(&(usize, Seconds, Seconds), &crate::people::Gate)| {
        (first + onward).0 + people as f64 / gate.flow.0
    };
    let narrowest =
        used.max_by(|a, b| time(a).total_cmp(&time(b))).map(|(&(people, approach, departure), gate)| {
            HandCalculation {
                place: format!("{} on floor {}", gate.name(building), building.floors.label(gate.floor)),
                people,
                flow: Some(gate.flow.0),
                approach,
                passage: Seconds(people as f64 / gate.flow.0),
                departure,
            }
        });
    let groups = car_loads.iter().zip(&setup.groups).filter_map(|(load, group)| {
        Some(HandCalculation {
            place: group.name.clone(),
            people: load.people,
            flow: Some(load.people as f64 / load.work.0),
            approach: load.first?,
            passage: load.work,
            departure: load.ride?,
        })
    });
    groups.chain(narrowest).chain([walk]).max_by(|a, b| a.clear_time().0.total_cmp(&b.clear_time().0))
}
