//! Giving cars a cab style, and changing one for all its cars.

use super::style_of_cab::style_of_cab;
use crate::building::{
    Building, CabAnchor, CabPart, CabStyle, CabStyleId, Car, CarId, CarPart, DoorStyle, Duty, Element,
    ElementId, Object, Owner, Placement, Shape, Side, StandardStyle,
};
use crate::edit::elements::require_unlocked;
use crate::edit::{Refusal, gone};
use crate::geometry::polygon;

/// The building's style that has the name of one of ours, which is added if there is none.
pub fn standard_style(building: &mut Building, standard: StandardStyle) -> CabStyleId {
    let known =
        building.cab_styles.iter().find(|(_, style)| style.name == standard.label()).map(|(id, _)| id);
    known.unwrap_or_else(|| building.cab_styles.add(standard.style()))
}

/// Gives cars a style with its finishes, or takes theirs away. A cab and a panel of a car's own, such as
/// an import's, make way for the style's; its doors and landings stay.
pub fn set_style(building: &mut Building, cars: &[CarId], style: Option<CabStyleId>) -> Result<(), Refusal> {
    require_unlocked(building, &cars.iter().copied().map(Object::Car).collect::<Vec<_>>())?;
    let finishes = style
        .map(|id| building.cab_styles.get(id).map(|it| it.finishes.clone()).ok_or_else(gone))
        .transpose()?;
    let before = building.clone();
    for &id in cars {
        let car = building.cars.get_mut(id).ok_or_else(gone)?;
        let door_of = |style: Option<CabStyleId>| before.cab_styles.get(style?)?.door;
        fit_doors(car, door_of(car.style), door_of(style));
        (car.style, car.finishes) = (style, finishes.clone().unwrap_or_default());
        if style.is_some() && car.custom.contains(&CarPart::Cab) {
            car.custom.retain(|part| ![CarPart::Cab, CarPart::Panel].contains(part));
            let is_of_cab = |it: &Element| {
                matches!(it.owner, Owner::Car(car, _) if car == id) && !matches!(it.shape, Shape::Leaf(_))
            };
            building.elements.retain(|_, element| !is_of_cab(element));
        }
    }
    cars.iter().filter_map(|id| before.cars.get(*id)?.style).for_each(|old| drop_if_unused(building, old));
    Ok(())
}

/// Gives a car the doors of its new style. Those that it had only from its old one go back to the usual.
fn fit_doors(car: &mut Car, old: Option<DoorStyle>, new: Option<DoorStyle>) {
    if !car.custom.contains(&CarPart::Doors) {
        for door in car.doors_mut().filter(|door| new.is_some() || Some(door.style) == old) {
            door.style = new.unwrap_or(DoorStyle::Centre);
        }
    }
}

/// Adds a style that looks like a car's own cab, such as an import's, unless the building has it already.
pub fn style_from_cab(building: &mut Building, car: CarId) -> Result<CabStyleId, Refusal> {
    let style = style_of_cab(building, car)?;
    let known = building.cab_styles.iter().find(|(_, other)| **other == style).map(|(id, _)| id);
    Ok(known.unwrap_or_else(|| building.cab_styles.add(style)))
}

/// One of ours that no car uses can always be had again. A changed one is the user's work, and stays.
fn drop_if_unused(building: &mut Building, id: CabStyleId) {
    let is_ours = |style: &CabStyle| StandardStyle::ALL.iter().any(|ours| ours.style() == *style);
    let stored = building.settings.options.iter().filter_map(|option| option.stored.as_ref());
    let is_used =
        building.cars.values().chain(stored.flat_map(|it| it.cars.values())).any(|car| car.style == Some(id));
    if !is_used && building.cab_styles.get(id).is_some_and(is_ours) {
        building.cab_styles.remove(id);
    }
}

/// Gives a new car the style of a neighbour in its shaft, or else the one that suits its duty.
pub(crate) fn style_new_car(building: &mut Building, id: CarId) -> Result<(), Refusal> {
    let car = building.cars.get(id).ok_or_else(gone)?;
    let neighbour = building.cars_in(car.shaft).find(|(other, it)| *other != id && it.duty == car.duty);
    let (style, finishes) = match neighbour {
        Some((_, neighbour)) => (neighbour.style, neighbour.finishes.clone()),
        None => {
            let style = standard_style(building, StandardStyle::suiting(car.duty, building.settings.usage));
            (Some(style), building.cab_styles.get(style).ok_or_else(gone)?.finishes.clone())
        }
    };
    let door = style.and_then(|style| building.cab_styles.get(style)?.door);
    let car = building.cars.get_mut(id).ok_or_else(gone)?;
    fit_doors(car, None, door);
    (car.style, car.finishes) = (style, finishes);
    Ok(())
}

/// After a car's duty has changed from `old`: a style that it only had by default follows the duty.
pub(crate) fn follow_duty(building: &mut Building, id: CarId, old: Duty) -> Result<(), Refusal> {
    let (car, usage) = (building.cars.get(id).ok_or_else(gone)?, building.settings.usage);
    let (default, suiting) = (StandardStyle::suiting(old, usage), StandardStyle::suiting(car.duty, usage));
    let has_default =
        building.style_of(car).is_some_and(|it| it.name == default.label() && it.finishes == car.finishes);
    if has_default && default != suiting && car.custom.is_empty() {
        let style = standard_style(building, suiting);
        set_style(building, &[id], Some(style))?;
    }
    Ok(())
}

