//! All that a building draws, floor by floor, in a form that does not depend on how it is divided into elements.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2, DVec3};
use hoistway_sim::building::{
    Building, Door, DoorKind, Element, ElementId, Filling, Finish, FloorNumber, FreeFace, Layer, Level, Look,
    Object, Opening, Owner, Placement, Repeat, Role, Shape, Stock, Wall, WellId,
};
use hoistway_sim::edit::elements::move_shape;
use hoistway_sim::geometry::polygon::bounds;
use hoistway_sim::units::Metres;

use super::faces::{self, FlatFace, Solid, as_rectangle, long_axis};
use super::naming::{Description, Names, hash_of};
use crate::export::script::fragments;
use crate::legacy::trace::Bounds;

/// Which part of its element a thing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Portion {
    Whole,
    /// The door in the opening with this index.
    Door(usize),
    /// Something on a panel.
    Button,
}

/// An element, a door or a button, on one floor.
pub(super) struct Thing {
    pub id: ElementId,
    pub portion: Portion,
    pub floor: Option<FloorNumber>,
    /// In the building's coordinates, or in its car's if it travels.
    pub element: Arc<Element>,
    /// The elevator and the deck that it rides on.
    pub deck: Option<(i32, usize)>,
    pub solid: Option<Solid>,
    pub items: Range<usize>,
}

/// What is compared: a face, a hole, or all of anything else.
pub(super) struct Item {
    pub thing: usize,
    pub kind: ItemKind,
    /// Equal for items that differ at most in their numbers.
    pub key: u64,
    /// With absolute heights, but in a car.
    pub corners: Vec<DVec3>,
    /// For a face, how its image lies. It is empty if any way will do.
    pub numbers: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ItemKind {
    Face {
        finish: Finish,
        slot: Option<usize>,
    },
    /// Its corners are the low and the high one.
    Hole {
        is_level: bool,
    },
    /// Its corners are the lowest and the highest point of its first corner.
    Other,
}

#[derive(Default)]
pub(super) struct Inventory {
    pub things: Vec<Thing>,
    pub items: Vec<Item>,
    pub stocks: BTreeSet<Stock>,
    /// The labels of the floor buttons that have no pictures.
    pub labels: BTreeSet<String>,
}

/// One place where an element stands.
#[derive(Clone, Copy)]
struct Stand {
    floor: Option<FloorNumber>,
    top_floor: Option<FloorNumber>,
}

/// A door as if its wall ran towards +X or +Y.
pub(super) fn squared(door: &Door, wall: &Wall) -> Door {
    let is_backwards = wall.direction()[long_axis(wall.direction())] < 0.0;
    let mut door = door.clone();
    (door.hinged_at_end, door.opens_right) = match door.kind {
        DoorKind::Swing => (door.hinged_at_end != is_backwards, door.opens_right != is_backwards),
        DoorKind::Revolving => (false, door.opens_right),
        _ => (door.hinged_at_end != is_backwards, false),
    };
    door
}

impl Thing {
    pub fn object(&self) -> Object {
        match self.portion {
            Portion::Door(index) => Object::Opening(self.id, index),
            Portion::Whole | Portion::Button => Object::Element(self.id),
        }
    }

    pub fn door(&self) -> Option<Door> {
        let (Portion::Door(index), Some(wall)) = (self.portion, self.element.shape.wall()) else {
            return None;
        };
        let Filling::Door(door) = &wall.openings.get(index)?.filling else { return None };
        Some(squared(door, wall))
    }
}

impl Inventory {
    /// It leaves out rooms, and whatever belongs to an owner that `is_wanted` refuses.
    pub fn of(building: &Building, names: &Names, is_wanted: impl Fn(Owner) -> bool) -> Self {
        let voids = building.wells.iter().filter_map(|(id, well)| {
            let ((low, high), (base, head)) = (bounds(well.footprint())?, well.extent(&building.floors));
            Some((id, Bounds::between(low.extend(base.0), high.extend(head.0))))
        });
        let mut taker = Taker { building, names, voids: voids.collect(), inventory: Self::default() };
        for part in building.parts() {
            let Object::Element(id) = part.object else { continue };
            let is_plate =
                |element: &Element| matches!(&element.shape, Shape::Fixture(it) if it.panel.is_some());
            let is_button = building.elements.get(id).is_some_and(is_plate) && !is_plate(&part.element);
            if is_wanted(part.element.owner) && !matches!(part.element.shape, Shape::Room(_)) {
                taker.take(id, if is_button { Portion::Button } else { Portion::Whole }, part.element);
            }
        }
        taker.inventory
    }

