//! A script's lines with the bytes that they were read from, so that those not changed stay as they are.

use std::collections::BTreeMap;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Clone, Debug)]
pub(super) struct Source {
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
    /// What new lines end in.
    ending: &'static str,
    lines: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    text: Arc<str>,
    bytes: Arc<[u8]>,
    /// Empty for a last line that has none.
    ending: &'static str,
    is_exported: bool,
}

/// The lines that take the place of some, by the index of each.
pub(super) type Replacements = BTreeMap<usize, Vec<String>>;

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    }
}

impl Source {
    /// Reads as [`crate::text::decode`] does.
    pub fn new(bytes: &[u8]) -> Self {
        let unmarked = if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let (encoding, marked) = Encoding::for_bom(bytes).unwrap_or((unmarked, 0));
        let endings = ["\r\n", "\n", "\r"].map(|ending| (ending, encode(ending, encoding)));
        let (mut lines, mut rest) = (Vec::new(), &bytes[marked..]);
        while !rest.is_empty() {
            let ending_at = |at: usize| {
                let (ending, bytes) = endings.iter().find(|(_, bytes)| rest[at..].starts_with(bytes))?;
                Some((at, *ending, bytes.len()))
            };
            let found =
                (0..rest.len()).step_by(endings[1].1.len()).filter(|&at| rest[at] < b' ').find_map(ending_at);
            let (end, ending, length) = found.unwrap_or((rest.len(), "", 0));
            let text = encoding.decode_without_bom_handling(&rest[..end]).0.into();
            lines.push(Line { text, bytes: rest[..end].into(), ending, is_exported: false });
            rest = &rest[end + length..];
        }
        let count = |ending: &&str| lines.iter().filter(|line| line.ending == *ending).count();
        let ending = ["\r", "\r\n", "\n"].into_iter().max_by_key(count).unwrap_or("\n");
        Self { encoding, byte_order_mark: bytes[..marked].to_vec(), ending, lines }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = self.byte_order_mark.clone();
        for line in &self.lines {
            bytes.extend_from_slice(&line.bytes);
            bytes.extend(encode(line.ending, self.encoding));
        }
        bytes
    }

    /// `patch` needs each carriage return that comes before a line feed, and knows no other.
    pub fn text_for_diff(&self) -> String {
        self.lines
            .iter()
            .flat_map(|line| [&*line.text, if line.ending == "\r" { "\n" } else { line.ending }])
            .collect()
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Counted from 0. It is empty past the end.
    pub fn line(&self, index: usize) -> &str {
        self.lines.get(index).map_or("", |line| &line.text)
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        self.lines.iter().map(|line| &*line.text)
    }

    /// Whether the encoding has all these characters.
    pub fn can_hold(&self, text: &str) -> bool {
        self.encoding != WINDOWS_1252 || !self.encoding.encode(text).2
    }

    /// Whether the full export's writer made this line, during this update.
    pub fn is_exported(&self, index: usize) -> bool {
        self.lines.get(index).is_some_and(|line| line.is_exported)
    }

    pub fn mark_exported(&mut self, lines: std::ops::Range<usize>, is_exported: bool) {
        self.lines.get_mut(lines).into_iter().flatten().for_each(|line| line.is_exported = is_exported);
    }

    fn new_line(&self, text: &str, ending: &'static str) -> Line {
        Line { text: text.into(), bytes: encode(text, self.encoding).into(), ending, is_exported: false }
    }

    pub fn replace(&mut self, replacements: &Replacements) {
        self.keeping_the_end(|this| {
            for (index, old) in std::mem::take(&mut this.lines).into_iter().enumerate() {
                let Some(texts) = replacements.get(&index) else {
                    this.lines.push(old);
                    continue;
                };
                for text in texts {
                    let line =
                        if **text == *old.text { old.clone() } else { this.new_line(text, old.ending) };
                    this.lines.push(Line { is_exported: old.is_exported, ..line });
                }
            }
        });
    }

    pub fn insert(&mut self, index: usize, texts: &[String]) {
        self.keeping_the_end(|this| {
            let new: Vec<_> = texts.iter().map(|text| this.new_line(text, this.ending)).collect();
            let index = index.min(this.lines.len());
            this.lines.splice(index..index, new);
        });
    }

    /// A script whose last line has no ending stays so, whichever line is last.
    fn keeping_the_end(&mut self, change: impl FnOnce(&mut Self)) {
        let unended = self.lines.last_mut().filter(|last| last.ending.is_empty());
        let is_unended = unended.map(|last| last.ending = self.ending).is_some();
        change(self);
        if let Some(last) = self.lines.last_mut().filter(|last| is_unended && !last.text.is_empty()) {
            last.ending = "";
        }
    }

    /// The same file with another text. Lines that both have keep their bytes.
    pub fn with_text(&self, text: &str) -> Self {
        let (old, new): (Vec<_>, Vec<_>) = (self.lines().collect(), text.lines().collect());
        let mut changed = self.clone();
        changed.keeping_the_end(|this| {
            let lines = std::mem::take(&mut this.lines);
            for step in similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new) {
                match step.as_tag_tuple() {
                    (similar::DiffTag::Equal, kept, _) => this.lines.extend_from_slice(&lines[kept]),
                    (_, _, added) => {
                        let added: Vec<_> =
                            new[added].iter().map(|text| this.new_line(text, this.ending)).collect();
                        this.lines.extend(added);
                    }
                }
            }
        });
        changed
    }
}
