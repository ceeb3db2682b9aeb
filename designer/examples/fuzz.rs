//! Feeds a reader mutations of good input until it panics, hangs or takes too much memory.
//!
//! `cargo run --release --example fuzz -- READER SECONDS [--seed N] [--from FILE]...`
//!
//! A building that is accepted is also saved, read back, meshed and checked. The input that caused a
//! failure is left in the temporary folder.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use hoistway::measure::Units;
use hoistway_formats::plans::Plan;
use hoistway_formats::{Progress, export, models, native, open, passengers, text};
use hoistway_sim::building::{Building, Floor, FloorNumber, Stack};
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
    Ifc,
    Dxf,
    Pdf,
    Glb,
    Gltf,
    Obj,
    Mesh,
}

#[derive(Parser)]
struct Arguments {
    reader: Reader,
    seconds: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Good files to start from, besides our own. For gltf and mesh there must be one
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,
}

const BUILDINGS: [&str; 3] = [
    include_str!("../../tests/version-1/every-kind.ron"),
    include_str!("../../tests/version-1/tower.ron"),
    include_str!("../../tests/version-2/every-kind.ron"),
];

impl Reader {
    /// Our own exports are written to `path` on the way.
    fn good_inputs(self, path: &Path) -> anyhow::Result<Vec<Vec<u8>>> {
        let export = |text| {
            export::export(&native::from_str(text)?, path, &Default::default(), &Progress::default())?;
            Ok(std::fs::read(path)?)
        };
        let texts: &[&str] = match self {
            Self::Ron => &BUILDINGS,
            Self::Passengers => {
                &["time_s,from,to\n0.5,0,3\n12,4,0\n", "Survey\n\n\"To\";From;TIME_S\r\n2;-1;1,5\r\n;;\r\n"]
            }
            Self::Length => &["3.6", "3,6", "12 ft", "11'6\"", "(4 m - 300 mm) / 2", "2 * 5' 3 1/2\""],
            Self::Obj => &[
                "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 1 1 0\nv 0 2 0\nvt 0 1\nvn 0 0 1\ns 1\nf 1/1/1 2/1/1 3/1/1\nf -5 2 3 4 5\n",
            ],
            Self::Ifc | Self::Dxf | Self::Pdf | Self::Glb => {
                return BUILDINGS.into_iter().map(export).collect();
            }
            Self::Gltf | Self::Mesh => &[],
        };
        Ok(texts.iter().map(|text| text.as_bytes().to_vec()).collect())
    }

    /// Says whether the input was accepted. The readers of files are given it at `path`.
    fn read(self, bytes: &[u8], path: &Path) -> bool {
        let file =
            || std::fs::write(path, bytes).map(|()| path).expect("the temporary folder can be written to");
        match self {
            Self::Ron => native::from_str(&text::decode(bytes)).inspect(use_building).is_ok(),
            Self::Passengers => {
                let floor = Floor::new(String::new(), Metres(3.0), Metres::ZERO);
                let read =
                    passengers::from_str(&text::decode(bytes), &Stack::new(FloorNumber(-1), vec![floor; 6]));
                read.inspect(|people| assert!(people.iter().all(|person| person.time.0.is_finite()))).is_ok()
            }
            Self::Length => {
                let lengths =
                    [Units::Metric, Units::Imperial].map(|units| units.parse_length(&text::decode(bytes)));
                assert!(lengths.iter().flatten().all(|length| length.0.is_finite()));
                lengths.iter().any(Option::is_some)
            }
            Self::Ifc => open(file(), &Default::default(), &Progress::default())
                .inspect(|opened| use_building(&opened.building))
                .is_ok(),
            Self::Dxf | Self::Pdf => {
                let plan = Plan::read(file(), 1, &Progress::default());
                plan.inspect(|plan| assert!(plan.layers.iter().all(|layer| layer.length().is_finite())))
                    .is_ok()
            }
            Self::Glb | Self::Gltf | Self::Obj | Self::Mesh => {
                models::load(file(), 64).inspect(|model| _ = (model.bounds(), model.pose(0.5))).is_ok()
            }
        }
    }
}

fn use_building(building: &Building) {
    let saved = native::to_string(building).expect("what was read can be saved");
    assert!(native::from_str(&saved).as_ref() == Ok(building), "it comes back changed");
    Scene::of(building).plan(FloorNumber::GROUND);
    hoistway_sim::checks::check(building);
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
        // Binary formats state lengths, which only a change of the same length leaves true.
        5 => (at..end.min(at + 4), [[0, 0xff, 0x7f][at % 3]; 4][..(end - at).min(4)].to_vec()),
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
    let Arguments { reader, seconds, seed, from } = Arguments::parse();
    let extension = reader.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default();
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("input").with_extension(&extension);
    let mut good_inputs = reader.good_inputs(&path)?;
    good_inputs.extend(from.iter().map(std::fs::read).collect::<Result<Vec<_>, _>>()?);
    anyhow::ensure!(!good_inputs.is_empty(), "name a good file with --from");

    let (send_input, inputs) = mpsc::channel::<Vec<u8>>();
    let (send_result, results) = mpsc::channel();
    std::thread::spawn(move || {
        inputs.iter().try_for_each(|input| send_result.send(reader.read(&input, &path)))
    });

    let (mut random, start) = (Pcg64::seed_from_u64(seed), Instant::now());
    let (mut tried, mut accepted) = (0_u64, 0_u64);
    while start.elapsed().as_secs() < seconds {
        let mut input = good_inputs.choose(&mut random).cloned().unwrap_or_default();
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
            let path = std::env::temp_dir().join(format!("hoistway-fuzz-{seed}-{tried}.{extension}"));
            std::fs::write(&path, input)?;
            eprintln!("It {failure} on {}", path.display());
            return Ok(ExitCode::FAILURE);
        }
    }
    println!("{tried} inputs, {accepted} accepted, no failure");
    Ok(ExitCode::SUCCESS)
}
