//! The commands that define textures.

use hoistway_sim::building::{Align, AssetPath, ImageStep, Lettering, Material, PixelArea, Reflection};
use hoistway_sim::units::Degrees;

use super::done::{CommandResult, Done, MAPPED};
use super::keeping;
use crate::legacy::fault::{Fault, Result, quoted, within};
use crate::legacy::limits;
use crate::legacy::report::Outcome;
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::world::World;
use crate::legacy::world::textures::{Tiling, plain};

fn file(world: &mut World, path: &str) -> AssetPath {
    let (asset, is_there) = world.files.asset(path);
    if !is_there {
        world.log.say(Outcome::Missing, format!("the file {} was not found", quoted(path)));
    }
    asset
}

fn from_file(world: &mut World, path: &str, name: &str) -> Material {
    let mut material = plain(name, path);
    material.image = Some(file(world, path));
    material
}

/// Starts from another texture's image.
fn based_on(world: &mut World, base: &str, name: &str) -> (Material, Tiling) {
    let base = world.texture(base);
    let mut material = world.textures.materials.get(base.id).cloned().unwrap_or_else(|| plain(name, ""));
    (material.name, material.kept) = (name.to_owned(), Vec::new());
    (material, base.tiling)
}

fn read_force(arguments: &Arguments) -> Option<bool> {
    (arguments.remaining() > 0).then(|| arguments.flag())
}

fn read_tiling(arguments: &Arguments) -> Result<Tiling> {
    Ok(Tiling { multiplier: arguments.pair()?, force: read_force(arguments) })
}

/// Reads a corner and a size, where less than 1 means the whole.
fn read_area(arguments: &Arguments) -> Result<PixelArea> {
    let mut area = PixelArea::default();
    (area.x, area.y) = (arguments.number()? as u32, arguments.number()? as u32);
    let size = || arguments.number().map(|pixels| Some(pixels as u32).filter(|pixels| *pixels > 0));
    (area.width, area.height) = (size()?, size()?);
    Ok(area)
}

/// The first definition of a name counts.
fn define(world: &mut World, material: Material, tiling: Tiling) -> CommandResult {
    if world.textures.get(&material.name).is_some() {
        let message =
            format!("the texture {} is defined again; the first one counts", quoted(&material.name));
        world.log.say(Outcome::Ignored, message);
        return MAPPED;
    }
    within(world.textures.materials.len() + 1, limits::TEXTURES, "textures")?;
    within(material.steps.len(), limits::IMAGE_STEPS, "changes to one image")?;
    let text =
        |step: &ImageStep| if let ImageStep::Text(lettering) = step { lettering.text.len() } else { 0 };
    world
        .store(2 * material.name.len() + material.steps.iter().map(|step| 200 + text(step)).sum::<usize>())?;
    world.textures.define(material, tiling);
    MAPPED
}

/// Defines a texture, and keeps its line to be read as an animation.
fn define_keeping(world: &mut World, call: Call, mut material: Material, tiling: Tiling) -> CommandResult {
    material.kept.push(world.kept(call.line.trim())?);
    define(world, material, tiling)
}

/// Runs a command for each number of a range, which replaces `%number%`.
pub(super) fn for_range(
    world: &mut World,
    call: Call,
    command: fn(&mut World, Arguments) -> CommandResult,
) -> CommandResult {
    let bounds = call.literal_arguments().at_least(3)?;
    let (first, last) = (bounds.whole()?, bounds.whole()?);
    within(last.saturating_sub(first).max(0) as usize, limits::TEXTURES, "textures")?;
    let rest = call.line.splitn(3, ',').nth(2).unwrap_or_default();
    for number in first..=last {
        world.store(rest.len())?;
        let text = rest.replace("%number%", &number.to_string());
        command(world, Arguments::literal(call.name, &text))
            .map_err(|fault| Fault { argument: None, ..fault })?;
    }
    MAPPED
}

pub(super) fn load(world: &mut World, call: Call) -> CommandResult {
    load_with(world, call.literal_arguments())
}

pub(super) fn load_with(world: &mut World, arguments: Arguments) -> CommandResult {
    let arguments = arguments.of(&[4, 5, 2])?;
    let material = from_file(world, arguments.text(), arguments.text());
    define(world, material, if arguments.remaining() == 0 { Tiling::ONCE } else { read_tiling(&arguments)? })
}

pub(super) fn load_cropped(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.literal_arguments().of(&[8, 9])?;
    let mut material = from_file(world, arguments.text(), arguments.text());
    material.steps.push(ImageStep::Crop(read_area(&arguments)?));
    define(world, material, read_tiling(&arguments)?)
}

pub(super) fn load_blended(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.literal_arguments().of(&[7, 8])?;
    let path = arguments.text();
    let mut reflection = Reflection::new(file(world, arguments.text()), file(world, arguments.text()));
    let mut material = from_file(world, path, arguments.text());
    reflection.spherical = arguments.flag();
    material.steps.push(ImageStep::Reflect(reflection));
    define(world, material, read_tiling(&arguments)?)?;
    Ok(Done::Approximated("the reflection does not move with the eye"))
}

