//! Chooses the kinds of scheme to try, and checks each in the building.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use glam::DVec2;
use rayon::prelude::*;

use super::fitting::{Fitter, refusal, worst_strain};
use super::options::{Preference, SizingOptions};
use super::scheme::{Replaces, Scheme, Zone};
use super::zoning::{Brief, Role, Service, Strategy};
use crate::analysis::{Verdict, VerdictOptions, verdict_with};
use crate::building::{Building, Control, Element, GroupId, Placement, Shape, Slab, rectangle};
use crate::edit::Refusal;
use crate::people::Site;
use crate::units::SquareMetres;

/// The most schemes that are simulated.
const MOST_DRAFTS: usize = 6;
/// Double decks are worth their escalators only in place of at least this many single cars.
const FEWEST_CARS_FOR_DOUBLE_DECKS: u32 = 12;
/// How often a scheme that fails in the building is given more cars.
const MOST_REPAIRS: u64 = 3;
/// Schemes of one kind whose areas are closer than this share are near-duplicates.
const ALIKE: f64 = 0.05;

/// A scheme that met the criteria in simulation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The elevators.
    pub scheme: Scheme,
    /// The floor area that they take, summed over all floors.
    pub area: SquareMetres,
    /// How they did. If they fit, this is the building's verdict once they are applied.
    pub verdict: Verdict,
    /// Whether the plan has room for them as it is. If not, they were simulated on open floors.
    pub fits: bool,
    /// The building with them applied.
    pub building: Building,
}

/// As [`size_with`], with no limits of the user's.
pub fn size(
    building: &Building,
    cancel: &AtomicBool,
    progress: impl Fn(f32) + Sync,
) -> Result<Vec<Suggestion>, Refusal> {
    size_with(building, &SizingOptions::default(), cancel, progress)
}

/// The schemes found to meet the building's criteria, smallest first.
///
/// `progress` is told the share done, and raising `cancel` ends the search early with an error.
pub fn size_with(
    building: &Building,
    options: &SizingOptions,
    cancel: &AtomicBool,
    progress: impl Fn(f32) + Sync,
) -> Result<Vec<Suggestion>, Refusal> {
    let brief = Brief::new(building, options)?;
    let drafts = drafts(&brief)?;
    let (fitter, done) = (Fitter::new(&brief, cancel)?, AtomicUsize::new(0));
    let step = || progress((done.fetch_add(1, Relaxed) + 1) as f32 / (2 * drafts.len()) as f32);
    // One at a time, so that each finds the groups that the last has fitted.
    let fitted = drafts.iter().map(|draft| fit(&brief, &fitter, draft).inspect(|_| step()));
    let mut schemes: Vec<_> = fitted.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    keep_distinct(&mut schemes, building, |scheme| scheme);
    let confirmed =
        schemes.into_par_iter().map(|scheme| confirm(building, scheme, options, cancel).inspect(|_| step()));
    let mut found: Vec<_> = confirmed.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    keep_distinct(&mut found, building, |suggestion| &suggestion.scheme);
    progress(1.0);
    Ok(found)
}

/// The most promising scheme, with each group simulated alone but not checked in the building.
pub(crate) fn quick_scheme(building: &Building, options: &SizingOptions) -> Result<Option<Scheme>, Refusal> {
    let (brief, never) = (Brief::new(building, options)?, AtomicBool::new(false));
    let fitter = Fitter::new(&brief, &never)?;
    drafts(&brief)?.iter().find_map(|draft| fit(&brief, &fitter, draft).transpose()).transpose()
}

/// A strategy, with the ways to zone each of its services, best first.
struct Draft {
    strategy: Strategy,
    area: SquareMetres,
    zonings: Vec<Vec<Vec<Service>>>,
}

