//! The standard quantities of each kind of product.

use glam::DVec2;
use hoistway_sim::building::{Wall, rectangle};
use hoistway_sim::geometry::Variant;
use hoistway_sim::geometry::polygon::{self, Region};

use super::definitions::Quantities;
use super::definitions::Quantity::{Area, Length, Volume};

/// Along its centre line, whatever its ends meet.
pub(super) fn wall(wall: &Wall, variant: &Variant) -> Quantities {
    let ((bottom, top), length, width) = (variant.heights(), wall.length().0, wall.thickness.0);
    let corners = [
        (0.0, bottom.0),
        (length, (bottom + wall.bottom_rise).0),
        (length, (top + wall.top_rise).0),
        (0.0, top.0),
    ];
    let side = Region::of(&corners.map(DVec2::from));
    let holes = variant.openings().filter_map(|(index, floor)| {
        let opening = wall.openings.get(index)?;
        let corner = DVec2::new((opening.at - opening.width / 2.0).0, (floor + opening.sill).0);
        Some(Region::of(&rectangle(corner, corner + DVec2::new(opening.width.0, opening.height.0))))
    });
    let (gross, holes) = (side.area(), holes.collect::<Vec<_>>());
    let net = if holes.is_empty() { gross } else { area(&polygon::difference(&[side], &holes)) };
    let quantities = vec![
        Length("Length", length),
        Length("Width", width),
        Length("Height", (top - bottom).0.abs()),
        Area("GrossSideArea", gross),
        Area("NetSideArea", net),
        Volume("GrossVolume", gross * width),
        Volume("NetVolume", net * width),
    ];
    Quantities("Qto_WallBaseQuantities", quantities)
}

/// `net` is what its holes and the wells leave of its outline.
pub(super) fn slab(outline: &[DVec2], net: &[Region], thickness: f64) -> Quantities {
    let quantities = vec![
        Length("Width", thickness),
        Length("Perimeter", perimeter(outline)),
        Area("GrossArea", polygon::area(outline)),
        Area("NetArea", area(net)),
        Volume("GrossVolume", polygon::area(outline) * thickness),
        Volume("NetVolume", area(net) * thickness),
    ];
    Quantities("Qto_SlabBaseQuantities", quantities)
}

pub(super) fn column(outline: &[DVec2], height: f64) -> Quantities {
    let section = polygon::area(outline);
    let quantities = vec![
        Length("Length", height),
        Area("CrossSectionArea", section),
        Area("OuterSurfaceArea", perimeter(outline) * height),
        Volume("GrossVolume", section * height),
    ];
    Quantities("Qto_ColumnBaseQuantities", quantities)
}

pub(super) fn space(outline: &[DVec2], height: f64) -> Quantities {
    let quantities = vec![
        Length("Height", height),
        Length("GrossPerimeter", perimeter(outline)),
        Area("GrossFloorArea", polygon::area(outline)),
        Volume("GrossVolume", polygon::area(outline) * height),
    ];
    Quantities("Qto_SpaceBaseQuantities", quantities)
}

fn area(regions: &[Region]) -> f64 {
    regions.iter().map(Region::area).sum()
}

fn perimeter(outline: &[DVec2]) -> f64 {
    polygon::edges(outline).map(|(from, to)| from.distance(to)).sum()
}
