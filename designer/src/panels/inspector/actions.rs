//! The "when this, do that" rows of a control or a trigger, and the rows of a lock.

use hoistway_sim::building::behaviour::{
    ActionList, ActionTarget, CarSwitch, ControlAction, DoorCommand, DoorOperation, DoorSide, EffectHolder,
    FireRecall, FireService, KeyId, Lock, LockedFrom, Operation, SimpleOperation,
};
use hoistway_sim::building::{
    Building, CarId, Direction, Filling, FloorNumber, Material, MaterialId, Object, Shape,
};

use super::form::{Form, Quantity, field};
use crate::widgets::{self, Icon};

/// Where a control or a trigger is, which decides what it is offered to act on.
#[derive(Clone, Copy)]
pub(super) struct Wiring {
    pub car: Option<CarId>,
    pub floor: FloorNumber,
    pub is_trigger: bool,
}

pub(super) fn positions(form: &mut Form<Vec<ActionList>>, wiring: Wiring) {
    let Some(count) = form.common(Vec::len) else { return };
    for index in 0..count {
        form.section(&match (wiring.is_trigger, count, index) {
            (true, 1, _) => "When entered or left".into(),
            (true, 2, 0) => "When left".into(),
            (true, 2, _) => "When entered".into(),
            (false, 1, _) => "When pressed".into(),
            _ => format!("When turned to position {}", index + 1),
        });
        form.apart(("position", index), |form| {
            form.part(|all| all.get(index), move |all| all.get_mut(index), |form| position(form, wiring));
            if count > 1 && widgets::button(form.ui, Icon::Minus, "Remove this position").clicked() {
                form.change("positions", move |all| _ = all.remove(index));
            }
        });
    }
    if widgets::button(form.ui, Icon::Plus, "Add a position").clicked() {
        form.change("positions", |all| all.push(ActionList::default()));
    }
}

fn position(form: &mut Form<ActionList>, wiring: Wiring) {
    if !wiring.is_trigger {
        form.text("Marked", field!(name));
    }
    let Some(actions) = form.common(|list| list.actions.clone()) else { return };
    let (building, targets) = (form.building, targets(form.building, wiring));
    let first_action = |on: &ActionTarget| {
        Some(ControlAction::new(on.clone(), operations(building, on, wiring).into_iter().next()?))
    };
    for (index, action) in actions.iter().enumerate() {
        form.apart(index, |form| {
            let name = |on: &ActionTarget| target_name(building, on);
            let on = widgets::row(form.ui, "Acts on", |ui| {
                widgets::choose(ui, "Acts on", Some(&action.on), &targets, name)
            });
            let offered = operations(building, &action.on, wiring);
            let (does, is_removed) = widgets::row(form.ui, "Does", |ui| {
                let is_removed = widgets::icon_button(ui, Icon::X, "Remove this action").clicked();
                let label =
                    |does: &Operation| ControlAction::new(ActionTarget::Own, does.clone()).describe(building);
                (widgets::choose(ui, "Does", Some(&action.does), &offered, label), is_removed)
            });
            let changed = on.filter(|on| **on != action.on).and_then(first_action);
            if let Some(new) = changed.or_else(|| Some(ControlAction::new(action.on.clone(), does?.clone())))
            {
                form.change("action", move |list| list.actions[index] = new.clone());
            } else if is_removed {
                form.change("action", move |list| _ = list.actions.remove(index));
            }
            if !action.takes_effect() {
                form.ui.weak("Only Skyscraper carries this out.");
            }
        });
    }
    if widgets::button(form.ui, Icon::Plus, "Add an action").clicked()
        && let Some(action) = targets.iter().find_map(first_action)
    {
        form.change("action", move |list| list.actions.push(action.clone()));
    }
}

fn targets(building: &Building, Wiring { car, floor, .. }: Wiring) -> Vec<ActionTarget> {
    let mut names = std::collections::BTreeSet::new();
    let on_floor = building.elements.values().filter(|element| element.on.includes(floor));
    let with_parts = |element| {
        let parts = building.component_of(element).into_iter().flat_map(|(_, component)| &component.parts);
        parts.chain([element])
    };
    for element in on_floor.flat_map(with_parts) {
        if let Shape::Wall(wall) = &element.shape {
            let fillings =
                wall.openings.iter().filter(|opening| opening.is_on(floor)).map(|opening| &opening.filling);
            names.extend(
                fillings.filter_map(|it| if let Filling::Door(door) = it { Some(&door.name) } else { None }),
            );
        } else if matches!(element.shape, Shape::Escalator(_) | Shape::Walkway(_)) {
            names.insert(&element.name);
        }
    }
    let effects = building.effects_of(EffectHolder::Floor(floor));
    names.extend(effects.iter().flat_map(|effects| &effects.lights).map(|light| &light.name));
    let has_sounds = effects.is_some_and(|effects| !effects.sounds.is_empty());
    let own =
        car.map(|_| ActionTarget::Own).into_iter().chain(has_sounds.then_some(ActionTarget::Floor(floor)));
    own.chain(
        names
            .into_iter()
            .filter(|name| !name.is_empty())
            .map(|name| ActionTarget::OnFloor(floor, name.clone())),
    )
    .chain(
        building.cars.ids().flat_map(|car| [ActionTarget::Deck(car, 0), ActionTarget::Station(car, floor)]),
    )
    .chain([ActionTarget::Building])
    .collect()
}

