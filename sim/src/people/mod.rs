//! The building as people on foot find it: where they can stand, and the ways between.
//!
//! A [`Site`] is worked out from what is drawn. Slabs can be walked on; walls, columns and shafts are
//! in the way; doors let people through; stairs, escalators and walkways link places.

mod connectors;
mod crowd_map;
mod density;
mod escape;
mod exits;
mod faults;
mod flow;
mod furnishings;
mod layout;
mod necks;
mod placing;
mod route;
mod search;
mod site;
mod space;
mod starts;
mod survey;
#[cfg(test)]
mod tests;
mod walk;
mod zones;

pub(crate) use connectors::{ConnectorKind, Steps};
pub(crate) use crowd_map::{CrowdMap, Gate, GateIndex, Lane, SpaceIndex};
pub use density::DensityMap;
pub(crate) use escape::{Descents, EscapeSite, Goal, Way};
pub(crate) use exits::Exit;
pub(crate) use faults::{Fault, FaultKind};
pub use flow::CrowdLevel;
pub(crate) use flow::{BEST_DENSITY, FULL_DENSITY, Surface};
pub(crate) use placing::entrance_floors;
pub(crate) use route::{Pace, Route, Section};
pub use site::Site;
pub(crate) use site::{AreaIndex, AreaLink, PointId};
pub(crate) use starts::Start;
pub(crate) use walk::Walk;
