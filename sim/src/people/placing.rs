//! Makes a site: finds the landings, stair ends, entrances and desks of each floor.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use glam::DVec2;
use rayon::prelude::*;

use super::connectors::{self, Connector};
use super::faults::{FaultKind, Faults};
use super::layout::Layout;
use super::site::{AreaIndex, Passage, Point, PointId, Site, SiteFloor};
use super::survey::{self, Feature, FloorsByHeight};
use crate::building::{Building, Car, CarId, DoorSet, Duty, FloorNumber, FloorSet, Object, Owner, Shape};
use crate::geometry::polygon;
use crate::units::Speed;

/// How many places stand for all the desks and beds of a floor.
const DESKS: u64 = 24;
/// From the outside of a shaft to where the first person waits.
const LANDING_DEPTH: f64 = 0.6;
/// The most that a landing door may stand back from its shaft's wall.
const DEEPEST_REVEAL: f64 = 1.5;

/// The doors and stairs that a survey leaves out.
#[derive(Default)]
pub(super) struct Closures {
    /// Each by its floor and its [`key`](super::layout::WallDoor::key).
    pub doors: BTreeSet<(FloorNumber, (usize, usize))>,
    pub connectors: BTreeSet<Object>,
}

/// A landing door, and where someone waits for it.
struct LandingGeometry {
    sill: DVec2,
    landing: DVec2,
    outward: DVec2,
    /// Whether the door is next to the wall that it faces.
    at_wall: bool,
}

impl LandingGeometry {
    fn of(building: &Building, id: CarId, car: &Car, door: &DoorSet) -> Self {
        let (frame, outward, sill) = (building.car_frame(id), door.side.outward(), car.doorway(door));
        let (reveal, wall) = building.wells.get(car.shaft).map_or((0.0, 0.0), |shaft| {
            let to_wall = (shaft.size / 2.0).dot(outward.abs()) - (car.offset + sill).dot(outward);
            (to_wall.max(0.0), shaft.wall_thickness.0)
        });
        Self {
            sill: frame.to_world(sill),
            landing: frame.to_world(sill + outward * (reveal + wall + LANDING_DEPTH)),
            outward: frame.turn(outward),
            at_wall: reveal <= DEEPEST_REVEAL,
        }
    }
}

/// Points spread evenly over a rectangle, however many are taken.
fn scatter(low: DVec2, high: DVec2) -> impl Iterator<Item = DVec2> {
    endless_scatter(low, high).take(399)
}

/// The same points, with those among furniture last.
fn clear_first<I: Iterator<Item = DVec2>>(
    layout: &Layout,
    points: impl Fn() -> I,
) -> impl Iterator<Item = DVec2> {
    let is_covered = |at: &DVec2| layout.furnishings.cover(*at);
    points().filter(move |at| !is_covered(at)).chain(points().filter(is_covered))
}

pub(super) fn endless_scatter(low: DVec2, high: DVec2) -> impl Iterator<Item = DVec2> {
    // The R2 low-discrepancy sequence, from the plastic number.
    const PLASTIC: DVec2 = DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
    (1..u32::MAX).map(move |index| low + (high - low) * (PLASTIC * f64::from(index) + 0.5).fract())
}

/// The floors where people arrive: those with a share of the arrivals, or else the ground floor.
pub(crate) fn entrance_floors(building: &Building) -> FloorSet {
    let floors = &building.floors;
    let shared: FloorSet =
        floors.iter().filter(|(_, floor)| floor.entrance_share > 0.0).map(|floor| floor.0).collect();
    if shared.is_empty() && !floors.is_empty() {
        FloorSet::single(floors.nearest(FloorNumber::GROUND))
    } else {
        shared
    }
}

