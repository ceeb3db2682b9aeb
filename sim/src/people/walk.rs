//! A timed route on foot.

use std::sync::Arc;

use glam::DVec3;

use crate::units::{Degrees, Metres, Seconds};

/// Metres per second on the level.
pub(super) const WALKING_SPEED: f64 = 1.3;

/// A way between two places, with the time at which each corner is passed. Clones share it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Walk {
    /// Never empty.
    corners: Arc<[(Seconds, DVec3)]>,
}

impl Walk {
    /// A walk from a point, along legs that each take some seconds to reach another.
    pub(super) fn new(from: DVec3, legs: impl IntoIterator<Item = (Seconds, DVec3)>) -> Self {
        let mut corners = vec![(Seconds::ZERO, from)];
        for (seconds, to) in legs.into_iter().filter(|leg| leg.0 > Seconds::ZERO) {
            corners.push((corners[corners.len() - 1].0 + seconds, to));
        }
        Self { corners: corners.into() }
    }

    /// How long it takes.
    pub fn duration(&self) -> Seconds {
        self.corners[self.corners.len() - 1].0
    }

    pub fn length(&self) -> Metres {
        Metres(self.corners.windows(2).map(|leg| leg[0].1.distance(leg[1].1)).sum())
    }

    /// Where someone's feet are this far before its end, and the way they face.
    pub fn before_end(&self, Metres(mut distance): Metres) -> (DVec3, Degrees) {
        for leg in self.corners.windows(2).rev() {
            let (from, to) = (leg[0].1, leg[1].1);
            if distance <= from.distance(to) {
                return (to.move_towards(from, distance), Degrees::of((to - from).truncate()));
            }
            distance -= from.distance(to);
        }
        self.at(Seconds::ZERO)
    }

    /// Where someone's feet are this long after setting out, and the way they face.
    pub fn at(&self, elapsed: Seconds) -> (DVec3, Degrees) {
        let next = self.corners.partition_point(|corner| corner.0 <= elapsed).min(self.corners.len() - 1);
        let Some(&(end, to)) = self.corners.get(next.max(1)) else {
            return (self.corners[0].1, Degrees::ZERO);
        };
        let (start, from) = self.corners[next.max(1) - 1];
        let share = ((elapsed - start) / (end - start).max(Seconds(1e-9))).clamp(0.0, 1.0);
        (from.lerp(to, share), Degrees::of((to - from).truncate()))
    }
}
