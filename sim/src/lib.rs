//! Hoistway's engine: the building, its geometry, its checks, and life in it.
//!
//! It reads no files and draws nothing, so any front end can share it. Lengths are metres, in a
//! right-handed frame with Z up.

#![warn(missing_docs)]

#[macro_use]
mod record;

mod box_tree;
mod index;
mod polygon;

pub mod analysis;
pub mod building;
pub mod checks;
pub mod dispatch;
pub mod edit;
pub mod elevator;
pub mod geometry;
pub mod people;
pub mod template;
pub mod traffic;
pub mod units;
pub mod walker;

pub use glam;
