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
use super::{furniture, openings, slab_holes, wells};

/// A detail that takes more faces than this is written as a model.
const MOST_DETAIL_FACES: usize = 24;
/// An overlap of less than this, in metres, comes from rounding.
const SLIVER: f64 = 2e-4;

pub(super) fn write(writer: &mut Writer, piece: &Piece, variant: &Variant) {
    let ((target, frame), element) = (writer.layout.mesh(piece), &piece.element);
    let (name, places) =
        (title(&element.name, element.shape.label()), writer.layout.of_variant(piece, variant, target));
    let detail = detail(writer, piece, variant, frame, target);
    furniture::write_detail(writer, piece, variant, &detail);
    let is_detail = |surface: &Surface| detail.iter().any(|known| std::ptr::eq(*known, surface));
    let mut facets = facets_of(piece, still_surfaces(variant).filter(|surface| !is_detail(surface)), frame);
    let in_well = matches!(target, Target::Shaft(_) | Target::Stairwell(_));
    let early = match &element.shape {
        Shape::Slab(slab) | Shape::Roof(Roof { slab, form: RoofForm::Flat, parapet: Metres(0.0), .. })
            if is_cut_alike(writer, piece, slab, variant, &places) =>
        {
            whole_slab(writer, slab, &mut facets, &places)
        }
        Shape::Wall(wall) if variant.openings().next().is_some() => {
            let wholes = can_be_cut(wall, frame, target).then(|| whole_sides(&mut facets));
            let corners = wholes.iter().flatten().flat_map(|facet| facet.corners.iter().copied());
            let to_cut = Some(facets::bounds(corners)).filter(|(low, high)| low.x <= high.x);
            openings::write(writer, piece, wall, variant, &places, to_cut);
            wholes.map(|wholes| (if in_well { Chapter::WellWalls } else { Chapter::Walls }, wholes))
        }
        _ => None,
    };
    if let Some((chapter, wholes)) = early {
        let draw_commands = writer.draw_commands(&wholes);
        writer.draw(chapter, &name, &draw_commands, &places);
    }
    let draw_commands = writer.draw_commands(&facets);
    writer.draw(Chapter::Fabric, &name, &draw_commands, &places);
}

/// Takes a slab's facets, and gives them as they are before its holes and the wells cut them.
fn whole_slab(
    writer: &mut Writer,
    slab: &Slab,
    facets: &mut Vec<Facet>,
    places: &[Copies],
) -> Option<(Chapter, Vec<Facet>)> {
    let faces = [Face::Top, Face::Bottom];
    let whole = |face: &Face| Some(facets.iter().find(|facet| facet.face == *face)?.over(&slab.outline));
    let mut wholes: Vec<_> = faces.iter().filter_map(whole).filter(|it| it.corners.len() > 2).collect();
    let heights: Vec<_> = wholes.iter().map(|facet| facet.corners[0].z).collect();
    if wholes.is_empty() || !(slab.holes.is_empty() || slab_holes::write(writer, slab, &heights, places)) {
        return None;
    }
    wholes.extend(facets.drain(..).filter(|facet| !faces.contains(&facet.face)));
    Some((if slab.holes.is_empty() { Chapter::Slabs } else { Chapter::HoledSlabs }, wholes))
}

/// Takes the facets of a wall's two sides, and gives each side as it is before its openings are cut.
fn whole_sides(facets: &mut Vec<Facet>) -> Vec<Facet> {
    let faces = [Face::Left, Face::Right];
    let whole = |face: &Face| Facet::whole(facets.iter().filter(|facet| facet.face == *face));
    let wholes = faces.iter().filter_map(whole).collect();
    facets.retain(|facet| !faces.contains(&facet.face));
    wholes
}

