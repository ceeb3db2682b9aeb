//! An element: a shape, whom it belongs to, and the floors it stands on.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::component::PlacedComponent;
use super::finish::{Faces, Finish};
use super::fixture::Fixture;
use super::floor_set::FloorSet;
use super::furniture::Furniture;
use super::ids::{CarId, FloorNumber, Object, WellId};
use super::kept::{Kept, SourceLine};
use super::level::Level;
use super::model_source::ModelSource;
use super::railing::Railing;
use super::roof::Roof;
use super::shapes::{Column, Conveyor, FreeFaces, Leaf, Placed, Room, Slab};
use super::stair::{Ramp, Stair};
use super::wall::{Filling, Wall};
use crate::units::Metres;

record! {
    /// Anything drawn in a building other than a well or a car.
    pub struct Element {
        required {
            /// The floors it stands on.
            on: Placement,
            /// What it is, in its owner's frame.
            shape: Shape,
        }
        optional {
            /// What the outline calls it.
            name: String = String::new(),
            /// What it moves with.
            owner: Owner = Owner::Building,
            /// Decides from where it can be seen.
            layer: Layer = Layer::Interior,
            /// Left out of the editor's views, but still part of the building.
            hidden: bool = false,
            /// Cannot be picked or moved in the views.
            locked: bool = false,
            /// The script line it came from.
            source: Option<SourceLine> = None,
            /// What it came from in an IFC model.
            model_source: Option<ModelSource> = None,
            /// The script lines that an import did not understand.
            kept: Vec<Kept> = Vec::new(),
        }
    }
}

impl Element {
    /// Whether it came from a script or a model, rather than being drawn.
    pub(crate) fn is_imported(&self) -> bool {
        self.source.is_some() || self.model_source.is_some()
    }

    /// Makes it count as drawn here, as a copy does.
    pub(crate) fn without_sources(mut self) -> Self {
        (self.source, self.model_source) = (None, None);
        if let Shape::Wall(wall) = &mut self.shape {
            wall.openings.iter_mut().for_each(|opening| opening.model_source = None);
        }
        self
    }

    /// Whether it is a slab that was drawn to hang below the ceiling.
    pub(crate) fn is_suspended_ceiling(&self) -> bool {
        let hangs = matches!(self.shape, Shape::Slab(Slab { top: Level::Ceiling(offset), .. }) if offset < Metres::ZERO);
        hangs && self.owner == Owner::Building && !self.is_imported()
    }
}

/// Which floors an element's levels are measured from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Placement {
    /// It repeats on each of these floors.
    Floors(FloorSet),
    /// It stands once: its bottom is measured from the first floor and its top from the second.
    /// A shape with only one level is measured from the first.
    Span(FloorNumber, FloorNumber),
    /// It stands once, measured from height 0, or from the floor of the deck that it rides on.
    Fixed,
}

impl Placement {
    /// The floors that it is on or passes.
    pub fn floors(&self) -> FloorSet {
        match self {
            Self::Floors(floors) => floors.clone(),
            Self::Span(bottom, top) => FloorSet::range(*bottom, *top),
            Self::Fixed => FloorSet::default(),
        }
    }

    /// Whether it is on or passes this floor.
    pub fn includes(&self, floor: FloorNumber) -> bool {
        match self {
            Self::Floors(floors) => floors.contains(floor),
            Self::Span(bottom, top) => (*bottom..=*top).contains(&floor),
            Self::Fixed => false,
        }
    }
}

/// What an element moves with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Owner {
    /// Nothing.
    Building,
    /// A shaft or stairwell.
    Well(WellId),
    /// A car: it rides on the deck with this index.
    Car(CarId, usize),
    /// The landings of a car's deck: it follows the car in plan and stays on its floors.
    Landing(CarId, usize),
    /// A car's counterweight, which is lowest when the car is highest.
    Counterweight(CarId),
}

impl Owner {
    /// The car that it is part of.
    pub fn car(self) -> Option<CarId> {
        match self {
            Self::Car(car, _) | Self::Landing(car, _) | Self::Counterweight(car) => Some(car),
            Self::Building | Self::Well(_) => None,
        }
    }

    /// The well or car that it stands for.
    pub fn object(self) -> Option<Object> {
        match self {
            Self::Well(well) => Some(Object::Well(well)),
            owner => owner.car().map(Object::Car),
        }
    }

    /// Whether it goes up and down in play.
    pub fn travels(self) -> bool {
        matches!(self, Self::Car(..) | Self::Counterweight(_))
    }
}

