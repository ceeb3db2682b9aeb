//! The dispatchers' quality and cost, a whole day with walking, and scrubbing through it.

mod cases;

use std::error::Error;
use std::sync::atomic::AtomicBool;

use cpu_time::ProcessTime;
use hoistway_sim::building::{Control, Pattern, Use};
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{Scenario, Simulation, run};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// Does some work, and says how many milliseconds of CPU it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

fn dispatchers(cars: u32, seeds: u64) -> Result<(), Box<dyn Error>> {
    let building = cases::peer_tower(cars);
    println!("An hour of lunch traffic on 40 floors with {cars} cars, mean of {seeds}");
    for &control in Control::ALL {
        let mut sums = [0.0; 4];
        for seed in 1..=seeds {
            let scenario = cases::peer_hour(&building, control, seed);
            let (outcome, cpu) = timed(|| run(&building, &scenario, &AtomicBool::new(false)));
            let summary = outcome?.summary;
            let figures =
                [summary.passengers as f64, summary.wait.mean.0, summary.time_to_destination.mean.0, cpu];
            sums = std::array::from_fn(|index| sums[index] + figures[index]);
        }
        let ([people, wait, to_destination, cpu], name) =
            (sums.map(|sum| sum / seeds as f64), control.label());
        println!(
            "  {name:26}{people:6.0} people, wait {wait:5.1} s, to destination {to_destination:5.1} s, {cpu:4.0} ms"
        );
    }
    Ok(())
}

fn whole_day() -> Result<(), Box<dyn Error>> {
    let mut tower = Tower::new(Use::Office, 41, 48);
    (tower.people_per_floor, tower.capacity) = (500, 23);
    let building = tower.build()?;
    let scenario = Scenario::new(Pattern::Day);
    let (simulation, cpu) = timed(|| {
        let mut simulation = Simulation::new(&building, &scenario)?;
        simulation.finish(&AtomicBool::new(false)).map(|()| (simulation.outcome(), simulation))
    });
    let (outcome, mut simulation) = simulation?;
    let (trips, delivered) = (outcome.summary.passengers, outcome.summary.delivered);
    println!("A day of 20,000 people on foot, with 48 cars: {delivered} of {trips} trips in {cpu:.0} ms");

    let (end, mut random) = (simulation.now(), Pcg64::seed_from_u64(1));
    let mut scrub = || {
        simulation.seek(end * random.random::<f64>());
        simulation.instant()
    };
    let costs: Vec<f64> = (0..300).map(|_| timed(&mut scrub).1).collect();
    let (mean, worst) = (costs.iter().sum::<f64>() / 300.0, costs.iter().copied().fold(0.0, f64::max));
    println!("  scrubbing to 300 instants at random: {mean:.1} ms on average, {worst:.1} ms at worst");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    dispatchers(8, 10)?;
    dispatchers(80, 1)?;
    whole_day()
}
