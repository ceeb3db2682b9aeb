//! Placing and sizing shafts and stairwells.

use glam::DVec2;

use super::cars::{require_fit, seat_car};
use super::extent::{convex_overlap, require_in_reach};
use super::scope::require_unlocked;
use crate::building::{Building, Object, Side, Well, WellId, WellKind, limits, tidy_point};
use crate::edit::{Refusal, gone};

/// The least width and depth of a well, in metres.
const SMALLEST_WELL: f64 = 1.0;

/// Adds a shaft or stairwell, unless it is too small or overlaps another.
pub fn add_well(building: &mut Building, well: Well) -> Result<WellId, Refusal> {
    require_big_enough(&well)?;
    if !(well.bottom <= well.top
        && building.floors.contains(well.bottom)
        && building.floors.contains(well.top))
    {
        return Err(Refusal::new("It must run between floors that exist"));
    }
    if building.wells.len() >= limits::WELLS {
        return Err(Refusal::new(format!(
            "A building holds at most {} shafts and stairwells",
            limits::WELLS
        )));
    }
    let id = building.wells.add(well);
    require_no_new_overlap(building, &[Object::Well(id)], &[])?;
    Ok(id)
}

/// Makes a shaft round or square again. A round one stays flat where its cars have doors, or at the front if it has none.
pub fn set_round(building: &mut Building, id: WellId, is_round: bool) -> Result<(), Refusal> {
    let shaft = [Object::Well(id)];
    require_unlocked(building, &shaft)?;
    let overlaps = overlapped_wells(building, &shaft);
    let mut flat: Vec<_> =
        building.cars_in(id).flat_map(|(_, car)| car.doors()).map(|door| door.side).collect();
    flat.extend(flat.is_empty().then_some(Side::Front));
    let well = building.wells.get_mut(id).ok_or_else(gone)?;
    if well.kind != WellKind::Shaft {
        return Err(Refusal::new("Only a shaft can be round"));
    }
    well.round = Side::ALL.iter().copied().filter(|side| is_round && !flat.contains(side)).collect();
    require_no_new_overlap(building, &shaft, &overlaps)
}

fn require_big_enough(well: &Well) -> Result<(), Refusal> {
    require_in_reach(&well.footprint())?;
    if well.size.min_element() >= SMALLEST_WELL {
        return Ok(());
    }
    Err(Refusal::new(format!("A {} must be at least 1 m each way", well.kind.label().to_lowercase())))
}

/// Each pair of wells that overlap, the first being one of these objects.
pub(super) fn overlapped_wells(building: &Building, objects: &[Object]) -> Vec<(WellId, WellId)> {
    let mut pairs = Vec::new();
    for &object in objects {
        let Object::Well(id) = object else { continue };
        let Some(well) = building.wells.get(id) else { continue };
        let outline = well.footprint();
        let overlaps = |other: &Well| {
            other.bottom <= well.top
                && well.bottom <= other.top
                && convex_overlap(&outline, &other.footprint())
        };
        let others = building.wells.iter().filter(|&(other_id, other)| other_id != id && overlaps(other));
        pairs.extend(others.map(|(other, _)| (id, other)));
    }
    pairs
}

/// Wells that overlapped before an edit may go on doing so, or they could never be dragged apart.
pub(super) fn require_no_new_overlap(
    building: &Building,
    objects: &[Object],
    before: &[(WellId, WellId)],
) -> Result<(), Refusal> {
    match overlapped_wells(building, objects).into_iter().find(|pair| !before.contains(pair)) {
        Some((_, other)) => {
            Err(Refusal::new(format!("It would overlap {}", building.name_of(Object::Well(other)))))
        }
        None => Ok(()),
    }
}

/// Moves the sides of a well that `sides` points at to a point.
pub(super) fn resize_well(
    building: &mut Building,
    id: WellId,
    sides: DVec2,
    to: DVec2,
) -> Result<(), Refusal> {
    let overlaps = overlapped_wells(building, &[Object::Well(id)]);
    let before = building.clone();
    let well = building.wells.get_mut(id).ok_or_else(gone)?;
    let growth = (well.frame().to_local(to) * sides - well.size / 2.0) * sides.abs();
    let shift = growth * sides / 2.0;
    (well.centre, well.size) = (tidy_point(well.frame().to_world(shift)), tidy_point(well.size + growth));
    require_big_enough(well)?;
    for (car, old) in before.cars_in(id) {
        building.cars.get_mut(car).ok_or_else(gone)?.offset = tidy_point(old.offset - shift);
    }
    for (car, _) in before.cars_in(id) {
        seat_car(building, car);
    }
    for (car, _) in before.cars_in(id).filter(|&(car, _)| require_fit(&before, car, &[]).is_ok()) {
        require_fit(building, car, &[])?;
    }
    require_no_new_overlap(building, &[Object::Well(id)], &overlaps)
}
