//! Finds the picture of a floor's label. A script has one material for each label, named alike, such
//! as `ButtonLit9` and `ButtonLit10`.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::finish::{Finish, Look};
use super::ids::MaterialId;
use super::material::{ImageStep, Lettering, Material};
use super::table::Table;

/// The names of a series of materials: what comes before the label, and what after.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Series {
    pub prefix: String,
    pub suffix: String,
}

impl Series {
    /// The series of a material, if it is named for this label.
    pub fn of(material: &Material, label: &str) -> Option<Self> {
        let is_number = label.ends_with(|letter: char| letter.is_ascii_digit());
        let compact = label.replace(' ', "");
        let (prefix, suffix) = [label, &compact].into_iter().find_map(|it| material.name.rsplit_once(it))?;
        let shows_it = match material.lettering() {
            Some(lettering) => lettering.text.trim() == label,
            // Only the name can tell. `Button12` is not named for 2, nor `ButtonLit` for L.
            None if is_number => !prefix.ends_with(char::is_numeric) && !suffix.starts_with(char::is_numeric),
            None => suffix.is_empty(),
        };
        (shows_it && !compact.is_empty()).then(|| Self { prefix: prefix.into(), suffix: suffix.into() })
    }

    /// A script's labels lose their spaces on the way into a name.
    pub fn name(&self, label: &str) -> String {
        format!("{}{}{}", self.prefix, label.replace(' ', ""), self.suffix)
    }
}

impl Material {
    /// The last text that is written on it.
    pub(crate) fn lettering(&self) -> Option<&Lettering> {
        self.steps.iter().rev().find_map(|it| if let ImageStep::Text(text) = it { Some(text) } else { None })
    }
}

/// A building's materials, indexed by name when one is first looked up.
pub(crate) struct LabelPictures<'a> {
    materials: &'a Table<MaterialId, Material>,
    by_name: OnceCell<HashMap<String, MaterialId>>,
}

impl<'a> LabelPictures<'a> {
    pub fn new(materials: &'a Table<MaterialId, Material>) -> Self {
        Self { materials, by_name: OnceCell::new() }
    }

    pub fn material(&self, finish: Finish) -> Option<&'a Material> {
        let Look::Material(id) = finish.look() else { return None };
        self.materials.get(id)
    }

    pub fn find(&self, series: &Series, label: &str) -> Option<MaterialId> {
        // Backwards, so that the first of two with one name counts, as in a script.
        let index = || self.materials.iter().rev().map(|(id, it)| (it.name.replace(' ', ""), id)).collect();
        self.by_name.get_or_init(index).get(&series.name(label).replace(' ', "")).copied()
    }

    /// The faces of a button that shows `pictured`, changed to show `label`. If a picture is lacking
    /// there are none, so the button gets a standard face and never a wrong number.
    pub fn relabelled(&self, looks: &[Finish], pictured: &str, label: &str) -> Vec<Finish> {
        let relabel = |&finish: &Finish| {
            let mut changed = finish;
            if let Some(series) = self.material(finish).and_then(|material| Series::of(material, pictured)) {
                *changed.material_mut()? = self.find(&series, label)?;
            }
            Some(changed)
        };
        looks.iter().map(relabel).collect::<Option<_>>().unwrap_or_default()
    }
}
