//! Walls, columns, furniture and props that stand in a doorway, a window, a shaft or a stair.

mod report;

use std::collections::BTreeMap;

use glam::DVec2;

use self::report::report;
use super::openings::opening_object;
use crate::box_tree::{Box3, BoxTree};
use crate::building::{
    Building, Element, Filling, FloorNumber, FloorSet, Frame, Object, Opening, Owner, Placement, Shape, Wall,
    WellId, WellKind, rectangle,
};
use crate::checks::findings::Findings;
use crate::geometry::polygon::{self, edges};
use crate::units::{Degrees, Metres};

/// The room that a doorway needs on each side of its wall, in metres.
const DOOR_CLEARANCE: f64 = 0.3;
/// People step over anything lower, in metres.
const STEP: f64 = 0.3;
/// A wall that is drawn along the edge of a well reaches this far into it, in metres.
const WALL_ON_EDGE: f64 = 0.16;
/// An opening is blocked when less than this share of its width is clear in one piece.
const LEAST_CLEAR_SHARE: f64 = 0.8;
/// A wide hole may have columns in it while this much is clear, in metres.
const PASSAGE: f64 = 1.2;

/// What a space must be kept clear for. Of those that one obstacle is in, a car's hides its shaft's.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// With the clear width that it needs.
    Doorway(f64),
    Window(f64),
    Car(WellId),
    Well(WellId),
    Flight,
}

/// An upright box that nothing should stand in.
struct ClearSpace<'a> {
    purpose: Purpose,
    object: Object,
    /// The wall that an opening is in, which cannot block it.
    wall: Option<&'a Element>,
    /// Its middle, with X along an opening or up a flight.
    frame: Frame,
    half: DVec2,
    floors: FloorSet,
    /// Above each of its floors, at its −X end.
    heights: (f64, f64),
    /// How much higher it is at its +X end.
    rise: f64,
}

/// What an obstacle takes of a space.
struct Blockage {
    floors: FloorSet,
    /// Along the space's X axis, on the lowest of those floors.
    stretch: (f64, f64),
}

pub(super) fn check(building: &Building, findings: &mut Findings) {
    let stored: Vec<_> = building.all_elements().collect();
    let stored = stored.iter().map(|(id, element)| (Object::Element(*id), element.as_ref()));
    let of_wells: Vec<_> =
        building.wells.ids().map(|id| (Object::Well(id), building.well_parts(id))).collect();
    let of_wells = of_wells.iter().flat_map(|(well, parts)| parts.iter().map(|part| (*well, part)));
    let fabric = stored.chain(of_wells).filter(|(_, element)| {
        matches!(element.owner, Owner::Building | Owner::Well(_)) && !element.layer.is_surroundings()
    });

    let mut spaces = spaces_of_wells(building);
    fabric.clone().for_each(|(object, element)| add_spaces(building, object, element, &mut spaces));
    let boxes = spaces.iter().filter_map(|space| {
        let corners = rectangle(-space.half, space.half).into_iter().map(|at| space.frame.to_world(at));
        Some((envelope(corners, &space.floors)?, space))
    });
    let index = BoxTree::new(boxes);

    let mut found = BTreeMap::<(Object, Object), (&ClearSpace, Blockage)>::new();
    for (object, element) in fabric {
        let Some(obstacle) = Obstacle::of(building, object, element) else { continue };
        let Some(bounds) = envelope(obstacle.outline.iter().copied(), &obstacle.floors) else { continue };
        for &space in index.meeting(bounds) {
            if let Some(blockage) =
                obstacle.matters_to(building, space).then(|| obstacle.blockage(building, space)).flatten()
            {
                let floors = blockage.floors.clone();
                let (_, known) = found.entry((object, space.object)).or_insert((space, blockage));
                known.floors = known.floors.union(&floors);
            }
        }
    }
    for (&(obstacle, _), (space, blockage)) in &found {
        let hits_a_car =
            |well| building.cars_in(well).any(|(car, _)| found.contains_key(&(obstacle, Object::Car(car))));
        if !matches!(space.purpose, Purpose::Well(well) if hits_a_car(well)) {
            report(building, obstacle, space, blockage, findings);
        }
    }
}

/// The floors' numbers are its third dimension.
fn envelope(corners: impl Iterator<Item = DVec2>, floors: &FloorSet) -> Option<Box3> {
    let (low, high) = polygon::bounds(corners).filter(|(low, high)| low.is_finite() && high.is_finite())?;
    let (bottom, top) = floors.first().zip(floors.last())?;
    Some((low.extend(bottom.0.into()), high.extend(top.0.into())))
}

