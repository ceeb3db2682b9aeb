//! The command line. Each command has a file with its `Arguments` and its `run`.

mod calc;
mod check;
mod compare;
mod convert;
mod evacuate;
mod info;
mod input;
mod new;
mod output;
mod progress;
mod render;
mod run;
mod serve;
mod size;
mod update;
mod verdict;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand, ValueHint};

const EXAMPLES: &str = "\
Examples:
  hoistway                                        Open the designer
  hoistway tower.ron                              Open a building, or a Skyscraper .bld script
  hoistway new tower.ron --floors 20 --cars 6     Make a working tower
  hoistway check tower.ron                        List its problems
  hoistway run tower.ron --traffic morning        Simulate its traffic
  hoistway verdict tower.ron                      See whether its elevators pass
  hoistway evacuate tower.ron                     See how long it takes to empty
  hoistway convert Simple.bld simple.ron          Import a script
  hoistway convert tower.ron tower.glb            Export a model

The exit status is 0 on success, 1 when the input has errors or fails its verdict, and 2 on wrong usage.";

/// Draw a building, press play, and see whether its elevators work.
#[derive(Parser)]
#[command(name = "hoistway", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct CommandLine {
    /// A building to open in the designer: .ron, or a Skyscraper .bld script
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// The Skyscraper folder, which holds data/ [default: the nearest above the file]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = input::folder)]
    legacy_root: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a working tower
    New(new::Arguments),
    /// Show what is in a building
    Info(info::Arguments),
    /// List a building's problems
    Check(check::Arguments),
    /// Import or export, as the extensions say
    Convert(convert::Arguments),
    /// Write a building's edits into the script that it came from
    Update(update::Arguments),
    /// Simulate a building's traffic
    Run(run::Arguments),
    /// Judge the elevators against the building's criteria
    Verdict(verdict::Arguments),
    /// Empty a building, and say how long it takes
    Evacuate(evacuate::Arguments),
    /// Calculate each group's up-peak round trip
    Calc(calc::Arguments),
    /// Find the smallest elevator schemes that meet the criteria
    Size(size::Arguments),
    /// Set designs side by side, group by group
    Compare(compare::Arguments),
    /// Draw a picture of a building
    Render(render::Arguments),
    /// Offer a running building to phones and programs over HTTP
    Serve(serve::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  hoistway completions fish > ~/.config/fish/completions/hoistway.fish"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    let parsed = CommandLine::try_parse();
    // A mistyped command is taken for a building to open, and any arguments of its own for an error.
    let first_word = || std::env::args_os().nth(1).map(PathBuf::from);
    if let Some(word) = parsed.as_ref().map_or_else(|_| first_word(), |line| line.file.clone()) {
        refuse_mistyped_command(&word);
    }
    let line = parsed.unwrap_or_else(|error| error.exit());
    let done = match line.command {
        Some(command) => execute(command),
        None => hoistway::open_window(line.file, line.legacy_root).map(|()| ExitCode::SUCCESS),
    };
    let error = match done {
        Ok(status) => return status,
        Err(error) => error,
    };
    output::note(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<output::WrongUsage>() { 2 } else { 1 })
}

fn execute(command: Command) -> anyhow::Result<ExitCode> {
    let done = match command {
        Command::New(arguments) => new::run(arguments),
        Command::Info(arguments) => info::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Update(arguments) => update::run(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Verdict(arguments) => return verdict::run(arguments),
        Command::Evacuate(arguments) => evacuate::run(arguments),
        Command::Calc(arguments) => calc::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Size(arguments) => size::run(arguments),
        Command::Render(arguments) => render::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut CommandLine::command(), "hoistway", &mut script);
            output::print(String::from_utf8_lossy(&script))
        }
    };
    done.map(|()| ExitCode::SUCCESS)
}

fn refuse_mistyped_command(word: &Path) {
    if word.extension().is_some() || word.exists() {
        return;
    }
    let (word, mut line) = (word.to_string_lossy(), CommandLine::command());
    if !word.starts_with('-') && word != "help" && line.find_subcommand(&*word).is_none() {
        line.error(ErrorKind::InvalidSubcommand, format!("'{word}' is neither a command nor a file")).exit();
    }
}
