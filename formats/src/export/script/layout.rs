//! Which of the simulator's meshes an element goes in, and what its coordinates are measured from.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use hoistway_sim::building::{
    Building, CarId, ElementId, Filling, FloorNumber, FloorSet, Frame, Layer, Object, Owner, Placement, Role,
    Shape, WellId, WellKind,
};
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::{FOOT, Metres};

use super::listing::Section;
use super::words::number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Level,
    Interfloor,
    /// The outside, drawn from a floor's section.
    External,
    Shaft(usize),
    Stairwell(usize),
    Car,
    /// The mesh of this name, drawn outside any section.
    Site(&'static str),
}

/// Some copies of an element that the same commands draw.
#[derive(Clone, Debug)]
pub(super) struct Copies {
    pub target: Target,
    pub sections: Vec<Section>,
    /// Empty for a car or the site.
    pub floors: FloorSet,
    /// Feet from the walking surface up to the mesh's origin.
    pub height_offset: f64,
    /// Feet from the floors' altitude up to their walking surface.
    pub interfloor: f64,
    /// Whether the commands are a function's, and measured in plan from its two parameters.
    pub in_function: bool,
}

impl Copies {
    /// A point in plan, in feet, as `x` and `z`.
    pub fn plan(&self, at: DVec2) -> [String; 2] {
        [0, 1].map(|axis| match number(at[axis]) {
            plain if !self.in_function => plain,
            plain if plain == "0" => format!("%param{}%", axis + 1),
            plain => match plain.strip_prefix('-') {
                Some(size) => format!("%param{}% - {size}", axis + 1),
                None => format!("%param{}% + {plain}", axis + 1),
            },
        })
    }

    /// A point in plan, in feet, and a height, as `x, y, z`.
    pub fn point(&self, at: DVec2, height: f64) -> String {
        self.plan(at).join(&format!(", {}, ", number(height)))
    }

    /// What to add to a height for the commands that measure from the floor's altitude.
    pub fn above_altitude(&self) -> f64 {
        self.height_offset + self.interfloor
    }

    /// What to add to a height for a model or a control.
    pub fn above_parent(&self) -> f64 {
        if matches!(self.target, Target::Shaft(_)) { self.above_altitude() } else { self.height_offset }
    }

    /// What to add to a height for `AddWall`, `AddFloor` and their kin.
    pub fn above_mesh(&self) -> f64 {
        match self.target {
            Target::Interfloor | Target::External | Target::Shaft(_) => self.above_altitude(),
            _ => self.height_offset,
        }
    }
}

/// The script's numbers for a building's wells and cars.
pub(super) struct ScriptLayout<'a> {
    building: &'a Building,
    pub wells: BTreeMap<WellId, usize>,
    pub cars: BTreeMap<CarId, usize>,
    /// How many controllers there are already, in a script that is being added to.
    pub taken_controllers: usize,
    /// Likewise, the most call stations on one floor.
    pub taken_stations: usize,
    /// Likewise, how far each floor's walking surface is above its altitude.
    pub bases: BTreeMap<FloorNumber, Metres>,
    /// The copies of components that are written as calls.
    pub called_copies: BTreeSet<ElementId>,
}

impl<'a> ScriptLayout<'a> {
    pub fn of(building: &'a Building) -> Self {
        let of_kind = |kind| {
            building.wells.iter().filter(move |(_, well)| well.kind == kind).map(|(id, _)| id).zip(1..)
        };
        let wells = of_kind(WellKind::Shaft).chain(of_kind(WellKind::Stairwell)).collect();
        let cars = building.cars.ids().zip(1..).collect();
        Self {
            building,
            wells,
            cars,
            taken_controllers: 0,
            taken_stations: 0,
            bases: BTreeMap::new(),
            called_copies: BTreeSet::new(),
        }
    }

    pub fn well(&self, id: WellId) -> usize {
        self.wells.get(&id).copied().unwrap_or_default()
    }

    pub fn elevator(&self, id: CarId) -> usize {
        self.cars.get(&id).copied().unwrap_or_default()
    }

    /// The structure below a floor, which a script counts as part of that floor.
    pub fn interfloor(&self, floor: FloorNumber) -> Metres {
        // The lowest floor has none of its own, so it is given that of the next, as an import assumes.
        let floors = &self.building.floors;
        let upper = floors.nearest(floor.max(floors.lowest().offset(1)));
        let own = || (-floors.datums(upper).ceiling_below).max(Metres::ZERO);
        self.bases.get(&floor).copied().unwrap_or_else(own)
    }

    pub fn altitude(&self, floor: FloorNumber) -> Metres {
        self.building.floors.elevation(floor) - self.interfloor(floor)
    }

    /// The copy whose function draws a piece.
    pub fn called_copy(&self, piece: &Piece) -> Option<ElementId> {
        let Object::Element(id) = piece.object else { return None };
        (self.called_copies.contains(&id) && !piece.element.layer.is_surroundings()).then_some(id)
    }