fn spaces_of_wells(building: &Building) -> Vec<ClearSpace<'static>> {
    let of_cars = building.cars.iter().filter_map(|(id, car)| {
        let (positions, top_deck) = (car.positions(), car.decks.iter().map(|deck| deck.floors_up).max()?);
        // The size of an imported cab is an estimate.
        let margin = if car.source.is_some() { -0.3 } else { 0.04 };
        Some(ClearSpace {
            purpose: Purpose::Car(car.shaft),
            object: Object::Car(id),
            wall: None,
            frame: building.car_frame(id),
            half: car.size / 2.0 + margin,
            floors: FloorSet::range(positions.first()?, positions.last()?.offset(top_deck)),
            heights: (STEP, car.cab_height.0),
            rise: 0.0,
        })
    });
    // A script's well is only the box that it cuts from the slabs.
    let of_wells =
        building.wells.iter().filter(|(_, well)| well.source.is_none()).map(|(id, well)| ClearSpace {
            purpose: Purpose::Well(id),
            object: Object::Well(id),
            wall: None,
            frame: well.frame(),
            half: well.size / 2.0 - WALL_ON_EDGE,
            floors: well.floors(),
            heights: (STEP, 2.0),
            rise: 0.0,
        });
    of_cars.chain(of_wells).collect()
}

fn add_spaces<'a>(
    building: &Building,
    object: Object,
    element: &'a Element,
    spaces: &mut Vec<ClearSpace<'a>>,
) {
    let owner = building.frame(element.owner);
    let between = |from: DVec2, to: DVec2| Frame {
        origin: owner.to_world(from.midpoint(to)),
        rotation: owner.rotation + Degrees::of(to - from),
    };
    let walking_line = element.shape.climb().map(|(line, _)| line).unwrap_or_default();
    if let (Object::Element(_), None, Some(floor)) = (object, element.source, element.on.floors().first()) {
        for pair in walking_line.windows(2) {
            let (foot, head) = building.heights_above(element, floor);
            let [from, to] = [pair[0], pair[1]].map(|at| at.with_z((foot + (head - foot) * at.z).0));
            spaces.push(ClearSpace {
                purpose: Purpose::Flight,
                object,
                wall: None,
                frame: between(from.truncate(), to.truncate()),
                half: DVec2::new(from.truncate().distance(to.truncate()) / 2.0 - WALL_ON_EDGE, 0.15),
                floors: if let Placement::Floors(floors) = &element.on {
                    floors.clone()
                } else {
                    FloorSet::single(floor)
                },
                heights: (from.z + STEP, from.z + 1.8),
                rise: to.z - from.z,
            });
        }
    }
    let Shape::Wall(wall) = &element.shape else { return };
    for (index, opening) in wall.openings.iter().enumerate() {
        let (width, sill, head) = (opening.width.0, opening.sill.0, (opening.sill + opening.height).0);
        let needed = width * LEAST_CLEAR_SHARE;
        let (purpose, clearance) = match opening.filling {
            Filling::Door(_) => (Purpose::Doorway(needed), DOOR_CLEARANCE),
            Filling::Window => (Purpose::Window(needed), 0.05),
            // A script's cuts leave holes that were never meant as ways through.
            Filling::Nothing if element.is_imported() || sill > STEP || head < 1.8 => continue,
            Filling::Nothing => (Purpose::Doorway(needed.min(PASSAGE)), DOOR_CLEARANCE),
        };
        let [from, to] = [-0.5, 0.5].map(|side| wall.point_at(opening.at + opening.width * side));
        spaces.push(ClearSpace {
            purpose,
            object: if let Object::Element(id) = object {
                opening_object(building, id, index)
            } else {
                object
            },
            wall: Some(element),
            frame: between(from, to),
            half: DVec2::new(width / 2.0, wall.thickness.0 / 2.0 + clearance),
            floors: opening.floors_in(&element.on),
            heights: (sill + STEP, (head - STEP).min(sill + 1.8)),
            rise: 0.0,
        });
    }
}

/// Something solid, in the building's coordinates.
struct Obstacle<'a> {
    object: Object,
    element: &'a Element,
    outline: Vec<DVec2>,
    floors: FloorSet,
}

impl<'a> Obstacle<'a> {
    fn of(building: &Building, object: Object, element: &'a Element) -> Option<Self> {
        let outline = match &element.shape {
            Shape::Wall(wall) if wall.has_sides() => part_of(wall, (0.0, wall.length().0)),
            Shape::Column(_) | Shape::Stair(_) | Shape::Escalator(_) | Shape::Walkway(_) | Shape::Ramp(_) => {
                element.shape.footprint()
            }
            // Its size is in its file, which is not read here.
            Shape::Prop(prop) => rectangle(prop.at - 0.05, prop.at + 0.05),
            Shape::Furniture(piece) => piece.obstacle()?,
            Shape::Wall(_)
            | Shape::Slab(_)
            | Shape::Roof(_)
            | Shape::Room(_)
            | Shape::Railing(_)
            | Shape::Fixture(_)
            | Shape::Leaf(_)
            | Shape::Reference(_)
            | Shape::Faces(_)
            | Shape::Component(_) => return None,
        };
        let frame = building.frame(element.owner);
        let outline = outline.into_iter().map(|corner| frame.to_world(corner)).collect();
        Some(Self { object, element, outline, floors: element.on.floors() })
    }

