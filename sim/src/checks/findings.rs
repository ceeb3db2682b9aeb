//! Collects what the checks find, and groups the repeats.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::problem::{Fix, Problem, Severity};
use crate::building::{
    Building, Car, CarId, Element, ElementId, FloorNumber, FloorSet, Object, Shape, Wall, Well, WellId,
};
use crate::edit::gone;

pub(super) struct Findings<'a> {
    building: &'a Building,
    /// One for each occurrence. Until they are grouped, a key is only the kind of problem.
    found: Vec<Problem>,
}

impl<'a> Findings<'a> {
    pub fn new(building: &'a Building) -> Self {
        Self { building, found: Vec::new() }
    }

    /// Records something that cannot work at all, wherever it came from. The message follows the
    /// culprit's name.
    pub fn invalid(&mut self, kind: &str, culprit: Object, predicate: &str) -> &mut Problem {
        self.add(kind, Severity::Error, vec![culprit], format!("{} {predicate}", self.name(culprit)))
    }

    /// Records a flaw of design. The message follows the culprit's name.
    pub fn flaw(&mut self, kind: &str, severity: Severity, culprit: Object, predicate: &str) -> &mut Problem {
        let severity = match (self.is_imported(culprit), severity) {
            (false, severity) => severity,
            (true, Severity::Error) => Severity::Warning,
            (true, _) => Severity::Note,
        };
        self.add(kind, severity, vec![culprit], format!("{} {predicate}", self.name(culprit)))
    }

    pub fn add(
        &mut self,
        kind: &str,
        severity: Severity,
        objects: Vec<Object>,
        message: String,
    ) -> &mut Problem {
        let floor = objects.first().and_then(|object| self.lowest_floor(*object));
        self.found.push_mut(Problem { objects, floor, ..Problem::new(kind, severity, message) })
    }

    pub fn name(&self, object: Object) -> String {
        let name = self.building.name_of(object);
        // A script often calls a car just "3".
        match object {
            Object::Car(_) if name.starts_with(|letter: char| letter.is_ascii_digit()) => {
                format!("Car {name}")
            }
            _ => name,
        }
    }

    /// Floors by their labels, as in `floors 2 to 9, 12`.
    pub fn floors(&self, floors: &FloorSet) -> String {
        const MOST_RUNS: usize = 6;
        let listed: FloorSet =
            floors.runs().iter().take(MOST_RUNS).map(|&(bottom, top)| FloorSet::range(bottom, top)).collect();
        let noun = if floors.len() == 1 { "floor" } else { "floors" };
        let more = if listed == *floors { "" } else { " and others" };
        format!("{noun} {}{more}", self.building.floors.labels(&listed))
    }

    pub fn into_problems(mut self) -> Vec<Problem> {
        self.found.sort_by(|one, other| {
            (Reverse(one.severity), &one.key).cmp(&(Reverse(other.severity), &other.key))
        });
        self.found.dedup_by(|repeat, first| {
            let repeats = (repeat.severity, &repeat.key) == (first.severity, &first.key);
            if repeats {
                first.count += 1;
                first.objects.append(&mut repeat.objects);
                match (&mut first.fix, repeat.fix.take()) {
                    (Some(fix), Some(more)) => fix.extend(more),
                    (fix, more) => *fix = fix.take().or(more),
                }
            }
            repeats
        });
        for problem in &mut self.found {
            let mut seen = BTreeSet::new();
            problem.objects.retain(|object| seen.insert(*object));
            problem.key = format!("{} {:08x}", problem.key, fingerprint(&seen));
            problem.dismissed = self.building.settings.dismissed.contains(&problem.key);
        }
        self.found
    }

    pub fn is_imported(&self, object: Object) -> bool {
        let building = self.building;
        match object {
            Object::Element(id) | Object::Opening(id, _) => {
                building.elements.get(id).is_some_and(|it| it.is_imported())
            }
            Object::Well(id) => building.wells.get(id).is_some_and(|it| it.source.is_some()),
            Object::Car(id) => building.cars.get(id).is_some_and(|it| it.source.is_some()),
            Object::Floor(_) | Object::Group(_) => building.is_imported(),
        }
    }

    fn lowest_floor(&self, object: Object) -> Option<FloorNumber> {
        match object {
            Object::Floor(floor) => Some(floor),
            Object::Element(id) | Object::Opening(id, _) => {
                self.building.elements.get(id)?.on.floors().first()
            }
            Object::Well(id) => Some(self.building.wells.get(id)?.bottom),
            Object::Car(id) => self.lowest_floor(Object::Well(self.building.cars.get(id)?.shaft)),
            Object::Group(_) => None,
        }
    }
}

/// A hash that is saved in files with dismissed problems, so it cannot be one of the standard hashers,
/// which may change.
fn fingerprint(objects: &BTreeSet<Object>) -> u32 {
    let numbers = objects.iter().flat_map(|object| match *object {
        Object::Floor(floor) => [1, floor.0.cast_unsigned(), 0],
        Object::Element(id) => [2, id.0, 0],
        Object::Opening(id, index) => [3, id.0, index as u32],
        Object::Well(id) => [4, id.0, 0],
        Object::Car(id) => [5, id.0, 0],
        Object::Group(id) => [6, id.0, 0],
    });
    numbers.fold(0x811c_9dc5, |hash, number| (hash ^ number).wrapping_mul(0x0100_0193))
}

/// A fix that changes one car.
pub(super) fn fix_car(
    label: &'static str,
    id: CarId,
    change: impl Fn(&mut Car) + Send + Sync + 'static,
) -> Option<Fix> {
    Some(Fix::new(label, move |building| building.cars.get_mut(id).map(&change).ok_or_else(gone)))
}

/// A fix that changes one element.
pub(super) fn fix_element(
    label: &'static str,
    id: ElementId,
    change: impl Fn(&mut Element) + Send + Sync + 'static,
) -> Option<Fix> {
    Some(Fix::new(label, move |building| building.elements.get_mut(id).map(&change).ok_or_else(gone)))
}

/// A fix that changes one wall.
pub(super) fn fix_wall(
    label: &'static str,
    id: ElementId,
    change: impl Fn(&mut Wall) + Send + Sync + 'static,
) -> Option<Fix> {
    fix_element(label, id, move |element| {
        if let Shape::Wall(wall) = &mut element.shape {
            change(wall);
        }
    })
}

/// A fix that changes one well.
pub(super) fn fix_well(
    label: &'static str,
    id: WellId,
    change: impl Fn(&mut Well) + Send + Sync + 'static,
) -> Option<Fix> {
    Some(Fix::new(label, move |building| building.wells.get_mut(id).map(&change).ok_or_else(gone)))
}
