//! The verdict and the sizing search on a 40-floor office with 80 people on each floor.
//!
//! CPU time is summed over all threads, so the wait on an idle machine is shorter.

use std::sync::atomic::AtomicBool;

use cpu_time::ProcessTime;
use hoistway_sim::analysis::{size, verdict};
use hoistway_sim::building::{Building, Use};
use hoistway_sim::people::Site;
use hoistway_sim::template::Tower;

/// Prints the median CPU time of some repeats, and returns what one made.
fn measure<T>(name: &str, repeats: usize, work: impl Fn() -> T) -> T {
    let timed =
        (0..repeats).map(|_| (ProcessTime::now(), work())).map(|(start, made)| (start.elapsed(), made));
    let mut results: Vec<_> = timed.collect();
    results.sort_by_key(|result| result.0);
    let (time, made) = results.swap_remove(repeats / 2);
    println!("{name}: {:.1} ms of CPU", time.as_secs_f64() * 1e3);
    made
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let never = AtomicBool::new(false);
    let judge = |name: &str, building: &Building| {
        measure(name, 9, || verdict(building, &never)).map(|verdict| println!("  {verdict}"))
    };
    let mut tower = Tower::new(Use::Office, 40, 8);
    tower.people_per_floor = 80;
    let building = tower.build()?;
    measure("walkable space", 9, || Site::new(&building));
    judge("verdict, 8 cars", &building)?;
    let found = measure("size", 1, || size(&building, &never, |_| {}))?;
    for suggestion in &found {
        println!("  {:.0} m²: {}", suggestion.area.0, suggestion.scheme);
    }
    for suggestion in [found.first(), found.last()].into_iter().flatten() {
        let mut sized = building.clone();
        suggestion.scheme.apply(&mut sized)?;
        judge(&format!("verdict, {}", suggestion.scheme), &sized)?;
    }
    Ok(())
}
