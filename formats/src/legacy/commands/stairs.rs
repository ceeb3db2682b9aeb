//! Flights of stairs, escalators and moving walkways.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Conveyor, Face, Faces, Finish, Shape, Side, Stair, WellKind};
use hoistway_sim::units::{FOOT, Metres, Speed};

use super::done::{CommandResult, Done, MAPPED};
use super::{floors, targets};
use crate::legacy::fault::{Result, require};
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::world::World;
use crate::legacy::world::draw_state::{BOTH_SIDES, Layout};
use crate::legacy::world::drawing::at;
use crate::legacy::world::textures::TextureFit;

struct Steps {
    /// The middle in plan, at the height of the foot.
    centre: DVec3,
    /// The way it climbs.
    forward: DVec2,
    width: f64,
    riser: f64,
    tread: f64,
    count: u16,
    riser_finish: Finish,
    tread_finish: Finish,
}

impl Steps {
    /// Reads the arguments from the textures onwards. Like the original, it leaves the draw state changed.
    fn read(
        world: &mut World,
        arguments: &Arguments,
        origin: DVec3,
        two_textures: bool,
        climbs: bool,
    ) -> Result<Self> {
        let riser_texture = arguments.text();
        let tread_texture = arguments.text_if(two_textures, riser_texture);
        let (foot_side, centre, width) = (arguments.side()?, arguments.lengths()?, arguments.length()?);
        let riser = if climbs { arguments.length()? } else { 0.0 };
        let (tread, count, height) = (arguments.length()?, arguments.whole()?, arguments.length()?);
        require((1..=1000).contains(&count), || format!("there must be 1 to 1000 steps, not {count}"))?;
        let fit = TextureFit {
            repeats: arguments.pair()?,
            autosize: Some(world.draw_state.autosize),
            layout: &Layout::PLAIN,
        };
        let [riser_finish, tread_finish] =
            [riser_texture, tread_texture].map(|name| world.texture(name).repeated(fit));
        world.draw_state.slots = BOTH_SIDES;
        world.draw_state.wall_shift = if matches!(foot_side, Side::Left | Side::Front) { 0.5 } else { -0.5 };
        let (centre, forward) = (origin + centre.extend(height), -foot_side.outward());
        Ok(Self {
            centre,
            forward,
            width: width.abs(),
            riser,
            tread,
            count: count as u16,
            riser_finish,
            tread_finish,
        })
    }

    fn ends(&self, treads: u16) -> (DVec2, DVec2) {
        // A single riser still needs a direction.
        let half = self.forward * (self.tread * f64::from(treads) / 2.0).max(1e-4);
        (self.centre.truncate() - half, self.centre.truncate() + half)
    }
}

pub(super) fn flight(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[14, 13])?;
    let (mesh, name) = (targets::next_well(world, WellKind::Stairwell, &arguments)?, arguments.text());
    let steps = Steps::read(world, &arguments, world.origin(mesh), arguments.count() == 14, true)?;
    let ((start, end), foot) = (steps.ends(steps.count - 1), steps.centre.z);
    let head = foot + steps.riser * f64::from(steps.count);
    let (start, end) = if head < foot { (end, start) } else { (start, end) };
    let mut stair = Stair::new(start, end, Metres(steps.width));
    (stair.bottom, stair.top, stair.risers) = (at(foot.min(head)), at(foot.max(head)), Some(steps.count));
    (stair.faces, stair.stepped_underside) = (Faces::all(steps.riser_finish), true);
    if steps.tread_finish != steps.riser_finish {
        stair.faces.0.insert(Face::Top, steps.tread_finish);
    }
    world.add(mesh, name, Some(Shape::Stair(stair)), Vec::new()).and(MAPPED)
}

fn conveyor(world: &mut World, arguments: &Arguments, climbs: bool) -> Result {
    let (name, run, speed, sound) =
        (arguments.text(), arguments.whole()?, arguments.number()?, arguments.text());
    let (mesh, origin) = floors::inside_or_outside(world, false);
    let steps = Steps::read(world, arguments, origin, arguments.count() == 16, climbs)?;
    // Two steps at each end run level.
    let rise = steps.riser * f64::from(steps.count.saturating_sub(4));
    let (start, end) = steps.ends(steps.count);
    let mut belt = Conveyor::new(start, end, at(steps.centre.z + rise));
    (belt.bottom, belt.width) = (at(steps.centre.z), Metres(steps.width));
    belt.speed = Speed(f64::from(run.signum()) * speed * FOOT).tidy();
    belt.faces = Faces::default().with(Face::Top, steps.tread_finish);
    if climbs {
        belt.faces.0.extend([(Face::Reveal, steps.riser_finish), (Face::Bottom, steps.riser_finish)]);
    }
    let index = world.add(
        mesh,
        name,
        Some(if climbs { Shape::Escalator(belt) } else { Shape::Walkway(belt) }),
        Vec::new(),
    )?;
    if !sound.is_empty() {
        let kept = world.kept(format!("Sound = {sound}"))?;
        world.parts[index].kept.push(kept);
    }
    Ok(())
}

pub(super) fn escalator(world: &mut World, call: Call) -> CommandResult {
    conveyor(world, &call.arguments()?.of(&[16, 15])?, true)?;
    Ok(Done::Approximated("its steps take the size of Hoistway's own"))
}

pub(super) fn walkway(world: &mut World, call: Call) -> CommandResult {
    conveyor(world, &call.arguments()?.of(&[14])?, false).and(MAPPED)
}
