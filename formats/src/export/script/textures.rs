//! The script's textures: the lines that load them, and the images that have to be made.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::DVec2;
use hoistway_sim::building::behaviour::MaterialAnimation;
use hoistway_sim::building::{
    Align, AssetPath, Building, ImageStep, Lettering, Look, Material, MaterialId, PixelArea, Stock,
};
use image::{ImageFormat, Rgba, RgbaImage, imageops};
use rayon::prelude::*;

use super::animations;
use super::tiling::stock_rate;
use super::words::{self, file_name, is_argument, number, title};
use crate::Diagnostic;
use crate::pictures::{Legend, Picture, Pictures, Transparency};

const LONGEST_SIDE: u32 = 2048;
/// The simulator has these already.
const BUILT_IN: [&str; 3] = ["Default", "Connection", "ConnectionWall"];

/// The texture of the live map, which the simulator makes.
const MAP: &str = "MapCamera";

pub(super) struct Textures<'a> {
    building: &'a Building,
    /// Where the made images go, as the script names it.
    pub folder: String,
    pictures: Pictures,
    looks: HashMap<Look, String>,
    shaded: HashMap<Stock, String>,
    /// The materials that are loaded or being loaded.
    loaded: HashSet<MaterialId>,
    /// The textures that show a file of the installation as it is.
    files: HashMap<&'a str, String>,
    legends: HashMap<*const Picture, String>,
    taken: HashSet<String>,
    made: HashMap<String, Arc<Picture>>,
    pub lines: Vec<String>,
}

impl<'a> Textures<'a> {
    fn empty(building: &'a Building, folder: String) -> Self {
        Self {
            building,
            folder,
            pictures: Pictures::new(LONGEST_SIDE),
            looks: HashMap::new(),
            shaded: HashMap::new(),
            loaded: HashSet::new(),
            files: HashMap::new(),
            legends: HashMap::new(),
            taken: BUILT_IN.map(String::from).into(),
            made: HashMap::new(),
            lines: Vec::new(),
        }
    }

    /// For a script that has some textures already. It loads those of `looks` that are not among them.
    pub fn adding(
        building: &'a Building,
        folder: String,
        looks: &[(Look, String)],
        existing: HashSet<String>,
    ) -> Self {
        let mut this = Self::empty(building, folder);
        let (old, new): (Vec<_>, Vec<_>) = looks.iter().partition(|(_, name)| existing.contains(name));
        this.loaded.extend(
            old.iter().filter_map(|(look, _)| if let Look::Material(id) = look { Some(*id) } else { None }),
        );
        this.taken.extend(existing.iter().chain(looks.iter().map(|(_, name)| name)).cloned());
        this.looks.extend(looks.iter().cloned());
        for (id, material) in
            building.materials.iter().filter(|(_, it)| it.steps.is_empty() && it.tile == DVec2::ONE)
        {
            if let (Some(AssetPath::Legacy(path)), true) = (&material.image, this.loaded.contains(&id)) {
                this.files.entry(path).or_insert_with(|| material.name.clone());
            }
        }
        for (look, name) in new {
            match *look {
                Look::Material(id) => this.load(id, 0),
                Look::Stock(stock) => this.make_stock(name, stock),
                _ => {}
            }
        }
        this
    }

    fn make_stock(&mut self, name: &str, stock: Stock) {
        let rate = stock_rate(stock);
        self.make(
            name,
            self.pictures.look(self.building, Look::Stock(stock)),
            &format!("{rate}, {rate}, true"),
        );
    }

    /// Loads all the building's own materials, since indicators and kept lines find them by name.
    pub fn new(building: &'a Building, folder: String) -> Self {
        let mut this = Self::empty(building, folder);
        let cameras: HashSet<_> = building.cameras().map(|camera| camera.material).collect();
        for (id, material) in building.materials.iter() {
            let from_script = !matches!(material.image, Some(AssetPath::File(_))) && building.is_imported();
            let is_supplied = BUILT_IN.contains(&material.name.as_str()) || material.name == MAP;
            if cameras.contains(&id) {
                this.loaded.insert(id);
            }
            let name = if from_script && is_supplied {
                this.loaded.insert(id);
                material.name.clone()
            } else {
                this.free_name(
                    Some(words::texture(&material.name))
                        .filter(|name| !name.is_empty())
                        .as_deref()
                        .unwrap_or("Material"),
                )
            };
            this.looks.insert(Look::Material(id), name);
        }
        building.materials.ids().for_each(|id| this.load(id, 0));
        this
    }

