//! How large a building may be.

use std::collections::BTreeSet;

use glam::DVec3;

use super::{
    Balustrade, Building, Car, Curve, Element, Fault, Filling, Fixture, FloorNumber, Furniture, Leaf,
    Placement, RailingStyle, RoofForm, Shape, Stair, Wall,
};

use crate::units::Metres;

/// The most that a building may hold.
pub mod limits {
    /// Floors.
    pub const FLOORS: usize = 5_000;
    /// Cars.
    pub const CARS: usize = 2_000;
    /// Decks of one car, and door sets of one deck.
    pub const DECKS_OR_DOORS: usize = 16;
    /// Floors served, summed over every door set of every car.
    pub const STOPS: usize = 500_000;
    /// Shafts and stairwells.
    pub const WELLS: usize = 5_000;
    /// Elements, with the parts of every copy of a component.
    pub const ELEMENTS: usize = 100_000;
    /// Elements, counting each once for every floor that it repeats on.
    pub const REPEATS: usize = 10_000_000;
    /// Floors passed, summed over every shaft and stairwell.
    pub const WELL_FLOORS: usize = 1_000_000;
    /// The corners of one slab, column or room, with those of its holes.
    pub const CORNERS: usize = 10_000;
    /// The corners of a pitched roof, counting those of the facets of its arcs.
    pub const PITCHED_ROOF_CORNERS: usize = 400;
    /// The openings of one wall.
    pub const OPENINGS: usize = 2_000;
    /// The controls on one panel, besides its grid of floor buttons.
    pub const PANEL_CONTROLS: usize = 200;
    /// Faces, as estimated before meshing. What repeats counts once for each way that it may differ.
    pub const FACES: usize = 5_000_000;
    /// The share of [`STOPS`], [`REPEATS`] and [`FACES`] that an export or a picture takes is one in this many.
    pub(super) const OUTPUT_DIVISOR: usize = 5;
    /// The size of any number, such as a coordinate in metres.
    pub const NUMBER: f64 = 1e9;
}

/// The faces of a box, such as a plain wall or a mullion.
const BOX: usize = 6;
/// The faces of a door or a window, with its frame.
const FILLING: usize = 5 * BOX;
/// A fixture on a panel is an element once derived, which takes the memory of this many faces.
const PANEL_FIXTURE: usize = 5;
/// The faces of a piece of furniture of its usual size. A wider or taller one has more bays.
const FURNITURE: usize = 300;
/// The faces of one step.
const STEP: usize = 4;

impl Building {
    /// Whether a valid building is small enough to export or to make a picture of, which takes far more
    /// memory than opening it.
    pub fn validate_for_output(&self) -> Result<(), Fault> {
        let fault =
            |message| Fault { object: None, message: format!("{message} for an export or a picture") };
        self.validate_geometry_size(limits::OUTPUT_DIVISOR).map_err(fault)
    }

    pub(super) fn validate_size(&self) -> Result<(), String> {
        // This comes first, since the other counts visit every part of every copy.
        let parts = self.elements.values().filter_map(|element| self.component_of(element));
        let elements = self.elements.len() + parts.map(|(_, component)| component.parts.len()).sum::<usize>();
        if elements > limits::ELEMENTS {
            return Err(format!("the building has {elements} elements; the limit is {}", limits::ELEMENTS));
        }
        let furthest_floor =
            self.floors.lowest().0.unsigned_abs().max(self.floors.highest().0.unsigned_abs());
        let well_floors =
            self.wells.values().map(|well| floors_between(well.bottom, well.top).min(self.floors.len()));
        within_limits([
            (self.floors.len().max(furthest_floor as usize), limits::FLOORS, "floors"),
            (self.cars.len(), limits::CARS, "cars"),
            (self.wells.len(), limits::WELLS, "shafts and stairwells"),
        ])?;
        self.validate_geometry_size(1)?;
        within_limits([(well_floors.sum(), limits::WELL_FLOORS, "floors of shafts and stairwells")])
    }

