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
use crate::viewport::request::{Cutaway, FrameRequest};
use crate::viewport::view_scene::ViewScene;

/// Each quality level's effects and resolution scale, from the finest to the quickest.
const QUALITY_LEVELS: [(Effects, f32); 5] = [
    (Effects::All, 1.0),
    (Effects::Some, 1.0),
    (Effects::Off, 1.0),
    (Effects::Off, 0.7),
    (Effects::Off, 0.5),
];
const LAST_SHARP_LEVEL: usize = 2;
/// The longest that a moving frame may take at each level before the next is tried. Resolution is lowered
/// last.
const FRAME_LIMITS_MS: [u64; 5] = [28, 45, 70, 70, u64::MAX];
/// How long the picture must be still before it is redrawn at the finest level.
const SETTLING_SECONDS: f64 = 0.35;

/// Chooses the quality level of moving frames from their recent draw times.
#[derive(Debug, Default)]
struct QualityController {
    level: usize,
    slow_frames: u32,
    quick_frames: u32,
}

impl QualityController {
    fn note(&mut self, took: Duration) {
        let limit = |level: usize| Duration::from_millis(FRAME_LIMITS_MS[level]);
        let quick = self.level > 0 && took < limit(self.level - 1) / 4;
        // One slow frame may only have been loading something.
        self.slow_frames = if took > limit(self.level) { self.slow_frames + 1 } else { 0 };
        self.quick_frames = if quick { self.quick_frames + 1 } else { 0 };
        if self.slow_frames >= 3 {
            *self = Self { level: self.level + 1, ..Self::default() };
        } else if self.quick_frames >= 30 {
            *self = Self { level: self.level - 1, ..Self::default() };
        }
    }
}

/// What the picture on the canvas shows.
struct Drawn {
    camera: Camera,
    size: [u32; 2],
    cutaway: Cutaway,
    effects: Effects,
    instant: Option<Instant>,
    doors: Doors,
    level: usize,
    at: f64,
}

impl Drawn {
    /// `follows_run` is whether the picture has something that moves with the run's time alone.
    fn shows(&self, request: &FrameRequest, follows_run: bool) -> bool {
        let same_life = match (&self.instant, request.instant) {
            (Some(then), Some(now)) => {
                (&then.cars, &then.landings, &then.assignments, &then.keypad_messages, &then.people)
                    == (&now.cars, &now.landings, &now.assignments, &now.keypad_messages, &now.people)
                    && then.controls == now.controls
                    && (then.time == now.time || !follows_run)
            }
            (then, now) => then.is_none() && now.is_none(),
        };
        (self.camera, self.size, self.cutaway, self.effects)
            == (request.camera, request.size, request.cutaway, request.effects)
            && self.doors == *request.doors
            && same_life
    }
}

pub struct Canvas {
    /// Shared with the callback that shows the picture. It is empty once the window is closing.
    renderer: Arc<Mutex<Option<Renderer>>>,
    /// Why there is no picture.
    pub failure: Option<String>,
    quality: QualityController,
    /// Whether moving frames keep their resolution, however slow, so that buttons can be read.
    pub keeps_sharp: bool,
    /// Finer levels have failed to draw.
    finest_working: usize,
    /// Why a draw failed, until the panel has dealt with it.
    fault: Option<String>,
    drawn: Option<Drawn>,
}

impl Canvas {
    pub fn new(gl: Option<Arc<eframe::glow::Context>>) -> Self {
        let (renderer, failure) = match gl.map(Renderer::new).transpose() {
            Ok(renderer) => (renderer, None),
            Err(failure) => (None, Some(format!("{failure:#}"))),
        };
        let level = if renderer.as_ref().is_some_and(Renderer::is_software) { 1 } else { 0 };
        let quality = QualityController { level, ..QualityController::default() };
        Self {
            renderer: Arc::new(Mutex::new(renderer)),
            failure,
            quality,
            keeps_sharp: false,
            finest_working: 0,
            fault: None,
            drawn: None,
        }
    }

    pub fn close(&mut self) {
        self.renderer.lock().unwrap_or_else(PoisonError::into_inner).take();
    }

    /// Why the last draw failed, if it did. The scene must then be made anew, as its textures may be lost.
    pub fn take_fault(&mut self) -> Option<String> {
        self.fault.take()
    }

    /// Whether [`retry`](Self::retry) could help.
    pub fn can_retry(&self) -> bool {
        self.finest_working > 0
    }

    /// Forgets the draws that failed.
    pub fn retry(&mut self) {
        if self.can_retry() {
            (self.failure, self.finest_working, self.drawn) = (None, 0, None);
        }
    }

    /// Forces a redraw, after the scene has changed.
    pub fn invalidate(&mut self) {
        self.drawn = None;
    }

