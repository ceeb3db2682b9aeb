//! Play: the simulation instant that every view draws, and the results that follow each edit.

mod bars;
mod car_panel;
mod colours;
mod commands;
mod playback;
mod results;
mod setup;
mod state;
mod timeline;

pub use car_panel::car_panel;
pub use colours::{car_colour, group_colour, person_colour};
pub use results::{Assessment, Crowds, Study};
pub use setup::Setup;
pub use state::{Follow, Play, SPEED_RANGE};
