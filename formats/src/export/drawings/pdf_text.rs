//! Lines of text on a PDF's pages.

use glam::Vec2;
use pdf_writer::types::TextRenderingMode;
use pdf_writer::{Content, Name, Str};

use super::pdf_fonts::{Character, Subsets, UNITS_PER_EM};
use crate::fonts::{PathStep, ShapedLine};

/// The outline that gives a light font enough weight to print, in ems.
const THICKENING: f32 = 0.02;

/// A line that is ready for any page. Lengths are in ems, from the left end of its baseline, with Y up.
pub(super) struct EncodedLine {
    pub width: f32,
    runs: Vec<Run>,
    /// The outlines of glyphs that stand for no letter, or whose font cannot be embedded.
    paths: Vec<(Vec2, Vec<PathStep>, bool)>,
}

/// Characters of one font at one height.
struct Run {
    font: usize,
    rise: f32,
    is_light: bool,
    /// Each with where it starts.
    characters: Vec<(f32, Character)>,
}

impl EncodedLine {
    pub fn new(text: &str, shaped: &ShapedLine, subsets: &mut Subsets) -> Self {
        let mut line = Self { width: shaped.width, runs: Vec::new(), paths: Vec::new() };
        for glyph in &shaped.glyphs {
            let characters = subsets.characters(glyph, &text[glyph.letters.clone()]);
            if characters.is_empty() {
                line.paths.push((glyph.at, glyph.font.outline(glyph.id), glyph.font.is_light()));
            }
            let Vec2 { mut x, y: rise } = glyph.at;
            for character @ Character { font, advance, .. } in characters {
                match line.runs.last_mut().filter(|run| (run.font, run.rise) == (font, rise)) {
                    Some(run) => run.characters.push((x, character)),
                    None => {
                        let is_light = glyph.font.is_light();
                        line.runs.push(Run { font, rise, is_light, characters: vec![(x, character)] });
                    }
                }
                x += advance;
            }
        }
        line.paths.retain(|(_, steps, _)| !steps.is_empty());
        line
    }

    /// Writes it in the current colours, on a page whose Y is down. `along` is the way to its right end.
    pub fn write(&self, content: &mut Content, fonts: &[String], start: Vec2, along: Vec2, em: f32) {
        let place = |at: Vec2| start + (along * at.x - along.perp() * at.y) * em;
        content.set_line_width(em * THICKENING).begin_text();
        for run in &self.runs {
            let mut pen = run.characters[0].0;
            let origin = place(Vec2::new(pen, run.rise));
            let mode = if run.is_light { TextRenderingMode::FillStroke } else { TextRenderingMode::Fill };
            content.set_font(Name(fonts[run.font].as_bytes()), em).set_text_rendering_mode(mode);
            content.set_text_matrix([along.x, along.y, along.y, -along.x, origin.x, origin.y]);
            let (mut shown, mut codes) = (content.show_positioned(), Vec::new());
            let mut items = shown.items();
            for &(x, character) in &run.characters {
                let kerning = ((pen - x) * UNITS_PER_EM).round();
                if kerning != 0.0 {
                    items.show(Str(&std::mem::take(&mut codes))).adjust(kerning);
                }
                codes.extend(character.code.to_be_bytes());
                pen += character.advance - kerning / UNITS_PER_EM;
            }
            items.show(Str(&codes));
        }
        content.end_text();

        for (origin, steps, is_light) in &self.paths {
            let place = |at: Vec2| place(*origin + at);
            for &step in steps {
                match step {
                    PathStep::Move(to) => content.move_to(place(to).x, place(to).y),
                    PathStep::Line(to) => content.line_to(place(to).x, place(to).y),
                    PathStep::Curve(points) => {
                        let [one, other, to] = points.map(place);
                        content.cubic_to(one.x, one.y, other.x, other.y, to.x, to.y)
                    }
                };
            }
            if *is_light {
                content.fill_nonzero_and_stroke()
            } else {
                content.fill_nonzero()
            };
        }
    }
}
