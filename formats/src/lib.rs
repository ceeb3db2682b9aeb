//! Bytes in and out: Hoistway's own files, Skyscraper scripts, IFC models, plans to trace, and the exports.
//!
//! A whole front end, which opens a building, changes it, judges it, saves it and exports it:
//!
//! ```
//! use hoistway_formats::{OpenOptions, Progress, export, open, save};
//! use hoistway_sim::building::FloorNumber;
//! use hoistway_sim::{analysis, checks, edit};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("tower.ron");
//! # save(&hoistway_sim::template::Tower::default().build()?, &path)?;
//! let progress = Progress::default();
//! let mut building = open(&path, &OpenOptions::default(), &progress)?.building;
//!
//! edit::floors::repeat(&mut building, FloorNumber(1), 2)?;
//! for problem in checks::check(&building) {
//!     println!("{}: {}", problem.severity, problem.message);
//! }
//! println!("{}", analysis::verdict(&building, progress.cancel_flag())?);
//!
//! save(&building, &path)?;
//! export::export(&building, &path.with_extension("pdf"), &export::Options::default(), &progress)?;
//! # assert!(path.with_extension("pdf").is_file());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod assets;
mod diagnostic;
mod document;
mod double_lines;
pub mod export;
mod file_problems;
pub mod files;
mod fonts;
pub mod ifc;
pub mod legacy;
pub mod models;
pub mod native;
mod options;
pub mod passengers;
pub mod pictures;
pub mod plans;
mod positions;
mod progress;
pub mod sounds;
mod spline;
pub mod text;
pub mod write_back;

/// The name that [`TextPosition`] had in release 0.1.
pub use diagnostic::TextPosition as Place;
pub use diagnostic::{Diagnostic, Severity, TextPosition};
pub use document::{Opened, is_imported, is_script, open, save};
pub use file_problems::{FileChecker, FileProblem};
pub use options::OpenOptions;
pub use positions::ObjectPositions;
pub use progress::Progress;
