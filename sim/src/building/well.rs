//! Shafts and stairwells.

use glam::DVec2;

use super::behaviour::WellVisibility;
use super::contour::Contour;
use super::finish::{Finish, Stock};
use super::floor::Stack;
use super::floor_set::FloorSet;
use super::frame::{Frame, Side, rectangle};
use super::ids::FloorNumber;
use super::kept::{Kept, SourceLine};
use super::level::Level;
use super::model_source::GlobalId;
use crate::units::{Degrees, Metres};

choice! {
    /// What a well holds.
    #[non_exhaustive]
    pub enum WellKind {
        Shaft = "Shaft",
        Stairwell = "Stairwell",
    }
}

record! {
    /// A rectangular or round void through a span of floors, which cuts the slabs that it passes.
    pub struct Well {
        required {
            /// What it holds.
            kind: WellKind,
            /// The middle of the void, and the origin of all that the well owns.
            centre: DVec2,
            /// The void's clear width and depth. Its walls stand outside that.
            size: DVec2,
            /// Its lowest floor.
            bottom: FloorNumber,
            /// Its highest floor.
            top: FloorNumber,
        }
        optional {
            /// What the outline calls it.
            name: String = String::new(),
            /// The sides of a shaft that are arcs of the circle through its corners. Doors need a flat side.
            round: Vec<Side> = Vec::new(),
            /// Its turn about its centre.
            rotation: Degrees = Degrees::ZERO,
            /// Where the void begins, measured on the lowest floor. Without one, a shaft has a
            /// standard pit and a stairwell starts at the floor.
            base: Option<Level> = None,
            /// Where the void ends, measured on the highest floor.
            head: Level = Level::CEILING,
            /// The clear height of a machine room on its lid.
            machine_room: Option<Metres> = None,
            /// Whether it is given walls, a floor and a lid. An import brings its own as elements.
            enclosed: bool = true,
            /// The thickness of those walls.
            wall_thickness: Metres = Metres(0.2),
            /// Their finish.
            finish: Finish = Finish::Stock(Stock::Concrete),
            /// Gives a stairwell switchback flights, landings, and doors in this side.
            stair_entry: Option<Side> = None,
            /// Whether those flights turn to the right.
            stair_mirrored: bool = false,
            /// Whether its walls are seen on every floor at once, as those of a glass shaft are.
            shown_whole: bool = false,
            /// Left out of the editor's views, but still part of the building.
            hidden: bool = false,
            /// Cannot be picked or moved in the views.
            locked: bool = false,
            /// The script line it came from.
            source: Option<SourceLine> = None,
            /// Its id in the IFC model that it came from.
            source_id: Option<GlobalId> = None,
            /// What Skyscraper shows from inside it.
            visibility: WellVisibility = WellVisibility::default(),
            /// The script lines that an import did not understand.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}

impl Well {
    /// The pit of a shaft that states no base.
    const STANDARD_PIT: Metres = Metres(1.5);

    /// In the order of the sides of its [`contour`](Self::contour).
    pub(crate) const SIDES: [Side; 4] = [Side::Front, Side::Right, Side::Rear, Side::Left];

    /// The thickness of its floor and its lid.
    pub(crate) const LID: Metres = Metres(0.15);

    /// Where it stands.
    pub fn frame(&self) -> Frame {
        Frame { origin: self.centre, rotation: self.rotation }
    }

    /// The floors that it passes.
    pub fn floors(&self) -> FloorSet {
        FloorSet::range(self.bottom, self.top)
    }

    /// The corners of the void in the building's coordinates, anticlockwise, with any arcs as facets.
    pub fn footprint(&self) -> Vec<DVec2> {
        self.grown_by(0.0)
    }

    /// As [`footprint`](Self::footprint), with its walls and a margin round them.
    pub(crate) fn outside(&self, margin: f64) -> Vec<DVec2> {
        self.grown_by(margin + if self.enclosed { self.wall_thickness.0 } else { 0.0 })
    }

    fn grown_by(&self, margin: f64) -> Vec<DVec2> {
        self.contour(Metres(margin))
            .points()
            .into_iter()
            .map(|corner| self.frame().to_world(corner))
            .collect()
    }

    /// The line this far outside the void, in the well's own frame. Its sides are the front, the right, the
    /// rear and the left.
    pub fn contour(&self, margin: Metres) -> Contour {
        let (half, radius) = (self.size / 2.0 + margin.0, self.size.length() / 2.0 + margin.0);
        let is_round = |side| self.kind == WellKind::Shaft && self.round.contains(&side);
        let on_circle = |other: f64| (radius * radius - other * other).max(0.0).sqrt();
        let corner = |signs: DVec2| {
            signs
                * match [signs.with_y(0.0), signs.with_x(0.0)].map(Side::facing).map(is_round) {
                    [false, false] => half,
                    [true, true] => self.size.normalize_or_zero() * radius,
                    [true, false] => half.with_x(on_circle(half.y)),
                    [false, true] => half.with_y(on_circle(half.x)),
                }
        };
        let mut contour =
            Contour::polygon(rectangle(DVec2::NEG_ONE, DVec2::ONE).into_iter().map(corner).collect());
        for (index, _) in Self::SIDES.into_iter().enumerate().filter(|(_, side)| is_round(*side)) {
            let turn = contour.corners[index].angle_to(contour.corners[(index + 1) % 4]);
            contour.curves.set(index, Degrees(turn.to_degrees()).tidy());
        }
        contour
    }

    /// Where the void begins, measured on the lowest floor.
    pub fn base_level(&self) -> Level {
        self.base.unwrap_or(match self.kind {
            WellKind::Shaft => Level::Floor(-Self::STANDARD_PIT),
            WellKind::Stairwell => Level::FLOOR,
        })
    }

    /// The absolute heights of its base and head. It cuts the faces of slabs strictly between them.
    pub fn extent(&self, floors: &Stack) -> (Metres, Metres) {
        (floors.level(self.bottom, self.base_level()), floors.level(self.top, self.head))
    }

    /// The absolute height of its machine room's ceiling, or else of its head.
    pub fn highest_point(&self, floors: &Stack) -> Metres {
        self.extent(floors).1 + self.machine_room.map_or(Metres::ZERO, |height| Self::LID + height)
    }

    /// The floors that it passes, and those where its pit, overrun or machine room leaves no room to stand.
    pub(crate) fn floors_taken(&self, floors: &Stack) -> FloorSet {
        const STANDING_ROOM: Metres = Metres(2.1);
        const STEP: Metres = Metres(0.3);
        if !self.enclosed {
            return self.floors();
        }
        let bottom = floors.floor_at(self.extent(floors).0 - STANDING_ROOM).offset(1);
        let is_below_all = self.extent(floors).0 - STANDING_ROOM < floors.elevation(floors.lowest());
        let top = floors.floor_at(self.highest_point(floors) - STEP);
        FloorSet::range(
            if is_below_all { floors.lowest() } else { bottom.min(self.bottom) },
            top.max(self.top),
        )
    }
}
