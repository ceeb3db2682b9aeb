//! Sound on Windows and macOS. On Linux, cpal would need system packages to build.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::mixer::{Mixer, RATE, lock};

const POLL: Duration = Duration::from_millis(250);
/// The device is let go after this many silent polls, three seconds.
const SILENT_POLLS: u32 = 12;

/// Plays the mixer until it falls silent. Returns `None` if there is no device, or it is lost.
pub fn play(mixer: &Arc<Mutex<Mixer>>) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let channels = usize::from(config.channels).max(1);
    let mut frames = resampled(Arc::clone(mixer), config.sample_rate);
    let fill = move |samples: &mut [f32], _: &_| {
        for (slots, frame) in samples.chunks_mut(channels).zip(&mut frames) {
            slots.fill(0.0);
            slots.iter_mut().zip(frame).for_each(|(slot, sample)| *slot = sample);
        }
    };
    let has_failed = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&has_failed);
    let on_error = move |error: cpal::Error| {
        // The stream carries on after these.
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            flag.store(true, Ordering::Relaxed);
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    stream.play().ok()?;
    let mut silent = 0;
    while silent < SILENT_POLLS {
        std::thread::sleep(POLL);
        if has_failed.load(Ordering::Relaxed) {
            return None;
        }
        silent = if lock(mixer).is_silent() { silent + 1 } else { 0 };
    }
    Some(())
}

/// The mixer's frames at a device's own rate.
fn resampled(mixer: Arc<Mutex<Mixer>>, rate: u32) -> impl Iterator<Item = [f32; 2]> + Send {
    let buffers = std::iter::repeat_with(move || {
        let mut frames = [[0.0; 2]; 512];
        lock(&mixer).mix(&mut frames);
        frames
    });
    let mut source = buffers.flatten();
    let step = RATE as f32 / rate.max(1) as f32;
    let (mut from, mut to, mut between) = ([0.0; 2], [0.0; 2], 0.0);
    std::iter::repeat_with(move || {
        between += step;
        while between >= 1.0 {
            (from, to, between) = (to, source.next().unwrap_or_default(), between - 1.0);
        }
        [0, 1].map(|ear| from[ear] + (to[ear] - from[ear]) * between)
    })
}
