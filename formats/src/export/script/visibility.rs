//! What the simulator has to be told to show. Left alone, it draws only the visitor's floor, and
//! during a ride only the car.

use hoistway_sim::building::behaviour::{ShownWhole, WellVisibility};
use hoistway_sim::building::{
    Building, FloorNumber, FloorSet, Owner, Placement, Shape, Well, WellId, WellKind,
};
use hoistway_sim::geometry::{Piece, Scene, polygon};
use hoistway_sim::units::SquareMetres;

use super::words::floor_list;
use super::writer::Writer;
use crate::legacy::vocabulary::{SHOWN_WHOLE, word_for};

/// A hole in a slab that is smaller than this shows only the next floor.
const SMALLEST_ATRIUM: SquareMetres = SquareMetres(20.0);

/// How the floors of a drawn building are open to each other. An imported one says so itself.
#[derive(Default)]
pub(super) struct OpenFloors {
    /// The floors from which the one below is seen, by a stair, a ramp or a hole.
    over_a_hole: FloorSet,
    /// Those that are part of one space with the floor below.
    over_an_atrium: FloorSet,
}

impl OpenFloors {
    pub fn of(scene: &Scene) -> Self {
        let (mut open, floors) = (Self::default(), &scene.building().floors);
        let drawn = scene.pieces().iter().map(|piece| &piece.element).filter(|element| {
            element.source.is_none() && element.owner == Owner::Building && !element.layer.is_surroundings()
        });
        let (mut slabs, mut railings, mut tall_walls) = <(FloorSet, FloorSet, FloorSet)>::default();
        for element in drawn {
            let on = element.on.floors();
            match &element.shape {
                Shape::Stair(_) | Shape::Escalator(_) | Shape::Ramp(_) => {
                    on.iter().for_each(|floor| open.over_a_hole.insert(floor.offset(1)));
                }
                Shape::Slab(slab) => {
                    slabs = slabs.union(&on);
                    match slab.holes.iter().map(|hole| polygon::area(hole)).reduce(f64::max) {
                        Some(area) if area >= SMALLEST_ATRIUM.0 => {
                            open.over_an_atrium = open.over_an_atrium.union(&on);
                        }
                        Some(_) => open.over_a_hole = open.over_a_hole.union(&on),
                        None => {}
                    }
                }
                Shape::Railing(_) => railings = railings.union(&on),
                Shape::Wall(_) => {
                    if let Placement::Span(lowest, highest) = element.on {
                        (lowest.0 + 1..=highest.0).for_each(|floor| tall_walls.insert(FloorNumber(floor)));
                    }
                }
                _ => {}
            }
        }
        // A mezzanine's railing may be all that marks its edge.
        open.over_a_hole = open.over_a_hole.union(&railings.intersection(&tall_walls));
        open.over_an_atrium = open.over_an_atrium.union(&tall_walls.difference(&slabs));
        let mut upper = floors.all();
        upper.remove(floors.lowest());
        Self {
            over_a_hole: open.over_a_hole.intersection(&upper),
            over_an_atrium: open.over_an_atrium.intersection(&upper),
        }
    }

    /// The floors that can be seen from one. Those of an atrium all have the same list.
    pub fn seen_from(&self, floor: FloorNumber) -> FloorSet {
        let atria = self.over_an_atrium.runs().iter().map(|(first, last)| first.0 - 1..=last.0);
        let mut seen = FloorSet::default();
        atria
            .filter(|atrium| atrium.contains(&floor.0))
            .flatten()
            .for_each(|it| seen.insert(FloorNumber(it)));
        for (upper, other) in [(floor, floor.offset(-1)), (floor.offset(1), floor.offset(1))] {
            if self.over_a_hole.contains(upper) {
                seen.insert(other);
            }
        }
        seen
    }
}

/// The lines that say what is seen of a well, and from it. `pieces` are those of the whole building.
pub(super) fn of_well(writer: &Writer, id: WellId, well: &Well, pieces: &[&Piece]) -> Vec<String> {
    let number = writer.layout.well(id);
    let WellVisibility { floors, all_at_once, interfloors, outside, stairs, .. } = &well.visibility;
    let list = |key: &str, floors: &FloorSet, ending: &str| {
        (!floors.is_empty()).then(|| format!("{key} {number} = {}{ending}", floor_list(floors)))
    };
    if well.kind != WellKind::Shaft {
        let whole = word_for(SHOWN_WHOLE, *stairs).filter(|_| *stairs != ShownWhole::Never);
        let whole = whole.map(|when| format!("ShowFullStairs {number} = {when}"));
        return list("StairsShowFloors", floors, "").into_iter().chain(whole).collect();
    }
    let is_see_through = well.source.is_none() && is_see_through(writer, id, well, pieces);
    let has_view = is_see_through && has_glass_car(writer, id, pieces);
    let passed = if has_view { well.floors() } else { FloorSet::default() };
    let or_passed = |stated: &FloorSet| if stated.is_empty() { passed.clone() } else { stated.clone() };
    let faces_atrium =
        floors.is_empty() && !passed.intersection(&writer.open_floors.over_an_atrium).is_empty();
    let lines = [
        (well.shown_whole || is_see_through).then(|| format!("ShowFullShaft {number} = true")),
        list("ShaftShowFloors", &or_passed(floors), if *all_at_once || faces_atrium { ", true" } else { "" }),
        list("ShaftShowInterfloors", interfloors, ""),
        // Drawn slabs are part of the outside.
        list("ShaftShowOutside", &or_passed(outside), ""),
    ];
    lines.into_iter().flatten().collect()
}

fn is_see_through(writer: &Writer, id: WellId, well: &Well, pieces: &[&Piece]) -> bool {
    !well.enclosed || has_glass_wall(writer, pieces, |owner| owner == Owner::Well(id))
}

fn has_glass_car(writer: &Writer, shaft: WellId, pieces: &[&Piece]) -> bool {
    let building: &Building = writer.building;
    let is_in_shaft = |car| building.cars.get(car).is_some_and(|car| car.shaft == shaft);
    has_glass_wall(writer, pieces, |owner| matches!(owner, Owner::Car(car, _) if is_in_shaft(car)))
}

fn has_glass_wall(writer: &Writer, pieces: &[&Piece], owns: impl Fn(Owner) -> bool) -> bool {
    let walls =
        pieces.iter().filter(|piece| owns(piece.element.owner) && piece.element.shape.wall().is_some());
    let mut surfaces = walls.flat_map(|piece| &piece.variants).flat_map(|variant| &variant.mesh.surfaces);
    surfaces.any(|surface| writer.textures.is_see_through(surface.look))
}
