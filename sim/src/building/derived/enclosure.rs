//! A well's walls, floor and lid, and a stairwell's flights, landings and doors.

use super::{at, half_extent, owned, plain_wall, side_wall};
use crate::building::{
    Contour, Door, Element, Face, Faces, Filling, FloorSet, Level, Opening, Owner, Placement, Shape, Side,
    Slab, Stack, Stair, StairForm, Stock, Wall, Well, WellId, WellKind, rectangle, tidy_point,
};
use crate::units::Metres;

/// Keeps a well's floor from flickering against a slab at the same height.
const CLEARANCE: Metres = Metres(0.02);

pub(super) fn parts(id: WellId, well: &Well, floors: &Stack) -> Vec<Element> {
    let mut parts = Vec::new();
    let mut add = |name: &str, on: FloorSet, shape: Shape| {
        if !on.is_empty() {
            parts.push(owned(Owner::Well(id), name, Placement::Floors(on), shape));
        }
    };
    let entry = well.stair_entry.filter(|_| well.kind == WellKind::Stairwell);
    if well.enclosed {
        enclose(well, entry, floors, &mut add);
    }
    if let Some(side) = entry {
        fit_stairs(well, side, &mut add);
    }
    parts
}

fn enclose(well: &Well, entry: Option<Side>, floors: &Stack, add: &mut impl FnMut(&str, FloorSet, Shape)) {
    let (lowest, highest) = (FloorSet::single(well.bottom), FloorSet::single(well.top));
    let base = well.base_level();
    // A head or foot would lie in the plane of a slab's face.
    let upright = [Face::Left, Face::Right, Face::Start, Face::End, Face::Reveal];
    let faces = upright.into_iter().fold(Faces::default(), |faces, face| faces.with(face, well.finish));
    for &side in Side::ALL {
        let mut wall = wall_on(well, side, faces.clone());
        let name = format!("{side} wall");
        if floors.datums(well.bottom).height(base) < -CLEARANCE {
            let below = Wall { bottom: base, top: Level::FLOOR, ..wall.clone() };
            add(&format!("{name} of the pit"), lowest.clone(), Shape::Wall(below));
        }
        if entry == Some(side) {
            let door = Door { finish: Stock::Steel.into(), opens_right: true, ..Door::default() };
            let doorway = Opening::new((wall.length() / 2.0).tidy(), Metres(1.0), Metres(2.1));
            wall.openings.push(Opening { filling: Filling::Door(door), ..doorway });
        }
        let typical = Wall { top: Level::NEXT_FLOOR, ..wall.clone() };
        add(&name, FloorSet::range(well.bottom, well.top.offset(-1)), Shape::Wall(typical));
        add(&name, highest.clone(), Shape::Wall(Wall { top: well.head, ..wall }));
    }
    let Contour { corners, curves, .. } = well.contour(well.wall_thickness);
    let plate = |top| {
        Shape::Slab(Slab {
            top,
            thickness: Well::LID,
            faces: Faces::all(well.finish),
            curves: curves.clone(),
            ..Slab::new(corners.clone())
        })
    };
    add("Floor", lowest, plate(base.raised(-CLEARANCE)));
    let lid = well.head.raised(Well::LID);
    add("Lid", highest.clone(), plate(lid));
    if let Some(height) = well.machine_room {
        for &side in Side::ALL {
            let wall = wall_on(well, side, faces.clone());
            let wall = Wall { bottom: lid, top: lid.raised(height), ..wall };
            add(&format!("{side} wall of the machine room"), highest.clone(), Shape::Wall(wall));
        }
        add("Roof of the machine room", highest, plate(lid.raised(height + Well::LID)));
    }
}

fn wall_on(well: &Well, side: Side, faces: Faces) -> Wall {
    let (thickness, centre_line) = (well.wall_thickness.0, well.contour(well.wall_thickness / 2.0));
    let mut lines =
        Well::SIDES.into_iter().zip(centre_line.sides()).filter(|_| !centre_line.curves.0.is_empty());
    let Some((_, line)) = lines.find(|(own, _)| *own == side) else {
        return side_wall(well.size, side, thickness, faces);
    };
    // A flat side of a round shaft covers the corners.
    let run_on = side.along() * if line.is_straight() { thickness / 2.0 } else { 0.0 };
    Wall { curve: line.turn, ..plain_wall(line.start - run_on, line.end + run_on, thickness, faces) }
}

fn fit_stairs(well: &Well, entry: Side, add: &mut impl FnMut(&str, FloorSet, Shape)) {
    let (outward, along) = (entry.outward(), entry.along());
    let (half_depth, half_width) = (half_extent(well.size, outward), half_extent(well.size, along));
    let landing_depth = half_width.min(1.3).min(half_depth * 0.6);
    let (door, foot) = (outward * half_depth, tidy_point(outward * (half_depth - landing_depth)));

    let stair = Stair::new(foot, tidy_point(-door), Metres(half_width * 2.0));
    let climbed = FloorSet::range(well.bottom, well.top.offset(-1));
    add(
        "Stair",
        climbed,
        Shape::Stair(Stair { form: StairForm::Switchback, mirrored: well.stair_mirrored, ..stair }),
    );

    let landing = Slab::new(rectangle(door - along * half_width, foot + along * half_width));
    let reached = FloorSet::range(well.bottom.offset(1), well.top);
    add("Landing", reached, Shape::Slab(Slab { thickness: Metres(0.2), ..landing }));

    // On the top floor nothing climbs from one half, which would be an open drop.
    if well.top > well.bottom {
        let open_half = if well.stair_mirrored { -along } else { along };
        let guard = plain_wall(foot, foot + open_half * half_width, 0.05, Faces::all(Stock::Steel));
        add("Guard", FloorSet::single(well.top), Shape::Wall(Wall { top: at(1.1), ..guard }));
    }
}
