//! The sliding doors of cars and landings.

use glam::{DAffine2, DVec2, DVec3};
use hoistway_sim::building::{Face, Faces, Leaf, Shape};
use hoistway_sim::edit::elements::move_shape;
use hoistway_sim::units::FOOT;

use super::cars::door_index;
use super::done::{CommandResult, MAPPED, set};
use super::{floors, targets};
use crate::legacy::fault::{Fault, Result, require};
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::world::World;
use crate::legacy::world::drawing::{BoxFaces, FaceTexture, WallLine};
use crate::legacy::world::elevators::{DoorLeaves, ScriptDoorSet, Slide, Sliding};
use crate::legacy::world::parts::{DeckIndex, Mesh};
use crate::legacy::world::polygon::Bounds;

const STANDARD_SPEED: f64 = 0.3;

/// Which opening of a door set a command is about: the car's, or the one on a floor.
#[derive(Clone, Copy)]
struct DoorLocation {
    deck: DeckIndex,
    door: usize,
    floor: Option<i32>,
}

#[derive(Clone, Copy)]
struct LeafSpec<'a> {
    face: FaceTexture<'a>,
    edge: FaceTexture<'a>,
    line: WallLine,
    slide: Slide,
    speeds: DVec2,
}

/// Two leaves that part in the middle.
#[derive(Clone, Copy)]
struct Pair<'a> {
    textures: [&'a str; 2],
    thickness: f64,
    foot: DVec3,
    repeats: DVec2,
    /// Clockwise, in degrees.
    turn: f64,
}

impl DoorLocation {
    /// Reads a door's number. The oldest commands have none.
    fn in_car(world: &mut World, arguments: &Arguments, is_numbered: bool) -> Result<Self> {
        let deck = world.current_deck();
        Ok(Self {
            deck,
            door: door_index(world, deck, if is_numbered { arguments.whole()? } else { 1 })?,
            floor: None,
        })
    }

    /// Reads an elevator and a door's number. As in the original, a floor that is not served gets no door.
    fn on_this_floor(world: &mut World, arguments: &Arguments) -> Result<Option<Self>> {
        let floor = floors::current(world);
        let deck = targets::next_deck(world, floor, arguments)?;
        let door = door_index(world, deck, arguments.whole()?)?;
        Ok(world.deck(deck).serves.contains(&floor).then_some(Self { deck, door, floor: Some(floor) }))
    }

    fn on_every_landing(
        self,
        world: &mut World,
        mut work: impl FnMut(&mut World, Self) -> Result,
    ) -> CommandResult {
        let floors = world.deck(self.deck).serves.clone();
        world.search(100 * floors.len())?;
        floors.into_iter().try_for_each(|floor| work(world, Self { floor: Some(floor), ..self })).and(MAPPED)
    }

    fn set(self, world: &mut World) -> &mut ScriptDoorSet {
        &mut world.deck(self.deck).doors[self.door]
    }

    fn doorway(self, world: &mut World) -> &mut DoorLeaves {
        let set = self.set(world);
        match self.floor {
            Some(floor) => set.landings.entry(floor).or_default(),
            None => &mut set.car,
        }
    }

    /// The mesh that it is drawn in, and the origin of its leaves there.
    fn mesh(self, world: &World) -> (Mesh, DVec3) {
        match (self.floor, world.elevators[self.deck.elevator].position) {
            (Some(floor), Some(position)) => {
                (Mesh::Well(position.well, floor), position.origin.extend(world.base(floor)))
            }
            _ => (Mesh::Car(self.deck), DVec3::ZERO),
        }
    }

    fn add(self, world: &mut World, spec: LeafSpec) -> Result {
        let (mesh, origin) = self.mesh(world);
        let ends = spec.line.ends.map(|(foot, height)| (origin + foot, height));
        let mut panel = WallLine { ends, ..spec.line }.wall(world.draw_state.wall_shift);
        require(panel.length().0 > 0.0 && ends[0].1 > 0.0, || {
            "a door leaf has no width or no height".into()
        })?;
        let [face, edge] = [spec.face, spec.edge]
            .map(|face_texture| world.texture(face_texture.texture).fitted(face_texture.repeats));
        panel.faces = if face == edge {
            Faces::all(face)
        } else {
            Faces::all(edge).with(Face::Left, face).with(Face::Right, face)
        };
        let corners = panel.footprint().map(|corner| corner.extend(ends[0].0.z) - origin);
        let bounds = Bounds::of(&corners).union(Bounds::of([&(corners[0] + DVec3::Z * ends[0].1)]));
        let mut leaf = Leaf::new(panel, DVec3::ZERO);
        leaf.door = self.door;

        let part = world.add(mesh, spec.face.name, Some(Shape::Leaf(leaf)), Vec::new())?;
        world.parts[part].landing = self.floor.map(|_| self.deck);
        let doorway = self.doorway(world);
        doorway.bounds = doorway.bounds.union(bounds);
        doorway.unfinished.push(Sliding { part, bounds, slide: spec.slide, speeds: spec.speeds });
        Ok(())
    }

