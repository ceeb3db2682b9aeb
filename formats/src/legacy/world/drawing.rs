//! Draws walls, slabs, boxes and polygons as the original does.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Column, Face, Faces, Level, Shape, Slab, Wall, rectangle};
use hoistway_sim::units::Metres;

use super::World;
use super::draw_state::{DrawState, Layout, Slots};
use super::parts::{Mesh, Polygon};
use super::polygon::{Bounds, NOISE, is_first_side, long_axis, normal, reversed, upright};
use super::textures::TextureFit;
use crate::legacy::fault::Result;
use crate::legacy::log::Topic;
use crate::legacy::report::Outcome;

/// What a command draws with.
#[derive(Clone, Copy)]
pub(in crate::legacy) struct FaceTexture<'a> {
    pub name: &'a str,
    pub texture: &'a str,
    pub repeats: DVec2,
    pub may_autosize: bool,
}

impl<'a> FaceTexture<'a> {
    pub fn new(name: &'a str, texture: &'a str, repeats: DVec2) -> Self {
        Self { name, texture, repeats, may_autosize: true }
    }

    pub fn fitted(self) -> Self {
        Self { may_autosize: false, ..self }
    }
}

#[derive(Clone, Copy)]
pub(in crate::legacy) struct WallLine {
    /// The foot and height of each end.
    pub ends: [(DVec3, f64); 2],
    pub thickness: f64,
}

impl WallLine {
    pub fn level(from: DVec3, to: DVec2, height: f64, thickness: f64) -> Self {
        Self { ends: [(from, height), (to.extend(from.z), height)], thickness }
    }

    /// The axis that it runs along, and its ends with the low one first.
    fn ordered(&self) -> (usize, [(DVec3, f64); 2]) {
        let [first, second] = self.ends;
        let axis = long_axis((second.0 - first.0).truncate());
        (axis, if first.0[axis] <= second.0[axis] { [first, second] } else { [second, first] })
    }

    /// Without faces. Thickness lies along the other axis, not the normal, so a slanting wall is thinner.
    pub fn wall(&self, shift: f64) -> Wall {
        let (axis, [(start, start_height), (end, end_height)]) = self.ordered();
        let offset = DVec2::AXES[1 - axis] * self.thickness * shift;
        let mut wall = Wall::new(start.truncate() + offset, end.truncate() + offset);
        wall.thickness = Metres(self.thickness.abs() * wall.direction()[axis]);
        (wall.bottom, wall.top) = (at(start.z), at(start.z + start_height));
        wall.bottom_rise = Metres(end.z - start.z);
        wall.top_rise = Metres(end.z + end_height - start.z - start_height);
        (wall.faces, wall.joins) = (Faces::default(), false);
        wall
    }
}

#[derive(Clone, Copy)]
pub(in crate::legacy) struct SlabArea {
    pub corners: [DVec3; 2],
    pub thickness: f64,
    /// Whether the two heights differ along X rather than along the plan's Y.
    pub slopes_along_x: bool,
    pub rotates_texture: bool,
    /// The old form, which can turn its faces inside out.
    pub is_old: bool,
}

impl SlabArea {
    pub fn flat(corner: DVec3, opposite: DVec2) -> Self {
        let corners = [corner, opposite.extend(corner.z)];
        Self { corners, thickness: 0.0, slopes_along_x: false, rotates_texture: false, is_old: false }
    }
}

/// Which faces of a box are drawn.
#[derive(Clone, Copy)]
pub(in crate::legacy) struct BoxFaces {
    pub inside: bool,
    pub outside: bool,
    pub top: bool,
    pub bottom: bool,
}

impl BoxFaces {
    pub const ALL: Self = Self { inside: true, outside: true, top: true, bottom: true };
    pub const OUTER: Self = Self { inside: false, ..Self::ALL };
}

/// A height as parts hold it.
pub(in crate::legacy) fn at(height: f64) -> Level {
    Level::Floor(Metres(height))
}

impl World {
    /// Draws with a draw state of its own, as the commands that build things from walls do.
    pub fn with_slots<T>(&mut self, slots: Slots, draw: impl FnOnce(&mut Self) -> T) -> T {
        let own = DrawState {
            slots,
            autosize: self.draw_state.autosize,
            wall_shift: self.draw_state.wall_shift,
            ..DrawState::default()
        };
        let scripts = std::mem::replace(&mut self.draw_state, own);
        let result = draw(self);
        self.draw_state = scripts;
        result
    }

    fn polygon(
        &mut self,
        corners: Vec<DVec3>,
        face: Face,
        slot: usize,
        face_texture: FaceTexture,
        layout: &Layout,
    ) -> Polygon {
        let overrides = self.draw_state.overrides.clone();
        let texture = self.texture(overrides.as_ref().map_or(face_texture.texture, |names| &names[slot]));
        let once = face_texture.repeats.map(|count| if count == 0.0 { 1.0 } else { count });
        let repeats = self.draw_state.flips.map_or(once, |flips| once * flips[slot]);
        let fit = TextureFit {
            repeats,
            autosize: face_texture.may_autosize.then_some(self.draw_state.autosize),
            layout,
        };
        Polygon { finish: texture.on(&corners, fit), corners, face, inside: false }
    }

