//! The actions that `AddAction` names, which controls and triggers then hold.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::behaviour::{ActionList, ActionTarget, ControlAction};
use hoistway_sim::building::{Building, Role, Shape};

use super::effects::{all_effects, change_effects};
use super::targets::targets_named;
use super::{ScriptNumbers, operations, read_with_hosts};

/// Bounds the actions that lines define, and again the copies that positions hold of them.
const MOST_ACTIONS: usize = 1_000_000;

#[derive(Default)]
pub(super) struct NamedActions {
    by_name: BTreeMap<String, Vec<ControlAction>>,
    /// The names that lines have just defined, and that nothing holds yet.
    unused: BTreeSet<String>,
    count: usize,
}

impl NamedActions {
    /// Takes the `AddAction` lines. Controls and triggers that have their names already gain their actions.
    pub fn read(building: &mut Building, numbers: &ScriptNumbers) -> Self {
        let mut this = Self::default();
        read_with_hosts(building, |building, _, line| {
            let command = line.command();
            let arguments = Some(line).filter(|_| command.starts_with("addaction"))?.any_arguments()?;
            let (name, targets) = (arguments.text(), targets_named(building, numbers, arguments.text())?);
            let operations = match command.as_str() {
                "addaction" if arguments.remaining() > 0 => {
                    vec![operations::read(
                        building,
                        &arguments,
                        matches!(targets[0], ActionTarget::Deck(..)),
                    )?]
                }
                "addactionparent" => {
                    let mut operations: Vec<_> =
                        this.by_name.get(name)?.iter().map(|it| it.does.clone()).collect();
                    operations.dedup();
                    operations
                }
                _ => return None,
            };
            this.count =
                Some(this.count + targets.len() * operations.len()).filter(|count| *count <= MOST_ACTIONS)?;
            let actions = operations
                .iter()
                .flat_map(|does| targets.iter().map(|on| ControlAction::new(on.clone(), does.clone())));
            this.by_name.entry(name.to_owned()).or_default().extend(actions);
            Some(())
        });
        this.unused = this.by_name.keys().cloned().collect();
        let defined = this.by_name.clone();
        change_lists(building, |list| {
            list.actions.extend(defined.get(&list.name).into_iter().flatten().cloned());
            this.unused.remove(&list.name);
            if !list.actions.is_empty() {
                this.by_name.insert(list.name.clone(), list.actions.clone());
            }
        });
        this
    }

    pub fn defines(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// The list of this name. It is empty if nothing has the name, and then does nothing, as in a script.
    pub fn list(&mut self, name: &str) -> ActionList {
        let mut list = ActionList::default();
        list.name = name.to_owned();
        if let Some(actions) =
            self.by_name.get(name).filter(|actions| self.count + actions.len() <= 2 * MOST_ACTIONS)
        {
            self.count += actions.len();
            list.actions.clone_from(actions);
            self.unused.remove(name);
        }
        list
    }

    /// The building keeps what nothing holds, since a kept line or the simulator's console may run it.
    pub fn store_unused(mut self, building: &mut Building) {
        for name in self.unused {
            let mut list = ActionList::default();
            (list.actions, list.name) = (self.by_name.remove(&name).unwrap_or_default(), name);
            building.settings_mut().behaviour.actions.push(list);
        }
    }
}

/// Offers every named list for change.
fn change_lists(building: &mut Building, mut change: impl FnMut(&mut ActionList)) {
    let mut each = |lists: &mut Vec<ActionList>| {
        lists.iter_mut().filter(|list| !list.name.is_empty()).for_each(&mut change)
    };
    let old = building.clone();
    if !old.settings.behaviour.actions.is_empty() {
        each(&mut building.settings_mut().behaviour.actions);
    }
    for (host, _) in all_effects(&old).filter(|(_, effects)| !effects.triggers.is_empty()) {
        change_effects(building, host, |effects| {
            effects.triggers.iter_mut().for_each(|trigger| each(&mut trigger.positions));
            Some(())
        });
    }
    for (id, element) in old.elements.iter() {
        if let Shape::Fixture(fixture) = &element.shape
            && matches!(&fixture.role, Role::Control(lists) if lists.iter().any(|list| !list.name.is_empty()))
            && let Some(Shape::Fixture(fixture)) =
                building.elements.get_mut(id).map(|element| &mut element.shape)
            && let Role::Control(lists) = &mut fixture.role
        {
            each(lists);
        }
    }
}