fn layouts(
    building: &Building,
    parts: &[survey::Part],
    heights: &FloorsByHeight,
    entrances: &FloorSet,
    closures: &Closures,
) -> Vec<Option<Arc<Layout>>> {
    let Some(mut features) = survey::features(building, parts, heights) else {
        return vec![None; building.floors.len()];
    };
    for &(floor, (part, opening)) in &closures.doors {
        for feature in building.floors.index(floor).map_or(&mut [][..], |index| &mut features[index]) {
            if let Feature::Wall(wall, doors) = feature {
                doors.retain(|&door| (*wall, door) != (part, opening));
            }
        }
    }
    let (mut kinds, mut numbers) = (Vec::new(), HashMap::new());
    let floors = building.floors.iter().zip(&features);
    let kind_of_floor: Vec<usize> = floors
        .map(|((floor, _), features)| (features, entrances.contains(floor)))
        .map(|kind| {
            *numbers.entry(kind).or_insert_with(|| {
                kinds.push(kind);
                kinds.len() - 1
            })
        })
        .collect();
    let made: Vec<_> = kinds
        .par_iter()
        .map(|&(features, entrance)| Arc::new(Layout::new(building, parts, features, entrance)))
        .collect();
    kind_of_floor.into_iter().map(|kind| Some(Arc::clone(&made[kind]))).collect()
}

impl Site {
    /// Surveys a building.
    pub fn new(building: &Building) -> Self {
        Self::with_closures(building, &Closures::default())
    }

    pub(super) fn with_closures(building: &Building, closures: &Closures) -> Self {
        let floors = &building.floors;
        let entrance_floors = entrance_floors(building);
        let (parts, heights) = (survey::parts(building), FloorsByHeight::new(floors));
        let storeys = floors.iter().zip(layouts(building, &parts, &heights, &entrance_floors, closures));
        let storeys = storeys.map(|((floor, _), layout)| SiteFloor {
            elevation: floors.elevation(floor),
            layout,
            ..SiteFloor::default()
        });
        let mut site =
            Self { lowest: floors.lowest(), storeys: storeys.collect(), entrance_floors, ..Self::default() };
        let mut faults = Faults::default();
        site.add_landings(building, &mut faults);
        for (number, connector) in connectors::connectors(floors, &parts, &heights).iter().enumerate() {
            if !closures.connectors.contains(&connector.object) {
                site.add_connector(number, connector, &mut faults);
            }
        }
        site.add_entrances_and_desks(building, &mut faults);
        site.join_floors();
        Self { faults: faults.into_list(), ..site }
    }

    fn add_landings(&mut self, building: &Building, faults: &mut Faults) {
        let mut by_floor: BTreeMap<FloorNumber, Vec<_>> = BTreeMap::new();
        for (id, car) in building.cars.iter() {
            for (deck, doors) in car.decks.iter().map(|deck| &deck.doors).enumerate() {
                for (index, door) in doors.iter().enumerate() {
                    for floor in door.serves.iter().filter(|&floor| building.floors.contains(floor)) {
                        let stop =
                            ((id, deck, index, floor), car, LandingGeometry::of(building, id, car, door));
                        by_floor.entry(floor).or_default().push(stop);
                    }
                }
            }
        }
        // Floors that are alike share a layout, so each door is looked up once in it.
        let mut surveyed = HashMap::new();
        for (floor, stops) in by_floor {
            let index = self.index(floor);
            let storey = &mut self.storeys[index];
            // A script's floor may have gaps that nobody sees. Its layout is used only if the main
            // landings are all in one region.
            let public = stops.iter().any(|(_, car, _)| car.duty == Duty::Passenger);
            let main = stops
                .iter()
                .filter(|(_, car, _)| car.source.is_some() && (car.duty == Duty::Passenger) == public);
            let regions: BTreeSet<_> = main.map(|(.., doorway)| storey.region_at(doorway.landing)).collect();
            if regions.len() > 1 || regions.contains(&None) {
                storey.layout = None;
            }
            for (stop, car, doorway) in stops {
                let drawn = storey.layout.as_ref().filter(|_| car.source.is_none());
                let door = (storey.layout.as_ref().map(Arc::as_ptr), stop.0, stop.1, stop.2);
                let (region, blocker) = *surveyed.entry(door).or_insert_with(|| {
                    let blocker =
                        |it: &Arc<Layout>| it.blocker(doorway.sill, doorway.landing, Owner::Well(car.shaft));
                    (storey.region_at(doorway.landing), drawn.and_then(blocker))
                });
                if region.is_some() && (doorway.at_wall || drawn.is_none()) && blocker.is_none() {
                    self.landings
                        .insert(stop, storey.add_access(floor, region, doorway.landing, doorway.outward));
                } else if drawn.is_some() {
                    let kind =
                        if blocker.is_some() { FaultKind::WallAcrossStop } else { FaultKind::NoLanding };
                    faults.add(kind, Object::Car(stop.0), blocker, floor);
                }
            }
        }
    }

