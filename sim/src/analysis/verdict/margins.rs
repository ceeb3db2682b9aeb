//! How much each group has in hand: more demand, and a car out of service.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::{DesignPassengers, Finding, GroupVerdict, Verdict, VerdictOptions};
use crate::building::{Building, CarId, GroupId};
use crate::traffic::TrafficError;

/// Percentages of the design demand. The first two above it are always tried, as ISO 8100-32 asks.
const HIGHER: [u32; 12] = [110, 120, 130, 140, 150, 160, 170, 180, 190, 200, 250, 300];
const LOWER: [u32; 5] = [90, 80, 70, 60, 50];

/// How far each group is from failing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Margins {
    /// The verdict at the design demand.
    pub verdict: Verdict,
    /// In the order of [`Verdict::groups`].
    pub groups: Vec<GroupMargin>,
}

/// How far one group is from failing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupMargin {
    /// Its name, or that of a car which works alone.
    pub name: String,
    /// The group, unless the car works alone.
    pub group: Option<GroupId>,
    /// Its cars.
    pub cars: Vec<CarId>,
    /// Lowest first: from a demand that it meets to one that saturates it, within 50% to 300%.
    pub steps: Vec<DemandStep>,
    /// Its worst finding without its largest car. `None` if the rest of the group then carries nobody.
    pub one_car_out: Option<Finding>,
    /// The most people in any one run who have no route without that car.
    pub stranded: usize,
}

/// How a group did with the demand of every use scaled alike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DemandStep {
    /// The demand, as a percentage of that in the criteria.
    pub percent: u32,
    /// The group's worst finding.
    pub finding: Finding,
}

impl GroupMargin {
    /// The last step before the first that fails.
    pub fn passes_up_to(&self) -> Option<&DemandStep> {
        self.steps.iter().take_while(|step| step.finding.passes()).last()
    }

    /// The first step at which its queues keep growing.
    pub fn saturates_at(&self) -> Option<&DemandStep> {
        self.steps.iter().find(|step| step.finding.saturated)
    }

    /// Whether it still carries everyone, within the criteria, without its largest car.
    pub fn passes_with_one_car_out(&self) -> bool {
        self.stranded == 0 && self.one_car_out.as_ref().is_none_or(Finding::passes)
    }

    /// For a table: the demand that it passes up to, the one that saturates it, and how it does with a car out.
    pub fn in_words(&self) -> [String; 3] {
        let percent = |step: Option<&DemandStep>| step.map_or(100, |step| step.percent);
        let (lowest, highest) = (percent(self.steps.first()), percent(self.steps.last()));
        let passes = match self.passes_up_to() {
            Some(step) if step.percent == highest => format!("{highest}% or more"),
            Some(step) => format!("{}%", step.percent),
            None => format!("under {lowest}%"),
        };
        let saturates = match self.saturates_at() {
            Some(step) if step.percent == lowest => format!("{lowest}% or less"),
            Some(step) => format!("{}%", step.percent),
            None => format!("over {highest}%"),
        };
        let one_car_out = match &self.one_car_out {
            _ if self.stranded > 0 => "fails: people have no route".to_owned(),
            None => "other cars take its people".to_owned(),
            Some(finding) if finding.saturated => "fails: saturated".to_owned(),
            Some(finding) => {
                let (what, found, _) = finding.deciding_figure();
                format!("{}: {what} {:.0} s", if finding.passes() { "passes" } else { "fails" }, found.0)
            }
        };
        [passes, saturates, one_car_out]
    }

    fn add_step(&mut self, percent: u32, verdict: &Verdict) {
        let step = worst_of(verdict, &self.cars).map(|finding| DemandStep { percent, finding });
        self.steps.extend(step);
        self.steps.sort_by_key(|step| step.percent);
    }
}

fn worst_of(verdict: &Verdict, cars: &[CarId]) -> Option<Finding> {
    let own = verdict.findings.iter().filter(|finding| finding.cars.iter().any(|car| cars.contains(car)));
    own.max_by(|a, b| a.compare(b)).cloned()
}

/// Repeats the verdict at stepped demands, and with one car of each group out of service in turn.
///
/// It takes as long as 15 verdicts, and one more for each group. Raising `cancel` ends it early with an error.
pub fn margins(
    building: &Building,
    options: &VerdictOptions,
    cancel: &AtomicBool,
) -> Result<Margins, TrafficError> {
    building.validate()?;
    let site = options.site_for(building);
    let judge = |passengers: &DesignPassengers, building: &Building| {
        Verdict::of(building, passengers, site.as_ref(), cancel)
    };
    let at = |percent: u32| {
        let demand_factor = options.demand_factor * f64::from(percent) / 100.0;
        judge(
            &DesignPassengers::draw(building, &VerdictOptions { demand_factor, ..options.clone() })?,
            building,
        )
    };
    let passengers = DesignPassengers::draw(building, options)?;
    let verdict = judge(&passengers, building)?;

    let without_a_car = |GroupVerdict { name, group, cars, .. }| {
        let size = |&id: &CarId| building.cars.get(id).map(|car| car.capacity as usize * car.decks.len());
        let (largest, mut reduced) = (cars.iter().copied().max_by_key(size), building.clone());
        reduced.cars.retain(|id, _| Some(id) != largest);
        // Without any car the verdict would let everyone take the stairs.
        let (one_car_out, stranded) = if reduced.cars.is_empty() {
            (None, passengers.most_in_a_run())
        } else {
            let out = judge(&passengers, &reduced)?;
            (worst_of(&out, &cars), out.unreachable.saturating_sub(verdict.unreachable))
        };
        let mut margin = GroupMargin { name, group, cars, steps: Vec::new(), one_car_out, stranded };
        margin.add_step(100, &verdict);
        Ok(margin)
    };
    let mut groups =
        verdict.groups().into_par_iter().map(without_a_car).collect::<Result<Vec<_>, TrafficError>>()?;

    for percent in HIGHER {
        let goes_on = |group: &GroupMargin| percent <= HIGHER[1] || group.saturates_at().is_none();
        if !groups.iter().any(goes_on) {
            break;
        }
        let found = match at(percent) {
            Err(TrafficError::TooManyPassengers(_)) => break,
            found => found?,
        };
        groups.iter_mut().filter(|group| goes_on(group)).for_each(|group| group.add_step(percent, &found));
    }
    for percent in LOWER {
        let goes_on = |group: &GroupMargin| group.passes_up_to().is_none();
        if !groups.iter().any(goes_on) {
            break;
        }
        let found = at(percent)?;
        groups.iter_mut().filter(|group| goes_on(group)).for_each(|group| group.add_step(percent, &found));
    }
    Ok(Margins { verdict, groups })
}
