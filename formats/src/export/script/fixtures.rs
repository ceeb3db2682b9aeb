//! Buttons, lanterns, indicators and signs, as the working fixtures that a script has for them.

use std::collections::BTreeMap;

use glam::DVec2;
use hoistway_sim::building::{CarId, FloorNumber, FloorSet, Owner, Role};
use hoistway_sim::units::FOOT;

use super::fabric::still_facets;
use super::layout::Target;
use super::listing::{Chapter, Section};
use super::panels::{Panel, listed, panel_words};
use super::placed_fixture::{PlacedFixture, arrows};
use super::words::{feet, point, side, title};
use super::writer::Writer;
use super::{kept, locks};

pub(super) fn write(writer: &mut Writer, fixtures: Vec<PlacedFixture>, banks: &[Vec<CarId>]) {
    let mut by_owner = BTreeMap::<Owner, Vec<PlacedFixture>>::new();
    fixtures
        .into_iter()
        .for_each(|placed| by_owner.entry(placed.piece.element.owner).or_default().push(placed));
    let mut stations = BTreeMap::<FloorNumber, usize>::new();
    for (owner, fixtures) in by_owner {
        let (Owner::Car(car, deck) | Owner::Landing(car, deck)) = owner else {
            fixtures.iter().for_each(|placed| wall_fixture(writer, placed));
            continue;
        };
        let (elevator, rides) = (writer.layout.elevator(car), owner.travels());
        let elevator_name = if rides { String::new() } else { format!("{elevator}:{}, false, ", deck + 1) };
        let (grouped, single): (Vec<_>, Vec<_>) =
            fixtures.into_iter().partition(|placed| match &placed.fixture.role {
                Role::Indicator | Role::FloorSign | Role::Sign(_) => false,
                Role::Control(_) => panel_words(writer, placed).is_some(),
                Role::Assignment => !rides,
                _ => true,
            });
        for placed in &single {
            match placed.fixture.role {
                Role::Indicator => indicator(writer, placed, car, &elevator_name),
                Role::Assignment => keypad_display(writer, placed, car),
                _ => wall_fixture(writer, placed),
            }
        }
        for (floors, together) in alike_floors(&grouped) {
            let sections = if rides {
                vec![Section::Elevator(elevator, Some(deck + 1))]
            } else {
                Section::runs(&floors)
            };
            let of = |wanted: fn(&Role) -> bool| {
                together.iter().copied().filter(|placed| wanted(&placed.fixture.role)).collect::<Vec<_>>()
            };
            lanterns(writer, of(|role| matches!(role, Role::Lantern(_))), &elevator_name, &sections);
            let mut plates = of(|role| *role == Role::Panel);
            let mut buttons = of(|role| !matches!(role, Role::Panel | Role::Lantern(_)));
            buttons.retain(|button| {
                let is_left_out = rides && button.fixture.role == Role::Keypad;
                if is_left_out {
                    writer.notes.warn_about(
                        button.piece.object,
                        "left out, because a script's cab has no one-piece keypad",
                    );
                }
                !is_left_out
            });
            for (panel, number) in Panel::gather(buttons, &mut plates).iter().zip(1..) {
                if rides {
                    panel.in_car(writer, sections[0], number);
                } else if let Some(bank) = banks.iter().position(|cars| cars.contains(&car)) {
                    let station = floors
                        .iter()
                        .filter_map(|floor| stations.get(&floor))
                        .max()
                        .map_or(writer.layout.taken_stations + 1, |last| last + 1);
                    stations.extend(floors.iter().map(|floor| (floor, station)));
                    panel.on_landing(writer, &floors, (bank + 1, &banks[bank]), station);
                }
            }
            for plate in plates {
                let mut variant = plate.variant.clone();
                variant.floors = floors.clone();
                sign(writer, &PlacedFixture { variant: &variant, ..plate });
            }
        }
    }
}

/// Sorts floors by which of these fixtures they have. Those that ride are on no floor.
fn alike_floors<'a>(fixtures: &[PlacedFixture<'a>]) -> Vec<(FloorSet, Vec<PlacedFixture<'a>>)> {
    let mut present = BTreeMap::<Option<FloorNumber>, Vec<usize>>::new();
    for (index, floors) in fixtures.iter().map(|placed| &placed.variant.floors).enumerate() {
        floors
            .iter()
            .map(Some)
            .chain(floors.is_empty().then_some(None))
            .for_each(|floor| present.entry(floor).or_default().push(index));
    }
    let mut alike = BTreeMap::<Vec<usize>, FloorSet>::new();
    for (floor, indices) in present {
        let floors = alike.entry(indices).or_default();
        floor.into_iter().for_each(|floor| floors.insert(floor));
    }
    alike
        .into_iter()
        .map(|(indices, floors)| (floors, indices.into_iter().map(|index| fixtures[index]).collect()))
        .collect()
}

