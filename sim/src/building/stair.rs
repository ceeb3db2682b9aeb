//! Stairs and ramps, and how a stair's flights are laid out.

use glam::{DVec2, DVec3};

use super::contour::Contour;
use super::finish::{Faces, Stock};
use super::frame::tidy_point;
use super::level::Level;
use super::railing::Balustrade;
use crate::units::{Degrees, Metres};

choice! {
    /// How a stair is laid out in its rectangle. Those that turn go to the left, unless mirrored.
    #[non_exhaustive]
    pub enum StairForm {
        Straight = "Straight",
        /// Up the right half to a landing at the far end, and back up the left half.
        Switchback = "Switchback",
        /// Up the right side to a landing in the corner, and on along the far side.
        LShaped = "L",
        /// Up the right side, along the far side and back along the left, round an open well.
        UShaped = "U",
        /// Once round a post, in the circle through its start and its end.
        Spiral = "Spiral",
    }
}

record! {
    /// Steps that fill a rectangle. The last riser meets whatever lies beyond, so has no tread.
    pub struct Stair {
        required {
            /// The middle of the edge where the climb begins.
            start: DVec2,
            /// The middle of the opposite edge.
            end: DVec2,
            /// Across the whole rectangle.
            width: Metres,
        }
        optional {
            /// Its layout.
            form: StairForm = StairForm::Straight,
            /// Whether it turns to the right.
            mirrored: bool = false,
            /// The width of each flight of an L or a U.
            flight_width: Metres = Metres(1.2),
            /// Where it starts.
            bottom: Level = Level::FLOOR,
            /// Where it arrives.
            top: Level = Level::NEXT_FLOOR,
            /// Their number; without one, each floor gets as many as its height needs.
            risers: Option<u16> = None,
            /// Uses `Top` for treads, `Reveal` for risers, `Left`, `Right`, `End` and `Bottom`.
            faces: Faces = Faces::all(Stock::Concrete),
            /// Whether each step is a block one riser deep, rather than part of a smooth soffit.
            stepped_underside: bool = false,
            /// Runs up its open sides.
            railing: Option<Balustrade> = None,
        }
    }
}

record! {
    /// A straight slope to walk or drive up.
    pub struct Ramp {
        required {
            /// The middle of its lower end.
            start: DVec2,
            /// The middle of its upper end.
            end: DVec2,
        }
        optional {
            /// From side to side.
            width: Metres = Metres(1.8),
            /// Its height at the start.
            bottom: Level = Level::FLOOR,
            /// Its height at the end.
            top: Level = Level::NEXT_FLOOR,
            /// Uses `Top`, `Bottom`, `Left`, `Right` and `End`.
            faces: Faces = Faces::all(Stock::Concrete),
            /// Runs up both sides.
            railing: Option<Balustrade> = None,
        }
    }
}

impl Ramp {
    /// The metres in plan for each metre of rise that a wheelchair needs.
    pub(crate) const ACCESSIBLE_RUN: f64 = 12.0;
}

/// A straight run of steps, in the frame of the stair's owner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    /// The middle of its first riser.
    pub start: DVec2,
    pub forward: DVec2,
    pub width: f64,
    /// From its first riser to its last.
    pub run: f64,
    /// How far the landing at its head reaches on, or 0 for the last flight.
    pub landing: f64,
}

impl Flight {
    pub fn end(&self) -> DVec2 {
        self.start + self.forward * self.run
    }
}

impl Stair {
    /// The tallest riser that a fitted stair gets.
    pub(crate) const FITTED_RISER: Metres = Metres(0.18);
    /// The depth of a comfortable tread.
    pub(crate) const FITTED_TREAD: Metres = Metres(0.28);
    /// The angle of a spiral's landing, which faces its start. The steps take up the rest of the circle.
    pub(crate) const SPIRAL_LANDING: Degrees = Degrees(60.0);
    /// How far out from a spiral's post people walk, as a share of its radius.
    const SPIRAL_WALK: f64 = 0.7;

