//! Named options: alternative elevators for one building, of which one is in it at a time.
//!
//! Edits to shafts, cars and escalators change the option that is in the building. Every other edit
//! is common to all. An option is referred to by its index in [`Settings::options`].
//!
//! [`Settings::options`]: crate::building::Settings::options

use super::elements::{self, Scope};
use super::{Refusal, gone};
use crate::building::{
    Building, DesignOption, Duty, Element, Object, Owner, Shape, StoredElevators, WellKind,
};

/// The most options that can be made.
const MOST_OPTIONS: usize = 12;
/// What the elevators that a building has are called when it gains its first alternative.
const FIRST_NAME: &str = "As drawn";

/// The option whose elevators are in the building, if it has options.
pub fn current(building: &Building) -> Option<usize> {
    building.settings.options.iter().position(|option| option.stored.is_none())
}

/// Adds an option with the elevators of another version of this building, and returns it. A name
/// that is taken gets a number.
pub fn add(building: &mut Building, name: &str, from: &Building) -> Result<usize, Refusal> {
    if building.cars.values().any(|car| car.source.is_some() && car.duty == Duty::Passenger) {
        return Err(Refusal::new(
            "A script's own passenger cars cannot be put aside as an option. Save each design as a file, and \
             compare the files",
        ));
    }
    if building.settings.options.len() >= MOST_OPTIONS {
        return Err(Refusal::new(format!("A building has at most {MOST_OPTIONS} options")));
    }
    name_current(building);
    let is_free = |name: &String| building.settings.options.iter().all(|option| option.name != *name);
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
    let name = names.find(is_free).unwrap_or_default();
    let mut stored = elevators_of(from);
    // The other version may have cab styles that this one lacks.
    stored.cars.update_all(|_, car| {
        car.style = from.style_of(car).map(|style| {
            let same = building.cab_styles.iter().find(|(_, own)| *own == style).map(|(id, _)| id);
            same.unwrap_or_else(|| building.cab_styles.add(style.clone()))
        });
    });
    building.settings_mut().options.push(DesignOption { name, stored: Some(stored) });
    Ok(building.settings.options.len() - 1)
}

fn name_current(building: &mut Building) {
    if current(building).is_none() {
        building.settings_mut().options.insert(0, DesignOption::new(FIRST_NAME.into()));
    }
}

/// Gives an option a name that no other has.
pub fn rename(building: &mut Building, index: usize, name: &str) -> Result<(), Refusal> {
    let options = &building.settings.options;
    if name.trim().is_empty()
        || options.iter().enumerate().any(|(other, it)| other != index && it.name == name)
    {
        return Err(Refusal::new("Each option needs a name of its own"));
    }
    building.settings_mut().options.get_mut(index).ok_or_else(gone)?.name = name.into();
    Ok(())
}

/// Deletes an option. If it is in the building, the first of the others takes its place.
pub fn remove(building: &mut Building, index: usize) -> Result<(), Refusal> {
    let count = building.settings.options.len();
    if index >= count {
        return Err(gone());
    }
    if current(building) == Some(index) && count > 1 {
        switch_to(building, usize::from(index == 0))?;
    }
    building.settings_mut().options.remove(index);
    Ok(())
}

/// Puts the building's elevators aside, and an option's in their place.
pub fn switch_to(building: &mut Building, index: usize) -> Result<(), Refusal> {
    let option = building.settings.options.get(index).ok_or_else(gone)?.clone();
    let Some(stored) = &option.stored else { return Ok(()) };
    let (mut changed, outgoing) = (building.clone(), elevators_of(building));
    changed.settings_mut().options[index].stored = None;
    match current(building) {
        Some(old) => changed.settings_mut().options[old].stored = Some(outgoing.clone()),
        None => changed
            .settings_mut()
            .options
            .push(DesignOption { name: FIRST_NAME.into(), stored: Some(outgoing.clone()) }),
    }
    exchange(&mut changed, &outgoing, stored)
        .map_err(|refusal| Refusal::new(format!("{} no longer fits the building. {refusal}", option.name)))?;
    *building = changed;
    Ok(())
}

/// The building as it is with each of its options, by name. Without options, there is only itself.
pub fn each(building: &Building) -> Result<Vec<(String, Building)>, Refusal> {
    let with_option = |(index, option): (usize, &DesignOption)| {
        let mut version = building.clone();
        switch_to(&mut version, index).map(|()| (option.name.clone(), version))
    };
    let unnamed = current(building).is_none().then(|| Ok((FIRST_NAME.to_owned(), building.clone())));
    unnamed.into_iter().chain(building.settings.options.iter().enumerate().map(with_option)).collect()
}

/// Makes an edit to each option that is put aside, as to a building that holds only its elevators.
pub(super) fn edit_stored(
    building: &mut Building,
    edit: impl Fn(&mut Building) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    for index in 0..building.settings.options.len() {
        let stored = building.settings.options[index].stored.as_ref();
        if let Some(mut alone) = stored.and_then(|stored| alone(building, stored).ok()) {
            edit(&mut alone)?;
            building.settings_mut().options[index].stored = Some(elevators_of(&alone));
        }
    }
    Ok(())
}

