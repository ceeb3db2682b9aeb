//! What an object does in a script, and the lines of it that an import did not understand.

use egui::{Label, RichText, Ui};
use hoistway_formats::legacy::read_kept_lines;
use hoistway_sim::building::behaviour::{ActionList, Effects, Lock};
use hoistway_sim::building::{
    Building, CarId, Door, ElementId, Filling, FloorSet, Kept, MaterialId, Object, Role, Shape,
};

use crate::editor::Editor;
use crate::widgets;

/// What keeps a list of lines.
#[derive(Clone, Copy, Debug, Hash)]
enum Holder {
    Building,
    Material(MaterialId),
    Object(Object),
    Deck(CarId, usize),
}

/// For one object, or with none for the building and the current floor.
pub(super) fn show(ui: &mut Ui, building: &Building, objects: &[Object], editor: &mut Editor) {
    let mut holders = Vec::new();
    match *objects {
        [] => {
            holders.extend([Holder::Building, Holder::Object(Object::Floor(editor.floor()))]);
            holders.extend(building.materials.ids().map(Holder::Material));
        }
        [object] => {
            holders.push(Holder::Object(object));
            if let Object::Car(id) = object {
                holders.extend(
                    (0..building.cars.get(id).map_or(0, |car| car.decks.len()))
                        .map(|deck| Holder::Deck(id, deck)),
                );
            }
        }
        _ => return,
    }
    let facts: Vec<_> = holders.iter().flat_map(|holder| holder.facts(building)).collect();
    if !facts.is_empty() && building.is_imported() && widgets::folding_section(ui, "In Skyscraper", true) {
        for (caption, text) in facts {
            widgets::row(ui, &caption, |ui| ui.add(Label::new(text).wrap()));
        }
    }
    holders.retain(|holder| !holder.lines(building).is_empty());
    if !holders.is_empty() && widgets::folding_section(ui, "Script lines", true) {
        let help =
            "Hoistway does not understand these, and exports them as they are. Clear one to delete it.";
        ui.add(Label::new(RichText::new(help).weak()).wrap());
        for &holder in &holders {
            if holders.len() > 1 {
                ui.label(holder.name(building));
            }
            ui.push_id(holder, |ui| lines(ui, building, holder, editor));
        }
    }
}

fn lines(ui: &mut Ui, building: &Building, holder: Holder, editor: &mut Editor) {
    for (index, Kept(line)) in holder.lines(building).iter().enumerate() {
        let typed = widgets::text_field(ui, &format!("Script line {}", index + 1), Some(line));
        if building.settings.outdated_lines.contains(line) {
            let warning = RichText::new("An edit may have changed the numbers in this line")
                .color(editor.theme().warning);
            ui.add(Label::new(warning.small()).wrap());
        }
        let Some(typed) = typed.filter(|typed| typed != line) else { continue };
        let mut lines = holder.lines(building).to_vec();
        lines.splice(index..=index, (!typed.is_empty()).then(|| Kept(typed.clone())));
        let was_understood = editor.edit("Change script line", |building| {
            holder.set_lines(building, lines);
            read_kept_lines(building);
            Ok(!typed.is_empty() && !holder.lines(building).iter().any(|Kept(line)| *line == typed))
        });
        if was_understood == Some(true) {
            editor
                .log
                .note(format!("Hoistway understands “{typed}”, so it is now a setting that edits keep true"));
        }
    }
}

fn door(building: &Building, id: ElementId, index: usize) -> Option<&Door> {
    let Shape::Wall(wall) = &building.elements.get(id)?.shape else { return None };
    if let Filling::Door(door) = &wall.openings.get(index)?.filling { Some(door) } else { None }
}

impl Holder {
    fn name(self, building: &Building) -> String {
        match self {
            Self::Building => "The building".into(),
            Self::Material(id) => {
                building.materials.get(id).map(|material| material.name.clone()).unwrap_or_default()
            }
            Self::Object(object) => building.name_of(object),
            Self::Deck(_, deck) => format!("Deck {}", deck + 1),
        }
    }

    fn lines(self, building: &Building) -> &[Kept] {
        let lines = match self {
            Self::Building => Some(&building.settings.kept),
            Self::Material(id) => building.materials.get(id).map(|it| &it.kept),
            Self::Deck(id, deck) => {
                building.cars.get(id).and_then(|car| car.decks.get(deck)).map(|it| &it.kept)
            }
            Self::Object(Object::Floor(number)) => building.floors.get(number).map(|it| &it.kept),
            Self::Object(Object::Element(id)) => building.elements.get(id).map(|it| &it.kept),
            Self::Object(Object::Opening(id, index)) => door(building, id, index).map(|it| &it.kept),
            Self::Object(Object::Well(id)) => building.wells.get(id).map(|it| &it.kept),
            Self::Object(Object::Car(id)) => building.cars.get(id).map(|it| &it.kept),
            Self::Object(Object::Group(id)) => building.groups.get(id).map(|it| &it.kept),
            Self::Object(_) => None,
        };
        lines.map_or(&[], Vec::as_slice)
    }

