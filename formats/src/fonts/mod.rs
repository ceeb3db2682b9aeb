//! Turns text in any script into glyphs, with our own font where it has the letters and the system's
//! fonts where it does not.

mod font;
mod shaping;
mod system;

pub(crate) use font::{Font, GlyphId, OWN_FONT, PathStep};
pub(crate) use shaping::{Glyph, ShapedLine, is_right_to_left};
