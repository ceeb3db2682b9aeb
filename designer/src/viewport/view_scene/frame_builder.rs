//! Works out one frame: what is drawn, in what detail and in what order.

use std::sync::Arc;

use glam::{Affine3A, DVec2, Vec3, Vec4};
use hoistway_sim::building::behaviour::ActionTarget;
use hoistway_sim::building::{AssetPath, Fixture, Level, MaterialId, Owner, Role, Stock};
use hoistway_sim::geometry::Scene;
use hoistway_sim::traffic::{Activity, ControlId, Instant};
use hoistway_sim::units::{Degrees, Metres};
use hoistway_sim::walker::Space;

use super::batch_cache::{BatchCache, BatchPart};
use super::chunk::Chunk;
use super::chunks::Chunks;
use super::draw_list::{DrawList, largest_mirror, shadows};
use super::dynamic::DynamicBatch;
use super::lighting::Lighting;
use super::models::{ModelCache, ModelState, placement};
use super::visibility::{Visibility, visibility};
use crate::viewport::batch::{Batch, DrawMaterial, Instance, Rgba};
use crate::viewport::bounds::Bounds;
use crate::viewport::camera::Frustum;
use crate::viewport::frame::{Effects, Frame, Style, UNCUT};
use crate::viewport::materials::MaterialCache;
use crate::viewport::people::{self, Person};
use crate::viewport::request::{Cutaway, FrameRequest};
use crate::viewport::scenery;

const EDGE_COLOUR: Rgba = [38, 46, 62, 255];
const XRAY_TINT: Rgba = [120, 156, 200, 14];
/// Marks a cab in an x-ray, so that it shows from afar.
const CAB_GLOW: Rgba = [255, 132, 28, 150];
/// The ground where there is no landscape to continue.
const PLAIN_GROUND: Rgba = [212, 216, 218, 255];
const PLACEHOLDER: Rgba = [150, 130, 200, 120];

// The scales, in pixels per metre, from which each kind of detail is drawn.
const TEXTURES_FROM: f32 = 22.0;
const MOVING_DOORS_FROM: f32 = 5.0;
const FIXTURES_FROM: f32 = 14.0;
const FURNITURE_FROM: f32 = 16.0;
const LIMBS_FROM: f32 = 11.0;
/// What moves by itself stands still while it covers fewer pixels than this.
const SMALLEST_MOVING: f32 = 24.0;
/// People and fixtures further away than this many metres are left out of reflections.
const REFLECTED_WITHIN: f32 = 25.0;

/// What would change a frame, if its camera and the building stayed as they are.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub with_clock: bool,
    pub with_run: bool,
}

pub struct FrameBuilder<'a> {
    scene: &'a Scene,
    chunks: &'a Chunks,
    materials: &'a mut MaterialCache,
    batches: &'a mut BatchCache,
    models: &'a mut ModelCache,
    request: &'a FrameRequest<'a>,
    eye: Vec3,
    plane: Vec4,
    frustum: Frustum,
    sky: &'a Arc<Batch>,
    dynamic: DynamicBatch<'a>,
    seen: DrawList,
    casters: DrawList,
    /// The bounds of everything that casts a shadow.
    caster_bounds: Bounds,
    animated: bool,
    /// The materials that actions have replaced in the chunk that is being added.
    replaced: Vec<(MaterialId, MaterialId)>,
}

