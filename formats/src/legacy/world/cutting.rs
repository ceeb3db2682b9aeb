//! Cuts, which take a box out of what has been drawn so far, and the doors that hang in them.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Door, DoorKind, Shape};
use hoistway_sim::units::{Degrees, FOOT, Metres};

use super::World;
use super::drawing::{FaceTexture, WallLine};
use super::parts::{Cut, Mesh};
use super::polygon::{Bounds, NOISE, long_axis};
use crate::legacy::fault::{Result, require, within};
use crate::legacy::limits;

/// In metres. An export rounds to a thousandth of a foot.
const SAME_DISTANCE: f64 = 0.0013;

impl World {
    /// Gives the indices of the parts that it reached.
    pub fn cut(&mut self, mesh: Mesh, cut: &Cut) -> Result<Vec<usize>> {
        let parts = self.meshes.get(&mesh).map_or(&[][..], Vec::as_slice);
        let (mut reached, mut searched) = (Vec::new(), parts.len() + 16);
        for (_, index) in parts.iter().filter(|(bounds, _)| bounds.touches(&cut.bounds)) {
            let part = &mut self.parts[*index];
            searched += part.polygons.iter().map(|polygon| 2 * polygon.corners.len()).sum::<usize>();
            if part.polygons.iter().any(|polygon| cut.reaches(&Bounds::of(&polygon.corners))) {
                within(part.cuts.len() + 1, limits::CUTS_OF_A_PART, "cuts in one wall or slab")?;
                part.cuts.push(Cut { run: self.run, ..cut.clone() });
                reached.push(*index);
            }
        }
        self.search(searched)?;
        self.spend_corners(4 * reached.len()).map(|()| reached)
    }

    /// Cuts a floor's level and interfloor.
    pub fn cut_floor(&mut self, floor: i32, cut: &Cut) -> Result<Vec<usize>> {
        Ok([self.cut(Mesh::Level(floor), cut)?, self.cut(Mesh::Interfloor(floor), cut)?].concat())
    }

    /// Cuts a floor, the wells that pass it, and the exterior.
    pub fn cut_all(&mut self, floor: i32, cut: &Cut) -> Result<Vec<usize>> {
        let mut reached = self.cut_floor(floor, cut)?;
        self.search(self.wells.len())?;
        for index in 0..self.wells.len() {
            if (self.wells[index].bottom..=self.wells[index].top).contains(&floor) {
                reached.extend(self.cut(Mesh::Well(index, floor), cut)?);
            }
        }
        let bounds = cut.bounds.moved(DVec3::Z * self.altitude(floor));
        reached.extend(self.cut(Mesh::External, &Cut { bounds, ..cut.clone() })?);
        Ok(reached)
    }

    /// Cuts a well's void through the floors that it passes. The two heights are above the
    /// altitudes of its lowest and highest floors.
    pub fn cut_well(&mut self, index: usize, [corner, opposite]: [DVec2; 2], heights: DVec2) -> Result {
        let well = &self.wells[index];
        let (bottom, top, corner, opposite) =
            (well.bottom, well.top, well.centre + corner, well.centre + opposite);
        let between = |from: f64, to: f64| Cut {
            well: Some(index),
            ..Cut::new(Bounds::between(corner.extend(from), opposite.extend(to)), false, true)
        };
        for floor in bottom..=top {
            let whole =
                self.floors.get(&floor).map_or(0.0, |storey| storey.height + storey.interfloor + 1.0) * FOOT;
            let from = if floor == bottom { heights.x } else { 0.0 };
            self.cut_floor(
                floor,
                &between(from, if floor == top && top != bottom { heights.y } else { whole }),
            )?;
        }
        let outside = between(self.altitude(bottom) + heights.x, self.altitude(top) + heights.y);
        self.cut(Mesh::External, &outside)?;
        let void = &mut self.wells[index].void;
        if void.is_none_or(|void| void.plan_area() < outside.bounds.plan_area()) {
            *void = Some(outside.bounds);
        }
        Ok(())
    }

    /// Cuts a doorway through a well's wall and the level's, and lines the gap between the two in
    /// the mesh given, if any. The well's cut is lower by `drop`.
    pub fn cut_doorway(
        &mut self,
        well: Mesh,
        bounds: Bounds,
        drop: f64,
        lining: Option<Mesh>,
    ) -> Result<Vec<usize>> {
        let (inner, outer) =
            (Cut::new(bounds.moved(DVec3::NEG_Z * drop), true, false), Cut::new(bounds, true, false));
        let in_well = self.cut(well, &inner)?;
        let in_level = self.cut(Mesh::Level(well.floor().unwrap_or_default()), &outer)?;
        let holes = |reached: &[usize], cut: &Cut| -> Vec<Bounds> {
            let faces = reached
                .iter()
                .flat_map(|&index| &self.parts[index].polygons)
                .map(|face| Bounds::of(&face.corners));
            faces.filter(|face| cut.reaches(face)).map(|face| face.intersection(cut.bounds)).collect()
        };
        // The lining runs from the well's face nearest its middle to the outer of the level's first two.
        let (well_holes, level_holes) = (holes(&in_well, &inner), holes(&in_level, &outer));
        let level_holes = &level_holes[..level_holes.len().min(2)];
        if let (Some(mesh), Some(last), false) = (lining, level_holes.last(), well_holes.is_empty()) {
            let centre = self.origin(well);
            let nearest = |axis: usize| {
                let edges = well_holes.iter().map(|hole| hole.high[axis]);
                edges
                    .min_by(|a, b| (a - centre[axis]).abs().total_cmp(&(b - centre[axis]).abs()))
                    .unwrap_or_default()
            };
            let outermost = |axis: usize| {
                level_holes
                    .iter()
                    .map(|hole| hole.low[axis])
                    .max_by(|a, b| a.abs().total_cmp(&b.abs()))
                    .unwrap_or_default()
            };
            let from = DVec3::new(outermost(0), outermost(1), last.low.z);
            let to = DVec3::new(nearest(0), nearest(1), last.high.z);
            let face_texture = FaceTexture::new("Reveal", "ConnectionWall", DVec2::ONE);
            self.draw_reveal(mesh, face_texture, [from, to], Bounds::between(from, to).long_axis())?;
        }
        Ok([in_well, in_level].concat())
    }

