//! Sorts the elements of a building by what they mean to someone walking on each floor.

use std::borrow::Cow;
use std::cell::Cell;

use crate::building::{
    Building, Element, Filling, FloorNumber, Frame, Level, Object, Opening, Owner, Placement, RoofForm,
    Shape, Stack, Wall, WellId, WellKind,
};

/// The most that anyone steps up or down without a stair.
pub(super) const STEP: f64 = 0.36;
/// What is higher than this above the floor is walked under.
pub(super) const HEADROOM: f64 = 1.6;
const NARROWEST_DOOR: f64 = 0.5;
/// Tall walls repeated on many floors could otherwise ask for any amount of memory.
const MOST_FEATURES: usize = 2_000_000;

/// An element that stays where it is in play.
pub(super) struct Part<'a> {
    pub object: Object,
    pub element: Cow<'a, Element>,
    pub frame: Frame,
}

/// What a part or a well is to one floor. Floors with the same features share a layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    Ground(usize),
    Solid(usize),
    Furniture(usize),
    /// With the indices of the openings that people fit through.
    Wall(usize, Vec<usize>),
    /// Free faces, whose heights are measured from this many millimetres above the floor.
    Faces(usize, i64),
    Shaft(WellId),
    Void(WellId),
}

pub(super) fn parts(building: &Building) -> Vec<Part<'_>> {
    let drawn = building.all_elements().map(|(id, element)| (Object::Element(id), element));
    let stairwells = building.wells.iter().filter(|(_, well)| well.kind == WellKind::Stairwell);
    let derived = stairwells.flat_map(|(id, _)| {
        building.well_parts(id).into_iter().map(move |element| (Object::Well(id), Cow::Owned(element)))
    });
    drawn
        .chain(derived)
        .filter(|(_, element)| element.owner.car().is_none())
        .filter(|(_, element)| !element.layer.is_surroundings())
        .map(|(object, element)| Part { object, frame: building.frame(element.owner), element })
        .collect()
}

/// One repeat of an element, on one of its floors.
#[derive(Clone, Copy)]
pub(super) struct Instance {
    /// The floors that its bottom and its top are measured from, unless it is fixed.
    from: Option<(FloorNumber, FloorNumber)>,
}

impl Instance {
    pub fn all(placement: &Placement) -> Vec<Self> {
        match placement {
            Placement::Floors(floors) => floors.iter().map(|on| Self { from: Some((on, on)) }).collect(),
            Placement::Span(bottom, top) => vec![Self { from: Some((*bottom, *top)) }],
            Placement::Fixed => vec![Self { from: None }],
        }
    }

    pub fn bottom(self, floors: &Stack, level: Level) -> f64 {
        self.from.map_or(level.offset(), |(floor, _)| floors.level(floor, level)).0
    }

    pub fn top(self, floors: &Stack, level: Level) -> f64 {
        self.from.map_or(level.offset(), |(_, floor)| floors.level(floor, level)).0
    }

    fn lets_through(self, opening: &Opening, floor: FloorNumber, elevation: f64) -> bool {
        let (here, sill) = match self.from {
            Some((bottom, top)) if opening.floors.is_some() => {
                ((bottom..=top).contains(&floor) && opening.is_on(floor), opening.sill.0)
            }
            Some((bottom, _)) => (bottom == floor, opening.sill.0),
            None => (true, opening.sill.0 - elevation),
        };
        here && opening.filling != Filling::Window
            && opening.width.0 >= NARROWEST_DOOR
            && sill <= STEP
            && sill + opening.height.0 >= HEADROOM
    }

    fn doors(self, wall: &Wall, floor: FloorNumber, elevation: f64) -> Vec<usize> {
        (0..wall.openings.len())
            .filter(|&at| self.lets_through(&wall.openings[at], floor, elevation))
            .collect()
    }
}

/// The floors in order of height, which split levels can make differ from that of their numbers.
pub(super) struct FloorsByHeight(Vec<(f64, FloorNumber)>);

impl FloorsByHeight {
    pub fn new(floors: &Stack) -> Self {
        let mut heights: Vec<_> =
            floors.iter().map(|(floor, _)| (floors.elevation(floor).0, floor)).collect();
        heights.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(heights)
    }

