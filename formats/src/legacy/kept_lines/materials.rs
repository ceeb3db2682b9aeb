//! The lines of animated materials.

use hoistway_sim::building::behaviour::{AnimationFrame, MaterialAnimation, Slideshow, Wave};
use hoistway_sim::building::{AssetPath, Building};
use hoistway_sim::units::Seconds;

use super::line::{Line, set};
use super::take_understood;
use crate::legacy::script::arguments::Arguments;
use crate::legacy::vocabulary::{WAVE_FORMS, WAVE_TARGETS, meaning_of};

pub(super) fn read(building: &mut Building) {
    let with_lines = building.materials.iter().filter(|(_, material)| !material.kept.is_empty());
    for id in with_lines.map(|(id, _)| id).collect::<Vec<_>>() {
        let Some(material) = building.materials.get_mut(id) else { continue };
        let mut animation = material.animation.take().unwrap_or_default();
        take_understood(&mut material.kept, |line| read_line(&mut animation, line));
        material.animation = Some(animation).filter(|animation| **animation != MaterialAnimation::default());
    }
}

fn read_line(animation: &mut MaterialAnimation, line: Line) -> Option<()> {
    let arguments = line.literal_arguments();
    let image = |arguments: &Arguments| AssetPath::Legacy(arguments.text().replace('\\', "/"));
    match (line.command().as_str(), arguments.count()) {
        ("loadanimated", count @ 5..) => {
            let after_images = if arguments.is_number(count - 1) { 4 } else { 5 };
            let images: Vec<_> = (after_images..count).map(|_| image(&arguments)).collect();
            arguments.skip(1);
            let time = Seconds(arguments.number().ok()? / images.len().max(1) as f64).tidy();
            set(
                &mut animation.frames,
                images.into_iter().map(|image| AnimationFrame::new(image, time)).collect(),
            )
        }
        ("createslideshow", count @ 7..) if count % 2 == 1 => {
            let mut slideshow = Slideshow::default();
            arguments.skip(1);
            slideshow.running = arguments.flag();
            let frame = |_| Some(AnimationFrame::new(image(&arguments), Seconds(arguments.number().ok()?)));
            animation.frames = (0..(count - 5) / 2).map(frame).collect::<Option<_>>()?;
            arguments.skip(2);
            slideshow.autosize = arguments.flag();
            set(&mut animation.slideshow, Some(slideshow))
        }
        ("loadmaterial", 4 | 5) => set(&mut animation.ogre_material, arguments.text().to_owned()),
        ("rotateanim", 2) => {
            arguments.skip(1);
            set(&mut animation.spin, arguments.number().ok()?)
        }
        ("scrollanim", 3) => {
            arguments.skip(1);
            set(&mut animation.scroll, arguments.pair().ok()?)
        }
        ("transform", 7) => {
            arguments.skip(1);
            let mut wave = Wave::new(
                meaning_of(WAVE_TARGETS, arguments.text())?,
                meaning_of(WAVE_FORMS, arguments.text())?,
            );
            (wave.base, wave.frequency) = arguments.pair().ok()?.into();
            (wave.phase, wave.amplitude) = arguments.pair().ok()?.into();
            animation.waves.push(wave);
            Some(())
        }
        _ => None,
    }
}