    /// Hangs a door in the nearest wall that its cut has just gone through, or else in a wall with
    /// no faces. `leaf` is the door itself when shut, in the coordinates of `mesh`.
    pub fn hang_door(&mut self, mesh: Mesh, leaf: WallLine, mut door: Door, reached: &[usize]) -> Result {
        let shut = leaf.wall(self.draw_state.wall_shift);
        require(shut.length().0 > NOISE && leaf.ends[0].1 > NOISE, || {
            "a door has no width or no height".into()
        })?;
        let middle = shut.start.midpoint(shut.end);
        let candidates = reached.iter().filter_map(|&index| {
            let part = &self.parts[index];
            let (Some(Shape::Wall(wall)), Some(cut)) = (&part.shape, part.cuts.last()) else { return None };
            let (along, inset) =
                (wall.direction().dot(middle - wall.start), wall.direction().perp_dot(middle - wall.start));
            let height = cut.bounds.centre().z;
            let holds_it = wall.direction().dot(shut.direction()) > 1.0 - NOISE
                && (0.0..=wall.length().0).contains(&along)
                && (wall.bottom.offset().0..=wall.top.offset().0).contains(&height)
                && (cut.bounds.size().z - leaf.ends[0].1).abs() < NOISE
                && (part.mesh.floor().is_none()
                    || (cut.bounds.low.z - self.local_height(mesh, part.mesh, leaf.ends[0].0.z)).abs()
                        < NOISE);
            // An export keeps the faces, but not a wall's undrawn thickness or the order of drawing.
            let rounded = |length: f64| (length / SAME_DISTANCE).round() as i64;
            let corners = part.polygons.iter().flat_map(|polygon| &polygon.corners);
            let offsets =
                corners.map(|corner| rounded(wall.direction().perp_dot(middle - corner.truncate())));
            let rank = (offsets.map(|offset| (offset.abs(), offset)).min(), rounded(wall.length().0));
            holds_it.then_some((index, inset, rank))
        });
        if let Some((index, inset, _)) = candidates.min_by_key(|(.., rank)| *rank) {
            door.inset = Metres(inset).tidy();
            if let Some(cut) = self.parts[index].cuts.last_mut() {
                cut.door = Some(Box::new(door));
            }
            return Ok(());
        }
        let bounds =
            Bounds::between(shut.start.extend(shut.bottom.offset().0), shut.end.extend(shut.top.offset().0));
        let index = self.add(mesh, "Door", Some(Shape::Wall(shut)), Vec::new())?;
        let cut = Cut { door: Some(Box::new(door)), run: self.run, ..Cut::new(bounds, true, false) };
        self.parts[index].cuts.push(cut);
        Ok(())
    }

    /// Turns a floor's door of this name about the end that the original turns it about, and says whether
    /// there is one. `clockwise` is in degrees. A door that hangs in a wall stays as it is.
    pub fn turn_door(&mut self, floor: i32, name: &str, clockwise: f64) -> Result<bool> {
        self.search(self.parts_of(Mesh::Level(floor)).count())?;
        let is_named = |cut: &Cut| cut.door.as_ref().is_some_and(|door| door.name.eq_ignore_ascii_case(name));
        let mut indices = self.meshes.get(&Mesh::Level(floor)).into_iter().flatten().map(|(_, index)| *index);
        let found = indices.find(|&index| self.parts[index].cuts.iter().any(is_named));
        let Some(part) = found.map(|index| &mut self.parts[index]).filter(|part| part.polygons.is_empty())
        else {
            return Ok(false);
        };
        let (Some(Shape::Wall(wall)), [Cut { door: Some(door), bounds, .. }]) =
            (&mut part.shape, &mut part.cuts[..])
        else {
            return Ok(false);
        };
        let pivots_at_end = match door.kind {
            DoorKind::Revolving => return Ok(false),
            DoorKind::Sliding => long_axis(wall.direction()) == 0,
            _ => door.hinged_at_end,
        };
        let (pivot, turn) =
            (if pivots_at_end { wall.end } else { wall.start }, Degrees(-clockwise).direction());
        [wall.start, wall.end] = [wall.start, wall.end].map(|end| pivot + turn.rotate(end - pivot));
        *bounds = Bounds::between(wall.start.extend(bounds.low.z), wall.end.extend(bounds.high.z));
        Ok(true)
    }

    /// A height of one mesh, as another measures it.
    fn local_height(&self, from: Mesh, to: Mesh, height: f64) -> f64 {
        let altitude = |mesh: Mesh| mesh.floor().map_or(0.0, |floor| self.altitude(floor));
        height + altitude(from) - altitude(to)
    }
}
