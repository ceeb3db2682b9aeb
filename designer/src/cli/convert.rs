//! `hoistway convert`

use std::path::PathBuf;

use clap::ValueHint;
use hoistway::measure::counted;
use hoistway::paths::is_native;
use hoistway_formats::export::{self, Format};
use hoistway_sim::units::Seconds;

use super::input::{Input, refuse_to_replace};
use super::output::{self, WrongUsage};
use super::progress;
use super::run::Traffic;

const EXAMPLES: &str = "\
Examples:
  hoistway convert Simple.bld simple.ron
  hoistway convert tower.ron tower.bld
  hoistway convert tower.ron plans.pdf --scale 200
  hoistway convert tower.ron lifts.csv --schedule lifts
  hoistway convert tower.ron tower.glb --animate 60";

#[derive(clap::Args)]
#[command(after_help = format!("Formats:\n{}\n\n{EXAMPLES}", formats()))]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The file to write; its extension chooses the format
    #[arg(value_hint = ValueHint::FilePath)]
    out: PathBuf,
    /// Drawings: give dimensions in feet and inches
    #[arg(long)]
    feet: bool,
    /// Drawings: draw plans at 1 to N [default: the largest usual scale that fits A3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    scale: Option<u32>,
    /// glTF: animate the cars and doors for this much traffic
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..=3600))]
    animate: Option<u32>,
    /// Animation, report and CSV: the traffic [default: that of the building's first criterion]
    #[arg(long, value_name = "PATTERN", ignore_case = true)]
    traffic: Option<Traffic>,
    /// Animation, report and CSV: the seed of the traffic
    #[arg(long, value_name = "N", default_value_t = export::Options::default().seed)]
    seed: u64,
    /// CSV: write a schedule in place of a run's results
    #[arg(long, value_name = "WHICH", ignore_case = true, conflicts_with_all = ["traffic", "seed"])]
    schedule: Option<Schedule>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Schedule {
    Lifts,
    Areas,
}

fn formats() -> String {
    let exports = Format::ALL.iter().map(|format| (format.extension(), format.label()));
    let all = std::iter::once(("ron", "Hoistway building")).chain(exports);
    all.map(|(extension, label)| format!("  .{extension:<6}{label}")).collect::<Vec<_>>().join("\n")
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    let out = &arguments.out;
    if arguments.schedule.is_some() && Format::of(out) != Some(Format::Csv) {
        return Err(WrongUsage(
            "--schedule needs a .csv file; drawings and reports hold both schedules already".into(),
        )
        .into());
    }
    if is_native(out) {
        let building = arguments.input.building()?;
        arguments.input.check_save(&building, out)?;
        hoistway_formats::save(&building, out)?;
        return output::print(format_args!("Wrote {}", out.display()));
    }
    if Format::of(out).is_none() {
        let advice = format!("{} must end in one of these:\n{}", out.display(), formats());
        return Err(WrongUsage(advice).into());
    }
    refuse_to_replace(&arguments.input.file, out)?;

    let mut options = export::Options::default();
    options.feet = arguments.feet;
    options.scale = arguments.scale;
    options.animation = arguments.animate.map(|seconds| Seconds(seconds.into()));
    options.traffic = arguments.traffic.map(Into::into);
    options.seed = arguments.seed;
    options.schedule = arguments.schedule.map(|schedule| match schedule {
        Schedule::Lifts => export::Schedule::Lifts,
        Schedule::Areas => export::Schedule::Areas,
    });
    let building = arguments.input.building()?;
    let exported =
        progress::shown("Exporting", |progress| export::export(&building, out, &options, progress))?;
    for note in &exported.notes {
        output::note(format_args!("{}: {note}", note.severity.label().to_lowercase()));
    }
    let companions = match exported.files.len() {
        0 | 1 => String::new(),
        all => format!(" and {}", counted(all - 1, "other file")),
    };
    output::print(format_args!("Wrote {}{companions}", out.display()))
}
