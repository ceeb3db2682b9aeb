//! The part of a report about emptying the building.

use hoistway_sim::building::{Building, Egress, Evacuation};
use hoistway_sim::traffic::{Clearance, Outcome};
use hoistway_sim::units::Seconds;

use super::charts;
use super::page::Cell::{Number, Words};
use super::page::Page;
use crate::export::words::decimal;

/// More rows than this would bury the queues that matter.
const MOST_QUEUES: usize = 12;

fn time(time: Option<Seconds>) -> super::page::Cell {
    Number(time.map_or("–".into(), Seconds::in_words))
}

pub(super) fn describe(page: &mut Page, building: &Building, evacuation: &Evacuation, outcome: &Outcome) {
    let Some(clearance) = outcome.clearance.as_ref().filter(|it| it.people > 0) else {
        return page.paragraph("No floor has a population, so there is nobody to evacuate.");
    };
    match clearance.describe_trapped(building) {
        Some(trapped) => page.banner(false, "Not everyone can leave", &format!("{trapped}.")),
        None => page.banner(
            true,
            &format!("Everyone is out in {}", clearance.clear_time.in_words()),
            Clearance::CAVEAT,
        ),
    }
    let by_hand = clearance.hand_calculation.as_ref();
    page.figures(&[
        ("People", clearance.people.to_string()),
        ("Out by car", clearance.by_car.to_string()),
        ("Trapped", clearance.trapped.to_string()),
        ("Time to clear", if clearance.evacuated > 0 { clearance.clear_time.in_words() } else { "–".into() }),
        ("By hand calculation", by_hand.map_or("–".into(), |it| it.clear_time().in_words())),
    ]);
    page.paragraph(&assumptions(building, evacuation));
    if let Some(by_hand) = by_hand {
        page.paragraph(&format!("The hand calculation is limited by {by_hand}."));
        page.chart(&charts::clearance(clearance));
    }
    clearance.notes.iter().for_each(|note| page.aside(note));
    if clearance.trapped > 0 {
        page.aside(Clearance::CAVEAT);
    }

    page.heading("Exits and stairs");
    let ways = clearance.ways_out.iter().map(|way| {
        [
            Words(format!("{}{}", way.name, if way.closed { " (closed)" } else { "" })),
            Number(way.width.map_or("–".into(), |width| format!("{} m", decimal(width.0, 2)))),
            Number(way.people.to_string()),
            Number(way.flow().map_or("–".into(), |flow| format!("{flow:.2}"))),
            time(way.in_use.map(|(_, last)| last)),
        ]
    });
    page.table(["Way out", "Width", "People", "People a second", "Last to pass"], ways);
    queues(page, building, outcome);
    page.heading("Floors");
    let floors = clearance.floors.iter().rev().map(|floor| {
        [
            Words(building.floors.label(floor.floor)),
            Number(floor.people.to_string()),
            Number(floor.trapped.to_string()),
            Number(floor.longest_travel.as_ref().map_or("–".into(), |it| format!("{:.1} m", it.distance.0))),
            time(floor.clear_time),
            time(floor.out_time),
        ]
    });
    page.table(["Floor", "People", "Trapped", "Longest travel", "Floor clear", "All out"], floors);
}

/// Where people queued on foot, in any run.
pub(super) fn queues(page: &mut Page, building: &Building, outcome: &Outcome) {
    if outcome.bottlenecks.is_empty() {
        return;
    }
    page.heading("Where people queued on foot");
    let rows = outcome.bottlenecks.iter().take(MOST_QUEUES).map(|place| {
        [
            Words(place.name.clone()),
            Words(building.floors.label(place.floor)),
            Number(place.longest_queue.to_string()),
            time(Some(place.mean_wait)),
            time(Some(place.longest_wait)),
            Words(if place.held_up_beyond { "The crowd beyond" } else { "Its own width" }.into()),
        ]
    });
    page.table(["Place", "Floor", "Longest queue", "Mean wait", "Longest wait", "Cause"], rows);
}

fn assumptions(building: &Building, evacuation: &Evacuation) -> String {
    let by = match evacuation.by {
        Egress::Cars => "by the cars",
        Egress::Both => "by the stairs or the cars, whichever should be sooner",
        _ => "by the stairs",
    };
    let alarm = match (evacuation.phased, evacuation.fire_floor) {
        (false, _) => "Every floor has the alarm at once".to_owned(),
        (true, first) => format!(
            "Floors have the alarm two at a time, {} s apart, from {}",
            decimal(evacuation.phase_interval.0, 1),
            first.map_or("the top".into(), |floor| format!("floor {}", building.floors.label(floor)))
        ),
    };
    format!(
        "People leave {by}. {alarm}, and people move within {} s of it. With nobody in the way they walk at {} m/s, and \
         {} m/s on stairs; {}% use a wheelchair. Crowds follow the SFPE Handbook's hydraulic model.",
        decimal(evacuation.pre_movement.0, 1),
        decimal(evacuation.walking_speed.0, 2),
        decimal(evacuation.stair_speed.0, 2),
        decimal(evacuation.wheelchair_share * 100.0, 1)
    )
}