    /// A stair whose first flight starts at `foot` and heads for `towards`. A switchback or a spiral is
    /// centred on that line.
    pub fn from_foot(
        foot: DVec2,
        towards: DVec2,
        form: StairForm,
        flight_width: Metres,
        mirrored: bool,
    ) -> Self {
        let width = match form {
            StairForm::Straight => flight_width,
            StairForm::Switchback | StairForm::Spiral => flight_width * 2.0,
            StairForm::LShaped => flight_width + (Self::FITTED_TREAD * 7.0).max(flight_width / 2.0),
            StairForm::UShaped => flight_width * 2.0 + (Self::FITTED_TREAD * 4.0).max(flight_width / 2.0),
        };
        let mut stair = Self { form, mirrored, ..Self::new(foot, towards, width.tidy()) };
        if matches!(form, StairForm::LShaped | StairForm::UShaped) {
            let shift = stair.place(0.0, (width - flight_width).0 / 2.0) - foot;
            (stair.start, stair.end) = (tidy_point(foot + shift), tidy_point(towards + shift));
            stair.flight_width = flight_width;
        }
        stair
    }

    /// How many risers it has when it climbs this far.
    pub fn riser_count(&self, rise: Metres) -> u16 {
        let fitted = (rise / Self::FITTED_RISER - 1e-6).ceil().clamp(1.0, 1000.0) as u16;
        let count = self.risers.unwrap_or(fitted).clamp(1, 1000);
        match self.form {
            StairForm::Straight => count,
            StairForm::Switchback => count.max(4).next_multiple_of(2),
            StairForm::LShaped | StairForm::UShaped | StairForm::Spiral => count.max(6),
        }
    }

    /// The length in plan of its first flight, or of the way up a spiral.
    pub fn flight_run(&self) -> Metres {
        Metres(self.flights().first().map_or(self.length() * Self::spiral_run_per_diameter(), |it| it.run))
    }

    /// The height of a riser and the depth of a tread when it climbs this far.
    pub fn step(&self, rise: Metres) -> (Metres, Metres) {
        let (risers, flights) = (self.riser_count(rise), self.flights());
        let run = flights.iter().map(|flight| Metres(flight.run)).sum::<Metres>().max(self.flight_run());
        (rise / f64::from(risers), run / f64::from(self.tread_count(rise).max(1)))
    }

    /// The line that people walk from foot to head. Each `z` is the share of the rise climbed.
    pub fn walking_line(&self) -> Vec<DVec3> {
        if self.form == StairForm::Spiral {
            let steps = (0..=20).map(|step| f64::from(step) / 20.0);
            let helix = steps.map(|share| self.on_spiral(share, Self::SPIRAL_WALK).extend(share));
            let middle = self.start.midpoint(self.end);
            let ends = [self.start, middle.lerp(self.start, Self::SPIRAL_WALK)];
            let (foot, head) = (ends.map(|at| at.extend(0.0)), ends.map(|at| at.extend(1.0)));
            return foot.into_iter().chain(helix).chain(head.into_iter().rev()).collect();
        }
        let flights = self.flights();
        let total: f64 = flights.iter().map(|flight| flight.run.max(1e-9)).sum();
        let (mut line, mut share, mut landing) = (Vec::new(), 0.0, 0.0);
        for flight in flights {
            line.extend(
                [flight.start - flight.forward * landing / 2.0, flight.start].map(|at| at.extend(share)),
            );
            (share, landing) = (share + flight.run.max(1e-9) / total, flight.landing);
            line.extend(
                [flight.end(), flight.end() + flight.forward * landing / 2.0].map(|at| at.extend(share)),
            );
        }
        let ends = [line[0], line[line.len() - 1]];
        line.dedup_by(|next, kept| next.abs_diff_eq(*kept, 1e-12));
        if line.len() < 2 { ends.to_vec() } else { line }
    }

    /// The least distance from its start to its end that gives it comfortable treads.
    pub(crate) fn least_length(&self, rise: Metres) -> f64 {
        let (run, width) = (f64::from(self.tread_count(rise)) * Self::FITTED_TREAD.0, self.width.0);
        let flight = self.flight_width.0.min(width / if self.form == StairForm::UShaped { 2.5 } else { 1.5 });
        match self.form {
            StairForm::Straight => run,
            StairForm::Switchback => (run + width) / 2.0,
            StairForm::LShaped => (run - (width - flight)).max(flight) + flight,
            StairForm::UShaped => ((run - (width - 2.0 * flight)) / 2.0).max(flight) + flight,
            StairForm::Spiral => run / Self::spiral_run_per_diameter(),
        }
    }

