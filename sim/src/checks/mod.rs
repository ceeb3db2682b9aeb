//! What is wrong with a building, and how to mend it.
//!
//! ```
//! use hoistway_sim::checks::check;
//! use hoistway_sim::template::Tower;
//! use hoistway_sim::units::Speed;
//!
//! let mut building = Tower::default().build()?;
//! building.cars.update_all(|_, car| car.speed = Speed::ZERO);
//!
//! let problems = check(&building);
//! problems[0].fix.as_ref().expect("a fix").apply(&mut building)?;
//! assert!(check(&building).is_empty());
//! # Ok::<(), hoistway_sim::edit::Refusal>(())
//! ```

mod access;
mod behaviour;
mod cars;
mod crowds;
mod decks;
mod fabric;
mod findings;
mod fire_safety;
mod problem;
mod shaft_space;
mod stairs;
mod wells;

pub use crowds::crowding_problems;
use findings::Findings;
pub use problem::{Fix, Problem, Severity};

use crate::building::Building;

/// Every problem of a building, the gravest first, with repeats of one kind in one row.
///
/// What a script made works in its own simulator however it is drawn, so a flaw in its design
/// counts for one step less than the same flaw drawn here.
pub fn check(building: &Building) -> Vec<Problem> {
    let mut findings = Findings::new(building);
    fabric::check(building, &mut findings);
    stairs::check(building, &mut findings);
    wells::check(building, &mut findings);
    cars::check(building, &mut findings);
    decks::check(building, &mut findings);
    shaft_space::check(building, &mut findings);
    fire_safety::check(building, &mut findings);
    access::check(building, &mut findings);
    behaviour::check(building, &mut findings);
    findings.into_problems()
}
