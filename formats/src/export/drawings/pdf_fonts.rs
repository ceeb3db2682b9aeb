//! The fonts of a PDF: subsets of the glyphs that it uses, with the letters that each stands for.

use std::collections::HashMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use subsetter::GlyphRemapper;

use crate::export::words::fingerprint;
use crate::fonts::{Font, Glyph, GlyphId};

/// PDF measures glyphs in thousandths of an em.
pub(super) const UNITS_PER_EM: f32 = 1000.0;
const EFFORT: u8 = 6;

/// What a page shows for one or more letters.
#[derive(Clone, Copy)]
pub(super) struct Character {
    /// The place of its font in [`Subsets::names`].
    pub font: usize,
    pub code: u16,
    /// In ems.
    pub advance: f32,
}

#[derive(Default)]
pub(super) struct Subsets(Vec<Subset>);

struct Subset {
    font: Font,
    outlines: Outlines,
    glyphs: GlyphRemapper,
    /// By code: the glyph's number in the subset, its letters, and its advance.
    characters: Vec<(u16, String, f32)>,
    codes: HashMap<(GlyphId, String), u16>,
}

#[derive(Clone, Copy, PartialEq)]
enum Outlines {
    /// One glyph can have a code for each thing that it stands for, as Arabic needs.
    TrueType,
    /// A glyph's number is its code.
    Cff,
    Unembeddable,
}

impl Subsets {
    /// The characters that draw a glyph and spell its letters, from left to right.
    ///
    /// There are none if it has no letters or its font cannot be embedded. It is then drawn as a path.
    pub fn characters(&mut self, glyph: &Glyph, letters: &str) -> Vec<Character> {
        let font = self.0.iter().position(|subset| subset.font == glyph.font).unwrap_or_else(|| {
            self.0.push(Subset::new(glyph.font.clone()));
            self.0.len() - 1
        });
        let subset = &mut self.0[font];
        if letters.is_empty() || subset.outlines == Outlines::Unembeddable {
            return Vec::new();
        }
        let count = letters.chars().count();
        let splits = glyph.right_to_left && count > 1 && subset.outlines == Outlines::TrueType;
        let parts = match splits.then(|| glyph.font.glyph_of(' ')).flatten() {
            // Readers disagree on the order of the letters in a right-to-left ligature, so each gets a
            // character of its own, and all but the first are blank.
            Some(blank) => {
                let glyphs = std::iter::once(glyph.id).chain(std::iter::repeat(blank));
                glyphs.zip(letters.chars().rev().map(String::from)).collect()
            }
            None => vec![(glyph.id, letters.to_owned())],
        };
        let advance = glyph.font.advance(glyph.id) / parts.len() as f32;
        let character = |(id, letters)| {
            let code = subset.code(id, letters, advance)?;
            Some(Character { font, code, advance: subset.characters[usize::from(code)].2 })
        };
        parts.into_iter().map(character).collect::<Option<_>>().unwrap_or_default()
    }

    /// What pages call each font.
    pub fn names(&self) -> Vec<String> {
        (0..self.0.len()).map(|font| format!("F{font}")).collect()
    }

    /// Whether some text is only drawn, and so cannot be searched.
    pub fn lacks_a_font(&self) -> bool {
        self.0.iter().any(|subset| subset.outlines == Outlines::Unembeddable)
    }

    /// Embeds the fonts, and returns their names and objects.
    pub fn write(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<Vec<(String, Ref)>, subsetter::Error> {
        let named = self.0.iter().zip(self.names());
        let embedded = named.filter(|(subset, _)| subset.outlines != Outlines::Unembeddable);
        embedded.map(|(subset, name)| Ok((name, subset.write(pdf, next)?))).collect()
    }
}

impl Subset {
    fn new(font: Font) -> Self {
        const RESTRICTED_LICENCE: u16 = 2;
        let tables = font.tables();
        let outlines = if tables.os2().is_ok_and(|os2| os2.fs_type() & 0xf == RESTRICTED_LICENCE) {
            Outlines::Unembeddable
        } else if tables.glyf().is_ok() {
            Outlines::TrueType
        } else if tables.cff().is_ok() {
            Outlines::Cff
        } else {
            Outlines::Unembeddable
        };
        let characters = vec![(0, String::new(), font.advance(GlyphId::MISSING))];
        Self { font, outlines, glyphs: GlyphRemapper::new(), characters, codes: HashMap::new() }
    }

