//! One font, and the outlines of its glyphs.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fontique::Blob;
use glam::Vec2;
use harfrust::{Direction, GlyphBuffer, Script, ShapeOptions, ShapePlan, ShaperData, UnicodeBuffer};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

pub(crate) static OWN_FONT: LazyLock<Font> = LazyLock::new(|| {
    Font::new(Blob::new(Arc::new(epaint_default_fonts::UBUNTU_LIGHT)), 0).expect("the embedded font is valid")
});

/// A glyph's number in its font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlyphId(pub u16);

impl GlyphId {
    /// The box that stands for a letter which the font lacks.
    pub const MISSING: Self = Self(0);
}

/// A TrueType or OpenType font. A clone is the same font, and equal to it.
#[derive(Clone)]
pub(crate) struct Font(Arc<Face>);

struct Face {
    file: Blob<u8>,
    /// Its place in a file of several.
    index: u32,
    units_per_em: f32,
    shaper_data: ShaperData,
    /// Making one takes longer than shaping a short label.
    shape_plans: Mutex<HashMap<(Direction, Script), Arc<ShapePlan>>>,
}

/// A piece of an outline, in ems with Y up. Each `Move` starts a ring, which is closed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PathStep {
    Move(Vec2),
    Line(Vec2),
    Curve([Vec2; 3]),
}

impl Font {
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        Self::new(Blob::new(Arc::new(bytes)), 0)
    }

    pub(super) fn new(file: Blob<u8>, index: u32) -> Option<Self> {
        let tables = FontRef::from_index(file.as_ref(), index).ok()?;
        let units_per_em = f32::from(tables.head().ok()?.units_per_em().max(16));
        let shaper_data = ShaperData::new(&tables);
        Some(Self(Arc::new(Face { file, index, units_per_em, shaper_data, shape_plans: Mutex::default() })))
    }

    /// The file's bytes, and the font's place in it.
    pub fn file(&self) -> (&[u8], u32) {
        (self.0.file.as_ref(), self.0.index)
    }

    pub fn tables(&self) -> FontRef<'_> {
        FontRef::from_index(self.0.file.as_ref(), self.0.index).expect("it was read when the font was made")
    }

    pub fn units_per_em(&self) -> f32 {
        self.0.units_per_em
    }

    /// Joins and kerns letters whose direction and script are set.
    pub(super) fn shape(&self, letters: UnicodeBuffer) -> GlyphBuffer {
        let (tables, direction, script) = (self.tables(), letters.direction(), letters.script());
        let shaper = self.0.shaper_data.shaper(&tables).build();
        let make = || {
            let known_script = Some(script).filter(|it| *it != harfrust::script::UNKNOWN);
            Arc::new(ShapePlan::new(&shaper, direction, known_script, None, &[]))
        };
        let mut plans = self.0.shape_plans.lock().unwrap_or_else(PoisonError::into_inner);
        let plan = Arc::clone(plans.entry((direction, script)).or_insert_with(make));
        drop(plans);
        shaper.shape(letters, ShapeOptions::new().plan(Some(&plan)))
    }

    pub fn glyph_of(&self, letter: char) -> Option<GlyphId> {
        let glyph = self.tables().charmap().map(letter)?;
        glyph.to_u32().try_into().ok().map(GlyphId).filter(|&glyph| glyph != GlyphId::MISSING)
    }

    pub(super) fn has_all(&self, letters: &str) -> bool {
        let map = self.tables().charmap();
        letters.chars().all(|letter| map.map(letter).is_some())
    }

    /// Whether its strokes are too thin to print or to read from afar as they are.
    pub fn is_light(&self) -> bool {
        self.tables().attributes().weight.value() < 350.0
    }

    /// How far a glyph moves the pen before any kerning, in ems.
    pub fn advance(&self, glyph: GlyphId) -> f32 {
        let metrics = self.tables().glyph_metrics(Size::unscaled(), LocationRef::default());
        metrics.advance_width(glyph.0.into()).unwrap_or_default() / self.units_per_em()
    }

    /// It is empty for a space, and for a damaged glyph.
    pub fn outline(&self, glyph: GlyphId) -> Vec<PathStep> {
        let mut pen = Recorder { steps: Vec::new(), last: Vec2::ZERO, scale: self.units_per_em().recip() };
        let outline = self.tables().outline_glyphs().get(glyph.0.into());
        match outline.map(|outline| outline.draw(Size::unscaled(), &mut pen)) {
            Some(Ok(_)) => pen.steps,
            _ => Vec::new(),
        }
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Font").finish_non_exhaustive()
    }
}

struct Recorder {
    steps: Vec<PathStep>,
    last: Vec2,
    scale: f32,
}

impl Recorder {
    fn go_to(&mut self, x: f32, y: f32) -> Vec2 {
        self.last = Vec2::new(x, y) * self.scale;
        self.last
    }
}

impl OutlinePen for Recorder {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.go_to(x, y);
        self.steps.push(PathStep::Move(to));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.go_to(x, y);
        self.steps.push(PathStep::Line(to));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (from, control, to) = (self.last, self.go_to(control_x, control_y), self.go_to(x, y));
        self.steps.push(PathStep::Curve([from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to]));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let points = [self.go_to(x0, y0), self.go_to(x1, y1), self.go_to(x, y)];
        self.steps.push(PathStep::Curve(points));
    }

    fn close(&mut self) {}
}
