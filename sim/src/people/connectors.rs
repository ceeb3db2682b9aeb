//! Finds the stairs, escalators and walkways, and joins flights that meet between floors.

use glam::{DVec2, DVec3};

use super::survey::{FloorsByHeight, Instance, Part, STEP};
use super::walk::WALKING_SPEED;
use crate::building::{FloorNumber, Object, Shape, Stack};
use crate::units::{Metres, Seconds};

/// Metres of height per second on a stair.
const CLIMB: f64 = 0.25;
const DESCENT: f64 = 0.33;
/// The widest half landing between two flights.
const HALF_LANDING: f64 = 8.0;
const MOST_FLIGHTS: usize = 12;

/// What a connector is to the people on it. A belt that stands still is a stair or a ramp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConnectorKind {
    Stair,
    Ramp,
    Escalator,
    Walkway,
}

impl ConnectorKind {
    /// Whether a wheelchair can take it.
    pub fn is_step_free(self) -> bool {
        matches!(self, Self::Ramp | Self::Walkway)
    }
}

/// Whether someone on foot can take stairs and escalators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Steps {
    Allowed,
    Avoided,
}

/// A stair, escalator or walkway, from its foot to its head.
#[derive(Clone, Debug)]
pub(super) struct Connector {
    pub object: Object,
    pub imported: bool,
    pub kind: ConnectorKind,
    pub width: Metres,
    pub line: Vec<DVec3>,
    /// How fast it carries people towards its head; 0 for a stair.
    pub speed: f64,
    pub foot: FloorNumber,
    /// `None` if it ends in mid-air.
    pub head: Option<FloorNumber>,
}

impl Connector {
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

    /// The time that one leg of it takes.
    pub fn time(&self, from: DVec3, to: DVec3) -> Seconds {
        let (rise, level) = (to.z - from.z, (to - from).truncate().length());
        Seconds(if self.speed == 0.0 {
            (level / WALKING_SPEED).max(rise / CLIMB).max(-rise / DESCENT)
        } else if rise.abs() < STEP {
            level / (WALKING_SPEED + self.speed.abs())
        } else {
            from.distance(to) / self.speed.abs()
        })
    }
}

/// Every connector that starts on a floor and leads somewhere else.
pub(super) fn connectors(floors: &Stack, parts: &[Part], heights: &FloorsByHeight) -> Vec<Connector> {
    let (mut connectors, mut upper_flights) = (Vec::new(), Vec::new());
    for part in parts {
        let shape = &part.element.shape;
        let (Some((line, width)), (bottom, Some(top))) = (shape.climb(), shape.levels()) else { continue };
        let speed =
            if let Shape::Escalator(belt) | Shape::Walkway(belt) = shape { belt.speed.0 } else { 0.0 };
        let kind = match (matches!(shape, Shape::Stair(_) | Shape::Escalator(_)), speed != 0.0) {
            (true, false) => ConnectorKind::Stair,
            (true, true) => ConnectorKind::Escalator,
            (false, false) => ConnectorKind::Ramp,
            (false, true) => ConnectorKind::Walkway,
        };
        for instance in Instance::all(&part.element.on) {
            let (bottom, top) = (instance.bottom(floors, bottom), instance.top(floors, top));
            // A ramp to a platform or a dock leads to no other floor, and is not at fault.
            if matches!(shape, Shape::Ramp(_)) && heights.level_with(top).is_none() {
                continue;
            }
            let place =
                |at: &DVec3| part.frame.to_world(at.truncate()).extend(bottom + at.z * (top - bottom));
            let line: Vec<_> = line.iter().map(place).collect();
            match heights.level_with(bottom) {
                Some(foot) => {
                    let imported = part.element.source.is_some();
                    connectors.push(Connector {
                        object: part.object,
                        imported,
                        kind,
                        width,
                        line,
                        speed,
                        foot,
                        head: None,
                    });
                }
                None => upper_flights.push(line),
            }
        }
    }
    upper_flights.sort_by(|a, b| a[0].z.total_cmp(&b[0].z));
    for connector in &mut connectors {
        for _ in 0..MOST_FLIGHTS {
            let end = connector.end();
            connector.head = heights.level_with(end.z);
            let level =
                upper_flights[upper_flights.partition_point(|line| line[0].z < end.z - STEP)..].iter();
            let next = level
                .take_while(|line| line[0].z <= end.z + STEP)
                .filter(|line| line[0].distance(end) < HALF_LANDING)
                .min_by(|a, b| a[0].distance(end).total_cmp(&b[0].distance(end)));
            match next {
                Some(line) if connector.head.is_none() => connector.line.extend(line),
                _ => break,
            }
        }
    }
    connectors.retain(|connector| connector.speed != 0.0 || connector.head != Some(connector.foot));
    connectors
}