    fn draws_nothing(&mut self, why: &str) -> Result {
        let describe = || (format!("{why}, so it is not drawn"), None);
        self.log.record(Outcome::Ignored, Topic::Line(self.log.position), describe);
        Ok(())
    }

    /// The slots that are drawn on something this thick.
    fn drawn_slots(&self, thickness: f64) -> impl Iterator<Item = usize> + use<> {
        let slots = self.draw_state.slots;
        (0..if thickness == 0.0 { 2 } else { 6 }).filter(move |&slot| slots[slot])
    }

    pub fn draw_wall(&mut self, mesh: Mesh, face_texture: FaceTexture, line: WallLine) -> Result {
        let (axis, [low, high]) = line.ordered();
        if low.0.truncate().distance(high.0.truncate()) < NOISE || (low.1 == 0.0 && high.1 == 0.0) {
            return self.draws_nothing("a wall has no length or no height");
        }
        // Seen from the − side, a wall along X has its low end on the left, and one along Y on the right.
        let (left, right) = if axis == 0 { (low, high) } else { (high, low) };
        let moved = |(foot, height): (DVec3, f64), side: f64| {
            (foot + DVec3::AXES[1 - axis] * line.thickness * (self.draw_state.wall_shift + side), height)
        };
        let [near_left, near_right, far_left, far_right] =
            [moved(left, -0.5), moved(right, -0.5), moved(left, 0.5), moved(right, 0.5)];
        let head = |(foot, height): (DVec3, f64)| foot + DVec3::Z * height;
        let (near, far) = if axis == 0 { (Face::Right, Face::Left) } else { (Face::Left, Face::Right) };
        let (layout, mut polygons) = (self.draw_state.layout.clone(), Vec::with_capacity(2));
        for slot in self.drawn_slots(line.thickness) {
            let end = if slot == 2 { Face::Start } else { Face::End };
            let (corners, face) = match slot {
                0 => (upright(near_left, near_right), near),
                1 => (upright(far_right, far_left), far),
                2 | 3 if (slot == 2) == (axis == 0) => (upright(far_left, near_left), end),
                2 | 3 => (upright(near_right, far_right), end),
                4 => ([far_left, far_right, near_right, near_left].map(head).to_vec(), Face::Top),
                _ => (vec![near_left.0, near_right.0, far_right.0, far_left.0], Face::Bottom),
            };
            polygons.push(self.polygon(corners, face, slot, face_texture, &layout));
        }
        let is_inside_out = line.thickness < 0.0 || low.1.min(high.1) < 0.0;
        let shape = (!is_inside_out).then(|| Shape::Wall(line.wall(self.draw_state.wall_shift)));
        self.add(mesh, face_texture.name, shape, polygons).map(drop)
    }

