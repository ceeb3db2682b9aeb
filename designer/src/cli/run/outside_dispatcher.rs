//! A dispatcher that asks another program, in lines of JSON. `docs/live-link.md` has the protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use hoistway_sim::building::Building;
use hoistway_sim::dispatch::{Call, Dispatcher, Offer, Policy};
use hoistway_sim::traffic::{Replications, Scenario, TrafficError, replicate};
use serde_json::{Value, json};

/// In bytes. A right answer takes about a dozen.
const LONGEST_ANSWER: u64 = 4096;
/// How long a program has to end by itself once its input is closed.
const TIME_TO_END: Duration = Duration::from_millis(500);

/// A program and its arguments.
#[derive(Clone)]
pub(super) struct CommandLine {
    text: String,
    program: String,
    arguments: Vec<String>,
}

impl std::str::FromStr for CommandLine {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = shlex::split(text).ok_or("a quote in it is not closed")?.into_iter();
        let program = words.next().ok_or("it names no program")?;
        Ok(Self { text: text.to_owned(), program, arguments: words.collect() })
    }
}

pub(super) struct OutsideDispatcher {
    command: CommandLine,
    policy: Policy,
    timeout: Duration,
    /// There is one during [`Self::with_process`].
    process: Mutex<Option<Process>>,
    /// The first thing that went wrong, worded to follow the program's name.
    failure: OnceLock<String>,
    has_failed: AtomicBool,
}

impl OutsideDispatcher {
    /// Takes the place of the scenario's dispatcher, whose way of making calls it keeps.
    pub fn install(command: CommandLine, timeout: Duration, scenario: &mut Scenario) -> Arc<Self> {
        let policy = scenario.dispatcher.as_ref().map(|built_in| built_in.policy()).unwrap_or_default();
        let (process, failure, has_failed) = Default::default();
        let dispatcher = Arc::new(Self { command, policy, timeout, process, failure, has_failed });
        scenario.dispatcher = Some(dispatcher.clone());
        dispatcher
    }

    /// Makes the runs in turn, each with a new process, so that a program which remembers sees only one.
    pub fn replicate(
        &self,
        building: &Building,
        scenario: &Scenario,
        runs: usize,
    ) -> anyhow::Result<Replications> {
        let run = |number: usize| {
            let mut scenario = scenario.clone();
            scenario.seed = scenario.seed.wrapping_add(number as u64);
            let run = self.with_process(|cancel| replicate(building, &scenario, 1, cancel))?;
            let summary = &run.outcomes[0].summary;
            let left = summary.passengers - summary.delivered - summary.unreachable;
            ensure!(left == 0, "the dispatcher `{}` never chose a car for {left} of the people", self.name());
            Ok(run)
        };
        let mut all = run(0)?;
        for number in 1..runs {
            all.outcomes.extend(run(number)?.outcomes);
        }
        Ok(all)
    }

    /// Starts the program, does `work`, and ends the program. The flag is raised if the program fails.
    pub fn with_process<T>(
        &self,
        work: impl FnOnce(&AtomicBool) -> Result<T, TrafficError>,
    ) -> anyhow::Result<T> {
        let cannot_start = || format!("cannot start `{}`", self.command.program);
        *self.process() = Some(Process::start(&self.command).with_context(cannot_start)?);
        let result = work(&self.has_failed);
        *self.process() = None;
        match self.failure.get() {
            Some(cause) => Err(anyhow!("the dispatcher `{}` {cause}", self.name())),
            None => Ok(result?),
        }
    }