impl<'a> FrameBuilder<'a> {
    pub fn build(
        (space, chunks): (&'a Space, &'a Chunks),
        materials: &'a mut MaterialCache,
        batches: &'a mut BatchCache,
        models: &'a mut ModelCache,
        lighting: &mut Lighting,
        request: &'a FrameRequest<'a>,
        is_walking: bool,
    ) -> (Frame, Changes) {
        let (scene, eye) = (space.scene(), request.camera.eye.as_vec3());
        let distance = chunks.subject().distance_to(eye);
        // A more distant near plane gives better depth precision.
        let near = (distance * 0.03).min(eye.z.abs() * 0.4).max(0.08);
        let (view, projection) = (request.camera.view(), request.camera.projection(request.aspect(), near));
        let (frustum, plane) = (Frustum::of(projection * view), request.cutaway.plane(scene.building()));
        let visible = visibility(space, chunks, request, frustum, |chunk, looking| {
            batches.occluder(scene, materials, chunk, looking)
        });
        let (light, lamps) = lighting.light(space, chunks, &visible, request, frustum);
        let mut gather = |request: &FrameRequest, frustum| {
            let mut builder = FrameBuilder {
                scene,
                chunks,
                materials,
                batches,
                models,
                request,
                eye,
                plane,
                frustum,
                sky: &lighting.sky,
                dynamic: DynamicBatch {
                    scene,
                    request,
                    frustum,
                    is_walking,
                    batch: Batch::default(),
                    follows_time: false,
                },
                seen: DrawList::default(),
                casters: DrawList::default(),
                caster_bounds: Bounds::default(),
                animated: false,
                replaced: Vec::new(),
            };
            builder.add_everything(&visible);
            let (follows_time, is_playing) = (builder.dynamic.follows_time, request.instant.is_some());
            let changes = Changes {
                with_clock: builder.animated || (follows_time && !is_playing),
                with_run: follows_time && is_playing,
            };
            (builder.seen, builder.casters, builder.caster_bounds, changes)
        };
        let ((seen, casters, caster_bounds, changes), mut instances) = (gather(request, frustum), Vec::new());
        let draws = seen.finish(&mut instances);
        let shadows = (!caster_bounds.is_empty())
            .then(|| shadows(casters, caster_bounds, light.towards_sun, plane, &mut instances));
        let reflects = request.effects == Effects::All
            && request.cutaway == Cutaway::Whole
            && visible.indoors > 0.0
            && draws.iter().any(|draw| draw.batch.triangles.iter().any(|(kind, _)| kind.shiny));
        let surroundings = if reflects {
            let coarser = FrameRequest { effects: Effects::Some, ..*request };
            gather(&coarser, Frustum::around(eye, REFLECTED_WITHIN)).0.finish(&mut instances)
        } else {
            Vec::new()
        };
        let mirror = reflects.then(|| largest_mirror(&draws, &instances, eye, frustum)).flatten();
        let frame = Frame {
            view,
            projection,
            eye,
            cut: plane,
            light,
            ink: EDGE_COLOUR,
            effects: request.effects,
            draws,
            instances,
            shadows,
            lamps,
            surroundings,
            mirror,
            uploads: materials.textures.uploads.clone(),
        };
        (frame, changes)
    }

    fn add_everything(&mut self, visible: &Visibility) {
        let (chunks, floors) = (self.chunks, &self.scene.building().floors);
        let storeys = floors.iter().zip(&chunks.storeys).zip(&visible.storeys).filter(|(_, shown)| **shown);
        let mut storeys: Vec<_> =
            storeys.map(|(((floor, _), chunk), _)| (chunk, floors.elevation(floor))).collect();
        storeys.sort_by(|one, other| {
            self.distance_to(one.0, one.1).total_cmp(&self.distance_to(other.0, other.1))
        });
        let people = self.add_people(visible);

        let from_outside = visible.indoors < 1.0;
        self.find_replaced_materials(None);
        if from_outside {
            self.add_chunk(&chunks.shell, Metres::ZERO, &[]);
            if self.request.cutaway == Cutaway::Whole {
                self.add_chunk(&chunks.exposed_shafts, Metres::ZERO, &[]);
            }
        }
        let mut heights = Bounds::default();
        for (chunk, elevation) in storeys {
            let index = floors.index(floors.floor_at(elevation));
            self.find_replaced_materials(Some(ActionTarget::Floor(floors.floor_at(elevation))));
            self.add_chunk(chunk, elevation, index.map_or(&[], |index| &people[index]));
            heights = heights.union(chunk.bounds.raised(elevation.0 as f32));
        }
        self.find_replaced_materials(None);
        if !from_outside {
            self.add_chunk(&chunks.shell, Metres::ZERO, &[]);
        }
        self.add_cars(visible);
        self.find_replaced_materials(None);
        if self.request.cutaway != Cutaway::Wireframe {
            self.dynamic.add_ropes(self.materials, chunks, heights);
        }
        self.add_moving_land();
        let dynamic = Arc::new(std::mem::take(&mut self.dynamic.batch));
        let (style, edges) = self.style_at(chunks.bounds.distance_to(self.eye), false);
        self.seen.add(
            &dynamic,
            if style == Style::Wire { style } else { Style::Solid },
            true,
            edges,
            [Instance::raised(0.0)],
        );
        self.add_land();
    }