    fn add_connector(&mut self, number: usize, connector: &Connector, faults: &mut Faults) {
        let mut step_off = |floor: FloorNumber, (end, away): (DVec2, DVec2)| {
            let index = self.index(floor);
            let storey = self.storeys.get_mut(index)?;
            let at = [0.35, 0.6, 0.9]
                .map(|step| end + away * step)
                .into_iter()
                .find(|&at| storey.region_at(at).is_some())?;
            Some(storey.add_access(floor, storey.region_at(at), at, away))
        };
        let [foot, head] = connector.ends();
        let (Some(foot), Some(head)) =
            (step_off(connector.foot, foot), connector.head.and_then(|floor| step_off(floor, head)))
        else {
            if !connector.imported {
                faults.add(FaultKind::StairLandsNowhere, connector.object, None, connector.foot);
            }
            return;
        };
        let mut line: Vec<_> = [&[self.position(foot)], &connector.line[..], &[self.position(head)]].concat();
        for (from, to, is_usable) in
            [(foot, head, connector.speed >= 0.0), (head, foot, connector.speed <= 0.0)]
        {
            if is_usable {
                let legs = line.windows(2).map(|leg| (connector.time(leg[0], leg[1]), leg[1])).collect();
                let index = self.index(from.floor);
                self.storeys[index].passages.push(Passage {
                    from,
                    to,
                    legs,
                    object: connector.object,
                    kind: connector.kind,
                    width: connector.width,
                    speed: Speed(connector.speed),
                    connector: number,
                });
            }
            line.reverse();
        }
    }

