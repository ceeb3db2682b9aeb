//! The designer: its window and its command line.
//!
//! This library exists for the `hoistway` program, its tests and its benchmarks, and promises no
//! stable interface. Front ends build on `hoistway_sim` and `hoistway_formats`.

pub mod app;
mod bidi;
pub mod command;
pub mod dialogs;
pub mod editor;
pub mod job;
pub mod link;
pub mod measure;
pub mod panels;
pub mod paths;
pub mod play;
pub mod samples;
pub mod session;
pub mod sound;
pub mod theme;
pub mod tools;
pub mod viewport;
pub mod widgets;
mod window;

pub use window::open_window;
