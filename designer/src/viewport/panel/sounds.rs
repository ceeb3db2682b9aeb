//! Gives the sounds of play a listener at the camera.

use std::time::Duration;

use crate::editor::Editor;
use crate::play::Play;
use crate::sound::{Listener, Soundtrack, Speaker, surroundings, take_audition};
use crate::viewport::camera::Camera;

/// Above this speed of play there is no sound, since it would all overlap.
const FASTEST_HEARD: f64 = 4.0;
/// A sound that repeats has to be kept up this often, even while nothing moves.
const KEEP_UP: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct PlaySounds {
    pub speaker: Speaker,
    soundtrack: Soundtrack,
}

impl PlaySounds {
    pub fn listen(
        &mut self,
        editor: &mut Editor,
        play: &Play,
        camera: &Camera,
        is_walking: bool,
        volume: f32,
    ) {
        let listener = Listener { at: camera.eye.as_vec3(), right: camera.right().as_vec3(), volume };
        let (building, is_heard) = (editor.committed(), play.is_running() && play.speed() <= FASTEST_HEARD);
        self.speaker.listen(building, listener);
        let run = play.simulation().zip(play.instant());
        let mut repeating = self.soundtrack.follow(&mut self.speaker, building, run.filter(|_| is_heard));
        if is_walking && (is_heard || run.is_none()) {
            repeating.extend(surroundings(building, play.instant(), listener.at));
        }
        self.speaker.keep_up(&repeating);
        if let Some(clip) = take_audition(editor.ctx()) {
            self.speaker.audition(&clip);
        }
        if self.speaker.is_repeating() {
            editor.ctx().request_repaint_after(KEEP_UP);
        }
        self.speaker.take_failures().into_iter().for_each(|failure| editor.log.note(failure));
    }
}
