//! Controls that have lost what they act on, and script lines that an edit may have outdated.

use super::findings::Findings;
use super::problem::{Fix, Severity};
use crate::building::behaviour::{ActionList, Effects};
use crate::building::{Building, Kept, Object, Role, Shape};

pub(super) fn check(building: &Building, findings: &mut Findings) {
    outdated_lines(building, findings);
    for (id, element) in building.elements.iter() {
        if let Shape::Fixture(fixture) = &element.shape
            && let Role::Control(positions) = &fixture.role
            // A panel's buttons have no names, and a blank one is meant to do nothing.
            && !element.name.is_empty()
        {
            actions(building, findings, Object::Element(id), "", positions);
        }
    }
    let mut triggers = |holder: Object, effects: &Effects| {
        for trigger in &effects.triggers {
            actions(
                building,
                findings,
                holder,
                &format!("has a trigger, {}, that ", trigger.name),
                &trigger.positions,
            );
        }
    };
    for (number, floor) in building.floors.iter() {
        triggers(Object::Floor(number), &floor.behaviour.effects);
    }
    for (id, car) in building.cars.iter() {
        car.decks.iter().for_each(|deck| triggers(Object::Car(id), &deck.behaviour.effects));
    }
}

fn actions(
    building: &Building,
    findings: &mut Findings,
    holder: Object,
    subject: &str,
    positions: &[ActionList],
) {
    let mut actions = positions.iter().flat_map(|position| &position.actions).peekable();
    let is_named = |position: &ActionList| !position.name.is_empty();
    if actions.peek().is_none() && positions.iter().any(is_named) && !is_defined_by_text(building, positions)
    {
        let predicate = format!("{subject}does nothing, because what it acted on is not in the building");
        findings.flaw("control-without-action", Severity::Warning, holder, &predicate);
    } else if let Some(action) = actions.find(|action| !action.on.is_in(building)) {
        let (name, what) = (findings.name(holder), action.describe(building));
        let message = format!("{name} {subject}acts on something that has been renamed or deleted ({what})");
        findings.add("action-without-target", Severity::Warning, vec![holder], message);
    }
}

/// An action that an import did not understand stays a line of the building's, and works in an export.
fn is_defined_by_text(building: &Building, positions: &[ActionList]) -> bool {
    let mut names = positions.iter().map(|position| &position.name).filter(|name| !name.is_empty());
    names.any(|name| building.settings.kept.iter().any(|Kept(line)| line.contains(name)))
}

fn outdated_lines(building: &Building, findings: &mut Findings) {
    let outdated = &building.settings.outdated_lines;
    if outdated.is_empty() {
        return;
    }
    for (holder, Kept(line)) in
        building.kept_lines().into_iter().filter(|(_, line)| outdated.contains(&line.0))
    {
        let name = holder.map_or_else(|| "The building".into(), |holder| findings.name(holder));
        let message = format!(
            "{name} keeps the script line “{line}”, whose numbers an edit may have changed. Correct it in the Inspector"
        );
        let line = line.clone();
        findings.add("outdated-line", Severity::Warning, holder.into_iter().collect(), message).fix =
            Some(Fix::new("Accept as it is", move |building| {
                building.settings_mut().outdated_lines.remove(&line);
                Ok(())
            }));
    }
}
