//! Models and placed buildings.

use hoistway_sim::building::Placed;
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::FOOT;

use super::kept;
use super::layout::Target;
use super::listing::{Chapter, Section};
use super::words::{feet, is_argument, number, point_in_space, title};
use super::writer::Writer;

pub(super) fn model(writer: &mut Writer, piece: &Piece, placed: &Placed, variant: &Variant) {
    let file = placed.file.as_str().strip_prefix("data/").filter(|file| is_named(file, ".mesh"));
    let Some(file) = file else {
        return writer
            .notes
            .warn_about(piece.object, "the prop is left out, because Skyscraper reads only Ogre models");
    };
    let ((target, frame), element) = (writer.layout.mesh(piece), &piece.element);
    let at = frame.to_world(placed.at);
    let turns = [placed.tilt.x, -(placed.rotation + frame.rotation).0, -placed.tilt.y].map(number).join(", ");
    let (centred, distance) = (placed.centred, feet(placed.draw_distance.unwrap_or_default().0));
    let amounts =
        [placed.physics.bounce, placed.physics.friction, placed.physics.mass].map(number).join(", ");
    let physics = format!("{}, {amounts}", placed.physics.enabled);
    let key = placed.key.map_or(String::new(), |key| format!("SetKey {}\n", key.0));
    for place in writer.layout.of_variant(piece, variant, target) {
        let command = match target {
            Target::Shaft(shaft) => format!("AddShaftModel {shaft}, "),
            Target::Stairwell(well) => format!("AddStairsModel {well}, "),
            _ => "AddModel ".to_owned(),
        };
        let position = format!(
            "{}, {}, {}",
            feet(at.x),
            number(variant.heights().0.0 / FOOT + place.above_parent()),
            feet(at.y)
        );
        let command = format!(
            "{command}{}, {file}, {centred}, {position}, {turns}, {distance}, {}, {physics}",
            title(&element.name, "Model"),
            number(placed.scale)
        );
        writer.listing.add_to_each(
            Chapter::Fixtures,
            &place.sections,
            kept::before(format!("{key}{command}"), &element.kept),
        );
    }
}

pub(super) fn reference(writer: &mut Writer, piece: &Piece, placed: &Placed, variant: &Variant) {
    let path = placed.file.as_str();
    let file = path
        .strip_prefix("buildings/")
        .or_else(|| path.rsplit('/').next())
        .filter(|file| is_named(file, ".bld"));
    let Some(file) = file else {
        return writer
            .notes
            .warn_about(piece.object, "the placed building is left out, because it is not a script");
    };
    let (at, turn) = (piece.frame.to_world(placed.at), number(-(placed.rotation + piece.frame.rotation).0));
    let bounds: String =
        placed.bounds.iter().flatten().map(|corner| format!(", {}", point_in_space(*corner))).collect();
    for place in writer.layout.of_variant(piece, variant, Target::Site("buildings")) {
        let height = number(variant.heights().0.0 / FOOT + place.height_offset);
        writer.listing.add(
            Chapter::Extras,
            Section::Buildings,
            format!("Load {file}, {}, {height}, {}, {turn}{bounds}", feet(at.x), feet(at.y)),
        );
    }
}

fn is_named(file: &str, extension: &str) -> bool {
    file.to_lowercase().ends_with(extension) && is_argument(file)
}
