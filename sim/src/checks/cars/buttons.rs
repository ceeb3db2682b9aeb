//! Stops that no button asks for, and buttons that ask for the wrong floor.

use std::collections::BTreeMap;

use crate::building::behaviour::{CarSwitch, ControlAction, Operation};
use crate::building::{
    Building, CarId, CarPart, Control, Element, ElementId, Fixture, FloorSet, Look, Object, Owner, Role,
    Shape,
};
use crate::checks::findings::{Findings, fix_element};
use crate::checks::problem::{Fix, Severity};
use crate::edit::gone;

type Owned<'a> = BTreeMap<Owner, Vec<(ElementId, &'a Element)>>;

pub(super) fn check(building: &Building, findings: &mut Findings) {
    let mut owned = Owned::new();
    for (id, element) in building.elements.iter().filter(|(_, element)| element.fixture().is_some()) {
        owned.entry(element.owner).or_default().push((id, element));
    }
    for (id, car) in building.cars.iter() {
        let needs_buttons =
            car.custom.contains(&CarPart::Panel) && building.control_of(car) != Control::Destination;
        for deck in (0..car.decks.len()).filter(|_| needs_buttons) {
            let fixtures = owned.get(&Owner::Car(id, deck)).map_or(&[][..], Vec::as_slice);
            stops_without_buttons(building, (id, deck), fixtures, findings);
        }
    }
    for (owner, fixtures) in owned.iter().filter(|(owner, _)| owner.car().is_some()) {
        let stops = building.panel_stops(*owner);
        fixtures.iter().for_each(|&(id, element)| stored_buttons(building, id, element, &stops, findings));
    }
    for (group, cars) in building.car_groups() {
        stops_without_calls(building, group, &cars, &owned, findings);
    }
}

/// Whether it may ask for any floor, or drive the car there, as keypads and hand switches do.
fn may_ask_for_any_floor(fixture: &Fixture) -> bool {
    let drives = |action: &ControlAction| {
        matches!(
            action.does,
            Operation::Type(_)
                | Operation::Go(_)
                | Operation::Press(_)
                | Operation::SelectFloor(_)
                | Operation::Set(CarSwitch::Up | CarSwitch::Down, _)
        )
    };
    match &fixture.role {
        Role::Keypad => true,
        Role::Control(positions) => positions.iter().flat_map(|position| &position.actions).any(drives),
        _ => false,
    }
}

fn stops_without_buttons(
    building: &Building,
    (id, deck): (CarId, usize),
    elements: &[(ElementId, &Element)],
    findings: &mut Findings,
) {
    let owner = Owner::Car(id, deck);
    let fixtures = || elements.iter().flat_map(|(_, element)| element.stored_fixtures());
    let panels = || elements.iter().filter_map(|(id, element)| Some((*id, element.panel()?)));
    let in_grids: FloorSet = panels().map(|(_, panel)| building.grid_floors(owner, panel)).collect();
    let loose = elements.iter().filter_map(|(_, element)| element.fixture());
    let fixed: FloorSet =
        loose.chain(panels().flat_map(|(_, it)| &it.controls)).filter_map(Fixture::floor).collect();
    let missing = building.panel_stops(owner).difference(&in_grids.union(&fixed));
    if missing.is_empty() || fixtures().any(may_ask_for_any_floor) {
        return;
    }
    let predicate = format!("has no button for {}", findings.floors(&missing));
    let problem = findings.flaw("no-button", Severity::Warning, Object::Car(id), &predicate);
    problem.floor = missing.first();
    let plates: Vec<_> = panels().filter(|(_, panel)| panel.grid.is_some()).map(|(plate, _)| plate).collect();
    let old: Vec<_> = elements.iter().filter(|(_, it)| it.source.is_none()).map(|(id, _)| *id).collect();
    problem.fix = Some(Fix::new("Add the buttons", move |building| {
        for &plate in &plates {
            let Shape::Fixture(plate) = &mut building.elements.get_mut(plate).ok_or_else(gone)?.shape else {
                continue;
            };
            for grid in plate.panel.iter_mut().flat_map(|panel| &mut panel.grid) {
                (grid.omitted, grid.door) = (grid.omitted.difference(&missing), None);
            }
        }
        if plates.is_empty() {
            // The standard panel takes the place of any that was made from it.
            let standard = building.car_elements(id, CarPart::Panel);
            for element in standard.into_iter().filter(|it| it.owner == owner && it.panel().is_some()) {
                let is_under = |it: &Element| {
                    it.fixture().zip(element.fixture()).is_some_and(|(a, b)| a.at.distance(b.at) < b.size.x)
                };
                building.elements.retain(|id, it| !(old.contains(&id) && is_under(it)));
                building.elements.add(element);
            }
        }
        crate::edit::supply_label_pictures(building);
        Ok(())
    }));
}

