//! Railings, on their own and on stairs and ramps.

use glam::DVec2;

use super::contour::{Contour, Curves};
use super::finish::{Finish, Stock};
use super::level::Level;
use crate::units::Metres;

choice! {
    /// What fills a railing under its handrail.
    #[non_exhaustive]
    pub enum RailingStyle {
        Glass = "Glass",
        Bars = "Bars",
        Solid = "Solid",
    }
}

record! {
    /// What a railing looks like, wherever it runs.
    #[derive(Copy)]
    pub struct Balustrade {
        optional {
            /// What fills it.
            style: RailingStyle = RailingStyle::Glass,
            /// To the top of its handrail.
            height: Metres = Metres(1.1),
            /// The finish of all but its glass.
            finish: Finish = Finish::Stock(Stock::Steel),
        }
    }
}

impl Balustrade {
    /// One in this style, with a finish that suits it.
    pub fn of(style: RailingStyle) -> Self {
        let finish = match style {
            RailingStyle::Glass => Stock::Steel,
            RailingStyle::Bars => Stock::DarkMetal,
            RailingStyle::Solid => Stock::Plaster,
        };
        Self { style, finish: finish.into(), ..Self::default() }
    }
}

record! {
    /// A level railing along a path.
    pub struct Railing {
        required {
            /// Its corners.
            path: Vec<DVec2>,
        }
        optional {
            /// The sides of the path that are arcs.
            curves: Curves = Curves::default(),
            /// Whether it leads back to its first corner.
            closed: bool = false,
            /// Its foot.
            level: Level = Level::FLOOR,
            /// Its look.
            balustrade: Balustrade = Balustrade::default(),
        }
    }
}

impl Railing {
    /// One that follows a contour.
    pub fn along(contour: Contour, balustrade: Balustrade) -> Self {
        Self { curves: contour.curves, closed: contour.closed, balustrade, ..Self::new(contour.corners) }
    }

    /// Its path, as it is edited.
    pub fn contour(&self) -> Contour {
        Contour { closed: self.closed, ..Contour::of(&self.path, &self.curves) }
    }

    /// Its path with arcs as facets. A closed one ends at its first point again.
    pub fn line(&self) -> Vec<DVec2> {
        let mut line = self.contour().points();
        line.extend(line.first().copied().filter(|_| self.closed));
        line
    }
}
