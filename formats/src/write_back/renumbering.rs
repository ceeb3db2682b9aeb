//! Changes every number in a script's text that names a floor or an elevator.

use std::collections::BTreeMap;
use std::ops::Range;

use super::numbers::Renumbering;
use super::rewriting::overrides_before;
use super::source::{Replacements, Source};
use super::statement::{Statement, argument_spans, starts_with};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Noun {
    Floor,
    Elevator,
}

/// What a number says about the thing that it names.
#[derive(Clone, Copy)]
enum Meaning {
    /// The line is about it, and goes with it.
    Subject,
    /// A neighbour will do.
    Nearest,
    First,
    Last,
}

/// The starts of the commands whose first or second argument may name a parent, such as `Floor 3`.
const WITH_PARENTS: &str = "addaction removeaction addlight movelight setlight setspotlight addstddoor addslidingdoor createcustomdoor \
    customdoor finishdoor movedoor setautoclose createobject object finishobject createprim prim move rotate setrotation setposition \
    addcameratexture setcamerazoom enablephysics settexture";

struct Rewriter<'a> {
    noun: Noun,
    numbers: &'a Renumbering,
    source: &'a Source,
    /// The line being read.
    index: usize,
    /// The one old number of the open section, if that has become a range.
    widened: Option<i32>,
    /// The new value of each `Set` that gives such a number, by the index of its line.
    settings: BTreeMap<usize, i32>,
}

/// Replaces some spans, which must be in order.
fn spliced(text: &str, pieces: impl DoubleEndedIterator<Item = (Range<usize>, String)>) -> String {
    let mut text = text.to_owned();
    pieces.rev().for_each(|(span, new)| text.replace_range(span, &new));
    text
}

/// The whole number that a text starts with, after any spaces.
fn leading_number(text: &str) -> Option<(Range<usize>, i32)> {
    let start = text.len() - text.trim_start().len();
    let is_part = |(at, letter): &(usize, char)| letter.is_ascii_digit() || (*at == 0 && *letter == '-');
    let span = start..start + text[start..].char_indices().take_while(is_part).count();
    Some((span.clone(), text[span].parse().ok()?))
}

pub(super) fn renumber(source: &mut Source, noun: Noun, numbers: &Renumbering) {
    if numbers.changes_nothing() {
        return;
    }
    let mut rewriter = Rewriter { noun, numbers, source, index: 0, widened: None, settings: BTreeMap::new() };
    let (mut replacements, mut closing, mut is_deleting) = (Replacements::new(), None, false);
    for (index, text) in source.lines().enumerate() {
        let line = Statement::parse(text);
        rewriter.index = index;
        let is_closing = starts_with(line.code, &format!("<End{}", rewriter.word()));
        let new = if is_deleting {
            is_deleting = !is_closing;
            None
        } else if let Some(tag) = rewriter.tag(line.code) {
            (is_deleting, closing) = (tag.is_none(), tag.as_ref().and_then(|(_, closing)| closing.clone()));
            tag.map(|(code, _)| Statement { code: &code, ..line }.text())
        } else {
            let code = if is_closing {
                Some(closing.take().unwrap_or(line.code.to_owned()))
            } else {
                rewriter.command(line.code)
            };
            rewriter.widened.take_if(|_| is_closing);
            code.zip(rewriter.guards(line.guards))
                .map(|(code, guards)| Statement { code: &code, guards: &guards, ..line }.text())
        };
        if new.is_none() {
            replacements.extend(overrides_before(source, index).into_iter().map(|index| (index, Vec::new())));
        }
        if new.as_deref() != Some(text) {
            replacements.insert(index, Vec::from_iter(new));
        }
    }
    for (index, value) in rewriter.settings {
        let line = Statement::parse(source.line(index));
        let code =
            spliced(line.code, argument_spans(line.code).into_iter().map(|span| (span, value.to_string())));
        replacements.entry(index).or_insert_with(|| vec![Statement { code: &code, ..line }.text()]);
    }
    source.replace(&replacements);
}

