//! Finds the words of a RON text without parsing it, so that it works on any text at all.

/// A name or a number outside strings and comments.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    /// In bytes from the start of the whole text.
    pub offset: usize,
    /// How many brackets are open round it.
    pub depth: usize,
    /// Whether a colon follows, as after a field's name or an entry's number.
    pub is_key: bool,
}

pub(super) struct Words<'a> {
    text: &'a str,
    offset: usize,
    depth: usize,
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, offset: 0, depth: 0 }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    fn skip(&mut self, bytes: usize) {
        self.offset = (self.offset + bytes).min(self.text.len());
    }

    fn skip_while(&mut self, skipped: impl Fn(u8) -> bool) {
        self.skip(self.rest().iter().take_while(|&&byte| skipped(byte)).count());
    }

    fn skip_space_and_comments(&mut self) {
        loop {
            self.skip_while(|byte| byte.is_ascii_whitespace());
            match self.rest() {
                [b'/', b'/', ..] => self.skip_while(|byte| byte != b'\n'),
                [b'/', b'*', ..] => self.skip_block_comment(),
                _ => return,
            }
        }
    }

    fn skip_block_comment(&mut self) {
        let mut open = 0;
        loop {
            let (change, bytes) = match self.rest() {
                [b'/', b'*', ..] => (1, 2),
                [b'*', b'/', ..] => (-1, 2),
                [] => return,
                _ => (0, 1),
            };
            open += change;
            self.skip(bytes);
            if open == 0 {
                return;
            }
        }
    }

    fn skip_string(&mut self) {
        self.skip(1);
        loop {
            self.skip_while(|byte| !matches!(byte, b'"' | b'\\'));
            if self.rest().first() != Some(&b'\\') {
                return self.skip(1);
            }
            self.skip(2);
        }
    }

    /// Starts after the `r` of `r#"…"#`.
    fn skip_raw_string(&mut self) {
        let start = self.offset;
        self.skip_while(|byte| byte == b'#');
        if self.rest().first() == Some(&b'"') {
            let closing = format!("\"{}", &self.text[start..self.offset]);
            self.skip(1);
            let rest = &self.text[self.offset..];
            self.skip(rest.find(&closing).map_or(rest.len(), |index| index + closing.len()));
        }
    }
}

/// The offset of the first character outside strings and comments that RON has no use for.
pub(super) fn first_stray(text: &str) -> Option<usize> {
    let words = &mut Words::of(text);
    loop {
        words.skip_space_and_comments();
        match words.rest() {
            [] => return None,
            [b'"', ..] => words.skip_string(),
            [b'r', b'#' | b'"', ..] => {
                words.skip(1);
                words.skip_raw_string();
            }
            [b'#', b'!', ..] => words.skip(2),
            [first, ..] if is_in_word(*first) => words.skip_while(is_in_word),
            [first, ..] if b"()[]{}:,".contains(first) => words.skip(1),
            _ => return Some(words.offset),
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'+' | b'-')
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        loop {
            self.skip_space_and_comments();
            match self.rest() {
                [] => return None,
                [b'"', ..] => self.skip_string(),
                [b'r', b'#' | b'"', ..] => {
                    self.skip(1);
                    self.skip_raw_string();
                }
                [first, ..] if is_in_word(*first) => {
                    let offset = self.offset;
                    self.skip_while(is_in_word);
                    let text = &self.text[offset..self.offset];
                    self.skip_space_and_comments();
                    return Some(Word {
                        text,
                        offset,
                        depth: self.depth,
                        is_key: self.rest().starts_with(b":"),
                    });
                }
                [first, ..] => {
                    match first {
                        b'(' | b'[' | b'{' => self.depth += 1,
                        b')' | b']' | b'}' => self.depth = self.depth.saturating_sub(1),
                        _ => {}
                    }
                    self.skip(1);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_and_comments_hold_no_words() {
        let text = r##"(a /* x /* (y */ z */ : "inf \" (é" , // NaN
            b: [r#"one " two"#, -1.5e3])"##;
        let words: Vec<_> = Words::of(text).map(|word| (word.text, word.depth, word.is_key)).collect();
        assert_eq!(words, [("a", 1, true), ("b", 1, true), ("-1.5e3", 2, false)]);
    }
}
