//! Sheets as the pages of a PDF.

use std::collections::BTreeSet;

use ab_glyph::Font;
use hoistway_sim::building::Colour;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, TextRenderingMode, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use rayon::prelude::*;

use super::sheet::{Anchor, Mark, Sheet, Text, advance};
use crate::export::output::Notes;
use crate::export::words::GENERATOR;
use crate::pictures::OWN_FONT;

const POINTS_PER_MM: f32 = 72.0 / 25.4;
const EMBEDDED: Name = Name(b"F1");
/// Readers supply this Chinese font themselves. It also has kana.
const FALLBACK: Name = Name(b"F2");
const EFFORT: u8 = 2;

pub(super) fn file(title: &str, sheets: &[Sheet], notes: &mut Notes) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, outline, info] = [(); 4].map(|()| next.bump());
    let pages: Vec<_> = sheets.iter().map(|_| [(); 3].map(|()| next.bump())).collect();
    pdf.catalog(catalog).pages(tree).outlines(outline);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr(GENERATOR));
    pdf.pages(tree).kids(pages.iter().map(|[page, ..]| *page)).count(pages.len() as i32);

    let texts = sheets.iter().flat_map(|sheet| &sheet.marks).filter_map(|mark| match mark {
        Mark::Text(text) => Some(text),
        Mark::Path(..) => None,
    });
    let (own, foreign): (BTreeSet<_>, BTreeSet<_>) =
        texts.flat_map(|text| text.words.chars()).partition(|&character| glyph(character) != 0);
    let mut fonts = vec![(EMBEDDED, embedded_font(&mut pdf, &mut next, &own))];
    if !foreign.is_empty() {
        notes.warn(
            "some names use letters that the drawings' font lacks, and show only if the PDF reader has them",
        );
        fonts.push((FALLBACK, fallback_font(&mut pdf, &mut next)));
    }

    let streams: Vec<_> =
        sheets.par_iter().map(|sheet| compress_to_vec_zlib(&content(sheet), EFFORT)).collect();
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
            .pairs(fonts.iter().copied());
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
    pdf.finish()
}

fn content(sheet: &Sheet) -> Vec<u8> {
    let mut content = Content::new();
    content.transform([POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, sheet.size.y as f32 * POINTS_PER_MM]);
    content.set_line_join(LineJoinStyle::RoundJoin);
    for mark in &sheet.marks {
        let (parts, pen) = match mark {
            Mark::Path(parts, pen) => (parts, pen),
            Mark::Text(text) => {
                write(&mut content, text);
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

fn write(content: &mut Content, text: &Text) {
    let before = match text.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => 0.5,
        Anchor::End => 1.0,
    };
    let start = (text.baseline() - text.direction() * text.width() * before).as_vec2();
    let (along, [red, green, blue]) = (text.direction().as_vec2(), shares(text.colour));
    // An outline gives the light font enough weight to print.
    content
        .set_fill_rgb(red, green, blue)
        .set_stroke_rgb(red, green, blue)
        .set_line_width(text.size as f32 / 50.0);
    content.begin_text().set_text_rendering_mode(TextRenderingMode::FillStroke);
    content.set_text_matrix([along.x, along.y, along.y, -along.x, start.x, start.y]);
    let characters: Vec<_> = text.words.chars().collect();
    for run in characters.chunk_by(|one, other| (glyph(*one) == 0) == (glyph(*other) == 0)) {
        let (font, codes): (_, Vec<_>) = match glyph(run[0]) {
            0 => {
                (FALLBACK, run.iter().collect::<String>().encode_utf16().flat_map(u16::to_be_bytes).collect())
            }
            _ => (EMBEDDED, run.iter().flat_map(|&character| glyph(character).to_be_bytes()).collect()),
        };
        content.set_font(font, text.size as f32).show(Str(&codes));
    }
    content.end_text();
}

fn embedded_font(pdf: &mut Pdf, next: &mut Ref, used: &BTreeSet<char>) -> Ref {
    let [font, glyphs, descriptor, file, unicode] = [(); 5].map(|()| next.bump());
    let (name, system) = (Name(b"Ubuntu-Light"), adobe(b"Identity", 0));
    pdf.type0_font(font)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(unicode);
    let mut map = UnicodeCmap::new(Name(b"Custom"), system);
    {
        let mut glyphs = pdf.cid_font(glyphs);
        glyphs.subtype(CidFontType::Type2).base_font(name).system_info(system).font_descriptor(descriptor);
        let mut widths = glyphs.cid_to_gid_map_predefined(Name(b"Identity")).widths();
        for &character in used {
            widths.consecutive(glyph(character), [advance(character) as f32 * 1000.0]);
            map.pair(glyph(character), character);
        }
    }
    pdf.cmap(unicode, &map.finish());
    describe(pdf, descriptor, name, Some(file));
    let bytes = OWN_FONT.font_data();
    pdf.stream(file, &compress_to_vec_zlib(bytes, EFFORT))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), bytes.len() as i32);
    font
}

fn fallback_font(pdf: &mut Pdf, next: &mut Ref) -> Ref {
    let ([font, glyphs, descriptor], name) = ([(); 3].map(|()| next.bump()), Name(b"STSong-Light"));
    pdf.type0_font(font).base_font(name).encoding_predefined(Name(b"UniGB-UTF16-H")).descendant_font(glyphs);
    pdf.cid_font(glyphs)
        .subtype(CidFontType::Type0)
        .base_font(name)
        .system_info(adobe(b"GB1", 4))
        .font_descriptor(descriptor);
    describe(pdf, descriptor, name, None);
    font
}

fn describe(pdf: &mut Pdf, id: Ref, name: Name, file: Option<Ref>) {
    let mut descriptor = pdf.font_descriptor(id);
    descriptor.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(-200.0, -250.0, 1200.0, 1000.0));
    descriptor.italic_angle(0.0).ascent(930.0).descent(-190.0).cap_height(700.0).stem_v(60.0);
    if let Some(file) = file {
        descriptor.font_file2(file);
    }
}

fn adobe(ordering: &[u8], supplement: i32) -> SystemInfo<'_> {
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(ordering), supplement }
}

/// 0 if our font lacks it.
fn glyph(character: char) -> u16 {
    OWN_FONT.glyph_id(character).0
}

fn shares((red, green, blue): Colour) -> [f32; 3] {
    [red, green, blue].map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}
