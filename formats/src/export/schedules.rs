//! The lift schedule and the area schedule, as tables for sheets, reports and CSV files.

use hoistway_sim::building::{Building, Car, CarId, Duty, FloorNumber, FloorSet, Object};
use hoistway_sim::edit::elements::{FloorAreas, areas};
use hoistway_sim::units::Metres;
use rayon::prelude::*;

use super::drawings::paper::Units;
use super::options::Schedule;
use super::output::Output;
use super::tables::{self, escape_formula};
use super::words::decimal;
use crate::Diagnostic;

pub(super) fn write(building: &Building, schedule: Schedule) -> Result<Output, Diagnostic> {
    let bytes = match schedule {
        Schedule::Lifts => tables::table(LIFT_COLUMNS, lift_records(building).into_iter()),
        Schedule::Areas => tables::table(AREA_COLUMNS, area_records(building).into_iter()),
    }?;
    Ok(Output { bytes, ..Output::default() })
}

/// A table for people to read, in which like rows are merged.
pub(super) struct Table {
    pub title: &'static str,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
    pub total: Option<Vec<String>>,
    pub note: String,
}

#[derive(Clone, Copy)]
pub(super) enum Column {
    Words(&'static str),
    Figures(&'static str),
}

impl Column {
    pub fn heading(self) -> &'static str {
        let (Self::Words(heading) | Self::Figures(heading)) = self;
        heading
    }
}

/// A car with its shaft, as built.
struct ScheduledCar<'a> {
    id: CarId,
    car: &'a Car,
    /// Along its door, and from door to back.
    cab: (f64, f64),
    shaft: (f64, f64),
    travel: Metres,
    pit: Metres,
    headroom: Metres,
    machine_room: Option<Metres>,
}

/// With the cars of a group together.
fn scheduled_cars(building: &Building) -> Vec<ScheduledCar<'_>> {
    let of = |id| {
        let (car, floors) = (building.cars.get(id)?, &building.floors);
        let shaft = building.wells.get(car.shaft)?;
        let sideways = car.doors().next().is_some_and(|door| door.side.along().x == 0.0);
        let facing = |size: glam::DVec2| if sideways { (size.y, size.x) } else { (size.x, size.y) };
        let (positions, (base, head)) = (car.positions(), shaft.extent(floors));
        let (lowest, highest) =
            (positions.first().unwrap_or(shaft.bottom), positions.last().unwrap_or(shaft.top));
        let top_deck = car.decks.iter().map(|deck| deck.floors_up).max().unwrap_or(0);
        Some(ScheduledCar {
            id,
            car,
            cab: facing(car.size),
            shaft: facing(shaft.size),
            travel: floors.elevation(highest) - floors.elevation(lowest),
            pit: floors.elevation(lowest) - base,
            headroom: head - floors.elevation(highest.offset(top_deck)),
            machine_room: shaft.machine_room,
        })
    };
    building.car_groups().into_iter().flat_map(|(_, cars)| cars).filter_map(of).collect()
}

fn duty(car: &Car) -> String {
    let also = if car.firefighting && car.duty != Duty::Fire { ", firefighting" } else { "" };
    format!("{}{also}", car.duty)
}

fn group_name(building: &Building, car: &Car) -> String {
    car.group.map(|group| building.name_of(Object::Group(group))).unwrap_or_default()
}

pub(super) fn lifts(building: &Building, units: Units) -> Table {
    use Column::{Figures, Words};
    let pair = |(first, second): (f64, f64)| format!("{} × {}", units.length(first), units.length(second));
    let describe = |it: &ScheduledCar| {
        let (car, door) = (it.car, it.car.doors().next());
        let decks = if car.decks.len() > 1 { format!("{} × ", car.decks.len()) } else { String::new() };
        vec![
            duty(car),
            building.control_of(car).label().to_owned(),
            building.floors.labels(&car.serves()),
            units.length(it.travel.0),
            format!("{decks}{:.0} kg", car.load.0),
            format!("{decks}{}", car.capacity),
            units.speed(car.speed.0),
            pair(it.cab),
            door.map_or("–".into(), |door| pair((door.width.0, door.height.0))),
            units.length(it.pit.0),
            units.length(it.headroom.0),
            it.machine_room.map_or("None".into(), |height| units.length(height.0)),
        ]
    };
    let all = scheduled_cars(building);
    let described: Vec<_> = all.iter().map(|it| (it, describe(it))).collect();
    let rows = described.chunk_by(|one, other| (one.0.car.group, &one.1) == (other.0.car.group, &other.1));
    let rows = rows.map(|alike| {
        let name = |index: usize| building.name_of(Object::Car(alike[index].0.id));
        let names = match alike.len() {
            1 => name(0),
            2 => format!("{}, {}", name(0), name(1)),
            count => format!("{} to {}", name(0), name(count - 1)),
        };
        let start = [group_name(building, alike[0].0.car), names, alike.len().to_string()];
        start.into_iter().chain(alike[0].1.iter().cloned()).collect()
    });
    let columns = vec![
        Words("Group"),
        Words("Cars"),
        Figures("No."),
        Words("Duty"),
        Words("Control"),
        Words("Floors served"),
        Figures("Travel"),
        Figures("Load"),
        Figures("People"),
        Figures("Speed"),
        Figures("Cab"),
        Figures("Door"),
        Figures("Pit"),
        Figures("Headroom"),
        Figures("Machine room"),
    ];
    let mut total = vec![String::new(); columns.len()];
    (total[0], total[2]) = ("Total".into(), all.len().to_string());
    let note = format!(
        "Lengths are in {}. Cabs are width × depth, and doors width × height. Pits, headroom and machine rooms \
         are for planning: confirm them with the maker.",
        units.name()
    );
    Table { title: "Lift schedule", columns, rows: rows.collect(), total: Some(total), note }
}

