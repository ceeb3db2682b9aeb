//! Turns materials and the faces of fixtures into layers of texture pages, away from the UI thread.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use hoistway_formats::pictures::{Picture, Pictures, Transparency};
use hoistway_sim::building::{Building, Fixture, Look, MaterialId, Role};
use rayon::prelude::*;

use super::batch::{AlphaMode, DrawMaterial, TexturePage, hash};
use super::frame::{Upload, Uploads};
use crate::job::{Job, Workers};

/// Once the pages hold this many pixels, further images are drawn in their mean colours.
const MOST_PIXELS: u64 = 160 << 20;

/// Packs pictures into texture pages. Everything in one frame must use the same `TexturePages`.
pub struct TexturePages {
    /// For the faces of fixtures, which are small and share their fonts and backgrounds.
    faces: Pictures,
    places: Mutex<PageUsage>,
    pub uploads: Uploads,
}

#[derive(Default)]
struct PageUsage {
    /// By a hash of the pixels.
    known: HashMap<u64, DrawMaterial>,
    layers_used: HashMap<u32, u32>,
    pixels: u64,
}

impl Default for TexturePages {
    fn default() -> Self {
        Self { faces: Pictures::new(512), places: Mutex::default(), uploads: Uploads::default() }
    }
}

impl TexturePages {
    pub fn look(&self, building: &Building, look: Look) -> DrawMaterial {
        // A temporary `Pictures` frees the pixels at once, where a shared one would cache them.
        self.place(&Pictures::new(1024).look(building, look)).finished_as(building, look)
    }

    pub fn place(&self, picture: &Picture) -> DrawMaterial {
        let [width, height] = picture.size();
        let side = match width.max(height) {
            ..=160 => 128,
            161..=320 => 256,
            321..=850 => 512,
            _ => 1024,
        };
        let content = hash((width, picture.rgba()));
        let mut places = self.places.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(material) = places.known.get(&content) {
            return *material;
        }
        if picture.is_plain() || places.pixels > MOST_PIXELS {
            return DrawMaterial::plain(picture.average);
        }
        places.pixels += u64::from(side * side);
        let used = places.layers_used.entry(side).or_default();
        let layers = TexturePage { side, number: 0 }.layers();
        let (page, layer) = (TexturePage { side, number: *used / layers }, *used % layers);
        *used += 1;
        let alpha_mode = match picture.transparency {
            Transparency::Opaque => AlphaMode::Opaque,
            Transparency::Cutout => AlphaMode::Cutout,
            Transparency::Blended => AlphaMode::Translucent,
        };
        let material = DrawMaterial::textured(alpha_mode, page, layer);
        places.known.insert(content, material);
        drop(places);

        let mut levels = vec![resized(picture.rgba(), picture.size(), side, FilterType::Bilinear)];
        for level in 0..side.ilog2() {
            let larger = side >> level;
            levels.push(resized(&levels[level as usize], [larger; 2], larger / 2, FilterType::Box));
        }
        self.uploads.lock().unwrap_or_else(PoisonError::into_inner).push(Upload { page, layer, levels });
        material
    }
}

/// Stretches RGBA pixels to a square.
fn resized(pixels: &[u8], [width, height]: [u32; 2], side: u32, filter: FilterType) -> Vec<u8> {
    let source = ImageRef::new(width, height, pixels, PixelType::U8x4).expect("four bytes for each pixel");
    let mut square = Image::new(side, side, PixelType::U8x4);
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).use_alpha(false);
    Resizer::new().resize(&source, &mut square, &options).expect("images of one type");
    square.into_vec()
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    Look(Look),
    /// One of the pictures of an animated material.
    Frame(MaterialId, usize),
    /// A fixture's appearance key, the label that it shows, and its position: 1 for a lamp that is lit.
    Face(u64, String, usize),
}

/// The draw materials of one building. A plain colour is returned until the texture has been made in the
/// background.
#[derive(Default)]
pub struct MaterialCache {
    pub textures: Arc<TexturePages>,
    building: Building,
    materials: HashMap<Key, DrawMaterial>,
    asked: HashSet<Key>,
    wanted: Vec<(Key, Option<Fixture>)>,
    fetching: Option<Job<Vec<(Key, DrawMaterial)>>>,
}

