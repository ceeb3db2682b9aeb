//! The text of an IFC file (ISO 10303-21). It is indexed once, and an attribute is parsed when asked for.

use std::collections::HashMap;
use std::ops::Range;

use encoding_rs::Encoding;

use super::strings;
use crate::Diagnostic;

/// An entity's number in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct EntityId(u64);

pub(super) struct StepFile {
    /// Without comments or spaces, and in capitals outside strings.
    text: Vec<u8>,
    records: Vec<Record>,
    index: HashMap<EntityId, u32>,
}

struct Record {
    id: EntityId,
    line: u32,
    /// As in `IFCWALL(…)`.
    body: Range<u32>,
}

impl StepFile {
    pub fn parse(bytes: &[u8], progress: impl Fn(f32) -> Result<(), Diagnostic>) -> Result<Self, Diagnostic> {
        let decoded = Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
        let bytes = decoded.as_ref().map_or(bytes, |text| text.as_bytes());
        let mut statements = Statements { bytes, at: 0, line: 1 };
        let mut file =
            Self { text: Vec::with_capacity(bytes.len()), records: Vec::new(), index: HashMap::new() };
        if statements.next(&mut file.text).is_none() || file.text != b"ISO-10303-21" {
            return Err(not_ifc(bytes));
        }
        let (mut is_in_data, mut is_complete) = (false, false);
        loop {
            let start = file.text.len();
            let Some(line) = statements.next(&mut file.text) else { break };
            match &file.text[start..] {
                [b'#', statement @ ..] => {
                    let equals = statement.iter().position(|&byte| byte == b'=');
                    let numbered = equals.and_then(|at| Some((entity_id(&statement[..at])?, start + at + 2)));
                    let Some((id, body)) = numbered.filter(|_| statement.ends_with(b")")) else {
                        return Err(
                            Diagnostic::error("this entity is not of the form #1=NAME(…);").at(line, 1)
                        );
                    };
                    file.index.insert(id, file.records.len() as u32);
                    file.records.push(Record { id, line, body: body as u32..file.text.len() as u32 });
                    if file.records.len().is_multiple_of(20_000) {
                        progress(statements.at as f32 / bytes.len() as f32)?;
                    }
                }
                b"ENDSEC" => is_complete = is_in_data,
                b"END-ISO-10303-21" => break,
                statement if statement.starts_with(b"DATA") => (is_in_data, is_complete) = (true, false),
                statement if statement.starts_with(b"FILE_SCHEMA") => {
                    let schema = Value { file: &file, text: statement }.at(0).at(0).text();
                    if !schema.to_uppercase().starts_with("IFC") {
                        let message = format!("this is a STEP file of the schema {schema}, not an IFC model");
                        return Err(Diagnostic::error(message));
                    }
                }
                _ => {}
            }
        }
        if !is_complete {
            let cut = Diagnostic::error("the file is cut short: its data has no end").at(statements.line, 1);
            return Err(cut.with_hint("copy or export it again"));
        }
        Ok(file)
    }

    /// In the file's order.
    pub fn entities(&self) -> impl Iterator<Item = Entity<'_>> {
        self.records.iter().map(|record| Entity {
            id: record.id,
            line: record.line,
            value: self.body(record),
        })
    }

    fn body(&self, record: &Record) -> Value<'_> {
        Value { file: self, text: &self.text[record.body.start as usize..record.body.end as usize] }
    }
}

fn not_ifc(bytes: &[u8]) -> Diagnostic {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(400)]).trim_start().to_lowercase();
    match start {
        _ if start.is_empty() => Diagnostic::error("the file is empty"),
        _ if start.starts_with('<') && start.contains("ifc") => {
            Diagnostic::error("this is ifcXML, which cannot be read").with_hint("export the model as .ifc")
        }
        _ if start.starts_with("version https://git-lfs") => {
            Diagnostic::error("this is a Git LFS pointer, not the model").with_hint("run `git lfs pull`")
        }
        _ => Diagnostic::error("this is not an IFC model: it does not begin with ISO-10303-21"),
    }
}

fn entity_id(digits: &[u8]) -> Option<EntityId> {
    let add =
        |sum: u64, digit: &u8| sum.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?.into());
    digits.iter().try_fold(0, add).filter(|_| !digits.is_empty()).map(EntityId)
}

struct Statements<'a> {
    bytes: &'a [u8],
    at: usize,
    line: u32,
}

