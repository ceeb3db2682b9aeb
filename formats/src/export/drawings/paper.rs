//! Paper sizes, units, and the border and title block of a sheet.

use glam::DVec2;
use hoistway_sim::building::Building;
use hoistway_sim::units::FOOT;

use super::sheet::{Anchor, GREY, INK, Pen, Sheet, Text};
use crate::export::words::{GENERATOR, building_name};

const MARGIN: f64 = 10.0;
const BLOCK_HEIGHT: f64 = 18.0;

/// A sheet of the ISO A series.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paper {
    pub name: &'static str,
    pub size: DVec2,
}

impl Paper {
    pub const A3: Self = Self::landscape("A3", 420.0, 297.0);
    pub const A0: Self = Self::landscape("A0", 1189.0, 841.0);

    const fn landscape(name: &'static str, width: f64, height: f64) -> Self {
        Self { name, size: DVec2::new(width, height) }
    }

    /// The smallest from A3 up, either way round, with this much room to draw in.
    pub fn holding(drawing: DVec2) -> Option<Self> {
        let sizes =
            [Self::A3, Self::landscape("A2", 594.0, 420.0), Self::landscape("A1", 841.0, 594.0), Self::A0];
        let mut papers = sizes
            .into_iter()
            .flat_map(|paper| [paper, Self { size: DVec2::new(paper.size.y, paper.size.x), ..paper }]);
        papers.find(|paper| paper.room().cmpge(drawing).all())
    }

    /// The top left corner of the room to draw in.
    pub const CORNER: DVec2 = DVec2::splat(MARGIN);

    pub fn room(self) -> DVec2 {
        self.size - 2.0 * MARGIN - DVec2::Y * BLOCK_HEIGHT
    }
}

/// What a sheet's title block says besides its title.
pub(super) struct Caption {
    pub subtitle: String,
    pub scale: String,
}

/// Draws the border and the title block. A field that the project leaves empty is left for filling in by hand.
pub(super) fn frame(sheet: &mut Sheet, building: &Building, caption: &Caption, number: usize, count: usize) {
    let (end, heavy, light) = (sheet.size - MARGIN, Pen::line(INK, 0.35), Pen::line(INK, 0.18));
    let (top, width, project) = (end.y - BLOCK_HEIGHT, end.x - MARGIN, &building.settings.project);
    sheet.rectangle(Paper::CORNER, end, heavy);
    sheet.line((MARGIN, top), (end.x, top), heavy);
    let heading = |sheet: &mut Sheet, words: &str, left: f64, top: f64| {
        sheet.text(Text::new(words, (left + 2.0, top + 2.2), 1.9, Anchor::Start).coloured(GREY));
    };
    let (mut left, title) = (MARGIN, sheet.title.clone());
    let client = if project.client.is_empty() { String::new() } else { format!("For {}", project.client) };
    let wide =
        [(0.24, "Project", building_name(building), &client), (0.37, "Drawing", &title, &caption.subtitle)];
    for (share, name, large, small) in wide {
        let room = share * width - 4.0;
        heading(sheet, name, left, top);
        sheet.text(Text::new(large, (left + 2.0, top + 8.0), 4.4, Anchor::Start).within(room));
        sheet
            .text(Text::new(small, (left + 2.0, top + 14.2), 2.7, Anchor::Start).coloured(GREY).within(room));
        left += share * width;
        sheet.line((left, top), (left, end.y), light);
    }
    sheet.line((left, top.midpoint(end.y)), (end.x, top.midpoint(end.y)), light);
    let numbered = format!("{number} of {count}");
    let narrow = [
        (0.13, [("Drawn by", project.author.as_str()), ("Made with", GENERATOR)]),
        (0.10, [("Project number", &project.number), ("Date", &project.date)]),
        (0.10, [("Scale", &caption.scale), ("Status", "For planning")]),
        (0.06, [("Sheet", &numbered), ("Revision", &project.revision)]),
    ];
    for (share, fields) in narrow {
        for ((name, value), top) in fields.into_iter().zip([top, top.midpoint(end.y)]) {
            heading(sheet, name, left, top);
            sheet.text(
                Text::new(value, (left + 2.0, top + 6.0), 3.0, Anchor::Start).within(share * width - 3.0),
            );
        }
        left += share * width;
        sheet.line((left, top), (left, end.y), light);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Units {
    Metres,
    Feet,
}

impl Units {
    /// Without a symbol for metres, which the title block states once.
    pub(crate) fn length(self, metres: f64) -> String {
        let inches = (metres.abs() / FOOT * 12.0).round() as i64;
        match self {
            Self::Metres => format!("{:.2}", metres.abs()),
            Self::Feet => format!("{}'-{}\"", inches / 12, inches % 12),
        }
    }

    pub(super) fn level(self, metres: f64) -> String {
        format!("{}{}", if metres < -0.004 { '−' } else { '+' }, self.length(metres))
    }

    pub(crate) fn area(self, square_metres: f64) -> String {
        match self {
            Self::Metres => format!("{square_metres:.0} m²"),
            Self::Feet => format!("{:.0} ft²", square_metres / FOOT / FOOT),
        }
    }

    pub(crate) fn speed(self, metres_per_second: f64) -> String {
        match self {
            Self::Metres => {
                // Rated speeds such as 0.63 and 1.75 need the second decimal.
                let figure = format!("{metres_per_second:.2}");
                format!("{} m/s", figure.strip_suffix('0').unwrap_or(&figure))
            }
            Self::Feet => format!("{:.0} fpm", metres_per_second / FOOT * 60.0),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Metres => "metres",
            Self::Feet => "feet and inches",
        }
    }

    /// The scales that drawings in these units usually have, largest first.
    pub(super) fn scales(self) -> impl Iterator<Item = u32> {
        let common: &[u32] = match self {
            Self::Metres => &[20, 50, 100, 125, 150, 200, 250, 300, 400, 500, 750],
            Self::Feet => &[24, 48, 96, 128, 192, 240, 360, 480, 600, 720],
        };
        common
            .iter()
            .copied()
            .chain((3..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power))))
    }
}

#[cfg(test)]
mod tests {
    use super::Units;

    #[test]
    fn a_rated_speed_keeps_its_second_decimal() {
        let speeds = [0.63, 1.0, 1.75, 2.5].map(|speed| Units::Metres.speed(speed));
        assert_eq!(speeds, ["0.63 m/s", "1.0 m/s", "1.75 m/s", "2.5 m/s"]);
    }
}
