//! Turns kept script lines into typed fields. What is not understood stays as text.
//!
//! An import, the migration from format version 1 and a line typed by the user all come through here, so
//! they agree.

mod actions;
mod cars;
mod effects;
mod elements;
mod floors;
mod line;
mod materials;
mod numbers;
mod operations;
mod targets;

use hoistway_sim::building::{Building, CarId, FloorNumber, Kept};

use self::actions::NamedActions;
use self::line::Line;
pub(super) use self::line::sound_file;
pub(super) use self::numbers::ScriptNumbers;

/// Turns each kept line that Hoistway understands into the typed field that it sets, and each
/// [`Role::Switch`](hoistway_sim::building::Role::Switch) into a control.
///
/// Elevators, shafts and stairwells are taken to be numbered as a script export would number them.
pub fn read_kept_lines(building: &mut Building) {
    read(building, &ScriptNumbers::of_export(building));
}

/// As [`read_kept_lines`], for lines that still have the numbers of the script that they came from.
pub(crate) fn read_version_1_lines(building: &mut Building) {
    let numbers = ScriptNumbers::of_earlier_import(building);
    read(building, &numbers);
    // Release 0.1 deleted cars without touching the lines that name them.
    if numbers.cars != ScriptNumbers::of_export(building).cars {
        let lines = building.kept_lines().into_iter().map(|(_, Kept(line))| line);
        let names_a_car =
            |line: &&String| line.replace("Elevator %elevator%", "").to_lowercase().contains("elevator");
        let outdated: Vec<_> = lines.filter(names_a_car).cloned().collect();
        building.settings_mut().outdated_lines.extend(outdated);
    }
}

pub(super) fn read(building: &mut Building, numbers: &ScriptNumbers) {
    materials::read(building);
    floors::read_floors(building);
    floors::read_wells(building);
    cars::read(building);
    read_with_hosts(building, |building, host, line| effects::read(building, numbers, host, line));
    elements::read_auto_close(building, numbers);
    // An action names lights and cameras, and is named by triggers and controls.
    let mut actions = NamedActions::read(building, numbers);
    read_with_hosts(building, |building, host, line| {
        effects::read_trigger(building, host, line, &mut actions)
    });
    elements::read(building, &mut actions);
    actions.store_unused(building);
}

/// What a line's section is about, and what holds the sounds, lights and triggers that it makes.
#[derive(Clone, Copy, PartialEq)]
enum Host {
    Site,
    Floor(FloorNumber),
    Deck(CarId, usize),
}

/// Removes the lines that `read` understands, in order. It changes nothing for the others.
fn take_understood(kept: &mut Vec<Kept>, mut read: impl FnMut(Line) -> Option<()>) {
    // The lines between a pair of tags, such as a run loop's, are not run where they stand.
    let mut depth = 0_usize;
    kept.retain(|Kept(text)| {
        let text = text.trim();
        if text.starts_with('<') {
            let closes = super::script::text::after(text, "<End").is_some();
            depth = if closes { depth.saturating_sub(1) } else { depth + 1 };
        }
        depth > 0 || read(Line::of(text)).is_none()
    });
}

/// As [`take_understood`], for the lines of the site, the floors, the cars and their decks.
fn read_with_hosts(building: &mut Building, mut read: impl FnMut(&mut Building, Host, Line) -> Option<()>) {
    let mut remaining = |building: &mut Building, host, old: Vec<Kept>| {
        let mut kept = old.clone();
        take_understood(&mut kept, |line| {
            // The numbers of an outdated line may not mean what they did.
            (!building.settings.outdated_lines.contains(line.text)).then_some(())?;
            read(building, host, line)
        });
        (kept != old).then_some(kept)
    };
    let old = building.clone();
    if let Some(kept) = remaining(building, Host::Site, old.settings.kept.clone()) {
        building.settings_mut().kept = kept;
    }
    for (number, floor) in old.floors.iter() {
        if let Some(kept) = remaining(building, Host::Floor(number), floor.kept.clone()) {
            building.floors.update(number, |floor| floor.kept = kept);
        }
    }
    for (id, car) in old.cars.iter() {
        if let Some(kept) = remaining(building, Host::Deck(id, 0), car.kept.clone())
            && let Some(car) = building.cars.get_mut(id)
        {
            car.kept = kept;
        }
        for (index, deck) in car.decks.iter().enumerate() {
            if let Some(kept) = remaining(building, Host::Deck(id, index), deck.kept.clone())
                && let Some(car) = building.cars.get_mut(id)
            {
                car.decks[index].kept = kept;
            }
        }
    }
}
