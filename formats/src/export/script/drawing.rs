//! Turns facets into as few walls, floors and custom polygons as draw exactly them.

use glam::{DVec2, DVec3};
use hoistway_sim::building::Building;

use super::facets::Facet;
use super::layout::{Copies, Target};
use super::listing::{Command, Style};
use super::textures::Textures;
use super::tiling::{self, Tiling};
use super::words::number;
use crate::legacy::is_first_side;

/// How many earlier boxes a side is tried against, which bounds the work.
const OPEN_SOLIDS: usize = 64;

/// One command, before it is given a mesh and a height to measure from.
#[derive(Clone, Debug)]
pub(super) struct DrawCommand {
    form: Form,
    /// The texture of each side that is drawn, in the order of `DrawWalls`.
    textures: [Option<String>; 6],
    tiling: Tiling,
    /// A `SetTextureMapping` line.
    pinning: Option<String>,
}

#[derive(Clone, Debug)]
enum Form {
    /// The foot and the height of each end.
    Wall {
        ends: [(DVec3, f64); 2],
        thickness: f64,
    },
    Floor {
        low: DVec3,
        high: DVec3,
    },
    /// Clockwise from the front.
    Polygon(Vec<DVec3>),
}

impl DrawCommand {
    /// A facet with a texture once over it.
    pub fn picture(facet: &Facet, texture: &str) -> Self {
        let (texture, tiling) = (texture.to_owned(), Tiling::once());
        match facet.square_facing() {
            Some(facing) => {
                Solid(vec![SolidSide { facing, bounds: facet.bounds(), texture }]).draw_command(tiling)
            }
            None => alone(facet, texture, Some(tiling)),
        }
    }

    /// `spelling` gives a texture's name as it is to be written.
    pub fn command(&self, name: &str, place: &Copies, spelling: impl Fn(&str) -> String) -> Command {
        let textures = self.textures.each_ref().map(|side| side.as_deref().map(&spelling));
        let texture = textures.iter().flatten().next().map_or("", String::as_str);
        let mut text = self.line(name, texture, place);
        if textures.iter().flatten().any(|other| other != texture) {
            let sides = textures.each_ref().map(|side| side.as_deref().unwrap_or(texture));
            text = format!("TextureOverride {}\n{text}", sides.join(", "));
        }
        let sides = Some(textures.each_ref().map(Option::is_some));
        let style = Style { sides, autosize: self.tiling.autosize, pinning: self.pinning.clone() };
        Command { target: Some(place.target), style, text }
    }

    fn line(&self, name: &str, texture: &str, place: &Copies) -> String {
        let (repeats, up) = (&self.tiling.repeats, place.above_mesh());
        let numbers =
            |values: &[f64]| values.iter().map(|value| number(*value)).collect::<Vec<_>>().join(", ");
        let line =
            |from: &DVec3, to: &DVec3| [from, to].map(|at| place.plan(at.truncate())).concat().join(", ");
        let (kind, shape) = match &self.form {
            Form::Wall { ends: [(a, height_a), (b, height_b)], thickness } => {
                let heights = numbers(&[*height_a, *height_b, a.z + up, b.z + up]);
                ("Wall", format!("{}, {}, {heights}", number(*thickness), line(a, b)))
            }
            Form::Floor { low, high } => {
                let heights = numbers(&[high.z + up; 2]);
                ("Floor", format!("{}, {}, {heights}, false, false", number(high.z - low.z), line(low, high)))
            }
            Form::Polygon(corners) => {
                let (mesh, from_base, up) = match place.target {
                    Target::Level => ("floor".to_owned(), "true, ", place.height_offset),
                    Target::External => ("external".to_owned(), "true, ", place.height_offset),
                    Target::Interfloor => ("interfloor".to_owned(), "", up),
                    Target::Shaft(shaft) => (format!("shaft {shaft}"), "", up),
                    Target::Stairwell(well) => (format!("stairwell {well}"), "", up),
                    Target::Car => ("elevatorcar".to_owned(), "", up),
                    Target::Site(mesh) => (mesh.to_owned(), "", up),
                };
                let corners: Vec<_> =
                    corners.iter().map(|at| place.point(at.truncate(), at.z + up)).collect();
                return format!(
                    "AddCustomWall {mesh}, {name}, {texture}, {from_base}{}, {repeats}",
                    corners.join(", ")
                );
            }
        };
        let arguments = format!("{name}, {texture}, {shape}, {repeats}");
        match place.target {
            Target::Level => format!("Add{kind} {arguments}, false"),
            Target::External => format!("Add{kind} {arguments}, true"),
            Target::Interfloor => format!("AddInterfloor{kind} {arguments}"),
            Target::Shaft(shaft) => format!("AddShaft{kind} {shaft}, {arguments}"),
            Target::Stairwell(well) => format!("AddStairs{kind} {well}, {arguments}"),
            Target::Car => format!("Add{kind} {arguments}"),
            Target::Site(mesh) => format!("Add{kind} {mesh}, {arguments}"),
        }
    }
}

pub(super) fn draw_commands(
    facets: &[Facet],
    building: &Building,
    textures: &mut Textures,
) -> Vec<DrawCommand> {
    let (mut draw_commands, mut solids) = (Vec::new(), Vec::<(Tiling, Solid)>::new());
    for facet in facets {
        let (texture, tiling) = (textures.look(facet.look), Tiling::of(building, facet));
        match (facet.square_facing(), tiling) {
            (Some(facing), Some(tiling)) => {
                let side = SolidSide { facing, bounds: facet.bounds(), texture };
                let mut latest = solids.iter_mut().rev().take(OPEN_SOLIDS);
                match latest.find(|(own, solid)| *own == tiling && solid.takes(&side)) {
                    Some((_, solid)) => solid.0.push(side),
                    None => solids.push((tiling, Solid(vec![side]))),
                }
            }
            (_, tiling) => draw_commands.push(alone(facet, texture, tiling)),
        }
    }
    draw_commands.extend(solids.into_iter().map(|(tiling, solid)| solid.draw_command(tiling)));
    draw_commands
}

