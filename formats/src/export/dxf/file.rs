//! The text of a DXF file. It is release 12, the one that every CAD program reads.

use std::fmt::{Display, Write};

use glam::DVec2;

use crate::export::words::{GENERATOR, decimal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Layer {
    pub name: &'static str,
    /// In AutoCAD's numbering.
    pub colour: u8,
}

/// In metres.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Entity {
    Ring(Vec<DVec2>),
    Line(Vec<DVec2>),
    Text { words: String, middle: DVec2, height: f64 },
}

#[derive(Clone, Copy)]
pub(super) enum Unit {
    Metre,
    Inch,
}

pub(super) struct File {
    text: String,
    per_metre: f64,
}

impl File {
    /// Writes all that comes before the entities, which will lie between these corners.
    pub fn new(unit: Unit, layers: &[Layer], (low, high): (DVec2, DVec2)) -> Self {
        let (per_metre, unit_code, is_metric) = match unit {
            Unit::Metre => (1.0, 6, 1),
            Unit::Inch => (1.0 / 0.0254, 1, 0),
        };
        let mut file = Self { text: String::new(), per_metre };
        file.pair(999, GENERATOR).pair(0, "SECTION").pair(2, "HEADER").pair(9, "$ACADVER").pair(1, "AC1009");
        file.pair(9, "$INSUNITS").pair(70, unit_code).pair(9, "$MEASUREMENT").pair(70, is_metric);
        file.pair(9, "$EXTMIN").point(10, low).pair(9, "$EXTMAX").point(10, high).pair(0, "ENDSEC");

        file.pair(0, "SECTION").pair(2, "TABLES").pair(0, "TABLE").pair(2, "LTYPE").pair(70, 1);
        file.pair(0, "LTYPE").pair(2, "CONTINUOUS").pair(70, 0).pair(3, "Solid line");
        file.pair(72, 65).pair(73, 0).pair(40, 0).pair(0, "ENDTAB");
        file.pair(0, "TABLE").pair(2, "LAYER").pair(70, layers.len());
        for layer in layers {
            file.pair(0, "LAYER")
                .pair(2, layer.name)
                .pair(70, 0)
                .pair(62, layer.colour)
                .pair(6, "CONTINUOUS");
        }
        file.pair(0, "ENDTAB").pair(0, "ENDSEC").pair(0, "SECTION").pair(2, "ENTITIES");
        file
    }

    pub fn add(&mut self, layer: Layer, entity: &Entity, shift: DVec2) {
        match entity {
            Entity::Ring(points) | Entity::Line(points) => {
                let is_closed = u8::from(matches!(entity, Entity::Ring(_)));
                self.begin("POLYLINE", layer).pair(66, 1).point(10, DVec2::ZERO).pair(70, is_closed);
                points.iter().for_each(|&at| _ = self.begin("VERTEX", layer).point(10, at + shift));
                self.begin("SEQEND", layer);
            }
            Entity::Text { words, middle, height } => {
                let (middle, height) = (*middle + shift, decimal(height * self.per_metre, 4));
                self.begin("TEXT", layer).point(10, middle).pair(40, height).pair(1, escaped(words));
                self.pair(72, 1).point(11, middle).pair(73, 2);
            }
        }
    }

    pub fn finish(mut self) -> String {
        self.pair(0, "ENDSEC").pair(0, "EOF");
        self.text
    }

    fn begin(&mut self, kind: &str, layer: Layer) -> &mut Self {
        self.pair(0, kind).pair(8, layer.name)
    }

    fn point(&mut self, code: u16, at: DVec2) -> &mut Self {
        let at = at * self.per_metre;
        self.pair(code, decimal(at.x, 4)).pair(code + 10, decimal(at.y, 4)).pair(code + 20, 0)
    }

    fn pair(&mut self, code: u16, value: impl Display) -> &mut Self {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{code:3}\r\n{value}\r\n");
        self
    }
}

/// ASCII with no formatting codes in it, within the 255 characters that a value may have.
fn escaped(words: &str) -> String {
    let mut text = String::new();
    for unit in words.encode_utf16() {
        let spelled = match char::from_u32(unit.into()) {
            Some('%') if words.contains("%%") => "%%%".into(),
            Some(letter) if letter.is_control() => " ".into(),
            Some(letter @ ' '..='~') if !matches!(letter, '\\' | '^') => letter.to_string(),
            _ => format!("\\U+{unit:04X}"),
        };
        if text.len() + spelled.len() > 255 {
            break;
        }
        text += &spelled;
    }
    text
}
