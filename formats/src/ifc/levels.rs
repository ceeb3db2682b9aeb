//! Decides which of a model's storeys are floors, and stacks them.

use hoistway_sim::building::{Floor, FloorNumber, GlobalId, Stack, Use};
use hoistway_sim::units::Metres;

use super::plan::{self, round};
use super::products::{Contents, Kind, Product, Storey};
use super::report::Reporter;
use crate::Diagnostic;

/// Levels nearer than this cannot both be floors that people stand on.
const LOWEST_STOREY: f64 = 2.0;
/// The thickest build-up of screed and finish over a structural level.
const THICKEST_FINISH: f64 = 0.3;
const USUAL_STOREY: f64 = 3.0;
const USUAL_INTERFLOOR: f64 = 0.3;

/// One of a model's storeys, or a level found from its slabs if it has none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProposedLevel {
    /// What the model calls it.
    pub name: String,
    /// The height that people walk at, which may be a finish above the storey's own.
    pub elevation: Metres,
    /// Whether it becomes a floor. What stands on it is imported either way.
    pub is_floor: bool,
    pub(super) id: Option<GlobalId>,
}

pub(super) fn propose(contents: &Contents) -> Vec<ProposedLevel> {
    let level = |name: &str, height: f64, id| ProposedLevel {
        name: name.into(),
        elevation: Metres(round(height)),
        is_floor: false,
        id,
    };
    let of_storey = |it: &Storey| {
        let height = if is_from_hoistway(it) { it.height } else { walking_height(contents, it.height) };
        level(&it.name, height, Some(it.id.clone()))
    };
    let mut levels: Vec<_> = contents.storeys.iter().map(of_storey).collect();
    if levels.is_empty() {
        levels.extend(found_heights(contents).into_iter().map(|height| level("", height, None)));
    }
    levels.sort_by(|one, other| one.elevation.0.total_cmp(&other.elevation.0));
    let mut by_use: Vec<_> =
        levels.iter().map(|it| signs_of_use(contents, it.elevation.0)).enumerate().collect();
    by_use.sort_by_key(|&(index, signs)| (std::cmp::Reverse(signs), index));
    for (index, _) in by_use {
        let is_clear =
            |other: &ProposedLevel| (other.elevation - levels[index].elevation).abs().0 >= LOWEST_STOREY;
        levels[index].is_floor = storey_of(contents, &levels[index]).is_some_and(is_from_hoistway)
            || levels.iter().filter(|other| other.is_floor).all(is_clear);
    }
    levels.retain(|level| level.is_floor || level.id.is_some());
    levels
}

/// Whether Hoistway exported it.
pub(super) fn is_from_hoistway(storey: &Storey) -> bool {
    storey.properties.number("Population").is_some()
}

fn storey_of<'a>(contents: &'a Contents, level: &ProposedLevel) -> Option<&'a Storey> {
    contents.storeys.iter().find(|storey| Some(&storey.id) == level.id.as_ref())
}

/// Where doors or rooms begin, or else slabs under walls, or else the lowest thing.
fn found_heights(contents: &Contents) -> Vec<f64> {
    let stands = |it: &&Product| matches!(it.kind, Kind::Door | Kind::Space);
    let carries_walls =
        |top: &f64| contents.of_kind(Kind::Wall).any(|wall| (wall.bounds.low.z - top).abs() < 0.1);
    let large = contents.of_kind(Kind::Slab).filter(|slab| plan::area(slab.footprint()) > 20.0);
    let mut heights: Vec<_> = large.map(|slab| slab.bounds.high.z).filter(carries_walls).collect();
    if heights.is_empty() {
        heights.extend(contents.products.iter().filter(stands).map(|it| it.bounds.low.z));
    }
    if heights.is_empty() {
        heights.extend(contents.products.iter().map(|it| it.bounds.low.z).reduce(f64::min));
    }
    heights.sort_by(f64::total_cmp);
    heights.dedup_by(|one, other| (*one - *other).abs() < 0.05);
    heights
}

/// The rooms and doors, then the square metres of slab, then the walls that are at a height.
fn signs_of_use(contents: &Contents, height: f64) -> [usize; 3] {
    let standing = |kind| {
        contents.of_kind(kind).filter(|it| (it.bounds.low.z - height).abs() <= THICKEST_FINISH).count()
    };
    let slabs: f64 = slabs_at(contents, height).map(|slab| plan::area(slab.footprint())).sum();
    [standing(Kind::Space) + standing(Kind::Door), slabs as usize, standing(Kind::Wall)]
}

/// The slabs and floor finishes that people could stand on at about this height.
pub(super) fn slabs_at(contents: &Contents, height: f64) -> impl Iterator<Item = &Product> + Clone {
    let is_level = move |it: &&Product| (it.bounds.high.z - height).abs() <= THICKEST_FINISH + 0.01;
    contents
        .products
        .iter()
        .filter(|it| matches!(it.kind, Kind::Slab | Kind::Covering | Kind::Roof))
        .filter(is_level)
}

