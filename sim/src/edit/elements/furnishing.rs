//! Standing furniture against walls and on tables.

use glam::DVec2;

use crate::building::{Building, ElementId, Furniture, Mount, Object, Owner, Shape, tidy_point};
use crate::geometry::polygon::{edges, nearest_on_segment};
use crate::geometry::{Outline, OutlineKind};
use crate::units::Degrees;

/// A piece backs onto a wall that is this far behind it or nearer, in metres.
const BACK_REACH: f64 = 0.3;
/// It then slides into a corner that is this near, in metres.
const SIDE_REACH: f64 = 0.12;
/// A shorter face is the end of a wall or the side of a doorway, in metres.
const SHORTEST_FACE: f64 = 0.33;

/// One side of a wall, with the room on its right.
type WallFace = (DVec2, DVec2);

/// Fits a piece of furniture to what a plan shows round it. A bed or a basin turns its back to the nearest
/// wall and moves up against it, and a table lamp stands on the table under it. Anything else is left alone.
pub fn fit_furniture<'a>(building: &mut Building, id: ElementId, plan: impl Iterator<Item = &'a Outline>) {
    let element = building.elements.get_mut(id).filter(|element| element.owner == Owner::Building);
    let Some(Shape::Furniture(piece)) = element.map(|element| &mut element.shape) else { return };
    let others = plan.filter(|outline| outline.object != Object::Element(id));
    if piece.kind.backs_onto_walls() {
        let walls = others.filter(|it| matches!(it.kind, OutlineKind::Wall | OutlineKind::Glazing));
        let faces = walls.flat_map(|wall| &wall.regions).flat_map(|region| edges(&region.outline));
        let faces: Vec<_> = faces.filter(|(from, to)| from.distance(*to) >= SHORTEST_FACE).collect();
        back_onto(piece, &faces);
    } else if piece.kind.mount() == Mount::OnTop {
        let under = others.filter(|it| it.kind == OutlineKind::Furniture);
        let under = under.filter(|it| it.regions.iter().any(|region| region.contains(piece.at)));
        let tops = under.filter_map(|it| match &it.element.as_ref()?.shape {
            shape @ Shape::Furniture(table) if table.obstacle().is_some() => {
                table.kind.table_height().map(|height| table.level().raised(height)).or(shape.levels().1)
            }
            _ => None,
        });
        piece.level = tops.last();
    }
}

fn outward((from, to): WallFace) -> DVec2 {
    (from - to).normalize_or_zero().perp()
}

fn back_onto(piece: &mut Furniture, faces: &[WallFace]) {
    let (half, front) = (piece.size().truncate() / 2.0, piece.frame().turn(DVec2::NEG_Y));
    let distance = |&(from, to): &WallFace| nearest_on_segment(from, to, piece.at).distance(piece.at);
    // In a corner, the wall that it already has its back to wins.
    let cost =
        |face: &WallFace| distance(face) - if outward(*face).dot(front) > 0.9 { BACK_REACH } else { 0.0 };
    let is_near = |face: &&WallFace| {
        let out = (piece.at - face.0).dot(outward(**face));
        // A point inside a wall is a little behind the nearer of its faces.
        out > -0.11 && distance(face) <= (half.y + BACK_REACH).min(out.abs() + half.x)
    };
    let Some(&face) = faces.iter().filter(is_near).min_by(|one, other| cost(one).total_cmp(&cost(other)))
    else {
        return;
    };
    let out = outward(face);
    piece.rotation = Degrees::of(out.perp()).tidy();
    piece.at += out * (half.y - (piece.at - face.0).dot(out));

    let beside = faces.iter().filter(|side| outward(**side).dot(out).abs() < 0.02).filter_map(|&side| {
        let [from, to] = [side.0, side.1].map(|end| (end - piece.at).dot(out));
        let gap = (piece.at - side.0).dot(outward(side)) - half.x;
        let is_level = from.min(to) < half.y - 0.01 && from.max(to) > 0.01 - half.y;
        (is_level && (-half.x..SIDE_REACH).contains(&gap)).then(|| (gap, outward(side)))
    });
    let slide = beside.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(gap, way)| way * -gap);
    piece.at = tidy_point(piece.at + slide.unwrap_or_default());
}

/// Drags the sides that these signs of X and Y name to a point, and keeps the others where they are.
pub(super) fn resize(piece: &mut Furniture, sides: DVec2, to: DVec2) {
    let (frame, old) = (piece.frame(), piece.size());
    let dragged = old.truncate() / 2.0 + frame.to_local(to) * sides;
    let (least, most) = Furniture::SIDES.into_inner();
    let size =
        DVec2::select(sides.cmpeq(DVec2::ZERO), old.truncate(), dragged.map(|it| it.clamp(least, most)));
    piece.at = tidy_point(frame.to_world((size - old.truncate()) / 2.0 * sides));
    piece.size = Some(tidy_point(size).extend(old.z)).filter(|&size| size != piece.kind.size());
}
