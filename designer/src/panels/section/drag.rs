//! Dragging a floor's height, a well's end or a run of stops in the Section.

use egui::{Pos2, Rangef};
use hoistway_sim::building::{Building, Direction, FloorNumber, FloorSet, Level, WellId};
use hoistway_sim::edit::{Refusal, floors, stops};
use hoistway_sim::units::Metres;

use super::columns::Columns;
use super::target::{Target, floor_at, serves};
use super::view::View;
use crate::editor::Editor;

pub(super) struct Drag {
    pub target: Target,
    from: Pos2,
    /// Whether a well's end moves within its floor, and so changes the pit or the headroom.
    within_floor: bool,
    /// Whether a sweep adds stops, and does not remove them.
    adds_stops: bool,
    cancelled: bool,
    pub refusal: Option<(Pos2, Refusal)>,
}

impl Drag {
    pub fn begin(target: Target, from: Pos2, alt: bool, building: &Building) -> Option<Self> {
        let adds_stops = match target {
            Target::Cell(car, floor, _) => !serves(building, car, floor),
            Target::Height(_) | Target::End(..) => false,
            _ => return None,
        };
        Some(Self { target, from, within_floor: alt, adds_stops, cancelled: false, refusal: None })
    }

    pub fn name(&self) -> &'static str {
        match (self.target, self.within_floor) {
            (Target::Cell(..), _) if self.adds_stops => "Add stops",
            (Target::Cell(..), _) => "Remove stops",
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
        let step = editor.units.fine_step().0;
        let snap = |length: Metres| Metres((length.0 / step).round() * step).tidy();
        let rise = Metres(f64::from((self.from.y - pointer.y) / view.scale));
        let selected = editor.selection.floors();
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
            Target::End(well, end) if self.within_floor => move_end(building, well, end, snap(rise)),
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
                        stops::set_served(building, column.id, &floors, self.adds_stops)
                    }
                })
            }
            _ => Ok(()),
        });
        self.refusal = previewed.err().map(|refusal| (pointer, refusal));
    }
}

/// Moves a well's base or head up, without changing the floors that it passes.
fn move_end(building: &mut Building, id: WellId, end: Direction, rise: Metres) -> Result<(), Refusal> {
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