choice! {
    /// From where an element can be seen.
    #[non_exhaustive]
    pub enum Layer {
        Interior = "Interior",
        Interfloor = "Interfloor",
        Exterior = "Exterior",
        Landscape = "Landscape",
        Neighbours = "Neighbours",
    }
}

impl Layer {
    /// Whether it is round the building rather than part of it.
    pub fn is_surroundings(self) -> bool {
        matches!(self, Self::Landscape | Self::Neighbours)
    }
}

/// The kinds of element.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// A slab.
    Slab(Slab),
    /// A wall with its doors and windows.
    Wall(Wall),
    /// A column.
    Column(Column),
    /// A stair.
    Stair(Stair),
    /// An escalator.
    Escalator(Conveyor),
    /// A moving walkway.
    Walkway(Conveyor),
    /// A room.
    Room(Room),
    /// A button, panel, lantern, indicator or sign.
    Fixture(Fixture),
    /// A leaf of an elevator door.
    Leaf(Leaf),
    /// A glTF, OBJ or Ogre model, or a placeholder for one that cannot be read.
    Prop(Placed),
    /// Another building, shown but not edited.
    Reference(Placed),
    /// Free faces.
    Faces(FreeFaces),
    /// A roof.
    Roof(Roof),
    /// A railing.
    Railing(Railing),
    /// A ramp.
    Ramp(Ramp),
    /// A copy of a component.
    Component(PlacedComponent),
    /// A piece from the catalogue.
    Furniture(Furniture),
}