const LIFT_COLUMNS: &str = "car,group,duty,control,floors,stops,travel_m,decks,load_kg,capacity,speed_mps,\
     acceleration_mps2,jerk_mps3,cab_width_m,cab_depth_m,cab_height_m,door_style,door_width_m,door_height_m,\
     shaft,shaft_width_m,shaft_depth_m,pit_m,headroom_m,machine_room_m";

/// A row for each car.
fn lift_records(building: &Building) -> Vec<Vec<String>> {
    let figure = |value: f64| decimal(value, 3);
    let record = |it: &ScheduledCar| {
        let (car, door) = (it.car, it.car.doors().next());
        vec![
            escape_formula(building.name_of(Object::Car(it.id))),
            escape_formula(group_name(building, car)),
            duty(car),
            building.control_of(car).label().to_owned(),
            escape_formula(building.floors.labels(&car.serves())),
            car.serves().len().to_string(),
            figure(it.travel.0),
            car.decks.len().to_string(),
            figure(car.load.0),
            car.capacity.to_string(),
            figure(car.speed.0),
            figure(car.acceleration.0),
            figure(car.jerk.0),
            figure(it.cab.0),
            figure(it.cab.1),
            figure(car.cab_height.0),
            door.map(|door| door.style.label().to_owned()).unwrap_or_default(),
            door.map(|door| figure(door.width.0)).unwrap_or_default(),
            door.map(|door| figure(door.height.0)).unwrap_or_default(),
            escape_formula(building.name_of(Object::Well(car.shaft))),
            figure(it.shaft.0),
            figure(it.shaft.1),
            figure(it.pit.0),
            figure(it.headroom.0),
            it.machine_room.map(|height| figure(height.0)).unwrap_or_default(),
        ]
    };
    scheduled_cars(building).iter().map(record).collect()
}

/// Each floor with its people and its areas, from the top down.
fn floor_areas(building: &Building) -> Vec<(FloorNumber, u32, FloorAreas)> {
    let people = building.populations().into_par_iter().rev();
    people.map(|(floor, people)| (floor, people, areas(building, floor))).collect()
}

pub(super) fn floor_area_table(building: &Building, units: Units) -> Table {
    use Column::{Figures, Words};
    let (stack, all) = (&building.floors, floor_areas(building));
    let share = |net: f64, gross: f64| {
        if gross > 0.0 { format!("{:.0}%", 100.0 * net / gross) } else { "–".into() }
    };
    let describe = |&(floor, people, areas): &(FloorNumber, u32, FloorAreas)| {
        let usage = stack.get(floor).map(|floor| floor.usage.label().to_owned()).unwrap_or_default();
        let [gross, core, net] = [areas.gross, areas.core, areas.net].map(|area| units.area(area.0));
        [usage, people.to_string(), gross, core, net, share(areas.net.0, areas.gross.0)]
    };
    let rows = all.chunk_by(|one, other| describe(one) == describe(other)).map(|alike| {
        let floors: FloorSet = alike.iter().map(|floor| floor.0).collect();
        let net: f64 = alike.iter().map(|floor| floor.2.net.0).sum();
        let start = [stack.labels(&floors), alike.len().to_string()];
        start.into_iter().chain(describe(&alike[0])).chain([units.area(net)]).collect()
    });
    let sum = |area: fn(&FloorAreas) -> f64| all.iter().map(|floor| area(&floor.2)).sum::<f64>();
    let (gross, core, net) = (sum(|it| it.gross.0), sum(|it| it.core.0), sum(|it| it.net.0));
    let total = vec![
        "Total".into(),
        all.len().to_string(),
        String::new(),
        building.population().to_string(),
        units.area(gross),
        units.area(core),
        units.area(net),
        share(net, gross),
        units.area(net),
    ];
    Table {
        title: "Area schedule",
        columns: vec![
            Words("Floors"),
            Figures("No."),
            Words("Use"),
            Figures("People"),
            Figures("Gross"),
            Figures("Core"),
            Figures("Net"),
            Figures("Net to gross"),
            Figures("Net of all"),
        ],
        rows: rows.collect(),
        total: Some(total),
        note: "Figures are for one floor, but for the last column and the total. The core is the shafts and \
               stairwells with their walls, and any pit, overrun or machine room. Net is the rest of the slab."
            .into(),
    }
}

const AREA_COLUMNS: &str = "floor,label,name,use,level_m,people,gross_m2,core_m2,net_m2";

/// A row for each floor, lowest first.
fn area_records(building: &Building) -> Vec<Vec<String>> {
    let record = |(number, people, areas): (FloorNumber, u32, FloorAreas)| {
        let floor = building.floors.get(number)?;
        let start = [
            number.to_string(),
            escape_formula(building.floors.label(number)),
            escape_formula(floor.name.clone()),
            floor.usage.label().to_owned(),
            decimal(building.floors.elevation(number).0, 3),
            people.to_string(),
        ];
        Some(
            start
                .into_iter()
                .chain([areas.gross, areas.core, areas.net].map(|area| decimal(area.0, 2)))
                .collect(),
        )
    };
    floor_areas(building).into_iter().rev().filter_map(record).collect()
}
