//! The colours of a script's text.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{FontId, TextFormat};

use crate::theme::Theme;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Plain,
    Comment,
    Tag,
    Condition,
    Command,
    Variable,
    Number,
}

/// Divides a line into pieces that add up to it.
fn tokens(line: &str) -> Vec<(&str, Token)> {
    let (mut rest, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
    let (mut tokens, mut expects_command) = (Vec::new(), true);
    while let Some(first) = rest.chars().next() {
        let through =
            |closing: char| rest.match_indices(closing).find(|(at, _)| *at > 0).map(|(at, _)| at + 1);
        let run = |is_part: fn(char) -> bool| rest.find(|letter| !is_part(letter)).unwrap_or(rest.len());
        let word = run(|letter| letter.is_alphanumeric() || letter == '_');
        let is_guard = expects_command && rest[word..].trim_start().starts_with('[');
        let (length, token) = match first {
            '<' if expects_command => (through('>').unwrap_or(rest.len()), Token::Tag),
            '%' => through('%').map_or((1, Token::Plain), |length| (length, Token::Variable)),
            '0'..='9' => (run(|letter| letter.is_ascii_digit() || letter == '.'), Token::Number),
            _ if word > 0 && is_guard => (through(']').unwrap_or(rest.len()), Token::Condition),
            _ if word > 0 => (word, if expects_command { Token::Command } else { Token::Plain }),
            _ => (first.len_utf8(), Token::Plain),
        };
        expects_command &= token == Token::Condition || first.is_whitespace();
        tokens.push((&rest[..length], token));
        rest = &rest[length..];
    }
    tokens.push((comment, Token::Comment));
    tokens
}

/// Only the lines in `coloured`, counted from 0, get colours, which keeps a long script quick to lay out.
pub(super) fn layout(text: &str, coloured: Range<usize>, font: &FontId, theme: &Theme) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add = |piece: &str, token: Token| {
        let colour = match token {
            Token::Plain => theme.text,
            Token::Comment => theme.text_weak,
            Token::Tag => theme.series(4),
            Token::Condition => theme.series(3),
            Token::Command => theme.series(0),
            Token::Variable => theme.series(1),
            Token::Number => theme.series(2),
        };
        job.append(piece, 0.0, TextFormat::simple(font.clone(), colour));
    };
    let length = |text: &str, lines: usize| text.split_inclusive('\n').take(lines).map(str::len).sum();
    let (before, rest) = text.split_at(length(text, coloured.start));
    let (within, after) = rest.split_at(length(rest, coloured.len()));
    add(before, Token::Plain);
    within
        .split_inclusive('\n')
        .flat_map(tokens)
        .filter(|(piece, _)| !piece.is_empty())
        .for_each(|(piece, token)| add(piece, token));
    add(after, Token::Plain);
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_a_line_is_told_apart() {
        let found = tokens("  If[%floor% < 2] AddWall Wall1, %a% + 2.5 # 50%\n");
        let coloured: Vec<_> = found.into_iter().filter(|(_, token)| *token != Token::Plain).collect();
        let (pieces, kinds): (Vec<_>, Vec<_>) = coloured.into_iter().unzip();
        assert_eq!(pieces, ["If[%floor% < 2]", "AddWall", "%a%", "2.5", "# 50%\n"]);
        assert_eq!(kinds, [Token::Condition, Token::Command, Token::Variable, Token::Number, Token::Comment]);
        for line in ["<Floor é", "é[", "%é", "é[é]%"] {
            assert_eq!(tokens(line).into_iter().map(|(piece, _)| piece).collect::<String>(), line);
        }
    }
}
