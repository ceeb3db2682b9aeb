//! The objects that a PDF, and the content of its pages, are written in.

use std::collections::HashMap;

/// Of arrays and dictionaries.
const DEEPEST: usize = 64;
/// In one object, or waiting for an operator. A few compressed bytes could otherwise fill the memory.
pub(super) const MOST_VALUES: usize = 1_000_000;

#[derive(Clone, Debug, Default)]
pub(super) enum Object {
    #[default]
    Null,
    Number(f64),
    Name(String),
    Text(Vec<u8>),
    Array(Vec<Object>),
    Dictionary(HashMap<String, Object>),
    Reference(u32),
    /// An operator, a keyword or a closing bracket.
    Word(String),
}

impl Object {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn name(&self) -> &str {
        if let Self::Name(name) = self { name } else { "" }
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(self, Self::Word(it) if it == word)
    }

    /// An array's members, or else itself alone.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Array(items) => items,
            Self::Null => &[],
            one => std::slice::from_ref(one),
        }
    }

    /// A dictionary's entry, with no reference followed.
    pub fn entry(&self, key: &str) -> &Self {
        if let Self::Dictionary(entries) = self { entries.get(key) } else { None }.unwrap_or(&Self::Null)
    }
}

pub(super) fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).position(|window| window == wanted)
}

pub(super) struct Parser<'a> {
    pub rest: &'a [u8],
}

impl<'a> Parser<'a> {
    /// `None` at the end, or past a limit.
    pub fn object(&mut self) -> Option<Object> {
        self.nested(0, &mut 0)
    }

    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.iter().take_while(|&&byte| is_wanted(byte)).count());
        taken
    }

    fn skip(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }

    fn word(&mut self) -> String {
        String::from_utf8_lossy(self.take_while(|byte| byte > b' ' && !b"()<>[]{}/%".contains(&byte)))
            .into_owned()
    }

    fn nested(&mut self, depth: usize, values: &mut usize) -> Option<Object> {
        *values = Some(*values + 1).filter(|it| *it <= MOST_VALUES)?;
        while let (_, [b'%', ..]) = (self.take_while(|byte| byte <= b' '), self.rest) {
            self.take_while(|byte| !b"\r\n".contains(&byte));
        }
        let (first, is_double) = (*self.rest.first()?, self.rest.get(1) == self.rest.first());
        if !b"()<>[]{}/".contains(&first) {
            let word = self.word();
            return Some(
                word.parse()
                    .ok()
                    .filter(|it: &f64| it.is_finite())
                    .map_or(Object::Word(word), Object::Number),
            );
        }
        self.skip(1 + usize::from(is_double && b"<>".contains(&first)));
        Some(match first {
            b'/' => Object::Name(self.word()),
            b'(' => Object::Text(self.literal()),
            b'[' => Object::Array(self.members("]", depth, values)?),
            b'<' if is_double => {
                let mut members = self.members(">", depth, values)?.into_iter();
                let entries =
                    std::iter::from_fn(|| Some((members.next()?.name().to_owned(), members.next()?)));
                Object::Dictionary(entries.collect())
            }
            b'<' => {
                let digits =
                    self.take_while(|byte| byte != b'>').iter().filter_map(|&it| char::from(it).to_digit(16));
                let digits: Vec<_> = digits.collect();
                self.skip(1);
                Object::Text(
                    digits.chunks(2).map(|pair| (pair[0] * 16 + pair.get(1).unwrap_or(&0)) as u8).collect(),
                )
            }
            closing => Object::Word(char::from(closing).into()),
        })
    }

    fn members(&mut self, closing: &str, depth: usize, values: &mut usize) -> Option<Vec<Object>> {
        let mut members = Vec::new();
        loop {
            match (self.nested(Some(depth + 1).filter(|it| *it < DEEPEST)?, values)?, &members[..]) {
                (end, _) if end.is_word(closing) => return Some(members),
                (word, &[.., Object::Number(id), Object::Number(_)]) if word.is_word("R") => {
                    members.truncate(members.len() - 2);
                    members.push(Object::Reference(id as u32));
                }
                (member, _) => members.push(member),
            }
        }
    }

    /// What follows an opening bracket, up to the one that closes it.
    fn literal(&mut self) -> Vec<u8> {
        let (mut text, mut open) = (Vec::new(), 1);
        while let Some(&byte) = self.rest.first() {
            self.skip(1);
            open += i32::from(byte == b'(') - i32::from(byte == b')');
            match byte {
                _ if open == 0 => break,
                b'\\' => {
                    let digits = self.rest.iter().take(3).take_while(|it| matches!(it, b'0'..=b'7')).count();
                    let code = self.rest[..digits]
                        .iter()
                        .fold(0_u8, |sum, digit| sum.wrapping_mul(8) + (digit - b'0'));
                    text.extend(if digits > 0 { Some(code) } else { self.rest.first().copied() });
                    self.skip(digits.max(1));
                }
                _ => text.push(byte),
            }
        }
        text
    }
}
