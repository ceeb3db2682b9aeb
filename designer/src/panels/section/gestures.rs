//! What the pointer can be over in the Section, and what clicking and dragging it does.

use egui::{Align2, CursorIcon, FontId, Modifiers, Pos2, Rangef, Rect, StrokeKind, pos2, vec2};
use hoistway_sim::building::{
    Building, CarId, Direction, FloorNumber, FloorSet, Level, Object, WellId, WellKind,
};
use hoistway_sim::edit::{Refusal, floors, stops};
use hoistway_sim::traffic::{Action, PersonId};
use hoistway_sim::units::Metres;

use super::columns::Columns;
use super::structure::{Sheet, cabs, void};
use super::view::View;
use crate::editor::Editor;
use crate::measure::Units;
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

fn height_line(building: &Building, floor: FloorNumber) -> f64 {
    building.floors.level(floor, if floor < FloorNumber::GROUND { Level::FLOOR } else { Level::NEXT_FLOOR }).0
}

fn floor_at(building: &Building, view: &View, y: f32) -> FloorNumber {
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

    fn object(self) -> Option<Object> {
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

fn serves(building: &Building, car: CarId, floor: FloorNumber) -> bool {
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

pub(super) struct Drag {
    pub target: Target,
    from: Pos2,
    /// Whether a well's end moves within its floor, or a sweep adds stops.
    variant: bool,
    cancelled: bool,
    refusal: Option<(Pos2, Refusal)>,
}

impl Drag {
    pub fn begin(target: Target, from: Pos2, alt: bool, building: &Building) -> Option<Self> {
        let variant = match target {
            Target::Cell(car, floor, _) => !serves(building, car, floor),
            Target::Height(_) | Target::End(..) => alt,
            _ => return None,
        };
        Some(Self { target, from, variant, cancelled: false, refusal: None })
    }

    pub fn name(&self) -> &'static str {
        match (self.target, self.variant) {
            (Target::Cell(..), true) => "Add stops",
            (Target::Cell(..), false) => "Remove stops",
            (Target::End(_, Direction::Up), true) => "Change headroom",
            (Target::End(_, Direction::Down), true) => "Change pit",
            (Target::End(_, Direction::Up), false) => "Change top floor",
            (Target::End(_, Direction::Down), false) => "Change bottom floor",
            _ => "Change floor height",
        }
    }

    /// Previews the drag as far as the pointer.
    pub fn follow(
        &mut self,
        pointer: Pos2,
        escape: bool,
        editor: &mut Editor,
        view: &View,
        columns: &Columns,
    ) {
        self.cancelled |= escape;
        if self.cancelled {
            self.refusal = None;
            return editor.cancel_preview();
        }
        editor.set_hint("Release to finish · Esc cancels");
        let step = if editor.units == Units::Metric { 0.05 } else { editor.units.unit().0 / 12.0 };
        let snap = |length: Metres| Metres((length.0 / step).round() * step).tidy();
        let rise = Metres(f64::from((self.from.y - pointer.y) / view.scale));
        let selected: FloorSet = editor
            .selection
            .iter()
            .filter_map(|object| if let Object::Floor(floor) = object { Some(floor) } else { None })
            .collect();
        let previewed = editor.preview(|building| match self.target {
            Target::Height(floor) => {
                let growth = if floor < FloorNumber::GROUND { -rise } else { rise };
                let height = snap(
                    building.floors.get(floor).map_or(Metres::ZERO, |floor| floor.floor_to_floor()) + growth,
                );
                floors::set_height(
                    building,
                    &if selected.contains(floor) { selected } else { FloorSet::single(floor) },
                    height,
                )
            }
            Target::End(well, end) if self.variant => deepen(building, well, end, snap(rise)),
            Target::End(id, end) => {
                let Some(well) = building.wells.get(id) else { return Ok(()) };
                let moved = |floor| {
                    floor_at(
                        building,
                        view,
                        view.row(&building.floors, floor).center() + pointer.y - self.from.y,
                    )
                };
                let (bottom, top) = match end {
                    Direction::Up => (well.bottom, moved(well.top).max(well.bottom)),
                    Direction::Down => (moved(well.bottom).min(well.top), well.top),
                };
                stops::set_span(building, id, bottom, top)
            }
            Target::Cell(_, first, _) => {
                let last = floor_at(building, view, pointer.y);
                let swept = FloorSet::range(first.min(last), first.max(last));
                let left = view.across(Rangef::point(0.0)).min;
                let [from, to] = [self.from.x.min(pointer.x), self.from.x.max(pointer.x)]
                    .map(|x| columns.nearest_car(x - left));
                columns.cars.get(from..=to).unwrap_or_default().iter().try_for_each(|column| {
                    let shaft = building.cars.get(column.id).and_then(|car| building.wells.get(car.shaft));
                    let floors = shaft.map(|shaft| swept.intersection(&shaft.floors())).unwrap_or_default();
                    if floors.is_empty() {
                        Ok(())
                    } else {
                        stops::set_served(building, column.id, &floors, self.variant)
                    }
                })
            }
            _ => Ok(()),
        });
        self.refusal = previewed.err().map(|refusal| (pointer, refusal));
    }
}

/// Moves a well's base or head up, without changing the floors that it passes.
fn deepen(building: &mut Building, id: WellId, end: Direction, rise: Metres) -> Result<(), Refusal> {
    let stack = building.floors.clone();
    let Some(well) = building.wells.get_mut(id) else { return Ok(()) };
    if well.locked {
        return Err(Refusal::new("It is locked"));
    }
    match end {
        Direction::Up => well.head = well.head.raised(rise),
        Direction::Down => well.base = Some(well.base_level().raised(rise)),
    }
    let (base, head) = well.extent(&stack);
    if base > stack.elevation(well.bottom) || head < stack.level(well.top, Level::CEILING) {
        return Err(Refusal::new("It must reach from its lowest floor to the ceiling of its highest"));
    }
    Ok(())
}

/// Marks what a click would act on.
pub(super) fn highlight(sheet: &Sheet, target: Option<Target>) {
    let (view, floors, playing) = (sheet.view, &sheet.building.floors, sheet.instant.is_some());
    let column = |id| sheet.columns.cars.iter().find(|car| car.id == id);
    match target {
        Some(Target::Cell(car, floor, false)) => {
            if let Some(column) = column(car).filter(|column| !playing || column.serves.contains(floor)) {
                let cell = Rect::from_x_y_ranges(view.across(column.x), view.row(floors, floor));
                sheet.painter.rect_stroke(cell, 2, (1.0, sheet.theme.hover), StrokeKind::Inside);
            }
        }
        Some(Target::Landing(car, floor, direction)) => {
            if let Some(bank) = column(car).map(|column| &sheet.columns.banks[column.bank]) {
                let landing = Rect::from_x_y_ranges(view.across(bank.landing), view.row(floors, floor));
                sheet.painter.rect_stroke(landing, 2, (1.0, sheet.theme.hover), StrokeKind::Inside);
                sheet.arrow(landing.left_center() + vec2(8.0, 0.0), 4.0, direction, sheet.theme.hover);
            }
        }
        _ => {}
    }
}

/// Writes the dimensions of what is hovered, dragged or selected, and why a drag is refused.
pub(super) fn annotate(sheet: &Sheet, target: Option<Target>, drag: Option<&Drag>) {
    let (view, building, theme, units) = (sheet.view, sheet.building, sheet.theme, sheet.editor.units);
    let tag = |at: Pos2, text: String, fill| {
        let galley = sheet.painter.layout_no_wrap(text, FontId::proportional(11.0), theme.on_accent);
        let rect = Align2::LEFT_CENTER.anchor_size(at, galley.size() + vec2(8.0, 4.0));
        let rect = rect.translate((view.rect.max - rect.max).min(vec2(0.0, 0.0)));
        sheet.painter.rect_filled(rect, 3, fill);
        sheet.painter.galley(rect.min + vec2(4.0, 2.0), galley, theme.on_accent);
    };
    if let Some(Target::Height(floor)) = target {
        let y = view.y(height_line(building, floor));
        sheet.painter.hline(view.rect.x_range(), y, (1.5, theme.guide));
        let height = units.length(building.floors.datums(floor).next_floor);
        tag(
            pos2(view.body().left(), y),
            format!("Floor {}: {height}", building.floors.label(floor)),
            theme.guide,
        );
    }
    let shown = match (target.and_then(Target::object), sheet.editor.selection.only()) {
        (Some(Object::Well(id)), _) | (_, Some(Object::Well(id))) => {
            sheet.columns.wells.iter().find(|well| well.0 == id)
        }
        _ => None,
    };
    if let Some((well, x)) = shown.and_then(|&(id, x)| Some((building.wells.get(id)?, x))) {
        let (rect, (base, head)) = (void(building, view, well, x), well.extent(&building.floors));
        let ends = [
            (rect.top(), "To", well.top, "headroom", head - building.floors.elevation(well.top)),
            (rect.bottom(), "From", well.bottom, "pit", building.floors.elevation(well.bottom) - base),
        ];
        for (y, word, floor, name, length) in
            ends.into_iter().filter(|end| view.body().y_range().contains(end.0))
        {
            sheet.painter.hline(rect.x_range(), y, (3.0, theme.selection));
            let clearance = if well.kind == WellKind::Shaft {
                format!(", {name} {}", units.length(length))
            } else {
                String::new()
            };
            tag(
                pos2(rect.right() + 4.0, y),
                format!("{word} {}{clearance}", building.floors.label(floor)),
                theme.selection,
            );
        }
    }
    if let Some((pointer, refusal)) = drag.and_then(|drag| drag.refusal.as_ref()) {
        tag(*pointer + vec2(14.0, 20.0), refusal.to_string(), theme.error);
    }
}
