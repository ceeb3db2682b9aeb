//! Openings, and the doors and windows in them.
//!
//! Each has axes of its own, as IFC requires: X along its width from one jamb, Z up, and Y the way that a
//! door swings. "Left" and "right" are as seen looking along Y.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{DoorKind, Filling, Look, ModelSource, Opening, Stock, Wall, rectangle};
use hoistway_sim::geometry::Variant;
use hoistway_sim::geometry::polygon::Region;
use hoistway_sim::units::Metres;

use super::definitions::{Class, ProductType, Quantities, Quantity, millimetres};
use super::project::{Body, Design, Project};
use super::step::{Ref, real};

/// The thickness given to what has none, so that it is a solid.
pub(super) const THINNEST: f64 = 0.005;
const PANE_THICKNESS: f64 = 0.03;
/// A void sticks out of both faces by this much, so that it leaves no skin.
const VOID_OVERLAP: f64 = 0.05;

/// One opening of a wall, shared by every floor that has it.
pub(super) struct WallOpening {
    pub key: String,
    pub source: Option<ModelSource>,
    /// Above the wall's origin.
    pub floor_height: Metres,
    /// In the wall's frame.
    pub axes: Ref,
    pub void: Option<Design>,
    pub filling: Option<Design>,
}

pub(super) fn of_wall(
    project: &mut Project,
    wall: &Wall,
    variant: &Variant,
    is_solid: bool,
) -> Vec<WallOpening> {
    let mut openings = Vec::new();
    for (place, (index, floor_height)) in variant.openings().enumerate() {
        let Some(opening) = wall.openings.get(index) else { continue };
        let is_turned = matches!(&opening.filling, Filling::Door(door) if door.opens_right);
        let (from, to) = (opening.at - opening.width / 2.0, opening.at + opening.width / 2.0);
        let [jamb, other_jamb] = if is_turned { [to, from] } else { [from, to] }.map(|at| wall.point_at(at));
        // In a curved wall the void follows the curve, and what fills it is flat.
        let along = (other_jamb - jamb).normalize_or(wall.direction());
        let size = DVec2::new(jamb.distance(other_jamb), opening.height.0);
        let void = is_solid.then(|| {
            let band =
                Region::of(&wall.centre_line().band(from, to, wall.thickness / 2.0 + Metres(VOID_OVERLAP)));
            let outline = band.map(|at| DVec2::new(along.dot(at - jamb), along.perp_dot(at - jamb)));
            let solid = project.step.prism(&outline, 0.0, size.y);
            project.solids(solid, None)
        });
        let class = Class::element("IFCOPENINGELEMENT", "OPENING");
        let repeat = variant.openings().take(place).filter(|&(earlier, _)| earlier == index).count();
        openings.push(WallOpening {
            key: format!("opening {index}.{repeat}"),
            source: opening.model_source.clone(),
            floor_height,
            axes: project.step.axes(
                jamb.extend((floor_height + opening.sill).0),
                DVec3::Z,
                along.extend(0.0),
            ),
            void: void.flatten().map(|body| Design::new(class, "Opening", body)),
            filling: filling(project, opening, size),
        });
    }
    openings
}

fn filling(project: &mut Project, opening: &Opening, size: DVec2) -> Option<Design> {
    match &opening.filling {
        Filling::Door(door) => {
            let is_left = door.hinged_at_end == door.opens_right;
            let operation = match (door.kind, is_left) {
                (DoorKind::Revolving, _) => Operation::REVOLVING,
                (DoorKind::Turnstile, _) => Operation::TURNSTILE,
                (DoorKind::Sliding, true) => Operation::SLIDING_LEFT,
                (DoorKind::Sliding, false) => Operation::SLIDING_RIGHT,
                (_, true) => Operation::SWING_LEFT,
                (_, false) => Operation::SWING_RIGHT,
            };
            let inset = if door.opens_right { -door.inset.0 } else { door.inset.0 };
            let body = plate(project, size, inset, door.thickness.0.max(THINNEST), Some(door.finish.look()))?;
            Some(self::door(if door.name.is_empty() { "Door" } else { &door.name }, operation, size, body))
        }
        Filling::Window => {
            let body = plate(project, size, 0.0, PANE_THICKNESS, Some(Look::Stock(Stock::Glass)))?;
            let quantities = "Qto_WindowBaseQuantities";
            Some(sized("IFCWINDOW", ".WINDOW.,.SINGLE_PANEL.", "Window", "Window", quantities, size, body))
        }
        _ => None,
    }
}

/// How a door opens: IFC's word for it, and ours.
#[derive(Clone, Copy)]
pub(super) struct Operation(&'static str, &'static str);

impl Operation {
    const TURNSTILE: Self = Self("NOTDEFINED", "Turnstile");
    const REVOLVING: Self = Self("REVOLVING", "Revolving door");
    pub const SWING_LEFT: Self = Self("SINGLE_SWING_LEFT", "Door, hinged left");
    pub const SWING_RIGHT: Self = Self("SINGLE_SWING_RIGHT", "Door, hinged right");
    pub const SLIDING_LEFT: Self = Self("SLIDING_TO_LEFT", "Door, sliding left");
    pub const SLIDING_RIGHT: Self = Self("SLIDING_TO_RIGHT", "Door, sliding right");
    pub const SLIDING_APART: Self = Self("DOUBLE_DOOR_SLIDING", "Door, centre opening");
}

/// `size` is its width and height.
pub(super) fn door(name: &str, Operation(code, kind): Operation, size: DVec2, body: Body) -> Design {
    sized("IFCDOOR", &format!(".DOOR.,.{code}."), name, kind, "Qto_DoorBaseQuantities", size, body)
}

fn sized(
    entity: &'static str,
    predefined: &str,
    name: &str,
    kind: &str,
    quantities: &'static str,
    DVec2 { x: width, y: height }: DVec2,
    body: Body,
) -> Design {
    let measured = vec![
        Quantity::Length("Width", width),
        Quantity::Length("Height", height),
        Quantity::Length("Perimeter", 2.0 * (width + height)),
        Quantity::Area("Area", width * height),
    ];
    let kind = format!("{kind}, {} x {}", millimetres(width), millimetres(height));
    Design {
        kind: Some(ProductType { entity, name: kind, attributes: format!("{predefined},.F.,$") }),
        quantities: Some(Quantities(quantities, measured)),
        ..Design::new(Class(entity, format!("$,{},{},{predefined},$", real(height), real(width))), name, body)
    }
}

/// An upright plate of this width and height, whose middle is `inset` along Y.
pub(super) fn plate(
    project: &mut Project,
    size: DVec2,
    inset: f64,
    thickness: f64,
    look: Option<Look>,
) -> Option<Body> {
    let outline =
        rectangle(DVec2::new(0.0, inset - thickness / 2.0), DVec2::new(size.x, inset + thickness / 2.0));
    let solid = project.step.prism(&Region::of(&outline), 0.0, size.y);
    project.solids(solid, look)
}
