//! A dispatcher of your own, tried against the built-in ones on the same passengers.
//!
//! `cargo run --release -p hoistway-sim --example dispatcher`

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hoistway_sim::building::{Control, Pattern, Use};
use hoistway_sim::dispatch::{Call, Dispatcher, Offer, Policy, built_in};
use hoistway_sim::template::Tower;
use hoistway_sim::traffic::{Scenario, replicate};
use hoistway_sim::units::Seconds;

/// Saves starts by preferring a car that is passing anyway, until a call has waited too long.
struct Thrifty {
    patience: Seconds,
}

impl Dispatcher for Thrifty {
    fn choose(&self, call: &Call, offers: &[Offer]) -> Option<usize> {
        let cost = |offer: &Offer| {
            let in_time = offer.room >= 1.0 && call.age + offer.wait < self.patience;
            if in_time { (false, offer.added_work.0) } else { (true, offer.wait.0) }
        };
        (0..offers.len()).min_by(|&a, &b| {
            let (a, b) = (cost(&offers[a]), cost(&offers[b]));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        })
    }

    fn name(&self) -> &str {
        "Thrifty"
    }

    fn policy(&self) -> Policy {
        let mut policy = Policy::default();
        policy.review = Some(Seconds(10.0));
        policy
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let building = Tower::new(Use::Office, 12, 4).build()?;
    let thrifty: Arc<dyn Dispatcher> = Arc::new(Thrifty { patience: Seconds(45.0) });
    for dispatcher in Control::ALL.iter().map(|&control| built_in(control)).chain([thrifty]) {
        let mut scenario = Scenario::new(Pattern::Lunch);
        (scenario.demand, scenario.dispatcher) = (6.0, Some(Arc::clone(&dispatcher)));
        let runs = replicate(&building, &scenario, 10, &AtomicBool::new(false))?;
        let wait = runs.estimate(|outcome| outcome.summary.wait.mean.0);
        let energy = runs.estimate(|outcome| outcome.summary.energy_per_day_kwh);
        let (name, margin) = (dispatcher.name(), wait.margin.unwrap_or_default());
        println!("{name:26} wait {:4.1} ± {margin:.1} s, {:.0} kWh a day", wait.mean, energy.mean);
    }
    Ok(())
}
