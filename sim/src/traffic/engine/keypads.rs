//! Keypads on which a floor's label is typed.

use super::state::Step;
use super::timers::Timer;
use crate::building::Owner;
use crate::building::behaviour::{Operation, SimpleOperation};
use crate::traffic::controls::KeypadPlace;
use crate::units::Seconds;

/// From the last key to sending what was typed.
const TYPING_PAUSE: Seconds = Seconds(2.5);
/// Earlier keys scroll out of the display.
const MOST_KEYS: usize = 6;

impl Step<'_> {
    /// Returns whether it did anything, or `None` if the operation is no key of a keypad.
    pub fn type_on_keypad(&mut self, place: KeypadPlace, operation: &Operation) -> Option<bool> {
        let mut text =
            self.state.controls.typed.get(&place).map(|(text, _)| text.clone()).unwrap_or_default();
        match *operation {
            Operation::Type(key) => {
                text.push(key);
                text = text.chars().skip(text.chars().count().saturating_sub(MOST_KEYS)).collect();
            }
            Operation::Simple(SimpleOperation::Backspace) => _ = text.pop(),
            Operation::Simple(SimpleOperation::Clear) => text.clear(),
            Operation::Simple(SimpleOperation::Enter) => return Some(self.send_typed(place)),
            _ => return None,
        }
        if text.is_empty() {
            self.controls().typed.remove(&place);
        } else {
            let due = self.state.now + TYPING_PAUSE;
            self.controls().typed.insert(place, (text, due));
            self.state.schedule(due, Timer::TypingPauses);
        }
        Some(true)
    }

    pub fn send_what_is_due(&mut self) {
        let due = self.state.controls.typed.iter().filter(|(_, (_, due))| *due <= self.state.now);
        due.map(|(place, _)| *place)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|place| _ = self.send_typed(place));
    }

    fn send_typed(&mut self, place: KeypadPlace) -> bool {
        let (Some((text, _)), (Owner::Car(car, deck) | Owner::Landing(car, deck), from)) =
            (self.controls().typed.remove(&place), place)
        else {
            return false;
        };
        self.with_car(car, |step, index| {
            let (floors, spec) = (&step.setup.building.floors, &step.setup.cars[index]);
            let number = text.parse::<i32>().ok();
            let is_numbered = |floor| {
                let own = floors.get(floor).and_then(|floor| floor.behaviour.keypad_number);
                number.is_some() && number == own.or_else(|| floors.label(floor).parse().ok())
            };
            let all = || floors.iter().map(|(floor, _)| floor);
            let named = all().find(|&floor| floors.label(floor).eq_ignore_ascii_case(&text));
            let recall =
                || ["0", "*"].contains(&text.as_str()).then(|| spec.stops[step.recall_stop(index)].position);
            match (named.or_else(|| all().find(|&floor| is_numbered(floor))).or_else(recall), from) {
                (Some(to), Some(from)) => step.key_in(index, from, to),
                (Some(to), None) => step.press_floor(index, deck, to),
                (None, _) => false,
            }
        })
    }
}