    fn add_pair(self, world: &mut World, pair: Pair, axis: usize, size: DVec2) -> Result {
        let speed = self.set(world).speed.unwrap_or(STANDARD_SPEED);
        let slit = if self.floor.is_none() { 0.01 * FOOT } else { 0.0 };
        for (name, texture, slide, sign) in
            [("Left", pair.textures[0], Slide::Left, -1.0), ("Right", pair.textures[1], Slide::Right, 1.0)]
        {
            let edge = |out: f64| pair.foot + DVec3::AXES[axis] * sign * out;
            let line = WallLine::level(edge(slit), edge(size.x / 2.0).truncate(), size.y, pair.thickness);
            let face_texture = FaceTexture::new(name, texture, pair.repeats);
            self.add(
                world,
                LeafSpec {
                    face: face_texture,
                    edge: face_texture,
                    line,
                    slide,
                    speeds: DVec2::new(1.0, 0.75) * speed,
                },
            )?;
        }
        self.doorway(world).turn = pair.turn;
        self.finish(world, [true; 2])
    }

    /// Landing doors take their size from the car's.
    fn add_landing_pair(self, world: &mut World, pair: Pair) -> Result {
        let car = self.set(world).car.bounds;
        require(!car.is_empty(), || "the car's own doors must be added first".into())?;
        self.add_pair(world, pair, car.long_axis(), DVec2::new(car.size()[car.long_axis()], car.size().z))
    }

    /// Works out how far each leaf goes, cuts the landing's opening, and adds the reveal and the tracks.
    fn finish(self, world: &mut World, [has_reveal, has_tracks]: [bool; 2]) -> Result {
        let ((mesh, origin), car) = (self.mesh(world), self.set(world).car.bounds);
        let doorway = self.doorway(world);
        let (opening, turn) = (doorway.bounds, doorway.turn);
        if opening.is_empty() {
            return require(self.floor.is_some(), || "this door has no leaves yet".into());
        }
        for sliding in std::mem::take(&mut doorway.unfinished) {
            let travel = leaf_travel(self.doorway(world), &sliding);
            if let Some(shape @ Shape::Leaf(_)) = &mut world.parts[sliding.part].shape {
                if let Shape::Leaf(leaf) = shape {
                    leaf.travel = travel;
                }
                let centre = DAffine2::from_translation(origin.truncate());
                move_shape(shape, centre * DAffine2::from_angle(-turn.to_radians()) * centre.inverse());
            }
        }
        let (first, opening) = (world.parts.len(), opening.moved(origin));
        if let Some(floor) = self.floor {
            let through = if car.is_empty() { 0 } else { 1 - car.long_axis() };
            let mut cut = opening;
            (cut.low[through], cut.high[through]) =
                (opening.low[through] - 2.0 * FOOT, opening.low[through] + 2.0 * FOOT);
            cut.high.z = cut.low.z + car.size().z.max(0.0);
            world.cut_doorway(mesh, cut, 0.0, has_reveal.then_some(Mesh::Level(floor)))?;
        }
        for height in
            [opening.low.z - 1.001 * FOOT, opening.high.z + 0.001 * FOOT].into_iter().filter(|_| has_tracks)
        {
            let block = Bounds::standing(opening.centre().with_z(height), opening.size().with_z(FOOT));
            let face_texture = FaceTexture::new("Door track", "Connection", DVec2::ONE).fitted();
            world
                .with_slots([true; 6], |world| world.draw_box(mesh, face_texture, block, BoxFaces::OUTER))?;
        }
        if self.floor.is_some() {
            world.give_to_landing(first, self.deck);
        }
        Ok(())
    }
}

/// Gives how far a leaf moves to clear the opening, and notes how long that takes.
fn leaf_travel(doorway: &mut DoorLeaves, sliding: &Sliding) -> DVec3 {
    let (opening, leaf) = (doorway.bounds, sliding.bounds);
    let axis = if matches!(sliding.slide, Slide::Up | Slide::Down) { 2 } else { opening.long_axis() };
    let is_forward = matches!(sliding.slide, Slide::Up | Slide::Right);
    let distance =
        if is_forward { opening.high[axis] - leaf.low[axis] } else { opening.low[axis] - leaf.high[axis] };
    doorway.slides[usize::from(is_forward)] |= axis != 2;
    let seconds =
        |speed: f64| 1.5 * (distance.abs() / FOOT / if speed > 0.0 { speed } else { STANDARD_SPEED }).sqrt();
    doorway.opening_time = doorway.opening_time.max(seconds(sliding.speeds.x));
    doorway.closing_time = doorway.closing_time.max(seconds(sliding.speeds.y));
    DVec3::AXES[axis] * distance
}

