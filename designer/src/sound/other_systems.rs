//! Sound is played on Linux alone.

use std::sync::{Arc, Mutex};

use super::mixer::Mixer;

pub fn play(_: &Arc<Mutex<Mixer>>) -> Option<()> {
    None
}