impl Shape {
    /// What users call this kind of element.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Slab(_) => "Slab",
            Self::Wall(_) => "Wall",
            Self::Column(_) => "Column",
            Self::Stair(_) => "Stair",
            Self::Escalator(_) => "Escalator",
            Self::Walkway(_) => "Walkway",
            Self::Room(_) => "Room",
            Self::Fixture(_) => "Fixture",
            Self::Leaf(_) => "Door leaf",
            Self::Prop(_) => "Prop",
            Self::Reference(_) => "Placed building",
            Self::Faces(_) => "Free faces",
            Self::Roof(_) => "Roof",
            Self::Railing(_) => "Railing",
            Self::Ramp(_) => "Ramp",
            Self::Component(_) => "Component",
            Self::Furniture(piece) => piece.kind.label(),
        }
    }

    /// The wall that it is, or that a door leaf is made of.
    pub fn wall(&self) -> Option<&Wall> {
        if let Self::Wall(wall) | Self::Leaf(Leaf { panel: wall, .. }) = self { Some(wall) } else { None }
    }

    /// The slab that it is, or that a roof is made of.
    pub fn slab(&self) -> Option<&Slab> {
        if let Self::Slab(slab) | Self::Roof(Roof { slab, .. }) = self { Some(slab) } else { None }
    }

    /// As [`slab`](Self::slab), to change.
    pub fn slab_mut(&mut self) -> Option<&mut Slab> {
        if let Self::Slab(slab) | Self::Roof(Roof { slab, .. }) = self { Some(slab) } else { None }
    }

    /// The copy of a component that it is.
    pub fn component(&self) -> Option<&PlacedComponent> {
        if let Self::Component(placed) = self { Some(placed) } else { None }
    }

    /// For something that people climb or ride: the line that they follow from its foot to its head,
    /// with each `z` the share of the rise, and its clear width.
    pub(crate) fn climb(&self) -> Option<(Vec<DVec3>, Metres)> {
        match self {
            Self::Stair(stair) => Some((
                stair.walking_line(),
                stair.flights().first().map_or(stair.flight_width, |it| Metres(it.width)),
            )),
            Self::Ramp(Ramp { start, end, width, .. })
            | Self::Escalator(Conveyor { start, end, width, .. })
            | Self::Walkway(Conveyor { start, end, width, .. }) => {
                Some((vec![start.extend(0.0), end.extend(1.0)], *width))
            }
            Self::Slab(_)
            | Self::Wall(_)
            | Self::Column(_)
            | Self::Room(_)
            | Self::Fixture(_)
            | Self::Leaf(_)
            | Self::Prop(_)
            | Self::Furniture(_)
            | Self::Reference(_)
            | Self::Faces(_)
            | Self::Roof(_)
            | Self::Railing(_)
            | Self::Component(_) => None,
        }
    }

    /// Its only or lower level, and its upper one.
    pub fn levels(&self) -> (Level, Option<Level>) {
        match self {
            Self::Wall(Wall { bottom, top, .. })
            | Self::Leaf(Leaf { panel: Wall { bottom, top, .. }, .. })
            | Self::Column(Column { bottom, top, .. })
            | Self::Stair(Stair { bottom, top, .. })
            | Self::Ramp(Ramp { bottom, top, .. })
            | Self::Escalator(Conveyor { bottom, top, .. })
            | Self::Walkway(Conveyor { bottom, top, .. }) => (*bottom, Some(*top)),
            Self::Slab(slab) | Self::Roof(Roof { slab, .. }) => (slab.top, None),
            Self::Railing(railing) => (railing.level, Some(railing.level.raised(railing.balustrade.height))),
            Self::Room(_) | Self::Component(_) => (Level::FLOOR, Some(Level::CEILING)),
            Self::Fixture(fixture) => (fixture.level, None),
            Self::Prop(placed) | Self::Reference(placed) => (placed.level, None),
            Self::Faces(free) => (free.level, None),
            Self::Furniture(piece) => (piece.level(), Some(piece.level().raised(Metres(piece.size().z)))),
        }
    }

    /// Its finishes by face, for the kinds that have them.
    pub fn faces(&self) -> Option<&Faces> {
        match self {
            Self::Slab(Slab { faces, .. })
            | Self::Wall(Wall { faces, .. })
            | Self::Column(Column { faces, .. })
            | Self::Stair(Stair { faces, .. })
            | Self::Ramp(Ramp { faces, .. })
            | Self::Roof(Roof { slab: Slab { faces, .. }, .. })
            | Self::Escalator(Conveyor { faces, .. })
            | Self::Walkway(Conveyor { faces, .. })
            | Self::Leaf(Leaf { panel: Wall { faces, .. }, .. }) => Some(faces),
            Self::Room(_)
            | Self::Fixture(_)
            | Self::Prop(_)
            | Self::Furniture(_)
            | Self::Reference(_)
            | Self::Faces(_)
            | Self::Railing(_)
            | Self::Component(_) => None,
        }
    }

    /// As [`faces`](Self::faces), to change.
    pub fn faces_mut(&mut self) -> Option<&mut Faces> {
        match self {
            Self::Slab(Slab { faces, .. })
            | Self::Wall(Wall { faces, .. })
            | Self::Column(Column { faces, .. })
            | Self::Stair(Stair { faces, .. })
            | Self::Ramp(Ramp { faces, .. })
            | Self::Roof(Roof { slab: Slab { faces, .. }, .. })
            | Self::Escalator(Conveyor { faces, .. })
            | Self::Walkway(Conveyor { faces, .. })
            | Self::Leaf(Leaf { panel: Wall { faces, .. }, .. }) => Some(faces),
            Self::Room(_)
            | Self::Fixture(_)
            | Self::Prop(_)
            | Self::Furniture(_)
            | Self::Reference(_)
            | Self::Faces(_)
            | Self::Railing(_)
            | Self::Component(_) => None,
        }
    }

    /// Offers every finish in it for change.
    pub fn for_each_finish(&mut self, mut visit: impl FnMut(&mut Finish)) {
        if let Some(faces) = self.faces_mut() {
            faces.0.values_mut().for_each(&mut visit);
        }
        match self {
            Self::Wall(wall) => {
                wall.facade.iter_mut().for_each(|facade| visit(&mut facade.finish));
                for opening in &mut wall.openings {
                    if let Filling::Door(door) = &mut opening.filling {
                        visit(&mut door.finish);
                    }
                }
            }
            Self::Column(column) => column.inside.0.values_mut().for_each(visit),
            Self::Fixture(fixture) => fixture.looks.iter_mut().for_each(visit),
            Self::Faces(free) => free.faces.iter_mut().for_each(|face| visit(&mut face.finish)),
            Self::Roof(roof) => visit(&mut roof.wall_finish),
            Self::Furniture(piece) => {
                let mut finish = piece.finish();
                visit(&mut finish);
                piece.finish = Some(finish).filter(|&finish| finish != piece.kind.finish().into());
            }
            Self::Railing(railing) => visit(&mut railing.balustrade.finish),
            Self::Stair(Stair { railing, .. }) | Self::Ramp(Ramp { railing, .. }) => {
                railing.iter_mut().for_each(|railing| visit(&mut railing.finish))
            }
            Self::Slab(_)
            | Self::Escalator(_)
            | Self::Walkway(_)
            | Self::Room(_)
            | Self::Leaf(_)
            | Self::Prop(_)
            | Self::Reference(_)
            | Self::Component(_) => {}
        }
    }
}
