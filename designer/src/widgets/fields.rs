//! Fields that change their value only when the user has finished typing, so each makes one undo step.

use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange};
use egui::{Key, Modifiers, Response, TextEdit, Ui, Widget, vec2};
use hoistway_sim::units::{Metres, tidy};

use super::controls::{MIXED, named};
use crate::measure::{Quantity, Units, Unreadable, number, read_quantity};
use crate::theme::Theme;

const FOCUS_NEXT: &str = "focus the next field";

/// Gives the keyboard to the next field that is drawn in this frame.
pub fn focus_next_field(ui: &Ui) {
    let pass = ui.cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(egui::Id::unique(FOCUS_NEXT), pass));
}

/// A field that shows `text`, or "Mixed" for `None`. When the user presses Enter or leaves it, returns their
/// text as parsed by `read`. While `read` fails, the field is red and shows the error.
pub fn parsed_field<T>(
    ui: &mut Ui,
    name: &str,
    text: Option<&str>,
    width: f32,
    read: impl Fn(&str) -> Result<T, String>,
) -> (Response, Option<T>) {
    let id = ui.make_persistent_id(name);
    let shown = text.unwrap_or_default();
    let pass = ui.cumulative_pass_nr();
    if ui.data_mut(|data| data.remove_temp::<u64>(egui::Id::unique(FOCUS_NEXT))) == Some(pass) {
        ui.memory_mut(|memory| memory.request_focus(id));
        select_all(ui, id, shown);
    }
    let typed = ui.data(|data| data.get_temp::<String>(id));
    let mut draft = typed.clone().unwrap_or_else(|| shown.to_owned());
    let objection = typed.as_deref().and_then(|typed| read(typed).err());
    let field = TextEdit::singleline(&mut draft)
        .id(id)
        .hint_text(if text.is_none() { MIXED } else { "" })
        .text_color_opt(objection.as_ref().map(|_| Theme::of(ui).error))
        .char_limit(2000)
        .margin(vec2(6.0, 3.0))
        .align(egui::Align2::LEFT_CENTER)
        .min_size(vec2(0.0, ui.spacing().interact_size.y))
        .desired_width(width.min(ui.available_width()));
    let mut response = named(ui.add(field), name);
    if let Some(objection) = objection {
        response.show_tooltip_text(objection);
    }
    if response.gained_focus() && !response.changed() {
        select_all(ui, id, &draft);
    }
    let edited = typed.is_some() || response.changed();
    // Not `lost_focus`, which misses a click, text and Enter that all arrive in one slow frame.
    let is_typing = ui.memory(|memory| memory.has_focus(id));
    let was_shown = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), pass)) + 1 >= pass;
    let finished = !is_typing && was_shown && !ui.input(|input| input.key_pressed(Key::Escape));
    let value = if edited && finished { read(&draft).ok() } else { None };
    if edited && is_typing {
        ui.data_mut(|data| data.insert_temp(id, draft));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    response.flags.set(egui::response::Flags::CHANGED, value.is_some());
    (response, value)
}

/// Selects the whole text of a field, so that typing replaces it.
pub fn select_all(ctx: &egui::Context, field: egui::Id, text: &str) {
    let mut state = TextEdit::load_state(ctx, field).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ctx, field);
}

/// A line of text. Returns the new text once the user has finished typing.
pub fn text_field(ui: &mut Ui, name: &str, text: Option<&str>) -> Option<String> {
    parsed_field(ui, name, text, f32::INFINITY, |typed| Ok(typed.trim().to_owned())).1
}

#[derive(Clone, Copy)]
enum Notation<'a> {
    Whole,
    /// With the unit that follows the number.
    Decimal(&'a str),
    Length(Units),
}

/// A number that takes arithmetic and steps with the arrow keys. `changed()` means it was entered.
#[must_use]
pub struct NumberField<'a> {
    name: &'a str,
    value: &'a mut f64,
    notation: Notation<'a>,
    range: RangeInclusive<f64>,
    step: f64,
    width: f32,
    mixed: bool,
}

/// What the user did with a [`NumberField`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entered {
    Typed(f64),
    /// An arrow key, which shifts each of several values by this much.
    Stepped(f64),
}

impl<'a> NumberField<'a> {
    /// `name` is for screen readers, and must be unique in its `Ui`.
    pub fn new(name: &'a str, value: &'a mut f64) -> Self {
        let notation = Notation::Decimal("");
        Self { name, value, notation, range: -1e6..=1e6, step: 1.0, width: 84.0, mixed: false }
    }

