//! Plates, buttons, lanterns, indicators and signs.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Direction, Finish, Fixture, FloorNumber, Role, Shape, Side, WellKind};
use hoistway_sim::units::{Degrees, FOOT};

use super::cars::door_index;
use super::done::{Done, MAPPED, Ran};
use super::{floors, targets};
use crate::legacy::fault::{Result, require};
use crate::legacy::script::arguments::{Arguments, Call};
use crate::legacy::script::math::number;
use crate::legacy::script::section::Section;
use crate::legacy::world::World;
use crate::legacy::world::drawing::at;
use crate::legacy::world::lifts::Panel;
use crate::legacy::world::parts::{DeckIndex, Mesh};
use crate::legacy::world::pen::Layout;
use crate::legacy::world::textures::Laying;

/// How far a button stands off its plate.
const PROUD: f64 = 0.01 * FOOT;

/// An upright rectangle.
#[derive(Clone, Copy)]
struct Spot {
    centre: DVec3,
    facing: Side,
    size: DVec2,
}

impl Spot {
    /// Reads the way it faces, its middle in plan, its size and the height of its foot.
    fn read(arguments: &Arguments) -> Result<Self> {
        let (facing, centre, size) = (arguments.side()?, arguments.lengths()?, arguments.lengths()?);
        Ok(Self { centre: centre.extend(arguments.length()? + size.y / 2.0), facing, size })
    }

    fn moved(self, by: DVec3) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    fn proud(self) -> Self {
        self.moved(self.facing.outward().extend(0.0) * PROUD)
    }

    fn fixture(self, role: Role, looks: Vec<Finish>) -> Fixture {
        let facing = Degrees::of(self.facing.outward());
        let mut fixture =
            Fixture::new(role, self.centre.truncate(), at(self.centre.z), facing, self.size.abs());
        fixture.looks = looks;
        fixture
    }

    fn showing(self, role: Role, prefix: &str) -> Fixture {
        let mut fixture = self.fixture(role, Vec::new());
        fixture.prefix = Some(prefix.to_owned());
        fixture
    }
}

fn add(world: &mut World, mesh: Mesh, name: &str, fixture: Fixture) -> Result<usize> {
    world.store(fixture.prefix.as_ref().map_or(0, String::len) + 8 * fixture.looks.len())?;
    world.add(mesh, name, Some(Shape::Fixture(fixture)), Vec::new())
}

fn looks(world: &mut World, textures: &[&str]) -> Vec<Finish> {
    textures.iter().map(|name| world.texture(name).fitted(DVec2::ONE)).collect()
}

/// The origin of a landing's fixtures: on the walking surface, and at the lift if they are relative.
fn landing_origin(world: &World, deck: DeckIndex, floor: i32, is_relative: bool) -> Result<DVec3> {
    let lift = world.lift_origin(deck.lift)?;
    Ok(if is_relative { lift } else { DVec2::ZERO }.extend(world.base(floor)))
}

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
    let laying =
        Laying { repeats, autosize: autosizes.then_some(world.pen.autosize), layout: &Layout::PLAIN };
    let look = world.texture(texture).repeated(laying);
    let spot = Spot { centre: panel.centre, facing: panel.facing, size: panel.size() };
    add(world, mesh, "Panel", spot.fixture(Role::Panel, vec![look])).map(drop)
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

    fn place(self, world: &mut World, mesh: Mesh, spot: Spot) -> Result {
        world.store(self.actions.iter().map(|action| action.len() + 80).sum())?;
        let fixture = spot.fixture(self.role(world, mesh), looks(world, &self.textures));
        let index = add(world, mesh, self.name, fixture)?;
        let mut kept: Vec<_> = world.pen.lock.iter().cloned().collect();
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
            Spot { centre: panel.cell(cell.trunc(), nudge), facing: panel.facing, size }.proud(),
        )
    }
}

/// Reads on from the sound.
pub(super) fn panel_control(world: &mut World, mesh: Mesh, panel: Panel, arguments: &Arguments) -> Ran {
    let (sound, row, column) = (arguments.text(), arguments.number()?, arguments.number()?);
    let layout = [DVec2::new(column, row), arguments.pair()?, arguments.pair()?];
    Control::read("", sound, arguments)?.on_panel(world, mesh, panel, layout).and(MAPPED)
}

fn wall_control(world: &mut World, mesh: Mesh, arguments: &Arguments) -> Ran {
    let (name, sound, spot) = (arguments.text(), arguments.text(), Spot::read(arguments)?);
    Control::read(name, sound, arguments)?
        .place(world, mesh, spot.moved(world.origin_on_floor(mesh)))
        .and(MAPPED)
}