impl Statements<'_> {
    /// Appends the text up to the next semicolon, and gives the line on which it began.
    fn next(&mut self, text: &mut Vec<u8>) -> Option<u32> {
        let (mut first_line, mut is_in_string, mut is_in_comment) = (None, false, false);
        loop {
            let byte = *self.bytes.get(self.at)?;
            self.at += 1;
            let is_before = |next: u8| self.bytes.get(self.at) == Some(&next);
            match byte {
                b'\r' if is_before(b'\n') => {}
                b'\r' | b'\n' => self.line += 1,
                b'*' if is_in_comment && is_before(b'/') => (is_in_comment, self.at) = (false, self.at + 1),
                _ if is_in_comment => {}
                // `\S\` takes any character, even a quote.
                b'\''
                    if is_in_string && text.ends_with(b"\\S\\") && !is_before(b',') && !is_before(b'\'') =>
                {
                    text.extend(b"''");
                }
                b'\'' => {
                    is_in_string = !is_in_string;
                    text.push(byte);
                }
                _ if is_in_string => text.push(byte),
                b'/' if is_before(b'*') => (is_in_comment, self.at) = (true, self.at + 1),
                b';' => return first_line.or(Some(self.line)),
                ..=b' ' => {}
                _ => {
                    first_line.get_or_insert(self.line);
                    text.push(byte.to_ascii_uppercase());
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entity<'a> {
    pub id: EntityId,
    pub line: u32,
    pub value: Value<'a>,
}

/// An attribute. A reference acts as the entity that it names, and whatever is missing as an unset value.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    file: &'a StepFile,
    text: &'a [u8],
}

impl<'a> Value<'a> {
    /// The entity that it refers to.
    pub fn id(self) -> Option<EntityId> {
        entity_id(self.text.strip_prefix(b"#")?)
    }

    /// Follows a reference now, for a value that is read several times.
    pub fn resolved(self) -> Self {
        let Some(id) = self.id() else { return self };
        let record = self.file.index.get(&id).map(|&index| &self.file.records[index as usize]);
        record.map_or(Self { text: b"", ..self }, |record| self.file.body(record))
    }

    pub fn is_set(self) -> bool {
        !matches!(self.text, b"" | b"$" | b"*")
    }

    /// An entity's or a typed value's name, in capitals and without `IFC`.
    pub fn class(self) -> &'a str {
        let name = self.resolved().text.strip_prefix(b"IFC").unwrap_or_default();
        let end = name.iter().position(|&byte| byte == b'(').unwrap_or(0);
        str::from_utf8(&name[..end]).unwrap_or_default()
    }

    /// The members of a list, or the attributes of an entity.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let text = self.resolved().text;
        let open = text.iter().position(|&byte| byte == b'(').filter(|_| text.ends_with(b")"));
        let mut rest = open.map_or(&[][..], |open| &text[open + 1..text.len() - 1]);
        std::iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let (mut depth, mut is_in_string) = (0_i32, false);
            let end = rest.iter().position(|&byte| {
                match byte {
                    b'\'' => is_in_string = !is_in_string,
                    b'(' if !is_in_string => depth += 1,
                    b')' if !is_in_string => depth -= 1,
                    _ => {}
                }
                byte == b',' && depth == 0 && !is_in_string
            });
            let text = &rest[..end.unwrap_or(rest.len())];
            rest = rest.get(text.len() + 1..).unwrap_or_default();
            Some(Self { text, ..self })
        })
    }

    pub fn at(self, index: usize) -> Self {
        self.items().nth(index).unwrap_or(Self { text: b"", ..self })
    }

    /// What a typed value such as `IFCLABEL('a')` holds.
    fn plain(self) -> &'a [u8] {
        if self.text.starts_with(b"IFC") { self.at(0).text } else { self.text }
    }

    pub fn number(self) -> Option<f64> {
        str::from_utf8(self.plain()).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// An enumeration's word, without its dots.
    pub fn word(self) -> &'a str {
        let word = self.plain().strip_prefix(b".").and_then(|rest| rest.strip_suffix(b"."));
        str::from_utf8(word.unwrap_or_default()).unwrap_or_default()
    }

    pub fn is_false(self) -> bool {
        self.word() == "F"
    }

    pub fn text(self) -> String {
        let quoted = self.plain().strip_prefix(b"'").and_then(|rest| rest.strip_suffix(b"'"));
        quoted.map(strings::decode).unwrap_or_default()
    }
}
