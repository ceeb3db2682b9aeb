//! Where each person of a building is when an evacuation begins.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec2;

use super::exits::Exit;
use super::layout::Layout;
use super::placing::endless_scatter;
use super::site::{Site, SiteFloor};
use crate::building::{Building, FloorNumber, Object, Shape};
use crate::geometry::polygon;

/// Where one person stands.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub floor: FloorNumber,
    pub at: DVec2,
    /// Their room, unless they belong to the floor at large.
    pub room: Option<Object>,
    /// The exit or stair that their room names.
    pub exit: Option<Arc<str>>,
}

/// So many points spread evenly over what `is_inside` a box. Fewer if that is a tiny part of it.
fn spread(count: usize, (low, high): (DVec2, DVec2), is_inside: impl Fn(DVec2) -> bool) -> Vec<DVec2> {
    endless_scatter(low, high).take(2_000 + 50 * count).filter(|&at| is_inside(at)).take(count).collect()
}

impl Site {
    /// Everyone, by floor. Rooms and floors that repeat get the same points, so their paths are found once.
    pub(super) fn starts(&self, building: &Building, exits: &[Exit]) -> Vec<Start> {
        let rooms: Vec<_> =
            building.all_elements().filter(|(_, it)| matches!(it.shape, Shape::Room(_))).collect();
        let (mut starts, mut known) = (Vec::new(), HashMap::<_, Vec<DVec2>>::new());
        for ((floor, storey), (_, people)) in self.floors().zip(building.populations()) {
            let layout = storey.layout.as_deref();
            let mut place =
                |part: Option<usize>, count: usize, room, exit: &str, find: &dyn Fn() -> Vec<DVec2>| {
                    let key = (layout.map(std::ptr::from_ref), storey.served.clone(), part, count);
                    let found = known.entry(key).or_insert_with(find);
                    let desks: Vec<_> =
                        storey.desks.iter().map(|&desk| self.position(desk).truncate()).collect();
                    let points = if found.is_empty() { &desks } else { &*found };
                    let exit: Option<Arc<str>> = (!exit.trim().is_empty()).then(|| exit.into());
                    let start = |&at| Start { floor, at, room, exit: exit.clone() };
                    starts.extend(points.iter().cycle().take(count).map(start));
                };
            // Keys and bedrooms give fractions, which are carried to the next room.
            let (mut in_rooms, mut placed) = (0.0, 0);
            for (index, (id, element)) in rooms.iter().enumerate().filter(|(_, it)| it.1.on.includes(floor)) {
                let Shape::Room(room) = &element.shape else { continue };
                in_rooms += building.room_population(room);
                let count = (in_rooms.round() as usize).min(people as usize) - placed;
                placed += count;
                place(Some(index), count, Some(Object::Element(*id)), &room.exit, &|| {
                    let frame = building.frame(element.owner);
                    in_room(
                        layout,
                        &room.outline.iter().map(|&at| frame.to_world(at)).collect::<Vec<_>>(),
                        count,
                    )
                });
            }
            let count = people as usize - placed;
            let doors: Vec<_> =
                exits.iter().filter(|exit| exit.floor == floor && exit.width.is_some()).collect();
            place(None, count, None, "", &|| {
                layout.map_or_else(Vec::new, |layout| at_large(storey, layout, !doors.is_empty(), count))
            });
        }
        starts
    }
}

fn in_room(layout: Option<&Layout>, outline: &[DVec2], count: usize) -> Vec<DVec2> {
    let bounds = polygon::bounds(outline.iter().copied()).unwrap_or_default();
    let inside = |at| polygon::contains(outline, at);
    let Some(layout) = layout else { return spread(count, bounds, inside) };
    // A room drawn to its walls' middles takes in slivers beyond them, and a cupboard may have no door.
    let mut tally = vec![0; layout.regions.len()];
    spread(60, bounds, inside)
        .into_iter()
        .filter_map(|at| layout.region_at(at))
        .for_each(|it| tally[it] += 1);
    let most = tally.iter().copied().max().unwrap_or(0);
    if most == 0 {
        return spread(count, bounds, inside);
    }
    spread(count, bounds, |at| inside(at) && layout.region_at(at).is_some_and(|it| tally[it] * 5 >= most))
}

/// Over the parts of a floor that its stairs, cars or exits serve, but not on stairs or outdoors.
fn at_large(storey: &SiteFloor, layout: &Layout, has_exit_doors: bool, count: usize) -> Vec<DVec2> {
    let doors = layout.doors.iter().filter(|door| door.outward.is_some() && has_exit_doors);
    let mut served = storey.served.clone();
    served.extend(doors.clone().filter_map(|door| layout.region_at(door.at)));
    let area = |region: &usize| layout.regions[*region].region.area();
    let largest = (0..layout.regions.len()).max_by(|a, b| area(a).total_cmp(&area(b)));
    // If only a stair's landing is served, the people are on the rest of the floor, and cut off.
    if served.iter().map(area).sum::<f64>() < largest.iter().map(area).sum::<f64>() / 20.0 {
        served = largest.into_iter().collect();
    }
    let corners = served.iter().flat_map(|&it| [layout.regions[it].low, layout.regions[it].high]);
    let bounds = polygon::bounds(corners).unwrap_or_default();
    let on_floor = |at| {
        layout.region_at(at).is_some_and(|region| served.contains(&region))
            && !layout.stairwells.iter().any(|it| polygon::contains(it, at))
    };
    let zones = layout.zones();
    let outside = doors.filter(|door| !matches!(door.wall, Object::Well(_)));
    let outdoors: Vec<_> = outside.filter_map(|door| zones.zone_at(door.at + door.outward? * 0.15)).collect();
    let is_indoors = |at| zones.zone_at(at).is_some_and(|zone| !outdoors.contains(&zone));
    let indoors = spread(count, bounds, |at| is_indoors(at) && on_floor(at));
    // A kiosk on an open floor is indoors too, but has no room for everyone.
    let room: f64 =
        (0..).zip(&zones.zones).filter(|(it, _)| !outdoors.contains(it)).map(|(_, it)| it.area.0).sum();
    if indoors.len() * 2 >= count && room * 4.0 >= count as f64 {
        indoors
    } else {
        spread(count, bounds, on_floor)
    }
}
