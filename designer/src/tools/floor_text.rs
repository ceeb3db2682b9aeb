//! Sets of floors as users read and type them: by label.

use hoistway_sim::building::{FloorNumber, FloorSet, Stack};

/// `G, 21 to 39`.
pub fn describe_floors(stack: &Stack, floors: &FloorSet) -> String {
    let run = |&(bottom, top): &(FloorNumber, FloorNumber)| match bottom == top {
        true => stack.label(bottom),
        false => format!("{} to {}", stack.label(bottom), stack.label(top)),
    };
    floors.runs().iter().map(run).collect::<Vec<_>>().join(", ")
}

/// Reads what [`describe_floors`] writes, with `-` as good as `to`, and numbers where no label matches.
pub(super) fn read_floors(stack: &Stack, text: &str) -> Result<FloorSet, String> {
    let floor = |word: &str| {
        let labelled = stack.iter().find(|(_, floor)| floor.label.eq_ignore_ascii_case(word.trim()));
        let numbered = || word.trim().parse().ok().map(FloorNumber).filter(|&floor| stack.contains(floor));
        labelled.map(|(number, _)| number).or_else(numbered)
    };
    let mut floors = FloorSet::default();
    for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
        let cuts = ["to", "-", "–"].into_iter().flat_map(|link| part.match_indices(link));
        let mut ranges =
            cuts.filter_map(|(at, link)| floor(&part[..at]).zip(floor(&part[at + link.len()..])));
        let ends = floor(part).map(|floor| (floor, floor)).or_else(|| ranges.next());
        let (from, to) = ends
            .ok_or_else(|| format!("“{part}” is not a floor of this building, or a range such as 2 to 9"))?;
        floors = floors.union(&FloorSet::range(from.min(to), from.max(to)));
    }
    Ok(floors)
}
