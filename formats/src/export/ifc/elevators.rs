//! Wells as spaces, and cars as transport elements with their landing doors.

use hoistway_sim::building::{Car, CarId, DoorStyle, Duty, Object, Well, WellId, rectangle};
use hoistway_sim::geometry::polygon::Region;
use hoistway_sim::units::Metres;

use super::project::{Class, Project, boolean, count, measure, words};
use super::step::{Ref, entity, list, real, text};

const DOOR_THICKNESS: f64 = 0.04;

pub(super) fn well(project: &mut Project, id: WellId, well: &Well) {
    let (base, head) = well.extent(&project.building.floors);
    let solid =
        project.step.prism(&Region::of(&rectangle(-well.size / 2.0, well.size / 2.0)), base.0, head.0);
    if let Some(body) = project.solids(solid, None) {
        let (name, place) = (
            project.building.name_of(Object::Well(id)),
            project.place(Some(well.bottom), well.frame(), Metres::ZERO),
        );
        let rest = format!("{},.ELEMENT.,.INTERNAL.,$", text(well.kind.label()));
        project.product(Class("IFCSPACE", &rest), &format!("well {id}"), &name, place, &body);
    }
}

pub(super) fn car(project: &mut Project, id: CarId, car: &Car) {
    let building = project.building;
    let (key, name, floors) = (format!("car {id}"), building.name_of(Object::Car(id)), &building.floors);
    let cab = Region::of(&rectangle(-car.size / 2.0, car.size / 2.0));
    let decks = (0..car.decks.len()).map(|deck| car.resting_height(deck, floors).0);
    let cabs: Vec<_> =
        decks.filter_map(|height| project.step.prism(&cab, height, height + car.cab_height.0)).collect();
    let Some(body) = project.solids(cabs, Some(car.finishes.outside.look())) else { return };
    let place = project.place(Some(car.resting_floor()), building.car_frame(id), Metres::ZERO);
    let product = project.product(Class("IFCTRANSPORTELEMENT", "$,.ELEVATOR."), &key, &name, place, &body);

    let common = [("CapacityPeople", count(car.capacity)), ("CapacityWeight", measure("MASS", car.load.0))];
    project.properties(&key, product, "Pset_TransportElementCommon", &common);
    let first_door = car.doors().next();
    let width = first_door.map_or(car.size.x, |door| car.size.dot(door.side.along()).abs());
    let elevator = [
        ("FireFightingLift", boolean(car.duty == Duty::Fire)),
        ("ClearWidth", measure("POSITIVELENGTH", width)),
        ("ClearDepth", measure("POSITIVELENGTH", car.size.element_sum() - width)),
        ("ClearHeight", measure("POSITIVELENGTH", car.cab_height.0)),
    ];
    project.properties(&key, product, "Pset_TransportElementElevator", &elevator);
    let mut own = vec![
        ("Duty", words(car.duty.label())),
        ("RatedSpeed", measure("LINEARVELOCITY", car.speed.0)),
        ("Acceleration", measure("ACCELERATION", car.acceleration.0)),
        ("Jerk", format!("IFCREAL({})", real(car.jerk.0))),
        ("Decks", count(car.decks.len() as u32)),
        ("FloorsServed", words(&floors.labels(&car.serves()))),
        ("Shaft", words(&building.name_of(Object::Well(car.shaft)))),
    ];
    if let Some(group) = car.group.and_then(|group| building.groups.get(group)) {
        own.extend([("Group", words(&group.name)), ("Control", words(group.control.label()))]);
    }
    project.properties(&key, product, "Hoistway_Elevator", &own);

    let mut members = landing_doors(project, id, car);
    members.push(product);
    let step = &mut project.step;
    let system = entity!(
        step,
        "IFCBUILDINGSYSTEM({},$,{},$,$,.TRANSPORT.,$)",
        step.id(&format!("{key} system")),
        text(&name)
    );
    entity!(
        step,
        "IFCRELASSIGNSTOGROUP({},$,$,$,{},$,{system})",
        step.id(&format!("{key} members")),
        list(members)
    );
}

fn landing_doors(project: &mut Project, id: CarId, car: &Car) -> Vec<Ref> {
    let building = project.building;
    let name = format!("{} landing door", building.name_of(Object::Car(id)));
    let mut products = Vec::new();
    for (index, door) in car.doors().enumerate() {
        let half = (door.side.along() * door.width.0 + door.side.outward() * DOOR_THICKNESS) / 2.0;
        let outline = Region::of(&rectangle(car.doorway(door) - half, car.doorway(door) + half));
        let solid = project.step.prism(&outline, 0.0, door.height.0);
        let Some(body) = project.solids(solid, Some(car.finishes.doors.look())) else { continue };
        let operation = match door.style {
            DoorStyle::ToLeft => "SLIDING_TO_LEFT",
            DoorStyle::ToRight => "SLIDING_TO_RIGHT",
            _ => "DOUBLE_DOOR_SLIDING",
        };
        let rest = format!("$,{},{},.DOOR.,.{operation}.,$", real(door.height.0), real(door.width.0));
        for floor in door.serves.iter() {
            let place = project.place(Some(floor), building.car_frame(id), building.floors.elevation(floor));
            products.push(project.product(
                Class("IFCDOOR", &rest),
                &format!("car {id} door {index} on {floor}"),
                &name,
                place,
                &body,
            ));
        }
    }
    products
}
