//! Walls, and the doors and windows that they host.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::behaviour::Lock;
use super::curve::Curve;
use super::element::Placement;
use super::facade::Facade;
use super::finish::{Face, Faces, Finish, Stock};
use super::floor_set::FloorSet;
use super::ids::FloorNumber;
use super::kept::Kept;
use super::level::Level;
use super::material::AssetPath;
use super::model_source::ModelSource;
use crate::units::{Degrees, Metres, Seconds};

record! {
    /// A straight or curved wall. Zero thickness is legal, and so is a wall with no faces that only holds a door.
    pub struct Wall {
        required {
            /// One end of its centre line.
            start: DVec2,
            /// The other end.
            end: DVec2,
        }
        optional {
            /// How far its centre line turns to the left from start to end: 180 is a half circle.
            curve: Degrees = Degrees::ZERO,
            /// Shared equally between the two sides of the centre line.
            thickness: Metres = Metres(0.2),
            /// Its foot, at the start.
            bottom: Level = Level::FLOOR,
            /// Its head, at the start.
            top: Level = Level::CEILING,
            /// How much higher its foot is at the end.
            bottom_rise: Metres = Metres::ZERO,
            /// How much higher its head is at the end.
            top_rise: Metres = Metres::ZERO,
            /// Uses `Left`, `Right`, `Start`, `End`, `Top`, `Bottom` and `Reveal`.
            faces: Faces = Faces::all(Stock::Plaster),
            /// Makes it a curtain wall, with mullions no further apart than this.
            mullions: Option<Metres> = None,
            /// Spandrels, piers and balconies outside a curtain wall.
            facade: Option<Box<Facade>> = None,
            /// Whether its ends are mitred to other joining walls that end at the same point.
            joins: bool = true,
            /// Its doors, windows and holes.
            openings: Vec<Opening> = Vec::new(),
        }
    }
}

impl Wall {
    /// The line or arc that it stands on. Openings are measured along it.
    pub fn centre_line(&self) -> Curve {
        Curve::new(self.start, self.end, self.curve)
    }

    /// Whether either long face is drawn. A script draws some walls only for their ends, and those block no way across.
    pub(crate) fn has_sides(&self) -> bool {
        self.faces.get(Face::Left).or(self.faces.get(Face::Right)).is_some()
    }

    /// The line in plan across each end that is drawn.
    pub(crate) fn drawn_ends(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let (line, ends) = (self.centre_line(), [(Face::Start, Metres::ZERO), (Face::End, self.length())]);
        ends.into_iter().filter(|(face, _)| self.faces.get(*face).is_some()).map(move |(_, along)| {
            let aside = line.direction_at(along).perp() * self.thickness.0 / 2.0;
            [line.point_at(along) - aside, line.point_at(along) + aside]
        })
    }

    /// The length of its centre line.
    pub fn length(&self) -> Metres {
        self.centre_line().length()
    }

    /// The unit vector from its start to its end. Its `perp()` points out of the left face, which on
    /// a curved wall holds only in the middle.
    pub fn direction(&self) -> DVec2 {
        (self.end - self.start).normalize_or(DVec2::X)
    }

    /// The point of the centre line this far from the start.
    pub fn point_at(&self, along: Metres) -> DVec2 {
        self.centre_line().point_at(along)
    }

    /// How many equal bays its mullions divide it into, if it has any.
    pub(crate) fn mullion_bays(&self) -> Option<f64> {
        const MOST: f64 = 500.0;
        self.mullions.map(|spacing| (self.length().0 / spacing.0.max(0.2) - 1e-6).ceil().clamp(1.0, MOST))
    }

    /// Its corners in plan, anticlockwise, as if it were straight and had no mitres.
    /// [`Shape::footprint`](super::Shape::footprint) follows a curve.
    pub fn footprint(&self) -> [DVec2; 4] {
        let left = self.direction().perp() * self.thickness.0 / 2.0;
        [self.start - left, self.end - left, self.end + left, self.start + left]
    }
}

record! {
    /// A rectangular hole in a wall, and what fills it.
    pub struct Opening {
        required {
            /// From the wall's start to the middle of the opening.
            at: Metres,
            /// Along the wall.
            width: Metres,
            /// From its sill to its head.
            height: Metres,
        }
        optional {
            /// Above the walking surface.
            sill: Metres = Metres::ZERO,
            /// What is in it.
            filling: Filling = Filling::Nothing,
            /// The only floors that have it. Without them it is wherever the wall stands, or on the
            /// lowest floor of a wall that spans several.
            floors: Option<FloorSet> = None,
            /// The door or window of an IFC model that fills it.
            model_source: Option<ModelSource> = None,
        }
    }
}

impl Opening {
    /// Whether it is there on this floor of its wall.
    pub fn is_on(&self, floor: FloorNumber) -> bool {
        self.floors.as_ref().is_none_or(|floors| floors.contains(floor))
    }

    /// Where it begins and ends along its wall.
    pub(crate) fn ends(&self) -> (Metres, Metres) {
        (self.at - self.width / 2.0, self.at + self.width / 2.0)
    }

    /// The floors that have it, in a wall that is placed so.
    pub(crate) fn floors_in(&self, wall: &Placement) -> FloorSet {
        match (&self.floors, wall) {
            (Some(floors), _) => floors.intersection(&wall.floors()),
            (None, Placement::Span(bottom, _)) => FloorSet::single(*bottom),
            (None, _) => wall.floors(),
        }
    }
}

/// What is in an opening.
#[expect(clippy::large_enum_variant, reason = "boxing the door would change a released type")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Filling {
    /// An open hole.
    Nothing,
    /// A door.
    Door(Door),
    /// Framed glass.
    Window,
}

choice! {
    /// How a door in a wall opens.
    #[non_exhaustive]
    pub enum DoorKind {
        Swing = "Swing",
        Sliding = "Sliding",
        Revolving = "Revolving",
        /// A row of waist-high lanes, as many as fit the opening.
        Turnstile = "Turnstile",
    }
}

impl DoorKind {
    /// How many lanes a turnstile of this width has.
    pub(crate) fn turnstile_lanes(width: Metres) -> u32 {
        (width.0 / 0.8 + 1e-6).floor().clamp(1.0, 100.0) as u32
    }
}

record! {
    /// A door in a wall.
    pub struct Door {
        optional {
            /// How it opens.
            kind: DoorKind = DoorKind::Swing,
            /// Whether it hangs from, or slides towards, the wall's end rather than its start.
            hinged_at_end: bool = false,
            /// Whether it swings to the wall's right rather than its left, or revolves clockwise.
            opens_right: bool = false,
            /// The finish of its leaves.
            finish: Finish = Finish::Stock(Stock::Timber),
            /// The thickness of a leaf.
            thickness: Metres = Metres(0.05),
            /// How far it hangs to the left of the wall's centre line.
            inset: Metres = Metres::ZERO,
            /// The wings of a revolving door.
            wings: u8 = 4,
            /// Whether it starts open.
            open: bool = false,
            /// What a script or an evacuation calls it.
            name: String = String::new(),
            /// Its lock.
            lock: Option<Lock> = None,
            /// Plays as it opens, or while it revolves.
            open_sound: Option<AssetPath> = None,
            /// Plays as it closes.
            close_sound: Option<AssetPath> = None,
            /// In Skyscraper's measure for its kind: for a swing door, degrees a second.
            speed: Option<f64> = None,
            /// It shuts itself this long after it starts to open.
            auto_close: Option<Seconds> = None,
            /// Whether a revolving door turns by itself.
            motorised: bool = false,
            /// The script lines that an import did not understand.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}
