//! The slabs, columns, facade, roof and ground of a tower.

use glam::DVec2;

use crate::building::{
    Building, Column, Door, DoorKind, Element, Face, Faces, Filling, FloorNumber, FloorSet, Layer, Level,
    Opening, Placement, Roof, Shape, Slab, Stock, Use, Viewpoint, Wall, rectangle,
};
use crate::units::{Degrees, Metres};

/// The sides of a floor are multiples of this, so that the mullions are evenly spaced.
pub(super) const MODULE: f64 = 3.0;
/// How far the slabs stand out beyond the glass.
const LEDGE: f64 = 0.25;
const PLAZA: f64 = 8.0;
const LAWN: f64 = 40.0;
const SIDES: [&str; 4] = ["South", "East", "North", "West"];

/// Encloses every floor in glass of this width and depth, centred on the origin, and starts walks at the door.
pub(super) fn add(building: &mut Building, plate: DVec2, usage: Use) {
    let half = plate / 2.0;
    add_slabs(building, half, usage);
    add_facade(building, half);
    add_columns(building, half);
    add_ground(building, half);
    let eye = DVec2::new(0.0, 1.5 - half.y).extend(1.65);
    building.settings_mut().start = Some(Viewpoint::new(eye, Degrees(90.0)));
}

/// Gives the floors below the ground floor a slab and concrete walls.
pub(super) fn add_basements(building: &mut Building, plate: DVec2, floors: &FloorSet) {
    let (corners, faces, on) =
        (around(plate / 2.0), Faces::all(Stock::Concrete), Placement::Floors(floors.clone()));
    let slab = Slab { faces: faces.clone(), ..Slab::new(corners.clone()) };
    place(building, "Basement floor", Layer::Interior, on.clone(), Shape::Slab(slab));
    for (index, side) in SIDES.into_iter().enumerate() {
        let line = Wall::new(corners[index], corners[(index + 1) % corners.len()]);
        let wall = Wall { thickness: Metres(0.3), faces: faces.clone(), ..line };
        place(building, &format!("{side} basement wall"), Layer::Interior, on.clone(), Shape::Wall(wall));
    }
}

fn place(building: &mut Building, name: &str, layer: Layer, on: Placement, shape: Shape) {
    building.elements.add(Element { name: name.into(), layer, ..Element::new(on, shape) });
}

fn only(floor: FloorNumber) -> Placement {
    Placement::Floors(FloorSet::single(floor))
}

fn around(half: DVec2) -> Vec<DVec2> {
    rectangle(-half, half)
}

fn add_slabs(building: &mut Building, half: DVec2, usage: Use) {
    let top = building.floors.highest();
    let slab = |finish: Stock| Slab {
        faces: Faces::all(Stock::Plaster).with(Face::Top, finish),
        ..Slab::new(around(half + LEDGE))
    };
    let upper = Placement::Floors(FloorSet::range(FloorNumber(1), top));
    let flooring = if usage == Use::Residential { Stock::Timber } else { Stock::Carpet };
    let roof = Slab { top: Level::NEXT_FLOOR, ..slab(Stock::Concrete) };
    place(
        building,
        "Lobby floor",
        Layer::Interior,
        only(FloorNumber::GROUND),
        Shape::Slab(slab(Stock::Stone)),
    );
    place(building, "Typical floor", Layer::Interior, upper, Shape::Slab(slab(flooring)));
    place(building, "Roof", Layer::Exterior, only(top), Shape::Roof(Roof::new(roof)));
}

fn add_facade(building: &mut Building, half: DVec2) {
    let corners = around(half);
    for (index, side) in SIDES.into_iter().enumerate() {
        let line = Wall::new(corners[index], corners[(index + 1) % corners.len()]);
        let mut glazing = Wall {
            thickness: Metres(0.1),
            faces: Faces::all(Stock::Glass),
            mullions: Some(Metres(MODULE / 2.0)),
            ..line.clone()
        };
        if index == 0 {
            glazing.openings.push(entrance(glazing.length() / 2.0));
        }
        let above_ground = Placement::Floors(FloorSet::range(FloorNumber::GROUND, building.floors.highest()));
        place(building, &format!("{side} facade"), Layer::Exterior, above_ground, Shape::Wall(glazing));

        let parapet = Wall { bottom: Level::NEXT_FLOOR, top: Level::NextFloor(Metres(1.0)), ..line };
        let top = only(building.floors.highest());
        place(building, &format!("{side} parapet"), Layer::Exterior, top, Shape::Wall(parapet));
    }
}

fn entrance(at: Metres) -> Opening {
    let door = Door { kind: DoorKind::Sliding, finish: Stock::Glass.into(), ..Door::default() };
    Opening {
        filling: Filling::Door(door),
        floors: Some(FloorSet::single(FloorNumber::GROUND)),
        ..Opening::new(at, Metres(MODULE), Metres(2.2))
    }
}

fn add_columns(building: &mut Building, half: DVec2) {
    for centre in around(half - 1.5) {
        let faces = Faces::all(Stock::Plaster);
        let column = Column { faces, ..Column::new(rectangle(centre - 0.3, centre + 0.3)) };
        let everywhere = Placement::Floors(building.floors.all());
        place(building, "", Layer::Interior, everywhere, Shape::Column(column));
    }
}

fn add_ground(building: &mut Building, half: DVec2) {
    for (name, finish, inner, outer) in
        [("Plaza", Stock::Paving, LEDGE, PLAZA), ("Lawn", Stock::Grass, PLAZA, LAWN)]
    {
        let ring = Slab {
            holes: vec![around(half + inner)],
            faces: Faces::all(finish),
            ..Slab::new(around(half + outer))
        };
        place(building, name, Layer::Landscape, Placement::Fixed, Shape::Slab(ring));
    }
}
