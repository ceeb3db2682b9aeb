//! The small things that change from frame to frame: fixtures and open doors.

use std::mem::discriminant;

use glam::{Affine3A, Vec3};
use hoistway_sim::building::behaviour::ActionList;
use hoistway_sim::building::{Building, CarId, Fixture, FloorNumber, Owner, Role, Shape};
use hoistway_sim::geometry::{Piece, Scene, Surface};
use hoistway_sim::traffic::ControlId;
use hoistway_sim::units::Metres;
use hoistway_sim::walker::DoorKey;

use super::chunk::Chunk;
use crate::viewport::batch::{Batch, DrawMaterial, hash};
use crate::viewport::bounds::Bounds;
use crate::viewport::camera::Frustum;
use crate::viewport::materials::MaterialCache;
use crate::viewport::request::FrameRequest;

/// A fixture that would cover fewer pixels than this is left out.
const SMALLEST_FIXTURE: f32 = 2.0;

/// Builds the batch that is made anew for each frame.
pub struct DynamicBatch<'a> {
    pub scene: &'a Scene,
    pub request: &'a FrameRequest<'a>,
    pub frustum: Frustum,
    pub is_walking: bool,
    pub batch: Batch,
    /// Whether anything in the batch changes with time alone.
    pub follows_time: bool,
}

impl DynamicBatch<'_> {
    pub fn add_fixtures(&mut self, materials: &mut MaterialCache, chunk: &Chunk, origin: Metres) {
        let eye = self.request.camera.eye.as_vec3();
        for member in &chunk.fixtures {
            let (piece, mesh) = member.of(self.scene);
            let Shape::Fixture(fixture) = &piece.element.shape else { continue };
            let centre = mesh.low.midpoint(mesh.high).as_dvec3();
            let centre = piece
                .frame
                .to_world(centre.truncate())
                .extend(centre.z + (origin + member.height).0)
                .as_vec3();
            let size = fixture.size.max_element() as f32;
            if size * self.request.scale_at(centre.distance(eye)) < SMALLEST_FIXTURE
                || !self.frustum.meets(Bounds::around(centre, Vec3::splat(size)))
            {
                continue;
            }
            let facing = piece.frame.turn(fixture.facing.direction()).extend(0.0).as_vec3();
            if facing.dot(eye - centre) > 0.0 {
                let (shown, position) = self.display(piece, member.floor, fixture);
                self.add_face(materials, fixture, (&shown, position), centre, facing);
            }
        }
    }

    pub fn add_face(
        &mut self,
        materials: &mut MaterialCache,
        fixture: &Fixture,
        (shown, position): (&str, usize),
        centre: Vec3,
        facing: Vec3,
    ) {
        let Some(material) = materials.face(fixture, appearance_key(fixture), shown, position) else {
            return;
        };
        let lit = position > 0 && !matches!(fixture.role, Role::Control(_));
        let glows = lit || matches!(fixture.role, Role::Indicator | Role::Assignment);
        // Offset from its wall or plate, and more so from afar, to avoid z-fighting.
        // A single lantern is two arrows in one place, of which the lit one has to show.
        let relief = if fixture.role == Role::Panel {
            1.0
        } else if lit {
            3.0
        } else {
            2.0
        };
        let centre =
            centre + facing * relief * (0.0005 + 0.0001 * centre.distance(self.request.camera.eye.as_vec3()));
        let half = fixture.size.as_vec2() / 2.0;
        let (right, up) = (Vec3::Z.cross(facing) * half.x, Vec3::Z * half.y);
        let corners = [-right - up, right - up, right + up, up - right].map(|corner| centre + corner);
        let add = |batch: &mut Batch, material: DrawMaterial| {
            batch.add_quad(corners, if glows { material.glowing() } else { material });
        };
        match fixture.looks.get(position).or(fixture.looks.first()).filter(|_| fixture.prefix.is_none()) {
            Some(finish) => self.add_in_look(materials, finish.look(), material, add),
            None => add(&mut self.batch, material),
        }
    }

    /// The words that a fixture shows now, and its position: 1 for a lamp that is lit.
    fn display(&self, piece: &Piece, floor: Option<FloorNumber>, fixture: &Fixture) -> (String, usize) {
        let (building, owner, instant) = (self.scene.building(), piece.element.owner, self.request.instant);
        let deck = self.request.pose().deck(owner);
        let on_landing = instant.zip(owner.car()).zip(floor);
        let lit = |lit: bool| (String::new(), usize::from(lit));
        let state = owner.car().and_then(|car| self.request.pose().car(car));
        let moving = state.filter(|state| state.velocity.0 != 0.0).and_then(|state| state.direction);
        match fixture.role {
            Role::Control(_) => {
                let (start, id) = (fixture.start_position, ControlId::of(piece, floor));
                (String::new(), instant.map_or(start.into(), |now| now.controls.position(id, start)))
            }
            Role::Alarm => lit(state.is_some_and(|state| state.alarm)),
            Role::Lantern(way) if fixture.shows_travel => lit(moving == Some(way)),
            Role::Assignment
                if let Some(typed) = instant.and_then(|now| now.controls.typed(owner, floor)) =>
            {
                (typed.to_owned(), 0)
            }
            Role::Call(way) => {
                lit(on_landing.is_some_and(|((now, car), floor)| now.call_lit(car, floor, way)))
            }
            Role::Floor(asked) if owner.travels() => {
                lit(deck.is_some_and(|deck| deck.lamps.contains(&asked)))
            }
            Role::Lantern(way) => lit(deck.is_some_and(|deck| {
                let lantern = deck.early_lantern.or(deck.lantern.map(|way| (deck.floor, way)));
                lantern.is_some_and(|(at, lit)| lit == way && (owner.travels() || floor == Some(at)))
            })),
            Role::Indicator => {
                let at_rest =
                    || owner.car().map(|car| building.floors.floor_at(resting_height(building, owner, car)));
                let at = deck.map(|deck| deck.floor).or_else(at_rest).or(floor);
                let text = |floor| match owner {
                    Owner::Car(car, deck) | Owner::Landing(car, deck) => {
                        building.indicator_text(car, deck, floor, moving)
                    }
                    _ => building.floors.label(floor),
                };
                (at.map(text).unwrap_or_default(), 0)
            }
            Role::FloorSign => (floor.map(|floor| building.floors.label(floor)).unwrap_or_default(), 0),
            Role::Assignment => {
                let group = |car| building.cars.get(car).map(|car| car.group);
                let text = on_landing.and_then(|((now, car), floor)| {
                    let is_own = |at, other| at == floor && group(other) == group(car);
                    if now.keypad_messages.iter().any(|message| is_own(message.floor, message.car)) {
                        return Some("--".to_owned());
                    }
                    let given = now.assignments.iter().rfind(|given| is_own(given.floor, given.car))?;
                    Some(building.cars.get(given.car)?.name.clone())
                });
                (text.unwrap_or_default(), 0)
            }
            _ => lit(false),
        }
    }

    /// Adds a chunk's door leaves in their current positions. Doors in walls open for nearby `people`.
    pub fn add_leaves(
        &mut self,
        materials: &mut MaterialCache,
        chunk: &Chunk,
        origin: Metres,
        people: &[Vec3],
    ) {
        for member in &chunk.doors {
            let (piece, mesh) = member.of(self.scene);
            let place = piece.transform(origin + member.height);
            let reach = Bounds { low: mesh.low - 2.0, high: mesh.high + 2.0 };
            if !self.frustum.meets(reach.moved(place)) {
                continue;
            }
            for surface in &mesh.surfaces {
                let Some(motion) = surface.motion else { continue };
                let mut openness = self.request.pose().openness(piece, member.floor, surface);
                if DoorKey::of(piece, member.floor, surface).is_some() {
                    openness = openness.max(pushed_open(surface, place, people));
                }
                self.add_surface(materials, surface, surface.look, place * motion.transform(openness));
            }
        }
    }
}