    /// The mesh for a piece's faces, and the frame that takes them into that mesh's coordinates.
    pub fn mesh(&self, piece: &Piece) -> (Target, Frame) {
        match (&piece.element.shape, piece.element.owner) {
            (Shape::Fixture(_), Owner::Landing(..)) => (Target::Level, piece.frame),
            // The simulator looks for a sound file by the name of a well's control, and reports it missing.
            (Shape::Fixture(fixture), Owner::Well(id))
                if matches!(fixture.role, Role::Control(_))
                    && self.is_outside(id, piece.frame.to_world(fixture.at)) =>
            {
                (Target::Level, piece.frame)
            }
            _ => self.fabric_mesh(piece),
        }
    }

    fn is_outside(&self, well: WellId, point: DVec2) -> bool {
        let well = self.building.wells.get(well);
        well.is_some_and(|well| well.frame().to_local(point).abs().cmpgt(well.size / 2.0).any())
    }

    /// As [`mesh`](Self::mesh), for plain faces. Those of a landing go in its shaft.
    pub fn fabric_mesh(&self, piece: &Piece) -> (Target, Frame) {
        let (element, building) = (&piece.element, self.building);
        let from = |origin: DVec2| Frame { origin: piece.frame.origin - origin, ..piece.frame };
        if element.owner.travels() {
            return (Target::Car, from(piece.frame.origin));
        }
        if let Some((id, well)) =
            self.well_of(element.owner).and_then(|id| Some((id, building.wells.get(id)?)))
        {
            let target = if well.kind == WellKind::Shaft { Target::Shaft } else { Target::Stairwell };
            return (target(self.well(id)), from(well.centre));
        }
        // Only the visitor's own floor is shown, but a drawn slab is also the ceiling of the one below.
        let is_shared = matches!(element.shape, Shape::Slab(_)) || matches!(element.on, Placement::Span(..));
        let target = match (element.layer, &element.on) {
            (Layer::Landscape, _) => Target::Site("landscape"),
            (Layer::Neighbours, _) => Target::Site("buildings"),
            _ if building.floors.is_empty() => Target::Site("external"),
            (Layer::Exterior, Placement::Fixed) if !has_door(&element.shape) => Target::Site("external"),
            (Layer::Exterior, _) => Target::External,
            (Layer::Interfloor, _) => Target::Interfloor,
            _ if is_shared && element.source.is_none() => Target::External,
            _ => Target::Level,
        };
        (target, if self.called_copy(piece).is_some() { from(piece.frame.origin) } else { piece.frame })
    }

    /// Where the copies of a variant go.
    pub fn of_variant(&self, piece: &Piece, variant: &Variant, target: Target) -> Vec<Copies> {
        let (floors, owner) = (&self.building.floors, piece.element.owner);
        let alone = |section, height_offset| Copies {
            target,
            sections: vec![section],
            floors: FloorSet::default(),
            height_offset,
            interfloor: 0.0,
            in_function: false,
        };
        if let Some(car) = owner.car().filter(|_| owner.travels()) {
            let deck = if let Owner::Car(_, deck) = owner { deck } else { 0 };
            return vec![alone(Section::Elevator(self.elevator(car), Some(deck + 1)), 0.0)];
        }
        let mut copies: Vec<_> =
            variant.floors.iter().map(|floor| (floor, floors.elevation(floor))).collect();
        if copies.is_empty() {
            copies.push((floors.floor_at(variant.heights().0), Metres::ZERO));
        }
        if matches!(target, Target::Site(_)) {
            return copies.into_iter().map(|(_, height)| alone(Section::Outside, height.0 / FOOT)).collect();
        }
        let in_well = matches!(target, Target::Shaft(_) | Target::Stairwell(_));
        let well = self.well_of(owner).and_then(|id| self.building.wells.get(id)).filter(|_| in_well);
        let within = |floor: FloorNumber| well.map_or(floor, |well| floor.min(well.top).max(well.bottom));
        let mut places =
            self.on_floors(target, copies.into_iter().map(|(floor, height)| (within(floor), height)));
        places.iter_mut().for_each(|place| place.in_function = self.called_copy(piece).is_some());
        places
    }

    /// Gathers copies, each given as the floor whose section draws it and its absolute height.
    pub fn on_floors(
        &self,
        target: Target,
        copies: impl Iterator<Item = (FloorNumber, Metres)>,
    ) -> Vec<Copies> {
        let mut places: Vec<Copies> = Vec::new();
        for (floor, height) in copies {
            let height_offset = (height - self.building.floors.elevation(floor)).tidy().0 / FOOT;
            // As finely as the faces that it is added to.
            let interfloor = (self.interfloor(floor).0 / FOOT * 1000.0).round() / 1000.0;
            match places
                .iter_mut()
                .find(|place| (place.height_offset, place.interfloor) == (height_offset, interfloor))
            {
                Some(place) => place.floors.insert(floor),
                None => places.push(Copies {
                    target,
                    sections: Vec::new(),
                    floors: FloorSet::single(floor),
                    height_offset,
                    interfloor,
                    in_function: false,
                }),
            }
        }
        places.iter_mut().for_each(|place| place.sections = Section::runs(&place.floors));
        places
    }

    fn well_of(&self, owner: Owner) -> Option<WellId> {
        match owner {
            Owner::Well(id) => Some(id),
            _ => owner.car().and_then(|car| self.building.cars.get(car)).map(|car| car.shaft),
        }
    }
}

fn has_door(shape: &Shape) -> bool {
    matches!(shape, Shape::Wall(wall) if wall.openings.iter().any(|opening| matches!(opening.filling, Filling::Door(_))))
}
