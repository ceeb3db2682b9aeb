//! The faces of buttons, lanterns, indicators and signs that have no image of their own.

use glam::Vec2;
use hoistway_sim::building::behaviour::{ActionList, StandardControl};
use hoistway_sim::building::{ButtonShape, Colour, Direction, FixtureDesign, FloorNumber, Role, Stack};
use image::{Rgba, RgbaImage};

use super::displays::FloorPlace;
use super::lettering::{can_write, write_centred};
use super::picture::paint;

pub(super) const SHORT_SIDE: f32 = 96.0;
pub(super) const DISPLAY: Colour = (16, 18, 22);
const CAP: Colour = (44, 48, 55);
pub(super) const WHITE: Colour = (240, 242, 245);
const GREEN: Colour = (84, 226, 128);
const RED: Colour = (255, 88, 72);

/// What is drawn on a fixture.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Legend {
    Plate,
    Button(String),
    /// Its caption, the name of its position, and the eighths of a turn that its key has made.
    KeySwitch(String, String, u8),
    Call(Direction),
    OpenDoors,
    CloseDoors,
    Alarm,
    Keypad,
    Lantern(Direction),
    /// With the place of that floor in the building, if it names one.
    Display(String, Option<FloorPlace>),
    Sign(String),
    /// Another, in a design that is not the default.
    Designed(FixtureDesign, Box<Self>),
}

impl Legend {
    /// `shown` is what an indicator or a floor sign says at the moment.
    pub(crate) fn of(role: &Role, floors: &Stack, shown: &str) -> Self {
        match role {
            Role::Call(direction) => Self::Call(*direction),
            Role::Floor(floor) => Self::Button(legible_label(floors, *floor)),
            Role::OpenDoors => Self::OpenDoors,
            Role::CloseDoors => Self::CloseDoors,
            Role::Alarm => Self::Alarm,
            Role::Keypad => Self::Keypad,
            Role::Switch(actions) => Self::Button(actions.last().cloned().unwrap_or_default()),
            Role::Control(positions) => Self::control(role, positions, 0),
            Role::Lantern(direction) => Self::Lantern(*direction),
            Role::Indicator | Role::Assignment => {
                let index = floors.iter().position(|(floor, _)| floors.label(floor) == shown);
                Self::Display(shown.to_owned(), index.map(|index| FloorPlace { index, count: floors.len() }))
            }
            Role::FloorSign => Self::Sign(shown.to_owned()),
            Role::Sign(words) => Self::Sign(words.clone()),
            _ => Self::Plate,
        }
    }

    /// A control in one of its positions: a button if it has only one, and otherwise a key switch.
    pub(crate) fn control(role: &Role, positions: &[ActionList], position: usize) -> Self {
        let name = positions.get(position).map(|list| list.name.clone()).unwrap_or_default();
        if positions.len() < 2 {
            return Self::Button(name);
        }
        let caption = StandardControl::of(role).map_or("", StandardControl::caption);
        Self::KeySwitch(caption.to_owned(), name, (position % 8) as u8)
    }

    pub(crate) fn in_design(self, design: FixtureDesign) -> Self {
        if design == FixtureDesign::default() { self } else { Self::Designed(design, Box::new(self)) }
    }

    /// `aspect` is the width divided by the height.
    pub(crate) fn draw(&self, aspect: f32, lit: bool) -> RgbaImage {
        self.draw_in(FixtureDesign::default(), aspect, lit)
    }