/// Floor buttons that are stored one by one, and so do not follow the stops.
fn stored_buttons(
    building: &Building,
    id: ElementId,
    element: &Element,
    stops: &FloorSet,
    findings: &mut Findings,
) {
    let in_one_place =
        element.fixture().into_iter().chain(element.panel().into_iter().flat_map(|it| &it.controls));
    let unserved: FloorSet =
        in_one_place.filter_map(Fixture::floor).filter(|it| !stops.contains(*it)).collect();
    let car = element.owner.object().map(|car| findings.name(car)).unwrap_or_default();
    if !unserved.is_empty() && element.source.is_none() {
        let predicate = format!("asks for {}, where {car} does not stop", findings.floors(&unserved));
        let problem =
            findings.flaw("button-without-stop", Severity::Warning, Object::Element(id), &predicate);
        problem.fix = Some(Fix::new("Remove the button", move |building| {
            let Some(Shape::Fixture(fixture)) = building.elements.get_mut(id).map(|it| &mut it.shape) else {
                return Ok(());
            };
            match &mut fixture.panel {
                Some(panel) => {
                    panel.controls.retain(|it| it.floor().is_none_or(|floor| !unserved.contains(floor)))
                }
                None => _ = building.elements.remove(id),
            }
            Ok(())
        }));
    }

    let shows_another_stop = |button: &Fixture| {
        let (floor, Look::Material(picture)) = (button.floor()?, button.looks.first()?.look()) else {
            return None;
        };
        let shown = building.materials.get(picture)?.lettering()?.text.trim();
        let is_wrong = shown != building.floors.label(floor)
            && stops.iter().any(|it| building.floors.label(it) == shown);
        is_wrong.then_some((floor, shown))
    };
    let wrong: BTreeMap<_, _> = element.stored_fixtures().filter_map(shows_another_stop).collect();
    if let Some((&floor, shown)) = wrong.first_key_value() {
        let predicate = format!(
            "in {car} has a button that shows {shown} and asks for floor {}",
            building.floors.label(floor)
        );
        let problem = findings.flaw("button-mislabelled", Severity::Warning, Object::Element(id), &predicate);
        let floors: FloorSet = wrong.keys().copied().collect();
        problem.fix = fix_element("Show the floors' labels", id, move |element| {
            let Shape::Fixture(fixture) = &mut element.shape else { return };
            let is_wrong = |button: &Fixture| button.floor().is_some_and(|floor| floors.contains(floor));
            if let Some(panel) = &mut fixture.panel {
                panel.grid.iter_mut().for_each(|grid| grid.exceptions.retain(|it| !is_wrong(it)));
                panel.controls.iter_mut().filter(|it| is_wrong(it)).for_each(|it| it.looks.clear());
            }
            if is_wrong(fixture) {
                fixture.looks.clear();
            }
        });
    }
}

fn stops_without_calls(
    building: &Building,
    group: Object,
    cars: &[CarId],
    owned: &Owned,
    findings: &mut Findings,
) {
    let cars = || cars.iter().filter_map(|id| Some((*id, building.cars.get(*id)?)));
    let stations = cars().map(|(id, car)| {
        if !car.custom.contains(&CarPart::LandingFixtures) {
            return car.serves();
        }
        let elements =
            owned.range(Owner::Landing(id, 0)..=Owner::Landing(id, usize::MAX)).flat_map(|it| it.1);
        let calling = elements.filter(|(_, element)| element.fixture().is_some_and(Fixture::is_call_station));
        calling.map(|(_, element)| element.on.floors()).collect()
    });
    let stops: FloorSet = cars().map(|(_, car)| car.serves()).collect();
    let missing = stops.difference(&stations.collect());
    if missing.is_empty() || stops.len() < 2 {
        return;
    }
    let predicate = format!("has no call button on {}", findings.floors(&missing));
    let problem = findings.flaw("no-call-button", Severity::Warning, group, &predicate);
    problem.floor = missing.first();
    let cars: Vec<_> = cars().map(|(id, _)| id).collect();
    problem.fix = Some(Fix::new("Add call buttons", move |building| {
        let mut lacking = missing.clone();
        for &car in &cars {
            let standard = building.car_elements(car, CarPart::LandingFixtures);
            let stations: Vec<_> =
                standard.iter().filter_map(Element::fixture).filter(|it| it.is_call_station()).collect();
            let mut provided = FloorSet::default();
            for element in standard.iter().filter(|it| {
                it.fixture().is_some_and(|it| stations.iter().any(|button| it.backs(button) || it == *button))
            }) {
                let floors = element.on.floors().intersection(&lacking);
                provided = provided.union(&floors);
                if !floors.is_empty() {
                    building
                        .elements
                        .add(Element { on: crate::building::Placement::Floors(floors), ..element.clone() });
                }
            }
            lacking = lacking.difference(&provided);
        }
        Ok(())
    }));
}
