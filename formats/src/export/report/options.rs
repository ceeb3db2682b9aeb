//! The part of a report that sets designs side by side.

use glam::DVec2;
use hoistway_sim::analysis::{DesignFigures, GroupFigures};
use hoistway_sim::units::Seconds;

use super::charts::WIDTH;
use super::design::seconds;
use super::page::Cell::{self, Number, Words};
use super::page::Page;
use crate::export::drawings::group_stacking;

/// More designs than this across a page could not be read.
const MOST_ACROSS: usize = 3;

fn result(passes: bool) -> Cell {
    Cell::Result(passes, if passes { "✓ Passes" } else { "✗ Fails" })
}

pub(super) fn describe(page: &mut Page, designs: &[DesignFigures]) {
    page.section("The options");
    let totals = designs.iter().map(|design| {
        let is_saturated = design.groups.iter().any(|group| group.saturated);
        [
            Words(design.name.clone()),
            Number(design.groups.len().to_string()),
            Number(design.building.cars.len().to_string()),
            Number(if is_saturated { "–".into() } else { seconds(design.verdict.longest_wait()) }),
            Number(format!("{:.0} m²", design.core_area.0)),
            Number(format!("{:.0} m²", design.net_area.0)),
            Number(format!("{:.0} kWh", design.energy_per_day_kwh)),
            result(design.verdict.passes()),
        ]
    });
    page.table(
        [
            "Option",
            "Groups",
            "Cars",
            "Longest mean wait",
            "Core area",
            "Net area",
            "Energy in a day",
            "Verdict",
        ],
        totals,
    );
    for designs in designs.chunks(MOST_ACROSS) {
        let buildings: Vec<_> =
            designs.iter().map(|design| (design.name.as_str(), &design.building)).collect();
        page.chart(&group_stacking::side_by_side(&buildings, DVec2::new(WIDTH, 115.0)));
    }
    for design in designs {
        page.heading(&design.name);
        let columns = [
            "Group",
            "Floors",
            "Cars",
            "Mean wait",
            "To destination",
            "Capacity",
            "Shafts",
            "Energy",
            "Verdict",
        ];
        page.table(columns, design.groups.iter().map(|group| row(design, group)));
        if !design.verdict.passes() {
            page.aside(&format!("{}.", design.verdict));
        }
    }
    page.aside(
        "Times are each group's longest means in the traffic of its criteria. Capacity is the share of its people \
         that it can carry in five minutes of up-peak. Areas are summed over all floors, and the core includes the stairs.",
    );
}

fn row(design: &DesignFigures, group: &GroupFigures) -> [Cell; 9] {
    let time = |time: Option<Seconds>| Number(time.map_or("–".into(), seconds));
    [
        Words(group.name.clone()),
        Words(design.building.floors.labels(&group.floors)),
        Words(group.describe_cars(&design.building)),
        time(group.wait),
        time(group.time_to_destination),
        Number(group.handling_percent.map_or("–".into(), |percent| format!("{percent:.1}%"))),
        Number(format!("{:.0} m²", group.shaft_area.0)),
        Number(format!("{:.0} kWh", group.energy_per_day_kwh)),
        match group.wait {
            _ if group.saturated => Cell::Result(false, "✗ Saturated"),
            Some(_) => result(group.passes),
            None => Words("Unused".into()),
        },
    ]
}
