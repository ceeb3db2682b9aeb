//! What an element's shape depends on besides the element: heights, neighbours and wells.
//!
//! Floors with equal contexts share one mesh, and an unchanged context keeps its mesh after an edit.

use std::sync::Arc;

use glam::DVec2;

use super::junctions::{Arm, Junction, Junctions, WallEnd};
use super::polygon;
use super::roof;
use crate::building::{
    Building, Datums, Element, FloorNumber, FloorSet, Frame, Layer, Level, Owner, PlacedPart, Placement,
    Shape, Slab, Wall, WellId,
};
use crate::units::tidy;

/// How many of an element's latest contexts a floor may share. Searching them all would be quadratic.
const RECENT_CONTEXTS: usize = 32;

/// An element's surroundings on one floor. Heights are from that floor's walking surface.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Context {
    pub bottom: f64,
    pub top: f64,
    /// At a wall's start and end.
    pub ends: [WallEnd; 2],
    /// Each opening that is there: its index, and the height of the floor that it is on.
    pub openings: Vec<(usize, f64)>,
    /// The heights of the floors that a spanning curtain wall passes.
    pub storeys: Vec<f64>,
    /// For a facade: the depth of the slab's edge below it, and how many of its storeys are not above the ground.
    pub slab_depth: f64,
    pub storeys_to_ground: usize,
    pub cuts: Vec<WellCut>,
}

/// A well's way through a slab.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct WellCut {
    pub outline: Arc<[DVec2]>,
    pub top: bool,
    pub bottom: bool,
    /// Whether the well's own walls cover the slab's cut edge.
    pub lined: bool,
}

#[derive(Clone)]
struct WellVoid {
    well: WellId,
    outline: Arc<[DVec2]>,
    bounds: (DVec2, DVec2),
    base: f64,
    head: f64,
    lined: bool,
}

pub(super) struct ContextFinder<'a> {
    building: &'a Building,
    datums: Vec<Datums>,
    voids: Vec<WellVoid>,
    junctions: Junctions<'a>,
}

/// The slab, if this element is one that wells cut.
pub(super) fn cuttable_slab(element: &Element) -> Option<&Slab> {
    element.shape.slab().filter(|_| element.owner == Owner::Building && element.layer != Layer::Neighbours)
}

impl<'a> ContextFinder<'a> {
    pub fn of(building: &'a Building, placed: &'a [PlacedPart]) -> Self {
        let floors = &building.floors;
        let voids = building.wells.iter().filter_map(|(id, well)| {
            let outline: Arc<[DVec2]> = well.footprint().into();
            let (base, head) = (well.extent(floors).0, well.highest_point(floors));
            Some(WellVoid {
                well: id,
                bounds: polygon::bounds(outline.iter().copied())?,
                outline,
                base: base.0,
                head: head.0,
                lined: well.enclosed,
            })
        });
        Self {
            building,
            datums: floors.iter().map(|(number, _)| floors.datums(number)).collect(),
            voids: voids.collect(),
            junctions: Junctions::of(
                building
                    .elements
                    .values()
                    .map(|element| (element, Frame::default()))
                    .chain(placed.iter().map(|part| (&*part.element, part.frame))),
            ),
        }
    }

    /// The distinct contexts of an element, each with the floors that it is measured from. `frame` is
    /// where a part of a component stands in its owner's coordinates.
    pub fn contexts(&self, element: &Element, frame: Frame) -> Vec<(Context, FloorSet)> {
        let voids = self.voids_through(element, frame);
        let junctions = self.junctions.of_wall(element, frame);
        let context = |span| self.context(element, span, &voids, junctions.as_ref());
        match &element.on {
            Placement::Fixed => vec![(context(None), FloorSet::default())],
            Placement::Span(bottom, top) => vec![(context(Some((*bottom, *top))), FloorSet::single(*bottom))],
            Placement::Floors(floors) => {
                let mut groups: Vec<(Context, FloorSet)> = Vec::new();
                let mut group = 0;
                for floor in floors.iter() {
                    let below = floor.offset(-1);
                    let is_like_below = voids.is_empty()
                        && floors.contains(below)
                        && self.are_alike(element, junctions.as_ref(), [below, floor]);
                    if !is_like_below {
                        let context = context(Some((floor, floor)));
                        let mut recent = (0..groups.len()).rev().take(RECENT_CONTEXTS);
                        group = recent.find(|&known| groups[known].0 == context).unwrap_or(groups.len());
                        if group == groups.len() {
                            groups.push((context, FloorSet::default()));
                        }
                    }
                    groups[group].1.insert(floor);
                }
                groups
            }
        }
    }

