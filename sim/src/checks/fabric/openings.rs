//! Doors, windows and holes that overlap, or that do not fit their wall.

use crate::building::{
    Building, Element, ElementId, Filling, FloorSet, Object, Opening, Placement, Shape, Wall,
};
use crate::checks::findings::{Findings, fix_wall};
use crate::checks::problem::{Fix, Problem, Severity};
use crate::geometry::polygon;
use crate::units::Metres;

/// Less than this is rounding, in metres.
const SLACK: f64 = 0.001;
/// The wall that a fix leaves between an opening and its neighbour, in metres.
const PIER: f64 = 0.1;
/// A fix does not make a door lower than this, in metres.
const LOWEST_DOOR: f64 = 1.8;

pub(super) fn check(building: &Building, findings: &mut Findings) {
    for (id, element) in building.all_elements() {
        let element = element.as_ref();
        let Shape::Wall(wall) = &element.shape else { continue };
        // A script's cuts overshoot its walls, and each other, as a matter of course.
        if element.is_imported() {
            continue;
        }
        for index in 0..wall.openings.len() {
            past_the_end(building, id, element, wall, index, findings);
            too_tall(building, id, element, wall, index, findings);
        }
        for (earlier, index) in wall.overlapping_openings(&element.on) {
            let other = match wall.openings[earlier].filling {
                Filling::Nothing => "an opening",
                Filling::Door(_) => "a door",
                Filling::Window => "a window",
            };
            let problem =
                flaw(building, findings, "openings-overlap", (id, index), &format!("overlaps {other}"));
            problem.objects.push(opening_object(building, id, earlier));
            problem.floor = wall.openings[index]
                .floors_in(&element.on)
                .intersection(&wall.openings[earlier].floors_in(&element.on))
                .first();
            problem.fix = slide("Move it to a free place", id, element, wall, index)
                .filter(|_| building.contains(Object::Opening(id, index)));
        }
    }
}

/// The opening, or the copy of a component that it is in, since a component's parts have no ids.
pub(super) fn opening_object(building: &Building, id: ElementId, index: usize) -> Object {
    Some(Object::Opening(id, index)).filter(|it| building.contains(*it)).unwrap_or(Object::Element(id))
}

fn flaw<'a>(
    building: &Building,
    findings: &'a mut Findings,
    kind: &str,
    (id, index): (ElementId, usize),
    predicate: &str,
) -> &'a mut Problem {
    let culprit = opening_object(building, id, index);
    let whose = if culprit == Object::Element(id) { "has a door or window that " } else { "" };
    findings.flaw(kind, Severity::Warning, culprit, &format!("{whose}{predicate}"))
}

/// The place is found again when the fix is made, since an earlier step may have taken it.
fn slide(label: &'static str, id: ElementId, element: &Element, wall: &Wall, index: usize) -> Option<Fix> {
    slide_clear(wall, &element.on, index, None)?;
    let on = element.on.clone();
    fix_wall(label, id, move |wall| {
        if let Some(at) = slide_clear(wall, &on, index, None) {
            wall.openings[index].at = at;
        }
    })
}

/// The nearest place in its wall where an opening clears the others, and this stretch of the wall.
pub(super) fn slide_clear(
    wall: &Wall,
    on: &Placement,
    index: usize,
    stretch: Option<(f64, f64)>,
) -> Option<Metres> {
    let opening = wall.openings.get(index)?;
    let others = wall
        .openings
        .iter()
        .enumerate()
        .filter(|(other, it)| *other != index && opening.is_level_with(it, on));
    let taken = others.map(|(_, it)| it.ends()).map(|(from, to)| (from.0, to.0)).chain(stretch);
    let free = polygon::remainder((0.0, wall.length().0), taken.map(|(from, to)| (from - PIER, to + PIER)));
    let (at, half) = (opening.at.0, opening.width.0 / 2.0);
    let places = free.into_iter().filter(|(from, to)| to - from >= 2.0 * half);
    let places = places.map(|(from, to)| at.max(from + half).min(to - half));
    places.min_by(|a, b| (a - at).abs().total_cmp(&(b - at).abs())).map(|at| Metres(at).tidy())
}

fn past_the_end(
    building: &Building,
    id: ElementId,
    element: &Element,
    wall: &Wall,
    index: usize,
    findings: &mut Findings,
) {
    if wall.is_overrun_by(&wall.openings[index]) {
        flaw(building, findings, "opening-outside", (id, index), "runs past the end of the wall").fix =
            slide("Move it into the wall", id, element, wall, index)
                .filter(|_| building.contains(Object::Opening(id, index)));
    }
}

fn too_tall(
    building: &Building,
    id: ElementId,
    element: &Element,
    wall: &Wall,
    index: usize,
    findings: &mut Findings,
) {
    let opening = &wall.openings[index];
    let share = (opening.at.0 / wall.length().0.max(SLACK)).clamp(0.0, 1.0);
    let (sill, head) = (opening.sill.0, (opening.sill + opening.height).0);
    let (mut floors, mut room) = (FloorSet::default(), (sill, head));
    for floor in opening.floors_in(&element.on).iter() {
        let (foot, top) = building.heights_above(element, floor);
        let (foot, top) = ((foot + wall.bottom_rise * share).0, (top + wall.top_rise * share).0);
        let leaves_wall = match opening.filling {
            // A gap for the wall's whole height is drawn as a hole that is taller.
            Filling::Nothing => sill >= top || head <= foot,
            _ => head > top + SLACK || sill < foot - SLACK,
        };
        if leaves_wall {
            floors.insert(floor);
            room = (room.0.max(foot), room.1.min(top));
        }
    }
    if floors.is_empty() {
        return;
    }
    let edge = if room.1 < head { "above the top" } else { "below the bottom" };
    let predicate = format!("reaches {edge} of the wall on {}", findings.floors(&floors));
    let problem = flaw(building, findings, "opening-too-tall", (id, index), &predicate);
    problem.floor = floors.first();
    let least = if matches!(opening.filling, Filling::Door(_)) { LOWEST_DOOR } else { 0.3 };
    if room.1 - room.0 >= least && building.contains(Object::Opening(id, index)) {
        let trim = move |it: &mut Opening| {
            (it.sill, it.height) = (Metres(room.0).tidy(), Metres(room.1 - room.0).tidy())
        };
        problem.fix = fix_wall("Trim it to the wall", id, move |wall| {
            wall.openings.get_mut(index).into_iter().for_each(trim)
        });
    }
}
