//! What buttons, lanterns, indicators and signs have in common.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Finish, Fixture, Role, Shape, Side};
use hoistway_sim::units::{Degrees, FOOT};

use crate::legacy::fault::Result;
use crate::legacy::script::arguments::Arguments;
use crate::legacy::world::World;
use crate::legacy::world::drawing::at;
use crate::legacy::world::parts::{DeckIndex, Mesh};

/// How far a button stands off its plate.
const BUTTON_RELIEF: f64 = 0.01 * FOOT;

/// An upright rectangle.
#[derive(Clone, Copy)]
pub(super) struct FixtureRectangle {
    pub centre: DVec3,
    pub facing: Side,
    pub size: DVec2,
}

impl FixtureRectangle {
    /// Reads the way it faces, its middle in plan, its size and the height of its foot.
    pub fn read(arguments: &Arguments) -> Result<Self> {
        let (facing, centre, size) = (arguments.side()?, arguments.lengths()?, arguments.lengths()?);
        Ok(Self { centre: centre.extend(arguments.length()? + size.y / 2.0), facing, size })
    }

    pub fn moved(self, by: DVec3) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    pub fn in_front_of_plate(self) -> Self {
        self.moved(self.facing.outward().extend(0.0) * BUTTON_RELIEF)
    }

    pub fn fixture(self, role: Role, looks: Vec<Finish>) -> Fixture {
        let facing = Degrees::of(self.facing.outward());
        let mut fixture =
            Fixture::new(role, self.centre.truncate(), at(self.centre.z), facing, self.size.abs());
        fixture.looks = looks;
        fixture
    }

    pub fn showing(self, role: Role, prefix: &str) -> Fixture {
        let mut fixture = self.fixture(role, Vec::new());
        fixture.prefix = Some(prefix.to_owned());
        fixture
    }
}

pub(super) fn add(world: &mut World, mesh: Mesh, name: &str, fixture: Fixture) -> Result<usize> {
    world.store(fixture.prefix.as_ref().map_or(0, String::len) + 8 * fixture.looks.len())?;
    world.add(mesh, name, Some(Shape::Fixture(fixture)), Vec::new())
}

pub(super) fn looks(world: &mut World, textures: &[&str]) -> Vec<Finish> {
    textures.iter().map(|name| world.texture(name).fitted(DVec2::ONE)).collect()
}

/// The origin of a landing's fixtures: on the walking surface, and at the elevator if they are relative.
pub(super) fn landing_origin(world: &World, deck: DeckIndex, floor: i32, is_relative: bool) -> Result<DVec3> {
    let elevator = world.elevator_origin(deck.elevator)?;
    Ok(if is_relative { elevator } else { DVec2::ZERO }.extend(world.base(floor)))
}
