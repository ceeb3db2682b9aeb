//! Hanging a ceiling, with its lamps.

use glam::DVec2;

use super::drawing::add_element;
use crate::building::{
    Building, Contour, Element, Face, Faces, FloorSet, Furniture, FurnitureKind, Level, Object, Placement,
    Shape, Slab, Stock, tidy_point,
};
use crate::edit::Refusal;
use crate::geometry::polygon::{self, Region};
use crate::units::Metres;

const THICKNESS: Metres = Metres(0.03);
const LEAST_HEADROOM: Metres = Metres(2.1);
const LAMP_SPACING: f64 = 3.6;
/// Along each side. In a larger ceiling they are further apart.
const MOST_LAMPS: f64 = 16.0;

/// Adds a suspended ceiling this far below the slab above, and a grid of lamps under it, clear of the
/// wells. It returns the ceiling and then the lamps.
pub fn add_ceiling(
    building: &mut Building,
    outline: Contour,
    floors: &FloorSet,
    drop: Metres,
    lamp: Option<FurnitureKind>,
) -> Result<Vec<Object>, Refusal> {
    let drop = drop.max(THICKNESS * 2.0);
    if let Some(low) =
        floors.iter().find(|&floor| building.floors.datums(floor).ceiling - drop < LEAST_HEADROOM)
    {
        let floor = building.floors.label(low);
        return Err(Refusal::new(format!(
            "That would leave less than {} m of headroom on floor {floor}",
            LEAST_HEADROOM.0
        )));
    }
    let on = |shape| Element::new(Placement::Floors(floors.clone()), shape);
    let area = Region::of(&outline.points());
    let mut slab = Slab {
        top: Level::Ceiling((THICKNESS - drop).tidy()),
        thickness: THICKNESS,
        ..Slab::new(Vec::new())
    };
    slab.faces = Faces::all(Stock::Plaster).with(Face::Bottom, Stock::CeilingTile);
    slab.set_contours(vec![outline]);
    let mut added = vec![add_element(building, Element { name: "Ceiling".into(), ..on(Shape::Slab(slab)) })?];

    let wells = building.wells.values().filter(|well| !well.floors().intersection(floors).is_empty());
    let wells: Vec<_> = wells.map(|well| Region::of(&well.outside(0.0))).collect();
    for (kind, at) in lamp.into_iter().flat_map(|kind| grid(&area).map(move |at| (kind, at))) {
        let level = Some(Level::Ceiling((-drop - Metres(kind.size().z)).tidy()));
        let lamp = Furniture { level, ..Furniture::new(kind, at) };
        let is_clear =
            |&corner: &DVec2| area.contains(corner) && !wells.iter().any(|well| well.contains(corner));
        if lamp.footprint().iter().all(is_clear) {
            added.push(add_element(building, on(Shape::Furniture(lamp)))?);
        }
    }
    Ok(added.into_iter().map(Object::Element).collect())
}

/// The middles of equal cells of the box round an area.
fn grid(area: &Region) -> impl Iterator<Item = DVec2> {
    let (low, high) = polygon::bounds(area.corners()).unwrap_or_default();
    let counts = ((high - low) / LAMP_SPACING).round().clamp(DVec2::ONE, DVec2::splat(MOST_LAMPS));
    let cells = (0..counts.y as u8)
        .flat_map(move |y| (0..counts.x as u8).map(move |x| DVec2::new(x.into(), y.into())));
    cells.map(move |cell| tidy_point(low + (cell + 0.5) / counts * (high - low)))
}
