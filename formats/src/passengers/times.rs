//! The time column: seconds, or clock times. Some spellings can only be judged by the whole column.

use hoistway_sim::traffic::{Passenger, limits};

use super::number;
use crate::Diagnostic;
use crate::text::shortened;

const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;

/// Reads the times in order, and remembers what their spellings have shown. Rows are known by the
/// byte that they start at.
#[derive(Default)]
pub(super) struct TimeColumn {
    has_clock_times: Option<bool>,
    date: Option<String>,
    /// The first comma or point in a number of seconds, with that cell and its row.
    first_mark: Option<(char, String, usize)>,
    /// Whether some number has its mark where no thousands separator could stand.
    has_decimals: bool,
}

impl TimeColumn {
    /// In seconds. A clock time counts from midnight.
    pub fn read(&mut self, cell: &str, row: usize) -> Result<f64, Diagnostic> {
        let is_clock = cell.contains(':');
        let is_first = self.has_clock_times.is_none();
        let seconds = if is_clock { self.clock_time(cell, is_first)? } else { number(cell, "time_s")? };
        if *self.has_clock_times.get_or_insert(is_clock) != is_clock {
            return Err(Diagnostic::error("some times are seconds and some are clock times")
                .with_hint("write them all one way"));
        }
        if !(0.0..=limits::DURATION).contains(&seconds) {
            return Err(Diagnostic::error(format!(
                "`time_s` must be between 0 and {} seconds",
                limits::DURATION
            )));
        }
        if !is_clock {
            self.note_mark(cell, row)?;
        }
        Ok(seconds)
    }

    /// Reads `8:05`, `08:05:30.5`, `8:05:30 PM`, or any of them after a date.
    fn clock_time(&mut self, cell: &str, is_first: bool) -> Result<f64, Diagnostic> {
        let shown = shortened(cell);
        let before_colon = cell.split(':').next().unwrap_or_default();
        let (date, time) = cell.split_at(before_colon.trim_end_matches(|it: char| it.is_ascii_digit()).len());
        if self.date.get_or_insert_with(|| date.to_owned()) != date {
            return Err(Diagnostic::error(format!("`{shown}` is on another day than the rows above it"))
                .with_hint("keep to one day, or give seconds from the start"));
        }
        let is_date = date.is_empty()
            || date.trim_end_matches('T').matches(|it: char| it.is_ascii_digit()).count() >= 3;
        let Some((seconds, is_plain_pair)) = seconds_from_midnight(time).filter(|_| is_date) else {
            return Err(Diagnostic::error(format!("`{shown}` is not a clock time"))
                .with_hint("write hours, minutes and seconds, as in 08:05:30"));
        };
        // A stopwatch starts like this, and a survey seldom does.
        if is_first && is_plain_pair && date.is_empty() && seconds < HOUR {
            return Err(Diagnostic::error(format!(
                "`{shown}` may be hours and minutes, or minutes and seconds"
            ))
            .with_hint("write all three, as in 00:05:30"));
        }
        Ok(seconds)
    }

    fn note_mark(&mut self, cell: &str, row: usize) -> Result<(), Diagnostic> {
        let Some((at, mark)) = cell.char_indices().find(|(_, letter)| matches!(letter, ',' | '.')) else {
            return Ok(());
        };
        self.has_decimals |= !(1..=3).contains(&at) || cell.len() != at + 4 || cell.starts_with('0');
        if self.first_mark.get_or_insert_with(|| (mark, cell.to_owned(), row)).0 == mark {
            return Ok(());
        }
        let error =
            Diagnostic::error("some times have a point and some a comma, so the decimal mark is unclear");
        Err(error.with_hint("leave out the thousands separators"))
    }

    /// Makes the checks and corrections that need every row. An error comes with the row at fault.
    pub fn finish(self, people: &mut [Passenger], separator: u8) -> Result<(), (usize, Diagnostic)> {
        if self.has_clock_times == Some(true) {
            carry_past_midnight(people);
        }
        // Spreadsheets that write decimal commas put semicolons between cells, and the rest write points.
        match self.first_mark {
            Some((mark, cell, row)) if !self.has_decimals && (mark == ',') != (separator == b';') => {
                let error =
                    Diagnostic::error(format!("`{cell}` may have a decimal mark or a thousands separator"));
                Err((
                    row,
                    error.with_hint("leave out the thousands separators, or give another number of decimals"),
                ))
            }
            _ => Ok(()),
        }
    }
}

/// Also says whether it was just two numbers, with nothing to show that the first counts hours.
fn seconds_from_midnight(time: &str) -> Option<(f64, bool)> {
    let time = time.to_lowercase();
    let digits = time.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let suffix: String =
        time[digits.len()..].chars().filter(|it| *it != '.' && !it.is_whitespace()).collect();
    let whole = |part: &str| part.parse::<u8>().ok().map(f64::from);
    let parts: Vec<_> = digits.split(':').collect();
    let (hours, minutes, seconds) = match parts[..] {
        [hours, minutes] => (whole(hours)?, whole(minutes)?, 0.0),
        [hours, minutes, seconds] => {
            (whole(hours)?, whole(minutes)?, seconds.replace(',', ".").parse().ok()?)
        }
        _ => return None,
    };
    let hours = match suffix.as_str() {
        "" | "z" if hours <= 24.0 || parts.len() == 3 => hours,
        "am" if (1.0..=12.0).contains(&hours) => hours % 12.0,
        "pm" if (1.0..=12.0).contains(&hours) => hours % 12.0 + 12.0,
        _ => return None,
    };
    (minutes < 60.0 && (0.0..60.0).contains(&seconds))
        .then_some((hours * HOUR + minutes * 60.0 + seconds, parts.len() == 2 && suffix.is_empty()))
}

/// Rows that are in order but for one step back from the evening to the morning run into the next day.
fn carry_past_midnight(people: &mut [Passenger]) {
    let steps_back: Vec<_> =
        (1..people.len()).filter(|&row| people[row].time < people[row - 1].time).collect();
    let [turn] = steps_back[..] else { return };
    let (start, end) = (people[0].time.0, people[people.len() - 1].time.0);
    if people[turn - 1].time.0 - people[turn].time.0 > 18.0 * HOUR && end < start {
        people[turn..].iter_mut().for_each(|person| person.time.0 += DAY);
    }
}
