//! Materials that move.

use glam::DVec2;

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
