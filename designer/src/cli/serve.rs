//! `hoistway serve`

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::Context;
use hoistway::link::{Clock, Link, Request, Token, USUAL_ADDRESS};
use hoistway::play::SPEED_RANGE;
use hoistway_sim::analysis::design_traffic;
use hoistway_sim::traffic::{Scenario, Simulation};
use hoistway_sim::units::Seconds;

use super::input::Input;
use super::output;
use super::run::Traffic;

const EXAMPLES: &str = "\
It prints the address of its page, and runs until it is interrupted.

Examples:
  hoistway serve tower.ron
  hoistway serve tower.ron --traffic lunch --listen 0.0.0.0:8642     Let phones on your network in";

/// How often clients are shown a new instant.
const TICK: Duration = Duration::from_millis(33);
/// A longer gap between ticks means that the computer slept, and the run does not leap over it.
const LONGEST_TICK: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The address and port to listen on; port 0 takes any free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = USUAL_ADDRESS)]
    listen: SocketAddr,
    /// The secret that clients must send [default: a new random one]
    #[arg(long, env = "HOISTWAY_TOKEN", hide_env_values = true)]
    token: Option<Token>,
    /// Where people are going [default: nobody comes]
    #[arg(long, value_name = "PATTERN", ignore_case = true)]
    traffic: Option<Traffic>,
    /// The same seed gives the same people
    #[arg(long, default_value_t = 1, requires = "traffic")]
    seed: u64,
    /// How many times faster than life it runs
    #[arg(long, default_value_t = 1.0, value_parser = speed)]
    speed: f64,
}

fn speed(text: &str) -> Result<f64, String> {
    let speed = text.parse().ok().filter(|speed| SPEED_RANGE.contains(speed));
    speed.ok_or_else(|| format!("it must be a number from {} to {}", SPEED_RANGE.start(), SPEED_RANGE.end()))
}

pub(super) fn run(arguments: Arguments) -> anyhow::Result<()> {
    let building = arguments.input.building()?;
    let traffic = |pattern: Traffic| design_traffic(&building, Some(pattern.into()));
    let mut scenario = arguments.traffic.map_or_else(Scenario::empty, traffic);
    scenario.seed = arguments.seed;
    let mut simulation =
        Simulation::new(&building, &scenario).with_context(|| arguments.input.file.display().to_string())?;
    let mut clock = Clock { running: true, speed: arguments.speed };

    let (token, this_thread) = (arguments.token.map_or_else(Token::random, Ok)?, std::thread::current());
    let mut link = Link::start(arguments.listen, token, &building, move || this_thread.unpark())
        .with_context(|| format!("cannot listen on {}", arguments.listen))?;
    link.publish(&building, &simulation.instant(), simulation.events(), clock);
    output::print(link.urls().join("\n"))?;
    output::note("Open that in a browser, or give it to a program. Ctrl+C stops.");

    let (mut last_tick, mut furthest) = (Instant::now(), simulation.arrivals_end());
    loop {
        std::thread::park_timeout(TICK);
        let now = Instant::now();
        let elapsed = (now - std::mem::replace(&mut last_tick, now)).min(LONGEST_TICK);
        if clock.running {
            simulation.seek(simulation.now() + Seconds(elapsed.as_secs_f64() * clock.speed));
        }
        furthest = furthest.max(simulation.now());

        for request in link.requests().collect::<Vec<_>>() {
            match request {
                Request::Act(action) => simulation.act(action),
                Request::Clock(change) => {
                    clock.running = change.running.unwrap_or(clock.running);
                    clock.speed = change.speed.unwrap_or(clock.speed);
                    simulation.seek(change.time.unwrap_or(simulation.now()).min(furthest));
                    // Clients must hear of a rewind before the events that follow it.
                    link.publish(&building, &simulation.instant(), simulation.events(), clock);
                }
            }
        }
        link.publish(&building, &simulation.instant(), simulation.events(), clock);
    }
}
