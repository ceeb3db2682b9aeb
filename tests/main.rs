//! End-to-end tests of the built program and of its window.

mod command_line;
mod drawing;
pub mod driver;
mod exports;
mod floor_panels;
mod panels;
mod playing;
mod render;
mod running;
mod samples;
mod shell;
mod undo;
mod window;
