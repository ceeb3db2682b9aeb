//! The parts of the report that follow from the building alone.

use glam::DVec2;
use hoistway_sim::analysis::{self, Finding, Preset, Verdict};
use hoistway_sim::building::{Building, Car, CarId, Object};
use hoistway_sim::units::Seconds;

use super::charts::WIDTH;
use super::page::Cell::{self, Number, Words};
use super::page::Page;
use crate::export::drawings::stacking;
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
    page.banner(verdict.passes(), headline, &format!("{verdict}."));
    let floors = &building.floors;
    let people = building.population();
    page.figures(&[
        ("Use", building.settings.usage.label().to_owned()),
        ("Floors", floors.len().to_string()),
        ("Highest floor", format!("{:.1} m", floors.elevation(floors.highest()).0)),
        (if building.settings.estimated { "People (estimated)" } else { "People" }, people.to_string()),
        ("Cars", building.cars.len().to_string()),
    ]);
}

pub(super) fn verdicts(page: &mut Page, building: &Building, verdict: &Verdict) {
    page.section("Criteria and verdicts");
    let limit =
        |time: Option<Seconds>| Number(time.map_or("–".into(), |time| format!("{} s", decimal(time.0, 1))));
    let criteria = analysis::criteria(building).iter().map(|criterion| {
        let demand = Number(format!("{}%", decimal(criterion.demand, 1)));
        [
            Words(criterion.pattern.label().into()),
            demand,
            limit(Some(criterion.wait)),
            limit(criterion.time_to_destination),
        ]
    });
    page.table(
        ["Traffic", "Demand in five minutes", "Mean wait at most", "Mean time to destination at most"],
        criteria,
    );
    page.aside(&Preset::matching(building).map_or(
        "These criteria are the designer's own.".into(),
        |preset| {
            format!(
                "These are the {} criteria, based on {}. Meeting them does not show compliance.",
                preset.name.to_lowercase(),
                preset.based_on
            )
        },
    ));
    page.table(
        ["Group", "Traffic", "Mean wait", "Mean time to destination", "Verdict"],
        verdict.findings.iter().map(finding),
    );
    if verdict.unreachable > 0 {
        page.paragraph(&format!(
            "People with no route, who are in none of these figures: {}.",
            verdict.unreachable
        ));
    }
    page.aside("Each verdict is half an hour of simulated traffic with seed 1, with people walking.");
}

fn finding(finding: &Finding) -> [Cell; 5] {
    let mean = |time| Number(if finding.saturated { "–".into() } else { seconds(time) });
    let result = match (finding.passes(), finding.saturated) {
        (true, _) => "✓ Passes",
        (false, true) => "✗ Saturated",
        (false, false) => "✗ Fails",
    };
    let traffic = Words(finding.criterion.pattern.label().into());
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
    let cars: Vec<_> = building.cars.iter().collect();
    let columns =
        ["Cars", "Group", "Floors served", "Load", "People", "Speed", "Accel.", "Jerk", "Doors open / close"];
    let rows =
        cars.chunk_by(|(_, one), (_, other)| duty(building, one) == duty(building, other)).map(|alike| {
            let name = |(id, _): &(CarId, &Car)| building.name_of(Object::Car(*id));
            let names = match alike {
                [first, _, .., last] => format!("{} to {} ({})", name(first), name(last), alike.len()),
                _ => alike.iter().map(name).collect::<Vec<_>>().join(", "),
            };
            let [group, serves, load, people, speed, acceleration, jerk, doors] = duty(building, alike[0].1);
            [
                Words(names),
                Words(group),
                Words(serves),
                Number(load),
                Number(people),
                Number(speed),
                Number(acceleration),
                Number(jerk),
                Number(doors),
            ]
        });
    page.table(columns, rows);
    page.chart(&stacking::figure(building, DVec2::new(WIDTH, 230.0)));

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

fn duty(building: &Building, car: &Car) -> [String; 8] {
    let group = car.group.and_then(|group| building.groups.get(group));
    let timings = car.doors().next().map(|door| door.timings);
    [
        group.map_or("On its own".into(), |group| {
            format!("{}, {}", group.name, group.control.label().to_lowercase())
        }),
        building.floors.labels(&car.serves()),
        format!("{:.0} kg", car.load.0),
        if car.decks.len() > 1 {
            format!("{} × {}", car.decks.len(), car.capacity)
        } else {
            car.capacity.to_string()
        },
        format!("{} m/s", decimal(car.speed.0, 2)),
        format!("{} m/s²", decimal(car.acceleration.0, 2)),
        format!("{} m/s³", decimal(car.jerk.0, 2)),
        timings.map_or("–".into(), |timings| format!("{:.1} / {}", timings.open.0, seconds(timings.close))),
    ]
}

pub(super) fn assumptions(page: &mut Page, building: &Building) {
    page.section("Assumptions");
    let doors = || building.cars.values().flat_map(Car::doors);
    let spread = |times: Vec<Seconds>| {
        let mut ends = [Seconds::min, Seconds::max]
            .map(|pick| decimal(times.iter().copied().reduce(pick).unwrap_or_default().0, 1))
            .to_vec();
        ends.dedup();
        format!("{} s", ends.join(" to "))
    };
    let entrances = building.floors.iter().filter(|(_, floor)| floor.entrance_share > 0.0);
    let whole: f64 = entrances.clone().map(|(_, floor)| floor.entrance_share).sum();
    let entrances: Vec<_> = entrances
        .map(|(number, floor)| {
            format!("floor {} ({:.0}%)", building.floors.label(number), 100.0 * floor.entrance_share / whole)
        })
        .collect();
    let mut items = vec![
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