    /// A quick test that a repeated element which no well passes has one context on two floors.
    fn are_alike(
        &self,
        element: &Element,
        junctions: Option<&[Junction; 2]>,
        [one, other]: [FloorNumber; 2],
    ) -> bool {
        let has_both_or_neither = |floors: &FloorSet| floors.contains(one) == floors.contains(other);
        let mut neighbours = junctions.into_iter().flatten().flat_map(|junction| &junction.others);
        let openings = element.shape.wall().into_iter().flat_map(|wall| &wall.openings);
        self.datums(element.owner, Some(one)) == self.datums(element.owner, Some(other))
            && ((one.0 > 0) == (other.0 > 0) || element.shape.wall().is_none_or(|wall| wall.facade.is_none()))
            && openings.filter_map(|opening| opening.floors.as_ref()).all(has_both_or_neither)
            && neighbours.all(
                |arm| matches!(&arm.element.on, Placement::Floors(floors) if has_both_or_neither(floors)),
            )
    }

    fn context(
        &self,
        element: &Element,
        span: Option<(FloorNumber, FloorNumber)>,
        voids: &[WellVoid],
        junctions: Option<&[Junction; 2]>,
    ) -> Context {
        let floors = &self.building.floors;
        let first = span.map(|(first, _)| first);
        let origin = first.map_or(0.0, |first| floors.elevation(first).0);
        let above_origin = |floor| tidy(floors.elevation(floor).0 - origin);
        let (lower, upper) = element.shape.levels();
        let bottom = self.datums(element.owner, first).height(lower).0;
        let top = match (upper, span) {
            (None, _) => bottom,
            (Some(upper), Some((first, last))) if first != last => {
                above_origin(last) + self.datums(element.owner, Some(last)).height(upper).0
            }
            (Some(upper), _) => self.datums(element.owner, first).height(upper).0,
        };
        let mut context = Context { bottom, top, ..Context::default() };
        if element.shape.wall().is_some_and(|wall| wall.cladding().is_some()) {
            let stands_on_floor = first.is_some() && lower == Level::FLOOR;
            context.slab_depth =
                if stands_on_floor { -self.datums(element.owner, first).ceiling_below.0 } else { 0.0 };
            context.storeys_to_ground = span.map_or(0, |(first, last)| (first.0..=last.0.min(0)).count());
        }
        if let Some([start, end]) = junctions {
            let covers = |one: &Arm, other: &Arm| self.covers(one, other, first);
            context.ends = [start.wall_end(covers), end.wall_end(covers).reversed()];
        }
        if let Some(wall) = element.shape.wall() {
            context.openings = openings(wall, span, above_origin);
            if let (Some(_), Some((first, last))) = (wall.mullions, span) {
                context.storeys.extend((first.0 + 1..=last.0).map(FloorNumber).map(above_origin));
            }
        }
        if let Some(slab) = element.shape.slab() {
            context.bottom = top - slab.thickness.0;
            let rise = |void: &WellVoid| {
                if let Shape::Roof(it) = &element.shape { roof::rise_at(it, void.middle()) } else { 0.0 }
            };
            context.cuts.extend(voids.iter().filter_map(|void| void.cut(slab, origin + top + rise(void))));
        }
        context
    }