    fn draw_in(&self, design: FixtureDesign, aspect: f32, lit: bool) -> RgbaImage {
        let size = Vec2::new(aspect.max(1.0), aspect.recip().max(1.0)) * SHORT_SIDE;
        let mut canvas = Canvas::new(size, design.plate);
        let is_pale = u32::from(design.cap.0) + u32::from(design.cap.1) + u32::from(design.cap.2) > 3 * 140;
        let ink = match (is_pale, lit) {
            (true, _) => DISPLAY,
            (false, true) => design.light,
            (false, false) => WHITE,
        };
        // A pale cap lights up as a whole, behind its dark mark.
        let design = if is_pale && lit {
            let mut it = design;
            it.cap = mixed(it.cap, it.light, 0.6);
            it
        } else {
            design
        };
        match self {
            Self::Designed(design, legend) => return legend.draw_in(*design, aspect, lit),
            Self::Plate => canvas.border(mixed(design.plate, (0, 0, 0), 0.21)),
            Self::Button(label) => {
                canvas.button(design, lit);
                write_centred(&mut canvas.0, label, 0.46 * SHORT_SIDE, 0.58 * SHORT_SIDE, ink);
            }
            Self::KeySwitch(caption, position, eighths) => {
                let is_fire =
                    [StandardControl::FireService, StandardControl::FireRecall].map(StandardControl::caption);
                let ground = if is_fire.contains(&caption.as_str()) { (176, 32, 28) } else { CAP };
                canvas = Canvas::new(size, ground);
                canvas.border(design.plate);
                canvas.fill((120, 124, 130), |at| at.length() - 0.42);
                canvas.fill((214, 218, 222), |at| at.length() - 0.34);
                let turn = Vec2::from_angle(-f32::from(*eighths) * std::f32::consts::FRAC_PI_4);
                canvas.fill(DISPLAY, |at| rounded_box(turn.rotate(at), Vec2::new(0.05, 0.26), 0.03));
                for (words, middle) in [(caption, -0.33), (position, 0.33)] {
                    let mut line = Canvas::new(Vec2::new(0.86, 0.22) * SHORT_SIDE, ground).0;
                    write_centred(&mut line, words, 0.21 * SHORT_SIDE, 0.84 * SHORT_SIDE, WHITE);
                    let corner = size / 2.0 + Vec2::new(-0.43, middle - 0.11) * SHORT_SIDE;
                    image::imageops::replace(&mut canvas.0, &line, corner.x as i64, corner.y as i64);
                }
            }
            Self::Call(direction) => {
                canvas.button(design, lit);
                canvas.fill(ink, |at| arrow(at, heading(*direction), 0.42));
            }
            Self::OpenDoors | Self::CloseDoors => {
                canvas.button(design, lit);
                let (middle, way) =
                    if *self == Self::OpenDoors { (0.3, Vec2::X) } else { (0.38, Vec2::NEG_X) };
                canvas.fill(ink, |at| arrow(at.abs() - Vec2::X * middle, way, 0.27));
                canvas.fill(ink, |at| rounded_box(at, Vec2::new(0.03, 0.36), 0.02));
            }
            Self::Alarm => {
                canvas.button(design, lit);
                canvas.fill(if lit || is_pale { RED } else { (250, 208, 70) }, bell);
            }
            Self::Keypad => {
                canvas = Canvas::new(size, DISPLAY);
                for key in 0..12 {
                    let middle =
                        Vec2::new((key % 3) as f32 - 1.0, (key / 3) as f32 - 1.5) * Vec2::new(0.56, 0.44);
                    canvas.fill(if lit { design.light } else { FixtureDesign::default().plate }, |at| {
                        rounded_box(at - middle, Vec2::new(0.22, 0.17), 0.06)
                    });
                }
            }
            Self::Lantern(direction) => {
                canvas = Canvas::new(size, DISPLAY);
                let colour = if *direction == Direction::Up { GREEN } else { RED };
                canvas
                    .fill(if lit { colour } else { (66, 70, 78) }, |at| arrow(at, heading(*direction), 0.72));
            }
            Self::Display(text, place) => canvas = super::displays::draw(text, *place, size, design),
            Self::Sign(text) => {
                canvas = Canvas::new(size, CAP);
                canvas.border(design.plate);
                write_centred(&mut canvas.0, text, 0.72 * SHORT_SIDE, 0.82 * size.x, WHITE);
            }
        }
        canvas.0
    }
}

/// A floor's label, or its number where no font can write the label.
pub(crate) fn legible_label(floors: &Stack, floor: FloorNumber) -> String {
    Some(floors.label(floor)).filter(|label| can_write(label)).unwrap_or_else(|| floor.to_string())
}

/// Shapes are signed distances, in units of half the short side from the middle, with Y down.
pub(super) struct Canvas(pub RgbaImage);

impl Canvas {
    pub fn new(size: Vec2, (red, green, blue): Colour) -> Self {
        Self(RgbaImage::from_pixel(size.x as u32, size.y as u32, Rgba([red, green, blue, 255])))
    }

    fn half(&self) -> Vec2 {
        Vec2::new(self.0.width() as f32, self.0.height() as f32) / 2.0
    }

    pub fn fill(&mut self, colour: Colour, distance: impl Fn(Vec2) -> f32) {
        let (half, unit) = (self.half(), SHORT_SIDE / 2.0);
        for (x, y, pixel) in self.0.enumerate_pixels_mut() {
            let at = (Vec2::new(x as f32, y as f32) + 0.5 - half) / unit;
            paint(pixel, colour, 0.5 - distance(at) * unit);
        }
    }

    pub fn border(&mut self, colour: Colour) {
        let inside = self.half() / (SHORT_SIDE / 2.0) - 0.04;
        self.fill(colour, |at| -rounded_box(at, inside, 0.05));
    }

    fn button(&mut self, design: FixtureDesign, lit: bool) {
        let outline = |at: Vec2, radius: f32| match design.shape {
            ButtonShape::Square => rounded_box(at, Vec2::splat(radius), 0.14),
            ButtonShape::Octagonal => {
                at.abs().max_element().max(at.abs().element_sum() * 0.5_f32.sqrt()) - radius
            }
            _ => at.length() - radius,
        };
        self.fill(mixed(design.plate, (0, 0, 0), 0.37), |at| outline(at, 0.97));
        self.fill(if lit { design.light } else { mixed(design.plate, WHITE, 0.6) }, |at| outline(at, 0.92));
        self.fill(design.cap, |at| outline(at, 0.8));
    }
}

/// This share of the way from one colour to another.
pub(super) fn mixed(from: Colour, to: Colour, share: f32) -> Colour {
    let mix = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
    (mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

fn heading(direction: Direction) -> Vec2 {
    if direction == Direction::Up { Vec2::NEG_Y } else { Vec2::Y }
}

pub(super) fn rounded_box(at: Vec2, half: Vec2, radius: f32) -> f32 {
    let beyond = at.abs() - half + radius;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius
}

/// A triangle whose tip is `reach` from the middle.
fn arrow(at: Vec2, way: Vec2, reach: f32) -> f32 {
    let (ahead, aside) = (at.dot(way), at.perp_dot(way).abs());
    (0.83 * aside + 0.56 * (ahead - reach)).max(-ahead - 0.62 * reach)
}

fn bell(at: Vec2) -> f32 {
    let body = rounded_box(at - Vec2::Y * 0.1, Vec2::new(0.29, 0.52), 0.29).max(at.y - 0.24);
    let lip = rounded_box(at - Vec2::Y * 0.24, Vec2::new(0.41, 0.05), 0.05);
    body.min(lip).min(at.distance(Vec2::Y * 0.39) - 0.08)
}
