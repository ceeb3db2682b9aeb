//! The holes in walls, and the doors that hang in them.

use glam::DVec2;
use hoistway_sim::building::{Door, DoorKind, Filling, Frame, Object, Opening, Side, Wall};
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::{FOOT, Metres};

use super::facets::rounded;
use super::layout::{Copies, Target};
use super::listing::{Chapter, Section};
use super::tiling::on_leaf;
use super::words::{self, feet, number, point};
use super::writer::Writer;
use super::{kept, locks};

/// How far past a wall's faces its cuts reach, in metres.
const OVERSHOOT: f64 = 0.003;
/// In the simulator's own terms.
const SLIDING_SPEED: &str = "2";
const REVOLVING_SPEED: &str = "0.2";

const UNHUNG_DOOR: &str =
    "a door is left as an open doorway, because a script cannot hang it there or at that angle";

/// `is_cut` says whether the wall is written whole, and so needs its holes made.
pub(super) fn write(
    writer: &mut Writer,
    piece: &Piece,
    wall: &Wall,
    variant: &Variant,
    places: &[Copies],
    is_cut: bool,
) {
    let (target, frame) = writer.layout.mesh(piece);
    let in_well = matches!(target, Target::Shaft(_) | Target::Stairwell(_));
    let chapter = match target {
        Target::Car => Chapter::Elevators,
        _ if in_well => Chapter::WellOpenings,
        _ => Chapter::Openings,
    };
    for (opening, storey) in
        variant.openings().filter_map(|(index, storey)| Some((wall.openings.get(index)?, storey)))
    {
        for place in places {
            let mut cuts_itself = false;
            if let Filling::Door(door) = &opening.filling {
                let in_wall = DoorInWall { object: piece.object, wall, opening, door, frame };
                for own in door_places(writer, place, storey + opening.sill) {
                    match in_wall.command(writer, &own) {
                        Some(command) => {
                            let reach = if in_well { 0.45 } else { 0.95 } * FOOT;
                            let is_near = door.inset.0.abs() + wall.thickness.0 / 2.0 < reach
                                && own.floors == place.floors;
                            cuts_itself = is_near && door.kind != DoorKind::Revolving;
                            let command = locks::door(command, door, frame.turn(wall.direction()));
                            let command =
                                kept::before(command, &door.kept) + &in_wall.auto_close(writer, &own);
                            writer.listing.add_to_each(chapter, &own.sections, command);
                        }
                        None => writer.notes.warn_about(piece.object, UNHUNG_DOOR),
                    }
                }
            }
            if is_cut && !cuts_itself {
                let command = cut(wall, opening, piece.frame, storey + opening.sill, place);
                writer.listing.add_to_each(chapter, &place.sections, command);
            }
        }
    }
}

/// A door goes in the section of the floor that it opens on, which a tall wall may not start from.
/// The height offsets that it gives are those of the door's sill.
fn door_places(writer: &Writer, wall: &Copies, sill: Metres) -> Vec<Copies> {
    if wall.floors.is_empty() {
        return vec![Copies { height_offset: wall.height_offset + sill.0 / FOOT, ..wall.clone() }];
    }
    let stack = &writer.building.floors;
    let copies = wall.floors.iter().map(|floor| {
        let height = stack.elevation(floor) + Metres(wall.height_offset * FOOT) + sill;
        (if wall.target == Target::External { stack.floor_at(height + Metres(0.5)) } else { floor }, height)
    });
    writer.layout.on_floors(wall.target, copies)
}

fn cut(wall: &Wall, opening: &Opening, world: Frame, sill: Metres, place: &Copies) -> String {
    let half = wall.direction() * opening.width.0 / 2.0
        + wall.direction().perp() * (wall.thickness.0 / 2.0 + OVERSHOOT);
    let corner = |side: f64, height: Metres| {
        let at = rounded(world.to_world(wall.point_at(opening.at) + half * side).extend(height.0) / FOOT);
        format!("{}, {}, {}", number(at.x), number(at.z + place.above_altitude()), number(at.y))
    };
    format!("CutAll {}, {}, true, false", corner(-1.0, sill), corner(1.0, sill + opening.height))
}

struct DoorInWall<'a> {
    object: Object,
    wall: &'a Wall,
    opening: &'a Opening,
    door: &'a Door,
    frame: Frame,
}

