//! The lanterns that show which way a car will go.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Direction, Finish, Role};

use super::done::{CommandResult, MAPPED};
use super::fixtures::{FixtureRectangle, add, landing_origin, looks};
use super::{floors, targets};
use crate::legacy::fault::Result;
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::world::World;
use crate::legacy::world::parts::{DeckIndex, Mesh};

struct Lantern {
    /// Whether it shows the way the car is going, wherever that is.
    follows_car: bool,
    is_single: bool,
    is_vertical: bool,
    back: Option<Finish>,
    /// Unlit and lit, for up and for down.
    arrows: [Vec<Finish>; 2],
    rectangle: FixtureRectangle,
}

impl Lantern {
    fn read(world: &mut World, arguments: &Arguments) -> Result<Self> {
        let follows_car = arguments.remaining() == 17 && arguments.flag();
        let (is_single, is_vertical, back) = (arguments.flag(), arguments.flag(), arguments.text());
        let arrows = [(); 2].map(|()| looks(world, &[arguments.text(), arguments.text()]));
        let (centre, foot, facing, size) =
            (arguments.lengths()?, arguments.length()?, arguments.side()?, arguments.lengths()?);
        let (has_back, repeats) = (arguments.flag(), arguments.pair()?);
        let rectangle = FixtureRectangle { centre: centre.extend(foot + size.y / 2.0), facing, size };
        Ok(Self {
            follows_car,
            is_single,
            is_vertical,
            back: has_back.then(|| world.texture(back).fitted(repeats)),
            arrows,
            rectangle,
        })
    }

    fn place(&self, world: &mut World, mesh: Mesh, origin: DVec3, shown: [bool; 2]) -> Result {
        let rectangle = self.rectangle.moved(origin);
        if let Some(back) = self.back {
            add(world, mesh, "Lantern plate", rectangle.fixture(Role::Panel, vec![back]))?;
        }
        // Where the up arrow is from the middle, and each arrow's size, as shares of the plate.
        let (offset, size) = match (shown == [true; 2], self.is_vertical) {
            // A single lamp is both arrows in one place.
            _ if self.is_single => (DVec2::ZERO, DVec2::new(0.5, 4.0 / 6.0)),
            (false, _) => (DVec2::ZERO, DVec2::new(0.5, 2.0 / 7.0)),
            (true, true) => (DVec2::new(0.0, 1.5 / 7.0), DVec2::new(0.5, 2.0 / 7.0)),
            (true, false) => (DVec2::new(1.5 / 7.0, 0.0), DVec2::new(2.0 / 7.0, 4.0 / 6.0)),
        };
        let offset = (rectangle.facing.along().abs() * offset.x * rectangle.size.x)
            .extend(offset.y * rectangle.size.y);
        for (index, (direction, sign)) in
            [(Direction::Up, 1.0), (Direction::Down, -1.0)].into_iter().enumerate()
        {
            if shown[index] && !self.is_filler(index) {
                let arrow = FixtureRectangle {
                    size: size * rectangle.size,
                    ..rectangle.moved(offset * sign).in_front_of_plate()
                };
                let mut fixture = arrow.fixture(Role::Lantern(direction), self.arrows[index].clone());
                fixture.shows_travel = self.follows_car;
                add(world, mesh, "Lantern", fixture)?;
            }
        }
        Ok(())
    }

    fn on_landing(&self, world: &mut World, deck: DeckIndex, floor: i32, is_relative: bool) -> Result {
        let (first, origin) = (world.parts.len(), landing_origin(world, deck, floor, is_relative)?);
        let serves = &world.deck(deck).serves;
        let shown = [serves.last() > Some(&floor), serves.first() < Some(&floor)]
            .map(|can_go| can_go || self.follows_car);
        if self.follows_car
            || world.elevators[deck.elevator].decks.iter().any(|deck| deck.serves.contains(&floor))
        {
            self.place(world, Mesh::Level(floor), origin, shown)?;
            world.give_to_landing(first, deck);
        }
        Ok(())
    }

    /// Whether a single lamp never changes for this direction. An export writes a lone arrow that way.
    fn is_filler(&self, index: usize) -> bool {
        let (this, other) = (&self.arrows[index], &self.arrows[1 - index]);
        self.is_single && this[..] == [other[0]; 2] && other[0] != other[1]
    }
}

pub(super) fn landing_lantern(world: &mut World, call: Call) -> CommandResult {
    let (arguments, floor) = (call.arguments()?.of(&[19, 18])?, floors::current(world));
    let (deck, is_relative) = (targets::next_deck(world, floor, &arguments)?, arguments.flag());
    let lantern = Lantern::read(world, &arguments)?;
    lantern.on_landing(world, deck, floor, is_relative).and(MAPPED)
}

pub(super) fn landing_lanterns(world: &mut World, call: Call) -> CommandResult {
    let arguments = call.arguments()?.of(&[18, 17])?;
    let (deck, is_relative, lantern) =
        (world.current_deck(), arguments.flag(), Lantern::read(world, &arguments)?);
    let floors = world.deck(deck).serves.clone();
    world.search(100 * floors.len())?;
    floors.into_iter().try_for_each(|floor| lantern.on_landing(world, deck, floor, is_relative)).and(MAPPED)
}

pub(super) fn car_lantern(world: &mut World, call: Call) -> CommandResult {
    let lantern = Lantern::read(world, &call.arguments()?.of(&[17])?)?;
    lantern.place(world, Mesh::Car(world.current_deck()), DVec3::ZERO, [true; 2]).and(MAPPED)
}
