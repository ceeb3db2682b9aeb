//! Turns materials and the faces of fixtures into layers of texture pages, away from the UI thread.

use std::collections::{HashMap, HashSet};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use hoistway_formats::pictures::{Picture, Pictures, Transparency};
use hoistway_sim::building::{Building, Fixture, Look};
use image::imageops::FilterType;
use image::{DynamicImage, RgbaImage};
use rayon::prelude::*;

use super::batch::{Cover, Kind, Page, Paint, WHITE, hash};
use super::errands;
use super::frame::{Upload, Uploads};

/// Once the pages hold this many pixels, further images are drawn in their mean colours.
const MOST_PIXELS: u64 = 160 << 20;

/// The pictures that have a place on a page. All that is drawn in one frame shares a shelf.
pub struct Shelf {
    /// For the faces of fixtures, which are small and share their fonts and backgrounds.
    faces: Pictures,
    places: Mutex<Places>,
    pub uploads: Uploads,
}

#[derive(Default)]
struct Places {
    /// By a hash of the pixels.
    known: HashMap<u64, Paint>,
    layers_used: HashMap<u32, u32>,
    pixels: u64,
}

impl Default for Shelf {
    fn default() -> Self {
        Self { faces: Pictures::new(512), places: Mutex::default(), uploads: Uploads::default() }
    }
}

impl Shelf {
    pub fn look(&self, building: &Building, look: Look) -> Paint {
        // A library of its own lets go of the pixels at once.
        self.place(&Pictures::new(1024).look(building, look))
    }

    pub fn place(&self, picture: &Picture) -> Paint {
        let [width, height] = picture.size();
        let side = match width.max(height) {
            ..=160 => 128,
            161..=320 => 256,
            321..=850 => 512,
            _ => 1024,
        };
        let content = hash((width, picture.rgba()));
        let mut places = self.places.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(paint) = places.known.get(&content) {
            return *paint;
        }
        if picture.is_plain() || places.pixels > MOST_PIXELS {
            return Paint::plain(picture.average);
        }
        places.pixels += u64::from(side * side);
        let used = places.layers_used.entry(side).or_default();
        let layers = Page { side, number: 0 }.layers();
        let (page, layer) = (Page { side, number: *used / layers }, *used % layers);
        *used += 1;
        let cover = match picture.transparency {
            Transparency::Opaque => Cover::Opaque,
            Transparency::Cutout => Cover::Cutout,
            Transparency::Blended => Cover::Translucent,
        };
        let paint = Paint { kind: Kind { cover, page: Some(page) }, layer, colour: WHITE, glows: false };
        places.known.insert(content, paint);
        drop(places);

        let mut image = DynamicImage::from(
            RgbaImage::from_raw(width, height, picture.rgba().to_vec()).unwrap_or_default(),
        );
        if [width, height] != [side; 2] {
            image = image.resize_exact(side, side, FilterType::Triangle);
        }
        let halved = |image: &DynamicImage| {
            (image.width() > 1).then(|| image.thumbnail_exact(image.width() / 2, image.width() / 2))
        };
        let levels = std::iter::successors(Some(image), halved).map(DynamicImage::into_bytes).collect();
        self.uploads.lock().unwrap_or_else(PoisonError::into_inner).push(Upload { page, layer, levels });
        paint
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    Look(Look),
    /// What a fixture is like, the label that it shows, and whether it is lit.
    Face(u64, String, bool),
}

type Made = Vec<(Key, Paint)>;

/// The paints of one building. It answers at once, with a stand-in until `fetch` has had its way.
pub struct Palette {
    pub shelf: Arc<Shelf>,
    building: Building,
    paints: HashMap<Key, Paint>,
    asked: HashSet<Key>,
    wanted: Vec<(Key, Option<Fixture>)>,
    fetching: bool,
    channel: (Sender<Made>, Receiver<Made>),
}

/// What came of asking whether paints have arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrived {
    Nothing,
    Faces,
    /// Whatever was built with stand-ins must be built again.
    Looks,
}

impl Palette {
    pub fn new(shelf: Arc<Shelf>) -> Self {
        let (paints, asked, wanted) = Default::default();
        Self {
            shelf,
            building: Building::default(),
            paints,
            asked,
            wanted,
            fetching: false,
            channel: channel(),
        }
    }

    /// Follows an edit. Returns whether the materials changed.
    pub fn follow(&mut self, building: &Building) -> bool {
        let old = std::mem::replace(&mut self.building, building.clone());
        let repainted = old.settings.legacy_root != building.settings.legacy_root
            || (!old.materials.is_clone_of(&building.materials) && old.materials != building.materials);
        if repainted {
            // The old paints stand in until the new ones arrive.
            self.asked.clear();
            (self.channel, self.fetching) = (channel(), false);
        } else if !old.floors.is_clone_of(&building.floors) {
            self.asked.retain(|key| matches!(key, Key::Look(_)));
        }
        repainted
    }

    pub fn look(&mut self, look: Look) -> Paint {
        self.get(Key::Look(look), None).unwrap_or_else(|| {
            let ((red, green, blue), opacity) = self.building.look_colour(look);
            Paint::plain([red, green, blue, (opacity * 255.0) as u8])
        })
    }

    /// `likeness` is the same for fixtures that look the same.
    pub fn face(&mut self, fixture: &Fixture, likeness: u64, shown: &str, lit: bool) -> Option<Paint> {
        self.get(Key::Face(likeness, shown.to_owned(), lit), Some(fixture))
    }

    fn get(&mut self, key: Key, fixture: Option<&Fixture>) -> Option<Paint> {
        let paint = self.paints.get(&key).copied();
        if !self.asked.contains(&key) {
            self.asked.insert(key.clone());
            self.wanted.push((key, fixture.cloned()));
        }
        paint
    }

    pub fn is_busy(&self) -> bool {
        self.fetching || !self.wanted.is_empty()
    }

    /// Starts making the paints that have been asked for.
    pub fn fetch(&mut self) {
        if self.fetching || self.wanted.is_empty() {
            return;
        }
        self.fetching = true;
        let wanted = std::mem::take(&mut self.wanted);
        let (shelf, building) = (self.shelf.clone(), self.building.clone());
        let make_all = move || {
            let make = |(key, fixture): (Key, Option<Fixture>)| {
                let paint = match (&key, fixture) {
                    (Key::Look(look), _) => shelf.look(&building, *look),
                    (Key::Face(_, shown, lit), fixture) => {
                        shelf.place(&shelf.faces.fixture(&building, &fixture?, shown, *lit))
                    }
                };
                Some((key, paint))
            };
            wanted.into_par_iter().filter_map(make).collect()
        };
        errands::spawn(&self.channel.0, make_all, Result::unwrap_or_default);
    }

    /// Takes in the paints that are ready, first waiting for them if asked to.
    pub fn receive(&mut self, wait: bool) -> Arrived {
        let made =
            if wait && self.fetching { self.channel.1.recv().ok() } else { self.channel.1.try_recv().ok() };
        let Some(made) = made else { return Arrived::Nothing };
        self.fetching = false;
        let looks = made.iter().any(|(key, _)| matches!(key, Key::Look(_)));
        self.paints.extend(made);
        if looks { Arrived::Looks } else { Arrived::Faces }
    }
}
