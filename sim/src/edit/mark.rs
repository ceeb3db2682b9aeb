//! Hiding and locking.

use crate::building::{Building, Object};

/// A mark that keeps an object out of the way while editing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// Left out of the views.
    Hidden,
    /// Cannot be picked or moved.
    Locked,
}

impl Mark {
    fn pick<T>(self, hidden: T, locked: T) -> T {
        if self == Self::Hidden { hidden } else { locked }
    }

    /// Whether an object has it. Only elements, wells and cars can.
    pub fn is_on(self, building: &Building, object: Object) -> Option<bool> {
        match object {
            Object::Element(id) => building.elements.get(id).map(|it| self.pick(it.hidden, it.locked)),
            Object::Well(id) => building.wells.get(id).map(|it| self.pick(it.hidden, it.locked)),
            Object::Car(id) => building.cars.get(id).map(|it| self.pick(it.hidden, it.locked)),
            _ => None,
        }
    }

    /// Puts it on these objects, or takes it off.
    pub fn set(self, building: &mut Building, objects: impl IntoIterator<Item = Object>, on: bool) {
        for object in objects {
            let mark = match object {
                _ if self.is_on(building, object) != Some(!on) => None,
                Object::Element(id) => {
                    building.elements.get_mut(id).map(|it| self.pick(&mut it.hidden, &mut it.locked))
                }
                Object::Well(id) => {
                    building.wells.get_mut(id).map(|it| self.pick(&mut it.hidden, &mut it.locked))
                }
                Object::Car(id) => {
                    building.cars.get_mut(id).map(|it| self.pick(&mut it.hidden, &mut it.locked))
                }
                _ => None,
            };
            mark.into_iter().for_each(|mark| *mark = on);
        }
    }
}
