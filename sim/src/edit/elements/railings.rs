//! Guarding an edge, a hole, a stair or a ramp in one step.

use glam::DVec2;

use super::drawing::{add_element, require_sound};
use super::scope::{Scope, require_unlocked, split};
use crate::building::{
    Balustrade, Building, Contour, Curve, Element, ElementId, FloorSet, Object, Placement, Railing, Ramp,
    Shape, Stair, tidy_point,
};
use crate::edit::{Refusal, gone};
use crate::geometry::polygon;
use crate::units::Metres;

/// A wall or a well this many metres from an edge guards it already.
const NEAR: f64 = 0.3;
/// Shorter stretches get no railing.
const SHORTEST: Metres = Metres(0.35);
/// How finely an edge is searched for what stands on it.
const SEARCH_STEP: Metres = Metres(0.1);
const MOST_STEPS: f64 = 2000.0;

/// Gives a stair or a ramp its railing. On a slab or a roof, rails the hole or the outline nearest to a
/// point, but not where a wall, a well or a railing stands or where people step off a stair.
/// Returns what was changed or added.
pub fn add_railing(
    building: &mut Building,
    id: ElementId,
    near: DVec2,
    balustrade: Balustrade,
    scope: Scope,
) -> Result<Vec<Object>, Refusal> {
    let mut host = building.elements.get(id).ok_or_else(gone)?.clone();
    let Some(slab) = host.shape.slab() else {
        require_unlocked(building, &[Object::Element(id)])?;
        split(building, &[Object::Element(id)], scope);
        let (Shape::Stair(Stair { railing, .. }) | Shape::Ramp(Ramp { railing, .. })) =
            &mut building.elements.get_mut(id).ok_or_else(gone)?.shape
        else {
            return Err(Refusal::new("Railings go on the edges of slabs, on stairs and on ramps"));
        };
        *railing = Some(balustrade);
        return Ok(vec![Object::Element(id)]);
    };
    if let (Some(part), Placement::Floors(_)) = (scope.part_of(&host.on.floors()), &host.on) {
        host.on = Placement::Floors(part);
    }
    let near = building.frame(host.owner).to_local(near);
    let distance =
        |it: &Contour| it.sides().map(|side| side.nearest(near).distance(near)).fold(f64::MAX, f64::min);
    let contour = slab.contours().into_iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
    let guarded = guarded_areas(building, &host);
    let paths = open_stretches(&contour.ok_or_else(gone)?, |at| {
        guarded.iter().any(|area| polygon::contains(area, at))
    });
    if paths.is_empty() {
        return Err(Refusal::new("That edge has walls or railings all round already"));
    }
    let add = |path| {
        let shape = Shape::Railing(Railing { level: slab.top, ..Railing::along(path, balustrade) });
        let element =
            Element { owner: host.owner, layer: host.layer, ..Element::new(host.on.clone(), shape) };
        add_element(building, element).map(Object::Element)
    };
    paths.into_iter().map(add).collect()
}

/// The polygons, in the host's frame, within which an edge needs no railing.
fn guarded_areas(building: &Building, host: &Element) -> Vec<Vec<DVec2>> {
    let (floors, level) = (host.on.floors(), host.shape.levels().0);
    let meets = |others: &FloorSet| !others.intersection(&floors).is_empty();
    let band = |from, to, half: f64| {
        let line = Curve::straight(from, to);
        line.band(Metres(-1e-3), line.length() + Metres(1e-3), Metres(half))
    };
    let step_off = |end: DVec2, towards: DVec2, width: f64| {
        let reach = (towards - end).normalize_or(DVec2::X) * NEAR;
        band(end - reach, end + reach, width / 2.0)
    };
    let wells = building.wells.values().filter(|well| meets(&well.floors()) && host.owner.object().is_none());
    let mut areas: Vec<_> = wells.map(|well| well.outside(1e-3)).collect();
    for (_, element) in building.all_elements().filter(|(_, element)| element.owner == host.owner) {
        let own = element.on.floors();
        let is_beside = meets(&own) && element.shape.levels().0 == level;
        let climb = element
            .shape
            .climb()
            .filter(|_| meets(&own) || meets(&own.iter().map(|it| it.offset(1)).collect()));
        if let Some((line, width)) = climb {
            let ends = [[0, 1], [line.len() - 1, line.len() - 2]]
                .map(|ends| ends.map(|index| line[index].truncate()));
            areas.extend(
                ends.into_iter()
                    .skip(usize::from(!is_beside))
                    .map(|[end, next]| step_off(end, next, width.0)),
            );
        } else if let (Shape::Wall(wall), true) = (&element.shape, is_beside) {
            let half = wall.thickness / 2.0;
            areas.push(wall.centre_line().band(-half, wall.length() + half, half + Metres(NEAR)));
        } else if let (Shape::Railing(railing), true) = (&element.shape, is_beside) {
            areas.extend(railing.line().windows(2).map(|ends| band(ends[0], ends[1], NEAR / 3.0)));
        }
    }
    areas
}

