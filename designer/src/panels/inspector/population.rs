//! Where the people of a floor or a room come from, and who may use an entrance.

use hoistway_sim::analysis::uses;
use hoistway_sim::building::{Floor, FloorNumber, Occupancy, Room, Settings, Use};
use hoistway_sim::units::SquareMetres;

use super::form::{Field, Form, PEOPLE, Quantity, field};
use crate::measure::number;

const PEOPLE_EACH: Quantity = Quantity::Number("", 0.1, 0.1..=10.0);

#[derive(Clone, Copy, PartialEq)]
enum Basis {
    Count,
    Area,
    Keys,
    Bedrooms,
}

impl Basis {
    const ALL: [Self; 4] = [Self::Count, Self::Area, Self::Keys, Self::Bedrooms];

    fn of(occupancy: &Occupancy) -> Self {
        match occupancy {
            Occupancy::Area(_) => Self::Area,
            Occupancy::Keys(_) => Self::Keys,
            Occupancy::Bedrooms(_) => Self::Bedrooms,
            _ => Self::Count,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Count => "A count",
            Self::Area => "Area",
            Self::Keys => "Hotel keys",
            Self::Bedrooms => "Bedrooms",
        }
    }

    /// Switches to this basis, starting from about as many people as were counted.
    fn apply(self, occupancy: &mut Occupancy, counted: u32) {
        let units = (f64::from(counted) / 1.5).round().max(1.0) as u32;
        *occupancy = match self {
            _ if self == Self::of(occupancy) => return,
            Self::Count => Occupancy::Counted,
            Self::Area => Occupancy::Area(SquareMetres(12.0)),
            Self::Keys => Occupancy::Keys(units),
            Self::Bedrooms => Occupancy::Bedrooms(units),
        };
    }
}

/// What the population of a use means.
fn caption(usage: Option<Use>) -> &'static str {
    match usage {
        Some(Use::Restaurant) => "Seats",
        Some(Use::Parking) => "People who park",
        Some(Use::Retail | Use::ViewingDeck) => "Visitors at a time",
        _ => "Population",
    }
}

pub(super) fn floor(form: &mut Form<Floor>, numbers: &[FloorNumber]) {
    let basis: Field<Floor, Basis> = (
        |floor| Basis::of(&floor.occupancy),
        |floor, basis| basis.apply(&mut floor.occupancy, floor.population),
    );
    form.pick("People from", &Basis::ALL, Basis::label, basis);
    if form.all(|floor| floor.occupancy == Occupancy::Counted) {
        form.count(caption(form.common(|floor| floor.usage)), PEOPLE, field!(population));
    } else {
        form.part(|floor| Some(&floor.occupancy), |floor| Some(&mut floor.occupancy), figures);
        let populations = form.building.populations();
        let selected = populations.iter().filter(|(floor, _)| numbers.contains(floor));
        let people: u64 = selected.map(|&(_, people)| u64::from(people)).sum();
        form.fact("People in all", |_| people.to_string());
    }
}

pub(super) fn room(form: &mut Form<Room>) {
    let basis: Field<Room, Basis> =
        (|room| Basis::of(&room.occupancy), |room, basis| basis.apply(&mut room.occupancy, room.population));
    form.pick("People from", &Basis::ALL, Basis::label, basis);
    if form.all(|room| room.occupancy == Occupancy::Counted) {
        form.count(caption(form.common(|room| room.usage)), PEOPLE, field!(population));
    } else {
        form.part(|room| Some(&room.occupancy), |room| Some(&mut room.occupancy), figures);
        let building = form.building;
        form.fact("People", |room| number(building.room_population(room), 1));
    }
    form.text("Leaves by", field!(exit));
}

fn figures(form: &mut Form<Occupancy>) {
    let count: Field<Occupancy, u32> = (
        |it| if let Occupancy::Keys(count) | Occupancy::Bedrooms(count) = *it { count } else { 0 },
        |it, new| {
            if let Occupancy::Keys(count) | Occupancy::Bedrooms(count) = it {
                *count = new;
            }
        },
    );
    match form.common(Basis::of) {
        Some(Basis::Area) => form.number(
            "Area a person",
            Quantity::Number("m²", 1.0, 0.2..=1000.0),
            (
                |it| if let Occupancy::Area(each) = it { each.0 } else { 0.0 },
                |it, each| *it = Occupancy::Area(SquareMetres(each)),
            ),
        ),
        Some(Basis::Keys) => form.count("Keys", PEOPLE, count),
        Some(Basis::Bedrooms) => form.count("Bedrooms", PEOPLE, count),
        Some(Basis::Count) | None => {}
    }
}

/// The figures that turn keys and bedrooms into people, if the building has any.
pub(super) fn settings(form: &mut Form<Settings>) {
    let building = form.building;
    let rooms = building.all_elements().filter_map(|(_, element)| match &element.shape {
        hoistway_sim::building::Shape::Room(room) => Some(Basis::of(&room.occupancy)),
        _ => None,
    });
    let bases: Vec<_> =
        building.floors.iter().map(|(_, floor)| Basis::of(&floor.occupancy)).chain(rooms).collect();
    if bases.contains(&Basis::Keys) {
        form.number("Guests a key", PEOPLE_EACH, field!(people_per_key));
    }
    if bases.contains(&Basis::Bedrooms) {
        form.number("People a bedroom", PEOPLE_EACH, field!(people_per_bedroom));
    }
}

/// A tick for each use, on an entrance, a car park or a restaurant.
pub(super) fn open_to(form: &mut Form<Floor>) {
    if !form.all(|floor| floor.entrance_share > 0.0 || matches!(floor.usage, Use::Parking | Use::Restaurant))
    {
        return;
    }
    let mut all: Vec<_> = uses(form.building).into_iter().map(|(usage, _)| usage).collect();
    let mut offer = form.items.iter().flat_map(|floor| floor.open_to.clone()).collect::<Vec<_>>();
    offer.extend(form.all(|floor| floor.usage == Use::Restaurant).then_some(Use::Restaurant));
    all.extend(offer);
    all.sort_unstable();
    all.dedup();
    if all.len() < 2 {
        return;
    }
    for &usage in &all {
        let who =
            if usage == Use::Restaurant { "outside diners".to_owned() } else { usage.label().to_lowercase() };
        let is_open = move |floor: &Floor| floor.open_to.is_empty() || floor.open_to.contains(&usage);
        let Some(open) = form.tick(&format!("Open to {who}"), is_open) else { continue };
        let all = all.clone();
        form.change("who may use it", move |floor| {
            let was_open = |other: &Use| floor.open_to.is_empty() || floor.open_to.contains(other);
            let ticked: Vec<_> = all
                .iter()
                .copied()
                .filter(|other| if *other == usage { open } else { was_open(other) })
                .collect();
            // An empty list means everyone, so the last tick stays.
            if !ticked.is_empty() {
                floor.open_to = if ticked == all { Vec::new() } else { ticked };
            }
        });
    }
}