    fn distance_to(&self, chunk: &Chunk, origin: Metres) -> f32 {
        chunk.bounds.raised(origin.0 as f32).distance_to(self.eye)
    }

    /// The style and the strength of edges for something at a distance.
    fn style_at(&self, distance: f32, may_lose_textures: bool) -> (Style, f32) {
        let scale = self.request.scale_at(distance);
        let faded = |strength: f32| strength * (scale / 14.0).clamp(0.15, 1.0);
        // Imports get no edge lines: their textures carry the detail, and their walls have seams that are not
        // real edges.
        let scripted = self.scene.building().is_imported();
        let edges = if self.request.effects == Effects::Off || scripted { 0.0 } else { faded(0.3) };
        match self.request.cutaway {
            Cutaway::Wireframe => (Style::Wire, faded(0.7)),
            _ if may_lose_textures
                && !scripted
                && scale < TEXTURES_FROM
                && self.request.effects < Effects::All =>
            {
                (Style::Distant, edges)
            }
            _ => (Style::Solid, edges),
        }
    }

    fn batch(&mut self, chunk: &Chunk, cut: BatchPart) -> Arc<Batch> {
        self.batches.batch(self.scene, self.materials, chunk, cut, &self.replaced)
    }

    /// Those of the whole building, and of one floor or deck.
    fn find_replaced_materials(&mut self, within: Option<ActionTarget>) {
        self.replaced.clear();
        for (now, target) in
            within.iter().chain([&ActionTarget::Building]).filter_map(|it| self.request.instant.zip(Some(it)))
        {
            self.replaced.extend(now.controls.replaced_materials(target));
        }
    }

    fn casts_shadows(&self) -> bool {
        self.request.effects > Effects::Off
            && !matches!(self.request.cutaway, Cutaway::XRay | Cutaway::Wireframe)
    }

