//! `hoistway check`

use hoistway::measure::counted;
use hoistway_formats::legacy::{Entry, Outcome};
use hoistway_formats::{Diagnostic, FileChecker, ObjectPositions, Opened};
use hoistway_sim::checks::{self, Severity, crowding_problems};
use serde::Serialize;

use super::input::Input;
use super::output;
use super::progress;

const EXAMPLES: &str = "\
The exit status is 1 if there is an error; warnings and notes leave it 0.

Examples:
  hoistway check tower.ron
  hoistway check Simple.bld --all --json";

/// Beyond this, simulating the peaks to look for narrow doors would make `check` slow.
const MOST_PEOPLE_SIMULATED: u64 = 50_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Also list dismissed problems, and what an import approximated or skipped
    #[arg(long)]
    all: bool,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

/// A problem of the building, or of the file that it came from.
#[derive(Serialize)]
struct Finding {
    #[serde(serialize_with = "in_lower_case")]
    severity: Severity,
    message: String,
    count: usize,
    hint: Option<String>,
    objects: Vec<String>,
    floor: Option<i32>,
    file: Option<String>,
    line: Option<u32>,
    column: Option<u32>,
    dismissed: bool,
}

fn in_lower_case<S: serde::Serializer>(severity: &Severity, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&severity.label().to_lowercase())
}

impl Finding {
    fn in_file(diagnostic: &Diagnostic, count: usize) -> Self {
        Self {
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            count,
            hint: diagnostic.hint.clone(),
            objects: Vec::new(),
            floor: None,
            file: diagnostic.file.as_ref().map(|file| file.display().to_string()),
            line: diagnostic.place.map(|place| place.line),
            column: diagnostic.place.map(|place| place.column),
            dismissed: false,
        }
    }

    fn as_text(&self) -> String {
        let file = self.file.iter().cloned();
        let place: Vec<_> =
            file.chain(self.line.into_iter().chain(self.column).map(|it| it.to_string())).collect();
        let place = if place.is_empty() { String::new() } else { place.join(":") + ": " };
        let times = (self.count > 1).then(|| format!("{} times", self.count));
        let dismissed = self.dismissed.then(|| "dismissed".to_owned());
        let asides: String =
            [self.hint.clone(), times, dismissed].iter().flatten().map(|it| format!(" ({it})")).collect();
        format!("{place}{}: {}{asides}", self.severity.label().to_lowercase(), self.message)
    }
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    let findings = match arguments.input.open() {
        Ok(opened) => findings(&opened, &ObjectPositions::read(&arguments.input.file), arguments.all),
        Err(error) if arguments.json => vec![Finding::in_file(&error, 1)],
        Err(error) => return Err(error.into()),
    };
    let tally = |severity| findings.iter().filter(|it| it.severity == severity && !it.dismissed).count();
    let (errors, warnings, notes) = (tally(Severity::Error), tally(Severity::Warning), tally(Severity::Note));
    let file = arguments.input.file.display();
    let summary =
        format!("{}, {}, {}", counted(errors, "error"), counted(warnings, "warning"), counted(notes, "note"));

    if arguments.json {
        output::print_json(
            &serde_json::json!({ "errors": errors, "warnings": warnings, "notes": notes, "problems": findings }),
        )?;
    } else if findings.is_empty() {
        output::print(format_args!("{file}: no problems"))?;
    } else {
        let passed = (errors == 0).then(|| format!("{file}: {summary}"));
        output::print(findings.iter().map(Finding::as_text).chain(passed).collect::<Vec<_>>().join("\n"))?;
    }
    anyhow::ensure!(errors == 0, "{file}: {summary}");
    Ok(())
}

/// The most serious first.
fn findings(opened: &Opened, positions: &ObjectPositions, all: bool) -> Vec<Finding> {
    let building = &opened.building;
    let is_listed = |entry: &&Entry| {
        entry.diagnostic.severity > Severity::Note || all && entry.outcome != Outcome::Mapped
    };
    let of_script = opened.import.iter().flat_map(|report| &report.entries).filter(is_listed);
    // What stops a run, such as a car that cannot move, is among the checks' own problems.
    let is_simulated = building.population() <= MOST_PEOPLE_SIMULATED;
    let problems = progress::shown("Checking", |progress| {
        let crowding =
            is_simulated.then(|| crowding_problems(building, progress.cancel_flag()).unwrap_or_default());
        [checks::check(building), crowding.unwrap_or_default()].concat()
    });
    let of_building = problems.into_iter().filter(|problem| all || !problem.dismissed).map(|problem| {
        let mut diagnostic = Diagnostic::new(problem.severity, problem.message);
        if let Some(&object) = problem.objects.first() {
            diagnostic = positions.locate(diagnostic, building, object);
        }
        Finding {
            hint: problem.fix.as_ref().map(|fix| format!("fix: {}", fix.label())),
            objects: problem.objects.iter().map(|&object| building.name_of(object)).collect(),
            floor: problem.floor.map(|floor| floor.0),
            dismissed: problem.dismissed,
            ..Finding::in_file(&diagnostic, problem.count)
        }
    });
    let in_files = FileChecker::default().check(building);
    let is_new = |missing: &&Diagnostic| in_files.iter().all(|found| found.cause.file != missing.file);
    let missing = opened.missing.iter().filter(is_new).map(|missing| Finding::in_file(missing, 1));
    let of_files = in_files.iter().filter(|found| all || !found.problem.dismissed).map(|found| Finding {
        objects: found.problem.objects.iter().map(|&object| building.name_of(object)).collect(),
        dismissed: found.problem.dismissed,
        ..Finding::in_file(&found.cause, 1)
    });
    let mut findings: Vec<_> = of_script
        .map(|entry| Finding::in_file(&entry.diagnostic, entry.count))
        .chain(missing)
        .chain(of_files)
        .chain(of_building)
        .collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    findings
}