/// Each lantern is one arrow without a plate, so that it stays where it was drawn.
fn lanterns(
    writer: &mut Writer,
    mut lanterns: Vec<PlacedFixture>,
    elevator_name: &str,
    sections: &[Section],
) {
    while let Some(&first) = lanterns.first() {
        let coincides =
            |other: &mut PlacedFixture| first.is_level_with(other) && first.offset_of(other).length() < 0.01;
        let together: Vec<_> = lanterns.extract_if(.., coincides).collect();
        let arrows = arrows(writer, &together, Role::Lantern).join(", ");
        // The simulator sizes the arrow from the plate, and sets it a little in front.
        let (size, at) =
            (first.fixture.size * DVec2::new(2.0, 1.5), first.at - first.facing.outward() * 0.01 * FOOT);
        let shape = format!(
            "{}, {}, {}, {}",
            point(at),
            feet(first.height - size.y / 2.0),
            side(first.facing),
            point(size)
        );
        let command = format!(
            "AddDirectionalIndicator {elevator_name}{}, true, true, , {arrows}, {shape}, false, 1, 1",
            first.fixture.shows_travel
        );
        writer.listing.add_to_each(chapter(&first), sections, command);
    }
}

fn indicator(writer: &mut Writer, placed: &PlacedFixture, car: CarId, elevator_name: &str) {
    let shaft = writer.building.cars.get(car).and_then(|car| writer.building.wells.get(car.shaft));
    let prefix = placed.prefix(writer, &shaft.map(|shaft| shaft.floors()).unwrap_or_default());
    let blank =
        placed.fixture.looks.first().map(|finish| writer.textures.look(finish.look())).unwrap_or_default();
    for place in placed.places(writer) {
        let command = format!(
            "AddFloorIndicator {elevator_name}{prefix}, {blank}, {}",
            placed.as_sign(place.height_offset)
        );
        writer.listing.add_to_each(chapter(placed), &place.sections, command);
    }
}

fn keypad_display(writer: &mut Writer, placed: &PlacedFixture, car: CarId) {
    let served = writer.building.cars.get(car).map(|car| car.serves()).unwrap_or_default();
    let (prefix, blank) = (placed.prefix(writer, &served), placed.texture(writer, false));
    let (sound, time) = (placed.sound(writer), placed.display_time());
    for place in placed.places(writer) {
        let command =
            format!("AddKeypadIndicator {sound}, {prefix}, {blank}, {}, {time}", placed.as_sign(0.0));
        writer.listing.add_to_each(Chapter::Elevators, &place.sections, command);
    }
}

/// A control that runs named actions, or else a plain face.
fn wall_fixture(writer: &mut Writer, placed: &PlacedFixture) {
    let (element, object) = (&placed.piece.element, Some(placed.piece.object));
    let lists = match &placed.fixture.role {
        Role::Control(lists) if !lists.is_empty() => lists,
        _ => return sign(writer, placed),
    };
    let names = lists.iter().map(|list| writer.actions.name(list, element.owner, object)).collect();
    let (positions, sound) =
        (listed(&placed.with_textures(writer, names), placed.fixture.start_position), placed.sound(writer));
    for place in placed.places(writer) {
        let command = match place.target {
            Target::Shaft(shaft) => format!("AddShaftActionControl {shaft}, "),
            Target::Stairwell(well) => format!("AddStairsActionControl {well}, "),
            _ => "AddActionControl ".to_owned(),
        };
        let command = format!(
            "{command}{}, {}, {}, {positions}",
            title(&element.name, "Control"),
            sound,
            placed.as_sign(place.above_parent())
        );
        let command = kept::before(locks::control(command, placed.fixture.lock), &element.kept);
        writer.listing.add_to_each(chapter(placed), &place.sections, command);
    }
}

/// A face that does nothing.
fn sign(writer: &mut Writer, placed: &PlacedFixture) {
    let PlacedFixture { piece, variant, fixture, .. } = *placed;
    let shows_floor = fixture.role == Role::FloorSign
        && !variant.floors.is_empty()
        && (fixture.prefix.is_some() || fixture.looks.is_empty());
    let (places, name) = (placed.places(writer), title(&piece.element.name, "Sign"));
    let texture = match shows_floor && places.iter().all(|place| !place.floors.is_empty()) {
        true => placed.prefix(writer, &variant.floors) + "%floorid%",
        false => placed.texture(writer, false),
    };
    let facets = still_facets(piece, variant, writer.layout.mesh(piece).1);
    let draw_commands: Vec<_> =
        writer.draw_commands(&facets).into_iter().map(|drawn| drawn.showing(&texture)).collect();
    writer.draw(chapter(placed), &name, &draw_commands, &places);
}

fn chapter(placed: &PlacedFixture) -> Chapter {
    if placed.piece.element.owner.travels() { Chapter::Elevators } else { Chapter::Fixtures }
}
