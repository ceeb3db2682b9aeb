//! A fixture with its position in the script's mesh, and the textures of its face.

use glam::DVec2;
use hoistway_sim::building::{Direction, Fixture, FixtureDesign, FloorSet, Role, Side};
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::FOOT;

use super::layout::Copies;
use super::words::{number, point, side};
use super::writer::Writer;
use crate::pictures::{Legend, legible_label};

/// How far in front of its plate a fixture can be, in metres.
const RELIEF: f64 = 0.03;

#[derive(Clone, Copy)]
pub(super) struct PlacedFixture<'a> {
    pub piece: &'a Piece,
    pub variant: &'a Variant,
    pub fixture: &'a Fixture,
    /// Its middle in the coordinates of its mesh.
    pub at: DVec2,
    pub height: f64,
    /// A script's fixtures face along an axis.
    pub facing: Side,
}

impl<'a> PlacedFixture<'a> {
    pub fn new(writer: &Writer, piece: &'a Piece, variant: &'a Variant, fixture: &'a Fixture) -> Self {
        let (_, frame) = writer.layout.mesh(piece);
        let facing = Side::facing(frame.turn(fixture.facing.direction()));
        Self {
            piece,
            variant,
            fixture,
            at: frame.to_world(fixture.at),
            height: variant.heights().0.0,
            facing,
        }
    }

    pub fn places(&self, writer: &Writer) -> Vec<Copies> {
        writer.layout.of_variant(self.piece, self.variant, writer.layout.mesh(self.piece).0)
    }

    /// Its middle in plan, from the elevator that it belongs to.
    pub fn place_by_elevator(&self, writer: &Writer) -> DVec2 {
        let landing = self.piece.element.owner.car().filter(|_| !self.piece.element.owner.travels());
        self.at - landing.map_or(DVec2::ZERO, |car| writer.building.car_frame(car).origin)
    }

    /// How far another's middle is to the right of this one's, and above it.
    pub fn offset_of(&self, other: &Self) -> DVec2 {
        DVec2::new((other.at - self.at).dot(self.facing.along()), other.height - self.height)
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        self.facing == other.facing && (other.at - self.at).dot(self.facing.outward()).abs() < RELIEF
    }

    /// Whether this is a plate that the other lies on.
    pub fn backs(&self, other: &Self) -> bool {
        self.fixture.role == Role::Panel
            && self.is_level_with(other)
            && self.offset_of(other).abs().cmple(self.fixture.size / 2.0).all()
    }

    /// `direction, x, z, width, height, y`, as signs and indicators take them.
    pub fn as_sign(&self, height_offset: f64) -> String {
        let bottom = (self.height - self.fixture.size.y / 2.0) / FOOT + height_offset;
        format!("{}, {}, {}, {}", side(self.facing), point(self.at), point(self.fixture.size), number(bottom))
    }

    pub fn texture(&self, writer: &mut Writer, lit: bool) -> String {
        let Fixture { role, looks, size, .. } = self.fixture;
        match looks.get(usize::from(lit)).or(looks.first()) {
            Some(finish) => writer.textures.look(finish.look()),
            None => face(writer, role, (*size, self.fixture.design), lit),
        }
    }

    /// Pairs the action of each position of a control with its texture.
    pub fn with_textures(&self, writer: &mut Writer, actions: Vec<String>) -> Vec<(String, String)> {
        let position = |(index, action): (usize, String)| {
            let own = self.fixture.looks.get(index).map(|finish| writer.textures.look(finish.look()));
            let drawn = match &self.fixture.role {
                role @ Role::Control(lists) if lists.len() > 1 && self.fixture.looks.is_empty() => {
                    let legend = Legend::control(role, lists, index).in_design(self.fixture.design);
                    Some(writer.textures.legend("Key", legend, self.fixture.size, false))
                }
                _ => None,
            };
            (action, own.or(drawn).unwrap_or_else(|| self.texture(writer, index > 0)))
        };
        actions.into_iter().enumerate().map(position).collect()
    }

    pub fn sound(&self, writer: &mut Writer) -> String {
        writer.sound(Some(self.piece.object), &self.fixture.sound)
    }

    /// The seconds that a display names the car for.
    pub fn display_time(&self) -> String {
        number(self.fixture.display_time.map_or(4.0, |time| time.0))
    }

    /// The prefix of its textures for these floors.
    pub fn prefix(&self, writer: &mut Writer, floors: &FloorSet) -> String {
        if let Some(prefix) = &self.fixture.prefix {
            return super::words::name(prefix);
        }
        let (stack, role) = (&writer.building.floors, &self.fixture.role);
        let faces: Vec<_> = floors
            .iter()
            .map(|floor| {
                (
                    writer.floor_id(floor),
                    Legend::of(role, stack, &legible_label(stack, floor)).in_design(self.fixture.design),
                )
            })
            .collect();
        // Each design needs a series of its own.
        let design = Some(self.fixture.design).filter(|design| *design != FixtureDesign::default());
        let mark = design.map(|it| {
            format!("{:04x}", crate::export::words::fingerprint(format!("{it:?}").as_bytes()) as u16)
        });
        writer.textures.series(
            &format!(
                "{}{}",
                if *role == Role::FloorSign { "Sign" } else { "Display" },
                mark.unwrap_or_default()
            ),
            faces.into_iter(),
            self.fixture.size,
        )
    }
}

/// A face that we draw for a role.
pub(super) fn face(
    writer: &mut Writer,
    role: &Role,
    (size, design): (DVec2, FixtureDesign),
    lit: bool,
) -> String {
    let name = match role {
        Role::Floor(floor) => format!("Button{}", writer.floor_id(*floor)),
        Role::Call(direction) => format!("Call{direction}"),
        Role::Lantern(direction) => format!("Lantern{direction}"),
        Role::OpenDoors => "ButtonOpen".into(),
        Role::CloseDoors => "ButtonClose".into(),
        Role::Alarm => "ButtonAlarm".into(),
        Role::Panel => "Plate".into(),
        Role::Sign(_) => "Notice".into(),
        Role::Control(_) => "Key".into(),
        _ => "Blank".into(),
    };
    let legend = Legend::of(role, &writer.building.floors, "").in_design(design);
    writer.textures.legend(&format!("{name}{}", if lit { "Lit" } else { "" }), legend, size, lit)
}

/// The textures of call buttons for up, up lit, down and down lit. A direction that is missing is that of
/// a like button on another floor, so that the floors can share a line, or else shows the other unlit.
pub(super) fn call_textures(
    writer: &mut Writer,
    own: &[PlacedFixture],
    others: &[PlacedFixture],
) -> [String; 4] {
    [(Direction::Up, false), (Direction::Up, true), (Direction::Down, false), (Direction::Down, true)].map(
        |(direction, lit)| match call_button(own, others, direction) {
            Some(placed) => placed.texture(writer, lit),
            None => own[0].texture(writer, false),
        },
    )
}

pub(super) fn call_button<'a>(
    own: &[PlacedFixture<'a>],
    others: &[PlacedFixture<'a>],
    direction: Direction,
) -> Option<PlacedFixture<'a>> {
    let nearby = others.iter().filter(|other| other.at.abs_diff_eq(own[0].at, 1e-4));
    own.iter().chain(nearby).copied().find(|placed| placed.fixture.role == Role::Call(direction))
}
