//! The one thread that feeds the audio device.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[cfg(target_os = "linux")]
use super::alsa as device;
use super::mixer::{Mixer, lock};
#[cfg(not(target_os = "linux"))]
use super::other_systems as device;
use crate::job::Job;

/// How long a device that is missing or has failed is left before it is tried again.
const RETRY_DELAY: Duration = Duration::from_secs(1);

/// The thread outlives each silence, since on Windows cpal is not safe to use again once the thread that
/// first used it has ended.
pub(super) struct Output {
    wake: SyncSender<()>,
    _thread: Job<()>,
}

impl Output {
    pub fn start(mixer: Arc<Mutex<Mixer>>) -> Self {
        let (wake, woken) = sync_channel(1);
        Self { wake, _thread: Job::service("sound", move |_| play_when_woken(&mixer, &woken)) }
    }

    /// Tells the thread that the mixer has something to play.
    pub fn wake(&self) {
        // If the channel is full, it has been told already.
        self.wake.try_send(()).unwrap_or_default();
    }
}

fn play_when_woken(mixer: &Arc<Mutex<Mixer>>, woken: &Receiver<()>) {
    for () in woken {
        let is_silent = lock(mixer).is_silent();
        if !is_silent && device::play(mixer).is_none() {
            std::thread::sleep(RETRY_DELAY);
            // Sounds that waited for the device would come too late.
            lock(mixer).clear();
        }
    }
}
