//! What touches the things that move without being joined to them.

use glam::DVec2;

use super::drawing::require_sound;
use super::reshaping::move_wall_end;
use super::scope::{floors_of, restrict, wall_of};
use crate::building::{
    Building, Column, Element, FloorSet, Object, Owner, Placement, Roof, Shape, Slab, tidy_point,
};
use crate::edit::openings::require_openings_still_fit;
use crate::edit::{Refusal, gone};
use crate::geometry::polygon::{self, Region, nearest_on_segment};

/// A script draws a facade as several skins side by side, whose ends are up to this far apart, in metres.
const SKIN: f64 = 0.2;
/// A column or a sill that reaches no further from the wall moves whole, and a deeper one stretches.
const PIER: f64 = 1.5;
/// What lies within this of a well's walls is taken to be part of the same core, in metres.
const CORE: f64 = 0.5;

/// Takes along what an import has on the lines of the walls that moved: their other skins, the ends of
/// the walls that meet them, its columns, and the edges of slabs. `before` is the building before they moved.
pub(super) fn follow_imported_walls(
    building: &mut Building,
    before: &Building,
    moved: &[Object],
    offset: DVec2,
) -> Result<(), Refusal> {
    let is_imported = |element: &Element| element.source.is_some() && element.owner == Owner::Building;
    let leaders = moved
        .iter()
        .filter_map(|&object| if let Object::Element(id) = object { wall_of(before, id) } else { None });
    let leaders: Vec<_> = leaders
        .filter(|(element, wall)| is_imported(element) && !wall.joins && wall.centre_line().is_straight())
        .map(|(element, wall)| (wall.start, wall.end, element.on.floors()))
        .collect();
    if leaders.is_empty() {
        return Ok(());
    }
    let free = before
        .elements
        .iter()
        .filter(|(id, it)| is_imported(it) && !it.locked && !moved.contains(&Object::Element(*id)));
    for (id, old) in free {
        let own = old.on.floors();
        let mut floors = FloorSet::default();
        let mut is_on_a_line = |at: DVec2| {
            let near = leaders
                .iter()
                .filter(|(from, to, _)| nearest_on_segment(*from, *to, at).distance(at) <= SKIN);
            let shared =
                near.fold(FloorSet::default(), |all, (.., floors)| all.union(&floors.intersection(&own)));
            floors = floors.union(&shared);
            !shared.is_empty()
        };
        let mut new = old.clone();
        if let Shape::Wall(wall) = &mut new.shape {
            let [start, end] = [wall.start, wall.end].map(|at| tidy_point(at + offset));
            match [wall.start, wall.end].map(&mut is_on_a_line) {
                [true, true] => (wall.start, wall.end) = (start, end),
                [true, false] => move_wall_end(wall, true, start),
                [false, true] => move_wall_end(wall, false, end),
                [false, false] => continue,
            }
        } else if let Shape::Slab(Slab { outline, .. })
        | Shape::Roof(Roof { slab: Slab { outline, .. }, .. })
        | Shape::Column(Column { outline, .. }) = &mut new.shape
        {
            let touching: Vec<_> = outline.iter().copied().filter(|&at| is_on_a_line(at)).collect();
            if touching.len() < 2 {
                continue;
            }
            let is_shallow =
                outline.iter().all(|at| touching.iter().any(|other| other.distance(*at) <= PIER));
            outline
                .iter_mut()
                .filter(|at| is_shallow || touching.contains(at))
                .for_each(|at| *at = tidy_point(*at + offset));
        } else {
            continue;
        }
        // A script leaves slivers, which were never sound and must not stop the move.
        if require_sound(&old.shape).is_ok() {
            require_sound(&new.shape)
                .and_then(|()| require_openings_still_fit(&old.shape, &new.shape, &old.on))?;
        }
        if floors != own {
            // One that spans floors cannot move on only some of them.
            let Placement::Floors(_) = old.on else { continue };
            let mut rest = old.clone();
            restrict(&mut rest, own.difference(&floors));
            restrict(&mut new, floors);
            building.elements.add(rest);
        }
        *building.elements.get_mut(id).ok_or_else(gone)? = new;
    }
    Ok(())
}

/// What would stay behind if the wells among these objects moved: the other wells that touch them, and the
/// building's own walls, columns and fixtures that lie wholly against them.
pub fn left_behind(building: &Building, moving: &[Object]) -> Vec<Object> {
    let wells = building.wells.iter().filter(|(id, _)| moving.contains(&Object::Well(*id)));
    let cores: Vec<_> = wells.map(|(_, well)| (Region::of(&well.outside(CORE)), well.floors())).collect();
    if cores.is_empty() {
        return Vec::new();
    }
    let near = |object: Object| {
        let own = floors_of(building, object);
        cores.iter().filter(move |(_, floors)| !floors.intersection(&own).is_empty()).map(|(core, _)| core)
    };
    let wells = building.wells.iter().filter(|(id, well)| {
        let own = [Region::of(&well.outside(0.0))];
        near(Object::Well(*id))
            .any(|core| !polygon::intersection(&own, std::slice::from_ref(core)).is_empty())
    });
    let elements = building.elements.iter().filter(|(id, element)| {
        element.owner == Owner::Building
            && matches!(element.shape, Shape::Wall(_) | Shape::Column(_) | Shape::Fixture(_))
            && element
                .shape
                .footprint()
                .into_iter()
                .all(|at| near(Object::Element(*id)).any(|core| core.contains(at)))
    });
    let touching = wells.map(|(id, _)| Object::Well(id)).chain(elements.map(|(id, _)| Object::Element(id)));
    touching.filter(|object| !moving.contains(object)).collect()
}
