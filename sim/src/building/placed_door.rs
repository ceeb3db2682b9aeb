//! The doors on a floor, whether their walls are stored or are parts of components.

use glam::DVec2;

use super::{Building, Door, Element, ElementId, Filling, FloorNumber, Frame};

/// Where a door is in a building, on any floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DoorAddress {
    /// Its wall, or the copy of a component that its wall is a part of.
    pub element: ElementId,
    /// The wall's index in that component.
    pub part: Option<usize>,
    pub opening: usize,
}

pub(crate) struct PlacedDoor {
    pub address: DoorAddress,
    pub door: Door,
    /// The direction of its wall, in the building's coordinates.
    pub along: DVec2,
}

impl Building {
    pub(crate) fn doors_on(&self, floor: FloorNumber) -> Vec<PlacedDoor> {
        let mut doors = Vec::new();
        let mut add = |id, part, element: &Element, frame: Frame| {
            let Some(wall) = element.shape.wall().filter(|_| element.on.includes(floor)) else { return };
            for (index, opening) in wall.openings.iter().enumerate().filter(|(_, it)| it.is_on(floor)) {
                if let Filling::Door(door) = &opening.filling {
                    let address = DoorAddress { element: id, part, opening: index };
                    doors.push(PlacedDoor {
                        address,
                        door: door.clone(),
                        along: frame.turn(wall.direction()),
                    });
                }
            }
        };
        self.elements.iter().for_each(|(id, element)| add(id, None, element, self.frame(element.owner)));
        self.placed_parts().iter().for_each(|it| add(it.copy, Some(it.source.1), &it.element, it.frame));
        doors
    }
}
