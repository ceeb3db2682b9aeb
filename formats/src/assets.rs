//! The other files that a building names.

use std::collections::BTreeSet;
use std::path::Path;

use hoistway_sim::building::{AssetPath, Building, ImageStep, Object, Shape};
use image::ImageFormat;

use crate::legacy::Installation;
use crate::pictures::{check_image, locate};
use crate::{Diagnostic, Severity, files, models};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum AssetKind {
    Image,
    Font,
    Model,
    Building,
    /// With its page.
    Plan(u32),
    Sound,
}

/// Visits each file that the building is drawn with, and the element that it belongs to, if any.
pub(crate) fn for_each<'a>(
    building: &'a Building,
    mut visit: impl FnMut(&'a AssetPath, AssetKind, Option<Object>),
) {
    building.settings.underlays.iter().for_each(|underlay| visit(&underlay.image, AssetKind::Image, None));
    building.settings.plans.iter().for_each(|plan| visit(&plan.file, AssetKind::Plan(plan.page), None));
    for material in building.materials.values() {
        let frames = material.animation.iter().flat_map(|animation| &animation.frames);
        let images = material.image.iter().chain(frames.map(|frame| &frame.image));
        images.for_each(|image| visit(image, AssetKind::Image, None));
        for step in &material.steps {
            match step {
                ImageStep::Text(lettering) => {
                    lettering.font.iter().for_each(|font| visit(font, AssetKind::Font, None))
                }
                ImageStep::Reflect(reflection) => {
                    visit(&reflection.mask, AssetKind::Image, None);
                    visit(&reflection.surroundings, AssetKind::Image, None);
                }
                _ => {}
            }
        }
    }
    for (id, element) in building.elements.iter() {
        let parts = building.component_of(element).into_iter().flat_map(|(_, component)| &component.parts);
        for shape in std::iter::once(element).chain(parts).map(|part| &part.shape) {
            if let Shape::Prop(placed) = shape {
                visit(&placed.file, AssetKind::Model, Some(Object::Element(id)));
            } else if let Shape::Reference(placed) = shape {
                visit(&placed.file, AssetKind::Building, Some(Object::Element(id)));
            }
        }
    }
}

/// Each recording that the building plays, and the object that it belongs to, if any. Patterns are left out,
/// since a floor may have no recording on purpose.
pub(crate) fn sounds(building: &Building) -> Vec<(Option<Object>, &AssetPath)> {
    let mut drawn = BTreeSet::new();
    for_each(building, |asset, _, _| _ = drawn.insert(asset));
    // The settings also hold the props of options that are put aside.
    let has_sound_extension = |asset: &AssetPath| {
        let extension = Path::new(asset.as_str()).extension().unwrap_or_default();
        ["wav", "ogg"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    let mut files = building.files();
    files.retain(|(user, asset)| {
        !drawn.contains(asset)
            && !asset.as_str().contains('*')
            && (user.is_some() || has_sound_extension(asset))
    });
    files
}

/// Whether the building is drawn with this file, or was imported from a script that includes it.
pub(crate) fn uses(building: &Building, file: &Path) -> bool {
    let installation =
        Installation::new(building.settings.legacy_root.iter().map(Path::new).chain(file.parent()));
    let find = |asset: &AssetPath| match asset {
        AssetPath::Legacy(path) => installation.find(path),
        _ => locate(building, asset).ok(),
    };
    let included = building.settings.source_files.iter().skip(1).filter_map(|name| installation.find(name));
    let named: BTreeSet<_> = building.files().into_iter().map(|(_, asset)| asset).collect();
    let named: Vec<_> = named.into_iter().filter_map(find).collect();
    // Reading the models takes a while, and of the files that they name we only ever write pictures.
    let models =
        named.iter().filter(|used| ImageFormat::from_path(file).is_ok() && models::has_known_extension(used));
    let of_models = models.flat_map(|model| models::load_with_file_list(model, 1).1);
    named.iter().cloned().chain(included).chain(of_models).any(|used| files::is_same_file(&used, file))
}

/// A warning for each file that cannot be read, or one for them all if the Skyscraper folder is lost.
pub(crate) fn missing(building: &Building) -> Vec<Diagnostic> {
    let mut named = BTreeSet::new();
    for_each(building, |asset, _, _| _ = named.insert(asset));
    let (of_installation, own): (Vec<_>, Vec<_>) =
        named.into_iter().partition(|asset| matches!(asset, AssetPath::Legacy(_)));

    let underlays = building.settings.underlays.iter().map(|underlay| &underlay.image);
    let images: BTreeSet<_> = building.materials.values().flat_map(|it| &it.image).chain(underlays).collect();
    let check = |asset: &AssetPath| {
        let path = Path::new(asset.as_str());
        if images.contains(asset) { check_image(path) } else { files::check(path, u64::MAX) }
    };
    let mut missing: Vec<_> = own.into_iter().filter_map(|asset| check(asset).err()).collect();

    match building.settings.legacy_root.as_deref().map(Path::new) {
        _ if of_installation.is_empty() => {}
        Some(root) if root.is_dir() => {
            let installation = Installation::new([root]);
            let lost = of_installation
                .iter()
                .map(|asset| asset.as_str())
                .filter(|path| installation.find(path).is_none());
            missing.extend(lost.map(|path| {
                Diagnostic::error("not found in the Skyscraper folder").in_file(Path::new(path))
            }));
        }
        root => {
            let cause =
                root.map_or("is not known".into(), |root| format!("is no longer at {}", root.display()));
            missing.push(Diagnostic::error(format!(
                "The Skyscraper folder, which holds this building's textures, {cause}"
            )));
        }
    }
    missing.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Warning);
    missing
}