    /// Shows the requested view, redrawing it only if it has changed. `request.effects` is an upper limit.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, view_scene: &mut ViewScene, request: &FrameRequest) {
        let shared = self.renderer.clone();
        let mut held = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(renderer) = held.as_mut().filter(|_| self.failure.is_none()) else { return };
        let finest = QUALITY_LEVELS.iter().position(|(effects, _)| *effects <= request.effects).unwrap_or(0);
        let finest = finest.max(self.finest_working);
        let coarsest = if self.keeps_sharp { LAST_SHARP_LEVEL } else { QUALITY_LEVELS.len() };
        let (now, moving) = (ui.time(), self.quality.level.min(coarsest).max(finest));
        let level = match self
            .drawn
            .as_ref()
            .filter(|drawn| drawn.shows(request, view_scene.follows_run()) && !view_scene.is_animated())
        {
            None => Some(moving),
            Some(drawn) => {
                (drawn.level > finest && now - drawn.at >= SETTLING_SECONDS && !view_scene.is_busy())
                    .then_some(finest)
            }
        };
        if let Some(level) = level {
            let (effects, share) = QUALITY_LEVELS[level];
            let frame = view_scene.frame(&FrameRequest { effects, ..*request });
            // Waiting for the screen's refresh is no part of what drawing costs.
            renderer.wait_until_idle();
            let began = Clock::now();
            let size = request.size.map(|side| (side as f32 * share).ceil().max(1.0) as u32);
            if let Err(fault) = renderer.draw(&frame, size) {
                return self.note_fault(ui, level, &fault);
            }
            if level == moving {
                self.quality.level = level;
                self.quality.note(began.elapsed());
            }
            let FrameRequest { camera, size, cutaway, effects, instant, doors, .. } = *request;
            let (instant, doors, at) = (instant.cloned(), doors.clone(), now + began.elapsed().as_secs_f64());
            self.drawn = Some(Drawn { camera, size, cutaway, effects, instant, doors, level, at });
        } else if let Err(fault) = renderer.upload(view_scene.uploads()) {
            return self.note_fault(ui, finest, &fault);
        }
        if view_scene.is_animated() {
            ui.request_repaint();
        } else if view_scene.is_busy() {
            // Often, so that the textures that have been made do not pile up in memory.
            ui.request_repaint_after(Duration::from_millis(30));
        } else if self.drawn.as_ref().is_some_and(|drawn| drawn.level > finest) {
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

    /// Gives up on a quality level, and on the finer ones.
    fn note_fault(&mut self, ui: &Ui, level: usize, fault: &anyhow::Error) {
        (self.finest_working, self.drawn, self.fault) = (level + 1, None, Some(format!("{fault:#}")));
        self.failure = self.fault.clone().filter(|_| self.finest_working == QUALITY_LEVELS.len());
        ui.request_repaint();
    }

    pub fn render_image(&mut self, view_scene: &mut ViewScene, request: &FrameRequest) -> Result<RgbImage> {
        self.invalidate();
        let mut renderer = self.renderer.lock().unwrap_or_else(PoisonError::into_inner);
        renderer
            .as_mut()
            .context("a picture needs OpenGL 3.3")?
            .render_image(&view_scene.finished_frame(request), request.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settles_on(cost_ms: [u64; 5], from: usize) -> usize {
        let mut quality = QualityController { level: from, ..QualityController::default() };
        (0..300).for_each(|_| quality.note(Duration::from_millis(cost_ms[quality.level])));
        quality.level
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_failed_draw_is_tried_more_cheaply_and_the_last_failure_can_be_retried() {
        use eframe::glow::{HasContext, MAX_TEXTURE_SIZE};

        let context = crate::viewport::gl::Headless::new().unwrap();
        let widest = unsafe { context.gl.get_parameter_i32(MAX_TEXTURE_SIZE) } as u32;
        let (mut canvas, ctx) = (Canvas::new(Some(context.gl.clone())), egui::Context::default());
        let (mut view_scene, doors) = (ViewScene::default(), Doors::default());
        let mut show = |canvas: &mut Canvas, width: u32| {
            let request = FrameRequest {
                camera: Camera::default(),
                size: [width, 4],
                cutaway: Cutaway::Whole,
                effects: Effects::Off,
                instant: None,
                doors: &doors,
                clock: 0.0,
            };
            for _ in QUALITY_LEVELS {
                let paint = |ui: &mut Ui| canvas.paint(ui, Rect::ZERO, &mut view_scene, &request);
                ctx.run_ui(Default::default(), paint).textures_delta.clear();
            }
            canvas.drawn.as_ref().map(|drawn| QUALITY_LEVELS[drawn.level].1)
        };

        canvas.quality.level = QUALITY_LEVELS.len() - 1;
        assert_eq!(show(&mut canvas, 64), Some(0.5));
        canvas.keeps_sharp = true;
        assert_eq!(show(&mut canvas, 65), Some(1.0));

        assert_eq!(show(&mut canvas, widest + 1), Some(0.7));
        assert!(canvas.take_fault().is_some() && canvas.failure.is_none());
        assert_eq!(show(&mut canvas, widest * 3), None);
        assert!(canvas.failure.as_ref().is_some_and(|why| why.contains("cannot draw a picture")));
        canvas.retry();
        assert!(show(&mut canvas, 64).is_some() && canvas.failure.is_none());
    }

    #[test]
    fn effects_step_down_on_a_slow_renderer_and_up_on_a_quick_one() {
        assert_eq!(settles_on([400, 120, 40, 25, 15], 0), 2);
        assert_eq!(settles_on([4000, 1200, 400, 250, 150], 0), 4);
        assert_eq!(settles_on([5, 3, 2, 1, 1], 4), 0);
    }
}
