//! Linux's sound library, loaded when first wanted so that building needs no system packages.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::{Arc, Mutex, OnceLock};

use libloading::Library;

use super::mixer::{Mixer, RATE, lock};

type Pcm = *mut c_void;
type Handler = extern "C" fn();
const PLAYBACK: c_int = 0;
const FLOAT_SAMPLES: c_int = if cfg!(target_endian = "little") { 14 } else { 15 };
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 60_000;
/// The device is let go after this many silent buffers, about three seconds.
const SILENT_BUFFERS: u32 = 256;

/// Plays the mixer until it falls silent. Returns `None` if there is no library or no device, or it is lost.
pub fn play(mixer: &Arc<Mutex<Mixer>>) -> Option<()> {
    static LIBRARY: OnceLock<Option<Library>> = OnceLock::new();
    extern "C" fn say_nothing() {}
    // SAFETY: the signatures are those of alsa/pcm.h and alsa/error.h; the library outlives every call;
    // the handle is used only between a successful open and its close; and a handler that reads no
    // arguments suits any C call.
    unsafe {
        let library = LIBRARY.get_or_init(|| Library::new("libasound.so.2").ok()).as_ref()?;
        macro_rules! function {
            ($name:literal, $($argument:ty),* => $result:ty) => {
                library.get::<unsafe extern "C" fn($($argument),*) -> $result>($name).ok()?
            };
        }
        let open = function!(b"snd_pcm_open", *mut Pcm, *const c_char, c_int, c_int => c_int);
        let set_up =
            function!(b"snd_pcm_set_params", Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint => c_int);
        let write = function!(b"snd_pcm_writei", Pcm, *const c_void, c_ulong => c_long);
        let recover = function!(b"snd_pcm_recover", Pcm, c_int, c_int => c_int);
        let close = function!(b"snd_pcm_close", Pcm => c_int);
        function!(b"snd_lib_error_set_handler", Handler => c_int)(say_nothing);

        let mut pcm = std::ptr::null_mut();
        if open(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
            return None;
        }
        let mut working = set_up(pcm, FLOAT_SAMPLES, INTERLEAVED, 2, RATE, 1, LATENCY_MICROSECONDS) >= 0;
        let (mut frames, mut silent) = ([[0.0_f32; 2]; 512], 0);
        while working && silent < SILENT_BUFFERS {
            let mut mixer = lock(mixer);
            silent = if mixer.is_silent() { silent + 1 } else { 0 };
            mixer.mix(&mut frames);
            drop(mixer);
            let written = write(pcm, frames.as_ptr().cast(), frames.len() as c_ulong);
            working = written >= 0 || recover(pcm, written as c_int, 1) >= 0;
        }
        close(pcm);
        working.then_some(())
    }
}