pub(super) fn control(world: &mut World, call: Call) -> Ran {
    wall_control(world, targets::home(world, call.section), &call.arguments()?.at_least(10)?)
}

pub(super) fn well_control(world: &mut World, call: Call, kind: WellKind) -> Ran {
    let arguments = call.arguments()?.at_least(11)?;
    let mesh = targets::next_well(world, kind, &arguments)?;
    wall_control(world, mesh, &arguments)
}

struct Lantern {
    /// Whether it shows the way the car is going, wherever that is.
    follows_car: bool,
    is_single: bool,
    is_vertical: bool,
    back: Option<Finish>,
    /// Unlit and lit, for up and for down.
    arrows: [Vec<Finish>; 2],
    spot: Spot,
}

impl Lantern {
    fn read(world: &mut World, arguments: &Arguments) -> Result<Self> {
        let follows_car = arguments.remaining() == 17 && arguments.flag();
        let (is_single, is_vertical, back) = (arguments.flag(), arguments.flag(), arguments.text());
        let arrows = [(); 2].map(|()| looks(world, &[arguments.text(), arguments.text()]));
        let (centre, foot, facing, size) =
            (arguments.lengths()?, arguments.length()?, arguments.side()?, arguments.lengths()?);
        let (has_back, repeats) = (arguments.flag(), arguments.pair()?);
        let spot = Spot { centre: centre.extend(foot + size.y / 2.0), facing, size };
        Ok(Self {
            follows_car,
            is_single,
            is_vertical,
            back: has_back.then(|| world.texture(back).fitted(repeats)),
            arrows,
            spot,
        })
    }

    fn place(&self, world: &mut World, mesh: Mesh, origin: DVec3, shown: [bool; 2]) -> Result {
        let spot = self.spot.moved(origin);
        if let Some(back) = self.back {
            add(world, mesh, "Lantern plate", spot.fixture(Role::Panel, vec![back]))?;
        }
        // Where the up arrow is from the middle, and each arrow's size, as shares of the plate.
        let (offset, size) = match (shown == [true; 2], self.is_vertical || self.is_single) {
            (false, _) if self.is_single => (DVec2::ZERO, DVec2::new(0.5, 4.0 / 6.0)),
            (false, _) => (DVec2::ZERO, DVec2::new(0.5, 2.0 / 7.0)),
            (true, true) => (DVec2::new(0.0, 1.5 / 7.0), DVec2::new(0.5, 2.0 / 7.0)),
            (true, false) => (DVec2::new(1.5 / 7.0, 0.0), DVec2::new(2.0 / 7.0, 4.0 / 6.0)),
        };
        let offset = (spot.facing.along().abs() * offset.x * spot.size.x).extend(offset.y * spot.size.y);
        for (index, (direction, sign)) in
            [(Direction::Up, 1.0), (Direction::Down, -1.0)].into_iter().enumerate()
        {
            if shown[index] {
                let arrow = Spot { size: size * spot.size, ..spot.moved(offset * sign).proud() };
                add(
                    world,
                    mesh,
                    "Lantern",
                    arrow.fixture(Role::Lantern(direction), self.arrows[index].clone()),
                )?;
            }
        }
        Ok(())
    }

    fn on_landing(&self, world: &mut World, deck: DeckIndex, floor: i32, is_relative: bool) -> Result {
        let (first, origin) = (world.parts.len(), landing_origin(world, deck, floor, is_relative)?);
        let serves = &world.deck(deck).serves;
        let shown = [serves.last() > Some(&floor), serves.first() < Some(&floor)]
            .map(|can_go| can_go || self.follows_car);
        if self.follows_car || world.lifts[deck.lift].decks.iter().any(|deck| deck.serves.contains(&floor)) {
            self.place(world, Mesh::Level(floor), origin, shown)?;
            world.give_to_landing(first, deck);
        }
        Ok(())
    }

    fn done(&self) -> Ran {
        if self.is_single {
            Ok(Done::Approximated("one lamp for both directions becomes two"))
        } else {
            MAPPED
        }
    }
}

pub(super) fn landing_lantern(world: &mut World, call: Call) -> Ran {
    let (arguments, floor) = (call.arguments()?.of(&[19, 18])?, floors::current(world));
    let (deck, is_relative) = (targets::next_deck(world, floor, &arguments)?, arguments.flag());
    let lantern = Lantern::read(world, &arguments)?;
    lantern.on_landing(world, deck, floor, is_relative).and(lantern.done())
}

