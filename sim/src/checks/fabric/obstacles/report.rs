//! Words the problem of an obstacle, and finds its fix.

use glam::{DAffine2, DVec2};

use super::{Blockage, ClearSpace, Purpose};
use crate::building::{Building, Object, Opening, Owner, Shape, WellId};
use crate::checks::fabric::openings::slide_clear;
use crate::checks::findings::{Findings, fix_element, fix_wall};
use crate::checks::problem::{Fix, Severity};
use crate::edit::elements::{footprint, move_shape};
use crate::geometry::polygon;
use crate::units::Metres;

pub(super) fn report(
    building: &Building,
    obstacle: Object,
    space: &ClearSpace,
    blockage: &Blockage,
    findings: &mut Findings,
) {
    let (floors, name) = (findings.floors(&blockage.floors), findings.name(space.object));
    let blocker = findings.name(obstacle);
    let blocked = |kind, subject: &str| {
        (kind, [space.object, obstacle], format!("{subject} is blocked by {blocker} on {floors}"))
    };
    let (kind, objects, message) = match (space.purpose, space.object) {
        (Purpose::Doorway(_), Object::Well(_) | Object::Element(_)) => {
            blocked("doorway-blocked", &format!("A door of {name}"))
        }
        (Purpose::Doorway(_), _) => blocked("doorway-blocked", &name),
        (Purpose::Window(_), _) => blocked("window-blocked", &name),
        (Purpose::Flight, _) => blocked("stair-blocked", &name),
        (Purpose::Car(_), _) => (
            "in-cars-way",
            [obstacle, space.object],
            format!("{blocker} is in the way of {name} on {floors}"),
        ),
        (Purpose::Well(_), _) => {
            ("inside-well", [obstacle, space.object], format!("{blocker} stands inside {name} on {floors}"))
        }
    };
    let is_imported = objects.iter().all(|object| findings.is_imported(*object));
    let problem = findings.add(
        kind,
        if is_imported { Severity::Note } else { Severity::Warning },
        objects.into(),
        message,
    );
    problem.floor = blockage.floors.first();
    problem.fix = match space.purpose {
        Purpose::Doorway(_) | Purpose::Window(_) => cut_through(building, obstacle, space, blockage)
            .or_else(|| move_opening(building, obstacle, space)),
        Purpose::Car(well) | Purpose::Well(well) => move_out(building, obstacle, well),
        Purpose::Flight => None,
    };
}

/// Repeats an opening in a wall that runs along its own.
fn cut_through(
    building: &Building,
    obstacle: Object,
    space: &ClearSpace,
    blockage: &Blockage,
) -> Option<Fix> {
    let Object::Element(id) = obstacle else { return None };
    let element = building.elements.get(id)?;
    let Shape::Wall(wall) = &element.shape else { return None };
    let frame = building.frame(element.owner);
    if !wall.centre_line().is_straight()
        || frame.turn(wall.direction()).perp_dot(space.frame.turn(DVec2::X)).abs() > 0.05
    {
        return None;
    }
    let (sill, height) = match space.object {
        Object::Opening(host, index) => {
            let Shape::Wall(host) = &building.elements.get(host)?.shape else { return None };
            host.openings.get(index).map(|it| (it.sill, it.height))?
        }
        _ => (Metres::ZERO, Metres(2.1)),
    };
    let (from, to) = blockage.stretch;
    let middle = frame.to_local(space.frame.to_world(DVec2::X * from.midpoint(to)));
    let at = Metres((middle - wall.start).dot(wall.direction())).tidy();
    let floors =
        Some(blockage.floors.clone()).filter(|floors| *floors != element.on.floors() || floors.len() > 1);
    let opening = Opening { sill, floors, ..Opening::new(at, Metres(to - from).tidy(), height) };
    fix_wall("Clear the opening", id, move |wall| wall.openings.push(opening.clone()))
}

/// Slides an opening along its wall, past what stands across it.
fn move_opening(building: &Building, obstacle: Object, space: &ClearSpace) -> Option<Fix> {
    let Object::Opening(id, index) = space.object else { return None };
    let corners = footprint(building, obstacle);
    let (low, high) = polygon::bounds(corners.into_iter().map(|corner| space.frame.to_local(corner)))?;
    let element = building.elements.get(id)?;
    let Shape::Wall(wall) = &element.shape else { return None };
    let at = wall.openings.get(index)?.at.0;
    let to = slide_clear(wall, &element.on, index, Some((at + low.x, at + high.x)))?;
    fix_wall("Clear the opening", id, move |wall| {
        wall.openings.get_mut(index).into_iter().for_each(|it| it.at = to)
    })
}

/// Moves a column, a prop or furniture out of a well by the shortest way. Where a wall should go is not plain.
fn move_out(building: &Building, obstacle: Object, well: WellId) -> Option<Fix> {
    let Object::Element(id) = obstacle else { return None };
    let (element, well) = (building.elements.get(id)?, building.wells.get(well)?);
    if !matches!(element.shape, Shape::Column(_) | Shape::Prop(_) | Shape::Furniture(_))
        || element.owner != Owner::Building
    {
        return None;
    }
    let local = element.shape.footprint().into_iter().map(|corner| well.frame().to_local(corner));
    let (low, high) = polygon::bounds(local)?;
    let half = well.size / 2.0 + well.wall_thickness.0;
    let ways = [
        DVec2::X * (half.x - low.x),
        DVec2::X * (-half.x - high.x),
        DVec2::Y * (half.y - low.y),
        DVec2::Y * (-half.y - high.y),
    ];
    let in_well = building.cars.values().filter(|car| building.wells.get(car.shaft) == Some(well));
    let doors: Vec<_> =
        in_well.flat_map(|car| car.doors()).map(|door| door.side).chain(well.stair_entry).collect();
    let clear_of_doors =
        ways.into_iter().filter(|way| doors.iter().all(|side| side.outward().dot(*way) <= 0.0));
    let shift = well.frame().turn(clear_of_doors.min_by(|a, b| a.length().total_cmp(&b.length()))?);
    let mut moved = element.shape.clone();
    move_shape(&mut moved, DAffine2::from_translation(shift));
    fix_element("Move it out of the way", id, move |element| element.shape = moved.clone())
}