    fn process(&self) -> MutexGuard<'_, Option<Process>> {
        self.process.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Dispatcher for OutsideDispatcher {
    fn choose(&self, call: &Call, offers: &[Offer]) -> Option<usize> {
        if self.failure.get().is_some() {
            return None;
        }
        let answer = self.process().as_mut()?.ask(question(call, offers), self.timeout);
        answer.and_then(|answer| read_choice(&answer, offers.len())).unwrap_or_else(|cause| {
            self.failure.get_or_init(|| cause);
            self.has_failed.store(true, Ordering::Relaxed);
            None
        })
    }

    fn name(&self) -> &str {
        &self.command.text
    }

    fn policy(&self) -> Policy {
        self.policy
    }
}

fn question(call: &Call, offers: &[Offer]) -> Value {
    let offers = offers.iter().map(|offer| {
        json!({
            "car": offer.car,
            "deck": offer.deck,
            "current": offer.current,
            "idle": offer.idle,
            "load": offer.load,
            "room": offer.room,
            "distance_m": offer.distance,
            "wait_s": offer.wait,
            "ride_s": offer.ride,
            "others_wait_s": offer.others_wait,
            "others_journey_s": offer.others_journey,
            "added_work_s": offer.added_work,
        })
    });
    json!({
        "call": {
            "floor": call.floor,
            "direction": call.direction,
            "destination": call.destination,
            "age_s": call.age,
            "people": call.people,
        },
        "offers": offers.collect::<Value>(),
    })
}

fn read_choice(answer: &[u8], offers: usize) -> Result<Option<usize>, String> {
    let nonsense = |advice: &str| {
        let start: String = String::from_utf8_lossy(answer).trim().chars().take(80).collect();
        format!("answered `{start}`: {advice}")
    };
    match serde_json::from_slice::<Value>(answer).unwrap_or_default().get("offer") {
        Some(Value::Null) => Ok(None),
        Some(offer) => match offer.as_u64().filter(|&index| index < offers as u64) {
            Some(index) => Ok(Some(index as usize)),
            None => Err(nonsense(&format!("the offers were numbered 0 to {}", offers - 1))),
        },
        None => {
            Err(nonsense("an answer is one line such as {\"offer\": 0}; print all else to standard error"))
        }
    }
}

struct Process {
    child: Child,
    /// Dropping it closes the program's input.
    questions: Option<Sender<Value>>,
    answers: Receiver<Vec<u8>>,
}

impl Process {
    fn start(line: &CommandLine) -> std::io::Result<Self> {
        let mut command = Command::new(&line.program);
        let mut child = command.args(&line.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let ((questions, to_ask), (answered, answers)) = (channel(), channel());
        let process = Self { child, questions: Some(questions), answers };
        // A pipe has no timeout, so it is used on a thread that can be left waiting.
        let relay = move || pipes.and_then(|(input, output)| relay(input, output, &to_ask, &answered));
        std::thread::Builder::new().name("dispatcher".into()).spawn(relay)?;
        Ok(process)
    }

    fn ask(&mut self, question: Value, timeout: Duration) -> Result<Vec<u8>, String> {
        // If the relay has ended, receiving says so.
        drop(self.questions.as_ref().map(|questions| questions.send(question)));
        self.answers.recv_timeout(timeout).map_err(|error| match error {
            RecvTimeoutError::Timeout => format!(
                "gave no answer in {} s; it must flush its output after each line, or be given a longer \
                 --dispatcher-timeout",
                timeout.as_secs_f64()
            ),
            RecvTimeoutError::Disconnected => match self.end() {
                Some(status) => format!("ended without answering ({status})"),
                None => "closed its input or output without answering".into(),
            },
        })
    }

    /// Closes the program's input, and gives its exit status if it then ends by itself.
    fn end(&mut self) -> Option<std::process::ExitStatus> {
        self.questions = None;
        let began = Instant::now();
        while began.elapsed() < TIME_TO_END && self.child.try_wait().is_ok_and(|status| status.is_none()) {
            std::thread::sleep(Duration::from_millis(5));
        }
        self.child.try_wait().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.end().is_none() && self.child.kill().is_ok() {
            drop(self.child.wait());
        }
    }
}

/// Passes questions to the program and its answers back, until either side ends.
fn relay(
    mut input: ChildStdin,
    output: ChildStdout,
    questions: &Receiver<Value>,
    answers: &Sender<Vec<u8>>,
) -> Option<()> {
    let mut output = BufReader::new(output);
    loop {
        input.write_all(format!("{}\n", questions.recv().ok()?).as_bytes()).ok()?;
        let mut answer = Vec::new();
        output
            .by_ref()
            .take(LONGEST_ANSWER)
            .read_until(b'\n', &mut answer)
            .ok()
            .filter(|&bytes| bytes > 0)?;
        answers.send(answer).ok()?;
    }
}
