//! Rows that show a property of several objects at once, and record a change to all of them.

use std::ops::RangeInclusive;

use egui::{Checkbox, Label, Ui};
use glam::DVec2;
use hoistway_sim::building::{Building, Finish, FloorNumber, FloorSet, Level};
use hoistway_sim::units::{Metres, tidy};

use crate::measure::Units;
use crate::widgets::{self, Entered, FloorNames, MIXED, NumberField};

/// Narrower fields would clip a length such as `-12.345 m`, so they go one below another.
const NARROWEST_FIELD: f32 = 70.0;

/// Reads and writes one property of a `T`.
pub(super) type Field<T, V> = (fn(&T) -> V, fn(&mut T, V));

/// The [`Field`] at a path, as in `field!(timings.open.0)`.
macro_rules! field {
    ($($path:tt)+) => {
        (|it| Clone::clone(&it.$($path)+), |it, value| it.$($path)+ = value)
    };
}
pub(super) use field;

pub(super) struct Change<T> {
    /// The name of its undo step.
    pub(super) name: String,
    /// Whether quick repeats merge.
    pub(super) is_nudge: bool,
    pub(super) apply: Box<dyn Fn(&mut T)>,
}

pub(super) struct Form<'a, T> {
    pub(super) ui: &'a mut Ui,
    pub(super) building: &'a Building,
    pub(super) units: Units,
    pub(super) items: Vec<&'a T>,
    pub(super) changes: Vec<Change<T>>,
}

/// How a number is shown, and what it may be.
#[derive(Clone)]
pub(super) enum Quantity {
    Length(RangeInclusive<f64>),
    /// With its unit and its step.
    Number(&'static str, f64, RangeInclusive<f64>),
    Count(RangeInclusive<f64>),
}

pub(super) const POSITION: Quantity = Quantity::Length(-100_000.0..=100_000.0);
pub(super) const SIZE: Quantity = Quantity::Length(0.01..=1000.0);
pub(super) const THICKNESS: Quantity = Quantity::Length(0.0..=100.0);
pub(super) const ANGLE: Quantity = Quantity::Number("°", 15.0, -360.0..=360.0);
pub(super) const DELAY: Quantity = Quantity::Number("s", 0.1, 0.0..=600.0);
pub(super) const PEOPLE: Quantity = Quantity::Count(0.0..=100_000.0);

impl<T: 'static> Form<'_, T> {
    /// The value that all share.
    pub(super) fn common<V: PartialEq>(&self, get: impl Fn(&T) -> V) -> Option<V> {
        let first = get(self.items.first()?);
        self.items[1..].iter().all(|item| get(item) == first).then_some(first)
    }

    pub(super) fn all(&self, test: impl Fn(&T) -> bool) -> bool {
        self.items.iter().all(|item| test(item))
    }

    pub(super) fn change(&mut self, caption: &str, apply: impl Fn(&mut T) + 'static) {
        let name = format!("Change {}", caption.to_lowercase());
        self.changes.push(Change { name, is_nudge: false, apply: Box::new(apply) });
    }

    pub(super) fn section(&mut self, title: &str) {
        widgets::section(self.ui, title);
    }

    /// The rows of a part, if every object has one.
    pub(super) fn part<P: 'static>(
        &mut self,
        get: impl Fn(&T) -> Option<&P>,
        get_mut: impl Fn(&mut T) -> Option<&mut P> + Copy + 'static,
        rows: impl FnOnce(&mut Form<P>),
    ) {
        let Some(items) = self.items.iter().map(|item| get(item)).collect() else { return };
        let mut form =
            Form { ui: self.ui, building: self.building, units: self.units, items, changes: Vec::new() };
        rows(&mut form);
        self.changes.extend(form.changes.into_iter().map(|Change { name, is_nudge, apply }| Change {
            name,
            is_nudge,
            apply: Box::new(move |whole| get_mut(whole).into_iter().for_each(&apply)),
        }));
    }

    /// Gives rows their own id scope, so that their captions may repeat those of other rows.
    pub(super) fn apart(&mut self, salt: impl egui::AsIdSalt, rows: impl FnOnce(&mut Form<T>)) {
        let (building, units, items) = (self.building, self.units, self.items.clone());
        self.ui.push_id(salt, |ui| {
            let mut form = Form { ui, building, units, items, changes: Vec::new() };
            rows(&mut form);
            self.changes.append(&mut form.changes);
        });
    }

