//! The travel of a door, which can reverse part of the way.

/// A door's latest movement. 0 is shut and 1 is fully open.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Door {
    from: f64,
    to: f64,
    start: f64,
    end: f64,
}

impl Door {
    /// Sets off from wherever it is, at the pace of a whole travel in `whole`, and says when it gets there.
    pub fn move_to(&mut self, to: f64, now: f64, whole: f64) -> f64 {
        let from = self.progress(now);
        *self = Self { from, to, start: now, end: now + whole * (to - from).abs() };
        self.end
    }

    pub fn end(&self) -> f64 {
        self.end
    }

    fn progress(&self, time: f64) -> f64 {
        if time >= self.end {
            return self.to;
        }
        self.from + (self.to - self.from) * (time - self.start) / (self.end - self.start)
    }

    /// How far open the leaves are. They ease in and out of their end positions.
    pub fn opening(&self, time: f64) -> f64 {
        let progress = self.progress(time);
        progress * progress * (3.0 - 2.0 * progress)
    }
}
