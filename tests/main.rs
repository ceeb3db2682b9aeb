//! End-to-end tests of the built program and of its window.

mod architects_files;
mod command_line;
mod dispatcher_command;
mod drawing;
pub mod driver;
mod evacuation;
mod exports;
mod floor_panels;
mod live_link;
mod modules;
mod names;
mod options;
mod panels;
mod playing;
mod render;
mod running;
mod samples;
mod scripts;
mod shell;
mod sounds;
mod typed_values;
mod undo;
mod verdict;
mod window;
mod writing;
