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

/// Reads a passenger file for a building with these floors.
pub fn read(path: &Path, floors: &Stack) -> Result<Vec<Passenger>, Diagnostic> {
    from_str(&text::read(path)?, floors).map_err(|error| error.in_file(path))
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
    let lines =
        || (1_u32..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !is_blank(line));
    let (heading_line, layout) = find_headings(lines())?;
    let mut passengers = Vec::new();
    let mut rows = lines().skip_while(|(number, _)| *number <= heading_line);
    let mut cells = Cells::new(layout.separator);
    while let Some((number, line)) = rows.next() {
        if passengers.len() == limits::PASSENGERS {
            let message =
                format!("there are more than {} passengers, which is the limit", limits::PASSENGERS);
            return Err(Diagnostic::error(message).at(number, 1));
        }
        let row = cells.split(line, &mut rows);
        if row.iter().any(|cell| !cell.is_empty()) {
            passengers.push(layout.passenger(row, floors).map_err(|(cell, error)| {
                let before = line.split(char::from(layout.separator)).take(cell);
                error.at(number, before.map(|cell| cell.chars().count() as u32 + 1).sum::<u32>() + 1)
            })?);
        }
    }
    Ok(passengers)
}

/// Writes people so that they read back exactly.
pub fn to_string(passengers: &[Passenger]) -> String {
    passengers.iter().fold(HEADINGS.join(",") + "\n", |mut text, passenger| {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{},{},{}", passenger.time.0, passenger.from, passenger.to);
        text
    })
}

fn is_blank(line: &str) -> bool {
    line.chars().all(|letter| letter.is_whitespace() || matches!(letter, ',' | ';'))
}

/// Splits rows into trimmed cells, a line at a time so that errors can name the line.
struct Cells {
    reader: csv::Reader<std::io::Cursor<Vec<u8>>>,
    row: csv::StringRecord,
}

impl Cells {
    fn new(separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
        Self { reader: builder.from_reader(std::io::Cursor::default()), row: csv::StringRecord::new() }
    }

    /// A quoted cell may run on into the following lines.
    fn split<'a>(
        &mut self,
        line: &str,
        following: &mut impl Iterator<Item = (u32, &'a str)>,
    ) -> &csv::StringRecord {
        let quotes = |line: &str| line.bytes().filter(|&byte| byte == b'"').count();
        let (mut bytes, mut open) = (line.as_bytes().to_vec(), quotes(line) % 2 == 1);
        while open && let Some((_, line)) = following.next() {
            bytes.extend(line.bytes());
            open = quotes(line).is_multiple_of(2);
        }
        *self.reader.get_mut() = std::io::Cursor::new(bytes);
        let rewound = self.reader.seek_raw(std::io::SeekFrom::Start(0), csv::Position::new());
        if rewound.and_then(|()| self.reader.read_record(&mut self.row)).is_err() {
            self.row.clear();
        }
        &self.row
    }
}

struct Layout {
    separator: u8,
    /// The cell under each of [`HEADINGS`].
    columns: [usize; 3],
    width: usize,
}

fn find_headings<'a>(lines: impl Iterator<Item = (u32, &'a str)>) -> Result<(u32, Layout), Diagnostic> {
    let mut nearest = (0, Diagnostic::error("there is no row of headings").at(1, 1));
    for (number, line) in lines.take(MOST_TITLE_ROWS) {
        for separator in *b",;\t" {
            let mut cells = Cells::new(separator);
            let row = cells.split(line, &mut std::iter::empty());
            let under = |heading: &'static str| {
                (0..row.len()).filter(move |&cell| row[cell].eq_ignore_ascii_case(heading))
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
    Err(nearest.1.with_hint("a passenger file has the columns time_s, from and to"))
}

impl Layout {
    /// An error comes with the cell at fault.
    fn passenger(&self, row: &csv::StringRecord, floors: &Stack) -> Result<Passenger, (usize, Diagnostic)> {
        if row.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            let error =
                Diagnostic::error(format!("this row has {} cells under {} headings", row.len(), self.width));
            let hint = "a decimal comma needs quotes round it, or semicolons between the cells";
            return Err((self.width, if self.separator == b',' { error.with_hint(hint) } else { error }));
        }
        let number = |which: usize| {
            let (cell, heading) = (self.columns[which], HEADINGS[which]);
            number(row.get(cell).unwrap_or_default(), heading).map_err(|error| (cell, error))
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
        match () {
            () if cell.matches([',', '.']).count() > 1 => {
                error.with_hint("leave out the thousands separators")
            }
            () if heading == HEADINGS[0] => error.with_hint("give seconds from the start"),
            () => error.with_hint("give floors by number, with 0 for the ground floor"),
        }
    })
}
