//! Chimes, doors, motors, buttons and announcements, placed in space. With no audio device there is silence.

#[cfg(target_os = "linux")]
mod alsa;
mod clips;
mod mixer;
#[cfg(not(target_os = "linux"))]
mod other_systems;
mod output;
mod soundtrack;
mod speaker;
mod surroundings;
mod tones;

pub use clips::{CarSound, Clip, ask_to_hear, take_audition};
pub use mixer::{Listener, RATE, Source};
pub use soundtrack::Soundtrack;
pub use speaker::Speaker;
pub use surroundings::surroundings;
pub use tones::Tone;
