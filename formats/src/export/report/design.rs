//! The parts of the report that follow from the building alone.

use glam::DVec2;
use hoistway_sim::analysis::{self, Finding, Margins, Preset, Verdict};
use hoistway_sim::building::{Building, Car, Method};
use hoistway_sim::units::Seconds;

use super::charts::WIDTH;
use super::page::Cell::{self, Number, Words};
use super::page::Page;
use crate::export::drawings::paper::Units;
use crate::export::drawings::{section, stacking};
use crate::export::schedules;
use crate::export::words::decimal;

pub(super) fn seconds(time: Seconds) -> String {
    format!("{:.1} s", time.0)
}

pub(super) fn summary(page: &mut Page, building: &Building, verdict: &Verdict) {
    let headline = match (verdict.passes(), verdict.findings.is_empty()) {
        (true, true) => "There is no traffic to judge",
        (true, false) => "The elevators meet the criteria",
        (false, _) => "The elevators do not meet the criteria",
    };
    project(page, building);
    let options = &building.settings.options;
    if let Some(current) = hoistway_sim::edit::options::current(building).filter(|_| options.len() > 1) {
        let name = &options[current].name;
        page.paragraph(&format!(
            "The building has {} options. Where none is named, this report is on “{name}”.",
            options.len()
        ));
    }
    page.banner(verdict.passes(), headline, &format!("{verdict}."));
    let floors = &building.floors;
    let people = building.population();
    page.figures(&[
        (
            "Use",
            if analysis::uses(building).len() > 1 {
                "Mixed".into()
            } else {
                building.settings.usage.to_string()
            },
        ),
        ("Floors", floors.len().to_string()),
        ("Highest floor", format!("{:.1} m", floors.elevation(floors.highest()).0)),
        (if building.settings.estimated { "People (estimated)" } else { "People" }, people.to_string()),
        ("Cars", building.cars.len().to_string()),
    ]);
}

pub(super) fn verdicts(page: &mut Page, building: &Building, verdict: &Verdict) {
    page.section("Criteria and verdicts");
    findings(page, building, verdict);
}

pub(super) fn findings(page: &mut Page, building: &Building, verdict: &Verdict) {
    let limit =
        |time: Option<Seconds>| Number(time.map_or("–".into(), |time| format!("{} s", decimal(time.0, 1))));
    let uses = analysis::uses(building);
    let criteria = uses.iter().flat_map(|&(usage, people)| {
        let criteria = analysis::criteria_for(building, usage);
        let source = Preset::with_criteria(criteria).map_or("The designer's own", |preset| preset.based_on);
        criteria.iter().map(move |criterion| {
            [
                Words(usage.to_string()),
                Number(format!("{people:.0}")),
                Words(criterion.pattern.label().into()),
                Number(format!("{}%", decimal(criterion.demand, 1))),
                limit(Some(criterion.wait)),
                limit(criterion.time_to_destination),
                limit(criterion.interval),
                Words(source.into()),
            ]
        })
    });
    let columns =
        ["Use", "People", "Traffic", "Demand", "Mean wait", "To destination", "Interval", "Based on"];
    page.table(columns, criteria);
    page.aside("Times are upper limits. Meeting criteria that are based on a standard does not show compliance with it.");
    page.table(
        ["Group", "Traffic", "Mean wait", "Mean time to destination", "Verdict"],
        verdict.groups().iter().flat_map(|group| &group.findings).map(finding),
    );
    if let Some(no_route) = verdict.no_route() {
        page.paragraph(&format!("{no_route}. They are in none of these figures."));
    }
    let length = match building.settings.method {
        Method::TwoHours => "two hours of simulated traffic, without the first 15 and the last 5 minutes",
        _ => "half an hour of simulated traffic",
    };
    page.aside(&format!(
        "Each verdict is {length}, from seed 1, with people walking. Of those going a floor or two, {}% take the stairs.",
        decimal(100.0 * building.settings.stair_share, 1)
    ));
}

pub(super) fn margins(page: &mut Page, margins: &Margins) {
    if !margins.groups.is_empty() {
        page.heading("Margins, as a share of the design demand");
    }
    let rows = margins.groups.iter().map(|group| {
        let [passes, saturates, one_car_out] = group.in_words();
        [Words(group.name.clone()), Words(passes), Words(saturates), Words(one_car_out)]
    });
    page.table(["Group", "Passes up to", "Saturates at", "With one car out of service"], rows);
}

fn finding(finding: &Finding) -> [Cell; 5] {
    let mean = |time| Number(if finding.saturated { "–".into() } else { seconds(time) });
    let result = match (finding.passes(), finding.saturated) {
        (true, _) => "✓ Passes",
        (false, true) => "✗ Saturated",
        (false, false) => "✗ Fails",
    };
    let traffic = Words(format!("{}, {}", finding.usage, finding.criterion.pattern.label().to_lowercase()));
    [
        Words(finding.name.clone()),
        traffic,
        mean(finding.wait),
        mean(finding.time_to_destination),
        Cell::Result(finding.passes(), result),
    ]
}

