//! Finds the commands that were kept as text while the script ran, and that play now carries out.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::behaviour::{ActionList, LightKind};
use hoistway_sim::building::{Building, Kept, Role, Shape};

use super::report::{Outcome, Report};
use super::vocabulary::{CAB_SOUNDS, DOOR_SOUNDS, MACHINE_SOUNDS, PLATE_NAME, meaning_of};

/// Besides the sounds. Other typed settings, such as `LevelingSpeed` and `ShaftShowFloors`, only go back into an export.
const IN_EFFECT: &str = "AddAction AddActionParent AddTrigger AddSound CreateTeleporter SetLock SetKey SetAutoClose \
    FloorSkipText DisplayFloors NumberID ACPFloor ChimeOnArrival MotorPosition RopePosition RopeTexture \
    MusicOn MusicAlwaysOn MusicOnMove MessageOnMove MessageOnStart MessageOnClose Description \
    LevelingOpen NotifyEarly NudgeTimer RopeOffset RotateAnim ScrollAnim Transform AddLight MoveLight Group Name";

fn is_in_effect(command: &str) -> bool {
    IN_EFFECT.split(' ').any(|known| known == command)
        || meaning_of(CAB_SOUNDS, command).is_some()
        || meaning_of(MACHINE_SOUNDS, command).is_some()
        || meaning_of(DOOR_SOUNDS, command).is_some()
}

/// Counts them as mapped, less the lines that are still text and the actions that nothing runs.
pub(super) fn recount(report: &mut Report, building: &Building) {
    let lights = building.effects().flat_map(|(_, effects)| &effects.lights);
    let unlit = lights.filter(|light| light.kind != LightKind::Point).count();
    let idle = [("addaction", idle_actions(building)), ("addlight", unlit), ("movelight", unlit)];
    let mut idle = BTreeMap::from(idle.map(|(command, count)| (command.to_owned(), count)));
    for (_, Kept(line)) in building.kept_lines() {
        let command: String = line.trim().chars().take_while(char::is_ascii_alphabetic).collect();
        *idle.entry(command.to_lowercase()).or_default() += 1;
    }
    let mut mapped = Vec::new();
    for entry in &mut report.entries {
        let command = &entry.diagnostic.message;
        if entry.outcome == Outcome::Kept && is_in_effect(command) {
            let count = entry.count.saturating_sub(idle.get(&command.to_lowercase()).copied().unwrap_or(0));
            // The name of a call station that has no plate is lost.
            let count = if command == "Name" { count.min(named_plates(building)) } else { count };
            mapped.push(super::Entry { outcome: Outcome::Mapped, count, ..entry.clone() });
            entry.count -= count;
            (report.mapped, report.skipped) = (report.mapped + count, report.skipped.saturating_sub(count));
        }
    }
    report.entries.extend(mapped);
    report.entries.retain(|entry| entry.count > 0);
}

fn named_plates(building: &Building) -> usize {
    let plates = building.elements.values().filter(|element| {
        matches!(&element.shape, Shape::Fixture(it) if it.role == Role::Panel) && element.name != PLATE_NAME
    });
    plates.map(|plate| plate.on.floors().len()).sum()
}

/// The named actions that no control or trigger holds, or that play does not carry out.
fn idle_actions(building: &Building) -> usize {
    let fixtures = building.elements.values().filter_map(|element| match &element.shape {
        Shape::Fixture(fixture) => Some(fixture),
        _ => None,
    });
    let on_panels =
        fixtures.clone().filter_map(|fixture| fixture.panel.as_ref()).flat_map(|panel| &panel.controls);
    let of_controls = fixtures.chain(on_panels).flat_map(|fixture| match &fixture.role {
        Role::Control(positions) => &positions[..],
        _ => &[],
    });
    let of_triggers =
        building.effects().flat_map(|(_, effects)| &effects.triggers).flat_map(|it| &it.positions);
    let is_idle = |list: &&ActionList| !list.actions.iter().all(|action| action.takes_effect());
    let names: BTreeSet<_> = of_controls.chain(of_triggers).filter(is_idle).map(|list| &list.name).collect();
    names.len() + building.settings.behaviour.actions.len()
}