    /// Its straight flights in the order that they are climbed. A spiral has none.
    pub(crate) fn flights(&self) -> Vec<Flight> {
        let (length, across) = (self.length(), self.width.0);
        let (width, depth) = self.landing_size();
        let (forward, run, side) = (self.forward(), length - depth, (across - width) / 2.0);
        let sideways = self.place(0.0, 1.0) - self.start;
        let flight =
            |(x, y), forward, run, landing| Flight { start: self.place(x, y), forward, width, run, landing };
        let (up, back) = (flight((0.0, -side), forward, run, depth), flight((run, side), -forward, run, 0.0));
        let along_far_side =
            |run, landing| flight((length - width / 2.0, width - across / 2.0), sideways, run, landing);
        match self.form {
            StairForm::Straight => vec![up],
            StairForm::Switchback => vec![up, back],
            StairForm::LShaped => vec![up, along_far_side(across - width, 0.0)],
            StairForm::UShaped => vec![up, along_far_side(across - 2.0 * width, depth), back],
            StairForm::Spiral => Vec::new(),
        }
    }

    /// How many risers each of its [`flights`](Self::flights) has, so that their treads are nearly alike.
    pub(crate) fn risers_by_flight(&self, rise: Metres) -> Vec<u16> {
        let (flights, mut risers) = (self.flights(), self.riser_count(rise));
        let mut run: f64 = flights.iter().map(|flight| flight.run.max(1e-9)).sum();
        let mut counts = Vec::new();
        for (index, flight) in flights.iter().enumerate() {
            let later = (flights.len() - index - 1) as u16;
            let share = (f64::from(risers - later - 1) * flight.run.max(1e-9) / run).round() as u16;
            let count = if later == 0 { risers } else { (share + 1).clamp(2, risers - 2 * later) };
            (risers, run) = (risers - count, run - flight.run.max(1e-9));
            counts.push(count);
        }
        counts
    }

    /// The point of a spiral at a share of the way round its steps, and a share of its radius.
    pub(crate) fn on_spiral(&self, round: f64, outwards: f64) -> DVec2 {
        let angle = Self::SPIRAL_LANDING / 2.0 + (Degrees(360.0) - Self::SPIRAL_LANDING) * round;
        let radius = self.length() / 2.0;
        let from_middle = -angle.direction() * radius * outwards;
        self.place(radius + from_middle.x, from_middle.y)
    }

    /// What it covers in plan.
    pub(super) fn footprint(&self) -> Vec<DVec2> {
        let (length, half, (flight, _)) = (self.length(), self.width.0 / 2.0, self.landing_size());
        let left = self.forward().perp() * half;
        match self.form {
            StairForm::Straight | StairForm::Switchback | StairForm::UShaped => {
                vec![self.start - left, self.end - left, self.end + left, self.start + left]
            }
            StairForm::LShaped => {
                let inner = (length - flight, flight - half);
                let corners =
                    [(0.0, -half), (length, -half), (length, half), (inner.0, half), inner, (0.0, inner.1)];
                corners.map(|(x, y)| self.place(x, y)).to_vec()
            }
            StairForm::Spiral => {
                Contour::circle(self.start.midpoint(self.end), Metres(length / 2.0)).points()
            }
        }
    }

    fn tread_count(&self, rise: Metres) -> u16 {
        self.riser_count(rise) - self.flights().len().max(1) as u16
    }

    /// The width of each flight, and the depth of each landing.
    fn landing_size(&self) -> (f64, f64) {
        let (width, half_length) = (self.width.0, self.length() / 2.0);
        let square = |widest: f64| [self.flight_width.0.min(widest).min(half_length); 2].into();
        match self.form {
            StairForm::Straight | StairForm::Spiral => (width, 0.0),
            StairForm::Switchback => (width / 2.0, (width / 2.0).min(half_length)),
            StairForm::LShaped => square(width / 1.5),
            StairForm::UShaped => square(width / 2.5),
        }
    }

    fn spiral_run_per_diameter() -> f64 {
        (360.0 - Self::SPIRAL_LANDING.0).to_radians() * Self::SPIRAL_WALK / 2.0
    }

    fn length(&self) -> f64 {
        self.start.distance(self.end)
    }

    fn forward(&self) -> DVec2 {
        (self.end - self.start).normalize_or(DVec2::X)
    }

    /// The point this far on from the start, and this far towards the side that it turns to.
    fn place(&self, on: f64, inwards: f64) -> DVec2 {
        self.start + self.forward().rotate(DVec2::new(on, if self.mirrored { -inwards } else { inwards }))
    }
}