/// The top of the finish, if one covers most of the storey.
fn walking_height(contents: &Contents, height: f64) -> f64 {
    let slabs: Vec<_> =
        slabs_at(contents, height).map(|it| (it.bounds.high.z, plan::area(it.footprint()))).collect();
    let area_at = |top: f64| slabs.iter().filter(|it| (it.0 - top).abs() < 0.005).map(|it| it.1).sum::<f64>();
    let has_rooms =
        |top: f64| contents.of_kind(Kind::Space).any(|room| (room.bounds.low.z - top).abs() < 0.02);
    let structure = area_at(height);
    let finishes = slabs.iter().map(|it| it.0).filter(|&top| top > height + 0.03);
    // Where there are rooms they show it, and steps or a stage do not mislead.
    let has_spaces = contents.of_kind(Kind::Space).next().is_some();
    let is_stood_on =
        |top: f64| if has_spaces { has_rooms(top) } else { structure > 0.0 && top < height + 0.151 };
    let covering = finishes.filter(|&top| area_at(top) > 0.6 * structure && is_stood_on(top));
    covering.fold(height, f64::max)
}

pub(super) fn floors(
    contents: &Contents,
    levels: &[ProposedLevel],
    reporter: &mut Reporter,
) -> Result<Stack, Diagnostic> {
    for level in levels.iter().filter(|level| !level.is_floor) {
        reporter.propose(format!("the level \"{}\" at {} m is not a floor", level.name, level.elevation.0));
    }
    let mut chosen: Vec<_> = levels.iter().filter(|level| level.is_floor).collect();
    chosen.sort_by(|one, other| one.elevation.0.total_cmp(&other.elevation.0));
    if let Some(pair) = chosen.windows(2).find(|pair| (pair[1].elevation - pair[0].elevation).0 < 0.1) {
        let message = format!("the levels \"{}\" and \"{}\" are at one height", pair[0].name, pair[1].name);
        return Err(Diagnostic::error(message).with_hint("make only one of them a floor"));
    }
    let from_ground = |level: &ProposedLevel| match storey_of(contents, level) {
        Some(storey) if is_from_hoistway(storey) && !storey.properties.is_true("AboveGround") => f64::MAX,
        _ => level.elevation.0.abs(),
    };
    let ground = (0..chosen.len()).min_by(|&a, &b| from_ground(chosen[a]).total_cmp(&from_ground(chosen[b])));
    let ground = ground.ok_or_else(|| Diagnostic::error("at least one level must be a floor"))?;

    let floor = |(index, level): (usize, &&ProposedLevel)| {
        let (number, elevation) = (index as i32 - ground as i32, level.elevation.0);
        let next = chosen.get(index + 1).map_or_else(|| top_of(contents, elevation), |next| next.elevation.0);
        let interfloor = round(structure_under(contents, next).min((next - elevation) / 3.0));
        let label = match number {
            0 => "G".to_owned(),
            1.. => number.to_string(),
            _ => format!("B{}", -number),
        };
        let mut floor = Floor::new(label, Metres(round(next - elevation - interfloor)), Metres(interfloor));
        (floor.name, floor.source_id) = (level.name.clone(), level.id.clone());
        floor.elevation = Some(level.elevation).filter(|_| number == 0 && elevation != 0.0);
        floor.entrance_share = f64::from(number == 0);
        if let Some(storey) = storey_of(contents, level).filter(|storey| is_from_hoistway(storey)) {
            (floor.label, floor.name) = (storey.name.clone(), storey.long_name.clone());
            floor.usage = storey.properties.choice("Use", Use::ALL).unwrap_or(Use::Office);
            floor.entrance_share = f64::from(storey.properties.is_true("EntranceLevel"));
        }
        floor
    };
    Ok(Stack::new(FloorNumber(-(ground as i32)), chosen.iter().enumerate().map(floor)))
}

/// Where a floor above the highest would be.
fn top_of(contents: &Contents, elevation: f64) -> f64 {
    let tops = contents.of_kind(Kind::Wall).map(|wall| wall.bounds.high.z);
    let mut tops: Vec<_> = tops.filter(|top| *top > elevation + LOWEST_STOREY).collect();
    tops.sort_by(f64::total_cmp);
    tops.get(tops.len() / 2).map_or(elevation + USUAL_STOREY, |top| top + USUAL_INTERFLOOR)
}

/// The depth of the largest slab at a height, with the finish on it.
fn structure_under(contents: &Contents, height: f64) -> f64 {
    let volume = |slab: &&Product| plan::area(slab.footprint()) * slab.bounds.size().z;
    let largest = slabs_at(contents, height).max_by(|one, other| volume(one).total_cmp(&volume(other)));
    largest.map_or(USUAL_INTERFLOOR, |slab| (height - slab.bounds.low.z).clamp(0.0, 0.8))
}
