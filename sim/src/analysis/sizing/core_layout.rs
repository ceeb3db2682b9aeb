//! Lays a scheme's groups out as a core: banks that face across their lobbies, back to back.

use glam::DVec2;

use super::scheme::{Scheme, Zone, follow_model};
use crate::building::{
    Building, Car, CarId, Conveyor, FloorNumber, FloorSet, Level, Object, Shape, Side, StandardCar,
    tidy_point,
};
use crate::edit::elements::{self, Bank, CarOptions, FreeSpace, Plot};
use crate::edit::{Refusal, gone, groups};
use crate::people::Site;
use crate::units::Metres;

/// The most cars that may stand in one row with none facing them, and the fewest that face each other.
const SINGLE_ROW: u32 = 4;
const WALL: f64 = 0.2;
/// Kept free at each end of a lobby. Two such make the corridor between banks.
const WAY_IN: f64 = 1.5;
/// Trying a place in a hall surveys the whole building.
const MOST_TRIALS: usize = 12;
/// How far makers' frames can move an upper deck.
const MOST_DECK_ADJUSTMENT: Metres = Metres(2.0);

/// How a group's cars stand.
#[derive(Clone, Copy)]
struct Form {
    cars: u32,
    car: StandardCar,
    facing: bool,
    /// The side that the first row's doors are in.
    side: Side,
}

impl Form {
    fn usual(cars: u32, car: StandardCar) -> Self {
        Self { cars, car, facing: cars >= SINGLE_ROW, side: Side::Right }
    }

    fn rows(self) -> impl Iterator<Item = (u32, Side)> + Clone {
        let second = if self.facing { self.cars / 2 } else { 0 };
        [(self.cars - second, self.side), (second, self.side.opposite())].into_iter().filter(|row| row.0 > 0)
    }

    fn length(self, cars: u32) -> f64 {
        self.car.shaft_size().x * f64::from(cars) + 2.0 * WALL
    }

    fn row_depth(self) -> f64 {
        self.car.shaft_size().y + 2.0 * WALL
    }

    /// Twice the cab's depth between facing rows, and one and a half times before a single one.
    fn lobby_depth(self) -> f64 {
        let depth =
            if self.facing { (2.0 * self.car.size.y).max(3.0) } else { (1.5 * self.car.size.y).max(2.2) };
        (depth * 5.0 - 1e-6).ceil() / 5.0
    }

    /// Half its size with its lobby: along its rows, and across them.
    fn half(self) -> (f64, f64) {
        let longest = self.rows().map(|row| row.0).max().unwrap_or(1);
        (
            self.length(longest) / 2.0,
            (self.row_depth() * self.rows().count() as f64 + self.lobby_depth()) / 2.0,
        )
    }

    fn along(self) -> DVec2 {
        self.side.along().abs()
    }

    fn across(self) -> DVec2 {
        self.side.outward().abs()
    }
}

/// A bank on the plan.
#[derive(Clone)]
struct Placed {
    form: Form,
    centre: DVec2,
    /// With those of its pit, overrun and machine room.
    floors: FloorSet,
}

impl Placed {
    /// Its shafts and its lobby.
    fn plot(&self) -> Plot {
        let (form, (length, depth)) = (self.form, self.form.half());
        Plot { centre: self.centre, half: form.along() * length + form.across() * depth }
    }

    /// Its lobby, with the ways in at both ends.
    fn passage(&self) -> Plot {
        let (form, (length, depth)) = (self.form, self.form.half());
        let centre =
            self.centre + form.side.outward() * (form.row_depth() + form.lobby_depth() / 2.0 - depth);
        Plot { centre, half: form.along() * (length + WAY_IN) + form.across() * form.lobby_depth() / 2.0 }
    }

    /// A single row's shaft, with its walls.
    fn shaft(&self) -> Plot {
        let (form, (length, _)) = (self.form, self.form.half());
        let centre = self.centre - form.side.outward() * form.lobby_depth() / 2.0;
        Plot { centre, half: form.along() * length + form.across() * form.row_depth() / 2.0 }
    }

