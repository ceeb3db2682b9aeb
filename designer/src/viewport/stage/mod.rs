//! Turns a scene and a shot into a frame, keeping all that can be used again.

mod baking;
mod caps;
mod cast;
mod composer;
mod draw_list;
mod fittings;
mod placed;
mod sealing;
mod visibility;

use std::sync::Arc;

use glam::{Affine3A, DVec3, Vec4};
use hoistway_formats::Diagnostic;
use hoistway_sim::building::{Building, Face, FloorNumber, Object, Owner};
use hoistway_sim::edit::Mark;
use hoistway_sim::geometry::Scene;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::{Hit, Pose, Space};

use super::batch::Cover;
use super::bounds::Bounds;
use super::camera::{Camera, StandardView};
use super::frame::Frame;
use super::paints::{Arrived, Palette, Shelf};
use super::shot::{Reveal, Shot};
use baking::Bakery;
use cast::{Cast, Set, is_marked};
use composer::Composer;
use placed::{Gallery, placement};

pub struct Stage {
    space: Space,
    cast: Cast,
    palette: Palette,
    bakery: Bakery,
    gallery: Gallery,
    last_plane: Vec4,
    animated: bool,
}

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    pub object: Object,
    pub face: Face,
    pub point: DVec3,
    pub normal: DVec3,
    pub floor: Option<FloorNumber>,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            space: Space::default(),
            cast: Cast::default(),
            palette: Palette::new(Arc::new(Shelf::default())),
            bakery: Bakery::default(),
            gallery: Gallery::default(),
            last_plane: Vec4::ZERO,
            animated: false,
        }
    }
}

impl Stage {
    pub fn space(&self) -> &Space {
        &self.space
    }

    pub fn building(&self) -> &Building {
        self.space.scene().building()
    }

    /// Follows an edit. Returns whether there was one.
    pub fn show(&mut self, scene: &Scene) -> bool {
        if scene.is_clone_of(self.space.scene()) && scene.building().is_clone_of(self.building()) {
            return false;
        }
        if scene.building().settings.legacy_root != self.building().settings.legacy_root {
            self.gallery = Gallery::default();
        }
        if self.palette.follow(scene.building()) {
            self.bakery = Bakery::default();
        }
        self.bakery.sweep();
        (self.space, self.cast) = (Space::new(scene.clone()), std::mem::take(&mut self.cast).recast(scene));
        true
    }

    /// Takes in the textures and files that have been read. Returns whether there were any.
    pub fn receive(&mut self, wait: bool) -> bool {
        let arrived = self.palette.receive(wait);
        if arrived == Arrived::Looks {
            self.bakery = Bakery::default();
        }
        self.gallery.receive(wait) || arrived != Arrived::Nothing
    }

    /// Whether textures or files that the last frame wanted are still on their way.
    pub fn is_busy(&self) -> bool {
        self.palette.is_busy() || self.gallery.is_busy()
    }

    /// Whether the last frame had a prop that moves by itself.
    pub fn is_animated(&self) -> bool {
        self.animated
    }

