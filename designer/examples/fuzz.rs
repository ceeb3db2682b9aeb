//! Feeds a reader mutations of good input until it panics, hangs or takes too much memory.
//!
//! `cargo run --release --example fuzz -- ron|passengers|length SECONDS [SEED]`
//!
//! A building that is accepted is also saved, read back, meshed and checked. The input that caused a
//! failure is left in the temporary folder.

use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use hoistway::measure::Units;
use hoistway_formats::{native, passengers, text};
use hoistway_sim::building::{Floor, FloorNumber, Stack};
use hoistway_sim::geometry::Scene;
use hoistway_sim::units::Metres;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const HANG: Duration = Duration::from_secs(20);
const MOST_KILOBYTES: u64 = 1 << 20;

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "2",
    "0.001",
    "-0.5",
    "1e-300",
    "255",
    "4999",
    "65535",
    "1e9",
    "-1e9",
    "999999999",
    "NaN",
    "inf",
];
const PIECES: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ";",
    ":",
    "\"",
    "'",
    "\\",
    "\n",
    "\r",
    "\t",
    "/*",
    "//",
    "r#\"",
    "-",
    "*",
    "/",
    ".",
    "e",
    " to ",
    "ft",
    "mm",
    "é",
    "′",
    "\u{feff}",
    "\0",
    "None",
    "((((((((((((((((",
];

#[derive(Clone, Copy, ValueEnum)]
enum Reader {
    Ron,
    Passengers,
    Length,
}

#[derive(Parser)]
struct Arguments {
    reader: Reader,
    seconds: u64,
    #[arg(default_value_t = 1)]
    seed: u64,
}

impl Reader {
    fn good_inputs(self) -> &'static [&'static str] {
        match self {
            Self::Ron => &[
                include_str!("../../tests/version-1/every-kind.ron"),
                include_str!("../../tests/version-1/tower.ron"),
            ],
            Self::Passengers => {
                &["time_s,from,to\n0.5,0,3\n12,4,0\n", "Survey\n\n\"To\";From;TIME_S\r\n2;-1;1,5\r\n;;\r\n"]
            }
            Self::Length => &["3.6", "3,6", "12 ft", "11'6\"", "(4 m - 300 mm) / 2", "2 * 5' 3 1/2\""],
        }
    }

    /// Says whether the input was accepted.
    fn read(self, input: &str) -> bool {
        match self {
            Self::Ron => native::from_str(input).is_ok_and(|building| {
                let saved = native::to_string(&building).expect("what was read can be saved");
                assert!(native::from_str(&saved).as_ref() == Ok(&building), "it comes back changed");
                Scene::of(&building).plan(FloorNumber::GROUND);
                hoistway_sim::checks::check(&building);
                true
            }),
            Self::Passengers => {
                let floor = Floor::new(String::new(), Metres(3.0), Metres::ZERO);
                let read = passengers::from_str(input, &Stack::new(FloorNumber(-1), vec![floor; 6]));
                read.inspect(|people| assert!(people.iter().all(|person| person.time.0.is_finite()))).is_ok()
            }
            Self::Length => {
                let lengths = [Units::Metric, Units::Imperial].map(|units| units.parse_length(input));
                assert!(lengths.iter().flatten().all(|length| length.0.is_finite()));
                lengths.iter().any(Option::is_some)
            }
        }
    }
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Pcg64) {
    let at = random.random_range(0..=bytes.len());
    let end = (at + random.random_range(0..40)).min(bytes.len());
    let mut one_of =
        |choices: &[&str]| choices.choose(random).map_or(Vec::new(), |it| it.as_bytes().to_vec());
    let (number, piece) = (one_of(NUMBERS), one_of(PIECES));
    let (replaced, with) = match random.random_range(0..12) {
        0 => (at..end, Vec::new()),
        1 => (at..at, bytes[at..end].repeat(1 << random.random_range(0..8))),
        2 => (at..end.min(at + 1), vec![random.random()]),
        3 | 4 => (at..at, piece),
        // Swapping one number for another keeps the syntax, and so reaches what lies behind the parser.
        _ => {
            let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let length =
                bytes[start..].iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
            (start..start + length, number)
        }
    };
    bytes.splice(replaced, with);
}

/// Known only where the system has `/proc`.
fn peak_kilobytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

fn main() -> anyhow::Result<ExitCode> {
    let Arguments { reader, seconds, seed } = Arguments::parse();
    let (send_input, inputs) = mpsc::channel::<Vec<u8>>();
    let (send_result, results) = mpsc::channel();
    std::thread::spawn(move || {
        inputs.iter().try_for_each(|input| send_result.send(reader.read(&text::decode(&input))))
    });

    let (mut random, start) = (Pcg64::seed_from_u64(seed), Instant::now());
    let (mut tried, mut accepted) = (0_u64, 0_u64);
    while start.elapsed().as_secs() < seconds {
        let mut input =
            reader.good_inputs().choose(&mut random).map_or(Vec::new(), |it| it.as_bytes().to_vec());
        (0..random.random_range(1..4)).for_each(|_| mutate(&mut input, &mut random));
        send_input.send(input.clone())?;
        let sent = Instant::now();
        let failure = loop {
            let result = results.recv_timeout(Duration::from_millis(100));
            let is_slow = sent.elapsed() > Duration::from_millis(50);
            match result {
                _ if is_slow && peak_kilobytes() > Some(MOST_KILOBYTES) => {
                    break Some("took too much memory");
                }
                Ok(was_accepted) => {
                    (tried, accepted) = (tried + 1, accepted + u64::from(was_accepted));
                    break None;
                }
                Err(RecvTimeoutError::Disconnected) => break Some("panicked"),
                Err(RecvTimeoutError::Timeout) if sent.elapsed() > HANG => break Some("hung"),
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        if let Some(failure) = failure {
            let path = std::env::temp_dir().join(format!("hoistway-fuzz-{seed}-{tried}.txt"));
            std::fs::write(&path, input)?;
            eprintln!("It {failure} on {}", path.display());
            return Ok(ExitCode::FAILURE);
        }
    }
    println!("{tried} inputs, {accepted} accepted, no failure");
    Ok(ExitCode::SUCCESS)
}