    /// The least floor that a single row needs before its doors.
    fn landing(&self) -> Plot {
        let (form, shaft) = (self.form, self.shaft());
        let centre = shaft.centre + form.side.outward() * (form.row_depth() + WAY_IN) / 2.0;
        Plot { centre, half: form.along() * (shaft.half - WALL) + form.across() * WAY_IN / 2.0 }
    }

    fn obstructs(&self, other: &Self) -> bool {
        self.floors.first() <= other.floors.last()
            && other.floors.first() <= self.floors.last()
            && (self.plot().overlaps(other.plot())
                || self.plot().overlaps(other.passage())
                || self.passage().overlaps(other.plot()))
    }

    /// The places in line with it for another bank: above it, back to back, and across a corridor.
    fn neighbours(&self, form: Form) -> Vec<DVec2> {
        if form.along() != self.form.along() {
            return Vec::new();
        }
        let ((own_length, own_depth), (length, depth)) = (self.form.half(), form.half());
        let flush = self.centre + form.along() * (length - own_length);
        let (behind, beyond) =
            (form.across() * (own_depth + depth), form.along() * (own_length + length + 2.0 * WAY_IN));
        vec![flush, flush - behind, flush + behind, self.centre - beyond, self.centre + beyond]
    }
}

/// The area on one floor of a group's shafts with their walls, and that of its lobby.
pub(super) fn areas(cars: u32, car: StandardCar) -> (f64, f64) {
    let form = Form::usual(cars, car);
    let shafts = form.rows().map(|(cars, _)| form.length(cars) * form.row_depth()).sum();
    (shafts, 2.0 * form.half().0 * form.lobby_depth())
}

/// Adds a scheme's banks near a point, and the escalators that double decks need. Says whether all
/// found a free place.
pub(super) fn add(
    building: &mut Building,
    scheme: &Scheme,
    model: &Car,
    near: Option<DVec2>,
) -> Result<bool, Refusal> {
    // Banks that start lowest choose first, and of those the tallest, which must fit on the most floors.
    let mut order: Vec<_> = scheme.zones.iter().enumerate().collect();
    order.sort_by_key(|(_, zone)| {
        (zone.span().len() < 6, zone.lobbies.last(), std::cmp::Reverse(zone.span().len()))
    });
    let (mut banks, mut indices, mut fits) = (Vec::new(), Vec::new(), true);
    for (index, zone) in order {
        let keeps_ways_open = |bank: &Placed| {
            let mut tried = building.clone();
            add_zone(&mut tried, scheme, zone, bank, model).is_ok()
                && access_faults(&tried) <= access_faults(building)
        };
        let (bank, is_free) = place(building, zone, scheme.car_of(zone), near, &banks, keeps_ways_open);
        fits &= is_free;
        banks.push(bank);
        indices.push(index);
    }
    let mut in_order: Vec<_> = indices.into_iter().zip(&banks).collect();
    in_order.sort_by_key(|(index, _)| *index);
    for (zone, (_, bank)) in scheme.zones.iter().zip(in_order) {
        add_zone(building, scheme, zone, bank, model)?;
    }
    let lower_lobbies: FloorSet =
        scheme.zones.iter().filter(|zone| zone.double_deck).filter_map(|zone| zone.lobbies.first()).collect();
    for lobby in lower_lobbies.iter() {
        fits &= add_escalators(building, lobby, &banks)?;
    }
    Ok(fits)
}

fn access_faults(building: &Building) -> usize {
    Site::new(building).faults().iter().map(|fault| fault.floors.len()).sum()
}

/// The floors from a zone's pit to its machine room.
fn floors_reached(building: &Building, zone: &Zone, size: StandardCar) -> FloorSet {
    let car = super::fitting::car_for(zone, size, &super::scheme::model_car(None));
    let (space, floors, span) = (car.shaft_space(), &building.floors, zone.span());
    let height = |floor: Option<FloorNumber>| floors.elevation(floor.unwrap_or_default());
    let top = height(span.last()) + space.headroom + space.machine_room.unwrap_or_default();
    FloorSet::range(floors.floor_at(height(span.first()) - space.pit), floors.floor_at(top))
}

