//! The controllers that elevators answer to.

use hoistway_sim::building::behaviour::GroupBehaviour;
use hoistway_sim::building::{CarId, Control, Object};

use super::listing::{Chapter, Section};
use super::words::title;
use super::writer::Writer;

pub(super) fn elevator_list(writer: &Writer, cars: &[CarId]) -> String {
    cars.iter().map(|&car| writer.layout.elevator(car).to_string()).collect::<Vec<_>>().join(", ")
}

pub(super) fn write(writer: &mut Writer, banks: &[Vec<CarId>]) {
    let building = writer.building;
    for (cars, number) in banks.iter().zip(1..).skip(writer.layout.taken_controllers) {
        let first = building.cars.get(cars[0]);
        let group = first.and_then(|car| building.groups.get(car.group?));
        let name = group.map_or_else(|| building.name_of(Object::Car(cars[0])), |group| group.name.clone());
        let mut lines = vec![format!("Name = {}", title(&name, "Controller"))];
        if let Some((group, car)) = group.zip(first) {
            let GroupBehaviour { hybrid, range, most_passengers, reassigns, .. } = group.behaviour;
            let takes_destinations = group.control == Control::Destination;
            let capacity = (takes_destinations && car.source.is_none()).then_some(car.capacity.max(1));
            lines.extend(takes_destinations.then(|| "DestinationDispatch = true".to_owned()));
            lines.extend(hybrid.then(|| "Hybrid = true".to_owned()));
            lines.extend(range.map(|floors| format!("Range = {floors}")));
            lines.extend(most_passengers.or(capacity).map(|people| format!("MaxPassengers = {people}")));
            lines.extend(reassigns.then(|| "Reprocess = true".to_owned()));
            lines.extend(group.kept.iter().map(|kept| kept.0.clone()));
        }
        lines.push(format!("Elevators = {}", elevator_list(writer, cars)));
        writer.listing.add(Chapter::Controllers, Section::Controller(number), lines.join("\n"));
    }
}
