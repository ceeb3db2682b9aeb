//! Shafts and stairwells, and the cuts that they make.

use hoistway_sim::building::{Building, FloorNumber, Kept, Object, Well, WellId, WellKind};
use hoistway_sim::geometry::Piece;
use hoistway_sim::units::{FOOT, Metres};

use super::layout::{ScriptLayout, Target};
use super::listing::{Chapter, Section};
use super::visibility;
use super::words::{self, feet, point};
use super::writer::Writer;
use crate::legacy::WELL_OVERSHOOT;

/// Keeps a cut clear of a slab that lies exactly at the end of its well.
const CLEARANCE: Metres = Metres(0.0006);
const NOISE: Metres = Metres(2e-5);

pub(super) fn write(writer: &mut Writer, id: WellId, well: &Well, pieces: &[&Piece]) {
    let (create, cut) = if well.kind == WellKind::Shaft {
        ("AddShaft", "ShaftCut")
    } else {
        ("CreateStairwell", "CutStairwell")
    };
    let (number, half) = (writer.layout.well(id), well.frame().turn(well.size / 2.0).abs());
    let (from, to) = cut_heights(writer.building, &writer.layout, well);
    let lines = [
        format!("# {}", words::phrase(&writer.building.name_of(Object::Well(id)))),
        format!("{create} {number}, {}, {}, {}", point(well.centre), well.bottom, well.top),
        format!("{cut} {number}, {}, {}, {}, {}", point(-half), point(half), feet(from.0), feet(to.0)),
    ];
    writer.listing.add(Chapter::Wells, Section::Outside, lines.join("\n"));
    for line in visibility::of_well(writer, id, well, pieces) {
        writer.listing.add(Chapter::Extras, Section::Outside, line);
    }
    for Kept(line) in &well.kept {
        writer.listing.add(Chapter::Kept, Section::Outside, line.replace("%well%", &number.to_string()));
    }
}

/// The round heights that an imported well's script gave its cut, unless an edit has changed them.
fn scripted_heights(building: &Building, layout: &ScriptLayout, well: &Well) -> Option<(Metres, Metres)> {
    let ((base, head), overshoot) = (well.extent(&building.floors), Metres(WELL_OVERSHOOT));
    let round = |height: Metres| {
        let rounded = Metres((height.0 / FOOT * 1000.0).round() / 1000.0 * FOOT);
        Some(rounded).filter(|rounded| well.source.is_some() && (*rounded - height).abs() < NOISE)
    };
    round(base + overshoot - layout.altitude(well.bottom))
        .zip(round(head - overshoot - layout.altitude(well.top)))
}

/// Where a well's cut begins and ends, above the altitudes of its lowest and highest floors.
fn cut_heights(building: &Building, layout: &ScriptLayout, well: &Well) -> (Metres, Metres) {
    if let Some(heights) = scripted_heights(building, layout, well) {
        return heights;
    }
    let (base, head) = well.extent(&building.floors);
    // An import lengthens a cut by less than a step of this grid, so it does not grow with each round trip.
    const STEP: f64 = 0.0025 * FOOT;
    const OFFSET: f64 = 0.0012 * FOOT;
    let inwards =
        |height: Metres| Metres(((height + CLEARANCE).0 / STEP - OFFSET / STEP).ceil() * STEP + OFFSET);
    (inwards(base - layout.altitude(well.bottom)), -inwards(layout.altitude(well.top) - head))
}

/// Whether the simulator's cut for a well takes in a level face that a floor's section drew at this height.
pub(super) fn cuts(writer: &Writer, well: &Well, target: Target, floor: FloorNumber, height: Metres) -> bool {
    let (layout, (from, to)) = (&writer.layout, cut_heights(writer.building, &writer.layout, well));
    // A script's own cut takes in a face that lies just at its end.
    let slack =
        scripted_heights(writer.building, layout, well).map_or(Metres::ZERO, |_| CLEARANCE / 2.0 + NOISE);
    let (from, to) = (from - slack, to + slack);
    if target == Target::External {
        return (layout.altitude(well.bottom) + from..=layout.altitude(well.top) + to).contains(&height);
    }
    let storey = layout.interfloor(floor) + writer.building.floors.datums(floor).ceiling + Metres(FOOT);
    let (low, high) = match floor {
        _ if floor == well.bottom => (from, storey),
        _ if floor == well.top => (Metres::ZERO, to),
        _ => (Metres::ZERO, storey),
    };
    // A face that lies just at the altitude may be rounded to either side of it.
    let reach = low.min(high) + CLEARANCE / 2.0..=low.max(high) - CLEARANCE / 2.0;
    (well.bottom..=well.top).contains(&floor) && reach.contains(&(height - layout.altitude(floor)))
}
