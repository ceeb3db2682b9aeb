//! Names, numbers and directions as a script has to write them.

use deunicode::deunicode_with_tofu;
use glam::{DVec2, DVec3};
use hoistway_sim::building::{FloorSet, Side};
use hoistway_sim::units::FOOT;

use crate::export::words::decimal;

/// A number that is in the script's units already.
pub(super) fn number(value: f64) -> String {
    decimal(value, 4)
}

pub(super) fn feet(metres: f64) -> String {
    number(metres / FOOT)
}

/// A point in plan as `x, z`.
pub(super) fn point(metres: DVec2) -> String {
    format!("{}, {}", feet(metres.x), feet(metres.y))
}

/// A point as `x, y, z`, of which `y` is the height.
pub(super) fn point_in_space(metres: DVec3) -> String {
    triple(metres / FOOT)
}

/// Three numbers in the order of the script's axes.
pub(super) fn triple(values: DVec3) -> String {
    [values.x, values.z, values.y].map(number).join(", ")
}

/// Whether a path or a name can stand as it is in a list of arguments.
pub(super) fn is_argument(text: &str) -> bool {
    !text.contains([',', '#', '%', '<']) && !text.contains(char::is_control)
}

pub(super) fn side(side: Side) -> &'static str {
    match side {
        Side::Front => "front",
        Side::Rear => "back",
        Side::Left => "left",
        Side::Right => "right",
    }
}

/// Such as `-2, 0 - 9`.
pub(super) fn floor_list(floors: &FloorSet) -> String {
    let run =
        |(first, last): &(_, _)| if first == last { format!("{first}") } else { format!("{first} - {last}") };
    floors.runs().iter().map(run).collect::<Vec<_>>().join(", ")
}

/// Text that the interpreter reads as text and nothing else: ASCII with no comment, variable, tag,
/// call or argument break in it. Other letters are transliterated.
pub(super) fn phrase(text: &str) -> String {
    let harmless = |character: &char| character.is_ascii_graphic() && !"#%,()<>[]=\\\"".contains(*character);
    let text = deunicode_with_tofu(text, "");
    let words = text.split_whitespace().map(|word| word.chars().filter(harmless).collect::<String>());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// As [`phrase`], for the value of a setting that is not split at its commas. A bracket that follows a
/// space is no call, so it stays.
pub(super) fn sentence(text: &str) -> String {
    let word = |word: &str| {
        let (start, end) = (word.trim_start_matches('('), word.trim_end_matches([')', ',', '.']));
        let inner = word.get(word.len() - start.len()..end.len()).unwrap_or_default();
        let inner = inner.split(',').map(phrase).collect::<Vec<_>>().join(",");
        format!(
            "{}{inner}{}",
            &word[..word.len() - start.len()],
            &word[end.len().max(word.len() - start.len())..]
        )
    };
    text.split_whitespace().map(word).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A phrase that also comes through arithmetic unchanged, as most arguments must.
pub(super) fn name(text: &str) -> String {
    let characters: Vec<_> = phrase(text).chars().filter(|character| *character != ' ').collect();
    let is_sum = |at: usize| {
        let after = characters.get(at + 1).is_some_and(|next| next.is_ascii_digit() || "-.".contains(*next));
        at > 0 && characters[at - 1].is_ascii_digit() && "+-*/^".contains(characters[at]) && after
    };
    (0..characters.len()).map(|at| if is_sum(at) { '_' } else { characters[at] }).collect()
}

/// A material's [`name`]. It may have the arrow before or after a car's letter by which a call station finds it.
pub(super) fn texture(text: &str) -> String {
    let is_plain = |part: &str| part.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    let mut splits = ["<", ">", "[]"].into_iter().filter_map(|arrow| text.split_once(arrow));
    let has_arrow =
        splits.any(|(start, end)| !start.is_empty() && end.len() <= 2 && is_plain(start) && is_plain(end));
    if has_arrow { text.to_owned() } else { name(text) }
}

/// A [`name`] with its words capitalised if there are several, or the fallback if nothing is left of it.
pub(super) fn title(text: &str, fallback: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect::<String>()
    };
    let named = |text: &str| match text.contains(' ') {
        true => name(&text.split_whitespace().map(capitalised).collect::<String>()),
        false => name(text),
    };
    Some(named(text)).filter(|name| !name.is_empty()).unwrap_or_else(|| named(fallback))
}

/// Safe on every file system.
pub(super) fn file_name(text: &str) -> String {
    let text = deunicode_with_tofu(text, "_");
    let plain = text.chars().take(60).map(|character| {
        if character.is_ascii_alphanumeric() { character.to_ascii_lowercase() } else { '_' }
    });
    plain.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_through_the_interpreter_unchanged() {
        assert_eq!(name("O'Neil #2, 50%"), "O'Neil250");
        assert_eq!(name("=1+1"), "1_1");
        assert_eq!(name("2 - 14"), "2_14");
        assert_eq!(name("Button-1"), "Button-1");
        assert_eq!(phrase("Sky <Include x>\nlobby"), "Sky Include x lobby");
        assert_eq!(sentence("Plant (towers, 50%), sin(x) # ("), "Plant (towers, 50), sinx) (");
        assert_eq!(phrase("Café Müller"), "Cafe Muller");
        assert_eq!([title("大堂", "Free faces"), title("()", "Free faces")], ["DaTang", "FreeFaces"]);
    }
}
