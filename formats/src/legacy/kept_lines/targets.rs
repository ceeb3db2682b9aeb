//! Finds what a line's `parent` argument names, such as `Floor3`, `Elevator1:Car2` or `Floor0:SideDoor`.
//! Arithmetic has already taken the spaces out.

use hoistway_sim::building::behaviour::ActionTarget;
use hoistway_sim::building::{Building, FloorNumber, Layer, WellKind};

use super::line::material_named;
use super::{Host, ScriptNumbers};
use crate::legacy::script::text::after;

fn numbered(name: &str, kind: &str) -> Option<i32> {
    after(name, kind)?.parse().ok()
}

/// `holder` is the host whose line it is, which the line calls `%floor%` or `%elevator%`.
pub(super) fn host_named(
    building: &Building,
    numbers: &ScriptNumbers,
    holder: Host,
    name: &str,
) -> Option<Host> {
    match (name.to_ascii_lowercase().as_str(), holder) {
        ("floor%floor%", Host::Floor(_)) => Some(holder),
        ("elevator%elevator%", Host::Deck(car, _)) => Some(Host::Deck(car, 0)),
        _ => match target_named(building, numbers, name)? {
            ActionTarget::Building => Some(Host::Site),
            ActionTarget::Floor(floor) => Some(Host::Floor(floor)),
            ActionTarget::Deck(car, deck) => Some(Host::Deck(car, deck)),
            _ => None,
        },
    }
}

/// One target, or each of a range such as `Floors3to8`.
pub(super) fn targets_named(
    building: &Building,
    numbers: &ScriptNumbers,
    name: &str,
) -> Option<Vec<ActionTarget>> {
    let range = ["floor", "elevator", "shaft", "stairwell"].into_iter().find_map(|kind| {
        let bounds = after(after(name, kind)?, "s")?.to_ascii_lowercase();
        let (first, last) = bounds.split_once("to")?;
        Some((kind, first.parse::<i32>().ok()?, last.parse::<i32>().ok()?))
    });
    match range {
        Some((kind, first, last)) => (first.min(last)..=first.max(last))
            .map(|number| target_named(building, numbers, &format!("{kind}{number}")))
            .collect(),
        None => Some(vec![target_named(building, numbers, name)?]),
    }
}

fn target_named(building: &Building, numbers: &ScriptNumbers, name: &str) -> Option<ActionTarget> {
    let (first, rest) = name.split_once(':').unwrap_or((name, ""));
    if let Some(floor) = numbered(first, "Floor").map(FloorNumber) {
        building.floors.get(floor)?;
        return match numbered(rest, "CallStation") {
            _ if rest.is_empty() => Some(ActionTarget::Floor(floor)),
            Some(station) => Some(ActionTarget::Station(*numbers.stations.get(&(floor, station))?, floor)),
            None => camera_named(building, rest).or_else(|| {
                let target = ActionTarget::OnFloor(floor, rest.to_owned());
                target.is_in(building).then_some(target)
            }),
        };
    }
    if let Some(elevator) = numbered(first, "Elevator") {
        let (car, (deck, light)) =
            (*numbers.cars.get(&elevator)?, rest.split_once(':').unwrap_or((rest, "")));
        let deck =
            if deck.is_empty() { 0 } else { usize::try_from(numbered(deck, "Car")?).ok()?.checked_sub(1)? };
        let target = if light.is_empty() {
            ActionTarget::Deck(car, deck)
        } else {
            ActionTarget::InDeck(car, deck, light.to_owned())
        };
        return camera_named(building, light).or_else(|| target.is_in(building).then_some(target));
    }
    if let Some(well) = WellKind::ALL.iter().find_map(|&kind| Some((kind, numbered(name, kind.label())?))) {
        return numbers.wells.get(&well).copied().map(ActionTarget::Well);
    }
    Some(match name.to_ascii_lowercase().as_str() {
        "global" | "sbs" | "texturemanager" => ActionTarget::Building,
        "external" => ActionTarget::Layer(Layer::Exterior),
        "landscape" => ActionTarget::Layer(Layer::Landscape),
        "buildings" => ActionTarget::Layer(Layer::Neighbours),
        "mapgenerator:mapcamera" => ActionTarget::Map,
        _ => camera_named(building, name)?,
    })
}

fn camera_named(building: &Building, name: &str) -> Option<ActionTarget> {
    material_named(building, name).map(ActionTarget::Camera).filter(|camera| camera.is_in(building))
}
