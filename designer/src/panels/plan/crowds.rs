//! Crowds on the Plan: their density, and the ways out in an evacuation.

use std::sync::{Arc, Weak};

use egui::{Align2, Color32, FontId, Mesh, Rect, Shape, pos2, vec2};
use hoistway_sim::building::FloorNumber;
use hoistway_sim::people::{CrowdLevel, DensityMap, Site};
use hoistway_sim::traffic::{Activity, Clearance};

use super::pen::Pen;
use crate::editor::Editor;
use crate::play::Play;
use crate::theme::Theme;

fn level_colour(theme: &Theme, level: CrowdLevel) -> Color32 {
    match level {
        CrowdLevel::A => theme.accent,
        CrowdLevel::F => theme.error,
        between => theme.heat((between as u8 - 1) as f32 / 4.2),
    }
}

/// The heat map, with what it remembers of the floor that it last drew.
#[derive(Default)]
pub(super) struct HeatMap(Option<(Weak<Site>, FloorNumber, DensityMap)>);

impl HeatMap {
    pub fn draw(&mut self, pen: &Pen, floor: FloorNumber, play: &Play) {
        let Some((instant, site)) = play.instant().zip(play.simulation().and_then(|it| it.site())) else {
            return;
        };
        self.0.take_if(|(known, on, _)| *on != floor || known.as_ptr() != Arc::as_ptr(site));
        let (.., map) = self.0.get_or_insert_with(|| (Arc::downgrade(site), floor, DensityMap::new(floor)));
        let here = instant
            .people
            .iter()
            .filter(|it| it.floor == floor && !matches!(it.activity, Activity::Riding(_)));
        let (mut mesh, half) = (Mesh::default(), DensityMap::CELL.0 / 2.0);
        for (at, level) in map.levels(site, here.map(|person| person.position.truncate())) {
            let cell = Rect::from_two_pos(pen.camera.to_screen(at - half), pen.camera.to_screen(at + half));
            let strength = if level == CrowdLevel::A { 0.15 } else { 0.6 };
            mesh.add_colored_rect(cell, level_colour(pen.theme, level).gamma_multiply(strength));
        }
        pen.painter.add(mesh);
    }
}

/// The key to the heat map's colours.
pub(super) fn density_key(pen: &Pen, is_playing: bool) {
    let (corner, font) = (pen.camera.rect.right_bottom() - vec2(10.0, 8.0), FontId::proportional(11.0));
    for (place, &level) in (0..).zip(CrowdLevel::ALL.iter().rev()) {
        let right = corner.x - 18.0 * place as f32;
        let swatch = Rect::from_min_max(pos2(right - 17.0, corner.y - 15.0), pos2(right, corner.y));
        pen.painter.rect_filled(swatch, 2, level_colour(pen.theme, level));
        pen.painter.text(
            swatch.center(),
            Align2::CENTER_CENTER,
            level.label(),
            font.clone(),
            pen.theme.on_accent,
        );
    }
    let caption = if is_playing { "Fruin's level" } else { "Play to see the crowd's density" };
    pen.painter.text(corner - vec2(0.0, 17.0), Align2::RIGHT_BOTTOM, caption, font, pen.theme.text_weak);
}

/// The floor's longest walk, its exits and, unless they are being played, its trapped people.
pub(super) fn ways_out(pen: &Pen, editor: &Editor, clearance: &Clearance, is_playing: bool) {
    let (theme, floor) = (pen.theme, editor.floor());
    let travel =
        clearance.floors.iter().find(|it| it.floor == floor).and_then(|it| it.longest_travel.as_ref());
    if let Some(travel) = travel {
        let path: Vec<_> = travel.path.iter().map(|&at| pen.camera.to_screen(at)).collect();
        pen.painter.extend(Shape::dashed_line(&path, (2.0, theme.guide), 7.0, 4.0));
        if let Some(&start) = path.first().filter(|&&start| pen.camera.rect.contains(start)) {
            pen.painter.circle_filled(start, 4.0, theme.guide);
            let words = format!("Longest travel {}", editor.units.rough_length(travel.distance));
            pen.tag(start - vec2(0.0, 7.0), Align2::CENTER_BOTTOM, &words, (theme.on_accent, theme.guide));
        }
    }
    for way in &clearance.ways_out {
        let Some((_, at)) = way.place.filter(|place| place.0 == floor) else { continue };
        let at = pen.camera.to_screen(at);
        let (words, plate) = if way.closed {
            (format!("{}: closed", way.name), theme.error)
        } else {
            (format!("{}: {}", way.name, way.people), theme.success)
        };
        if pen.camera.rect.contains(at) {
            pen.tag(at + vec2(0.0, 8.0), Align2::CENTER_TOP, &words, (theme.on_accent, plate));
        }
    }
    let trapped = clearance.trapped_people.iter().filter(|it| it.floor == floor && !is_playing);
    for &at in trapped.flat_map(|it| &it.places) {
        pen.painter.circle_filled(pen.camera.to_screen(at), pen.points(0.2).max(2.0), theme.error);
    }
}
