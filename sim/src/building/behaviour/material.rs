//! Materials that move.

use std::f64::consts::TAU;

use glam::{Affine2, DVec2, Vec2};

use crate::building::AssetPath;
use crate::units::Seconds;

record! {
    /// How a material's image changes with time.
    pub struct MaterialAnimation {
        optional {
            /// The pictures that it shows in turn.
            frames: Vec<AnimationFrame> = Vec::new(),
            /// Makes the frames a slideshow, which actions can start and stop.
            slideshow: Option<Slideshow> = None,
            /// Pictures a second, right and up.
            scroll: DVec2 = DVec2::ZERO,
            /// Turns a second.
            spin: f64 = 0.0,
            /// Changes that come and go. Several combine.
            waves: Vec<Wave> = Vec::new(),
            /// The Ogre material that Skyscraper draws in its place.
            ogre_material: String = String::new(),
        }
    }
}

impl MaterialAnimation {
    /// Whether it ever looks other than its material's image.
    pub fn moves(&self) -> bool {
        self.frames.len() > 1 || self.scroll != DVec2::ZERO || self.spin != 0.0 || !self.waves.is_empty()
    }

    /// How fast its frames run until an action says otherwise: 1, or 0 for a slideshow that waits.
    pub fn starting_rate(&self) -> f64 {
        self.slideshow.is_none_or(|slideshow| slideshow.running).into()
    }

    /// The index of the frame that shows once they have run for this long.
    pub fn frame_at(&self, Seconds(time): Seconds) -> Option<usize> {
        let length = |frame: &AnimationFrame| frame.time.0.max(0.0);
        // As in Skyscraper, a slideshow gives its first picture two turns at the start.
        let extra_turn = if self.slideshow.is_some() { length(self.frames.first()?) } else { 0.0 };
        let mut left = (time - extra_turn).max(0.0) % self.frames.iter().map(length).sum::<f64>();
        self.frames.iter().position(|frame| {
            left -= length(frame);
            left < 0.0
        })
    }

    /// Takes a face's texture coordinates to the point of the image that is there at this time.
    pub fn placement_at(&self, Seconds(time): Seconds) -> Affine2 {
        let (mut scroll, mut turns, mut scale) = (self.scroll * time, self.spin * time, DVec2::ONE);
        for wave in &self.waves {
            let value = wave.base
                + wave.amplitude * wave.form.at((wave.frequency * time + wave.phase).rem_euclid(1.0));
            match wave.target {
                WaveTarget::ScrollAcross => scroll.x += value,
                WaveTarget::ScrollUp => scroll.y += value,
                WaveTarget::Rotate => turns += value,
                WaveTarget::ScaleAcross => scale.x *= value,
                WaveTarget::ScaleUp => scale.y *= value,
            }
        }
        let shrink = scale.map(|scale| 1.0 / scale.abs().max(1e-3).copysign(scale)).as_vec2();
        // The image repeats, so dropping whole repeats changes nothing and keeps the numbers precise.
        let shift = (scroll.fract() * DVec2::new(-1.0, 1.0)).as_vec2();
        Affine2::from_angle_translation((-TAU * turns.fract()) as f32, Vec2::splat(0.5))
            * Affine2::from_scale_angle_translation(shrink, 0.0, shift)
            * Affine2::from_translation(Vec2::splat(-0.5))
    }
}

record! {
    /// One picture of an animation.
    pub struct AnimationFrame {
        required {
            /// The picture.
            image: AssetPath,
            /// How long it is shown.
            time: Seconds,
        }
        optional {}
    }
}

record! {
    /// The settings of a slideshow.
    #[derive(Copy)]
    pub struct Slideshow {
        optional {
            /// Whether it runs from the start.
            running: bool = true,
            /// Whether Skyscraper repeats it by the foot rather than by the face.
            autosize: bool = false,
        }
    }
}

choice! {
    /// What a wave changes.
    #[non_exhaustive]
    pub enum WaveTarget {
        ScrollAcross = "Scroll across",
        ScrollUp = "Scroll up",
        Rotate = "Rotate",
        ScaleAcross = "Scale across",
        ScaleUp = "Scale up",
    }
}

choice! {
    /// The shape of a wave.
    #[non_exhaustive]
    pub enum WaveForm {
        Sine = "Sine",
        Triangle = "Triangle",
        Square = "Square",
        Sawtooth = "Sawtooth",
        InverseSawtooth = "Inverse sawtooth",
        Pulse = "Pulse",
    }
}

impl WaveForm {
    /// From 0 to 1, at a share of its cycle.
    fn at(self, share: f64) -> f64 {
        match self {
            Self::Sine => 0.5 + 0.5 * (TAU * share).sin(),
            Self::Triangle => 1.0 - (2.0 * (share + 0.25).fract() - 1.0).abs(),
            Self::Square | Self::Pulse => (share <= 0.5).into(),
            Self::Sawtooth => share,
            Self::InverseSawtooth => 1.0 - share,
        }
    }
}

record! {
    /// The value `base + amplitude × form(frequency × time + phase)`, where the form runs from 0 to 1.
    #[derive(Copy)]
    pub struct Wave {
        required {
            /// What it changes.
            target: WaveTarget,
            /// Its shape.
            form: WaveForm,
        }
        optional {
            /// Its least value.
            base: f64 = 0.0,
            /// Cycles a second.
            frequency: f64 = 1.0,
            /// In cycles.
            phase: f64 = 0.0,
            /// From its least value to its greatest.
            amplitude: f64 = 1.0,
        }
    }
}