pub(super) fn load_animated(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.literal_arguments().at_least(6)?;
    let trailing = if arguments.is_number(arguments.count() - 1) { 4 } else { 5 };
    let first = arguments.text();
    (trailing..arguments.remaining()).for_each(|_| _ = file(world, arguments.text()));
    let material = from_file(world, first, arguments.text());
    arguments.skip(1);
    define_keeping(world, call, material, read_tiling(&arguments)?)
}

pub(super) fn slideshow(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.literal_arguments().at_least(7)?;
    let (name, _starts, first) = (arguments.text(), arguments.flag(), arguments.text());
    let material = from_file(world, first, name);
    // Each picture is followed by its time.
    while arguments.remaining() > 5 {
        arguments.skip(1);
        file(world, arguments.text());
    }
    arguments.skip(arguments.remaining() - 3);
    define_keeping(world, call, material, read_tiling(&arguments)?)
}

pub(super) fn load_material(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.literal_arguments().of(&[4, 5])?;
    let (script, name) = (arguments.text(), arguments.text());
    define_keeping(world, call, plain(name, script), read_tiling(&arguments)?)?;
    Ok(Done::Approximated("an Ogre material becomes a plain colour"))
}

pub(super) fn camera(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[11])?;
    arguments.skip(1);
    if let name = arguments.text()
        && world.textures.get(name).is_none()
    {
        define(world, plain(name, "black"), Tiling::ONCE)?;
    }
    keeping::keep(world, call).and(Ok(Done::Approximated("a camera's picture is shown as a dark screen")))
}

pub(super) fn add_text(world: &mut World, call: Call) -> CommandResult {
    add_text_with(world, call.literal_arguments())
}

pub(super) fn add_text_with(world: &mut World, arguments: Arguments) -> CommandResult {
    let arguments = arguments.of(&[14, 15])?;
    let (mut material, tiling) = based_on(world, arguments.text(), arguments.text());
    let (font, size) = (file(world, &format!("data/fonts/{}", arguments.text())), arguments.number()?);
    let mut lettering = Lettering::new(arguments.text().to_owned(), size);
    let (from, to) = (arguments.pair()?.max(glam::DVec2::ZERO), arguments.pair()?);
    let extent = |axis: usize| (to[axis] > from[axis]).then_some((to[axis] - from[axis]) as u32);
    let area = &mut lettering.area;
    (area.x, area.y, area.width, area.height) = (from.x as u32, from.y as u32, extent(0), extent(1));
    [lettering.across, lettering.down] =
        [("left", "right"), ("top", "bottom")].map(|(start, end)| match arguments.text() {
            word if word == start => Align::Start,
            word if word == end => Align::End,
            _ => Align::Middle,
        });
    lettering.colour = (arguments.number()? as u8, arguments.number()? as u8, arguments.number()? as u8);
    lettering.font = Some(font);
    material.steps.push(ImageStep::Text(lettering));
    define(world, material, Tiling { force: read_force(&arguments), ..tiling })
}

pub(super) fn overlay(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.literal_arguments().of(&[9, 10])?;
    let (base, over) = (arguments.text(), world.texture(arguments.text()));
    let (mut material, _) = based_on(world, base, arguments.text());
    material.steps.push(ImageStep::Overlay(over.id, read_area(&arguments)?));
    define(world, material, read_tiling(&arguments)?)
}

fn named<'a>(world: &'a mut World, name: &str) -> Result<&'a mut Material> {
    let texture = world.textures.get(name);
    let material = texture.and_then(|texture| world.textures.materials.get_mut(texture.id));
    material.ok_or_else(|| Fault::new(format!("no texture is named {}", quoted(name))))
}

pub(super) fn adjust(world: &mut World, call: Call) -> CommandResult {
    let arguments =
        call.literal_arguments().of(if matches!(call.name, "Scroll" | "Scale") { &[3] } else { &[2] })?;
    let material = named(world, arguments.text())?;
    let step = match call.name {
        "Rotate" => ImageStep::Rotate(Degrees(arguments.number()?)),
        "Scroll" => ImageStep::Scroll(arguments.pair()?),
        "Scale" => ImageStep::Scale(arguments.pair()?),
        _ => {
            material.two_sided = arguments.whole()? != 1;
            return MAPPED;
        }
    };
    material.steps.retain(|earlier| std::mem::discriminant(earlier) != std::mem::discriminant(&step));
    material.steps.push(step);
    MAPPED
}

pub(super) fn animate(world: &mut World, call: Call) -> CommandResult {
    let kept = world.kept(call.line.trim())?;
    named(world, call.literal_arguments().text())?.kept.push(kept);
    Ok(Done::Kept)
}
