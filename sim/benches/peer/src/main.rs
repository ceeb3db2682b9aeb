//! Runs elevator-core 21 and Hoistway on the same building and the same people, and compares CPU.
//!
//! `cargo run --release --manifest-path sim/benches/peer/Cargo.toml`
//!
//! The peer is timed for the hour of arrivals alone. Hoistway is timed from the building to the
//! statistics, with everyone delivered.

#[path = "../../cases/mod.rs"]
mod cases;

use std::error::Error;
use std::sync::atomic::AtomicBool;

use cpu_time::ProcessTime;
use elevator_core::config::{ElevatorConfig, ElevatorConfigId};
use elevator_core::dispatch::etd::EtdDispatch;
use elevator_core::prelude::{Event, SimulationBuilder, StopId};
use elevator_core::stop::StopConfig;
use hoistway_sim::building::Control;
use hoistway_sim::traffic::{Passenger, run};

const TICKS_PER_SECOND: u32 = 10;

/// The seconds of CPU that the peer takes for an hour, and the people that it delivers in it.
fn peer(cars: u32, people: &[Passenger]) -> Result<(f64, usize), Box<dyn Error>> {
    let stop =
        |floor| StopConfig { id: StopId(floor), name: floor.to_string(), position: f64::from(floor) * 4.0 };
    let car = |number| ElevatorConfig {
        id: ElevatorConfigId(number),
        name: number.to_string(),
        max_speed: 6.0.into(),
        acceleration: 1.0.into(),
        deceleration: 1.0.into(),
        weight_capacity: 1600.0.into(),
        starting_stop: StopId(0),
        door_open_ticks: 3 * TICKS_PER_SECOND,
        door_transition_ticks: 2 * TICKS_PER_SECOND,
        ..ElevatorConfig::default()
    };
    let mut simulation = SimulationBuilder::new()
        .stops((0..cases::FLOORS).map(stop).collect())
        .elevators((0..cars).map(car).collect())
        .ticks_per_second(f64::from(TICKS_PER_SECOND))
        .dispatch(EtdDispatch::tuned())
        .build()?;
    // Its default history is sized for 60 ticks a second, and would treble its time here.
    simulation.set_arrival_log_retention_ticks(u64::from(300 * TICKS_PER_SECOND));

    let start = ProcessTime::now();
    let (mut people, mut leaving, mut delivered) = (people.iter().peekable(), Vec::new(), 0);
    for tick in 0..3600 * TICKS_PER_SECOND {
        while let Some(person) =
            people.next_if(|person| person.time.0 * f64::from(TICKS_PER_SECOND) <= f64::from(tick))
        {
            simulation.spawn_rider(StopId(person.from.0 as u32), StopId(person.to.0 as u32), 75.0)?;
        }
        simulation.step();
        for rider in leaving.drain(..) {
            simulation.despawn_rider(rider)?;
            delivered += 1;
        }
        for event in simulation.drain_events() {
            if let Event::RiderExited { rider, .. } = event {
                leaving.push(rider.into());
            }
        }
    }
    Ok((start.elapsed().as_secs_f64(), delivered))
}

fn main() -> Result<(), Box<dyn Error>> {
    for (cars, seed) in [(8, 1), (8, 2), (8, 3), (80, 1)] {
        let building = cases::peer_tower(cars);
        let scenario = cases::peer_hour(&building, Control::Eta, seed);
        let people = scenario.passengers_for(&building)?;
        let (theirs, they_delivered) = peer(cars, &people)?;

        let start = ProcessTime::now();
        let summary = run(&building, &scenario, &AtomicBool::new(false))?.summary;
        let ours = start.elapsed().as_secs_f64();
        println!(
            "{cars:2} cars, {:5} people: elevator-core {theirs:6.3} s ({they_delivered} delivered), Hoistway {ours:.3} s ({} delivered), {:.0} times less",
            people.len(),
            summary.delivered,
            theirs / ours,
        );
    }
    Ok(())
}
