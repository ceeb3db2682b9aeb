//! A schedule on sheets of A3.

use glam::DVec2;

use super::paper::{Caption, Paper};
use super::sheet::{Anchor, FAINT, GREY, INK, Pen, Sheet, Text};
use crate::export::schedules::{Column, Table};

const LETTERS: f64 = 3.2;
const LINE: f64 = 4.4;
/// Above and below the text of a row, together.
const ROW_PADDING: f64 = 2.8;
const COLUMN_GAP: f64 = 5.0;
const PADDING: f64 = 8.0;
/// A longer cell is wrapped.
const WIDEST_COLUMN: f64 = 52.0;
const MOST_LINES: usize = 12;

fn width_of(words: &str) -> f64 {
    Text::new(words, DVec2::ZERO, LETTERS, Anchor::Start).width()
}

fn wrap(text: &str, room: f64) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        let is_last = lines.len() == MOST_LINES;
        match lines.last_mut() {
            Some(line) if is_last || width_of(&format!("{line} {word}")) <= room => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The columns' widths, which fill the sheet. Columns of words give way where there is too little room.
fn widths(table: &Table, room: f64) -> Vec<f64> {
    let natural = |(index, column): (usize, &Column)| {
        let cells = table.rows.iter().chain(&table.total).map(|row| width_of(&row[index]));
        cells.fold(width_of(column.heading()), f64::max).min(WIDEST_COLUMN) + COLUMN_GAP + 0.1
    };
    let natural: Vec<_> = table.columns.iter().enumerate().map(natural).collect();
    let is_words = |index: usize| matches!(table.columns[index], Column::Words(_));
    let spare = room - natural.iter().sum::<f64>();
    let of_words: f64 = (0..natural.len()).filter(|&index| is_words(index)).map(|index| natural[index]).sum();
    let fitted = |(index, width): (usize, &f64)| match spare >= 0.0 {
        true => width + spare / natural.len() as f64,
        false if is_words(index) => (width + spare * width / of_words).max(2.0 * COLUMN_GAP),
        false => *width,
    };
    natural.iter().enumerate().map(fitted).collect()
}

/// As many sheets as the rows need, each with the headings. No row is split.
pub(super) fn sheets(table: &Table) -> Vec<(Sheet, Caption)> {
    let paper = Paper::A3;
    let (corner, room) = (Paper::CORNER + PADDING, paper.room() - 2.0 * PADDING);
    let widths = widths(table, room.x);
    let cells = |row: &[String]| -> Vec<Vec<String>> {
        row.iter().zip(&widths).map(|(cell, width)| wrap(cell, width - COLUMN_GAP)).collect()
    };
    let height =
        |row: &[Vec<String>]| row.iter().map(Vec::len).fold(1, usize::max) as f64 * LINE + ROW_PADDING;
    let draw = |sheet: &mut Sheet, top: f64, row: &[Vec<String>], colour, rule: Pen| {
        let mut left = corner.x;
        for ((lines, width), column) in row.iter().zip(&widths).zip(&table.columns) {
            let (x, anchor) = match column {
                Column::Words(_) => (left + COLUMN_GAP / 2.0, Anchor::Start),
                Column::Figures(_) => (left + width - COLUMN_GAP / 2.0, Anchor::End),
            };
            for (index, line) in lines.iter().enumerate() {
                let y = top + ROW_PADDING / 2.0 + (index as f64 + 0.5) * LINE;
                sheet.text(Text::new(line, (x, y), LETTERS, anchor).coloured(colour).within(width - 1.0));
            }
            left += width;
        }
        let bottom = top + height(row);
        sheet.line((corner.x, bottom), (corner.x + room.x, bottom), rule);
        bottom
    };
    let headings = cells(&table.columns.iter().map(|column| column.heading().to_owned()).collect::<Vec<_>>());
    let (heavy, foot) = (Pen::line(INK, 0.35), corner.y + room.y);
    let (mut sheets, mut top) = (Vec::<Sheet>::new(), f64::INFINITY);
    for (index, row) in table.rows.iter().chain(&table.total).enumerate() {
        let row = cells(row);
        if top + height(&row) > foot - LINE {
            let mut sheet = Sheet::new(table.title, paper.size);
            sheet.text(
                Text::new(&table.note, (corner.x, foot + 2.0), 2.6, Anchor::Start)
                    .coloured(GREY)
                    .within(room.x),
            );
            top = draw(&mut sheet, corner.y, &headings, GREY, heavy);
            sheets.push(sheet);
        }
        let rule = if index + 1 >= table.rows.len() { heavy } else { Pen::line(FAINT, 0.15) };
        top = sheets.last_mut().map_or(top, |sheet| draw(sheet, top, &row, INK, rule));
    }
    let count = sheets.len();
    let caption = |index: usize| Caption {
        subtitle: if count > 1 { format!("Part {} of {count}", index + 1) } else { String::new() },
        scale: "–".into(),
    };
    sheets.into_iter().enumerate().map(|(index, sheet)| (sheet, caption(index))).collect()
}