    fn add_chunk(&mut self, chunk: &Chunk, origin: Metres, people: &[Vec3]) {
        self.add_placed(chunk, origin);
        let (bounds, instance) = (chunk.bounds.raised(origin.0 as f32), Instance::raised(origin.0 as f32));
        let distance = if bounds.is_empty() { 0.0 } else { bounds.distance_to(self.eye) };
        let (scale, (style, edges)) = (self.request.scale_at(distance), self.style_at(distance, true));
        let bare = matches!(self.request.cutaway, Cutaway::XRay | Cutaway::Wireframe);
        if scale > FIXTURES_FROM && !bare {
            self.dynamic.add_fixtures(self.materials, chunk, origin);
        }
        if bounds.is_empty() || !bounds.reaches(self.plane) {
            return;
        }
        let copies = self.batches.components.copies(self.scene, self.materials, chunk);
        let raised = Affine3A::from_translation(Vec3::Z * origin.0 as f32);
        let (request, eye) = (self.request, self.eye);
        let least_scale = if request.effects == Effects::All { FURNITURE_FROM } else { 2.0 * FURNITURE_FROM };
        // A cut lays one floor open, and its furniture is then what there is to see.
        let is_open = bounds.reaches(-self.plane);
        let shows_furniture = |distance| !bare && (is_open || request.scale_at(distance) > least_scale);
        let furniture = shows_furniture(distance).then(|| self.batch(chunk, BatchPart::Furniture));
        let copies = copies.iter().map(|copy| (copy, raised * copy.place)).filter(|(copy, place)| {
            !copy.is_furniture || shows_furniture(copy.batch.bounds.moved(*place).distance_to(eye))
        });
        if self.casts_shadows() {
            for batch in [BatchPart::Own, BatchPart::Moving]
                .map(|part| self.batch(chunk, part))
                .iter()
                .chain(&furniture)
            {
                self.casters.add(batch, Style::Solid, true, 0.0, [instance]);
            }
            for (copy, place) in copies.clone() {
                self.casters.add(&copy.batch, Style::Solid, true, 0.0, [Instance::at(place)]);
            }
            self.caster_bounds = self.caster_bounds.union(bounds);
        }
        if !self.frustum.meets(bounds) {
            return;
        }
        if self.request.cutaway == Cutaway::XRay {
            let (linings, ghosts) =
                (self.batch(chunk, BatchPart::Linings), self.batch(chunk, BatchPart::Ghosts));
            self.seen.add(&linings, style, false, 0.0, [instance]);
            let lines = 0.12 * (scale / 14.0).clamp(0.15, 1.0);
            return self.seen.add(&ghosts, Style::Ghost, false, lines, [instance.tinted(XRAY_TINT)]);
        }
        if is_open {
            let own_plane = self.plane + Vec4::W * self.plane.z * origin.0 as f32;
            let caps = self.batch(chunk, BatchPart::caps(own_plane));
            self.seen.add(&caps, Style::Solid, false, 0.8, [instance]);
        }
        for batch in [self.batch(chunk, BatchPart::Own)].iter().chain(&furniture) {
            self.seen.add(batch, style, true, edges, [instance]);
        }
        self.add_moving(chunk, origin, (style, edges));
        for (copy, place) in copies {
            if self.frustum.meets(copy.batch.bounds.moved(place)) {
                self.seen.add(&copy.batch, style, true, edges, [Instance::at(place)]);
            }
        }
        if scale > FIXTURES_FROM || (scale > MOVING_DOORS_FROM && self.has_open_doors(origin)) {
            self.dynamic.add_leaves(self.materials, chunk, origin, people);
        } else {
            let leaves = self.batch(chunk, BatchPart::Leaves);
            self.seen.add(&leaves, style, true, edges, [instance]);
        }
    }

    fn add_moving(&mut self, chunk: &Chunk, origin: Metres, (style, edges): (Style, f32)) {
        let at_rest = self.batch(chunk, BatchPart::Moving);
        let bounds = at_rest.bounds.raised(origin.0 as f32);
        if at_rest.is_empty() || !self.frustum.meets(bounds) {
            return;
        }
        let pixels = bounds.size().max_element() * self.request.scale_at(bounds.distance_to(self.eye));
        if style == Style::Solid && pixels > SMALLEST_MOVING {
            self.dynamic.add_moving(self.materials, chunk, origin, &self.replaced);
        } else {
            self.seen.add(&at_rest, style, true, edges, [Instance::raised(origin.0 as f32)]);
        }
    }

    fn has_open_doors(&self, elevation: Metres) -> bool {
        let mut decks = self.request.pose().cars.iter().flat_map(|car| &car.decks);
        decks.any(|deck| {
            (deck.height - elevation).abs() < Metres(0.5) && deck.doors.iter().any(|&open| open > 0.0)
        })
    }

    /// Whether something at this height is on a floor that is drawn.
    fn shows_height(&self, visible: &Visibility, height: f64) -> bool {
        let floors = &self.scene.building().floors;
        floors.index(floors.floor_at(Metres(height))).is_none_or(|storey| visible.storeys[storey])
    }

