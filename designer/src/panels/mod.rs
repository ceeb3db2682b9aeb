//! The panels of the dock, other than the 3D view.

pub mod floors;
pub mod plan;
pub mod problems;
pub mod section;
pub mod stops;
pub mod traffic;
