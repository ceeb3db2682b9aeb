//! The one walk over everything that a building's parts refer to.
//!
//! Validating, renumbering floors, copying and deleting all go through [`References`]. `record!`
//! implements it by visiting every field, and the enums in `types` are matched without a wildcard, so
//! a new field or variant does not compile until it has joined the walk.

mod types;
mod whole;

use super::{
    AssetPath, CabStyleId, CarId, ComponentId, FloorNumber, FloorSet, GroupId, Kept, MaterialId, WellId,
};

pub(crate) use whole::Renumbered;

/// Something that a part of a building names.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reference<'a> {
    Floor(FloorNumber),
    Floors(&'a FloorSet),
    /// The bottom and the top of something that runs through floors.
    Span(FloorNumber, FloorNumber),
    Well(WellId),
    Group(GroupId),
    Car(CarId),
    Deck(CarId, usize),
    Material(MaterialId),
    Component(ComponentId),
    CabStyle(CabStyleId),
    File(&'a AssetPath),
    /// A script line, which may name anything and which no edit can update.
    Text(&'a Kept),
}

/// Says what each reference becomes. `None` means that what it names is gone. By default nothing changes.
pub(crate) trait Relink {
    fn floor(&self, floor: FloorNumber) -> Option<FloorNumber> {
        Some(floor)
    }

    /// As [`floor`](Self::floor), but a neighbour takes the place of a floor that is gone.
    fn nearest_floor(&self, floor: FloorNumber) -> FloorNumber {
        floor
    }

    fn floors(&self, _floors: &mut FloorSet) {}

    fn span(&self, bottom: FloorNumber, top: FloorNumber) -> Option<(FloorNumber, FloorNumber)> {
        Some((bottom, top))
    }

    fn well(&self, well: WellId) -> Option<WellId> {
        Some(well)
    }

    fn group(&self, group: GroupId) -> Option<GroupId> {
        Some(group)
    }

    fn car(&self, car: CarId) -> Option<CarId> {
        Some(car)
    }

    /// As [`car`](Self::car), for what acts on the car's whole group, so that another member will do.
    fn group_member(&self, car: CarId) -> Option<CarId> {
        self.car(car)
    }

    /// Gives the car. A deck keeps its index.
    fn deck(&self, car: CarId, _deck: usize) -> Option<CarId> {
        self.car(car)
    }

    /// Gives the new index of one of a deck's door sets.
    fn door(&self, _car: CarId, _deck: usize, door: usize) -> Option<usize> {
        Some(door)
    }

    fn material(&self, material: MaterialId) -> Option<MaterialId> {
        Some(material)
    }

    fn cab_style(&self, style: CabStyleId) -> Option<CabStyleId> {
        Some(style)
    }

    fn component(&self, component: ComponentId) -> Option<ComponentId> {
        Some(component)
    }

    fn file(&self, _file: &mut AssetPath) {}
}

/// A value that may refer to parts of its building.
pub(crate) trait References {
    /// Reports each reference.
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>));

    /// Changes each reference, and says whether the value can stay.
    ///
    /// A value cannot stay without something that it requires. The nearest `Option` round it then
    /// becomes `None`, or the nearest list or table drops it.
    #[must_use]
    fn relink(&mut self, links: &dyn Relink) -> bool;
}

/// Stores what a reference has become, and says whether it is still there.
pub(crate) fn replace<T>(reference: &mut T, new: Option<T>) -> bool {
    new.map(|new| *reference = new).is_some()
}
