//! Sheets as the pages of a PDF.

use std::collections::{BTreeSet, HashMap};

use hoistway_sim::building::{Building, Colour, Object};
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, TextStr};
use rayon::prelude::*;

use super::pdf_fonts::Subsets;
use super::pdf_text::EncodedLine;
use super::sheet::{Anchor, Mark, Sheet, Text};
use crate::export::output::Notes;
use crate::export::words::{GENERATOR, building_name};
use crate::fonts::{GlyphId, OWN_FONT, ShapedLine};
use crate::{Diagnostic, Severity};

const POINTS_PER_MM: f32 = 72.0 / 25.4;
const EFFORT: u8 = 2;

/// Each distinct text, encoded once for all the pages.
struct Texts<'a> {
    lines: HashMap<&'a str, EncodedLine>,
    font_names: Vec<String>,
}

pub(super) fn file(building: &Building, sheets: &[Sheet], notes: &mut Notes) -> Result<Vec<u8>, Diagnostic> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, outline, info] = [(); 4].map(|()| next.bump());
    let pages: Vec<_> = sheets.iter().map(|_| [(); 3].map(|()| next.bump())).collect();
    pdf.catalog(catalog).pages(tree).outlines(outline);
    pdf.document_info(info).title(TextStr(building_name(building))).creator(TextStr(GENERATOR));
    pdf.pages(tree).kids(pages.iter().map(|[page, ..]| *page)).count(pages.len() as i32);

    let (texts, subsets, lacking) = encode(sheets);
    let fonts = subsets.write(&mut pdf, &mut next);
    let fonts =
        fonts.map_err(|error| Diagnostic::error(format!("an installed font cannot be embedded: {error}")))?;
    if !lacking.is_empty() {
        notes.add(lacking_letters(building, &lacking));
    }
    if subsets.lacks_a_font() {
        notes.remark(
            "some names are drawn as shapes and cannot be searched for, since their font cannot be embedded",
        );
    }

    let streams: Vec<_> =
        sheets.par_iter().map(|sheet| compress_to_vec_zlib(&content(sheet, &texts), EFFORT)).collect();
    for (index, (sheet, &[page, stream, bookmark])) in sheets.iter().zip(&pages).enumerate() {
        let size = sheet.size.as_vec2() * POINTS_PER_MM;
        pdf.stream(stream, &streams[index]).filter(Filter::FlateDecode);
        let paper = Rect::new(0.0, 0.0, size.x, size.y);
        pdf.page(page)
            .parent(tree)
            .media_box(paper)
            .contents(stream)
            .resources()
            .fonts()
            .pairs(fonts.iter().map(|(name, font)| (Name(name.as_bytes()), *font)));
        let mut item = pdf.outline_item(bookmark);
        item.parent(outline).title(TextStr(&sheet.title)).dest().page(page).fit();
        if let Some([.., before]) = index.checked_sub(1).map(|before| pages[before]) {
            item.prev(before);
        }
        if let Some([.., after]) = pages.get(index + 1) {
            item.next(*after);
        }
    }
    if let Some(([.., first], [.., last])) = pages.first().zip(pages.last()) {
        pdf.outline(outline).first(*first).last(*last).count(pages.len() as i32);
    }
    Ok(pdf.finish())
}

/// Also returns the fonts that the texts need, and the letters that no font has.
fn encode(sheets: &[Sheet]) -> (Texts<'_>, Subsets, BTreeSet<char>) {
    let all = sheets.iter().flat_map(|sheet| &sheet.marks);
    let distinct: BTreeSet<_> = all
        .filter_map(|mark| if let Mark::Text(text) = mark { Some(text.words.as_str()) } else { None })
        .collect();
    let (mut lines, mut subsets, mut lacking) = (HashMap::new(), Subsets::default(), BTreeSet::new());
    for words in distinct {
        let shaped = ShapedLine::new(words, &OWN_FONT);
        let missing = shaped.glyphs.iter().filter(|glyph| glyph.id == GlyphId::MISSING);
        lacking.extend(missing.flat_map(|glyph| words[glyph.letters.clone()].chars()));
        lines.insert(words, EncodedLine::new(words, &shaped, &mut subsets));
    }
    (Texts { lines, font_names: subsets.names() }, subsets, lacking)
}

fn lacking_letters(building: &Building, letters: &BTreeSet<char>) -> Diagnostic {
    let shown: String = letters.iter().take(12).collect();
    let mut warning =
        Diagnostic::new(Severity::Warning, format!("no installed font has {shown}, so boxes are printed"))
            .with_hint("install a font for that script, such as one of the Noto fonts");
    let has_one = |name: &str| name.chars().any(|letter| letters.contains(&letter));
    let objects = (building.floors.iter().map(|(number, _)| Object::Floor(number)))
        .chain(building.wells.ids().map(Object::Well))
        .chain(building.groups.ids().map(Object::Group))
        .chain(building.cars.ids().map(Object::Car))
        .chain(building.elements.ids().map(Object::Element));
    warning.objects.extend(objects.filter(|&object| {
        let floor = if let Object::Floor(number) = object { building.floors.get(number) } else { None };
        has_one(&building.name_of(object)) || floor.is_some_and(|floor| has_one(&floor.name))
    }));
    warning
}

fn content(sheet: &Sheet, texts: &Texts) -> Vec<u8> {
    let mut content = Content::new();
    content.transform([POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, sheet.size.y as f32 * POINTS_PER_MM]);
    content.set_line_join(LineJoinStyle::RoundJoin);
    for mark in &sheet.marks {
        let (parts, pen) = match mark {
            Mark::Path(parts, pen) => (parts, pen),
            Mark::Text(text) => {
                write(&mut content, text, texts);
                continue;
            }
        };
        if let Some([red, green, blue]) = pen.fill.map(shares) {
            content.set_fill_rgb(red, green, blue);
        }
        if let Some(([red, green, blue], width)) = pen.stroke.map(|(colour, width)| (shares(colour), width)) {
            content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
        }
        for part in parts.iter().filter(|part| part.len() > 1) {
            for (index, at) in part.iter().map(|at| ((*at * 100.0).round() / 100.0).as_vec2()).enumerate() {
                if index == 0 {
                    content.move_to(at.x, at.y)
                } else {
                    content.line_to(at.x, at.y)
                };
            }
            if pen.fill.is_some() {
                content.close_path();
            }
        }
        match (pen.fill, pen.stroke) {
            (Some(_), Some(_)) => content.fill_even_odd_and_stroke(),
            (Some(_), None) => content.fill_even_odd(),
            (None, _) => content.stroke(),
        };
    }
    content.finish().into_vec()
}

fn write(content: &mut Content, text: &Text, texts: &Texts) {
    let before = match text.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => 0.5,
        Anchor::End => 1.0,
    };
    let (line, [red, green, blue]) = (&texts.lines[text.words.as_str()], shares(text.colour));
    let start = text.baseline() - text.direction() * f64::from(line.width) * text.size * before;
    content.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue);
    line.write(content, &texts.font_names, start.as_vec2(), text.direction().as_vec2(), text.size as f32);
}

fn shares((red, green, blue): Colour) -> [f32; 3] {
    [red, green, blue].map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}
