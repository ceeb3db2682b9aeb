//! The sliding doors of cars and landings.

use std::collections::BTreeMap;

use glam::DVec2;
use hoistway_sim::building::{CarId, DoorSet, Face, FloorSet, Leaf, LeafMovement, Object, Owner, Shape};
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::{FOOT, Seconds};

use super::listing::{Chapter, Section};
use super::tiling::on_leaf;
use super::words::{feet, number, point};
use super::writer::Writer;

/// What has been written for the landings of one door set.
pub(super) struct LandingDoors {
    pub deck: usize,
    pub floors: FloorSet,
    /// Whether they are written in the floors' sections, since not every stop has the same.
    pub are_by_floor: bool,
    /// Whether any leaf starts above or below its floor. The simulator measures signs from the sill.
    pub have_steps: bool,
}

pub(super) fn write(
    writer: &mut Writer,
    (id, deck, index): (CarId, usize, usize),
    set: &DoorSet,
    stops: &FloorSet,
    pieces: &[&Piece],
    all_manual: bool,
) {
    let (elevator, door) = (writer.layout.elevator(id), index + 1);
    let (section, elevator_name) =
        (Section::Elevator(elevator, Some(deck + 1)), format!("{elevator}:{}", deck + 1));
    let mut have_steps = false;
    let mut leaves = |owner: Owner| -> Vec<(String, FloorSet)> {
        let owned = pieces.iter().filter(|piece| piece.element.owner == owner);
        let leaves = owned.filter_map(|piece| {
            if let Shape::Leaf(leaf) = &piece.element.shape { Some((piece, leaf)) } else { None }
        });
        let variants = leaves
            .filter(|(_, leaf)| leaf.door == index)
            .flat_map(|(piece, leaf)| piece.variants.iter().map(move |variant| (piece, leaf, variant)));
        let mut described = BTreeMap::<String, FloorSet>::new();
        for (piece, leaf, variant) in variants {
            let Some(arguments) = component(writer, piece, leaf, variant, set) else { continue };
            have_steps |= !owner.travels() && variant.heights().0.abs().0 > 1e-4;
            let floors = described.entry(arguments).or_default();
            *floors = floors.union(&variant.floors.intersection(stops));
        }
        let named = described.into_iter().zip(1..);
        named
            .map(|((arguments, floors), count)| (format!("{door}, Leaf{count}, {arguments}"), floors))
            .collect()
    };
    let (riding, landing) = (leaves(Owner::Car(id, deck)), leaves(Owner::Landing(id, deck)));

    let mut lines: Vec<_> = riding.iter().map(|(leaf, _)| format!("AddDoorComponent {leaf}")).collect();
    lines.extend((!riding.is_empty()).then(|| format!("FinishDoors {door}, false, false")));
    // `AutoDoors` is for the whole elevator, so one manual door among others only gets no timer.
    lines.push(format!(
        "DoorTimer {door} = {}",
        if set.manual && !all_manual { 0.0 } else { (set.timings.dwell.0 * 1000.0).round().max(1.0) }
    ));
    let are_by_floor = landing.iter().any(|(_, floors)| floors != stops);
    let floors = landing.iter().map(|(_, floors)| floors).collect();
    writer.landing_doors.entry(id).or_default().push(LandingDoors { deck, floors, are_by_floor, have_steps });
    if !landing.is_empty() && !are_by_floor {
        lines.extend(landing.iter().map(|(leaf, _)| format!("AddShaftDoorsComponent {leaf}")));
        lines.push(format!("FinishShaftDoors {door}, false, false"));
    } else {
        for (leaf, floors) in &landing {
            writer.listing.add_to_each(
                Chapter::LandingDoors,
                &Section::runs(floors),
                format!("AddShaftDoorComponent {elevator_name}, {leaf}"),
            );
        }
        let finished =
            landing.iter().fold(set.serves.intersection(stops), |all, (_, floors)| all.union(floors));
        writer.listing.add_to_each(
            Chapter::LandingsFinished,
            &Section::runs(&finished),
            format!("FinishShaftDoor {elevator_name}, {door}, false, false"),
        );
    }
    writer.listing.add(Chapter::CarDoors, section, lines.join("\n"));
}

/// A leaf's arguments from its texture on.
fn component(
    writer: &mut Writer,
    piece: &Piece,
    leaf: &Leaf,
    variant: &Variant,
    set: &DoorSet,
) -> Option<String> {
    let (panel, (bottom, top)) = (&leaf.panel, variant.heights());
    if let Some(car) = piece.element.owner.car().filter(|_| leaf.movement != LeafMovement::Slides) {
        writer.notes.warn_about(Object::Car(car), "its gates and swing doors slide, as a script's have to");
    }
    let face = [Face::Left, Face::Right]
        .into_iter()
        .find_map(|face| panel.faces.get(face))
        .filter(|_| panel.length().0 > 0.001 && top > bottom)?;
    let edge = panel.faces.get(Face::Start).unwrap_or(face);
    let [texture, edge_texture] = [face, edge].map(|finish| writer.textures.look(finish.look()));
    let travel = piece.frame.turn(leaf.travel.truncate()).extend(leaf.travel.z);
    let slide = [["left", "right"], ["down", "up"]][usize::from(travel.abs().max_position() == 2)]
        [usize::from(travel.element_sum() > 0.0)];
    // The simulator's leaves take about 1.5 √(travel / speed) seconds.
    let exact = |time: f64| (2.25 * travel.length() / FOOT / time.max(0.2).powi(2)).max(0.01);
    // An import rounds the time up to a hundredth, so this is the roundest speed that gives the same.
    let speed = |time: Seconds| {
        let rounded_up = [1e1, 1e2, 1e3, 1e4].map(|steps| (exact(time.0 - 1e-4) * steps).ceil() / steps);
        number(rounded_up.into_iter().find(|speed| *speed < exact(time.0 - 0.0099)).unwrap_or(rounded_up[3]))
    };
    let mut ends = [panel.start, panel.end].map(|at| piece.frame.turn(at));
    ends.sort_by(|one, other| one.element_sum().total_cmp(&other.element_sum()));
    let [start, end] = ends.map(point);
    let repeats = on_leaf(writer.building, face, DVec2::new(panel.length().0, (top - bottom).0));
    let motion = format!("{slide}, {}, {}", speed(set.timings.open), speed(set.timings.close));
    let height = format!("{}, {}", feet((top - bottom).0), feet(bottom.0));
    Some(format!(
        "{texture}, {edge_texture}, {}, {motion}, {start}, {end}, {height}, {repeats}, 1, 1",
        feet(panel.thickness.0)
    ))
}
