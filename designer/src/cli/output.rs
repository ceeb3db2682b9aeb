//! What commands print. Results go to standard output, and all else to standard error.

use std::fmt::{self, Display};
use std::io::{self, Write};

/// An error in the arguments that only shows after they are parsed. The exit status is 2.
#[derive(Debug)]
pub(super) struct WrongUsage(pub String);

impl Display for WrongUsage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for WrongUsage {}

/// Prints a result and a line end. A reader that has stopped, such as `head`, is no error.
pub(super) fn print(text: impl Display) -> anyhow::Result<()> {
    print_exactly(format_args!("{}\n", printable(text).trim_end()))
}

/// Prints text whose last spaces and line end matter, as a diff's do.
pub(super) fn print_exactly(text: impl Display) -> anyhow::Result<()> {
    let lines: Vec<_> = text.to_string().split("\r\n").map(printable).collect();
    match io::stdout().lock().write_all(lines.join("\r\n").as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub(super) fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    print(serde_json::to_string_pretty(value)?)
}

pub(super) fn note(text: impl Display) {
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr().lock(), "{}", printable(text));
}

/// Keeps a name in a file from sending commands to the terminal.
fn printable(text: impl Display) -> String {
    text.to_string().replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}

/// Lines up rows under their headings.
pub(super) fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    const WIDEST: usize = 60;
    let rows: Vec<_> = std::iter::once(headings.map(str::to_owned)).chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST)
    });
    let line = |row: &[String; N]| {
        let cells: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        cells.trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
