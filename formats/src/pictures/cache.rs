//! A cache that makes each picture once.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use glam::DVec2;
use hoistway_sim::building::{AssetPath, Building, Fixture, ImageStep, Look, MaterialId, Role, Stock};
use image::RgbaImage;

use super::faces::Legend;
use super::lettering::read_font;
use super::locate::locate;
use super::picture::{Picture, key_out_white, read_image};
use super::steps::{AssetReader, MaterialSteps};
use super::stock;
use crate::fonts::{Font, OWN_FONT};
use crate::{Diagnostic, Severity};

/// Ends overlays that refer to one another.
const MOST_OVERLAYS: u32 = 32;
/// Images up to this size stay decoded, since hundreds of button faces start from the same one.
const MOST_BYTES_KEPT: usize = 1 << 20;

/// A cache of pictures that threads can share.
///
/// A picture is the same `Arc` for as long as what it is made from is unchanged. To see files that
/// have changed on disk, make a new cache.
#[derive(Debug)]
pub struct Pictures {
    longest_side: u32,
    pictures: OnceMap<Key, Arc<Picture>>,
    small_images: Mutex<HashMap<Source, Arc<RgbaImage>>>,
    fonts: OnceMap<Source, Font>,
    missing: Mutex<BTreeMap<AssetPath, Diagnostic>>,
}

/// A file, and the Skyscraper folder that it is looked for in.
type Source = (AssetPath, Option<String>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    Stock(Stock),
    /// The material and its overlays as text, because its numbers cannot be hashed.
    Material(String),
    /// With the aspect in eighths of an octave, and whether it is lit.
    Face(Legend, i8, bool),
}

impl Pictures {
    /// Pictures are shrunk until neither side has more pixels than this.
    pub fn new(longest_side: u32) -> Self {
        Self {
            longest_side: longest_side.clamp(1, 16_384),
            pictures: OnceMap::default(),
            small_images: Mutex::default(),
            fonts: OnceMap::default(),
            missing: Mutex::default(),
        }
    }

    /// The picture of a material, with its opacity in the alpha. One whose image cannot be read
    /// shows its colour, and is listed by [`missing`](Self::missing).
    pub fn look(&self, building: &Building, look: Look) -> Arc<Picture> {
        let plaster = || self.look(building, Look::Stock(Stock::Plaster));
        match look {
            Look::Stock(stock) => self.picture(Key::Stock(stock), || stock::texture(stock)),
            Look::Material(id) => match steps_of(building, id, &mut { MOST_OVERLAYS }) {
                Some(steps) => {
                    let key = Key::Material(format!("{:?}{steps:?}", building.settings.legacy_root));
                    self.picture(key, || steps.make(&CachedFiles { pictures: self, building }))
                }
                None => plaster(),
            },
            _ => plaster(),
        }
    }

    /// One of the pictures of an animated material.
    pub fn frame(&self, building: &Building, id: MaterialId, frame: usize) -> Option<Arc<Picture>> {
        let mut showing_it = building.clone();
        let material = showing_it.materials.get_mut(id)?;
        material.image = Some(material.animation.take()?.frames.get(frame)?.image.clone());
        Some(self.look(&showing_it, Look::Material(id)))
    }

    /// The face of a fixture, which covers it once. `shown` is what an indicator, an assignment or
    /// a floor sign says at the moment, such as a floor's label; other fixtures ignore it.
    pub fn fixture(&self, building: &Building, fixture: &Fixture, shown: &str, lit: bool) -> Arc<Picture> {
        match fixture_look(building, fixture, shown, lit) {
            Some(look) => self.look(building, look),
            None => self.legend(
                Legend::of(&fixture.role, &building.floors, shown).in_design(fixture.design),
                fixture.size,
                lit,
            ),
        }
    }

    /// The face of a control in one of its positions.
    pub fn control(&self, building: &Building, fixture: &Fixture, position: usize) -> Arc<Picture> {
        match (fixture.looks.get(position).or(fixture.looks.first()), &fixture.role) {
            (Some(finish), _) => self.look(building, finish.look()),
            (None, role @ Role::Control(positions)) => self.legend(
                Legend::control(role, positions, position).in_design(fixture.design),
                fixture.size,
                false,
            ),
            (None, _) => self.fixture(building, fixture, "", position > 0),
        }
    }

    /// An image file as it is, such as an underlay. It is read at every call.
    pub fn image(&self, building: &Building, path: &AssetPath) -> Result<Picture, Diagnostic> {
        Ok(Picture::new(read_image(&locate(building, path)?)?, self.longest_side))
    }

