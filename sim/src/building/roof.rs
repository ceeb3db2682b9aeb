//! Roofs.

use glam::DVec2;

use super::finish::{Finish, Stock};
use super::shapes::Slab;
use crate::units::{Degrees, Metres};

choice! {
    /// The shape of a roof.
    #[non_exhaustive]
    pub enum RoofForm {
        Flat = "Flat",
        /// One slope.
        Shed = "Shed",
        /// Two slopes, from a ridge across the middle.
        Gable = "Gable",
        /// A slope up from every side.
        Hip = "Hip",
    }
}

record! {
    /// What covers a floor. It stays on top when floors are added or taken away.
    pub struct Roof {
        required {
            /// The roof as it would be if flat. A pitched one has this slab's height at its eaves.
            slab: Slab,
        }
        optional {
            /// Its shape.
            form: RoofForm = RoofForm::Flat,
            /// The height of the wall round a flat roof.
            parapet: Metres = Metres::ZERO,
            /// The steepness of a pitched roof.
            pitch: Degrees = Degrees(30.0),
            /// The way that a shed roof falls, or one side of a gable roof.
            falls_towards: Degrees = Degrees(-90.0),
            /// How far a pitched roof reaches beyond its outline.
            overhang: Metres = Metres(0.4),
            /// The finish of its parapet, or of the walls that close its gables.
            wall_finish: Finish = Finish::Stock(Stock::Plaster),
        }
    }
}

impl Roof {
    /// The steepest that a roof is built.
    pub const STEEPEST: Degrees = Degrees(75.0);

    /// Its rise for each metre in plan.
    pub(crate) fn gradient(&self) -> f64 {
        if self.form == RoofForm::Flat {
            0.0
        } else {
            self.pitch.0.clamp(0.0, Self::STEEPEST.0).to_radians().tan()
        }
    }

    /// Turns it so that a ridge runs along its longest side.
    pub(crate) fn fall_across_longest_side(&mut self) {
        let sides = self.slab.curves.sides(&self.slab.outline).map(|side| side.end - side.start);
        let longest =
            sides.reduce(|best, side| if side.length() > best.length() + 1e-6 { side } else { best });
        self.falls_towards = Degrees::of(-longest.unwrap_or(DVec2::X).perp());
    }
}
