//! Lays out a panel's floor buttons, and makes an element of everything on its plate.

use std::collections::BTreeMap;

use glam::DVec2;

use crate::building::{
    Building, ButtonGrid, Element, Fixture, FloorNumber, LabelPictures, Role, Shape, tidy_point,
};

/// Each try at fitting too many buttons on a plate makes them this much smaller.
const SHRINKAGE: f64 = 0.94;
/// Enough tries to make them a hundredth of their size.
const MOST_TRIES: i32 = 75;

/// The buttons, switches and indicators on a plate. There are none on any other element.
pub(crate) fn fixtures_on(building: &Building, element: &Element, pictures: &LabelPictures) -> Vec<Element> {
    let (Some(plate), Some(panel)) = (element.fixture(), element.panel()) else { return Vec::new() };
    let mut fixtures = panel.controls.clone();
    if let Some(grid) = &panel.grid {
        let floors = building.grid_floors(element.owner, panel);
        let (places, scale) = grid.arrange(floors.len(), plate.size, &panel.controls);
        let exceptions: BTreeMap<_, _> = grid.exceptions.iter().map(|it| (it.floor(), it)).collect();
        fixtures.extend(floors.iter().zip(places).map(|(floor, place)| {
            let usual = || grid.usual_button(floor, &building.floors.label(floor), pictures);
            let mut button = exceptions.get(&Some(floor)).map_or_else(usual, |&own| own.clone());
            button.size = tidy_point(button.size * scale);
            button.set_place_on_plate(place);
            button
        }));
    }
    let part = |mut fixture: Fixture| {
        fixture.at = tidy_point(plate.at + plate.facing.direction().rotate(fixture.at));
        fixture.level = plate.level.raised(fixture.level.offset());
        (fixture.facing, fixture.design, fixture.panel) = (plate.facing, plate.design, None);
        Element {
            name: standard_name(&fixture.role).into(),
            owner: element.owner,
            layer: element.layer,
            hidden: element.hidden,
            locked: element.locked,
            source: element.source,
            ..Element::new(element.on.clone(), Shape::Fixture(fixture))
        }
    };
    fixtures.into_iter().map(part).collect()
}

/// What a fixture on a panel is called.
pub(crate) fn standard_name(role: &Role) -> &'static str {
    match role {
        Role::Floor(_) => "Floor button",
        Role::OpenDoors => "Open doors",
        Role::CloseDoors => "Close doors",
        Role::Alarm => "Alarm",
        Role::Indicator => "Indicator",
        _ => "",
    }
}

impl ButtonGrid {
    /// The button of a floor that is no exception, still in the first cell.
    pub(crate) fn usual_button(&self, floor: FloorNumber, label: &str, pictures: &LabelPictures) -> Fixture {
        let mut button = Fixture { role: Role::Floor(floor), ..self.button.clone() };
        if let Some(pictured) = &self.pictured_label {
            button.looks = pictures.relabelled(&button.looks, pictured, label);
        }
        button
    }

    /// The places of this many buttons, and the share of their size that they keep.
    pub(crate) fn arrange(&self, count: usize, plate: DVec2, controls: &[Fixture]) -> (Vec<DVec2>, f64) {
        if let Some(places) = self.places.get(..count) {
            return (places.to_vec(), 1.0);
        }
        let room = FreeArea { plate, controls };
        let (mut places, scale) = match self.continued(count, room) {
            Some(places) => (places, 1.0),
            None => self.refitted(count, room),
        };
        if self.by_columns {
            let rank = |place: &DVec2| tidy_point(*place * self.pitch.signum()) + 0.0;
            places.sort_by(|a, b| rank(a).x.total_cmp(&rank(b).x).then(rank(a).y.total_cmp(&rank(b).y)));
        }
        (places, scale)
    }

    /// The stated places and then the free cells after them, if the plate has enough.
    fn continued(&self, count: usize, room: FreeArea) -> Option<Vec<DVec2>> {
        let (first, size) = (self.button.place_on_plate(), self.button.size);
        let columns = usize::from(self.columns.max(1));
        let index_of = |place: &DVec2| {
            let cell = ((*place - first) / self.pitch).round().clamp(DVec2::ZERO, DVec2::splat(1e6));
            cell.y as usize * columns + (cell.x as usize).min(columns - 1)
        };
        let after_last = self.places.iter().map(|place| index_of(place) + 1).max();
        let start = after_last.filter(|_| !self.by_columns).unwrap_or(0);
        let cells = (start..start + most_cells(count)).map(|index| cell(first, self.pitch, columns, index));
        let is_free = |place: &DVec2| {
            room.holds(*place, size) && !self.places.iter().any(|used| overlap((*used, size), (*place, size)))
        };
        let places: Vec<_> = self.places.iter().copied().chain(cells.filter(is_free)).take(count).collect();
        (places.len() == count).then_some(places)
    }

    /// A new grid across the whole plate, from the first row on, with the largest buttons that fit.
    fn refitted(&self, count: usize, room: FreeArea) -> (Vec<DVec2>, f64) {
        let at_scale = |scale: f64| {
            let (pitch, size) = (self.pitch * scale, self.button.size * scale);
            let columns = ((room.plate.x / pitch.x.abs() - 0.4) as usize).clamp(1, count);
            let first = DVec2::new(
                -pitch.x * (columns - 1) as f64 / 2.0,
                self.button.place_on_plate().y - (self.button.size.y - size.y).copysign(pitch.y) / 2.0,
            );
            (size, (0..most_cells(count)).map(move |index| cell(first, pitch, columns, index)))
        };
        let fitted = (0..MOST_TRIES).map(|tries| SHRINKAGE.powi(tries)).find_map(|scale| {
            let (size, cells) = at_scale(scale);
            let places: Vec<_> = cells.filter(|place| room.holds(*place, size)).take(count).collect();
            (places.len() == count).then_some((places, scale))
        });
        // Where the first row is off the plate, no size would fit.
        fitted.unwrap_or_else(|| (at_scale(1.0).1.take(count).collect(), 1.0))
    }
}

/// The part of a plate that floor buttons can use.
#[derive(Clone, Copy)]
struct FreeArea<'a> {
    plate: DVec2,
    controls: &'a [Fixture],
}

impl FreeArea<'_> {
    fn holds(self, place: DVec2, size: DVec2) -> bool {
        let taken_by = |control: &Fixture| {
            // An indicator has its rows to itself.
            let width = if control.role == Role::Indicator { f64::INFINITY } else { control.size.x };
            (control.place_on_plate(), control.size.with_x(width))
        };
        (place.abs() + size / 2.0).cmple(self.plate / 2.0 + 1e-6).all()
            && !self.controls.iter().any(|control| overlap(taken_by(control), (place, size)))
    }
}

/// How many cells are tried for this many buttons, which bounds the work that a file can ask for.
fn most_cells(count: usize) -> usize {
    4 * count + 256
}

fn cell(first: DVec2, pitch: DVec2, columns: usize, index: usize) -> DVec2 {
    tidy_point(first + pitch * DVec2::new((index % columns) as f64, (index / columns) as f64))
}

/// Whether two rectangles, each a middle and a size, share more than an edge.
fn overlap(one: (DVec2, DVec2), other: (DVec2, DVec2)) -> bool {
    ((one.0 - other.0).abs() + 1e-4).cmplt((one.1 + other.1) / 2.0).all()
}
