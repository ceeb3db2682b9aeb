//! How each type that is not a `record!` or a `choice!` takes part in the walk.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3, Vec2};

use super::{Reference, References, Relink, replace};
use crate::building::{
    AssetPath, CabStyleId, CarId, Colour, ComponentId, Curves, Face, Faces, Filling, Finish, FloorNumber,
    FloorSet, GlobalId, GroupId, ImageStep, Kept, Level, MaterialId, Occupancy, Owner, Placement, Repeat,
    Role, Shape, Stock, WellId,
};
use crate::units::{Acceleration, Degrees, Jerk, Kilograms, Metres, Seconds, Speed, SquareMetres};

no_references!(bool, u8, u16, u32, u64, usize, i32, f32, f64, char, String, Colour, Vec2, DVec2, DVec3);
no_references!(Acceleration, Degrees, Jerk, Kilograms, Metres, Seconds, Speed, SquareMetres);
no_references!(BTreeSet<String>, Curves, Face, GlobalId, Level, Occupancy, Repeat);

variant_references!(Filling { Nothing, Door(door), Window });
variant_references!(ImageStep {
    Crop(area),
    Text(lettering),
    Overlay(material, area),
    Reflect(reflection),
    Rotate(angle),
    Scroll(by),
    Scale(by),
});
variant_references!(Role {
    Panel,
    Call(direction),
    Floor(floor),
    OpenDoors,
    CloseDoors,
    Alarm,
    Keypad,
    Switch(words),
    Lantern(direction),
    Indicator,
    Assignment,
    FloorSign,
    Sign(words),
    Control(positions),
    EachFloor,
});
variant_references!(Shape {
    Slab(slab),
    Wall(wall),
    Column(column),
    Stair(stair),
    Escalator(conveyor),
    Walkway(conveyor),
    Room(room),
    Fixture(fixture),
    Leaf(leaf),
    Prop(placed),
    Reference(placed),
    Faces(faces),
    Roof(roof),
    Railing(railing),
    Ramp(ramp),
    Component(copy),
    Furniture(piece),
});

macro_rules! id_references {
    ($($id:ty => $kind:ident, $method:ident;)*) => {$(
        impl References for $id {
            fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
                visit(Reference::$kind(*self));
            }

            fn relink(&mut self, links: &dyn Relink) -> bool {
                replace(self, links.$method(*self))
            }
        }
    )*};
}

id_references! {
    FloorNumber => Floor, floor;
    WellId => Well, well;
    GroupId => Group, group;
    CarId => Car, car;
    MaterialId => Material, material;
    ComponentId => Component, component;
    CabStyleId => CabStyle, cab_style;
}

/// An empty set stays. Whoever needs floors to stand on has to look.
impl References for FloorSet {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        visit(Reference::Floors(self));
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        links.floors(self);
        true
    }
}

impl References for AssetPath {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        visit(Reference::File(self));
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        links.file(self);
        true
    }
}

impl References for Kept {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        visit(Reference::Text(self));
    }

    fn relink(&mut self, _: &dyn Relink) -> bool {
        true
    }
}

/// A face whose material is gone is plastered, so that nothing disappears with a material.
impl References for Finish {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        match self {
            Self::Stock(_) => {}
            Self::Material(id) | Self::Mapped(id, _) => id.visit(visit),
        }
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        if self.material_mut().is_some_and(|id| !id.relink(links)) {
            *self = Self::Stock(Stock::Plaster);
        }
        true
    }
}

impl References for Faces {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        self.0.values().for_each(|finish| finish.visit(visit));
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        self.0.retain(|_, finish| finish.relink(links));
        true
    }
}

impl References for Placement {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        match self {
            Self::Floors(floors) => floors.visit(visit),
            Self::Span(bottom, top) => visit(Reference::Span(*bottom, *top)),
            Self::Fixed => {}
        }
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        match self {
            Self::Floors(floors) => floors.is_empty() || (floors.relink(links) && !floors.is_empty()),
            Self::Span(bottom, top) => {
                let span = links.span(*bottom, *top);
                replace(self, span.map(|(bottom, top)| Self::Span(bottom, top)))
            }
            Self::Fixed => true,
        }
    }
}

impl References for Owner {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        match self {
            Self::Building => {}
            Self::Well(well) => well.visit(visit),
            Self::Car(car, deck) | Self::Landing(car, deck) => visit(Reference::Deck(*car, *deck)),
            Self::Counterweight(car) => car.visit(visit),
        }
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        match self {
            Self::Building => true,
            Self::Well(well) => well.relink(links),
            Self::Car(car, deck) | Self::Landing(car, deck) => replace(car, links.deck(*car, *deck)),
            Self::Counterweight(car) => car.relink(links),
        }
    }
}

impl<T: References> References for Option<T> {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        if let Some(value) = self {
            value.visit(visit);
        }
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        self.take_if(|value| !value.relink(links));
        true
    }
}

impl<T: References> References for Box<T> {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        T::visit(self, visit);
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        T::relink(self, links)
    }
}

impl<T: References> References for Vec<T> {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        for value in self {
            value.visit(visit);
        }
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        self.retain_mut(|value| value.relink(links));
        true
    }
}

impl<T: References, const N: usize> References for [T; N] {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        for value in self {
            value.visit(visit);
        }
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        self.iter_mut().fold(true, |stays, value| stays & value.relink(links))
    }
}

impl<K: References + Ord, V: References> References for BTreeMap<K, V> {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        for (key, value) in self {
            key.visit(visit);
            value.visit(visit);
        }
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        let relinked =
            |(mut key, mut value): (K, V)| (key.relink(links) & value.relink(links)).then_some((key, value));
        *self = std::mem::take(self).into_iter().filter_map(relinked).collect();
        true
    }
}
