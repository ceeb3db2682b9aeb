//! Play: the simulation instant that every view draws, and the results that follow each edit.

mod car_panel;
mod colours;
mod controls;
mod results;
mod session;
mod setup;
mod state;

pub use car_panel::car_panel;
pub use colours::{car_colour, person_colour};
pub use results::{Assessment, Study};
pub use setup::Setup;
pub use state::{Follow, Play};