    fn validate_geometry_size(&self, divisor: usize) -> Result<(), String> {
        let repeats = self.all_shapes().map(|(element, _)| match &element.on {
            Placement::Floors(floors) => floors.len().min(self.floors.len()),
            Placement::Span(..) | Placement::Fixed => 1,
        });
        let doors = self.cars.values().flat_map(Car::doors);
        let stops = doors.map(|door| door.serves.len().min(self.floors.len()));
        within_limits([
            (stops.sum(), limits::STOPS / divisor, "stops"),
            (repeats.sum(), limits::REPEATS / divisor, "elements when those on every floor are counted"),
            (self.estimated_faces(), limits::FACES / divisor, "faces, by estimate"),
        ])
    }

    /// Floors that are alike share their meshes, so a short file can ask for very many only where they differ.
    fn estimated_faces(&self) -> usize {
        let datums = self.floors.iter().map(|(floor, _)| self.floors.datums(floor));
        let tallest = datums.clone().map(|datums| datums.next_floor).fold(Metres::ZERO, Metres::max);
        let heights = datums.map(|it| [it.ceiling, it.next_floor].map(|height| height.tidy().0.to_bits()));
        let heights = heights.collect::<BTreeSet<_>>().len();

        let of_element = |(element, shape): (&Element, &Shape)| {
            let (repeats, storeys) = match &element.on {
                Placement::Floors(floors) => (floors.len(), 1),
                Placement::Span(bottom, top) => (1, floors_between(*bottom, *top)),
                Placement::Fixed => (1, self.floors.len()),
            };
            let (changes, faces) = match shape {
                Shape::Wall(wall) | Shape::Leaf(Leaf { panel: wall, .. }) => {
                    wall_faces(wall, storeys.min(self.floors.len()))
                }
                Shape::Stair(stair) => {
                    let rails =
                        railing_faces(stair.railing, 4.0 * (stair.start.distance(stair.end) + stair.width.0));
                    (0, STEP * usize::from(stair.riser_count(tallest * storeys as f64)) + rails)
                }
                Shape::Ramp(ramp) => {
                    (0, BOX + railing_faces(ramp.railing, 2.0 * ramp.start.distance(ramp.end)))
                }
                Shape::Railing(railing) => {
                    let length = railing.contour().sides().map(|side| side.length().0).sum();
                    (0, 3 * BOX * corners(shape) + railing_faces(Some(railing.balustrade), length))
                }
                Shape::Furniture(piece) => {
                    let growth = (piece.size() / piece.kind.size()).clamp(DVec3::ONE, DVec3::splat(12.0));
                    (0, FURNITURE * (growth.x * growth.z) as usize)
                }
                Shape::Roof(_) => (0, 2 + BOX * corners(shape)),
                Shape::Escalator(_) | Shape::Walkway(_) => (
                    0,
                    STEP * steps(tallest + shape.levels().1.map_or(Metres::ZERO, |top| top.offset().abs())),
                ),
                Shape::Faces(free) => (0, free.faces.iter().map(|face| face.corners.len().div_ceil(4)).sum()),
                Shape::Fixture(Fixture { panel: Some(panel), .. }) => {
                    let buttons = panel.grid.as_ref().map_or(0, |_| self.panel_stops(element.owner).len());
                    (0, PANEL_FIXTURE * (panel.controls.len() + buttons.min(self.floors.len())))
                }
                Shape::Slab(_)
                | Shape::Column(_)
                | Shape::Room(_)
                | Shape::Fixture(_)
                | Shape::Prop(_)
                | Shape::Reference(_)
                | Shape::Component(_) => (0, 2 + corners(shape)),
            };
            repeats.min(heights + changes).saturating_mul(faces)
        };
        let of_wells = self.wells.values().map(|well| {
            let stair = if well.stair_entry.is_some() { STEP * steps(tallest) + FILLING } else { 0 };
            floors_between(well.bottom, well.top).min(heights) * (4 * BOX + stair)
        });
        self.all_shapes().map(of_element).chain(of_wells).fold(0, usize::saturating_add)
    }
}

