//! Wells as spaces, and cars as transport elements with their landing doors.

use glam::DVec2;
use hoistway_sim::building::{Car, CarId, Frame, LeafMovement, Object, Well, WellId, rectangle};
use hoistway_sim::geometry::polygon::Region;
use hoistway_sim::units::{Degrees, Metres};

use super::definitions::{Class, ProductType, boolean, count, label, measure, millimetres, properties};
use super::openings::{self, Operation};
use super::project::{Design, Project};
use super::quantities;
use super::step::{Ref, entity, list, real, text};

const DOOR_THICKNESS: f64 = 0.04;

pub(super) fn well(project: &mut Project, id: WellId, well: &Well) {
    let ((base, head), outline) =
        (well.extent(&project.building.floors), well.contour(Metres::ZERO).points());
    let solid = project.step.prism(&Region::of(&outline), base.0, head.0);
    let Some(body) = project.solids(solid, None) else { return };
    let class = Class("IFCSPACE", format!("{},.ELEMENT.,.INTERNAL.,$", text(well.kind.label())));
    let mut design = Design::new(class, &project.building.name_of(Object::Well(id)), body);
    design.quantities = Some(quantities::space(&outline, (head - base).0));
    let place = project.place(Some(well.bottom), well.frame(), Metres::ZERO);
    let key = format!("well {id}");
    project.step.keep_id(&key, well.source_id.as_ref());
    let space = project.product(&mut design, &key, place).entity;
    if let Some(height) = well.machine_room {
        properties(
            &mut project.step,
            &key,
            space,
            "Hoistway_Shaft",
            &[("MachineRoomHeight", measure("LENGTH", height.0))],
        );
    }
    design.finish(&mut project.step);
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
    let mut design = Design::new(Class::element("IFCTRANSPORTELEMENT", "ELEVATOR"), &name, body);
    let size = format!("{} x {}", millimetres(car.size.x), millimetres(car.size.y));
    let kind = format!("{} elevator, {} kg, {} m/s, {size}", car.duty.label(), car.load.0, car.speed.0);
    design.kind =
        Some(ProductType { entity: "IFCTRANSPORTELEMENT", name: kind, attributes: ".ELEVATOR.".into() });
    project.step.keep_id(&key, car.source_id.as_ref());
    let product = project.product(&mut design, &key, place).entity;

    let common = [("CapacityPeople", count(car.capacity)), ("CapacityWeight", measure("MASS", car.load.0))];
    properties(&mut project.step, &key, product, "Pset_TransportElementCommon", &common);
    let first_door = car.doors().next();
    let width = first_door.map_or(car.size.x, |door| car.size.dot(door.side.along()).abs());
    let elevator = [
        ("FireFightingLift", boolean(car.fights_fires())),
        ("ClearWidth", measure("POSITIVELENGTH", width)),
        ("ClearDepth", measure("POSITIVELENGTH", car.size.element_sum() - width)),
        ("ClearHeight", measure("POSITIVELENGTH", car.cab_height.0)),
    ];
    properties(&mut project.step, &key, product, "Pset_TransportElementElevator", &elevator);
    let mut own = vec![
        ("Duty", label(car.duty.label())),
        ("RatedSpeed", measure("LINEARVELOCITY", car.speed.0)),
        ("Acceleration", measure("ACCELERATION", car.acceleration.0)),
        ("Jerk", format!("IFCREAL({})", real(car.jerk.0))),
        ("Decks", count(car.decks.len() as u32)),
        ("FloorsServed", label(&floors.labels(&car.serves()))),
        ("Shaft", label(&building.name_of(Object::Well(car.shaft)))),
    ];
    if let Some(group) = car.group.and_then(|group| building.groups.get(group)) {
        own.extend([("Group", label(&group.name)), ("Control", label(group.control.label()))]);
    }
    properties(&mut project.step, &key, product, "Hoistway_Elevator", &own);

    let mut members = landing_doors(project, id, car);
    members.push(product);
    members.extend(project.car_parts.remove(&id).unwrap_or_default());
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
    let doors = car.decks.iter().flat_map(|deck| deck.doors.iter().map(|door| (deck.floors_up, door)));
    for (index, (floors_up, door)) in doors.enumerate() {
        let size = DVec2::new(door.width.0, door.height.0);
        let look = Some(car.finishes.doors.look());
        let Some(body) = openings::plate(project, size, 0.0, DOOR_THICKNESS, look) else { continue };
        // A swing door opens towards its Y, so it is seen from the car, with left and right changed over.
        let swings = door.style.movements()[1] == LeafMovement::Swings;
        let operation = match door.style.leaves() {
            [_, 0] if swings => Operation::SWING_RIGHT,
            _ if swings => Operation::SWING_LEFT,
            [_, 0] => Operation::SLIDING_LEFT,
            [0, _] => Operation::SLIDING_RIGHT,
            _ => Operation::SLIDING_APART,
        };
        let mut design = openings::door(&name, operation, size, body);
        if floors_up != 0 {
            // Its tag, which is the first of its own attributes, tells the decks apart.
            design.class.1 = design.class.1.replacen('$', &text(&format!("Deck {floors_up:+}")), 1);
        }
        // A sliding door's Y points into the car, so that left and right are as seen from the landing.
        let (cab, along) = (building.car_frame(id), door.side.along() * if swings { -1.0 } else { 1.0 });
        let origin = cab.to_world(car.doorway(door) - along * size.x / 2.0);
        let frame = Frame { origin, rotation: cab.rotation + Degrees(along.to_angle().to_degrees()) };
        for floor in door.serves.iter() {
            let place = project.place(Some(floor), frame, building.floors.elevation(floor));
            project.product(
                &mut design,
                &format!("car {id} door {index} on {}", building.floors.identity(floor)),
                place,
            );
        }
        products.extend(&design.products);
        design.finish(&mut project.step);
    }
    products
}