    pub fn draw_slab(&mut self, mesh: Mesh, face_texture: FaceTexture, area: SlabArea) -> Result {
        let [first, second] = area.corners;
        let run = (second - first).truncate();
        if run.abs().min_element() < NOISE {
            return self.draws_nothing("a slab has no area");
        }
        let axis = usize::from(!area.slopes_along_x);
        let slope = DVec2::AXES[axis] * (second.z - first.z) / run[axis];
        let bounds = Bounds::between(first, second);
        let (low, high) = (bounds.low.truncate(), bounds.high.truncate());
        let top = first.z + area.thickness * (self.draw_state.slab_shift + 0.5);
        let top_at = |point: DVec2| point.extend(top + slope.dot(point - first.truncate()));
        let upper = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)].map(top_at);
        let lower = upper.map(|corner| corner - DVec3::Z * area.thickness);
        let edge = |index: usize| {
            let corners = upright((lower[index], area.thickness), (lower[(index + 1) % 4], area.thickness));
            (corners, Face::Edge(index as u16))
        };
        let is_reversed = area.is_old && (run.x * run.y < 0.0) != area.slopes_along_x;
        let mut layout = self.draw_state.layout.clone();
        if let Layout::Planar { rotate, .. } = &mut layout {
            *rotate = area.rotates_texture;
        }
        let mut polygons = Vec::with_capacity(2);
        for slot in self.drawn_slots(area.thickness) {
            let (corners, face) = match slot {
                0 => (lower.to_vec(), Face::Bottom),
                1 => (reversed(upper.to_vec()), Face::Top),
                _ => edge([3, 1, 0, 2][slot - 2]),
            };
            let corners = if is_reversed { reversed(corners) } else { corners };
            polygons.push(self.polygon(corners, face, slot, face_texture, &layout));
        }
        let mut slab = Slab::new(rectangle(low, high));
        (slab.top, slab.thickness, slab.slope) = (at(upper[0].z), Metres(area.thickness), slope);
        slab.faces = Faces::default();
        let shape = (!is_reversed && area.thickness >= 0.0).then_some(Shape::Slab(slab));
        self.add(mesh, face_texture.name, shape, polygons).map(drop)
    }

    pub fn draw_box(
        &mut self,
        mesh: Mesh,
        face_texture: FaceTexture,
        bounds: Bounds,
        faces: BoxFaces,
    ) -> Result {
        let (Bounds { low, high }, size) = (bounds, bounds.size());
        let feet = [low, low.with_x(high.x), high.with_z(low.z), low.with_y(high.y)];
        let side = |index: usize, slot: usize| {
            (upright((feet[index], size.z), (feet[(index + 1) % 4], size.z)), Face::Edge(index as u16), slot)
        };
        let mut outer = vec![side(0, 0), side(2, 1), side(1, 3), side(3, 2)];
        outer.extend(faces.bottom.then(|| (feet.to_vec(), Face::Bottom, 5)));
        outer.extend(
            faces.top.then(|| (reversed(feet.map(|foot| foot.with_z(high.z)).to_vec()), Face::Top, 4)),
        );
        outer.retain(|(corners, ..)| normal(corners).length() > NOISE * NOISE);
        let (layout, flips, mut polygons) =
            (self.draw_state.layout.clone(), self.draw_state.flips.take(), Vec::new());
        for (corners, face, slot) in outer {
            if faces.inside {
                let inner = self.polygon(reversed(corners.clone()), face, slot, face_texture, &layout);
                polygons.push(Polygon { inside: true, ..inner });
            }
            if faces.outside {
                polygons.push(self.polygon(corners, face, slot, face_texture, &layout));
            }
        }
        self.draw_state.flips = flips;
        let mut column = Column::new(rectangle(low.truncate(), high.truncate()));
        (column.bottom, column.top, column.faces) = (at(low.z), at(high.z), Faces::default());
        let shape = (size.min_element() > NOISE).then_some(Shape::Column(column));
        self.add(mesh, face_texture.name, shape, polygons).map(drop)
    }

    /// Its first face looks along −X or −Y, or upwards, whichever way its corners were given.
    pub fn draw_polygon(&mut self, mesh: Mesh, face_texture: FaceTexture, corners: Vec<DVec3>) -> Result {
        let Some(given) = normal(&corners).try_normalize() else {
            return self.draws_nothing("a polygon has no area");
        };
        let is_backwards = !is_first_side(&corners);
        let (front, outward) = if is_backwards { (reversed(corners), -given) } else { (corners, given) };
        let extrusion = self.draw_state.extrusion.clone();
        let depth = outward * extrusion.as_ref().map_or(0.0, |extrusion| extrusion.thickness);
        let (layout, slots, mut polygons) =
            (self.draw_state.layout.clone(), self.draw_state.slots, Vec::new());
        if slots[0] {
            polygons.push(self.polygon(front.clone(), Face::All, 0, face_texture, &layout));
        }
        if slots[1] {
            let back = front.iter().rev().map(|corner| corner - depth).collect();
            polygons.push(self.polygon(back, Face::All, 1, face_texture, &layout));
        }
        if let Some(extrusion) = extrusion.filter(|extrusion| extrusion.thickness > 0.0)
            && let Some(slot) = (2..4).find(|&slot| slots[slot])
        {
            let face_texture =
                FaceTexture { texture: &extrusion.texture, repeats: extrusion.repeats, ..face_texture };
            for (&from, &to) in front.iter().zip(front.iter().cycle().skip(1)) {
                polygons.push(self.polygon(
                    vec![from - depth, to - depth, to, from],
                    Face::All,
                    slot,
                    face_texture,
                    &layout,
                ));
            }
        }
        self.add(mesh, face_texture.name, None, polygons).map(drop)
    }

    /// Lines a doorway whose box this is: two jambs and a head, facing in.
    pub fn draw_reveal(
        &mut self,
        mesh: Mesh,
        face_texture: FaceTexture,
        [from, to]: [DVec3; 2],
        axis: usize,
    ) -> Result {
        let (height, depth) = (to.z - from.z, (to - from).truncate()[1 - axis].abs());
        if depth < NOISE || (to - from)[axis].abs() < NOISE || height == 0.0 {
            return Ok(());
        }
        for (slot, end) in [(1, from), (0, to)] {
            let (mut start, mut finish) = (from, to);
            (start[axis], finish[axis]) = (end[axis], end[axis]);
            let jamb = WallLine::level(start, finish.truncate(), height, 0.0);
            self.with_slots(std::array::from_fn(|index| index == slot), |world| {
                world.draw_wall(mesh, face_texture, jamb)
            })?;
        }
        let head = SlabArea::flat(from.with_z(to.z), to.truncate());
        self.with_slots(std::array::from_fn(|index| index == 0), |world| {
            world.draw_slab(mesh, face_texture, head)
        })
    }
}
