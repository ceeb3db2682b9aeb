//! The other files that a building names.

use std::collections::BTreeSet;
use std::path::Path;

use hoistway_sim::building::{AssetPath, Building, ImageStep, Shape};

use crate::legacy::Installation;
use crate::pictures::check_image;
use crate::{Diagnostic, Severity, files};

pub(crate) fn for_each(building: &mut Building, mut visit: impl FnMut(&mut AssetPath)) {
    let settings = building.settings_mut();
    settings.underlays.iter_mut().for_each(|underlay| visit(&mut underlay.image));
    building.materials.update_all(|_, material| {
        material.image.iter_mut().for_each(&mut visit);
        for step in &mut material.steps {
            match step {
                ImageStep::Text(lettering) => lettering.font.iter_mut().for_each(&mut visit),
                ImageStep::Reflect(reflection) => {
                    visit(&mut reflection.mask);
                    visit(&mut reflection.surroundings);
                }
                _ => {}
            }
        }
    });
    let placed =
        building.elements.iter().filter(|(_, it)| matches!(it.shape, Shape::Prop(_) | Shape::Reference(_)));
    for id in placed.map(|(id, _)| id).collect::<Vec<_>>() {
        if let Some(Shape::Prop(placed) | Shape::Reference(placed)) =
            building.elements.get_mut(id).map(|element| &mut element.shape)
        {
            visit(&mut placed.file);
        }
    }
}

/// A warning for each file that cannot be read, or one for them all if the Skyscraper folder is lost.
pub(crate) fn missing(building: &Building) -> Vec<Diagnostic> {
    let mut named = BTreeSet::new();
    for_each(&mut building.clone(), |asset| _ = named.insert(asset.clone()));
    let (of_installation, own): (Vec<_>, Vec<_>) =
        named.iter().partition(|asset| matches!(asset, AssetPath::Legacy(_)));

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
