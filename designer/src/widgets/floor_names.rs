//! Sets of floors as the user reads and types them: by label, as in `G, 21 to 40`.

use std::collections::HashMap;

use hoistway_sim::building::{FloorNumber, FloorSet, Stack};

pub struct FloorNames<'a> {
    floors: &'a Stack,
    /// Floors by lower-case label. `None` if the labels are ambiguous, and then numbers are used.
    labels: Option<HashMap<String, FloorNumber>>,
}

impl<'a> FloorNames<'a> {
    pub fn new(floors: &'a Stack) -> Self {
        let labels: HashMap<_, _> =
            floors.all().iter().map(|floor| (floors.label(floor).to_lowercase(), floor)).collect();
        let is_plain =
            |label: &String| !label.contains(',') && !label.contains(" to ") && label.trim() == label;
        Self {
            floors,
            labels: Some(labels).filter(|labels| labels.len() == floors.len() && labels.keys().all(is_plain)),
        }
    }

    pub fn write(&self, set: &FloorSet) -> String {
        if self.labels.is_some() { self.floors.labels(set) } else { set.to_string() }
    }

    pub fn advice(&self) -> String {
        let by = if self.labels.is_some() { "label" } else { "number, the ground floor being 0" };
        format!("Floors and ranges by {by}, with commas between: {}", self.write(&self.floors.all()))
    }

    pub fn read(&self, text: &str) -> Result<FloorSet, String> {
        let text = text.to_lowercase();
        let mut parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
        parts.try_fold(FloorSet::default(), |set, part| {
            Ok(set.union(
                &self
                    .run(part)
                    .ok_or_else(|| format!("There is no floor or range of floors called {part}"))?,
            ))
        })
    }

    fn run(&self, text: &str) -> Option<FloorSet> {
        let between = |(at, joint): (usize, &str)| {
            let (from, to) = (self.floor(&text[..at])?, self.floor(&text[at + joint.len()..])?);
            Some(FloorSet::range(from.min(to), from.max(to)))
        };
        let range =
            || ["to", "-", "–"].into_iter().flat_map(|joint| text.match_indices(joint)).find_map(between);
        self.floor(text)
            .map(FloorSet::single)
            .or_else(range)
            .or_else(|| (text == "all").then(|| self.floors.all()))
    }

    fn floor(&self, name: &str) -> Option<FloorNumber> {
        let labelled = self.labels.as_ref().and_then(|labels| labels.get(name.trim()).copied());
        // Where 13 is skipped, the number 13 would quietly mean the floor labelled 14.
        let number = name.trim().parse().ok().filter(|&number| self.labels.is_none() || number <= 0);
        labelled.or(number.map(FloorNumber)).filter(|&floor| self.floors.contains(floor))
    }
}
