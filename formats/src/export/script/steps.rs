//! Stairs, escalators and walkways.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Conveyor, Face, Faces, Finish, Shape, Side, Stair, StairForm, Stock};
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::FOOT;

use super::fabric;
use super::layout::Target;
use super::listing::{Chapter, Command};
use super::tiling::Tiling;
use super::words::{feet, number, point, side, title};
use super::writer::Writer;

const ESCALATOR_TREAD: f64 = 0.35;
/// The simulator keeps two steps level at each end of an escalator.
const LEVEL_STEPS: f64 = 4.0;

pub(super) fn stair(writer: &mut Writer, piece: &Piece, stair: &Stair, variant: &Variant) {
    let (target, frame) = writer.layout.mesh(piece);
    // The simulator's own stairs are straight flights with no railing.
    let is_standard =
        matches!(stair.form, StairForm::Straight | StairForm::Switchback) && stair.railing.is_none();
    let (Target::Stairwell(well), true) =
        (target, is_standard && is_square(frame.turn(stair.end - stair.start)))
    else {
        return fabric::write(writer, piece, variant);
    };
    let (name, places) =
        (title(&piece.element.name, "Stair"), writer.layout.of_variant(piece, variant, target));
    let (bottom, top) = variant.heights();
    let ((riser, tread), line) = (stair.step(top - bottom), stair.walking_line());
    let flights: Vec<_> = line.windows(2).filter(|ends| ends[1].z > ends[0].z).collect();
    let (width, risers) =
        (stair.width.0 / flights.len() as f64, usize::from(stair.riser_count(top - bottom)) / flights.len());
    let (textures, tiling) = finishes(writer, &stair.faces);
    for (flight, place) in flights.iter().flat_map(|flight| places.iter().map(move |place| (flight, place))) {
        let [foot, head] = [flight[0], flight[1]].map(|at: DVec3| frame.to_world(at.truncate()));
        let height = number((bottom + (top - bottom) * flight[0].z).0 / FOOT + place.height_offset);
        let shape = format!(
            "{}, {}, {}, {}, {risers}, {height}",
            point(foot.midpoint(head)),
            feet(width),
            feet(riser.0),
            feet(tread.0)
        );
        let text = format!(
            "AddStairs {well}, {name}, {textures}, {}, {shape}, {}",
            side(Side::facing(foot - head)),
            tiling.repeats
        );
        writer.listing.add_to_each(Chapter::Stairs, &place.sections, resetting_orientation(text, &tiling));
    }
    if stair.form == StairForm::Switchback {
        // The half landing is all that lies beyond the flights.
        let forward = frame.turn(stair.end - stair.start).normalize_or(DVec2::X);
        let edge = (frame.to_world(stair.start).dot(forward) + stair.flight_run().0) / FOOT;
        let mut landing = fabric::still_facets(piece, variant, frame);
        landing.retain(|facet| {
            let beyond = facet.corners.iter().map(|at| at.truncate().dot(forward) - edge);
            beyond.clone().all(|beyond| beyond > -0.01) && { beyond }.any(|beyond| beyond > 0.1)
        });
        let draw_commands = writer.draw_commands(&landing);
        writer.draw(Chapter::Stairs, "HalfLanding", &draw_commands, &places);
    }
}

pub(super) fn conveyor(writer: &mut Writer, piece: &Piece, conveyor: &Conveyor, variant: &Variant) {
    let (element, (bottom, top)) = (&piece.element, variant.heights());
    let [start, end] = [conveyor.start, conveyor.end].map(|at| piece.frame.to_world(at));
    let is_walkway = matches!(element.shape, Shape::Walkway(_));
    if !is_square(end - start)
        || (is_walkway && top != bottom)
        || element.owner.travels()
        || writer.building.floors.is_empty()
    {
        writer
            .notes
            .warn_about(piece.object, "stands still, because a script cannot run one there or at that angle");
        return fabric::write(writer, piece, variant);
    }
    let (name, places) = (
        title(&element.name, element.shape.label()),
        writer.layout.of_variant(piece, variant, Target::Level),
    );
    let steps = (start.distance(end) / ESCALATOR_TREAD).round().clamp(LEVEL_STEPS + 1.0, 1000.0);
    let (textures, tiling) = finishes(writer, &conveyor.faces);
    let run = if conveyor.speed.0 == 0.0 { 0.0 } else { conveyor.speed.0.signum() };
    let sound = writer.sound(Some(piece.object), &conveyor.sound);
    let (motion, tread) = (
        format!("{name}, {run}, {}, {sound}", feet(conveyor.speed.0.abs())),
        feet(start.distance(end) / steps),
    );
    let lie = format!(
        "{}, {}, {}",
        side(Side::facing(start - end)),
        point(start.midpoint(end)),
        feet(conveyor.width.0)
    );
    for place in &places {
        let rest = format!(
            "{tread}, {steps}, {}, {}",
            number(bottom.0 / FOOT + place.height_offset),
            tiling.repeats
        );
        let text = match textures.split_once(", ") {
            Some((_, belt)) if is_walkway => format!("AddMovingWalkway {motion}, {belt}, {lie}, {rest}"),
            _ => format!(
                "AddEscalator {motion}, {textures}, {lie}, {}, {rest}",
                feet((top - bottom).0 / (steps - LEVEL_STEPS))
            ),
        };
        writer.listing.add_to_each(Chapter::Stairs, &place.sections, resetting_orientation(text, &tiling));
    }
    if element.source.is_none() {
        let mut sides = fabric::still_facets(piece, variant, piece.frame);
        let is_balustrade = |look| {
            [Face::Left, Face::Right]
                .iter()
                .any(|face| conveyor.faces.get(*face).is_some_and(|finish| finish.look() == look))
        };
        sides.retain(|facet| matches!(facet.face, Face::Left | Face::Right) && is_balustrade(facet.look));
        let draw_commands = writer.draw_commands(&sides);
        writer.draw(Chapter::Stairs, "Balustrade", &draw_commands, &places);
    }
}

fn is_square(run: DVec2) -> bool {
    run.abs().min_element() < 1e-3
}

/// The textures of the risers and the treads.
fn finishes(writer: &mut Writer, faces: &Faces) -> (String, Tiling) {
    let tread = faces.get(Face::Top).unwrap_or(Finish::Stock(Stock::Concrete));
    let riser = faces.get(Face::Reveal).unwrap_or(tread);
    let riser_texture = match riser {
        Finish::Stock(stock) if riser == tread => writer.textures.shaded(stock),
        _ => writer.textures.look(riser.look()),
    };
    (
        format!("{riser_texture}, {}", writer.textures.look(tread.look())),
        Tiling::of_finish(writer.building, riser),
    )
}

/// Steps leave the wall orientation changed.
fn resetting_orientation(text: String, tiling: &Tiling) -> Command {
    Command::autosized(text + "\nWallOrientation = center", tiling.autosize)
}