/// Each size is a count, its limit and what it counts.
fn within_limits<const N: usize>(sizes: [(usize, usize, &str); N]) -> Result<(), String> {
    match sizes.into_iter().find(|(count, limit, _)| count > limit) {
        Some((count, limit, what)) => Err(format!("the building has {count} {what}; the limit is {limit}")),
        None => Ok(()),
    }
}

/// Says what one shape has too much of, to follow its name.
pub(super) fn validate_shape(shape: &Shape) -> Result<(), String> {
    validate_curves(shape)?;
    let (count, limit, what) = match shape {
        Shape::Wall(wall) | Shape::Leaf(Leaf { panel: wall, .. }) => {
            (wall.openings.len(), limits::OPENINGS, "openings")
        }
        Shape::Faces(free) => (
            free.faces.iter().map(|face| face.corners.len()).max().unwrap_or(0),
            limits::CORNERS,
            "corners in one face",
        ),
        Shape::Fixture(Fixture { panel: Some(panel), .. }) => {
            if panel.fixtures().any(|fixture| fixture.panel.is_some()) {
                return Err("has a panel on its panel".into());
            }
            match &panel.grid {
                Some(grid) if grid.places.len() > limits::FLOORS => {
                    (grid.places.len(), limits::FLOORS, "places for buttons")
                }
                _ => (panel.controls.len(), limits::PANEL_CONTROLS, "controls"),
            }
        }
        Shape::Furniture(piece)
            if !piece.size().to_array().iter().all(|side| Furniture::SIDES.contains(side)) =>
        {
            let (least, most) = Furniture::SIDES.into_inner();
            return Err(format!("must be {least} to {most} m wide, deep and high"));
        }
        Shape::Roof(roof) if roof.form != RoofForm::Flat => {
            (corners(shape), limits::PITCHED_ROOF_CORNERS, "corners")
        }
        Shape::Slab(_)
        | Shape::Column(_)
        | Shape::Stair(_)
        | Shape::Escalator(_)
        | Shape::Walkway(_)
        | Shape::Room(_)
        | Shape::Fixture(_)
        | Shape::Prop(_)
        | Shape::Furniture(_)
        | Shape::Reference(_)
        | Shape::Roof(_)
        | Shape::Railing(_)
        | Shape::Ramp(_)
        | Shape::Component(_) => (corners(shape), limits::CORNERS, "corners"),
    };
    if count > limit { Err(format!("has {count} {what}; the limit is {limit}")) } else { Ok(()) }
}

fn validate_curves(shape: &Shape) -> Result<(), String> {
    let contours = if shape.has_curved_sides() { shape.contours() } else { Vec::new() };
    if shape.slab().is_some_and(|slab| slab.hole_curves.len() > slab.holes.len()) {
        return Err("has curves for more holes than it has".into());
    }
    let mut turns: Vec<_> = shape.wall().map(|wall| wall.curve).into_iter().collect();
    for contour in &contours {
        let sides = contour.sides().count();
        if let Some(side) = contour.curves.0.keys().find(|&&side| usize::from(side) >= sides) {
            return Err(format!("curves side {side}, but has only {sides} sides, counted from 0"));
        }
        turns.extend(contour.curves.0.values());
    }
    match turns.into_iter().find(|turn| turn.abs() > Curve::MOST_TURN) {
        Some(turn) => Err(format!("has a curve of {}°; the limit is {}°", turn.0, Curve::MOST_TURN.0)),
        None => Ok(()),
    }
}

/// With those of the facets of its arcs.
fn corners(shape: &Shape) -> usize {
    match shape.slab() {
        // Copying the outlines of an import's thousands of slabs would slow every edit.
        Some(slab) if !shape.has_curved_sides() => {
            slab.outline.len() + slab.holes.iter().map(Vec::len).sum::<usize>()
        }
        _ => shape.contours().iter().flat_map(|contour| contour.sides()).map(Curve::facets).sum(),
    }
}

