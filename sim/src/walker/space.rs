//! Finds the triangles of a scene that lie along a ray or near a point.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::{Affine3A, DVec2, DVec3, Vec3};

use super::pose::Pose;
use crate::building::{FloorNumber, Object, Owner, Shape};
use crate::geometry::{Piece, Scene, Surface};
use crate::units::Metres;

/// A scene, indexed by floor as each is first asked about.
#[derive(Debug)]
pub struct Space {
    scene: Scene,
    storeys: Vec<OnceLock<Vec<MeshInstance>>>,
    /// With heights from the owner's, and a box round them all.
    travelling: OnceLock<BTreeMap<Owner, (Vec<MeshInstance>, BoundingBox)>>,
    /// The pieces that are keys, and where each lies in plan.
    keys: OnceLock<Vec<(usize, DVec2)>>,
}

/// One copy of a mesh.
#[derive(Clone, Copy, Debug)]
struct MeshInstance {
    piece: usize,
    variant: usize,
    floor: Option<FloorNumber>,
    height: Metres,
    extent: BoundingBox,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BoundingBox {
    pub low: Vec3,
    pub high: Vec3,
}

impl BoundingBox {
    fn raised(self, by: Metres) -> Self {
        let rise = Vec3::Z * by.0 as f32;
        Self { low: self.low + rise, high: self.high + rise }
    }

    pub fn meets(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    fn is_on_ray(self, from: Vec3, reciprocal: Vec3, reach: f32) -> bool {
        let (one, other) = ((self.low - from) * reciprocal, (self.high - from) * reciprocal);
        one.min(other).max_element().max(0.0) <= one.max(other).min_element().min(reach)
    }
}

/// A surface where it stands now.
#[derive(Clone, Copy)]
pub(super) struct PlacedSurface<'a> {
    pub piece: &'a Piece,
    pub floor: Option<FloorNumber>,
    pub surface: &'a Surface,
    pub place: Affine3A,
}

/// Where a ray meets a surface.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hit<'a> {
    /// Along the ray.
    pub distance: Metres,
    /// In the building's coordinates.
    pub point: DVec3,
    /// Out of the triangle's front. It points along the ray if the back was met.
    pub normal: DVec3,
    /// What was met.
    pub piece: &'a Piece,
    /// The floor that this copy of the piece is measured from.
    pub floor: Option<FloorNumber>,
    /// Which of its surfaces.
    pub surface: &'a Surface,
}

impl Hit<'_> {
    /// What picking it selects.
    pub fn object(&self) -> Object {
        self.surface.opening.map_or(self.piece.object, |index| self.piece.opening_object(index))
    }
}

impl Default for Space {
    fn default() -> Self {
        Self::new(Scene::default())
    }
}

impl Space {
    /// Takes next to no time.
    pub fn new(scene: Scene) -> Self {
        let storeys = (0..scene.building().floors.len().max(1)).map(|_| OnceLock::new()).collect();
        Self { scene, storeys, travelling: OnceLock::new(), keys: OnceLock::new() }
    }

    /// The scene that it indexes.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The nearest surface along a ray, from either side, among those that `accept` takes.
    /// `direction` is a unit vector.
    pub fn cast<'a>(
        &'a self,
        pose: &Pose,
        (from, direction): (DVec3, DVec3),
        reach: Metres,
        mut accept: impl FnMut(&Hit<'a>) -> bool,
    ) -> Option<Hit<'a>> {
        let (start, heading) = (from.as_vec3(), direction.as_vec3());
        let reciprocal = heading.map(|part| 1.0 / if part == 0.0 { 1e-20 } else { part });
        let (mut nearest, reach) = (None, std::cell::Cell::new(reach.0 as f32));
        let on_ray = |extent: BoundingBox| extent.is_on_ray(start, reciprocal, reach.get());
        let mut meet = |PlacedSurface { piece, floor, surface, place }| {
            let back = Affine3A::inverse(&place);
            let (start, heading) = (back.transform_point3(start), back.transform_vector3(heading));
            for corners in triangles(surface) {
                let Some(distance) = meets_triangle(start, heading, corners).filter(|&far| far < reach.get())
                else {
                    continue;
                };
                let normal = place.transform_vector3(normal_of(corners)).as_dvec3();
                let point = from + direction * f64::from(distance);
                let hit = Hit { distance: Metres(distance.into()), point, normal, piece, floor, surface };
                if accept(&hit) {
                    reach.set(distance);
                    nearest = Some(hit);
                }
            }
        };
        self.visit_travelling(pose, &on_ray, &mut meet);
        let mut storey = self.floor_index_at(from.z);
        loop {
            self.visit(self.storey(storey), Metres::ZERO, pose, &on_ray, &mut meet);
            match self.floor_index_at(from.z + direction.z * f64::from(reach.get())) {
                last if last > storey && direction.z > 0.0 => storey += 1,
                last if last < storey && direction.z < 0.0 => storey -= 1,
                _ => return nearest,
            }
        }
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = (&Piece, DVec2)> {
        let pieces = self.scene.pieces();
        let key = |index: usize| match &pieces[index].element.shape {
            Shape::Prop(placed) => placed.key.map(|_| (index, placed.at)),
            _ => None,
        };
        let keys = self.keys.get_or_init(|| (0..pieces.len()).filter_map(key).collect());
        keys.iter().map(|&(index, at)| (&*pieces[index], at))
    }

    /// Offers each surface that may be in a box. One that passes several floors may come twice.
    pub(super) fn near<'a>(
        &'a self,
        pose: &Pose,
        within: BoundingBox,
        mut offer: impl FnMut(PlacedSurface<'a>),
    ) {
        let is_near = |extent: BoundingBox| extent.meets(within);
        self.visit_travelling(pose, &is_near, &mut offer);
        for storey in self.floor_index_at(within.low.z.into())..=self.floor_index_at(within.high.z.into()) {
            self.visit(self.storey(storey), Metres::ZERO, pose, &is_near, &mut offer);
        }
    }

