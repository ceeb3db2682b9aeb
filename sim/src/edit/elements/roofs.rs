//! Putting roofs on.

use super::drawing::add_element;
use crate::building::{
    Building, Contour, Element, ElementId, Face, Faces, FloorNumber, FloorSet, Layer, Level, Placement, Roof,
    RoofForm, Shape, Slab, Stock,
};
use crate::edit::Refusal;
use crate::geometry::polygon::{self, Region};
use crate::units::Metres;

/// High enough to guard the edge of a terrace.
const PARAPET: Metres = Metres(1.1);

/// Adds a roof over a floor. It rests on walls that reach the ceiling, and any ridge runs along its
/// longest side.
pub fn add_roof(
    building: &mut Building,
    outline: Contour,
    floor: FloorNumber,
    form: RoofForm,
) -> Result<ElementId, Refusal> {
    let mut roof = Roof { form, parapet: PARAPET, ..flat_roof(building, vec![outline], floor) };
    roof.fall_across_longest_side();
    if form != RoofForm::Flat {
        roof.slab.faces = Faces::all(Stock::Plaster).with(Face::Top, Stock::DarkMetal);
    }
    add_element(building, roof_element(floor, roof))
}

/// Whether a roof on this floor covers most of an outline.
pub fn is_roofed(building: &Building, outline: &Contour, floor: FloorNumber) -> bool {
    let here =
        building.all_elements().filter(|(_, it)| matches!(it.shape, Shape::Roof(_)) && it.on.includes(floor));
    let roofs: Vec<_> = here.map(|(_, roof)| Region::of(&roof.shape.footprint())).collect();
    let area = Region::of(&outline.points());
    polygon::difference(std::slice::from_ref(&area), &roofs).iter().map(Region::area).sum::<f64>()
        < area.area() / 2.0
}

/// `contours` are its outline and its holes.
pub(in crate::edit) fn flat_roof(building: &Building, contours: Vec<Contour>, floor: FloorNumber) -> Roof {
    let mut slab = Slab { top: Level::NEXT_FLOOR, ..Slab::new(Vec::new()) };
    slab.set_contours(contours);
    let datums = building.floors.datums(floor);
    if datums.next_floor > datums.ceiling {
        slab.thickness = (datums.next_floor - datums.ceiling).tidy();
    }
    Roof::new(slab)
}

pub(in crate::edit) fn roof_element(floor: FloorNumber, roof: Roof) -> Element {
    Element {
        layer: Layer::Exterior,
        ..Element::new(Placement::Floors(FloorSet::single(floor)), Shape::Roof(roof))
    }
}