    pub fn look(&mut self, look: Look) -> String {
        match (self.looks.get(&look), look) {
            (Some(name), _) => name.clone(),
            (None, Look::Stock(stock)) => {
                let name = self.free_name(&title(stock.label(), "Stock"));
                self.make_stock(&name, stock);
                self.looks.insert(look, name.clone());
                name
            }
            (None, _) => BUILT_IN[0].to_owned(),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    pub fn is_see_through(&self, look: Look) -> bool {
        self.pictures.look(self.building, look).transparency != Transparency::Opaque
    }

    /// A stock texture in shadow. The simulator lights every face alike, so steps of one finish cannot be seen.
    pub fn shaded(&mut self, stock: Stock) -> String {
        if let Some(name) = self.shaded.get(&stock) {
            return name.clone();
        }
        let (name, rate) =
            (self.free_name(&format!("{}Shaded", title(stock.label(), "Stock"))), stock_rate(stock));
        let darker = imageops::brighten(&self.pictures.look(self.building, Look::Stock(stock)).pixels, -45);
        self.make(&name, Arc::new(Picture::new(darker, LONGEST_SIDE)), &format!("{rate}, {rate}, true"));
        self.shaded.insert(stock, name.clone());
        name
    }

    /// A face drawn by us, with the wanted name if that is free.
    pub fn legend(&mut self, wanted_name: &str, legend: Legend, size: DVec2, lit: bool) -> String {
        let picture = self.pictures.legend(legend, size, lit);
        if let Some(name) = self.legends.get(&Arc::as_ptr(&picture)) {
            return name.clone();
        }
        let name = self.free_name(&words::name(wanted_name));
        self.legends.insert(Arc::as_ptr(&picture), name.clone());
        self.make(&name, picture, "1, 1");
        name
    }

    /// A square face drawn by us, unless the name is taken.
    pub fn add_legend(&mut self, name: String, legend: Legend, lit: bool) {
        if self.taken.insert(name.clone()) {
            self.make(&name, self.pictures.legend(legend, DVec2::ONE, lit), "1, 1");
        }
    }

    /// Faces that the simulator finds by a prefix and an ending, such as a floor's ID. Returns the prefix.
    pub fn series(
        &mut self,
        wanted_name: &str,
        faces: impl Iterator<Item = (String, Legend)>,
        size: DVec2,
    ) -> String {
        let mut prefix = format!("{wanted_name}_");
        while self
            .building
            .materials
            .values()
            .any(|material| words::texture(&material.name).starts_with(&prefix))
        {
            prefix.push('_');
        }
        for (ending, legend) in faces {
            let name = format!("{prefix}{ending}");
            if self.taken.insert(name.clone()) {
                self.make(&name, self.pictures.legend(legend, size, true), "1, 1");
            }
        }
        prefix
    }

    /// Each made image's path in the installation and its bytes, and the images that could not be read.
    pub fn into_files(self) -> (Vec<(String, Vec<u8>)>, Vec<Diagnostic>) {
        let encoded = |(path, picture): (String, Arc<Picture>)| (path, encode(picture));
        let mut files: Vec<_> = self.made.into_par_iter().map(encoded).collect();
        files.sort();
        (files, self.pictures.missing())
    }

    fn free_name(&mut self, wanted_name: &str) -> String {
        let mut names =
            [wanted_name.to_owned()].into_iter().chain((2..).map(|count| format!("{wanted_name}_{count}")));
        names.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }

    fn make(&mut self, name: &str, picture: Arc<Picture>, tiles: &str) {
        let path = self.add_image(name, picture);
        self.lines.push(format!("Load {path}, {name}, {tiles}"));
    }

    /// Returns its path in the installation.
    fn add_image(&mut self, name: &str, picture: Arc<Picture>) -> String {
        let (stem, extension) =
            (format!("{}/{}", self.folder, file_name(name)), picture.best_format().extensions_str()[0]);
        let mut paths = [format!("{stem}.{extension}")]
            .into_iter()
            .chain((2..).map(|count| format!("{stem}-{count}.{extension}")));
        let path = paths.find(|path| !self.made.contains_key(path)).unwrap_or_default();
        self.made.insert(path.clone(), picture);
        path
    }

    /// A material's animation, with the frames that are the user's own files made into images of the script's.
    fn installed_animation(&mut self, id: MaterialId, name: &str) -> Option<Box<MaterialAnimation>> {
        let mut animation = self.building.materials.get(id)?.animation.clone()?;
        for (index, frame) in animation.frames.iter_mut().enumerate() {
            if matches!(frame.image, AssetPath::File(_)) {
                let picture = self.pictures.frame(self.building, id, index)?;
                frame.image = AssetPath::Legacy(self.add_image(name, picture));
            }
        }
        Some(animation)
    }

    fn load(&mut self, id: MaterialId, depth: u32) {
        let Some(material) = self.building.materials.get(id).filter(|_| self.loaded.insert(id)) else {
            return;
        };
        let name = self.looks[&Look::Material(id)].clone();
        let animation = self.installed_animation(id, &name);
        let animation = animation.as_deref();
        match (animation.and_then(|animation| animations::definition(&name, animation)), &material.image) {
            (Some(definition), _) => self.lines.push(definition),
            (_, Some(AssetPath::Legacy(path))) if depth < 16 && self.can_write_steps(material, path) => {
                self.write_steps(material, path, &name, depth)
            }
            _ => self.make(&name, self.pictures.look(self.building, Look::Material(id)), "1, 1"),
        }
        if material.two_sided {
            self.lines.push(format!("SetCulling {name}, 0"));
        }
        self.lines.extend(animation.into_iter().flat_map(|animation| animations::motions(&name, animation)));
        self.lines.extend(material.kept.iter().map(|kept| kept.0.clone()));
    }

    /// Whether script commands can make a material from the installation's own files.
    fn can_write_steps(&self, material: &Material, path: &str) -> bool {
        let is_installed = |path: &AssetPath| matches!(path, AssetPath::Legacy(path) if is_argument(path));
        let can_do = |(index, step): (usize, &ImageStep)| match step {
            ImageStep::Crop(_) => index == 0,
            ImageStep::Reflect(reflection) => {
                index == 0 && is_installed(&reflection.mask) && is_installed(&reflection.surroundings)
            }
            ImageStep::Text(lettering) => {
                font(lettering).is_some_and(is_argument)
                    && !lettering.text.contains([',', '#', '%', '\n', '\r'])
            }
            ImageStep::Overlay(other, _) => self.building.materials.contains(*other),
            ImageStep::Rotate(_) | ImageStep::Scroll(_) | ImageStep::Scale(_) => true,
            _ => false,
        };
        material.opacity >= 1.0 && is_argument(path) && material.steps.iter().enumerate().all(can_do)
    }

    /// Another material that this one is drawn on: its name, and how many of the drawing steps it has.
    /// Making a copy instead would add a texture with each round trip.
    fn earlier_stage(&mut self, material: &Material, depth: u32) -> Option<(String, usize)> {
        let is_drawn = |step: &&ImageStep| matches!(step, ImageStep::Text(_) | ImageStep::Overlay(..));
        // Plain images are known by their files already.
        let last = material.steps.iter().rposition(|step| is_drawn(&step)).filter(|last| *last > 0)?;
        let is_stage = |other: &Material| {
            (other.steps.len(), &other.image) == (last, &material.image)
                && material.steps.starts_with(&other.steps)
                && (other.opacity, other.two_sided, &other.animation) == (1.0, false, &None)
        };
        let (id, stage) = self.building.materials.iter().find(|(_, other)| is_stage(other))?;
        self.load(id, depth + 1);
        Some((self.looks.get(&Look::Material(id))?.clone(), stage.steps.iter().filter(is_drawn).count()))
    }

    fn write_steps(&mut self, material: &Material, path: &'a str, name: &str, depth: u32) {
        let is_drawn = |step: &&ImageStep| matches!(step, ImageStep::Text(_) | ImageStep::Overlay(..));
        let drawn: Vec<_> = material.steps.iter().filter(is_drawn).collect();
        let stage = |this: &mut Self, done: usize| {
            if done == drawn.len() { name.to_owned() } else { this.free_name(&format!("{name}Base")) }
        };
        let earlier = self.earlier_stage(material, depth);
        let mut current =
            match (material.steps.first(), earlier.as_ref().map(|(name, _)| name).or(self.files.get(path))) {
                (_, Some(known)) if earlier.is_some() => known.clone(),
                (None | Some(ImageStep::Text(_) | ImageStep::Overlay(..)), Some(known))
                    if !drawn.is_empty() =>
                {
                    known.clone()
                }
                (first, _) => {
                    let made = stage(self, 0);
                    self.lines.push(match first {
                        Some(ImageStep::Crop(area)) => {
                            format!("LoadCropped {path}, {made}, {}, 1, 1", rectangle(area))
                        }
                        Some(ImageStep::Reflect(reflection)) => {
                            let [mask, surroundings] =
                                [&reflection.mask, &reflection.surroundings].map(AssetPath::as_str);
                            format!(
                                "LoadAlphaBlend {path}, {mask}, {surroundings}, {made}, {}, 1, 1",
                                reflection.spherical
                            )
                        }
                        _ => {
                            self.files.entry(path).or_insert_with(|| made.clone());
                            format!("Load {path}, {made}, 1, 1")
                        }
                    });
                    made
                }
            };
        for (index, step) in drawn.iter().enumerate().skip(earlier.map_or(0, |(_, done)| done)) {
            let made = stage(self, index + 1);
            if let ImageStep::Text(lettering) = step {
                self.lines.push(format!("AddText {current}, {made}, {}", text_arguments(lettering)));
            } else if let ImageStep::Overlay(other, area) = step {
                self.load(*other, depth + 1);
                let other = &self.looks[&Look::Material(*other)];
                self.lines.push(format!("AddOverlay {current}, {other}, {made}, {}, 1, 1", rectangle(area)));
            }
            current = made;
        }
        self.lines.extend(material.steps.iter().filter_map(|step| match step {
            ImageStep::Rotate(angle) => Some(format!("Rotate {name}, {}", number(angle.0))),
            ImageStep::Scroll(by) => Some(format!("Scroll {name}, {}, {}", number(by.x), number(by.y))),
            ImageStep::Scale(by) => Some(format!("Scale {name}, {}, {}", number(by.x), number(by.y))),
            _ => None,
        }));
    }
}

fn font(lettering: &Lettering) -> Option<&str> {
    let Some(AssetPath::Legacy(path)) = &lettering.font else { return None };
    path.strip_prefix("data/fonts/")
}

/// The simulator draws a pixel either solid or not at all. Clear glass would vanish and tinted glass
/// would be a wall, so a pane of one colour becomes a few glints.
fn encode(picture: Arc<Picture>) -> Vec<u8> {
    if !(picture.is_plain() && picture.transparency == Transparency::Blended) {
        return picture.encode(picture.best_format());
    }
    const SIDE: u32 = 256;
    let [red, green, blue, _] = picture.pixels[(0, 0)].0;
    let is_glint = |x: u32, y: u32| (96..160).contains(&y) && matches!(x + y, 246..=248 | 258 | 259);
    let pane =
        RgbaImage::from_fn(SIDE, SIDE, |x, y| Rgba([red, green, blue, if is_glint(x, y) { 255 } else { 0 }]));
    Picture::new(pane, SIDE).encode(ImageFormat::Png)
}

fn rectangle(area: &PixelArea) -> String {
    format!("{}, {}, {}, {}", area.x, area.y, area.width.unwrap_or(0), area.height.unwrap_or(0))
}

fn text_arguments(lettering: &Lettering) -> String {
    let Lettering { text, size, area, colour: (red, green, blue), .. } = lettering;
    let end =
        |start: u32, length: Option<u32>| length.map_or(-1, |length| i64::from(start) + i64::from(length));
    let word = |align, words: [&'static str; 2]| match align {
        Align::Start => words[0],
        Align::Middle => "center",
        Align::End => words[1],
    };
    format!(
        "{}, {}, {text}, {}, {}, {}, {}, {}, {}, {red}, {green}, {blue}",
        font(lettering).unwrap_or_default(),
        number(*size),
        area.x,
        area.y,
        end(area.x, area.width),
        end(area.y, area.height),
        word(lettering.across, ["left", "right"]),
        word(lettering.down, ["top", "bottom"]),
    )
}
