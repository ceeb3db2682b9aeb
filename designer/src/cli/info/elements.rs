//! `hoistway info --elements`: what is built, with its box and its id in the model that it came from.

use std::collections::HashMap;

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Building, Filling, FloorNumber, GlobalId, ModelSource, Object, Shape};
use hoistway_sim::geometry::{Instance, Piece, Scene};
use hoistway_sim::units::tidy;
use serde_json::{Value, json};

struct Listed {
    kind: String,
    name: String,
    source_id: Option<GlobalId>,
    floor: Option<FloorNumber>,
    low: DVec3,
    high: DVec3,
}

#[derive(Default)]
struct Listing {
    rows: Vec<Listed>,
    /// A thing that became several elements, such as a gable wall, has one row.
    row_of: HashMap<GlobalId, usize>,
}

pub(super) fn list(scene: &Scene) -> Value {
    let (building, mut listing) = (scene.building(), Listing::default());
    for piece in scene.pieces().iter().filter(|piece| piece.element.owner.car().is_none()) {
        piece.instances(building).for_each(|instance| listing.add_instance(building, piece, instance));
    }
    for (id, well) in building.wells.iter() {
        let (base, head) = well.extent(&building.floors);
        let name = building.name_of(Object::Well(id));
        let corners = prism(well.footprint(), [base.0, head.0]);
        listing.add(well.kind.label(), name, well.source_id.as_ref(), Some(well.bottom), corners);
    }
    let origin = building.settings.model.as_ref().map_or(DVec3::ZERO, |model| model.origin);
    let row = |row: Listed| {
        let sides = [row.low, row.high].map(|corner| (corner + origin).to_array()).concat();
        let sides: Vec<_> = sides.into_iter().map(|side| tidy((side * 1e4).round() / 1e4)).collect();
        json!({ "kind": row.kind, "name": row.name, "source_id": row.source_id, "floor": row.floor, "box_m": sides })
    };
    listing.rows.into_iter().map(row).collect()
}

fn prism(outline: Vec<DVec2>, heights: [f64; 2]) -> impl Iterator<Item = DVec3> {
    outline.into_iter().flat_map(move |at| heights.map(|height| at.extend(height)))
}

impl Listing {
    fn add_instance(&mut self, building: &Building, piece: &Piece, instance: Instance) {
        let (shape, floor) = (&piece.element.shape, instance.floor);
        let id_in = |source: Option<&ModelSource>| source?.id_on(floor?).cloned();
        let stored = if let Object::Element(id) = piece.object { building.elements.get(id) } else { None };
        let own_id = id_in(stored.and_then(|element| element.model_source.as_ref()));
        let place = |at: DVec3| piece.frame.to_world(at.truncate()).extend(at.z + instance.height.0);
        let vertices = |opening| {
            let surfaces = instance.variant.mesh.surfaces.iter().filter(move |it| it.opening == opening);
            surfaces.flat_map(|surface| &surface.positions).map(move |at| place(at.as_dvec3()))
        };
        let name = building.name_of(piece.object);
        match shape {
            Shape::Room(_) => {
                let (bottom, top) = instance.variant.heights();
                self.add(
                    "room",
                    name,
                    own_id.as_ref(),
                    floor,
                    prism(shape.footprint(), [bottom.0, top.0]).map(place),
                );
            }
            Shape::Faces(_) => self.add("faces", name, own_id.as_ref(), floor, vertices(None)),
            _ => self.add(shape.label(), name, own_id.as_ref(), floor, vertices(None)),
        }
        for (index, opening) in shape.wall().into_iter().flat_map(|wall| &wall.openings).enumerate() {
            let kind = if opening.filling == Filling::Window { "window" } else { "door" };
            let (name, id) =
                (building.name_of(piece.opening_object(index)), id_in(opening.model_source.as_ref()));
            self.add(kind, name, id.as_ref(), floor, vertices(Some(index)));
        }
    }

    /// What has no corners is not listed.
    fn add(
        &mut self,
        kind: &str,
        name: String,
        source_id: Option<&GlobalId>,
        floor: Option<FloorNumber>,
        corners: impl Iterator<Item = DVec3>,
    ) {
        let bounds = corners.map(|at| (at, at)).reduce(|(low, high), (at, _)| (low.min(at), high.max(at)));
        let Some((low, high)) = bounds else { return };
        let next = self.rows.len();
        let index = source_id.map_or(next, |id| *self.row_of.entry(id.clone()).or_insert(next));
        match self.rows.get_mut(index) {
            Some(row) => (row.low, row.high) = (row.low.min(low), row.high.max(high)),
            None => self.rows.push(Listed {
                kind: kind.to_lowercase(),
                name,
                source_id: source_id.cloned(),
                floor,
                low,
                high,
            }),
        }
    }
}
