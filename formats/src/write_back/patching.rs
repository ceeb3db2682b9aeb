//! The arguments that turn what a run drew into what is wanted.

use glam::{DVec2, DVec3, Vec2Swizzles};
use hoistway_sim::building::{Building, DoorKind, Fixture, Role, Shape, Side};
use hoistway_sim::units::FOOT;

use super::difference::is_same_point;
use super::draft::Draft;
use super::faces::{Solid, long_axis};
use super::inventory::{Inventory, ItemKind, Thing};
use super::layouts::{ButtonLayout, Form, Layout};
use super::naming::{Names, is_close};
use super::rewriting::{Argument, Change};
use super::statement::{decimal, feet};
use crate::export::script::fragments;
use crate::legacy::trace::{Bounds, DeckIndex, Panel, Run, number};
use crate::legacy::vocabulary::swing_code;

/// A thing that the script makes, and what it should be.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub draft: &'a Draft,
    pub old: &'a Thing,
    pub building: &'a Building,
    pub wanted: &'a Inventory,
    pub names: &'a Names,
    pub new: &'a Thing,
}

impl Change {
    /// Makes a length greater by this many metres, on top of any earlier shift.
    pub fn lengthen(&mut self, index: usize, metres: f64) {
        let earlier = if let Some(Argument::Shift(by)) = self.arguments.remove(&index) { by } else { 0.0 };
        let by = number(&feet(metres + earlier * FOOT)).unwrap_or_default();
        if by.abs() > 1e-4 {
            self.arguments.insert(index, Argument::Shift(by));
        }
    }

    pub fn translate(&mut self, layout: &Layout, by: DVec3) {
        for (axis, indices) in layout.axes.iter().enumerate() {
            indices.iter().for_each(|&index| self.lengthen(index, by[axis]));
        }
    }

    /// Moves the low and the high end of what a pair of arguments spans on each of these axes.
    pub fn stretch(&mut self, layout: &Layout, values: &[String], axes: &[usize], old: Bounds, new: Bounds) {
        for &axis in axes {
            if let [first, second] = layout.axes[axis][..] {
                let [low, high] = if number(&values[first]) <= number(&values[second]) {
                    [first, second]
                } else {
                    [second, first]
                };
                self.lengthen(low, new.low[axis] - old.low[axis]);
                self.lengthen(high, new.high[axis] - old.high[axis]);
            }
        }
    }

    fn write(&mut self, values: &[String], index: usize, text: String) {
        let is_same = |old: &String| {
            *old == text || number(old).zip(number(&text)).is_some_and(|(a, b)| (a - b).abs() < 1e-4)
        };
        if !values.get(index).is_some_and(is_same) {
            self.arguments.insert(index, Argument::Text(text));
        }
    }
}

