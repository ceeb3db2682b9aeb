//! Models and placed buildings.

use glam::{DVec2, Mat4, Vec3};
use hoistway_sim::building::{AssetPath, Placed};
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::{Degrees, FOOT, Metres};

use super::kept;
use super::layout::Target;
use super::listing::{Chapter, Section};
use super::model_files::{Collision, LONGEST_SIDE, prop_submeshes};
use super::words::{feet, is_argument, number, point_in_space, title};
use super::writer::Writer;
use crate::models;
use crate::pictures::locate;

/// Where a model's origin is, in its owner's frame.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub at: DVec2,
    pub height: Metres,
    pub rotation: Degrees,
}

/// The arguments of `AddModel` that are the same wherever it is.
struct ModelCommand {
    /// Lines that come before it.
    settings: String,
    /// The name, the file and whether it is centred.
    what: String,
    tilt: DVec2,
    /// The drawing distance, the scale and the physics.
    how: String,
}

pub(super) fn model(writer: &mut Writer, piece: &Piece, placed: &Placed, variant: &Variant) {
    let name = title(&piece.element.name, "Model");
    let pose = Pose { at: placed.at, height: variant.heights().0, rotation: placed.rotation };
    let installed =
        if let AssetPath::Legacy(path) = &placed.file { path.strip_prefix("data/") } else { None };
    let (what, tilt) = match installed.filter(|file| is_named(file, ".mesh")) {
        Some(file) => (format!("{name}, {file}, {}", placed.centred), placed.tilt),
        None => match converted(writer, piece, placed) {
            Ok(file) => (format!("{name}, {file}, false"), DVec2::ZERO),
            Err(cause) => {
                return writer.notes.warn_about(piece.object, format!("the prop is left out: {cause}"));
            }
        },
    };
    let physics =
        [placed.physics.bounce, placed.physics.friction, placed.physics.mass].map(number).join(", ");
    let distance = feet(placed.draw_distance.unwrap_or_default().0);
    let command = ModelCommand {
        settings: placed.key.map_or(String::new(), |key| format!("SetKey {}\n", key.0)),
        what,
        tilt,
        how: format!("{distance}, {}, {}, {physics}", number(placed.scale), placed.physics.enabled),
    };
    place(writer, (piece, variant), pose, &command);
}

/// The Ogre mesh that is made from a model in a user's file, with its tilt.
fn converted(writer: &mut Writer, piece: &Piece, placed: &Placed) -> Result<String, String> {
    let files = writer.models.as_mut().ok_or("Skyscraper reads only Ogre models")?;
    let description = format!("{:?}", (&placed.file, placed.centred, placed.tilt));
    if let Some(file) = files.file_of(&description) {
        return Ok(file);
    }
    let model = locate(writer.building, &placed.file).and_then(|path| models::load(&path, LONGEST_SIDE));
    let model = model.map_err(|cause| cause.message)?;
    writer.notes.extend(model.warnings.iter().map(|warning| warning.clone().about(piece.object)));
    if model.duration() > 0.0 {
        writer.notes.warn_about(piece.object, "the prop stands still, as its animation begins");
    }
    let [x, y] = placed.tilt.as_vec2().to_array().map(f32::to_radians);
    let centring = if placed.centred { model.centring() } else { Vec3::ZERO };
    let motion = Mat4::from_rotation_y(y) * Mat4::from_rotation_x(x) * Mat4::from_translation(centring);
    let name = placed.file.file_name();
    let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let file = files.add(description, name, &prop_submeshes(&model, motion), Collision::WalkedThrough);
    file.ok_or_else(|| "the model has no faces".into())
}

/// Places a model that this export made.
pub(super) fn place_made_model(
    writer: &mut Writer,
    copies: (&Piece, &Variant),
    name: &str,
    file: &str,
    pose: Pose,
) {
    let (what, how) = (format!("{name}, {file}, false"), "0, 1, false, 0, 0, 0".to_owned());
    place(writer, copies, pose, &ModelCommand { settings: String::new(), what, tilt: DVec2::ZERO, how });
}

fn place(writer: &mut Writer, (piece, variant): (&Piece, &Variant), pose: Pose, model: &ModelCommand) {
    let (target, frame) = match writer.layout.mesh(piece) {
        // A floor's models are hidden with it, so those of the outside belong to none.
        (Target::External, _) => (Target::Site("external"), piece.frame),
        mesh => mesh,
    };
    let turns = [model.tilt.x, -(pose.rotation + frame.rotation).0, -model.tilt.y].map(number).join(", ");
    let keyword = match target {
        Target::Shaft(shaft) => format!("AddShaftModel {shaft}, "),
        Target::Stairwell(well) => format!("AddStairsModel {well}, "),
        _ => "AddModel ".to_owned(),
    };
    for place in writer.layout.of_variant(piece, variant, target) {
        let position =
            place.point(frame.to_world(pose.at) / FOOT, pose.height.0 / FOOT + place.above_parent());
        let ModelCommand { settings, what, how, .. } = model;
        let command = format!("{settings}{keyword}{what}, {position}, {turns}, {how}");
        writer.listing.add_to_each(
            Chapter::Fixtures,
            &place.sections,
            kept::before(command, &piece.element.kept),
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
