//! Bytes in and out: Hoistway's own files, Skyscraper scripts, and the exports.

#![warn(missing_docs)]

mod diagnostic;
mod document;
pub mod export;
pub mod files;
pub mod legacy;
pub mod models;
pub mod native;
pub mod passengers;
pub mod pictures;
mod progress;
pub mod sounds;
pub mod text;

pub use diagnostic::{Diagnostic, Place, Severity};
pub use document::{OpenOptions, Opened, is_script, open, save};
pub use progress::Progress;