    fn add_entrances_and_desks(&mut self, building: &Building, faults: &mut Faults) {
        let drawn: Vec<_> =
            building.all_elements().filter(|(_, it)| matches!(it.shape, Shape::Room(_))).collect();
        let rooms = drawn.iter().filter_map(|(id, element)| {
            if let Shape::Room(room) = &element.shape { Some((*id, &**element, room)) } else { None }
        });
        let rooms: Vec<_> = rooms.collect();
        let wells: Vec<_> = building.wells.values().map(|well| (well, well.footprint())).collect();
        let floors = building.floors.iter().zip(building.populations());
        for (((floor, _), (_, people)), storey) in floors.zip(&mut self.storeys) {
            let access: Vec<_> = (0..storey.points.len()).map(|index| PointId { floor, index }).collect();
            let Some(layout) = storey.layout.clone() else {
                let start = if access.is_empty() {
                    vec![storey.add(floor, DVec2::ZERO, DVec2::ZERO)]
                } else {
                    access
                };
                (storey.entrances, storey.desks) = (start.clone(), start);
                continue;
            };
            let mut open = storey.served.clone();
            for &at in &layout.entry_points {
                let region = layout.region_at(at);
                open.extend(region);
                if storey.served.is_empty() || region.is_some_and(|region| storey.served.contains(&region)) {
                    let entrance = storey.add(floor, at, DVec2::ZERO);
                    storey.entrances.push(entrance);
                }
            }
            let share = |count: u32| (DESKS * u64::from(count)).div_ceil(u64::from(people.max(1))) as usize;
            let mut outside_rooms = f64::from(people);
            for &(id, element, room) in rooms.iter().filter(|room| room.1.on.includes(floor)) {
                let in_room = building.room_population(room);
                outside_rooms -= in_room;
                let wanted = share(in_room.ceil() as u32);
                let frame = building.frame(element.owner);
                let outline: Vec<_> = room.outline.iter().map(|&at| frame.to_world(at)).collect();
                let (low, high) = polygon::bounds(outline.iter().copied()).unwrap_or_default();
                let inside = || scatter(low, high).filter(|&at| polygon::contains(&outline, at));
                let reached = || {
                    inside().filter(|&at| layout.region_at(at).is_some_and(|region| open.contains(&region)))
                };
                let reached = clear_first(&layout, reached);
                let mut desks: Vec<_> = reached.take(wanted.max(1)).collect();
                if desks.is_empty() {
                    desks.extend(inside().take(wanted));
                    if !open.is_empty() && element.source.is_none() {
                        faults.add(FaultKind::WalledIn, Object::Element(id), None, floor);
                    }
                }
                desks.truncate(wanted);
                storey.add_desks(floor, desks);
            }
            if outside_rooms >= 1.0 || storey.desks.is_empty() {
                let passing = wells.iter().filter(|(well, _)| (well.bottom..=well.top).contains(&floor));
                let outlines: Vec<_> = passing.map(|(_, outline)| outline).collect();
                let in_a_well = |at| outlines.iter().any(|outline| polygon::contains(outline, at));
                let count = if people == 0 { DESKS as usize / 4 } else { share(outside_rooms as u32) };
                let desks =
                    storey.open_plan_points(&layout).filter(|&at| !in_a_well(at)).take(count).collect();
                storey.add_desks(floor, desks);
            }
            if storey.desks.is_empty() {
                storey.desks.clone_from(&access);
            }
            if storey.desks.is_empty() {
                storey.add_desks(floor, vec![DVec2::ZERO]);
            }
            if storey.entrances.is_empty() {
                storey.entrances.clone_from(&storey.desks);
                let walled = floor == FloorNumber::GROUND
                    && !access.is_empty()
                    && self.entrance_floors.contains(floor);
                if walled && !building.is_imported() {
                    faults.add(FaultKind::NoEntrance, Object::Floor(floor), None, floor);
                }
            }
        }
    }
}

impl SiteFloor {
    pub(super) fn region_at(&self, point: DVec2) -> Option<usize> {
        self.layout.as_ref().map_or(Some(0), |layout| layout.region_at(point))
    }

    pub(super) fn add(&mut self, floor: FloorNumber, at: DVec2, facing: DVec2) -> PointId {
        self.add_in(floor, self.region_at(at), at, facing)
    }

    fn add_in(&mut self, floor: FloorNumber, region: Option<usize>, at: DVec2, facing: DVec2) -> PointId {
        self.points.push(Point { at, facing, region, area: AreaIndex(0), queue: OnceLock::new() });
        PointId { floor, index: self.points.len() - 1 }
    }

    /// Adds a place from which people leave the floor.
    fn add_access(&mut self, floor: FloorNumber, region: Option<usize>, at: DVec2, facing: DVec2) -> PointId {
        self.served.extend(region);
        self.add_in(floor, region, at, facing)
    }

    fn add_desks(&mut self, floor: FloorNumber, desks: Vec<DVec2>) {
        for at in desks {
            let desk = self.add(floor, at, DVec2::ZERO);
            self.desks.push(desk);
        }
    }

    /// Points of the largest served region, or of the largest of all if none is served.
    fn open_plan_points<'a>(&self, layout: &'a Layout) -> impl Iterator<Item = DVec2> + use<'a> {
        let regions = layout.regions.iter().enumerate();
        let served = regions.filter(|(index, _)| self.served.is_empty() || self.served.contains(index));
        let largest =
            served.map(|(_, region)| (region.region.area(), region)).max_by(|a, b| a.0.total_cmp(&b.0));
        largest.into_iter().flat_map(|(_, region)| {
            clear_first(layout, move || scatter(region.low, region.high).filter(|&at| region.contains(at)))
        })
    }
}
