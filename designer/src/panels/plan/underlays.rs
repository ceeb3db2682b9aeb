//! The scans and drawings under a floor.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Mesh, Rect, TextureHandle, TextureOptions, pos2};
use glam::{DVec2, Vec4};
use hoistway_formats::Diagnostic;
use hoistway_formats::pictures::Pictures;
use hoistway_sim::building::AssetPath;

use super::pen::Pen;
use crate::editor::Editor;
use crate::job::Job;
use crate::tools::Segment;

/// The most pixels a side that a scan keeps, unless the graphics card allows fewer.
const LONGEST_SIDE: usize = 4096;

enum Scan {
    Reading(Job<Result<Vec<ColorImage>, Diagnostic>>),
    /// From full size down, each half the size of the one before.
    Ready(Vec<TextureHandle>),
    /// The error has been logged.
    Unreadable,
}

#[derive(Default)]
pub(super) struct Underlays(HashMap<AssetPath, Scan>);

impl Underlays {
    pub fn draw(&mut self, pen: &Pen, editor: &mut Editor) {
        let (settings, floor) = (editor.building().settings.clone(), editor.floor());
        self.0.retain(|path, _| settings.underlays.iter().any(|underlay| underlay.image == *path));
        for underlay in settings.underlays.iter().filter(|underlay| underlay.floors.contains(floor)) {
            let scan = self.0.entry(underlay.image.clone()).or_insert_with(|| read(&underlay.image, editor));
            if let Scan::Reading(job) = scan
                && let Some(outcome) = job.poll()
            {
                *scan = match outcome.flatten() {
                    Ok(levels) => {
                        let load =
                            |image| editor.ctx().load_texture("underlay", image, TextureOptions::LINEAR);
                        Scan::Ready(levels.into_iter().map(load).collect())
                    }
                    Err(why) => {
                        editor.log.warn(why);
                        Scan::Unreadable
                    }
                };
            }
            if let Scan::Ready(levels) = scan {
                // A texture with more texels than the screen has pixels would skip some, and thin lines with them.
                let pixels = pen.points(underlay.width.0) * editor.ctx().pixels_per_point();
                let fitting = levels.iter().find(|level| level.size_vec2().x <= pixels * 1.4);
                let Some(texture) = fitting.or(levels.last()) else { continue };
                let half =
                    DVec2::new(1.0, 1.0 / f64::from(levels[0].aspect_ratio())) * underlay.width.0 / 2.0;
                let [low, high] = [-half, half].map(|corner| pen.camera.to_screen(underlay.centre + corner));
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                let fade = Color32::WHITE.gamma_multiply(underlay.opacity.clamp(0.0, 1.0) as f32);
                pen.painter.image(texture.id(), Rect::from_two_pos(low, high), whole, fade);
            }
        }
    }
}

/// The lines of a DXF or a PDF, as one mesh, since a plan may have a hundred thousand.
pub(super) fn draw_lines(pen: &Pen, segments: &[Segment]) {
    let ((low, high), colour) = (pen.camera.sight(), pen.theme.text_weak.gamma_multiply(0.8));
    let mut mesh = Mesh::default();
    for &(from, to) in
        segments.iter().filter(|(from, to)| from.max(*to).cmpge(low).all() && from.min(*to).cmple(high).all())
    {
        let (from, to) = (pen.camera.to_screen(from), pen.camera.to_screen(to));
        let (aside, first) = ((to - from).normalized().rot90(), mesh.vertices.len() as u32);
        // It fades to each side, which smooths its edges.
        for end in [from, to] {
            mesh.colored_vertex(end - aside, Color32::TRANSPARENT);
            mesh.colored_vertex(end, colour);
            mesh.colored_vertex(end + aside, Color32::TRANSPARENT);
        }
        mesh.indices.extend([0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4].map(|corner| first + corner));
    }
    pen.painter.add(mesh);
}

fn read(path: &AssetPath, editor: &Editor) -> Scan {
    let (path, building) = (path.clone(), editor.committed().clone());
    let side = editor.ctx().input(|input| input.max_texture_side).min(LONGEST_SIDE);
    Scan::Reading(editor.workers.spawn(move |_| {
        let picture = Pictures::new(side as u32).image(&building, &path)?;
        Ok(levels(crate::widgets::colour_image(&picture)))
    }))
}

/// The image and its successive halves. Plain averaging would fade a thin line to nothing, so each
/// pixel leans towards whichever of its four sources stands out most from the paper.
fn levels(image: ColorImage) -> Vec<ColorImage> {
    const SMALLEST_SIDE: usize = 32;
    const EMPHASIS: f32 = 0.65;
    let channels = |colour: Color32| Vec4::from(colour.to_array().map(f32::from));
    let samples = image.pixels.iter().step_by(61);
    let paper = samples.clone().copied().map(channels).sum::<Vec4>() / samples.len().max(1) as f32;
    let halved = |image: &ColorImage| {
        let [width, height] = image.size;
        let pixel = |(x, y): (usize, usize)| {
            let sources = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
                channels(image[((2 * x + right).min(width - 1), (2 * y + down).min(height - 1))])
            });
            let mean = sources.iter().sum::<Vec4>() / 4.0;
            let contrast = |colour: &Vec4| colour.distance_squared(paper) as u32;
            let boldest = sources.into_iter().max_by_key(contrast).unwrap_or(mean);
            let [red, green, blue, alpha] =
                mean.lerp(boldest, EMPHASIS).round().to_array().map(|it| it as u8);
            Color32::from_rgba_premultiplied(red, green, blue, alpha)
        };
        let size = image.size.map(|side| side.div_ceil(2));
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        (width.max(height) > SMALLEST_SIDE).then(|| ColorImage::new(size, places.map(pixel).collect()))
    };
    std::iter::successors(Some(image), halved).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_one_pixel_wide_still_shows_at_a_sixteenth_of_the_size() {
        for (paper, ink) in
            [(Color32::WHITE, Color32::BLACK), (Color32::from_rgb(0, 30, 120), Color32::WHITE)]
        {
            let mut scan = ColorImage::filled([515, 301], paper);
            (0..301).for_each(|y| scan[(203, y)] = ink);
            let small = &levels(scan)[4];
            assert_eq!((small.size, small[(3, 9)]), ([33, 19], paper));
            assert!(small[(203 / 16, 9)].r().abs_diff(paper.r()) > 100, "{:?}", small[(203 / 16, 9)]);
        }
    }
}