/// The strategies that the calculation expects to take the least area, with one of each feature among them.
fn drafts(brief: &Brief) -> Result<Vec<Draft>, Refusal> {
    let options = brief.options;
    let is_small = brief.building.floors.len() <= 12;
    let controls = match options.control {
        Some(control) => vec![control],
        None if is_small => vec![Control::Collective, Control::Eta, Control::Destination],
        None => vec![Control::Eta, Control::Destination],
    };
    let decks: &[bool] = match options.double_decks {
        Preference::Allowed => &[false, true],
        Preference::Required => &[true],
        Preference::Excluded => &[false],
    };
    let mut strategies = Vec::new();
    for sky_lobbies in brief.sky_lobby_choices() {
        for (&control, &double_decks) in
            controls.iter().flat_map(|it| decks.iter().map(move |decks| (it, decks)))
        {
            let strategy = Strategy { control, sky_lobbies: sky_lobbies.clone(), double_decks };
            strategies.extend(brief.services(&strategy).map(|services| (strategy, services)));
        }
    }
    if strategies.is_empty() {
        return Err(Refusal::new(
            "The building cannot have what is required. Double decks need four floors above two lobbies and a \
             shuttle for any basements, that shuttle needs a basement, and a sky lobby needs six floors",
        ));
    }
    let is_worth_it = |service: &Service| {
        let single = || brief.zonings(&Service { double_deck: false, ..service.clone() }).into_iter().next();
        let cars = |parts: Vec<Service>| {
            parts.iter().filter_map(|part| brief.smallest(part)).map(|zone| zone.cars).sum::<u32>()
        };
        !service.double_deck
            || options.double_decks == Preference::Required
            || single().is_none_or(|zoning| cars(zoning.1) >= FEWEST_CARS_FOR_DOUBLE_DECKS)
    };
    let draft = |(strategy, services): (Strategy, Vec<Service>)| {
        let zonings: Vec<_> =
            services.iter().filter(|it| is_worth_it(it)).map(|it| brief.zonings(it)).collect();
        let area = zonings.iter().map(|ways| Some(ways.first()?.0)).sum::<Option<SquareMetres>>()?;
        let zonings: Vec<_> =
            zonings.into_iter().map(|ways| ways.into_iter().map(|way| way.1).collect()).collect();
        (zonings.len() == services.len()).then_some(Draft { strategy, area, zonings })
    };
    let mut all: Vec<_> = strategies.into_par_iter().filter_map(draft).collect();
    all.sort_by(|one, other| one.area.0.total_cmp(&other.area.0));
    // The best of each kind of car and control comes before any second arrangement of sky lobbies.
    let kind = |draft: &Draft| (draft.strategy.control, draft.strategy.double_decks);
    let mut drafts = Vec::<Draft>::new();
    let mut others = Vec::new();
    for draft in all {
        if drafts.iter().any(|known| kind(known) == kind(&draft)) {
            others.push(draft)
        } else {
            drafts.push(draft)
        }
    }
    others.sort_by_key(|draft| draft.strategy.double_decks);
    let rezoned: Vec<_> = drafts.iter().filter_map(with_second_zoning).collect();
    drafts.extend(others.into_iter().chain(rezoned));
    drafts.truncate(MOST_DRAFTS);
    Ok(drafts)
}

/// The same, with the second best zoning of the service that has the most choices.
fn with_second_zoning(draft: &Draft) -> Option<Draft> {
    let mut zonings = draft.zonings.clone();
    zonings.iter_mut().filter(|ways| ways.len() > 1).max_by_key(|ways| ways.len())?.remove(0);
    Some(Draft { strategy: draft.strategy.clone(), area: draft.area, zonings })
}

/// Gives each service the first of its zonings whose groups can all be fitted.
fn fit(brief: &Brief, fitter: &Fitter, draft: &Draft) -> Result<Option<Scheme>, Refusal> {
    let fit_all = |parts: &Vec<Service>| {
        let zones = parts.par_iter().map(|part| Ok(fitter.fit(part)?.map(|zone| (part.clone(), zone))));
        zones.collect::<Result<Option<Vec<_>>, Refusal>>().transpose()
    };
    let fitted = draft.zonings.par_iter().map(|ways| ways.iter().find_map(fit_all).transpose());
    let Some(fitted) = fitted.collect::<Result<Option<Vec<_>>, Refusal>>()? else { return Ok(None) };
    let (services, zones): (Vec<_>, Vec<_>) = fitted.into_iter().flatten().unzip();
    let mut named: Vec<_> = brief.names(&services).into_iter().zip(zones).zip(&services).collect();
    named.sort_by_key(|(_, service)| service.role == Role::CarPark);
    Ok(Some(Scheme::new(
        named.into_iter().map(|((name, zone), _)| Zone { name, ..zone }).collect(),
        Replaces::Everything,
    )))
}

/// Sorts by area, and drops each scheme that is only a worse or a barely different form of another.
fn keep_distinct<T>(items: &mut Vec<T>, building: &Building, scheme: impl Fn(&T) -> &Scheme) {
    let area = |item: &T| scheme(item).area(building).0;
    // Of equals, the simplest dispatcher comes first.
    items.sort_by(|a, b| area(a).total_cmp(&area(b)).then(scheme(a).control.cmp(&scheme(b).control)));
    let shape =
        |it: &Scheme| (it.zones.len(), it.sky_lobbies(), it.zones.iter().any(|zone| zone.double_deck));
    let is_destination = |it: &Scheme| it.control == Control::Destination;
    for item in std::mem::take(items) {
        let new = scheme(&item);
        let repeats = items.iter().any(|kept| {
            let (old, is_close) = (scheme(kept), area(&item) <= area(kept) * (1.0 + ALIKE));
            shape(old) == shape(new)
                && old.cars() <= new.cars()
                && (is_destination(new) || !is_destination(old) || is_close && old.cars() == new.cars())
        });
        items.extend((!repeats).then_some(item));
    }
}

/// A scheme in a building, and the building that it is simulated in.
pub(super) struct Trial {
    pub suggestion: Suggestion,
    /// The share of its allowance that each zone took at worst.
    pub strains: Vec<f64>,
    simulated: Building,
    site: Arc<Site>,
}

