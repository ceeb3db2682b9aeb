//! Sound through a real PulseAudio server of the test's own, which records what it is played.
//!
//! It is a program apart from the other tests because it sets the environment.
#![cfg(target_os = "linux")]

use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use glam::Vec3;
use hoistway::sound::{Clip, Listener, Source, Speaker, Tone};
use hoistway_sim::building::{Building, Direction};

/// Only a fault takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// The server, and a recorder of its one output.
fn start_server(folder: &Path) -> (Process, Process) {
    let socket = format!("module-native-protocol-unix auth-anonymous=1 socket={}/socket", folder.display());
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--use-pid-file=no", "--exit-idle-time=-1", "-L", "module-null-sink", "-L", &socket]);
    let server = Process(server.stderr(Stdio::null()).spawn().unwrap());
    let began = Instant::now();
    while !Command::new("pactl").arg("info").output().unwrap().status.success() {
        assert!(began.elapsed() < PATIENCE, "the server starts");
        std::thread::sleep(Duration::from_millis(50));
    }
    let mut recorder = Command::new("parec");
    recorder.args(["--device=null.monitor", "--format=s16le", "--channels=1", "--latency-msec=50"]);
    (server, Process(recorder.stdout(Stdio::piped()).spawn().unwrap()))
}

/// Does `each_time` about ten times a second until a whole second has been all loud, or all quiet.
fn record_until(recorder: &mut Process, loud: bool, what: &str, mut each_time: impl FnMut()) {
    let (began, mut tenths) = (Instant::now(), 0);
    while tenths < 10 {
        assert!(began.elapsed() < PATIENCE, "{what}");
        each_time();
        let mut samples = [[0; 2]; 4410];
        recorder.0.stdout.as_mut().unwrap().read_exact(samples.as_flattened_mut()).unwrap();
        let is_loud = samples.into_iter().any(|sample| i16::from_le_bytes(sample).unsigned_abs() > 500);
        tenths = if is_loud == loud { tenths + 1 } else { 0 };
    }
}

#[test]
#[ignore = "needs pulseaudio, pulseaudio-utils and libasound2-plugins"]
fn sound_survives_a_server_that_is_late_or_restarts_and_stops_when_the_window_does() {
    let folder = tempfile::tempdir().unwrap();
    let settings = folder.path().join("alsa.conf");
    std::fs::write(&settings, "pcm.default { type pulse }").unwrap();
    // SAFETY: this is the program's only test, and it has started no thread yet.
    unsafe {
        std::env::set_var("ALSA_CONFIG_PATH", settings);
        std::env::set_var("PULSE_SERVER", format!("unix:{}/socket", folder.path().display()));
        std::env::set_var("HOME", folder.path());
        std::env::set_var("XDG_RUNTIME_DIR", folder.path());
    }
    let (building, mut speaker) = (Building::default(), Speaker::default());
    let listener = Listener { at: Vec3::ZERO, right: Vec3::X, volume: 1.0 };
    speaker.listen(&building, listener);
    let hum = |speaker: &mut Speaker| speaker.keep_up(&[(Clip::Own(Tone::Ride), Source::at(Vec3::Z))]);
    hum(&mut speaker);

    let (server, mut recorder) = start_server(folder.path());
    record_until(&mut recorder, true, "a server that starts late is found", || hum(&mut speaker));
    record_until(&mut recorder, false, "the motor stops when no frames are drawn", || {});
    record_until(&mut recorder, true, "the motor starts again", || hum(&mut speaker));
    drop((recorder, server));

    let (_server, mut recorder) = start_server(folder.path());
    let chime = || speaker.play(&Clip::Own(Tone::Chime(Direction::Up)), Source::at(Vec3::Z));
    record_until(&mut recorder, true, "sound comes back after the server restarts", chime);
}
