//! Doors and windows, in the openings of walls.

use hoistway_sim::building::{
    Door, DoorKind, Faces, Filling, FloorNumber, ModelSource, Opening, Shape, SourceId, Wall,
};
use hoistway_sim::units::Metres;

use super::Fitted;
use crate::ifc::plan::{Rectangle, round};
use crate::ifc::products::{Kind, Product};

/// What something came from, with a floor that is put right when it is placed.
pub(in crate::ifc) fn source(product: &Product) -> ModelSource {
    ModelSource::new(
        format!("IFC{}", product.class),
        vec![SourceId::new(FloorNumber::GROUND, product.id.clone())],
    )
}

/// Fills an opening with a product, if that is a door or a window.
pub(super) fn fill(opening: &mut Opening, wall: &Wall, product: &Product) -> bool {
    opening.filling = match product.kind {
        Kind::Window => Filling::Window,
        Kind::Door => {
            // IFC's doors swing towards their Y, and are hinged left or right as seen looking that way.
            let (mut door, axes) = (Door::default(), product.axes.matrix3);
            let along = wall.centre_line().direction_at(opening.at);
            door.opens_right = along.perp_dot(axes.y_axis.truncate()) < 0.0;
            door.hinged_at_end = product.variety.ends_with("RIGHT") != door.opens_right;
            door.kind = match &product.variety {
                variety if variety.contains("SLIDING") => DoorKind::Sliding,
                variety if variety.contains("REVOLVING") => DoorKind::Revolving,
                _ => DoorKind::Swing,
            };
            Filling::Door(door)
        }
        _ => return false,
    };
    opening.model_source = Some(source(product));
    true
}

/// Puts a door or a window that no opening claims in the empty opening where it stands, if there is one.
pub(in crate::ifc) fn fill_nearby<'a>(walls: impl Iterator<Item = &'a mut Wall>, product: &Product) -> bool {
    let (middle, size) = (product.bounds.middle(), product.bounds.size());
    for wall in walls.filter(|wall| !wall.openings.is_empty()) {
        let (along, aside) = wall.centre_line().locate(middle.truncate());
        let holds = |it: &Opening| {
            it.filling == Filling::Nothing
                && (it.at - along).abs().0 < 0.15
                && (it.sill.0 + it.height.0 / 2.0 - middle.z).abs() < 0.15
                && (it.height.0 - size.z).abs() < 0.3
                && (it.width.0 - Rectangle::around_mesh(&product.mesh).size.x).abs() < 0.3
        };
        let is_in_wall = aside.abs().0 <= wall.thickness.0 / 2.0 + 0.1;
        if let Some(index) = wall.openings.iter().position(|opening| is_in_wall && holds(opening)) {
            let mut opening = wall.openings[index].clone();
            fill(&mut opening, wall, product);
            wall.openings[index] = opening;
            return true;
        }
    }
    false
}

/// A door in a wall with no faces, so that people can pass where it is not in one of our walls.
pub(in crate::ifc) fn free_standing(product: &Product) -> Option<Fitted> {
    let (plan, bounds) = (Rectangle::around_mesh(&product.mesh), product.bounds);
    let [start, end] = plan.ends();
    let mut wall = Wall::new(start, end);
    (wall.faces, wall.joins, wall.thickness) = (Faces::default(), false, Metres(0.05));
    let mut opening =
        Opening::new((wall.length() / 2.0).tidy(), wall.length().tidy(), Metres(round(bounds.size().z)));
    opening.sill = Metres(bounds.low.z);
    fill(&mut opening, &wall, product);
    wall.openings.push(opening);
    let is_upright = plan.size.x > 0.4 && plan.size.y < 0.6 && bounds.size().z > 1.5;
    is_upright.then_some(Fitted { shape: Shape::Wall(wall), bottom: bounds.low.z, top: bounds.high.z })
}