fn slideshows(building: &Building) -> impl Iterator<Item = MaterialId> {
    let is_slideshow =
        |material: &Material| material.animation.as_ref().is_some_and(|it| it.slideshow.is_some());
    building.materials.iter().filter(move |(_, material)| is_slideshow(material)).map(|(id, _)| id)
}

fn target_name(building: &Building, target: &ActionTarget) -> String {
    match target {
        ActionTarget::Own => "Its own car".into(),
        ActionTarget::Building if slideshows(building).next().is_some() => "The walker or a slideshow".into(),
        ActionTarget::Building => "The walker".into(),
        ActionTarget::Deck(car, _) => building.name_of(Object::Car(*car)),
        _ => {
            let described = ControlAction::new(target.clone(), Operation::Simple(SimpleOperation::Run))
                .describe(building);
            described.rsplit_once(": ").map(|(name, _)| name.to_owned()).unwrap_or_default()
        }
    }
}

fn operations(building: &Building, target: &ActionTarget, wiring: Wiring) -> Vec<Operation> {
    use SimpleOperation::*;
    let simple = |all: &[SimpleOperation]| all.iter().copied().map(Operation::Simple).collect::<Vec<_>>();
    let ways = || Direction::ALL.iter().copied();
    let keys =
        || ('0'..='9').chain(['-', '*']).map(Operation::Type).chain(simple(&[Enter, Backspace, Clear]));
    let recall = || FireRecall::ALL.iter().copied().map(Operation::FireRecall);
    let floors = |car: Option<CarId>| {
        let served = car.and_then(|car| building.cars.get(car)).map(|car| car.serves()).unwrap_or_default();
        served.iter().map(Operation::SelectFloor).collect::<Vec<_>>()
    };
    let of_car = |car| {
        let doors = [DoorCommand::Open, DoorCommand::Close].into_iter().flat_map(|command| {
            DoorSide::ALL.iter().map(move |&side| {
                let mut operation = DoorOperation::new(command);
                operation.side = side;
                operation
            })
        });
        let mut all = simple(&[CancelCall, EmergencyStop, Stop, Run, Alarm, Relevel, PeakOff]);
        all.extend(
            doors
                .chain([DoorCommand::Hold, DoorCommand::Reset].map(DoorOperation::new))
                .map(Operation::Doors),
        );
        all.extend(recall().chain(FireService::ALL.iter().copied().map(Operation::FireService)));
        all.extend(
            CarSwitch::ALL.iter().flat_map(|&switch| [true, false].map(|on| Operation::Set(switch, on))),
        );
        all.extend(ways().map(Some).chain([None]).map(|way| Operation::HoistwayAccess(wiring.floor, way)));
        all.extend(ways().map(Operation::Go).chain(keys()).chain(floors(car)));
        all
    };
    match *target {
        ActionTarget::Own => of_car(wiring.car),
        ActionTarget::Deck(car, _) => of_car(Some(car)),
        ActionTarget::Station(car, _) => {
            ways().map(Operation::Press).chain(recall()).chain(keys()).chain(floors(Some(car))).collect()
        }
        ActionTarget::OnFloor(..) => simple(&[Open, Close, On, Off, Forward, Reverse, Stop]),
        ActionTarget::Floor(floor) => {
            let sounds = building
                .effects_of(EffectHolder::Floor(floor))
                .into_iter()
                .flat_map(|effects| &effects.sounds);
            sounds
                .flat_map(|it| {
                    [Operation::PlaySound(it.name.clone(), false), Operation::StopSound(it.name.clone())]
                })
                .collect()
        }
        ActionTarget::Building => {
            let shows =
                slideshows(building).flat_map(|id| [true, false].map(|runs| Operation::Slideshow(id, runs)));
            shows.chain(building.floors.iter().map(|(floor, _)| Operation::GoToFloor(floor))).collect()
        }
        _ => Vec::new(),
    }
}

/// `states` are the ways in which it can start.
pub(super) fn lock(form: &mut Form<Option<Lock>>, states: &[LockedFrom]) {
    let options: Vec<_> = [None].into_iter().chain(states.iter().copied().map(Some)).collect();
    let set = |lock: &mut Option<Lock>, from: Option<LockedFrom>| {
        let key = lock.and_then(|lock| lock.key);
        *lock = from.map(Lock::new);
        lock.iter_mut().for_each(|lock| lock.key = key);
    };
    let get = |lock: &Option<Lock>| lock.map(|lock| lock.from);
    form.choice("Lock", &options, |from| from.map_or("None", LockedFrom::label), (get, set));
    form.part(|it| Some(&it.as_ref()?.key), |it| Some(&mut it.as_mut()?.key), |form| key(form, "Needs key"));
}

/// 0 stands for none.
pub(super) fn key(form: &mut Form<Option<KeyId>>, caption: &str) {
    form.count(
        caption,
        Quantity::Count(0.0..=9999.0),
        (|key| key.map_or(0, |key| key.0), |key, number| *key = (number > 0).then_some(KeyId(number))),
    );
}
