//! The holes in walls, and the doors that hang in them.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Door, DoorKind, Filling, FloorSet, Frame, Object, Opening, Wall};
use hoistway_sim::geometry::{Piece, Variant};
use hoistway_sim::units::{Degrees, FOOT, Metres};

use super::facets::rounded;
use super::layout::{Copies, Target};
use super::listing::{Chapter, Section};
use super::tiling::on_leaf;
use super::words::{self, feet, number, point};
use super::writer::Writer;
use super::{kept, locks};
use crate::export::words::decimal;
use crate::legacy::vocabulary::swing_code;

/// How far past a wall's faces its cuts reach, in feet.
const OVERSHOOT: f64 = 0.01;
/// A door that is nearer to an axis than this is not turned.
const SQUARE: Degrees = Degrees(0.05);
/// In the simulator's own terms.
const SLIDING_SPEED: &str = "2";
const REVOLVING_SPEED: &str = "0.2";

const UNHUNG_DOOR: &str = "a door is left as an open doorway, because a script cannot hang it there";

/// `to_cut` is the box round the wall's sides, in feet, if they are written whole and so need their holes made.
pub(super) fn write(
    writer: &mut Writer,
    piece: &Piece,
    wall: &Wall,
    variant: &Variant,
    places: &[Copies],
    to_cut: Option<(DVec3, DVec3)>,
) {
    let (target, frame) = writer.layout.mesh(piece);
    let in_well = matches!(target, Target::Shaft(_) | Target::Stairwell(_));
    let chapter = if in_well { Chapter::WellOpenings } else { Chapter::Openings };
    // `CutAll` measures from the floor's origin, not the well's.
    let to_floor = if in_well { piece.frame.origin - frame.origin } else { DVec2::ZERO };
    for (opening, storey) in
        variant.openings().filter_map(|(index, storey)| Some((wall.openings.get(index)?, storey)))
    {
        for place in places {
            let mut cuts_itself = false;
            if let Filling::Door(door) = &opening.filling {
                let in_wall = DoorInWall { object: piece.object, wall, opening, door, frame };
                for own in door_places(writer, place, storey + opening.sill) {
                    if in_wall.needs_turning() && !own.floors.is_empty() {
                        DoorInWall { frame: piece.frame, ..in_wall }.write_turned(writer, &own);
                        continue;
                    }
                    let (in_wall, own) = match in_wall.spoils_shaft_wall(&own) {
                        true => (
                            DoorInWall { frame: piece.frame, ..in_wall },
                            Copies { target: Target::Level, ..own },
                        ),
                        false => (in_wall, own),
                    };
                    if let Some(command) = in_wall.lines(writer, &own) {
                        let reach = if in_well && own.target != Target::Level { 0.45 } else { 0.95 } * FOOT;
                        let is_near =
                            door.inset.0.abs() + wall.thickness.0 / 2.0 < reach && own.floors == place.floors;
                        cuts_itself = is_near && door.kind != DoorKind::Revolving;
                        writer.listing.add_to_each(chapter, &own.sections, command);
                    } else {
                        writer.notes.warn_about(piece.object, UNHUNG_DOOR);
                    }
                }
            }
            if let Some(sides) = to_cut.filter(|_| !cuts_itself) {
                let command = cut(wall, opening, (frame, to_floor), sides, storey + opening.sill, place);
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
    let places = writer.layout.on_floors(wall.target, copies).into_iter();
    places.map(|place| Copies { in_function: wall.in_function, ..place }).collect()
}

fn cut(
    wall: &Wall,
    opening: &Opening,
    (frame, to_floor): (Frame, DVec2),
    (low, high): (DVec3, DVec3),
    sill: Metres,
    place: &Copies,
) -> String {
    let along = frame.turn(wall.direction()).abs();
    let (middle, through) = (frame.to_world(wall.point_at(opening.at)), along.min_position());
    let corner = |side: f64, face: DVec3, height: Metres| {
        let mut at = (middle + along * side * opening.width.0 / 2.0) / FOOT;
        at[through] = face[through] + side * OVERSHOOT;
        let at = rounded((at + to_floor / FOOT).extend(height.0 / FOOT));
        place.point(at.truncate(), at.z + place.above_altitude())
    };
    format!("CutAll {}, {}, true, false", corner(-1.0, low, sill), corner(1.0, high, sill + opening.height))
}

#[derive(Clone, Copy)]
struct DoorInWall<'a> {
    object: Object,
    wall: &'a Wall,
    opening: &'a Opening,
    door: &'a Door,
    frame: Frame,
}

impl DoorInWall<'_> {
    fn along(&self) -> DVec2 {
        self.frame.turn(self.wall.centre_line().direction_at(self.opening.at))
    }

    fn middle(&self) -> DVec2 {
        self.frame.to_world(self.wall.point_at(self.opening.at)) + self.along().perp() * self.door.inset.0
    }

    /// How far it is turned from the nearest axis.
    fn slant(&self) -> Degrees {
        // Noise must not decide for a door at 45 degrees.
        const BIAS: f64 = 44.99;
        Degrees((Degrees::of(self.along()).0 + BIAS).rem_euclid(90.0) - BIAS)
    }

    fn needs_turning(&self) -> bool {
        self.door.kind != DoorKind::Revolving && self.slant().abs() > SQUARE
    }

    /// A shaft's own door cuts its wall too low, by the height of the interfloor. That is wanted only where
    /// the wall has such a hole.
    fn spoils_shaft_wall(&self, place: &Copies) -> bool {
        let is_that_hole = |other: &Opening| {
            (other.at - self.opening.at).abs().0 < 0.001 && other.sill < self.opening.sill - Metres(0.001)
        };
        matches!(place.target, Target::Shaft(_))
            && place.interfloor > 0.0
            && !self.wall.openings.iter().any(is_that_hole)
    }

    /// Its command, with the settings before and after it.
    fn lines(&self, writer: &mut Writer, place: &Copies) -> Option<String> {
        let command = locks::door(self.command(writer, place)?, self.door, self.along());
        Some(kept::before(command, &self.door.kept) + &self.auto_close(writer, place))
    }

    /// A script hangs a door along an axis, and can then turn it by its name about one of its ends.
    fn write_turned(&self, writer: &mut Writer, place: &Copies) {
        let mut door = self.door.clone();
        door.name = free_name(writer, &words::title(&door.name, "Door"), &place.floors);
        let (slant, along) = (self.slant(), self.along());
        let square = (-slant).direction().rotate(along);
        let pivots_at_end = match door.kind {
            DoorKind::Sliding => square.dot(DVec2::new(1.0, -1.0)) > 0.0,
            _ => door.hinged_at_end,
        };
        let pivot = self.middle() + along * self.opening.width.0 * if pivots_at_end { 0.5 } else { -0.5 };
        let origin = pivot + (-slant).direction().rotate(self.frame.origin - pivot);
        let frame = Frame { origin, rotation: self.frame.rotation - slant };
        let on_floor = Copies { target: Target::Level, in_function: false, ..place.clone() };
        if let Some(lines) = (DoorInWall { door: &door, frame, ..*self }).lines(writer, &on_floor) {
            let turn = format!("Rotate Floor %floor%:{}, 0, {}, 0, 1", door.name, decimal(-slant.0, 2));
            writer.listing.add_to_each(Chapter::TurnedDoors, &place.sections, format!("{lines}\n{turn}"));
        }
    }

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
        let Self { object, opening, door, .. } = *self;
        let (along, middle) = (self.along(), place.plan(self.middle() / FOOT).join(", "));
        let is_square = along.abs().min_element() < 0.02;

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
                    if (along.element_sum() < 0.0) == door.hinged_at_end { "left" } else { "right" },
                );
                let motion = format!("{face}, {slide}, {0}, {0}", speed.unwrap_or(SLIDING_SPEED));
                format!(
                    "AddSlidingDoor {parent}, {name}, {sounds}, {open}, {texture}, {texture}, {thickness}, {motion}, {}, 1, 1",
                    placed(place.height_offset)
                )
            }
            DoorKind::Swing if is_square => {
                let motion = format!("{}, {}", swing_code(door, along), speed.unwrap_or("0"));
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

/// A name that no other turned door has on these floors.
fn free_name(writer: &mut Writer, wanted: &str, floors: &FloorSet) -> String {
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|count| format!("{wanted}_{count}")));
    let is_free = |name: &String| {
        writer.turned_doors.get(&name.to_lowercase()).is_none_or(|it| it.intersection(floors).is_empty())
    };
    let name = names.find(is_free).unwrap_or_default();
    let taken = writer.turned_doors.entry(name.to_lowercase()).or_default();
    *taken = taken.union(floors);
    name
}