pub(super) fn elevators(page: &mut Page, building: &Building) {
    page.section("The design");
    lift_schedule(page, building);
    page.chart(&stacking::figure(building, DVec2::new(WIDTH, 220.0)));
    section::figures(building, DVec2::new(WIDTH, 220.0)).iter().for_each(|figure| page.chart(figure));
    let areas = schedules::floor_area_table(building, Units::Metres);
    page.heading(areas.title);
    page.schedule(&areas, |_| true);
    page.aside(&areas.note);

    let trips = analysis::calc(building, None);
    if !trips.is_empty() {
        page.heading("Up-peak round trip, by calculation, with cars leaving full");
    }
    let rows = trips.iter().map(|trip| {
        let share = trip.handling_percent().map_or("–".into(), |percent| format!("{percent:.1}%"));
        let [population, carried] =
            [trip.population, trip.handling_capacity].map(|people| Number(format!("{people:.0}")));
        [
            Words(trip.name.clone()),
            population,
            Number(seconds(trip.round_trip)),
            Number(seconds(trip.interval)),
            carried,
            Number(share),
        ]
    });
    page.table(
        ["Group", "People served", "Round trip", "Interval", "Carried in five minutes", "Handling capacity"],
        rows,
    );
}

/// In two tables, since all its columns would not fit across the page.
pub(super) fn lift_schedule(page: &mut Page, building: &Building) {
    const OF_SHAFTS: [&str; 6] = ["Travel", "Cab", "Door", "Pit", "Headroom", "Machine room"];
    let mut lifts = schedules::lifts(building, Units::Metres);
    if lifts.rows.is_empty() {
        return;
    }
    page.heading(lifts.title);
    page.schedule(&lifts, |column| !OF_SHAFTS.contains(&column));
    lifts.total = None;
    page.schedule(&lifts, |column| OF_SHAFTS.contains(&column) || ["Group", "Cars"].contains(&column));
    page.aside(&lifts.note);
}

/// Whom the report is for and who made it, as far as that is stated.
pub(super) fn project(page: &mut Page, building: &Building) {
    let project = &building.settings.project;
    let fields = [
        ("For ", &project.client),
        ("Project ", &project.number),
        ("By ", &project.author),
        ("Revision ", &project.revision),
        ("", &project.date),
    ];
    let stated: Vec<_> =
        fields.iter().filter(|it| !it.1.is_empty()).map(|(lead, value)| format!("{lead}{value}")).collect();
    if !stated.is_empty() {
        page.aside(&stated.join(" · "));
    }
}

pub(super) fn assumptions(page: &mut Page, building: &Building) {
    page.section("Assumptions");
    let doors = || building.cars.values().flat_map(Car::doors);
    let range = |values: Vec<f64>| {
        let mut ends = [f64::min, f64::max]
            .map(|pick| decimal(values.iter().copied().reduce(pick).unwrap_or(0.0), 2))
            .to_vec();
        ends.dedup();
        ends.join(" to ")
    };
    let spread = |times: Vec<Seconds>| format!("{} s", range(times.iter().map(|time| time.0).collect()));
    let entrances = building.floors.iter().filter(|(_, floor)| floor.entrance_share > 0.0);
    let whole: f64 = entrances.clone().map(|(_, floor)| floor.entrance_share).sum();
    let entrances: Vec<_> = entrances
        .map(|(number, floor)| {
            format!("floor {} ({:.0}%)", building.floors.label(number), 100.0 * floor.entrance_share / whole)
        })
        .collect();
    let mut items = vec![
        format!(
            "Cars accelerate at {} m/s², with a jerk of {} m/s³. Doors take {} to open and {} to close.",
            range(building.cars.values().map(|car| car.acceleration.0).collect()),
            range(building.cars.values().map(|car| car.jerk.0).collect()),
            spread(doors().map(|door| door.timings.open).collect()),
            spread(doors().map(|door| door.timings.close).collect()),
        ),
        "People set out at random. Demand is the share of the population that sets out in five minutes.".to_owned(),
        "A wait lasts from joining the queue until the doors of the car that is really boarded start to open. Time to \
         destination adds the ride, and leaves out walking."
            .to_owned(),
        format!(
            "Each person takes {} to get in or out. Doors stay open for at least {}, and close {} after the last person. \
             A car starts {} after its doors shut.",
            spread(doors().map(|door| door.timings.transfer).collect()),
            spread(doors().map(|door| door.timings.dwell).collect()),
            spread(doors().map(|door| door.timings.close_delay).collect()),
            spread(building.cars.values().map(|car| car.start_delay).collect()),
        ),
        "A car holds the people who really fit in it, which is fewer than its rated load allows.".to_owned(),
    ];
    items.extend((!entrances.is_empty()).then(|| format!("People enter at {}.", entrances.join(", "))));
    items.extend(
        building
            .settings
            .estimated
            .then(|| "Populations and capacities were estimated by an import.".to_owned()),
    );
    page.list(&items);
}
