//! Passenger files: a table with the columns `time_s`, `from` and `to`, floors by number.
//!
//! They are read as spreadsheets save them: with commas, semicolons or tabs, decimal commas, title
//! rows above the headings, blank rows, more columns, and headings in any order or letter case.
//! Times are seconds or clock times.

mod times;

use std::fmt::Write;
use std::path::Path;

use hoistway_sim::building::{FloorNumber, Stack};
use hoistway_sim::traffic::{Passenger, limits};
use hoistway_sim::units::{Seconds, tidy};

use self::times::TimeColumn;
use crate::{Diagnostic, Severity, text};

const HEADINGS: [&str; 3] = ["time_s", "from", "to"];
/// The rows that are searched for the headings.
const MOST_TITLE_ROWS: usize = 50;
/// The largest file, which leaves room for the most passengers with a few columns more.
const MOST_BYTES: u64 = 32 << 20;

/// Reads a passenger file for a building with these floors.
pub fn read(path: &Path, floors: &Stack) -> Result<Vec<Passenger>, Diagnostic> {
    from_str(&text::read(path, MOST_BYTES)?, floors).map_err(|error| error.in_file(path))
}

/// Reads the text of a passenger file. People come in the order of its rows, and clock times become
/// seconds from midnight; see [`start_at_zero`].
///
/// ```
/// use hoistway_sim::building::{FloorNumber, Use};
/// use hoistway_sim::template::Tower;
///
/// let building = Tower::new(Use::Office, 5, 1).build()?;
/// let people = hoistway_formats::passengers::from_str("From;To;Time_s\n0;4;1,5", &building.floors)?;
/// assert_eq!((people[0].time.0, people[0].to), (1.5, FloorNumber(4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn from_str(text: &str, floors: &Stack) -> Result<Vec<Passenger>, Diagnostic> {
    let text = text.trim_start_matches('\u{feff}');
    let (heading_line, layout) = find_headings(text)?;
    let body = text.splitn(heading_line as usize + 1, '\n').nth(heading_line as usize).unwrap_or_default();
    // The reader counts the blank lines before a row as part of it.
    let blame = |row_start: usize, cell: usize, error: Diagnostic| {
        let rest = body.get(row_start..).unwrap_or_default().trim_start_matches(['\r', '\n']);
        let line = heading_line + 1 + body[..body.len() - rest.len()].matches('\n').count() as u32;
        let row = rest.lines().next().unwrap_or_default();
        let before: usize =
            row.split(char::from(layout.separator)).take(cell).map(|cell| cell.chars().count() + 1).sum();
        error.at(line, before.min(row.chars().count()) as u32 + 1)
    };

    let (mut rows, mut row) = (reader(body, layout.separator), csv::StringRecord::new());
    let (mut passengers, mut start, mut times) = (Vec::new(), 0, TimeColumn::default());
    while rows.read_record(&mut row).map_err(|error| blame(start, 0, Diagnostic::error(error.to_string())))? {
        let end = rows.position().byte() as usize;
        let swallows_lines =
            end == body.len() && row.iter().next_back().is_some_and(|cell| cell.contains('\n'));
        if swallows_lines && body.get(start..).is_some_and(|rest| rest.matches('"').count() % 2 == 1) {
            return Err(blame(start, 0, Diagnostic::error("a quotation mark in this row is never closed")));
        }
        if let Some(lines) = layout.swallowed_rows(body.get(start..end).unwrap_or_default()) {
            let error =
                Diagnostic::error(format!("a quotation mark in this row makes one cell of {lines} rows"));
            return Err(blame(start, 0, error.with_hint("close it in the same row, or remove it")));
        }
        if row.iter().any(|cell| !cell.trim().is_empty()) {
            if passengers.len() == limits::PASSENGERS {
                let message =
                    format!("there are more than {} passengers, which is the limit", limits::PASSENGERS);
                return Err(blame(start, 0, Diagnostic::error(message)));
            }
            let passenger = layout.passenger(&row, floors, |time| times.read(time, start));
            passengers.push(passenger.map_err(|(cell, error)| blame(start, cell, error))?);
        }
        start = end;
    }
    times
        .finish(&mut passengers, layout.separator)
        .map_err(|(row, error)| blame(row, layout.columns[0], error))?;
    Ok(passengers)
}

/// Counts times from the first arrival, if that is five minutes or more after 0, as when they count from
/// midnight. A run would otherwise take the empty hours for part of the traffic.
///
/// Returns a note for the user, if it changed them.
pub fn start_at_zero(passengers: &mut [Passenger]) -> Option<Diagnostic> {
    let first =
        passengers.iter().map(|person| person.time.0).reduce(f64::min).filter(|first| *first >= 300.0)?;
    passengers.iter_mut().for_each(|person| person.time.0 = tidy(person.time.0 - first));
    let [hours, minutes, seconds] =
        [first / 3600.0, first / 60.0 % 60.0, first % 60.0].map(|part| part as u32);
    let message =
        format!("times are counted from the first arrival, at {hours:02}:{minutes:02}:{seconds:02}");
    Some(Diagnostic::new(Severity::Note, message))
}