impl Rewriter<'_> {
    fn word(&self) -> &'static str {
        if self.noun == Noun::Floor { "Floor" } else { "Elevator" }
    }

    /// A number's value, and the line that sets it if it is a variable.
    fn value(&self, text: &str) -> Option<(i32, Option<usize>)> {
        let Some(name) = text.strip_prefix('%').and_then(|rest| rest.strip_suffix('%')) else {
            return Some((text.parse().ok()?, None));
        };
        let assignment = |index: usize| {
            let code = Statement::parse(self.source.line(index)).code;
            let (left, value) = code.get(4..).filter(|_| starts_with(code, "Set "))?.split_once('=')?;
            (left.trim() == name).then(|| (value.trim(), index))
        };
        let (value, index) = (0..self.index).rev().find_map(assignment)?;
        Some((value.parse().ok()?, Some(index)))
    }

    /// The text that stands for `new` where this stood. A variable is set anew, unless another use has claimed it.
    fn spell(&mut self, text: &str, new: i32) -> String {
        match self.value(text) {
            Some((_, Some(line))) if *self.settings.entry(line).or_insert(new) == new => text.to_owned(),
            Some((old, None)) if old == new => text.to_owned(),
            _ => new.to_string(),
        }
    }

    /// `None` if what it names is gone. Any other expression is left as it is.
    fn number(&mut self, text: &str, meaning: Meaning) -> Option<String> {
        let Some((old, _)) = self.value(text) else { return Some(text.to_owned()) };
        let new = match meaning {
            Meaning::Subject => self.numbers.own(old)?,
            Meaning::Nearest => self.numbers.nearest(old),
            Meaning::First => self.numbers.low(old),
            Meaning::Last => self.numbers.high(old),
        };
        Some(self.spell(text, new))
    }

    /// For a tag that opens such a section: its new text and that of its closing tag, unless the section is gone.
    fn tag(&mut self, code: &str) -> Option<Option<(String, Option<String>)>> {
        let word = self.word();
        let inside =
            code.strip_prefix('<').filter(|rest| starts_with(rest, word))?[word.len()..].split('>').next()?;
        let is_range = starts_with(inside, "s");
        let to = inside.to_ascii_lowercase().find(" to ").filter(|_| is_range);
        let [from, to] =
            to.map_or([inside.trim(); 2], |at| [inside[1..at.max(1)].trim(), inside[at + 4..].trim()]);
        let Some(((first, _), (last, _))) = self.value(from).zip(self.value(to)) else {
            return Some(Some((code.to_owned(), None)));
        };
        let (low, high) = (self.numbers.low(first.min(last)), self.numbers.high(first.max(last)));
        // Basements have to be defined from the top down.
        let [start, end] =
            if first > last || (first == last && first < 0) { [high, low] } else { [low, high] };
        self.widened = (first == last && low < high).then_some(first);
        let plural = if low == high { "" } else { "s" };
        let new = match (self.spell(from, start), low == high) {
            _ if low > high => return Some(None),
            (only, true) => only,
            (start, false) if is_range => format!("{start} to {}", self.spell(to, end)),
            (start, false) => format!("{start} to {end}"),
        };
        let is_same = is_range == (low < high)
            && new == if is_range { format!("{from} to {to}") } else { from.to_owned() };
        let text =
            if is_same { code.to_owned() } else { format!("<{}{plural} {new}>", &code[1..=word.len()]) };
        Some(Some((text, (is_range != (low < high)).then(|| format!("<End{word}{plural}>")))))
    }

    /// `None` if the line can never run again.
    fn guards(&mut self, guards: &str) -> Option<String> {
        let variable = format!("%{}%", self.word().to_lowercase());
        let mut pieces = Vec::new();
        for (start, _) in guards.match_indices(&variable) {
            let rest = guards[start + variable.len()..].trim_start();
            let Some(operator) = rest.chars().next().filter(|it| "=!<>".contains(*it)) else { continue };
            let operand = rest[1..].split([']', ')', '&', '|']).next().unwrap_or_default();
            let at = guards.len() - rest.len() + 1 + operand.len() - operand.trim_start().len();
            let (text, span) = (operand.trim(), at..at + operand.trim().len());
            let Some((old, _)) = self
                .value(text)
                .filter(|_| pieces.last().is_none_or(|(last, _): &(Range<usize>, _)| last.end <= start))
            else {
                continue;
            };
            let (low, high) = (self.numbers.low(old), self.numbers.high(old));
            let is_alone =
                guards[..start].trim_end().ends_with('[') && guards[span.end..].trim_start().starts_with(']');
            let test = match operator {
                '<' | '>' => {
                    pieces.push((span, self.spell(text, if operator == '<' { low } else { high })));
                    continue;
                }
                _ if low == high => {
                    pieces.push((span, self.spell(text, low)));
                    continue;
                }
                '=' if low > high && is_alone => return None,
                '=' => format!("{variable} > {} & {variable} < {}", low - 1, high + 1),
                _ => format!("{variable} < {low} | {variable} > {high}"),
            };
            pieces.push((start..span.end, if is_alone { test } else { format!("({test})") }));
        }
        Some(self.lookups(&spliced(guards, pieces.into_iter()), Meaning::Nearest))
    }

    /// Renumbers each `Floor(3).Base` and its like.
    fn lookups(&mut self, text: &str, meaning: Meaning) -> String {
        let lower = text.to_ascii_lowercase();
        let starts = lower
            .match_indices("floor(")
            .map(|(at, call)| at + call.len())
            .filter(|_| self.noun == Noun::Floor);
        let spans: Vec<_> = starts
            .filter_map(|start| Some(start..start + text[start..].find(").")?))
            .filter(|span| !text[span.clone()].contains('('))
            .collect();
        let pieces: Vec<_> = spans
            .into_iter()
            .filter_map(|span| Some((span.clone(), self.number(&text[span], meaning)?)))
            .collect();
        spliced(text, pieces.into_iter())
    }

    /// `None` if the line was about something that is gone.
    fn command(&mut self, written: &str) -> Option<String> {
        let name = written
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase();
        // A motor stays over its shaft when the floor that it stands on is repeated.
        let code =
            self.lookups(written, if name == "motorposition" { Meaning::Last } else { Meaning::Nearest });
        let spans = argument_spans(&code);
        let (count, argument) =
            (spans.len(), |index: usize| spans.get(index).map_or("", |span| &code[span.clone()]));
        let from_end = |back: usize| count.wrapping_sub(back);
        let is_flag = |text: &str| ["true", "false"].iter().any(|flag| flag.eq_ignore_ascii_case(text));
        let numbers = match (self.noun, name.as_str()) {
            (
                Noun::Floor,
                "servicedfloors"
                | "displayfloors"
                | "group"
                | "shaftshowfloors"
                | "shaftshowinterfloors"
                | "shaftshowoutside"
                | "stairsshowfloors",
            )
            | (Noun::Elevator, "callbuttonelevators" | "elevators") => {
                let items =
                    spans.iter().filter(|span| !is_flag(&code[(*span).clone()])).cloned().collect::<Vec<_>>();
                return self.list(&code, &items);
            }
            (Noun::Floor, "camerafloor" | "lobby" | "gotofloor" | "createcar") => vec![(0, Meaning::Nearest)],
            (Noun::Floor, "recallfloor" | "alternaterecallfloor" | "acpfloor" | "parking") => {
                vec![(0, Meaning::Subject)]
            }
            (Noun::Floor, "createelevator") => vec![(from_end(1), Meaning::Nearest)],
            (Noun::Floor, "addshaft" | "createstairwell") => {
                vec![(from_end(2), Meaning::First), (from_end(1), Meaning::Last)]
            }
            (Noun::Floor, "addbutton" | "addfloorbutton") => {
                let values: Vec<_> = (0..count).map(|index| argument(index).to_owned()).collect();
                let layout = super::layouts::ButtonLayout::of(
                    if name == "addbutton" { "AddButton" } else { "AddFloorButton" },
                    &values,
                );
                Vec::from_iter(layout.and_then(|it| it.action).map(|index| (index, Meaning::Subject)))
            }
            (Noun::Floor, "addcontrol") => {
                let positions = count.saturating_sub(8) / 2;
                // A call station's control has no panel to name.
                let positions =
                    if argument(0).parse::<i32>().is_ok() { positions } else { count.saturating_sub(7) / 2 };
                (count - 2 * positions..count - positions).map(|index| (index, Meaning::Subject)).collect()
            }
            (Noun::Elevator, "addshaftdoor" | "addshaftdoorcomponent" | "finishshaftdoor") => {
                vec![(0, Meaning::Subject)]
            }
            (Noun::Elevator, "addfloorindicator" | "adddirectionalindicator")
                if is_flag(argument(1)) && !is_flag(argument(0)) =>
            {
                vec![(0, Meaning::Subject)]
            }
            _ if WITH_PARENTS.split_whitespace().any(|start| name.starts_with(start))
                && !["addactioncontrol", "settexturemapping"].iter().any(|it| name.starts_with(it)) =>
            {
                let index = usize::from(name.contains("action"));
                let is_recall = starts_with(argument(2), "Fire1");
                let mut pieces = vec![(index, self.parent(argument(index), is_recall, index == 0)?)];
                let floor = match argument(2).to_ascii_lowercase().as_str() {
                    "gotofloor" | "accessdown" | "accessup" | "accessoff" => 3,
                    operation if operation.contains("shaftdoor") => 4,
                    _ => 2,
                };
                if name == "addaction" && self.noun == Noun::Floor {
                    pieces.push((floor, self.number(argument(floor), Meaning::Subject)?));
                }
                let pieces =
                    pieces.into_iter().filter_map(|(index, text)| Some((spans.get(index)?.clone(), text)));
                return Some(spliced(&code, pieces));
            }
            _ => Vec::new(),
        };
        let mut pieces = Vec::new();
        for (span, meaning) in
            numbers.into_iter().filter_map(|(index, meaning)| Some((spans.get(index)?, meaning)))
        {
            // An elevator may be followed by its car, as in `3:2`.
            let span = span.start..code[span.clone()].find(':').map_or(span.end, |at| span.start + at);
            pieces.push((span.clone(), self.number(&code[span], meaning)?));
        }
        Some(spliced(&code, pieces.into_iter()))
    }

    /// Renumbers a name such as `Floor 3`, `Shaft 1:Level 3` or `Elevator2:Car1`.
    fn parent(&mut self, name: &str, passes_to_heir: bool, is_repeated: bool) -> Option<String> {
        if starts_with(name, &format!("{}s ", self.word())) {
            let widened = self.widened;
            let range = self.tag(&format!("<{name}>"));
            self.widened = widened;
            return range?.map(|(tag, _)| tag.trim_matches(['<', '>']).to_owned());
        }
        let words: &[&str] = if self.noun == Noun::Floor { &["floor", "level"] } else { &["elevator"] };
        let mut segments = Vec::new();
        for segment in name.split(':') {
            let rest = words
                .iter()
                .find(|word| starts_with(segment.trim_start(), word))
                .map(|word| &segment.trim_start()[word.len()..]);
            let found = rest.and_then(|rest| {
                leading_number(rest)
                    .filter(|(span, _)| rest[span.end..].trim().is_empty())
                    .map(|it| (rest, it))
            });
            segments.push(match found {
                Some((rest, (span, old))) => {
                    let heir = self.numbers.heirs.get(&old).copied().filter(|_| passes_to_heir);
                    let is_each = is_repeated && self.widened == Some(old);
                    let new =
                        if is_each { "%floor%".into() } else { self.numbers.own(old).or(heir)?.to_string() };
                    format!("{}{new}", &segment[..segment.len() - rest.len() + span.start])
                }
                None => segment.to_owned(),
            });
        }
        Some(segments.join(":"))
    }

    /// Renumbers a list such as `-2, 0 - 9`. `None` if nothing is left of it.
    fn list(&mut self, code: &str, items: &[Range<usize>]) -> Option<String> {
        let (mut texts, mut covered) = (Vec::new(), Vec::new());
        for item in items.iter().map(|span| &code[span.clone()]) {
            let dash = item.match_indices('-').map(|(at, _)| at).find(|at| *at > 0);
            let [from, to] = dash.map_or([item; 2], |at| [item[..at].trim(), item[at + 1..].trim()]);
            let Some(((first, _), (last, _))) = self.value(from).zip(self.value(to)) else {
                texts.push(item.to_owned());
                continue;
            };
            let (low, high) = (self.numbers.low(first.min(last)), self.numbers.high(first.max(last)));
            let [from, to] = if first <= last { [from, to] } else { [to, from] };
            covered.push(low..=high);
            texts.extend((low <= high).then(|| match (self.spell(from, low), dash) {
                (only, _) if low == high => only,
                (start, None) => format!("{start} - {high}"),
                (start, Some(_)) => {
                    let end = self.spell(to, high);
                    if [start.as_str(), end.as_str()] == [from, to] {
                        item.to_owned()
                    } else {
                        format!("{start} - {end}")
                    }
                }
            }));
        }
        let joins = |partners: &[i32]| {
            !partners.is_empty() && partners.iter().all(|it| covered.iter().any(|range| range.contains(it)))
        };
        texts.extend(
            self.numbers
                .newcomers
                .iter()
                .filter(|(_, partners)| joins(partners))
                .map(|(number, _)| number.to_string()),
        );
        let Some((first, last)) = items.first().zip(items.last()) else { return Some(code.to_owned()) };
        match texts.len() {
            0 => None,
            count if count == items.len() => Some(spliced(code, items.iter().cloned().zip(texts))),
            _ => Some(spliced(code, [(first.start..last.end, texts.join(", "))].into_iter())),
        }
    }
}