    fn visit_travelling<'a>(
        &'a self,
        pose: &Pose,
        wanted: &impl Fn(BoundingBox) -> bool,
        offer: &mut impl FnMut(PlacedSurface<'a>),
    ) {
        for (&owner, (entries, extent)) in self.travelling.get_or_init(|| self.list_travelling()) {
            let shaft = BoundingBox { low: extent.low.with_z(-1e6), high: extent.high.with_z(1e6) };
            if !wanted(shaft) {
                continue;
            }
            let height = pose.height(self.scene.building(), owner);
            if wanted(extent.raised(height)) {
                self.visit(entries, height, pose, wanted, offer);
            }
        }
    }

    fn visit<'a>(
        &'a self,
        entries: &[MeshInstance],
        raised: Metres,
        pose: &Pose,
        wanted: &impl Fn(BoundingBox) -> bool,
        offer: &mut impl FnMut(PlacedSurface<'a>),
    ) {
        for entry in entries.iter().filter(|entry| wanted(entry.extent.raised(raised))) {
            let (piece, floor) = (&*self.scene.pieces()[entry.piece], entry.floor);
            let place = piece.transform(entry.height + raised);
            for surface in &piece.variants[entry.variant].mesh.surfaces {
                offer(PlacedSurface {
                    piece,
                    floor,
                    surface,
                    place: place * pose.motion(piece, floor, surface),
                });
            }
        }
    }

    fn floor_index_at(&self, height: f64) -> usize {
        let floors = &self.scene.building().floors;
        floors.index(floors.floor_at(Metres(height))).unwrap_or(0)
    }

    /// Every mesh that has triangles, standing at height 0.
    fn meshes(&self, travelling: bool) -> impl Iterator<Item = (&Piece, MeshInstance)> {
        let pieces = self.scene.pieces().iter().enumerate();
        pieces.filter(move |(_, piece)| piece.element.owner.travels() == travelling).flat_map(
            |(index, piece)| {
                let place = piece.transform(Metres::ZERO);
                let drawn = piece.variants.iter().enumerate().filter(|(_, it)| !it.mesh.surfaces.is_empty());
                drawn.map(move |(variant, drawn)| {
                    let mesh = &drawn.mesh;
                    let centre = place.transform_point3(mesh.low.midpoint(mesh.high));
                    let mut half = place.matrix3.abs() * (mesh.high - mesh.low) / 2.0 + 0.01;
                    if mesh.surfaces.iter().any(|surface| surface.motion.is_some()) {
                        half += Vec3::new(2.0, 2.0, 0.0);
                    }
                    let extent = BoundingBox { low: centre - half, high: centre + half };
                    (
                        &**piece,
                        MeshInstance { piece: index, variant, floor: None, height: Metres::ZERO, extent },
                    )
                })
            },
        )
    }

    fn storey(&self, storey: usize) -> &[MeshInstance] {
        self.storeys[storey].get_or_init(|| {
            let floors = &self.scene.building().floors;
            let number = floors.lowest().offset(storey as i32);
            let bottom = if storey == 0 { f64::MIN } else { floors.elevation(number).0 };
            let top = if number < floors.highest() { floors.elevation(number.offset(1)).0 } else { f64::MAX };
            let mut entries = Vec::new();
            for (piece, entry) in self.meshes(false) {
                let (low, high) = (f64::from(entry.extent.low.z), f64::from(entry.extent.high.z));
                let on = &piece.variants[entry.variant].floors;
                let candidates =
                    floors.floor_at(Metres(bottom - high)).0..=floors.floor_at(Metres(top - low)).0;
                let copies = candidates.map(FloorNumber).filter(|&floor| on.contains(floor)).map(Some);
                for floor in copies.chain(on.is_empty().then_some(None)) {
                    let height = floor.map_or(Metres::ZERO, |floor| floors.elevation(floor));
                    if height.0 + high >= bottom && height.0 + low <= top {
                        entries.push(MeshInstance {
                            floor,
                            height,
                            extent: entry.extent.raised(height),
                            ..entry
                        });
                    }
                }
            }
            entries
        })
    }

    fn list_travelling(&self) -> BTreeMap<Owner, (Vec<MeshInstance>, BoundingBox)> {
        let mut owners = BTreeMap::new();
        for (piece, entry) in self.meshes(true) {
            let (entries, all) = owners.entry(piece.element.owner).or_insert((Vec::new(), entry.extent));
            *all = BoundingBox { low: all.low.min(entry.extent.low), high: all.high.max(entry.extent.high) };
            entries.push(entry);
        }
        owners
    }
}

pub(super) fn triangles(surface: &Surface) -> impl Iterator<Item = [Vec3; 3]> + Clone {
    surface
        .indices
        .as_chunks()
        .0
        .iter()
        .map(|corners: &[u32; 3]| corners.map(|index| surface.positions[index as usize]))
}

pub(super) fn normal_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

/// How far along a ray it crosses a triangle, by Möller and Trumbore's method.
pub(super) fn meets_triangle(from: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    const SLACK: f32 = 1e-5;
    let (along, across, offset) = (b - a, c - a, from - a);
    let (side, lift) = (direction.cross(across), offset.cross(along));
    let volume = along.dot(side);
    let (u, v, distance) =
        (offset.dot(side) / volume, direction.dot(lift) / volume, across.dot(lift) / volume);
    (u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK && distance >= 0.0).then_some(distance)
}
