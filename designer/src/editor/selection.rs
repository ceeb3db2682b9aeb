//! What is selected.

use std::collections::BTreeSet;
use std::sync::Arc;

use hoistway_sim::building::{Building, FloorSet, Object};

/// A set of objects that is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection(Arc<BTreeSet<Object>>);

impl Selection {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn contains(&self, object: Object) -> bool {
        self.0.contains(&object)
    }

    pub fn iter(&self) -> impl Iterator<Item = Object> + Clone {
        self.0.iter().copied()
    }

    pub fn to_vec(&self) -> Vec<Object> {
        self.iter().collect()
    }

    pub fn floors(&self) -> FloorSet {
        self.iter()
            .filter_map(|object| if let Object::Floor(floor) = object { Some(floor) } else { None })
            .collect()
    }

    /// The object, if there is exactly one.
    pub fn only(&self) -> Option<Object> {
        self.0.first().copied().filter(|_| self.len() == 1)
    }

    pub fn set(&mut self, objects: impl IntoIterator<Item = Object>) {
        self.0 = Arc::new(objects.into_iter().collect());
    }

    pub fn extend(&mut self, objects: impl IntoIterator<Item = Object>) {
        Arc::make_mut(&mut self.0).extend(objects);
    }

    pub fn clear(&mut self) {
        self.set([]);
    }

    pub fn toggle(&mut self, object: Object) {
        let objects = Arc::make_mut(&mut self.0);
        if !objects.remove(&object) {
            objects.insert(object);
        }
    }

    /// Applies a click: selects the object, or toggles it with Shift or Ctrl.
    pub fn click(&mut self, object: Option<Object>, modifiers: egui::Modifiers) {
        match object {
            _ if !modifiers.shift && !modifiers.command => self.set(object),
            Some(object) => self.toggle(object),
            None => {}
        }
    }

    pub(super) fn forget_missing(&mut self, building: &Building) {
        let exists = |object: &Object| building.contains(*object);
        if !self.0.iter().all(exists) {
            Arc::make_mut(&mut self.0).retain(exists);
        }
    }
}
