//! What the pointer can be over in the Section, and what clicking it does.

use egui::{CursorIcon, Modifiers, Pos2, Rangef};
use hoistway_sim::building::{Building, CarId, Direction, FloorNumber, FloorSet, Level, Object, WellId};
use hoistway_sim::edit::stops;
use hoistway_sim::traffic::{Action, PersonId};
use hoistway_sim::units::Metres;

use super::columns::Columns;
use super::structure::{cabs, void};
use super::view::View;
use crate::editor::Editor;
use crate::play::{Follow, Play};

/// How near the pointer must be to an edge to drag it.
const REACH: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Floor(FloorNumber),
    /// The line that sets a floor's height: above it, or below a basement.
    Height(FloorNumber),
    /// A group, a car or a well, by its heading or its body.
    Object(Object),
    /// The top of a well, or its bottom.
    End(WellId, Direction),
    /// Where a car's column crosses a floor, and whether its cab is there.
    Cell(CarId, FloorNumber, bool),
    /// The call button of a car's group.
    Landing(CarId, FloorNumber, Direction),
    Person(PersonId),
}

pub(super) fn height_line(building: &Building, floor: FloorNumber) -> f64 {
    building.floors.level(floor, if floor < FloorNumber::GROUND { Level::FLOOR } else { Level::NEXT_FLOOR }).0
}

pub(super) fn floor_at(building: &Building, view: &View, y: f32) -> FloorNumber {
    building.floors.floor_at(Metres(view.height_at(y)))
}

impl Target {
    pub fn at(pointer: Pos2, editor: &Editor, play: &Play, view: &View, columns: &Columns) -> Option<Self> {
        let (building, body) = (editor.committed(), view.body());
        let over = |x: Rangef| view.across(x).contains(pointer.x) && body.x_range().contains(pointer.x);
        let car = columns.cars.iter().find(|car| over(car.x));
        let well = columns.wells.iter().find(|well| over(well.1));
        if pointer.y < body.top() {
            let bank = columns.banks.iter().find(|bank| over(bank.x)).map(|bank| bank.object);
            let own = car.map(|car| Object::Car(car.id)).or(well.map(|well| Object::Well(well.0)));
            return if pointer.y < view.rect.top().midpoint(body.top()) {
                bank.or(own)
            } else {
                own.or(bank)
            }
            .map(Self::Object);
        }
        let floor = floor_at(building, view, pointer.y);
        let row = view.row(&building.floors, floor);
        if let Some((id, well, x)) = well.and_then(|&(id, x)| Some((id, building.wells.get(id)?, x))) {
            let rect = void(building, view, well, x);
            let on_cab = car.is_some_and(|car| {
                cabs(building, view, car, play.instant()).iter().any(|cab| cab.contains(pointer))
            });
            let ends = [(rect.top(), Direction::Up), (rect.bottom(), Direction::Down)];
            if let Some((_, end)) =
                ends.into_iter().find(|end| (end.0 - pointer.y).abs() <= REACH && !play.is_on())
            {
                return Some(Self::End(id, end));
            }
            match car {
                Some(car)
                    if on_cab || (row.contains(pointer.y) && (well.bottom..=well.top).contains(&floor)) =>
                {
                    return Some(Self::Cell(car.id, floor, on_cab));
                }
                _ if rect.contains(pointer) => return Some(Self::Object(Object::Well(id))),
                _ => {}
            }
        }
        if play.is_on() {
            let bank = columns.banks.iter().position(|bank| over(bank.landing));
            let car = columns.cars.iter().find(|car| Some(car.bank) == bank && car.serves.contains(floor));
            if let Some(car) = car.filter(|_| row.contains(pointer.y)) {
                let up = car.serves.first() == Some(floor)
                    || (pointer.y < row.center() && car.serves.last() != Some(floor));
                return Some(Self::Landing(car.id, floor, if up { Direction::Up } else { Direction::Down }));
            }
        } else if pointer.x < body.left() {
            let near = |floor: &FloorNumber| {
                (view.y(height_line(building, *floor)) - pointer.y).abs() <= REACH.min(row.span() / 4.0)
            };
            let neighbours = [-1, 0, 1].map(|by| floor.offset(by));
            if let Some(floor) =
                neighbours.into_iter().filter(|&floor| building.floors.contains(floor)).find(near)
            {
                return Some(Self::Height(floor));
            }
        }
        row.contains(pointer.y).then_some(Self::Floor(floor))
    }

