//! Moving, turning and mirroring any mix of objects.

use glam::{DAffine2, DMat2, DVec2};

use super::cars::{place_car, reorient};
use super::drawing::require_opening_fits;
use super::extent::{footprint, require_in_reach};
use super::neighbours::follow_imported_walls;
use super::reshaping::follow_corner;
use super::scope::{Scope, require_unlocked, roots, split, wall_mut, wall_of};
use super::stairs::follow_with_holes;
use super::transform::{
    FLIP_X, move_owned, move_shape, reflection, reflects, reorient_car, seen_from, turn_about, turned,
    turned_side,
};
use super::wells::{overlapped_wells, require_no_new_overlap};
use crate::building::{Building, CarId, ElementId, Filling, Object, Owner, WellId, tidy_point};
use crate::edit::landings::move_doorways;
use crate::edit::{Refusal, gone};
use crate::units::Degrees;

/// Moves objects with all that they own. A door slides along its wall, and a car along its shaft
/// or into another.
pub fn move_by(
    building: &mut Building,
    objects: &[Object],
    offset: DVec2,
    scope: Scope,
) -> Result<(), Refusal> {
    apply(building, objects, DAffine2::from_translation(offset), scope)
}

/// As [`move_by`], and the walls joined to those that move stretch to stay joined. An imported wall
/// also takes its other skins and the edges of its slabs along.
pub fn move_with_joins(
    building: &mut Building,
    objects: &[Object],
    offset: DVec2,
    scope: Scope,
) -> Result<(), Refusal> {
    split(building, objects, scope);
    let before = building.clone();
    move_by(building, objects, offset, scope)?;
    follow_imported_walls(building, &before, objects, offset)?;
    for &object in objects {
        if let Object::Element(id) = object
            && let (Some((element, old)), Some((_, new))) = (wall_of(&before, id), wall_of(building, id))
            && old.joins
        {
            for (from, to) in [(old.start, new.start), (old.end, new.end)] {
                follow_corner(building, element, (from, to), objects, scope)?;
            }
        }
    }
    Ok(())
}

/// Turns objects anticlockwise about a point. A car without its shaft turns where it stands, by
/// right angles, and a door without its wall swings the other way.
pub fn rotate(
    building: &mut Building,
    objects: &[Object],
    centre: DVec2,
    angle: Degrees,
    scope: Scope,
) -> Result<(), Refusal> {
    apply(building, objects, turn_about(centre, angle), scope)
}

/// Reflects objects in the line through a point at an angle: 90° swaps left and right. A door
/// without its wall hangs from its other side.
pub fn mirror(
    building: &mut Building,
    objects: &[Object],
    centre: DVec2,
    axis: Degrees,
    scope: Scope,
) -> Result<(), Refusal> {
    apply(building, objects, reflection(centre, axis), scope)
}

fn apply(building: &mut Building, objects: &[Object], motion: DAffine2, scope: Scope) -> Result<(), Refusal> {
    let objects = roots(building, objects);
    require_unlocked(building, &objects)?;
    let overlaps = overlapped_wells(building, &objects);
    split(building, &objects, scope);
    let before = building.clone();
    for &object in &objects {
        match object {
            Object::Element(id) => {
                let owner = building.elements.get(id).ok_or_else(gone)?.owner;
                let local = seen_from(building.frame(owner), motion);
                move_shape(&mut building.elements.get_mut(id).ok_or_else(gone)?.shape, local);
            }
            Object::Opening(id, index) => move_opening(building, id, index, motion)?,
            Object::Well(id) => move_well(building, id, motion)?,
            Object::Car(id) => {
                let unmoved = building.clone();
                move_car(building, id, motion, &objects)?;
                move_doorways(&unmoved, building, id);
            }
            Object::Floor(_) | Object::Group(_) => {}
        }
        require_in_reach(&footprint(building, object))?;
    }
    for &object in &objects {
        if let Object::Opening(id, index) = object {
            require_opening_fits(building, id, index)?;
        }
    }
    follow_with_holes(building, &before, &objects);
    require_no_new_overlap(building, &objects, &overlaps)
}

fn move_opening(
    building: &mut Building,
    id: ElementId,
    index: usize,
    motion: DAffine2,
) -> Result<(), Refusal> {
    let frame = building.frame(wall_of(building, id).ok_or_else(gone)?.0.owner);
    let wall = wall_mut(building, id).ok_or_else(gone)?;
    let line = wall.centre_line();
    let opening = wall.openings.get_mut(index).ok_or_else(gone)?;
    if motion.matrix2 == DMat2::IDENTITY {
        opening.at = line.locate(line.point_at(opening.at) + seen_from(frame, motion).translation).0.tidy();
    } else if let Filling::Door(door) = &mut opening.filling {
        let flipped = if reflects(motion) { &mut door.hinged_at_end } else { &mut door.opens_right };
        *flipped = !*flipped;
    }
    Ok(())
}

fn move_well(building: &mut Building, id: WellId, motion: DAffine2) -> Result<(), Refusal> {
    let well = building.wells.get_mut(id).ok_or_else(gone)?;
    well.centre = tidy_point(motion.transform_point2(well.centre));
    well.rotation = turned(well.rotation, motion);
    if reflects(motion) {
        well.stair_entry = well.stair_entry.map(|side| turned_side(side, FLIP_X));
        well.round.iter_mut().for_each(|side| *side = turned_side(*side, FLIP_X));
        well.stair_mirrored ^= well.stair_entry.is_some();
        let cars: Vec<_> = building.cars_in(id).map(|(car, _)| car).collect();
        for &car in &cars {
            let car = building.cars.get_mut(car).ok_or_else(gone)?;
            car.offset = tidy_point(FLIP_X.transform_point2(car.offset));
            reorient_car(car, FLIP_X);
        }
        let inside =
            |owner: Owner| owner == Owner::Well(id) || owner.car().is_some_and(|car| cars.contains(&car));
        move_owned(building, inside, FLIP_X);
    }
    Ok(())
}

fn move_car(building: &mut Building, id: CarId, motion: DAffine2, moving: &[Object]) -> Result<(), Refusal> {
    let frame = building.car_frame(id);
    if motion.matrix2 == DMat2::IDENTITY {
        return place_car(building, id, frame.origin + motion.translation, moving);
    }
    let turn = seen_from(frame, motion).matrix2;
    if (turn.x_axis.x * turn.x_axis.y).abs() > 1e-6 {
        return Err(Refusal::new("A car turns by right angles. Select its shaft to turn both freely"));
    }
    reorient(building, id, DAffine2::from_cols(turn.x_axis.round(), turn.y_axis.round(), DVec2::ZERO))
}