    fn matters_to(&self, building: &Building, space: &ClearSpace) -> bool {
        let is_upright = matches!(self.element.shape, Shape::Wall(_) | Shape::Column(_));
        let is_own = space.wall.is_some_and(|wall| std::ptr::eq(wall, self.element));
        // Wells that overlap have a check of their own.
        let is_stored = matches!(self.object, Object::Element(_));
        match space.purpose {
            Purpose::Doorway(_) | Purpose::Flight if matches!(self.element.shape, Shape::Furniture(_)) => {
                true
            }
            Purpose::Doorway(_) | Purpose::Window(_) | Purpose::Flight => is_upright && !is_own,
            Purpose::Car(_) => is_stored && (is_upright || self.element.source.is_none()),
            Purpose::Well(id) => {
                let is_shaft = building.wells.get(id).is_some_and(|well| well.kind == WellKind::Shaft);
                let is_inside_on_purpose =
                    !is_shaft && !matches!(self.element.shape, Shape::Column(_) | Shape::Wall(_));
                is_stored && self.element.owner == Owner::Building && !is_inside_on_purpose
            }
        }
    }

    fn blockage(&self, building: &Building, space: &ClearSpace) -> Option<Blockage> {
        let whole = space.stretch_under(self.outline.iter().copied())?;
        if !space.is_blocked_by(&[whole]) {
            return None;
        }
        let lift = space.rise * (whole.0 / space.half.x + 1.0) / 2.0;
        let (low, high) = (space.heights.0 + lift, space.heights.1 + lift);
        let frame = building.frame(self.element.owner);
        let blocks_on = |floor: FloorNumber| {
            let (foot, head) = building.heights_above(self.element, floor);
            // A prop and a walkway have one height, and stand on it.
            let head = if foot == head && !matches!(self.element.shape, Shape::Wall(_)) {
                head.0 + 1.0
            } else {
                head.0
            };
            if foot.0 >= high || head <= low {
                return false;
            }
            let Shape::Wall(wall) = &self.element.shape else { return true };
            let lets_through = |opening: &&Opening| {
                let is_passable =
                    opening.filling != Filling::Window || matches!(space.purpose, Purpose::Window(_));
                is_passable
                    && opening.is_on(floor)
                    && opening.sill.0 <= low
                    && (opening.sill + opening.height).0 >= high.min(head)
            };
            let gaps = wall.openings.iter().filter(lets_through);
            let gaps = gaps.map(Opening::ends).map(|(from, to)| (from.0, to.0));
            let solid = polygon::remainder((0.0, wall.length().0), gaps).into_iter();
            let taken: Vec<_> = solid
                .filter_map(|it| {
                    space.stretch_under(part_of(wall, it).into_iter().map(|at| frame.to_world(at)))
                })
                .collect();
            space.is_blocked_by(&taken)
        };
        let shared = space.floors.iter().filter(|floor| self.floors.contains(*floor));
        let floors: FloorSet = shared.filter(|floor| blocks_on(*floor)).collect();
        (!floors.is_empty()).then_some(Blockage { floors, stretch: whole })
    }
}

/// The footprint of a stretch of a wall. One with no thickness gets a little, to have an area.
fn part_of(wall: &Wall, (from, to): (f64, f64)) -> Vec<DVec2> {
    wall.centre_line().band(Metres(from), Metres(to), wall.thickness.max(Metres(0.01)) / 2.0)
}

impl ClearSpace<'_> {
    /// The part of its X axis that a polygon covers, if they overlap.
    fn stretch_under(&self, corners: impl Iterator<Item = DVec2>) -> Option<(f64, f64)> {
        let mut inside: Vec<_> = corners.map(|corner| self.frame.to_local(corner)).collect();
        for side in [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y] {
            let beyond = |point: DVec2| point.dot(side) - self.half.dot(side.abs());
            let kept = edges(&inside).flat_map(|(from, to)| {
                let (start, end) = (beyond(from), beyond(to));
                let crossing = (start * end < 0.0).then(|| from.lerp(to, start / (start - end)));
                (start <= 0.0).then_some(from).into_iter().chain(crossing)
            });
            inside = kept.collect();
        }
        let (low, high) =
            polygon::bounds(inside.iter().copied()).filter(|_| polygon::area(&inside) > 1e-4)?;
        Some((low.x, high.x))
    }

    fn is_blocked_by(&self, stretches: &[(f64, f64)]) -> bool {
        let (Purpose::Doorway(needed) | Purpose::Window(needed)) = self.purpose else {
            return !stretches.is_empty();
        };
        let clear = polygon::remainder((-self.half.x, self.half.x), stretches.iter().copied());
        clear.into_iter().all(|(from, to)| to - from < needed)
    }
}