/// Some of the sides of one box that is square to the axes. They have one tiling, as a command does.
struct Solid(Vec<SolidSide>);

struct SolidSide {
    facing: (usize, bool),
    bounds: (DVec3, DVec3),
    texture: String,
}

impl Solid {
    fn bounds<'a>(sides: impl Iterator<Item = &'a SolidSide>) -> (DVec3, DVec3) {
        super::facets::bounds(sides.flat_map(|side| [side.bounds.0, side.bounds.1]))
    }

    fn takes(&self, side: &SolidSide) -> bool {
        let sides = self.0.iter().chain([side]);
        let whole = Self::bounds(sides.clone());
        let is_whole_side = |side: &SolidSide| {
            let ((axis, forwards), (mut low, mut high)) = (side.facing, whole);
            if forwards {
                low[axis] = high[axis]
            } else {
                high[axis] = low[axis]
            }
            (low, high) == side.bounds
        };
        self.0.iter().all(|known| known.facing != side.facing) && { sides }.all(is_whole_side)
    }

    fn draw_command(self, tiling: Tiling) -> DrawCommand {
        let (low, high) = Self::bounds(self.0.iter());
        let size = high - low;
        let is_level = self.0.iter().all(|side| side.facing.0 == 2) || size.z < size.x.min(size.y);
        let across = usize::from(size.y <= size.x);
        let (form, axes) = if is_level {
            (Form::Floor { low, high }, [2, 0, 1])
        } else {
            let mut feet = [low, high.with_z(low.z)];
            feet.iter_mut().for_each(|foot| foot[across] = low[across].midpoint(high[across]));
            (
                Form::Wall { ends: feet.map(|foot| (foot, size.z)), thickness: size[across] },
                [across, 1 - across, 2],
            )
        };
        let mut textures: [Option<String>; 6] = Default::default();
        for SolidSide { facing: (axis, forwards), texture, .. } in self.0 {
            let pair = axes.iter().position(|&known| known == axis).unwrap_or_default();
            // A wall's top comes before its bottom, unlike every other pair.
            let slot = 2 * pair + usize::from(forwards != (pair == 2 && !is_level));
            textures[slot] = Some(texture);
        }
        DrawCommand { form, textures, tiling, pinning: None }
    }
}

fn alone(facet: &Facet, texture: String, tiling: Option<Tiling>) -> DrawCommand {
    let (form, second_side, first_corners) =
        as_wall(facet).or_else(|| as_floor(facet)).unwrap_or_else(|| as_polygon(facet));
    let mut textures: [Option<String>; 6] = Default::default();
    textures[usize::from(second_side)] = Some(texture);
    let pinning = tiling.is_none().then(|| tiling::pinned(facet, first_corners));
    DrawCommand { form, textures, tiling: tiling.unwrap_or_else(Tiling::once), pinning }
}

/// A form, whether the facet is its second side rather than its first, and that side's first corners.
type Fit = (Form, bool, [DVec3; 3]);

fn as_wall(facet: &Facet) -> Option<Fit> {
    let mut corners: [DVec3; 4] = facet.corners.as_slice().try_into().ok()?;
    let rightwards = facet.normal.truncate().perp();
    let along = |at: &DVec3| at.truncate().dot(rightwards);
    corners.sort_by(|one, other| along(one).total_cmp(&along(other)).then(one.z.total_cmp(&other.z)));
    let [left_foot, left_head, right_foot, right_head] = corners;
    let is_upright =
        left_foot.truncate() == left_head.truncate() && right_foot.truncate() == right_head.truncate();
    let run = (right_foot - left_foot).truncate().abs();
    let second_side = facet.normal[usize::from(run.x > run.y + 1e-5)] > 0.0;
    let ends = [(left_foot, left_head.z - left_foot.z), (right_foot, right_head.z - right_foot.z)];
    (is_upright && run != DVec2::ZERO).then_some((
        Form::Wall { ends, thickness: 0.0 },
        second_side,
        [left_head, right_head, right_foot],
    ))
}

fn as_floor(facet: &Facet) -> Option<Fit> {
    let ((2, upwards), (low, high)) = (facet.square_facing()?, facet.bounds()) else { return None };
    let (first, last) = if upwards { (high.y, low.y) } else { (low.y, high.y) };
    Some((Form::Floor { low, high }, upwards, [low.with_y(first), high.with_y(first), high.with_y(last)]))
}

fn as_polygon(facet: &Facet) -> Fit {
    let mut corners: Vec<_> = facet.corners.iter().rev().copied().collect();
    // Whichever corner the mesh began with, the line is the same. A warped face depends on its first corner.
    let key = |index: &usize| (corners[*index] * 1000.0).round().as_i64vec3().to_array();
    let lowest = (0..corners.len()).min_by_key(key).filter(|_| facet.is_flat());
    corners.rotate_left(lowest.unwrap_or_default());
    let (is_second_side, first_corners) = (!is_first_side(&corners), [corners[0], corners[1], corners[2]]);
    (Form::Polygon(corners), is_second_side, first_corners)
}