/// Changes a style. Each of its cars takes a changed finish, unless it had one of its own there.
pub fn change_style(
    building: &mut Building,
    id: CabStyleId,
    change: impl FnOnce(&mut CabStyle),
) -> Result<(), Refusal> {
    let style = building.cab_styles.get_mut(id).ok_or_else(gone)?;
    let (mut old, old_door) = (style.finishes.clone(), style.door);
    change(style);
    let (mut new, new_door) = (style.finishes.clone(), style.door);
    building.cars.update_all(|_, car| {
        if car.style == Some(id) && old_door != new_door {
            fit_doors(car, old_door, new_door);
        }
        let finishes = car.finishes.each_mut().into_iter().zip(old.each_mut()).zip(new.each_mut());
        finishes
            .filter(|((own, old), _)| car.style == Some(id) && own == old)
            .for_each(|((own, _), new)| *own = *new);
    });
    Ok(())
}

/// Gives cars a copy of the first one's style, which can then change without changing other cars.
pub fn copy_style(building: &mut Building, cars: &[CarId]) -> Result<CabStyleId, Refusal> {
    let first = cars.first().and_then(|id| building.cars.get(*id)).ok_or_else(gone)?;
    let style = building.style_of(first).ok_or_else(|| Refusal::new("Choose a style first"))?;
    let mut names = (2..).map(|number| format!("{} {number}", style.name));
    let name = names.find(|name| building.cab_styles.values().all(|it| it.name != *name)).unwrap_or_default();
    let copy = CabStyle { name, finishes: first.finishes.clone(), ..style.clone() };
    let id = building.cab_styles.add(copy);
    for &car in cars {
        building.cars.get_mut(car).ok_or_else(gone)?.style = Some(id);
    }
    Ok(id)
}

/// Makes an element of a cab part of that cab's style, so that every cab of the style has it. It is
/// anchored to the wall that it is near, if any.
pub fn add_to_style(building: &mut Building, id: ElementId) -> Result<(), Refusal> {
    /// How near a wall a part's middle is, if it belongs to that wall, in metres.
    const NEAR: f64 = 0.35;
    require_unlocked(building, &[Object::Element(id)])?;
    let element = building.elements.get(id).ok_or_else(gone)?.clone();
    let car = element
        .owner
        .car()
        .filter(|_| matches!(element.owner, Owner::Car(..)))
        .and_then(|car| building.cars.get(car));
    let car = car.ok_or_else(|| Refusal::new("Only what is in a cab can be part of its style"))?;
    let style = car.style.filter(|_| !car.custom.contains(&CarPart::Cab));
    let style = style.ok_or_else(|| Refusal::new(format!("{} has no style. Choose one first", car.name)))?;
    if !element.shape.can_be_in_a_style() {
        return Err(Refusal::new("Doors and buttons belong to their car, and cannot be part of a style"));
    }
    let front = car.main_side().unwrap_or(Side::Front);
    let middle =
        polygon::bounds(element.shape.footprint()).map(|(low, high)| low.midpoint(high)).unwrap_or_default();
    let gap = |anchor: CabAnchor| {
        anchor
            .side(front)
            .map_or(NEAR, |side| (car.anchor_frame(front, anchor).translation - middle).dot(side.outward()))
    };
    let anchor = CabAnchor::ALL
        .iter()
        .copied()
        .min_by(|a, b| gap(*a).total_cmp(&gap(*b)))
        .unwrap_or(CabAnchor::Middle);
    let mut part =
        CabPart { name: building.name_of(Object::Element(id)), anchor, ..CabPart::new(element.shape) };
    part.shape.transform(car.anchor_frame(front, anchor).inverse());
    building.elements.remove(id);
    change_style(building, style, |style| style.parts.push(part))
}

/// Takes a part out of a car's style, and makes it an element of that car alone.
pub fn take_from_style(building: &mut Building, id: CarId, index: usize) -> Result<ElementId, Refusal> {
    let car = building.cars.get(id).ok_or_else(gone)?.clone();
    let style =
        car.style.and_then(|style| building.cab_styles.get_mut(style)).filter(|it| index < it.parts.len());
    let CabPart { mut shape, name, anchor } = style.ok_or_else(gone)?.parts.remove(index);
    shape.transform(car.anchor_frame(car.main_side().unwrap_or(Side::Front), anchor));
    Ok(building.elements.add(Element {
        name,
        owner: Owner::Car(id, 0),
        ..Element::new(Placement::Fixed, shape)
    }))
}

/// Whether [`add_to_style`] would take this element.
pub fn can_join_style(building: &Building, element: &Element) -> bool {
    let car = if let Owner::Car(car, _) = element.owner { building.cars.get(car) } else { None };
    car.is_some_and(|car| car.style.is_some() && !car.custom.contains(&CarPart::Cab))
        && element.shape.can_be_in_a_style()
}

/// Gives each car that has no style the one that suits its duty, as for a building new from a template.
pub fn style_bare_cars(mut building: Building) -> Result<Building, Refusal> {
    let bare = building.cars.iter().filter(|(_, car)| car.style.is_none() && car.custom.is_empty());
    for (id, duty) in bare.map(|(id, car)| (id, car.duty)).collect::<Vec<_>>() {
        let suiting = StandardStyle::suiting(duty, building.settings.usage);
        let style = standard_style(&mut building, suiting);
        set_style(&mut building, &[id], Some(style))?;
    }
    Ok(building)
}