    /// Whether one wall hides the whole height of another's end. Glass hides only glass.
    fn covers(&self, one: &Arm, other: &Arm, floor: Option<FloorNumber>) -> bool {
        let heights = |arm: &Arm| {
            self.extent(arm.element, floor).map(|(foot, head)| (foot + arm.rises.0, head + arm.rises.1))
        };
        let contains =
            |(outer, inner): ((f64, f64), (f64, f64))| outer.0 < inner.0 + 0.01 && inner.1 < outer.1 + 0.01;
        (other.is_glazing || !one.is_glazing) && heights(one).zip(heights(other)).is_some_and(contains)
    }

    /// The absolute heights of an element's bottom and top where it passes a floor, if it does.
    fn extent(&self, element: &Element, floor: Option<FloorNumber>) -> Option<(f64, f64)> {
        let (first, last) = match &element.on {
            Placement::Floors(floors) => (Some(floor.filter(|floor| floors.contains(*floor))?), floor),
            Placement::Span(first, last) => (Some(*first), Some(*last)),
            Placement::Fixed => (None, None),
        };
        let height = |floor: Option<FloorNumber>, level| {
            floor.map_or(0.0, |floor| self.building.floors.elevation(floor).0)
                + self.datums(element.owner, floor).height(level).0
        };
        let (lower, upper) = element.shape.levels();
        Some((height(first, lower), height(last, upper.unwrap_or(lower))))
    }

    fn datums(&self, owner: Owner, floor: Option<FloorNumber>) -> Datums {
        if let Some(floor) = floor {
            return self.building.floors.index(floor).map(|index| self.datums[index]).unwrap_or_default();
        }
        let car = owner.car().and_then(|id| self.building.cars.get(id));
        car.map(|car| Datums { ceiling: car.cab_height, next_floor: car.cab_height, ..Datums::default() })
            .unwrap_or_default()
    }

    /// In the element's own coordinates.
    fn voids_through(&self, element: &Element, frame: Frame) -> Vec<WellVoid> {
        let Some(slab) = cuttable_slab(element) else { return Vec::new() };
        let Some((low, high)) = polygon::bounds(slab.outline.iter().map(|&at| frame.to_world(at))) else {
            return Vec::new();
        };
        let overlaps = |void: &&WellVoid| {
            (void.bounds.0 + 1e-6).cmplt(high).all() && (void.bounds.1 - 1e-6).cmpgt(low).all()
        };
        let cutting = self.voids.iter().filter(overlaps).filter(|void| !slab.uncut_by.contains(&void.well));
        cutting
            .map(|void| WellVoid {
                outline: void.outline.iter().map(|&at| frame.to_local(at)).collect(),
                ..*void
            })
            .collect()
    }
}

/// The index of each opening that a wall has on these floors, with the height of the floor that it is on.
fn openings(
    wall: &Wall,
    span: Option<(FloorNumber, FloorNumber)>,
    height_of: impl Fn(FloorNumber) -> f64,
) -> Vec<(usize, f64)> {
    let mut found = Vec::new();
    for (index, opening) in wall.openings.iter().enumerate() {
        match (&opening.floors, span) {
            (Some(on), Some((first, last))) => {
                let present = (first.0..=last.0).map(FloorNumber).filter(|&floor| on.contains(floor));
                found.extend(present.map(|floor| (index, height_of(floor))));
            }
            (Some(on), None) => found.extend(on.iter().map(|floor| (index, height_of(floor)))),
            (None, _) => found.push((index, 0.0)),
        }
    }
    found
}

impl WellVoid {
    fn middle(&self) -> DVec2 {
        polygon::bounds(self.outline.iter().copied()).map_or(DVec2::ZERO, |(low, high)| low.midpoint(high))
    }

    fn cut(&self, slab: &Slab, top_at_first_corner: f64) -> Option<WellCut> {
        let top = top_at_first_corner + slab.slope.dot(self.middle() - *slab.outline.first()?);
        let within = |height: f64| self.base + 1e-4 < height && height < self.head - 1e-4;
        let cut = WellCut {
            outline: Arc::clone(&self.outline),
            top: within(top),
            bottom: within(top - slab.thickness.0),
            lined: self.lined,
        };
        (cut.top || cut.bottom).then_some(cut)
    }
}
