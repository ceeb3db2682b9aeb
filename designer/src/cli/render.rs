//! `hoistway render`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{ValueEnum, ValueHint};
use egui_system_font_provider::SystemFontProvider;
use glam::DVec3;
use hoistway::editor::Editor;
use hoistway::panels::{plan::PlanPanel, section::SectionPanel};
use hoistway::viewport::{
    Camera, Cutaway, Effects, FrameRequest, Hour, LARGEST_PICTURE, OffscreenRenderer, StandardView,
    ViewScene, picture_format, save_picture,
};
use hoistway_sim::building::{Building, FloorNumber, Pattern, Side};
use hoistway_sim::geometry::Scene;
use hoistway_sim::traffic::{Instant, Scenario, Simulation};
use hoistway_sim::units::{Degrees, Metres, Seconds};
use hoistway_sim::walker::Doors;

use super::input::Input;
use super::output::{self, WrongUsage};
use super::progress;

const EXAMPLES: &str = "\
Examples:
  hoistway render tower.ron tower.png
  hoistway render tower.ron lobby.png --floor 0 --time 300
  hoistway render tower.ron cars.png --show x-ray --time 300 --size 1080x1920
  hoistway render Simple.bld door.png --eye 0,-18,1.5 --look-at 0,0,1.5
  hoistway render tower.ron plan.png --view plan --floor 3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The picture to write: .png or .jpg
    #[arg(value_hint = ValueHint::FilePath, value_parser = picture_path)]
    out: PathBuf,
    /// Which of the designer's views to draw
    #[arg(long, value_enum, default_value = "3d")]
    view: View,
    /// The floor of a plan, or the floor to cut the 3D view away at
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    floor: Option<i32>,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// Show the people and cars this many seconds into the morning peak [default: at rest]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| within(text, 0.0, 86_400.0))]
    time: Option<f64>,
    /// Make that a time in the building's evacuation
    #[arg(long, requires = "time")]
    evacuation: bool,
    /// Where the camera stands, in metres [default: far enough to see it all]
    #[arg(long, help_heading = "3D", value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    eye: Option<DVec3>,
    /// What the camera looks at [default: the middle of the building]
    #[arg(long, help_heading = "3D", value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    look_at: Option<DVec3>,
    /// The vertical field of view
    #[arg(long, help_heading = "3D", value_name = "DEGREES", default_value = "40")]
    #[arg(value_parser = |text: &str| within(text, 1.0, 150.0))]
    fov: f64,
    /// See through the building
    #[arg(long, help_heading = "3D", value_enum, conflicts_with_all = ["floor", "cut_y"])]
    show: Option<Show>,
    /// Take away all that is in front of this Y, in metres
    #[arg(long, help_heading = "3D", value_name = "Y", allow_hyphen_values = true, conflicts_with = "floor")]
    #[arg(value_parser = |text: &str| within(text, -FARTHEST, FARTHEST))]
    cut_y: Option<f64>,
    /// The time of day, which sets the sun and the sky
    #[arg(long, help_heading = "3D", value_name = "HH:MM", default_value_t)]
    hour: Hour,
    /// Leave out shadows, lamps, reflections, edge lines, shaded corners and smoothing
    #[arg(long, help_heading = "3D")]
    no_effects: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum View {
    #[value(name = "3d")]
    Model,
    Plan,
    Section,
}

#[derive(Clone, Copy, ValueEnum)]
enum Show {
    XRay,
    Wireframe,
}

const FARTHEST: f64 = 100_000.0;

fn within(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from {least} to {most}"))
}

fn point(text: &str) -> Result<DVec3, String> {
    let parts: Vec<f64> =
        text.split(',').map(|part| within(part, -FARTHEST, FARTHEST)).collect::<Result<_, _>>()?;
    <[f64; 3]>::try_from(parts)
        .map(DVec3::from)
        .map_err(|_| "expected three numbers, such as 0,-20,1.6".into())
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LARGEST_PICTURE).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("expected a width and height from 1 to {LARGEST_PICTURE}, such as 1280x720"))
}

fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| picture_format(path).is_some())
        .ok_or("the name must end in .png or .jpg")
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    if arguments.eye.is_some() && arguments.eye == arguments.look_at {
        bail!(WrongUsage("--eye and --look-at are the same point".into()));
    }
    let building = arguments.input.building()?;
    arguments.input.check_output(&building, &arguments.out, "png")?;
    building.validate_for_output()?;
    let (floor, floors) = (arguments.floor.map(FloorNumber), &building.floors);
    if let Some(floor) = floor.filter(|&floor| !floors.contains(floor)) {
        let (lowest, highest) = (floors.lowest(), floors.highest());
        bail!(WrongUsage(format!("there is no floor {floor}; the floors are {lowest} to {highest}")));
    }
    let mut offscreen = OffscreenRenderer::new()?;
    let picture = progress::shown("Drawing", |_| match arguments.view {
        View::Model => model(&mut offscreen, &building, &arguments),
        View::Plan | View::Section => drawing(&offscreen, building, &arguments),
    })?;
    Ok(save_picture(picture, &arguments.out)?)
}

fn instant(building: &Building, time: f64, is_evacuation: bool) -> Result<Instant> {
    let scenario = match is_evacuation {
        true => Scenario::evacuate(building.settings.evacuation.clone()),
        false => Scenario::new(Pattern::Morning),
    };
    let mut simulation = Simulation::new(building, &scenario)?;
    simulation.seek(Seconds(time));
    Ok(simulation.instant())
}

fn drawing(
    offscreen: &OffscreenRenderer,
    building: Building,
    arguments: &Arguments,
) -> Result<image::RgbImage> {
    let ctx = egui::Context::default();
    ctx.add_font_provider(Arc::new(SystemFontProvider::new()));
    hoistway::theme::install(&ctx);
    ctx.set_theme(egui::Theme::Light);
    let instant = arguments.time.map(|time| instant(&building, time, arguments.evacuation)).transpose()?;
    let mut editor = Editor::new(&ctx);
    editor.open(building);
    editor.set_floor(FloorNumber(arguments.floor.unwrap_or_default()));
    offscreen.paint(&ctx, arguments.size, |ui| match arguments.view {
        View::Plan => PlanPanel::picture(ui, &editor, instant.as_ref()),
        _ => SectionPanel::picture(ui, &editor, instant.as_ref()),
    })
}

fn model(
    offscreen: &mut OffscreenRenderer,
    building: &Building,
    arguments: &Arguments,
) -> Result<image::RgbImage> {
    let cutaway = match (arguments.show, arguments.floor, arguments.cut_y) {
        (Some(Show::XRay), ..) => Cutaway::XRay,
        (Some(Show::Wireframe), ..) => Cutaway::Wireframe,
        (_, Some(floor), _) => Cutaway::Floor(FloorNumber(floor)),
        (_, _, Some(y)) => Cutaway::Section(Side::Front, Metres(y)),
        _ => Cutaway::Whole,
    };
    let mut view_scene = ViewScene::default();
    view_scene.set_hour(arguments.hour);
    view_scene.show(&Scene::of(building));
    let (size, fov, subject) = (arguments.size, Degrees(arguments.fov), view_scene.subject(cutaway));
    let aspect = size[0] as f32 / size[1] as f32;
    let framed = Camera { fov, ..view_scene.camera_for(StandardView::Corner, cutaway, aspect) }
        .framing(subject, aspect);
    let (eye, target) = (arguments.eye.unwrap_or(framed.eye), arguments.look_at.unwrap_or(framed.target()));
    let instant = arguments.time.map(|time| instant(building, time, arguments.evacuation)).transpose()?;
    let request = FrameRequest {
        camera: Camera { fov, ..Camera::looking(eye, target) },
        size,
        cutaway,
        effects: if arguments.no_effects { Effects::Off } else { Effects::All },
        instant: instant.as_ref(),
        doors: &Doors::default(),
        clock: arguments.time.unwrap_or_default(),
    };
    let frame = offscreen.finished_frame(&mut view_scene, &request)?;
    view_scene
        .take_failures()
        .into_iter()
        .for_each(|failure| output::note(format_args!("warning: {failure}")));
    offscreen.renderer.render_image(&frame, size)
}
