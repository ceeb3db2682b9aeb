//! Alternative elevators for one building.

use serde::{Deserialize, Serialize};

use super::references::{Reference, References, Relink};
use super::{
    AssetPath, CabStyleId, Car, CarId, ComponentId, Element, ElementId, Group, GroupId, MaterialId, Table,
    Well, WellId,
};

record! {
    /// A named alternative for a building's shafts, cars and escalators. All else is common to its options.
    pub struct DesignOption {
        required {
            /// What users call it.
            name: String,
        }
        optional {
            /// Its elevators, unless it is the option whose elevators are in the building.
            stored: Option<StoredElevators> = None,
        }
    }
}

/// The elevators of an option that is put aside. Their ids refer to one another, and not to the building's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StoredElevators {
    pub(crate) shafts: Table<WellId, Well>,
    pub(crate) groups: Table<GroupId, Group>,
    pub(crate) cars: Table<CarId, Car>,
    /// The escalators, and what the shafts and cars own.
    pub(crate) elements: Table<ElementId, Element>,
}

/// Passes on only what stored elevators share with their building. `edit::options` renumbers their floors.
struct SharedOnly<'a>(&'a dyn Relink);

impl Relink for SharedOnly<'_> {
    fn material(&self, material: MaterialId) -> Option<MaterialId> {
        self.0.material(material)
    }

    fn component(&self, component: ComponentId) -> Option<ComponentId> {
        self.0.component(component)
    }

    fn cab_style(&self, style: CabStyleId) -> Option<CabStyleId> {
        self.0.cab_style(style)
    }

    fn file(&self, file: &mut AssetPath) {
        self.0.file(file);
    }
}

impl References for StoredElevators {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        let mut shared = |reference: Reference<'a>| {
            if matches!(
                reference,
                Reference::Material(_)
                    | Reference::Component(_)
                    | Reference::CabStyle(_)
                    | Reference::File(_)
            ) {
                visit(reference);
            }
        };
        self.shafts.values().for_each(|shaft| shaft.visit(&mut shared));
        self.cars.values().for_each(|car| car.visit(&mut shared));
        self.elements.values().for_each(|element| element.visit(&mut shared));
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        let (links, mut dropped) = (SharedOnly(links), Vec::new());
        self.shafts.update_all(|_, shaft| _ = shaft.relink(&links));
        self.cars.update_all(|_, car| _ = car.relink(&links));
        self.elements.update_all(|id, element| dropped.extend((!element.relink(&links)).then_some(id)));
        self.elements.retain(|id, _| !dropped.contains(&id));
        true
    }
}