/// The paths that are left of a closed contour without the stretches that are guarded.
fn open_stretches(contour: &Contour, is_guarded: impl Fn(DVec2) -> bool) -> Vec<Contour> {
    let mut paths: Vec<Contour> = Vec::new();
    for side in contour.sides() {
        for (from, to) in open_parts(side, &is_guarded) {
            let [start, end] = [from, to].map(|along| tidy_point(side.point_at(along)));
            if paths.last().is_none_or(|path| path.corners.last() != Some(&start)) {
                paths.push(Contour { corners: vec![start], ..Contour::default() });
            }
            if let Some(path) = paths.last_mut() {
                path.curves.set(path.corners.len() - 1, (side.turn * ((to - from) / side.length())).tidy());
                path.corners.push(end);
            }
        }
    }
    // The last path runs on into the first, round the corner where the search began.
    if paths.last().and_then(|last| last.corners.last()).is_some_and(|end| *end == paths[0].corners[0]) {
        let first = paths.remove(0);
        match paths.last_mut() {
            Some(last) => first.sides().for_each(|side| {
                last.curves.set(last.corners.len() - 1, side.turn);
                last.corners.push(side.end);
            }),
            None => paths.push(Contour {
                corners: first.corners[..first.corners.len() - 1].to_vec(),
                closed: true,
                ..first
            }),
        }
    }
    paths
}

/// The stretches of one side that are not guarded, as distances along it.
fn open_parts(side: Curve, is_guarded: impl Fn(DVec2) -> bool) -> Vec<(Metres, Metres)> {
    let (length, is_open) = (side.length(), |along| !is_guarded(side.point_at(along)));
    let steps = (length / SEARCH_STEP).ceil().clamp(1.0, MOST_STEPS);
    let station = |step: u32| length * ((f64::from(step) + 0.5) / steps);
    let change_between = |mut before: Metres, mut after: Metres| {
        for _ in 0..10 {
            let middle = (before + after) / 2.0;
            *(if is_open(middle) == is_open(before) { &mut before } else { &mut after }) = middle;
        }
        Metres((before.0 * 100.0).round() / 100.0)
    };
    let (mut parts, mut open_since) = (Vec::new(), is_open(station(0)).then_some(Metres::ZERO));
    for step in 1..steps as u32 {
        if is_open(station(step)) != open_since.is_some() {
            let at = change_between(station(step - 1), station(step));
            match open_since.take() {
                Some(from) => parts.push((from, at)),
                None => open_since = Some(at),
            }
        }
    }
    parts.extend(open_since.map(|from| (from, length)));
    parts.retain(|&(from, to)| to - from >= SHORTEST.min(length) && to > from);
    parts
}

/// Adds a straight stretch of railing. If one like it ends where it starts, that one is carried on.
pub fn add_railing_between(
    building: &mut Building,
    (from, to): (DVec2, DVec2),
    floors: &FloorSet,
    balustrade: Balustrade,
) -> Result<ElementId, Refusal> {
    let (from, to) = (tidy_point(from), tidy_point(to));
    let new = Element::new(
        Placement::Floors(floors.clone()),
        Shape::Railing(Railing { balustrade, ..Railing::new(vec![from, to]) }),
    );
    require_sound(&new.shape)?;
    let leads_here = |element: &Element| {
        (&element.on, element.owner, element.locked) == (&new.on, new.owner, false)
            && matches!(&element.shape, Shape::Railing(it) if !it.closed && it.balustrade == balustrade && it.path.last() == Some(&from))
    };
    let Some((id, _)) = building.elements.iter().find(|(_, element)| leads_here(element)) else {
        return add_element(building, new);
    };
    if let Shape::Railing(railing) = &mut building.elements.get_mut(id).ok_or_else(gone)?.shape {
        railing.closed = railing.path.len() > 2 && railing.path[0] == to;
        railing.path.extend((!railing.closed).then_some(to));
    }
    Ok(id)
}