    fn add_cars(&mut self, visible: &Visibility) {
        let building = self.scene.building();
        for (&owner, chunk) in &self.chunks.travelling {
            let height = self.request.pose().height(building, owner);
            let bounds = chunk.bounds.raised(height.0 as f32);
            let shown = [bounds.low.z, bounds.high.z].iter().any(|&z| self.shows_height(visible, z.into()))
                || visible.may_see_past_slabs(bounds);
            if !shown || !bounds.reaches(self.plane) || !self.frustum.meets(bounds) {
                continue;
            }
            let (xray, place) = (
                self.request.cutaway == Cutaway::XRay,
                Affine3A::from_translation(Vec3::Z * height.0 as f32),
            );
            let deck =
                if let Owner::Car(car, deck) = owner { Some(ActionTarget::Deck(car, deck)) } else { None };
            self.find_replaced_materials(deck);
            let body = self.batch(chunk, if xray { BatchPart::Linings } else { BatchPart::Still });
            self.dynamic.batch.append(&body, place);
            self.add_placed(chunk, height);
            if !xray {
                self.add_moving(chunk, height, self.style_at(bounds.distance_to(self.eye), false));
                self.dynamic.add_leaves(self.materials, chunk, height, &[]);
                if self.request.scale_at(bounds.distance_to(self.eye)) > 4.0 * FIXTURES_FROM {
                    self.dynamic.add_fixtures(self.materials, chunk, height);
                }
            } else if matches!(owner, Owner::Car(..)) {
                let halo = Bounds { low: bounds.low - 0.03, high: bounds.high + 0.03 };
                self.dynamic.batch.add_box(halo, Affine3A::IDENTITY, DrawMaterial::plain(CAB_GLOW).glowing());
            }
        }
    }

    fn add_placed(&mut self, chunk: &Chunk, origin: Metres) {
        for member in &chunk.placed {
            let piece = member.of(self.scene).0;
            let Some((placed, place)) =
                placement(piece, &piece.variants[member.variant], origin + member.height)
            else {
                continue;
            };
            let is_taken = |now: &Instant| now.controls.is_taken(ControlId::of(piece, member.floor));
            if placed.key.is_some() && self.request.instant.is_some_and(is_taken) {
                continue;
            }
            let (bounds, place) = (self.models.bounds(&placed.file), place * self.models.centring(placed));
            let in_view = self.frustum.meets(bounds.moved(place));
            let cut = !std::ptr::eq(chunk, &self.chunks.surroundings);
            match self.models.get(&piece.element.shape, &placed.file) {
                // A moving prop may leave the box that it starts in.
                ModelState::Ready(loaded) if in_view || loaded.is_animated() => {
                    self.animated |= in_view && loaded.is_animated();
                    for (part, pose) in loaded.parts(self.request.clock) {
                        self.seen.add(part, Style::Solid, cut, 0.0, [Instance::at(place * pose)]);
                    }
                }
                ModelState::Unreadable if in_view => {
                    self.add_placeholder(&placed.file, place.translation.into())
                }
                _ => {}
            }
        }
    }

    /// A small box with the file's name over it.
    fn add_placeholder(&mut self, file: &AssetPath, foot: Vec3) {
        let bounds = self.models.bounds(file);
        self.dynamic.batch.add_box(
            bounds,
            Affine3A::from_translation(foot),
            DrawMaterial::plain(PLACEHOLDER),
        );

        if self.request.scale_at(foot.distance(self.eye)) > 4.0 * FIXTURES_FROM {
            let name = Role::Sign(file.file_name().to_owned());
            let label = Fixture::new(name, DVec2::ZERO, Level::FLOOR, Degrees::ZERO, DVec2::new(0.6, 0.12));
            let facing = (self.eye - foot).with_z(0.0).normalize_or(Vec3::X);
            self.dynamic.add_face(self.materials, &label, ("", 0), foot + Vec3::Z * 0.4, facing);
        }
    }

