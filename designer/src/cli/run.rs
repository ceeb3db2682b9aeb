//! `hoistway run`

mod outside_dispatcher;
mod summary;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::{ValueEnum, ValueHint};
use hoistway_formats::{export, files, passengers};
use hoistway_sim::analysis::design_traffic;
use hoistway_sim::building::{Building, Control, Pattern};
use hoistway_sim::dispatch::built_in;
use hoistway_sim::people::Site;
use hoistway_sim::traffic::{Scenario, Simulation, TrafficError, limits, replicate};
use hoistway_sim::units::Seconds;

use super::input::{Input, refuse_to_replace};
use super::output::{self, WrongUsage};
use super::progress;
use outside_dispatcher::{CommandLine, OutsideDispatcher};

const EXAMPLES: &str = "\
Arrivals stop after --minutes, and the run goes on until everyone is there.

Examples:
  hoistway run tower.ron
  hoistway run tower.ron --traffic lunch --demand 13 --dispatcher destination --runs 10
  hoistway run tower.ron --passengers survey.csv --no-walking --json
  hoistway run tower.ron --traffic day --report day.html";

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Traffic {
    UpPeak,
    Morning,
    Lunch,
    DownPeak,
    TwoWay,
    Day,
}

impl From<Traffic> for Pattern {
    fn from(traffic: Traffic) -> Self {
        match traffic {
            Traffic::UpPeak => Self::UpPeak,
            Traffic::Morning => Self::Morning,
            Traffic::Lunch => Self::Lunch,
            Traffic::DownPeak => Self::DownPeak,
            Traffic::TwoWay => Self::TwoWay,
            Traffic::Day => Self::Day,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Dispatcher {
    FirstAvailable,
    Collective,
    Eta,
    Destination,
}

impl From<Dispatcher> for Control {
    fn from(dispatcher: Dispatcher) -> Self {
        match dispatcher {
            Dispatcher::FirstAvailable => Self::FirstAvailable,
            Dispatcher::Collective => Self::Collective,
            Dispatcher::Eta => Self::Eta,
            Dispatcher::Destination => Self::Destination,
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Where people are going [default: that of the building's first criterion]
    #[arg(long, value_name = "PATTERN", ignore_case = true, help_heading = "Traffic")]
    traffic: Option<Traffic>,
    /// The share of the population that sets out in five minutes [default: the criterion's, or 12]
    #[arg(long, value_name = "PERCENT", value_parser = not_negative, help_heading = "Traffic")]
    demand: Option<f64>,
    /// How long people keep arriving [default: 30, 720 for a day, or the whole passenger file]
    #[arg(long, value_parser = not_negative, help_heading = "Traffic")]
    minutes: Option<f64>,
    /// Your own people, with the columns time_s (seconds or a clock time), from and to
    #[arg(long, value_name = "FILE.csv", value_hint = ValueHint::FilePath, help_heading = "Traffic")]
    #[arg(conflicts_with_all = ["traffic", "demand"])]
    passengers: Option<PathBuf>,
    /// The same seed gives the same run
    #[arg(long, default_value_t = 1, help_heading = "Traffic")]
    seed: u64,
    /// How many runs, on seeds counting up; more than one gives confidence intervals
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Traffic")]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=limits::RUNS as u64))]
    runs: usize,
    /// Start everyone at a landing, and have them all ride
    #[arg(long, help_heading = "Traffic")]
    no_walking: bool,
    /// The share of people who take the stairs for one floor up or two down [default: 100, or 10 in an IFC model]
    #[arg(long, value_name = "PERCENT", value_parser = super::verdict::share, help_heading = "Traffic")]
    #[arg(conflicts_with = "no_walking")]
    stairs: Option<f64>,
    /// The dispatcher for every group [default: each group's own]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    dispatcher: Option<Dispatcher>,
    /// A program that chooses the cars, asked in JSON lines; with it, --dispatcher says how calls are made
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::CommandString)]
    dispatcher_command: Option<CommandLine>,
    /// How long that program may take over one answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = timeout)]
    #[arg(requires = "dispatcher_command")]
    dispatcher_timeout: Duration,
    /// Print one JSON value
    #[arg(long, help_heading = "Results")]
    json: bool,
    /// Write all that happens in the first run, one JSON value to a line
    #[arg(long, value_name = "FILE.jsonl", value_hint = ValueHint::FilePath, help_heading = "Results")]
    events: Option<PathBuf>,
    /// Write a report to read in a browser
    #[arg(long, value_name = "FILE.html", value_hint = ValueHint::FilePath, help_heading = "Results")]
    report: Option<PathBuf>,
    /// Write the first run's figures for each passenger, and beside them those for each car
    #[arg(long, value_name = "FILE.csv", value_hint = ValueHint::FilePath, help_heading = "Results")]
    results: Option<PathBuf>,
}

fn not_negative(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("it must be a number, zero or more")
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("it must be a number above zero")
}

impl Arguments {
    fn scenario(&self, building: &Building) -> anyhow::Result<Scenario> {
        let mut scenario = design_traffic(building, self.traffic.map(Pattern::from));
        scenario.demand = self.demand.unwrap_or(scenario.demand);
        let duration = self.minutes.map(|minutes| Seconds(minutes * 60.0));
        scenario.duration = duration.unwrap_or(scenario.duration);
        (scenario.seed, scenario.walking) = (self.seed, !self.no_walking);
        scenario.stair_share = self.stairs.unwrap_or(scenario.stair_share);
        scenario.dispatcher = self.dispatcher.map(|dispatcher| built_in(dispatcher.into()));
        scenario.site = scenario.walking.then(|| Arc::new(Site::new(building)));
        if let Some(path) = &self.passengers {
            let mut people = passengers::read(path, &building.floors)?;
            passengers::start_at_zero(&mut people)
                .into_iter()
                .for_each(|note| output::note(format_args!("note: {}", note.in_file(path))));
            people.retain(|person| duration.is_none_or(|duration| person.time <= duration));
            scenario.passengers = Some(people.into());
        }
        Ok(scenario)
    }

    /// A slip of the shell's completion must not cost the user their building or their survey.
    fn check_outputs(&self, building: &Building) -> anyhow::Result<()> {
        let cars = self.results.as_deref().map(export::cars_file);
        let outputs =
            [(&self.events, "jsonl"), (&self.report, "html"), (&self.results, "csv"), (&cars, "csv")];
        let outputs: Vec<_> =
            outputs.iter().filter_map(|(path, kind)| Some((path.as_ref()?, kind))).collect();
        for (index, &(path, extension)) in outputs.iter().enumerate() {
            self.passengers.iter().try_for_each(|survey| refuse_to_replace(survey, path))?;
            self.input.check_output(building, path, extension)?;
            // A pipe loses nothing by being written to twice.
            let is_pipe = path.exists() && !path.is_file();
            if !is_pipe && outputs[..index].iter().any(|(earlier, _)| files::is_same_file(earlier, path)) {
                return Err(WrongUsage(format!("two results would be written to {}", path.display())).into());
            }
        }
        Ok(())
    }

    fn blame(&self, error: TrafficError) -> anyhow::Error {
        match error {
            TrafficError::Time | TrafficError::TooManyPassengers(_)
                if self.demand.or(self.minutes).is_some() =>
            {
                WrongUsage(error.to_string()).into()
            }
            _ => anyhow::Error::new(error).context(self.input.file.display().to_string()),
        }
    }
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    let building = arguments.input.building()?;
    arguments.check_outputs(&building)?;
    let mut scenario = arguments.scenario(&building)?;
    let install = |command| OutsideDispatcher::install(command, arguments.dispatcher_timeout, &mut scenario);
    let outside = arguments.dispatcher_command.clone().map(install);
    let runs = match &outside {
        Some(outside) => outside.replicate(&building, &scenario, arguments.runs)?,
        None => progress::shown("Simulating", |progress| {
            replicate(&building, &scenario, arguments.runs, progress.cancel_flag())
        })
        .map_err(|error| arguments.blame(error))?,
    };

    if let Some(path) = &arguments.events {
        let simulate = |cancel: &AtomicBool| {
            let mut simulation = Simulation::new(&building, &scenario)?;
            simulation.finish(cancel).map(|()| simulation)
        };
        let simulation = match &outside {
            Some(outside) => outside.with_process(simulate)?,
            None => progress::shown("Listing events", |progress| simulate(progress.cancel_flag()))?,
        };
        let mut lines = Vec::new();
        for event in simulation.events() {
            serde_json::to_writer(&mut lines, event)?;
            lines.push(b'\n');
        }
        files::write_atomically(path, &lines)?;
    }
    if let Some(path) = &arguments.report {
        progress::shown("Reporting", |progress| {
            export::report(&building, &scenario, &runs.outcomes, path, progress)
        })?
        .notes
        .iter()
        .for_each(output::note);
    }
    if let Some(path) = &arguments.results {
        export::results(&building, &runs.outcomes[0], path)?.notes.iter().for_each(output::note);
    }
    if arguments.json {
        output::print_json(&summary::as_json(&building, &runs))
    } else {
        output::print(summary::as_text(&building, &scenario, &runs))
    }
}