    /// Its items, without its holes.
    pub fn solid_items(&self, thing: &Thing) -> impl Iterator<Item = &Item> {
        self.items[thing.items.clone()].iter().filter(|item| !matches!(item.kind, ItemKind::Hole { .. }))
    }

    pub fn bounds(&self, thing: &Thing) -> Bounds {
        Bounds::of(self.solid_items(thing).flat_map(|item| &item.corners))
    }
}

struct Taker<'a> {
    building: &'a Building,
    names: &'a Names,
    voids: Vec<(WellId, Bounds)>,
    inventory: Inventory,
}

/// Whether a script can only draw it face by face.
fn needs_meshing(shape: &Shape) -> bool {
    match shape {
        Shape::Wall(wall) => {
            let has_window = wall.openings.iter().any(|opening| opening.filling == Filling::Window);
            has_window
                || wall.mullions.is_some()
                || wall.facade.is_some()
                || !wall.centre_line().is_straight()
        }
        Shape::Slab(slab) => {
            let is_lined =
                !slab.holes.is_empty() && slab.faces.get(hoistway_sim::building::Face::Reveal).is_some();
            let has_arcs = slab.curves != Default::default()
                || slab.hole_curves.iter().any(|it| *it != Default::default());
            is_lined || has_arcs || slab.holes.iter().any(|hole| as_rectangle(hole).is_none())
        }
        Shape::Column(column) => column.curves != Default::default(),
        Shape::Stair(stair) => !stair.stepped_underside,
        Shape::Escalator(_) | Shape::Walkway(_) | Shape::Fixture(_) | Shape::Leaf(_) => false,
        Shape::Prop(_) | Shape::Reference(_) | Shape::Faces(_) => false,
        _ => true,
    }
}

fn layout(finish: Finish) -> Vec<f64> {
    let Finish::Mapped(_, mapping) = finish else { return Vec::new() };
    match mapping.transform {
        // The repeats of an image that is turned or pinned follow the size of its face.
        Some(transform) if transform[1] != 0.0 || transform[3] != 0.0 => transform.map(f64::from).to_vec(),
        _ => [mapping.across, mapping.down]
            .into_iter()
            .flat_map(|repeat| {
                [f64::from(repeat.along(Metres(1.0))), f64::from(matches!(repeat, Repeat::Times(_)))]
            })
            .collect(),
    }
}

