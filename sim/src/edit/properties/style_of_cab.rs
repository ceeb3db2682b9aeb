//! Makes a cab style from a cab that is made of a car's own elements, by looking round inside it.

use glam::{DVec2, DVec3};

use crate::building::{
    Building, CabFinishes, CabLighting, CabStyle, Car, CarId, Finish, Handrail, Owner, Role, Shape, Side,
};
use crate::edit::cabs::OpenCab;
use crate::edit::{Refusal, gone};
use crate::geometry::Scene;
use crate::units::Metres;
use crate::walker::{Doors, Hit, Pose, Space};

/// The heights at which walls are looked at, in metres.
const UPPER_WALL: f64 = 1.7;
const LOWER_WALL: f64 = 0.5;
const SKIRTING: f64 = 0.03;
/// Places across a wall, a floor or a ceiling, as shares of its size.
const SPREAD: [f64; 5] = [0.0, -0.15, 0.15, -0.3, 0.3];

struct Survey<'a> {
    space: Space,
    car: &'a Car,
    floor: f64,
}

/// Its finishes, dado, skirting, handrail and plate colour. Its lamps are taken to be in its ceiling's picture.
pub(super) fn style_of_cab(building: &Building, id: CarId) -> Result<CabStyle, Refusal> {
    let car = building.cars.get(id).ok_or_else(gone)?;
    // Looking at a locked car changes nothing.
    let mut unlocked = building.clone();
    unlocked.cars.update_all(|_, car| car.locked = false);
    unlocked.wells.update_all(|_, well| well.locked = false);
    let cab = OpenCab::new(&unlocked, Owner::Car(id, 0), car.resting_floor())?;
    let floor = cab.building().floors.elevation(cab.floor()).0;
    let survey = Survey { space: Space::new(Scene::of(cab.building())), car, floor };

    let walls = (survey.wall(UPPER_WALL))
        .ok_or_else(|| Refusal::new(format!("{} has no walls to make a style from", car.name)))?;
    let differing = |finish: Option<Finish>, from: Finish| finish.filter(|it| it.look() != from.look());
    let dado = differing(survey.wall(LOWER_WALL), walls);
    let (skirting, rail) = (differing(survey.wall(SKIRTING), dado.unwrap_or(walls)), survey.handrail());
    let mut style = CabStyle::new(format!("Like {}", car.name));
    let usual = style.finishes.clone();
    let elements = || cab.building().elements.values();
    let leaves =
        elements().filter_map(|it| if let Shape::Leaf(leaf) = &it.shape { Some(leaf) } else { None });
    style.finishes = CabFinishes {
        walls,
        floor: survey.level(DVec3::NEG_Z).unwrap_or(usual.floor),
        ceiling: survey.level(DVec3::Z).unwrap_or(usual.ceiling),
        outside: survey.outside().unwrap_or(usual.outside),
        doors: commonest(leaves.filter_map(|leaf| leaf.panel.faces.0.values().next().copied()))
            .unwrap_or(usual.doors),
    };
    (style.dado, style.trim) = (dado, rail.or(skirting).unwrap_or(style.finishes.doors));
    style.skirting = if skirting.is_some() { style.skirting } else { Metres::ZERO };
    style.handrail = if rail.is_some() { Handrail::Flat } else { Handrail::None };
    style.lighting = CabLighting::None;
    let plate = elements().filter_map(|it| it.fixture()).find(|it| it.role == Role::Panel);
    if let Some(finish) = plate.and_then(|plate| plate.looks.first()) {
        style.fixtures.plate = building.look_colour(finish.look()).0;
    }
    Ok(style)
}

fn commonest(finishes: impl Iterator<Item = Finish>) -> Option<Finish> {
    let all: Vec<_> = finishes.collect();
    all.iter().rev().copied().max_by_key(|one| all.iter().filter(|other| other.look() == one.look()).count())
}

impl Survey<'_> {
    /// The finish that faces a ray, and how far off it is.
    fn look(&self, from: DVec2, height: f64, direction: DVec3) -> Option<(Finish, Metres)> {
        let is_fabric = |hit: &Hit| {
            hit.normal.dot(direction) < 0.0
                && !matches!(hit.piece.element.shape, Shape::Fixture(_) | Shape::Leaf(_))
        };
        let (doors, ray) = (Doors::default(), (from.extend(self.floor + height), direction));
        let hit = self.space.cast(&Pose::new(&[], &doors), ray, Metres(20.0), is_fabric)?;
        let own = hit.piece.element.shape.faces().and_then(|faces| faces.get(hit.surface.face));
        Some((own.unwrap_or(hit.surface.look.into()), hit.distance))
    }

    /// Points inside the cab, each with the way to a wall that has no door.
    fn towards_walls(&self) -> impl Iterator<Item = (DVec2, DVec3)> {
        let sides = Side::ALL.iter().filter(|side| self.car.doors().all(|door| door.side != **side));
        sides.flat_map(|side| {
            SPREAD.map(|share| (side.along() * self.car.size * share, side.outward().extend(0.0)))
        })
    }

    fn wall(&self, height: f64) -> Option<Finish> {
        commonest(self.towards_walls().filter_map(|(from, way)| Some(self.look(from, height, way)?.0)))
    }

    fn outside(&self) -> Option<Finish> {
        let beyond =
            |(from, way): (DVec2, DVec3)| self.look(from + way.truncate() * self.car.size, UPPER_WALL, -way);
        commonest(self.towards_walls().filter_map(beyond).map(|(finish, _)| finish))
    }

    /// The floor or the ceiling.
    fn level(&self, direction: DVec3) -> Option<Finish> {
        let points = SPREAD.into_iter().flat_map(|x| SPREAD.map(|y| DVec2::new(x, y) * self.car.size));
        commonest(points.filter_map(|from| Some(self.look(from, UPPER_WALL, direction)?.0)))
    }

    /// What stands off the walls at about the height of a hand.
    fn handrail(&self) -> Option<Finish> {
        let proud = self.towards_walls().filter_map(|(from, way)| {
            let wall = self.look(from, LOWER_WALL, way)?.1;
            let mut sweep = (35..62).filter_map(|step| self.look(from, f64::from(step) * 0.02, way));
            sweep.find(|(_, distance)| *distance < wall - Metres(0.02)).map(|(finish, _)| finish)
        });
        commonest(proud)
    }
}