impl Pair<'_> {
    fn bounds(&self) -> (Bounds, Bounds) {
        (self.draft.inventory.bounds(self.old), self.wanted.bounds(self.new))
    }

    /// How far it has moved, if its size is the same.
    pub fn translation(&self) -> Option<DVec3> {
        let (old, new) = self.bounds();
        is_same_point(old.high + new.low - old.low, new.high).then_some(new.low - old.low)
    }

    /// For a run that draws nothing else. `is_skin` says that another run draws the wall's other side.
    pub fn change(&self, run: &Run, is_skin: bool) -> Option<Change> {
        let (values, mut change) = (run.values(), Change::default());
        if let Some(layout) = ButtonLayout::of(run.command(), &values) {
            return self.button(run, &layout, &values);
        }
        let layout = Layout::of(run)?;
        let (old, new) = self.bounds();
        let (x, texture) = (layout.axes[0].first().copied()?, layout.texture.unwrap_or_default());
        match (
            layout.form,
            self.old.solid.zip(self.new.solid),
            &self.old.element.shape,
            &self.new.element.shape,
        ) {
            (
                Form::Wall,
                Some((Solid::Wall { ends, thickness }, Solid::Wall { ends: to, thickness: thicker })),
                ..,
            ) => {
                let axis = long_axis((ends[1].0 - ends[0].0).truncate());
                if axis != long_axis((to[1].0 - to[0].0).truncate()) {
                    return None;
                }
                let is_reversed = number(&values[x + axis]) > number(&values[x + 2 + axis]);
                for (end, ((foot, height), (new_foot, new_height))) in ends.into_iter().zip(to).enumerate() {
                    let end = end ^ usize::from(is_reversed);
                    (0..3).for_each(|axis| change.lengthen(layout.axes[axis][end], (new_foot - foot)[axis]));
                    change.lengthen(x + 4 + end, new_height - height);
                }
                let side = if is_skin { f64::from(run.pen.slots[1]) - 0.5 } else { -run.pen.wall_shift };
                change.translate(&layout, DVec3::AXES[1 - axis] * side * (thicker - thickness));
                change.lengthen(texture + 1, if is_skin { 0.0 } else { thicker - thickness });
            }
            (
                Form::Slab,
                Some((
                    Solid::Slab { corners, thickness, .. },
                    Solid::Slab { corners: to, thickness: thicker, slopes_along_x },
                )),
                ..,
            ) => {
                let [old, new] = [corners, to].map(|[low, high]| Bounds { low, high });
                change.stretch(&layout, &values, &[0, 1], old, new);
                let along = x + usize::from(!slopes_along_x);
                let is_reversed = number(&values[along]) > number(&values[along + 2]);
                let lift = (run.pen.slab_shift + 0.5) * (thicker - thickness);
                (0..2).for_each(|end| {
                    change.lengthen(
                        layout.axes[2][end ^ usize::from(is_reversed)],
                        to[end].z - corners[end].z - lift,
                    )
                });
                change.lengthen(texture + 1, thicker - thickness);
            }
            (Form::Box | Form::CentredBox, Some(_), Shape::Column(_), _) => {
                if layout.form == Form::Box {
                    change.stretch(&layout, &values, &[0, 1], old, new);
                } else {
                    change.translate(&layout, (new.centre() - old.centre()).with_z(0.0));
                    (0..2).for_each(|axis| change.lengthen(x + 2 + axis, (new.size() - old.size())[axis]));
                }
                change.lengthen(x + 4, (new.size() - old.size()).z);
                change.lengthen(x + 5, (new.low - old.low).z);
            }
            (Form::Door { direction, thickness }, ..) => {
                let (door, new_door, axis) = (self.old.door()?, self.new.door()?, old.long_axis());
                if axis != new.long_axis() || door.kind != new_door.kind {
                    return None;
                }
                let thicker = (new_door.thickness - door.thickness).0;
                let shift = if door.kind == DoorKind::Revolving { 0.0 } else { run.pen.wall_shift * thicker };
                change.translate(
                    &layout,
                    (new.centre() - old.centre()).with_z((new.low - old.low).z)
                        - DVec3::AXES[1 - axis] * shift,
                );
                change.lengthen(x + 2, (new.size() - old.size())[axis]);
                change.lengthen(x + 3, (new.size() - old.size()).z);
                change.lengthen(thickness, thicker);
                direction.into_iter().for_each(|at| {
                    change.write(&values, at, swing_code(&new_door, DVec2::AXES[axis]).to_string())
                });
                change.write(&values, texture, self.names.texture(new_door.finish.look()));
            }
            (Form::Stairs, _, Shape::Stair(stair), Shape::Stair(to)) => {
                let (steps, moved) =
                    (f64::from(stair.risers?), to.start.midpoint(to.end) - stair.start.midpoint(stair.end));
                change.translate(&layout, moved.extend((new.low - old.low).z));
                change.lengthen(x + 2, (to.width - stair.width).0);
                for (index, longer) in [
                    (3, (new.size() - old.size()).z / steps),
                    (
                        4,
                        (to.start.distance(to.end) - stair.start.distance(stair.end))
                            / (steps - 1.0).max(1.0),
                    ),
                ] {
                    if (longer * steps).abs() > 5e-5 {
                        change.arguments.insert(x + index, Argument::Shift(number(&decimal(longer / FOOT))?));
                    }
                }
                for (index, face) in (texture..x - 1)
                    .zip([hoistway_sim::building::Face::Reveal, hoistway_sim::building::Face::Top])
                {
                    change.write(&values, index, self.names.texture(to.faces.get(face)?.look()));
                }
            }
            (Form::Model, _, Shape::Prop(model), Shape::Prop(to)) => {
                change.translate(&layout, new.low - old.low);
                let turns =
                    [to.tilt.x - model.tilt.x, (model.rotation - to.rotation).0, model.tilt.y - to.tilt.y];
                for (index, by) in [3, 4, 5]
                    .into_iter()
                    .zip(turns)
                    .chain([(7, to.scale - model.scale)])
                    .filter(|(_, by)| by.abs() > 1e-5)
                {
                    change.arguments.insert(x + index, Argument::Shift(number(&decimal(by))?));
                }
            }
            (Form::Fixture, _, Shape::Fixture(fixture), Shape::Fixture(to)) => {
                let larger = to.size - fixture.size;
                change.translate(&layout, new.low - old.low - DVec3::Z * larger.y / 2.0);
                (0..2).for_each(|axis| change.lengthen(x + 2 + axis, larger[axis]));
            }
            _ => change.translate(&layout, self.translation()?),
        }
        self.repaint(run, &layout, &values, &mut change)?;
        Some(change)
    }

    /// `None` if the faces that are drawn are not the same ones.
    fn repaint(&self, run: &Run, layout: &Layout, values: &[String], change: &mut Change) -> Option<()> {
        let textures = |inventory: &Inventory, thing: &Thing, names: &Names| -> Vec<_> {
            let faces = inventory.solid_items(thing).filter_map(|item| match item.kind {
                ItemKind::Face { finish, slot } => Some((slot, names.texture(finish.look()))),
                _ => None,
            });
            let mut faces: Vec<_> = faces.collect();
            faces.sort_by_key(|(slot, _)| *slot);
            faces
        };
        let (mut old, mut new) = (
            textures(&self.draft.inventory, self.old, &self.draft.names),
            textures(self.wanted, self.new, self.names),
        );
        if old.len() != new.len() || old.iter().zip(&new).any(|(old, new)| old.0 != new.0) {
            return None;
        }
        let has_slots = matches!(layout.form, Form::Wall | Form::Slab);
        for faces in [&mut old, &mut new].into_iter().filter(|_| has_slots) {
            faces.retain(|(slot, _)| slot.is_none_or(|slot| run.pen.slots[slot]));
        }
        let Some((_, first)) = new.first().filter(|_| old != new) else { return Some(()) };
        if new.iter().all(|(_, name)| name == first) && !run.is_overridden {
            change.write(values, layout.texture?, first.clone());
        } else if has_slots || new.iter().all(|(_, name)| name == first) {
            let name =
                |slot| new.iter().find(|(it, _)| *it == Some(slot)).map_or(first.as_str(), |(_, name)| name);
            change.textures = Some((0..6).map(name).collect::<Vec<_>>().join(", "));
        } else {
            return None;
        }
        Some(())
    }

    fn picture(&self, button: &Fixture, layout: &ButtonLayout, values: &[String], change: &mut Change) {
        let names = match (&button.role, &button.looks[..]) {
            (Role::Floor(floor), []) => fragments::button_names(&self.building.floors.label(*floor)).into(),
            (_, looks) => looks.iter().map(|finish| self.names.texture(finish.look())).collect::<Vec<_>>(),
        };
        layout.textures.iter().zip(names).for_each(|(&index, name)| change.write(values, index, name));
    }

    /// The panel that the old button is on.
    fn panel(&self, run: &Run, layout: &ButtonLayout, values: &[String]) -> Option<Panel> {
        let pair = |values: &[String], at: usize| {
            Some(DVec2::new(number(values.get(at)?)?, number(values.get(at + 1)?)?))
        };
        if let Some((elevator, deck)) = self.new.deck {
            let panels = self
                .draft
                .trace
                .panels
                .get(&DeckIndex { elevator: usize::try_from(elevator - 1).ok()?, deck })?;
            return panels.get((number(&values[0])? as usize).checked_sub(1)?).copied();
        }
        // A call station's is found from the button, which is in a known cell of it.
        let Shape::Fixture(old) = &self.old.element.shape else { return None };
        let created = self.draft.trace[*self.draft.runs(run.section, "CreatePanel").first()?].values();
        let (cells, button, gap) =
            (pair(&created, 1)?.yx().trunc(), pair(&created, 4)? * FOOT, pair(&created, 6)?);
        let panel =
            Panel { centre: DVec3::ZERO, facing: Side::facing(old.facing.direction()), cells, button, gap };
        let in_panel = panel.cell(pair(values, layout.row)?.yx().trunc(), pair(values, layout.width + 2)?);
        Some(Panel { centre: self.bounds().0.low - in_panel, ..panel })
    }

    fn button(&self, run: &Run, layout: &ButtonLayout, values: &[String]) -> Option<Change> {
        let Shape::Fixture(button) = &self.new.element.shape else { return None };
        let panel = self.panel(run, layout, values)?;
        let offset = self.wanted.bounds(self.new).low - panel.centre;
        let offset = DVec2::new(panel.facing.along().dot(offset.truncate()), -offset.z);
        let cell = ((offset + panel.size() / 2.0) / panel.button + 0.5) / (panel.gap + 1.0);
        let whole = cell.round().clamp(DVec2::ONE, panel.cells.max(DVec2::ONE));
        let (nudge, size) =
            ((cell - whole) * (panel.gap + 1.0) * DVec2::new(1.0, -1.0), button.size / panel.button);
        let (mut change, short) = (Change::default(), |value: f64| decimal((value * 1e3).round() / 1e3));
        for (index, value) in [
            (layout.row, whole.y),
            (layout.row + 1, whole.x),
            (layout.width, size.x),
            (layout.width + 1, size.y),
        ] {
            // A size of 0 means 1.
            let is_unsized =
                index >= layout.width && values.get(index).and_then(|it| number(it)) == Some(0.0);
            if !(is_unsized && short(value) == "1") {
                change.write(values, index, short(value));
            }
        }
        if values.len() > layout.width + 2
            || !nudge.to_array().into_iter().all(|it| is_close(it * panel.button.x, 0.0))
        {
            (0..2).for_each(|axis| change.write(values, layout.width + 2 + axis, short(nudge[axis])));
        }
        self.picture(button, layout, values, &mut change);
        if let (Some(index), Role::Floor(floor)) = (layout.action, &button.role) {
            change.write(values, index, floor.to_string());
        }
        (cell.is_finite() && size.is_finite()).then_some(change)
    }
}
