//! Where a building's objects are written in the file that it was opened from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hoistway_sim::building::{Building, Object};

use crate::{Diagnostic, TextPosition, is_imported, is_script, native, text};

/// Finds the line of an object: its entry in a Hoistway file, or the script's command that made it.
#[derive(Clone, Debug)]
pub struct ObjectPositions {
    file: PathBuf,
    /// Empty for a script.
    entries: BTreeMap<Object, TextPosition>,
}

impl ObjectPositions {
    /// Reads the file again, unless it was imported. If it cannot be read, no object has a line.
    pub fn read(file: &Path) -> Self {
        // A pipe has nothing left to give, and opening it would wait for ever.
        let text = (file.is_file() && !is_imported(file))
            .then(|| text::read(file, native::MOST_BYTES).ok())
            .flatten();
        Self {
            file: file.to_owned(),
            entries: text.as_deref().map(native::entry_positions).unwrap_or_default(),
        }
    }

    /// Gives a diagnostic the file and line of an object of the building that was opened, if it has one.
    pub fn locate(&self, mut diagnostic: Diagnostic, building: &Building, object: Object) -> Diagnostic {
        let whole = if let Object::Opening(wall, _) = object { Object::Element(wall) } else { object };
        if let Some(&position) = self.entries.get(&object).or_else(|| self.entries.get(&whole)) {
            diagnostic.place = Some(position);
            return diagnostic.in_file(&self.file);
        }
        let source = match whole {
            Object::Element(id) => building.elements.get(id).and_then(|element| element.source),
            Object::Well(id) => building.wells.get(id).and_then(|well| well.source),
            Object::Car(id) => building.cars.get(id).and_then(|car| car.source),
            _ => None,
        };
        match source.filter(|_| is_script(&self.file)) {
            Some(source) => {
                let included =
                    building.settings.source_files.get(source.file as usize).filter(|_| source.file > 0);
                diagnostic.at(source.line, 1).in_file(included.map_or(&self.file, Path::new))
            }
            None => diagnostic,
        }
    }
}