/// The free place nearest to the core's middle, in line with the other banks if it can be. A plan that
/// was drawn without elevators has none, so a single row may then open on to a hall that is there. Failing
/// that, the nearest place that is clear of the banks and of wells, and `false`.
fn place(
    building: &Building,
    zone: &Zone,
    car: StandardCar,
    near: Option<DVec2>,
    others: &[Placed],
    keeps_ways_open: impl Fn(&Placed) -> bool,
) -> (Placed, bool) {
    let floors = floors_reached(building, zone, car);
    let space = FreeSpace::with_overruns(building, &zone.span(), &floors);
    let middle = others.first().map(|first| first.centre).or(near).unwrap_or_else(|| space.middle());
    let usual = Form::usual(zone.cars, car);
    let mut forms = Vec::new();
    if usual.facing {
        forms.extend([Side::Right, Side::Front].map(|side| Form { side, ..usual }));
    }
    if zone.cars <= SINGLE_ROW {
        forms.extend([Side::Front, Side::Right, Side::Left, Side::Rear].map(|side| Form {
            side,
            facing: false,
            ..usual
        }));
    }
    let beside =
        |form: Form| others.iter().flat_map(move |other| other.neighbours(form)).map(move |at| (form, at));
    let mut in_line: Vec<_> = forms.iter().flat_map(|&form| beside(form)).collect();
    // A facing bank is worth going a little further for.
    let distance = |(form, at): &(Form, DVec2)| at.distance(middle) + if form.facing { 0.0 } else { 6.0 };
    in_line.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    let grid = space.places_near(Some(middle));
    let anywhere = grid.iter().flat_map(|&at| forms.iter().map(move |&form| (form, at)));
    let placed = |(form, centre)| Placed { form, centre: tidy_point(centre), floors: floors.clone() };
    let mut clear = in_line.iter().copied().chain(anywhere).map(placed).filter(|bank| {
        !others.iter().any(|other| other.obstructs(bank)) && space.is_clear_of_wells(bank.plot())
    });
    let free = clear.clone().find(|bank| space.is_free(bank.plot()) && space.is_free(bank.passage()));
    let in_a_hall = || {
        let is_retrofit = others.is_empty() && (near.is_none() || building.settings.model.is_some());
        let single = clear.clone().take_while(|_| is_retrofit).filter(|bank| !bank.form.facing);
        let fitting = single.filter(|bank| space.takes_shaft(bank.shaft()) && space.is_free(bank.landing()));
        fitting.take(MOST_TRIALS).find(keeps_ways_open)
    };
    match free.or_else(in_a_hall) {
        Some(bank) => (bank, true),
        None => (clear.next().unwrap_or_else(|| placed((usual, middle))), false),
    }
}

fn add_zone(
    building: &mut Building,
    scheme: &Scheme,
    zone: &Zone,
    bank: &Placed,
    model: &Car,
) -> Result<(), Refusal> {
    let (form, (length, depth)) = (bank.form, bank.form.half());
    let mut cars = Vec::new();
    for (row, (count, side)) in form.rows().enumerate() {
        let options = CarOptions {
            size: form.car,
            side,
            serves: Some(zone.stops()),
            speed: Some(zone.speed),
            double_deck: zone.double_deck,
            ..CarOptions::default()
        };
        let centre = bank.centre - side.outward() * (depth - form.row_depth() / 2.0)
            + form.along() * (form.length(count) / 2.0 - length);
        for shaft in elements::add_bank(building, &Bank::new(centre, count as usize, options))? {
            let Object::Well(shaft) = shaft else { continue };
            cars.extend(building.cars_in(shaft).map(|(id, _)| id));
            let number = if form.facing { format!(" {}", row + 1) } else { String::new() };
            building.wells.get_mut(shaft).ok_or_else(gone)?.name = format!("{} shaft{number}", zone.name);
        }
    }
    let id = groups::form_group(building, &cars)?;
    let group = building.groups.get_mut(id).ok_or_else(gone)?;
    (group.name, group.control) = (zone.name.clone(), scheme.control_of(zone));
    finish_cars(building, &cars, model)
}