    /// A warning for each file that has been wanted and could not be read.
    pub fn missing(&self) -> Vec<Diagnostic> {
        lock(&self.missing).values().cloned().collect()
    }

    pub(crate) fn legend(&self, legend: Legend, size: DVec2, lit: bool) -> Arc<Picture> {
        let aspect = ((size.x / size.y).log2() * 8.0).round().clamp(-24.0, 24.0) as i8;
        let key = Key::Face(legend.clone(), aspect, lit);
        self.picture(key, || legend.draw((f32::from(aspect) / 8.0).exp2(), lit))
    }

    fn picture(&self, key: Key, make: impl FnOnce() -> RgbaImage) -> Arc<Picture> {
        self.pictures.get(key, || Arc::new(Picture::new(make(), self.longest_side)))
    }
}

/// The material that a fixture shows, unless its face is drawn from its role.
pub(crate) fn fixture_look(building: &Building, fixture: &Fixture, shown: &str, lit: bool) -> Option<Look> {
    let named = fixture.prefix.as_ref().and_then(|prefix| {
        // A script's labels lose their spaces on the way into a texture's name.
        let compact = shown.replace(' ', "");
        let says_it =
            |name: &str| name.strip_prefix(prefix).is_some_and(|rest| rest == shown || rest == compact);
        building.materials.iter().find(|(_, material)| says_it(&material.name))
    });
    if let Some((id, _)) = named {
        return Some(Look::Material(id));
    }
    let has_words =
        matches!(fixture.role, Role::Indicator | Role::Assignment | Role::FloorSign) && !shown.is_empty();
    let finish = fixture.looks.get(usize::from(lit)).or(fixture.looks.first());
    finish.filter(|_| !has_words || fixture.prefix.is_none()).map(|finish| finish.look())
}

fn steps_of<'a>(
    building: &'a Building,
    id: MaterialId,
    overlays_left: &mut u32,
) -> Option<MaterialSteps<'a>> {
    let material = building.materials.get(id)?;
    *overlays_left = overlays_left.checked_sub(1)?;
    let overlays = material.steps.iter().filter_map(|step| match step {
        ImageStep::Overlay(other, _) => Some(steps_of(building, *other, overlays_left)),
        _ => None,
    });
    Some(MaterialSteps { material, overlays: overlays.collect() })
}

/// Reads one building's images and fonts through the cache, and records those that fail.
struct CachedFiles<'a> {
    pictures: &'a Pictures,
    building: &'a Building,
}

impl CachedFiles<'_> {
    fn source(&self, path: &AssetPath) -> Source {
        (path.clone(), self.building.settings.legacy_root.clone())
    }

    fn read<T>(&self, path: &AssetPath, read: impl FnOnce(&Path) -> Result<T, Diagnostic>) -> Option<T> {
        let outcome = locate(self.building, path).and_then(|file| read(&file));
        let mut missing = lock(&self.pictures.missing);
        match outcome {
            Ok(value) => {
                missing.remove(path);
                Some(value)
            }
            Err(mut problem) => {
                problem.severity = Severity::Warning;
                missing.insert(path.clone(), problem);
                None
            }
        }
    }
}

impl AssetReader for CachedFiles<'_> {
    fn image(&self, path: &AssetPath) -> Option<Arc<RgbaImage>> {
        if let Some(kept) = lock(&self.pictures.small_images).get(&self.source(path)) {
            return Some(Arc::clone(kept));
        }
        let mut pixels = self.read(path, read_image)?;
        if path.as_str().to_lowercase().ends_with(".gif") {
            key_out_white(&mut pixels);
        }
        let pixels = Arc::new(pixels);
        if pixels.len() <= MOST_BYTES_KEPT {
            lock(&self.pictures.small_images).insert(self.source(path), Arc::clone(&pixels));
        }
        Some(pixels)
    }

    fn font(&self, path: Option<&AssetPath>) -> Font {
        let Some(path) = path else { return OWN_FONT.clone() };
        self.pictures
            .fonts
            .get(self.source(path), || self.read(path, read_font).unwrap_or_else(|| OWN_FONT.clone()))
    }
}

/// Makes each value once, without holding up threads that want another.
#[derive(Debug)]
struct OnceMap<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for OnceMap<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> OnceMap<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let slot = Arc::clone(lock(&self.0).entry(key).or_default());
        slot.get_or_init(make).clone()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