/// Which textures have just finished loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrived {
    Nothing,
    Faces,
    /// Batches built with the plain colours must be rebuilt.
    Looks,
}

impl MaterialCache {
    /// Follows an edit. Returns whether the materials changed.
    pub fn follow(&mut self, building: &Building) -> bool {
        let old = std::mem::replace(&mut self.building, building.clone());
        let repainted = old.settings.legacy_root != building.settings.legacy_root
            || (!old.materials.is_clone_of(&building.materials) && old.materials != building.materials);
        if repainted {
            // The old materials stay in use until the new ones are ready.
            self.asked.clear();
            self.fetching = None;
        } else if !old.floors.is_clone_of(&building.floors) {
            self.asked.retain(|key| !matches!(key, Key::Face(..)));
        }
        repainted
    }

    pub fn look(&mut self, look: Look) -> DrawMaterial {
        self.get(Key::Look(look), None).unwrap_or_else(|| {
            let ((red, green, blue), opacity) = self.building.look_colour(look);
            DrawMaterial::plain([red, green, blue, (opacity * 255.0) as u8]).finished_as(&self.building, look)
        })
    }

    /// `None` until it has been made.
    pub fn frame(&mut self, material: MaterialId, frame: usize) -> Option<DrawMaterial> {
        self.get(Key::Frame(material, frame), None)
    }

    /// `appearance_key` is the same for fixtures that look the same.
    pub fn face(
        &mut self,
        fixture: &Fixture,
        appearance_key: u64,
        shown: &str,
        position: usize,
    ) -> Option<DrawMaterial> {
        // Its first face stands in while another is being made, so that a switch does not blink.
        let at_rest = || Key::Face(appearance_key, shown.to_owned(), 0);
        self.get(Key::Face(appearance_key, shown.to_owned(), position), Some(fixture))
            .or_else(|| self.materials.get(&at_rest()).copied())
    }

    fn get(&mut self, key: Key, fixture: Option<&Fixture>) -> Option<DrawMaterial> {
        let material = self.materials.get(&key).copied();
        if !self.asked.contains(&key) {
            self.asked.insert(key.clone());
            self.wanted.push((key, fixture.cloned()));
        }
        material
    }

    pub fn is_busy(&self) -> bool {
        self.fetching.is_some() || !self.wanted.is_empty()
    }

    /// Starts making the textures that have been requested.
    pub fn fetch(&mut self, workers: &Workers) {
        if self.fetching.is_some() || self.wanted.is_empty() {
            return;
        }
        let wanted = std::mem::take(&mut self.wanted);
        let (textures, building) = (self.textures.clone(), self.building.clone());
        self.fetching = Some(workers.spawn(move |_| {
            let make = |(key, fixture): (Key, Option<Fixture>)| {
                let material = match (&key, fixture) {
                    (Key::Look(look), _) => textures.look(&building, *look),
                    (&Key::Frame(id, frame), _) => {
                        let picture = Pictures::new(1024).frame(&building, id, frame)?;
                        textures.place(&picture).finished_as(&building, Look::Material(id))
                    }
                    (Key::Face(_, _, position), Some(fixture))
                        if matches!(fixture.role, Role::Control(_)) =>
                    {
                        textures.place(&textures.faces.control(&building, &fixture, *position))
                    }
                    (Key::Face(_, shown, position), fixture) => {
                        textures.place(&textures.faces.fixture(&building, &fixture?, shown, *position > 0))
                    }
                };
                Some((key, material))
            };
            wanted.into_par_iter().filter_map(make).collect()
        }));
    }

    /// Stores the textures that are ready, optionally waiting for them.
    pub fn receive(&mut self, wait: bool) -> Arrived {
        let made = if wait { Job::wait(&mut self.fetching) } else { Job::finish(&mut self.fetching) };
        let Some(made) = made.map(Result::unwrap_or_default) else { return Arrived::Nothing };
        let looks = made.iter().any(|(key, _)| matches!(key, Key::Look(_)));
        self.materials.extend(made);
        if looks { Arrived::Looks } else { Arrived::Faces }
    }
}