impl DoorInWall<'_> {
    /// The line that follows its command, if it shuts itself.
    fn auto_close(&self, writer: &mut Writer, place: &Copies) -> String {
        let Some(delay) = self.door.auto_close else { return String::new() };
        if !matches!(place.target, Target::Level | Target::Interfloor | Target::External) {
            writer.notes.warn_about(
                self.object,
                "a door stays open, because only a floor's doors can shut themselves",
            );
            return String::new();
        }
        format!(
            "\nSetAutoClose Floor %floor%, {}, {}",
            words::title(&self.door.name, "Door"),
            number(delay.0.round())
        )
    }

    fn command(&self, writer: &mut Writer, place: &Copies) -> Option<String> {
        let Self { object, wall, opening, door, frame } = *self;
        let direction = wall.centre_line().direction_at(opening.at);
        let along = frame.turn(direction);
        let middle = point(frame.to_world(wall.point_at(opening.at) + direction.perp() * door.inset.0));
        let (hinge, swing) = (
            along * if door.hinged_at_end { 1.0 } else { -1.0 },
            along.perp() * if door.opens_right { -1.0 } else { 1.0 },
        );
        let (hinge, swing, is_square) =
            (Side::facing(hinge), Side::facing(swing), along.abs().min_element() < 0.02);

        let size = DVec2::new(opening.width.0, opening.height.0);
        let (texture, repeats) =
            (writer.textures.look(door.finish.look()), on_leaf(writer.building, door.finish, size));
        let (name, thickness, open) = (words::title(&door.name, "Door"), feet(door.thickness.0), door.open);
        let sounds =
            [&door.open_sound, &door.close_sound].map(|sound| writer.sound(Some(object), sound)).join(", ");
        let speed = door.speed.map(number);
        let speed = speed.as_deref();
        let placed = |height: f64| format!("{middle}, {}, {}, {repeats}", point(size), number(height));
        let on_floor = matches!(place.target, Target::Level | Target::Interfloor | Target::External);
        Some(match door.kind {
            DoorKind::Revolving if on_floor => {
                let (turn, wings) = (number(-along.to_angle().to_degrees()), door.wings.clamp(2, 4));
                let runs = door.motorised || open;
                let outside = place.target == Target::External;
                let placed = placed(if outside { place.above_altitude() } else { place.height_offset });
                let (sound, speed) =
                    (sounds.split(',').next().unwrap_or_default(), speed.unwrap_or(REVOLVING_SPEED));
                let motion = format!("{}, {wings}, {speed}, {turn}", door.opens_right);
                format!(
                    "AddRevolvingDoor {name}, {runs}, {sound}, {texture}, {thickness}, {motion}, {placed}, {outside}"
                )
            }
            DoorKind::Sliding if is_square => {
                let parent = match (place.target, place.sections.first()?) {
                    (Target::Car, Section::Elevator(elevator, Some(car))) => {
                        format!("Elevator {elevator}:Car {car}")
                    }
                    (Target::Shaft(shaft), _) => format!("Shaft {shaft}:Level %floor%"),
                    (Target::Stairwell(well), _) => format!("Stairwell {well}:Level %floor%"),
                    _ => on_floor.then(|| "Floor %floor%".to_owned())?,
                };
                let (face, slide) = (
                    if along.x.abs() > 0.5 { "front" } else { "left" },
                    if hinge.outward().element_sum() < 0.0 { "left" } else { "right" },
                );
                let motion = format!("{face}, {slide}, {0}, {0}", speed.unwrap_or(SLIDING_SPEED));
                format!(
                    "AddSlidingDoor {parent}, {name}, {sounds}, {open}, {texture}, {texture}, {thickness}, {motion}, {}, 1, 1",
                    placed(place.height_offset)
                )
            }
            DoorKind::Swing if is_square => {
                let motion = format!("{}, {}", swing_code(hinge, swing), speed.unwrap_or("0"));
                let leaf = |height| {
                    format!("{sounds}, {open}, {texture}, {thickness}, {motion}, {}", placed(height))
                };
                let named = |height| format!("{}, 1, 1, {name}", leaf(height));
                match place.target {
                    Target::Level | Target::Interfloor => format!("AddDoor {}", named(place.height_offset)),
                    Target::External => format!("AddExternalDoor {}", named(place.above_altitude())),
                    Target::Stairwell(well) => {
                        format!("AddStairsDoor {well}, {}", named(place.height_offset))
                    }
                    Target::Shaft(shaft) => {
                        format!("AddShaftStdDoor {shaft}, {}", named(place.height_offset))
                    }
                    Target::Car => format!("AddDoor {}", leaf(place.height_offset)),
                    Target::Site(_) => return None,
                }
            }
            _ => return None,
        })
    }
}

/// The script's number for a door that hangs from one side and opens towards another.
fn swing_code(hinge: Side, swing: Side) -> u8 {
    match (hinge, swing) {
        (Side::Front, Side::Left) => 1,
        (Side::Front, _) => 2,
        (Side::Rear, Side::Right) => 3,
        (Side::Rear, _) => 4,
        (Side::Right, Side::Front) => 5,
        (Side::Right, _) => 6,
        (Side::Left, Side::Rear) => 7,
        (Side::Left, _) => 8,
    }
}
