//! Hoistway's own files, which are RON.
//!
//! ```
//! use hoistway_formats::native;
//!
//! let text = r#"(version: 2, floors: { 0: (label: "G", height: 3.2, interfloor: 0.3) })"#;
//! let building = native::from_str(text)?;
//! assert_eq!(building.floors.len(), 1);
//! assert_eq!(native::from_str(&native::to_string(&building)?)?, building);
//! # Ok::<(), hoistway_formats::Diagnostic>(())
//! ```

mod explain;
mod migrate;
mod next_ids;
pub(crate) mod paths;
mod read;
mod survey;
mod syntax;
mod tokens;
mod write;

pub use read::from_str;
pub(crate) use survey::entry_positions;
pub use syntax::{MOST_BYTES, VERSION};
pub use write::to_string;
