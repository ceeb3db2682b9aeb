//! Cuts the rectangular holes of a slab that is written whole.

use glam::DVec2;
use hoistway_sim::building::{FloorSet, Slab};
use hoistway_sim::geometry::polygon;
use hoistway_sim::units::FOOT;

use super::layout::Copies;
use super::listing::Chapter;
use super::writer::Writer;

/// How far above and below a face its cuts reach, in feet.
const OVERSHOOT: f64 = 0.01;

/// The low and high corners, in feet.
type Rectangle = (DVec2, DVec2);

/// A level face that has been written with holes. One cut goes through every such face at its height.
pub(super) struct HoledFace {
    floors: FloorSet,
    /// Feet above the floors' altitude.
    height: f64,
    outline: Rectangle,
    holes: Vec<Rectangle>,
}

impl HoledFace {
    fn would_cut(&self, other: &Self) -> bool {
        let is_wanted = |(low, high): &Rectangle| {
            let (low, high) = (low.max(other.outline.0), high.min(other.outline.1));
            let holds = |(from, to): &Rectangle| from.cmple(low).all() && to.cmpge(high).all();
            low.cmpge(high).any() || other.holes.iter().any(holds)
        };
        (self.height - other.height).abs() < 2.0 * OVERSHOOT
            && !self.floors.intersection(&other.floors).is_empty()
            && !self.holes.iter().all(is_wanted)
    }
}

fn bounds(outline: &[DVec2]) -> Option<Rectangle> {
    let in_feet = |metres: DVec2| (metres / FOOT * 1000.0).round() / 1000.0;
    polygon::bounds(outline.iter().copied()).map(|(low, high)| (in_feet(low), in_feet(high)))
}

/// The corners of an outline that is a rectangle square to the axes.
fn rectangle(outline: &[DVec2]) -> Option<Rectangle> {
    let (low, high) = polygon::bounds(outline.iter().copied())?;
    bounds(outline).filter(|_| (polygon::area(outline) - (high - low).element_product()).abs() < 1e-4)
}

/// Writes the cuts through faces at these heights in feet, and says whether that could be done.
pub(super) fn write(writer: &mut Writer, slab: &Slab, heights: &[f64], places: &[Copies]) -> bool {
    let holes = slab.holes.iter().map(|hole| rectangle(hole)).collect::<Option<Vec<_>>>();
    let Some((outline, holes)) = bounds(&slab.outline).zip(holes) else { return false };
    let faces = places.iter().flat_map(|place| {
        heights.iter().map(|height| HoledFace {
            floors: place.floors.clone(),
            height: height + place.above_altitude(),
            outline,
            holes: holes.clone(),
        })
    });
    let faces: Vec<_> = faces.collect();
    let clashes =
        |face: &HoledFace| writer.holed_faces.iter().any(|it| it.would_cut(face) || face.would_cut(it));
    if faces.iter().any(clashes) {
        return false;
    }
    for (place, face) in places.iter().flat_map(|place| heights.iter().map(move |_| place)).zip(&faces) {
        for (low, high) in &holes {
            let (from, to) =
                (place.point(*low, face.height - OVERSHOOT), place.point(*high, face.height + OVERSHOOT));
            writer.listing.add_to_each(
                Chapter::SlabHoles,
                &place.sections,
                format!("CutAll {from}, {to}, false, true"),
            );
        }
    }
    writer.holed_faces.extend(faces);
    true
}