    /// A length, which also takes units: `3,6`, `12 ft`, `11'6"`, `4 m - 300 mm`. Its range is in metres.
    pub fn length(name: &'a str, value: &'a mut Metres, units: Units) -> Self {
        Self::new(name, &mut value.0).as_length(units)
    }

    pub fn as_length(self, units: Units) -> Self {
        Self { notation: Notation::Length(units), step: units.fine_step().0, ..self }
    }

    pub fn unit(self, unit: &'a str) -> Self {
        Self { notation: Notation::Decimal(unit), ..self }
    }

    pub fn whole(self) -> Self {
        Self { notation: Notation::Whole, ..self }
    }

    pub fn range(self, range: RangeInclusive<f64>) -> Self {
        Self { range, ..self }
    }

    pub fn step(self, step: f64) -> Self {
        Self { step, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Shows no value, because it stands for several that differ.
    pub fn mixed(self, mixed: bool) -> Self {
        Self { mixed, ..self }
    }

    fn write(&self, value: f64) -> String {
        match self.notation {
            Notation::Whole => number(value, 0),
            Notation::Decimal(unit @ ("" | "°" | "%")) => format!("{}{unit}", number(value, 3)),
            Notation::Decimal(unit) => format!("{} {unit}", number(value, 3)),
            Notation::Length(units) => units.length(Metres(value)),
        }
    }

    fn read(&self, text: &str) -> Result<f64, String> {
        let (quantity, advice) = match self.notation {
            Notation::Whole => (Quantity::Count, "Type a whole number"),
            Notation::Decimal(unit) => (Quantity::Number(unit), "Type a number or a sum"),
            Notation::Length(units) => {
                (Quantity::Length(units.unit().0), "Type a length, such as 3.6, 12 ft or 11'6\"")
            }
        };
        let value = match read_quantity(text, quantity) {
            Ok(value) if quantity != Quantity::Count || value.fract() == 0.0 => value,
            Err(Unreadable::Ambiguous(reason)) => return Err(reason),
            _ => return Err(advice.into()),
        };
        match (*self.range.start(), *self.range.end()) {
            (least, _) if value < least => Err(format!("The least is {}", self.write(least))),
            (_, most) if value > most => Err(format!("The most is {}", self.write(most))),
            _ => Ok(value),
        }
    }

    pub fn show(self, ui: &mut Ui) -> (Response, Option<Entered>) {
        let id = ui.make_persistent_id(self.name);
        let mut entered = None;
        if ui.memory(|memory| memory.has_focus(id)) {
            let presses =
                |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f64;
            let shift = (presses(Key::ArrowUp) - presses(Key::ArrowDown)) * self.step;
            if shift != 0.0 {
                ui.data_mut(|data| data.remove::<String>(id));
                *self.value = tidy(*self.value + shift).clamp(*self.range.start(), *self.range.end());
                entered = Some(Entered::Stepped(shift));
            }
        }
        let text = (!self.mixed).then(|| self.write(*self.value));
        let (mut response, typed) =
            parsed_field(ui, self.name, text.as_deref(), self.width, |text| self.read(text));
        if let Some(value) = typed {
            *self.value = value;
            entered = Some(Entered::Typed(value));
        }
        if entered.is_some() {
            response.mark_changed();
        }
        (response, entered)
    }
}

impl Widget for NumberField<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui).0
    }
}

/// A count from a range. Returns whether it changed.
pub fn count_field(ui: &mut Ui, name: &str, count: &mut u32, range: RangeInclusive<u32>) -> bool {
    let mut value = f64::from(*count);
    let range = f64::from(*range.start())..=f64::from(*range.end());
    let changed = ui.add(NumberField::new(name, &mut value).whole().range(range)).changed();
    *count = value as u32;
    changed
}

/// A search box that fills the width, and filters as the user types.
pub fn search_field(ui: &mut Ui, name: &'static str, query: &mut String) -> Response {
    let icon = egui::RichText::new(lucide_icons::Icon::Search.unicode()).weak();
    let field = TextEdit::singleline(query).prefix(icon).hint_text(name).margin(vec2(6.0, 3.0));
    named(ui.add(field.desired_width(f32::INFINITY)), name)
}