    /// The files that could not be shown since the last call.
    pub fn take_failures(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.gallery.failures)
    }

    /// A frame of what is at hand, with plain colours for textures that have yet to be read.
    pub fn frame(&mut self, shot: &Shot) -> Frame {
        let plane = shot.reveal.plane(self.building());
        if std::mem::replace(&mut self.last_plane, plane) != plane {
            self.bakery.forget_caps();
        }
        let Self { space, cast, palette, bakery, gallery, .. } = self;
        let (frame, animated) = Composer::compose(space, cast, palette, bakery, gallery, shot);
        self.animated = animated;
        self.palette.fetch();
        frame
    }

    /// A frame with all its textures and files, however long they take.
    pub fn finished_frame(&mut self, shot: &Shot) -> Frame {
        loop {
            let frame = self.frame(shot);
            if !self.is_busy() {
                return frame;
            }
            self.receive(true);
        }
    }

    /// What a camera should take in to show the building in this way.
    pub fn subject(&self, reveal: Reveal) -> Bounds {
        let (Reveal::Floor(floor), whole) = (reveal, self.cast.subject()) else { return self.cast.subject() };
        let floors = &self.building().floors;
        let storey =
            floors.index(floor).map(|index| self.cast.storeys[index].bounds).unwrap_or_default().or(whole);
        let elevation = floors.elevation(floor).0 as f32;
        Bounds { low: storey.low.with_z(elevation - 3.0), high: storey.high.with_z(elevation + 2.0) }
    }

    /// A camera that takes in the building from a standard direction.
    pub fn camera_for(&self, view: StandardView, reveal: Reveal, aspect: f32) -> Camera {
        let mut camera = Camera::default().turned_to(view);
        if view == StandardView::Corner && matches!(reveal, Reveal::Floor(_)) {
            camera.pitch.0 = -38.0;
        }
        camera.framing(self.subject(reveal), aspect)
    }

    /// Every set, and the height of its origin.
    fn sets(&self, pose: &Pose) -> impl Iterator<Item = (&Set, Metres)> {
        let (building, cast, pose) = (self.building(), &self.cast, *pose);
        let storeys = cast
            .storeys
            .iter()
            .zip(building.floors.iter().map(|(floor, _)| building.floors.elevation(floor)));
        let heights: Vec<_> = cast.travelling.keys().map(|&owner| pose.height(building, owner)).collect();
        storeys
            .chain(cast.travelling.values().zip(heights))
            .chain([(&cast.shell, Metres::ZERO), (&cast.surroundings, Metres::ZERO)])
    }

    /// Each prop and placed building: what it is, its box, and where that box stands.
    pub fn placed(&self, pose: &Pose) -> impl Iterator<Item = (Object, Bounds, Affine3A)> {
        let members =
            self.sets(pose).flat_map(|(set, origin)| set.placed.iter().map(move |member| (member, origin)));
        members.filter_map(|(member, origin)| {
            let piece = member.of(self.space.scene()).0;
            let (placed, place) = placement(piece, &piece.variants[member.variant], origin + member.height)?;
            Some((piece.object, self.gallery.bounds(&placed.file), place))
        })
    }

    /// The first thing that shows along a ray and is not locked.
    pub fn pick(&mut self, shot: &Shot, ray: (DVec3, DVec3)) -> Option<Pick> {
        let (building, pose, palette) = (self.space.scene().building(), shot.pose(), &mut self.palette);
        let plane = shot.reveal.plane(building).as_dvec4();
        // Starting at the cut spares a search of the floors that are not shown.
        let (depth, closing) = (plane.dot(ray.0.extend(1.0)), plane.truncate().dot(ray.1));
        let start = if depth < 0.0 && closing > 0.0 { ray.0 + ray.1 * (-depth / closing) } else { ray.0 };
        let shows = |hit: &Hit| {
            let owner = hit.piece.element.owner;
            let solid = shot.reveal != Reveal::XRay || owner != Owner::Building;
            // The inside of something is seen only where the cut has opened it, and never through glass.
            let faces_us = hit.normal.dot(ray.1) < 0.0
                || (start != ray.0
                    && hit.distance.0 < 2.5
                    && palette.look(hit.surface.look).kind.cover == Cover::Opaque);
            let casing = shot.reveal == Reveal::XRay
                && matches!(owner, Owner::Well(_))
                && hit.normal.truncate().dot(hit.point.truncate() - hit.piece.frame.origin) > 0.0;
            solid
                && faces_us
                && !casing
                && plane.dot(hit.point.extend(1.0)) >= -1e-4
                && !is_marked(building, hit.piece, Mark::Hidden)
                && !is_marked(building, hit.piece, Mark::Locked)
        };
        let hit = self.space.cast(&pose, (start, ray.1), Metres(100_000.0), shows);
        let surface = hit.map(|hit| Pick {
            object: hit.object(),
            face: hit.surface.face,
            point: hit.point,
            normal: hit.normal,
            floor: hit.floor,
        });
        let boxes = self.placed(&pose).filter_map(|(object, bounds, place)| {
            let back = place.inverse();
            let distance = bounds
                .entry(back.transform_point3(start.as_vec3()), back.transform_vector3(ray.1.as_vec3()))?;
            Some(Pick {
                object,
                face: Face::All,
                point: start + ray.1 * f64::from(distance),
                normal: -ray.1,
                floor: None,
            })
        });
        let picks =
            surface.into_iter().chain(boxes.filter(|pick| plane.dot(pick.point.extend(1.0)) >= -1e-4));
        picks.min_by(|one, other| one.point.distance(start).total_cmp(&other.point.distance(start)))
    }
}