fn resting_height(building: &Building, owner: Owner, car: CarId) -> Metres {
    let deck = if let Owner::Car(_, deck) | Owner::Landing(_, deck) = owner { deck } else { 0 };
    building.resting_height(Owner::Car(car, deck))
}

/// How far a door in a wall stands open for the nearest of some people.
fn pushed_open(leaf: &Surface, place: Affine3A, people: &[Vec3]) -> f64 {
    let bounds = leaf.positions.iter().copied().collect::<Bounds>().moved(place);
    let nearest = people.iter().map(|&feet| bounds.distance_to(feet + Vec3::Z)).fold(f32::MAX, f32::min);
    f64::from((1.4 - nearest).clamp(0.0, 1.0))
}

/// A hash that is equal for fixtures that look the same, wherever they are.
fn appearance_key(fixture: &Fixture) -> u64 {
    let detail = match &fixture.role {
        Role::Call(way) | Role::Lantern(way) => hash(way),
        Role::Floor(floor) => hash(floor),
        Role::Switch(actions) => hash(actions),
        Role::Control(positions) => {
            let kind = |list: &ActionList| list.actions.first().map(|action| format!("{:?}", action.does));
            let is_drawn = fixture.looks.is_empty();
            hash(Vec::from_iter(positions.iter().filter(|_| is_drawn).map(|list| (&list.name, kind(list)))))
        }
        Role::Sign(words) => hash(words),
        _ => 0,
    };
    let looks = fixture.looks.iter().fold(0, |all, finish| hash((all, finish.look())));
    hash((
        discriminant(&fixture.role),
        detail,
        looks,
        &fixture.prefix,
        fixture.design,
        (fixture.size.x / fixture.size.y).to_bits(),
    ))
}