impl Taker<'_> {
    fn take(&mut self, id: ElementId, portion: Portion, mut element: Arc<Element>) {
        let (owner, frame) = (element.owner, self.building.frame(element.owner));
        if !owner.travels() && owner != Owner::Building {
            let motion = DAffine2::from_cols(frame.turn(DVec2::X), frame.turn(DVec2::Y), frame.origin);
            move_shape(&mut Arc::make_mut(&mut element).shape, motion);
        }
        let stands: Vec<_> = match &element.on {
            Placement::Floors(floors) => {
                floors.iter().map(|it| Stand { floor: Some(it), top_floor: Some(it) }).collect()
            }
            Placement::Span(bottom, top) => vec![Stand { floor: Some(*bottom), top_floor: Some(*top) }],
            _ => vec![Stand { floor: None, top_floor: None }],
        };
        let elevator =
            owner.car().and_then(|car| self.names.elevators.get(&car).copied()).unwrap_or_default();
        let deck = match owner {
            Owner::Car(_, deck) => Some((elevator, deck)),
            Owner::Counterweight(_) => Some((elevator, usize::MAX)),
            _ => None,
        };
        // Two skins join into one wall even if only one of them is part of the outside.
        let place =
            hash_of((deck, if element.layer == Layer::Exterior { Layer::Interior } else { element.layer }));
        let meshes = needs_meshing(&element.shape).then(|| fragments::faces_of(self.building, &element));
        let is_flat =
            matches!(element.shape, Shape::Wall(_) | Shape::Slab(_) | Shape::Column(_) | Shape::Faces(_));
        let other = (meshes.is_none() && !is_flat).then(|| self.describe(&element));
        let uncut_by = element.shape.slab().filter(|_| owner == Owner::Building).map(|slab| &slab.uncut_by);
        let voids = self.voids.iter().filter(|(well, _)| uncut_by.is_some_and(|uncut| !uncut.contains(well)));
        let voids: Vec<_> = voids.map(|(_, void)| *void).collect();
        let doors = self.describe_doors(&element.shape);
        let mut keys = Vec::new();
        for stand in stands {
            let (foot, head) = element.shape.levels();
            let heights =
                [self.height(stand.floor, foot), self.height(stand.top_floor, head.unwrap_or(foot))];
            let openings = self.openings(&element, stand);
            let thing = |portion, solid| Thing {
                id,
                portion,
                floor: stand.floor,
                element: element.clone(),
                deck,
                solid,
                items: 0..0,
            };
            let (solid, faces) = match (&element.shape, &meshes) {
                (_, Some(meshes)) => {
                    let mesh = meshes
                        .iter()
                        .filter(|(floors, _)| stand.floor.is_none_or(|floor| floors.contains(floor)));
                    (None, raised(mesh.flat_map(|(_, faces)| faces), self.height(stand.floor, Level::FLOOR)))
                }
                (Shape::Wall(wall), _) => {
                    let holes: Vec<_> = openings.iter().map(|(_, hole)| *hole).collect();
                    let (solid, faces) = faces::of_wall(wall, heights, &holes);
                    (Some(solid), faces)
                }
                (Shape::Slab(slab), _) => faces::of_slab(slab, heights[0], &voids),
                (Shape::Column(column), _) => faces::of_column(column, heights),
                (Shape::Faces(free), _) => (None, raised(free.faces.iter(), heights[0])),
                _ => (None, Vec::new()),
            };
            let first = self.inventory.items.len();
            for (index, face) in faces.into_iter().enumerate() {
                let texture = if let Shape::Faces(free) = &element.shape {
                    &free.faces[index].texture[..]
                } else {
                    &[]
                };
                let pinned = bounds(texture.iter().map(|corner| corner.as_dvec2()));
                self.add_face(
                    face,
                    place,
                    pinned.map(|(low, high)| (high - low).to_array().to_vec()),
                    &mut keys,
                );
            }
            if let Some((anchor, description)) = &other {
                self.add_other(place, description, heights.map(|height| anchor.extend(height)).to_vec());
            }
            self.add_thing(thing(portion, solid), first);
            for (index, hole) in openings {
                if let Some((inset, description)) = &doors[index] {
                    let (first, leaf) = (self.inventory.items.len(), hole.moved(inset.extend(0.0)));
                    self.add_other(hash_of(deck), description, vec![leaf.low, leaf.high]);
                    self.add_thing(thing(Portion::Door(index), None), first);
                }
            }
        }
    }

    fn height(&self, floor: Option<FloorNumber>, level: Level) -> f64 {
        floor.map_or(level.offset(), |floor| self.building.floors.level(floor, level)).0
    }

    /// The index of each opening that a wall has here, and the box round it.
    fn openings(&self, element: &Element, stand: Stand) -> Vec<(usize, Bounds)> {
        let Shape::Wall(wall) = &element.shape else { return Vec::new() };
        let floors_of = |opening: &Opening| -> Vec<Option<FloorNumber>> {
            match (&element.on, &opening.floors) {
                (Placement::Span(..), Some(floors)) => {
                    floors.iter().filter(|it| element.on.includes(*it)).map(Some).collect()
                }
                _ => Vec::from_iter(
                    stand.floor.is_none_or(|floor| opening.is_on(floor)).then_some(stand.floor),
                ),
            }
        };
        let placed = wall.openings.iter().enumerate().flat_map(|(index, opening)| {
            floors_of(opening).into_iter().map(move |floor| {
                let [from, to] = [-0.5, 0.5].map(|side| wall.point_at(opening.at + opening.width * side));
                let sill = self.height(floor, Level::Floor(opening.sill));
                (index, Bounds::between(from.extend(sill), to.extend(sill + opening.height.0)))
            })
        });
        placed.collect()
    }

    fn texture(&mut self, finish: Finish) -> String {
        if let Look::Stock(stock) = finish.look() {
            self.inventory.stocks.insert(stock);
        }
        self.names.texture(finish.look())
    }

    /// For each opening with a door: how far the door hangs from the centre line, and all else about it.
    fn describe_doors(&mut self, shape: &Shape) -> Vec<Option<(DVec2, Description)>> {
        let Shape::Wall(wall) = shape else { return Vec::new() };
        let describe = |opening: &Opening| {
            let Filling::Door(door) = &opening.filling else { return None };
            let (mut plain, texture) = (squared(door, wall), self.texture(door.finish));
            (plain.finish, plain.inset) = (Stock::Timber.into(), Metres::ZERO);
            Some((wall.direction().perp() * door.inset.0, self.names.describe(&(plain, texture))))
        };
        wall.openings.iter().map(describe).collect()
    }

    /// Its first corner in plan, and all else about it but its heights.
    fn describe(&mut self, element: &Element) -> (DVec2, Description) {
        let mut shape = element.shape.clone();
        let (anchor, levels) = match &mut shape {
            Shape::Stair(stair) => (stair.start, vec![&mut stair.bottom, &mut stair.top]),
            Shape::Escalator(belt) | Shape::Walkway(belt) => {
                (belt.start, vec![&mut belt.bottom, &mut belt.top])
            }
            Shape::Leaf(leaf) => (leaf.panel.start, vec![&mut leaf.panel.bottom, &mut leaf.panel.top]),
            Shape::Prop(placed) | Shape::Reference(placed) => (placed.at, vec![&mut placed.level]),
            Shape::Fixture(fixture) => {
                (fixture.panel, fixture.facing.0) = (None, (fixture.facing.0 + 0.5).rem_euclid(360.0));
                (fixture.at, vec![&mut fixture.level])
            }
            _ => (DVec2::ZERO, Vec::new()),
        };
        levels.into_iter().for_each(|level| *level = Level::FLOOR);
        move_shape(&mut shape, DAffine2::from_translation(-anchor));
        let mut textures = Vec::new();
        shape.for_each_finish(|finish| {
            textures.push(self.texture(std::mem::replace(finish, Stock::Timber.into())))
        });
        if let Shape::Fixture(button) = &mut shape
            && let (Role::Floor(floor), []) = (&button.role, &button.looks[..])
        {
            let label = self.building.floors.label(*floor);
            (textures, button.looks) =
                (fragments::button_names(&label).into(), vec![Stock::Timber.into(); 2]);
            self.inventory.labels.insert(label);
        }
        // A call station belongs to whichever car of its group is nearest.
        let shows_its_car = match &shape {
            Shape::Fixture(fixture) => matches!(fixture.role, Role::Lantern(_) | Role::Indicator),
            shape => matches!(shape, Shape::Leaf(_)),
        };
        (
            anchor,
            self.names.describe(&(shape, textures, &element.kept, shows_its_car.then_some(element.owner))),
        )
    }

    /// `keys` remembers the key of each material, since most faces of an element share a few.
    fn add_face(
        &mut self,
        face: FlatFace,
        place: u64,
        pinned: Option<Vec<f64>>,
        keys: &mut Vec<(Look, u64)>,
    ) {
        let FlatFace { corners, finish, slot, holes } = face;
        let key =
            keys.iter().find(|(look, _)| *look == finish.look()).map(|(_, key)| *key).unwrap_or_else(|| {
                let key = hash_of((place, self.texture(finish)));
                keys.push((finish.look(), key));
                key
            });
        let (thing, items) = (self.inventory.things.len(), &mut self.inventory.items);
        for hole in holes {
            let normal = hoistway_sim::geometry::polygon::area_vector(&corners).normalize_or_zero();
            let kind = ItemKind::Hole { is_level: normal.z.abs() > 0.5 };
            items.push(Item {
                thing,
                kind,
                key: !key,
                corners: vec![hole.low, hole.high],
                numbers: normal.to_array().to_vec(),
            });
        }
        let numbers = pinned.unwrap_or_else(|| layout(finish));
        items.push(Item { thing, kind: ItemKind::Face { finish, slot }, key, corners, numbers });
    }

    fn add_other(&mut self, place: u64, description: &Description, corners: Vec<DVec3>) {
        let (thing, key, numbers) =
            (self.inventory.things.len(), place ^ description.words, description.numbers.clone());
        self.inventory.items.push(Item { thing, kind: ItemKind::Other, key, corners, numbers });
    }

    fn add_thing(&mut self, thing: Thing, first_item: usize) {
        let items = first_item..self.inventory.items.len();
        if !items.is_empty() {
            self.inventory.things.push(Thing { items, ..thing });
        }
    }
}

fn raised<'a>(faces: impl Iterator<Item = &'a FreeFace>, height: f64) -> Vec<FlatFace> {
    let flat = |face: &FreeFace| FlatFace {
        corners: face.corners.iter().map(|corner| *corner + DVec3::Z * height).collect(),
        finish: face.finish,
        slot: None,
        holes: Vec::new(),
    };
    faces.map(flat).collect()
}
