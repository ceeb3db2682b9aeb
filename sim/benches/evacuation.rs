//! The cost of an evacuation. With `JUPEDSIM_PYTHON` naming a Python that has JuPedSim, that runs the hall too.

#[path = "cases/rooms.rs"]
mod rooms;

use std::error::Error;
use std::process::Command;
use std::sync::atomic::AtomicBool;

use cpu_time::ProcessTime;
use hoistway_sim::analysis::evacuate;
use hoistway_sim::building::{Building, Evacuation};
use hoistway_sim::units::Seconds;

/// The least CPU time of three runs, surveying included, in seconds.
fn measure(name: &str, building: &Building) -> Result<f64, Box<dyn Error>> {
    let (mut at_once, mut least, mut clear_time) = (Evacuation::default(), f64::INFINITY, Seconds::ZERO);
    at_once.pre_movement = Seconds::ZERO;
    for _ in 0..3 {
        let start = ProcessTime::now();
        let outcome = evacuate(building, &at_once, 1, &AtomicBool::new(false))?;
        least = least.min(start.elapsed().as_secs_f64());
        clear_time = outcome.clearance.unwrap_or_default().clear_time;
    }
    println!("{name}: clear in {:.0} s, {:.1} ms of CPU", clear_time.0, least * 1e3);
    Ok(least)
}

fn main() -> Result<(), Box<dyn Error>> {
    let hall = measure("1,000 people in a hall with four doors", &rooms::hall())?;
    if let Some(python) = std::env::var_os("JUPEDSIM_PYTHON") {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peer/hall.py");
        let output = String::from_utf8(Command::new(python).arg(script).output()?.stdout)?;
        let (clear_time, cpu) = output.trim().split_once(' ').ok_or("JuPedSim gave no result")?;
        println!(
            "  JuPedSim: clear in {clear_time} s, {cpu} s of CPU, {:.0} times ours",
            cpu.parse::<f64>()? / hall
        );
    }
    let small = measure("20,000 people on 100 floors", &rooms::stair_tower(100, 200))?;
    let large = measure("200,000 people on 100 floors", &rooms::stair_tower(100, 2000))?;
    println!("  ten times the people cost {:.1} times as much", large / small);
    Ok(())
}
