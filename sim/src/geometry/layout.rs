//! What an element's shape depends on besides the element: heights, neighbours and wells.
//!
//! Floors with equal settings share one mesh, and an unchanged setting keeps its mesh after an edit.

use glam::DVec2;

use super::joins::{Joins, Mitre};
use super::polygon;
use crate::building::{
    Building, Datums, Element, FloorNumber, FloorSet, Layer, Leaf, Owner, Placement, Shape, Slab, WellId,
};
use crate::units::tidy;

/// An element's surroundings on one floor. Heights are from that floor's walking surface.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Setting {
    pub bottom: f64,
    pub top: f64,
    /// At a wall's start and end.
    pub mitres: [Mitre; 2],
    /// Each opening that is there: its index, and the height of the floor that it is on.
    pub openings: Vec<(usize, f64)>,
    /// The heights of the floors that a spanning curtain wall passes.
    pub storeys: Vec<f64>,
    pub cuts: Vec<Cut>,
}

/// A well's way through a slab.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cut {
    pub outline: [DVec2; 4],
    pub top: bool,
    pub bottom: bool,
    /// Whether the well's own walls cover the slab's cut edge.
    pub lined: bool,
}

struct Void {
    well: WellId,
    outline: [DVec2; 4],
    bounds: (DVec2, DVec2),
    base: f64,
    head: f64,
    lined: bool,
}

pub(super) struct Layout<'a> {
    building: &'a Building,
    datums: Vec<Datums>,
    voids: Vec<Void>,
    joins: Joins<'a>,
}

/// The slab, if this element is one that wells cut.
pub(super) fn cuttable_slab(element: &Element) -> Option<&Slab> {
    match &element.shape {
        Shape::Slab(slab) if element.owner == Owner::Building && element.layer != Layer::Neighbours => {
            Some(slab)
        }
        _ => None,
    }
}

impl<'a> Layout<'a> {
    pub fn of(building: &'a Building) -> Self {
        let floors = &building.floors;
        let voids = building.wells.iter().filter_map(|(id, well)| {
            let outline: [DVec2; 4] = well.footprint().try_into().ok()?;
            let (base, head) = (well.extent(floors).0, well.highest_point(floors));
            Some(Void {
                well: id,
                outline,
                bounds: polygon::bounds(outline)?,
                base: base.0,
                head: head.0,
                lined: well.enclosed,
            })
        });
        Self {
            building,
            datums: floors.iter().map(|(number, _)| floors.datums(number)).collect(),
            voids: voids.collect(),
            joins: Joins::of(building.elements.values()),
        }
    }

    /// The distinct settings of an element, each with the floors that it is measured from.
    pub fn settings(&self, element: &Element) -> Vec<(Setting, FloorSet)> {
        let voids = self.voids_through(element);
        let setting = |span| self.setting(element, span, &voids);
        match &element.on {
            Placement::Fixed => vec![(setting(None), FloorSet::default())],
            Placement::Span(bottom, top) => vec![(setting(Some((*bottom, *top))), FloorSet::single(*bottom))],
            Placement::Floors(floors) => {
                let mut groups: Vec<(Setting, FloorSet)> = Vec::new();
                for floor in floors.iter() {
                    let setting = setting(Some((floor, floor)));
                    match groups.iter_mut().rev().take(32).find(|(known, _)| *known == setting) {
                        Some((_, floors)) => floors.insert(floor),
                        None => groups.push((setting, FloorSet::single(floor))),
                    }
                }
                groups
            }
        }
    }

    fn setting(
        &self,
        element: &Element,
        span: Option<(FloorNumber, FloorNumber)>,
        voids: &[&Void],
    ) -> Setting {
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
        let mut setting = Setting { bottom, top, ..Setting::default() };
        match &element.shape {
            Shape::Wall(wall) | Shape::Leaf(Leaf { panel: wall, .. }) => {
                setting.mitres = self.joins.mitres(element, |other| {
                    let (foot, head) = self.extent(other, first).unwrap_or((f64::INFINITY, 0.0));
                    (origin + bottom).max(foot) < (origin + top).min(head) - 0.01
                });
                for (index, opening) in wall.openings.iter().enumerate() {
                    match (&opening.floors, span) {
                        (Some(on), Some((first, last))) => {
                            let present =
                                (first.0..=last.0).map(FloorNumber).filter(|&floor| on.contains(floor));
                            setting.openings.extend(present.map(|floor| (index, above_origin(floor))));
                        }
                        (Some(on), None) => {
                            setting.openings.extend(on.iter().map(|floor| (index, above_origin(floor))))
                        }
                        (None, _) => setting.openings.push((index, 0.0)),
                    }
                }
                if let (Some(_), Some((first, last))) = (wall.mullions, span) {
                    setting.storeys.extend((first.0 + 1..=last.0).map(FloorNumber).map(above_origin));
                }
            }
            Shape::Slab(slab) => {
                setting.bottom = top - slab.thickness.0;
                setting.cuts.extend(voids.iter().filter_map(|void| void.cut(slab, origin + top)));
            }
            _ => {}
        }
        setting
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

    fn voids_through(&self, element: &Element) -> Vec<&Void> {
        let Some(slab) = cuttable_slab(element) else { return Vec::new() };
        let Some((low, high)) = polygon::bounds(slab.outline.iter().copied()) else { return Vec::new() };
        let overlaps = |void: &&Void| {
            (void.bounds.0 + 1e-6).cmplt(high).all() && (void.bounds.1 - 1e-6).cmpgt(low).all()
        };
        self.voids.iter().filter(overlaps).filter(|void| !slab.uncut_by.contains(&void.well)).collect()
    }
}

impl Void {
    fn cut(&self, slab: &Slab, top_at_first_corner: f64) -> Option<Cut> {
        let middle = self.outline[0].midpoint(self.outline[2]);
        let top = top_at_first_corner + slab.slope.dot(middle - *slab.outline.first()?);
        let within = |height: f64| self.base + 1e-4 < height && height < self.head - 1e-4;
        let cut = Cut {
            outline: self.outline,
            top: within(top),
            bottom: within(top - slab.thickness.0),
            lined: self.lined,
        };
        (cut.top || cut.bottom).then_some(cut)
    }
}