    /// Adds the people. Returns the positions of the nearby walkers on each floor, which open doors.
    fn add_people(&mut self, visible: &Visibility) -> Vec<Vec<Vec3>> {
        let floors = &self.scene.building().floors;
        let (mut near, mut far, mut walking) = (Vec::new(), Vec::new(), vec![Vec::new(); floors.len()]);
        for person in self.request.instant.iter().flat_map(|instant| &instant.people) {
            let mut feet = person.position.as_vec3();
            if !matches!(person.activity, Activity::Riding(_)) {
                feet = people::stepping_round(feet, self.eye);
            }
            let middle = feet + Vec3::Z * 0.9;
            let storey = floors.index(floors.floor_at(Metres(person.position.z + 0.1)));
            let distance = (middle + Vec3::Z * 0.6).distance(self.eye);
            // Someone standing where the eye is would fill the picture.
            if distance < 0.55
                || self.plane.dot(middle.extend(1.0)) < 0.0
                || storey.is_some_and(|at| !visible.storeys[at])
            {
                continue;
            }
            let (facing, on_foot) =
                (person.heading.direction().as_vec2(), person.activity == Activity::Walking);
            let detailed = self.request.scale_at(distance) > LIMBS_FROM;
            if let Some(storey) = storey.filter(|_| on_foot && detailed) {
                walking[storey].push(feet);
            }
            if self.frustum.meets(Bounds::around(middle, Vec3::splat(0.9))) {
                let walked = on_foot.then(|| feet.truncate().dot(facing));
                let figure = Person { number: person.id.0, feet, facing, walked };
                if detailed { near.push(figure) } else { far.push(figure.instance()) }
            }
        }
        if self.request.effects > Effects::Off {
            let shades = near.iter().map(|figure| figure.instance().tinted([255; 4]));
            self.seen.add(&people::SHADE, Style::Solid, false, 0.0, shades);
        }
        for figure in &near {
            self.seen.add(&people::NEAR[figure.style()], Style::Person, false, 0.0, [figure.instance()]);
        }
        self.seen.add(&people::FAR, Style::Person, false, 0.0, far);
        walking
    }

    /// What is made anew for each frame is always cut, so under a cutaway the land stands still.
    fn add_moving_land(&mut self) {
        if self.request.cutaway == Cutaway::Whole {
            let style = self.style_at(self.eye.z.abs() * 3.0, true).0;
            self.add_moving(&self.chunks.surroundings, Metres::ZERO, (style, 0.0));
        }
    }

    fn add_land(&mut self) {
        let (chunks, cutaway, still) = (self.chunks, self.request.cutaway, [Instance::raised(0.0)]);
        let own_land = chunks.surroundings.bounds;
        let underground = self.plane.z < 0.0 && self.plane.w < 0.0;
        let shows_below =
            underground || matches!(cutaway, Cutaway::XRay | Cutaway::Wireframe | Cutaway::Section(..));
        let shows_land = !underground && !matches!(cutaway, Cutaway::XRay | Cutaway::Wireframe);
        self.add_placed(&chunks.surroundings, Metres::ZERO);
        let is_whole = cutaway == Cutaway::Whole;
        if shows_land {
            let (land, (style, _)) = (
                self.batch(&chunks.surroundings, if is_whole { BatchPart::Still } else { BatchPart::Fixed }),
                self.style_at(self.eye.z.abs() * 3.0, true),
            );
            // A cut at a floor leaves the neighbouring buildings whole.
            self.seen.add(&land, style, self.plane != UNCUT && shows_below, 0.0, still);
        }
        let endless = shows_land && !shows_below && own_land.size().truncate().min_element() > 5000.0;
        if !endless {
            let within = chunks.bounds.distance_to(self.eye) == 0.0;
            let style = if shows_below || within || !own_land.is_empty() {
                Style::GroundBehind
            } else {
                Style::Ground
            };
            let level = own_land.low.z.clamp(-1.0, 0.0) - 0.03;
            let place = Affine3A::from_translation(self.eye.with_z(level));
            let (red, green, blue) = Stock::Grass.colour();
            let colour =
                if shows_land && !own_land.is_empty() { [red, green, blue, 255] } else { PLAIN_GROUND };
            self.seen.add(&scenery::GROUND, style, false, 0.0, [Instance::at(place).tinted(colour)]);
        }
        let dome = Affine3A::from_translation(self.eye) * Affine3A::from_scale(Vec3::splat(50_000.0));
        self.seen.add(self.sky, Style::Sky, false, 0.0, [Instance::at(dome)]);
    }
}
