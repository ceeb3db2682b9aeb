//! Tests of the readers and writers through their public interface.

mod cab_styles;
mod controls;
mod exports;
mod file_problems;
mod flawed_files;
mod ifc_import;
mod legacy_edits;
mod legacy_export;
mod legacy_import;
mod models;
mod native;
mod passengers;
mod plans;
mod write_back;
