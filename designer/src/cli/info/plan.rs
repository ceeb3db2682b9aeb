//! `hoistway info` on a DXF or a PDF.

use std::path::Path;

use hoistway::measure::{counted, left_out_of};
use hoistway_formats::Progress;
use hoistway_formats::plans::{Plan, Scale};
use serde_json::{Value, json};

use crate::cli::output::{self, WrongUsage};

pub(super) fn unit(name: &str) -> Result<Scale, &'static str> {
    Scale::UNITS
        .iter()
        .copied()
        .find(|unit| unit.name.eq_ignore_ascii_case(name))
        .ok_or("use mm, cm, m, in or ft")
}

pub(super) fn run(path: &Path, unit: Option<Scale>, json: bool) -> anyhow::Result<()> {
    let plan = Plan::read(path, 1, &Progress::default())?;
    if unit.is_some() && plan.pages > 0 {
        return Err(WrongUsage("--unit is for a DXF, and this is a PDF".into()).into());
    }
    let (suggested, stated) = (plan.suggested_scale(), plan.stated_scale.map(|scale| scale.name));
    let scale = unit.unwrap_or(suggested);
    let metres = |length: f64| (length * scale.metres * 1e4).round() / 1e4;
    if json {
        let layers = plan.layers.iter();
        let layers = layers
            .map(|it| json!({ "name": it.name, "length_m": metres(it.length()), "hidden": it.is_hidden }));
        return output::print_json(&json!({
            "unit": scale.name,
            "stated_unit": stated,
            "suggested_unit": suggested.name,
            "box_m": plan.bounds().map(|(low, high)| [low.x, low.y, high.x, high.y].map(metres)),
            "layers": layers.collect::<Value>(),
            "left_out": plan.left_out,
        }));
    }
    let size = plan.bounds().map(|(low, high)| (high - low).map(metres)).unwrap_or_default();
    let layers = counted(plan.layers.len(), "layer");
    let mut lines = vec![format!("{layers}, {:.2} × {:.2} m when read as {}", size.x, size.y, scale.name)];
    lines.extend(stated.filter(|name| *name != scale.name).map(|name| format!("  Its header says {name}")));
    lines.extend(left_out_of(&plan).map(|left_out| format!("  {left_out}")));
    let rows = plan.layers.iter().map(|layer| {
        let shown = if layer.is_hidden { "no" } else { "yes" };
        [layer.name.clone(), format!("{:.2} m", metres(layer.length())), shown.into()]
    });
    output::print(format!("{}\n\n{}", lines.join("\n"), output::table(["Layer", "Length", "Shown"], rows)))
}
