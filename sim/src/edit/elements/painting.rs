//! Giving faces a finish, and reading one back.

use super::scope::{Scope, require_unlocked, split, wall_mut, wall_of};
use crate::building::{Building, CabFinishes, Face, Filling, Finish, Look, Object, Shape};
use crate::edit::{Refusal, gone};

/// Finishes one face of an object, or with [`Face::All`] every face that is drawn. On a car, `Top`
/// is the cab's floor, `Bottom` its ceiling, `Reveal` its doors, and any other its walls.
pub fn paint(
    building: &mut Building,
    object: Object,
    face: Face,
    finish: Finish,
    scope: Scope,
) -> Result<(), Refusal> {
    require_unlocked(building, &[object])?;
    if matches!(finish.look(), Look::Material(id) if !building.materials.contains(id)) {
        return Err(Refusal::new("That finish is no longer in the building"));
    }
    let unpaintable = Refusal::new(format!("{} takes no finish", building.name_of(object)));
    split(building, &[object], scope);
    match object {
        Object::Element(id) => {
            let shape = &mut building.elements.get_mut(id).ok_or_else(gone)?.shape;
            if shape.component().is_some() {
                return Err(Refusal::new("Double-click a component to paint its parts"));
            }
            let has_one_finish = matches!(shape, Shape::Faces(_) | Shape::Railing(_) | Shape::Furniture(_));
            match shape.faces_mut() {
                Some(faces) if face != Face::All => _ = faces.0.insert(face, finish),
                // Faces that an import left undrawn stay so.
                Some(faces) if !faces.0.is_empty() && !faces.0.contains_key(&Face::All) => {
                    faces.0.values_mut().for_each(|old| *old = finish);
                }
                Some(faces) => faces.0 = [(Face::All, finish)].into(),
                None if has_one_finish => shape.for_each_finish(|old| *old = finish),
                None => return Err(unpaintable),
            }
        }
        Object::Opening(id, index) => {
            let opening =
                wall_mut(building, id).and_then(|wall| wall.openings.get_mut(index)).ok_or_else(gone)?;
            let Filling::Door(door) = &mut opening.filling else { return Err(unpaintable) };
            door.finish = finish;
        }
        Object::Well(id) => building.wells.get_mut(id).ok_or_else(gone)?.finish = finish,
        Object::Car(id) => {
            *cab_finish(&mut building.cars.get_mut(id).ok_or_else(gone)?.finishes, face) = finish
        }
        Object::Floor(_) | Object::Group(_) => return Err(unpaintable),
    }
    Ok(())
}

/// The finish that [`paint`] would replace.
pub fn finish_of(building: &Building, object: Object, face: Face) -> Option<Finish> {
    match object {
        Object::Element(id) => {
            let mut shape = building.elements.get(id)?.shape.clone();
            let mut found = shape.faces_mut().and_then(|faces| faces.get(face));
            shape.for_each_finish(|finish| _ = found.get_or_insert(*finish));
            found
        }
        Object::Opening(id, index) => match &wall_of(building, id)?.1.openings.get(index)?.filling {
            Filling::Door(door) => Some(door.finish),
            Filling::Nothing | Filling::Window => None,
        },
        Object::Well(id) => Some(building.wells.get(id)?.finish),
        Object::Car(id) => Some(*cab_finish(&mut building.cars.get(id)?.finishes.clone(), face)),
        Object::Floor(_) | Object::Group(_) => None,
    }
}

fn cab_finish(cab: &mut CabFinishes, face: Face) -> &mut Finish {
    match face {
        Face::Top => &mut cab.floor,
        Face::Bottom => &mut cab.ceiling,
        Face::Reveal => &mut cab.doors,
        _ => &mut cab.walls,
    }
}