    fn set_lines(self, building: &mut Building, lines: Vec<Kept>) -> Option<()> {
        let kept = match self {
            Self::Building => &mut building.settings_mut().kept,
            Self::Material(id) => &mut building.materials.get_mut(id)?.kept,
            Self::Deck(id, deck) => &mut building.cars.get_mut(id)?.decks.get_mut(deck)?.kept,
            Self::Object(Object::Floor(number)) => {
                building.floors.update(number, |floor| floor.kept = lines);
                return Some(());
            }
            Self::Object(Object::Element(id)) => &mut building.elements.get_mut(id)?.kept,
            Self::Object(Object::Opening(id, index)) => {
                let Shape::Wall(wall) = &mut building.elements.get_mut(id)?.shape else { return None };
                let Filling::Door(door) = &mut wall.openings.get_mut(index)?.filling else { return None };
                &mut door.kept
            }
            Self::Object(Object::Well(id)) => &mut building.wells.get_mut(id)?.kept,
            Self::Object(Object::Car(id)) => &mut building.cars.get_mut(id)?.kept,
            Self::Object(Object::Group(id)) => &mut building.groups.get_mut(id)?.kept,
            Self::Object(_) => return None,
        };
        *kept = lines;
        Some(())
    }

    /// Captions and texts for the typed behaviour that names floors, cars, keys and actions.
    fn facts(self, building: &Building) -> Vec<(String, String)> {
        let mut facts = Facts { building, rows: Vec::new() };
        match self {
            Self::Building => facts.effects(&building.settings.behaviour.effects),
            Self::Deck(id, deck) => {
                if let Some(deck) = building.cars.get(id).and_then(|car| car.decks.get(deck)) {
                    facts.floors("Displays only", &deck.behaviour.display_floors);
                    facts.effects(&deck.behaviour.effects);
                }
            }
            Self::Object(Object::Floor(number)) => {
                if let Some(floor) = building.floors.get(number) {
                    facts.floors("Shown with", &floor.behaviour.shown_with);
                    facts.effects(&floor.behaviour.effects);
                }
            }
            Self::Object(Object::Well(id)) => {
                if let Some(well) = building.wells.get(id) {
                    facts.floors("Shows floors", &well.visibility.floors);
                    facts.floors("Shows structure", &well.visibility.interfloors);
                    facts.floors("Shows outdoors", &well.visibility.outside);
                }
            }
            Self::Object(Object::Car(id)) => {
                if let Some(car) = building.cars.get(id) {
                    facts.add("Skip text", car.behaviour.skip_text.clone());
                    facts.floors("Other recall", &car.behaviour.alternate_recall.into_iter().collect());
                }
            }
            Self::Object(Object::Opening(id, index)) => {
                facts.lock(door(building, id, index).and_then(|door| door.lock))
            }
            Self::Object(Object::Element(id)) => {
                if let Some(Shape::Fixture(fixture)) = building.elements.get(id).map(|element| &element.shape)
                {
                    if let Role::Control(positions) = &fixture.role {
                        for (position, number) in positions.iter().zip(1..) {
                            facts.add(&format!("Position {number}"), describe(building, position));
                        }
                    }
                    facts.lock(fixture.lock);
                }
            }
            Self::Material(_) | Self::Object(_) => {}
        }
        facts.rows
    }
}

struct Facts<'a> {
    building: &'a Building,
    rows: Vec<(String, String)>,
}

impl Facts<'_> {
    fn add(&mut self, caption: &str, text: String) {
        if !text.is_empty() {
            self.rows.push((caption.to_owned(), text));
        }
    }

    fn floors(&mut self, caption: &str, floors: &FloorSet) {
        self.add(caption, self.building.floors.labels(floors));
    }

    fn lock(&mut self, lock: Option<Lock>) {
        if let Some(lock) = lock {
            let key = lock.key.map_or(String::new(), |key| format!(", key {}", key.0));
            self.add("Lock", format!("{}{key}", lock.from));
        }
    }

    fn effects(&mut self, effects: &Effects) {
        effects.sounds.iter().for_each(|sound| self.add("Sound", sound.file.file_name().to_owned()));
        for trigger in &effects.triggers {
            let positions: Vec<_> =
                trigger.positions.iter().map(|position| describe(self.building, position)).collect();
            self.add("Trigger", positions.join("\n"));
        }
        for teleporter in &effects.teleporters {
            self.floors("Teleporter to", &FloorSet::single(teleporter.to_floor));
        }
    }
}

fn describe(building: &Building, position: &ActionList) -> String {
    let actions: Vec<_> = position.actions.iter().map(|action| action.describe(building)).collect();
    if actions.is_empty() { "Nothing".into() } else { actions.join("\n") }
}