fn railing_faces(balustrade: Option<Balustrade>, length: f64) -> usize {
    let per_metre = balustrade.map_or(0.0, |it| if it.style == RailingStyle::Bars { 10.0 } else { 1.0 });
    BOX * (length * per_metre).min(10_000.0) as usize
}

/// How often its openings change from one floor to the next, and its faces when it is so many floors tall.
fn wall_faces(wall: &Wall, storeys: usize) -> (usize, usize) {
    let (mut changes, mut faces) = (0, BOX * wall.centre_line().facets());
    for opening in &wall.openings {
        changes += opening.floors.as_ref().map_or(0, |floors| 2 * floors.runs().len());
        let copies = opening.floors.as_ref().map_or(1, |floors| floors.len().min(storeys));
        faces += copies * if opening.filling == Filling::Nothing { BOX } else { FILLING };
    }
    let bars = wall.mullion_bays().map_or(0, |bays| bays as usize + storeys * wall.centre_line().facets());
    // Piers and spandrels repeat the bars, and a balcony has a slab and a railing.
    let cladding = wall.cladding().map_or(0, |_| {
        bars * BOX
            + storeys
                * railing_faces(
                    Some(Balustrade::default()),
                    wall.length().0 + 4.0 * wall.centre_line().facets() as f64,
                )
    });
    (changes + usize::from(cladding > 0), faces + bars * BOX + cladding)
}

fn steps(rise: Metres) -> usize {
    (rise / Stair::FITTED_RISER).min(1000.0) as usize
}

fn floors_between(bottom: FloorNumber, top: FloorNumber) -> usize {
    top.0.abs_diff(bottom.0) as usize + 1
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::building::{Floor, Opening, Slab, Stack};

    fn with_copies(floors: u32, growth: f64, copies: usize, shape: Shape) -> Building {
        let floors = (0..floors)
            .map(|index| Floor::new(String::new(), Metres(3.0 + f64::from(index) * growth), Metres::ZERO));
        let mut building =
            Building { floors: Stack::new(FloorNumber::GROUND, floors), ..Building::default() };
        for _ in 0..copies {
            building.elements.add(Element::new(Placement::Floors(building.floors.all()), shape.clone()));
        }
        building
    }

    fn refusal(floors: u32, growth: f64, copies: usize, shape: Shape) -> Option<String> {
        with_copies(floors, growth, copies, shape).validate().err().map(|fault| fault.message)
    }

    #[test]
    fn walls_on_floors_that_all_differ_count_for_each() {
        let wall = Shape::Wall(Wall::new(DVec2::ZERO, DVec2::X));
        assert_eq!(refusal(2000, 0.0, 1000, wall.clone()), None);
        assert!(refusal(2000, 0.001, 1000, wall).unwrap().contains("has 12000000 faces"));
    }

    #[test]
    fn a_building_that_opens_may_be_too_large_to_export() {
        let building = |walls| with_copies(2000, 0.001, walls, Shape::Wall(Wall::new(DVec2::ZERO, DVec2::X)));
        assert_eq!((building(80).validate_for_output(), building(90).validate()), (Ok(()), Ok(())));
        assert_eq!(
            building(90).validate_for_output().unwrap_err().message,
            "the building has 1080000 faces, by estimate; the limit is 1000000 for an export or a picture"
        );
    }

    #[test]
    fn one_shape_has_only_so_many_corners_or_openings() {
        let slab = |corners| Shape::Slab(Slab::new(vec![DVec2::ZERO; corners]));
        assert_eq!(refusal(1, 0.0, 1, slab(limits::CORNERS)), None);
        assert_eq!(refusal(1, 0.0, 1, slab(10_001)).unwrap(), "Slab 1 has 10001 corners; the limit is 10000");
        let mut wall = Wall::new(DVec2::ZERO, DVec2::X);
        wall.openings = vec![Opening::new(Metres(1.0), Metres(1.0), Metres(1.0)); 2001];
        assert!(refusal(1, 0.0, 1, Shape::Wall(wall)).unwrap().contains("2001 openings"));
    }
}