fn is_escalator(element: &Element) -> bool {
    element.owner == Owner::Building
        && element.source.is_none()
        && matches!(element.shape, Shape::Escalator(_))
}

/// What a script made stays in the building, since the rest of the script may refer to it.
fn elevators_of(building: &Building) -> StoredElevators {
    let mut stored = StoredElevators::default();
    for (id, well) in
        building.wells.iter().filter(|(_, well)| well.kind == WellKind::Shaft && well.source.is_none())
    {
        stored.shafts.insert(id, well.clone());
        for (id, car) in building.cars_in(id) {
            stored.cars.insert(id, car.clone());
            if let Some((id, group)) = car.group.and_then(|id| Some((id, building.groups.get(id)?))) {
                stored.groups.insert(id, group.clone());
            }
        }
    }
    for (id, element) in building.elements.iter() {
        let is_owned = match element.owner {
            Owner::Well(shaft) => stored.shafts.contains(shaft),
            owner => owner.car().is_some_and(|car| stored.cars.contains(car)),
        };
        if is_owned || is_escalator(element) {
            stored.elements.insert(id, element.clone());
        }
    }
    stored
}

/// A building with the floors and materials of another, and nothing but these elevators.
fn alone(building: &Building, stored: &StoredElevators) -> Result<Building, Refusal> {
    let StoredElevators { shafts, groups, cars, elements } = stored.clone();
    let alone =
        Building { settings: Default::default(), wells: shafts, groups, cars, elements, ..building.clone() };
    alone.validate().map_err(|fault| Refusal::new(fault.message))?;
    Ok(alone)
}

fn exchange(
    building: &mut Building,
    outgoing: &StoredElevators,
    incoming: &StoredElevators,
) -> Result<(), Refusal> {
    // An escalator that both have stays, and so does the hole that was drawn for it.
    let is_shared = |element: &Element, others: &StoredElevators| {
        is_escalator(element) && others.elements.values().any(|other| other == element)
    };
    let escalators = outgoing.elements.iter().filter(|(_, it)| is_escalator(it) && !is_shared(it, incoming));
    let leaving: Vec<_> = outgoing
        .shafts
        .ids()
        .map(Object::Well)
        .chain(escalators.map(|(id, _)| Object::Element(id)))
        .collect();
    building.wells.update_all(|id, shaft| shaft.locked &= !outgoing.shafts.contains(id));
    elements::delete(building, &leaving, Scope::AllFloors)?;

    let mut clip = alone(building, incoming)?;
    clip.elements.retain(|_, element| !is_shared(element, outgoing));
    elements::put_back(building, &clip)
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::building::{Column, FloorNumber, GlobalId, ModelSource, Placement, SourceId, Use, rectangle};
    use crate::template::Tower;

    /// A tower with an IFC id on its car, its shaft and a column that the shaft owns.
    fn imported() -> (Building, Object) {
        let id = GlobalId("0123456789012345678901".into());
        let mut building = Tower::new(Use::Office, 4, 1).build().unwrap();
        let shaft = building.cars.values().next().unwrap().shaft;
        building.cars.update_all(|_, car| car.source_id = Some(id.clone()));
        building.wells.get_mut(shaft).unwrap().source_id = Some(id.clone());
        let source = ModelSource::new("IFCCOLUMN".into(), vec![SourceId::new(FloorNumber(0), id)]);
        let column = Element::new(
            Placement::Floors(building.floors.all()),
            Shape::Column(Column::new(rectangle(DVec2::ZERO, DVec2::ONE))),
        );
        building.elements.add(Element { owner: Owner::Well(shaft), model_source: Some(source), ..column });
        (building, Object::Well(shaft))
    }

    fn count_ids(building: &Building) -> [usize; 3] {
        [
            building.cars.values().filter(|it| it.source_id.is_some()).count(),
            building.wells.values().filter(|it| it.source_id.is_some()).count(),
            building.elements.values().filter(|it| it.model_source.is_some()).count(),
        ]
    }

    #[test]
    fn ifc_ids_stay_while_an_option_is_put_aside() {
        let (mut building, _) = imported();
        let same = building.clone();
        let other = add(&mut building, "Other", &same).unwrap();
        switch_to(&mut building, other).unwrap();
        switch_to(&mut building, 0).unwrap();
        assert_eq!(count_ids(&building), [1, 1, 1]);
    }

    #[test]
    fn a_copy_has_no_ifc_ids() {
        let (mut building, shaft) = imported();
        elements::duplicate(&mut building, &[shaft], DVec2::Y * 50.0, Scope::AllFloors).unwrap();
        assert_eq!((building.cars.len(), count_ids(&building)), (2, [1, 1, 1]));
    }
}
