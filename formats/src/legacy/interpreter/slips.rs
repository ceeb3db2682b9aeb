//! Values that the original reads without complaint, but not as their author meant them.

use crate::legacy::fault::quoted;
use crate::legacy::log::{Log, Topic};
use crate::legacy::report::Outcome;
use crate::legacy::script::program::Program;

/// Commands whose arguments are words, in which anything may stand.
const OF_TEXT: [&str; 7] = ["addtext", "print", "name", "description", "location", "designer", "version"];

/// Warns once for each line, however often it ran.
pub(super) fn report(program: &Program, log: &mut Log) {
    for line in &program.lines {
        let Some(slip) = line.text.split([',', '=']).skip(1).find_map(|value| slip(value.trim())) else {
            continue;
        };
        let command = line.text.to_lowercase();
        if !OF_TEXT.iter().any(|name| command.starts_with(name)) {
            log.position = line.position;
            log.record(Outcome::Ignored, Topic::Line(line.position), || slip);
        }
    }
}

/// The message and the hint.
fn slip(value: &str) -> Option<(String, Option<String>)> {
    if value.eq_ignore_ascii_case("yes") {
        return Some((format!("{} is read as false", quoted(value)), Some("write `true`".into())));
    }
    let is_arithmetic = || value.bytes().all(|byte| b"0123456789 .+-*/()".contains(&byte));
    let joins_digits = || {
        let mut pairs = value.split_whitespace().zip(value.split_whitespace().skip(1));
        pairs.any(|(one, next)| {
            one.ends_with(|it: char| it.is_ascii_digit()) && next.starts_with(|it: char| it.is_ascii_digit())
        })
    };
    (is_arithmetic() && joins_digits()).then(|| {
        let message = format!("{} is read as {}", quoted(value), quoted(&value.replace(' ', "")));
        (message, Some("spaces in a number are dropped; is a comma or a + missing?".into()))
    })
}
