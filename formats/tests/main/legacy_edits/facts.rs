//! What a building's buttons, actions and lists mean, in words that no renumbering changes.
//!
//! Each floor and car is given a name of its own, a tag, which edits and exports carry along without
//! knowing of it. A fact is a sentence made of those tags.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::behaviour::{ActionList, ActionTarget, Effects, Operation};
use hoistway_sim::building::*;
use hoistway_sim::geometry::Scene;

/// Stands for a floor or a car that an edit has added.
const NEW: &str = "NEW";

fn is_tag(word: &str) -> bool {
    word.starts_with("TAG")
}

/// A car's tag ends with that of its group, since a group's name is not always written.
pub fn tag(building: &mut Building) {
    let lowest = building.floors.lowest().0;
    // The number does not come last, since edits renumber names that count the floors.
    building.floors.update_all(|number, floor| floor.name = format!("TAG{}Floor", number.0 - lowest));
    for (group, (_, cars)) in building.car_groups().into_iter().enumerate() {
        for id in cars {
            building.cars.get_mut(id).unwrap().name = format!("TAGCar{id} TAGGroup{group}");
        }
    }
}

pub fn tags(building: &Building) -> BTreeSet<String> {
    let names = building
        .floors
        .iter()
        .map(|(_, floor)| &floor.name)
        .chain(building.cars.values().map(|car| &car.name));
    names.flat_map(|name| name.split(' ')).filter(|word| is_tag(word)).map(str::to_owned).collect()
}

/// Whether a fact is only about floors and cars that have these tags.
pub fn is_about(fact: &str, tags: &BTreeSet<String>) -> bool {
    let mut words = fact.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.all(|word| word != NEW && (!is_tag(word) || tags.contains(word)))
}

struct Facts {
    /// The building with its tags for labels and names.
    tagged: Building,
    groups: BTreeMap<CarId, String>,
    found: BTreeSet<String>,
}

pub fn facts(building: &Building) -> BTreeSet<String> {
    let word =
        |name: &str, index| name.split(' ').nth(index).filter(|word| is_tag(word)).unwrap_or(NEW).to_owned();
    let mut tagged = building.clone();
    tagged.floors.update_all(|_, floor| floor.label = word(&floor.name, 0));
    tagged.cars.update_all(|_, car| car.name = word(&car.name, 0));
    let groups = building.cars.iter().map(|(id, car)| (id, word(&car.name, 1))).collect();
    let mut facts = Facts { tagged: tagged.clone(), groups, found: BTreeSet::new() };

    facts.effects("the site", &building.settings.behaviour.effects);
    for (_, floor) in tagged.floors.iter() {
        facts.floors(&format!("{} is shown with", floor.label), floor.behaviour.shown_with.iter());
        facts.effects(&floor.label, &floor.behaviour.effects);
    }
    for well in tagged.wells.values() {
        // A well has no tag, so it is known by its place.
        let (name, seen) = (format!("the well at {}", (well.centre * 7.0).round() + 0.0), &well.visibility);
        for (what, floors) in
            [("floor", &seen.floors), ("structure", &seen.interfloors), ("outside", &seen.outside)]
        {
            facts.floors(&format!("{name} shows {what}"), floors.iter());
        }
    }
    for car in tagged.cars.values() {
        let (name, behaviour) = (&car.name, &car.behaviour);
        facts.floors(&format!("{name} stands at"), car.parking.into_iter().chain(car.recall));
        facts.floors(&format!("{name} has the other recall floor"), behaviour.alternate_recall);
        facts.floors(&format!("{name} has the anti-crime floor"), behaviour.anti_crime_floor);
        facts.found.insert(format!("{name} skips as {:?} with {:?}", behaviour.skip_text, behaviour.sounds));
        for (index, deck) in car.decks.iter().enumerate() {
            facts.floors(&format!("{name} deck {index} displays"), deck.behaviour.display_floors.iter());
            facts.found.insert(format!("{name} deck {index} sounds {:?}", deck.behaviour.sounds));
            facts.effects(name, &deck.behaviour.effects);
        }
    }
    Scene::of(building).pieces().iter().for_each(|piece| facts.fixture(&piece.element));
    facts.found
}

impl Facts {
    fn floors(&mut self, start: &str, floors: impl IntoIterator<Item = FloorNumber>) {
        self.found
            .extend(floors.into_iter().map(|floor| format!("{start} {}", self.tagged.floors.label(floor))));
    }

    fn fixture(&mut self, element: &Element) {
        let Shape::Fixture(fixture) = &element.shape else { return };
        let floors = element.on.floors();
        let on_floors = |start: &str| {
            floors.iter().map(|floor| format!("{start} on {}", self.tagged.floors.label(floor))).collect()
        };
        let holders: Vec<String> = match element.owner {
            Owner::Car(car, deck) => vec![format!("{} deck {deck}", self.tagged.name_of(Object::Car(car)))],
            Owner::Landing(car, _) => on_floors(&format!("a station of {}", self.groups[&car])),
            _ => on_floors("a wall"),
        };
        for holder in holders {
            match &fixture.role {
                Role::Floor(floor) => self.floors(&format!("{holder} has a button for"), [*floor]),
                Role::Control(positions) => self.positions(&holder, positions),
                _ => {}
            }
        }
    }

    fn effects(&mut self, holder: &str, effects: &Effects) {
        effects
            .triggers
            .iter()
            .for_each(|trigger| self.positions(&format!("a trigger of {holder}"), &trigger.positions));
        self.floors(&format!("{holder} teleports to"), effects.teleporters.iter().map(|it| it.to_floor));
        self.found.extend(effects.sounds.iter().map(|sound| format!("{holder} has {sound:?}")));
        self.found.extend(effects.lights.iter().map(|light| format!("{holder} has {light:?}")));
    }

    fn positions(&mut self, holder: &str, positions: &[ActionList]) {
        for (index, action) in positions
            .iter()
            .enumerate()
            .flat_map(|(index, list)| list.actions.iter().map(move |it| (index, it)))
        {
            // A switch with one floor left is read back as a plain button.
            if let (ActionTarget::Own, Operation::SelectFloor(floor)) = (&action.on, &action.does) {
                self.floors(&format!("{holder} has a button for"), [*floor]);
                continue;
            }
            let mut described = action.describe(&self.tagged);
            // A camera goes with its floor.
            if let ActionTarget::Camera(material) = action.on {
                let holds_it =
                    |floor: &&Floor| floor.behaviour.effects.cameras.iter().any(|it| it.material == material);
                let floor = self.tagged.floors.iter().map(|(_, floor)| floor).find(holds_it);
                described += &format!(" on {}", floor.map_or(NEW, |floor| &floor.label));
            }
            // These reach a whole group, whichever of its cars they name.
            if let (ActionTarget::Station(car, _), _)
            | (ActionTarget::Deck(car, _), Operation::FireRecall(_)) = (&action.on, &action.does)
            {
                described = described.replacen(&self.tagged.name_of(Object::Car(*car)), &self.groups[car], 1);
            }
            self.found.insert(format!("{holder}, position {index}: {described}"));
        }
    }
}