    fn between(&self, low: f64, high: f64) -> impl Iterator<Item = (f64, FloorNumber)> {
        let first = self.0.partition_point(|floor| floor.0 < low);
        self.0[first..].iter().copied().take_while(move |floor| floor.0 <= high)
    }

    /// The floor within a step of this height.
    pub fn level_with(&self, height: f64) -> Option<FloorNumber> {
        let near = self.between(height - STEP, height + STEP);
        near.min_by(|a, b| (a.0 - height).abs().total_cmp(&(b.0 - height).abs())).map(|floor| floor.1)
    }

    fn blocked_by(&self, bottom: f64, top: f64) -> impl Iterator<Item = (f64, FloorNumber)> {
        self.between(bottom.min(top) - HEADROOM, bottom.max(top) - STEP)
    }
}

/// The features of each floor, lowest floor first, unless there are too many to work with.
pub(super) fn features(
    building: &Building,
    parts: &[Part],
    heights: &FloorsByHeight,
) -> Option<Vec<Vec<Feature>>> {
    let floors = &building.floors;
    let mut features = vec![Vec::new(); floors.len()];
    let count = Cell::new(0);
    let mut put = |floor, feature| {
        count.set(count.get() + 1);
        if let Some(index) = floors.index(floor) {
            features[index].push(feature);
        }
    };
    for (index, part) in parts.iter().enumerate() {
        let shape = &part.element.shape;
        let (bottom, top) = shape.levels();
        let top = top.unwrap_or(bottom);
        for instance in Instance::all(&part.element.on) {
            if count.get() > MOST_FEATURES {
                return None;
            }
            let (bottom, top) = (instance.bottom(floors, bottom), instance.top(floors, top));
            match shape {
                Shape::Roof(roof) if roof.form != RoofForm::Flat => break,
                Shape::Slab(_) | Shape::Roof(_) => heights
                    .between(bottom - STEP, bottom + STEP)
                    .for_each(|(_, floor)| put(floor, Feature::Ground(index))),
                Shape::Faces(free) => {
                    let rises = free.faces.iter().flat_map(|face| &face.corners).map(|corner| corner.z);
                    let (low, high) =
                        (rises.clone().fold(f64::MAX, f64::min), rises.fold(f64::MIN, f64::max));
                    for (elevation, floor) in heights.between(bottom + low - HEADROOM, bottom + high + STEP) {
                        put(floor, Feature::Faces(index, ((bottom - elevation) * 1e3).round() as i64));
                    }
                }
                Shape::Wall(wall) => {
                    let (bottom, top) =
                        (bottom + wall.bottom_rise.0.min(0.0), top + wall.top_rise.0.max(0.0));
                    for (elevation, floor) in heights.blocked_by(bottom, top) {
                        put(floor, Feature::Wall(index, instance.doors(wall, floor, elevation)));
                    }
                }
                // People step over a threshold's ramp.
                Shape::Ramp(_) if (top - bottom).abs() <= STEP => {}
                Shape::Column(_)
                | Shape::Stair(_)
                | Shape::Escalator(_)
                | Shape::Ramp(_)
                | Shape::Railing(_) => {
                    heights.blocked_by(bottom, top).for_each(|(_, floor)| put(floor, Feature::Solid(index)))
                }
                Shape::Furniture(_) => heights
                    .blocked_by(bottom, top)
                    .for_each(|(_, floor)| put(floor, Feature::Furniture(index))),
                Shape::Walkway(_)
                | Shape::Room(_)
                | Shape::Fixture(_)
                | Shape::Leaf(_)
                | Shape::Prop(_)
                | Shape::Reference(_)
                | Shape::Component(_) => break,
            }
        }
    }
    for (id, well) in building.wells.iter() {
        for floor in well.floors().iter() {
            match well.kind {
                WellKind::Shaft => put(floor, Feature::Shaft(id)),
                _ if floor > well.bottom => put(floor, Feature::Void(id)),
                _ => {}
            }
        }
    }
    Some(features)
}

impl Part<'_> {
    /// Whether wells cut it.
    pub fn is_cut_by_wells(&self) -> bool {
        self.element.owner == Owner::Building
    }
}
