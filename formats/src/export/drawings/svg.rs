//! Sheets as SVG.

use glam::DVec2;
use hoistway_sim::building::Colour;

use super::sheet::{Anchor, Mark, Sheet};
use crate::export::words::{decimal, markup};
use crate::fonts::is_right_to_left;

const GAP: f64 = 10.0;
const STYLE: &str = r#"font-family="Ubuntu, Helvetica, Arial, 'Liberation Sans', sans-serif" fill-rule="evenodd" stroke-linejoin="round""#;

/// A file that prints at its true size, with each sheet below the last.
pub(super) fn file(title: &str, sheets: &[Sheet]) -> String {
    let (mut body, mut size) = (String::new(), DVec2::new(0.0, -GAP));
    for (index, sheet) in sheets.iter().enumerate() {
        let top = size.y + GAP;
        body += &format!(
            "<g id=\"sheet-{}\" transform=\"translate(0 {top})\">\n<title>{}</title>\n\
             <rect width=\"{}\" height=\"{}\" fill=\"#fff\"/>\n{}</g>\n",
            index + 1,
            markup(&sheet.title),
            sheet.size.x,
            sheet.size.y,
            marks(sheet)
        );
        size = DVec2::new(size.x.max(sheet.size.x), top + sheet.size.y);
    }
    let DVec2 { x: width, y: height } = size;
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" \
         height=\"{height}mm\" viewBox=\"0 0 {width} {height}\" {STYLE}>\n<title>{}</title>\n{body}</svg>\n",
        markup(title)
    )
}

/// An element of an HTML page, as wide as its container.
pub(crate) fn inline(sheet: &Sheet) -> String {
    let (DVec2 { x: width, y: height }, label) = (sheet.size, markup(&sheet.title));
    format!(
        "<svg role=\"img\" aria-label=\"{label}\" viewBox=\"0 0 {width} {height}\" {STYLE}>\n{}</svg>",
        marks(sheet)
    )
}

fn marks(sheet: &Sheet) -> String {
    let point = |at: DVec2| format!("{} {}", decimal(at.x, 2), decimal(at.y, 2));
    let mut svg = String::new();
    for mark in &sheet.marks {
        match mark {
            Mark::Path(parts, pen) => {
                svg += "<path d=\"";
                for part in parts.iter().filter(|part| part.len() > 1) {
                    for (index, &at) in part.iter().enumerate() {
                        svg.push(if index == 0 { 'M' } else { 'L' });
                        svg += &point(at);
                    }
                    svg.extend(pen.fill.map(|_| 'Z'));
                }
                svg += &format!("\" fill=\"{}\"", pen.fill.map_or("none".into(), hex));
                if let Some((colour, width)) = pen.stroke {
                    svg += &format!(" stroke=\"{}\" stroke-width=\"{}\"", hex(colour), decimal(width, 2));
                }
                svg += "/>\n";
            }
            Mark::Text(text) => {
                // Our anchors are on the left and right. SVG's are where the reading starts and ends.
                let right_to_left = is_right_to_left(&text.words);
                let anchor = match (text.anchor, right_to_left) {
                    (Anchor::Start, false) | (Anchor::End, true) => "start",
                    (Anchor::Middle, _) => "middle",
                    (Anchor::End, false) | (Anchor::Start, true) => "end",
                };
                let direction = if right_to_left { r#" direction="rtl" unicode-bidi="embed""# } else { "" };
                svg += &format!(
                    "<text transform=\"translate({}){}\" font-size=\"{}\" text-anchor=\"{anchor}\"{direction} fill=\"{}\">{}</text>\n",
                    point(text.baseline()),
                    if text.upwards { " rotate(-90)" } else { "" },
                    decimal(text.size, 2),
                    hex(text.colour),
                    markup(&text.words)
                );
            }
        }
    }
    svg
}

fn hex((red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