/// Reads a leaf's 17 arguments, or the 16 of the form with one speed.
fn read_leaf<'a>(arguments: &'a Arguments) -> Result<LeafSpec<'a>> {
    let has_two_speeds = arguments.remaining() == 17;
    let (name, face, edge, thickness) =
        (arguments.text(), arguments.text(), arguments.text(), arguments.length()?);
    let slide = match arguments.text().to_ascii_lowercase().as_str() {
        "left" | "front" | "forward" => Slide::Left,
        "right" | "back" => Slide::Right,
        "down" => Slide::Down,
        _ => Slide::Up,
    };
    let speeds = if has_two_speeds { arguments.pair()? } else { DVec2::splat(arguments.number()?) };
    let (from, to, up) = (arguments.lengths()?, arguments.lengths()?, arguments.lengths()?);
    let (face, edge) =
        (FaceTexture::new(name, face, arguments.pair()?), FaceTexture::new(name, edge, arguments.pair()?));
    Ok(LeafSpec { face, edge, line: WallLine::level(from.extend(up.y), to, up.x, thickness), slide, speeds })
}

/// Reads whether there are a reveal and tracks. Old scripts have numbers here, which mean nothing now.
fn read_trim(arguments: &Arguments) -> [bool; 2] {
    let is_old = arguments.remaining() > 1 && arguments.is_number(0);
    [(); 2].map(|()| is_old || arguments.remaining() == 0 || arguments.flag())
}

fn read_textures<'a>(arguments: &'a Arguments, has_two: bool) -> [&'a str; 2] {
    let left = arguments.text();
    [left, arguments.text_if(has_two, left)]
}

/// Reads the arguments from the thickness onwards.
fn read_landing_pair<'a>(arguments: &Arguments, textures: [&'a str; 2], has_sill: bool) -> Result<Pair<'a>> {
    let (thickness, centre) = (arguments.length()?, arguments.lengths()?);
    let foot = centre.extend(if has_sill { arguments.length()? } else { 0.0 });
    Ok(Pair { textures, thickness, foot, repeats: arguments.pair()?, turn: arguments.number()? })
}

pub(super) fn car_pair(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[11, 10, 9])?;
    let location = DoorLocation::in_car(world, &arguments, arguments.count() > 9)?;
    let (textures, thickness) = (read_textures(&arguments, arguments.count() == 11), arguments.length()?);
    let (foot, size, axis) =
        (arguments.lengths()?.extend(0.0), arguments.lengths()?, usize::from(!arguments.flag()));
    location
        .add_pair(
            world,
            Pair { textures, thickness, foot, repeats: arguments.pair()?, turn: 0.0 },
            axis,
            size,
        )
        .and(MAPPED)
}

pub(super) fn car_leaf(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[18, 17])?;
    DoorLocation::in_car(world, &arguments, true)?.add(world, read_leaf(&arguments)?).and(MAPPED)
}

pub(super) fn finish_car(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?;
    DoorLocation::in_car(world, &arguments, true)?.finish(world, read_trim(&arguments)).and(MAPPED)
}

pub(super) fn preset(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[4])?;
    let location = DoorLocation::in_car(world, &arguments, true)?;
    set(&mut location.set(world).preset, Some((arguments.length()?, arguments.lengths()?)))
}

pub(super) fn landing_pairs(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[9, 10, 8, 7, 6])?;
    let location = DoorLocation::in_car(world, &arguments, arguments.count() > 6)?;
    let pair = read_landing_pair(
        &arguments,
        read_textures(&arguments, arguments.count() > 7),
        arguments.count() > 8,
    )?;
    location.set(world).preset = Some((pair.thickness, pair.foot.truncate()));
    location.on_every_landing(world, |world, location| location.add_landing_pair(world, pair))
}

pub(super) fn landing_leaves(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[18, 17])?;
    let (location, leaf) = (DoorLocation::in_car(world, &arguments, true)?, read_leaf(&arguments)?);
    location.on_every_landing(world, |world, location| location.add(world, leaf))
}

pub(super) fn finish_landings(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?;
    let (location, trim) = (DoorLocation::in_car(world, &arguments, true)?, read_trim(&arguments));
    location.on_every_landing(world, |world, location| location.finish(world, trim))
}

pub(super) fn landing_pair(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[10, 11, 6, 5])?;
    let Some(location) = DoorLocation::on_this_floor(world, &arguments)? else { return MAPPED };
    let textures = read_textures(&arguments, arguments.count() > 5);
    let pair = if arguments.count() > 6 {
        read_landing_pair(&arguments, textures, true)?
    } else {
        let (thickness, centre) =
            location.set(world).preset.ok_or_else(|| Fault::new("this form needs SetShaftDoors first"))?;
        Pair { textures, thickness, foot: centre.extend(0.0), repeats: arguments.pair()?, turn: 0.0 }
    };
    location.add_landing_pair(world, pair).and(MAPPED)
}

pub(super) fn landing_leaf(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[19, 18])?;
    let Some(location) = DoorLocation::on_this_floor(world, &arguments)? else { return MAPPED };
    location.add(world, read_leaf(&arguments)?).and(MAPPED)
}

pub(super) fn finish_landing(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.at_least(2)?;
    let Some(location) = DoorLocation::on_this_floor(world, &arguments)? else { return MAPPED };
    location.finish(world, read_trim(&arguments)).and(MAPPED)
}
