//! Buttons and switches, and the plates that they lie on.

use glam::DVec2;
use hoistway_sim::building::{Direction, FloorNumber, Role, WellKind};

use super::done::{CommandResult, MAPPED};
use super::fixtures::{FixtureRectangle, add, looks};
use super::targets;
use crate::legacy::fault::{Result, require};
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::script::math::number;
use crate::legacy::vocabulary::PLATE_NAME;
use crate::legacy::world::World;
use crate::legacy::world::draw_state::Layout;
use crate::legacy::world::elevators::Panel;
use crate::legacy::world::parts::Mesh;
use crate::legacy::world::textures::TextureFit;

/// A panel without a texture has no plate.
pub(super) fn plate(
    world: &mut World,
    mesh: Mesh,
    panel: Panel,
    texture: &str,
    repeats: DVec2,
    autosizes: bool,
) -> Result {
    if texture.is_empty() {
        return Ok(());
    }
    let fit = TextureFit {
        repeats,
        autosize: autosizes.then_some(world.draw_state.autosize),
        layout: &Layout::PLAIN,
    };
    let look = world.texture(texture).repeated(fit);
    let rectangle = FixtureRectangle { centre: panel.centre, facing: panel.facing, size: panel.size() };
    add(world, mesh, PLATE_NAME, rectangle.fixture(Role::Panel, vec![look])).map(drop)
}

/// A button or a switch.
pub(super) struct Control<'a> {
    pub name: &'a str,
    pub sound: &'a str,
    pub actions: Vec<&'a str>,
    pub textures: Vec<&'a str>,
    /// The one it starts in, counted from 1.
    pub position: i32,
}

impl<'a> Control<'a> {
    /// Reads a starting position if there is one, then as many textures as actions.
    fn read(name: &'a str, sound: &'a str, arguments: &'a Arguments) -> Result<Self> {
        let position = if arguments.remaining() % 2 == 1 { arguments.whole()? } else { 1 };
        let count = arguments.remaining() / 2;
        require(count > 0, || "a control needs an action and a texture".into())?;
        let [actions, textures] = [(); 2].map(|()| (0..count).map(|_| arguments.text()).collect());
        Ok(Self { name, sound, actions, textures, position })
    }

    fn role(&self, world: &World, mesh: Mesh) -> Role {
        let acting: Vec<_> =
            self.actions.iter().filter(|action| !action.eq_ignore_ascii_case("off")).collect();
        let only = if let [action] = acting[..] { action.to_ascii_lowercase() } else { String::new() };
        let floor = number(&only)
            .map(|floor| floor as i32)
            .filter(|floor| !only.is_empty() && world.floors.contains_key(floor));
        match (only.as_str(), floor, mesh) {
            (_, Some(floor), Mesh::Car(_) | Mesh::Station(_)) => Role::Floor(FloorNumber(floor)),
            ("up" | "pressup", _, Mesh::Station(_)) => Role::Call(Direction::Up),
            ("down" | "pressdown", _, Mesh::Station(_)) => Role::Call(Direction::Down),
            ("open", _, Mesh::Car(_)) => Role::OpenDoors,
            ("close", _, Mesh::Car(_)) => Role::CloseDoors,
            ("alarm", _, Mesh::Car(_)) => Role::Alarm,
            _ => Role::Switch(self.actions.iter().map(|action| (*action).to_owned()).collect()),
        }
    }

    fn place(self, world: &mut World, mesh: Mesh, rectangle: FixtureRectangle) -> Result {
        world.store(self.actions.iter().map(|action| action.len() + 80).sum())?;
        let fixture = rectangle.fixture(self.role(world, mesh), looks(world, &self.textures));
        let index = add(world, mesh, self.name, fixture)?;
        let mut kept: Vec<_> = world.draw_state.lock.iter().cloned().collect();
        if !self.sound.is_empty() {
            kept.push(world.kept(format!("Sound = {}", self.sound))?);
        }
        if self.position != 1 {
            kept.push(world.kept(format!("Position = {}", self.position))?);
        }
        world.parts[index].kept = kept;
        Ok(())
    }

    /// Its column and row, its size and its nudge are all counted in buttons.
    pub fn on_panel(
        self,
        world: &mut World,
        mesh: Mesh,
        panel: Panel,
        [cell, size, nudge]: [DVec2; 3],
    ) -> Result {
        let size = size.map(|buttons| if buttons == 0.0 { 1.0 } else { buttons }) * panel.button;
        self.place(
            world,
            mesh,
            FixtureRectangle { centre: panel.cell(cell.trunc(), nudge), facing: panel.facing, size }
                .in_front_of_plate(),
        )
    }
}

/// Reads the arguments from the sound onwards.
pub(super) fn panel_control(
    world: &mut World,
    mesh: Mesh,
    panel: Panel,
    arguments: &Arguments,
) -> CommandResult {
    let (sound, row, column) = (arguments.text(), arguments.number()?, arguments.number()?);
    let layout = [DVec2::new(column, row), arguments.pair()?, arguments.pair()?];
    Control::read("", sound, arguments)?.on_panel(world, mesh, panel, layout).and(MAPPED)
}

fn wall_control(world: &mut World, mesh: Mesh, arguments: &Arguments) -> CommandResult {
    let (name, sound, rectangle) = (arguments.text(), arguments.text(), FixtureRectangle::read(arguments)?);
    Control::read(name, sound, arguments)?
        .place(world, mesh, rectangle.moved(world.origin_on_floor(mesh)))
        .and(MAPPED)
}

pub(super) fn control(world: &mut World, call: Call) -> CommandResult {
    wall_control(world, targets::section_mesh(world, call.section), &call.arguments()?.at_least(10)?)
}

pub(super) fn well_control(world: &mut World, call: Call, kind: WellKind) -> CommandResult {
    let arguments = call.arguments()?.at_least(11)?;
    let mesh = targets::next_well(world, kind, &arguments)?;
    wall_control(world, mesh, &arguments)
}
