//! Names and numbers as the exports write them.

use hoistway_sim::building::Building;
use hoistway_sim::geometry::Outline;

/// Names the program in the files that it writes.
pub(super) const GENERATOR: &str = concat!("Hoistway ", env!("CARGO_PKG_VERSION"));

pub(super) fn building_name(building: &Building) -> &str {
    Some(building.settings.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Untitled building")
}

/// A room in a component goes by its own name, and not by that of the copy.
pub(super) fn outline_name(building: &Building, outline: &Outline) -> String {
    let own = outline.element.as_ref().filter(|element| !element.name.is_empty());
    own.map_or_else(|| building.name_of(outline.object), |element| element.name.clone())
}

/// A plain decimal with at most this many places, no trailing zeros and no negative zero.
pub(super) fn decimal(value: f64, places: u32) -> String {
    let unit = 10_u64.pow(places);
    let scaled = (value * unit as f64).round() as i64;
    let sign = if scaled < 0 { "-" } else { "" };
    let (whole, mut fraction) = (scaled.unsigned_abs() / unit, scaled.unsigned_abs() % unit);
    if fraction == 0 {
        return format!("{sign}{whole}");
    }
    let mut places = places as usize;
    while fraction % 10 == 0 {
        (fraction, places) = (fraction / 10, places - 1);
    }
    format!("{sign}{whole}.{fraction:0places$}")
}

/// Text that stays text in HTML and SVG, in an element or in a quoted attribute.
pub(super) fn markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&#39;",
            '\u{fffe}' | '\u{ffff}' => {}
            _ if character.is_control() => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A hash that is the same in every release and on every computer (FNV-1a, stirred).
pub(super) fn fingerprint(bytes: &[u8]) -> u128 {
    const PRIME: u128 = 0x0100_0000_0000_0000_0000_013b;
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    let hash = bytes.iter().fold(BASIS, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME));
    let hash = (hash ^ hash >> 64).wrapping_mul(BASIS);
    hash ^ hash >> 64
}
