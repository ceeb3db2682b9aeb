//! The building as people on foot find it: where they can stand, and the ways between.
//!
//! A [`Site`] is worked out from what is drawn. Slabs can be walked on; walls, columns and shafts are
//! in the way; doors let people through; stairs, escalators and walkways link places.

mod connectors;
mod faults;
mod layout;
mod placing;
mod routes;
mod site;
mod space;
mod survey;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use faults::{Fault, FaultKind};
pub(crate) use placing::entrance_floors;
pub use site::Site;
pub(crate) use site::{AreaIndex, PointId};
pub(crate) use walk::Walk;
