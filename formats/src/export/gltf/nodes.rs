//! The nodes of a glTF file: one for each floor, well and car, holding their meshes.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec2, Quat, Vec3};
use hoistway_sim::building::{Building, CarId, FloorNumber, Frame, Layer, Object, Owner};
use hoistway_sim::units::Metres;
use serde_json::{Value, json};

use super::batches::Batch;
use super::document::{Document, y_up};
use crate::export::words::building_name;

/// The nodes that an animation moves.
#[derive(Default)]
pub(super) struct MovingNodes {
    /// Decks and counterweights.
    pub hoisted: BTreeMap<Owner, MovingNode>,
    pub leaves: Vec<LeafNode>,
}

#[derive(Clone, Copy)]
pub(super) struct MovingNode {
    pub node: usize,
    /// Its translation at rest.
    pub rest: Vec3,
}

pub(super) struct LeafNode {
    pub target: MovingNode,
    pub car: CarId,
    pub deck: usize,
    pub door: usize,
    /// The landing that it is on, unless it rides.
    pub floor: Option<FloorNumber>,
    pub travel: Vec3,
}

pub(super) fn write(document: &mut Document, building: &Building, batches: &[Batch]) -> MovingNodes {
    let root = document.node(None, json!({"name": building_name(building)}));
    let mut writer =
        NodeWriter { document, building, root, parents: HashMap::new(), moving: MovingNodes::default() };
    for (floor, _) in building.floors.iter() {
        writer.parent_of(Owner::Building, Some(floor));
    }
    for well in building.wells.ids() {
        writer.parent_of(Owner::Well(well), None);
    }
    for car in building.cars.ids() {
        writer.parent_of(Owner::Car(car, 0), None);
    }
    batches.iter().for_each(|batch| writer.add_batch(batch));
    writer.moving
}

struct NodeWriter<'a> {
    document: &'a mut Document,
    building: &'a Building,
    root: usize,
    parents: HashMap<(Owner, Option<FloorNumber>), usize>,
    moving: MovingNodes,
}

impl NodeWriter<'_> {
    fn add_batch(&mut self, batch: &Batch) {
        let name = match (batch.leaf, batch.owner, batch.layer) {
            (Some(_), Owner::Landing(..), _) => "Landing door",
            (Some(_), ..) => "Car door",
            (None, Owner::Car(..), _) => "Cab",
            (None, Owner::Counterweight(_), _) => "Weight",
            (None, Owner::Landing(..), _) => "Fixtures",
            (None, Owner::Well(_), Layer::Interior) => "Structure",
            (None, _, layer) => layer.label(),
        };
        let primitives =
            batch.triangles.iter().map(|(material, triangles)| self.document.primitive(triangles, *material));
        let primitives: Vec<_> = primitives.collect();
        let mesh_name = format!("{name} {}", self.building.floors.labels(&batch.floors));
        let mesh = self.document.add("meshes", json!({"name": mesh_name.trim(), "primitives": primitives}));
        let copy = json!({"name": name, "mesh": mesh}).to_string();
        for floor in batch.floors.iter().map(Some).chain(batch.floors.is_empty().then_some(None)) {
            let parent = self.parent_of(batch.owner, floor);
            let node = self.document.node(Some(parent), &copy);
            if let (Some((door, travel)), Owner::Car(car, deck) | Owner::Landing(car, deck)) =
                (batch.leaf, batch.owner)
            {
                let (target, travel) = (MovingNode { node, rest: Vec3::ZERO }, y_up(travel.as_vec3()));
                self.moving.leaves.push(LeafNode { target, car, deck, door, floor, travel });
            }
        }
    }

    /// The node that an owner's meshes on one floor are children of.
    fn parent_of(&mut self, owner: Owner, floor: Option<FloorNumber>) -> usize {
        if let Some(&node) = self.parents.get(&(owner, floor)) {
            return node;
        }
        let building = self.building;
        let car = owner.car().and_then(|id| building.cars.get(id));
        let name = owner.object().map(|object| building.name_of(object)).unwrap_or_default();
        let (frame, height) = (building.frame(owner), building.resting_height(owner));
        let (parent, node) = match (owner, floor) {
            (_, Some(floor)) => {
                let (storey, up) = (building.name_of(Object::Floor(floor)), building.floors.elevation(floor));
                match owner {
                    Owner::Building => (self.root, placed(&storey, Frame::default(), up)),
                    _ => (
                        self.parent_of(owner, None),
                        placed(&format!("{name}, {storey}"), Frame::default(), up - height),
                    ),
                }
            }
            (Owner::Building, None) => (self.root, json!({"name": "Site"})),
            (Owner::Landing(..), None) => {
                let shaft = car.map_or(self.root, |car| self.parent_of(Owner::Well(car.shaft), None));
                let offset = Frame { origin: car.map_or(DVec2::ZERO, |car| car.offset), ..Frame::default() };
                (shaft, placed(&format!("{name} landings"), offset, height))
            }
            (Owner::Counterweight(_), None) => {
                (self.root, placed(&format!("{name} counterweight"), frame, height))
            }
            (Owner::Car(id, deck @ 1..), None) => {
                let above = height - building.resting_height(Owner::Car(id, 0));
                (
                    self.parent_of(Owner::Car(id, 0), None),
                    placed(&format!("{name}, deck {}", deck + 1), Frame::default(), above),
                )
            }
            (_, None) => (self.root, placed(&name, frame, height)),
        };
        let node = self.document.node(Some(parent), node);
        if parent == self.root && owner.travels() {
            self.moving
                .hoisted
                .insert(owner, MovingNode { node, rest: y_up(frame.origin.extend(height.0).as_vec3()) });
        }
        self.parents.insert((owner, floor), node);
        node
    }
}

fn placed(name: &str, frame: Frame, height: Metres) -> Value {
    let mut node =
        json!({"name": name, "translation": y_up(frame.origin.extend(height.0).as_vec3()).to_array()});
    if frame.rotation.0 != 0.0 {
        node["rotation"] = json!(Quat::from_rotation_y(frame.rotation.0.to_radians() as f32).to_array());
    }
    node
}
