//! Passenger files: a table with the columns `time_s`, `from` and `to`, floors by number.
//!
//! They are read as spreadsheets save them: with commas, semicolons or tabs, decimal commas, title
//! rows above the headings, blank rows, more columns, and headings in any order or letter case.

use std::fmt::Write;
use std::path::Path;

use hoistway_sim::building::{FloorNumber, Stack};
use hoistway_sim::traffic::{Passenger, limits};
use hoistway_sim::units::Seconds;

use crate::{Diagnostic, text};

const HEADINGS: [&str; 3] = ["time_s", "from", "to"];
/// The rows that are searched for the headings.
const MOST_TITLE_ROWS: usize = 50;
/// The largest file, which leaves room for the most passengers with a few columns more.
const MOST_BYTES: u64 = 32 << 20;

/// Reads a passenger file for a building with these floors.
pub fn read(path: &Path, floors: &Stack) -> Result<Vec<Passenger>, Diagnostic> {
    from_str(&text::read(path, MOST_BYTES)?, floors).map_err(|error| error.in_file(path))
}

/// Reads the text of a passenger file. People come in the order of its rows.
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
    let (mut passengers, mut start, mut marks) = (Vec::new(), 0, Marks::default());
    while rows.read_record(&mut row).map_err(|error| blame(start, 0, Diagnostic::error(error.to_string())))? {
        let end = rows.position().byte() as usize;
        let swallows_lines =
            end == body.len() && row.iter().next_back().is_some_and(|cell| cell.contains('\n'));
        if swallows_lines && body.get(start..).is_some_and(|rest| rest.matches('"').count() % 2 == 1) {
            return Err(blame(start, 0, Diagnostic::error("a quotation mark in this row is never closed")));
        }
        if row.iter().any(|cell| !cell.trim().is_empty()) {
            if passengers.len() == limits::PASSENGERS {
                let message =
                    format!("there are more than {} passengers, which is the limit", limits::PASSENGERS);
                return Err(blame(start, 0, Diagnostic::error(message)));
            }
            passengers
                .push(layout.passenger(&row, floors).map_err(|(cell, error)| blame(start, cell, error))?);
            let time = layout.columns[0];
            marks.note(row[time].trim(), start).map_err(|error| blame(start, time, error))?;
        }
        start = end;
    }
    match marks.doubt(layout.separator) {
        Some((row_start, error)) => Err(blame(row_start, layout.columns[0], error)),
        None => Ok(passengers),
    }
}

/// What the commas and points in a file's times have shown.
#[derive(Default)]
struct Marks {
    /// The first mark, its time, and where its row starts.
    first: Option<(char, String, usize)>,
    /// Whether some time has its mark where no thousands separator could stand.
    is_decimal: bool,
}

impl Marks {
    fn note(&mut self, time: &str, row_start: usize) -> Result<(), Diagnostic> {
        let Some((at, mark)) = time.char_indices().find(|(_, letter)| matches!(letter, ',' | '.')) else {
            return Ok(());
        };
        self.is_decimal |= !(1..=3).contains(&at) || time.len() != at + 4 || time.starts_with('0');
        if self.first.get_or_insert_with(|| (mark, time.to_owned(), row_start)).0 == mark {
            return Ok(());
        }
        let error =
            Diagnostic::error("some times have a point and some a comma, so the decimal mark is unclear");
        Err(error.with_hint("leave out the thousands separators"))
    }

    /// Spreadsheets that write decimal commas put semicolons between cells, and the rest write points.
    fn doubt(self, separator: u8) -> Option<(usize, Diagnostic)> {
        let (mark, time, row_start) = self.first?;
        let error = Diagnostic::error(format!("`{time}` may have a decimal mark or a thousands separator"));
        let error = error.with_hint("leave out the thousands separators, or give another number of decimals");
        (!self.is_decimal && (mark == ',') != (separator == b';')).then_some((row_start, error))
    }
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
    /// An error comes with the cell at fault.
    fn passenger(&self, row: &csv::StringRecord, floors: &Stack) -> Result<Passenger, (usize, Diagnostic)> {
        if row.iter().skip(self.width).any(|cell| !cell.trim().is_empty()) {
            let error =
                Diagnostic::error(format!("this row has {} cells under {} headings", row.len(), self.width));
            let hint = "a decimal comma needs quotes round it, or semicolons between the cells";
            return Err((self.width, if self.separator == b',' { error.with_hint(hint) } else { error }));
        }
        let number = |which: usize| {
            let (cell, heading) = (self.columns[which], HEADINGS[which]);
            number(row.get(cell).unwrap_or_default().trim(), heading).map_err(|error| (cell, error))
        };
        let floor = |which: usize| {
            let value = number(which)?;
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
        let time = number(0)?;
        if !(0.0..=limits::DURATION).contains(&time) {
            let message = format!("`time_s` must be between 0 and {} seconds", limits::DURATION);
            return Err((self.columns[0], Diagnostic::error(message)));
        }
        Ok(Passenger::new(Seconds(time), floor(1)?, floor(2)?))
    }
}

fn number(cell: &str, heading: &str) -> Result<f64, Diagnostic> {
    if cell.is_empty() {
        return Err(Diagnostic::error(format!("`{heading}` is empty")));
    }
    let value = cell.replace(',', ".").replace('\u{2212}', "-").parse::<f64>().ok();
    value.filter(|value| value.is_finite()).ok_or_else(|| {
        let shown: String = cell.chars().take(40).collect();
        let error = Diagnostic::error(format!("`{heading}` must be a number, not `{shown}`"));
        error.with_hint(if cell.matches([',', '.']).count() > 1 {
            "leave out the thousands separators"
        } else if heading == HEADINGS[0] {
            "give seconds from the start"
        } else {
            "give floors by number, with 0 for the ground floor"
        })
    })
}
