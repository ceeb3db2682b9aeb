//! Shafts and stairwells, and the cuts that they make.

use hoistway_sim::building::behaviour::{ShownWhole, WellVisibility};
use hoistway_sim::building::{Building, FloorNumber, FloorSet, Kept, Object, Well, WellId, WellKind};
use hoistway_sim::units::{FOOT, Metres};

use super::layout::{ScriptLayout, Target};
use super::listing::{Chapter, Section};
use super::words::{self, feet, point};
use super::writer::Writer;
use crate::legacy::vocabulary::{SHOWN_WHOLE, word_for};

/// Keeps a cut clear of a slab that lies exactly at the end of its well.
const CLEARANCE: Metres = Metres(0.0006);

pub(super) fn write(writer: &mut Writer, id: WellId, well: &Well) {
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
    if well.shown_whole && well.kind == WellKind::Shaft {
        writer.listing.add(Chapter::Extras, Section::Outside, format!("ShowFullShaft {number} = true"));
    }
    for line in visibility(well, number) {
        writer.listing.add(Chapter::Extras, Section::Outside, line);
    }
    for Kept(line) in &well.kept {
        writer.listing.add(Chapter::Extras, Section::Outside, line.replace("%well%", &number.to_string()));
    }
}

fn visibility(well: &Well, number: usize) -> Vec<String> {
    let WellVisibility { floors, all_at_once, interfloors, outside, stairs, .. } = &well.visibility;
    let list = |key: &str, floors: &FloorSet, ending: &str| {
        (!floors.is_empty()).then(|| format!("{key} {number} = {}{ending}", words::floor_list(floors)))
    };
    let lines = if well.kind == WellKind::Shaft {
        vec![
            list("ShaftShowFloors", floors, if *all_at_once { ", true" } else { "" }),
            list("ShaftShowInterfloors", interfloors, ""),
            list("ShaftShowOutside", outside, ""),
        ]
    } else {
        let whole = word_for(SHOWN_WHOLE, *stairs).filter(|_| *stairs != ShownWhole::Never);
        vec![
            list("StairsShowFloors", floors, ""),
            whole.map(|when| format!("ShowFullStairs {number} = {when}")),
        ]
    };
    lines.into_iter().flatten().collect()
}

/// Where a well's cut begins and ends, above the altitudes of its lowest and highest floors.
fn cut_heights(building: &Building, layout: &ScriptLayout, well: &Well) -> (Metres, Metres) {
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
