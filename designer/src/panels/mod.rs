//! The panels of the dock, other than the 3D view.

pub mod catalogue;
pub mod finishes;
pub mod floors;
pub mod history;
pub mod import_report;
pub mod inspector;
pub mod log;
pub mod outline;
pub mod plan;
pub mod problems;
pub mod script;
pub mod section;
pub mod stops;
pub mod traffic;
