//! Plans, the section, the stacking diagram and the schedules, as SVG or PDF.

mod dimensions;
pub(super) mod group_stacking;
pub(super) mod paper;
mod pdf;
mod pdf_fonts;
mod pdf_text;
mod plans;
mod scale_bar;
pub(super) mod section;
pub(super) mod sheet;
pub(super) mod stacking;
pub(super) mod svg;
mod table;

use hoistway_sim::building::Building;
use hoistway_sim::geometry::Scene;

use self::paper::Units;
use super::options::{Format, Options};
use super::output::Output;
use super::schedules;
use super::words::building_name;
use crate::{Diagnostic, Progress};

pub(super) fn write(
    building: &Building,
    format: Format,
    options: &Options,
    progress: &Progress,
) -> Result<Output, Diagnostic> {
    let (name, units) = (building_name(building), if options.feet { Units::Feet } else { Units::Metres });
    let scene = Scene::of(building);
    progress.advance_to(0.2)?;
    let mut captioned = plans::sheets(&scene, units, options.scale)?;
    captioned.extend(section::sheets(building, units));
    captioned.extend(stacking::sheets(building, units));
    let schedules = [schedules::lifts(building, units), schedules::floor_area_table(building, units)];
    captioned.extend(schedules.iter().filter(|it| !it.rows.is_empty()).flat_map(table::sheets));
    progress.advance_to(0.6)?;

    let count = captioned.len();
    let framed = captioned.into_iter().enumerate().map(|(index, (mut sheet, caption))| {
        paper::frame(&mut sheet, building, &caption, index + 1, count);
        sheet
    });
    let (sheets, mut output) = (framed.collect::<Vec<_>>(), Output::default());
    output.bytes = match format {
        Format::Pdf => pdf::file(building, &sheets, &mut output.notes)?,
        _ => svg::file(name, &sheets).into_bytes(),
    };
    output.notes.remark("the plans leave out fixtures, the landscape and neighbouring buildings");
    Ok(output)
}
