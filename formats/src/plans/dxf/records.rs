//! A DXF file as records: each a kind, such as `LINE`, and the numbered values that follow it.

use std::borrow::Cow;

use encoding_rs::{Encoding, WINDOWS_1252};
use glam::DVec3;

use crate::Diagnostic;

pub(super) struct Record<'a> {
    pub kind: &'a str,
    pub values: Vec<(i32, &'a str)>,
}

impl<'a> Record<'a> {
    pub fn text(&self, code: i32) -> Option<&'a str> {
        self.values.iter().find(|value| value.0 == code).map(|value| value.1)
    }

    pub fn numbers(&self, code: i32) -> impl Iterator<Item = f64> {
        self.values.iter().filter(move |value| value.0 == code).map(|value| number(value.1))
    }

    pub fn number(&self, code: i32, default: f64) -> f64 {
        self.numbers(code).next().unwrap_or(default)
    }

    pub fn has_flag(&self, flag: u32) -> bool {
        self.number(70, 0.0) as u32 & flag != 0
    }

    /// Y and Z have the codes 10 and 20 above that of X.
    pub fn point(&self, code: i32) -> DVec3 {
        DVec3::from_array([0, 10, 20].map(|axis| self.number(code + axis, 0.0)))
    }

    pub fn points(&self, code: i32) -> Vec<DVec3> {
        let heights = self.numbers(code + 20).chain(std::iter::repeat(0.0));
        self.numbers(code)
            .zip(self.numbers(code + 10))
            .zip(heights)
            .map(|((x, y), z)| DVec3::new(x, y, z))
            .collect()
    }
}

/// Some programs write their own language's decimal comma.
pub(super) fn number(text: &str) -> f64 {
    text.parse()
        .or_else(|_| text.replace(',', ".").parse())
        .ok()
        .filter(|it: &f64| it.is_finite())
        .unwrap_or(0.0)
}

/// Before release 2007, text is in the code page that the header names.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    if bytes.starts_with(b"AutoCAD Binary DXF") || bytes.starts_with(b"AC10") {
        let kind = if bytes.starts_with(b"AC10") { "a DWG drawing" } else { "a binary DXF" };
        return Err(Diagnostic::error(format!("this is {kind}")).with_hint("save it as an ASCII DXF"));
    }
    let named = || {
        let header = String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]).to_uppercase();
        let page: String = header.split("ANSI_").nth(1)?.chars().take_while(char::is_ascii_digit).collect();
        let label = match page.as_str() {
            "932" => "shift_jis".into(),
            "936" => "gbk".into(),
            "949" => "euc-kr".into(),
            "950" => "big5".into(),
            page => format!("windows-{page}"),
        };
        Encoding::for_label(label.as_bytes())
    };
    let encoding =
        if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { named().unwrap_or(WINDOWS_1252) };
    let text = encoding.decode(bytes).0;
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n").into() })
}

pub(super) fn parse(text: &str) -> Result<Vec<Record<'_>>, Diagnostic> {
    let mut lines = text.lines().map(str::trim).zip(1..).skip_while(|(line, _)| line.is_empty());
    let (mut records, mut last_line) = (Vec::<Record>::new(), 1);
    while let Some((code, line)) = lines.next() {
        last_line = line;
        let Some((value, _)) = lines.next() else { break };
        match (code.parse(), records.last_mut()) {
            (Ok(999), _) => {}
            (Ok(0), Some(_)) if value == "EOF" => return Ok(records),
            (Ok(0), last) if last.is_some() || value == "SECTION" => {
                records.push(Record { kind: value, values: Vec::new() })
            }
            (Ok(code), Some(record)) => record.values.push((code, value)),
            (Err(_), Some(_)) if code.is_empty() && value.is_empty() => break,
            (Err(_), Some(_)) => {
                return Err(Diagnostic::error("a group code, which is a number, should be here").at(line, 1));
            }
            (_, None) => break,
        }
    }
    // Small writers leave out the last marker.
    let has_entities = records.iter().any(|it| it.kind == "SECTION" && it.text(2) == Some("ENTITIES"));
    match records.last() {
        Some(last) if last.kind == "ENDSEC" && has_entities => Ok(records),
        Some(_) => Err(Diagnostic::error("the drawing is cut short")
            .with_hint("copy or export it again")
            .at(last_line, 1)),
        None if text.trim().is_empty() => Err(Diagnostic::error("the file is empty")),
        None => Err(Diagnostic::error("this is not a DXF drawing: it does not begin with a section")),
    }
}

/// Replaces each `\U+00E9` with its character.
pub(super) fn unescape(name: &str) -> String {
    let mut parts = name.split("\\U+");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let letter = part.get(..4).and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
        letter.map_or_else(|| format!("{text}\\U+{part}"), |letter| format!("{text}{letter}{}", &part[4..]))
    })
}
