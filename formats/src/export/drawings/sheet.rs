//! A drawing as marks on paper, in millimetres from the top left, for SVG and PDF alike.

use glam::DVec2;
use hoistway_sim::building::{Colour, rectangle};

use crate::fonts::{OWN_FONT, ShapedLine};

pub(crate) const INK: Colour = (28, 32, 38);
pub(crate) const GREY: Colour = (112, 119, 128);
pub(crate) const FAINT: Colour = (214, 218, 223);
pub(crate) const PAPER: Colour = (255, 255, 255);

/// A colour for each group of cars. They stay apart for colour-blind readers.
pub(crate) fn series(index: usize) -> Colour {
    const SERIES: [Colour; 6] =
        [(0, 104, 172), (213, 94, 0), (0, 142, 104), (176, 88, 140), (194, 140, 0), (70, 160, 214)];
    SERIES[index % SERIES.len()]
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    pub title: String,
    pub size: DVec2,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    /// Closed rings if the pen fills, and otherwise open lines.
    Path(Vec<Vec<DVec2>>, Pen),
    Text(Text),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub fill: Option<Colour>,
    /// With its width.
    pub stroke: Option<(Colour, f64)>,
}

impl Pen {
    pub const fn line(colour: Colour, width: f64) -> Self {
        Self { fill: None, stroke: Some((colour, width)) }
    }

    pub const fn solid(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None }
    }

    pub const fn filled(self, colour: Colour) -> Self {
        Self { fill: Some(colour), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub words: String,
    /// The anchor, halfway up a capital letter.
    pub at: DVec2,
    /// The em.
    pub size: f64,
    pub anchor: Anchor,
    pub colour: Colour,
    /// Whether it reads up the sheet.
    pub upwards: bool,
}

impl Text {
    pub fn new(words: impl Into<String>, at: impl Into<DVec2>, size: f64, anchor: Anchor) -> Self {
        let words = words.into().replace(char::is_control, " ");
        Self { words, at: at.into(), size, anchor, colour: INK, upwards: false }
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn upwards(self) -> Self {
        Self { upwards: true, ..self }
    }

    /// Cut short with an ellipsis if it is longer than this.
    pub fn within(mut self, room: f64) -> Self {
        if self.width() > room {
            let ends: Vec<_> = self.words.char_indices().map(|(end, _)| end).collect();
            let cut = |end: usize| format!("{}…", &self.words[..end]);
            let fitting = ends.partition_point(|&end| width_in_ems(&cut(end)) * self.size <= room);
            self.words = cut(fitting.checked_sub(1).map_or(0, |last| ends[last]));
        }
        self
    }

    pub fn width(&self) -> f64 {
        width_in_ems(&self.words) * self.size
    }

    /// The way that it reads.
    pub fn direction(&self) -> DVec2 {
        if self.upwards { DVec2::NEG_Y } else { DVec2::X }
    }

    /// The anchor's place on the baseline.
    pub fn baseline(&self) -> DVec2 {
        self.at + self.direction().perp() * self.size * 0.35
    }
}

fn width_in_ems(words: &str) -> f64 {
    ShapedLine::new(words, &OWN_FONT).width.into()
}

impl Sheet {
    pub fn new(title: impl Into<String>, size: DVec2) -> Self {
        Self { title: title.into(), size, marks: Vec::new() }
    }

    pub fn path(&mut self, parts: Vec<Vec<DVec2>>, pen: Pen) {
        if parts.iter().any(|part| part.len() > 1) {
            self.marks.push(Mark::Path(parts, pen));
        }
    }

    pub fn line(&mut self, from: impl Into<DVec2>, to: impl Into<DVec2>, pen: Pen) {
        self.path(vec![vec![from.into(), to.into()]], pen);
    }

    pub fn rectangle(&mut self, corner: impl Into<DVec2>, opposite: impl Into<DVec2>, pen: Pen) {
        let mut corners = rectangle(corner.into(), opposite.into());
        corners.push(corners[0]);
        self.path(vec![corners], pen);
    }

    /// Enlarges everything so far about a point.
    pub fn enlarge(&mut self, about: DVec2, factor: f64) {
        let spread = |at: &mut DVec2| *at = about + (*at - about) * factor;
        for mark in &mut self.marks {
            match mark {
                Mark::Path(parts, _) => parts.iter_mut().flatten().for_each(spread),
                Mark::Text(text) => {
                    spread(&mut text.at);
                    text.size *= factor;
                }
            }
        }
    }

    pub fn text(&mut self, text: Text) {
        if !text.words.is_empty() {
            self.marks.push(Mark::Text(text));
        }
    }
}
