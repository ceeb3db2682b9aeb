//! Finds the stairs, escalators and walkways, and joins flights that meet between floors.

use glam::{DVec2, DVec3};

use super::survey::{Heights, Part, STEP, Standing};
use super::walk::PACE;
use crate::building::{FloorNumber, Object, Shape, Stack};

/// Metres of height per second on a stair.
const CLIMB: f64 = 0.25;
const DESCENT: f64 = 0.33;
/// The widest half landing between two flights.
const HALF_LANDING: f64 = 8.0;
const MOST_FLIGHTS: usize = 12;

/// A stair, escalator or walkway, from its foot to its head.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub object: Object,
    pub imported: bool,
    pub line: Vec<DVec3>,
    /// How fast it carries people towards its head; 0 for a stair.
    pub speed: f64,
    pub foot: FloorNumber,
    /// `None` if it ends in mid-air.
    pub head: Option<FloorNumber>,
}

impl Run {
    fn start(&self) -> DVec3 {
        self.line[0]
    }

    fn end(&self) -> DVec3 {
        self.line[self.line.len() - 1]
    }

    /// Its foot and its head, each with the direction in which people step off there.
    pub fn ends(&self) -> [(DVec2, DVec2); 2] {
        let off =
            |end: DVec3, before: DVec3| (end.truncate(), (end - before).truncate().normalize_or(DVec2::X));
        [off(self.start(), self.line[1]), off(self.end(), self.line[self.line.len() - 2])]
    }

    /// The seconds that one leg of it takes.
    pub fn time(&self, from: DVec3, to: DVec3) -> f64 {
        let (rise, level) = (to.z - from.z, (to - from).truncate().length());
        if self.speed == 0.0 {
            (level / PACE).max(rise / CLIMB).max(-rise / DESCENT)
        } else if rise.abs() < STEP {
            level / (PACE + self.speed.abs())
        } else {
            from.distance(to) / self.speed.abs()
        }
    }
}

/// Every run that starts on a floor and leads somewhere else.
pub(super) fn runs(floors: &Stack, parts: &[Part], heights: &Heights) -> Vec<Run> {
    let (mut runs, mut upper_flights) = (Vec::new(), Vec::new());
    for part in parts {
        let (line, bottom, top, speed) = match &part.element.shape {
            Shape::Stair(stair) => (stair.walking_line(), stair.bottom, stair.top, 0.0),
            Shape::Escalator(belt) | Shape::Walkway(belt) => {
                (vec![belt.start.extend(0.0), belt.end.extend(1.0)], belt.bottom, belt.top, belt.speed.0)
            }
            _ => continue,
        };
        for standing in Standing::all(&part.element.on) {
            let (bottom, top) = (standing.bottom(floors, bottom), standing.top(floors, top));
            let place =
                |at: &DVec3| part.frame.to_world(at.truncate()).extend(bottom + at.z * (top - bottom));
            let line: Vec<_> = line.iter().map(place).collect();
            match heights.level_with(bottom) {
                Some(foot) => {
                    let imported = part.element.source.is_some();
                    runs.push(Run { object: part.object, imported, line, speed, foot, head: None });
                }
                None => upper_flights.push(line),
            }
        }
    }
    upper_flights.sort_by(|a, b| a[0].z.total_cmp(&b[0].z));
    for run in &mut runs {
        for _ in 0..MOST_FLIGHTS {
            let end = run.end();
            run.head = heights.level_with(end.z);
            let level =
                upper_flights[upper_flights.partition_point(|line| line[0].z < end.z - STEP)..].iter();
            let next = level
                .take_while(|line| line[0].z <= end.z + STEP)
                .filter(|line| line[0].distance(end) < HALF_LANDING)
                .min_by(|a, b| a[0].distance(end).total_cmp(&b[0].distance(end)));
            match next {
                Some(line) if run.head.is_none() => run.line.extend(line),
                _ => break,
            }
        }
    }
    runs.retain(|run| run.speed != 0.0 || run.head != Some(run.foot));
    runs
}