pub(super) fn landing_lanterns(world: &mut World, call: Call) -> Ran {
    let arguments = call.arguments()?.of(&[18, 17])?;
    let (deck, is_relative, lantern) =
        (world.current_deck(), arguments.flag(), Lantern::read(world, &arguments)?);
    let floors = world.deck(deck).serves.clone();
    world.search(100 * floors.len())?;
    floors
        .into_iter()
        .try_for_each(|floor| lantern.on_landing(world, deck, floor, is_relative))
        .and(lantern.done())
}

pub(super) fn car_lantern(world: &mut World, call: Call) -> Ran {
    let lantern = Lantern::read(world, &call.arguments()?.of(&[17])?)?;
    lantern.place(world, Mesh::Car(world.current_deck()), DVec3::ZERO, [true; 2]).and(lantern.done())
}

/// Reads a prefix and a blank texture, which old forms lack, and then the spot.
fn read_indicator<'a>(arguments: &'a Arguments) -> Result<(&'a str, Spot)> {
    let prefix = arguments.text_if(arguments.remaining() > 6, "Button");
    arguments.skip(arguments.remaining() - 6);
    Ok((prefix, Spot::read(arguments)?))
}

pub(super) fn car_indicator(world: &mut World, call: Call) -> Ran {
    let arguments = call.arguments()?.of(&[8, 7, 6])?;
    let (prefix, spot) = read_indicator(&arguments)?;
    add(world, Mesh::Car(world.current_deck()), "Indicator", spot.showing(Role::Indicator, prefix))
        .and(MAPPED)
}

pub(super) fn landing_indicator(world: &mut World, call: Call) -> Ran {
    let (arguments, floor) = (call.arguments()?.of(&[10, 9, 8])?, floors::current(world));
    let (deck, is_relative) = (targets::next_deck(world, floor, &arguments)?, arguments.flag());
    let ((prefix, spot), origin) =
        (read_indicator(&arguments)?, landing_origin(world, deck, floor, is_relative)?);
    let index =
        add(world, Mesh::Level(floor), "Indicator", spot.moved(origin).showing(Role::Indicator, prefix))?;
    world.give_to_landing(index, deck);
    MAPPED
}

/// The display of a keypad, in a car or at a call station.
pub(super) fn display(world: &mut World, call: Call) -> Ran {
    let arguments = call.arguments()?.of(&[10])?;
    let (_sound, prefix, blank) = (arguments.text(), arguments.text(), arguments.text());
    let mut fixture = Spot::read(&arguments)?.showing(Role::Assignment, prefix);
    fixture.looks = looks(world, &[blank]);
    let mesh = match call.section {
        Section::CallStation { .. } => Mesh::Station(world.current_station()),
        _ => Mesh::Car(world.current_deck()),
    };
    add(world, mesh, "Display", fixture).and(MAPPED)
}

/// A sign on each landing, with the floor's label or the lift's.
pub(super) fn landing_signs(world: &mut World, call: Call) -> Ran {
    let (arguments, deck) = (call.arguments()?.of(&[9, 8, 7])?, world.current_deck());
    let number = if arguments.count() == 9 { arguments.whole()? } else { 0 };
    let door = if number == 0 { None } else { Some(door_index(world, deck, number)?) };
    let (is_relative, (prefix, spot)) = (arguments.flag(), read_indicator(&arguments)?);
    let id = Some(world.lifts[deck.lift].id.clone())
        .filter(|id| !id.is_empty())
        .unwrap_or((deck.lift + 1).to_string());
    let (first, floors) = (world.parts.len(), world.deck(deck).serves.clone());
    world.search(100 * floors.len())?;
    for floor in floors {
        let doors = &world.lifts[deck.lift].decks[deck.deck].doors;
        let opening = |door: usize| {
            doors[door].landings.get(&floor).map(|doorway| doorway.bounds).filter(|at| !at.is_empty())
        };
        if door.is_some_and(|door| opening(door).is_none()) {
            continue;
        }
        let sill =
            (0..doors.len()).filter_map(opening).map(|opening| opening.low.z).reduce(f64::max).unwrap_or(0.0);
        let spot = spot.moved(landing_origin(world, deck, floor, is_relative)? + DVec3::Z * sill);
        let fixture = match call.name {
            "AddFloorSigns" => spot.showing(Role::FloorSign, prefix),
            _ => spot.fixture(Role::Sign(id.clone()), looks(world, &[&format!("{prefix}{id}")])),
        };
        add(world, Mesh::Level(floor), "Sign", fixture)?;
    }
    world.give_to_landing(first, deck);
    MAPPED
}
