//! Keeps the panel's picture up to date, with as many effects as the renderer has time for.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant as Clock};

use anyhow::{Context as _, Result};
use eframe::egui_glow::CallbackFn;
use egui::{PaintCallback, Rect, Ui};
use hoistway_sim::traffic::Instant;
use hoistway_sim::walker::Doors;
use image::RgbImage;

use crate::viewport::camera::Camera;
use crate::viewport::frame::Effects;
use crate::viewport::gl::Renderer;
use crate::viewport::shot::{Reveal, Shot};
use crate::viewport::stage::Stage;

/// The effects, and the share of the pixels across, from finest to quickest.
const LADDER: [(Effects, f32); 5] = [
    (Effects::All, 1.0),
    (Effects::Some, 1.0),
    (Effects::Off, 1.0),
    (Effects::Off, 0.7),
    (Effects::Off, 0.5),
];
/// The longest that a moving picture may take on each rung. Blur is the last resort.
const PATIENCE_MS: [u64; 5] = [28, 45, 70, 70, u64::MAX];
/// The stillness after which the picture is drawn once more, at its finest.
const SETTLING_SECONDS: f64 = 0.35;

/// Chooses the rung for moving pictures from how long they have been taking.
#[derive(Debug, Default)]
struct Governor {
    rung: usize,
    slow_frames: u32,
    quick_frames: u32,
}

impl Governor {
    fn note(&mut self, took: Duration) {
        let patience = |rung: usize| Duration::from_millis(PATIENCE_MS[rung]);
        let quick = self.rung > 0 && took < patience(self.rung - 1) / 4;
        // One slow frame may only have been loading something.
        self.slow_frames = if took > patience(self.rung) { self.slow_frames + 1 } else { 0 };
        self.quick_frames = if quick { self.quick_frames + 1 } else { 0 };
        if self.slow_frames >= 3 {
            *self = Self { rung: self.rung + 1, ..Self::default() };
        } else if self.quick_frames >= 30 {
            *self = Self { rung: self.rung - 1, ..Self::default() };
        }
    }
}

/// What the picture on the canvas shows.
struct Drawn {
    camera: Camera,
    size: [u32; 2],
    reveal: Reveal,
    effects: Effects,
    instant: Option<Instant>,
    doors: Doors,
    rung: usize,
    at: f64,
}

impl Drawn {
    fn shows(&self, shot: &Shot) -> bool {
        let same_life = match (&self.instant, shot.instant) {
            (Some(then), Some(now)) => {
                (&then.cars, &then.landings, &then.assignments, &then.people)
                    == (&now.cars, &now.landings, &now.assignments, &now.people)
            }
            (then, now) => then.is_none() && now.is_none(),
        };
        (self.camera, self.size, self.reveal, self.effects)
            == (shot.camera, shot.size, shot.reveal, shot.effects)
            && self.doors == *shot.doors
            && same_life
    }
}

pub struct Canvas {
    /// Shared with the callback that shows the picture. It is empty once the window is closing.
    renderer: Arc<Mutex<Option<Renderer>>>,
    /// Why there is no picture.
    pub failure: Option<String>,
    governor: Governor,
    drawn: Option<Drawn>,
}

impl Canvas {
    pub fn new(gl: Option<Arc<eframe::glow::Context>>) -> Self {
        let (renderer, failure) = match gl.map(Renderer::new).transpose() {
            Ok(renderer) => (renderer, None),
            Err(failure) => (None, Some(format!("{failure:#}"))),
        };
        let rung = if renderer.as_ref().is_some_and(Renderer::is_software) { 1 } else { 0 };
        let governor = Governor { rung, ..Governor::default() };
        Self { renderer: Arc::new(Mutex::new(renderer)), failure, governor, drawn: None }
    }

    pub fn close(&mut self) {
        self.renderer.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    /// Says that the stage has changed.
    pub fn invalidate(&mut self) {
        self.drawn = None;
    }

    /// Shows a shot, whose `effects` are the most that it may have. It is drawn only if it has changed.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, stage: &mut Stage, shot: &Shot) {
        let shared = self.renderer.clone();
        let mut held = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(renderer) = held.as_mut().filter(|_| self.failure.is_none()) else { return };
        let finest = LADDER.iter().position(|(effects, _)| *effects <= shot.effects).unwrap_or(0);
        let (now, moving) = (ui.time(), self.governor.rung.max(finest));
        let rung = match self.drawn.as_ref().filter(|drawn| drawn.shows(shot) && !stage.is_animated()) {
            None => Some(moving),
            Some(drawn) => (drawn.rung > finest && now - drawn.at >= SETTLING_SECONDS && !stage.is_busy())
                .then_some(finest),
        };
        if let Some(rung) = rung {
            let (effects, share) = LADDER[rung];
            let frame = stage.frame(&Shot { effects, ..*shot });
            let began = Clock::now();
            let size = shot.size.map(|side| (side as f32 * share).ceil().max(1.0) as u32);
            self.failure = renderer.draw(&frame, size).err().map(|failure| format!("{failure:#}"));
            if rung == moving {
                self.governor.rung = rung;
                self.governor.note(began.elapsed());
            }
            let Shot { camera, size, reveal, effects, instant, doors, .. } = *shot;
            let (instant, doors, at) = (instant.cloned(), doors.clone(), now + began.elapsed().as_secs_f64());
            self.drawn = Some(Drawn { camera, size, reveal, effects, instant, doors, rung, at });
        }
        if stage.is_animated() {
            ui.request_repaint();
        } else if stage.is_busy() || self.drawn.as_ref().is_some_and(|drawn| drawn.rung > finest) {
            ui.request_repaint_after(Duration::from_millis(100));
        }

        let renderer = self.renderer.clone();
        let show = CallbackFn::new(move |info, _| {
            let place = info.viewport_in_pixels();
            let (width, height) = (place.width_px as u32, place.height_px as u32);
            if let Some(renderer) = renderer.lock().unwrap_or_else(PoisonError::into_inner).as_mut() {
                renderer.show(three_d::Viewport { x: place.left_px, y: place.from_bottom_px, width, height });
            }
        });
        ui.painter().add(PaintCallback { rect, callback: Arc::new(show) });
    }

    pub fn photograph(&mut self, stage: &mut Stage, shot: &Shot) -> Result<RgbImage> {
        self.invalidate();
        let mut renderer = self.renderer.lock().unwrap_or_else(PoisonError::into_inner);
        renderer
            .as_mut()
            .context("a picture needs OpenGL 3.3")?
            .photograph(&stage.finished_frame(shot), shot.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settles_on(cost_ms: [u64; 5], from: usize) -> usize {
        let mut governor = Governor { rung: from, ..Governor::default() };
        (0..300).for_each(|_| governor.note(Duration::from_millis(cost_ms[governor.rung])));
        governor.rung
    }

    #[test]
    fn effects_step_down_on_a_slow_renderer_and_up_on_a_quick_one() {
        assert_eq!(settles_on([400, 120, 40, 25, 15], 0), 2);
        assert_eq!(settles_on([4000, 1200, 400, 250, 150], 0), 4);
        assert_eq!(settles_on([5, 3, 2, 1, 1], 4), 0);
    }
}
