//! Which car answers which call.
//!
//! The engine works every car collectively, and forecasts what each would make of a new call. A
//! [`Dispatcher`] only picks among those [`Offer`]s, so zones, express runs, decks and doors are
//! right whatever it does. It learns no more than a real controller would: buttons pressed, load
//! weighed and recent traffic. The engine itself sends idle cars to a crowd that one car cannot hold.
//!
//! ```
//! use hoistway_sim::dispatch::{Call, Dispatcher, Offer};
//!
//! /// Sends the car with the fewest people in it.
//! struct Emptiest;
//!
//! impl Dispatcher for Emptiest {
//!     fn choose(&self, _: &Call, offers: &[Offer]) -> Option<usize> {
//!         (0..offers.len()).min_by_key(|&index| offers[index].load)
//!     }
//! }
//! ```

mod built_in;
mod dispatcher;
mod forecast;
mod recent_traffic;

pub use built_in::built_in;
pub use dispatcher::{BusyFloor, Call, Dispatcher, IdleCar, Offer, Policy};

pub(crate) use forecast::{CarContext, Forecast};
pub(crate) use recent_traffic::RecentTraffic;