    /// Rows that few need, folded away at first.
    pub(super) fn folded(&mut self, title: &str, rows: impl FnOnce(&mut Form<T>)) {
        if widgets::folding_section(self.ui, title, false) {
            rows(self);
        }
    }

    /// A read-only row.
    pub(super) fn fact(&mut self, caption: &str, get: impl Fn(&T) -> String) {
        let text = self.common(get).unwrap_or_else(|| MIXED.into());
        widgets::row(self.ui, caption, |ui| ui.add(Label::new(text).truncate()));
    }

    pub(super) fn text(&mut self, caption: &str, (get, set): Field<T, String>) {
        let text = self.common(get);
        if let Some(text) =
            widgets::row(self.ui, caption, |ui| widgets::text_field(ui, caption, text.as_deref()))
        {
            self.change(caption, move |item| set(item, text.clone()));
        }
    }

    pub(super) fn flag(&mut self, caption: &str, (get, set): Field<T, bool>) {
        if let Some(on) = self.tick(caption, get) {
            self.change(caption, move |item| set(item, on));
        }
    }

    /// A check box that records no change. It returns the new value for the caller to act on.
    pub(super) fn tick(&mut self, caption: &str, get: impl Fn(&T) -> bool) -> Option<bool> {
        let shared = self.common(get);
        let mut on = shared.unwrap_or(false);
        let tick = |ui: &mut Ui| ui.add(Checkbox::without_text(&mut on).indeterminate(shared.is_none()));
        widgets::named(widgets::row(self.ui, caption, tick), caption).changed().then_some(on)
    }

    pub(super) fn choice<V: Copy + PartialEq + 'static, S: AsRef<str>>(
        &mut self,
        caption: &str,
        options: &[V],
        label: impl Fn(V) -> S,
        (get, set): (impl Fn(&T) -> V, impl Fn(&mut T, V) + 'static),
    ) {
        let current = self.common(get);
        let list = |ui: &mut Ui| widgets::choose(ui, caption, current, options.iter().copied(), label);
        if let Some(value) = widgets::row(self.ui, caption, list) {
            self.change(caption, move |item| set(item, value));
        }
    }

