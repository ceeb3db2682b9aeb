//! Turning what is derived from a car or a well into elements of the user's own.

use super::scope::require_unlocked;
use crate::building::{Building, CarPart, Object};
use crate::edit::{Refusal, gone};

/// Stores derived parts as ordinary elements, which no longer follow their owner's size, and returns
/// them. A panel is one element, whose buttons still follow the stops.
///
/// For a car, `part` chooses one part; without it, and for a well, all are stored.
pub fn make_editable(
    building: &mut Building,
    object: Object,
    part: Option<CarPart>,
) -> Result<Vec<Object>, Refusal> {
    require_unlocked(building, &[object])?;
    let mut elements = Vec::new();
    match object {
        Object::Well(id) => {
            elements = building.well_parts(id);
            let well = building.wells.get_mut(id).ok_or_else(gone)?;
            (well.enclosed, well.stair_entry) = (false, None);
        }
        Object::Car(id) => {
            let custom = building.cars.get(id).ok_or_else(gone)?.custom.clone();
            let wanted = |each: &&CarPart| part.is_none_or(|part| part == **each) && !custom.contains(each);
            for &each in CarPart::ALL.iter().filter(wanted) {
                elements.extend(building.car_elements(id, each));
                building.cars.get_mut(id).ok_or_else(gone)?.custom.push(each);
            }
        }
        _ => {}
    }
    if elements.is_empty() {
        return Err(Refusal::new(format!("{} has no such derived parts left", building.name_of(object))));
    }
    Ok(elements.into_iter().map(|element| Object::Element(building.elements.add(element))).collect())
}