/// Writes people so that they read back exactly.
pub fn to_string(passengers: &[Passenger]) -> String {
    passengers.iter().fold(HEADINGS.join(",") + "\n", |mut text, passenger| {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{},{},{}", passenger.time.0, passenger.from, passenger.to);
        text
    })
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

struct Layout {
    separator: u8,
    /// The cell under each of [`HEADINGS`].
    columns: [usize; 3],
    width: usize,
}

fn find_headings(text: &str) -> Result<(u32, Layout), Diagnostic> {
    let mut nearest = (0, Diagnostic::error("there is no row of headings").at(1, 1));
    for (number, line) in (1..).zip(text.lines()).take(MOST_TITLE_ROWS) {
        for separator in *b",;\t" {
            let row = &reader(line, separator).into_records().find_map(Result::ok).unwrap_or_default();
            let under = |heading: &'static str| {
                (0..row.len()).filter(move |&cell| row[cell].trim().eq_ignore_ascii_case(heading))
            };
            let columns = HEADINGS.map(|heading| under(heading).next());
            if let [Some(time), Some(from), Some(to)] = columns {
                return match HEADINGS.into_iter().find(|heading| under(heading).count() > 1) {
                    Some(twice) => {
                        Err(Diagnostic::error(format!("two columns are headed `{twice}`")).at(number, 1))
                    }
                    None => Ok((number, Layout { separator, columns: [time, from, to], width: row.len() })),
                };
            }
            let found = columns.iter().flatten().count();
            if let Some((missing, _)) =
                HEADINGS.iter().zip(columns).find(|(_, cell)| cell.is_none() && found > nearest.0)
            {
                nearest =
                    (found, Diagnostic::error(format!("no column is headed `{missing}`")).at(number, 1));
            }
        }
    }
    Err(nearest.1.with_hint(match text.contains('\0') {
        true => "this is not plain text: save it as CSV, in UTF-8",
        false => "a passenger file has the columns time_s, from and to",
    }))
}

impl Layout {
    /// A quoted note may run over several lines, but if two of them read as rows its quotes are strays.
    fn swallowed_rows(&self, record: &str) -> Option<usize> {
        let is_row = |line: &&str| {
            let cells: Vec<_> =
                line.split(char::from(self.separator)).map(|cell| cell.trim_matches(['"', ' '])).collect();
            self.columns.iter().all(|&column| {
                cells.get(column).is_some_and(|cell| cell.contains(|it: char| it.is_ascii_digit()))
            })
        };
        record.trim().contains('\n').then(|| record.lines().filter(is_row).count()).filter(|&rows| rows > 1)
    }

    /// An error comes with the cell at fault.
    fn passenger(
        &self,
        row: &csv::StringRecord,
        floors: &Stack,
        read_time: impl FnOnce(&str) -> Result<f64, Diagnostic>,
    ) -> Result<Passenger, (usize, Diagnostic)> {
        if row.iter().skip(self.width).any(|cell| !cell.trim().is_empty()) {
            let error =
                Diagnostic::error(format!("this row has {} cells under {} headings", row.len(), self.width));
            let hint = "a decimal comma needs quotes round it, or semicolons between the cells";
            return Err((self.width, if self.separator == b',' { error.with_hint(hint) } else { error }));
        }
        let cell = |which: usize| row.get(self.columns[which]).unwrap_or_default().trim();
        let floor = |which: usize| {
            let value = number(cell(which), HEADINGS[which]).map_err(|error| (self.columns[which], error))?;
            let floor = FloorNumber(value as i32);
            if value.fract() == 0.0 && floors.contains(floor) {
                return Ok(floor);
            }
            let hint = format!("floors are numbered from {} to {}", floors.lowest(), floors.highest());
            Err((
                self.columns[which],
                Diagnostic::error(format!("there is no floor {value}")).with_hint(hint),
            ))
        };
        let time = read_time(cell(0)).map_err(|error| (self.columns[0], error))?;
        Ok(Passenger::new(Seconds(time), floor(1)?, floor(2)?))
    }
}

fn number(cell: &str, heading: &str) -> Result<f64, Diagnostic> {
    if cell.is_empty() {
        return Err(Diagnostic::error(format!("`{heading}` is empty")));
    }
    let value = cell.replace(',', ".").replace('\u{2212}', "-").parse::<f64>().ok();
    value.filter(|value| value.is_finite()).ok_or_else(|| {
        let shown = text::shortened(cell);
        let error = Diagnostic::error(format!("`{heading}` must be a number, not `{shown}`"));
        error.with_hint(if cell.matches([',', '.']).count() > 1 {
            "leave out the thousands separators"
        } else if heading == HEADINGS[0] {
            "give seconds from the start, or a clock time such as 08:05:30"
        } else {
            "give floors by number, with 0 for the ground floor"
        })
    })
}
