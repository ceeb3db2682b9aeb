//! Slabs, walls, columns and free faces.
//!
//! Where the simulator's own cuts give the right result, a slab or wall is written whole and then
//! cut. Anything else is written as the pieces that are left of it.

use glam::DVec2;
use hoistway_sim::building::{Face, Finish, Frame, Owner, Roof, RoofForm, Shape, Slab, Wall};
use hoistway_sim::geometry::{Piece, Surface, Variant, polygon};
use hoistway_sim::units::{FOOT, Metres};

use super::facets::{self, Facet};
use super::layout::{Copies, Target};
use super::listing::Chapter;
use super::words::title;
use super::writer::Writer;
use super::{openings, wells};

pub(super) fn write(writer: &mut Writer, piece: &Piece, variant: &Variant) {
    let ((target, frame), element) = (writer.layout.mesh(piece), &piece.element);
    let (name, places) =
        (title(&element.name, element.shape.label()), writer.layout.of_variant(piece, variant, target));
    let mut facets = still_facets(piece, variant, frame);
    let in_well = matches!(target, Target::Shaft(_) | Target::Stairwell(_));
    let early = match &element.shape {
        Shape::Slab(slab) | Shape::Roof(Roof { slab, form: RoofForm::Flat, parapet: Metres(0.0), .. })
            if wells_cut_it_alike(writer, piece, slab, variant, &places) =>
        {
            Some((Chapter::Slabs, [Face::Top, Face::Bottom]))
        }
        Shape::Wall(wall) if variant.openings().next().is_some() => {
            let is_cut = can_be_cut(wall, frame, target) && !facets.is_empty();
            openings::write(writer, piece, wall, variant, &places, is_cut);
            is_cut.then_some((
                if in_well { Chapter::WellWalls } else { Chapter::Walls },
                [Face::Left, Face::Right],
            ))
        }
        _ => None,
    };
    if let Some((chapter, faces)) = early {
        let mut wholes: Vec<_> = faces
            .iter()
            .filter_map(|face| Facet::whole(facets.iter().filter(|facet| facet.face == *face)))
            .collect();
        facets.retain(|facet| !faces.contains(&facet.face));
        if chapter == Chapter::Slabs {
            wholes.append(&mut facets);
        }
        let draw_commands = writer.draw_commands(&wholes);
        writer.draw(chapter, &name, &draw_commands, &places);
    }
    let draw_commands = writer.draw_commands(&facets);
    writer.draw(
        if target == Target::Car { Chapter::Elevators } else { Chapter::Fabric },
        &name,
        &draw_commands,
        &places,
    );
}

/// Every facet but those of door leaves.
pub(super) fn still_facets(piece: &Piece, variant: &Variant, frame: Frame) -> Vec<Facet> {
    let finish = |surface: &Surface| -> Option<Finish> {
        let faces = piece.element.shape.faces()?;
        faces.get(surface.face).filter(|finish| finish.look() == surface.look)
    };
    let still = variant.mesh.surfaces.iter().filter(|surface| surface.motion.is_none());
    still.flat_map(|surface| facets::of(surface, frame, finish(surface))).collect()
}

fn can_be_cut(wall: &Wall, frame: Frame, target: Target) -> bool {
    let is_square = frame.turn(wall.end - wall.start).abs().min_element() < 1e-4;
    is_square
        && wall.centre_line().is_straight()
        && wall.bottom_rise == Metres::ZERO
        && wall.top_rise == Metres::ZERO
        && !matches!(target, Target::Car | Target::Site(_))
}

/// Whether it is a plain rectangle, from which the script's wells take just what ours do.
fn wells_cut_it_alike(
    writer: &Writer,
    piece: &Piece,
    slab: &Slab,
    variant: &Variant,
    places: &[Copies],
) -> bool {
    let (low, high) = polygon::bounds(slab.outline.iter().copied()).unwrap_or_default();
    let is_rectangle = (polygon::area(&slab.outline) - (high - low).element_product()).abs() < 1e-4;
    let in_floor =
        |place: &Copies| matches!(place.target, Target::Level | Target::Interfloor | Target::External);
    if !(is_rectangle
        && slab.holes.is_empty()
        && slab.slope == DVec2::ZERO
        && piece.element.owner == Owner::Building
        && piece.component().is_none()
        && places.iter().all(in_floor))
    {
        return false;
    }
    let (building, (bottom, top)) = (writer.building, variant.heights());
    building.wells.iter().all(|(id, well)| {
        let (from, to) = polygon::bounds(well.footprint()).unwrap_or_default();
        let overlaps = (from + 1e-6).cmplt(high).all() && (to - 1e-6).cmpgt(low).all();
        // A script cuts only rectangles.
        if overlaps && !well.round.is_empty() {
            return false;
        }
        let (base, head) = well.extent(&building.floors);
        let agrees = |place: &Copies, floor, level: Metres| {
            let height = building.floors.elevation(floor) + Metres(place.height_offset * FOOT) + level;
            let wanted = base.0 + 1e-4 < height.0 && height.0 < head.0 - 1e-4 && !slab.uncut_by.contains(&id);
            wanted == wells::cuts(writer, well, place.target, floor, height)
        };
        let levels = [(Face::Top, top), (Face::Bottom, bottom)]
            .into_iter()
            .filter(|(face, _)| slab.faces.get(*face).is_some());
        !overlaps || { levels }.all(|(_, level)| {
            places.iter().all(|place| place.floors.iter().all(|floor| agrees(place, floor, level)))
        })
    })
}