    pub(super) fn pick<V: Copy + PartialEq + 'static>(
        &mut self,
        caption: &str,
        options: &[V],
        label: fn(V) -> &'static str,
        field: Field<T, V>,
    ) {
        self.choice(caption, options, label, field);
    }

    pub(super) fn number(&mut self, caption: &str, quantity: Quantity, field: Field<T, f64>) {
        self.numbers(caption, [(caption.to_owned(), field)], &quantity);
    }

    pub(super) fn count(&mut self, caption: &str, quantity: Quantity, (get, set): Field<T, u32>) {
        let field =
            (move |item: &T| f64::from(get(item)), move |item: &mut T, value: f64| set(item, value as u32));
        self.numbers(caption, [(caption.to_owned(), field)], &quantity);
    }

    /// Two lengths side by side, along X and along Y.
    pub(super) fn pair(&mut self, caption: &str, quantity: Quantity, (get, set): Field<T, DVec2>) {
        let axis = |axis: usize| {
            let set = move |item: &mut T, value| {
                let mut pair = get(item);
                pair[axis] = value;
                set(item, pair);
            };
            (format!("{caption} {}", ["X", "Y"][axis]), (move |item: &T| get(item)[axis], set))
        };
        self.numbers(caption, [axis(0), axis(1)], &quantity);
    }

    fn numbers<const N: usize>(
        &mut self,
        caption: &str,
        fields: [(String, (impl Fn(&T) -> f64 + 'static, impl Fn(&mut T, f64) + 'static)); N],
        quantity: &Quantity,
    ) {
        let (units, changes) = (self.units, &mut Vec::new());
        let shared = fields.each_ref().map(|(_, (get, _))| self.common(|item| tidy(get(item))));
        widgets::row(self.ui, caption, |ui| {
            let room = ui.available_width().min(240.0);
            let share = (room - ui.spacing().item_spacing.x * (N - 1) as f32) / N as f32;
            let (layout, width) = if N > 1 && share < NARROWEST_FIELD {
                (egui::Layout::top_down(egui::Align::Min), room)
            } else {
                (*ui.layout(), share)
            };
            ui.with_layout(layout, |ui| {
                for ((name, (get, set)), shared) in fields.into_iter().zip(shared) {
                    let mut value = shared.unwrap_or_default();
                    let field =
                        NumberField::new(&name, &mut value).mixed(shared.is_none()).width(width.floor());
                    let (field, range) = match quantity.clone() {
                        Quantity::Length(range) => (field.as_length(units), range),
                        Quantity::Number(unit, step, range) => (field.unit(unit).step(step), range),
                        Quantity::Count(range) => (field.whole(), range),
                    };
                    let Some(entered) = field.range(range.clone()).show(ui).1 else { continue };
                    let apply = move |item: &mut T| match entered {
                        Entered::Typed(value) => set(item, value),
                        Entered::Stepped(by) => {
                            set(item, tidy(get(item) + by).clamp(*range.start(), *range.end()))
                        }
                    };
                    let (name, is_nudge) = (
                        format!("Change {}", caption.to_lowercase()),
                        matches!(entered, Entered::Stepped(_)),
                    );
                    changes.push(Change { name, is_nudge, apply: Box::new(apply) });
                }
            });
        });
        self.changes.append(changes);
    }

    /// A height, and what it is measured from.
    pub(super) fn level(&mut self, caption: &str, (get, set): Field<T, Level>) {
        const DATUMS: [(Level, &str); 4] = [
            (Level::NEXT_FLOOR, "Next floor"),
            (Level::CEILING, "Ceiling"),
            (Level::FLOOR, "Floor"),
            (Level::CeilingBelow(Metres::ZERO), "Ceiling below"),
        ];
        let datum = move |item: &T| {
            let kind = std::mem::discriminant(&get(item));
            DATUMS.into_iter().find(|(level, _)| std::mem::discriminant(level) == kind).unwrap_or(DATUMS[2])
        };
        let set_datum =
            move |item: &mut T, (level, _): (Level, &str)| set(item, level.raised(get(item).offset()));
        self.choice(caption, &DATUMS, |(_, label)| label, (datum, set_datum));
        let offset = move |item: &T| get(item).offset().0;
        let set_offset = move |item: &mut T, value| set(item, datum(item).0.raised(Metres(value)));
        let caption = format!("{caption} offset");
        self.numbers(&caption, [(caption.clone(), (offset, set_offset))], &POSITION);
    }

    pub(super) fn floor(&mut self, caption: &str, field: Field<T, FloorNumber>) {
        let floors = &self.building.floors;
        let options: Vec<_> = floors.all().iter().rev().collect();
        self.choice(caption, &options, |floor| floors.label(floor), field);
    }

    /// A choice among these floors. `otherwise` labels the choice of none.
    pub(super) fn optional_floor(
        &mut self,
        caption: &str,
        among: &FloorSet,
        otherwise: &str,
        field: Field<T, Option<FloorNumber>>,
    ) {
        let floors = &self.building.floors;
        let options: Vec<_> = std::iter::once(None).chain(among.iter().rev().map(Some)).collect();
        self.choice(
            caption,
            &options,
            |floor| floor.map_or(otherwise.into(), |floor| floors.label(floor)),
            field,
        );
    }

    pub(super) fn floors(&mut self, caption: &str, (get, set): Field<T, FloorSet>) {
        let names = FloorNames::new(&self.building.floors);
        let text = self.common(get).map(|floors| names.write(&floors));
        let field = |ui: &mut Ui| {
            widgets::parsed_field(ui, caption, text.as_deref(), 240.0, |typed| names.read(typed))
        };
        let (response, floors) = widgets::row(self.ui, caption, field);
        response.on_hover_text(names.advice());
        if let Some(floors) = floors {
            self.change(caption, move |item| set(item, floors.clone()));
        }
    }

    pub(super) fn finish(&mut self, caption: &str, (get, set): Field<T, Finish>) {
        self.optional_finish(
            caption,
            None,
            move |item| Some(get(item)),
            move |item, finish| {
                finish.into_iter().for_each(|finish| set(item, finish));
            },
        );
    }

    /// A choice of finish. If `otherwise` is given, it labels the choice of none.
    pub(super) fn optional_finish(
        &mut self,
        caption: &str,
        otherwise: Option<&str>,
        get: impl Fn(&T) -> Option<Finish>,
        set: impl Fn(&mut T, Option<Finish>) + 'static,
    ) {
        let (building, current) = (self.building, self.common(|item| get(item).map(Finish::look)));
        let list = |ui: &mut Ui| widgets::choose_finish(ui, caption, building, current, otherwise);
        if let Some(look) = widgets::row(self.ui, caption, list) {
            self.change(caption, move |item| set(item, look.map(Finish::from)));
        }
    }
}
