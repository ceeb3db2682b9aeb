//! Puts right-to-left text in reading order.
//!
//! egui shapes each word of Arabic or Hebrew correctly, but always lays the words out from left to
//! right. This moves the glyphs of each finished line to where the Unicode bidirectional algorithm puts them.

use std::sync::Arc;

use egui::epaint::text::{Glyph, Row};
use egui::{Context, FullOutput, Shape};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

pub struct ReadingOrder;

impl egui::Plugin for ReadingOrder {
    fn debug_name(&self) -> &'static str {
        "reading order"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| reorder_shape(&mut clipped.shape));
    }
}

/// Whether a character is in the blocks of the scripts that are shaped from right to left.
fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}

fn reorder_shape(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(reorder_shape),
        Shape::Text(text) if text.galley.job.text.chars().any(is_right_to_left) => {
            let galley = Arc::make_mut(&mut text.galley);
            for placed in &mut galley.rows {
                reorder_row(Arc::make_mut(&mut placed.row), galley.pixels_per_point);
            }
        }
        _ => {}
    }
}

fn reorder_row(row: &mut Row, pixels_per_point: f32) {
    let shifts = visual_order(&row.glyphs);
    let starts =
        row.glyphs.iter().scan(0.0, |pen, glyph| Some(std::mem::replace(pen, *pen + glyph.advance_width)));
    let (starts, mut pen): (Vec<f32>, f32) = (starts.collect(), 0.0);
    for (index, is_mirrored) in shifts {
        let glyph = &mut row.glyphs[index];
        let shift = ((pen - starts[index]) * pixels_per_point).round() / pixels_per_point;
        (pen, glyph.pos.x) = (pen + glyph.advance_width, glyph.pos.x + shift);
        let corners = row.visuals.mesh.vertices.get_mut(glyph.first_vertex as usize..);
        let corners =
            corners.and_then(|rest| rest.first_chunk_mut::<4>()).filter(|_| !glyph.uv_rect.is_nothing());
        let Some(corners) = corners else { continue };
        corners.iter_mut().for_each(|corner| corner.pos.x += shift);
        if is_mirrored {
            let sum = corners[0].uv.x + corners[1].uv.x;
            corners.iter_mut().for_each(|corner| corner.uv.x = sum - corner.uv.x);
        }
    }
    row.visuals.mesh_bounds = row.visuals.mesh.calc_bounds();
}

/// The glyphs' indices from left to right, and whether each is a bracket that must face the other way.
fn visual_order(glyphs: &[Glyph]) -> Vec<(usize, bool)> {
    // egui has already reversed each right-to-left word, so that is undone first.
    let mut logical: Vec<usize> = (0..glyphs.len()).collect();
    let in_one_word = |&one: &usize, &next: &usize| {
        let (one, next) = (&glyphs[one], &glyphs[next]);
        is_right_to_left(one.chr)
            && is_right_to_left(next.chr)
            && one.font_face_height == next.font_face_height
    };
    logical.chunk_by_mut(in_one_word).for_each(<[usize]>::reverse);
    let text: String = logical.iter().map(|&index| glyphs[index].chr).collect();
    // A name inside one of our own English sentences leaves the sentence running from the left.
    let is_mixed = text.chars().any(|character| bidi_class(character) == BidiClass::L);
    let paragraph = ParagraphBidiInfo::new(&text, is_mixed.then(Level::ltr));
    let levels = paragraph.reordered_levels_per_char(0..text.len());
    let place =
        |at: usize| (logical[at], levels[at].is_rtl() && "()[]{}<>«»".contains(glyphs[logical[at]].chr));
    ParagraphBidiInfo::reorder_visual(&levels).into_iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The characters of a label as they are drawn, from left to right.
    fn drawn(text: &str) -> String {
        let ctx = Context::default();
        ctx.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
        crate::theme::install(&ctx);
        let mut output = ctx.run_ui(egui::RawInput::default(), |ui| drop(ui.label(text)));
        output.textures_delta.clear();
        let galley = output
            .shapes
            .iter()
            .find_map(|it| if let Shape::Text(text) = &it.shape { Some(&text.galley) } else { None });
        let row = &galley.unwrap().rows[0];
        let mut glyphs: Vec<_> =
            row.glyphs.iter().filter(|glyph| glyph.advance_width > 0.0 && glyph.chr != ' ').collect();
        glyphs.sort_by_key(|glyph| row.visuals.mesh.vertices[glyph.first_vertex as usize].pos.x as i32);
        glyphs.iter().map(|glyph| glyph.chr).collect()
    }

    #[test]
    fn words_run_from_the_right_and_numbers_from_the_left() {
        let backwards = |text: &str| text.chars().rev().collect::<String>();
        assert_eq!(drawn("חדר ישיבות"), backwards("חדרישיבות"));
        assert_eq!(drawn("Move חדר גדול up"), format!("Move{}up", backwards("חדרגדול")));
        assert_eq!(drawn("חדר 120"), format!("120{}", backwards("חדר")));
        assert_eq!(drawn("غرفة ١٢٠"), format!("١٢٠{}", backwards("غرفة")));
    }
}