    /// What its context menu is about.
    pub fn subject(self) -> Option<Object> {
        if let Self::Cell(car, ..) = self { Some(Object::Car(car)) } else { self.object() }
    }

    pub fn object(self) -> Option<Object> {
        match self {
            Self::Floor(floor) | Self::Height(floor) => Some(Object::Floor(floor)),
            Self::Object(object) => Some(object),
            Self::End(well, _) => Some(Object::Well(well)),
            Self::Cell(car, _, true) => Some(Object::Car(car)),
            Self::Cell(..) | Self::Landing(..) | Self::Person(_) => None,
        }
    }

    pub fn click(self, editor: &mut Editor, play: &mut Play, modifiers: Modifiers) {
        if let Some(object) = self.object() {
            editor.selection.click(Some(object), modifiers);
        }
        match self {
            Self::Floor(floor) | Self::Height(floor) => {
                play.follow(None);
                editor.set_floor(floor);
            }
            Self::Person(person) => play.follow(Some(Follow::Person(person))),
            Self::Landing(car, floor, direction) => play.act(Action::Call { car, floor, direction }),
            Self::Cell(car, _, true) if play.is_on() => play.follow(Some(Follow::Car(car))),
            Self::Cell(car, floor, false) if play.is_on() => {
                let decks = editor.committed().cars.get(car).map_or(&[][..], |car| &car.decks);
                let deck = decks.iter().position(|deck| deck.serves().contains(floor)).unwrap_or(0);
                play.act(Action::Floor { car, deck, floor });
            }
            Self::Cell(car, floor, false) => {
                let served = !serves(editor.committed(), car, floor);
                let name = if served { "Add stop" } else { "Remove stop" };
                editor.edit(name, |building| {
                    stops::set_served(building, car, &FloorSet::single(floor), served)
                });
            }
            _ => {}
        }
    }
}

pub(super) fn serves(building: &Building, car: CarId, floor: FloorNumber) -> bool {
    building.cars.get(car).is_some_and(|car| car.serves().contains(floor))
}

/// Says in the status bar, and with the cursor, what the mouse does.
pub(super) fn explain(target: Option<Target>, editor: &mut Editor, playing: bool) {
    let label = |floor| editor.building().floors.label(floor);
    let hint = match target {
        Some(Target::Height(floor)) => format!("Drag to change the height of floor {}", label(floor)),
        Some(Target::End(_, Direction::Up)) => "Drag to another floor · Alt+drag changes the headroom".into(),
        Some(Target::End(_, Direction::Down)) => "Drag to another floor · Alt+drag changes the pit".into(),
        Some(Target::Person(_)) => "Click to follow this person".into(),
        Some(Target::Landing(_, floor, way)) => {
            format!("Click to call a car to floor {}, going {}", label(floor), way.label().to_lowercase())
        }
        Some(Target::Cell(_, _, true)) if playing => {
            "Click to follow this car · right-click for its control panel".into()
        }
        Some(Target::Cell(_, _, true)) => "Click to select this car · drag to sweep its stops".into(),
        Some(Target::Cell(_, floor, _)) if playing => {
            format!("Click to send this car to floor {}", label(floor))
        }
        Some(Target::Cell(car, floor, _)) => {
            let verb = if serves(editor.building(), car, floor) { "remove" } else { "add" };
            format!("Click to {verb} the stop at floor {} · drag to sweep several", label(floor))
        }
        _ => "Click to select · scroll to zoom · drag to pan".into(),
    };
    editor.set_hint(hint);
    if let Some(object) = target.and_then(Target::object) {
        editor.set_hover(object);
    }
    match target {
        Some(Target::Height(_) | Target::End(..)) => editor.ctx().set_cursor_icon(CursorIcon::ResizeVertical),
        Some(Target::Person(_) | Target::Landing(..)) => {
            editor.ctx().set_cursor_icon(CursorIcon::PointingHand)
        }
        _ => {}
    }
}