    /// `None` once the codes have run out.
    fn code(&mut self, glyph: GlyphId, letters: String, advance: f32) -> Option<u16> {
        let key = (glyph, letters);
        if let Some(&code) = self.codes.get(&key) {
            return Some(code);
        }
        let (unused, number) = (u16::try_from(self.characters.len()).ok()?, self.glyphs.remap(glyph.0));
        let code = if self.outlines == Outlines::Cff { number } else { unused };
        if code == unused {
            self.characters.push((number, key.1.clone(), advance));
        }
        self.codes.insert(key, code);
        Some(code)
    }

    fn write(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<Ref, subsetter::Error> {
        let (bytes, index) = self.font.file();
        let subset = subsetter::subset(bytes, index, &self.glyphs)?;
        let [font, glyphs, descriptor, file, letters] = [(); 5].map(|()| next.bump());
        let (name, is_cff) = (self.name(&subset), self.outlines == Outlines::Cff);
        let name = Name(name.as_bytes());
        let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(letters);

        let numbers = (!is_cff).then(|| {
            let id = next.bump();
            pdf.stream(id, &self.characters.iter().flat_map(|it| it.0.to_be_bytes()).collect::<Vec<_>>());
            id
        });
        let mut glyphs = pdf.cid_font(glyphs);
        glyphs.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        glyphs.base_font(name).system_info(system).font_descriptor(descriptor);
        glyphs.widths().consecutive(0, self.characters.iter().map(|it| it.2 * UNITS_PER_EM));
        numbers.into_iter().for_each(|id| _ = glyphs.cid_to_gid_map_stream(id));
        drop(glyphs);

        let mut map = UnicodeCmap::new(Name(b"Custom"), system);
        for (code, (_, letters, _)) in (0..=u16::MAX).zip(&self.characters).skip(1) {
            map.pair_with_multiple(code, letters.chars());
        }
        pdf.cmap(letters, &map.finish());

        let metrics = self.font.tables().metrics(Size::new(UNITS_PER_EM), LocationRef::default());
        let bounds = metrics.bounds.unwrap_or_default();
        let mut descriptor = pdf.font_descriptor(descriptor);
        descriptor.name(name).flags(FontFlags::SYMBOLIC).italic_angle(metrics.italic_angle).stem_v(80.0);
        descriptor.bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max));
        descriptor.ascent(metrics.ascent).descent(metrics.descent);
        descriptor.cap_height(metrics.cap_height.unwrap_or(metrics.ascent));
        if is_cff {
            descriptor.font_file3(file)
        } else {
            descriptor.font_file2(file)
        };
        drop(descriptor);

        let compressed = compress_to_vec_zlib(&subset, EFFORT);
        let mut stream = pdf.stream(file, &compressed);
        stream.filter(Filter::FlateDecode);
        if is_cff {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        } else {
            stream.pair(Name(b"Length1"), subset.len() as i32);
        }
        Ok(font)
    }

    /// PDF marks a subset with six capitals that tell it from other subsets of the same font.
    fn name(&self, subset: &[u8]) -> String {
        let tag = fingerprint(subset).to_le_bytes().map(|byte| char::from(b'A' + byte % 26));
        let name = self.font.tables().localized_strings(StringId::POSTSCRIPT_NAME).english_or_first();
        let name = name.iter().flat_map(|name| name.chars()).filter(char::is_ascii_graphic).take(100);
        tag.into_iter().take(6).chain(['+']).chain(name).collect()
    }
}
