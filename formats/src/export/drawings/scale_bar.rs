//! The bar that shows a drawing's scale.

use glam::DVec2;
use hoistway_sim::units::FOOT;

use super::paper::Units;
use super::sheet::{Anchor, INK, PAPER, Pen, Sheet, Text};

/// `zoom` is the millimetres of paper to the metre.
pub(super) fn scale_bar(sheet: &mut Sheet, start: DVec2, zoom: f64, units: Units) {
    let (unit, symbol) = if units == Units::Feet { (FOOT, "ft") } else { (1.0, "m") };
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
    let Some(step) = steps.find(|&step| f64::from(step) * unit * zoom >= 8.0) else { return };
    let length = f64::from(step) * unit * zoom;
    let parts = (60.0 / length).clamp(1.0, 5.0) as u32;
    for part in 0..=parts {
        let at = start + DVec2::X * length * f64::from(part);
        let words =
            if part == parts { format!("{} {symbol}", step * part) } else { (step * part).to_string() };
        sheet.text(Text::new(words, at - DVec2::Y * 2.4, 2.2, Anchor::Middle));
        if part < parts {
            let fill = if part % 2 == 0 { INK } else { PAPER };
            sheet.rectangle(at, at + DVec2::new(length, 1.2), Pen::line(INK, 0.13).filled(fill));
        }
    }
}
