//! The settings of floors, and what is seen from wells.

use hoistway_sim::building::behaviour::WellVisibility;
use hoistway_sim::building::{Building, Floor, Stack};

use super::line::{Line, material_named, set};
use super::take_understood;
use crate::legacy::script::condition::is_true;
use crate::legacy::vocabulary::{SHOWN_WHOLE, meaning_of};

pub(super) fn read_floors(building: &mut Building) {
    let old = building.clone();
    building.floors.update_all(|_, floor| {
        let mut kept = std::mem::take(&mut floor.kept);
        take_understood(&mut kept, |line| read_floor_line(floor, &old, line));
        floor.kept = kept;
    });
}

fn read_floor_line(floor: &mut Floor, building: &Building, line: Line) -> Option<()> {
    let behaviour = &mut floor.behaviour;
    match line.command().as_str() {
        "type" => set(&mut behaviour.kind, line.value()?.to_owned()),
        "description" => set(&mut behaviour.description, line.value()?.to_owned()),
        "numberid" => {
            // A keypad finds a floor by its label anyway, and the label follows when floors are inserted.
            let number = line.number()? as i32;
            set(&mut behaviour.keypad_number, (number.to_string() != floor.label).then_some(number))
        }
        "indicatortexture" => set(&mut behaviour.indicator, Some(material_named(building, line.value()?)?)),
        "group" => {
            let floors = behaviour.shown_with.union(&line.floors(&building.floors)?);
            set(&mut behaviour.shown_with, floors)
        }
        _ => None,
    }
}

pub(super) fn read_wells(building: &mut Building) {
    let floors = &building.floors;
    building.wells.update_all(|_, well| {
        take_understood(&mut well.kept, |line| read_well_line(&mut well.visibility, floors, line));
    });
}

fn read_well_line(visibility: &mut WellVisibility, floors: &Stack, line: Line) -> Option<()> {
    line.rest.trim_start().strip_prefix("%well%")?;
    let list = match line.command().as_str() {
        "shaftshowfloors" | "stairsshowfloors" => match line.rest.rsplit_once(',') {
            Some((list, last))
                if ["true", "false"].iter().any(|flag| flag.eq_ignore_ascii_case(last.trim())) =>
            {
                let listed = Line::of(list).floors(floors)?;
                (visibility.floors, visibility.all_at_once) =
                    (visibility.floors.union(&listed), is_true(last.trim()));
                return Some(());
            }
            _ => &mut visibility.floors,
        },
        "shaftshowinterfloors" => &mut visibility.interfloors,
        "shaftshowoutside" => &mut visibility.outside,
        "showfullstairs" => return set(&mut visibility.stairs, meaning_of(SHOWN_WHOLE, line.value()?)?),
        _ => return None,
    };
    let joined = list.union(&line.floors(floors)?);
    set(list, joined)
}