/// The surfaces of a drawn railing or stair, or the trim of a slanted or curved curtain wall, if they
/// would take many lines. Walls and slabs themselves stay commands, so that they can be edited.
fn detail<'a>(
    writer: &Writer,
    piece: &Piece,
    variant: &'a Variant,
    frame: Frame,
    target: Target,
) -> Vec<&'a Surface> {
    let surfaces: Vec<_> = match &piece.element.shape {
        _ if writer.models.is_none() || piece.element.source.is_some() => return Vec::new(),
        Shape::Railing(_) | Shape::Stair(_) | Shape::Ramp(_) => still_surfaces(variant).collect(),
        Shape::Wall(wall) if wall.mullions.is_some() => {
            let is_side = |surface: &Surface| {
                matches!(surface.face, Face::Left | Face::Right) && finish_of(piece, surface).is_some()
            };
            still_surfaces(variant).filter(|surface| !is_side(surface)).collect()
        }
        _ => return Vec::new(),
    };
    let facets = facets_of(piece, surfaces.iter().copied(), frame);
    // The six faces of a square box take one line, and a model of the outside takes one for each floor.
    let slanted = facets.iter().filter(|facet| facet.square_facing().is_none()).count();
    let lines = match piece.element.shape {
        Shape::Railing(_) => slanted.max(facets.len() / 6),
        // A plain flight has a slanted face for each step, and is better left as faces.
        Shape::Stair(_) => slanted / 4,
        _ => slanted,
    };
    let copies = if target == Target::External { variant.floors.len() } else { 0 };
    if lines > MOST_DETAIL_FACES.max(copies) { surfaces } else { Vec::new() }
}

/// Every facet but those of door leaves.
pub(super) fn still_facets(piece: &Piece, variant: &Variant, frame: Frame) -> Vec<Facet> {
    facets_of(piece, still_surfaces(variant), frame)
}

fn still_surfaces(variant: &Variant) -> impl Iterator<Item = &Surface> {
    variant.mesh.surfaces.iter().filter(|surface| surface.motion.is_none())
}

fn facets_of<'a>(piece: &Piece, surfaces: impl Iterator<Item = &'a Surface>, frame: Frame) -> Vec<Facet> {
    surfaces.flat_map(|surface| facets::of(surface, frame, finish_of(piece, surface))).collect()
}

fn finish_of(piece: &Piece, surface: &Surface) -> Option<Finish> {
    piece.element.shape.faces()?.get(surface.face).filter(|finish| finish.look() == surface.look)
}

fn can_be_cut(wall: &Wall, frame: Frame, target: Target) -> bool {
    let is_square = frame.turn(wall.end - wall.start).abs().min_element() < 1e-4;
    is_square
        && wall.centre_line().is_straight()
        && wall.bottom_rise == Metres::ZERO
        && wall.top_rise == Metres::ZERO
        && !matches!(target, Target::Car | Target::Site(_))
}

/// Whether it is level and convex, something cuts it, and the script's wells take from it just what ours do.
fn is_cut_alike(writer: &Writer, piece: &Piece, slab: &Slab, variant: &Variant, places: &[Copies]) -> bool {
    let (low, high) = polygon::bounds(slab.outline.iter().copied()).unwrap_or_default();
    let in_floor =
        |place: &Copies| matches!(place.target, Target::Level | Target::Interfloor | Target::External);
    if !(facets::is_convex(&slab.outline)
        && slab.slope == DVec2::ZERO
        && piece.element.owner == Owner::Building
        && piece.component().is_none()
        && places.iter().all(in_floor))
    {
        return false;
    }
    let (building, (bottom, top)) = (writer.building, variant.heights());
    let mut is_cut = !slab.holes.is_empty();
    let is_alike = building.wells.iter().all(|(id, well)| {
        let (from, to) = polygon::bounds(well.footprint()).unwrap_or_default();
        let overlaps = (from + SLIVER).cmplt(high).all() && (to - SLIVER).cmpgt(low).all();
        // A script cuts only rectangles.
        if overlaps && !well.round.is_empty() {
            return false;
        }
        let (base, head) = well.extent(&building.floors);
        let mut agrees = |place: &Copies, floor, level: Metres| {
            let height = building.floors.elevation(floor) + Metres(place.height_offset * FOOT) + level;
            let wanted = base.0 + 1e-4 < height.0 && height.0 < head.0 - 1e-4 && !slab.uncut_by.contains(&id);
            is_cut |= wanted;
            wanted == wells::cuts(writer, well, place.target, floor, height)
        };
        let levels = [(Face::Top, top), (Face::Bottom, bottom)]
            .into_iter()
            .filter(|(face, _)| slab.faces.get(*face).is_some());
        !overlaps || { levels }.all(|(_, level)| {
            places.iter().all(|place| place.floors.iter().all(|floor| agrees(place, floor, level)))
        })
    });
    is_alike && is_cut
}