impl Trial {
    /// Builds a scheme and gives it the verdict.
    pub fn of(building: &Building, scheme: &Scheme, cancel: &AtomicBool) -> Result<Self, Refusal> {
        let mut built = building.clone();
        let placed = scheme.apply(&mut built)?;
        if placed {
            let trial = Self::run(scheme, &built, built.clone(), cancel)?;
            if trial.suggestion.verdict.unreachable == 0 || scheme.replaces != Replaces::Everything {
                return Ok(trial);
            }
        }
        let mut open = with_open_floors(building);
        scheme.apply(&mut open)?;
        let mut trial = Self::run(scheme, &built, open, cancel)?;
        trial.suggestion.fits = false;
        Ok(trial)
    }

    fn run(
        scheme: &Scheme,
        built: &Building,
        simulated: Building,
        cancel: &AtomicBool,
    ) -> Result<Self, Refusal> {
        let site = Arc::new(Site::new(&simulated));
        let options = VerdictOptions { site: Some(Arc::clone(&site)), ..VerdictOptions::default() };
        let verdict = verdict_with(&simulated, &options, cancel).map_err(refusal)?;
        let strains = strains(&simulated, scheme, &verdict);
        let suggestion = Suggestion {
            scheme: scheme.clone(),
            area: scheme.area(built),
            verdict,
            fits: true,
            building: built.clone(),
        };
        Ok(Self { suggestion, strains, simulated, site })
    }

    pub fn passes(&self) -> bool {
        self.strains.iter().all(|&strain| strain <= 1.0)
    }

    /// Simulates it again from another seed, and keeps each zone's worse result.
    pub fn repeat(&mut self, seed: u64, cancel: &AtomicBool) -> Result<(), Refusal> {
        let options =
            VerdictOptions { seed, site: Some(Arc::clone(&self.site)), ..VerdictOptions::default() };
        let verdict = verdict_with(&self.simulated, &options, cancel).map_err(refusal)?;
        let again = strains(&self.simulated, &self.suggestion.scheme, &verdict);
        self.strains.iter_mut().zip(again).for_each(|(strain, again)| *strain = strain.max(again));
        Ok(())
    }
}

fn strains(built: &Building, scheme: &Scheme, verdict: &Verdict) -> Vec<f64> {
    // New groups are added in the order of their zones, after all the others.
    let new: Vec<GroupId> = built.groups.ids().rev().take(scheme.zones.len()).rev().collect();
    let strain = |(index, zone): (usize, &Zone)| {
        let is_new = matches!(scheme.replaces, Replaces::Everything | Replaces::Groups);
        let group = if is_new { new.get(index).copied() } else { zone.group };
        worst_strain(verdict.findings.iter().filter(|finding| finding.group == group))
    };
    scheme.zones.iter().enumerate().map(strain).collect()
}

/// The same floors, people and cars, with one wide slab in place of all that is drawn.
fn with_open_floors(building: &Building) -> Building {
    let mut open = Building { elements: Default::default(), ..building.clone() };
    let people = building.populations();
    open.floors.update_all(|number, floor| {
        floor.population = building.floors.index(number).map_or(0, |index| people[index].1);
        floor.occupancy = crate::building::Occupancy::Counted;
    });
    let middle =
        building.wells.values().map(|well| well.centre).sum::<DVec2>() / building.wells.len().max(1) as f64;
    let slab = Slab::new(rectangle(middle - 60.0, middle + 60.0));
    open.elements.add(Element::new(Placement::Floors(building.floors.all()), Shape::Slab(slab)));
    open
}

/// Gives a scheme the verdict. Zones that fail gain a car, and must then also pass from a new seed.
pub(crate) fn confirm(
    building: &Building,
    mut scheme: Scheme,
    options: &SizingOptions,
    cancel: &AtomicBool,
) -> Result<Option<Suggestion>, Refusal> {
    for repairs in 0..=MOST_REPAIRS {
        let mut trial = Trial::of(building, &scheme, cancel)?;
        if repairs > 0 && trial.passes() {
            trial.repeat(100 * repairs, cancel)?;
        }
        if trial.passes() {
            return Ok(Some(trial.suggestion).filter(|it| it.verdict.passes()));
        }
        let before = scheme.clone();
        for (zone, _) in scheme.zones.iter_mut().zip(trial.strains).filter(|(_, strain)| *strain > 1.0) {
            // Car parks have no least load of their own, so this offers every size that the user allows.
            let larger = options
                .sizes(crate::building::Use::Parking)
                .find(|size| size.load > before.car_of(zone).load);
            match larger {
                _ if zone.cars < options.most_cars(before.control_of(zone), zone.floors.len() == 1) => {
                    zone.cars += 1
                }
                Some(larger) => zone.car = Some(larger),
                None => return Ok(None),
            }
        }
    }
    Ok(None)
}
