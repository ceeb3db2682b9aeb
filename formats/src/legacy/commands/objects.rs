//! Models, and objects that are drawn about their own origin and placed as a whole.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{AssetPath, Finish, Placed, Shape, WellKind};
use hoistway_sim::units::Degrees;

use super::done::{CommandResult, Done, MAPPED};
use super::{geometry, keeping, targets};
use crate::legacy::fault::{Result, within};
use crate::legacy::limits;
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::world::World;
use crate::legacy::world::drawing::at;
use crate::legacy::world::parts::{Mesh, Object};

/// Adds an empty object, and gives its index.
pub(super) fn add(world: &mut World, parent: Mesh, name: &str, origin: DVec3) -> Result<usize> {
    within(world.objects.len() + 1, limits::PARTS, "objects")?;
    world.store(name.len())?;
    let (position, rotation) = (DVec3::ZERO, DVec3::ZERO);
    world.objects.push(Object { name: name.to_owned(), parent, origin, position, rotation, scale: 1.0 });
    Ok(world.objects.len() - 1)
}

/// Reads a position and a rotation, then perhaps a drawing distance and a scale.
fn read_pose(object: &mut Object, arguments: &Arguments) -> CommandResult {
    (object.position, object.rotation) = (object.position + arguments.point()?, arguments.triple()?);
    if arguments.remaining() >= 2 {
        object.scale = arguments.pair()?.y;
    }
    MAPPED
}

/// Without a file, a model is an empty mesh for later commands to draw in.
fn model_in(world: &mut World, mesh: Mesh, arguments: &Arguments) -> CommandResult {
    let has_centring = arguments.remaining() == 15;
    let (name, file, is_centred) = (arguments.text(), arguments.text(), has_centring && arguments.flag());
    let origin = world.origin_on_floor(mesh);
    let key = world.draw_state.key.take();
    if file.is_empty() {
        let index = add(world, mesh, name, origin)?;
        return read_pose(&mut world.objects[index], arguments);
    }
    let (position, rotation) = (origin + arguments.point()?, arguments.triple()?);
    let (distance, scale) = (arguments.text(), arguments.number()?);
    // Only the installation is searched, since a model can name files anywhere.
    let model = AssetPath::Legacy(format!("data/{}", file.replace('\\', "/")));
    let mut placed = Placed::new(model, position.truncate());
    (placed.level, placed.rotation, placed.scale) = (at(position.z), Degrees(-rotation.z).tidy(), scale);
    placed.tilt = DVec2::new(rotation.x, -rotation.y) + 0.0;
    let physics = [(); 4].map(|()| arguments.text()).join(", ");
    let kept = world.kept(format!("Model = {is_centred}, {distance}, {physics}"))?;
    let index = world.add(mesh, name, Some(Shape::Prop(placed)), Vec::new())?;
    world.parts[index].kept = key.into_iter().chain([kept]).collect();
    MAPPED
}

pub(super) fn model(world: &mut World, call: Call) -> CommandResult {
    model_in(world, targets::section_mesh(world, call.section), &call.arguments()?.of(&[15, 14])?)
}

pub(super) fn well_model(world: &mut World, call: Call, kind: WellKind) -> CommandResult {
    let arguments = call.arguments()?.of(&[16, 15])?;
    let mesh = targets::next_well(world, kind, &arguments)?;
    model_in(world, mesh, &arguments)
}

pub(super) fn create(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.at_least(8)?;
    let parent = targets::parent(world, arguments.text())?;
    let index = add(world, parent, arguments.text(), world.origin(parent))?;
    read_pose(&mut world.objects[index], &arguments)
}

pub(super) fn draw(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(if call.name.contains("Box") { &[17] } else { &[15] })?;
    let mesh = Mesh::Object(targets::next_object(world, &arguments)?);
    match call.name {
        "ObjectWall" => geometry::wall_in(world, mesh, &arguments),
        "ObjectFloor" => geometry::slab_in(world, mesh, &arguments),
        _ => geometry::box_in(world, mesh, call, &arguments),
    }
}

pub(super) fn finish(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[2, 5])?;
    targets::next_object(world, &arguments)?;
    if arguments.count() == 2 { MAPPED } else { Ok(Done::Approximated("objects have no physics")) }
}

pub(super) fn attach(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[8, 14])?;
    let index = targets::next_object(world, &arguments)?;
    read_pose(&mut world.objects[index], &arguments)
}

pub(super) fn texture(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[3])?;
    let mesh = Mesh::Object(targets::next_object(world, &arguments)?);
    let finish = Finish::Material(world.texture(arguments.text()).id);
    world.search(10 * world.parts.len() + 5_000)?;
    let shapes =
        world.parts.iter_mut().rev().filter(|part| part.mesh == mesh).filter_map(|part| part.shape.as_mut());
    shapes.take(1).for_each(|shape| shape.for_each_finish(|old| *old = finish));
    MAPPED
}

/// Moves or turns an object, or turns a car or a door. Anything else keeps its place, and the line is kept.
pub(super) fn pose(world: &mut World, call: Call) -> CommandResult {
    let count = match call.name {
        "Move" | "Rotate" => 5,
        "SetPositionY" => 2,
        _ => 4,
    };
    let arguments = call.arguments()?.of(&[count])?;
    let name = arguments.text();
    let turns = call.name.contains("Rotat");
    let mut value = match count {
        2 => DVec3::Z * arguments.length()?,
        _ if turns => arguments.triple()?,
        _ => arguments.point()?,
    };
    let is_step = count == 5;
    if is_step {
        value *= arguments.number()?;
    }
    if turns && let Ok(Mesh::Car(deck)) = targets::parent(world, name) {
        let turn = &mut world.deck(deck).turn;
        *turn = (value.z + if is_step { *turn } else { 0.0 }) % 360.0;
        return MAPPED;
    }
    let (parent, own_name) = name.rsplit_once(':').unwrap_or(("Global", name));
    if call.name == "Rotate"
        && value.truncate() == DVec2::ZERO
        && let Ok(Mesh::Level(floor)) = targets::parent(world, parent)
        && world.turn_door(floor, own_name, value.z)?
    {
        return MAPPED;
    }
    let Ok(index) =
        targets::parent(world, parent).and_then(|parent| targets::object(world, parent, own_name))
    else {
        return keeping::keep(world, call);
    };
    let (parent, origin) = (world.objects[index].parent, world.objects[index].origin);
    let absolute = origin + DVec3::Z * parent.floor().map_or(0.0, |floor| world.altitude(floor));
    let relative = origin - world.origin(parent);
    let object = &mut world.objects[index];
    match call.name {
        "Move" => object.position += value,
        "Rotate" => object.rotation += value,
        "SetRotation" => object.rotation = value,
        "SetPositionY" => object.position.z = value.z - absolute.z,
        "SetPosition" => object.position = value - absolute,
        _ => object.position = value - relative,
    }
    MAPPED
}
