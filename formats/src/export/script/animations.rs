//! The commands of animated textures.

use glam::DVec2;
use hoistway_sim::building::AssetPath;
use hoistway_sim::building::behaviour::MaterialAnimation;

use super::words::{is_argument, number};
use crate::legacy::vocabulary::{WAVE_FORMS, WAVE_TARGETS, word_for};

/// The command that loads it, if it has frames in the installation or is an Ogre material. Its tiling is
/// 1, since the faces that use it have their own.
pub(super) fn definition(name: &str, animation: &MaterialAnimation) -> Option<String> {
    if animation.frames.is_empty() {
        let material =
            Some(&animation.ogre_material).filter(|material| !material.is_empty() && is_argument(material));
        return material.map(|material| format!("LoadMaterial {material}, {name}, 1, 1"));
    }
    let frames = animation.frames.iter().map(|frame| match &frame.image {
        AssetPath::Legacy(path) if is_argument(path) => Some((path, frame.time.0)),
        _ => None,
    });
    let frames = frames.collect::<Option<Vec<_>>>()?;
    Some(match animation.slideshow {
        Some(slideshow) => {
            let slides: String =
                frames.iter().map(|(path, time)| format!("{path}, {}, ", number(*time))).collect();
            format!("CreateSlideshow {name}, {}, {slides}1, 1, {}", slideshow.running, slideshow.autosize)
        }
        None => {
            let paths: String = frames.iter().map(|(path, _)| format!("{path}, ")).collect();
            format!("LoadAnimated {paths}{name}, {}, 1, 1", number(frames.iter().map(|(_, time)| time).sum()))
        }
    })
}

/// The commands that move a loaded texture.
pub(super) fn motions(name: &str, animation: &MaterialAnimation) -> impl Iterator<Item = String> {
    let (scroll, spin) = (animation.scroll, animation.spin);
    let scroll = (scroll != DVec2::ZERO)
        .then(|| format!("ScrollAnim {name}, {}, {}", number(scroll.x), number(scroll.y)));
    let spin = (spin != 0.0).then(|| format!("RotateAnim {name}, {}", number(spin)));
    let waves = animation.waves.iter().filter_map(move |wave| {
        let (target, form) = (word_for(WAVE_TARGETS, wave.target)?, word_for(WAVE_FORMS, wave.form)?);
        let values = [wave.base, wave.frequency, wave.phase, wave.amplitude].map(number).join(", ");
        Some(format!("Transform {name}, {target}, {form}, {values}"))
    });
    scroll.into_iter().chain(spin).chain(waves)
}
