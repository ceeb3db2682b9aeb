//! Lays out one line: its directions, a font for each letter, and the joined and kerned glyphs.

use std::ops::Range;

use glam::Vec2;
use harfrust::{BufferClusterLevel, Direction, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

use super::font::{Font, GlyphId};
use super::system;

/// One line of text as glyphs. Lengths are in ems, from the left end of its baseline, with Y up.
#[derive(Debug, Default)]
pub(crate) struct ShapedLine {
    /// From left to right, whichever way the text reads.
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub font: Font,
    pub id: GlyphId,
    pub at: Vec2,
    /// The bytes of the text that it stands for. Of several glyphs for one letter, only one has any.
    pub letters: Range<usize>,
    pub right_to_left: bool,
}

/// Whether a line as a whole reads from the right, which its first letter decides.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

impl ShapedLine {
    /// Letters that the preferred font lacks come from the system's fonts.
    pub fn new(text: &str, preferred: &Font) -> Self {
        let mut line = Self::default();
        if text.is_ascii() {
            line.append(text, 0..text.len(), preferred, false);
            return line;
        }
        let (letters, bidi) = (choose_fonts(text, preferred), ParagraphBidiInfo::new(text, None));
        let (levels, runs) = bidi.visual_runs(0..text.len());
        for run in runs {
            let right_to_left = levels[run.start].is_rtl();
            let index_of = |byte| letters.partition_point(|letter| letter.bytes.start < byte);
            let alike = letters[index_of(run.start)..index_of(run.end)]
                .chunk_by(|one, next| (one.script, &one.font) == (next.script, &next.font));
            let mut pieces: Vec<_> = alike.collect();
            if right_to_left {
                pieces.reverse();
            }
            for piece in pieces {
                let bytes = piece[0].bytes.start..piece[piece.len() - 1].bytes.end;
                line.append(text, bytes, &piece[0].font, right_to_left);
            }
        }
        line
    }

    /// Whether some font had every letter.
    pub fn is_complete(&self) -> bool {
        self.glyphs.iter().all(|glyph| glyph.id != GlyphId::MISSING)
    }

    fn append(&mut self, text: &str, bytes: Range<usize>, font: &Font, right_to_left: bool) {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text[bytes.clone()]);
        buffer.set_direction(if right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.set_cluster_level(BufferClusterLevel::MonotoneCharacters);
        buffer.guess_segment_properties();
        let shaped = font.shape(buffer);
        let shaped: Vec<_> = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).collect();

        let clusters: Vec<_> = shaped.chunk_by(|one, next| one.0.cluster == next.0.cluster).collect();
        let start_of = |index: usize| Some(bytes.start + clusters.get(index)?[0].0.cluster as usize);
        for (index, cluster) in clusters.iter().enumerate() {
            let following = if right_to_left { index.checked_sub(1) } else { Some(index + 1) };
            let start = start_of(index).unwrap_or(bytes.start);
            let end = following.and_then(start_of).unwrap_or(bytes.end);
            let widest = (0..cluster.len()).max_by_key(|&place| cluster[place].1.x_advance);
            for (place, (glyph, position)) in cluster.iter().enumerate() {
                let offset =
                    Vec2::new(position.x_offset as f32, position.y_offset as f32) / font.units_per_em();
                self.glyphs.push(Glyph {
                    font: font.clone(),
                    id: GlyphId(glyph.glyph_id as u16),
                    at: Vec2::X * self.width + offset,
                    letters: if Some(place) == widest { start..end.max(start) } else { start..start },
                    right_to_left,
                });
                self.width += position.x_advance as f32 / font.units_per_em();
            }
        }
    }
}

struct Letter {
    bytes: Range<usize>,
    /// Spaces, digits and accents take that of the letter before them.
    script: Script,
    font: Font,
}

/// All the letters of one script share a font where one has them all, so that no word changes style.
fn choose_fonts(text: &str, preferred: &Font) -> Vec<Letter> {
    let mut current = Script::Common;
    let scripts = text.chars().map(|letter| {
        if !matches!(letter.script(), Script::Common | Script::Inherited | Script::Unknown) {
            current = letter.script();
        }
        current
    });
    let scripts: Vec<_> = scripts.collect();
    let languages = [(Script::Hiragana, "ja"), (Script::Katakana, "ja"), (Script::Hangul, "ko")];
    let language = languages.iter().find(|(script, _)| scripts.contains(script)).map(|&(_, tag)| tag);
    let font_with = |letters: &str, script| match preferred.has_all(letters) {
        true => Some(preferred.clone()),
        false => system::font_with(letters, script, language.filter(|_| script == Script::Han)),
    };

    let mut shared: Vec<(Script, Font)> = Vec::new();
    let mut letters = Vec::new();
    for ((start, letter), &script) in text.char_indices().zip(&scripts) {
        let known = shared.iter().position(|(known, _)| *known == script).unwrap_or_else(|| {
            let of_script = text.chars().zip(&scripts).filter(|&(letter, &its)| {
                its == script && letter.script() != Script::Common && !is_invisible(letter)
            });
            let font = font_with(&of_script.map(|(letter, _)| letter).collect::<String>(), script);
            shared.push((script, font.unwrap_or_else(|| preferred.clone())));
            shared.len() - 1
        });
        let (bytes, usual) = (start..start + letter.len_utf8(), &shared[known].1);
        let is_covered = is_invisible(letter) || usual.has_all(&text[bytes.clone()]);
        let own = if is_covered { None } else { font_with(&text[bytes.clone()], letter.script()) };
        letters.push(Letter { bytes, script, font: own.unwrap_or_else(|| usual.clone()) });
    }
    letters
}

/// Joiners, direction marks and variation selectors, which steer the shaping and need no glyph.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