/// Names new cars by a letter of their own, and gives them the model's drive and level decks.
pub(super) fn finish_cars(building: &mut Building, cars: &[CarId], model: &Car) -> Result<(), Refusal> {
    let is_taken = |letter: &char| building.cars.values().any(|car| car.name == format!("{letter}1"));
    let (letter, floors) = (('A'..='Z').find(|letter| !is_taken(letter)), building.floors.clone());
    for (number, &id) in (1..).zip(cars) {
        let car = building.cars.get_mut(id).ok_or_else(gone)?;
        car.name = letter.map_or(car.name.clone(), |letter| format!("{letter}{number}"));
        follow_model(car, model);
        if let [lower, upper] = &mut car.decks[..] {
            let pairs = upper
                .serves()
                .iter()
                .filter(|floor| lower.serves().contains(floor.offset(-1)))
                .collect::<Vec<_>>();
            let spacings: Vec<_> =
                pairs.iter().map(|floor| floors.datums(floor.offset(-1)).next_floor).collect();
            let furthest =
                spacings.iter().map(|&spacing| (spacing - spacings[0]).abs()).fold(Metres::ZERO, Metres::max);
            upper.adjustment = furthest.min(MOST_DECK_ADJUSTMENT).tidy();
        }
    }
    Ok(())
}

/// Adds a pair from a lobby to the floor above, unless it has escalators up and down already.
fn add_escalators(building: &mut Building, lobby: FloorNumber, banks: &[Placed]) -> Result<bool, Refusal> {
    const APART: f64 = 1.6;
    const STEPPING_OFF: f64 = 2.5;
    let runs = |upwards: bool| {
        building.all_elements().any(|(_, element)| {
            element.on.includes(lobby)
                && matches!(&element.shape, Shape::Escalator(belt) if (belt.speed.0 > 0.0) == upwards)
        })
    };
    if runs(true) && runs(false) {
        return Ok(true);
    }
    let length =
        (building.floors.datums(lobby).next_floor.0 * elements::ESCALATOR_RUN_PER_RISE * 2.0).ceil() / 2.0;
    let space = FreeSpace::new(building, &FloorSet::range(lobby, lobby.offset(1)));
    let plot = |&(centre, along): &(DVec2, DVec2)| Plot {
        centre,
        half: along * (length / 2.0 + STEPPING_OFF) + along.perp().abs() * (APART + 0.6),
    };
    let places = space.places_near(banks.first().map(|bank| bank.centre));
    let mut clear = places.iter().flat_map(|&at| [(at, DVec2::X), (at, DVec2::Y)]).filter(|place| {
        let is_in_the_way =
            |bank: &Placed| bank.floors.contains(lobby) && bank.passage().overlaps(plot(place));
        space.is_clear_of_wells(plot(place)) && !banks.iter().any(is_in_the_way)
    });
    let free = clear.clone().find(|place| space.is_free(plot(place)));
    let Some((centre, along)) = free.or_else(|| clear.next()) else { return Ok(false) };
    for (name, way) in [("Escalator up", 1.0), ("Escalator down", -1.0)] {
        let middle = centre + along.perp() * way * APART / 2.0;
        let [start, end] = [-0.5, 0.5].map(|share| tidy_point(middle + along * length * share));
        let mut belt = Conveyor::new(start, end, Level::NEXT_FLOOR);
        belt.speed = belt.speed * way;
        let id = elements::add_escalator(building, belt, &FloorSet::single(lobby))?;
        building.elements.get_mut(id).ok_or_else(gone)?.name = name.into();
    }
    Ok(free.is_some())
}
